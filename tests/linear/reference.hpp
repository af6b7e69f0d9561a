// Vectors and frames in GMP fractions. It turns by q·v·q*, and so shares no matrix with graze.
#pragma once

#include <graze/linear/anchor.hpp>

#include <gtest/gtest.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "support/dice.hpp"
#include "support/outcome.hpp"

namespace graze::reference {

using V2 = vec<fixed64, d2>;
using V3 = vec<fixed64, d3>;
using R2 = rotation<fixed64, d2>;
using R3 = rotation<fixed64, d3>;

inline constexpr fixed64 highest = std::numeric_limits<fixed64>::max();
inline constexpr fixed64 lowest = std::numeric_limits<fixed64>::lowest();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinite = std::numeric_limits<double>::infinity();

constexpr fixed64 raw(std::int64_t units) { return fixed64::from_raw(units); }

/// w + xi + yj + zk. A vector has no w, and in 2D no z.
struct quaternion {
  exact w{}, x{}, y{}, z{};

  const exact& operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  [[nodiscard]] quaternion conjugate() const { return {w, -x, -y, -z}; }

  friend bool operator==(const quaternion&, const quaternion&) = default;
  friend quaternion operator+(const quaternion& a, const quaternion& b) {
    return {a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend quaternion operator*(const quaternion& a, const exact& k) {
    return {a.w * k, a.x * k, a.y * k, a.z * k};
  }
  friend quaternion operator-(const quaternion& a, const quaternion& b) { return a + b * -1; }
  friend quaternion operator*(const quaternion& a, const quaternion& b) {
    return quaternion{b.w, b.x, b.y, b.z} * a.w + quaternion{-b.x, b.w, -b.z, b.y} * a.x +
           quaternion{-b.y, b.z, b.w, -b.x} * a.y + quaternion{-b.z, -b.y, b.x, b.w} * a.z;
  }
  friend exact dot(const quaternion& a, const quaternion& b) { return (a * b.conjugate()).w; }
  friend quaternion cross(const quaternion& a, const quaternion& b) {
    return (a * b - b * a) * (exact{1} / 2);
  }
};

inline exact norm(const quaternion& q) { return dot(q, q); }

inline quaternion turned(const quaternion& q, const quaternion& v) {
  return q * v * q.conjugate() * (1 / norm(q));
}

/// Enough places to round as the true root does, for any scalar but `double`.
inline exact length(const quaternion& v) { return root_of(norm(v), 600); }

template <Scalar S, Dimension D>
quaternion exact_of(const vec<S, D>& v) {
  return {0, exact_of(v.x), exact_of(v.y), D::size == 3 ? exact_of(v[2]) : exact{0}};
}

template <Scalar S, Dimension D>
quaternion exact_of(const rotation<S, D>& q) {
  return {exact_of(q.w()), exact_of(q.x()), exact_of(q.y()), exact_of(q.z())};
}

template <Scalar S, Dimension D>
quaternion to_world(const pose<S, D>& frame, const quaternion& local) {
  return turned(exact_of(frame.rotation()), local) + exact_of(frame.position());
}

template <Scalar S, Dimension D>
quaternion to_local(const pose<S, D>& frame, const quaternion& world) {
  return turned(exact_of(frame.rotation()).conjugate(), world - exact_of(frame.position()));
}

template <Scalar S, Dimension D>
quaternion local_point(const anchor<S, D>& p) {
  const exact unit = std::floating_point<S> ? exact{1} : exact_of(std::numeric_limits<S>::min());
  return exact_of(p.local()) + exact_of(p.remainder()) * unit + exact_of(p.beyond()) * 16;
}

template <Scalar S, Dimension D>
quaternion exact_of(const anchor<S, D>& p) {
  return to_world(p.frame(), local_point(p));
}

/// Whether `found` is `wanted` rounded, bit for bit, or else `out_of_range` with good reason.
template <Scalar S, Dimension D>
testing::AssertionResult is_rounded(const result<vec<S, D>>& found, const quaternion& wanted,
                                    rounding mode = rounding::nearest) {
  for (std::size_t k = 0; k < D::size; ++k) {
    const measured<S> part = rounded<S>(wanted[k], mode);
    if (!found && part.saturated) return same(result<S>{found.error()}, part);
    if (!found) continue;
    if (auto outcome = same(measured<S>{(*found)[k]}, part); !outcome) return outcome;
  }
  return testing::AssertionResult{found.has_value()} << message(found.error());
}

template <Scalar S, Dimension D>
testing::AssertionResult is_rounded(const vec<S, D>& found, const quaternion& wanted,
                                    rounding mode = rounding::nearest) {
  return is_rounded(result<vec<S, D>>{found}, wanted, mode);
}

/// Vectors and frames, of everyday size, from the whole range, or near its ends.
template <Scalar S, Dimension D>
struct frame_dice : dice {
  S number() { return one_in(2) ? any<S>() : sized<S>(6); }

  vec<S, D> vector() {
    const int kind = between(0, 4);
    return detail::make_vec<D>([&](std::size_t) -> S {
      if (kind == 0) return std::numeric_limits<S>::max() * sized<S>(0);
      return kind % 2 == 0 ? any<S>() : sized<S>(6);
    });
  }

  /// Of any norm, and often with components that are 0 or ±1.
  rotation<S, D> turn() {
    for (;;) {
      const int power = one_in(2) ? 0 : between(-30, 0);
      typename rotation<S, D>::component_array parts;
      for (S& part : parts) part = one_in(4) ? S(between(-1, 1)) : sized<S>(power);
      if (const auto q = rotation<S, D>::try_from_components(parts)) return *q;
    }
  }

  pose<S, D> frame() { return {vector(), turn()}; }
};

}  // namespace graze::reference
