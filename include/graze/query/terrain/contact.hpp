// The contacts of a contact set, measured.
#pragma once

#include <graze/query/terrain/encounter.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET {

namespace detail {

/// Where the axis's features are seen to meet, though that may lie beside one of them.
template <Scalar S, Dimension D>
corner foot_corner(const contact_axis<S, D>& axis) {
  const auto [i, j] = axis.base;
  if (axis.is_facet_of(0)) return {corner::form::on_support, {1, j, j}, {i, i, i}, false};
  if (axis.is_facet_of(1)) return {corner::form::on_support, {0, i, i}, {j, j, j}, false};
  return corner_of({axis.members()}, axis.base);
}

/// Whether the plane that makes the corner bounds both cores. Moving the body along the normal by
/// the corner's depth then just frees it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool is_exit(certifier<S, D>& signs, const corner& c) {
  for (const int side : {0, 1}) {
    const int base = c.ids()[side == 0 ? 0 : 1];
    const auto gain = [&](int i, int j) {
      return (side == 0 ? 1 : -1) * signs.sign([&c, e = edge_id{side, i, j}](const auto& g) {
        return with_plane(g, c, [&](const auto& plane) {
          return g.quotient(dot(plane, g.step(e)), dot(plane, g.normal())).a;
        });
      });
    };
    if (extreme_vertex(signs.shape(side), base, gain) != base) return false;
  }
  return true;
}

/// Along a plane that is not the pair's own. With `is_local`, it is only as deep as this piece
/// needs, if a corner shows that, and none if the body is not over the piece.
template <Scalar S, Dimension D>
GRAZE_NOINLINE errc measure_on_plane(contact_measure<S, D>& measure, bool is_local,
                                     std::optional<contact_point<S, D>>& out) {
  std::optional<corner> exit;
  bool is_over = false;
  const bool is_sharp = !measure.signs.cores->rounded();
  const bool has_outline = for_each_faced_corner(measure, 0, [&](const corner& c) {
    is_over = true;
    if (is_local && is_sharp && !exit && is_exit(measure.signs, c)) exit = c;
  });
  if (is_local && has_outline && !is_over) return {};
  if (!exit) return measure.contact_at(foot_corner(measure.signs.axis()), out.emplace());
  const measured<S> depth = measure_depth(measure.signs, *exit);
  out = {depth.value, depth.saturated, measure_normal(measure.signs)};
  refined_witnesses<D::size> refined;
  measure.signs.in_refined([&](const auto& g) { return refined.emplace(enclose(g, *exit)), true; });
  return measure.place(*exit, &refined, out->on_a, out->on_b) ? errc{} : errc::out_of_range;
}

/// Whether the touch's own way is along the plane that it shares.
template <Scalar S, Dimension D>
bool is_own_plane(const contact_set<S, D>& set, const touch<S, D>& one) {
  return one.own.face && !one.is_borrowed &&
         compare(one.own.normal, set.planes[one.plane].out.normal) == 0;
}

/// `out` stays empty if the touch gives none.
template <Scalar S, Dimension D>
GRAZE_NOINLINE errc measure_touch(const part_contacts<S, D>& found, std::size_t i,
                                  std::optional<contact_point<S, D>>& out) {
  const contact_set<S, D>& set = *found.set;
  const touch<S, D>& one = set.touches[i];
  const core_pair<S, D> cores = set.pair_with(one.piece);
  const bool is_shared = one.plane != one.none;
  if (!is_shared && !one.gives_own()) return {};
  errc code{};
  const auto take = [&](const result<contact_point<S, D>>& measured) {
    if (measured) out = *measured;
    code = measured.error();
  };
  if (is_shared ? is_own_plane(set, one) : !one.is_borrowed) {
    take(with_witnesses(cores, one.own.exact));
  } else if (cores.curves() == nullptr) {
    with_plane_of(
        cores, is_shared ? one.face.template axis<S, D>() : one.own.axis,
        [&](auto& measure) { code = measure_on_plane(measure, is_shared && !one.founds, out); });
  } else if (const auto way = way_along(cores, one.face)) {
    const core<S, D> plane = triangle_of(one.piece, one.face.at);
    take(with_witnesses<S, D>({&plane, set.body}, way->exact));
  }
  if (out && found.is_swapped) {
    out->normal = without_negative_zero(reversed(out->normal));
    std::swap(out->on_a, out->on_b);
  }
  return code;
}

/// A contact, and the terrain's piece that gives it.
template <Scalar S, Dimension D>
struct piece_contact {
  contact_point<S, D> point;
  piece_id piece;
};

template <Scalar S, Dimension D>
piece_id terrain_piece(const encounter<S, D>& asked, const part_contacts<S, D>& found,
                       std::size_t i) {
  return found.is_swapped == asked.is_swapped ? found.set->touches[i].source.name : found.part;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE errc visit_contacts(const encounter<S, D>& asked,
                                   erased_visitor<piece_contact<S, D>> visit) {
  return for_each_contact_set(asked, [&](const part_contacts<S, D>& found) {
    for (std::size_t i = 0; i < found.set->touches.size(); ++i) {
      std::optional<contact_point<S, D>> point;
      if (const errc code = measure_touch(found, i, point); code != errc{}) return code;
      if (point) visit({*point, terrain_piece(asked, found, i)});
    }
    return errc{};
  });
}

/// The first of the deepest. No piece in a plane is deeper than the one that founds it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE errc find_deepest_contact(const encounter<S, D>& asked,
                                         std::optional<piece_contact<S, D>>& out) {
  struct holder {
    core<S, D> piece, body;
    piece_separation<S, D> way;
  };
  std::optional<holder> best;
  return for_each_contact_set(asked, [&](const part_contacts<S, D>& found) {
    const contact_set<S, D>& set = *found.set;
    std::optional<std::size_t> chosen;
    for (std::size_t i = 0; i < set.touches.size(); ++i) {
      const touch<S, D>& one = set.touches[i];
      if (!one.founds && !one.gives_own()) continue;
      const auto exit = one.founds ? set.exit_of(set.planes[one.plane]) : set.own_exit(i);
      if (exit.way->sign < 0 ||
          (best && compare_depths(exit, {&best->piece, &best->body, &best->way}) <= 0))
        continue;
      best = holder{*exit.piece, *exit.body, *exit.way};
      chosen = i;
    }
    std::optional<contact_point<S, D>> point;
    const errc code = chosen ? measure_touch(found, *chosen, point) : errc{};
    if (point) out = {*point, terrain_piece(asked, found, *chosen)};
    return code;
  });
}

template <class A>
using piece_contact_in = piece_contact<scalar_of<obstacle_in<A>>, dimension_of<obstacle_in<A>>>;

template <class A, class B, Vector V>
result<std::optional<piece_contact_in<A>>> deepest_contact(const A& a, const B& b,
                                                           const V& preferred) {
  if (!is_finite(preferred)) return errc::not_finite;
  std::optional<piece_contact_in<A>> out;
  const errc code = find_deepest_contact(encounter_of(a, b, scalar_of<V>{0}, preferred), out);
  if (code != errc{}) return code;
  return out;
}

template <class A, class B, Vector V, class Visit>
void each_contact(const A& a, const B& b, const V& preferred, const Visit& visit) {
  require_finite(preferred);
  const errc code = visit_contacts(encounter_of(a, b, scalar_of<V>{0}, preferred),
                                   erased_visitor<piece_contact_in<A>>{visit});
  if (code != errc{}) raise(code);
}

}  // namespace detail

/// Obstacles of which one is more than a convex shape.
template <class A, class B>
concept PiecewisePair = ObstaclePair<A, B> && !(Shape<A> && Shape<B>);

/// The deepest that `for_each_contact` gives, by exact depths.
template <class A, class B>
  requires PiecewisePair<A, B>
result<std::optional<contact_for<detail::obstacle_in<A>>>> try_contact(
    const A& a, const B& b, const vec_of<detail::obstacle_in<A>>& preferred = {}) {
  using answer = std::optional<contact_for<detail::obstacle_in<A>>>;
  const auto found = detail::deepest_contact(a, b, preferred);
  if (!found) return found.error();
  return *found ? answer{(*found)->point} : answer{};
}

template <class A, class B>
  requires PiecewisePair<A, B>
std::optional<contact_for<detail::obstacle_in<A>>> contact(
    const A& a, const B& b, const vec_of<detail::obstacle_in<A>>& preferred = {}) {
  return try_contact(a, b, preferred).value();
}

/// `visit(contact)` for each piece that has one, in their order. None has a seam's normal, or is
/// deeper than the move that frees the body. Repeats in a row, as at a shared corner, are left out.
template <class A, class B, class Visit>
  requires PiecewisePair<A, B> && std::invocable<Visit&, const contact_for<detail::obstacle_in<A>>&>
void for_each_contact(const A& a, const B& b, Visit visit,
                      const vec_of<detail::obstacle_in<A>>& preferred = {}) {
  using point = contact_for<detail::obstacle_in<A>>;
  std::optional<point> first, last;
  detail::each_contact(a, b, preferred, [&](const detail::piece_contact_in<A>& found) {
    const point& x = found.point;
    const auto repeats = [&](const std::optional<point>& y) {
      return y && detail::compare(x.depth, y->depth) == 0 &&
             detail::compare(x.normal, y->normal) == 0 &&
             (detail::bodiliness<A> > detail::bodiliness<B> ? x.on_a == y->on_a
                                                            : x.on_b == y->on_b);
    };
    if (repeats(first) || repeats(last)) return;
    (first ? last : first) = x;
    visit(x);
  });
}

}  // namespace GRAZE_PER_TARGET
