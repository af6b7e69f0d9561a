// The cloth simulator's pair: a point and a triangle, or two edges, that deform in 3D.
//
// The four corners can touch only when their volume, a cubic in the time, is zero. Each then has a
// weight: the area of the other three, which is a quadratic, as seen along any axis. They touch if
// no two weights differ in sign, and not all are zero (Radon's partition).
#pragma once

#include <graze/linear/measure.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <tuple>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

/// The vertices at the start and at the end.
template <class V, std::size_t Count = std::dynamic_extent>
using corner_paths = std::array<std::span<const V* const, Count>, 2>;

/// Whether one is below the other on some axis at both ends of the motion, and so throughout.
template <class V, std::size_t I, std::size_t J>
bool stay_apart_on_axis(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  GRAZE_UNROLL
  for (std::size_t k = 0; k < V::dimension::size; ++k) {
    const auto is_below = [k](const auto& low, const auto& high) {
      bool all = true;
      GRAZE_UNROLL
      for (std::size_t end = 0; end < 2; ++end) {
        GRAZE_UNROLL
        for (const V* p : low[end]) {
          GRAZE_UNROLL
          for (const V* q : high[end]) all &= (*p)[k] < (*q)[k];
        }
      }
      return all;
    };
    if ((*a[0][0])[k] < (*b[0][0])[k] ? is_below(a, b) : is_below(b, a)) return true;
  }
  return false;
}

/// Its polynomials come as the terms of tⁱ·(1 - t)ⁿ⁻ⁱ, whose signs bound their roots.
template <Scalar S>
class stencil {
  using V = vec<S, d3>;

 public:
  template <std::size_t I, std::size_t J>
  stencil(const corner_paths<V, I>& a, const corner_paths<V, J>& b) : own_(a[0].size()) {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
      const std::size_t end = i / 4, corner = i % 4;
      at_[end][corner] = corner < own_ ? a[end][corner] : b[end][corner - own_];
    }
  }

  /// The residual of the feature that has all four corners.
  template <class Lift>
  [[nodiscard]] auto volume(Lift lift) const {
    const auto edge = [&](std::size_t end, std::size_t from, std::size_t to) {
      return lift.offset(*at_[end][from], *at_[end][to]);
    };
    const auto [first, mixed, last] =
        crossed(edge(0, 0, 1), edge(1, 0, 1), edge(0, 2, 3), edge(1, 2, 3));
    const std::size_t from = own_ == 2 ? 1 : 2;
    const auto w0 = edge(0, from, 3 - from), w1 = edge(1, from, 3 - from);
    return std::tuple{dot(first, w0), dot(first, w1) + dot(mixed, w0),
                      dot(mixed, w1) + dot(last, w0), dot(last, w1)};
  }

  template <class Lift>
  [[nodiscard]] auto weight(Lift lift, std::size_t axis, std::size_t corner) const {
    static constexpr std::array<std::array<unsigned char, 3>, 4> others{
        {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}};
    static constexpr std::array next{&V::y, &V::z, &V::x, &V::y};
    const auto x = next[axis], y = next[axis + 1];
    const std::size_t first = corner < own_ ? 1 : 2;
    const auto edge = [&](std::size_t end, std::size_t to) {
      const V *p = at_[end][others[corner][0]], *q = at_[end][others[corner][to]];
      return number::column{lift.offset(p->*x, q->*x), lift.offset(p->*y, q->*y)};
    };
    return crossed(edge(0, first), edge(1, first), edge(0, 3 - first), edge(1, 3 - first));
  }

 private:
  template <class Edge>
  static auto crossed(const Edge& u0, const Edge& u1, const Edge& v0, const Edge& v1) {
    return std::tuple{cross(u0, v0), cross(u0, v1) + cross(u1, v0), cross(u1, v1)};
  }

  /// At the start and at the end: the `own_` corners of `a`, and then those of `b`.
  std::array<std::array<const V*, 4>, 2> at_;
  std::size_t own_;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
