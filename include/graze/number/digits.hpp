// Schoolbook arithmetic on runs of limbs. These are not templates, so every width shares them.
#pragma once

#include <graze/number/config.hpp>
#include <graze/number/limb.hpp>

namespace GRAZE_PER_TARGET::number {

/// Describes sign·magnitude·2^exponent. The magnitude's top limb is not zero; zero has no limbs.
struct digit_form {
  int size = 0;
  int exponent = 0;
  bool negative = false;
};

struct digits {
  const limb* data;
  digit_form form;

  [[nodiscard]] constexpr limb operator[](int i) const { return i < form.size ? data[i] : 0; }
  constexpr digits operator-() const { return {data, {form.size, form.exponent, !form.negative}}; }
};

constexpr int trimmed_size(const limb* data, int size) {
  while (size > 0 && data[size - 1] == 0) --size;
  return size;
}

constexpr digit_form copy_digits(limb* out, const digits& x) {
  for (int i = 0; i < x.form.size; ++i) out[i] = x.data[i];
  return x.form;
}

/// Writes x·2^shift and returns its size. Writes one limb more than that at most.
constexpr int shift_magnitude(limb* out, const digits& x, int shift) {
  const int whole = shift / limb_bits;
  for (int i = 0; i < whole; ++i) out[i] = 0;
  limb carry = 0;
  for (int i = 0; i < x.form.size; ++i) {
    const limb_pair part = shift_left(x.data[i], shift % limb_bits);
    out[whole + i] = part.low | carry;
    carry = part.high;
  }
  out[whole + x.form.size] = carry;
  return whole + x.form.size + (carry != 0 ? 1 : 0);
}

constexpr bool smaller_magnitude(const digits& a, const digits& b) {
  if (a.form.size != b.form.size) return a.form.size < b.form.size;
  int i = a.form.size - 1;
  while (i > 0 && a.data[i] == b.data[i]) --i;
  return a.data[i] < b.data[i];
}

/// The limbs that `add_digits` may write.
constexpr int room_for_sum(const digit_form& a, const digit_form& b) {
  if (a.size == 0 || b.size == 0) return a.size + b.size;
  const int gap = a.exponent - b.exponent;
  return (a.size > b.size ? a.size : b.size) + (gap < 0 ? -gap : gap) / limb_bits + 2;
}

GRAZE_NOINLINE constexpr digit_form add_digits(limb* out, const digits& x, const digits& y) {
  if (x.form.size == 0) return copy_digits(out, y);
  if (y.form.size == 0) return copy_digits(out, x);
  const digits& fine = x.form.exponent < y.form.exponent ? x : y;
  digits coarse = x.form.exponent < y.form.exponent ? y : x;
  if (const int gap = coarse.form.exponent - fine.form.exponent; gap != 0) {
    coarse.form.size = shift_magnitude(out, coarse, gap);
    coarse.data = out;
  }
  const bool swap = smaller_magnitude(coarse, fine);
  const digits large = swap ? fine : coarse;
  const digits little = swap ? coarse : fine;
  int size = large.form.size;
  limb carry = 0;
  if (large.form.negative == little.form.negative) {
    for (int i = 0; i < size; ++i) out[i] = add_with_carry(large.data[i], little[i], carry);
    if (carry != 0) out[size++] = carry;
  } else {
    for (int i = 0; i < size; ++i) out[i] = subtract_with_borrow(large.data[i], little[i], carry);
    size = trimmed_size(out, size);
  }
  return {size, fine.form.exponent, large.form.negative};
}

/// Writes as many limbs as the two factors have together.
GRAZE_NOINLINE constexpr digit_form multiply_digits(limb* out, const digits& x, const digits& y) {
  if (x.form.size == 0 || y.form.size == 0) return {};
  const bool swap = x.form.size < y.form.size;
  const limb* const longer = swap ? y.data : x.data;
  const limb* const shorter = swap ? x.data : y.data;
  const int columns = swap ? y.form.size : x.form.size;
  const int rows = swap ? x.form.size : y.form.size;
  const auto add_row = [&](int i, const auto& before) {
    const limb factor = shorter[i];
    limb carry = 0;
    for (int j = 0; j < columns; ++j) {
      const limb_pair sum = multiply_add(longer[j], factor, before(i + j), carry);
      out[i + j] = sum.low;
      carry = sum.high;
    }
    out[i + columns] = carry;
  };
  add_row(0, [](int) { return limb{0}; });
  for (int i = 1; i < rows; ++i) add_row(i, [&](int k) { return out[k]; });
  const int size = rows + columns;
  return {out[size - 1] == 0 ? size - 1 : size, x.form.exponent + y.form.exponent,
          x.form.negative != y.form.negative};
}

constexpr int sign_of(const digit_form& x) {
  if (x.size == 0) return 0;
  return x.negative ? -1 : 1;
}

}  // namespace GRAZE_PER_TARGET::number
