// The sieve of a ray or a segment. Its parameter is a length, so an error in the direction moves
// no point that matters by more than a rounding of the sizes.
#pragma once

#include <graze/scene/batch/pack.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

template <std::size_t N>
class path_sieve {
 public:
  template <Path P>
  path_sieve(const P& path, const coordinates<N>& origin) {
    imager<N> view{origin};
    const coordinates<N> start = view.place(rough(start_of(path)));
    coordinates<N> step{};
    if constexpr (Is<P, ray>) {
      step = rough(path.direction());
    } else {
      step = rough(path.b());
      for (std::size_t k = 0; k < N; ++k) step[k] = step[k] - origin[k] - start[k];
    }
    double squared = 0;
    for (const double part : step) squared += part * part;
    speed_ = number::square_root(squared);
    // A ray with a tiny direction still goes far, but a tiny segment is as good as a point.
    const bool tiny = speed_ < 0x1p-80;
    const bool still = tiny && (Is<P, segment> || path.core().direction_count == 0);
    usable = view.fits() && tiny == still && speed_ < broad::most;
    if (!usable) return;
    if (still) {
      speed_ = least_slack / 16;
      step = {speed_};
    }
    end_ = spread(Is<P, ray> && !still ? beyond : std::min(speed_, beyond));
    start_ = spread(start);
    slack_ = spread(view.slack());
    aim(step);
  }

  /// From now on, "no" may also mean that the hit comes after t. "Yes" no longer holds.
  void stop_at(double t) { end_ = lower(end_, spread(std::min(t * speed_, beyond))); }

  template <class T>
  verdict operator()(const group<T>& items) const {
    const lanes slack = slack_ + items.slack();
    if constexpr (Is<T, ball>) {
      const pack<N> offset = items.center() - start_;
      const pack<N> aside = offset - unit_ * lower(upper(inner(offset, unit_), lanes{}), end_);
      return by_square(inner(aside, aside), items.radius(), slack);
    } else if constexpr (Is<T, aabb>) {
      return by_slabs(items.center() - start_, items.half(), slack);
    } else {
      return by_shadow(items, slack);
    }
  }

  bool usable = false;

 private:
  /// Further than any image.
  static constexpr double beyond = 8 * largest_size;

  void aim(coordinates<N> step) {
    coordinates<N> pace{};
    std::size_t major = 0;
    for (std::size_t k = 0; k < N; ++k) {
      step[k] /= speed_;
      if (number::absolute(step[k]) < 0x1p-30) step[k] = 0x1p-30;
      if (number::absolute(step[k]) > number::absolute(step[major])) major = k;
      pace[k] = 1 / step[k];
    }
    unit_ = spread(step);
    pace_ = spread(pace);
    for (std::size_t k = 0; k < N; ++k) axes_[k] = (major + 1 + k) % N;
    seen_start_ = pack<N>::of([&](std::size_t k) { return start_[axes_[k]]; });
    shear_ = pack<N>::of([&](std::size_t k) {
      return spread(k + 1 == N ? pace[major] : step[axes_[k]] * pace[major]);
    });
  }

  /// A miss of the box grown by the slack, or a hit of the box shrunk by it.
  [[nodiscard]] verdict by_slabs(const pack<N>& offset, const pack<N>& half, lanes slack) const {
    lanes enter_grown{}, enter_shrunk{};
    lanes leave_grown = end_, leave_shrunk = end_;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      const lanes middle = offset[k] * pace_[k];
      const lanes grown = (half[k] + slack) * size_of(pace_[k]);
      const lanes shrunk = (half[k] - slack) * size_of(pace_[k]);
      enter_grown = upper(enter_grown, middle - grown);
      leave_grown = lower(leave_grown, middle + grown);
      enter_shrunk = upper(enter_shrunk, middle - shrunk);
      leave_shrunk = lower(leave_shrunk, middle + shrunk);
    }
    return {below(enter_shrunk, leave_shrunk), below(leave_grown, enter_grown)};
  }

  /// Sheared so that the path runs up the last axis, it is a point against the triangle's shadow.
  template <class T>
  [[nodiscard]] verdict by_shadow(const group<T>& items, lanes slack) const {
    const auto offsets = [&](std::size_t k) {
      return pack<3>::of(
          [&](std::size_t i) { return items.row(i * N + axes_[k]) - seen_start_[k]; });
    };
    const pack<3> height = offsets(N - 1);
    const pack<3> x = offsets(0) - height * shear_[0];
    pack<3> sides = x;
    lanes margin = slack;
    if constexpr (N == 3) {
      const pack<3> y = offsets(1) - height * shear_[1];
      sides = outer(x, y);
      margin = slack * (total(size_of(x)) + total(size_of(y)) + slack);
    }
    const lanes low = lowest(sides), high = highest(sides);
    // In 3D the sides of a hit agree; in 2D the corners of a hit straddle the line.
    const std::uint32_t mixed = below(margin, lower(high, -low));
    const std::uint32_t alike = below(margin, upper(low, -high));
    const pack<3> times = height * shear_[N - 1];
    const lanes early = lowest(times), late = highest(times);
    const std::uint32_t within = below(slack, lower(early, end_ - late));
    const std::uint32_t without = below(slack, upper(-late, early - end_));
    const std::uint32_t through = N == 3 ? alike : mixed;
    const verdict out{through & within, (N == 3 ? mixed : alike) | without};
    const std::uint32_t open = through & ~within & ~without;
    if (open == 0) return out;
    const verdict found = by_crossings(sides, times, margin, slack);
    return {out.yes | (open & found.yes), out.no | (open & found.no)};
  }

  /// For a line that passes through, with an end of the path among the corners' times. It crosses
  /// the triangle, or in 2D two edges, at a mean of those times.
  [[nodiscard]] verdict by_crossings(const pack<3>& sides, const pack<3>& times, lanes margin,
                                     lanes slack) const {
    const pack<3> to_end = pack<3>::of([&](std::size_t i) { return times[i] - end_; });
    const auto precedes = [&](const pack<3>& weights, const pack<3>& lead) {
      return by_gap(inner(weights, lead), margin * total(size_of(lead)) + slack * total(weights));
    };
    const pack<3> sizes = size_of(sides);
    if constexpr (N == 3) {
      const verdict start = precedes(sizes, times), end = precedes(sizes, to_end);
      return {start.no & end.yes, start.yes | end.no};
    } else {
      std::uint32_t one_ahead = 0, one_behind = 0;
      std::uint32_t all_behind = ~0U, all_ahead = ~0U;
      GRAZE_UNROLL
      for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const std::uint32_t crossed = below(sides[i] * sides[j], lanes{});
        pack<3> weights{};
        weights.parts[i] = sizes[j];
        weights.parts[j] = sizes[i];
        const verdict start = precedes(weights, times), end = precedes(weights, to_end);
        one_ahead |= crossed & start.no;
        one_behind |= crossed & end.yes;
        all_behind &= ~crossed | start.yes;
        all_ahead &= ~crossed | end.no;
      }
      const std::uint32_t clear = below(slack, lowest(sizes));
      return {clear & one_ahead & one_behind, clear & (all_behind | all_ahead)};
    }
  }

  pack<N> start_{};
  pack<N> unit_{};
  pack<N> pace_{};
  pack<N> seen_start_{};
  pack<N> shear_{};
  lanes end_{};
  lanes slack_{};
  /// The one along which the path goes furthest comes last.
  std::array<std::size_t, N> axes_{};
  double speed_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
