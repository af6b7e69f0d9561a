// Sweeps and rays with a curved shape, in its scalar.
#pragma once

#include <graze/query/curved/contacts.hpp>
#include <graze/query/interval.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// Whether they touch or, if `strict`, penetrate; if `swept`, at some time.
template <Scalar S>
bool pair_meets(const core_pair<S, d3>& cores, bool strict, bool swept) {
  source<S> pair{cores};
  return depth_sign(pair, swept, strict ? 0 : -1) >= (strict ? 1 : 0);
}

/// The same for all of a path. Only a point has one that is not `bounded`, and so is a ray.
template <Scalar S>
bool path_meets(const core_pair<S, d3>& cores, bool strict, bool bounded) {
  if (bounded || is_zero(cores.motion.to)) return pair_meets(cores, strict, bounded);
  core<S, d3> line{layout::cloud, 1, cores.a->vertex(0), cores.motion.to};
  line.direction_count = 1;
  line.radius = cores.a->radius;
  return pair_meets<S>({&line, cores.b}, strict, false);
}

template <Scalar S>
std::optional<meeting> first_meeting_of(const core_pair<S, d3>& cores, bool strict, bool bounded) {
  if (!path_meets(cores, strict, bounded)) return std::nullopt;
  source<S> pair{cores};
  const int start = depth_sign(pair, false, -1);
  return meeting{{.holds_target = start == 0}, start >= (strict ? 1 : 0)};
}

inline arrival_task task_for(const simplex_pair& members, int wanted_vectors) {
  return {members.holds_target ? arrival_task::at_start : arrival_task::first, wanted_vectors};
}

/// from + t·step, for the time that an `arrival_task` found.
template <Scalar S>
measured<S> read_time(reader<S>& read, const exact_length& from, const exact_length& step) {
  const int scale = read.power() - magnitude_of(read.pair().exact({datum::motion}));
  const int stretch = sign_of(step.a) == 0 ? 0 : top_bit(step.a) - top_bit(step.d) + 1;
  return read.principal(from + exact_length{read.value(0, scale).a * step.a, step.d},
                        scale + stretch);
}

template <Scalar S>
hit<S, d3> hit_of(const finding<S, d3>& found, bool with_point) {
  const bool moves = !found.members.holds_target;
  return measure_pair(
      found, task_for(found.members, with_point ? 3 : 1), moves, [&](reader<S>& read) {
        const measured<S> t =
            moves ? read_time(read, read.exact(S{0}), read.exact(S{1})) : measured<S>{};
        hit<S, d3> out{
            .t = t.value, .saturated = t.saturated, .normal = read.normal(normal_slot, true)};
        if (!with_point) return out;
        if (const auto p = read.point(point_slot(side_for(found.cores, 1)))) out.point = *p;
        return out;
      });
}

template <Scalar S>
vec<S, d3> stop_of(const finding<S, d3>& found) {
  const motion_of<S, d3>& motion = found.cores.motion;
  if (found.members.holds_target) return motion.from;
  return measure_pair(found, task_for(found.members, 0), true, [&](reader<S>& read) {
    return make_vec<d3>([&](std::size_t k) -> S {
      if (compare(motion.from[k], motion.to[k]) == 0) return motion.from[k];
      const exact_length from = read.exact(motion.from[k]);
      return read_time(read, from, read.exact(motion.to[k]) + exact_length{-from.a, from.d});
    });
  });
}

/// For a point that moves from a segment's start to its end, or along a ray.
template <Scalar S>
std::optional<stretch<S>> passage_of(const core_pair<S, d3>& cores, bool bounded, const S& total) {
  const auto met = first_meeting_of(cores, false, bounded);
  if (!met) return std::nullopt;
  const auto time = [&](arrival_task::moments moment) {
    return measure_pair<S>(
        {.cores = cores}, arrival_task{moment, 0}, moment == arrival_task::first,
        [&](reader<S>& read) { return read_time(read, read.exact(S{0}), read.exact(total)); });
  };
  stretch<S> out{.starts_inside = met->from_start};
  if (!out.starts_inside) out.enter = time(arrival_task::first);
  const core<S, d3> end{layout::cloud, 1, cores.motion.to};
  out.endless = !bounded && is_zero(cores.motion.to);
  out.ends_inside = bounded && pair_meets<S>({&end, cores.b}, false, false);
  if (out.ends_inside) out.exit = {total};
  if (!out.ends_inside && !out.endless)
    out.exit = time(bounded ? arrival_task::last_of_segment : arrival_task::last_of_ray);
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::curved
