#pragma once

#include <graze/query/cast/hit.hpp>
#include <graze/query/quick/arrival.hpp>
#include <graze/query/quick/gauge.hpp>

#include <optional>

namespace graze::detail::quick {

/// One step of Newton's method takes the time from doubles to `fine` numbers.
template <Quick S, Dimension D>
GRAZE_NOINLINE std::optional<hit<S, D>> measure_hit(const core_pair<S, D>& cores,
                                                    const arrival<D::size>& found) {
  gauge<S, D> pair{cores, found.lever.span()};
  const auto& [from, to] = cores.motion;
  const auto rough = number::per_axis<D::size>(reader<coarse, S>{}, from, to);
  // The motion has a unit of its own, and so the time has one too.
  const reader<fine, S> pace{power_above(size_of(rough))};
  const auto motion = number::per_axis<D::size>(pace, from, to);
  const int power = pair.read.power - pace.power;

  const auto plane = pair.flat_of(found.face);
  fine t = fine::leading(found.t * number::power_of_two(-power));
  auto at = plane.foot_of(motion * t, found.normal);
  t = t + fine{to_double(at.gap - pair.reach()) / dot(coarsely(at.normal), coarsely(motion)).value};
  at = plane.foot_of(motion * t, found.normal);

  const double unit = number::power_of_two(pair.read.power);
  const double drift = drift_of(found, rough, to_double(pair.reach()) * unit,
                                to_double(at.gap - pair.reach()) * unit, fine_error);
  const doubts off = found.lever.given(fine_error, drift);
  const hit<S, D> out{.t = pair.round(t, drift / size_of(rough), power),
                      .point = pair.point_on(1, plane, at, off.place),
                      .normal = pair.heading(-at.normal, off.normal + fine_error)};
  return pair.round.doubt ? std::nullopt : std::optional{out};
}

}  // namespace graze::detail::quick
