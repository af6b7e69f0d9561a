// Numbers as the cases write them: an integer, a decimal or a fraction, in no locale.
#pragma once

#include <graze/io/exact_number.hpp>
#include <graze/io/limits.hpp>
#include <graze/number/division.hpp>
#include <graze/scalar/fixed_text.hpp>
#include <graze/scalar/range.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace GRAZE_PER_TARGET::detail::io {

inline std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

inline result<exact_number> parse_fraction(std::string_view above, std::string_view below,
                                           std::size_t most_digits) {
  const auto top = decimal::scan(above);
  const auto bottom = decimal::scan(below);
  if (!top || !bottom || above.find_first_of(".eE") != above.npos ||
      below.find_first_of(".eE") != below.npos) {
    return errc::invalid_text;
  }
  if (top->before.size() + bottom->before.size() > most_digits) return errc::too_large;
  exact_number out{top->negative != bottom->negative, {}, {}};
  out.top.append(top->before);
  out.bottom.append(bottom->before);
  if (out.bottom.is_zero()) return errc::division_by_zero;
  return out;
}

inline constexpr std::int64_t never_vanishes = std::numeric_limits<std::int64_t>::lowest();

/// A k for which all numbers below 10^k round to zero in S. Their long divisors are never built,
/// so a few characters of exponent cost little. A scalar with no range pays in memory instead.
template <Scalar S>
std::int64_t vanishing_point() {
  if constexpr (!ExactScalar<S>) {
    return vanishing_point<typename S::value_type>();
  } else {
    static const std::int64_t point = [] {
      if (!range_of<S>()) return never_vanishes;
      const auto step = exact_ratio(scalar_policy<S>::spacing(S{0}));
      const int half_step = top_bit(step.a) - top_bit(number::dyadic{step.d}) - 2;
      // A bit is worth less than 0.302 digits.
      return std::int64_t{number::larger(-half_step, 0)} * -302 / 1000 - 1;
    }();
    return point;
  }
}

/// A decimal that is plainly below 10^zero_below in size comes out as +0.
inline result<exact_number> parse_exact(std::string_view text, std::size_t most_digits,
                                        std::int64_t zero_below) {
  if (const std::size_t bar = text.find('/'); bar != text.npos) {
    return parse_fraction(text.substr(0, bar), text.substr(bar + 1), most_digits);
  }
  const auto numeral = decimal::scan(text);
  if (!numeral) return errc::invalid_text;
  // The value is the digits times 10^tens.
  const std::int64_t tens = numeral->point - numeral->size();
  const std::uint64_t zeros = number::magnitude_of(tens);
  const auto size = static_cast<std::uint64_t>(numeral->size());
  if ((tens > 0 ? size + zeros : size > zeros ? size : zeros) > most_digits) return errc::too_large;
  exact_number out{numeral->negative};
  out.top.append(numeral->before);
  out.top.append(numeral->after);
  if (out.top.is_zero()) return out;
  if (numeral->point <= zero_below) return exact_number{};
  (tens > 0 ? out.top : out.bottom).append_zeros(static_cast<std::size_t>(zeros));
  return out;
}

template <Ieee T>
constexpr bool has_sign_bit(T x) {
  return (std::bit_cast<typename ieee_grid<T>::bits>(x) & ieee_grid<T>::sign_bit) != 0;
}

/// The nearest S. A float keeps the sign of a written zero.
template <Scalar S>
result<S> to_scalar(const exact_number& x) {
  if constexpr (!ExactScalar<S>) {
    const auto inner = to_scalar<typename S::value_type>(x);
    if (!inner) return inner.error();
    return S{*inner};
  } else {
    if constexpr (Ieee<S>) {
      if (x.negative && x.top.is_zero()) return std::bit_cast<S>(ieee_grid<S>::sign_bit);
    }
    return x.rounded<S>();
  }
}

}  // namespace GRAZE_PER_TARGET::detail::io

namespace graze {

/// "12", "-0.1", "2.5e-3" or "1/3", rounded once to nearest. Spaces may surround it. The errors are
/// `invalid_text`, `division_by_zero`, `out_of_range`, and `too_large` past `limits.digits`.
template <Scalar S>
result<S> try_parse_scalar(std::string_view text, const load_limits& limits = {}) {
  const auto exact = detail::io::parse_exact(detail::io::without_spaces(text), limits.digits,
                                             detail::io::vanishing_point<S>());
  if (!exact) return exact.error();
  return detail::io::to_scalar<S>(*exact);
}

template <Scalar S>
S parse_scalar(std::string_view text, const load_limits& limits = {}) {
  return try_parse_scalar<S>(text, limits).value();
}

/// x exactly, as "7" or "-7/2", so that every scalar reads the same number; or `not_finite`.
template <Scalar S>
result<std::string> try_to_fraction(const S& x) {
  if constexpr (!ExactScalar<S>) {
    return try_to_fraction(x.value());
  } else {
    if (!is_finite(x)) return errc::not_finite;
    auto exact = detail::io::exact_number::of(x);
    if constexpr (detail::Ieee<S>) exact.negative = detail::io::has_sign_bit(x);
    return exact.text();
  }
}

template <Scalar S>
std::string to_fraction(const S& x) {
  return try_to_fraction(x).value();
}

}  // namespace graze
