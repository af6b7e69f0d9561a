#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/shape/core.hpp>
#include <graze/shape/posed.hpp>

#include <cstddef>
#include <limits>
#include <span>

namespace graze {

template <Scalar S, Dimension D>
class convex;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// Vertex numbers are `int`s, and a moving prism needs four for each point.
inline constexpr std::size_t most_vertices = std::numeric_limits<int>::max() / 4;

template <Scalar S, Dimension D>
constexpr errc check_points(std::span<const vec<S, D>> points, std::size_t fewest) {
  if (points.size() < fewest) return errc::too_few_vertices;
  if (points.size() > most_vertices) return errc::out_of_range;
  for (const auto& p : points) {
    if (!is_finite(p)) return errc::not_finite;
  }
  return {};
}

template <Scalar S, Dimension D>
constexpr std::array<vec<S, D>, 2> box_round(std::span<const vec<S, D>> points) {
  return box_round<S, D>(points.size(), [&](std::size_t i) { return points[i]; });
}

/// 1 for a convex loop that runs counter-clockwise, -1 for a clockwise one, 0 for a flat one.
/// A loop is convex if it never turns both ways or doubles back, and goes round once: that is,
/// it changes between ascending and descending order exactly twice.
template <Scalar S>
constexpr result<int> convex_winding(std::span<const vec<S, d2>> loop) {
  const std::size_t n = loop.size();
  std::size_t before = n - 1;
  while (before > 0 && compare(loop[before], loop[0]) == 0) --before;
  int winding = 0;
  int reversals = 0;
  bool doubles_back = false;
  for (std::size_t i = 0; i < n; ++i) {
    const auto& after = loop[(i + 1) % n];
    const int order = compare(loop[i], after);
    if (order == 0) continue;
    const int turn = orientation(loop[before], loop[i], after);
    if (turn * winding < 0) return errc::not_convex;
    if (turn != 0) winding = turn;
    if (order != compare(loop[before], loop[i])) {
      ++reversals;
      doubles_back = doubles_back || turn == 0;
    }
    before = i;
  }
  if (winding != 0 && (doubles_back || reversals != 2)) return errc::not_convex;
  return winding;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The convex hull of points that the caller owns, which must outlive it unchanged.
///
/// In 2D they are a loop, checked as `convex` checks it. In 3D they may come in any order, and
/// queries scan them all; the view that `convex::view()` gives also has the hull's links.
template <Scalar S, Dimension D>
class convex_view {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = convex<T, D>;
  static constexpr const char* name = "convex";
  static constexpr shape_traits traits{};

  constexpr explicit convex_view(std::span<const V> points)
      : convex_view(try_make(points).value()) {}

  static constexpr result<convex_view> try_make(std::span<const V> points) {
    if (const errc code = detail::check_points(points, D::size == 2 ? 3 : 1); code != errc{}) {
      return code;
    }
    if constexpr (D::size == 2) {
      const auto winding = detail::convex_winding(points);
      if (!winding) return winding.error();
      return convex_view{points, *winding, {}, detail::box_round(points)};
    } else {
      return convex_view{points, 0, {}, detail::box_round(points)};
    }
  }

  static constexpr auto fields() {
    return detail::field_list(field{"points", &convex_view::points});
  }

  [[nodiscard]] constexpr std::span<const V> points() const { return points_; }

  /// 1 if the loop runs counter-clockwise, -1 if clockwise, 0 if it is flat.
  [[nodiscard]] constexpr int winding() const
    requires(D::size == 2)
  {
    return winding_;
  }

  /// For `translated`. The points are not its own to move, so it gains a frame.
  constexpr auto moved_by(const V& offset) const {
    return posed<convex_view>::try_make(offset, {}, *this);
  }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    using detail::layout;
    const bool linked = !links_.faces.empty();
    detail::core<S, D> out{linked          ? layout::hull
                           : winding_ != 0 ? layout::loop
                                           : layout::cloud,
                           static_cast<int>(points_.size()), box_[0], box_[1]};
    out.boxed = true;
    out.solid = linked || (D::size == 2 && winding_ != 0);
    out.winding = winding_;
    out.borrowed = true;
    out.list = points_.data();
    out.links = links_;
    return out;
  }

 private:
  friend class convex<S, D>;

  constexpr convex_view(std::span<const V> points, int winding, const detail::hull_links& links,
                        const std::array<V, 2>& box)
      : points_(points), winding_(winding), links_(links), box_(box) {}

  std::span<const V> points_;
  /// In 3D, 1 marks the loop round a flat hull.
  int winding_;
  detail::hull_links links_;
  std::array<V, 2> box_;
};

}  // namespace graze
