#pragma once

#include <graze/concepts/adapter.hpp>
#include <graze/shape/convex_view.hpp>
#include <graze/shape/hull/build.hpp>
#include <graze/shape/hull/facets.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

template <class R>
using item_of = native_of<std::remove_cvref_t<decltype(*std::begin(std::declval<R&>()))>>;

template <class R>
constexpr auto to_vector(R&& range) {
  std::vector<item_of<R>> out;
  for (auto&& item : range) out.push_back(item);
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Anything that a `for` loop reads vectors from.
template <class R>
concept PointRange = Vector<detail::item_of<R>>;

template <class R, class V>
concept PointRangeOf = PointRange<R> && std::same_as<detail::item_of<R>, V>;

/// A convex polygon or polyhedron that owns its points.
///
/// In 2D it is given a loop, in either winding, and keeps it. Points may repeat or be in line, and
/// a flat loop is a segment or a point; fewer than three is `too_few_vertices`, a dent or a second
/// lap `not_convex`. In 3D it is given any points, and keeps the vertices of their hull.
template <Scalar S, Dimension D>
class convex {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = convex<T, D>;
  static constexpr const char* name = "convex";
  static constexpr shape_traits traits{};

  convex(std::initializer_list<vec<S, D>> points) : convex(try_make(points).value()) {}

  template <PointRangeOf<vec<S, D>> R>
  explicit convex(R&& points) : convex(try_make(std::forward<R>(points)).value()) {}

  template <PointRangeOf<V> R = std::initializer_list<V>>
  static result<convex> try_make(R&& points) {
    if constexpr (D::size == 3) {
      return try_hull_of(std::forward<R>(points));
    } else {
      convex out;
      out.points_ = detail::to_vector(std::forward<R>(points));
      const auto checked = convex_view<S, D>::try_make(out.points_);
      if (!checked) return checked.error();
      out.winding_ = checked->winding();
      out.box_ = checked->box_;
      return out;
    }
  }

  /// The hull of one or more points in any order. Equal hulls give equal values. A 2D loop runs
  /// counter-clockwise from its least point, and repeats its last to have three.
  template <PointRangeOf<V> R = std::initializer_list<V>>
  static result<convex> try_hull_of(R&& points) {
    const std::vector<V> all = detail::to_vector(std::forward<R>(points));
    if (const errc code = detail::check_points<S, D>(all, 1); code != errc{}) return code;
    convex out;
    out.topology_ = detail::build_hull<S, D>(all);
    for (const std::uint32_t i : std::exchange(out.topology_.source, {})) {
      out.points_.push_back(all[i]);
    }
    out.winding_ = out.points_.size() > 2 ? 1 : 0;
    while (D::size == 2 && out.points_.size() < 3) out.points_.push_back(out.points_.back());
    out.box_ = detail::box_round(out.points());
    if constexpr (D::size == 3) out.facets_ = detail::facets_of(out.points(), out.topology_);
    return out;
  }

  static constexpr auto fields() { return detail::field_list(field{"points", &convex::points}); }

  [[nodiscard]] std::span<const V> points() const { return points_; }

  /// 1 if the loop runs counter-clockwise, -1 if clockwise, 0 if it is flat.
  [[nodiscard]] int winding() const
    requires(D::size == 2)
  {
    return winding_;
  }

  /// Triangles of positions in `points()`, counter-clockwise from outside. A flat hull has none,
  /// and its points run round its boundary.
  [[nodiscard]] std::span<const std::array<std::uint32_t, 3>> faces() const
    requires(D::size == 3)
  {
    return topology_.faces;
  }

  /// The same shape, as quick to query and cheap to copy. It must not outlive this one.
  [[nodiscard]] convex_view<S, D> view() const& {
    return {points_,
            winding_,
            {topology_.faces, topology_.first_neighbour, topology_.neighbours, facets_.all,
             facets_.corners.data()},
            box_};
  }
  void view() const&& = delete;

  /// For `translated`. Where rounding dents a loop, the result is its hull.
  result<convex> moved_by(const V& offset) const {
    convex out = *this;
    bool rigid = true;
    for (V& p : out.points_) {
      const auto moved = detail::moved_point(p, offset);
      if (!moved) return moved.error();
      rigid = rigid && detail::is_sum(*moved, p, offset);
      p = *moved;
    }
    out.box_ = detail::box_round(out.points());
    if (rigid) return out;
    auto remade = try_make(out.points_);
    return remade ? remade : try_hull_of(out.points_);
  }

  [[nodiscard]] detail::core<S, D> core() const {
    auto out = view().core();
    out.borrowed = false;
    return out;
  }

 private:
  convex() = default;

  std::vector<V> points_;
  int winding_ = 0;
  detail::hull_topology topology_;
  detail::hull_facets facets_;
  std::array<V, 2> box_;
};

/// The exact convex hull of one or more points, in O(n log n) time on usual input.
template <PointRange R>
auto try_convex_hull(R&& points) {
  using V = detail::item_of<R>;
  return convex<scalar_of<V>, dimension_of<V>>::try_hull_of(std::forward<R>(points));
}

template <PointRange R>
auto convex_hull(R&& points) {
  return try_convex_hull(std::forward<R>(points)).value();
}

/// The same, in the caller's storage: it moves the hull's vertices to the front of `points`, keeps
/// the others behind them, and views the front. In 2D it needs three points.
template <Scalar S, Dimension D, std::size_t Extent>
result<convex_view<S, D>> try_convex_hull_in_place(std::span<vec<S, D>, Extent> points) {
  constexpr std::size_t fewest = D::size == 2 ? 3 : 1;
  if (const errc code = detail::check_points<S, D>(points, fewest); code != errc{}) return code;
  const auto source = detail::build_hull<S, D>(points).source;
  const std::vector<vec<S, D>> before(points.begin(), points.end());
  std::vector<std::uint8_t> on_hull(points.size());
  std::size_t next = 0;
  for (const std::uint32_t i : source) {
    points[next++] = before[i];
    on_hull[i] = 1;
  }
  for (std::size_t i = 0; i < before.size() && next < points.size(); ++i) {
    if (on_hull[i] == 0) points[next++] = before[i];
  }
  return convex_view<S, D>::try_make(points.first(source.size() < fewest ? fewest : source.size()));
}

template <Scalar S, Dimension D, std::size_t Extent>
convex_view<S, D> convex_hull_in_place(std::span<vec<S, D>, Extent> points) {
  return try_convex_hull_in_place(points).value();
}

}  // namespace graze
