#pragma once

#include <graze/number/filtered.hpp>
#include <graze/number/fine.hpp>
#include <graze/scalar/fixed_raw.hpp>
#include <graze/scalar/ieee.hpp>
#include <graze/scalar/policy.hpp>
#include <graze/scalar/refusal.hpp>

#include <bit>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace graze {

/// A format that holds 1 and fits 64 bits. The sign bit counts among the I integer bits.
template <int I, int F>
concept FixedFormat = I >= 2 && F >= 0 && I + F <= 64;

/// Binary fixed point. Operators saturate; `*` and `/` round to nearest, ties to even; division
/// by zero is an error. A conversion never saturates: a value out of range is an error.
template <int I, int F>
  requires FixedFormat<I, F>
class fixed {
  using ops = detail::fixed_raw<I, F>;

 public:
  using raw_type = std::conditional_t<(I + F <= 32), std::int32_t, std::int64_t>;
  static constexpr int integer_bits = I;
  static constexpr int fraction_bits = F;

  constexpr fixed() = default;

  template <std::integral T>
    requires(!std::same_as<T, bool>)
  constexpr fixed(T x) : fixed(try_from(x).value()) {}  // NOLINT(google-explicit-constructor)

  /// Rounds to nearest. Explicit, so that floating point cannot slip into lockstep code.
  template <detail::Ieee T>
  constexpr explicit fixed(T x) : fixed(try_from(x).value()) {}

  /// Chosen only where the one above cannot be: in an implicit conversion.
  // NOLINTNEXTLINE(google-explicit-constructor)
  fixed(long double, mistake::bare_double_needs_a_cast_or_the_fx_suffix = {})
      GRAZE_REFUSED("bare double in fixed-point code: write 0.5_fx, or cast as in fixed64{x}");

  template <std::integral T>
  static constexpr result<fixed> try_from(T x) {
    if (std::cmp_less(+x, ops::lowest >> F) || std::cmp_greater(+x, ops::highest >> F)) {
      return errc::out_of_range;
    }
    return wrap({static_cast<std::int64_t>(x) << F});
  }

  template <detail::Ieee T>
  static constexpr result<fixed> try_from(T x) {
    if (!is_finite(x)) return errc::not_finite;
    const auto exact = number::quotient(scalar_policy<T>::enter(exact_stage{}, x));
    return checked(number::round_onto<ops>(exact, rounding::nearest));
  }

  /// raw / 2^F
  static constexpr fixed from_raw(std::int64_t raw) { return try_from_raw(raw).value(); }
  static constexpr result<fixed> try_from_raw(std::int64_t raw) { return checked(ops::clamp(raw)); }
  [[nodiscard]] constexpr raw_type raw() const { return raw_; }

  /// Rounds to nearest.
  template <detail::Ieee T>
  constexpr explicit operator T() const {
    return static_cast<T>(raw_) * static_cast<T>(number::power_of_two(-F));
  }

  /// Drops the fraction, as the cast from a float does.
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  constexpr explicit operator T() const {
    const std::int64_t whole = raw_ / (std::int64_t{1} << F);
    if (!std::in_range<T>(whole)) detail::raise(errc::out_of_range);
    return static_cast<T>(whole);
  }

  friend constexpr auto operator<=>(fixed, fixed) = default;

  friend constexpr fixed operator+(fixed x) { return x; }
  friend constexpr fixed operator-(fixed x) { return fixed{} - x; }
  friend constexpr fixed operator+(fixed a, fixed b) { return wrap(ops::add(a.raw_, b.raw_)); }
  friend constexpr fixed operator-(fixed a, fixed b) { return wrap(ops::subtract(a.raw_, b.raw_)); }
  friend constexpr fixed operator*(fixed a, fixed b) { return fma(a, b, fixed{}); }
  friend constexpr fixed operator/(fixed a, fixed b) { return mul_div(a, fixed{1}, b); }

  constexpr fixed& operator+=(fixed x) { return *this = *this + x; }
  constexpr fixed& operator-=(fixed x) { return *this = *this - x; }
  constexpr fixed& operator*=(fixed x) { return *this = *this * x; }
  constexpr fixed& operator/=(fixed x) { return *this = *this / x; }

 private:
  friend struct scalar_policy<fixed>;

  static constexpr fixed wrap(measured<std::int64_t> raw) {
    fixed out;
    out.raw_ = static_cast<raw_type>(raw.value);
    return out;
  }

  static constexpr result<fixed> checked(measured<std::int64_t> raw) {
    if (raw.saturated) return errc::out_of_range;
    return wrap(raw);
  }

  raw_type raw_ = 0;
};

using fixed64 = fixed<32, 32>;
using fixed32 = fixed<16, 16>;

/// a·b + c, rounded once. Saturates.
template <int I, int F>
constexpr fixed<I, F> fma(fixed<I, F> a, fixed<I, F> b, fixed<I, F> c) {
  return fixed<I, F>::from_raw(detail::fixed_raw<I, F>::multiply_add(a.raw(), b.raw(), c.raw()));
}

/// `out_of_range` where `fma` would saturate.
template <int I, int F>
constexpr result<fixed<I, F>> try_fma(fixed<I, F> a, fixed<I, F> b, fixed<I, F> c) {
  const auto raw = detail::fixed_raw<I, F>::multiply_add(a.raw(), b.raw(), c.raw());
  if (raw.saturated) return errc::out_of_range;
  return fixed<I, F>::from_raw(raw);
}

/// a·b / c, rounded once. Saturates.
template <int I, int F>
constexpr fixed<I, F> mul_div(fixed<I, F> a, fixed<I, F> b, fixed<I, F> c) {
  if (c.raw() == 0) detail::raise(errc::division_by_zero);
  return fixed<I, F>::from_raw(detail::fixed_raw<I, F>::multiply_divide(a.raw(), b.raw(), c.raw()));
}

/// `division_by_zero`, or `out_of_range` where `mul_div` would saturate.
template <int I, int F>
constexpr result<fixed<I, F>> try_mul_div(fixed<I, F> a, fixed<I, F> b, fixed<I, F> c) {
  if (c.raw() == 0) return errc::division_by_zero;
  const auto raw = detail::fixed_raw<I, F>::multiply_divide(a.raw(), b.raw(), c.raw());
  if (raw.saturated) return errc::out_of_range;
  return fixed<I, F>::from_raw(raw);
}

/// Rounds to nearest. A negative argument is `outside_domain`.
template <int I, int F>
constexpr result<fixed<I, F>> try_sqrt(fixed<I, F> x) {
  if (x.raw() < 0) return errc::outside_domain;
  return fixed<I, F>::from_raw(detail::fixed_raw<I, F>::square_root(x.raw()));
}

template <int I, int F>
constexpr fixed<I, F> sqrt(fixed<I, F> x) {
  return try_sqrt(x).value();
}

/// Saturates for the lowest value.
template <int I, int F>
constexpr fixed<I, F> abs(fixed<I, F> x) {
  return x.raw() < 0 ? -x : x;
}

template <int I, int F>
struct scalar_policy<fixed<I, F>> {
  using type = fixed<I, F>;
  using ladder = ladder_of<filter_stage, exact_stage>;

  static constexpr auto enter(filter_stage, type x) {
    const auto units = static_cast<double>(x.raw());
    return number::filtered<1, -F, I + F>{units, number::absolute(units)};
  }

  static constexpr auto enter_offset(filter_stage, type from, type to) {
    std::int64_t difference = 0;
    // Undoing a wrap cannot cancel: the true difference is the larger of the two.
    const double units = number::subtract_overflows(to.raw(), from.raw(), difference)
                             ? static_cast<double>(difference) + (difference < 0 ? 0x1p64 : -0x1p64)
                             : static_cast<double>(difference);
    return number::filtered<2, -F, I + F>{units, number::absolute(units)};
  }

  static constexpr auto enter_total(filter_stage, type a, type b) {
    const auto units = static_cast<double>(static_cast<std::uint64_t>(a.raw()) +
                                           static_cast<std::uint64_t>(b.raw()));
    return number::filtered<2, -F, I + F>{units, number::absolute(units)};
  }

  static constexpr auto enter_unit(filter_stage, type x) {
    const auto units = static_cast<double>(x.raw());
    return number::filtered<1, -F, F + 1>{units, number::absolute(units)};
  }

  static constexpr auto enter(exact_stage, type x) { return grid::at(x.raw()); }

  static constexpr auto enter_unit(exact_stage, type x) {
    return number::wide<F + 2, F>::from_raw(x.raw());
  }

  template <class A, class B, class C, class D>
  static constexpr measured<type> round(const number::surd<A, B, C, D>& x, rounding mode) {
    const auto raw = number::round_onto<grid>(x, mode);
    return {type::wrap(raw), raw.saturated};
  }

  static constexpr std::optional<type> round_if_certain(number::tracked x, rounding mode) {
    // Rounding down or up is rounding to nearest from half a unit away.
    constexpr double half = number::power_of_two(-F - 1);
    if (mode != rounding::nearest)
      x = x + number::tracked::within(mode == rounding::up ? half : -half, 0);
    return round_if_certain(x.value, x.error());
  }

  /// To nearest, for anything within `error` of x.
  static constexpr std::optional<type> round_if_certain(double x, double error) {
    constexpr double scale = number::power_of_two(F);
    constexpr double limit = I + F > 51 ? 0x1p50 : static_cast<double>(grid::highest);
    const double units = x * scale;
    if (!(number::absolute(units) < limit)) return {};
    // Doubles of this size are whole numbers, so the sum's last bits are a guess at the answer.
    constexpr double whole = 0x1.8p52;
    const auto guess =
        std::bit_cast<std::int64_t>(units + whole) - std::bit_cast<std::int64_t>(whole);
    const double miss = number::absolute(units - static_cast<double>(guess));
    if (!(miss < (0.5 - 0x1p-40) - error * scale)) return {};
    return type::wrap({guess});
  }

  /// The same for x·2^power, where x has more digits than a double.
  static constexpr std::optional<type> round_if_certain(number::fine x, double error, int power) {
    if (power + F < -number::limb_bits || power + F > number::fine::fraction_bits) return {};
    const double scale = number::power_of_two(power + F);
    if (!((number::absolute(to_double(x)) + error) * scale < 0x1p62)) return {};
    const auto [part, whole] = x.times(power + F + number::limb_bits);
    const double miss = number::absolute(static_cast<double>(static_cast<std::int64_t>(part)));
    if (!(miss * 0x1p-64 + error * scale < 0.5 - 0x1p-40)) return {};
    const auto raw = grid::clamp(static_cast<std::int64_t>(whole + (part >> 63)));
    if (raw.saturated) return {};
    return type::wrap(raw);
  }

  /// a + b, if that is in range.
  static constexpr std::optional<type> sum_if_short(type a, type b, rounding /*mode*/) {
    const auto raw = grid::add(a.raw(), b.raw());
    if (raw.saturated) return {};
    return type::wrap(raw);
  }

  static constexpr type spacing(type) { return type::from_raw(1); }
  static constexpr type lowest() { return type::wrap({grid::lowest}); }
  static constexpr type highest() { return type::wrap({grid::highest}); }

  /// An anchor's remainder counts in raw units.
  static constexpr int remainder_power = -F;

 private:
  using grid = detail::fixed_raw<I, F>;
};

}  // namespace graze

GRAZE_PRECISE_END

template <int I, int F>
struct std::hash<graze::fixed<I, F>> {
  constexpr std::size_t operator()(graze::fixed<I, F> x) const noexcept {
    // Whole numbers differ only in their high bits, which many tables ignore.
    const std::uint64_t spread = static_cast<std::uint64_t>(x.raw()) * 0x9E3779B97F4A7C15;
    return static_cast<std::size_t>(spread ^ (spread >> 32));
  }
};

/// As for floating point, `min()` is the least positive value and `lowest()` the most negative.
template <int I, int F>
class std::numeric_limits<graze::fixed<I, F>> : public std::numeric_limits<std::int64_t> {
  using type = graze::fixed<I, F>;
  using ops = graze::detail::fixed_raw<I, F>;

 public:
  static constexpr bool is_integer = false;
  static constexpr bool is_modulo = false;
  static constexpr int digits = I + F - 1;
  static constexpr int digits10 = digits * 30103 / 100000;
  static constexpr int max_digits10 = (I - 1) * 30103 / 100000 + F * 30103 / 100000 + 2;
  static constexpr std::float_round_style round_style = std::round_to_nearest;

  static constexpr type min() noexcept { return type::from_raw(1); }
  static constexpr type max() noexcept { return type::from_raw(ops::highest); }
  static constexpr type lowest() noexcept { return type::from_raw(ops::lowest); }
  static constexpr type epsilon() noexcept { return min(); }
  static constexpr type round_error() noexcept { return type::from_raw(type{1}.raw() / 2); }
  static constexpr type denorm_min() noexcept { return min(); }
  static constexpr type infinity() noexcept { return {}; }
  static constexpr type quiet_NaN() noexcept { return {}; }
  static constexpr type signaling_NaN() noexcept { return {}; }
};
