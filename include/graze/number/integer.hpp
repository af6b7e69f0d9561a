// The two layouts behind `wide`. Neither checks for overflow: `wide` proves that there is none.
#pragma once

#include <graze/number/digits.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace graze::number {

/// Up to N limbs, of which only those in use are touched. For long values.
template <int N>
struct long_integer {
  digit_form form;
  std::array<limb, N> data;

  // The limbs are left unset: only those in use are ever read.
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)
  constexpr long_integer() {}
  constexpr long_integer(const long_integer& other) { assign(other.view()); }
  // NOLINTEND(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)
  // NOLINTNEXTLINE(cert-oop54-cpp): copying a limb onto itself is harmless.
  constexpr long_integer& operator=(const long_integer& other) {
    assign(other.view());
    return *this;
  }
  constexpr ~long_integer() = default;

  constexpr void assign(const digits& x) { form = copy_digits(data.data(), x); }
  [[nodiscard]] constexpr digits view() const { return {data.data(), form}; }
};

/// N limbs in two's complement, with every loop unrolled. For short values.
template <int N>
struct short_integer {
  std::array<limb, N> data{};

  [[nodiscard]] constexpr limb fill() const { return sign_fill(data[N - 1]); }

  /// Limb i of the endless two's complement form.
  [[nodiscard]] constexpr limb operator[](int i) const {
    if (i < 0) return 0;
    return i < N ? data[static_cast<std::size_t>(i)] : fill();
  }

  [[nodiscard]] constexpr bool fits_one_limb() const {
    limb extra = 0;
    GRAZE_UNROLL
    for (std::size_t i = 1; i < N; ++i) extra |= data[i] ^ sign_fill(data[0]);
    return extra == 0;
  }

  [[nodiscard]] constexpr int sign() const {
    limb any = 0;
    GRAZE_UNROLL
    for (const limb part : data) any |= part;
    return static_cast<int>(fill()) | static_cast<int>(any != 0);
  }

  /// x·2^Shift
  template <int Shift, int M>
  static constexpr short_integer shifted(const short_integer<M>& x) {
    short_integer out;
    GRAZE_UNROLL
    for (int i = 0; i < N; ++i) {
      const int from = i - Shift / limb_bits;
      out.data[static_cast<std::size_t>(i)] = shift_left(x[from], Shift % limb_bits).low |
                                              shift_left(x[from - 1], Shift % limb_bits).high;
    }
    return out;
  }

  friend constexpr short_integer operator+(short_integer a, const short_integer& b) {
    limb carry = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) a.data[i] = add_with_carry(a.data[i], b.data[i], carry);
    return a;
  }

  friend constexpr short_integer operator-(short_integer a, const short_integer& b) {
    limb borrow = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      a.data[i] = subtract_with_borrow(a.data[i], b.data[i], borrow);
    }
    return a;
  }

  template <int A, int B>
  static constexpr short_integer product(const short_integer<A>& a, const short_integer<B>& b) {
    // Differences of coordinates need 65 bits in theory, and almost never in practice.
    if (a.fits_one_limb() && b.fits_one_limb()) {
      const limb_pair pair = multiply_signed(static_cast<std::int64_t>(a.data[0]),
                                             static_cast<std::int64_t>(b.data[0]));
      return shifted<0>(short_integer<2>{{pair.low, pair.high}});
    }
    return full_product(shifted<0>(a), shifted<0>(b));
  }

  GRAZE_NOINLINE static constexpr short_integer full_product(const short_integer& a,
                                                             const short_integer& b) {
    short_integer out;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      limb carry = 0;
      GRAZE_UNROLL
      for (std::size_t j = 0; j < N - i; ++j) {
        const limb_pair sum = multiply_add(a.data[i], b.data[j], out.data[i + j], carry);
        out.data[i + j] = sum.low;
        carry = sum.high;
      }
    }
    return out;
  }

  /// This times 2^exponent, in the long layout.
  [[nodiscard]] GRAZE_NOINLINE constexpr long_integer<N> to_long(int exponent) const {
    const bool negative = fill() != 0;
    long_integer<N> out;
    out.data = negative ? (short_integer{} - *this).data : data;
    out.form = {trimmed_size(out.data.data(), N), exponent, negative};
    return out;
  }
};

}  // namespace graze::number
