// When a moving shape first touches another: GJK, with a target that advances as far as each
// separating plane lets it.
#pragma once

#include <graze/query/quick/nearest.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

enum class course : unsigned char { unknown, misses, starts_inside, hits };

template <std::size_t N>
struct arrival {
  course kind = course::unknown;
  feature<N> face{};
  column<coarse, N> normal{};
  double t = 0;
  /// Its span includes the way that was gone.
  leverage lever{};
};

/// How far along its motion the target may be from where the feature comes within reach, given
/// by how much the gap misses that. It is infinite unless the motion surely closes the gap.
template <std::size_t N>
double drift_of(const arrival<N>& found, const column<coarse, N>& motion, double reach, double miss,
                double error) {
  const double closing = dot(found.normal, motion).value / length_bound(motion) -
                         found.lever.given(rough_error).normal - rough_error;
  const double drift = 2 * (number::absolute(miss) + found.lever.given(error).level) / closing;
  // Round a vertex or an edge, the gap must not bend much on the way.
  const bool is_straight = found.face.is_facet() || 8 * drift < closing * reach;
  return closing > 0 && is_straight ? drift : number::infinite_double;
}

/// From the feature that is nearest at time t, if the target comes to it and to no other first.
template <Scalar S, Dimension D>
GRAZE_NOINLINE arrival<D::size> arrive(sketch<S, D>& pair, const simplex<D::size>& held,
                                       const column<coarse, D::size>& motion, coarse t,
                                       bool bounded) {
  const auto face = feature_of(pair, held);
  if (!face || !(face->is_facet() || pair.reach > 0)) return {};
  const auto plane = flat_of(pair, *face);
  auto at = plane.foot_of(motion * t, held.normal);
  const coarse closing = dot(at.normal, motion);
  if (face->is_facet()) {
    t = t + (at.gap - pair.reach) / closing;
  } else {
    const coarse speed = dot(motion, motion) - square(dot(motion, plane.spokes[0])) / at.breadth;
    const coarse excess = square(at.gap) - square(coarse{pair.reach});
    const coarse room = square(at.gap * closing) - speed * excess;
    if (!(room > 0)) return {};
    t = t + excess / (at.gap * closing + sqrt(room));
  }
  if (!(t > 0)) return {};

  at = plane.foot_of(motion * t, held.normal);
  arrival<D::size> out{course::hits,
                       *face,
                       at.normal,
                       t.value,
                       {plane, at, pair.span(t.value * length_bound(motion))}};
  const double drift = drift_of(out, motion, pair.reach, at.gap.value - pair.reach, rough_error);
  const doubts off = out.lever.given(rough_error, drift);
  const double slip = drift / length_bound(motion);
  const bool proved = t > slip && surely_inside(pair, *face, at, off.weight) &&
                      surely_supports(pair, plane, at.normal, off.level);
  if (!proved || (bounded && !(abs(t - 1) > slip))) return {};
  if (bounded && t > 1) out.kind = course::misses;
  return out;
}

template <std::size_t N>
simplex<N> shifted(const simplex<N>& held, const column<coarse, N>& step) {
  const auto moved = [&](std::size_t k) {
    return corner<N>{held.corners[k].at - step, held.corners[k].ids};
  };
  simplex<N> out{moved(held.corners.size() - 1)};
  for (std::size_t k = held.corners.size() - 1; k-- > 0;) out.add(moved(k));
  return out;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE arrival<D::size> follow(sketch<S, D>& pair, const column<coarse, D::size>& motion,
                                       bool bounded) {
  const double speed = length_bound(motion);
  if (!(speed > least_span && speed < greatest_span)) return {};
  coarse t = 0;
  // Planes have shown that nothing is touched before t.
  bool is_clear = true;
  auto n = pair.middle();
  auto next = pair.lowest(n);
  simplex<D::size> held{next};
  for (int step = 0; step < most_steps; ++step) {
    const coarse length = sqrt(dot(n, n));
    const coarse room =
        dot(n, next.at) - (pair.reach + slack_for(pair.span(t.value * speed))) * length;
    const coarse closing = dot(n, motion) + rough_error * speed * length;
    const bool parts = room > 0 && length > 0x1p-300;
    const bool is_sure = parts && is_clear && pair.is_sure_of(n);
    const bool passes = parts && (!(closing > 0) || (bounded && (1 - t) * closing < room));
    if (passes && is_sure) return {course::misses};

    const bool is_nearest = step > 0 && (held.has(next) || !held.add(next));
    if (t.value == 0 && surely_overlaps(held, pair.reach, pair.span()))
      return {course::starts_inside};
    if (is_nearest) {
      const auto found = arrive(pair, held, motion, t, bounded);
      if (found.kind != course::unknown || !parts || passes) return found;
    }
    if (parts && !passes && !held.is_full()) {
      // It stops short, so that there is still a gap to take a normal from.
      const coarse further = room / closing * (1 - 0x1p-10);
      t = t + further;
      is_clear = is_sure;
      held = shifted(held, motion * further);
    }
    if (held.is_full()) break;
    n = held.normal;
    next = pair.lowest(n);
    next.at = next.at - motion * t;
  }
  return {};
}

template <Quick S, Dimension D>
GRAZE_NOINLINE arrival<D::size> first_touch(const core_pair<S, D>& cores, bool bounded) {
  if (!is_readable(cores)) return {};
  sketch<S, D> pair{cores};
  const auto& [from, to] = cores.motion;
  return follow(pair, number::per_axis<D::size>(reader<coarse, S>{}, from, to), bounded);
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
