// Objects in the order of their exact distances, then of their keys.
#pragma once

#include <graze/query/compound/distance.hpp>
#include <graze/scene/tree/dynamic_tree.hpp>
#include <graze/scene/tree/source.hpp>
#include <graze/scene/tree/upright.hpp>

#include <optional>
#include <vector>

namespace graze {

template <Scalar S>
struct tree_distance {
  tree_handle handle;
  measured<S> distance;

  friend bool operator==(const tree_distance&, const tree_distance&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail::broad {

template <Shape A>
struct distance_measure {
  using S = scalar_of<A>;
  using D = dimension_of<A>;

  const A* shape;
  box_region<D::size> region{try_cover(*shape).value()};

  static measured<S> value(const measured<S>& found) { return found; }

  template <class T>
  [[nodiscard]] std::optional<measured<S>> measure(const T& object) const {
    return distance(*shape, object);
  }

  template <class T, class U>
  [[nodiscard]] GRAZE_NOINLINE int compare(const T& a, const measured<S>&, const U& b,
                                           const measured<S>&) const {
    if constexpr (Upright<A> && Upright<T> && Upright<U>) {
      const int first = intersects(*shape, a) ? 0 : 1;
      const int second = intersects(*shape, b) ? 0 : 1;
      if (first == 0 || second == 0) return first - second;
      return search<S>([&](auto lift) {
        const auto one = lift.unit(S{1});
        return lift.sign(thickness(lift, b) - thickness(lift, a), one, squared_gap(lift, *shape, a),
                         -one, squared_gap(lift, *shape, b));
      });
    } else {
      nearest_pieces<S, D> x, y;
      offer_pieces(a, x);
      offer_pieces(b, y);
      return compare_faces(x.face(), y.face());
    }
  }

 private:
  template <class T>
  void offer_pieces(const T& object, nearest_pieces<S, D>& found) const {
    if constexpr (Shape<T>) {
      found.offer(core_of(object), core_of(*shape));
    } else {
      found.scan(object, core_of(*shape));
    }
  }
};

}  // namespace detail::broad

/// Empty only if the scene is.
template <Shape A, SceneFor<A> Objects>
std::optional<tree_distance<scalar_of<A>>> nearest_object(const A& a, const Objects& scene) {
  return detail::broad::first_ranked<tree_distance<scalar_of<A>>>(
      scene, detail::broad::distance_measure<A>{&a});
}

template <Scene Objects>
std::optional<tree_distance<scalar_of<Objects>>> nearest_object(const vec_of<Objects>& p,
                                                                const Objects& scene) {
  return nearest_object(point{p}, scene);
}

/// A span of k gets the k nearest; a callback gets all, until it stops.
template <Shape A, SceneFor<A> Objects, Output<tree_distance<scalar_of<A>>> Out>
listing nearest_objects(const A& a, const Objects& scene, Out&& out) {
  return detail::broad::list_ranked<tree_distance<scalar_of<A>>>(
      scene, detail::broad::distance_measure<A>{&a}, out);
}

template <Scene Objects, Output<tree_distance<scalar_of<Objects>>> Out>
listing nearest_objects(const vec_of<Objects>& p, const Objects& scene, Out&& out) {
  return nearest_objects(point{p}, scene, out);
}

// The same lists as new vectors.

/// The `count` nearest, or all.
template <Shape A, SceneFor<A> Objects>
std::vector<tree_distance<scalar_of<A>>> nearest_objects(
    const A& a, const Objects& scene, std::size_t count = detail::broad::every_result) {
  return detail::broad::collected<tree_distance<scalar_of<A>>>(
      [&](auto out) { return nearest_objects(a, scene, out); }, count);
}

template <Scene Objects>
std::vector<tree_distance<scalar_of<Objects>>> nearest_objects(
    const vec_of<Objects>& p, const Objects& scene,
    std::size_t count = detail::broad::every_result) {
  return nearest_objects(point{p}, scene, count);
}

}  // namespace GRAZE_PER_TARGET
