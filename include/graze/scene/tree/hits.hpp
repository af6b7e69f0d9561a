// Casts through a scene. Hits come in the order of their exact times, then of their keys. Each is
// what the same cast gives for that object alone.
#pragma once

#include <graze/scene/tree/casters.hpp>
#include <graze/scene/tree/dynamic_tree.hpp>
#include <graze/scene/tree/source.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace graze {

template <Scalar S, Dimension D>
struct tree_hit {
  tree_handle handle;
  graze::hit<S, D> hit;
  /// If the object is a mesh or an instance of one.
  std::optional<std::uint32_t> triangle_index{};

  friend bool operator==(const tree_hit&, const tree_hit&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <Spatial T>
using tree_hit_for = tree_hit<scalar_of<T>, dimension_of<T>>;

template <Beam B, SceneFor<B> Objects>
std::optional<tree_hit_for<B>> first_hit(const B& beam, const Objects& scene) {
  return detail::broad::first_ranked<tree_hit_for<B>>(scene, detail::broad::caster_of(beam));
}

/// Whether there is a hit, without looking for the first.
template <Beam B, SceneFor<B> Objects>
bool any_hit(const B& beam, const Objects& scene) {
  const auto from = scene.selection();
  const auto cast = detail::broad::caster_of(beam);
  return from.all->places.any_in(cast.region, [&](detail::broad::slot at) {
    return from.passes(at, [&](const auto& object) { return cast.meets(object); });
  });
}

/// One hit for each object.
template <Beam B, SceneFor<B> Objects, Output<tree_hit_for<B>> Out>
listing all_hits(const B& beam, const Objects& scene, Out&& out) {
  return detail::broad::list_ranked<tree_hit_for<B>>(scene, detail::broad::caster_of(beam), out);
}

/// By `sweep`.
template <Movable A, SceneFor<A> Objects>
std::optional<tree_hit_for<A>> first_hit(const A& a, const vec_of<A>& motion,
                                         const Objects& scene) {
  return detail::broad::first_ranked<tree_hit_for<A>>(scene,
                                                      detail::broad::sweeper_of(a, motion, false));
}

template <Movable A, SceneFor<A> Objects, Output<tree_hit_for<A>> Out>
listing all_hits(const A& a, const vec_of<A>& motion, const Objects& scene, Out&& out) {
  return detail::broad::list_ranked<tree_hit_for<A>>(
      scene, detail::broad::sweeper_of(a, motion, false), out);
}

/// By `sweep_strict`.
template <Movable A, SceneFor<A> Objects>
std::optional<tree_hit_for<A>> first_hit_strict(const A& a, const vec_of<A>& motion,
                                                const Objects& scene) {
  return detail::broad::first_ranked<tree_hit_for<A>>(scene,
                                                      detail::broad::sweeper_of(a, motion, true));
}

template <Movable A, SceneFor<A> Objects, Output<tree_hit_for<A>> Out>
listing all_hits_strict(const A& a, const vec_of<A>& motion, const Objects& scene, Out&& out) {
  return detail::broad::list_ranked<tree_hit_for<A>>(
      scene, detail::broad::sweeper_of(a, motion, true), out);
}

// The same lists as new vectors.

template <Beam B, SceneFor<B> Objects>
std::vector<tree_hit_for<B>> all_hits(const B& beam, const Objects& scene) {
  return detail::broad::collected<tree_hit_for<B>>(
      [&](auto out) { return all_hits(beam, scene, out); });
}

template <Movable A, SceneFor<A> Objects>
std::vector<tree_hit_for<A>> all_hits(const A& a, const vec_of<A>& motion, const Objects& scene) {
  return detail::broad::collected<tree_hit_for<A>>(
      [&](auto out) { return all_hits(a, motion, scene, out); });
}

template <Movable A, SceneFor<A> Objects>
std::vector<tree_hit_for<A>> all_hits_strict(const A& a, const vec_of<A>& motion,
                                             const Objects& scene) {
  return detail::broad::collected<tree_hit_for<A>>(
      [&](auto out) { return all_hits_strict(a, motion, scene, out); });
}

}  // namespace GRAZE_PER_TARGET
