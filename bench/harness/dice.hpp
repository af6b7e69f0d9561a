// Random numbers, places and rotations that every scalar holds exactly.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "figure.hpp"

namespace bench {

inline constexpr double unit = 0x1p-20;

/// A whole quaternion of this squared norm turns multiples of it into whole numbers.
inline constexpr int slope_norm = 5 * 13 * 17;

inline double snapped(double x, double step) { return std::round(x / step) * step; }

inline const std::vector<quaternion>& slopes() {
  static const auto all = [] {
    std::vector<quaternion> out;
    constexpr int side = 67;
    for (int i = 0; i < side * side * side; ++i) {
      const int x = i % side - 33, y = i / side % side - 33, z = i / side / side - 33;
      const double w = std::sqrt(std::max(slope_norm - x * x - y * y - z * z, 0));
      if (w > 0 && w == std::floor(w)) out.push_back({w, 1.0 * x, 1.0 * y, 1.0 * z});
    }
    return out;
  }();
  return all;
}

/// Random numbers that are multiples of a step.
class dice {
 public:
  dice(unsigned seed, bool flat, double step = unit) : random_(seed), flat_(flat), step_(step) {}

  double share() { return static_cast<double>(random_() >> 11) * 0x1p-53; }
  bool coin() { return share() < 0.5; }
  int whole(int low, int high) { return low + static_cast<int>(share() * (high - low + 1)); }
  double number(double low, double high) { return snapped(low + (high - low) * share(), step_); }
  double size() { return number(0.5, 1.5); }
  place sizes() { return {size(), size(), size()}; }

  place within(double range) {
    return {number(-range, range), number(-range, range), flat_ ? 0 : number(-range, range)};
  }

  place level(double range, double y) {
    const place p = within(range);
    return {p.x, y, p.z};
  }

  place on_sphere(double radius) {
    for (;;) {
      const place p = within(1);
      if (p.length() > 1 || p.length() < 0.1) continue;
      const place q = p * (radius / p.length());
      return {snapped(q.x, step_), snapped(q.y, step_), snapped(q.z, step_)};
    }
  }

  quaternion rotation() {
    for (;;) {
      const place p = within(1);
      const quaternion q =
          flat_ ? quaternion{p.x, 0, 0, p.y} : quaternion{number(-1, 1), p.x, p.y, p.z};
      if (q.norm() > 1 || q.norm() < 0.01) continue;
      const auto [w, x, y, z] = q.unit();
      return {snapped(w, unit), snapped(x, unit), snapped(y, unit), snapped(z, unit)};
    }
  }

  /// One of `slopes`; if `level`, about y.
  quaternion slope(bool level) {
    if (level && flat_) return {};
    for (;;) {
      const auto& q = slopes()[random_() % slopes().size()];
      if (flat_ ? q.x == 0 && q.y == 0 : !level || (q.x == 0 && q.z == 0)) return q;
    }
  }

  /// Half a unit or so along the floor, and if `square`, along an axis.
  place across(bool square) {
    const double x = number(0.3, 0.7);
    if (flat_) return {x, 0, 0};
    if (square) return coin() ? place{x, 0, 0} : place{0, 0, x};
    return {x, 0, number(-0.5, 0.5)};
  }

 private:
  std::mt19937_64 random_;
  bool flat_;
  double step_;
};

}  // namespace bench
