// A compound meets what one of its pieces meets.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/intersects.hpp>

namespace GRAZE_PER_TARGET {

namespace detail {

template <class T>
concept HasSeams = requires(const T shape, core_for<T> other) { shape.is_entered_by(other); };

template <class T>
bool is_entered(const T& shape, const core_for<T>& other) {
  if constexpr (HasSeams<T>) {
    return shape.is_entered_by(other);
  } else {
    return false;
  }
}

/// Whether a shape with no interior penetrates one of the pieces that it is offered as a visitor.
template <Compound C>
bool penetrates_gate(const C& shape, const core_for<C>& other) {
  return !is_solid(other) &&
         shape.any_piece(probe_for<C>{as_window(core_bounds(other)), &other},
                         [&](const core_for<C>& piece) { return cores_meet(piece, other, true); });
}

enum class closeness : unsigned char { touch, penetration, interior };

template <Compound C>
bool pieces_meet(const C& shape, const core_for<C>& other, closeness asked) {
  const bool strict = asked != closeness::touch;
  const auto meets = [&](const core_for<C>& piece) {
    return cores_meet(piece, other, strict) &&
           (asked != closeness::interior || is_solid(piece) || is_solid(other));
  };
  return shape.any_piece(probe_for<C>{as_window(core_bounds(other))}, meets) ||
         (strict ? is_entered(shape, other) : lies_within(shape, other));
}

/// `visit(piece)` for the first piece of a that `lies_within` b, if there is one.
template <Compound A, Compound B, class Visit>
bool any_piece_within(const A& a, const B& b, const Visit& visit) {
  return MayBeHollow<B> && a.any_piece(probe_for<A>{window_round(b)}, [&](const core_for<A>& own) {
    return lies_within(b, own) && (visit(own), true);
  });
}

template <class A, class B>
bool compounds_meet(const A& a, const B& b, closeness asked) {
  // Only the one that is asked about the other's pieces gets to look along its seams.
  if constexpr (Shape<A> || (HasSeams<B> && !HasSeams<A>)) {
    return compounds_meet(b, a, asked);
  } else if constexpr (Shape<B>) {
    return pieces_meet(a, core_of(b), asked);
  } else {
    return b.any_piece(probe_for<B>{window_round(a)}, [&](const core_for<B>& piece) {
      return pieces_meet(a, piece, asked);
    }) || any_piece_within(a, b, [](const core_for<A>&) {});
  }
}

}  // namespace detail

template <class A, class B>
  requires CompoundPair<A, B>
bool intersects(const A& a, const B& b) {
  return detail::compounds_meet(a, b, detail::closeness::touch);
}

/// Whether some pieces penetrate, or one reaches the other's interior along a seam.
template <class A, class B>
  requires CompoundPair<A, B>
bool penetrates(const A& a, const B& b) {
  return detail::compounds_meet(a, b, detail::closeness::penetration);
}

/// The same, for pieces of which at least one has an interior.
template <class A, class B>
  requires CompoundPair<A, B>
bool intersects_strict(const A& a, const B& b) {
  return detail::compounds_meet(a, b, detail::closeness::interior);
}

/// The boundary counts.
template <Compound C>
bool contains(const C& shape, const vec_of<C>& p) {
  return intersects(shape, point{p});
}

template <Compound C>
bool contains(const C& shape, const point<scalar_of<C>, dimension_of<C>>& p) {
  return intersects(shape, p);
}

}  // namespace GRAZE_PER_TARGET
