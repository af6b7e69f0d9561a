// A user's scalar, with nothing written for printing or saving.
#pragma once

#include <graze/scalar/fixed.hpp>

namespace game {

struct ticks {
  int count = 0;

  constexpr ticks() = default;
  constexpr explicit ticks(int n) : count(n) {}

  friend constexpr auto operator<=>(ticks, ticks) = default;
  friend constexpr ticks operator-(ticks x) { return ticks{-x.count}; }
  friend constexpr ticks operator+(ticks a, ticks b) { return ticks{a.count + b.count}; }
  friend constexpr ticks operator-(ticks a, ticks b) { return ticks{a.count - b.count}; }
  friend constexpr ticks operator*(ticks a, ticks b) { return ticks{a.count * b.count}; }
  friend constexpr ticks operator/(ticks a, ticks b) { return ticks{a.count / b.count}; }
};

}  // namespace game

template <>
struct graze::scalar_policy<game::ticks> {
  using ladder = ladder_of<exact_stage>;

  static constexpr auto enter(exact_stage, game::ticks x) {
    return number::wide<32>::from_raw(x.count);
  }

  static constexpr measured<game::ticks> round(const auto& x, rounding mode) {
    const auto found = scalar_policy<fixed<32, 0>>::round(x, mode);
    return {game::ticks{found.value.raw()}, found.saturated};
  }

  static constexpr game::ticks spacing(game::ticks) { return game::ticks{1}; }
};
