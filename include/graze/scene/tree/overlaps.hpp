// Queries whose results come in the order of the keys.
#pragma once

#include <graze/scene/tree/dynamic_tree.hpp>

#include <vector>

namespace GRAZE_PER_TARGET {

namespace detail::broad {

template <class Selection, class Region, class Test, class Out>
listing list_by_key(const Selection& from, const Region& region, const Test& test, Out& out) {
  const auto& places = from.all->places;
  if constexpr (Buffer<Out, tree_handle>) {
    shortlist kept{room_in<tree_handle>(out), [](const auto& a, const auto& b) { return a < b; }};
    places.for_each_in(region, [&](slot at) {
      const bool late = kept.last() != nullptr && places.key(at) > kept.last()->key();
      if (!late && from.passes(at, test)) kept.offer(from.all->handle(at));
    });
    return kept.finish();
  } else {
    outlet<tree_handle, Out> sink{out};
    places.any_by_key_in(
        region, [&](slot at) { return from.passes(at, test) && sink.put(from.all->handle(at)); });
    return sink.done();
  }
}

}  // namespace detail::broad

/// Whether the shape or compound intersects some object.
template <detail::broad::Single A, SceneFor<A> Objects>
bool any_overlap(const A& a, const Objects& scene) {
  const auto from = scene.selection();
  return from.all->places.any_in(detail::broad::region_of(a), [&](detail::broad::slot at) {
    return from.passes(at, [&](const auto& object) { return intersects(a, object); });
  });
}

/// The objects that it intersects.
template <detail::broad::Single A, SceneFor<A> Objects, Output<tree_handle> Out>
listing all_overlaps(const A& a, const Objects& scene, Out&& out) {
  return detail::broad::list_by_key(
      scene.selection(), detail::broad::region_of(a),
      [&](const auto& object) { return intersects(a, object); }, out);
}

/// The objects for which `is_culled` is false. A compound is judged by its `bounds`.
template <Scalar S, Dimension D, Scene Objects, Output<tree_handle> Out>
  requires InSpace<Objects, S, D>
listing all_visible(const frustum<S, D>& view, const Objects& scene, Out&& out) {
  return detail::broad::list_by_key(
      scene.selection(), detail::broad::region_of(view),
      [&](const auto& object) { return !detail::broad::is_hidden(view, object); }, out);
}

// The same lists as new vectors.

template <detail::broad::Single A, SceneFor<A> Objects>
std::vector<tree_handle> all_overlaps(const A& a, const Objects& scene) {
  return detail::broad::collected<tree_handle>(
      [&](auto out) { return all_overlaps(a, scene, out); });
}

template <Scalar S, Dimension D, Scene Objects>
  requires InSpace<Objects, S, D>
std::vector<tree_handle> all_visible(const frustum<S, D>& view, const Objects& scene) {
  return detail::broad::collected<tree_handle>(
      [&](auto out) { return all_visible(view, scene, out); });
}

}  // namespace GRAZE_PER_TARGET
