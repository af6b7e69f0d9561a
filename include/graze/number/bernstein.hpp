// The roots of a floating-point polynomial between 0 and 1.
#pragma once

#include <graze/number/quad.hpp>

#include <array>
#include <concepts>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

template <class T>
concept Floating = std::same_as<T, coarse> || std::same_as<T, quad> || std::same_as<T, precise>;

/// Newton's method from t, for a function that rises through zero between `low` and `high`.
/// `f(t)` gives its value and derivative. It ends after a step below `noise`.
template <Floating T, std::invocable<const T&> F>
T rising_root(const F& f, T low, T t, T high, const T& noise) {
  for (T last = high - low;;) {
    const auto [value, slope] = f(t);
    if (sign_of(value) == 0) return t;
    (sign_of(value) < 0 ? low : high) = t;
    T step = sign_of(slope) > 0 ? value / slope : last;
    const bool is_newton = abs(step) < last * T{0.75} && !(t - step < low) && !(t - step > high);
    if (!is_newton) step = t - shifted(low + high, -1);
    t = t - step;
    last = abs(step);
    if (!(last > (is_newton ? noise : shifted(noise * noise, 8)))) return t;
  }
}

/// Of degree 8 at most, in Bernstein's basis, where the signs of the terms bound the roots.
template <Floating T>
struct bernstein {
  std::array<T, 9> terms{};
  std::size_t degree = 8;

  struct root {
    T t{};
    int multiplicity = 1;
  };

  struct root_list {
    std::array<root, 8> items{};
    std::size_t size = 0;
  };

  /// The value and the derivative.
  [[nodiscard]] std::array<T, 2> at(const T& t) const {
    // The two polynomials of one degree less that De Casteljau's last step blends, by Horner's
    // rule.
    static constexpr std::array<std::array<double, 8>, 8> choose{{{1},
                                                                  {1, 1},
                                                                  {1, 2, 1},
                                                                  {1, 3, 3, 1},
                                                                  {1, 4, 6, 4, 1},
                                                                  {1, 5, 10, 10, 5, 1},
                                                                  {1, 6, 15, 20, 15, 6, 1},
                                                                  {1, 7, 21, 35, 35, 21, 7, 1}}};
    const T rest = 1 - t;
    T low = terms[0], high = terms[1], power = t;
    for (std::size_t i = 1; i < degree; ++i, power = power * t) {
      const T weight = power * T{choose[degree - 1][i]};
      low = low * rest + terms[i] * weight;
      high = high * rest + terms[i + 1] * weight;
    }
    const T rise = high - low;
    return {low + rise * t, rise * T{static_cast<double>(degree)}};
  }

  /// In ascending order. A turning point within `blur` of zero is a multiple root, so it is found
  /// as a derivative's simple root, and as sharply as any. `unit` is 1, at the working precision.
  [[nodiscard]] root_list roots(const T& blur, const T& noise, const T& unit) const {
    // A loop from the last derivative needed: unoptimised, recursion takes too much stack.
    int order = 0;
    for (bernstein p = *this; p.degree > 0 && p.most_roots(shifted(blur, order)) > 1; ++order) {
      p.differentiate();
    }
    root_list found;
    for (; order >= 0; --order) {
      bernstein p = *this;
      for (int i = 0; i < order; ++i) p.differentiate();
      if (p.degree > 0) found = p.roots_around(found, shifted(blur, order), noise, unit);
    }
    return found;
  }

  /// For degree 8: the two halves, each stretched to run from 0 to 1.
  [[nodiscard]] std::array<bernstein, 2> halves() const {
    std::array<bernstein, 2> out{*this, *this};
    auto& rest = out[1].terms;
    GRAZE_UNROLL
    for (std::size_t level = 1; level <= 8; ++level) {
      GRAZE_UNROLL
      for (std::size_t i = 0; i + level <= 8; ++i) rest[i] = shifted(rest[i] + rest[i + 1], -1);
      out[0].terms[level] = rest[0];
    }
    return out;
  }

  /// A bound on the number of roots, and that number itself if it is 0 or 1.
  [[nodiscard]] int most_roots(const T& blur) const {
    int changes = 0;
    T least = abs(terms[0]);
    GRAZE_UNROLL
    for (std::size_t i = 1; i <= degree; ++i) {
      least = abs(terms[i]) < least ? abs(terms[i]) : least;
      changes += static_cast<int>(terms[i] < T{}) ^ static_cast<int>(terms[i - 1] < T{});
    }
    return least > blur ? changes : static_cast<int>(degree) + 1;
  }

 private:
  /// The roots, given the derivative's.
  [[nodiscard]] root_list roots_around(const root_list& turns, const T& blur, const T& noise,
                                       const T& unit) const {
    root_list found;
    T from{};
    T before = terms[0];
    for (std::size_t i = 0; i <= turns.size; ++i) {
      const T& to = i < turns.size ? turns.items[i].t : unit;
      T value = i < turns.size ? at(to)[0] : terms[degree];
      if (i < turns.size && !(abs(value) > blur)) {
        value = {};
        found.items[found.size++] = {to, turns.items[i].multiplicity + 1};
      } else if (sign_of(value) * sign_of(before) < 0) {
        const T guess = from + (to - from) * shifted(before / (before - value) + T{0.5}, -1);
        found.items[found.size++] = {root_between(from, guess, to, sign_of(value) > 0, noise)};
      }
      from = to;
      before = value;
    }
    return found;
  }

  /// Most of the steps only get near to the root, so a long number takes them in fewer bits.
  [[nodiscard]] T root_between(const T& from, T guess, const T& to, bool rises,
                               const T& noise) const {
    if constexpr (std::same_as<T, precise>) {
      if (const int bits = guess.bits() / 4 + limb_bits; bits > 2 * limb_bits) {
        const auto cut = [&](const T& x) { return T{x.exact(), bits}; };
        bernstein brief{.degree = degree};
        for (std::size_t i = 0; i <= degree; ++i) brief.terms[i] = cut(terms[i]);
        const T found =
            brief.root_between(cut(from), cut(guess), cut(to), rises, shifted(T{1}, -bits / 2));
        if (from < found && found < to) guess = {found.exact(), guess.bits()};
      }
    }
    const auto rising = [&](const T& t) {
      const auto [y, slope] = at(t);
      return rises ? std::array{y, slope} : std::array{-y, -slope};
    };
    return rising_root(rising, from, guess, to, noise);
  }

  /// Leaves a multiple of the derivative.
  void differentiate() {
    for (std::size_t i = 0; i < degree; ++i) terms[i] = terms[i + 1] - terms[i];
    terms[degree--] = {};
  }
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
