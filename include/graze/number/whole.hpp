// Exact numbers for input that fits one word. Like `wide` they have their width in their type, but
// they always keep every limb, so a formula on them is straight code without a branch.
#pragma once

#include <graze/number/wide.hpp>

#include <cstdint>

namespace GRAZE_PER_TARGET::number {

/// k / 2^Fraction, for an integer k with |k| < 2^Bits.
template <int Bits, int Fraction = 0>
struct whole {
  using number_tag = void;
  using layout = short_integer<Bits / limb_bits + 1>;

  layout store;

  template <int B, int F>
    requires(F >= Fraction && B - F >= Bits - Fraction)
  constexpr operator whole<B, F>() const {  // NOLINT(google-explicit-constructor)
    return {whole<B, F>::layout::template shifted<F - Fraction>(store)};
  }
};

template <int A, int F, int B, int G, int Carry>
using whole_beside = whole<larger(A - F, B - G) + larger(F, G) + Carry, larger(F, G)>;

template <int A, int F, int B, int G>
constexpr auto operator+(const whole<A, F>& a, const whole<B, G>& b) {
  whole_beside<A, F, B, G, 1> out;
  out.store.template assign_sum<false, larger(F, G) - F, larger(F, G) - G>(a.store, b.store);
  return out;
}

template <int A, int F, int B, int G>
constexpr auto operator-(const whole<A, F>& a, const whole<B, G>& b) {
  whole_beside<A, F, B, G, 1> out;
  out.store.template assign_sum<true, larger(F, G) - F, larger(F, G) - G>(a.store, b.store);
  return out;
}

template <int A, int F, int B, int G>
constexpr auto operator*(const whole<A, F>& a, const whole<B, G>& b) {
  whole<A + B, F + G> out;
  if constexpr (A < limb_bits && B < limb_bits) {
    out.store.assign_word_product(a.store[0], b.store[0]);
  } else if constexpr ((A / limb_bits + 1) * (B / limb_bits + 1) <= 4) {
    out.store.assign_product_inline(a.store, b.store);
  } else {
    out.store.assign_full_product(a.store, b.store);
  }
  return out;
}

template <int B, int F>
constexpr whole<B, F> operator-(const whole<B, F>& x) {
  return {x.store.negated_by(~limb{0})};
}

template <int B, int F>
constexpr whole<B, F> abs(const whole<B, F>& x) {
  return {x.store.negated_by(x.store.fill())};
}

template <int B, int F>
constexpr int sign_of(const whole<B, F>& x) {
  // In this form a comparison of the result needs only the part that it is about.
  if (x.store.fill() != 0) return -1;
  return x.store.is_zero() ? 0 : 1;
}

template <int Power, int B, int F>
constexpr whole<B, F - Power> scaled(const whole<B, F>& x) {
  return {x.store};
}

template <int A, int F, int B, int G>
constexpr auto maximum(const whole<A, F>& a, const whole<B, G>& b) {
  using common = whole_beside<A, F, B, G, 0>;
  const common first = a, second = b;
  return common{first.store.replaced_by(second.store, (a - b).store.fill())};
}

template <int A, int F, int B, int G>
constexpr auto minimum(const whole<A, F>& a, const whole<B, G>& b) {
  using common = whole_beside<A, F, B, G, 0>;
  const common first = a, second = b;
  return common{first.store.replaced_by(second.store, (b - a).store.fill())};
}

template <int B, int F>
constexpr whole<B, F> maximum(const whole<B, F>& x, zero) {
  return {x.store.replaced_by({}, x.store.fill())};
}

/// x² + y² + z² against r², exactly: whether it is less or, unless `Strict`, equal.
template <bool Strict>
constexpr bool is_shorter(std::int64_t x, std::int64_t y, std::int64_t z, limb r) {
  const auto squared = [](std::int64_t k) {
    const limb_pair product = multiply_signed(k, k);
    return short_integer<2>{{product.low, product.high}};
  };
  // Read without a sign, the sum fits.
  const short_integer<2> sum = squared(x) + squared(y) + squared(z);
  const limb_pair length{sum[0], sum[1]}, limit = multiply_add(r, r);
  return Strict ? is_less(length, limit) : !is_less(limit, length);
}

}  // namespace GRAZE_PER_TARGET::number
