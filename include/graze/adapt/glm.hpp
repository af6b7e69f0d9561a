// GLM's vectors, quaternions and matrices, and `fixed<I, F>` as their scalar.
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

template <glm::length_t N, graze::Scalar S, glm::qualifier Q>
struct graze::adapter<glm::mat<N, N, S, Q>> {
  static constexpr auto to_graze(const glm::mat<N, N, S, Q>& m) {
    return detail::make_matrix<S, std::size_t{N}, glm::length_t>(
        [&](glm::length_t row, glm::length_t column) { return m[column][row]; });
  }
};

// GLM's own `+=` would take graze's vector for a scalar. With clang, only a function that is no
// template outranks it.
// NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define GRAZE_GLM_UPDATE(op, S, N)                                               \
  inline glm::vec<N, S>& operator op(glm::vec<N, S>& a, const vec<S, d##N>& b) { \
    return a op from_graze<glm::vec<N, S>>(b);                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define GRAZE_GLM_UPDATES(S) \
  GRAZE_GLM_UPDATE(+=, S, 2) \
  GRAZE_GLM_UPDATE(+=, S, 3) GRAZE_GLM_UPDATE(-=, S, 2) GRAZE_GLM_UPDATE(-=, S, 3)

namespace graze {

GRAZE_GLM_UPDATES(float)
GRAZE_GLM_UPDATES(double)
GRAZE_GLM_UPDATES(fixed64)
GRAZE_GLM_UPDATES(fixed32)

}  // namespace graze

#undef GRAZE_GLM_UPDATES
#undef GRAZE_GLM_UPDATE

// GLM's geometric functions refuse what is not floating point.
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
  const auto sum = [](const auto& w, const auto& v, const auto& other_w, const auto& other_v) {
    return w * other_w + v.x * other_v.x + v.y * other_v.y + v.z * other_v.z;
  };
  return graze::detail::in_steps(sum, a.w, graze::vec{a.x, a.y, a.z}, b.w,
                                 graze::vec{b.x, b.y, b.z});
}

template <int I, int F, qualifier Q>
constexpr graze::fixed<I, F> length(const qua<graze::fixed<I, F>, Q>& q) {
  const graze::fixed<I, F> squared = dot(q, q);
  if (!graze::detail::is_range_end(squared, false)) return graze::sqrt(squared);
  return graze::exact_value(
      [](auto lift, const auto& w, const auto& v) {
        const auto size = square(lift(w)) + length_squared(lift(v));
        return graze::number::surd{graze::number::zero{}, graze::number::one{}, size,
                                   graze::number::one{}};
      },
      q.w, graze::vec{q.x, q.y, q.z});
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
