// Rounds a value that is known to within an error, or notes that it cannot.
#pragma once

#include <graze/query/quick/placement.hpp>

#include <optional>

namespace graze::detail::quick {

/// Its answers stand only if it is not in `doubt` afterwards, as it is near a tie or the range's
/// end.
template <Quick S>
class rounder {
  using form = quick_form<S>;

 public:
  bool doubt = false;

  S operator()(double x, double error) {
    const auto guess = form::guess(S{0}, x);
    const bool fits = guess && is_nearest(*guess, x - form::rough(*guess),
                                          error + 4 * number::roundoff * number::absolute(x));
    doubt = doubt || !fits;
    return guess.value_or(S{0});
  }

  /// base + x·2^power
  S operator()(fine x, double error, int power, const S& base = S{0}) {
    return settle(x, error, power, base).value;
  }

  two_terms<S> in_two_terms(fine x, double error, int power) {
    constexpr double finer = number::power_of_two(-remainder_power<S>());
    const auto [value, rest] = settle(x, error, power, S{0});
    return {value, (*this)(rest * finer, error * finer)};
  }

 private:
  struct settled {
    S value;
    double rest;
  };

  static bool is_nearest(const S& guess, double rest, double error) {
    return number::absolute(rest) + error < form::half_step(guess) * (1 - 0x1p-40);
  }

  /// A double may lack the digits to guess right, and then what is left over mends the guess.
  GRAZE_WHOLE settled settle(fine x, double error, int power, const S& base) {
    const double unit = number::power_of_two(power);
    settled out{base, to_double(x) * unit};
    for (int turn = 0; turn < 2; ++turn) {
      const auto guess = form::guess(out.value, out.rest);
      if (!guess || !(number::absolute(form::rough(base, *guess)) < 64 * unit)) break;
      out = {*guess, to_double(x - reader<fine, S>{power}(base, *guess)) * unit};
      if (is_nearest(out.value, out.rest, error)) [[likely]] {
        return out;
      }
    }
    doubt = true;
    return {S{0}, 0};
  }
};

}  // namespace graze::detail::quick
