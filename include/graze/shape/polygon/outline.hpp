// A run of edges, or several rings, with a tree over them: what polygons and chains have in common.
//
// Each branch is held by a box and by a capsule. The box is quick to test. The capsule fits curves
// and slanting teeth, where boxes alone would pair every edge with a great many others.
#pragma once

#include <graze/shape/convex.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/polygon/edges.hpp>
#include <graze/shape/polygon/links.hpp>
#include <graze/shape/polygon/sweep_line.hpp>
#include <graze/shape/segment.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace graze {

/// A `PointRange` of 2D vectors of S.
template <class R, class S>
concept PlanarRange = PointRange<R> && std::same_as<detail::item_of<R>, vec<S, d2>>;

/// Anything that a `for` loop reads such ranges from.
template <class R, class S>
concept RingRange = PlanarRange<detail::item_of<R>, S>;

/// Anything that a `for` loop reads those from.
template <class R, class S>
concept PartRange = RingRange<detail::item_of<R>, S>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// The points without those that repeat the one before.
template <Scalar S>
result<std::vector<vec<S, d2>>> without_repeats(std::vector<vec<S, d2>> points) {
  if (const errc code = check_points<S, d2>(points, 1); code != errc{}) return code;
  const auto same = [](const auto& p, const auto& q) { return compare(p, q) == 0; };
  points.erase(std::unique(points.begin(), points.end(), same), points.end());
  return points;
}

template <Scalar S>
result<std::vector<vec<S, d2>>> moved_points(std::span<const vec<S, d2>> points,
                                             const vec<S, d2>& offset) {
  std::vector<vec<S, d2>> out;
  out.reserve(points.size());
  for (const auto& p : points) {
    const auto moved = moved_point(p, offset);
    if (!moved) return moved.error();
    out.push_back(*moved);
  }
  return out;
}

template <Scalar S>
class outline {
  using V = vec<S, d2>;

 public:
  /// A capsule about two of the points. A saturated radius is infinite.
  struct spine {
    std::array<std::uint32_t, 2> ends{};
    measured<S> radius{};
  };

  outline() = default;

  /// Two points or more, none equal to the next. It is closed if the last is the first.
  explicit outline(std::vector<V> points) : points_(std::move(points)) { build_tree(); }

  /// Rings, one after another. `starts` ends with the number of points.
  outline(std::vector<V> points, index_list starts)
      : points_(std::move(points)), starts_(std::move(starts)) {
    points_.push_back(V{points_[starts_[ring_count() - 1]]});
    if (ring_count() > 1) {
      std::vector<std::array<std::uint32_t, 2>> ends;
      for (std::size_t r = 0; r < ring_count(); ++r) {
        for (std::uint32_t i = starts_[r]; i < starts_[r + 1]; ++i) ends.push_back({i, i + 1});
        ends.back()[1] = starts_[r];
      }
      links_ = link_edges<S>(points_, ends);
    }
    build_tree();
  }

  /// The number of edges. Edge i runs from point i to point `next(i)`.
  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(points_.size() - 1);
  }
  [[nodiscard]] const V& operator[](std::uint32_t i) const { return points_[i]; }
  [[nodiscard]] const V& end_of(std::uint32_t i) const { return points_[next(i)]; }
  [[nodiscard]] std::span<const V> points() const { return points_; }
  [[nodiscard]] bool is_closed() const {
    return !links_.empty() || compare(points_.front(), points_.back()) == 0;
  }

  /// The point at which edge i ends. Where rings touch there are several, and this is the one that
  /// starts the other edge of the wedge on that side.
  [[nodiscard]] std::uint32_t next(std::uint32_t i, hand side = hand::left) const {
    return links_.empty() ? i + 1 : links_[i].next[static_cast<std::size_t>(side)];
  }
  /// The edge that ends at point i, in the same way. The outline must be closed if i is 0.
  [[nodiscard]] std::uint32_t previous(std::uint32_t i, hand side = hand::left) const {
    if (links_.empty()) return (i == 0 ? size() : i) - 1;
    return links_[i].previous[static_cast<std::size_t>(side)];
  }

  /// The neighbours of point i; null past a free end.
  [[nodiscard]] const V* before(std::uint32_t i, hand side = hand::left) const {
    return i > 0 || is_closed() ? &points_[previous(i, side)] : nullptr;
  }
  [[nodiscard]] const V* after(std::uint32_t i) const {
    if (i < size()) return &end_of(i);
    return is_closed() ? &points_[1] : nullptr;
  }

  [[nodiscard]] segment<S, d2> edge(std::size_t i) const {
    if (i >= size()) raise(errc::out_of_range);
    return {points_[i], end_of(static_cast<std::uint32_t>(i))};
  }

  [[nodiscard]] std::size_t ring_count() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const V> ring(std::size_t r) const {
    if (r >= ring_count()) raise(errc::out_of_range);
    return points().subspan(starts_[r], starts_[r + 1] - starts_[r]);
  }
  /// Whether each of a branch's edges starts where the one before ends.
  [[nodiscard]] bool is_run(const branch& at) const {
    return links_.empty() || *std::upper_bound(starts_.begin(), starts_.end(), at.first) >= at.last;
  }

  /// For a closed one.
  [[nodiscard]] linked_loops<S> linked() const {
    linked_loops<S> out{{points_.begin(), points_.end() - 1}, {}, {}};
    for (std::uint32_t i = 0; i < size(); ++i) {
      out.next.push_back(next(i) % size());
      out.previous.push_back(previous(i));
    }
    return out;
  }

  [[nodiscard]] const range_tree<S, d2>& tree() const { return tree_; }
  [[nodiscard]] const aabb<S, d2>& box() const { return tree_.box(tree_.root()); }
  [[nodiscard]] const spine& spine_of(const branch& at) const { return spines_[at.node]; }

 private:
  void build_tree() {
    std::vector<aabb<S, d2>> boxes;
    boxes.reserve(size());
    for (std::uint32_t i = 0; i < size(); ++i) {
      boxes.push_back(aabb<S, d2>::from_min_max(points_[i], end_of(i)));
    }
    tree_ = range_tree<S, d2>{boxes};
    spines_.resize(2 * boxes.size() - 1);
    fit(tree_.root());
  }

  /// The two furthest apart of the halves' ends make the axis.
  void fit(const branch& at) {
    spine& out = spines_[at.node];
    out.ends = {at.first, next(at.last - 1)};
    if (at.size() == 1) return;
    const auto parts = at.halves();
    for (const branch& part : parts) fit(part);
    const auto consider = [&](std::uint32_t i, std::uint32_t j) {
      if (i == out.ends[0] && j == out.ends[1]) return;
      if (compare_spans(points_[i], points_[j], points_[out.ends[0]], points_[out.ends[1]]) > 0) {
        out.ends = {i, j};
      }
    };
    for (const std::uint32_t i : spine_of(parts[0]).ends) {
      for (const std::uint32_t j : spine_of(parts[1]).ends) consider(i, j);
    }
    for (const branch& part : parts) {
      for (const std::uint32_t i : spine_of(part).ends) widen(out, i, spine_of(part).radius);
    }
  }

  void widen(spine& out, std::uint32_t i, const measured<S>& radius) const {
    measured<S> reach = radius;
    if (i != out.ends[0] && i != out.ends[1] && !radius.saturated) {
      reach = drop<S>::onto(points_[i], points_[out.ends[0]], points_[out.ends[1]])
                  .length(rounding::up);
      const auto sum = [&](auto lift) { return lift(reach.value) + lift(radius.value); };
      if (!reach.saturated && sign(radius.value) > 0) reach = measure<S>(sum, rounding::up);
    }
    out.radius = {greater(out.radius.value, reach.value), out.radius.saturated || reach.saturated};
  }

  std::vector<V> points_;
  index_list starts_{0};
  /// Empty unless there are several rings.
  std::vector<edge_links> links_;
  range_tree<S, d2> tree_;
  std::vector<spine> spines_;
};

}  // namespace GRAZE_PER_TARGET::detail
