// A character's move: out of what it starts in, up, sideways with steps, and down to the ground.
// Each part is a slide, so the whole has the guarantees of one.
#pragma once

#include <graze/query/move/escape.hpp>
#include <graze/query/move/slider.hpp>

#include <bit>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// `character_options`, checked and made ready.
template <Scalar S, Dimension D>
struct character_rules {
  /// Of unit length.
  vec<S, D> up;
  /// The least part that a walkable normal has along `up`.
  S least_rise;
  S step_height;
  S snap_distance;
};

template <Scalar S, Dimension D>
class character {
  using V = vec<S, D>;
  using surface = typename surface_list<S, D>::surface;
  using hit = move_hit<S, D>;

 public:
  character(const mover<S, D>& moving, const character_rules<S, D>& rules)
      : mover_(&moving), rules_(rules), down_(reversed(rules.up)) {}

  /// `carry` is how far its platform has taken it.
  GRAZE_NOINLINE character_step<S, D> move(const V& motion, const V& carry) {
    const stance<S, D> home = mover_->at({});
    noise_ = doubled(greater(home.unit, scalar_policy<S>::spacing(largest(motion))), 2);
    S rise = rounded_dot(motion, rules_.up);
    V across = raised(motion, negative(rise));
    if (!is_along_axis(rules_.up)) {
      // What rounding leaves of one part in the other is neither a jump nor a walk.
      const S slip = measure<S>([&](auto lift) {
        return lift(noise_) + scaled<2>(taxicab_length(lift(motion)) * lift(tilt_of(rules_.up)));
      });
      if (!less(slip, magnitude(rise))) rise = S{0};
      if (are_within(across, V{}, slip)) across = {};
    }
    const bool jumps = sign(rise) > 0;

    const auto start = recover(home, carry, jumps);
    if (!start) return {.crushed = true};
    start_ = *start;
    V place = start_;
    if (jumps) {
      pass upward{*this, pass::rising};
      place = slide(place, raised(place, rise), upward);
      out_.hit_ceiling = upward.has_ended;
    }
    if (!is_zero(across)) place = walk(place, sum_of(place, across).value, !jumps);
    const landing end = jumps ? landing{place, footing(place)} : descend(place, negative(rise));

    out_.displacement = end.place;
    if (end.ground) {
      out_.grounded = true;
      out_.ground_normal = end.ground->normal;
      note(*end.ground, true);
    }
    return out_;
  }

 private:
  /// What one slide makes of the surfaces that it meets.
  class pass final : public slide_observer<S, D> {
   public:
    enum kinds : unsigned char {
      rising,    ///< Ends at a ceiling.
      striding,  ///< Keeps its heading on walkable ground, and takes steep slopes for walls.
      falling,   ///< Ends on walkable ground.
      probing,   ///< Ends at anything.
    };

    /// With `is_trial`, the hits are kept here, since the slide may be taken back.
    pass(character& owner, kinds kind, bool is_trial = false)
        : owner_(&owner), kind_(kind), is_trial_(is_trial) {
      if (kind == striding && is_trial) this->down = &owner.down_;
    }

    bool has_ended = false;
    std::optional<hit> last;
    /// The highest walkable point that it met.
    std::optional<V> highest;
    /// The lowest point that it met on a wall, and how far the last wall's piece reaches down.
    std::optional<V> lowest;
    std::optional<S> underside;

    bool meet(const surface& found, constraint_plane<S, D>& limit, V& wish) override {
      const character_rules<S, D>& rules = owner_->rules_;
      const S rise = rounded_dot(limit.normal, rules.up);
      const bool is_walkable = !less(rise, rules.least_rise);
      last = found.hit;
      if (!is_trial_) owner_->note(found.hit);
      if (kind_ != striding) {
        has_ended = kind_ == probing   ? sign(rise) > 0 || is_trial_
                    : kind_ == falling ? is_walkable
                                       : !less(negative(rise), rules.least_rise);
        return !has_ended;
      }
      if (is_walkable) {
        highest = owner_->higher(highest, found.hit.point);
        wish = owner_->onto(limit, wish);
        return true;
      }
      const std::optional<V>& point = found.hit.point;
      if (!lowest || (point && sign(owner_->height_of(*lowest, *point)) < 0)) lowest = point;
      underside = found.underside;
      if (sign(rise) > 0) limit.normal = owner_->levelled(limit.normal).value_or(limit.normal);
      return true;
    }

   private:
    character* owner_;
    kinds kind_;
    bool is_trial_;
  };

  struct landing {
    V place;
    std::optional<hit> ground;
  };

  V slide(const V& from, const V& to, pass& observer) const {
    return slider<S, D>{*mover_, from, &observer}.run(to);
  }

  /// Where it is once it has been carried, and is out of everything.
  std::optional<V> recover(const stance<S, D>& home, const V& carry, bool jumps) const {
    // A jump goes on through a one-way platform, and so does a body that is well below its top.
    const S deepest = jumps ? S{-1} : greater(rules_.step_height, home.nearness());
    const confined_escape<S, D> in_place{{}, deepest};
    const auto out = find_escape(*mover_, &in_place);
    if (is_zero(carry)) return out;
    if (out && is_zero(*out) && !(jumps && is_sunk(home)))
      return slider<S, D>{*mover_, {}, nullptr}.run(carry);
    const confined_escape<S, D> carried{carry, deepest};
    const auto along = find_escape(*mover_, &carried);
    return along ? along : out;
  }

  [[nodiscard]] bool is_sunk(const stance<S, D>& home) const {
    return mover_->any_penetrated(home, true, nullptr, [](const core<S, D>&) { return true; });
  }

  /// Goes sideways toward `target`, over as many steps as it can.
  V walk(V place, const V& target, bool may_step) {
    for (;;) {
      pass stride{*this, pass::striding};
      place = slide(place, level_with(place, target), stride);
      if (!stride.lowest || !may_step || sign(rules_.step_height) == 0 || !started_grounded())
        return place;
      floor_ = higher(floor_ ? floor_ : start_ground_->point, stride.highest);
      if (!is_within_a_step(stride.lowest)) return place;
      const auto top = step_up(place, target, rules_.step_height);
      if (!top) return place;
      place = top->place;
      floor_ = top->ground->point;
      note(*top->ground);
      if (are_within(level_with(place, target), place, noise_)) return place;
    }
  }

  /// Up by `height`, on toward `target`, and down onto ground that is no higher than a step.
  std::optional<landing> step_up(const V& from, const V& target, const S& height) {
    const stance<S, D> base = mover_->at(from);
    const S spare = base.nearness();
    pass upward{*this, pass::probing, true};
    const V top = slide(from, raised(from, sum_of(height, spare).value), upward);
    pass stride{*this, pass::striding, true};
    const V ahead = slide(top, short_stride(top, target), stride);
    if (!less(sum_of(gap(ahead, target), doubled(spare)).value, gap(from, target))) {
      // A lintel may stop it at this height, and let it pass at a lower one.
      const auto head = reach_along(base.shape, rules_.up, base.shape.origin());
      if (!stride.underside || !head) return std::nullopt;
      const S room = measure<S>([&](auto lift) {
        return dot(lift.offset(from, top), lift(rules_.up)) - lift(*stride.underside) -
               lift(*head) - scaled<1>(lift(spare));
      });
      const bool is_lower = sign(room) > 0 && less(sum_of(room, spare).value, height);
      return is_lower ? step_up(from, target, room) : std::nullopt;
    }
    pass downward{*this, pass::probing};
    const std::size_t known = out_.size;
    const S depth = sum_of(height_of(from, ahead), greater(rules_.snap_distance, spare)).value;
    landing end = land(ahead, depth, downward);
    out_.size = known;
    if (!end.ground || !is_within_a_step(end.ground->point)) return std::nullopt;
    return end;
  }

  [[nodiscard]] bool is_within_a_step(const std::optional<V>& point) const {
    return point && floor_ &&
           !less(sum_of(rules_.step_height, doubled(noise_, 3)).value, height_of(*floor_, *point));
  }

  /// Falls by `fall`, and gives back the height that the walk gained. From the ground it follows
  /// the ground further down.
  landing descend(const V& from, const S& fall) {
    const S gained = greater(height_of(start_, from), S{0});
    const S least = sum_of(gained, fall).value;
    const S most = sum_of(gained, greater(fall, rules_.snap_distance)).value;
    const std::size_t known = out_.size;
    pass probe{*this, pass::probing};
    landing end = land(from, most, probe);
    if (end.ground &&
        (!less(sum_of(least, noise_).value, height_of(end.place, from)) || started_grounded()))
      return end;
    out_.size = known;
    pass dropping{*this, pass::falling};
    return land(from, least, dropping);
  }

  landing land(const V& from, const S& depth, pass& observer) const {
    const V place = slide(from, raised(from, negative(depth)), observer);
    if (observer.has_ended && is_walkable(observer.last->normal)) return {place, observer.last};
    return {place, footing(place)};
  }

  bool started_grounded() {
    if (!knows_start_) start_ground_ = footing(start_);
    knows_start_ = true;
    return start_ground_.has_value();
  }

  /// The flattest ground that the body touches there.
  [[nodiscard]] GRAZE_NOINLINE std::optional<hit> footing(const V& place) const {
    const stance<S, D> here = mover_->at(place);
    surface_list<S, D> list{*mover_, here, here.unit, here.nearness(), &locate_hit<S, D>};
    std::optional<hit> best;
    std::optional<hit> steep;
    active_set<S, D> slopes;
    for (unsigned rest = list.gather(down_); rest != 0; rest &= rest - 1) {
      hit found = list[static_cast<std::size_t>(std::countr_zero(rest))].hit;
      if (slopes.size < slopes.planes.size()) slopes.planes[slopes.size++] = {found.normal, {}};
      if (sign(rounded_dot(found.normal, rules_.up)) <= 0) continue;
      steep = found;
      if (!is_walkable(found.normal)) found.normal = ledge_normal(here, found).value_or(V{});
      if (is_walkable(found.normal) && (!best || less(rounded_dot(best->normal, rules_.up),
                                                      rounded_dot(found.normal, rules_.up))))
        best = found;
    }
    if (best || !steep || slopes.size < 2) return best;
    // Steep slopes that meet hold the body up as one surface.
    const auto slip = slopes.nearest(down_);
    if (!slip) return std::nullopt;
    const auto push = unit(sum_of(slip->place.value, rules_.up).value);
    if (!push || !is_walkable(*push)) return std::nullopt;
    steep->normal = *push;
    return steep;
  }

  /// A round or pointed foot meets the edge of a step at a steep normal. A small ball that is let
  /// down onto the same point tells such an edge from a steep slope, and finds the normal on top.
  [[nodiscard]] GRAZE_NOINLINE std::optional<V> ledge_normal(const stance<S, D>& here,
                                                             const hit& found) const {
    const auto foot = found.point ? reach_along(here.shape, down_, *found.point) : std::nullopt;
    if (!foot || sign(rules_.step_height) == 0 ||
        less(sum_of(rules_.step_height, here.nearness()).value, *foot))
      return std::nullopt;
    core<S, D> ball{layout::cloud, 1, raised(*found.point, rules_.step_height)};
    ball.radius = measure<S>([&](auto lift) { return scaled<-2>(lift(rules_.step_height)); });
    const mover<S, D> feeler{ball, mover_->obstacles};
    struct first_normal final : slide_observer<S, D> {
      std::optional<V> normal;
      bool meet(const surface& met, constraint_plane<S, D>& /*limit*/, V& /*wish*/) override {
        return normal = met.plane.normal, false;
      }
    } first;
    first.locate = nullptr;
    slider<S, D> drop{feeler, {}, &first};
    if (!feeler.is_inside(drop.here())) drop.run(raised({}, negative(rules_.step_height)));
    return first.normal;
  }

  [[nodiscard]] bool is_walkable(const V& normal) const {
    return !less(rounded_dot(normal, rules_.up), rules_.least_rise);
  }

  /// Keeps a hit, once. The ground goes last, in place of another if there is no room.
  void note(const hit& found, bool is_ground = false) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < out_.size; ++i) {
      const hit& old = out_.storage[i];
      const bool is_same = old.index == found.index && old.key == found.key &&
                           old.part == found.part && compare(old.normal, found.normal) == 0;
      if (is_same && !is_ground) return;
      if (!is_same) out_.storage[kept++] = old;
    }
    out_.size = kept - (is_ground && kept == out_.storage.size() ? 1 : 0);
    if (out_.size < out_.storage.size()) out_.storage[out_.size++] = found;
  }

  /// p + height·up
  [[nodiscard]] GRAZE_NOINLINE V raised(const V& p, const S& height) const {
    if (is_along_axis(rules_.up)) {
      const std::size_t k = largest_axis(rules_.up);
      V out = p;
      out[k] = sum_of(p[k], sign(rules_.up[k]) > 0 ? height : negative(height)).value;
      return out;
    }
    return measure_vec<S>(
        [&](auto lift) { return over(lift(p) + lift(rules_.up) * lift(height)); });
  }

  /// How far `to` is above `from`.
  [[nodiscard]] GRAZE_NOINLINE S height_of(const V& from, const V& to) const {
    return measure<S>([&](auto lift) { return dot(lift.offset(from, to), lift(rules_.up)); });
  }

  /// `target`, at the height of p.
  [[nodiscard]] V level_with(const V& p, const V& target) const {
    if (!is_along_axis(rules_.up)) return raised(target, height_of(target, p));
    V out = target;
    out[largest_axis(rules_.up)] = p[largest_axis(rules_.up)];
    return out;
  }

  /// Level with p and toward `target`, but not so far that it could skip a step.
  [[nodiscard]] GRAZE_NOINLINE V short_stride(const V& p, const V& target) const {
    const V level = level_with(p, target);
    const S whole = doubled(gap(p, target));
    if (!less(rules_.step_height, whole)) return level;
    return measure_vec<S>([&](auto lift) {
      return over(lift(p) * lift(whole) + lift.offset(p, level) * lift(rules_.step_height),
                  lift(whole));
    });
  }

  /// From p to `target`, as seen from above.
  [[nodiscard]] GRAZE_NOINLINE S gap(const V& p, const V& target) const {
    const V level = level_with(p, target);
    return measure<S>([&](auto lift) { return length_of(lift, lift.offset(p, level)); });
  }

  [[nodiscard]] std::optional<V> higher(const std::optional<V>& p,
                                        const std::optional<V>& q) const {
    return !p || (q && sign(height_of(*p, *q)) > 0) ? q : p;
  }

  /// The point straight above p on a walkable plane, or p if that is above it.
  [[nodiscard]] GRAZE_NOINLINE V onto(const constraint_plane<S, D>& ground, const V& p) const {
    const S height = measure<S>([&](auto lift) {
      return number::quotient(ground.lack(lift, p), dot(lift(ground.normal), lift(rules_.up)));
    });
    return sign(height) > 0 ? raised(p, height) : p;
  }

  /// The normal of the upright wall that runs along a slope.
  [[nodiscard]] std::optional<V> levelled(const V& normal) const {
    return unit(level_with({}, normal));
  }

  GRAZE_NOINLINE static std::optional<V> unit(const V& v) {
    if (is_zero(v)) return std::nullopt;
    return measure_vec<S>([&](auto lift) { return unit_along(lift(v)); }).value;
  }

  const mover<S, D>* mover_;
  character_rules<S, D> rules_;
  V down_;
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
  neighbourhood<S, D> nearby;
  const S height = greater(rules.step_height, rules.snap_distance);
  moving.expect(nearby, moving.at({}), motion,
                make_vec<D>([&](std::size_t k) { return sign(rules.up[k]) == 0 ? S{0} : height; }));
  return character<S, D>{moving, rules}.move(motion, carry);
}

}  // namespace GRAZE_PER_TARGET::detail
