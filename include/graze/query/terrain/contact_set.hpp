// Which contacts a convex body has with a union of pieces. It is one rule for every compound.
//
//  1. Each piece in touch has its own shortest way out. That counts if no other piece hides it.
//  2. A way along a facet founds a plane. Every piece with a facet in that plane shares it, and one
//     that lies behind it and would push from the side is spare.
//  3. A piece whose own way is hidden may found a plane on another facet, if that is no deeper than
//     the deepest own way.
//  4. If a hidden way is then still unaccounted for, the body is sunk in a seam. It gets the
//     surfaces that it would rest against after the shortest move that frees it.
//
// No move frees the body that is shorter than some piece's own way, so no contact is deeper than
// the move that frees it. Step 4 is slow, and a corner that rests a hair past a seam would call for
// it in every frame. So for a manifold, such a piece may also take a facet that is a sixteenth
// deeper.
//
// If these steps find no deep contact for shapes that penetrate, it is the deepest piece's own way.
// Ties between ways go as if the terrain were the first argument. A cylinder or cone is judged by
// its rounded normal and points, and its seams with other parts of a body are not hidden.
#pragma once

#include <graze/query/move/escape.hpp>
#include <graze/query/terrain/surface_set.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class contact_set : public surface_set<S, D> {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using way = piece_separation<S, D>;
  using entry = touch<S, D>;
  static constexpr std::size_t none = entry::none;
  using base = surface_set<S, D>;
  using typename base::leeway;

 public:
  using base::base, base::body, base::exit_of, base::own_exit, base::pair_with, base::planes,
      base::terrain, base::touches;

  /// The first touch that only step 4 could answer for.
  std::size_t first_stuck = none;

  GRAZE_NOINLINE errc find(bool is_for_manifold) {
    if (const errc code = this->find_surfaces(); code != errc{}) return code;
    if (is_for_manifold) substitute_stuck(leeway::sixteenth);
    if constexpr (D::size == 2) found_joint_planes();
    bool is_sunk = false;
    for (std::size_t i = 0; i < touches.size(); ++i) {
      is_sunk = is_sunk || touches[i].own.sign > 0;
      if (first_stuck == none && is_stuck(i)) first_stuck = i;
    }
    if (first_stuck != none || (!is_sunk && terrain->has_inside(*body))) {
      if (const errc code = dig_out(); code != errc{}) return code;
    }
    keep_one();
    return {};
  }

 private:
  using base::found_plane, base::index_of, base::is_stuck, base::leave, base::settle,
      base::substitute_stuck;

  GRAZE_NOINLINE std::optional<V> shortest_move(const piece& shape) const {
    return find_escape<S, D>(mover<S, D>{shape, *terrain}, nullptr);
  }

  /// Two edges of a one-sided chain that push the body out of their joint do so along their faces,
  /// as in `push_out`.
  GRAZE_NOINLINE void found_joint_planes() {
    const auto is_unanswered = [](const entry& own) {
      return own.source.sides.winding != 0 && own.own.sign > 0 && own.plane == none &&
             !own.is_spare && own.state != standing::exposed;
    };
    std::size_t count = 0;
    for (std::size_t i = 0; i < touches.size(); ++i) count += is_unanswered(touches[i]) ? 1 : 0;
    if (count < 2) return;
    piece_source<S, D> source;
    terrain->any(
        {as_window(core_bounds(*body)), body, {}, {}, true, &source}, [&](const piece& edge) {
          const std::size_t i = source.is_in_joint ? index_of(edge) : none;
          if (i == none || !is_unanswered(touches[i])) return false;
          if (const auto out = way_along(pair_with(touches[i].piece), touches[i].front_facet())) {
            found_plane(i, *out);
            settle();
          }
          return false;
        });
  }

  /// Step 4. A body that fits nowhere has no bound. It takes any facet, and the surfaces that are
  /// nearest to its middle.
  GRAZE_NOINLINE errc dig_out() {
    if (const auto move = shortest_move(*body)) return borrow_from(*body, *move);
    substitute_stuck(leeway::any);
    const auto box = core_bounds(*body);
    const piece middle{layout::cloud, 1, box ? box->center() : body->origin()};
    if (const auto move = shortest_move(middle)) return borrow_from(middle, *move);
    return touches.size() == 0 ? errc::unbounded : errc{};
  }

  /// A round shape may be freed with room to spare, so the look round widens until it finds some.
  GRAZE_NOINLINE errc borrow_from(const piece& shape, const V& move) {
    if (is_zero(move)) return {};
    const movable<S, D> given{shape};
    const stance<S, D> freed{given, move};
    const S length = distance_between(V{}, move);
    // Rounded normals lead the search astray in proportion to the move.
    S slip = measure<S>([&](auto lift) {
      return lift(freed.nearness()) +
             scaled<5>(lift(length) * lift(scalar_policy<S>::spacing(S{1})));
    });
    for (;; slip = lesser(doubled(slip, 6), length)) {
      const near_pieces<S, D> around{*terrain, freed.shape, slip};
      base there{around, move};
      if (const errc code = there.find_surfaces(); code != errc{}) return code;
      if (borrow_each(there, &shape == body, false) || borrow_each(there, false, true) ||
          !less(slip, length) || sign(slip) == 0)
        break;
    }
    settle();
    return {};
  }

  /// Takes its facets; with `edges`, also the planes that the body's features make; or with
  /// `normals`, just the rounded normals of its corners. False if none of those has a depth here.
  GRAZE_NOINLINE bool borrow_each(const base& there, bool edges, bool normals) {
    bool found = false;
    for (std::size_t k = 0; k < there.touches.size(); ++k) {
      const entry& seen = there.touches[k];
      const core_pair<S, D> cores = pair_with(seen.piece);
      std::optional<way> out;
      if (seen.founds) {
        out = way_along(cores, seen.face);
      } else if (seen.gives_own() && cores.curves() == nullptr) {
        if (edges && seen.own.axis.is_facet()) out = way_along(cores, seen.own.axis);
        if (normals)
          out = way_along(cores, contact_axis<S, D>{.leans = true, .lean = seen.own.normal});
      }
      if (!out || out->sign <= 0) continue;
      borrow(seen, *out);
      found = true;
    }
    return found;
  }

  void borrow(const entry& seen, const way& out) {
    std::size_t i = index_of(seen.piece);
    if (i != none && (touches[i].founds || touches[i].gives_own())) {
      const entry& own = touches[i];
      const auto known = own.founds ? exit_of(planes[own.plane]) : own_exit(i);
      if (compare_depths(known, {&seen.piece, body, &out}) >= 0) return;
      leave(touches[i]);
    }
    if (i == none) {
      i = insert(
          {seen.piece, seen.source, out, seen.feature, {}, seen.stand_in, true, standing::hidden});
    }
    touches[i].is_borrowed = true;
    if (out.face) return found_plane(i, out);
    touches[i] = {seen.piece, seen.source, out, seen.feature, {}, {}, true, standing::exposed};
  }

  /// In the order of the pieces' names.
  std::size_t insert(const entry& next) {
    std::size_t at = touches.size();
    touches.push(next);
    for (; at > 0 && next.source.name < touches[at - 1].source.name; --at)
      std::swap(touches[at], touches[at - 1]);
    const auto renumber = [at](std::size_t& i) { i += i != none && i >= at ? 1 : 0; };
    for (std::size_t i = 0; i < touches.size(); ++i) renumber(touches[i].hider);
    for (std::size_t p = 0; p < planes.size(); ++p) renumber(planes[p].owner);
    renumber(first_stuck);
    return at;
  }

  /// Shapes that meet have a contact, and shapes that penetrate a deep one, even if it is hidden.
  void keep_one() {
    std::size_t best = none;
    int given = -2;
    for (std::size_t i = 0; i < touches.size(); ++i) {
      const entry& own = touches[i];
      if (own.founds) given = std::max(given, planes[own.plane].out.sign);
      if (own.gives_own() || own.state == standing::hidden_in_body)
        given = std::max(given, own.own.sign);
    }
    for (std::size_t i = 0; i < touches.size(); ++i) {
      const entry& own = touches[i];
      const bool lets_through = own.is_sided() && !own.source.sides.is_solid_behind;
      if (lets_through || own.own.sign < 0 || own.own.sign <= given) continue;
      if (best == none || compare_touches(own, touches[best], *body) > 0) best = i;
    }
    if (best == none) return;
    leave(touches[best]);
    touches[best].is_spare = false;
    touches[best].state = standing::exposed;
  }
};

}  // namespace GRAZE_PER_TARGET::detail
