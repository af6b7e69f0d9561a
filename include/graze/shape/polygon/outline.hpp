// A run of edges with a tree over them: what polygons and chains have in common.
//
// Each branch is held by a box and by a capsule. The box is quick to test. The capsule fits curves
// and slanting teeth, where boxes alone would pair every edge with a great many others.
#pragma once

#include <graze/shape/convex.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/polygon/edges.hpp>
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
  explicit outline(std::vector<V> points) : points_(std::move(points)) {
    std::vector<aabb<S, d2>> boxes;
    boxes.reserve(size());
    for (std::uint32_t i = 0; i < size(); ++i) {
      boxes.push_back(aabb<S, d2>::from_min_max(points_[i], points_[i + 1]));
    }
    tree_ = range_tree<S, d2>{boxes};
    spines_.resize(2 * boxes.size() - 1);
    fit(tree_.root());
  }

  /// The number of edges. Edge i runs from point i to point i + 1.
  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(points_.size() - 1);
  }
  [[nodiscard]] const V& operator[](std::uint32_t i) const { return points_[i]; }
  [[nodiscard]] std::span<const V> points() const { return points_; }
  [[nodiscard]] bool is_closed() const { return compare(points_.front(), points_.back()) == 0; }

  /// The neighbours of point i; null past a free end.
  [[nodiscard]] const V* before(std::uint32_t i) const {
    if (i > 0) return &points_[i - 1];
    return is_closed() ? &points_[size() - 1] : nullptr;
  }
  [[nodiscard]] const V* after(std::uint32_t i) const {
    if (i < size()) return &points_[i + 1];
    return is_closed() ? &points_[1] : nullptr;
  }

  [[nodiscard]] segment<S, d2> edge(std::size_t i) const {
    if (i >= size()) raise(errc::out_of_range);
    return {points_[i], points_[i + 1]};
  }

  [[nodiscard]] const range_tree<S, d2>& tree() const { return tree_; }
  [[nodiscard]] const aabb<S, d2>& box() const { return tree_.box(tree_.root()); }
  [[nodiscard]] const spine& spine_of(const branch& at) const { return spines_[at.node]; }

 private:
  /// The two furthest apart of the halves' ends make the axis.
  void fit(const branch& at) {
    spine& out = spines_[at.node];
    out.ends = {at.first, at.last};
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
  range_tree<S, d2> tree_;
  std::vector<spine> spines_;
};

}  // namespace GRAZE_PER_TARGET::detail
