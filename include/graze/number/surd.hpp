// Signs of expressions with square roots, taken by cases so that no root is ever computed.
#pragma once

#include <graze/number/config.hpp>
#include <graze/number/constant.hpp>

namespace GRAZE_PER_TARGET::number {

/// a / d as a surd, for d > 0.
template <Number A, Number D = one>
constexpr surd<A, zero, zero, D> quotient(const A& a, const D& d = {}) {
  return {a, {}, {}, d};
}

/// The sign of a + b, given their signs and a way to find that of a² - b².
template <std::invocable SquareSign>
constexpr int sign_of_sum(int a, int b, const SquareSign& squares) {
  if (a == 0) return b;
  return b == 0 || a == b ? a : a * squares();
}

/// The sign of a + b√c, for c ≥ 0. Out of line, because the squares are long on the stack.
template <Number A, Number B, Number C>
GRAZE_NOINLINE constexpr int sign_of(const A& a, const B& b, const C& c) {
  return sign_of_sum(sign_of(a), sign_of(b) * sign_of(c),
                     [&] { return sign_of(a * a - b * b * c); });
}

/// The sign of a + b√c + d√e, for c, e ≥ 0.
template <Number A, Number B, Number C, Number D, Number E>
GRAZE_NOINLINE constexpr int sign_of(const A& a, const B& b, const C& c, const D& d, const E& e) {
  return sign_of_sum(sign_of(a, b, c), sign_of(d) * sign_of(e),
                     [&] { return sign_of(a * a + b * b * c - d * d * e, scaled<1>(a * b), c); });
}

}  // namespace GRAZE_PER_TARGET::number
