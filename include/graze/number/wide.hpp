// Exact numbers whose width is in their type: the last stage for fixed point.
//
// A sum is one bit wider than its wider term, and a product as wide as both factors together.
// So nothing can overflow or allocate, and a formula that compiles is proved to fit.
#pragma once

#include <graze/number/constant.hpp>
#include <graze/number/integer.hpp>

#include <cstdint>
#include <type_traits>

namespace GRAZE_PER_TARGET::number {

/// k / 2^Fraction, for an integer k that fits `Bits` bits in two's complement.
template <int Bits, int Fraction = 0>
  requires(Bits > 0)
struct wide {
  using number_tag = void;
  static constexpr int limbs = (Bits + limb_bits - 1) / limb_bits;
  static constexpr bool is_short = limbs <= 4;

  /// The long layout has a spare limb, which a product or a shift may fill with zero.
  std::conditional_t<is_short, short_integer<limbs>, long_integer<limbs + 1>> store;

  // NOLINTNEXTLINE(modernize-use-equals-default): `wide{}` must not clear the unused limbs.
  constexpr wide() {}
  constexpr explicit wide(one) : wide(wide<2>::from_raw(1)) {}

  /// Widens; narrowing does not compile.
  template <int B, int F>
    requires(F <= Fraction && B - F <= Bits - Fraction)
  constexpr wide(const wide<B, F>& x) {  // NOLINT(google-explicit-constructor)
    if constexpr (is_short) {
      store.template assign<Fraction - F>(x.store);
    } else {
      store.assign(x.as_long().view());
    }
  }

  /// The caller vouches that `k` fits.
  static constexpr wide from_raw(std::int64_t k)
    requires(Bits <= limb_bits)
  {
    wide out;
    out.store.data[0] = static_cast<limb>(k);
    return out;
  }

  [[nodiscard]] constexpr decltype(auto) as_long() const {
    if constexpr (is_short) {
      return store.to_long(-Fraction);
    } else {
      return (store);
    }
  }
};

constexpr int larger(int a, int b) { return a > b ? a : b; }

template <int A, int F, int B, int G>
using wide_sum = wide<larger(A - F, B - G) + larger(F, G) + 1, larger(F, G)>;

template <bool Subtract, int A, int F, int B, int G>
constexpr wide_sum<A, F, B, G> sum_of(const wide<A, F>& a, const wide<B, G>& b) {
  wide_sum<A, F, B, G> out;
  if constexpr (wide_sum<A, F, B, G>::is_short) {
    out.store.template assign_sum<Subtract, larger(F, G) - F, larger(F, G) - G>(a.store, b.store);
  } else {
    const auto& x = a.as_long();
    const auto& y = b.as_long();
    auto& sum = out.store;
    static_assert(sizeof(sum.data) >= short_sum_limbs * sizeof(limb));
    if (!add_if_short(sum.data.data(), sum.form, x.data.data(), x.form, y.data.data(), y.form,
                      Subtract)) {
      sum.form = add_digits(sum.data.data(), x.view(), Subtract ? -y.view() : y.view());
    }
  }
  return out;
}

template <int A, int F, int B, int G>
constexpr wide_sum<A, F, B, G> operator+(const wide<A, F>& a, const wide<B, G>& b) {
  return sum_of<false>(a, b);
}

template <int A, int F, int B, int G>
constexpr wide_sum<A, F, B, G> operator-(const wide<A, F>& a, const wide<B, G>& b) {
  return sum_of<true>(a, b);
}

template <int A, int F, int B, int G>
constexpr wide<A + B, F + G> operator*(const wide<A, F>& a, const wide<B, G>& b) {
  wide<A + B, F + G> out;
  if constexpr (wide<A + B, F + G>::is_short) {
    out.store.assign_product(a.store, b.store);
  } else {
    out.store.form = multiply_digits(out.store.data.data(), a.as_long().view(), b.as_long().view());
  }
  return out;
}

template <int B, int F>
constexpr wide<B + 1, F> operator-(const wide<B, F>& x) {
  return wide<1, F>{} - x;
}

template <int B, int F>
constexpr int sign_of(const wide<B, F>& x) {
  if constexpr (wide<B, F>::is_short) {
    return x.store.sign();
  } else {
    return sign_of(x.store.form);
  }
}

template <int B, int F>
constexpr wide<B + 1, F> abs(const wide<B, F>& x) {
  return sign_of(x) < 0 ? -x : wide<B + 1, F>{x};
}

template <int Power, int B, int F>
constexpr wide<B, F - Power> scaled(const wide<B, F>& x) {
  wide<B, F - Power> out;
  out.store = x.store;
  if constexpr (!wide<B, F>::is_short) out.store.form.exponent += Power;
  return out;
}

}  // namespace GRAZE_PER_TARGET::number
