// GLM's vectors and quaternions, and `fixed<I, F>` as their scalar.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/adapt.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>

template <glm::length_t N, graze::Scalar S, glm::qualifier Q>
  requires(N == 2 || N == 3)
struct graze::adapter<glm::vec<N, S, Q>> {
  using host = glm::vec<N, S, Q>;
  using native = vec<S, detail::dimension_for<std::size_t{N}>>;

  static constexpr native to_graze(const host& v) {
    if constexpr (N == 2) {
      return {v.x, v.y};
    } else {
      return {v.x, v.y, v.z};
    }
  }

  static constexpr host from_graze(const native& v) {
    if constexpr (N == 2) {
      return host(v.x, v.y);
    } else {
      return host(v.x, v.y, v.z);
    }
  }
};

template <graze::Scalar S, glm::qualifier Q>
struct graze::adapter<glm::qua<S, Q>> {
  static constexpr rotation<S, d3> to_graze(const glm::qua<S, Q>& q) {
    return rotation_from_quaternion(q.w, q.x, q.y, q.z);
  }

  static constexpr glm::qua<S, Q> from_graze(const rotation<S, d3>& q) {
    const auto [w, x, y, z] = unit_quaternion(q);
    // By name, since the constructor's order depends on GLM's settings.
    glm::qua<S, Q> out(w, w, w, w);
    out.x = x;
    out.y = y;
    out.z = z;
    return out;
  }
};

// GLM's geometric functions refuse what is not floating point. For vectors, these round once.
namespace glm {

template <length_t N, int I, int F, qualifier Q>
  requires(N == 2 || N == 3)
constexpr graze::fixed<I, F> dot(const vec<N, graze::fixed<I, F>, Q>& a,
                                 const vec<N, graze::fixed<I, F>, Q>& b) {
  return graze::dot(graze::to_graze(a), graze::to_graze(b));
}

template <length_t N, int I, int F, qualifier Q>
  requires(N == 2 || N == 3)
constexpr graze::fixed<I, F> length(const vec<N, graze::fixed<I, F>, Q>& v) {
  return graze::length(graze::to_graze(v));
}

template <length_t N, int I, int F, qualifier Q>
  requires(N == 2 || N == 3)
constexpr vec<N, graze::fixed<I, F>, Q> normalize(const vec<N, graze::fixed<I, F>, Q>& v) {
  return graze::normalize(graze::to_graze(v));
}

template <int I, int F, qualifier Q>
constexpr graze::fixed<I, F> dot(const qua<graze::fixed<I, F>, Q>& a,
                                 const qua<graze::fixed<I, F>, Q>& b) {
  return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
}

template <int I, int F, qualifier Q>
constexpr graze::fixed<I, F> length(const qua<graze::fixed<I, F>, Q>& q) {
  return graze::sqrt(dot(q, q));
}

// A specialisation, since GLM's own calls to `glm::cross` would miss an overload.
template <int I, int F, qualifier Q, bool Aligned>
struct detail::compute_cross<graze::fixed<I, F>, Q, Aligned> {
  using vector = vec<3, graze::fixed<I, F>, Q>;

  static constexpr vector call(const vector& a, const vector& b) {
    return graze::cross(graze::to_graze(a), graze::to_graze(b));
  }
};

}  // namespace glm

#include <graze/number/restore_macros.hpp>
