// Polynomials of a fixed degree, as their terms from the constant one up.
//
// Where the terms are `tracked`, each is first given the error of all the roundings that it will
// pass through. Values and errors then go their own ways, which takes fewer steps.
#pragma once

#include <graze/number/arithmetic.hpp>

#include <array>
#include <cstddef>
#include <functional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

template <class Terms, Number T, class Read = std::identity>
T value_of(const Terms& p, const T& x, const Read& read = {}) {
  T out = read(p.back());
  for (std::size_t i = p.size() - 1; i-- > 0;) out = out * x + read(p[i]);
  return out;
}

template <Number T, std::size_t N>
std::array<tracked, N> nearby(const std::array<T, N>& p) {
  std::array<tracked, N> out;
  for (std::size_t i = 0; i < N; ++i) out[i] = nearby(p[i]);
  return out;
}

template <Number T, std::size_t N>
std::array<T, N> difference_of(std::array<T, N> p, const std::array<T, N>& q) {
  for (std::size_t i = 0; i < N; ++i) p[i] = p[i] - q[i];
  return p;
}

template <Number T, std::size_t N, std::size_t M>
GRAZE_WHOLE std::array<T, N + M - 1> product_of(const std::array<T, N>& p,
                                                const std::array<T, M>& q) {
  std::array<T, N + M - 1> out{};
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t j = 0; j < M; ++j) {
      if (!is_known_zero(p[i]) && !is_known_zero(q[j])) out[i + j] = out[i + j] + p[i] * q[j];
    }
  }
  return out;
}

/// With the error of that many roundings to come. Unless it is a true zero, that is so large that
/// the product of two cannot underflow.
constexpr tracked before_roundings(tracked x, std::size_t count) {
  const double floor = x.slip <= 0 ? 0 : underflow_margin;
  return blurred(x, static_cast<double>(count) * roundoff * absolute(x.value) + floor);
}

template <std::size_t N, std::size_t M>
GRAZE_WHOLE std::array<tracked, N + M - 1> product_of(const std::array<tracked, N>& p,
                                                      const std::array<tracked, M>& q) {
  std::array<tracked, M> second;
  GRAZE_UNROLL
  for (std::size_t j = 0; j < M; ++j) second[j] = before_roundings(q[j], N < M ? N : M);
  std::array<tracked, N + M - 1> out{};
  GRAZE_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    const tracked a = before_roundings(p[i], 0);
    GRAZE_UNROLL
    for (std::size_t j = 0; j < M; ++j) {
      const tracked& b = second[j];
      out[i + j].value += a.value * b.value;
      out[i + j].slip += (absolute(a.value) + a.slip) * b.slip + absolute(b.value) * a.slip;
    }
  }
  return out;
}

struct tangent {
  /// At the middle of the place.
  tracked value;
  /// All over it.
  tracked slope;
};

/// For a place whose middle is from 0 to 1, and which ends before 2.
template <std::size_t N>
GRAZE_WHOLE tangent tangent_of(const std::array<tracked, N>& p, tracked place) {
  const double x = place.value, most = x + place.slip;
  double value = 0, slope = 0, error = 0, slope_error = 0;
  // Of the polynomial of the terms' sizes, whose second derivative is twice `bend`.
  double size = 0, steepness = 0, bend = 0;
  GRAZE_UNROLL
  for (std::size_t k = 1; k <= N; ++k) {
    const tracked& term = p[N - k];
    slope = slope * x + value;
    value = value * x + term.value;
    slope_error = slope_error * most + error;
    error = error * most + term.slip;
    bend = bend * most + steepness;
    steepness = steepness * most + size;
    size = size * most + absolute(term.value);
  }
  // Term i passes through 2i + 1 roundings at most.
  const double lost = roundoff * (size + 2 * steepness * most);
  const double slope_lost = roundoff * (3 * steepness + 4 * bend * most);
  return {
      tracked::within(value, error + lost + underflow_margin),
      tracked::within(slope, slope_error + slope_lost + 2 * bend * place.slip + underflow_margin)};
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
