// When a moving shape first meets another.
//
// The nearest search, with `a` drawn out along its motion, says whether they ever meet. A second
// descent then looks for the face that the target t·motion reaches first. Signs that are zero at
// that moment are taken just before it, so the descent never stalls on a tie.
#pragma once

#include <graze/query/convex/nearest.hpp>
#include <graze/query/convex/solid.hpp>
#include <graze/query/results/hit.hpp>

#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// The first t at which |start + t·rate|, across the face, equals the reach.
template <class Approach, class Reach>
GRAZE_NOINLINE constexpr auto first_root(const Approach& to, const Reach& reach, bool rounded) {
  const auto room = square(reach * to.flat->corner.d) * to.flat->span.scale;
  const auto in_general = [&] {
    const auto speed = dot(to.rate, to.rate_across);
    const auto closing = -dot(to.start, to.rate_across);
    return moment{closing, square(closing) - speed * (dot(to.start, to.start_across) - room),
                  speed};
  };
  using root = decltype(in_general());
  if (!to.flat->is_facet()) return in_general();
  const auto normal = to.flat->normal_toward(to.rate);
  root t{-dot(to.start, normal), {}, dot(to.rate, normal)};
  if (rounded) t.c = room;
  return t;
}

template <class Pair>
class arrival_aim : public approach<face<Pair>, decltype(std::declval<Pair>().motion())> {
  using base = approach<face<Pair>, decltype(std::declval<Pair>().motion())>;

 public:
  decltype(first_root(std::declval<base>(),
                      std::declval<Pair>().cores->reach(std::declval<Pair>().lift), true)) t;
  /// The normal is the part of the motion across the face, reversed.
  bool head_on;

  constexpr explicit arrival_aim(const face<Pair>& f)
      : base(f, f.pair->motion()),
        t(first_root(static_cast<const base&>(*this), f.pair->cores->reach(f.pair->lift),
                     f.pair->cores->rounded())),
        head_on(f.is_facet() || !f.pair->cores->rounded()) {}

  [[nodiscard]] constexpr bool exists() const {
    return this->flat->rank < Pair::axes && this->lift().sign(t.d) > 0 &&
           this->lift().sign(t.c) >= 0;
  }

  [[nodiscard]] constexpr int weight(const member& m) const {
    const int found = this->weight_at(t, m);
    return found != 0 ? found : -this->lift().sign(this->weight_rate(m));
  }

  template <class Edge>
  [[nodiscard]] constexpr int gain(int, const Edge& e) const {
    if (!head_on) {
      if (const int found = this->gain_at(t, e); found != 0) return 2 * found;
    }
    return (head_on ? -2 : -1) * this->lift().sign(dot(this->rate_across, e));
  }

  /// The sign of t - limit.
  [[nodiscard]] constexpr int compare_to(int limit) const {
    const auto lift = this->lift();
    return t.sign(lift, -lift(typename Pair::S(limit)), lift.unit(typename Pair::S{1}));
  }
};

struct arrival_goal : thorough {
  /// It stops at a face whose t has a lower sign than this.
  int least_sign;

  template <class Pair>
  static constexpr arrival_aim<Pair> aim(const face<Pair>& flat) {
    return arrival_aim<Pair>{flat};
  }
  template <class Aim>
  constexpr bool settled(const Aim& to) const {
    return least_sign >= 0 && to.compare_to(0) < least_sign;
  }
};

/// A face that the target comes within reach of at some t ≥ 0, or penetrates if `strict`.
template <Scalar S, Dimension D>
constexpr std::optional<simplex_pair> face_in_path(core_pair<S, D> cores, bool strict) {
  if (strict && !can_penetrate(*cores.a, *cores.b)) return std::nullopt;
  cores.drawn_out = true;
  simplex_pair members;
  if (!cores_meet(cores, strict, members)) return std::nullopt;
  return members.without({0, direction_id(cores.a->direction_count)});
}

/// Turns a face in the target's line into the first one. False if there is none, or if its t has
/// a lower sign than `least_sign`.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool find_first(const core_pair<S, D>& cores, int least_sign,
                                         simplex_pair& members) {
  const descent found = search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    arrival_goal goal{{}, least_sign};
    return descend(pair, goal, members);
  });
  members = settled_face(members, D::size);
  return found == descent::best;
}

/// `f(aim)` for the face that `find_first` found.
template <Scalar S, Dimension D, class F>
constexpr auto at_arrival(const core_pair<S, D>& cores, const simplex_pair& members, const F& f) {
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    const face flat{pair, members};
    return f(arrival_goal::aim(flat));
  });
}

/// The sign of t - limit.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int lateness(const core_pair<S, D>& cores, const simplex_pair& members,
                                      int limit = 1) {
  return at_arrival(cores, members, [&](const auto& to) { return to.compare_to(limit); });
}

/// t·factor, for a straight pair.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr measured<S> time_of(const core_pair<S, D>& cores,
                                             const simplex_pair& members, const S& factor,
                                             bool negate = false) {
  return at_arrival(cores, members, [&](const auto& to) {
    return to.lift().round(to.t.times(negated_if(negate, to.lift()(factor))));
  });
}

/// For a curved pair's `meeting`.
template <Scalar S, Dimension D>
constexpr finding<S, D> timing(const core_pair<S, D>& cores, const simplex_pair& members) {
  return {finding<S, D>::time, cores, members};
}

/// The time of a `meeting` that is not from the start.
template <Scalar S, Dimension D>
constexpr measured<S> time_of(const core_pair<S, D>& cores, const simplex_pair& members) {
  if (cores.curves() == nullptr) return time_of(cores, members, S{1});
  const auto found = cores.curves()->measure_hit(timing(cores, members), false);
  return {found.t, found.saturated};
}

struct meeting {
  /// Meaningless if the shapes met from the start.
  simplex_pair members;
  bool from_start = false;
};

/// `first_meeting` for a straight pair, by the exact search.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<meeting> search_meeting(const core_pair<S, D>& cores,
                                                               bool strict, bool bounded) {
  auto members = face_in_path(cores, strict);
  if (!members) return std::nullopt;
  if (!find_first(cores, strict ? 0 : 1, *members)) return meeting{{}, true};
  if (bounded && lateness(cores, *members) > (strict ? -1 : 0)) return std::nullopt;
  return meeting{*members};
}

}  // namespace GRAZE_PER_TARGET::detail
