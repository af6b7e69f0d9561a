// A query's two arguments as terrain and body, and the contact sets of the body's parts.
#pragma once

#include <graze/query/terrain/contact_set.hpp>
#include <graze/shape/posed.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <variant>

namespace GRAZE_PER_TARGET::detail {

template <class T>
struct sample_obstacle {};

template <class T>
  requires Shape<T> || Compound<T>
struct sample_obstacle<T> : std::type_identity<T> {};

template <class T>
  requires(!Shape<T> && !Compound<T> && (Shape<obstacle_of<T>> || Compound<obstacle_of<T>>))
struct sample_obstacle<T> : std::type_identity<obstacle_of<T>> {};

template <class T>
using obstacle_in = typename sample_obstacle<T>::type;

/// Surfaces are merged on the terrain's side, so the likelier body takes the other.
template <class T>
inline constexpr int bodiliness = Shape<T>                             ? 3
                                  : requires(const T x) { x.parts(); } ? 2
                                  : requires(const T x) { x.hull(); }  ? 1
                                                                       : 0;

template <Compound Inner>
inline constexpr int bodiliness<posed<Inner>> = bodiliness<Inner>;

template <Scalar S, Dimension D>
struct encounter {
  obstacle_list<S, D> terrain;
  obstacle_list<S, D> body;
  /// The body is the first argument.
  bool is_swapped = false;
  bool has_parts = false;
  /// Round the terrain, for a body that has parts.
  std::optional<aabb<S, D>> window;
  S margin;
  /// From the terrain toward the body.
  vec<S, D> preferred;
  bool is_for_manifold = false;
};

template <class A, class B, Scalar S, Dimension D>
encounter<S, D> encounter_of(const A& a, const B& b, const S& margin, const vec<S, D>& preferred) {
  if constexpr (bodiliness<A> > bodiliness<B>) {
    encounter<S, D> out = encounter_of(b, a, margin, reversed(preferred));
    out.is_swapped = true;
    return out;
  } else {
    std::optional<aabb<S, D>> window;
    if constexpr (!Shape<B> && (Shape<A> || Compound<A>)) window = window_round(a);
    if (window) window = expand_clipped(*window, margin);
    return {obstacle_list<S, D>{a},
            obstacle_list<S, D>{b},
            false,
            !Shape<B>,
            window,
            margin,
            preferred};
  }
}

/// A contact set, and how its results are to be told.
template <Scalar S, Dimension D>
struct part_contacts {
  const contact_set<S, D>* set = nullptr;
  piece_id part;
  bool is_swapped = false;
};

/// Leaves what one piece gives, and what all give if that piece is the first to be stuck.
template <Scalar S, Dimension D>
void keep_only(contact_set<S, D>& set, const core<S, D>& piece) {
  if (set.first_stuck != touch<S, D>::none &&
      is_same_piece(set.touches[set.first_stuck].piece, piece))
    return;
  for (std::size_t i = 0; i < set.touches.size(); ++i) {
    touch<S, D>& other = set.touches[i];
    if (set.first_stuck == touch<S, D>::none && is_same_piece(other.piece, piece)) continue;
    other.is_spare = true;
    other.founds = false;
    other.plane = touch<S, D>::none;
  }
}

/// Where the seam is in the body, the rule runs with the roles exchanged.
template <Scalar S, Dimension D, class Use>
GRAZE_NOINLINE errc use_exchanged(const encounter<S, D>& asked, const core<S, D>& part,
                                  const touch<S, D>& met, const Use& use) {
  const near_pieces<S, D> nearby{asked.body, met.piece, asked.margin};
  contact_set<S, D> set{nearby, reversed(asked.preferred)};
  if (const errc code = set.find(asked.is_for_manifold); code != errc{}) return code;
  keep_only(set, part);
  return use(part_contacts<S, D>{&set, met.source.name, !asked.is_swapped});
}

/// `use(part_contacts)` for one part of the body, until that gives an error.
template <Scalar S, Dimension D, class Use>
GRAZE_NOINLINE errc use_contact_sets(const encounter<S, D>& asked, const near_pieces<S, D>& nearby,
                                     const piece_id& part, const Use& use) {
  contact_set<S, D> set{nearby, asked.preferred, asked.has_parts ? &asked.body : nullptr};
  errc code = set.find(asked.is_for_manifold);
  if (code == errc{}) code = use(part_contacts<S, D>{&set, part, asked.is_swapped});
  for (std::size_t i = 0; code == errc{} && i < set.touches.size(); ++i) {
    const touch<S, D>& met = set.touches[i];
    if (met.state == standing::hidden_in_body && met.plane == met.none && !met.is_spare)
      code = use_exchanged(asked, *nearby.body, met, use);
  }
  return code;
}

/// `use(near_pieces, piece_id)` for each part of the body, until one gives an error.
template <Scalar S, Dimension D, class Use>
errc for_each_part(const encounter<S, D>& asked, const Use& use) {
  piece_source<S, D> source;
  errc code{};
  asked.body.any({.window = asked.window, .source = &source}, [&](const core<S, D>& part) {
    code = use(near_pieces<S, D>{asked.terrain, part, asked.margin}, source.name);
    return code != errc{};
  });
  return code;
}

template <Scalar S, Dimension D, class Use>
errc for_each_contact_set(const encounter<S, D>& asked, const Use& use) {
  return for_each_part(asked, [&](const near_pieces<S, D>& nearby, const piece_id& part) {
    return use_contact_sets(asked, nearby, part, use);
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Two of: a shape, a compound, or a range of either; with one scalar and dimension.
template <class A, class B>
concept ObstaclePair = SameSpace<detail::obstacle_in<A>, detail::obstacle_in<B>>;

}  // namespace graze
