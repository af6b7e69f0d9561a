// A triangle's edge or corner has normals that the mesh lacks. Such a normal is false: it leads
// into a neighbour, a triangle that shares the edge or corner and reaches further that way.
//
// Neighbours are found by position, through the tree, so a mesh need not be welded.
#pragma once

#include <graze/query/search/facets.hpp>
#include <graze/scene/mesh/view.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace graze::detail {

/// For each edge, from corner k to the next: the sign of its dot product with a normal.
using edge_slopes = std::array<int, 3>;

template <class Lift, Scalar S, Dimension D, class Column>
GRAZE_NOINLINE edge_slopes slopes_along(Lift lift, const core<S, D>& triangle, const Column& n) {
  const vec<S, D> origin = triangle.origin();
  const body<Lift, D> points{lift, triangle, origin};
  edge_slopes out{};
  for (int k = 0; k < 3; ++k) {
    out[static_cast<std::size_t>(k)] = lift.sign(dot(n, points.edge(k, (k + 1) % 3).a));
  }
  return out;
}

/// Whether corner k lies furthest along the normal.
constexpr bool is_summit(const edge_slopes& slopes, std::size_t k) {
  return slopes[k] <= 0 && slopes[(k + 2) % 3] >= 0;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE bool has_area(const core<S, D>& triangle) {
  return decide<S>([&](auto lift) {
    const auto edge = [&](std::size_t k) {
      const vec<S, D> ones = make_vec<D>([](std::size_t) { return S{1}; });
      return stretched_by(lift(triangle.scale != nullptr ? *triangle.scale : ones),
                          lift.offset(triangle.held[0], triangle.held[k]));
    };
    return lift.sign(length_squared(cross(edge(1), edge(2)))) != 0;
  });
}

/// Whether `test(neighbour)` holds for one that a triangle's outward normal leads into.
/// `slopes_of(core)` gives a triangle's slopes along that normal.
template <Scalar S, Dimension D, class Slopes, class Test>
bool leads_into(const mesh_view<S, D>& mesh, std::uint32_t index, const Slopes& slopes_of,
                const Test& test) {
  const core<S, D> own = mesh.piece(index);
  const edge_slopes slopes = slopes_of(own);
  if (slopes == edge_slopes{} && has_area(own)) return false;

  std::array<vec<S, D>, 3> summits{};
  std::size_t count = 0;
  const auto place_in = [](std::span<const vec<S, D>> points, const vec<S, D>& p) {
    const auto is_p = [&](const vec<S, D>& q) { return compare(p, q) == 0; };
    return static_cast<std::size_t>(std::ranges::find_if(points, is_p) - points.begin());
  };
  for (std::size_t k = 0; k < 3; ++k) {
    if (is_summit(slopes, k) && place_in({summits.data(), count}, own.held[k]) == count) {
      summits[count++] = own.held[k];
    }
  }
  const auto is_in_way = [&](std::uint32_t other) {
    if (other == index) return false;
    const core<S, D> neighbour = mesh.piece(other);
    std::size_t shared = 0;
    std::size_t corner = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t k = place_in(neighbour.held, summits[i]);
      if (k == 3) continue;
      ++shared;
      corner = k;
    }
    return shared >= std::min<std::size_t>(count, 2) && !is_summit(slopes_of(neighbour), corner) &&
           test(neighbour);
  };
  // Of three summits in a line, a neighbour may lack any one.
  const auto& model = mesh.tree().frame;
  for (std::size_t i = 0; i < count && i < (count == 3 ? 2 : 1); ++i) {
    const auto at = rough(summits[i]);
    if (mesh.tree().in_order(beam<D::size>{model, {model, at, at}}, is_in_way)) return true;
  }
  return false;
}

template <Scalar S, Dimension D, class Slopes>
bool is_false_normal(const mesh_view<S, D>& mesh, std::uint32_t index, const Slopes& slopes_of) {
  return leads_into(mesh, index, slopes_of, [](const core<S, D>&) { return true; });
}

}  // namespace graze::detail
