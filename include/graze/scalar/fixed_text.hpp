// Decimal text for `fixed<I, F>`, in integer arithmetic and in no locale.
#pragma once

#include <graze/scalar/fixed.hpp>

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace graze {

/// Some `fixed<I, F>`.
template <class S>
concept FixedPoint = std::same_as<S, fixed<S::integer_bits, S::fraction_bits>>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::decimal {

using number::limb;

/// ±0.d₀d₁d₂…·10^point, where the digits are those of `before` and then of `after`.
struct numeral {
  bool negative = false;
  std::string_view before;
  std::string_view after;
  std::int64_t point = 0;

  [[nodiscard]] constexpr std::int64_t size() const {
    return static_cast<std::int64_t>(before.size() + after.size());
  }

  /// Zero on either side of the written digits.
  [[nodiscard]] constexpr limb digit(std::int64_t i) const {
    if (i < 0 || i >= size()) return 0;
    const auto at = static_cast<std::size_t>(i);
    return static_cast<limb>((at < before.size() ? before[at] : after[at - before.size()]) - '0');
  }
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::optional<numeral> scan(std::string_view text) {
  const auto take = [&text](char c) {
    const bool found = text.starts_with(c);
    if (found) text.remove_prefix(1);
    return found;
  };
  const auto take_minus = [&take] { return !take('+') && take('-'); };
  const auto take_digits = [&text] {
    std::size_t count = 0;
    while (count < text.size() && is_digit(text[count])) ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
  };

  numeral out;
  out.negative = take_minus();
  out.before = take_digits();
  if (take('.')) out.after = take_digits();
  if (out.size() == 0) return {};
  out.point = static_cast<std::int64_t>(out.before.size());
  if (take('e') || take('E')) {
    const bool downward = take_minus();
    const std::string_view digits = take_digits();
    if (digits.empty()) return {};
    // No text is long enough to make up for an exponent of this size.
    constexpr std::int64_t huge = std::int64_t{1} << 58;
    std::int64_t exponent = 0;
    for (const char c : digits) exponent = exponent < huge ? exponent * 10 + (c - '0') : exponent;
    out.point += downward ? -exponent : exponent;
  }
  if (!text.empty()) return {};
  return out;
}

/// The whole part, if it is at most `limit`.
constexpr std::optional<limb> whole_part(const numeral& x, limb limit) {
  limb whole = 0;
  for (std::int64_t i = 0; i < x.point && (i < x.size() || whole != 0); ++i) {
    const auto next = number::multiply_add(whole, 10, x.digit(i));
    if (next.high != 0 || next.low > limit) return {};
    whole = next.low;
  }
  return whole;
}

/// The fraction times 2^bits: its floor, and a remainder that is zero only if that is exact.
/// Horner's rule from the last digit, since the floor of a floor's quotient loses nothing.
constexpr number::limb_quotient fraction_part(const numeral& x, int bits) {
  number::limb_quotient part{};
  for (std::int64_t i = x.size() - 1; i >= x.point && (i >= 0 || part.quotient != 0); --i) {
    const auto next =
        number::divide(number::multiply_add(x.digit(i), limb{1} << bits, part.quotient), 10);
    part = {next.quotient, part.remainder | next.remainder};
  }
  return part;
}

/// A sign, the whole part, a point and a digit for each bit of the fraction always fit.
class text_buffer {
 public:
  constexpr void append(char c) { chars_.at(size_++) = c; }

  /// With leading zeros up to `width` digits.
  constexpr void append(limb n, int width) {
    limb place = 1;
    for (int i = 1; i < width || n / place >= 10; ++i) place *= 10;
    for (; place != 0; place /= 10) append(static_cast<char>('0' + n / place % 10));
  }

  [[nodiscard]] constexpr std::string_view view() const { return {chars_.data(), size_}; }

 private:
  std::array<char, 66> chars_{};
  std::size_t size_ = 0;
};

enum class length : bool { shortest, exact };

template <int I, int F>
constexpr text_buffer print(fixed<I, F> x, length wanted) {
  constexpr limb unit = limb{1} << F;
  const limb size = number::magnitude_of(x.raw());
  text_buffer out;
  if (x.raw() < 0) out.append('-');
  out.append(size >> F, 1);
  limb rest = size % unit;
  if (rest == 0) return out;

  out.append('.');
  const auto next_digit = [&rest] {
    const auto step = number::divide(number::multiply_add(rest, 10), unit);
    rest = step.remainder;
    return step.quotient;
  };
  if (wanted == length::exact) {
    while (rest != 0) out.append(next_digit(), 1);
    return out;
  }
  // In the units of `rest`, a raw unit is `scale`. It passes 2^62 at the 19th digit.
  limb digits = 0;
  for (limb scale = 10, count = 1;; scale *= 10, ++count) {
    digits = digits * 10 + next_digit();
    const bool up = 2 * rest + (digits & 1) > unit;
    if (2 * (up ? unit - rest : rest) < scale) {
      out.append(digits + (up ? 1 : 0), static_cast<int>(count));
      return out;
    }
  }
}

}  // namespace GRAZE_PER_TARGET::detail::decimal

namespace graze {

/// The whole of `text`, such as "-12.5" or ".5e3", rounded once to nearest, ties to even, however
/// many digits it has. Anything else, spaces included, is `invalid_text`; a number that rounds past
/// the format is `out_of_range`. The time is linear in the length, whatever the exponent.
template <FixedPoint S>
constexpr result<S> try_parse_fixed(std::string_view text) {
  using number::limb;
  constexpr int bits = S::fraction_bits;
  const auto numeral = detail::decimal::scan(text);
  if (!numeral) return errc::invalid_text;
  const limb limit = (limb{1} << (S::integer_bits + bits - 1)) - (numeral->negative ? 0 : 1);
  const auto whole = detail::decimal::whole_part(*numeral, limit >> bits);
  if (!whole) return errc::out_of_range;
  const auto [halves, inexact] = detail::decimal::fraction_part(*numeral, bits + 1);
  limb size = (*whole << bits) + halves / 2;
  if (halves % 2 == 1 && (inexact != 0 || size % 2 == 1)) ++size;
  if (size > limit) return errc::out_of_range;
  return S::from_raw(static_cast<std::int64_t>(numeral->negative ? 0 - size : size));
}

template <FixedPoint S>
constexpr S parse_fixed(std::string_view text) {
  return try_parse_fixed<S>(text).value();
}

/// The fewest digits that parse back to x, and of those the nearest: "0.1", "-3".
template <int I, int F>
std::string to_string(fixed<I, F> x) {
  return std::string{detail::decimal::print(x, detail::decimal::length::shortest).view()};
}

/// Every digit, so that any other scalar reads the same number: "0.100006103515625".
template <int I, int F>
std::string to_exact_string(fixed<I, F> x) {
  return std::string{detail::decimal::print(x, detail::decimal::length::exact).view()};
}

/// `to_string` with no allocation, in the manner of `std::to_chars`. 22 characters are enough.
template <int I, int F>
constexpr std::to_chars_result to_chars(char* first, char* last, fixed<I, F> x) {
  const auto text = detail::decimal::print(x, detail::decimal::length::shortest);
  if (last - first < std::ssize(text.view())) return {last, std::errc::value_too_large};
  for (const char c : text.view()) *first++ = c;
  return {first, std::errc{}};
}

/// Writes `to_string(x)`. The stream's width applies; its precision and locale do not.
template <class Traits, int I, int F>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, fixed<I, F> x) {
  return out << to_string(x).c_str();
}

/// Reads the characters that a number can have. On an error it fails the stream and keeps x.
template <class Traits, int I, int F>
std::basic_istream<char, Traits>& operator>>(std::basic_istream<char, Traits>& in, fixed<I, F>& x) {
  using stream = std::basic_istream<char, Traits>;
  if (const typename stream::sentry ready{in}; !ready) return in;
  std::string text;
  for (auto next = in.peek(); next != Traits::eof(); next = in.peek()) {
    const char c = Traits::to_char_type(next);
    const bool sign_fits = text.empty() || text.back() == 'e' || text.back() == 'E';
    const std::string_view marks = sign_fits ? ".eE+-" : ".eE";
    if (!detail::decimal::is_digit(c) && marks.find(c) == std::string_view::npos) break;
    text += Traits::to_char_type(in.get());
  }
  const auto value = try_parse_fixed<fixed<I, F>>(text);
  if (!value) in.setstate(stream::failbit);
  x = value.value_or(x);
  return in;
}

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::decimal {

template <FixedPoint S, char... Chars>
constexpr result<S> literal() {
  std::array<char, sizeof...(Chars)> text{};
  std::size_t size = 0;
  for (const char c : {Chars...}) {
    if (c != '\'') text.at(size++) = c;
  }
  return try_parse_fixed<S>({text.data(), size});
}

}  // namespace GRAZE_PER_TARGET::detail::decimal

namespace graze {

inline namespace literals {

/// `0.1_fx` is the `fixed64` nearest to one tenth; no double comes between. A literal that is out
/// of range or not decimal does not compile.
template <char... Chars>
  requires(detail::decimal::literal<fixed64, Chars...>().has_value())
consteval fixed64 operator""_fx() {
  return detail::decimal::literal<fixed64, Chars...>().value();
}

/// The same for `fixed32`.
template <char... Chars>
  requires(detail::decimal::literal<fixed32, Chars...>().has_value())
consteval fixed32 operator""_fx32() {
  return detail::decimal::literal<fixed32, Chars...>().value();
}

}  // namespace literals

}  // namespace graze
