// Finds a pair's contact axis: a proposer names it, and a few signs confirm it.
//
// Once each base is a support vertex, the axis bounds the differences b - a. It is the shortest way
// out in one of four ways:
//   - the cores are apart or touch, and their support sets overlap as seen along it;
//   - the cores are boxes, and no other separating axis overlaps less;
//   - the depth is so small that a box, or a cone of differences, holds a ball of that radius;
//   - every face of a closed surface of differences lies in its facet or further from zero.
#pragma once

#include <graze/query/convex/box_axes.hpp>
#include <graze/query/convex/clip.hpp>
#include <graze/query/convex/epa.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// What is proved of the axis that the certifier is aimed along.
struct certificate {
  enum class form : unsigned char {
    none,
    /// The shapes are further apart than the margin. There may be no axis.
    apart,
    /// The axis is the shortest way out, or the way between the nearest points.
    shortest,
  };

  form kind = form::none;
  /// The signs of the overlap without the radii, and with them.
  int core_sign = 0;
  int sign = 0;
  /// The support sets overlap in more than their borders. It is known for cores that are apart.
  bool is_inner = false;

  constexpr explicit operator bool() const { return kind != form::none; }
};

/// The view of two support sets.
constexpr clip_view view_of(const contact_sides& sides, std::size_t axes,
                            bool is_by_world = false) {
  const auto is_broad = [&](const patch& own) {
    return !own.is_vertex() && (axes == 2 || !own.is_segment());
  };
  return {{&sides[0].support, &sides[1].support},
          {is_broad(sides[0].support), is_broad(sides[1].support)},
          false,
          is_by_world};
}

/// 1 if the support sets overlap in more than their borders, 0 if they meet at all, and else -1.
template <bool Moving, Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int overlap_of(certifier<S, D>& signs, const contact_sides& sides) {
  const auto& axis = signs.axis();
  if (axis.rank == 0) return 1;
  if (!axis.is_facet()) {
    // The other base is seen on the edge's line, by the making of the normal.
    const edge_id e = axis.edges[0];
    const auto past = [&](int end) {
      return signs.sign([e, end, base = axis.base](const auto& g) {
        return along<Moving>(g, g.step(e), {e.side, end}, {1 - e.side, base[e.side == 0 ? 1 : 0]},
                             base);
      });
    };
    const int between = -past(e.from) * past(e.to);
    if (between >= 0 || sides[e.side == 0 ? 1 : 0].support.is_vertex()) return between;
  }
  int corners = 0;
  bool is_inner = false;
  for_each_corner<Moving>(signs, view_of(sides, D::size), [&](const clipped_corner& c) {
    ++corners;
    is_inner = is_inner || c.is_inner;
  });
  // Where only the borders overlap, they do so along one line. Only a ring has corners in line.
  const bool has_area = corners >= static_cast<int>(D::size) &&
                        sides[0].support.kind != patch::form::ring &&
                        sides[1].support.kind != patch::form::ring;
  return is_inner || has_area ? 1 : corners > 0 ? 0 : -1;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE bool lies_in_supports(certifier<S, D>& signs, const contact_sides& sides,
                                     const std::array<vertex_ids, D::size>& ids) {
  return std::all_of(ids.begin(), ids.end(), [&](const vertex_ids& one) {
    return is_support_vertex(signs, sides[0], 0, one[0]) &&
           is_support_vertex(signs, sides[1], 1, one[1]);
  });
}

/// Every ray from zero then meets the surface, and none does before the facet's distance.
template <Scalar S, Dimension D>
GRAZE_WHOLE bool is_nearest_facet(certifier<S, D>& signs, const contact_sides& sides,
                                  const polytope<D::size>& hull) {
  using enclosed_gap = typename prepared_pair<S, D>::vector;
  const auto outward_of = [](const auto& p, const auto& q, [[maybe_unused]] const auto& r) {
    if constexpr (D::size == 2) return perpendicular(p - q);
    if constexpr (D::size == 3) return cross(q - p, r - p);
  };
  const prepared_pair<S, D>& pair = *signs.filter;
  const vertex_ids base = signs.axis().base;
  auto level = dot(pair.normal(), pair.gap(base).a);
  // With one size and error for all, the compiler takes most of the bounds out of the loop.
  short_list<rough_vector<D::size>, polytope<D::size>::most_corners> gaps;
  enclosed_gap widest;
  while (gaps.size() < hull.corners.size()) {
    enclosed_gap own = pair.gap(hull.corners[gaps.size()].ids).a;
    if (!(own.error < 1)) return false;
    gaps.push(own.mid);
    widest = {{}, own.size, own.error < widest.error ? widest.error : own.error};
  }
  const auto gap = [&](std::size_t i) { return enclosed_gap{gaps[i], widest.size, widest.error}; };
  bool leaves_facet = false;
  for (std::size_t k = 0; k < hull.faces.size(); ++k) {
    const auto& at = hull.faces[k].at;
    auto across = outward_of(gap(at[0]), gap(at[1]), gap(at.back()));
    int sign = sure_sign(dot(across, gap(at[0])) + level * length(across));
    if (sign == 0) {
      std::array<vertex_ids, D::size> ids{};
      for (std::size_t i = 0; i < D::size; ++i) ids[i] = hull.corners[at[i]].ids;
      if (lies_in_supports(signs, sides, ids)) continue;
      // All differences of a prepared pair have one divisor.
      sign = signs.sign_past_filter([=](const auto& g) {
        const auto p = g.gap(ids[0]).a;
        const auto outward = outward_of(p, g.gap(ids[1]).a, g.gap(ids.back()).a);
        if constexpr (std::remove_cvref_t<decltype(g)>::is_exact) {
          return two_roots{dot(outward, p), g.size, dot(g.normal(), g.gap(base).a),
                           length_squared(outward)};
        } else {
          return dot(outward, p) + dot(g.normal(), g.gap(base).a) * length(outward);
        }
      });
    }
    if (sign <= 0) return false;
    leaves_facet = true;
  }
  return leaves_facet;
}

/// The side whose box has the axis for a face, if the other touches that with one vertex; else -1.
template <Scalar S, Dimension D>
int box_under_vertex(const certifier<S, D>& signs, const contact_sides& sides) {
  const int side = signs.axis().edges.front().side;
  const bool is_one = signs.filter->is_box(side) && sides[side == 0 ? 0 : 1].is_level &&
                      sides[side == 0 ? 1 : 0].support.is_vertex();
  return is_one ? side : -1;
}

/// Whether the other base is further from every other face of that box than from the axis's.
template <Scalar S, Dimension D>
GRAZE_WHOLE bool is_nearest_face(const certifier<S, D>& signs, int side) {
  const prepared_pair<S, D>& pair = *signs.filter;
  auto p = pair.position(1 - side, signs.axis().base_of(1 - side)).a;
  if (side == 1) p = pair.unturned(p - pair.lead());
  auto above = p - pair.box_end(side, 0), below = pair.box_end(side, 1) - p;
  const double depth = upper_bound(-dot(pair.normal(), pair.gap(signs.axis().base).a));
  std::size_t further = 0;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < D::size; ++k)
    further += static_cast<std::size_t>(lower_bound(above[k]) > depth) +
               static_cast<std::size_t>(lower_bound(below[k]) > depth);
  return further + 1 == 2 * D::size;
}

/// The differences hold the cone from any one of them, c, to a disc of the facet round zero's foot.
/// If that has radius m, and c is h behind the facet and at most l from the foot, the cone holds
/// the ball of radius d round zero once m·(h - 2d) > 3dl.
template <Scalar S, Dimension D>
GRAZE_WHOLE bool is_within_cone(const certifier<S, D>& signs, const contact_sides& sides) {
  const clip_view view = view_of(sides, D::size);
  const prepared_pair<S, D>& pair = *signs.filter;
  if (!has_side_table(pair, view)) return false;
  const auto [corners, room] = side_table_of(pair, view);
  auto c = middle_difference(pair);
  auto d = tightened(-dot(pair.normal(), pair.gap(signs.axis().base).a));
  auto needed = d * (tightened(distance_from_zero(c)) + d);
  auto offered = number::exactly<number::coarse>(room, room) * (dot(pair.normal(), c) - d);
  return corners != 0 && room > 0 && sure_sign(offered - (needed + needed + needed)) > 0;
}

/// Whether the support sets alone show that a facet with a positive depth is the nearest. Two boxes
/// compare their axes sooner than they would try a cone.
template <Scalar S, Dimension D>
bool is_shallow(const certifier<S, D>& signs, const contact_sides& sides) {
  if (const int side = box_under_vertex(signs, sides); side >= 0)
    return is_nearest_face(signs, side);
  return !(signs.filter->is_box(0) && signs.filter->is_box(1)) && is_within_cone(signs, sides);
}

/// Where cores touch and all their differences lie in the facet's plane, either side of it will do,
/// and the tie rule picks one. False if that cannot be told.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool orient_if_flat(certifier<S, D>& signs, const contact_sides& sides,
                                   const vec<S, D>& preferred) {
  for (const int side : {0, 1}) {
    const patch& own = sides[side == 0 ? 0 : 1].support;
    const core<S, D>& shape = signs.shape(side);
    if (shape.solid) return true;
    if (own.kind == patch::form::listed && own.count == shape.vertex_count) continue;
    return shape.kind == layout::cloud && shape.vertex_count <= 3 &&
           own.count < static_cast<int>(D::size) &&
           (own.is_vertex() || has_area(signs, side, {0, 1, 2}));
  }
  int lean = 0;
  any_parting_direction(preferred,
                        [&](const vec<S, D>& way) { return (lean = lean_of(signs, way)) != 0; });
  auto axis = signs.axis();
  axis.reversed = axis.reversed != (lean < 0);
  signs.aim(axis);
  return true;
}

/// How the proposal would be proved if the cores penetrate or touch.
template <std::size_t N>
struct depth_proof {
  /// The boxes' axes have been compared.
  bool is_given = false;
  const polytope<N>* surface = nullptr;
};

/// What the caller needs of shapes that are apart.
enum class if_apart : bool { say_so, find_nearest };

/// Confirms that the axis bounds both cores. If they are apart, that is the whole certificate.
template <Scalar S, Dimension D>
GRAZE_NOINLINE certificate certify_supports(certifier<S, D>& signs, contact_sides& sides,
                                            if_apart wanted) {
  if (!find_supports(signs, sides)) return {};
  const core_pair<S, D>& cores = *signs.cores;
  certificate out{certificate::form::shortest, core_overlap_sign(signs)};
  out.sign = !cores.rounded() ? out.core_sign : out.core_sign >= 0 ? 1 : overlap_sign(signs, false);
  if (out.core_sign >= 0) return out;
  if (wanted == if_apart::say_so && out.sign < 0 &&
      (sign(cores.margin) == 0 || overlap_sign(signs, true) < 0))
    return {certificate::form::apart, -1, -1};
  const int overlap = overlap_of<false>(signs, sides);
  out.is_inner = overlap > 0;
  return overlap >= 0 ? out : certificate{};
}

template <Scalar S, Dimension D>
certificate certify_axis(certifier<S, D>& signs, contact_sides& sides,
                         const depth_proof<D::size>& proof, const vec<S, D>& preferred,
                         if_apart wanted) {
  const certificate out = certify_supports(signs, sides, wanted);
  if (!out || out.core_sign < 0) return out;
  if (!signs.axis().is_facet()) return {};
  if (proof.is_given) return out;
  if (proof.surface != nullptr)
    return is_nearest_facet(signs, sides, *proof.surface) ? out : certificate{};
  const bool holds = out.core_sign > 0 ? is_shallow(signs, sides)
                                       : overlap_of<false>(signs, sides) > 0 &&
                                             orient_if_flat(signs, sides, preferred);
  return holds ? out : certificate{};
}

/// From where GJK ended without an answer of its own.
template <Scalar S, Dimension D>
GRAZE_NOINLINE certificate certify_simplex(certifier<S, D>& signs, contact_sides& sides,
                                           support_map<S, D>& map, const gjk_simplex<D::size>& held,
                                           const vec<S, D>& preferred, if_apart wanted) {
  const bool is_clear = is_clear_of_zero(held);
  if (is_clear || held.corners.size() == D::size) {
    // Through zero, the simplex cannot tell which side of it the differences lie on.
    auto n = held.normal;
    const auto lies_above = [&] {
      return dot(n, map.lowest(n).at) > -proposal_noise * sum_of_sizes(n);
    };
    if (is_clear || lies_above() || (n = -n, lies_above())) {
      signs.aim(axis_through(*map.pair, held, n));
      const certificate found = certify_axis(signs, sides, {}, preferred, wanted);
      if (found || is_clear) return found;
    }
  }
  polytope<D::size> hull;
  const auto axis = run_epa(map, held, hull);
  if (!axis) return {};
  signs.aim(*axis);
  return certify_axis(signs, sides, {.surface = &hull}, preferred, wanted);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE certificate certify_anew(certifier<S, D>& signs, contact_sides& sides,
                                        const vec<S, D>& preferred) {
  prepared_pair<S, D>& pair = *signs.filter;
  constexpr certificate apart{certificate::form::apart, -1, -1};
  if (is_solid_box(pair.shape(0)) && is_solid_box(pair.shape(1))) {
    box_axes<S, D> axes{pair};
    if (axes.is_apart) return apart;
    pair.tabulate();
    if (!axes.choose(signs, preferred)) return {};
    if (const auto found =
            certify_axis(signs, sides, {.is_given = true}, preferred, if_apart::say_so))
      return found;
  } else {
    pair.tabulate();
  }
  support_map<S, D> map{pair};
  const auto found = run_gjk(map, {.stops_if_apart = true, .stops_if_overlapping = false});
  return found.sign > 0
             ? apart
             : certify_simplex(signs, sides, map, found.held, preferred, if_apart::say_so);
}

/// The last contact's facet is proposed first. It is kept if its own signs could prove it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE certificate certify_resumed(certifier<S, D>& signs, contact_sides& sides,
                                           const vec<S, D>& preferred, facet_cache& last) {
  prepared_pair<S, D>& pair = *signs.filter;
  const auto numbering_of = [&](int side) {
    return pair.shape(side).vertex_count * (pair.is_box(side) ? -1 : 1);
  };
  const std::array numbering{numbering_of(0), numbering_of(1)};
  certificate found;
  if (last.numbering[0] == numbering[0] && last.numbering[1] == numbering[1] &&
      last.rank + 1 == D::size) {
    contact_axis<S, D> axis{.base = last.base, .rank = last.rank, .reversed = last.reversed};
    std::copy_n(last.edges.begin(), D::size - 1, axis.edges.begin());
    pair.tabulate();
    signs.aim(axis);
    // Its edges may have become parallel.
    if (pair.normal().error < 1)
      found = certify_axis(signs, sides, {}, preferred, if_apart::say_so);
    if (found) return last.pause /= 2, found;
    last.back_off();
  }
  found = certify_anew(signs, sides, preferred);
  const auto& axis = signs.axis();
  last.numbering = {};
  if (found.kind != certificate::form::shortest || !axis.is_facet()) return found;
  if (last.wait > 0) {
    --last.wait;
  } else if (found.core_sign > 0 && !is_shallow(signs, sides)) {
    last.back_off();
  } else {
    last = {numbering, axis.base, {axis.edges.front(), axis.edges.back()}, axis.rank, axis.reversed,
            0,         last.pause};
  }
  return found;
}

/// For a certifier that has a filter. If it proves nothing, the exact search takes over.
template <Scalar S, Dimension D>
certificate certify_contact(certifier<S, D>& signs, contact_sides& sides,
                            const vec<S, D>& preferred) {
  simplex_cache* const warm = signs.cores->warm;
  return warm != nullptr ? certify_resumed(signs, sides, preferred, warm->facet)
                         : certify_anew(signs, sides, preferred);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
