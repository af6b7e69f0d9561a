// Shapes that are not convex take part in queries as the convex pieces that cover them.
#pragma once

#include <graze/shape/aabb.hpp>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace graze {

/// Which piece of some obstacles, or which part of a body.
struct piece_id {
  /// The position in a range; else 0.
  std::size_t index = 0;
  /// The object's key, in a tree.
  std::optional<std::uint64_t> key{};
  /// The number that a compound gives it, such as a mesh's triangle or a grid's cell.
  std::optional<std::uint32_t> part{};

  friend auto operator<=>(const piece_id&, const piece_id&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// For a piece that is a segment in 2D or a triangle in 3D.
struct facet_sides {
  /// 1 if it pushes only to the left of the segment, or to the side that sees the corners run
  /// counter-clockwise; -1 for the other side, and 0 for both.
  signed char winding = 0;
  /// A shape behind it is inside a solid, and has not passed through.
  bool is_solid_behind = false;
};

/// What is known of the piece that is on offer.
template <Scalar S, Dimension D>
struct piece_source {
  piece_id name{};
  /// For a one-sided piece: a direction toward its front.
  std::optional<vec<S, D>> front{};
  /// It pushes along its face, though a shorter way leads off its end and into a neighbour.
  bool is_in_joint = false;
  facet_sides sides{};
  /// It is no part of the compound, but closes a seam to this one visitor.
  bool is_gate = false;
};

/// Which pieces a query needs. A compound may offer more than it must, but always in one order.
template <Scalar S, Dimension D>
struct probe {
  /// Pieces that do not touch it may be left out. An end at the range's limit counts as infinite.
  std::optional<aabb<S, D>> window{};
  /// The other shape where it starts, for pieces that only count from one side.
  const core<S, D>* visitor = nullptr;
  /// Its motion is to - from.
  vec<S, D> from{};
  vec<S, D> to{};
  /// It asks for the one-sided pieces that would push the visitor out, not those that stop it.
  bool sunk = false;
  /// If not null, a compound fills in what it knows of each piece before it offers that.
  piece_source<S, D>* source = nullptr;
  /// Where a posed compound stands. The window is then in its own space, as its pieces will be, but
  /// the visitor, the motion and the source are still in the world.
  const pose<S, D>* frame = nullptr;

  void name_part(std::uint32_t part) const {
    if (source != nullptr) source->name.part = part;
  }

  /// `test` on a convex shape, which results will name as that part.
  template <Shape T, std::predicate<const core<S, D>&> Test>
    requires InSpace<T, S, D>
  [[nodiscard]] bool offer(std::uint32_t part, const T& shape, const Test& test) const {
    name_part(part);
    return test(core_of(shape));
  }

  /// The same on the pieces of another compound. Within a pose, one that is not `Posable` is
  /// `outside_domain`.
  template <Spatial T, std::predicate<const core<S, D>&> Test>
    requires InSpace<T, S, D> &&
             requires(const T inner, probe wanted, Test test) { inner.any_piece(wanted, test); }
  [[nodiscard]] bool offer(std::uint32_t part, const T& inner, const Test& test) const {
    if (frame != nullptr && !Posable<T>) raise(errc::outside_domain);
    return inner.any_piece(
        *this, [&](const core<S, D>& piece) -> bool { return name_part(part), test(piece); });
  }

  /// `test(piece)`, for a one-sided piece.
  template <class Test>
  [[nodiscard]] bool offer_facing(const core<S, D>& piece, const vec<S, D>& front, const Test& test,
                                  bool is_in_joint = false) const {
    if (source == nullptr) return test(piece);
    source->front = front;
    source->is_in_joint = is_in_joint;
    const bool holds = test(piece);
    source->front.reset();
    source->is_in_joint = false;
    return holds;
  }

  /// `test(gate)`
  template <class Test>
  [[nodiscard]] bool offer_gate(const core<S, D>& gate, const Test& test) const {
    if (source != nullptr) source->is_gate = true;
    const bool holds = test(gate);
    if (source != nullptr) source->is_gate = false;
    return holds;
  }

  /// `test(facet)`, for one whose sides differ.
  template <class Test>
  [[nodiscard]] bool offer_facet(const core<S, D>& facet, facet_sides sides,
                                 const Test& test) const {
    if (source != nullptr) source->sides = sides;
    const bool holds = test(facet);
    if (source != nullptr) source->sides = {};
    return holds;
  }
};

/// Whether T offers the same pieces to every visitor, and has no seams to enter.
template <class T>
inline constexpr bool has_fixed_pieces = Shape<T> || requires { requires T::has_fixed_pieces; };

/// Whether T may have an inside that its pieces only bound, as a solid mesh has.
template <class T>
concept MayBeHollow = dimension_of<T>::size == 3 && !has_fixed_pieces<T> &&
                      requires(const T shape, core_for<T> other) { shape.is_entered_by(other); };

/// For a shape that touches no piece: whether it is in the compound all the same.
template <class T>
bool lies_within([[maybe_unused]] const T& compound, [[maybe_unused]] const core_for<T>& shape) {
  if constexpr (MayBeHollow<T>) {
    return compound.is_entered_by(shape);
  } else {
    return false;
  }
}

template <class T>
using probe_for = probe<scalar_of<T>, dimension_of<T>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// What a query asks of a compound. Its `window` and `offer` are public.
template <Scalar S, Dimension D>
using piece_request = detail::probe<S, D>;

/// A convex shape in the one form that all queries take. It has no public members.
template <Scalar S, Dimension D>
using convex_piece = detail::core<S, D>;

/// A union of convex pieces. `any_piece(wanted, test)` calls `wanted.offer(part, shape, test)` for
/// each piece that may touch `wanted.window`, always in one order, and returns true as soon as a
/// call does. A shape that owns or borrows its points must outlast the query.
/// docs/reference/compounds.md lists what else it may have.
///
/// A compound whose inner seams could let a thin shape through also has `is_entered_by(piece)`:
/// whether that shape reaches its interior.
template <class T>
concept Compound = Spatial<T> && requires(const T shape, detail::probe_for<T> wanted,
                                          bool (*test)(const detail::core_for<T>&)) {
  { shape.any_piece(wanted, test) } -> std::same_as<bool>;
};

/// A shape or a compound. A compound moves as its pieces would, each by `translated`.
template <class T>
concept Movable = Shape<T> || Compound<T>;

}  // namespace graze
