// A lifter into `number::short_dyadic`: exact, but in doubt about whatever outgrows that type.
#pragma once

#include <graze/number/short_dyadic.hpp>
#include <graze/scalar/enclose.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <optional>
#include <tuple>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// It has the members of `lifter`, so that any formula can run in it.
template <Enclosable S>
class short_lifter {
  using value = number::short_dyadic;

 public:
  using scalar = S;
  static constexpr bool is_filter = true;

  constexpr explicit short_lifter(bool& doubt) : doubt_(&doubt) {}

  GRAZE_WHOLE value operator()(const S& x) const { return aligned<value>(binary_of(x)); }
  [[nodiscard]] value unit(const S& x) const { return (*this)(x); }
  [[nodiscard]] value offset(const S& from, const S& to) const {
    return (*this)(to) - (*this)(from);
  }

  template <Vector V>
  GRAZE_WHOLE auto operator()(const V& v) const {
    return column_of<V>([&](std::size_t k) { return binary_of(v[k]); });
  }

  template <Vector V>
  [[nodiscard]] GRAZE_WHOLE auto offset(const V& from, const V& to) const {
    // In fixed point a difference is nearly always a word.
    std::array<number::binary_parts, V::dimension::size> steps;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < steps.size(); ++k) {
      const number::binary_parts p = binary_of(from[k]);
      steps[k] = binary_of(to[k]);
      if (p.exponent != steps[k].exponent ||
          number::subtract_overflows(steps[k].mantissa, p.mantissa, steps[k].mantissa))
        return (*this)(to) - (*this)(from);
    }
    return column_of<V>([&](std::size_t k) { return steps[k]; });
  }

  /// With one exponent, as high as their trailing zeros allow.
  template <std::size_t Count>
  GRAZE_WHOLE static std::array<value, Count> all_of(const std::array<S, Count>& values) {
    return std::apply(
        [](const auto&... x) { return aligned<std::array<value, Count>>(binary_of(x)...); },
        values);
  }

  template <number::Number T>
  int sign(const T& x) const {
    if constexpr (number::Variable<T>) *doubt_ = *doubt_ || !x.fits();
    return sign_of(x);
  }

  /// The sign of a + b√c, for c ≥ 0.
  template <class A, class B, class C>
  int sign(const A& a, const B& b, const C& c) const {
    if constexpr (!number::Nonzero<B> || !number::Nonzero<C>) {
      return sign(a);
    } else {
      if (sign_of(b) == 0) return sign(a);
      return number::sign_of_sum(sign(a), sign(b) * sign(c),
                                 [&] { return sign(a * a - b * b * c); });
    }
  }

  /// The sign of a + b√c + d√e, for c, e ≥ 0.
  template <class A, class B, class C, class D, class E>
  int sign(const A& a, const B& b, const C& c, const D& d, const E& e) const {
    return number::sign_of_sum(sign(a, b, c), sign(d) * sign(e), [&] {
      return sign(a * a + b * b * c - d * d * e, scaled<1>(a * b), c);
    });
  }

  template <class A, class B, class C, class D>
  int sign(const number::surd<A, B, C, D>& x) const {
    return sign(x.a, x.b, x.c);
  }

  template <std::size_t N>
  int leading_sign(const number::column<value, N>& v) const {
    int found = 0;
    for (std::size_t k = 0; found == 0 && k < N; ++k) found = sign(v[k]);
    return found;
  }

  /// To nearest. It settles what an enclosure cannot: zeros, ties and other short binary fractions.
  template <class A, class B, class C, class D>
  measured<S> round(const number::surd<A, B, C, D>& x) const {
    using number::widened;
    const auto found = as_binary(widened<value>(x.a), widened<value>(x.b), widened<value>(x.c),
                                 widened<value>(x.d));
    if (found && !*doubt_) return round_binary(*found);
    *doubt_ = true;
    return {};
  }

  [[nodiscard]] bool in_doubt() const { return *doubt_; }

 private:
  /// That of its last one bit. Zero's is above all others.
  static int last_place(const number::binary_parts& x) {
    return x.mantissa == 0 ? 1 << 20
                           : x.exponent + std::countr_zero(static_cast<number::limb>(x.mantissa));
  }

  /// For an exponent that is no higher than its last place.
  static value at_exponent(const number::binary_parts& x, int exponent) {
    const int by = x.exponent - exponent;
    if (by <= 0) return value{number::binary_parts{x.mantissa >> std::min(-by, 63), exponent}};
    const int bits = static_cast<int>(std::bit_width(number::magnitude_of(x.mantissa))) + by;
    if (bits >= number::limb_bits) return value{x}.at_exponent(exponent);
    return value{number::binary_parts{x.mantissa << by, exponent}};
  }

  template <class Values, std::same_as<number::binary_parts>... Parts>
  static Values aligned(const Parts&... x) {
    int lowest = 1 << 20;
    ((lowest = std::min(lowest, last_place(x))), ...);
    return Values{at_exponent(x, lowest)...};
  }

  template <Vector V, class PartsAt>
  static auto column_of(const PartsAt& at) {
    if constexpr (V::dimension::size == 2) return aligned<number::column<value, 2>>(at(0), at(1));
    if constexpr (V::dimension::size == 3)
      return aligned<number::column<value, 3>>(at(0), at(1), at(2));
  }

  /// (a + b√c) / d, if that is a binary fraction of a word.
  [[nodiscard]] GRAZE_NOINLINE std::optional<number::binary_parts> as_binary(value a, value b,
                                                                             const value& c,
                                                                             const value& d) const {
    if (sign_of(b) == 0 || sign_of(c) == 0) {
      b = {};
    } else if (const auto root = c.parts();
               root && root->mantissa == 1 && root->exponent % 2 == 0) {
      a = a + shifted(b, root->exponent / 2);
      b = {};
    }
    if (sign_of(b) == 0) {
      if (sign_of(a) == 0) return number::binary_parts{};
      if (const auto divisor = d.parts(); divisor && divisor->mantissa == 1)
        return shifted(a, -divisor->exponent).parts();
    }
    if (sign(a, b, c) == 0) return number::binary_parts{};
    if (*doubt_ || sign(d) <= 0) return std::nullopt;
    // The estimate's last bits are noise, so the guess has a few less. It then has to be exact.
    constexpr int kept = 44;
    const auto [mantissa, exponent] = number::estimate_of(a, b, c) / estimate_of(d);
    const int top = power_above(number::absolute(mantissa));
    const double whole = mantissa * number::power_of_two(kept - top);
    if (!(number::absolute(whole) < 0x1p62)) return std::nullopt;
    const number::binary_parts guess{static_cast<std::int64_t>(whole + (whole < 0 ? -0.5 : 0.5)),
                                     exponent + top - kept};
    const auto odd = value{guess}.parts();
    return odd && sign(a - value{*odd} * d, b, c) == 0 ? odd : std::nullopt;
  }

  GRAZE_NOINLINE static measured<S> round_binary(const number::binary_parts& x) {
    if (x.mantissa == 0) return {S{0}};
    if (number::magnitude_of(x.mantissa) < 1ULL << 53 && x.exponent > -800 && x.exponent < 800) {
      const double size = static_cast<double>(x.mantissa);
      const enclosing_lifter<number::fine, S> lift{x.exponent + 53};
      if (const auto found = lift.round({number::fine{size * 0x1p-53}, 1, 0})) return {*found};
    }
    return scalar_policy<S>::round(number::quotient(number::dyadic{x.mantissa, x.exponent}),
                                   rounding::nearest);
  }

  bool* doubt_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
