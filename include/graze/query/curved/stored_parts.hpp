// The coordinates that a witness shares with a stored vertex, as it does on the face of a box. In
// floating point their remainders are zeros or ties, which no approximation can round.
#pragma once

#include <graze/query/curved/approximate_pair.hpp>
#include <graze/query/curved/quick_rounding.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail::curved {

/// A stored vertex, and the axes on which all of a face agrees with it.
template <Scalar S>
struct shared_axes {
  vec<S, d3> vertex{};
  std::array<bool, 3> agrees{};
};

/// For the face of a straight B that lies lowest along a unit normal.
template <Scalar S>
shared_axes<S> shared_by_vertices(const approximate_pair& approx, const core<S, d3>& shape,
                                  const triple<coarse>& n) {
  const coarse limit = approx.floor(n) + approximation_margin;
  shared_axes<S> out;
  bool is_first = true;
  for (int i = 0; i < shape.vertex_count; ++i) {
    if (dot(n, approx.vertex(i)) > limit) continue;
    const vec<S, d3> p = shape.vertex(i);
    if (std::exchange(is_first, false)) out = {p, {true, true, true}};
    for (std::size_t k = 0; k < 3; ++k)
      out.agrees[k] = out.agrees[k] && compare(p[k], out.vertex[k]) == 0;
  }
  return out;
}

/// For what leads a cylinder or cone along a unit normal: the apex, or part of a cap that lies
/// across an axis.
template <Scalar S>
shared_axes<S> shared_by_end(const solid<coarse>& own, const core<S, d3>& shape,
                             const triple<coarse>& n) {
  const coarse upward = dot(n, own.axis) * own.run - length(cross(n, own.axis)) * own.rise;
  if (!(abs(upward) > approximation_margin)) return {};
  const vec<S, d3> p = shape.vertex(upward > 0 ? 1 : 0);
  if (upward > 0 && shape.pointed) return {p, {true, true, true}};
  const vec<S, d3> q = shape.vertex(upward > 0 ? 0 : 1);
  const auto is_level = [&](std::size_t k) { return compare(p[k], q[k]) == 0; };
  return {p, {is_level(1) && is_level(2), is_level(0) && is_level(2), is_level(0) && is_level(1)}};
}

/// For the witness on one side, given the normal from A toward B. Remainders count in ones.
template <RoundsQuickly S>
GRAZE_NOINLINE known_parts<S> stored_parts(const approximate_pair& approx, const core<S, d3>& shape,
                                           int side, const triple<coarse>& n) {
  known_parts<S> out;
  if (shape.rounded() || !shape.stores_vertices() || shape.frame_count > 1 ||
      (*approx.pair)[side].directions > 0)
    return out;
  const auto [vertex, agrees] = shape.curves == nullptr
                                    ? shared_by_vertices(approx, shape, n)
                                    : shared_by_end(approx[side], shape, side == 0 ? n : -n);
  const vec<S, d3> from = shape.frame_count == 0 ? shape.origin() : vec<S, d3>{};
  for (std::size_t k = 0; k < 3; ++k) {
    if (!agrees[k]) continue;
    if (sign(from[k]) == 0) {
      out[k] = {sign(vertex[k]) == 0 ? S{0} : vertex[k], S{0}};
      continue;
    }
    exactly<S>([&](auto lift) {
      const auto whole = lift.offset(from[k], vertex[k]);
      if (const measured<S> local = lift.round(whole); !local.saturated)
        out[k] = {local.value, lift.round(whole - lift(local.value)).value};
    });
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::curved
