// `collide` keeps a subject out of a polygon's solid, and `escape` keeps it in. They agree on depth
// and normal when that polygon is negated. The subject counts as its loop, whichever way it runs.
//
// Where the subject must stay out of a convex loop, the answer is its shallowest way past one edge;
// where it must stay within, its deepest reach past one. Of equal ones it is that with the least
// normal by x and then y, and of edges in line the one nearest the subject's deepest vertex.
// concave.hpp answers for other loops.
#pragma once

#include <graze/query/polygon/concave.hpp>
#include <graze/query/polygon/gap.hpp>
#include <graze/query/polygon/intrusion.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace graze {

/// Moving the subject by depth·normal takes it back to the line of `edge`. If the second loop has a
/// dent, the move frees the subject, and need not be along that edge's normal.
template <Scalar S>
struct penetration {
  /// The violated edge of the second polygon, and its number there.
  segment<S, d2> edge;
  std::size_t edge_index = 0;
  S depth{};
  /// The true depth lies past the scalar's range.
  bool saturated = false;
  /// Of unit length, out of where the subject may not be.
  vec<S, d2> normal{};

  friend bool operator==(const penetration&, const penetration&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <class F, class S>
concept PenetrationHandler = std::invocable<F&, const penetration<S>&>;

namespace detail {

/// A polygon, and the side of it on which a subject has to stay.
template <Scalar S>
struct confinement {
  const polygon<S>* shape;
  bool stay_in_solid;

  [[nodiscard]] bool keeps_within() const { return stay_in_solid != shape->is_inside_out(); }

  template <class Visit>
  void for_each_edge(const polygon<S>& subject, const Visit& visit) const {
    for_each_intrusion(subject, shape->points(), stay_in_solid, visit);
  }

  /// For a convex loop.
  [[nodiscard]] GRAZE_NOINLINE std::optional<intrusion<S>> violated_by(const polygon<S>& subject,
                                                                       const S& quantum) const {
    const bool within = keeps_within();
    if (!within && !overlaps(subject, quantum)) return std::nullopt;
    std::optional<intrusion<S>> best;
    for_each_edge(subject, [&](const intrusion<S>& found) {
      if (!found.exceeds(S{0})) return;
      const int gain = best ? found.versus(*best) * (within ? 1 : -1) : 1;
      if (gain > 0 || (gain == 0 && found.precedes(*best))) best = found;
    });
    return best && best->exceeds(quantum) ? best : std::nullopt;
  }

  [[nodiscard]] std::optional<penetration<S>> measure(const polygon<S>& subject,
                                                      const S& quantum) const {
    require_quantum(quantum);
    if (!shape->is_convex()) return measure_concave(subject, quantum);
    const auto found = violated_by(subject, quantum);
    if (!found) return std::nullopt;
    const measured<S> depth = found->depth();
    return penetration<S>{shape->edge(found->edge), found->edge, depth.value, depth.saturated,
                          left_normal(*found->a, *found->b)};
  }

  result<std::optional<penetration<S>>> check(const polygon<S>& subject, const S& quantum) const {
    if (const errc code = check_quantum(quantum); code != errc{}) return code;
    if (!shape->is_convex() || !(keeps_within() || subject.is_convex())) return errc::not_convex;
    return measure(subject, quantum);
  }

 private:
  [[nodiscard]] GRAZE_NOINLINE std::optional<penetration<S>> measure_concave(
      const polygon<S>& subject, const S& quantum) const {
    const concave_search<S> ways{subject, *shape, stay_in_solid};
    if (!ways.is_needed()) return std::nullopt;
    const auto way = ways.shortest();
    if (!way) raise(errc::cannot_fit);
    if (!way->exceeds(quantum)) return std::nullopt;
    const std::size_t edge = way->deeper().edge;
    const measured<S> depth = way->length();
    return penetration<S>{shape->edge(edge), edge, depth.value, depth.saturated, way->direction()};
  }

  /// A vertex that rests on one of the subject's own edges is only touching too.
  [[nodiscard]] bool overlaps(const polygon<S>& subject, const S& quantum) const {
    bool deep = regions_meet(region<S>::inside_of(subject), region<S>::inside_of(*shape), true);
    if (deep && sign(quantum) > 0) {
      for_each_intrusion(*shape, subject.hull(), false,
                         [&](const intrusion<S>& found) { deep = deep && found.exceeds(quantum); });
    }
    return deep;
  }
};

template <Scalar S, class F>
std::optional<penetration<S>> handled(std::optional<penetration<S>> found, F& handler) {
  if (found) handler(std::as_const(*found));
  return found;
}

}  // namespace detail

/// Empty if the subject stays out of the collider's solid, or reaches in by at most half a
/// `quantum`. It raises `cannot_fit` if the subject has to stay within a loop that has a dent, or
/// within several rings, and no translation puts it there.
template <Scalar S>
std::optional<penetration<S>> collide(const polygon<S>& subject, const polygon<S>& collider,
                                      const std::type_identity_t<S>& quantum = S{0}) {
  return detail::confinement<S>{&collider, false}.measure(subject, quantum);
}

/// The same for a subject that reaches out of the boundary's solid.
template <Scalar S>
std::optional<penetration<S>> escape(const polygon<S>& subject, const polygon<S>& boundary,
                                     const std::type_identity_t<S>& quantum = S{0}) {
  return detail::confinement<S>{&boundary, true}.measure(subject, quantum);
}

/// `not_convex` if the second loop has a dent, or a subject that is kept out of that loop has.
template <Scalar S>
result<std::optional<penetration<S>>> checked_collide(const polygon<S>& subject,
                                                      const polygon<S>& collider,
                                                      const std::type_identity_t<S>& quantum = S{
                                                          0}) {
  return detail::confinement<S>{&collider, false}.check(subject, quantum);
}

template <Scalar S>
result<std::optional<penetration<S>>> checked_escape(const polygon<S>& subject,
                                                     const polygon<S>& boundary,
                                                     const std::type_identity_t<S>& quantum = S{
                                                         0}) {
  return detail::confinement<S>{&boundary, true}.check(subject, quantum);
}

/// Calls the handler if there is a penetration, and returns the answer either way.
template <Scalar S, PenetrationHandler<S> F>
std::optional<penetration<S>> collide(const polygon<S>& subject, const polygon<S>& collider,
                                      F handler, const std::type_identity_t<S>& quantum = S{0}) {
  return detail::handled(collide(subject, collider, quantum), handler);
}

template <Scalar S, PenetrationHandler<S> F>
std::optional<penetration<S>> escape(const polygon<S>& subject, const polygon<S>& boundary,
                                     F handler, const std::type_identity_t<S>& quantum = S{0}) {
  return detail::handled(escape(subject, boundary, quantum), handler);
}

}  // namespace GRAZE_PER_TARGET
