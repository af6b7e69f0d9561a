// Division of dyadic numbers: whole quotients, exact ones, and common divisors.
#pragma once

#include <graze/number/dyadic.hpp>

#include <bit>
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

/// The greatest number of which both are whole multiples.
constexpr dyadic common_divisor(dyadic a, dyadic b) {
  while (sign_of(b) != 0) {
    dyadic rest = a - whole_quotient(a, b) * b;
    a = std::exchange(b, std::move(rest));
  }
  return abs(a);
}

}  // namespace GRAZE_PER_TARGET::number
