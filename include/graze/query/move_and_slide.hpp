#pragma once

#include <graze/query/advance.hpp>
#include <graze/query/move/fence.hpp>
#include <graze/query/move/surface.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>

namespace graze {

template <Scalar S, Dimension D>
struct slide : progress<S, D> {
  std::array<vec<S, D>, D::size> storage{};
  std::size_t size = 0;

  /// The outward normals of the surfaces that the last leg ran along or ended on.
  [[nodiscard]] std::span<const vec<S, D>> normals() const& { return {storage.data(), size}; }
  void normals() const&& = delete;

  friend bool operator==(const slide&, const slide&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

/// Between curved obstacles a slide can turn without end, so the order of its legs is finite.
inline constexpr int most_legs = 64;

/// What stopped the way from `from` to `to`; none if it was rounding or the range.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<surface<S, D>> surface_at(const journey<S, D>& trip,
                                                       const vec<S, D>& from, const vec<S, D>& to,
                                                       const halt<S, D>& first,
                                                       const vec<S, D>& stop) {
  const core<S, D> start = trip.at(from);
  const core<S, D> stopped = trip.at(stop);
  surface_finder finder{trip, stopped, from, to};
  trip.for_each_stop(start, from, to, first,
                     [&](const core_pair<S, D>& cores, const simplex_pair& members) {
                       finder.consider(cores, members);
                     });
  return finder.best();
}

/// The clearance that makes up for a rounded normal and a rounded goal on this way; none if the way
/// clearly runs into the surface, so that following it is worth a try.
template <Scalar S, Dimension D>
GRAZE_NOINLINE S allowance(const journey<S, D>& trip, const vec<S, D>& from, const vec<S, D>& to,
                           const vec<S, D>& wish, const vec<S, D>& normal) {
  const S grain = largest(upper_corner(grain_of(trip.mover, from), grain_of(trip.mover, to)));
  return exactly<S>([&](auto lift) -> S {
    const auto rest = abs(lift.offset(from, wish));
    const auto error =
        scaled<1>(lift(grain)) +
        dot(rest, lift(make_vec<D>([](std::size_t) { return scalar_policy<S>::spacing(S{1}); })));
    if (lift.sign(dot(lift(normal), lift.offset(from, to)) + scaled<1>(error)) < 0) return S{0};
    return lift.round(error, rounding::up);
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE slide<S, D> slide_along(const journey<S, D>& trip, const vec<S, D>& wish) {
  using V = vec<S, D>;
  if (trip.is_inside(trip.mover)) return {{{}, true, true}};
  fence<S, D> surfaces;
  V place;
  S extra{0};
  std::optional<V> goal = wish;
  for (int leg = 0; leg < most_legs && goal && compare(*goal, place) != 0; ++leg) {
    const V from = place;
    const core<S, D> start = trip.at(from);
    const halt<S, D> first = trip.first_stop(start, from, *goal);
    place = trip.settle(start, from, *goal, first.reach);
    if (compare(first.reach, *goal) == 0) break;
    const auto met = surface_at(trip, from, *goal, first, place);
    if (!met) break;

    // A normal along an axis is seldom rounded, so it is trusted until it fails.
    bool trusted = leg == 0 || compare(largest(met->normal), S{1}) == 0;
    for (std::size_t k = 0; k < surfaces.size; ++k)
      trusted &= compare(surfaces.rails[k].normal, met->normal) != 0;
    S clearance = trusted ? S{0} : allowance(trip, from, *goal, wish, met->normal);
    if (sign(clearance) > 0) clearance = extra = greater(clearance, doubled(extra));
    for (rail<S, D>& known : surfaces.rails) known.through = place;
    const auto next = surfaces.nearest_with({met->normal, place, clearance}, wish);
    goal = next ? if_in_range(*next) : std::nullopt;
  }
  slide<S, D> out{{place, compare(place, wish) != 0}};
  for (; out.size < surfaces.size; ++out.size)
    out.storage[out.size] = surfaces.rails[out.size].normal;
  return out;
}

}  // namespace detail

/// Advances, then spends the rest of the motion along the surfaces and creases that it meets. Each
/// leg is an `advance` toward the place nearest to `motion` that those surfaces allow. Where a
/// rounded normal would lead into a slope, the leg aims a few units above it.
///
/// It never penetrates or passes through anything, and takes 64 legs at most.
template <Shape A, Obstacles<A> B>
slide<scalar_of<A>, dimension_of<A>> move_and_slide(const A& a, const vec_of<A>& motion,
                                                    const B& obstacles) {
  detail::require_finite(motion);
  return detail::slide_along(detail::journey{a, obstacles}, motion);
}

}  // namespace GRAZE_PER_TARGET
