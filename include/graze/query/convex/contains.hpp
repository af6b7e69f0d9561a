// Whether one core, with its radius, holds another. The smaller radius can be taken off both.
#pragma once

#include <graze/linear/dual_basis.hpp>
#include <graze/query/convex/facets.hpp>
#include <graze/query/convex/nearest.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/query/convex/solid.hpp>

#include <array>
#include <bit>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// Whether g is a sum of the body's directions. If so, it is one of a few independent ones.
template <class Lift, Dimension D, class Column>
GRAZE_NOINLINE constexpr bool recedes_along(Lift lift, const body<Lift, D>& points,
                                            const Column& g) {
  for (unsigned mask = 1; mask < 1U << points.shape().direction_count; ++mask) {
    if (static_cast<std::size_t>(std::popcount(mask)) > D::size) continue;
    std::array<Column, D::size> chosen;
    std::array<const Column*, D::size> laid{};
    std::size_t rank = 0;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1, ++rank) {
      chosen[rank] = points.edge(0, direction_id(std::countr_zero(rest))).a;
      laid[rank] = &chosen[rank];
    }
    const dual_basis<decltype(g.x), D::size> span{lift, laid, rank};
    bool holds = lift.sign(span.scale) > 0 && lift.leading_sign(span.reject(g)) == 0;
    for (std::size_t i = 0; holds && i < rank; ++i) holds = lift.sign(dot(span.duals[i], g)) >= 0;
    if (holds) return true;
  }
  return false;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool holds_directions(const core_pair<S, D>& cores) {
  if (cores.b->direction_count == 0) return true;
  return exactly<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    for (int k = 0; k < cores.b->direction_count; ++k) {
      if (!recedes_along(lift, pair.a, pair.b.edge(0, direction_id(k)).a)) return false;
    }
    return true;
  });
}

/// Each search starts where the last one ended, which is near on usual input.
template <Scalar S, Dimension D>
constexpr bool holds_vertices(const core_pair<S, D>& cores) {
  int nearby = 0;
  for (int j = 0; j < cores.b->vertex_count; ++j) {
    simplex_pair members{{{{0, nearby}, {1, j}}}};
    if (!cores_meet(cores, false, members)) return false;
    nearby = members.base(0);
  }
  return true;
}

/// For a thicker `b`: what is left of its radius must fit behind each facet of `a`.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool behind_facets(const core_pair<S, D>& cores) {
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    const auto excess = -cores.reach(lift);
    int cursor = 0;
    return every_facet(lift, pair.a, [&](const facet& f, bool flipped) {
      const auto normal = negated_if(flipped, normal_of(pair.a, f));
      return lift.sign(length_squared(normal)) == 0 ||
             overhang(lift, pair.b, excess, normal, pair.a.position(f.vertex), cursor) <= 0;
    });
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool core_contains(const core<S, D>& a, const core<S, D>& b) {
  const core_pair<S, D> cores{.a = &a, .b = &b, .inside_out = true};
  if (const auto* curves = cores.curves()) return curves->contains(cores);
  const bool thicker =
      b.rounded() && search<S>([&](auto lift) { return lift.sign(cores.reach(lift)) < 0; });
  if (thicker) return core_is_solid(a) && behind_facets(cores);
  return holds_directions(cores) && holds_vertices(cores);
}

}  // namespace GRAZE_PER_TARGET::detail
