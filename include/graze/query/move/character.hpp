// A character's move: out of what it starts in, up, sideways with steps, and down to the ground.
// Each part is a slide, so the whole has the guarantees of one.
//
// The platform carries the middle of the body's foot. On its way out of what it starts in, the body
// enters no other obstacle, and its centre crosses none. A step's height counts from the point that
// the body stood on.
#pragma once

#include <graze/query/move/escape.hpp>
#include <graze/query/move/footing.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Keeps a hit, once. The ground goes last, in place of another if there is no room.
template <Scalar S, Dimension D>
void note_hit(character_step<S, D>& out, const move_hit<S, D>& found, bool is_ground = false) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < out.size; ++i) {
    const move_hit<S, D>& old = out.storage[i];
    const bool is_same = old.index == found.index && old.key == found.key &&
                         old.part == found.part && compare(old.normal, found.normal) == 0;
    if (is_same && !is_ground) return;
    if (!is_same) out.storage[kept++] = old;
  }
  out.size = kept - (is_ground && kept == out.storage.size() ? 1 : 0);
  if (out.size < out.storage.size()) out.storage[out.size++] = found;
}

/// What one part of the move makes of the surfaces that it meets.
template <Scalar S, Dimension D>
class character_pass final : public slide_observer<S, D> {
  using V = vec<S, D>;

 public:
  enum kinds : unsigned char {
    rising,    ///< Ends at a ceiling.
    striding,  ///< Keeps its heading on walkable ground, and takes steep slopes for walls.
    probing,   ///< Ends at anything that faces up.
    falling,   ///< Ends on walkable ground.
  };

  character_pass(const vertical<S, D>& frame, kinds kind, character_step<S, D>& out)
      : frame_(&frame), kind_(kind), out_(&out) {}

  /// What ended it.
  std::optional<move_hit<S, D>> end;
  /// The highest point that it met on walkable ground, and the lowest on a wall.
  std::optional<V> highest, lowest;
  /// That of the last wall.
  std::optional<S> underside;

  bool meet(const typename surface_list<S, D>::surface& found, constraint_plane<S, D>& limit,
            V& wish) override {
    note_hit(*out_, found.hit);
    const S rise = frame_->rise_of(limit.normal);
    const bool is_walkable = !less(rise, frame_->least_rise);
    if (kind_ != striding) {
      if (kind_ == probing   ? sign(rise) > 0
          : kind_ == falling ? is_walkable
                             : !less(negative(rise), frame_->least_rise))
        end = found.hit;
    } else if (is_walkable) {
      highest = frame_->outer(highest, found.hit.point, true);
      wish = frame_->onto(limit, wish);
    } else {
      lowest = frame_->outer(lowest, found.hit.point, false);
      underside = found.underside;
      if (sign(rise) > 0)
        limit.normal = direction_of(frame_->level_with({}, limit.normal)).value_or(limit.normal);
    }
    return !end;
  }

 private:
  const vertical<S, D>* frame_;
  kinds kind_;
  character_step<S, D>* out_;
};

template <Scalar S, Dimension D>
class character {
  using V = vec<S, D>;
  using hit = move_hit<S, D>;
  using pass = character_pass<S, D>;

 public:
  character(const mover<S, D>& moving, const character_rules<S, D>& rules)
      : mover_(&moving), rules_(&rules), frame_(&rules.frame) {}

  /// `carry` is how far its platform has taken it.
  GRAZE_NOINLINE character_step<S, D> move(const stance<S, D>& home, const V& motion,
                                           const V& carry) {
    noise_ = doubled(greater(home.unit, scalar_policy<S>::spacing(largest(motion))), 2);
    S rise = frame_->rise_of(motion);
    V across = frame_->raised(motion, negative(rise));
    if (!is_along_axis(frame_->up)) {
      // What rounding leaves of one part in the other is neither a jump nor a walk.
      const S slip = measure<S>([&](auto lift) {
        return lift(noise_) + scaled<2>(taxicab_length(lift(motion)) * lift(tilt_of(frame_->up)));
      });
      if (!less(slip, magnitude(rise))) rise = S{0};
      if (are_within(across, V{}, slip)) across = {};
    }
    const bool jumps = sign(rise) > 0;

    // A jump goes on through a one-way platform, and so does a body that is well below its top.
    const auto start =
        recover(carry, jumps ? S{-1} : greater(rules_->step_height, home.nearness()));
    if (!start) return {.crushed = true};
    V place = start_ = *start;
    if (jumps) {
      pass upward{*frame_, pass::rising, out_};
      place = slide(place, frame_->raised(place, rise), upward);
      out_.hit_ceiling = upward.end.has_value();
    }
    if (!is_zero(across)) place = walk(place, sum_of(place, across).value, !jumps);
    const landing end = jumps ? landing{place, footing(place)} : descend(place, negative(rise));

    if (end.ground) note_hit(out_, *end.ground, true);
    character_step<S, D> out{end.place, end.ground.has_value(),
                             end.ground ? end.ground->normal : V{}, false, out_.hit_ceiling};
    // Hits that were taken back must not tell equal results apart.
    for (; out.size < out_.size; ++out.size) out.storage[out.size] = out_.storage[out.size];
    return out;
  }

 private:
  struct landing {
    V place;
    std::optional<hit> ground;
  };

  GRAZE_NOINLINE V slide(const V& from, const V& to, pass& observer) const {
    return slider<S, D>{*mover_, from, &observer}.run(to);
  }

  [[nodiscard]] std::optional<hit> footing(const V& place) const {
    return footing_at(*mover_, *rules_, place);
  }

  /// Where it is once it has been carried, and is out of everything.
  [[nodiscard]] GRAZE_NOINLINE std::optional<V> recover(const V& carry, const S& deepest) const {
    const confined_escape<S, D> in_place{{}, deepest};
    auto out = find_escape(*mover_, &in_place);
    if (is_zero(carry)) return out;
    if (out && is_zero(*out)) return slider<S, D>{*mover_, {}, nullptr}.run(carry);
    const confined_escape<S, D> carried{carry, deepest};
    auto along = find_escape(*mover_, &carried);
    return along ? along : out;
  }

  /// Goes sideways toward `target`, over as many steps as it can.
  V walk(V place, const V& target, bool may_step) {
    for (;;) {
      pass stride{*frame_, pass::striding, out_};
      place = slide(place, frame_->level_with(place, target), stride);
      if (!stride.lowest || !may_step || sign(rules_->step_height) == 0 || !start_ground())
        return place;
      floor_ = frame_->outer(floor_ ? floor_ : start_ground()->point, stride.highest, true);
      if (!is_within_a_step(stride.lowest)) return place;
      const std::size_t known = out_.size;
      const auto top = step_up(place, target, rules_->step_height);
      out_.size = known;
      if (!top) return place;
      place = top->place;
      floor_ = top->ground->point;
      note_hit(out_, *top->ground);
      if (!less(noise_, frame_->gap(place, target))) return place;
    }
  }

  /// Up by `height`, on toward `target`, and down onto ground that is no higher than a step.
  GRAZE_NOINLINE std::optional<landing> step_up(const V& from, const V& target, const S& height) {
    const S spare = doubled(greater(noise_, scalar_policy<S>::spacing(largest(from))), 2);
    const S before = frame_->gap(from, target);
    const auto gets_on = [&](const V& p) {
      return less(sum_of(frame_->gap(p, target), doubled(spare)).value, before);
    };
    pass upward{*frame_, pass::rising, out_};
    const V top = slide(from, frame_->raised(from, sum_of(height, spare).value), upward);
    pass stride{*frame_, pass::striding, out_};
    const V down = reversed(frame_->up);
    stride.down = &down;
    const V ahead = slide(top, short_stride(top, target), stride);
    if (!gets_on(ahead)) {
      // A lintel may stop it at this height, and let it pass at a lower one.
      const auto head = mover_->reach(mover_->at({}), frame_->up, mover_->body.shape.origin());
      if (!stride.underside || !head) return std::nullopt;
      const S room = measure<S>([&](auto lift) {
        return dot(lift.offset(from, top), lift(frame_->up)) - lift(*stride.underside) -
               lift(*head) - scaled<1>(lift(spare));
      });
      const bool is_lower = sign(room) > 0 && less(sum_of(room, spare).value, height);
      return is_lower ? step_up(from, target, room) : std::nullopt;
    }
    const S further = greater(rules_->snap_distance, spare);
    landing end = land(ahead, sum_of(frame_->height_of(from, ahead), further).value);
    if (!end.ground || !is_within_a_step(end.ground->point) || !gets_on(end.place))
      return std::nullopt;
    return end;
  }

  /// Level with p and toward `target`, but not so far that it could skip a step.
  [[nodiscard]] GRAZE_NOINLINE V short_stride(const V& p, const V& target) const {
    V level = frame_->level_with(p, target);
    const S whole = doubled(distance_between(p, level));
    if (!less(rules_->step_height, whole)) return level;
    return measure_vec<S>([&](auto lift) {
      return over(lift(p) * lift(whole) + lift.offset(p, level) * lift(rules_->step_height),
                  lift(whole));
    });
  }

  [[nodiscard]] bool is_within_a_step(const std::optional<V>& point) const {
    return point && floor_ &&
           !less(sum_of(rules_->step_height, doubled(noise_, 3)).value,
                 frame_->height_of(*floor_, *point));
  }

  /// Falls by `fall`, and gives back the height that the walk gained. From the ground it follows
  /// the ground further down.
  landing descend(const V& from, const S& fall) {
    const S gained = greater(frame_->height_of(start_, from), S{0});
    const S least = sum_of(gained, fall).value;
    const std::size_t known = out_.size;
    if (less(fall, rules_->snap_distance)) {
      landing end = land(from, sum_of(gained, rules_->snap_distance).value);
      const bool is_soon = !less(sum_of(least, noise_).value, frame_->height_of(end.place, from));
      if (end.ground && (is_soon || start_ground())) return end;
    }
    out_.size = known;
    return land(from, least);
  }

  /// Goes down until it stands, and slides on what it cannot stand on.
  landing land(V place, const S& depth) {
    const V bottom = frame_->raised(place, negative(depth));
    std::optional<hit> ground;
    for (const auto kind : {pass::probing, pass::falling}) {
      pass downward{*frame_, kind, out_};
      place = slide(place, bottom, downward);
      const bool is_flat = downward.end && frame_->is_walkable(downward.end->normal);
      ground = is_flat ? downward.end : footing(place);
      if (ground || !downward.end) break;
    }
    return {place, ground};
  }

  const std::optional<hit>& start_ground() {
    if (!knows_start_) start_ground_ = footing(start_);
    knows_start_ = true;
    return start_ground_;
  }

  const mover<S, D>* mover_;
  const character_rules<S, D>* rules_;
  const vertical<S, D>* frame_;
  /// A few units, at the size of the body and of its motion.
  S noise_{};
  /// Where its own motion begins, and what it stands on there, once that has been asked.
  V start_{};
  std::optional<hit> start_ground_;
  bool knows_start_ = false;
  /// The ground from which a step counts.
  std::optional<V> floor_;
  character_step<S, D> out_;
};

template <Scalar S, Dimension D>
GRAZE_NOINLINE character_step<S, D> walk_character(mover<S, D>& moving,
                                                   const character_rules<S, D>& rules,
                                                   const vec<S, D>& motion,
                                                   const vec<S, D>& carry) {
  const stance<S, D> home = moving.at({});
  const S height = greater(rules.step_height, rules.snap_distance);
  neighbourhood<S, D> nearby;
  moving.expect(nearby, home, motion, make_vec<D>([&](std::size_t k) {
                  return sign(rules.frame.up[k]) == 0 ? S{0} : height;
                }));
  return character<S, D>{moving, rules}.move(home, motion, carry);
}

}  // namespace GRAZE_PER_TARGET::detail
