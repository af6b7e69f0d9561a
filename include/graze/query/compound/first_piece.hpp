// The piece that a moving shape meets first.
//
// A piece's edge or corner has normals that the union lacks where another piece carries the surface
// on. Both are met at once there, and the false normal is the one more opposed to the motion.
#pragma once

#include <graze/query/compound/window.hpp>
#include <graze/query/convex/cast.hpp>
#include <graze/shape/compound.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// (normal·motion)², as a quotient.
template <class Aim>
GRAZE_NOINLINE constexpr auto opposition_at(const Aim& to) {
  const auto& cores = *to.flat->pair->cores;
  const auto weight = to.divisor() * to.flat->corner.d;
  const auto room = weight * cores.reach(to.lift());
  number::surd out{to.t.c, number::zero{}, number::zero{}, square(room)};
  if (to.head_on) {
    out.a = number::widened<decltype(out.a)>(dot(to.rate, to.rate_across));
    out.d = number::widened<decltype(out.d)>(weight);
  }
  return out;
}

template <class Lift, Scalar S, Dimension D, class F>
GRAZE_NOINLINE constexpr auto of_arrival(Lift lift, const core_pair<S, D>& cores,
                                         const simplex_pair& members, const F& f) {
  const body_pair pair{lift, cores};
  const face flat{pair, members};
  return f(arrival_goal::aim(flat));
}

/// The sign of the first meeting's time less the second's. Neither is from the start.
template <Scalar S, Dimension D>
GRAZE_NOINLINE int compare_times(const core_pair<S, D>& first, const simplex_pair& first_at,
                                 const core_pair<S, D>& second, const simplex_pair& second_at) {
  if (const auto* curves = curves_of(first, second))
    return curves->compare(timing(first, first_at), timing(second, second_at));
  return search<S>([&](auto lift) {
    const auto time = [](const auto& to) { return to.t; };
    const auto x = of_arrival(lift, first, first_at, time);
    const auto y = of_arrival(lift, second, second_at, time);
    // Most ties are between faces, which have no root, and the long squares can be spared.
    if (lift.sign(y.c) == 0) return lift.sign(x.a * y.d - y.a * x.d, -y.d, x.c);
    return lift.sign(x.a * y.d - y.a * x.d, -y.d, x.c, x.d, y.c);
  });
}

/// Whether the first meeting's normal is less opposed to the motion than the second's.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool is_less_opposed(const core_pair<S, D>& first, const simplex_pair& first_at,
                                    const core_pair<S, D>& second, const simplex_pair& second_at) {
  if (const auto* curves = curves_of(first, second)) {
    return curves->compare({finding<S, D>::opposition, first, first_at},
                           {finding<S, D>::opposition, second, second_at}) < 0;
  }
  return exactly<S>([&](auto lift) {
    const auto opposition = [](const auto& to) { return opposition_at(to); };
    const auto x = of_arrival(lift, first, first_at, opposition);
    const auto y = of_arrival(lift, second, second_at, opposition);
    return lift.sign(x.a * y.d - y.a * x.d) < 0;
  });
}

template <Scalar S, Dimension D>
class first_piece {
 public:
  /// The arguments are those of `first_meeting`. The mover must outlive it.
  first_piece(const core<S, D>& mover, const motion_of<S, D>& motion, bool strict, bool bounded)
      : cores_{&mover, nullptr, motion}, strict_(strict), bounded_(bounded) {}

  /// Whether it took the piece: the earliest; of those the one whose normal is least opposed to the
  /// motion; of those the first offered.
  GRAZE_NOINLINE bool offer(const core<S, D>& piece) {
    const auto found = first_meeting(with(piece), strict_, bounded_);
    if (!found) return false;
    if (best_ && !found->from_start) {
      if (best_->from_start) return false;
      const int order = compare_time(piece, found->members);
      if (order > 0 ||
          (order == 0 && !is_less_opposed(with(piece), found->members, cores(), members())))
        return false;
    }
    piece_ = piece;
    best_ = found;
    return true;
  }

  /// Offers all pieces in the window, unless the mover starts in one.
  template <Compound C>
  void scan(const C& shape, const std::optional<aabb<S, D>>& window) {
    shape.any_piece(probe<S, D>{window, cores_.a, cores_.motion.from, cores_.motion.to},
                    [&](const core<S, D>& piece) { return offer(piece) && started_inside(); });
    if (!started_inside() && lies_within(shape, *cores_.a)) best_ = meeting{{}, true};
  }

  [[nodiscard]] bool found() const { return best_.has_value(); }
  [[nodiscard]] bool started_inside() const { return best_ && best_->from_start; }
  [[nodiscard]] bool is_timed() const { return best_ && !best_->from_start; }

  [[nodiscard]] core_pair<S, D> with(const core<S, D>& piece) const {
    return {cores_.a, &piece, cores_.motion};
  }
  [[nodiscard]] core_pair<S, D> cores() const { return with(piece_); }
  [[nodiscard]] simplex_pair members() const { return best_ ? best_->members : simplex_pair{}; }

  [[nodiscard]] std::optional<hit<S, D>> measure() const {
    if (!best_) return std::nullopt;
    if (best_->from_start) return hit<S, D>{.started_inside = true};
    return measure_hit(cores(), best_->members);
  }

  /// The sign of the time at which the piece is met, less that of the one it holds.
  [[nodiscard]] int compare_time(const core<S, D>& piece, const simplex_pair& at) const {
    return compare_times(with(piece), at, cores(), members());
  }

 private:
  core_pair<S, D> cores_;
  bool strict_;
  bool bounded_;
  core<S, D> piece_;
  std::optional<meeting> best_;
};

}  // namespace GRAZE_PER_TARGET::detail
