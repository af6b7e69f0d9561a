// Runs a formula whose degree is too high for fixed widths: in the filter, and then in dyadic
// numbers. Either way it sees one number type, and its inputs share one divisor.
#pragma once

#include <graze/query/curved/source.hpp>

#include <array>
#include <concepts>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::cuts {

using curved::triple;
using number::dyadic;

template <class T>
using root = number::surd<T, T, T, T>;

template <class T>
using root_point = surd_vec<T, T, T, T, 3>;

/// Up to N vectors, each times `unit`.
template <class T, std::size_t N>
struct inputs {
  std::array<triple<T>, N> at{};
  T unit{number::one{}};
  std::size_t size = 0;

  /// Appends v / weight.
  template <class Column, class Weight = number::one>
  void add(const Column& v, const Weight& weight = {}) {
    if constexpr (std::same_as<T, dyadic>) {
      add_exactly(curved::exact_vector_of(v, weight, unit.home()));
    } else {
      at[size++] = number::per_axis<3>([&](const auto& x) { return T{x} / T{weight}; }, v);
    }
  }

 private:
  void add_exactly(const curved::exact_vector& v) {
    const bool shared = sign_of(v.d - unit) == 0;
    for (std::size_t i = 0; i < size && !shared; ++i) at[i] = at[i] * v.d;
    at[size++] = shared ? v.a : v.a * unit;
    if (!shared) unit = unit * v.d;
  }
};

template <Scalar S, std::size_t N, class Gather, class Finish>
GRAZE_NOINLINE auto solve_exactly(const Gather& gather, const Finish& finish) {
  number::stack_arena<> room;
  bool never = false;
  const auto lift = curved::truthful_lifter<S>(never);
  inputs<dyadic, N> given{.unit = dyadic{dyadic{1, 0}.view(), &room}};
  gather(lift, given);
  if constexpr (ExactScalar<S>) {
    return finish(lift, given);
  } else {
    return finish(lift.inner, given);
  }
}

/// `finish(lift, inputs)` for the inputs that `gather(lift, inputs)` adds.
template <Scalar S, std::size_t N, class Gather, class Finish>
auto solve(const Gather& gather, const Finish& finish) {
  return search<S>([&](auto lift) {
    if constexpr (decltype(lift)::is_filter) {
      inputs<number::tracked, N> given;
      gather(lift, given);
      return finish(lift, given);
    } else {
      return solve_exactly<S, N>(gather, finish);
    }
  });
}

/// x / unit
template <Scalar S, class Lift, class T>
measured<S> rounded(Lift lift, const root<T>& x, const T& unit) {
  const auto found = lift.round(root<T>{x.a, x.b, x.c, x.d * unit});
  return {S{found.value}, found.saturated};
}

template <Scalar S, class Lift, class T>
measured<vec<S, d3>> rounded(Lift lift, const root_point<T>& p, const T& unit) {
  measured<vec<S, d3>> out;
  for (std::size_t k = 0; k < 3; ++k) {
    const measured<S> part = rounded<S>(lift, p[k], unit);
    out.value[k] = part.value;
    out.saturated = out.saturated || part.saturated;
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::cuts
