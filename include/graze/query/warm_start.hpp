// Queries that go on from where the last one on the same pair ended.
//
// A contact or manifold first tries the facet that gave the last normal. Closed forms
// and curved shapes report no stage.
#pragma once

#include <graze/query/contact.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/intersects.hpp>
#include <graze/query/manifold.hpp>

#include <optional>

namespace graze {

/// Keep one for each pair that is queried every frame. It changes the time and never the answer,
/// even if it comes from another pair, so it need not be saved or rolled back. Queries write to it,
/// so threads must not share one.
struct warm_start {
  detail::simplex_cache last;

  /// The slowest stage that the last query needed. Closed forms and curved shapes do not say.
  [[nodiscard]] constexpr settled_by stage() const { return last.stage; }

  /// For a query that is about to start.
  constexpr detail::simplex_cache* restarted() {
    last.stage = settled_by::filter;
    return &last;
  }
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool intersects(const A& a, const B& b, warm_start& warm) {
  return detail::meet<false>(a, b, warm.restarted());
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool penetrates(const A& a, const B& b, warm_start& warm) {
  return detail::meet<true>(a, b, warm.restarted());
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr measured<scalar_of<A>> distance(const A& a, const B& b, warm_start& warm) {
  return detail::distance_between(a, b, false, warm.restarted());
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr result<std::optional<contact_for<A>>> try_contact(const A& a, const B& b,
                                                            warm_start& warm,
                                                            const vec_of<A>& preferred = {}) {
  std::optional<contact_for<A>> out{detail::left_empty()};
  const errc code = detail::find_contact(a, b, preferred, out, warm.restarted());
  if (code != errc{}) return code;
  return out;
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr std::optional<contact_for<A>> contact(const A& a, const B& b, warm_start& warm,
                                                const vec_of<A>& preferred = {}) {
  return try_contact(a, b, warm, preferred).value();
}

template <ShapeOrVariant A, ShapeOrVariant B>
  requires detail::Matched<A, B>
constexpr result<std::optional<detail::manifold_between<A>>> try_manifold(
    const A& a, const B& b, warm_start& warm, const detail::vec_for<A>& preferred = {}) {
  return detail::checked_manifold(a, b, {}, preferred, warm.restarted());
}

template <ShapeOrVariant A, ShapeOrVariant B>
  requires detail::Matched<A, B>
constexpr std::optional<detail::manifold_between<A>> manifold(
    const A& a, const B& b, warm_start& warm, const detail::vec_for<A>& preferred = {}) {
  return detail::manifold_or_raise(a, b, {}, preferred, warm.restarted());
}

template <ShapeOrVariant A, ShapeOrVariant B, Scalar S>
  requires detail::Matched<A, B> && std::same_as<S, scalar_of<detail::vec_for<A>>>
constexpr result<std::optional<detail::manifold_between<A>>> try_manifold(
    const A& a, const B& b, warm_start& warm, const speculative<S>& within,
    const detail::vec_for<A>& preferred = {}) {
  return detail::checked_manifold(a, b, within.margin, preferred, warm.restarted());
}

template <ShapeOrVariant A, ShapeOrVariant B, Scalar S>
  requires detail::Matched<A, B> && std::same_as<S, scalar_of<detail::vec_for<A>>>
constexpr std::optional<detail::manifold_between<A>> manifold(
    const A& a, const B& b, warm_start& warm, const speculative<S>& within,
    const detail::vec_for<A>& preferred = {}) {
  return detail::manifold_or_raise(a, b, within.margin, preferred, warm.restarted());
}

}  // namespace GRAZE_PER_TARGET
