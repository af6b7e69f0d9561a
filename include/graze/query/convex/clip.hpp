// Where two patches overlap, as seen along the contact normal: the corners of one that lie within
// the other, and the points where their sides cross.
//
// A line sweeps across both. Each outline falls into two chains that run with the sweep, and each
// corner is tested against the one edge of each opposite chain that the line then cuts. So the
// time is linear in the corners and the memory constant. Two chains cross between two events if
// their order has changed. In 2D, and between rods that lie side by side, the sweep alone decides.
#pragma once

#include <graze/query/convex/side_table.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D, bool Moving = false>
class clipper {
  static constexpr bool in_space = D::size == 3;

 public:
  constexpr clipper(certifier<S, D>& signs, const clip_view& view)
      : signs_(&signs), view_(view), seen_(signs, view) {}

  /// `visit(clipped_corner)` for each corner of the overlap, once.
  template <class Visit>
  GRAZE_WHOLE constexpr void run(const Visit& visit) {
    for (const int side : {0, 1}) lay_chains(side);
    for (unsigned waiting = laid_; (waiting & 3U) != 0 && (waiting & 12U) != 0;) {
      const unsigned due = next_event(waiting);
      // Nothing can meet a patch that has not begun.
      if (((due | begun_) & 3U) != 0 && ((due | begun_) & 12U) != 0) meet(due, waiting, visit);
      begun_ |= due;
      for (unsigned rest = due; rest != 0; rest &= rest - 1) {
        const auto k = static_cast<std::size_t>(std::countr_zero(rest));
        if (!step_on(k)) waiting &= ~(1U << k);
      }
    }
  }

 private:
  using stop = seen_vertex;

  /// Chains 0 and 1 are `a`'s, and 2 and 3 are `b`'s. An odd one runs against its patch's order.
  struct chain {
    stop from;
    stop to;
    /// Only `plain` arithmetic can use these up.
    int steps_left = 0;

    constexpr chain() { number::store_by_member(); }
  };

  static constexpr int side_of(std::size_t k) { return static_cast<int>(k / 2); }
  static constexpr int way_of(std::size_t k) { return k % 2 == 0 ? 1 : -1; }

  [[nodiscard]] constexpr const patch& outline(int side) const {
    return *view_.patches[side == 0 ? 0 : 1];
  }

  [[nodiscard]] constexpr stop neighbour(int side, const stop& p, int way) const {
    return seen_.vertex(side, neighbour_of(*signs_, side, outline(side), p.at, way));
  }

  /// Which side of chain k's edge the other patch's vertex is seen on.
  [[nodiscard]] constexpr int side_of_edge(std::size_t k, const stop& p) const {
    return seen_.side_of_edge(side_of(k), chains_[k].from, chains_[k].to, p);
  }

  constexpr void lay(std::size_t k, const stop& start, int steps) {
    for (stop* const end : {&chains_[k].from, &chains_[k].to})
      *end = {{start.at.vertex, start.at.slot}, start.x, start.y};
    chains_[k].steps_left = steps;
    laid_ |= 1U << k;
  }

  constexpr void lay_chains(int side) {
    const patch& own = outline(side);
    const std::size_t k = side == 0 ? 0 : 2;
    const stop first = seen_.vertex(side, first_corner(*signs_, side, own));
    if (own.is_vertex()) return lay(k, first, 0);
    if (!in_space || own.is_segment()) {
      const stop last = neighbour(side, first, 1);
      const int ahead = seen_.order(side, first, side, last);
      lay(k, ahead < 0 ? last : first, ahead == 0 ? 0 : 1);
      if (ahead == 0) lay(k + 1, last, 0);
      return;
    }
    // Down to the corner that the sweep meets first. Only a patch that is seen edge-on has two.
    stop least = first;
    std::array<stop, 2> around{neighbour(side, least, 1), neighbour(side, least, -1)};
    std::array<int, 2> rises{seen_.order(side, least, side, around[0]),
                             seen_.order(side, least, side, around[1])};
    const std::size_t down = rises[0] < 0 || (rises[0] == 0 && rises[1] > 0) ? 0 : 1;
    for (int left = own.count; rises[down] <= 0 && left > 0; --left) {
      around[1 - down] = std::exchange(least, around[down]);
      rises[1 - down] = -rises[down];
      around[down] = neighbour(side, least, way_of(down));
      rises[down] = seen_.order(side, least, side, around[down]);
    }
    lay(k + down, least, own.count);
    lay(k + 1 - down, rises[1 - down] == 0 ? around[1 - down] : least, own.count);
  }

  /// False at the chain's end.
  constexpr bool step_on(std::size_t k) {
    chain& own = chains_[k];
    if (own.steps_left-- == 0) return false;
    const stop next = neighbour(side_of(k), own.to, way_of(k));
    if (!outline(side_of(k)).is_segment() && seen_.order(side_of(k), own.to, side_of(k), next) <= 0)
      return false;
    own.from = own.to;
    own.to = next;
    return true;
  }

  /// The chains whose next corner the sweep meets first.
  [[nodiscard]] constexpr unsigned next_event(unsigned waiting) const {
    auto best = static_cast<std::size_t>(std::countr_zero(waiting));
    unsigned due = 1U << best;
    for (unsigned rest = waiting & (waiting - 1); rest != 0; rest &= rest - 1) {
      const auto k = static_cast<std::size_t>(std::countr_zero(rest));
      const int ahead =
          is_shared(k, due) ? 0
          : is_shared(k, waiting & ((1U << k) - 1))
              ? 1
              : seen_.order(side_of(best), chains_[best].to, side_of(k), chains_[k].to);
      if (ahead < 0) best = k;
      if (ahead <= 0) due = (ahead == 0 ? due : 0) | 1U << k;
    }
    return due;
  }

  /// Whether chain k's next corner is that of its fellow, and the fellow is among `chains`.
  [[nodiscard]] constexpr bool is_shared(std::size_t k, unsigned chains) const {
    return k % 2 == 1 && (chains >> (k - 1) & 1) != 0 &&
           chains_[k].to.at.vertex == chains_[k - 1].to.at.vertex;
  }

  [[nodiscard]] constexpr facet edge_of(std::size_t k) const {
    std::array ends{chains_[k].from.at, chains_[k].to.at};
    // An edge of a ring ends at the first of repeated points.
    if (const patch& own = outline(side_of(k)); own.kind == patch::form::ring)
      ends[1 - k % 2].vertex = own.corner((ends[k % 2].slot + 1) % own.count);
    return {ends[0].vertex, ends[1].vertex, ends[1].vertex};
  }

  template <class Visit>
  constexpr void visit_vertex(std::size_t k, corner::form kind, const facet& other, bool is_inner,
                              const Visit& visit) const {
    const auto [vertex, slot] = chains_[k].to.at;
    visit(
        clipped_corner{{kind, {side_of(k), vertex, vertex}, other}, is_inner, {side_of(k), slot}});
  }

  /// Notes on which side of `b`'s chain `a`'s now is. If that has changed, their edges cross.
  template <class Visit>
  constexpr void relate(std::size_t k, std::size_t other, int side, const Visit& visit) {
    const std::size_t a = k < other ? k : other, b = k < other ? other : k;
    const int now = k == a ? side : -side;
    if (std::exchange(relations_[a][b - 2], now) * now >= 0) return;
    const auto slot = [&](std::size_t i) {
      return outline(side_of(i)).is_segment() ? 0
             : i % 2 == 0                     ? chains_[i].from.at.slot
                                              : chains_[i].to.at.slot;
    };
    visit(clipped_corner{
        {corner::form::crossing, {0, edge_of(a).vertex, edge_of(a).first}, edge_of(b)},
        true,
        {2, slot(a), slot(b)}});
  }

  /// The corners of the chains that are `due`, against the opposite chains.
  template <class Visit>
  constexpr void meet(unsigned due, unsigned waiting, const Visit& visit) {
    const bool coincide = (due & 3U) != 0 && (due & 12U) != 0;
    std::array<int, 2> sides{};
    for (unsigned rest = due; rest != 0; rest &= rest - 1) {
      const auto k = static_cast<std::size_t>(std::countr_zero(rest));
      const std::size_t first = k < 2 ? 2 : 0;
      const bool is_repeat = is_shared(k, due);
      for (std::size_t i = 0; i < 2; ++i) {
        const std::size_t other = first + i;
        if ((waiting >> other & 1) == 0) continue;
        if (!is_repeat) sides[i] = (due >> other & 1) != 0 ? 0 : side_of_edge(other, chains_[k].to);
        if (in_space) relate(k, other, sides[i], visit);
      }
      // Behind a vertex of a patch that is seen edge-on, there may still be its other chain.
      if (!is_repeat && !(coincide && view_.has_breadth[first / 2]))
        test_vertex(k, (waiting & ~due) >> first & 3U, sides, visit);
    }
    if (coincide) meet_at_vertex(due, visit);
  }

  /// For a vertex on these `sides` of the opposite chains, of which those in `cut` are there.
  template <class Visit>
  constexpr void test_vertex(std::size_t k, unsigned cut, const std::array<int, 2>& sides,
                             const Visit& visit) const {
    const int far_side = 1 - side_of(k);
    if (view_.has_breadth[far_side == 0 ? 0 : 1]) {
      const int between = cut == 3 ? sides[0] * sides[1] : in_space ? 1 : -1;
      if (between <= 0)
        visit_vertex(k, corner::form::on_facet, outline(far_side).plane, between < 0, visit);
      return;
    }
    for (std::size_t i = 0; i < 2; ++i) {
      if ((cut >> i & 1) != 0 && sides[i] == 0)
        visit_vertex(k, corner::form::on_line, edge_of((k < 2 ? 2 : 0) + i), false, visit);
    }
  }

  /// Corners of both patches are seen as one. It is `a`'s, unless only `a`'s patch can carry it.
  template <class Visit>
  GRAZE_NOINLINE constexpr void meet_at_vertex(unsigned due, const Visit& visit) const {
    const int side = !view_.has_breadth[1] && view_.has_breadth[0] ? 1 : 0;
    const patch& other = outline(1 - side);
    const auto nearer = [&](int of) {
      const std::size_t k = of == 0 ? 0 : 2;
      if ((due >> k & 3U) != 3 || is_shared(k + 1, due)) return (due >> k & 1) != 0 ? k : k + 1;
      const int slope =
          slope_of(*signs_, {of, chains_[k].to.at.vertex, chains_[k + 1].to.at.vertex});
      return slope == (of == 0 ? 1 : -1) ? k + 1 : k;
    };
    if (view_.has_breadth[side == 0 ? 1 : 0]) {
      for (std::size_t k = side == 0 ? 0 : 2; side_of(k) == side; ++k) {
        if ((due >> k & 1) != 0 && !is_shared(k, due))
          visit_vertex(k, corner::form::on_facet, other.plane, false, visit);
      }
    } else if (view_.is_side_by_side) {
      visit_vertex(nearer(0), corner::form::on_line, other.plane, false, visit);
    } else if (in_space || other.is_vertex() || outline(side).is_vertex()) {
      const int tip = chains_[nearer(1)].to.at.vertex;
      visit_vertex(nearer(0), corner::form::on_support, {tip, tip, tip}, false, visit);
    }
  }

  certifier<S, D>* signs_;
  clip_view view_;
  projection<S, D, Moving> seen_;
  std::array<chain, 4> chains_;
  unsigned laid_ = 0;
  unsigned begun_ = 0;
  std::array<std::array<int, 2>, 2> relations_{};
};

/// `visit(clipped_corner)` for each corner of the overlap, once and in no given order.
template <bool Moving = false, Scalar S, Dimension D, class Visit>
constexpr void for_each_corner(certifier<S, D>& signs, const clip_view& view, const Visit& visit) {
  if constexpr (Enclosable<S>) {
    if (signs.filter != nullptr && has_side_table(*signs.filter, view)) {
      if (auto [corners, room] = side_table_of(*signs.filter, view); room > 0) [[likely]] {
        for (; corners != 0; corners &= corners - 1)
          visit(corner_numbered<D::size>(view, static_cast<unsigned>(std::countr_zero(corners))));
        return;
      }
    }
  }
  clipper<S, D, Moving>{signs, view}.run(visit);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
