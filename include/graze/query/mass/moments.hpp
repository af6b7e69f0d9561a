// A body's mass, first moments and second moments are one matrix: ∫ p pᵀ dm, for p = (x, y, z, 1).
// Bodies add as their matrices do, and an affine map A takes M to A M Aᵀ.
#pragma once

#include <graze/linear/anchor.hpp>
#include <graze/number/symbolic.hpp>

#include <array>
#include <concepts>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::mass {

using number::long_ratio;
using real = number::symbolic<long_ratio>;

template <std::size_t N>
using place = number::column<long_ratio, N>;

template <std::size_t N>
using moments = number::ratio_matrix<N + 1>;

template <Scalar S>
long_ratio exact(const S& x) {
  mixed_sum sum;
  sum.add<0>(x);
  return long_ratio{sum.top, sum.bottom};
}

template <Scalar S, Dimension D>
place<D::size> exact(const vec<S, D>& v) {
  return number::per_axis<D::size>([](const S& x) { return exact(x); }, v);
}

template <std::size_t N>
place<N> stretched(const place<N>& p, const place<N>& scale) {
  return number::per_axis<N>([](const auto& x, const auto& k) { return x * k; }, p, scale);
}

/// v vᵀ, where v is p and then `last`: 1 for a point, 0 for a direction.
template <std::size_t N>
moments<N> dyad(const place<N>& p, int last) {
  number::ratio_matrix<N + 1, 1> v;
  for (std::size_t k = 0; k <= N; ++k) v.set(k, 0, k < N ? p[k] : long_ratio{last});
  return v * v.transposed();
}

/// The projection onto a direction other than zero.
template <std::size_t N>
moments<N> projection(const place<N>& direction) {
  return dyad(direction, 0) * (1 / length_squared(direction));
}

/// The projection onto all directions.
template <std::size_t N>
moments<N> identity() {
  moments<N> out;
  for (std::size_t k = 0; k < N; ++k) out.set(k, k, 1);
  return out;
}

/// Of a unit mass, spread evenly over a simplex.
template <std::size_t N, std::same_as<place<N>>... Rest>
moments<N> simplex(const place<N>& first, const Rest&... rest) {
  constexpr int count = 1 + sizeof...(Rest);
  return (dyad((first + ... + rest), count) + (dyad(first, 1) + ... + dyad(rest, 1))) *
         long_ratio{1, count * (count + 1)};
}

/// The map that turns and then moves.
template <std::size_t N, class Turn>
moments<N> affine_map(const Turn& matrix, const place<N>& offset) {
  moments<N> out;
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t j = 0; j < N; ++j) out.set(i, j, matrix(i, j));
    out.set(i, N, offset[i]);
  }
  out.set(N, N, 1);
  return out;
}

/// A unit density over a body. One with no volume is weighed by its area, its length or its number
/// of points, which gives it a centre and no mass.
template <std::size_t N>
struct distribution {
  number::symbolic<moments<N>> sum{};
  std::size_t dimensions = 0;

  /// Parts of fewer dimensions than the rest weigh nothing beside them.
  void add(const distribution& part) {
    if (part.sum.terms.empty() || part.dimensions < dimensions) return;
    if (part.dimensions > dimensions) *this = {{}, part.dimensions};
    sum.add(part.sum);
  }

  void transform(const moments<N>& map) {
    const moments<N> back = map.transposed();
    sum = sum.mapped([&](const moments<N>& m) { return map * m * back; });
  }

  template <Scalar S, Dimension D>
  void place_in(const pose<S, D>& frame) {
    std::array<long_ratio, D::size == 2 ? 2 : 4> parts;
    for (std::size_t k = 0; k < parts.size(); ++k)
      parts[k] = exact(frame.rotation().components()[k]);
    const auto turn = turn_of(parts);
    const auto entry = [&](std::size_t i, std::size_t j) { return turn.rows[i][j] / turn.norm; };
    transform(affine_map(entry, exact(frame.position())));
  }

  [[nodiscard]] real entry(std::size_t i, std::size_t j) const {
    return sum.mapped([&](const moments<N>& m) { return m.at(i, j); });
  }
};

/// The solid that a closed boundary encloses, as the signed simplices from the origin to its sides.
template <std::size_t N>
class enclosed_solid {
 public:
  void add(const place<N>& a, const place<N>& b) {
    sum_ = sum_ + simplex(a, b, place<N>{}) * cross(a, b);
  }
  void add(const place<N>& a, const place<N>& b, const place<N>& c) {
    sum_ = sum_ + simplex(a, b, c, place<N>{}) * dot(cross(a, b), c);
  }

  /// Whichever way the boundary is wound.
  [[nodiscard]] moments<N> total() const {
    return sum_ * long_ratio{sign_of(sum_.at(N, N)), N == 2 ? 2 : 6};
  }

 private:
  moments<N> sum_;
};

template <std::size_t N>
moments<N> box(const place<N>& low, const place<N>& high) {
  const place<N> size = high - low;
  moments<N> spread;
  long_ratio volume = 1;
  for (std::size_t k = 0; k < N; ++k) {
    spread.set(k, k, size[k] * size[k]);
    volume = volume * size[k];
  }
  return (dyad(low + high, 2) * 3 + spread) * (volume / 12);
}

template <std::size_t N>
distribution<N> solid(const moments<N>& total) {
  return {number::symbolic<moments<N>>::of(total), N};
}

}  // namespace GRAZE_PER_TARGET::detail::mass
