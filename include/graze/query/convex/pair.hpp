// Two cores as one set: the differences b - a. The shapes meet where that set comes within their
// radii of zero, and a moving `a` meets `b` where it comes as near to t·motion.
#pragma once

#include <graze/query/convex/body.hpp>
#include <graze/query/convex/simplex_cache.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// to - from, which need not be representable.
template <Scalar S, Dimension D>
struct motion_of {
  vec<S, D> from;
  vec<S, D> to;
};

template <Scalar S, Dimension D>
struct core_pair {
  const core<S, D>* a;
  const core<S, D>* b;
  motion_of<S, D> motion{};
  /// `a` is drawn out along its motion without end, which gives it one more direction.
  bool drawn_out = false;
  /// `b` stands for just the vertex that the search starts from, and its radius is subtracted.
  bool inside_out = false;
  /// Goes without proposals and enclosures, so that they can be checked against exact numbers.
  bool exact_only = false;
  /// GJK starts from this, and leaves its own simplex in it.
  simplex_cache* warm = nullptr;
  /// A contact counts where the shapes are up to this far apart.
  S margin{};

  [[nodiscard]] constexpr const core<S, D>& operator[](int side) const {
    return side == 0 ? *a : *b;
  }
  constexpr void note(settled_by stage) const {
    if (warm != nullptr && warm->stage < stage) warm->stage = stage;
  }

  [[nodiscard]] constexpr int direction_count(int side) const {
    if (side == 0) return a->direction_count + (drawn_out ? 1 : 0);
    return inside_out ? 0 : b->direction_count;
  }

  /// Null unless one is a cylinder or cone.
  [[nodiscard]] constexpr const curved_queries<S, D>* curves() const {
    return a->curves != nullptr ? a->curves : b->curves;
  }

  /// Whether the distance that counts as touching is above zero.
  [[nodiscard]] constexpr bool rounded() const {
    if (!inside_out || !b->rounded()) return a->rounded() || b->rounded();
    return exactly<S>([&](auto lift) { return lift.sign(reach(lift)) > 0; });
  }
  template <class Lift>
  [[nodiscard]] constexpr auto reach(Lift lift) const {
    return radius_of(lift, *a) + negated_if(inside_out, radius_of(lift, *b));
  }
};

template <class T>
using pair_for = core_pair<scalar_of<T>, dimension_of<T>>;

/// A vertex or direction of side 0, which is `a`, or of side 1.
struct member {
  int side = 0;
  int id = 0;

  friend bool operator==(const member&, const member&) = default;
};

/// The members that a search holds. It is all of the search's state, so that a stage can go on
/// from where the one before fell into doubt.
struct simplex_pair {
  /// A face in 3D has five members at most; one more is on trial.
  std::array<member, 6> members{{{0, 0}, {1, 0}}};
  std::size_t size = 2;
  /// The last member improves on the others, so the best face includes it.
  bool on_trial = false;
  /// Some point outside the face is as good, so the nearest points may not be unique.
  bool tied = false;
  /// The cores themselves touch on the face, with no help from their radii.
  bool holds_target = false;

  [[nodiscard]] constexpr bool has(const member& wanted) const {
    for (std::size_t i = 0; i < size; ++i) {
      if (members[i] == wanted) return true;
    }
    return false;
  }

  /// The members whose bit is set.
  [[nodiscard]] constexpr simplex_pair subset(unsigned mask) const {
    simplex_pair out{.size = 0};
    for (std::size_t i = 0; i < size; ++i) {
      if (((mask >> i) & 1) != 0) out.members[out.size++] = members[i];
    }
    return out;
  }

  [[nodiscard]] constexpr simplex_pair without(const member& unwanted) const {
    unsigned mask = 0;
    for (std::size_t i = 0; i < size; ++i) mask |= members[i] == unwanted ? 0U : 1U << i;
    return subset(mask);
  }

  [[nodiscard]] constexpr simplex_pair with(const member& added) const {
    simplex_pair out = *this;
    out.members[out.size++] = added;
    return out;
  }

  [[nodiscard]] constexpr int count(int side) const {
    int found = 0;
    for (std::size_t i = 0; i < size; ++i) found += members[i].side == side ? 1 : 0;
    return found;
  }

  /// The first vertex or direction of a side, or 0.
  [[nodiscard]] constexpr int first(int side) const {
    for (std::size_t i = 0; i < size; ++i) {
      if (members[i].side == side) return members[i].id;
    }
    return 0;
  }

  /// The first vertex of a side, or -1.
  [[nodiscard]] constexpr int base(int side) const {
    for (std::size_t i = 0; i < size; ++i) {
      if (members[i].side == side && members[i].id >= 0) return members[i].id;
    }
    return -1;
  }
};

template <class Lift, Dimension D>
struct body_pair {
  using S = typename Lift::scalar;
  using body_type = body<Lift, D>;
  using edge_type = typename body_type::edge_type;
  static constexpr std::size_t axes = D::size;

  Lift lift;
  const core_pair<S, D>* cores;
  vec<S, D> origin;
  body_type a;
  body_type b;

  /// In world axes; or in those of `viewer`, which is the outer frame of one of the shapes.
  constexpr body_pair(Lift stage, const core_pair<S, D>& pair, const pose<S, D>* viewer = nullptr)
      : lift(stage),
        cores(&pair),
        origin(viewer != nullptr ? viewer->position() : pair.a->origin()),
        a(stage, *pair.a, origin, viewer != nullptr ? &viewer->rotation() : nullptr),
        b(stage, *pair.b, origin, viewer != nullptr ? &viewer->rotation() : nullptr) {}

  body_pair(const body_pair&) = delete;
  body_pair& operator=(const body_pair&) = delete;
  constexpr ~body_pair() = default;

  [[nodiscard]] constexpr auto motion() const {
    return lift.offset(cores->motion.from, cores->motion.to);
  }

  /// How the difference b - a changes when one side goes from vertex i to member j.
  [[nodiscard]] constexpr edge_type edge_vector(int side, int i, int j) const {
    if (side == 0 && j == direction_id(cores->a->direction_count)) {
      return {number::widened<typename body_type::vector>(-motion()), {}};
    }
    return (side == 0 ? a : b).edge(i, j, side == 0);
  }

  /// Vertex j of `b` less vertex i of `a`.
  [[nodiscard]] GRAZE_NOINLINE constexpr auto difference(int i, int j) const {
    const auto by_frames = [&] {
      const auto p = a.position(i);
      const auto q = b.position(j);
      return ratio{q.a * p.d - p.a * q.d, p.d * q.d};
    };
    using point = decltype(by_frames());
    if (!a.is_aligned_with(b)) return by_frames();
    const auto gap = a.gap_to(i, b, j);
    return point{number::widened<decltype(point::a)>(gap.a),
                 number::widened<decltype(point::d)>(gap.d)};
  }
};

template <class Lift, Scalar S, Dimension D>
body_pair(Lift, const core_pair<S, D>&) -> body_pair<Lift, D>;

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
