#pragma once

#include <graze/query/convex/cast.hpp>

#include <optional>
#include <utility>

namespace graze {

/// The closed range of a path's parameter that lies in a shape. The flags are exact, so they may
/// say more than the rounded ends do.
template <Scalar S>
struct stretch {
  measured<S> enter{};
  measured<S> exit{};
  bool starts_inside = false;
  /// A segment's `b` is in the shape.
  bool ends_inside = false;
  /// A ray never leaves, and `exit` only repeats `enter`.
  bool endless = false;

  friend bool operator==(const stretch&, const stretch&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<stretch<S>> stretch_of(core_pair<S, D> cores, bool bounded,
                                                              const S& total) {
  if (const auto* curves = cores.curves()) return curves->stretch_of(cores, bounded, total);
  const auto in_path = face_in_path(cores, false);
  if (!in_path) return std::nullopt;
  stretch<S> out;
  simplex_pair members = *in_path;
  out.starts_inside = !find_first(cores, 1, members);
  if (!out.starts_inside) {
    if (bounded && lateness(cores, members) > 0) return std::nullopt;
    out.enter = time_of(cores, members, total);
  }

  // The last moment is the first one of the opposite motion, negated.
  std::swap(cores.motion.from, cores.motion.to);
  members = *in_path;
  const bool leaves = find_first(cores, -1, members);
  out.endless = !bounded && !leaves;
  out.ends_inside = bounded && (!leaves || lateness(cores, members, -1) <= 0);
  if (out.endless) {
    out.exit = out.enter;
  } else {
    out.exit = out.ends_inside ? measured<S>{total} : time_of(cores, members, total, true);
  }
  return out;
}

template <Path P, class B>
constexpr auto stretch_along(const P& path, const B& shape, const scalar_of<P>& total) {
  const auto start = point{start_of(path)}.core();
  const auto target = core_of(shape);
  return stretch_of(pair_for<P>{&start, &target, motion_along(path)}, Is<P, segment>, total);
}

}  // namespace detail

/// The part of a ray or segment that lies in the shape.
template <Path P, Shape B>
  requires ShapePair<P, B>
constexpr std::optional<stretch<scalar_of<P>>> interval(const P& path, const B& shape) {
  return detail::stretch_along(path, shape, scalar_of<P>{1});
}

/// The same with the segment's end at `total_distance` in place of 1, still rounded once. A
/// negative total is `negative_size`; zero is `zero_size`, unless the segment is a point.
template <Path P, Shape B>
  requires ShapePair<P, B> && detail::Is<P, segment>
constexpr std::optional<stretch<scalar_of<P>>> interval(const P& path, const B& shape,
                                                        const scalar_of<P>& total_distance) {
  using S = scalar_of<P>;
  detail::require_finite(total_distance);
  const int size = detail::sign(total_distance);
  if (size < 0) detail::raise(errc::negative_size);
  if (size == 0 && detail::compare(path.a(), path.b()) != 0) detail::raise(errc::zero_size);
  return detail::stretch_along(path, shape, size == 0 ? S{0} : total_distance);
}

}  // namespace GRAZE_PER_TARGET
