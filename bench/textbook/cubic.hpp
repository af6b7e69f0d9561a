// The usual test for deforming cloth, in plain doubles: solve the cubic for the times at which four
// points are in one plane, by Cardano's formula, and see whether they meet at each.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "harness/figure.hpp"

namespace textbook {

/// A point and then a triangle, or two edges; at the start and at the end.
struct stencil {
  bool has_face = false;
  std::array<std::array<bench::place, 4>, 2> at{};
};

/// Of a·t³ + b·t² + c·t + d. The rest are -1.
inline std::array<double, 3> cubic_roots(double a, double b, double c, double d) {
  const double tiny = 1e-12 * (std::abs(a) + std::abs(b) + std::abs(c) + std::abs(d));
  if (std::abs(a) <= tiny) {
    if (std::abs(b) <= tiny) return {std::abs(c) <= tiny ? -1 : -d / c, -1, -1};
    const double spread = c * c - 4 * b * d;
    if (spread < 0) return {-1, -1, -1};
    const double half = -(c + std::copysign(std::sqrt(spread), c)) / 2;
    return {half / b, d / half, -1};
  }
  const double shift = b / (3 * a), q = shift * shift - c / (3 * a);
  const double r = shift * shift * shift - shift * c / (2 * a) + d / (2 * a);
  if (r * r >= q * q * q) {
    const double big = -std::copysign(std::cbrt(std::abs(r) + std::sqrt(r * r - q * q * q)), r);
    return {big + (big == 0 ? 0 : q / big) - shift, -1, -1};
  }
  const double angle = std::acos(r / std::sqrt(q * q * q)), size = -2 * std::sqrt(q);
  const auto root = [&](int k) {
    return size * std::cos((angle + 2 * k * std::numbers::pi) / 3) - shift;
  };
  return {root(0), root(1), root(-1)};
}

/// The first time, or 2 for a miss.
inline double cubic_sweep(const stencil& x) {
  using bench::place;
  const auto legs = [&](const std::array<place, 4>& p) {
    return x.has_face ? std::array{p[2] - p[1], p[3] - p[1], p[0] - p[1]}
                      : std::array{p[1] - p[0], p[2] - p[3], p[2] - p[0]};
  };
  const auto [u, v, w] = legs(x.at[0]);
  const auto last = legs(x.at[1]);
  const place du = last[0] - u, dv = last[1] - v, dw = last[2] - w;
  const place still = cross(u, v), mixed = cross(u, dv) + cross(du, v), moving = cross(du, dv);
  double first = 2;
  for (const double t : cubic_roots(dot(moving, dw), dot(moving, w) + dot(mixed, dw),
                                    dot(mixed, w) + dot(still, dw), dot(still, w))) {
    if (!(t >= 0 && t <= 1)) continue;
    const place e = u + du * t, f = v + dv * t, g = w + dw * t, n = cross(e, f);
    const double i = dot(cross(g, f), n) / dot(n, n), j = dot(cross(e, g), n) / dot(n, n);
    if (i >= 0 && j >= 0 && (x.has_face ? i + j : std::max(i, j)) <= 1) first = std::min(first, t);
  }
  return first;
}

}  // namespace textbook
