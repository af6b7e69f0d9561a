// The ladder of the closed forms. They are homogeneous, and their inputs are known beforehand,
// which allows a leaner filter and, for ties, integers of one word.
//
// Their locals are not const: g++ keeps a const aggregate in memory, which costs up to a third.
//
// The static filter is a `double`, or for the simplest `float` formulas a `float`, beside the
// logarithm of its bound. The integers start at one word, and leave out rotations that turn
// nothing. They take inputs that fit 59 bits, or for `float` 50, in steps of one power of two. The
// scalar's own ladder takes the rest.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scalar/ladder.hpp>
#include <graze/scalar/quick_lift.hpp>

#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <class T>
constexpr bool is_turned(const T& shape) {
  if constexpr (Is<T, obb>) {
    return !shape.rotation().is_identity();
  } else {
    return false;
  }
}

template <class F, class A, class B>
GRAZE_NOINLINE constexpr auto settle_at_length(const F& formula, const A& a, const B& b) {
  using S = scalar_of<A>;
  const auto whole = [&](auto lift) { return formula(lift, a, b); };
  if constexpr (Ieee<S>) {
    return search<S>(whole);
  } else {
    return exactly<S>(whole);
  }
}

/// Floating-point shapes are scaled by a power of two into fixed-point ones, if that is exact.
template <bool Unturned, class F, class A, class B>
auto settle_on_grid(F formula, const A& a, const B& b) {
  using S = scalar_of<A>;
  number::limb excess = 0;
  if constexpr (Fixed<S>) {
    auto answer = formula(grid_lifter<S, true, Unturned>{excess}, a, b);
    if ((excess >> number::step_bits) == 0) return answer;
  } else if constexpr (number::can_count_steps) {
    using count = fixed<64 - number::step_bits, number::step_bits>;
    number::step_counter<S> counter;
    counter.cover(a);
    counter.cover(b);
    auto p = counter.template count<typename A::template with_scalar<count>>(a);
    auto q = counter.template count<typename B::template with_scalar<count>>(b);
    if (counter.is_exact()) return formula(grid_lifter<count, false, Unturned>{excess}, p, q);
  }
  return settle_at_length(formula, a, b);
}

/// Not flattened, since a rotation makes the numbers, and so the code, far longer.
template <class F, class A, class B>
GRAZE_NOINLINE auto settle_turned(F formula, const A& a, const B& b) {
  return settle_on_grid<false>(formula, a, b);
}

template <class F, class A, class B>
GRAZE_NOINLINE GRAZE_FLATTEN auto settle_tie(F formula, const A& a, const B& b) {
#ifdef GRAZE_COUNT_STAGES
  ++escalations;
#endif
  if constexpr (Is<A, obb> || Is<B, obb>) {
    if (is_turned(a) || is_turned(b)) return settle_turned(formula, a, b);
  }
  return settle_on_grid<true>(formula, a, b);
}

/// The formula's answer, if the filter is sure of it.
template <floats_in Width, class F, class A, class B>
GRAZE_FLATTEN constexpr auto filter_statically(F formula, const A& a, const B& b) {
  using S = scalar_of<A>;
  if constexpr (Machine<S> && number::filter_enabled) {
    bool doubt = false;
    const static_filter_lifter<S, Width> lift{doubt};
    using found = std::optional<decltype(formula(lift, a, b))>;
    if (std::is_constant_evaluated()) return found{};
    const auto answer = formula(lift, a, b);
    if (doubt) [[unlikely]] {
      return found{};
    }
    return found{answer};
  } else {
    return std::optional<bool>{};
  }
}

/// The true value of `formula(lift, a, b)`, which lifts nothing but the shapes' stored numbers. It
/// must be homogeneous in lengths and in each rotation, and take the same shapes in any scalar.
template <floats_in Width = floats_in::doubles, class F, class A, class B>
constexpr auto settle(F formula, const A& a, const B& b) {
  if constexpr (Machine<scalar_of<A>> && number::filter_enabled) {
    if (std::is_constant_evaluated()) return settle_at_length(formula, a, b);
    auto sure = filter_statically<Width>(formula, a, b);
    return sure ? *sure : settle_tie(formula, a, b);
  } else {
    return decide<scalar_of<A>>(formula, a, b);
  }
}

}  // namespace GRAZE_PER_TARGET::detail
