// Rounds a `lazy_real` to a scalar. Longer enclosures settle any number but one at which the
// rounding changes, and an exact sign tells if it is that.
#pragma once

#include <graze/query/curved/rounding.hpp>
#include <graze/query/curved/view.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// Whether the scalar holds any fraction, and so one that lies within a step of its `spacing`.
template <Scalar S>
bool has_fractions() {
  if constexpr (requires(bool never, S x) { truthful_lifter<S>(never)(x).binary_ratio(); }) {
    static const bool found = [] {
      const exact_length step = exact_length_of(scalar_policy<S>::spacing(S{1}), nullptr);
      const dyadic thrice = step.d * dyadic{3, 0};
      return detail::less(S{1}, round_exactly<S>({thrice + step.a, thrice}, rounding::down).value);
    }();
    return found;
  } else {
    return false;
  }
}

struct exact_arithmetic : arithmetic<lazy_real> {
  using arithmetic::arithmetic;

  /// If the scalar has fractions, a number stays exact if it is one with a bottom below 2^this.
  int fraction_bits = 0;

  lazy_real of(const exact_length& x) { return (*this)(x.a) / (*this)(x.d); }

  [[nodiscard]] GRAZE_NOINLINE std::optional<exact_length> as_fraction(lazy_real x) {
    for (int limbs = number::usual_limbs; fraction_bits > 0; limbs *= 2) {
      const number::tracked_long own = x.enclosure(limbs);
      if (own.is_unknown) continue;
      const int bits = own.is_exact() ? fraction_bits : -own.slip.exponent / 2 - 16;
      const auto found = bits > 0 ? short_fraction(own, least(bits, fraction_bits)) : std::nullopt;
      if (found && sign_of(x - of({found->top, found->bottom})) == 0)
        return exact_length{found->top, found->bottom};
      if (bits >= fraction_bits) break;
    }
    return std::nullopt;
  }
};

template <Scalar S>
GRAZE_NOINLINE lazy_real number_of(exact_arithmetic& in, const S& x) {
  return in.of(exact_length_of(x, in.graph.home()));
}

/// Where rounding passes from one to the other, if they are neighbours.
template <Scalar S>
exact_length boundary_between(const measured<S>& low, const measured<S>& high, rounding mode) {
  const auto unclamped = [&](const measured<S>& x, int side) {
    const exact_length step = exact_length_of(scalar_policy<S>::spacing(x.value), nullptr);
    return exact_length_of(x.value, nullptr) +
           exact_length{step.a * dyadic{x.saturated ? side : 0, 0}, step.d};
  };
  if (mode != rounding::nearest)
    return mode == rounding::down ? unclamped(high, 1) : unclamped(low, -1);
  const exact_length sum = unclamped(low, -1) + unclamped(high, 1);
  return {shifted(sum.a, -1), sum.d};
}

template <Scalar S>
GRAZE_NOINLINE measured<S> round_to(exact_arithmetic& in, lazy_real x, rounding mode) {
  if constexpr (RoundsFromDouble<S> && number::filter_enabled) {
    if (const auto found = scalar_policy<S>::round_if_certain(nearby(x), mode)) return {*found};
  }
  if (is_known_zero(x)) return {};
  if (const auto fraction = in.as_fraction(x)) return round_exactly<S>(*fraction, mode);
  for (int limbs = number::usual_limbs;; limbs *= 2) {
    const number::tracked_long own = x.enclosure(limbs);
    if (own.is_unknown) continue;
    if (own.is_exact()) return round_exactly<S>({own.value, {1, 0}}, mode);
    const auto round_end = [&](const dyadic& reach) {
      if (in.fraction_bits == 0) return round_exactly<S>({own.value + reach, {1, 0}}, mode);
      // Such a scalar only rounds what is irrational.
      return round_surd<S>(number::surd{own.value, reach, dyadic{2, 0}, dyadic{1, 0}}, mode);
    };
    const dyadic slip = number::dyadic_of(own.slip);
    measured<S> low = round_end(-slip);
    const measured<S> high = round_end(slip);
    if (is_same(low, high)) return low;
    const exact_length doubtful =
        known_sign(own) ? boundary_between(low, high, mode) : exact_length{{}, {1, 0}};
    if (sign_of(x - in.of(doubtful)) == 0) return round_exactly<S>(doubtful, mode);
  }
}

}  // namespace GRAZE_PER_TARGET::detail::curved
