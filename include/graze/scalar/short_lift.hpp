// A lifter into `number::short_dyadic`: exact, but in doubt about whatever outgrows that type.
#pragma once

#include <graze/number/short_dyadic.hpp>
#include <graze/scalar/enclose.hpp>

#include <algorithm>
#include <array>
#include <bit>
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

  GRAZE_WHOLE value operator()(const S& x) const { return value{odd_parts(x)}; }
  [[nodiscard]] value unit(const S& x) const { return (*this)(x); }
  [[nodiscard]] value offset(const S& from, const S& to) const {
    return (*this)(to) - (*this)(from);
  }

  template <Vector V>
  GRAZE_WHOLE auto operator()(const V& v) const {
    if constexpr (V::dimension::size == 2) {
      const auto x = odd_parts(v.x), y = odd_parts(v.y);
      const int lowest = std::min(x.exponent, y.exponent);
      return number::column{value{x, lowest}, value{y, lowest}};
    } else {
      const auto x = odd_parts(v.x), y = odd_parts(v.y), z = odd_parts(v.z);
      const int lowest = std::min(std::min(x.exponent, y.exponent), z.exponent);
      return number::column{value{x, lowest}, value{y, lowest}, value{z, lowest}};
    }
  }

  template <Vector V>
  [[nodiscard]] auto offset(const V& from, const V& to) const {
    return (*this)(to) - (*this)(from);
  }

  /// With one exponent, as high as their trailing zeros allow.
  template <std::size_t Count>
  static std::array<value, Count> all_of(const std::array<S, Count>& values) {
    return std::apply(
        [](const auto&... x) {
          const int lowest = std::min({odd_parts(x).exponent...});
          return std::array{value{odd_parts(x), lowest}...};
        },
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
  /// Zero's exponent is above all others.
  static number::binary_parts odd_parts(const S& x) {
    const auto [mantissa, exponent] = binary_of(x);
    if (mantissa == 0) return {0, 1 << 20};
    const int zeros = std::countr_zero(static_cast<number::limb>(mantissa));
    return {mantissa >> zeros, exponent + zeros};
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
