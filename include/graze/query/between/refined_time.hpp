// A moment in more digits than a double has, for the values that a double cannot round.
#pragma once

#include <graze/number/arithmetic.hpp>
#include <graze/query/between/moving_pair.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

using number::tracked_quad;

template <std::size_t N>
using long_snapshot = placement<tracked_quad, tracked_quad, N>;

template <std::size_t N>
class refined_time {
 public:
  refined_time(moving_pair<N>& pair, const moment<N>& m, const pair_motion<tracked_quad, N>& motion)
      : pair_(&pair), m_(&m), motion_(&motion) {}

  /// One step of Newton's method. It starts from a short number if it can, which may be the root.
  [[nodiscard]] GRAZE_NOINLINE tracked_quad quick() const {
    if (!is_bracketed()) return from_exact(80);
    const number::root_bracket& span = m_->span;
    const double middle = (span.low + span.high) / 2;
    const double brief = static_cast<std::int32_t>(middle * 0x1p30) * 0x1p-30;
    const double next = brief + 0x1p-30;
    const tracked_quad from{exact_value(brief > span.low   ? brief
                                        : next < span.high ? next
                                                           : middle)};
    return from - tracked_quad{event_at(from) / span.slope};
  }

  /// As sharp as the event's own error allows.
  [[nodiscard]] GRAZE_NOINLINE tracked_quad thorough() const {
    const auto found = is_bracketed() ? by_secants() : std::nullopt;
    return found ? *found : from_exact(116);
  }

 private:
  [[nodiscard]] bool is_bracketed() const {
    return m_->span.before != 0 && m_->span.low < m_->span.high;
  }

  [[nodiscard]] GRAZE_NOINLINE tracked event_at(const tracked_quad& t) const {
    return pair_->event(long_snapshot<N>{*motion_, t}, m_->source, m_->component).shortened();
  }

  [[nodiscard]] tracked_quad from_exact(int bits) const {
    number::algebraic& time = pair_->time_of(*m_);
    time.narrow(bits);
    return hull_of(tracked_quad{time.low()}, tracked_quad{time.high()});
  }

  /// The secants only propose the root. The signs to each side of it are the proof.
  [[nodiscard]] std::optional<tracked_quad> by_secants() const {
    const auto moved = [](const tracked_quad& t, double by) {
      return (t + tracked_quad{number::exactly_tracked(by)}).middle();
    };
    const tracked_quad low{exact_value(m_->span.low)}, high{exact_value(m_->span.high)};
    tracked_quad t = high;
    tracked value = event_at(high);
    double step = m_->span.high - m_->span.low;
    double slope = (value.value - event_at(low).value) / step;
    for (double most = 2 * step; sure_sign(value) != 0; most = number::absolute(step) * 0.75) {
      step = -value.value / slope;
      if (!(number::absolute(step) < most)) break;
      t = moved(t, step);
      const double last = std::exchange(value, event_at(t)).value;
      if (number::absolute(last) > 64 * value.slip) slope = (value.value - last) / step;
    }
    const double reach = 4 * (number::absolute(value.value) + value.slip) / number::absolute(slope);
    const tracked_quad first = moved(t, -reach), last = moved(t, reach);
    const auto is_after = [](const tracked_quad& x, const tracked_quad& y) {
      return sure_sign((x - y).shortened()) > 0;
    };
    if (!is_after(first, low) || !is_after(high, last) ||
        sure_sign(event_at(first)) != m_->span.before ||
        sure_sign(event_at(last)) != -m_->span.before) {
      return std::nullopt;
    }
    return hull_of(first, last);
  }

  moving_pair<N>* pair_;
  const moment<N>* m_;
  const pair_motion<tracked_quad, N>* motion_;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
