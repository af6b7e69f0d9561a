// A slide is a series of straight legs. Each aims at the place nearest to the wish that the
// surfaces in touch allow, and an exact test says how far it gets.
//
// A rounded normal may lead into its slope, so a leg aims a few units above that. A piece that
// stops the shape although a held surface covers it is a lip, and the shape hops over it.
//
// Along a surface that is not square to an axis it aims three units higher, plus what the normal's
// rounding could add over that length. A piece is in touch within 16 units, plus twice that
// allowance.
#pragma once

#include <graze/query/move/active_set.hpp>
#include <graze/query/move/surface.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// Hears of each surface that stops a slide, and may change what comes of it.
template <Scalar S, Dimension D>
class slide_observer {
 public:
  hit_locator<S, D> locate = &locate_hit<S, D>;
  /// If not null, each surface comes with its `underside` in this direction.
  const vec<S, D>* down = nullptr;

  /// The slide will keep to `limit`, which is the surface's plane, on its way to `wish`. False ends
  /// it there.
  virtual bool meet(const typename surface_list<S, D>::surface& found,
                    constraint_plane<S, D>& limit, vec<S, D>& wish) = 0;

 protected:
  ~slide_observer() = default;
};

/// Passes each hit on, and ends the slide at the first unless it `goes_on`.
template <Scalar S, Dimension D, class Visit>
class hit_reporter final : public slide_observer<S, D> {
 public:
  hit_reporter(Visit& visit, bool goes_on) : visit_(&visit), goes_on_(goes_on) {}

  bool meet(const typename surface_list<S, D>::surface& found, constraint_plane<S, D>& /*limit*/,
            vec<S, D>& /*wish*/) override {
    (*visit_)(found.hit);
    return goes_on_;
  }

 private:
  Visit* visit_;
  bool goes_on_;
};

template <Scalar S, Dimension D>
class slider {
  using V = vec<S, D>;
  using piece = core<S, D>;
  static constexpr std::size_t N = D::size;

 public:
  /// For a start that penetrates nothing. `observer` may be null.
  slider(const mover<S, D>& moving, const V& from, slide_observer<S, D>* observer)
      : mover_(&moving), observer_(observer), here_(std::in_place, moving.body, from) {}

  [[nodiscard]] const stance<S, D>& here() const { return *here_; }

  /// Slides toward `wish`, and returns where it ends.
  GRAZE_NOINLINE V run(const V& wish) {
    wish_ = furthest_goal_ = wish;
    nearest_place_ = here_->place;
    std::optional<V> goal = wish;
    for (int legs = 0; goal && compare(*goal, here_->place) != 0; ++legs) {
      goal = leg(*goal);
      // Only a `plain` scalar could go round in circles.
      if (!ExactScalar<S> && legs == 64) break;
      if (goal && idle_legs_ > most_idle_legs) goal.reset();
      if (!goal && is_hop_ && !is_bare_) {
        // There is no room to hop, so a lip is a wall like any other.
        is_bare_ = true;
        is_hop_ = false;
        size_ = idle_legs_ = 0;
        goal = wish_;
      }
    }
    return here_->place;
  }

  /// `visit(normal)` for each surface that it ends against.
  template <class Visit>
  void for_each_normal(const Visit& visit) const {
    const S margin = sum_of(here_->nearness(), doubled(clearance_)).value;
    surface_list<S, D> found{*mover_, *here_, here_->unit, margin};
    for (std::size_t i = 0; i < size_; ++i) found.add(held_[i].normal);
    for (unsigned rest = found.gather(wish_); rest != 0; rest &= rest - 1)
      visit(found[static_cast<std::size_t>(std::countr_zero(rest))].plane.normal);
  }

 private:
  /// Legs in a row that neither get nearer to the wish nor learn of a tighter limit. They only try
  /// other ways round rounding, so a slide that is getting somewhere never runs out of them.
  static constexpr std::size_t most_idle_legs = 12;

  struct held_surface {
    V normal{};
    /// Its clearance is how far the shape is to keep off, to pass lips.
    constraint_plane<S, D> limit{};
  };

  void go_to(const V& place) {
    if (compare(place, here_->place) != 0) here_.emplace(mover_->body, place);
  }

  /// Goes toward `goal`, and returns the next one.
  GRAZE_NOINLINE std::optional<V> leg(const V& goal) {
    const impact<S, D> found = mover_->first_stop(*here_, goal);
    if (found.piece != 0 && compare(found.reach, goal) != 0) return deflect(goal, found);
    go_to(mover_->settle(*here_, goal, found));
    if (is_hop_) return aim(false, false);
    if (size_ == 0 || are_within(here_->place, goal, here_->nearness()) || !mover_->at(goal).exists)
      return std::nullopt;
    // Only the rounding of the stored shape was in the way.
    for (std::size_t i = 0; i < size_; ++i) lift(i, S{0});
    return aim(true, false);
  }

  std::optional<V> deflect(const V& goal, const impact<S, D>& found) {
    const V from = here_->place;
    // A shape that rests on a surface need not first close the gap that rounding left.
    const bool stays = are_within(from, found.reach, doubled(here_->unit, 3));
    V stop = stays ? from : mover_->settle(*here_, goal, found);
    std::optional<stance<S, D>> moved;
    if (!stays) {
      moved.emplace(mover_->body, stop);
      if (!are_within(stop, found.reach, doubled(moved->unit, 3)))
        moved.emplace(mover_->body, found.reach);
      if (!moved->exists) return go_to(stop), std::nullopt;
    }
    const stance<S, D>& spot = moved ? *moved : *here_;
    const S unit = greater(here_->unit, spot.unit);
    surface_list<S, D> list{*mover_,
                            spot,
                            unit,
                            doubled(unit, 5),
                            observer_ != nullptr ? observer_->locate : nullptr,
                            observer_ != nullptr ? observer_->down : nullptr};
    for (std::size_t i = 0; i < size_; ++i) list.add(held_[i].normal);

    const cause why = cause_of(goal, found, list);
    if (why.added == 0) {
      go_to(stop);
      if (!why.lip) return std::nullopt;
      lift(*why.lip, why.height);
      return aim(true, false);
    }
    const unsigned kept =
        list.size() > 1 && !is_bare_ ? list.least_cover(why.added) : (1U << list.size()) - 1;
    keep(kept);
    const auto& met = list[static_cast<std::size_t>(std::countr_zero(kept & why.added))];
    constraint_plane<S, D> limit{met.plane.normal, found.reach};
    if (is_along_axis(limit.normal)) {
      // The shape can follow such a plane exactly, from the nearest place that is free.
      const std::size_t k = largest_axis(limit.normal);
      if (stays && less(grain_of(mover_->body.shape, from)[k],
                        doubled(magnitude(sum_of(found.reach[k], negative(from[k])).value))))
        stop = mover_->settle(*here_, goal, found);
      if (are_within(stop, found.reach, doubled(unit, 3))) limit.through = stop;
    }
    const bool goes_on = observer_ == nullptr || observer_->meet(met, limit, wish_);
    held_[size_++] = {met.plane.normal, limit};
    go_to(stop);
    if (!goes_on) return is_hop_ = false, std::nullopt;
    return aim(is_hop_, true);
  }

  /// What stopped a leg: new candidates, or else a lip on a held surface.
  struct cause {
    unsigned added = 0;
    std::optional<std::size_t> lip{};
    S height{};
  };

  /// Of several pieces, the one most opposed to the way counts: it leaves the fewest legs to go.
  cause cause_of(const V& goal, const impact<S, D>& found, surface_list<S, D>& list) const {
    const V way = sum_of(goal, reversed(here_->place)).value;
    cause out;
    S opposition{};
    piece_source<S, D> source;
    const auto is_news = [&](const stance<S, D>& own, const piece& other) {
      list.turn_to(own);
      return out.added == 0 || (list.covering(other) & out.added) == 0;
    };
    mover_->for_each_stop(*here_, goal, found, &source, is_news, [&](const piece& other) {
      unsigned known = is_bare_ ? 0 : list.covering(other) & ((1U << size_) - 1);
      const std::size_t first = list.size();
      if (known == 0 && list.add_from(other, source.name, way, true, is_bare_) != 0) {
        const V& normal = list[first].plane.normal;
        for (std::size_t i = 0; i < size_; ++i)
          known |= compare(held_[i].normal, normal) == 0 ? 1U << i : 0;
        const S own = rounded_dot(normal, way);
        if (known == 0 && (out.added == 0 || less(own, opposition))) {
          opposition = own;
          list.erase(size_, first);
          out.added = (1U << list.size()) - (1U << size_);
        } else {
          list.erase(first, list.size());
        }
      }
      const auto i = static_cast<std::size_t>(std::countr_zero(known));
      if (known == 0 || out.lip.value_or(i) != i) return;
      out.lip = i;
      out.height = greater(out.height, list[i].plane.overlap(other).value_or(S{0}));
    });
    return out;
  }

  /// Drops the held surfaces whose bit is not set, and leaves room for one more.
  void keep(unsigned mask) {
    const std::size_t all = std::exchange(size_, 0);
    if (std::popcount(mask & ((1U << all) - 1)) > static_cast<int>(N)) mask &= binding_;
    for (std::size_t i = 0; i < all && size_ < N; ++i) {
      if (((mask >> i) & 1) != 0) held_[size_++] = held_[i];
    }
  }

  /// Keeps the shape further off a surface than it is now, by more than `height`.
  void lift(std::size_t i, const S& height) {
    constraint_plane<S, D>& limit = held_[i].limit;
    limit.through = here_->place;
    limit.clearance = greater(doubled(limit.clearance), sum_of(height, doubled(here_->unit)).value);
  }

  /// The next goal: the wish or, for a hop, the present place, brought within the limits.
  GRAZE_NOINLINE std::optional<V> aim(bool hops, bool has_learnt) {
    const V& place = here_->place;
    const V& target = hops ? place : wish_;
    is_hop_ = hops;
    active_set<S, D> limits;
    for (; limits.size < size_; ++limits.size)
      limits.planes[limits.size] = held_[limits.size].limit;
    const auto exact = limits.nearest(target);
    if (!exact || exact->place.saturated) return std::nullopt;
    binding_ = exact->binding;
    V goal = exact->place.value;

    bool is_rounded = false;
    clearance_ = S{0};
    for (std::size_t i = 0; i < size_; ++i) {
      is_rounded |= allow_for_rounding(limits.planes[i], goal);
      clearance_ = greater(clearance_, limits.planes[i].clearance);
    }
    if (is_rounded) {
      if (!hops && are_within(goal, place, doubled(here_->unit, 2))) return std::nullopt;
      // In a narrow wedge a little clearance is a long way off.
      const auto clear = limits.nearest(target);
      if (clear && !clear->place.saturated &&
          (hops || compare_distances(clear->place.value, place, goal) <= 0))
        goal = clear->place.value;
    }
    if (hops && !are_within(goal, place, doubled(clearance_, 6))) return std::nullopt;
    count_leg(has_learnt && !hops ? &goal : nullptr);
    return hops && compare(goal, place) == 0 ? aim(false, has_learnt) : goal;
  }

  /// Adds what makes up for a rounded normal and rounded places, on the way to `goal`.
  bool allow_for_rounding(constraint_plane<S, D>& limit, const V& goal) const {
    const S tilt = tilt_of(limit.normal);
    if (sign(tilt) == 0) return false;
    const S& unit = here_->unit;
    limit.clearance = measure_short<S>([&](auto lift) {
      return lift
          .round(lift(limit.clearance) + scaled<1>(lift(unit)) + lift(unit) +
                 taxicab_length(lift.offset(limit.through, goal)) * lift(tilt))
          .value;
    });
    return true;
  }

  void count_leg(const V* tighter) {
    if (compare_distances(here_->place, nearest_place_, wish_) < 0) {
      nearest_place_ = here_->place;
      furthest_goal_ = tighter != nullptr ? *tighter : wish_;
      idle_legs_ = 0;
    } else if (tighter != nullptr && compare_distances(*tighter, furthest_goal_, wish_) > 0) {
      furthest_goal_ = *tighter;
    } else {
      ++idle_legs_;
    }
  }

  const mover<S, D>* mover_;
  slide_observer<S, D>* observer_;
  std::optional<stance<S, D>> here_;
  V wish_{};
  std::array<held_surface, N + 1> held_{};
  std::size_t size_ = 0;
  /// Which of them the last goal lay on, and the most that it kept off any.
  unsigned binding_ = 0;
  S clearance_{};
  /// The leg under way only lifts the shape off the surfaces.
  bool is_hop_ = false;
  /// Each piece counts with its own normal.
  bool is_bare_ = false;
  V nearest_place_{};
  V furthest_goal_{};
  std::size_t idle_legs_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail
