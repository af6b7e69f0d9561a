// Exact fractions of any size in graze's own integers, singly and as matrices.
#pragma once

#include <graze/number/division.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::number {

/// What two positive divisors are multiplied by to reach a common multiple. It is the least if one
/// is short or divides the other; other long ones seldom share enough to repay Euclid's method.
GRAZE_NOINLINE constexpr std::array<dyadic, 2> cofactors(const dyadic& a, const dyadic& b) {
  dyadic shared = shifted(a, -low_bit(a));
  dyadic longer = shifted(b, -low_bit(b));
  if (top_bit(longer) < top_bit(shared)) std::swap(longer, shared);
  const dyadic rest = longer - whole_quotient(longer, shared) * shared;
  if (sign_of(rest) != 0 && top_bit(shared) > limb_bits) return {b, a};
  shared = common_divisor(shared, rest);
  return {exact_quotient(b, shared), exact_quotient(a, shared)};
}

/// top / bottom, with bottom positive. It is not kept in lowest terms.
struct long_ratio {
  using number_tag = void;

  dyadic top;
  dyadic bottom{one{}};

  constexpr long_ratio() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read better with bare integers.
  constexpr long_ratio(int numerator, int denominator = 1)
      : top(numerator, 0), bottom(denominator, 0) {}
  constexpr explicit long_ratio(dyadic numerator, dyadic denominator = dyadic{one{}})
      : top(std::move(numerator)), bottom(std::move(denominator)) {}

  GRAZE_NOINLINE friend constexpr long_ratio operator+(const long_ratio& a, const long_ratio& b) {
    if (sign_of(a.top) == 0) return b;
    if (sign_of(b.top) == 0) return a;
    if (sign_of(a.bottom - b.bottom) == 0) return long_ratio{a.top + b.top, a.bottom};
    const auto by = cofactors(a.bottom, b.bottom);
    return long_ratio{a.top * by[0] + b.top * by[1], a.bottom * by[0]};
  }
  friend constexpr long_ratio operator-(const long_ratio& x) {
    return long_ratio{-x.top, x.bottom};
  }
  friend constexpr long_ratio operator-(const long_ratio& a, const long_ratio& b) { return a + -b; }
  GRAZE_NOINLINE friend constexpr long_ratio operator*(const long_ratio& a, const long_ratio& b) {
    return long_ratio{a.top * b.top, a.bottom * b.bottom};
  }
  /// For b other than zero.
  GRAZE_NOINLINE friend constexpr long_ratio operator/(const long_ratio& a, const long_ratio& b) {
    return long_ratio{(sign_of(b.top) < 0 ? -a.top : a.top) * b.bottom, a.bottom * abs(b.top)};
  }
  friend constexpr int sign_of(const long_ratio& x) { return sign_of(x.top); }
  friend constexpr bool is_zero(const long_ratio& x) { return sign_of(x.top) == 0; }
  friend constexpr int compare(const long_ratio& a, const long_ratio& b) {
    return sign_of(a.top * b.bottom - b.top * a.bottom);
  }
};

/// Its entries share one divisor, so that a sum looks for one common multiple.
template <std::size_t Rows, std::size_t Columns = Rows>
struct ratio_matrix {
  std::array<dyadic, Rows * Columns> tops{};
  dyadic bottom{one{}};

  [[nodiscard]] long_ratio at(std::size_t i, std::size_t j) const {
    return long_ratio{tops[i * Columns + j], bottom};
  }

  void set(std::size_t i, std::size_t j, const long_ratio& x) {
    tops[i * Columns + j] = x.top;
    if (is_zero(x) || sign_of(bottom - x.bottom) == 0) return;
    const auto by = cofactors(bottom, x.bottom);
    for (dyadic& top : tops) top = top * by[0];
    tops[i * Columns + j] = x.top * by[1];
    bottom = bottom * by[0];
  }

  [[nodiscard]] ratio_matrix<Columns, Rows> transposed() const {
    ratio_matrix<Columns, Rows> out{.bottom = bottom};
    for (std::size_t k = 0; k < tops.size(); ++k)
      out.tops[k % Columns * Rows + k / Columns] = tops[k];
    return out;
  }

  friend ratio_matrix operator+(ratio_matrix a, const ratio_matrix& b) {
    if (sign_of(a.bottom - b.bottom) == 0) {
      for (std::size_t k = 0; k < a.tops.size(); ++k) a.tops[k] = a.tops[k] + b.tops[k];
      return a;
    }
    const auto by = cofactors(a.bottom, b.bottom);
    for (std::size_t k = 0; k < a.tops.size(); ++k) {
      a.tops[k] = a.tops[k] * by[0] + b.tops[k] * by[1];
    }
    a.bottom = a.bottom * by[0];
    return a;
  }

  friend ratio_matrix operator-(const ratio_matrix& a, const ratio_matrix& b) { return a + b * -1; }

  friend ratio_matrix operator*(ratio_matrix a, const long_ratio& k) {
    for (dyadic& top : a.tops) top = top * k.top;
    a.bottom = a.bottom * k.bottom;
    return a;
  }

  template <std::size_t Width>
  ratio_matrix<Rows, Width> operator*(const ratio_matrix<Columns, Width>& b) const {
    ratio_matrix<Rows, Width> out{.bottom = bottom * b.bottom};
    for (std::size_t k = 0; k < out.tops.size(); ++k) {
      for (std::size_t j = 0; j < Columns; ++j) {
        dyadic term = tops[k / Width * Columns + j] * b.tops[j * Width + k % Width];
        out.tops[k] = j == 0 ? std::move(term) : out.tops[k] + term;
      }
    }
    return out;
  }

  friend bool is_zero(const ratio_matrix& x) {
    bool all = true;
    for (const dyadic& top : x.tops) all = all && sign_of(top) == 0;
    return all;
  }
};

}  // namespace GRAZE_PER_TARGET::number
