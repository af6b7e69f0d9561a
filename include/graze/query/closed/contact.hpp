// The separation, contact or manifold of a ball or two rods, from their nearest points in one
// enclosure. Whatever that leaves in doubt goes to the convex engine.
#pragma once

#include <graze/query/closed/ball_box.hpp>
#include <graze/query/closed/ball_polytope.hpp>
#include <graze/query/closed/ball_simplex.hpp>
#include <graze/query/closed/rod_pair.hpp>
#include <graze/query/closed/round_contact.hpp>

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

/// False if that takes the engine. Else `out` is the answer, and stays empty if they are apart.
template <class A, class B, class Answer>
GRAZE_WHOLE bool contact_in_order(const A& a, const B& b, closed_request<scalar_of<A>> asked,
                                  std::optional<Answer>& out) {
  using S = scalar_of<A>;
  return with_unit(a, b, rough_reader<S>::at(asked.margin).magnitude, [&](const auto& lift) {
    auto pair = closed_pair(lift, a, b);
    auto reach = enclosed_radius(lift, a) + enclosed_radius(lift, b) + lift(asked.margin);
    const auto features = [&] {
      if constexpr (Is<A, core>)
        return pair.propose(reach);
      else
        return std::optional{pair.propose()};
    }();
    if (!features) return true;
    auto found = pair.measure(*features);
    if (!pair.confirms(*features, found)) return false;
    if (const int sign = asked.is_known_to_meet ? 1 : sure_sign(reach - found.distance);
        sign <= 0) {
      std::optional<bool> meets;
      if constexpr (Is<A, core>) {
        if (sign == 0) meets = pair.reaches(a, *features, b, asked.margin);
      }
      if (!meets.value_or(false)) return sign < 0 || meets.has_value();
    }
    std::optional<feature_id> id = feature_id{};
    if constexpr (Rod<B> && is_answer<Answer, contact_manifold>)
      id = pair.lone_id(*features, found);
    if (!id) return false;
    // A remainder needs twice the digits of a scalar.
    if constexpr (RoundsFromDouble<S> && !is_answer<Answer, contact_point>) {
      return round_contact(lift, a, b, pair, *features, found, *id, asked.is_swapped, out);
    } else {
      enclosing_lifter<number::fine, S> finer{lift.power()};
      auto refined = closed_pair(finer, a, b);
      return round_contact(finer, a, b, refined, *features, refined.measure(*features), *id,
                           asked.is_swapped, out);
    }
  });
}

template <class A, class B, class Answer>
concept HasClosedContact = Enclosable<scalar_of<A>> &&
                           (RoundsFromDouble<scalar_of<A>> || !is_answer<Answer, contact_point>) &&
                           ((Is<B, ball> && (Round<A> || Rod<A> || Box<A> || is_polytope<A> ||
                                             (Is<A, triangle> && dimension_of<A>::size == 3))) ||
                            (Is<B, capsule> && Rod<A> &&
                             (dimension_of<A>::size == 3 || !is_answer<Answer, contact_manifold>)));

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
