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
#pragma once

#include <graze/query/move/escape.hpp>
#include <graze/query/terrain/exposure.hpp>
#include <graze/query/terrain/near_pieces.hpp>
#include <graze/query/terrain/small_vector.hpp>
#include <graze/query/terrain/touch.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class contact_set {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using way = way_out<S, D>;
  using entry = touch<S, D>;
  static constexpr std::size_t none = entry::none;

 public:
  struct plane {
    /// The touch whose facet it was made from.
    std::size_t owner;
    way out;
    std::size_t founders = 0;
  };

  const obstacle_list<S, D>* terrain;
  const piece* body;
  S margin;
  V preferred;
  /// If not null, the parts of which the body is one.
  const obstacle_list<S, D>* siblings;

  small_vector<entry, 24> touches;
  small_vector<plane, 8> planes;
  /// The first touch that only step 4 could answer for.
  std::size_t first_stuck = none;

  contact_set(const near_pieces<S, D>& nearby, const V& lean,
              const obstacle_list<S, D>* parts = nullptr)
      : terrain(nearby.terrain),
        body(nearby.body),
        margin(nearby.margin),
        preferred(lean),
        siblings(parts),
        nearby_(&nearby) {}

  GRAZE_NOINLINE errc find(bool is_for_manifold) {
    if (const errc code = find_surfaces(); code != errc{}) return code;
    if (is_for_manifold) substitute_stuck(leeway::sixteenth);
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

  [[nodiscard]] core_pair<S, D> pair_with(const piece& other) const {
    return {.a = &other, .b = body, .margin = margin};
  }
  [[nodiscard]] pair_exit<S, D> own_exit(std::size_t i) const {
    return {&touches[i].piece, body, &touches[i].own};
  }
  [[nodiscard]] pair_exit<S, D> exit_of(const plane& shared) const {
    return {&touches[shared.owner].piece, body, &shared.out};
  }

 private:
  /// How much deeper than any own way a facet may be.
  enum class leeway : unsigned char { none, sixteenth, any };

  void substitute_stuck(leeway allowed) {
    leeway_ = allowed;
    for (std::size_t i = 0; i < touches.size(); ++i) {
      if (is_stuck(i) && substitute(i)) settle();
    }
  }

  /// Steps 1 to 3.
  GRAZE_NOINLINE errc find_surfaces() {
    if (const errc code = gather(); code != errc{}) return code;
    for (std::size_t i = 0; i < touches.size(); ++i) {
      if (!touches[i].own.face || join(i) || judge(i) != standing::exposed) continue;
      found_plane(i, touches[i].own);
    }
    settle();
    const std::size_t known = planes.size();
    for (std::size_t i = 0; i < touches.size(); ++i) {
      if (needs_way(touches[i]) && !(planes.size() > known && join(i))) substitute(i);
    }
    if (planes.size() > known) settle();
    return {};
  }

  GRAZE_NOINLINE errc gather() {
    errc code{};
    nearby_->any([&](const piece& other, const piece_source<S, D>& source) {
      const core_pair<S, D> cores = pair_with(other);
      const V lean = lean_for(other, source);
      std::optional<entry> found{left_empty()};
      code = cores.curves() != nullptr ? find_curved_touch(cores, lean, found)
                                       : find_straight_touch(cores, lean, found);
      if (found) {
        found->source = source;
        touches.push(*found);
      }
      return code != errc{};
    });
    return code;
  }

  /// Ties go to the front.
  [[nodiscard]] V lean_for(const piece& other, const piece_source<S, D>& source) const {
    if (source.sides.winding == 0) return source.front.value_or(preferred);
    const V normal = facet_normal(other, {0, 1, 2}).value_or(V{});
    return (source.sides.winding > 0) == (D::size == 2) ? reversed(normal) : normal;
  }

  /// `use(pair)` for the straight pair that has the touch's features.
  template <class Use>
  [[nodiscard]] auto with_straight_pair(const entry& own, const Use& use) const {
    if (!own.stand_in) return use(pair_with(own.piece));
    const piece point{layout::cloud, 1, *own.stand_in};
    return use(core_pair<S, D>{.a = &own.piece, .b = &point, .margin = doubled(stand_off(*body))});
  }

  /// The sign of the way's normal along the front of a one-sided piece.
  [[nodiscard]] GRAZE_NOINLINE int frontness(const entry& own, const way& out) const {
    if (!own.is_sided()) return 1;
    if (own.piece.curves != nullptr || (body->curves != nullptr && !own.stand_in))
      return sign(rounded_dot(out.normal, lean_for(own.piece, own.source)));
    return with_straight_pair(own, [&](const core_pair<S, D>& cores) {
      certifier<S, D> signs{cores};
      signs.aim(out.axis);
      const outward_facet front = own.front_facet();
      const int by_winding = own.source.sides.winding == 0
                                 ? 1
                                 : tilt_of(signs, 0, front.at) * (front.flipped ? -1 : 1);
      return std::min(by_winding, own.source.front ? lean_of(signs, *own.source.front) : 1);
    });
  }

  /// Step 1, for a touch that has needed it.
  GRAZE_NOINLINE standing judge(std::size_t i) {
    entry& own = touches[i];
    if (own.state != standing::unknown) return own.state;
    const int front = frontness(own, own.own);
    const bool is_solid_behind = own.source.sides.is_solid_behind;
    if (front < 0) return own.state = is_solid_behind ? standing::hidden : standing::rear;
    if (is_hidden(i)) return own.state = standing::hidden;
    if (front == 0 && !is_solid_behind) return own.state = standing::rear;
    return own.state = is_hidden_in_body(own) ? standing::hidden_in_body : standing::exposed;
  }

  [[nodiscard]] bool is_hidden(std::size_t i) {
    entry& own = touches[i];
    if (own.piece.curves != nullptr || (body->curves != nullptr && !own.stand_in)) return false;
    if (own.own.face && is_sheet(own.piece)) return false;
    const auto note = [&](std::size_t k) {
      if (own.hider == none || compare_touches(touches[k], touches[own.hider], *body) > 0)
        own.hider = k;
    };
    return with_straight_pair(own, [&](const core_pair<S, D>& cores) {
      const feature_in_union<S, D> feature{cores, own.own.axis, 0, own.feature,
                                           own.stand_in ? nullptr : &own.own.normal};
      // A piece that holds the witness is no further from the body than the way is long.
      bool is_in_doubt = own.stand_in || (own.own.sign > 0 && !less(own.own.depth.value, margin));
      for (std::size_t k = 0; k < touches.size(); ++k) {
        const coverage found = k == i ? coverage::none : feature.coverage_by(touches[k].piece);
        if (found == coverage::whole) note(k);
        is_in_doubt = is_in_doubt || found == coverage::unknown;
      }
      if (own.hider != none || !is_in_doubt) return own.hider != none;
      bool found = false;
      const auto use = [&](contact_measure<S, D>& measure) {
        found = is_contact_hidden(measure, 0, *terrain, [&](const piece& other) {
          if (const std::size_t k = index_of(other); k != none) note(k);
        });
        return errc{};
      };
      static_cast<void>(own.stand_in ? with_contact(cores, own.own.normal, use)
                                     : with_way(cores, own.own.exact, true, use));
      return found;
    });
  }

  /// Both sides of a triangle in 3D, or a segment in 2D, are surfaces of any union.
  static bool is_sheet(const piece& own) {
    return own.vertex_count == D::size && own.direction_count == 0 && !own.rounded();
  }

  /// A facet of the terrain that meets a mere edge or vertex has a true normal, whatever hides
  /// that.
  [[nodiscard]] GRAZE_NOINLINE bool is_hidden_in_body(const entry& own) const {
    const core_pair<S, D> cores = pair_with(own.piece);
    if (siblings == nullptr || cores.curves() != nullptr || (own.own.face && !own.meets_facet()))
      return false;
    bool found = false;
    static_cast<void>(with_way(cores, own.own.exact, true, [&](contact_measure<S, D>& measure) {
      return found = is_contact_hidden(measure, 1, *siblings, [](const piece&) {}), errc{};
    }));
    return found;
  }

  [[nodiscard]] std::size_t index_of(const piece& other) const {
    for (std::size_t k = 0; k < touches.size(); ++k) {
      if (is_same_piece(touches[k].piece, other)) return k;
    }
    return none;
  }

  void found_plane(std::size_t i, const way& out) {
    planes.push({i, out, 1});
    touches[i].plane = planes.size() - 1;
    touches[i].face = *out.face;
    touches[i].founds = true;
    touches[i].is_spare = false;
  }

  /// More than about 41° apart.
  static bool is_from_side(const V& normal, const V& other) {
    return decide<S>([&](auto lift) {
      const auto one = lift.unit(S{1});
      return lift.sign(scaled<2>(dot(lift(normal), lift(other))) - scaled<1>(one) - one) < 0;
    });
  }

  /// Step 2: whether another plane takes the touch in, or makes it spare.
  GRAZE_NOINLINE bool join(std::size_t i) {
    entry& own = touches[i];
    if (own.piece.curves != nullptr) return false;
    bool is_spare = false;
    for (std::size_t p = 0; p < planes.size(); ++p) {
      const plane& shared = planes[p];
      const piece& owner = touches[shared.owner].piece;
      if (shared.founders == 0 || p == own.plane || !have_same_radius(owner, own.piece)) continue;
      const piece_plane<S, D> level{owner, *shared.out.face};
      const int reach = level.reach_of(own.piece);
      if (reach > 0) continue;
      const auto face = reach == 0 ? level.flush_facet(own.piece) : std::nullopt;
      if (face && pushes_along(own, *face, shared.out.normal)) {
        leave(own);
        own.plane = p;
        own.face = *face;
        own.is_spare = false;
        return true;
      }
      const V& normal = own.founds ? planes[own.plane].out.normal : own.own.normal;
      is_spare = is_spare || is_from_side(normal, shared.out.normal) ||
                 (!own.founds && judge(i) == standing::hidden);
    }
    if (is_spare) leave(own);
    return own.is_spare = is_spare;
  }

  void leave(entry& own) {
    if (std::exchange(own.founds, false)) --planes[own.plane].founders;
    own.plane = none;
  }

  [[nodiscard]] bool pushes_along(const entry& own, const outward_facet& face,
                                  const V& normal) const {
    return frontness(own, {{}, face.axis<S, D>(), normal, {}}) > 0;
  }

  /// Gives each touch its place among the planes that there are now.
  GRAZE_NOINLINE void settle() {
    for (std::size_t i = touches.size(); planes.size() > 1 && i-- > 0;) {
      if (touches[i].founds && !touches[i].is_borrowed) join(i);
    }
    for (std::size_t i = 0; i < touches.size(); ++i) {
      entry& own = touches[i];
      if (own.founds || (own.plane != none && planes[own.plane].founders > 0)) continue;
      own.plane = none;
      if (join(i) || judge(i) != standing::exposed) continue;
      if (own.own.face) found_plane(i, own.own);
    }
  }

  static bool needs_way(const entry& own) {
    return own.plane == none && !own.is_spare && own.state == standing::hidden;
  }

  /// Whether the way is surely no longer than the move that frees the body.
  [[nodiscard]] bool is_within_bound(const pair_exit<S, D>& tried) const {
    if (leeway_ == leeway::any) return true;
    for (std::size_t k = 0; tried.way->sign > 0 && k < touches.size(); ++k) {
      const entry& other = touches[k];
      const bool counts = !other.is_sided() || other.source.sides.is_solid_behind ||
                          other.state == standing::exposed;
      if (counts &&
          (leeway_ == leeway::sixteenth ? is_nearly_within(tried.way->depth, other.own.depth)
                                        : compare_depths(own_exit(k), tried) >= 0))
        return true;
    }
    return tried.way->sign <= 0;
  }

  static bool is_nearly_within(const S& depth, const S& bound) {
    return decide<S>([&](auto lift) {
      return lift.sign(scaled<4>(lift.offset(depth, bound)) + lift(bound)) > 0;
    });
  }

  /// Step 3. False if no facet will do.
  GRAZE_NOINLINE bool substitute(std::size_t i) {
    const entry& own = touches[i];
    const core_pair<S, D> cores = pair_with(own.piece);
    std::optional<way> best;
    for_each_facet(own.piece, [&](const facet& f, bool flipped) {
      const auto tried = way_along(cores, outward_facet{f, flipped});
      if (!tried) return;
      const pair_exit<S, D> exit{&own.piece, body, &*tried};
      if (best && compare_depths(exit, {&own.piece, body, &*best}) >= 0) return;
      if ((is_within_bound(exit) || is_sunk_in_front(own, *tried)) && frontness(own, *tried) > 0 &&
          is_in_reach(own, *tried))
        best = tried;
    });
    if (best) found_plane(i, *best);
    return best.has_value();
  }

  /// `push_out` lets a shape through a one-sided seam. A manifold holds it up if the front is
  /// nearer.
  [[nodiscard]] bool is_sunk_in_front(const entry& own, const way& out) const {
    if (leeway_ == leeway::none || own.source.sides.winding == 0 ||
        own.source.sides.is_solid_behind)
      return false;
    const auto back =
        way_along(pair_with(own.piece), outward_facet{out.face->at, !out.face->flipped});
    return !back || compare_depths<S, D>({&own.piece, body, &out}, {&own.piece, body, &*back}) <= 0;
  }

  /// Whether the body is over an exposed part of the facet, or in a hollow that it is a side of.
  [[nodiscard]] GRAZE_NOINLINE bool is_in_reach(const entry& own, const way& out) const {
    const bool is_hollow = own.hider != none && piece_plane<S, D>{own.piece, *out.face}.reach_of(
                                                    touches[own.hider].piece) > 0;
    if (body->curves != nullptr) return is_sheet(own.piece) && is_hollow;
    if (is_hollow && is_sheet(own.piece)) return true;
    bool found = false;
    with_plane_of(pair_with(own.piece), out.axis, [&](contact_measure<S, D>& measure) {
      bool is_over = false;
      const auto look = [&](const corner& c) {
        is_over = true;
        found = found || is_sheet(own.piece) ||
                !is_corner_hidden(measure, c, 0, *terrain, [](const piece&) {});
      };
      const bool has_outline = for_each_faced_corner(measure, 0, look);
      const auto [i, j] = measure.signs.axis().base;
      if (!has_outline) return look({corner::form::on_support, {1, j, j}, {i, i, i}, false});
      if (is_over || !is_hollow) return;
      for (const int k : out.face->template members<D>())
        look({corner::form::on_support, {0, k, k}, {j, j, j}, false});
    });
    return found;
  }

  /// Whether a piece that hides it is deeper, and so answers for it.
  [[nodiscard]] bool is_outdone(const entry& own) const {
    return own.hider != none && compare_touches(touches[own.hider], own, *body) > 0;
  }

  [[nodiscard]] bool is_stuck(std::size_t i) const {
    const entry& own = touches[i];
    return needs_way(own) && own.own.sign > 0 && !is_outdone(own);
  }

  GRAZE_NOINLINE std::optional<V> shortest_move(const piece& shape) const {
    return find_escape<S, D>(mover<S, D>{shape, *terrain}, nullptr);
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
      contact_set there{around, move};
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
  GRAZE_NOINLINE bool borrow_each(const contact_set& there, bool edges, bool normals) {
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

  const near_pieces<S, D>* nearby_;
  leeway leeway_ = leeway::none;
};

}  // namespace GRAZE_PER_TARGET::detail
