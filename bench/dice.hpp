// Random shapes. Every number is a multiple of 2^-20 below 16, so each scalar stores the same one.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scalar/cast.hpp>

#include <array>
#include <cmath>
#include <random>

namespace bench {

using graze::d3;

template <graze::Scalar S>
class dice {  // NOLINT(cert-msc51-cpp): every scalar must get the same shapes.
 public:
  using scalar = S;
  using vec = graze::vec<S, d3>;

  S number(double low, double high) { return stored(low + (high - low) * unit()); }
  S size() { return number(0.5, 1.5); }
  vec place(double range) {
    return {number(-range, range), number(-range, range), number(-range, range)};
  }
  /// A place at the given height.
  vec level(double range, const S& y) { return {number(-range, range), y, number(-range, range)}; }
  vec sizes() { return {size(), size(), size()}; }

  vec on_sphere(double radius) {
    const auto [x, y, z, w] = unit_among({1, 1, 1, 0});
    return {stored(x * radius), stored(y * radius), stored(z * radius)};
  }

  graze::rotation<S, d3> rotation() { return rotation_among({1, 1, 1, 1}); }
  /// About the y axis.
  graze::rotation<S, d3> yaw() { return rotation_among({1, 0, 1, 0}); }

  graze::ball<S, d3> ball(double range) { return {place(range), size()}; }
  graze::obb<S, d3> obb(double range) { return {place(range), rotation(), sizes()}; }

  graze::aabb<S, d3> aabb(double range) {
    const vec center = place(range);
    const vec half = sizes();
    return graze::aabb<S, d3>::from_min_max(center - half, center + half);
  }

  graze::capsule<S, d3> capsule(double range) {
    const vec center = place(range);
    const vec half = place(1);
    return {center - half, center + half, number(0.25, 0.75)};
  }

  graze::triangle<S, d3> triangle(double range) {
    const vec center = place(range);
    return {center + place(2), center + place(2), center + place(2)};
  }

  /// From afar, reaching a place near `target` at t = 1.
  graze::ray<S, d3> ray_at(const vec& target, double spread) {
    const vec origin = on_sphere(6);
    return {origin, target + place(spread) - origin};
  }

  static S stored(double x) { return graze::scalar_cast<S>(std::round(x * 0x1p20) * 0x1p-20); }

 private:
  double unit() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  /// A uniform unit vector in the components that are marked 1.
  std::array<double, 4> unit_among(const std::array<double, 4>& used) {
    for (;;) {
      std::array<double, 4> v = used;
      double size = 0;
      for (double& x : v) {
        x *= 2 * unit() - 1;
        size += x * x;
      }
      if (size > 1 || size < 0.01) continue;
      for (double& x : v) x /= std::sqrt(size);
      return v;
    }
  }

  graze::rotation<S, d3> rotation_among(const std::array<double, 4>& used) {
    const auto [w, x, y, z] = unit_among(used);
    return {stored(w), stored(x), stored(y), stored(z)};
  }

  std::mt19937_64 random_;
};

}  // namespace bench
