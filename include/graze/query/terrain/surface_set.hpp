// Steps 2 and 3 of contact_set.hpp: the planes that the touched pieces found and share.
#pragma once

#include <graze/query/terrain/touch_list.hpp>

#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class surface_set : public touch_list<S, D> {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using way = piece_separation<S, D>;
  using entry = touch<S, D>;
  static constexpr std::size_t none = entry::none;
  using base = touch_list<S, D>;

 public:
  using base::base, base::body, base::own_exit, base::pair_with, base::terrain, base::touches;

  struct plane {
    /// The touch whose facet it was made from.
    std::size_t owner = 0;
    way out;
    std::size_t founders = 0;
  };

  small_vector<plane, 8> planes;

  [[nodiscard]] pair_exit<S, D> exit_of(const plane& shared) const {
    return {&touches[shared.owner].piece, body, &shared.out};
  }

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

 protected:
  /// How much deeper than any own way a facet may be.
  enum class leeway : unsigned char { none, sixteenth, any };

  void substitute_stuck(leeway allowed) {
    leeway_ = allowed;
    for (std::size_t i = 0; i < touches.size(); ++i) {
      if (is_stuck(i) && substitute(i)) settle();
    }
  }

  void found_plane(std::size_t i, const way& out) {
    planes.push({i, out, 1});
    touches[i].plane = planes.size() - 1;
    touches[i].face = *out.face;
    touches[i].founds = true;
    touches[i].is_spare = false;
  }

  void leave(entry& own) {
    if (std::exchange(own.founds, false)) --planes[own.plane].founders;
    own.plane = none;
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

  [[nodiscard]] bool is_stuck(std::size_t i) const {
    const entry& own = touches[i];
    return needs_way(own) && own.own.sign > 0 && !is_outdone(own);
  }

 private:
  using base::frontness, base::gather, base::is_sheet, base::judge;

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

  [[nodiscard]] bool pushes_along(const entry& own, const outward_facet& face,
                                  const V& normal) const {
    return frontness(own, {{}, face.axis<S, D>(), normal, {}}) > 0;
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

  /// A manifold holds a shape up in a one-sided seam if the front is nearer.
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

  leeway leeway_ = leeway::none;
};

}  // namespace GRAZE_PER_TARGET::detail
