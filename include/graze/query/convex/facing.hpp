// The part of a core that faces the other shape: its facet that is best aligned with the contact
// normal, or all of a thin core. Of facets that are as well aligned, it is the first.
#pragma once

#include <graze/query/convex/patch.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Whether the plane of `f` is nearer to being across the normal than that of `than`.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool is_squarer(certifier<S, D>& signs, int side, const facet& f,
                                         const facet& than) {
  return signs.sign([=](const auto& g) {
    const auto own = g.as_normal(normal_of(g, side, f));
    const auto other = g.as_normal(normal_of(g, side, than));
    return two_roots{abs(dot(own, g.normal())), g.squared(other), -abs(dot(other, g.normal())),
                     g.squared(own)};
  }) > 0;
}

/// The sign of the facet's normal along the contact's.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int tilt_of(certifier<S, D>& signs, int side, const facet& f) {
  return signs.sign([=](const auto& g) { return dot(normal_of(g, side, f), g.normal()); });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool has_area(certifier<S, D>& signs, int side, const facet& f) {
  return signs.sign([=](const auto& g) { return length_squared(normal_of(g, side, f)); }) != 0;
}

/// Takes `f` as `best` if it faces the other shape, and more squarely.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool improve_on(certifier<S, D>& signs, int side, const facet& f,
                                         bool flipped, std::optional<facet>& best) {
  if (tilt_of(signs, side, f) * (flipped == (side == 1) ? 1 : -1) < 0) return false;
  if (best ? !is_squarer(signs, side, f, *best) : !has_area(signs, side, f)) return false;
  best = f;
  return true;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<facet> best_aligned(certifier<S, D>& signs, int side) {
  const core<S, D>& shape = signs.shape(side);
  std::optional<facet> best;
  const auto offer = [&](const facet& f, bool flipped) {
    improve_on(signs, side, f, flipped, best);
  };
  if (lists_facets(shape)) {
    list_facets(shape, offer);
    return best;
  }
  search<S>([&](auto lift) {
    const vec<S, D> origin = shape.origin();
    return every_facet(lift, body{lift, shape, origin}, [&](const facet& f, bool flipped) {
      if (!lift.in_doubt()) offer(f, flipped);
      return true;
    });
  });
  return best;
}

/// Across each axis, the lower facet and then the upper.
template <Dimension D>
inline constexpr auto box_patches = [] {
  std::array<patch, 2 * D::size> out;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const facet f = box_facet<D>(i / 2, static_cast<int>(i % 2 << i / 2));
    out[i] =
        D::size == 2
            ? patch::segment(f.vertex, f.first)
            : patch{patch::form::listed, f, {f.vertex, f.first, f.first | f.second, f.second}, 4};
  }
  return out;
}();

/// The facet across axis k that holds vertex i.
template <Dimension D>
constexpr const patch& box_patch(std::size_t k, int i) {
  return box_patches<D>[2 * k + static_cast<std::size_t>(i >> k & 1)];
}

/// The axis's base is a support vertex, and so lies on it.
template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr patch facing_of_box(certifier<S, D>& signs, int side) {
  std::size_t best = 0;
  for (std::size_t k = 1; k < D::size; ++k) {
    const int order = signs.sign([=](const auto& g) {
      const auto own = g.box_axis(side, k);
      const auto other = g.box_axis(side, best);
      return two_roots{abs(dot(own, g.normal())), g.squared(other), -abs(dot(other, g.normal())),
                       g.squared(own)};
    });
    best = order > 0 ? k : best;
  }
  return box_patch<D>(best, signs.axis().base_of(side));
}

/// The stored normals rule out all but the few facets that are about as well aligned as the best.
template <Scalar S>
GRAZE_NOINLINE constexpr patch facing_of_hull(certifier<S, d3>& signs, int side) {
  const hull_links& links = signs.shape(side).links;
  number::column<number::coarse, 3> outward{};
  double bar = -number::largest_double;
  const auto score = [&](const hull_facet& f) {
    return dot(outward, decltype(outward){f.normal[0], f.normal[1], f.normal[2]}).value;
  };
  signs.in_filter([&](const auto& g) {
    const auto n = side == 0 ? g.normal() : -g.unturned(g.normal());
    outward = n.mid;
    double top = 0;
    for (const hull_facet& f : links.facets) top = score(f) > top ? score(f) : top;
    // An unknown normal scores zero, which must not count as a facet's score.
    if (top > 0)
      bar = top - 2 * dot(n, decltype(n){{}, 1 + facet_normal_error, facet_normal_error}).radius();
    return true;
  });
  const auto plane_of = [&](const hull_facet& f) {
    const auto [i, j, k] = links.faces[f.face];
    return facet{static_cast<int>(i), static_cast<int>(j), static_cast<int>(k)};
  };
  const hull_facet* chosen = nullptr;
  std::optional<facet> best;
  bool is_alone = true;
  constexpr std::array<float, 3> unknown{};
  for (const hull_facet& f : links.facets) {
    if (const double own = score(f); own < bar && (own != 0 || f.normal != unknown)) [[likely]] {
      continue;
    }
    if (chosen == nullptr) {
      chosen = &f;
      continue;
    }
    if (std::exchange(is_alone, false)) improve_on(signs, side, plane_of(*chosen), false, best);
    if (improve_on(signs, side, plane_of(f), false, best)) chosen = &f;
  }
  return patch::of_list(plane_of(*chosen), links.corners + chosen->first,
                        static_cast<int>(chosen->count));
}

/// The end of the run of loop vertices that lie in the facet's plane, going from `at` by `step`.
template <Scalar S, Dimension D>
constexpr int end_of_run(certifier<S, D>& signs, int side, const facet& f, int at, int step) {
  const int count = signs.shape(side).vertex_count;
  for (int taken = 0; taken < count; ++taken) {
    const int next = at + step < 0       ? at + step + count
                     : at + step < count ? at + step
                                         : at + step - count;
    if (!is_level(signs, side, f, next)) break;
    at = next;
  }
  return at;
}

/// The first of the vertices, or of those in a facet's plane, that are least by x, then y, then z;
/// or greatest, if `way` is 1.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int outermost_vertex(certifier<S, D>& signs, int side,
                                              const std::optional<facet>& f, int way) {
  int best = -1;
  for (int i = 0; i < signs.shape(side).vertex_count; ++i) {
    if (f && !is_level(signs, side, *f, i)) continue;
    int order = best < 0 ? way : 0;
    for (std::size_t k = 0; order == 0 && k < D::size; ++k)
      order = signs.sign([=](const auto& g) { return g.to_world(g.step({side, best, i}))[k]; });
    if (order == way) best = i;
  }
  return best;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr patch outline_of(certifier<S, D>& signs, int side,
                                          const std::optional<facet>& f) {
  using enum patch::form;
  const core<S, D>& shape = signs.shape(side);
  const int count = shape.vertex_count;
  if (f && shape.kind == layout::loop) {
    if (D::size == 3) return {ring, *f, {}, count};
    const int first = end_of_run(signs, side, *f, f->vertex, -1);
    return patch::segment(first, end_of_run(signs, side, *f, f->first, 1));
  }
  if (f && shape.kind == layout::prism && shape.solid) {
    if (f->first != (f->vertex ^ 1)) return {ring, *f, {f->vertex}, count / 2, 2};
    const int first = end_of_run(signs, side, *f, f->vertex, -2);
    const int last = end_of_run(signs, side, *f, f->second, 2);
    return {listed, *f, {first, first + 1, last + 1, last}, 4};
  }
  if (f && D::size == 2 && count == 3 && !is_level(signs, side, *f, 3 - f->vertex - f->first))
    return patch::segment(std::min(f->vertex, f->first), std::max(f->vertex, f->first));
  const int first = outermost_vertex(signs, side, f, -1);
  if (f && D::size == 3) return {wrapped, *f, {first}, count};
  const int last = outermost_vertex(signs, side, f, 1);
  return first == last ? patch{} : patch::segment(std::min(first, last), std::max(first, last));
}

/// In 2D it is one of the two edges at a support vertex, if that is the only one.
template <Scalar S>
constexpr facet squarer_edge_at(certifier<S, d2>& signs, int side, int i) {
  const core<S, d2>& shape = signs.shape(side);
  const int count = shape.vertex_count;
  std::array edges{facet{(i > 0 ? i : count) - 1, i}, facet{i, i + 1 < count ? i + 1 : 0}};
  // In the order in which `every_facet` gives them.
  if (i == 0 || (i == 2 && shape.kind != layout::loop)) std::swap(edges[0], edges[1]);
  return edges[is_squarer(signs, side, edges[1], edges[0]) ? 1 : 0];
}

/// `is_pointed` says that the axis's base is known to be the core's only support vertex.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr patch facing_of(certifier<S, D>& signs, int side, bool is_pointed) {
  const core<S, D>& shape = signs.shape(side);
  if (is_solid_box(shape)) return facing_of_box(signs, side);
  const int count = shape.vertex_count;
  if (shape.has_lines()) return {patch::form::whole, {0, direction_id(0), direction_id(2)}};
  if (shape.direction_count > 0 || count == 1) return {};
  if (count == 2) {
    const bool has_length = is_pointed || agreement_of(signs, {side, 0, 1}, {side, 0, 1}) != 0;
    return has_length ? patch::segment(0, 1) : patch{};
  }
  if constexpr (D::size == 3) {
    if (shape.kind == layout::hull && !shape.dented) return facing_of_hull(signs, side);
    if (count == 3 && has_area(signs, side, {0, 1, 2}))
      return {patch::form::listed, {0, 1, 2}, {0, 1, 2, 2}, 3};
  } else if (is_pointed && (count == 3 || (shape.kind == layout::loop && !shape.dented))) {
    return outline_of(signs, side, squarer_edge_at(signs, side, signs.axis().base_of(side)));
  }
  return outline_of(signs, side, best_aligned(signs, side));
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
