// Two moving pieces, and the sign of any formula of theirs at a moment. Enclosures settle most
// signs. The exact motion, and a moment's exact value, are worked out when first needed.
#pragma once

#include <graze/number/algebraic.hpp>
#include <graze/number/arithmetic.hpp>
#include <graze/query/between/feature.hpp>
#include <graze/scalar/ieee.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

/// The root of a feature's formula that lies in a bracket, or a number that is known exactly.
template <std::size_t N>
struct moment {
  number::root_bracket span;
  feature source{};
  std::size_t component = 0;
  std::optional<snapshot<N>> rough{};
  mutable std::optional<number::algebraic> exact{};
};

/// Which sign is wanted: that just before a moment, at it, or just after.
enum class when : signed char { before = -1, at = 0, after = 1 };

/// 1 or -1 if that is certain, else 0.
inline int sure_sign(tracked x) {
  return x.sign_is_certain() ? static_cast<int>(x.value > 0) - static_cast<int>(x.value < 0) : 0;
}

inline number::dyadic exact_value(double x) {
  return scalar_policy<double>::enter(exact_stage{}, x);
}

/// The scalar is behind a virtual function, so the search is compiled once for each dimension.
template <std::size_t N>
class moving_pair {
 public:
  using exact_placement = placement<number::polynomial, number::dyadic, N>;

  moving_pair(const moving_pair&) = delete;
  moving_pair& operator=(const moving_pair&) = delete;
  virtual ~moving_pair() = default;

  std::array<skeleton<N>, 2> skeletons;
  bool has_reach;
  /// Empty where there is no filter.
  std::optional<pair_motion<tracked, N>> rough;

  GRAZE_NOINLINE const exact_placement& exact() {
    if (exact_) return *exact_;
#ifdef GRAZE_COUNT_STAGES
    escalations += rough ? 1U : 0U;
#endif
    exact_.emplace(exact_motion_.emplace(read_exactly()));
    return *exact_;
  }

  /// What vanishes when the feature's line or plane comes within reach.
  template <class Placement>
  [[nodiscard]] auto event(const Placement& at, const feature& f, std::size_t component) const {
    const feature_view view{at, f};
    return has_reach ? view.excess() : view.residual(component);
  }

  [[nodiscard]] moment<N> moment_in(const number::root_bracket& span, const feature& source = {},
                                    std::size_t component = 0) const {
    moment<N> out{span, source, component};
    if (rough) out.rough.emplace(*rough, span.enclosure());
    return out;
  }

  [[nodiscard]] moment<N> moment_at(number::algebraic time) const {
    number::root_bracket span;
    if (rough) {
      time.narrow(44);
      span = {lower_bound(nearby(estimate_of(time.low()))),
              upper_bound(nearby(estimate_of(time.high())))};
    }
    moment<N> out = moment_in(span);
    out.exact = std::move(time);
    return out;
  }

  /// The same moment in a shorter bracket: a formula loses fewer digits than its polynomial does.
  [[nodiscard]] GRAZE_NOINLINE moment<N> sharpened(const moment<N>& m) const {
    number::root_bracket span = m.span;
    const double t = (span.low + span.high) / 2;
    if (rough && span.before != 0) {
      span.tighten(t,
                   event(snapshot<N>{*rough, number::exactly_tracked(t)}, m.source, m.component));
    }
    return moment_in(span, m.source, m.component);
  }

  GRAZE_NOINLINE number::algebraic& time_of(const moment<N>& m) {
    if (m.exact) return *m.exact;
    if (!(m.span.low < m.span.high)) return m.exact.emplace(exact_value(m.span.low));
    return m.exact.emplace(event(exact(), m.source, m.component), exact_value(m.span.low),
                           exact_value(m.span.high));
  }

  /// Of `formula(placement)`.
  template <class Formula>
  int sign(const moment<N>& m, when side, const Formula& formula) {
    if (m.rough) {
      if (const int found = sure_sign(formula(*m.rough)); found != 0) return found;
    }
    return time_of(m).sign_beside(formula(exact()), static_cast<int>(side));
  }

  /// That of the feature's own event, which a bracket of it knows.
  int event_sign(const moment<N>& m, when side, const feature& f) {
    const auto same = [&](std::size_t k) {
      return m.source.of[k].count == f.of[k].count && m.source.of[k].ids == f.of[k].ids;
    };
    if (m.span.before != 0 && m.component == 0 && same(0) && same(1)) {
      return -static_cast<int>(side) * m.span.before;
    }
    return sign(m, side, [&](const auto& at) { return event(at, f, 0); });
  }

  /// 1 if the foot is strictly inside the feature, -1 if outside, and 0 if it is on the border or
  /// the feature has collapsed. With `roughly`, 0 stands for any doubt.
  GRAZE_NOINLINE int foot_side(const moment<N>& m, when side, const feature& f,
                               bool roughly = false) {
    const std::size_t count = feature_view<snapshot<N>, N>::margin_count(f);
    unsigned doubts = (1U << count) - 1;
    if (m.rough && count > 0) {
      const auto margins = feature_view{*m.rough, f}.margins();
      for (std::size_t k = 0; k < count; ++k) {
        const int found = sure_sign(margins[k]);
        if (found < 0) return -1;
        if (found > 0) doubts &= ~(1U << k);
      }
    }
    if (doubts == 0 || roughly) return doubts == 0 ? 1 : 0;
    const auto margins = feature_view{exact(), f}.margins();
    int least = 1;
    for (std::size_t k = 0; k < count && least >= 0; ++k) {
      if ((doubts >> k & 1U) == 0) continue;
      const int found = time_of(m).sign_beside(margins[k], static_cast<int>(side));
      least = found < least ? found : least;
    }
    return least;
  }

  /// -1 if its own moment is the earlier.
  int order(const moment<N>& own, moving_pair& other, const moment<N>& its) {
    if (own.span.high < its.span.low) return -1;
    if (its.span.high < own.span.low) return 1;
    return order_of(time_of(own), other.time_of(its));
  }

 protected:
  template <class Core>
  moving_pair(const Core& a, const Core& b, bool reaches)
      : skeletons{skeleton<N>{a}, skeleton<N>{b}}, has_reach(reaches) {}

 private:
  [[nodiscard]] virtual pair_motion<number::dyadic, N> read_exactly() const = 0;

  std::optional<pair_motion<number::dyadic, N>> exact_motion_;
  std::optional<exact_placement> exact_;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
