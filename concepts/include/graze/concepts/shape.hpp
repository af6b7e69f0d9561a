#pragma once

#include <graze/concepts/vector.hpp>

#include <concepts>

namespace graze {

/// What generic code must know about a shape type before it sees a value.
struct shape_traits {
  /// Rigid frames between its stored points and the world. The exact widths allow for two.
  int frames = 0;
  /// No value of the type reaches infinity.
  bool bounded = true;
  /// It holds whole lines, as a plane does, so that it has no first point in any order.
  bool has_lines = false;
  /// It is given by planes, so that its corners are fractions.
  bool from_planes = false;
  /// It already carries an expansion.
  bool expanded = false;
  /// It is a cylinder or a cone.
  bool curved = false;
};

/// A value with a field list: read-only getters, and a factory that checks them.
template <class T>
concept Described = Spatial<T> && requires {
  T::fields();
  { T::name } -> std::convertible_to<const char*>;
};

/// A closed convex set of points.
template <class T>
concept Shape = Spatial<T> && std::copyable<T> && requires {
  { T::traits } -> std::convertible_to<shape_traits>;
} && T::traits.frames <= 2;

template <class T>
concept BoundedShape = Shape<T> && T::traits.bounded;

/// A shape with room for one more frame, or a compound that says that all its pieces have room.
template <class T>
concept Posable = (Shape<T> && T::traits.frames < 2) ||
                  (!Shape<T> && Spatial<T> && std::copyable<T> && T::has_posable_pieces);

/// A shape with room for an expansion.
template <class T>
concept Expandable = Shape<T> && !T::traits.expanded;

/// Two shapes that can meet in a query.
template <class A, class B>
concept ShapePair = Shape<A> && Shape<B> && SameSpace<A, B>;

/// A pair whose nearest points can be singled out: not two planes or half-spaces.
template <class A, class B>
concept PointedPair = ShapePair<A, B> && !(A::traits.has_lines && B::traits.has_lines);

}  // namespace graze
