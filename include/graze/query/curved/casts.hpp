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

/// A's travel along the pair's motion, to the first touch or the last.
class cast {
 public:
  /// The heading is the motion times 2^-scale.
  int scale = 0;

  /// `members` says if they touch from the start. The last touch is the first on the way back from
  /// past all of a bounded shape, and A has then gone a negative distance.
  template <Scalar S>
  cast(measuring<S>& work, const simplex_pair& members, bool last = false)
      : cast(work.approx, work.search, members.holds_target, last) {}

  template <Measuring T>
  way<T> arrive(view<T>& seen) {
    return trip_ ? trip_->arrive(seen) : least_overlap(seen, *search_);
  }

 private:
  GRAZE_NOINLINE cast(const approximate_pair& approx, candidate_search& search, bool at_start,
                      bool last)
      : search_(&search) {
    const exact_vector motion = approx.pair->exact({datum::motion});
    if (!is_null(motion.a)) scale = magnitude_of(motion);
    search.head_along({negated_if(last, motion.a), motion.d});
    if (at_start) return;
    const int end = approx.b().directions == 0 ? bounded_travel : scale - approx.power;
    trip_.emplace(approx, search, last ? dyadic{-1, bounded_travel} : dyadic{},
                  last ? dyadic{} : dyadic{1, end}, true);
  }

  candidate_search* search_;
  std::optional<traveller> trip_;
};

/// `finish(reader, way, time)` where A arrives.
template <Scalar S, class Finish>
GRAZE_NOINLINE auto measure_cast(const finding<S, d3>& found, bool last, const Finish& finish) {
  measuring_arena room;
  measuring<S> work{found, room};
  cast trip{work, found.members, last};
  return refine(work, [&](auto& read) {
    const auto out = trip.arrive(read.seen);
    const auto time = shifted(read.seen.gone, work.approx.power - trip.scale);
    return finish(read, out, negated_if(last, time));
  });
}

template <Scalar S>
hit<S, d3> hit_of(const finding<S, d3>& found, bool with_point) {
  return measure_cast(found, false, [&](auto& read, const auto& way, const auto& time) {
    const measured<S> t = read.round(time);
    hit<S, d3> out{.t = t.value, .saturated = t.saturated, .normal = read.normal(way.normal, true)};
    if (!with_point || read.seen.in_doubt()) return out;
    const int side = side_for(found.cores, 1);
    const witness touch{read.seen, way};
    const carrier on = carrier_of(touch.faces[static_cast<std::size_t>(side)]);
    if (const auto p = read.point(side, touch.on_surface(side), on)) out.point = *p;
    return out;
  });
}

template <Scalar S>
vec<S, d3> stop_of(const finding<S, d3>& found) {
  const motion_of<S, d3>& motion = found.cores.motion;
  if (found.members.holds_target) return motion.from;
  return measure_cast(found, false, [&](auto& read, const auto&, const auto& time) {
    const auto step = negated_if(side_for(found.cores, 0) == 1, read.seen.read({datum::motion}, 0));
    return make_vec<d3>([&](std::size_t k) -> S {
      if (compare(motion.from[k], motion.to[k]) == 0) return motion.from[k];
      return read.round(read.number(motion.from[k]) + step[k] * time);
    });
  });
}

/// For a point that moves from a segment's start to its end, or along a ray.
template <Scalar S>
std::optional<stretch<S>> passage_of(const core_pair<S, d3>& cores, bool bounded, const S& total) {
  const auto met = first_meeting_of(cores, false, bounded);
  if (!met) return std::nullopt;
  const auto time = [&](bool last) {
    return measure_cast<S>({.cores = cores}, last, [&](auto& read, const auto&, const auto& t) {
      return read.round(t * read.number(total));
    });
  };
  stretch<S> out{.starts_inside = met->from_start};
  if (!out.starts_inside) out.enter = time(false);
  const core<S, d3> end{layout::cloud, 1, cores.motion.to};
  out.endless = !bounded && is_zero(cores.motion.to);
  out.ends_inside = bounded && pair_meets<S>({&end, cores.b}, false, false);
  if (out.ends_inside) out.exit = {total};
  if (!out.ends_inside && !out.endless) out.exit = time(true);
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::curved
