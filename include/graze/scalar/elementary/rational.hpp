// The elementary functions of `rational`, by Ziv's method: double the precision until both ends
// of an enclosure round alike. That ends for every irrational value, and the arguments with a
// rational one are known and taken first.
#pragma once

#include <graze/scalar/elementary/circular.hpp>
#include <graze/scalar/elementary/enclosure.hpp>
#include <graze/scalar/elementary/evaluate.hpp>
#include <graze/scalar/elementary/exponential.hpp>
#include <graze/scalar/elementary/inverse.hpp>
#include <graze/scalar/rational.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

namespace enclosed {

/// The bits of |x|'s whole part, give or take one.
inline int whole_bits(const rational& x) {
  return number::larger(bit_count(x.numerator()) - bit_count(x.denominator()), 0);
}

inline enclosure enclose(const rational& x, int places) {
  return enclosure::of(x.numerator(), x.denominator(), places);
}

/// The value that `at(places)` encloses, times 2^twos, rounded to odd.
template <class Enclose>
rational rounded(int extra_places, const Enclose& at, int twos = 0) {
  constexpr int precision = scalar_policy<rational>::precision;
  for (int places = precision + 64 + extra_places;; places *= 2) {
    const enclosure x = at(places);
    const integer least = abs(x.middle) - x.radius;
    const int spare = bit_count(least) - precision;
    if (x.may_be_zero() || spare < 0) continue;
    const integer kept = truncated(least, spare);
    if (kept != truncated(least + 2 * x.radius, spare)) continue;
    return rational{
        number::fraction{x.middle.sign() * (kept | 1), 1, spare - places + twos}.reduced()};
  }
}

/// e to the power that `at(places)` encloses.
template <class Enclose>
measured<rational> rounded_exponential(int extra_places, const Enclose& at) {
  const int first = 128 + extra_places;
  const integer twos = nearest_multiple(at(first), ln_two(first));
  if (abs(twos) > soft::exponent_limit) return {{}, true};
  const auto rest = [&](int places) {
    return exponential(at(places) - ln_two(places).times(twos));
  };
  return {rounded(extra_places, rest, static_cast<int>(twos))};
}

/// The k-th root of n ≥ 1, if it is whole.
inline std::optional<integer> whole_root(const integer& n, const integer& k) {
  if (n == 1 || k == 1) return n;
  if (k >= bit_count(n)) return {};
  const auto degree = static_cast<unsigned>(k);
  integer found;
  for (int bit = bit_count(n) / static_cast<int>(degree); bit >= 0; --bit) {
    const integer trial = found + number::shifted(1, bit);
    if (pow(trial, degree) <= n) found = trial;
  }
  if (pow(found, degree) != n) return {};
  return found;
}

/// x^y for x > 0, if that is a fraction of a size that can be computed with.
inline std::optional<rational> exact_power(const rational& x, const rational& y) {
  constexpr int longest = 1 << 16;
  auto top = whole_root(x.numerator(), y.denominator());
  auto bottom = whole_root(x.denominator(), y.denominator());
  if (!top || !bottom) return {};
  if (y < 0) top.swap(bottom);
  const integer count = abs(y.numerator());
  const integer twos = count * (static_cast<int>(lsb(*top)) - static_cast<int>(lsb(*bottom)));
  *top >>= lsb(*top);
  *bottom >>= lsb(*bottom);
  const int growth = bit_count(*top) + bit_count(*bottom) - 2;
  if (abs(twos) > soft::exponent_limit || (count > 1 && count * growth > longest)) return {};
  const unsigned times = growth == 0 ? 1 : static_cast<unsigned>(count);
  return rational{
      number::fraction{pow(*top, times), pow(*bottom, times), static_cast<int>(twos)}.reduced()};
}

}  // namespace enclosed

/// A template, so that only a program that calls these functions compiles them.
template <class Rational>
struct rational_evaluator {
  using answer = measured<Rational>;

  template <unsigned Quarters, int Scale>
  static answer run(soft::wave<Quarters, Scale>, const Rational& x) {
    if (x == 0) return {Quarters};
    const Rational angle = x / (1 << -Scale);
    return {enclosed::rounded(enclosed::whole_bits(x), [&](int places) {
      return enclosed::sine(enclosed::enclose(angle, places), Quarters);
    })};
  }

  static answer run(soft::tangent, const Rational& x) {
    if (x == 0) return {};
    return {enclosed::rounded(enclosed::whole_bits(x), [&](int places) {
      const auto angle = enclosed::enclose(x, places);
      const auto cosine = enclosed::sine(angle, 1);
      // Passing on what may be zero asks for more places.
      return cosine.may_be_zero() ? cosine : enclosed::sine(angle, 0) / cosine;
    })};
  }

  /// For |x| > π.
  static answer run(soft::principal_angle, const Rational& x) {
    return {enclosed::rounded(enclosed::whole_bits(x), [&](int places) {
      const auto turn = enclosed::pi(places).times(2);
      const auto angle = enclosed::enclose(x, places);
      const auto rest = angle - turn.times(enclosed::nearest_multiple(angle, turn));
      // Too near a half turn to tell the side: a radius that covers zero asks for more places.
      const bool sure = 2 * (abs(rest.middle) + rest.radius) < turn.middle - turn.radius;
      return sure ? rest : enclosed::enclosure{0, 1, places};
    })};
  }

  static answer run(soft::arctangent, const Rational& y, const Rational& x) {
    if (y == 0 && x >= 0) return {};
    const Rational longer = greater(abs(x), abs(y));
    return {enclosed::rounded(0, [&](int places) {
      return enclosed::angle(enclosed::enclose(y / longer, places),
                             enclosed::enclose(x / longer, places), sign(y));
    })};
  }

  static answer run(soft::arcsine, const Rational& x) {
    if (x == 0) return {};
    return {enclosed::rounded(0, [&](int places) {
      return enclosed::angle(enclosed::enclose(x, places), other_leg(x, places), sign(x));
    })};
  }

  static answer run(soft::arccosine, const Rational& x) {
    if (x == 1) return {};
    return {enclosed::rounded(0, [&](int places) {
      return enclosed::angle(other_leg(x, places), enclosed::enclose(x, places), 1);
    })};
  }

  static answer run(soft::exponential, const Rational& x) {
    if (x == 0) return {1};
    if (abs(x) > soft::exponent_limit) return {{}, true};
    return enclosed::rounded_exponential(0,
                                         [&](int places) { return enclosed::enclose(x, places); });
  }

  static answer run(soft::logarithm, const Rational& x) {
    if (x == 1) return {};
    return {enclosed::rounded(0, [&](int places) { return logarithm(x, places); })};
  }

  static answer run(soft::power f, const Rational& x, const Rational& y) {
    const auto exponent = [&](int places) {
      return logarithm(x, places).times(y.numerator(), y.denominator());
    };
    const auto exact = enclosed::exact_power(abs(x), y);
    const answer size =
        exact ? answer{*exact} : enclosed::rounded_exponential(enclosed::whole_bits(y), exponent);
    return {f.negative ? -size.value : size.value, size.saturated};
  }

  static answer run(soft::root, const Rational& x) { return {graze::sqrt(x)}; }

 private:
  static enclosed::enclosure other_leg(const Rational& x, int places) {
    const Rational square = 1 - x * x;
    return enclosed::root(square.numerator(), square.denominator(), places);
  }

  static enclosed::enclosure logarithm(const Rational& x, int places) {
    return enclosed::logarithm(abs(x.numerator()), x.denominator(), places);
  }
};

}  // namespace GRAZE_PER_TARGET::detail
