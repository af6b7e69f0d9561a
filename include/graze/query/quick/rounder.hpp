// Rounds a value that is known to within an error, or notes that it cannot.
#pragma once

#include <graze/linear/anchor.hpp>
#include <graze/query/quick/reader.hpp>

#include <concepts>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

/// Converts to what `make()` returns, so that `emplace` builds that in place, with no copy.
template <class Make>
struct made_by {
  Make make;

  operator decltype(make())() const { return make(); }  // NOLINT(google-explicit-constructor)
};

template <class Make>
made_by(Make) -> made_by<Make>;

/// Its answers stand only if it is not in `doubt` afterwards, as it is near a tie or the range's
/// end.
template <Quick S>
class rounder {
  using form = quick_form<S>;

 public:
  bool doubt = false;

  S operator()(double x, double error) {
    const auto guess = form::guess(S{0}, x);
    if (!guess) return lost().value;
    return checked({*guess, x - form::rough(*guess)},
                   error + 4 * number::roundoff * number::absolute(x))
        .value;
  }

  /// base + x·2^power
  S operator()(fine x, double error, int power, const S& base = S{0}) {
    return settle(x, error, power, base).value;
  }

  template <std::size_t N>
  GRAZE_WHOLE auto heading(const column<fine, N>& normal, double error) {
    vec<S, dimension_for<N>> out;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) out[k] = settle(normal[k], error, 0, S{0}).value;
    return out;
  }

  /// For the point x·2^power of `frame`. Where `held` has the axis's bit, it is `stored - zero`.
  /// No bound could show a float to be exact, so those must be known.
  template <Dimension D>
  GRAZE_WHOLE anchor<S, D> anchor_in(const pose<S, D>& frame, const column<fine, D::size>& x,
                                     double error, int power, unsigned held = 0,
                                     const vec<S, D>& zero = {}, const vec<S, D>& stored = {}) {
    constexpr double finer = number::power_of_two(-remainder_power<S>());
    vec<S, D> local, remainder;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < D::size; ++k) {
      if constexpr (std::same_as<S, float>) {
        if (const auto known =
                (held >> k & 1) != 0 ? difference(zero[k], stored[k]) : std::nullopt) {
          local[k] = known->value;
          remainder[k] = known->remainder;
          continue;
        }
      }
      const auto [value, rest] = settle(x[k], error, power, S{0});
      local[k] = value;
      remainder[k] = (*this)(rest * finer, (error + form::blur) * finer);
    }
    return {frame, local, remainder};
  }

 private:
  GRAZE_NOINLINE static auto difference(S from, S to) { return form::difference(from, to); }

  rounded<S> lost() {
    doubt = true;
    return {};
  }

  rounded<S> checked(const rounded<S>& x, double error) {
    doubt |= !(number::absolute(x.rest) + error < form::half_step(x.value) * (1 - 0x1p-40));
    return x;
  }

  rounded<S> settle(fine x, double error, int power, const S& base) {
    const auto found = form::nearest(x, power, base);
    return found ? checked(*found, error) : lost();
  }
};

/// A gap that is known to within `error`, as a distance.
template <Quick S>
std::optional<S> rounded_gap(double gap, double error) {
  // Fixed point can round zero like any other value, which spares it a branch.
  if (Ieee<S> && gap < -error) return S{0};
  rounder<S> round;
  const S out = round(gap < 0 ? 0 : gap, error);
  return round.doubt ? std::nullopt : std::optional{out};
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
