// The two layouts behind `wide`. Neither checks for overflow: `wide` proves that there is none.
#pragma once

#include <graze/number/digits.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace GRAZE_PER_TARGET::number {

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

/// Adds or subtracts limb after limb, from the lowest.
template <bool Subtract>
class carry_chain {
 public:
  constexpr limb operator()(limb a, limb b) {
#if defined(__x86_64__) && defined(GRAZE_HAS_INT128)
    // Compilers do not find the processor's carry flag in the portable form.
    if (!std::is_constant_evaluated()) {
      unsigned long long out = 0;
      const auto carry = static_cast<unsigned char>(carry_);
#ifdef __clang__
      if constexpr (Subtract) carry_ = __builtin_ia32_subborrow_u64(carry, a, b, &out);
#else
      if constexpr (Subtract) carry_ = __builtin_ia32_sbb_u64(carry, a, b, &out);
#endif
      if constexpr (!Subtract) carry_ = __builtin_ia32_addcarryx_u64(carry, a, b, &out);
      return out;
    }
#endif
    return Subtract ? subtract_with_borrow(a, b, carry_) : add_with_carry(a, b, carry_);
  }

 private:
  limb carry_ = 0;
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

  [[nodiscard]] constexpr bool is_zero() const {
    limb any = 0;
    GRAZE_UNROLL
    for (const limb part : data) any |= part;
    return any == 0;
  }

  [[nodiscard]] constexpr int sign() const {
    return static_cast<int>(fill()) | static_cast<int>(!is_zero());
  }

  /// Limb i of this times 2^Shift.
  template <int Shift>
  [[nodiscard]] constexpr limb shifted_limb(int i) const {
    const int from = i - Shift / limb_bits;
    return shift_left((*this)[from], Shift % limb_bits).low |
           shift_left((*this)[from - 1], Shift % limb_bits).high;
  }

  /// x·2^Shift
  template <int Shift, int M>
  static constexpr short_integer shifted(const short_integer<M>& x) {
    short_integer out;
    out.template assign<Shift>(x);
    return out;
  }

  friend constexpr short_integer operator+(short_integer a, const short_integer& b) {
    a.template assign_sum<false, 0, 0>(a, b);
    return a;
  }

  // These write in place: copying limbs that were just stored, two at a time, stalls the processor.

  /// x·2^Shift
  template <int Shift, int M>
  constexpr void assign(const short_integer<M>& x) {
    GRAZE_UNROLL
    for (int i = 0; i < N; ++i) at(i) = x.template shifted_limb<Shift>(i);
  }

  /// a·2^P ± b·2^Q
  template <bool Subtract, int P, int Q, int A, int B>
  constexpr void assign_sum(const short_integer<A>& a, const short_integer<B>& b) {
    std::array<limb, N> x{}, y{};
    GRAZE_UNROLL
    for (int i = 0; i < N; ++i) {
      x[static_cast<std::size_t>(i)] = a.template shifted_limb<P>(i);
      y[static_cast<std::size_t>(i)] = b.template shifted_limb<Q>(i);
    }
    if constexpr (N == 1) {
      data[0] = Subtract ? x[0] - y[0] : x[0] + y[0];
    } else {
      carry_chain<Subtract> chain;
      GRAZE_UNROLL
      for (std::size_t i = 0; i < N; ++i) data[i] = chain(x[i], y[i]);
    }
  }

  template <int A, int B>
  constexpr void assign_product(const short_integer<A>& a, const short_integer<B>& b) {
    // Differences of coordinates need 65 bits in theory, and almost never in practice.
    if (A <= 2 && B <= 2 && a.fits_one_limb() && b.fits_one_limb()) {
      assign_word_product(a.data[0], b.data[0]);
    } else {
      assign_full_product(a, b);
    }
  }

  constexpr void assign_word_product(limb a, limb b) {
    const limb_pair pair =
        multiply_signed(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
    assign<0>(short_integer<2>{{pair.low, pair.high}});
  }

  template <int A, int B>
  GRAZE_NOINLINE GRAZE_FLATTEN constexpr void assign_full_product(const short_integer<A>& a,
                                                                  const short_integer<B>& b) {
    assign_product_inline(a, b);
  }

  /// The product of the limbs as they stand, less what reading a negative factor so has added.
  template <int A, int B>
  constexpr void assign_product_inline(const short_integer<A>& a, const short_integer<B>& b) {
    short_integer out;
    GRAZE_UNROLL
    for (int i = 0; i < A; ++i) {
      limb carry = 0;
      GRAZE_UNROLL
      for (int j = 0; j < B; ++j) {
        if (i + j >= N) break;
        const limb_pair sum = multiply_add(a[i], b[j], out[i + j], carry);
        out.at(i + j) = sum.low;
        carry = sum.high;
      }
      if (i + B < N) out.at(i + B) = carry;
    }
    out.template subtract_above<A>(b, a.fill());
    out.template subtract_above<B>(a, b.fill());
    data = out.data;
  }

  /// Subtracts x·2^(64·From), if `mask` is all ones.
  template <int From, int M>
  constexpr void subtract_above(short_integer<M> x, limb mask) {
    GRAZE_UNROLL
    for (limb& part : x.data) part &= mask;
    carry_chain<true> chain;
    GRAZE_UNROLL
    for (int i = From; i < N; ++i) at(i) = chain(at(i), x[i - From]);
  }

  /// The opposite, if `mask` is all ones.
  [[nodiscard]] constexpr short_integer negated_by(limb mask) const {
    short_integer out;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) out.data[i] = data[i] ^ mask;
    out.template assign_sum<true, 0, 0>(out, short_integer<1>{{mask}});
    return out;
  }

  /// `other`, if `mask` is all ones.
  [[nodiscard]] constexpr short_integer replaced_by(short_integer other, limb mask) const {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i)
      other.data[i] = data[i] ^ ((data[i] ^ other.data[i]) & mask);
    return other;
  }

  constexpr limb& at(int i) { return data[static_cast<std::size_t>(i)]; }

  /// Writes N limbs, and returns how many are in use.
  constexpr int write_magnitude(limb* out) const {
    const limb mask = fill();
    carry_chain<true> chain;
    int size = 0;
    GRAZE_UNROLL
    for (int i = 0; i < N; ++i) {
      out[i] = chain((*this)[i] ^ mask, mask);
      size = out[i] != 0 ? i + 1 : size;
    }
    return size;
  }

  /// This times 2^exponent, in the long layout. Trailing zeros go to the exponent, so that round
  /// numbers and unturned frames keep long products short.
  [[nodiscard]] GRAZE_NOINLINE constexpr long_integer<N> to_long(int exponent) const {
    long_integer<N> out;
    short_integer size;
    const int used = write_magnitude(size.data.data());
    if (used == 0) return out;
    int first = 0;
    while (size[first] == 0) ++first;
    const int zeros = std::countr_zero(size[first]);
    for (int i = first; i < used; ++i) {
      const limb above = i + 1 < used ? size[i + 1] : 0;
      out.data[static_cast<std::size_t>(i - first)] =
          (size[i] >> zeros) | ((above << 1) << (limb_bits - 1 - zeros));
    }
    out.form = {trimmed_size(out.data.data(), used - first), exponent + first * limb_bits + zeros,
                fill() != 0};
    return out;
  }
};

/// ±x·2^shift, for an x of fewer than N limbs.
template <int N>
constexpr short_integer<N> to_short(const limb* x, int size, int shift, bool negative) {
  const limb mask = limb{0} - static_cast<limb>(negative);
  short_integer<N> out;
  carry_chain<true> chain;
  limb spill = 0;
  GRAZE_UNROLL
  for (int i = 0; i < N; ++i) {
    const limb_pair part = shift_left(i < N - 1 && i < size ? x[i] : 0, shift);
    out.at(i) = chain((part.low | spill) ^ mask, mask);
    spill = part.high;
  }
  return out;
}

inline constexpr int short_sum_limbs = 6;

/// Most long values are short in fact, and in two's complement their sum needs no branch on signs
/// or order. Writes up to `short_sum_limbs`, or returns false.
GRAZE_NOINLINE GRAZE_FLATTEN constexpr bool add_if_short(limb* out, digit_form& form, const limb* x,
                                                         const digit_form& a, const limb* y,
                                                         const digit_form& b, bool subtract) {
  const int first = a.size == 0 ? b.exponent : a.exponent;
  const int second = b.size == 0 ? first : b.exponent;
  const int exponent = first < second ? first : second;
  const int size = a.size > b.size ? a.size : b.size;
  // The shift must leave the top limb room for a carry and a sign.
  if (size >= short_sum_limbs || (first - exponent) + (second - exponent) > limb_bits - 2)
    return false;
  const auto add = [&]<int N>() {
    const short_integer<N> sum = to_short<N>(x, a.size, first - exponent, a.negative) +
                                 to_short<N>(y, b.size, second - exponent, b.negative != subtract);
    form.size = sum.write_magnitude(out);
    form.exponent = exponent;
    form.negative = sum.fill() != 0;
  };
  if (size <= 1) {
    add.template operator()<2>();
  } else if (size <= 3) {
    add.template operator()<4>();
  } else {
    add.template operator()<short_sum_limbs>();
  }
  return true;
}

}  // namespace GRAZE_PER_TARGET::number
