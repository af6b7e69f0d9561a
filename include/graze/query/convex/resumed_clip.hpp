// The last query's corners, as a proposal for the overlap of two small faces.
//
// Which corners an overlap has follows from the side of each edge that each vertex of the other
// face is on. So if all those signs are as they were, so are the corners, and the clipper need not
// run.
#pragma once

#include <graze/query/convex/clip.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Whether a `clip_cache` can hold their overlap.
constexpr bool are_small_faces(const clip_view& view) {
  const auto is_small = [](const patch* own) {
    return (own->kind == patch::form::listed || own->kind == patch::form::stored) &&
           own->count <= clip_cache::most_corners;
  };
  return view.has_breadth[0] && view.has_breadth[1] && is_small(view.patches[0]) &&
         is_small(view.patches[1]);
}

/// The counts of corners and all those signs, or 0 if one is in doubt.
template <Scalar S, Dimension D>
GRAZE_WHOLE std::uint64_t signature_of(certifier<S, D>& signs, const clip_view& view) {
  constexpr std::size_t most = D::size == 2 ? 2 : clip_cache::most_corners;
  projection<S, D> seen{signs, view};
  // A triangle's last corner counts twice.
  const auto corners_of = [&](int side) {
    const patch& own = *view.patches[side == 0 ? 0 : 1];
    std::array<seen_vertex, most> out;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < most; ++i)
      out[i] = seen.vertex(side, {own.corner(std::min(static_cast<int>(i), own.count - 1))});
    return out;
  };
  std::array both{corners_of(0), corners_of(1)};
  std::uint64_t bits = 0;
  double least = number::largest_double;
  const auto note = [&](double x) {
    bits = bits << 1 | std::bit_cast<std::uint64_t>(x) >> 63;
    least = least < number::absolute(x) ? least : number::absolute(x);
  };
  GRAZE_UNROLL
  for (std::size_t k = 0; k < (D::size - 1) * most; ++k) {
    const std::size_t side = k / most, i = k % most;
    if (i == 2 && view.patches[side]->count == 3) continue;
    GRAZE_UNROLL
    for (const seen_vertex& p : both[1 - side])
      note(D::size == 2 ? seen.lead(both[0][i], p)
                        : seen.area(both[side][i], both[side][(i + 1) % most], p));
  }
  const auto counts =
      static_cast<std::uint64_t>(view.patches[0]->count << 4 | view.patches[1]->count);
  return least > (D::size == 2 ? seen.lead_error() : seen.area_error()) ? counts << 32 | bits : 0;
}

/// The corner that has this rank, for faces with no tie between them.
constexpr clipped_corner corner_ranked(const clip_view& view, const std::array<int, 3>& rank) {
  const auto [kind, first, second] = rank;
  const patch &a = *view.patches[0], &b = *view.patches[1];
  if (kind < 2) {
    const int vertex = (kind == 0 ? a : b).corner(first);
    return {
        {corner::form::on_facet, {kind, vertex, vertex}, (kind == 0 ? b : a).plane}, true, rank};
  }
  const auto after = [](const patch& own, int slot) {
    return own.corner(slot + 1 < own.count ? slot + 1 : 0);
  };
  return {{corner::form::crossing,
           {0, a.corner(first), after(a, first)},
           {b.corner(second), after(b, second), after(b, second)}},
          true,
          rank};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
