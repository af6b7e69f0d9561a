// The nearest face of two cores, and from it whether the shapes touch or penetrate.
#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/convex/descend.hpp>
#include <graze/query/convex/gjk.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// How much of the answer the caller needs.
enum class asking : unsigned char { touch, penetration, distance };

template <class Reach>
struct nearest_goal {
  Reach reach;
  bool rounded = false;
  asking question = asking::distance;
  /// The sign of the last face's distance less the reach.
  int clearance = 1;
  bool cores_touch = false;

  template <class Face>
  static constexpr auto aim(const Face& flat) {
    return resting_aim{flat};
  }

  template <class Aim>
  constexpr bool settled(const Aim& to) {
    const auto size = length_squared(to.start_across);
    const int apart = to.lift().sign(size);
    clearance = rounded ? to.lift().sign(size - square(reach * to.divisor())) : apart;
    cores_touch = apart == 0;
    return cores_touch || (question != asking::distance && clearance < 0) ||
           (question == asking::touch && clearance == 0);
  }

  /// No difference lies further along the normal than j - i, so a gap there separates the shapes.
  template <class Aim>
  constexpr bool hopeless(const Aim& to, int i, int j) const {
    if (question == asking::distance || clearance <= 0) return false;
    const auto front = to.flat->pair->difference(i, j);
    const auto gap = -dot(to.start_across, front.a);
    if (to.lift().sign(gap) <= 0) return false;
    return !rounded || to.lift().sign(square(gap) - square(reach * front.d) *
                                                        length_squared(to.start_across)) > 0;
  }
};

/// The sign of the cores' distance less their radii, but 0 for any touch if that is all that is
/// asked. Unless the shapes are apart, or distance is asked, `members` need only be near enough.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int find_nearest(const core_pair<S, D>& cores, asking question,
                                          simplex_pair& members) {
  cores.note(settled_by::search);
  const bool rounded = cores.rounded();
  const int clearance = search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    nearest_goal<decltype(cores.reach(lift))> goal{cores.reach(lift), rounded, question};
    descend(pair, goal, members);
    members.holds_target = goal.cores_touch;
    return goal.clearance;
  });
  members = settled_face(members, D::size);
  return clearance;
}

/// The target is zero, moved along `nudge` by less than any positive number.
template <class Column>
struct nudged_goal : thorough {
  Column nudge;
  bool reached = false;

  template <class Face>
  struct nudged_aim : approach<Face, Column> {
    using approach<Face, Column>::approach;

    [[nodiscard]] constexpr bool exists() const { return true; }
    [[nodiscard]] constexpr int weight(const member& m) const {
      const int found = this->lift().sign(this->flat->weight(m, this->start, this->flat->corner.d));
      return found != 0 ? found : this->lift().sign(this->weight_rate(m));
    }
    template <class Edge>
    [[nodiscard]] constexpr int gain(int, const Edge& e) const {
      const int found = this->lift().sign(dot(this->start_across, e));
      return found != 0 ? found : this->lift().sign(dot(this->rate_across, e));
    }
  };

  template <class Face>
  constexpr nudged_aim<Face> aim(const Face& flat) const {
    return {flat, nudge};
  }

  template <class Aim>
  constexpr bool settled(const Aim& to) {
    reached = to.lift().leading_sign(to.rate_across) == 0;
    return reached;
  }
};

/// For cores that touch on the face `members`: whether they still do once `b` has moved a little
/// along `lean`. If not, `members` becomes the nearest face after that move.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool survives_move(const core_pair<S, D>& cores, const vec<S, D>& lean,
                                            simplex_pair& members) {
  const bool reached = search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    nudged_goal<decltype(-lift(lean))> goal{{}, -lift(lean)};
    descend(pair, goal, members);
    return goal.reached;
  });
  members = settled_face(members, D::size);
  return reached;
}

/// The same for every small move. The axes and the opposite of their sum surround zero, so those
/// moves are enough.
template <Scalar S, Dimension D>
constexpr bool surrounds_zero(const core_pair<S, D>& cores, const simplex_pair& members) {
  for (std::size_t k = 0; members.size < D::size + 2 && k <= D::size; ++k) {
    const auto lean = make_vec<D>([&](std::size_t i) {
      return S(k == 0 ? -1 : k == i + 1 ? 1 : 0);
    });
    simplex_pair trial = members;
    if (!survives_move(cores, lean, trial)) return false;
  }
  return true;
}

/// Whether the shapes touch or, if `strict`, penetrate. If so, `members` is a face where they
/// touch.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool cores_meet(const core_pair<S, D>& cores, bool strict,
                                         simplex_pair& members) {
  if (const auto* curves = cores.curves()) return curves->meet(cores, strict);
  const int clearance = find_nearest(cores, strict ? asking::penetration : asking::touch, members);
  if (!strict || clearance != 0) return clearance <= 0;
  return !cores.rounded() && surrounds_zero(cores, members);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool cores_meet(const core<S, D>& a, const core<S, D>& b, bool strict,
                                         simplex_cache* warm = nullptr) {
  const core_pair<S, D> cores{.a = &a, .b = &b, .warm = warm};
  if constexpr (Enclosable<S>) {
    if (!std::is_constant_evaluated()) {
      if (const int sign = clearance_by_gjk(cores); sign != 0) return sign < 0;
    }
  }
  simplex_pair members;
  return cores_meet(cores, strict, members);
}

}  // namespace GRAZE_PER_TARGET::detail
