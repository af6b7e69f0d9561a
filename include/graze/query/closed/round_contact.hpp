// Rounds the nearest points of two shapes into their separation, contact or manifold.
#pragma once

#include <graze/query/closed/nearest_points.hpp>
#include <graze/query/closed/unit.hpp>
#include <graze/query/convex/deferred.hpp>
#include <graze/query/results/contact.hpp>
#include <graze/query/results/manifold.hpp>
#include <graze/scalar/short_lift.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Fixed point, in which zero is a value like any other.
template <class S>
concept EvenlySpaced = requires { scalar_policy<S>::remainder_power; };

template <class T, template <class, class> class Kind>
inline constexpr bool is_answer = false;

template <Scalar S, Dimension D, template <class, class> class Kind>
inline constexpr bool is_answer<Kind<S, D>, Kind> = true;

template <class T>
constexpr auto own_frame_of(const T& shape) {
  if constexpr (Is<T, core>) {
    return shape.own_frame();
  } else if constexpr (Is<T, obb>) {
    return shape.frame();
  } else {
    return pose{origin_of(shape)};
  }
}

/// False if it is past the scalar's range.
template <Scalar S>
GRAZE_NOINLINE bool round_stored(const stored_difference<S>& x, bool keeps_remainder, S& head,
                                 S& tail) {
  head = tail = S{0};
  if (compare(x.from, x.to) == 0) return true;
  if (sign(x.from) == 0) return head = x.to, true;
  bool doubt = false;
  const short_lifter<S> lift{doubt};
  S beyond{0};
  return split(lift, number::quotient(lift.offset(x.from, x.to)), number::one{}, head, tail, beyond,
               keeps_remainder) &&
         !doubt && sign(beyond) == 0;
}

/// An anchor's first two terms, or with no remainder any vector.
template <bool KeepsRemainder, Scalar S, Dimension D>
struct rounded_vector {
  vec<S, D> local, remainder;

  /// `stored(k)` may know a coordinate that is in doubt.
  template <class Lift, class Vector, class Stored>
  bool settle(const Lift& lift, const Vector& v, const Stored& stored) {
    GRAZE_UNROLL
    for (std::size_t k = 0; k < D::size; ++k) {
      std::optional<S> head = lift.round(v[k]), tail = S{0};
      if constexpr (KeepsRemainder) {
        if (head) tail = lift.round_rest(v[k], *head, remainder_power<S>());
      }
      if (head && tail) [[likely]] {
        local[k] = *head, remainder[k] = *tail;
        continue;
      }
      // In fixed point only a tie is in doubt, which is too rare to be worth the code.
      if constexpr (EvenlySpaced<S>) {
        return false;
      } else {
        const std::optional<stored_difference<S>> known = stored(k);
        if (!known || !round_stored(*known, KeepsRemainder, local[k], remainder[k])) return false;
      }
    }
    return true;
  }
};

/// What a pair knows of its answer's coordinates without computing them.
template <Scalar S, Dimension D, class Pair, class Features>
struct stored_coordinates {
  using known = std::optional<stored_difference<S>>;

  const Pair* pair;
  const Features* features;

  [[nodiscard]] known normal([[maybe_unused]] std::size_t k) const {
    if constexpr (requires { pair->is_across(*features, k); }) {
      if (pair->is_across(*features, k)) return stored_difference<S>{};
    }
    return std::nullopt;
  }

  [[nodiscard]] known on_first([[maybe_unused]] std::size_t k) const {
    if constexpr (requires { pair->stored_foot(*features, k); }) {
      return pair->stored_foot(*features, k);
    } else {
      return std::nullopt;
    }
  }

  /// The normal's coordinate k `rises` or falls.
  template <class B>
  [[nodiscard]] known on_second(std::size_t k, [[maybe_unused]] const B& b,
                                [[maybe_unused]] bool rises) const {
    if constexpr (Is<B, triangle>) {
      return pair->stored_foot(*features, k, 1);
    } else {
      for (std::size_t i = 0; i < D::size; ++i) {
        if (i != k && !normal(i)) return normal(k);
      }
      return {{S{0}, rises ? negative(b.radius()) : b.radius()}};
    }
  }
};

struct contact_facts {
  feature_id id;
  bool just_touches = false;
  /// The answer's first shape is the pair's second.
  bool is_swapped = false;
};

/// False if a value's rounding is in doubt.
template <number::Real T, Scalar S, Dimension D, class A, class B, class Pair, class Features,
          template <class, class> class Answer>
bool round_contact(const enclosing_lifter<T, S>& lift, const A& a, const B& b, const Pair& pair,
                   const Features& features, const nearest_points<T, D::size>& found,
                   const contact_facts& facts, std::optional<Answer<S, D>>& out) {
  using answer = Answer<S, D>;
  const bool is_swapped = facts.is_swapped;
  stored_coordinates<S, D, Pair, Features> stored{&pair, &features};
  auto world = found.normal;
  if constexpr (requires { pair.to_world(world); }) world = pair.to_world(world);
  auto first_radius = enclosed_radius(lift, a), second_radius = enclosed_radius(lift, b);
  std::optional<S> depth =
      facts.just_touches ? S{0} : lift.round((first_radius + second_radius) - found.distance);
  rounded_vector<false, S, D> normal;
  if (!depth || !normal.settle(enclosing_lifter<T, S>{0}, negated_if(is_swapped, world),
                               [&](std::size_t k) { return stored.normal(k); }))
    return false;
  if constexpr (is_answer<answer, parting>) {
    out = {*depth, false, normal.local};
  } else {
    rounded_vector<is_answer<answer, contact_point>, S, D> first, second;
    auto on_first = found.feet[0], on_second = found.feet[1];
    if constexpr (requires { a.radius(); })
      on_first = on_first + found.normal * tightened(first_radius);
    if constexpr (requires { b.radius(); })
      on_second = on_second - world * tightened(second_radius);
    if (!first.settle(lift, on_first, [&](std::size_t k) { return stored.on_first(k); }) ||
        !second.settle(lift, on_second, [&](std::size_t k) {
          return stored.on_second(k, b, sure_sign(world[k]) > 0);
        }))
      return false;
    const auto place = [&](anchor<S, D>& on_a, anchor<S, D>& on_b) {
      (is_swapped ? on_b : on_a) = anchor<S, D>{own_frame_of(a), first.local, first.remainder};
      (is_swapped ? on_a : on_b) = anchor<S, D>{own_frame_of(b), second.local, second.remainder};
    };
    answer& made = out.emplace(by_default<answer>{});
    made.normal = normal.local;
    if constexpr (is_answer<answer, contact_point>) {
      made.depth = *depth;
      place(made.on_a, made.on_b);
    } else {
      made.size = 1;
      made.depth = made.storage[0].depth = {*depth};
      made.storage[0].id = facts.id;
      place(made.storage[0].on_a, made.storage[0].on_b);
    }
  }
  return true;
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
