// Sweeps of a compound. Each of its pieces is swept as a shape, so the target's seams give no
// normal, and the earliest hit counts. Rounding keeps order, so only equal times are compared
// exactly. Of pieces that hit at once, that with the least opposed normal leaves out the false
// normals at the mover's seams; and then the first counts.
#pragma once

#include <graze/query/compound/cast.hpp>
#include <graze/query/compound/seams.hpp>
#include <graze/query/compound/true_normal.hpp>
#include <graze/query/sweep.hpp>

#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET {

namespace detail {

/// A piece as a shape, for the overload that suits the target.
template <Scalar S, Dimension D>
struct piece_shape {
  using scalar = S;
  using dimension = D;
  static constexpr shape_traits traits{.frames = 2, .bounded = false};

  const detail::core<S, D>* piece;

  [[nodiscard]] const detail::core<S, D>& core() const { return *piece; }
};

/// `test(gate, piece, name)` for each of the target's pieces that would get in along a seam.
template <Scalar S, Dimension D, class Test>
bool any_gate_between(const obstacle_list<S, D>& mover, const obstacle_list<S, D>& target,
                      const motion_of<S, D>& motion, const std::optional<aabb<S, D>>& box,
                      const Test& test) {
  if (mover.has_fixed_pieces()) return false;
  piece_source<S, D> source;
  const auto window = box ? swept_window(box->core(), motion) : box;
  return any_two_sided(target, window, source, [&](const core<S, D>& other) {
    return any_gate_for(mover, motion, other,
                        [&](const core<S, D>& gate) { return test(gate, other, source.name); });
  });
}

/// The name of one of the target's pieces that is within the mover, and penetrates none of its own.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<piece_id> piece_within(const obstacle_list<S, D>& mover,
                                                    const obstacle_list<S, D>& target,
                                                    const std::optional<aabb<S, D>>& box) {
  piece_source<S, D> source;
  const auto is_held = [&](const core<S, D>& other) { return mover.has_inside(other); };
  if (mover.has_fixed_pieces() || !any_two_sided(target, box, source, is_held)) return std::nullopt;
  return source.name;
}

/// Keeps the earliest of the hits that it is offered, none of which is from the start.
template <Scalar S, Dimension D>
class earliest_part {
  using piece = core<S, D>;

 public:
  earliest_part(const obstacle_list<S, D>& target, const vec<S, D>& motion, bool strict)
      : target_(target), motion_{{}, motion}, strict_(strict) {}
  earliest_part(const earliest_part&) = delete;
  earliest_part& operator=(const earliest_part&) = delete;
  ~earliest_part() = default;

  /// False if the piece surely does no better than the one it holds.
  [[nodiscard]] GRAZE_NOINLINE bool may_win(const piece& own) {
    if (!t_ || target_.has_inside(own)) return true;
    const probe<S, D> near_by{window_of(own)};
    if (!target_.any(near_by, [](const piece&) { return true; })) return false;
    const first_piece<S, D>& held = landing();
    return !held.is_timed() ||
           any_across_plane(held.cores(), held.members(), [&](const auto& may_cross) {
             return may_cross(own, 0) ||
                    target_.any(near_by, [&](const piece& other) { return may_cross(other, 1); });
           });
  }

  /// Whether it took a piece that hits at the rounded time t. A gate counts against `only`.
  GRAZE_NOINLINE bool offer(const piece& own, const S& t, const piece* only = nullptr) {
    const int order = t_ ? compare(t, *t_) : -1;
    if (order > 0 || (order == 0 && !wins_tie(own, only))) return false;
    own_ = own;
    t_ = t;
    landing_.reset();
    if (only != nullptr) landing_.emplace(own_, motion_, strict_, true).offer(*only);
    const S late = sum_of(t, scalar_policy<S>::spacing(t), rounding::up);
    reach_ =
        less(late, S{1})
            ? measure_vec<S>([&](auto lift) { return over(lift(motion_.to) * lift(late)); }).value
            : motion_.to;
    return true;
  }

  /// The pair that meets first, for one that has taken a piece.
  const first_piece<S, D>& landing() {
    if (!landing_) land(landing_.emplace(own_, motion_, strict_, true));
    return *landing_;
  }

  /// Holds all that the piece passes until the best time.
  [[nodiscard]] std::optional<aabb<S, D>> window_of(const piece& own) const {
    return swept_window(own, {{}, reach_}, scalar_policy<S>::spacing(reach_[largest_axis(reach_)]));
  }

 private:
  void land(first_piece<S, D>& first) const {
    const piece& own = *first.cores().a;
    target_.any({window_of(own), &own, motion_.from, motion_.to},
                [&](const piece& other) { return first.offer(other) && first.started_inside(); });
  }

  bool wins_tie(const piece& own, const piece* only) {
    first_piece rival{own, motion_, strict_, true};
    if (only != nullptr) rival.offer(*only);
    if (only == nullptr) land(rival);
    const first_piece<S, D>& held = landing();
    if (!rival.is_timed() || !held.is_timed()) return false;
    const int order = compare_times(rival.cores(), rival.members(), held.cores(), held.members());
    if (order != 0) return order < 0;
    return is_less_opposed(rival.cores(), rival.members(), held.cores(), held.members());
  }

  obstacle_list<S, D> target_;
  motion_of<S, D> motion_;
  bool strict_;
  piece own_;
  std::optional<S> t_;
  vec<S, D> reach_{};
  std::optional<first_piece<S, D>> landing_;
};

template <class A, class B>
class compound_sweeper {
  using S = scalar_of<A>;
  using D = dimension_of<A>;
  using piece = core<S, D>;
  using answer = decltype(sweep(piece_shape<S, D>{}, vec<S, D>{}, std::declval<const B&>()));

 public:
  compound_sweeper(const A& mover, const vec<S, D>& motion, const B& target, bool strict)
      : first_(obstacle_list<S, D>{target}, motion, strict) {
    require_finite(motion);
    const obstacle_list<S, D> own{mover}, others{target};
    const bool starts_in = own.any({}, [&](const piece& part) {
      if (!first_.may_win(part)) return false;
      const piece_shape<S, D> shape{&part};
      const answer met =
          strict ? sweep_strict(shape, motion, target) : sweep(shape, motion, target);
      if (met && (met->started_inside || first_.offer(part, met->t))) found_ = met;
      return met && met->started_inside;
    });
    if (starts_in) return;
    const auto box = own.has_fixed_pieces() ? std::nullopt : window_round(mover);
    if (const auto name = piece_within(own, others, box)) {
      found_ = named({.started_inside = true}, *name);
    } else if (strict) {
      any_gate_between(own, others, {{}, motion}, box,
                       [&](const piece& gate, const piece& other, const piece_id& its) {
                         const auto met =
                             cast_cores<S, D>({&gate, &other, {{}, motion}}, true, true);
                         if (met && !met->started_inside && first_.offer(gate, met->t, &other))
                           found_ = named(*met, its);
                         return false;
                       });
      if (found_) mend(own, others);
    }
  }

  [[nodiscard]] const answer& hit() const { return found_; }
  /// For comparing times, with a hit that is not from the start.
  const first_piece<S, D>& landing() { return first_.landing(); }

 private:
  static answer named(const hit_for<A>& met, [[maybe_unused]] const piece_id& name) {
    if constexpr (requires(answer out) { out->triangle_index; }) {
      return typename answer::value_type{met, name.part.value_or(0)};
    } else {
      return met;
    }
  }

  void mend(const obstacle_list<S, D>& own, const obstacle_list<S, D>& others) {
    const first_piece<S, D>& met = landing();
    if (!met.is_timed()) return;
    const core_pair<S, D> cores = met.cores();
    true_normal<S, D> normal{cores, met.members()};
    normal.look_among(others, first_.window_of(*cores.a), &own);
    // The target may have found the true normal itself, or chosen another of its pieces.
    if (normal.found() && met.measure()->normal == found_->normal) found_->normal = normal.found();
  }

  earliest_part<S, D> first_;
  answer found_;
};

template <class A, class B>
bool compound_sweep_meets(const A& a, const vec_of<A>& motion, const B& b, bool strict) {
  using S = scalar_of<A>;
  using D = dimension_of<A>;
  require_finite(motion);
  const obstacle_list<S, D> own{a}, others{b};
  const bool meets = own.any({}, [&](const core<S, D>& part) {
    const piece_shape<S, D> shape{&part};
    return strict ? sweep_penetrates(shape, motion, b) : sweep_touches(shape, motion, b);
  });
  if (meets || own.has_fixed_pieces()) return meets;
  const auto box = window_round(a);
  const auto stops = [&](const core<S, D>& gate, const core<S, D>& other, const piece_id&) {
    return first_meeting<S, D>({&gate, &other, {{}, motion}}, true, true).has_value();
  };
  return piece_within(own, others, box) ||
         (strict && any_gate_between(own, others, {{}, motion}, box, stops));
}

}  // namespace detail

/// A compound, and a shape or compound that it can be swept at.
template <class A, class B>
concept CompoundMover = Compound<A> && CompoundPair<A, B>;

/// The answer is that of a shape's sweep at `b`: for a mesh, a `mesh_hit`.
template <class A, class B>
  requires CompoundMover<A, B>
auto sweep(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::compound_sweeper{a, motion, b, false}.hit();
}

template <class A, class B>
  requires CompoundMover<A, B>
auto sweep_strict(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::compound_sweeper{a, motion, b, true}.hit();
}

template <class A, class B>
  requires CompoundMover<A, B>
bool sweep_touches(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::compound_sweep_meets(a, motion, b, false);
}

template <class A, class B>
  requires CompoundMover<A, B>
bool sweep_penetrates(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::compound_sweep_meets(a, motion, b, true);
}

}  // namespace GRAZE_PER_TARGET
