// The value of a quotient of polynomials at an algebraic number from 0 to 1, ready to be rounded.
#pragma once

#include <graze/number/algebraic.hpp>
#include <graze/number/long_interval.hpp>
#include <graze/number/surd.hpp>

#include <bit>
#include <optional>

namespace GRAZE_PER_TARGET::number {

/// top / bottom, or with `is_root` its square root; and that times `sign`. Where both vanish it is
/// their limit, which must be finite.
struct polynomial_quotient {
  polynomial top;
  polynomial bottom;
  bool is_root = false;
  int sign = 1;
};

/// A template, so that only its users compile it.
template <class Time = algebraic>
class algebraic_value {
 public:
  using exact_form = surd<dyadic, dyadic, dyadic, dyadic>;

  algebraic_value(polynomial_quotient x, Time& at) : x_(std::move(x)), at_(&at) {
    int below = 0;
    while ((below = at.sign_beside(x_.bottom)) == 0) {
      x_.top = x_.top.derivative();
      x_.bottom = x_.bottom.derivative();
    }
    const int above = at.sign_beside(x_.top);
    if (below < 0) x_.bottom = -x_.bottom;
    if (above < 0) x_.top = -x_.top;
    x_.sign *= above * below;
  }

  /// The value itself, if the time is the given fraction or the value does not depend on it.
  [[nodiscard]] std::optional<exact_form> exactly(const std::optional<long_ratio>& time) const {
    if (x_.sign == 0) return exact_form{{}, {}, {}, dyadic{one{}}};
    long_ratio size{x_.top.leading(), x_.bottom.leading()};
    if (time) {
      size = value_at(x_.top, *time) / value_at(x_.bottom, *time);
    } else if (!(x_.top * size.bottom - x_.bottom * size.top).is_zero()) {
      return std::nullopt;
    }
    const dyadic top = abs(size.top), bottom = abs(size.bottom), sign{x_.sign, 0};
    if (x_.is_root) return exact_form{{}, sign, top * bottom, bottom};
    return exact_form{top * sign, {}, {}, bottom};
  }

  /// Its first `bits` bits, of which the last is set if any is dropped, unless it is to be `cut`.
  /// Rounded so, it rounds again as the value itself would in a format two bits shorter.
  [[nodiscard]] GRAZE_NOINLINE dyadic shortened(int bits, bool cut) const {
    if (x_.sign == 0) return {};
    constexpr int guard = 12;
    const auto [top, bottom] = within(bits + guard + 8);
    const int power = x_.is_root ? 2 : 1;
    const int unit = (top_bit(top) - top_bit(bottom)) / power - bits - guard - 2;
    dyadic count = whole_quotient(shifted(top, -power * unit), bottom);
    if (x_.is_root) count = whole_root(count);
    // The truth is within 3 units of `count`, so only a multiple of 8 nearby can be in doubt.
    const dyadic mark = shifted(floor_of(count + dyadic{4, 0}, 3), 3);
    int side = 1;
    if (low_bit(mark) >= guard - 2) {
      const dyadic value = shifted(mark, unit);
      side = at_->sign_beside(x_.top - x_.bottom * (x_.is_root ? value * value : value));
    }
    const dyadic inner = mark + dyadic{side, 0};
    const int dropped = top_bit(inner) - bits;
    dyadic kept = floor_of(inner, dropped);
    if (!cut && low_bit(inner) < dropped && low_bit(kept) > 0) kept = kept + dyadic{one{}};
    return shifted(kept, unit + dropped) * dyadic{x_.sign, 0};
  }

 private:
  static dyadic floor_of(const dyadic& x, int power) { return whole_quotient(x, dyadic{1, power}); }

  /// A power of two above the slope of p, from 0 to 1.
  static int slope_power(const polynomial& p) {
    int most = top_bit(p.leading());
    for (int i = 1; i < p.degree(); ++i) {
      if (sign_of(p[i]) != 0) most = larger(most, top_bit(p[i]));
    }
    return most + 2 * static_cast<int>(std::bit_width(static_cast<unsigned>(p.degree())));
  }

  /// The top and the bottom, each off by less than 2^-bits of itself.
  [[nodiscard]] std::array<dyadic, 2> within(int bits) const {
    for (int digits = bits + 24;; digits *= 2) {
      at_->narrow(digits);
      std::array<dyadic, 2> out{x_.top(at_->low()), x_.bottom(at_->low())};
      const auto is_sharp = [&](const polynomial& p, const dyadic& value) {
        return sign_of(value) > 0 && slope_power(p) - digits < top_bit(value) - 1 - bits;
      };
      if (at_->is_dyadic() || (is_sharp(x_.top, out[0]) && is_sharp(x_.bottom, out[1]))) return out;
    }
  }

  /// Both parts are positive at the time, unless the sign is 0.
  polynomial_quotient x_;
  Time* at_;
};

}  // namespace GRAZE_PER_TARGET::number
