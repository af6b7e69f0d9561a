// The time, witness and normal of a cast between any two cores.
#pragma once

#include <graze/query/convex/certify_cast.hpp>
#include <graze/query/convex/least.hpp>
#include <graze/query/convex/measure.hpp>
#include <graze/query/convex/witness_corner.hpp>
#include <graze/query/results/hit.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <class Aim>
GRAZE_NOINLINE constexpr auto normal_at(const Aim& to) {
  const auto lift = to.lift();
  if (to.flat->is_facet())
    return round_vec(lift, unit_along(to.flat->normal_toward(-to.rate))).value;
  if (to.head_on) return round_vec(lift, unit_along(-to.rate_across)).value;
  const auto reach = to.flat->pair->cores->reach(lift);
  using V = decltype(to.flat->pair->origin);
  return place_at(lift, to.t, to.start_across, to.rate_across, to.divisor() * reach).value_or(V{});
}

/// (start + t·rate) / divisor, if it is in range. Its coordinates are long, so it takes one at a
/// time.
template <class Lift, class Moment, class Start, class Rate, class Divisor>
GRAZE_NOINLINE constexpr auto place_at(Lift lift, const Moment& t, const Start& start,
                                       const Rate& rate, const Divisor& divisor) {
  decltype(round_vec(lift, over(start))) out;
  for (std::size_t i = 0; i < decltype(out.value)::dimension::size; ++i) {
    const auto part = lift.round(t.value(start[i], rate[i], divisor));
    out.value[i] = part.value;
    out.saturated = out.saturated || part.saturated;
  }
  return if_in_range(out);
}

/// The point of `b`'s surface. The normal there is as long as the reach, so it needs no root.
template <class Approach, class Moment>
GRAZE_NOINLINE constexpr auto witness_at(const Approach& to, const Moment& t) {
  const auto lift = to.lift();
  const auto& pair = *to.flat->pair;
  const auto& cores = *pair.cores;
  using V = decltype(cores.motion.to);
  for (const int side : {0, 1}) {
    // A bare vertex is the witness itself.
    if (cores[side].rounded() || to.flat->held.count(side) > 1) continue;
    const auto p = (side == 0 ? pair.a : pair.b).position(to.flat->base_of(side));
    const auto rate = side == 0 ? pair.motion() : decltype(pair.motion()){};
    return place_at(lift, t, p.a + lift(pair.origin) * p.d, rate * p.d, p.d);
  }
  using length = decltype(cores.reach(lift));
  const length reach = cores.b->rounded() ? cores.reach(lift) : length{number::one{}};
  const auto radius = radius_of(lift, *cores.b);
  const auto start = to.foot(1, V{}) * reach + to.start_across * radius;
  const auto rate = to.flat->taken_by(1, to.rate) * reach + to.rate_across * radius;
  return place_at(lift, t, start, rate, to.divisor() * reach);
}

template <class Pair, class Moment>
GRAZE_NOINLINE constexpr auto witness_on(const Pair& pair, const simplex_pair& members,
                                         const Moment& t) {
  const face flat{pair, members};
  return witness_at(approach{flat, pair.motion()}, t);
}

template <class Pair>
GRAZE_NOINLINE constexpr auto moment_of(const Pair& pair, const simplex_pair& members) {
  const face flat{pair, members};
  return arrival_goal::aim(flat).t;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<vec<S, D>> least_witness(const core_pair<S, D>& cores,
                                                                const simplex_pair& members) {
  if (cores.a->has_lines() && cores.b->has_lines()) return std::nullopt;
  return exactly<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    const auto t = moment_of(pair, members);
    return witness_on(pair, least_face(pair, t, pair.motion(), members), t);
  });
}

/// For the face that `find_first` found.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr hit<S, D> measure_hit(const core_pair<S, D>& cores,
                                               const simplex_pair& members) {
  if (const auto* curves = cores.curves()) return curves->measure_hit(timing(cores, members), true);
  const bool tied = needs_tie_rule(cores, members);
  hit<S, D> found = at_arrival(cores, members, [&](const auto& to) {
    const measured<S> t = to.lift().round(to.t.times(to.lift().unit(S{1})));
    hit<S, D> out{.t = t.value, .saturated = t.saturated, .normal = normal_at(to)};
    if (!tied) out.point = witness_at(to, to.t);
    return out;
  });
  if (tied) found.point = least_witness(cores, members);
  return found;
}

/// The same from a certified cast, if its enclosures can round every part.
template <Enclosable S, Dimension D>
GRAZE_WHOLE std::optional<hit<S, D>> measure_hit(cast_search<S, D>& found, bool is_at_start) {
  certifier<S, D>& signs = found.signs;
  auto where = lone_corner(signs.axis(), found.sides);
  if (!where) where = least_corner<true>(signs, found.sides);
  if (!where) return std::nullopt;
  const core<S, D>& target = signs.shape(1);
  const vec<S, D> origin = target.origin();
  S t{0};
  vec<S, D> point, normal;
  bool has_time = is_at_start;
  unsigned open_point =
      all_axes<D> & ~(target.frame_count == 0 ? stored_axes(target, *where, 1, point) : 0);
  unsigned open_normal = signs.axis().is_facet() ? 0 : all_axes<D>;
  const auto step = [&](const auto& g) {
    if (const auto time = has_time ? std::nullopt : decltype(g.lift){g.time_power}.round(g.time)) {
      t = *time;
      has_time = true;
    }
    auto p = surface_at(g, *where, 1);
    if (target.frame_count > 0) p = g.matrix_of(target.frames[1].rotation()) * p;
    settle_each<D>(open_point, [&](std::size_t k) {
      const std::optional<S> part = g.lift.round(origin[k], p[k]);
      return point[k] = part.value_or(S{0}), part.has_value();
    });
    return round_normal(g, true, open_normal, normal) && has_time && open_point == 0;
  };
  if (!(RoundsFromDouble<S> && signs.in_filter(step)) && !signs.in_refined(step))
    return std::nullopt;
  return hit<S, D>{.t = t,
                   .point = point,
                   .normal = signs.axis().is_facet() ? measure_normal(signs, true) : normal};
}

/// `finish(search, outcome)` for a cast that hits; false if the exact search is needed.
template <Scalar S, Dimension D, class Answer, class Finish>
constexpr bool by_certificate([[maybe_unused]] const core_pair<S, D>& cores,
                              [[maybe_unused]] bool strict, [[maybe_unused]] bool bounded,
                              [[maybe_unused]] Answer& out, [[maybe_unused]] const Finish& finish) {
  if constexpr (Enclosable<S>) {
    pair_storage<S, D> prepared{cores, true};
    if (prepared.get() == nullptr) return false;
    cast_search<S, D> found{*prepared.get(), strict, bounded};
    const cast_outcome outcome = found.run();
    if (outcome != cast_outcome::unknown && outcome != cast_outcome::misses)
      out = finish(found, outcome);
    return outcome != cast_outcome::unknown;
  } else {
    return false;
  }
}

/// The first touch at t ≥ 0 or, if `strict`, the start of penetration; if `bounded`, by t = 1.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<meeting> first_meeting(const core_pair<S, D>& cores,
                                                              bool strict, bool bounded) {
  if (const auto* curves = cores.curves()) return curves->first_meeting(cores, strict, bounded);
  std::optional<meeting> out;
  const auto finish = [](auto& found, cast_outcome outcome) {
    return outcome == cast_outcome::starts_inside ? meeting{{}, true} : meeting{found.members()};
  };
  return by_certificate(cores, strict, bounded, out, finish)
             ? out
             : search_meeting(cores, strict, bounded);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<hit<S, D>> cast_cores(const core_pair<S, D>& cores,
                                                             bool strict, bool bounded) {
  std::optional<hit<S, D>> out;
  std::optional<meeting> met;
  const auto finish = [&met](auto& found, cast_outcome outcome) -> std::optional<hit<S, D>> {
    if (outcome == cast_outcome::starts_inside) return hit<S, D>{.started_inside = true};
    met = {found.members()};
    return measure_hit(found, outcome == cast_outcome::hits_at_start);
  };
  if (!by_certificate(cores, strict, bounded, out, finish)) {
    met = cores.curves() != nullptr ? first_meeting(cores, strict, bounded)
                                    : search_meeting(cores, strict, bounded);
  }
  if (out || !met) return out;
  if (met->from_start) return hit<S, D>{.started_inside = true};
  return measure_hit(cores, met->members);
}

template <Path P>
constexpr motion_of<scalar_of<P>, dimension_of<P>> motion_along(const P& path) {
  if constexpr (Is<P, ray>) {
    return {{}, path.direction()};
  } else {
    return {path.a(), path.b()};
  }
}

template <Path P>
GRAZE_NOINLINE constexpr std::optional<hit_for<P>> general_cast(const P& path,
                                                                const core_for<P>& target) {
  const auto start = point{start_of(path)}.core();
  const auto found =
      cast_cores(pair_for<P>{&start, &target, motion_along(path)}, false, Is<P, segment>);
  return found && found->started_inside ? hit_from_inside(path) : found;
}

}  // namespace GRAZE_PER_TARGET::detail
