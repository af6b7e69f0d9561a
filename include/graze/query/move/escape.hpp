// The shortest way out of many pieces, by branch and bound.
//
// A shape is free of one piece beyond any of the planes that bound their set of differences. A node
// of the search is a convex region of displacements, and its bound is the region's nearest point.
// If the shape penetrates a piece there, one of that piece's planes cuts the region in two. The
// parts are disjoint, so no combination of planes is tried twice.
//
// It takes about 150 bytes of stack for each plane on the way out.
#pragma once

#include <graze/query/convex/minimum_translation.hpp>
#include <graze/query/move/active_set.hpp>
#include <graze/query/move/exits.hpp>
#include <graze/query/move/parting_normals.hpp>
#include <graze/query/move/surface.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// What a character's way out must keep to.
template <Scalar S, Dimension D>
struct confined_escape {
  /// The way out is the one nearest to this.
  vec<S, D> target;
  /// It passes through a one-sided piece that it is in by more than this.
  S deepest_sunk;
};

template <Scalar S, Dimension D>
class escape_search {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using plane = constraint_plane<S, D>;

 public:
  /// With `rules`, the shape enters no piece on the way, and its centre crosses none.
  explicit escape_search(const mover<S, D>& moving, const confined_escape<S, D>* rules = nullptr)
      : mover_(&moving), rules_(rules), target_(rules != nullptr ? rules->target : V{}) {}

  [[nodiscard]] std::optional<V> find() {
    explore(nullptr, 0);
    if (has_left_range_) explore_in_range();
    return best_;
  }

 private:
  /// The displacements that a plane and all those before it allow.
  struct region {
    plane last;
    const region* rest = nullptr;
    /// The plane only makes up for rounding.
    bool is_correction = false;
  };

  /// The piece to branch on.
  struct culprit {
    /// Counted from 1, as the obstacles offer them.
    std::size_t number = 0;
    parting<S, D> way{};
    /// It is one-sided, so there is no other way.
    bool has_one_way = false;
    /// It lies on the way, and not at its end.
    bool is_crossed = false;
    /// There is no piece, but one side is inside the other's solid.
    bool is_buried = false;
  };

  void explore(const region* within, int depth) {
    region part{{}, within};
    // Only a `plain` scalar could go on for ever.
    if ((!ExactScalar<S> && depth > 8) || !find_cut(within, depth, part)) return;
    explore(&part, depth + 1);
    turn_round(part.last);
    part.is_correction = false;
    explore(&part, depth + 1);
  }

  /// The same within the planes that keep the displacement and the stored shape in range.
  GRAZE_NOINLINE void explore_in_range() {
    const auto range = range_of<S>();
    if (!range) return;
    const auto ends = stored_ends(mover_->body.shape);
    std::array<region, 2 * D::size> walls;
    for (std::size_t i = 0; i < walls.size(); ++i) {
      const bool is_low = i % 2 == 0;
      walls[i].rest = i > 0 ? &walls[i - 1] : nullptr;
      walls[i].last.normal[i / 2] = S(is_low ? 1 : -1);
      walls[i].last.through[i / 2] =
          measure<S>([&](auto lift) { return lift.offset(ends[i % 2][i / 2], range->end(is_low)); },
                     is_low ? rounding::up : rounding::down);
    }
    explore(&walls.back(), 0);
  }

  /// A character has no such way, since it would cross the solid's surface.
  GRAZE_NOINLINE void explore_exits(const region* within, int depth, const stance<S, D>& here) {
    if constexpr (D::size == 3) {
      if (rules_ != nullptr) return;
      const auto reach = [&]() -> std::optional<S> {
        if (!best_) return std::nullopt;
        return sum_of(distance_between(target_, here.place), distance_between(target_, *best_));
      };
      const auto explore_cone = [&](const typename exit_finder<S>::cone& cone) {
        std::array<region, 4> sides;
        const region* rest = within;
        for (std::size_t i = 0; i < sides.size(); ++i) {
          if (!is_zero(cone[i].normal)) rest = &(sides[i] = {cone[i], rest});
        }
        if (rest != within) explore(rest, depth + 1);
      };
      mover_->any_enclosed(here, [&](const obstacle_list<S, D>& solid, const piece& shape) {
        exit_finder<S>{here, shape, &solid != &mover_->obstacles}.each(solid, reach, explore_cone);
      });
    }
  }

  /// Makes it allow just what it did not.
  GRAZE_NOINLINE void turn_round(plane& cut) const {
    cut.normal = reversed(cut.normal);
    cut.clearance =
        sum_of(mover_->at(cut.through).unit, negative(cut.clearance), rounding::up).value;
  }

  /// The region's nearest point, if that is nearer than the best so far by more than rounding.
  [[nodiscard]] GRAZE_NOINLINE std::optional<V> bound_of(const region* within) {
    active_set<S, D> binding;
    measured<V> place{target_};
    bool changed = true;
    for (int lap = 0; changed && (ExactScalar<S> || lap < 8); ++lap) {
      changed = false;
      for (const region* part = within; part != nullptr; part = part->rest) {
        if (binding.is_allowed_by(part->last, target_)) continue;
        const auto next = binding.nearest_with(part->last, target_);
        if (!next || !is_promising(next->value)) return std::nullopt;
        place = *next;
        changed = true;
      }
    }
    has_left_range_ = has_left_range_ || place.saturated;
    return if_in_range(place);
  }

  [[nodiscard]] bool is_promising(const V& place) const {
    return !best_ || less(distance_between(target_, place), to_beat_);
  }

  /// What rounded places and normals can be off by, this far out.
  [[nodiscard]] S slip_at(const stance<S, D>& here) const {
    return measure<S>([&](auto lift) {
      return scaled<2>(lift(here.unit) + taxicab_length(lift.offset(target_, here.place)) *
                                             lift(scalar_policy<S>::spacing(S{1})));
    });
  }

  void accept(const V& place, const stance<S, D>& here) {
    best_ = place;
    to_beat_ = sum_of(distance_between(target_, place), negative(slip_at(here))).value;
  }

  /// False if the region holds nothing better than what is known once it returns.
  GRAZE_NOINLINE bool find_cut(const region* within, int depth, region& next) {
    plane& cut = next.last;
    if (best_ && !less(least_, to_beat_)) return false;
    const auto place = bound_of(within);
    if (!place || !is_promising(*place)) return false;
    const stance<S, D> here = mover_->at(*place);
    if (!here.exists) return has_left_range_ = true, false;
    const culprit worst = culprit_at(here);
    if (worst.number == 0) return accept(*place, here), false;
    if (worst.is_buried) return explore_exits(within, depth, here), false;
    if (within == nullptr) least_ = worst.way.depth;

    const bool is_rounding = !worst.is_crossed && !less(here.nearness(), worst.way.depth);
    if (is_rounding && accept_neighbour(here, worst.way)) return false;
    const auto is_open = [&](const plane& tried) {
      const region part{tried, within};
      return bound_of(&part).has_value();
    };
    const bool is_slip = is_rounding || !less(slip_at(here), worst.way.depth);
    const bool is_forced = is_slip || worst.has_one_way || is_zero(*place);
    cut = {worst.way.normal, *place, worst.way.depth};
    if (is_slip) {
      // In a thin wedge, each correction of a rounded plane may call for another.
      cut.clearance = sum_of(cut.clearance, here.unit).value;
      for (const region* part = within; part != nullptr; part = part->rest) {
        if (part->is_correction && compare(part->last.normal, cut.normal) == 0)
          cut.clearance = greater(cut.clearance, doubled(part->last.clearance));
      }
    }
    if (!worst.is_crossed && (rules_ == nullptr || is_forced) && is_open(cut))
      return next.is_correction = is_slip, true;
    if (worst.has_one_way) return false;

    bool found = false;
    std::size_t seen = 0;
    scan(here, worst.is_crossed, nullptr, [&](const stance<S, D>& own, const piece& other) {
      if (++seen < worst.number) return false;
      found = choose_plane(own, other, worst.is_crossed, is_open, cut);
      return true;
    });
    return found;
  }

  /// The piece's nearest plane that is allowed, and leaves room for a better answer. `here` is
  /// that of the mover's own piece.
  template <class IsOpen>
  bool choose_plane(const stance<S, D>& here, const piece& other, bool is_crossed,
                    const IsOpen& is_open, plane& cut) const {
    bool found = false;
    const auto offer = [&](const V& normal, bool is_own_side) {
      if (found && compare(normal, cut.normal) == 0) return;
      auto depth = overlap_along(here.shape, other, normal);
      // A way that grazes the piece can cross it by rounding alone.
      if (depth && is_crossed && !less(here.nearness(), magnitude(*depth)))
        depth = doubled(here.nearness(), 2);
      if (!depth || sign(*depth) < 0) return;
      const plane tried{normal, here.place, greater(*depth, here.unit)};
      if (found && !less(tried.clearance, cut.clearance)) return;
      if ((!is_own_side && !has_centre_outside(other, normal)) || !is_open(tried)) return;
      cut = tried;
      found = true;
    };
    if (rules_ == nullptr) {
      for_each_parting_normal(other, here.shape, [&](const V& normal) { offer(normal, true); });
      return found;
    }
    // A character needs a natural way in one frame more than it needs the shortest.
    piece grown = here.body->shape;
    grown.margin = sum_of(grown.margin, doubled(largest(here.place))).value;
    if (const auto way = separation_of(other, grown, {})) offer(way->normal, true);
    if (other.curves != nullptr) return found;
    for_each_facet(other, [&](const facet& f, bool flipped) {
      if (const auto normal = facet_normal(other, f))
        offer(flipped ? reversed(*normal) : *normal, false);
    });
    return found;
  }

  [[nodiscard]] bool has_centre_outside(const piece& other, const V& normal) const {
    const auto reach = reach_along(other, normal, mover_->at({}).centre());
    return reach && sign(*reach) < 0;
  }

  /// Tries the places round the end of a way out that is only rounding.
  bool accept_neighbour(const stance<S, D>& here, const parting<S, D>& way) {
    const V end = measure_vec<S>(
        [&](auto lift) { return over(lift(here.place) + lift(way.normal) * lift(way.depth)); });
    V outward = grain_of(mover_->body.shape, end);
    for (std::size_t k = 0; k < D::size; ++k) {
      if (sign(way.normal[k]) < 0) outward[k] = negative(outward[k]);
    }
    const auto found = first_neighbour(end, outward, [&](const V& place) {
      if (compare(place, here.place) == 0) return false;
      const stance<S, D> tried = mover_->at(place);
      return tried.exists && culprit_at(tried, true).number == 0;
    });
    if (found) accept(*found, here);
    return found.has_value();
  }

  static std::optional<parting<S, D>> separation_of(const piece& other, const piece& shape,
                                                    const V& preferred) {
    std::optional<parting<S, D>> out;
    static_cast<void>(core_separation<S, D>({&other, &shape}, preferred, out));
    return out;
  }

  static std::optional<parting<S, D>> way_to_front(const piece& edge, const piece& shape,
                                                   const V& front) {
    V normal = facet_normal(edge, {0, 1, 2}).value_or(front);
    if (sign(rounded_dot(normal, front)) < 0) normal = reversed(normal);
    const auto depth = overlap_along(shape, edge, normal);
    return depth ? std::optional{parting<S, D>{.depth = *depth, .normal = normal}} : std::nullopt;
  }

  /// `test(own, piece)` for the pieces that the mover is in; or those that it crosses on its way
  /// there.
  template <class Test>
  bool scan(const stance<S, D>& here, bool crossed, piece_source<S, D>* source,
            const Test& test) const {
    if (crossed) {
      const piece middle{layout::cloud, 1, mover_->at({}).centre()};
      return mover_->any_part(here, [&](const stance<S, D>& own) {
        const stance<S, D> home{*own.body, {}};
        return mover_->obstacles.any(
            {home.window(here.place, home.nearness()), &home.shape, {}, here.place},
            [&](const piece& other) {
              const bool starts_in = cores_meet(home.shape, other, true);
              const auto met = first_meeting<S, D>(
                  {starts_in ? &middle : &home.shape, &other, {{}, here.place}}, !starts_in, true);
              return met && !met->from_start && test(own, other);
            });
      });
    }
    bool is_in = false;
    const auto noted = [&](const stance<S, D>& own, const piece& other) {
      return is_in = true, test(own, other);
    };
    if (mover_->any_penetrated(here, true, source, noted)) return true;
    // A thin shape may lie in a seam, where it only touches the pieces on both sides.
    return !is_in && mover_->is_in_seam(here) &&
           mover_->any_part(here, [&](const stance<S, D>& own) {
             return mover_->obstacles.any({own.box, &own.shape}, [&](const piece& other) {
               return cores_meet(own.shape, other, false) && test(own, other);
             });
           });
  }

  /// The piece that the shape is deepest in; of equal ones, the least normal. With `any`, the
  /// first.
  [[nodiscard]] GRAZE_NOINLINE culprit culprit_at(const stance<S, D>& here,
                                                  bool any = false) const {
    culprit out;
    piece_source<S, D> source;
    std::size_t seen = 0;
    scan(here, false, &source, [&](const stance<S, D>& own, const piece& other) {
      ++seen;
      if (any && !source.front) return out.number = seen, true;
      const V front = source.front.value_or(V{});
      const auto way = source.is_in_joint ? way_to_front(other, own.shape, front)
                                          : separation_of(other, own.shape, front);
      if (!way) return out = {seen, {}, true}, true;
      if (source.front && rules_ != nullptr && less(rules_->deepest_sunk, way->depth)) return false;
      const int order = out.number == 0 ? 1 : compare(way->depth, out.way.depth);
      if (order > 0 || (order == 0 && compare(way->normal, out.way.normal) < 0))
        out = {seen, *way, source.front.has_value()};
      return false;
    });
    if (D::size == 3 && seen == 0 && mover_->is_in_seam(here))
      return {.number = 1, .is_buried = true};
    if (out.number == 0 && rules_ != nullptr && !is_zero(here.place) &&
        scan(here, true, nullptr, [](const stance<S, D>&, const piece&) { return true; }))
      out = {1, {}, false, true};
    return out;
  }

  const mover<S, D>* mover_;
  const confined_escape<S, D>* rules_;
  V target_;
  std::optional<V> best_;
  S to_beat_{};
  /// No way out is shorter than that of one piece.
  S least_{};
  bool has_left_range_ = false;
};

template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> find_escape(const mover<S, D>& moving,
                                                    const confined_escape<S, D>* rules) {
  return escape_search{moving, rules}.find();
}

}  // namespace GRAZE_PER_TARGET::detail
