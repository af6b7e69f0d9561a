// A number of any length and size that carries its own error, as `tracked` does. Quotients and
// roots take theirs from what they leave over, so whatever comes out exact is known to be.
#pragma once

#include <graze/number/division.hpp>
#include <graze/number/estimate.hpp>

#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// No less than |x| was before its last few roundings, with a mantissa from 1 to 2.
constexpr estimate bound_on(const estimate& x) {
  const double size = absolute(x.mantissa) * bound_slack;
  if (!(size > 0)) return {};
  const int power = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023;
  return {size * power_of_two(-power), x.exponent + power};
}

constexpr estimate bound_on(const dyadic& x) { return bound_on(estimate_of(x)); }

/// Unless it `is_unknown`, the truth lies within `slip` of `value`. A result keeps as many limbs
/// as the longer of its operands.
struct tracked_long {
  using number_tag = void;

  dyadic value{};
  estimate slip{};
  int limbs = 0;
  bool is_unknown = false;

  GRAZE_NOINLINE static tracked_long within(dyadic x, estimate error, int limbs) {
    if (const digit_form form = x.view().form; form.size > limbs) {
      const int last = form.exponent + (form.size - limbs) * limb_bits;
      if (low_bit(x) < last) error = error + estimate{1, last};
      x.truncate(limbs);
    }
    return {std::move(x), bound_on(error), limbs};
  }

  [[nodiscard]] bool is_exact() const { return !is_unknown && !(slip.mantissa > 0); }
  [[nodiscard]] dyadic low() const { return value - dyadic_of(slip); }
  [[nodiscard]] dyadic high() const { return value + dyadic_of(slip); }

  /// Whether its size is more than 2^power times its error.
  [[nodiscard]] bool is_sharper_than(int power) const {
    if (is_unknown || sign_of(value) == 0) return false;
    return is_exact() || top_bit(value) - 1 > slip.exponent + power;
  }

  friend tracked_long operator-(const tracked_long& x) {
    return {-x.value, x.slip, x.limbs, x.is_unknown};
  }
  friend tracked_long shifted(const tracked_long& x, int power) {
    return {shifted(x.value, power), x.slip * estimate{1, power}, x.limbs, x.is_unknown};
  }

  friend tracked_long operator+(const tracked_long& a, const tracked_long& b) {
    if (a.is_unknown || b.is_unknown) return unknown();
    return within(a.value + b.value, a.slip + b.slip, larger(a.limbs, b.limbs));
  }
  friend tracked_long operator-(const tracked_long& a, const tracked_long& b) {
    if (a.is_unknown || b.is_unknown) return unknown();
    return within(a.value - b.value, a.slip + b.slip, larger(a.limbs, b.limbs));
  }

  friend tracked_long operator*(const tracked_long& a, const tracked_long& b) {
    if (a.is_unknown || b.is_unknown) return unknown();
    const estimate spread = (bound_on(a.value) + a.slip) * b.slip + bound_on(b.value) * a.slip;
    return within(a.value * b.value, spread, larger(a.limbs, b.limbs));
  }

  GRAZE_NOINLINE friend tracked_long operator/(const tracked_long& a, const tracked_long& b) {
    if (a.is_unknown || !b.is_sharper_than(1)) return unknown();
    const int length = larger(a.limbs, b.limbs);
    dyadic out = quotient_to(a.value, b.value, length);
    const estimate spread = bound_on(a.value - out * b.value) + a.slip + bound_on(out) * b.slip;
    return within(std::move(out), spread / estimate{0.5, top_bit(b.value) - 1}, length);
  }

  /// For a true value that is not negative. Each of Heron's steps doubles the bits that are right.
  GRAZE_NOINLINE friend tracked_long sqrt(const tracked_long& x) {
    if (x.is_unknown) return x;
    if (sign_of(x.value) < 0 || !x.is_sharper_than(0))
      return within({}, sqrt(bound_on(bound_on(x.value) + x.slip)), x.limbs);
    dyadic root = dyadic_of(sqrt(estimate_of(x.value)));
    for (int right = 50; right < x.limbs * limb_bits - limb_bits / 2; right *= 2)
      root = shifted(root + quotient_to(x.value, root, right / (limb_bits / 2) + 2), -1);
    const estimate spread = bound_on(x.value - root * root) + x.slip;
    return within(root, spread / estimate_of(root), x.limbs);
  }

 private:
  static tracked_long unknown() { return {{}, {}, 0, true}; }

  static dyadic quotient_to(const dyadic& a, const dyadic& b, int length) {
    if (sign_of(a) == 0) return a;
    const int room = length * limb_bits - 2 + top_bit(b) - top_bit(a);
    return shifted(whole_quotient(shifted(a, room), b), -room);
  }
};

inline std::optional<int> known_sign(const tracked_long& x) {
  if (x.is_exact() || x.is_sharper_than(0)) return sign_of(x.value);
  return std::nullopt;
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
