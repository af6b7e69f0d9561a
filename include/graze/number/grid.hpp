// Correct rounding onto a finite set of binary values, by exact comparison.
#pragma once

#include <graze/number/error.hpp>
#include <graze/number/estimate.hpp>
#include <graze/number/surd.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>

#include <graze/number/hide_macros.hpp>

namespace GRAZE_PER_TARGET::number {

/// The values of a scalar, numbered in order from `lowest` to `highest`, even ones even.
/// `at(k)` is value k; `halfway(k, side)` lies between k and k + side, also at the ends; and
/// `near(x)` is the number of a value close to an estimate.
template <class G>
concept Grid = requires(std::int64_t k, estimate x) {
  { G::lowest } -> std::convertible_to<std::int64_t>;
  { G::highest } -> std::convertible_to<std::int64_t>;
  { G::at(k) } -> Number;
  { G::halfway(k, 1) } -> Number;
  { G::near(x) } -> std::same_as<std::int64_t>;
};

/// The number of the value that x rounds to. To nearest, it saturates if that would lie past an
/// end; down or up, if x itself does.
template <Grid G, Number A, Number B, Number C, Number D>
GRAZE_NOINLINE constexpr measured<std::int64_t> round_onto(const surd<A, B, C, D>& x,
                                                           rounding mode) {
  // On what is no surd, the search below would cross the whole grid.
  if (sign_of(x.d) == 0) detail::raise(errc::division_by_zero);
  if (sign_of(x.d) < 0 || sign_of(x.c) < 0) detail::raise(errc::outside_domain);

  const auto compare = [&](const auto& y) { return sign_of(x.a - y * x.d, x.b, x.c); };
  const auto end = [](int side) { return side > 0 ? G::highest : G::lowest; };

  std::int64_t k = G::near(estimate_of(x.a, x.b, x.c) / estimate_of(x.d));
  if constexpr (requires { G::corrected(k, estimate{}); }) {
    // The grid is finer than a double, so the estimate may be thousands of steps off.
    k = G::corrected(k, estimate_of(x.a - G::at(k) * x.d, x.b, x.c) / estimate_of(x.d));
  }
  for (const int side : {1, -1}) {
    while (side * compare(G::halfway(k, side)) + (k & 1) > 0) {
      if (k == end(side)) return {k, true};
      k += side;
    }
  }
  if (mode == rounding::nearest) return {k};
  const int rest = compare(G::at(k));
  if (rest != 0 && k == end(rest)) return {k, true};
  return {rest == (mode == rounding::up ? 1 : -1) ? k + rest : k};
}

}  // namespace GRAZE_PER_TARGET::number

#include <graze/number/restore_macros.hpp>
