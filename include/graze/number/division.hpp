// Division of dyadic numbers: whole quotients, exact ones, and common divisors.
#pragma once

#include <graze/number/dyadic.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace GRAZE_PER_TARGET::number {

/// The least k with |x| < 2^k, for x other than zero.
constexpr int top_bit(const dyadic& x) {
  const digits all = x.view();
  return all.form.exponent + all.form.size * limb_bits -
         std::countl_zero(all.data[all.form.size - 1]);
}

/// The greatest k for which x is a multiple of 2^k, for x other than zero.
constexpr int low_bit(const dyadic& x) {
  const digits all = x.view();
  int first = 0;
  while (all.data[first] == 0) ++first;
  return all.form.exponent + first * limb_bits + std::countr_zero(all.data[first]);
}

/// Takes from the `size` + 1 limbs at `rest` as many times `divisor` as fit, and says how many.
/// The divisor's top bit is set, so a guess from the top limbs is at most two too high (Knuth).
constexpr limb take_multiple(limb* rest, const limb* divisor, int size) {
  limb times = rest[size] >= divisor[size - 1]
                   ? ~limb{0}
                   : divide({rest[size - 1], rest[size]}, divisor[size - 1]).quotient;
  limb carry = 0;
  limb borrow = 0;
  for (int i = 0; i < size; ++i) {
    const limb_pair part = multiply_add(times, divisor[i], carry);
    rest[i] = subtract_with_borrow(rest[i], part.low, borrow);
    carry = part.high;
  }
  rest[size] = subtract_with_borrow(rest[size], carry, borrow);
  for (; borrow != 0; --times) {
    carry = 0;
    for (int i = 0; i <= size; ++i)
      rest[i] = add_with_carry(rest[i], i < size ? divisor[i] : 0, carry);
    borrow -= carry;
  }
  return times;
}

/// a / b, rounded toward zero, for b other than zero.
GRAZE_NOINLINE constexpr dyadic whole_quotient(const dyadic& a, const dyadic& b) {
  if (sign_of(a) == 0 || top_bit(a) < top_bit(b)) return dyadic{digits{}, a.home_with(b)};
  const digits x = a.view();
  const digits y = b.view();
  // Both become whole numbers, in a unit that puts the divisor's top bit at the top of a limb.
  const int finest = x.form.exponent < y.form.exponent ? x.form.exponent : y.form.exponent;
  const int size = (top_bit(b) - finest + limb_bits - 1) / limb_bits;
  const int unit = top_bit(b) - size * limb_bits;
  const int steps = (top_bit(a) - unit) / limb_bits - size + 1;
  const dyadic work = dyadic::written(2 * size + 2 * steps + 4, a.home_with(b), [&](limb* out) {
    limb* const rest = out + steps;
    limb* const divisor = rest + size + steps + 2;
    rest[size + steps - 1] = 0;
    shift_magnitude(rest, x, x.form.exponent - unit);
    shift_magnitude(divisor, y, y.form.exponent - unit);
    for (int i = steps - 1; i >= 0; --i) out[i] = take_multiple(rest + i, divisor, size);
    return digit_form{trimmed_size(out, steps), 0, x.form.negative != y.form.negative};
  });
  return dyadic{work.view(), work.home()};
}

/// a / b, where that is known to be dyadic.
constexpr dyadic exact_quotient(const dyadic& a, const dyadic& b) {
  if (sign_of(a) == 0) return a;
  const int spare = low_bit(a) - low_bit(b);
  return shifted(whole_quotient(shifted(a, -spare), b), spare);
}

/// Many of Euclid's steps at once, for a ≥ b > 0: those that the top 62 bits of both decide
/// (Lehmer). False if there is none.
GRAZE_NOINLINE constexpr bool take_leading_steps(dyadic& a, dyadic& b) {
  const int unit = top_bit(a) - 62;
  const auto leading = [&](const dyadic& x) {
    const digits all = x.view();
    const int from = unit - all.form.exponent;
    if (from < 0) return static_cast<std::int64_t>(from > -limb_bits ? all[0] << -from : 0);
    const int bit = from % limb_bits;
    return static_cast<std::int64_t>(all[from / limb_bits] >> bit |
                                     all[from / limb_bits + 1] << 1 << (limb_bits - 1 - bit));
  };
  std::array<std::int64_t, 3> x{leading(a), 1, 0}, y{leading(b), 0, 1};
  // Where no bit is dropped, every quotient is certain.
  const std::int64_t blur = low_bit(a) < unit || low_bit(b) < unit ? 1 : 0;
  while (y[0] + blur * y[1] > 0 && y[0] + blur * y[2] > 0) {
    const std::int64_t times = (x[0] + blur * x[1]) / (y[0] + blur * y[1]);
    if (blur != 0 && times != (x[0] + x[2]) / (y[0] + y[2])) break;
    for (std::size_t i = 0; i < 3; ++i) x[i] = std::exchange(y[i], x[i] - times * y[i]);
  }
  if (x[2] == 0) return false;
  dyadic first = a * dyadic{x[1], 0} + b * dyadic{x[2], 0};
  b = a * dyadic{y[1], 0} + b * dyadic{y[2], 0};
  a = std::move(first);
  return true;
}

/// The greatest number of which both are whole multiples.
GRAZE_NOINLINE constexpr dyadic common_divisor(dyadic a, dyadic b) {
  a = abs(a);
  b = abs(b);
  if (sign_of(a - b) < 0) std::swap(a, b);
  while (sign_of(b) != 0) {
    if (take_leading_steps(a, b)) continue;
    dyadic rest = a - whole_quotient(a, b) * b;
    a = std::exchange(b, std::move(rest));
  }
  return a;
}

}  // namespace GRAZE_PER_TARGET::number
