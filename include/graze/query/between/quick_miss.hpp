// Dismisses most pairs of deforming points, segments and triangles before any search is set up.
#pragma once

#include <graze/linear/measure.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::between {

/// The vertices at the start and at the end.
template <class V, std::size_t Count = std::dynamic_extent>
using corner_paths = std::array<std::span<const V, Count>, 2>;

/// Whether one is below the other on some axis at both ends of the motion, and so throughout.
template <class V, std::size_t I, std::size_t J>
bool stay_apart_on_axis(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  bool apart = false;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < V::dimension::size; ++k) {
    bool below = true, above = true;
    GRAZE_UNROLL
    for (std::size_t end = 0; end < 2; ++end) {
      for (const V& p : a[end]) {
        for (const V& q : b[end]) below &= p[k] < q[k], above &= q[k] < p[k];
      }
    }
    apart |= below | above;
  }
  return apart;
}

/// For four vertices in 3D: whether they are surely never in one plane. Their volume is a cubic in
/// the time, which lies between its four terms in Bernstein's basis.
template <class V, std::size_t I, std::size_t J>
GRAZE_FLATTEN bool are_never_coplanar(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  bool doubt = false;
  const lifter<scalar_of<V>, filter_stage> lift{doubt};
  const auto edge = [&](std::size_t end, std::size_t from, std::size_t to) {
    const auto corner = [&](std::size_t i) -> const V& {
      return i < a[end].size() ? a[end][i] : b[end][i - a[end].size()];
    };
    return lift.offset(corner(from), corner(to));
  };
  const auto u0 = edge(0, 0, 1), v0 = edge(0, 2, 3), w0 = edge(0, 1, 2);
  const auto u1 = edge(1, 0, 1), v1 = edge(1, 2, 3), w1 = edge(1, 1, 2);
  const auto first = cross(u0, v0), last = cross(u1, v1);
  const auto mixed = cross(u0, v1) + cross(u1, v0);
  const int sum = lift.sign(dot(first, w0)) + lift.sign(dot(first, w1) + dot(mixed, w0)) +
                  lift.sign(dot(mixed, w1) + dot(last, w0)) + lift.sign(dot(last, w1));
  return !doubt && (sum == 4 || sum == -4);
}

/// For shapes with no radius or clearance.
template <class V, std::size_t I, std::size_t J>
bool surely_miss(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  if (stay_apart_on_axis(a, b)) return true;
  if constexpr (V::dimension::size == 3 && number::filter_enabled &&
                std::same_as<stage_at<scalar_of<V>, 0>, filter_stage>) {
    return a[0].size() + b[0].size() == 4 && are_never_coplanar(a, b);
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET::detail::between

GRAZE_PRECISE_END
