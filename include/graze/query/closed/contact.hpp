// The separation, contact or manifold of a ball, two rods or two triangles, in one
// enclosure. Whatever that leaves in doubt goes to the convex engine.
#pragma once

#include <graze/query/closed/ball_box.hpp>
#include <graze/query/closed/ball_polytope.hpp>
#include <graze/query/closed/ball_simplex.hpp>
#include <graze/query/closed/rod_pair.hpp>
#include <graze/query/closed/rods.hpp>
#include <graze/query/closed/round_contact.hpp>
#include <graze/query/closed/triangle_pair.hpp>
#include <graze/query/closed/triangle_round.hpp>

#include <optional>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
struct closed_request {
  S margin{};
  bool is_known_to_meet = false;
  /// The answer's first shape is the pair's second.
  bool is_swapped = false;
};

/// Empty if the shapes are surely further apart than `reach`, which only a search asks early.
template <class Pair>
auto proposal_of(const Pair& pair, [[maybe_unused]] const number::enclosed<number::coarse>& reach) {
  if constexpr (requires { pair.propose(reach); }) {
    return pair.propose(reach);
  } else {
    return std::optional{pair.propose()};
  }
}

/// Out of line, since ties are rare.
template <class A, class B>
GRAZE_NOINLINE bool penetrate(const A& a, const B& b) {
  if constexpr (Is<A, segment> && Rod<B>) {
    return closed_form<true>(b, a);
  } else {
    return closed_form<true>(a, b);
  }
}

/// The sign of how far the shapes are within the margin, if that can be told. In fixed point a zero
/// may count as positive, since it rounds like any other depth.
template <class A, class B, class Features, Scalar S>
std::optional<int> slack_sign([[maybe_unused]] const A& a, [[maybe_unused]] const B& b,
                              [[maybe_unused]] const Features& features,
                              const number::enclosed<number::coarse>& slack,
                              const closed_request<S>& asked) {
  if (EvenlySpaced<S> && asked.is_known_to_meet) return 1;
  if (const int known = sure_sign(slack); known != 0) return known;
  if constexpr (Is<A, core>) {
    return facet_slack_sign(a, features, b, asked.margin);
  } else if constexpr (EvenlySpaced<S> || Is<B, triangle>) {
    return std::nullopt;
  } else {
    return asked.is_known_to_meet ? std::optional{penetrate(a, b) ? 1 : 0} : std::nullopt;
  }
}

/// False if that takes the engine. Else `out` is the answer, and stays empty if they are apart.
template <class A, class B, class Answer>
GRAZE_WHOLE bool contact_in_order(const A& a, const B& b, closed_request<scalar_of<A>> asked,
                                  std::optional<Answer>& out) {
  using S = scalar_of<A>;
  return with_unit(a, b, rough_reader<S>::at(asked.margin).magnitude, [&](const auto& lift) {
    auto pair = closed_pair(lift, a, b);
    auto reach = enclosed_radius(lift, a) + enclosed_radius(lift, b) + lift(asked.margin);
    auto features = proposal_of(pair, reach);
    if (!features) return true;
    auto found = pair.measure(*features);
    if (!pair.confirms(*features, found)) return false;
    const std::optional<int> slack = slack_sign(a, b, *features, reach - found.distance, asked);
    if (!slack || *slack < 0) return slack.has_value();
    std::optional<feature_id> id = feature_id{};
    if constexpr (Rod<B> && is_answer<Answer, contact_manifold>)
      id = pair.lone_id(*features, found);
    if (!id) return false;
    const contact_facts facts{*id, *slack == 0 && sign(asked.margin) == 0, asked.is_swapped};
    // A remainder needs twice the digits of a scalar.
    if constexpr (RoundsFromDouble<S> && !is_answer<Answer, contact_point>) {
      return round_contact(lift, a, b, pair, *features, found, facts, out);
    } else {
      enclosing_lifter<number::fine, S> finer{lift.power()};
      auto refined = closed_pair(finer, a, b);
      return round_contact(finer, a, b, refined, *features, refined.measure(*features), facts, out);
    }
  });
}

template <class A>
concept MeetsBall = Round<A> || Rod<A> || Box<A> || is_polytope<A> ||
                    (Is<A, triangle> && dimension_of<A>::size == 3);

/// The clipper is left the manifolds of rods in 2D, and of triangles. As a concept, clang 22 gets
/// this wrong.
template <class A, class B, bool IsManifold, bool InSpace = dimension_of<A>::size == 3>
inline constexpr bool has_closed_pair =
    (Is<B, ball> && MeetsBall<A>) || (Is<B, capsule> && Rod<A> && (InSpace || !IsManifold)) ||
    (Is<A, triangle> && Is<B, triangle> && InSpace && !IsManifold);

/// No enclosure has the digits for the remainders of a `double`.
template <class A, class B, class Answer>
concept HasClosedContact = Enclosable<scalar_of<A>> &&
                           (RoundsFromDouble<scalar_of<A>> || !is_answer<Answer, contact_point>) &&
                           has_closed_pair<A, B, is_answer<Answer, contact_manifold>>;

/// The same for any two shapes. This is the one place where they find their order.
template <Shape A, Shape B, class Answer>
constexpr bool closed_contact([[maybe_unused]] const A& a, [[maybe_unused]] const B& b,
                              [[maybe_unused]] const closed_request<scalar_of<A>>& asked,
                              [[maybe_unused]] std::optional<Answer>& out) {
  if (std::is_constant_evaluated()) return false;
  if constexpr (HasClosedContact<A, B, Answer> && is_polytope<A>) {
    auto shape = core_of(a);
    return is_small_polytope(shape) && contact_in_order(shape, b, asked, out);
  } else if constexpr (HasClosedContact<A, B, Answer>) {
    return contact_in_order(a, b, asked, out);
  } else if constexpr (HasClosedContact<B, A, Answer>) {
    return closed_contact(b, a, {asked.margin, asked.is_known_to_meet, true}, out);
  } else {
    return false;
  }
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
