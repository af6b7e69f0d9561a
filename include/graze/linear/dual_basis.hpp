// Coordinates and projections in the span of up to N vectors, without division.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/config.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// For independent vectors e₀…, the vectors d₀… of their span with dᵢ·eⱼ = scale if i = j, else 0.
/// So dᵢ·u / scale is coordinate i of the projection of u. It points to the vectors it is given.
template <class T, std::size_t N>
struct dual_basis {
  using vector = number::column<T, N>;

 private:
  static constexpr auto widest(const vector& e) {
    if constexpr (N == 2) {
      return std::pair{-perpendicular(e), -cross(e, e) + decltype(dot(e, e)){number::one{}}};
    } else {
      const auto n = cross(e, e);
      return std::pair{cross(e, n) + e - n, dot(n, n) + dot(e, e) - dot(e, n)};
    }
  }
  using types = decltype(widest(std::declval<vector>()));

 public:
  using dual = typename types::first_type;
  using scale_type = typename types::second_type;

  std::array<const vector*, N> edges;
  std::size_t rank;
  std::array<dual, N> duals;
  /// Positive if the vectors are independent, else zero.
  scale_type scale;

  template <class Lift>
  GRAZE_NOINLINE constexpr dual_basis(Lift lift, const std::array<const vector*, N>& vectors,
                                      std::size_t count)
      : edges(vectors), rank(count), scale(number::one{}) {
    using number::widened;
    const auto e = [&](std::size_t i) -> const vector& { return *edges[i % N]; };
    if (rank == 1) {
      duals[0] = widened<dual>(e(0));
      scale = dot(e(0), e(0));
    } else if (rank == N) {
      if constexpr (N == 2) {
        const bool flip = lift.sign(cross(e(0), e(1))) < 0;
        duals[0] = widened<dual>(negated_if(!flip, perpendicular(e(1))));
        duals[1] = widened<dual>(negated_if(flip, perpendicular(e(0))));
        scale = negated_if(flip, cross(e(0), e(1)));
      } else {
        const auto volume = dot(e(0), cross(e(1), e(2)));
        const bool flip = lift.sign(volume) < 0;
        for (std::size_t i = 0; i < N; ++i) {
          duals[i] = widened<dual>(cross(e(i + (flip ? 2 : 1)), e(i + (flip ? 1 : 2))));
        }
        scale = negated_if(flip, volume);
      }
    } else if constexpr (N == 3) {
      if (rank == 0) return;
      const auto normal = cross(e(0), e(1));
      duals[0] = widened<dual>(cross(e(1), normal));
      duals[1] = widened<dual>(cross(normal, e(0)));
      scale = dot(normal, normal);
    }
  }

  /// Σ term(i) over the vectors.
  template <class F>
  constexpr auto sum(const F& term) const {
    using total = decltype(term(0) + term(0) + term(0));
    if (rank == 0) return total{};
    if (rank == 1) return number::widened<total>(term(0));
    if (N == 2 || rank == 2) return number::widened<total>(term(0) + term(1));
    return term(0) + term(1) + term(N - 1);
  }

  /// The part of u across the span, times `scale`.
  template <class U>
  [[nodiscard]] constexpr auto reject(const number::column<U, N>& u) const {
    if constexpr (std::is_same_v<U, number::zero>) {
      return u;
    } else {
      return rejected(u);
    }
  }

 private:
  /// By cross products, in which the zeros of axis-aligned input stay zeros for the filter.
  template <class U>
  GRAZE_NOINLINE constexpr auto rejected(const number::column<U, N>& u) const {
    using number::widened;
    const auto across_facet = [&] {
      if constexpr (N == 2) {
        return perpendicular(*edges[0]) * cross(*edges[0], u);
      } else {
        const auto normal = cross(*edges[0], *edges[1]);
        return normal * dot(normal, u);
      }
    };
    using part = decltype(across_facet() + u + u * dot(*edges[0], *edges[0]));
    if (rank == N) return part{};
    if (rank == 0) return widened<part>(u);
    if constexpr (N == 3) {
      if (rank == 1) return widened<part>(cross(*edges[0], cross(u, *edges[0])));
    }
    return widened<part>(across_facet());
  }
};

}  // namespace GRAZE_PER_TARGET::detail
