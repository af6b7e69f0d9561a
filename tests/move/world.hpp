// Bodies and ground for the tests of moves, written in doubles for any scalar.
#pragma once

#include <graze/graze.hpp>
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <concepts>
#include <sstream>
#include <string>
#include <vector>

#include "support/dice.hpp"

namespace graze::moves {

using reference::dice;
using scalars = testing::Types<fixed64, float, double>;

inline double uniform(dice& roll, double low, double high) {
  return low + (high - low) * static_cast<double>(roll.bits() >> 11) * 0x1p-53;
}

template <class S>
double real(const S& x) {
  return scalar_cast<double>(x);
}

template <class S>
S number_of(double x) {
  return scalar_cast<S>(x);
}

template <class S>
vec<S, d2> at(double x, double y) {
  return {number_of<S>(x), number_of<S>(y)};
}

template <class S>
vec<S, d3> at(double x, double y, double z) {
  return {number_of<S>(x), number_of<S>(y), number_of<S>(z)};
}

template <class S>
aabb<S, d2> block(double left, double bottom, double right, double top) {
  return aabb<S, d2>::from_min_max(at<S>(left, bottom), at<S>(right, top));
}

template <class S>
aabb<S, d3> block(const vec<S, d3>& min, const vec<S, d3>& max) {
  return aabb<S, d3>::from_min_max(min, max);
}

template <class S, class D>
double gap_between(const vec<S, D>& p, const vec<S, D>& q) {
  double sum = 0;
  for (std::size_t k = 0; k < D::size; ++k) sum += std::pow(real(p[k]) - real(q[k]), 2);
  return std::sqrt(sum);
}

template <class S, class D>
std::string text_of(const vec<S, D>& p) {
  std::ostringstream out;
  out.precision(17);
  for (std::size_t k = 0; k < D::size; ++k) out << (k == 0 ? "(" : ", ") << real(p[k]);
  return out.str() + ")";
}

/// The spacing of a scalar at that size.
template <class S>
double unit_at(double size) {
  return real(scalar_policy<S>::spacing(number_of<S>(size)));
}

template <class S, class D>
testing::AssertionResult is_near(const vec<S, D>& found, const vec<S, D>& wanted, double most) {
  return testing::AssertionResult{gap_between(found, wanted) <= most}
         << text_of(found) << " instead of " << text_of(wanted);
}

/// A profile in x and y, drawn out from z = -8 to 8.
template <class S>
triangle_mesh<S, d3> extruded(const std::vector<vec<double, d2>>& profile) {
  std::vector<vec<S, d3>> vertices;
  std::vector<int> indices;
  for (const auto& p : profile) {
    const auto i = static_cast<int>(vertices.size());
    vertices.insert(vertices.end(), {at<S>(p.x, p.y, -8), at<S>(p.x, p.y, 8)});
    if (i > 0) indices.insert(indices.end(), {i - 2, i - 1, i, i - 1, i + 1, i});
  }
  return {vertices, indices};
}

/// 1.8 tall and 0.8 wide, with its foot there.
template <class S>
capsule<S, d3> person(double x, double y, double z = 0) {
  return {at<S>(x, y + 0.4, z), at<S>(x, y + 1.4, z), number_of<S>(0.4)};
}

/// The same size, and turned about y.
template <class S>
obb<S, d3> crate(double x, double y, double z = 0) {
  return {at<S>(x, y + 0.9, z),
          {number_of<S>(0.9375), S{0}, number_of<S>(0.3125), S{0}},
          at<S>(0.4, 0.9, 0.4)};
}

template <class Body>
double foot_of(const Body& body) {
  return real(bounds(body).min().y);
}

template <class Body>
double x_of(const Body& body) {
  return real(bounds(body).center().x);
}

}  // namespace graze::moves
