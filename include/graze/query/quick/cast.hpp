#pragma once

#include <graze/query/quick/arrival.hpp>
#include <graze/query/quick/gauge.hpp>
#include <graze/query/results/hit.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

/// The time that doubles found is often good enough. Else one step of Newton's method mends it.
template <Quick S, Dimension D>
GRAZE_NOINLINE std::optional<hit<S, D>> measure_hit(const core_pair<S, D>& cores,
                                                    const arrival<D::size>& found) {
  gauge<S, D> pair{cores, found.lever.span()};
  const auto& [from, to] = cores.motion;
  const auto rough = number::per_axis<D::size>(reader<coarse, S>{}, from, to);
  // The motion has a unit of its own, and so the time has one too, in which it is below 2.
  const reader<fine, S> pace{power_above(length_bound(rough))};
  const auto motion = number::per_axis<D::size>(pace, from, to);
  const int power = pair.read.power - pace.power;

  const auto plane = pair.flat_of(found.face);
  fine t = fine::leading(found.t * number::power_of_two(-power));
  const double unit = number::power_of_two(pair.read.power);
  for (int turn = 0; turn < 2; ++turn) {
    const auto at = plane.foot_of(motion * t, found.normal);
    const double miss = to_double(at.gap - pair.reach());
    const double drift =
        drift_of(found, rough, to_double(pair.reach()) * unit, miss * unit, fine_error);
    const doubts off = found.lever.given(fine_error, drift);
    pair.round.doubt = false;
    const hit<S, D> out{.t = pair.round(t, drift / length_bound(rough), power),
                        .point = pair.point_on(1, plane, at, off.place),
                        .normal = pair.round.heading(-at.normal, off.normal + fine_error)};
    if (!pair.round.doubt) return out;
    t = t + fine{miss / dot(coarsely(at.normal), coarsely(motion)).value};
  }
  return std::nullopt;
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
