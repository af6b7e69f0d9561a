// Where a point lies in a polygon, and whether two polygons meet. All is decided on their edges.
#pragma once

#include <graze/shape/polygon.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET {

namespace detail {

/// 1 if the loop encloses p, 0 if p is on it, else -1. It counts crossings of a ray along +x; a
/// run of edges that lies wholly ahead crosses it as often as its chord does, give or take
/// two.
template <Scalar S>
GRAZE_NOINLINE int enclosure_of(const outline<S>& loop, const vec<S, d2>& p) {
  bool odd = false;
  const auto straddles = [&](std::uint32_t i, std::uint32_t j) {
    return less(p.y, loop[i].y) != less(p.y, loop[j].y);
  };
  const auto enter = [&](const branch& at) {
    const auto& box = loop.tree().box(at);
    if (less(p.x, box.min().x) && loop.is_run(at)) {
      odd ^= straddles(at.first, loop.next(at.last - 1));
      return false;
    }
    return !less(box.max().x, p.x) && !less(p.y, box.min().y) && !less(box.max().y, p.y);
  };
  const bool on_edge = loop.tree().any(enter, [&](std::uint32_t i) {
    const int side = turn_at(loop[i], loop.end_of(i), p);
    odd ^= straddles(i, loop.next(i)) && side == compare(loop.end_of(i).y, loop[i].y);
    return side == 0;
  });
  return on_edge ? 0 : odd ? 1 : -1;
}

/// Closed rings, and which of their sides counts.
template <Scalar S>
struct region {
  using V = vec<S, d2>;

  const outline<S>* loop;
  bool on_left;
  bool enclosed;

  static region solid_of(const polygon<S>& x) { return {&x.outline(), true, !x.is_inside_out()}; }
  static region outside_of(const polygon<S>& x) { return {&x.outline(), false, x.is_inside_out()}; }
  static region inside_of(const polygon<S>& x) { return {&x.outline(), !x.is_inside_out(), true}; }

  [[nodiscard]] hand side() const { return on_left ? hand::left : hand::right; }

  /// 1 in the interior, 0 on the boundary, -1 outside.
  [[nodiscard]] int place_of(const V& p) const {
    return enclosure_of(*loop, p) * (enclosed ? 1 : -1);
  }

  /// Where one of its stored points lies.
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter)
  [[nodiscard]] const V& placed(const V& p) const { return p; }
};

/// For p on edge i, short of its end: the region lies counter-clockwise from the first to the
/// second.
template <class Region, ExactPoint P>
auto wedge_at(const Region& x, std::uint32_t i, const P& p) {
  const auto& loop = *x.loop;
  const auto* ahead = &loop.end_of(i);
  const auto* behind = compare(p, x.placed(loop[i])) == 0 ? loop.before(i, x.side()) : &loop[i];
  if (!x.on_left) std::swap(ahead, behind);
  return std::pair<P, P>{x.placed(*ahead), x.placed(*behind)};
}

/// Whether the branches' capsules are more than `reach` apart.
template <Scalar S>
GRAZE_NOINLINE bool spines_clear(const outline<S>& a, const branch& p, const outline<S>& b,
                                 const branch& q, const S& reach) {
  const auto& [own, own_radius] = a.spine_of(p);
  const auto& [other, other_radius] = b.spine_of(q);
  if (own_radius.saturated || other_radius.saturated) return false;
  for (std::size_t k = 0; k < 4; ++k) {
    const drop<S> way = k < 2 ? drop<S>::onto(a[own[k]], b[other[0]], b[other[1]])
                              : drop<S>::onto(b[other[k - 2]], a[own[0]], a[own[1]]);
    if (!way.exceeds(reach, own_radius.value, other_radius.value)) return false;
  }
  return edges_meet(a[own[0]], a[own[1]], b[other[0]], b[other[1]]) == edge_meeting::none;
}

/// Whether `test(i, j)` holds for two edges whose branches all pass `enter`. With `nearest_first`
/// it goes first where the branches' middles are nearer.
template <Scalar S, class Enter, class Test>
bool any_edge_pair(const outline<S>& a, const branch& p, const outline<S>& b, const branch& q,
                   bool nearest_first, const Enter& enter, const Test& test) {
  using both = pair_halving::node;
  const auto backward = [&](const both& at) {
    if (!nearest_first) return false;
    const bool own = pair_halving::larger(at) == 0;
    const auto parts = at[own ? 0 : 1].halves();
    const auto& halved = own ? a : b;
    const auto& target = own ? b[at[1].middle()] : a[at[0].middle()];
    return compare_spans(halved[parts[1].middle()], target, halved[parts[0].middle()], target) < 0;
  };
  return any_half<pair_halving>(
      {p, q}, [&](const both& at) { return enter(at[0], at[1]); },
      [&](const both& at) { return test(at[0].first, at[1].first); }, backward);
}

/// Whether, seen from p, x lies in the wedge or along its first side.
template <ExactPoint P>
bool opens_within(const P& p, const std::pair<P, P>& wedge, const P& x) {
  const auto& [from, to] = wedge;
  const int past_first = turn_at(p, from, x);
  if (past_first == 0 && !lies_between(from, x, p)) return true;
  const bool before_second = turn_at(p, to, x) < 0;
  return turn_at(p, from, to) > 0 ? past_first > 0 && before_second
                                  : past_first > 0 || before_second;
}

/// For edges that touch without crossing: whether the interiors overlap next to the start of one.
/// Every point where the loops touch is the start of an edge, or lies on a shared run between two.
template <class Region>
GRAZE_NOINLINE bool overlap_at_start(const Region& a, std::uint32_t i, const Region& b,
                                     std::uint32_t j) {
  const auto& p = a.placed((*a.loop)[i]);
  const auto& end = b.placed(b.loop->end_of(j));
  if (compare(p, end) == 0 || !lies_on_edge(b.placed((*b.loop)[j]), end, p)) return false;
  const auto own = wedge_at(a, i, p);
  const auto other = wedge_at(b, j, p);
  return opens_within(p, own, other.first) || opens_within(p, other, own.first);
}

/// Whether a ring of b starts in a's interior. Only so can they overlap away from where rings meet.
template <class Region>
bool holds_ring_of(const Region& a, const Region& b) {
  for (std::size_t r = 0; r < b.loop->ring_count(); ++r) {
    if (a.place_of(b.placed(b.loop->ring(r)[0])) > 0) return true;
  }
  return false;
}

enum class loop_meeting : unsigned char { apart, touching, overlapping };

/// How the regions meet along their loops, among the branches that pass `enter`. Unless `strict`,
/// a touch counts as an overlap.
template <class Region, class Enter>
loop_meeting loops_meet(const Region& a, const Region& b, bool strict, const Enter& enter) {
  const auto& p = *a.loop;
  const auto& q = *b.loop;
  bool touching = false;
  const auto test = [&](std::uint32_t i, std::uint32_t j) {
    const edge_meeting found =
        edges_meet(a.placed(p[i]), a.placed(p.end_of(i)), b.placed(q[j]), b.placed(q.end_of(j)));
    if (found == edge_meeting::none) return false;
    touching = true;
    return !strict || found == edge_meeting::across || overlap_at_start(a, i, b, j) ||
           overlap_at_start(b, j, a, i);
  };
  if (any_edge_pair(p, p.tree().root(), q, q.tree().root(), false, enter, test))
    return loop_meeting::overlapping;
  return touching ? loop_meeting::touching : loop_meeting::apart;
}

/// Whether they share a point or, if `strict`, a point of both interiors.
template <Scalar S>
GRAZE_NOINLINE bool regions_meet(const region<S>& a, const region<S>& b, bool strict) {
  const outline<S>& p = *a.loop;
  const outline<S>& q = *b.loop;
  const auto enter = [&](const branch& own, const branch& other) {
    // Near the leaves the edges are as quick to test as their capsules.
    return boxes_touch(p.tree().box(own), q.tree().box(other)) &&
           (own.size() + other.size() <= 4 || !spines_clear(p, own, q, other, S{0}));
  };
  const loop_meeting found = loops_meet(a, b, strict, enter);
  return found == loop_meeting::overlapping || holds_ring_of(a, b) || holds_ring_of(b, a);
}

}  // namespace detail

/// The boundary counts.
template <Scalar S>
bool contains(const polygon<S>& shape, const vec_of<polygon<S>>& p) {
  detail::require_finite(p);
  return detail::region<S>::solid_of(shape).place_of(p) >= 0;
}

/// Whether all of b's solid lies in a's. The boundary counts.
template <Scalar S>
bool contains(const polygon<S>& a, const polygon<S>& b) {
  using region = detail::region<S>;
  return !detail::regions_meet(region::outside_of(a), region::solid_of(b), true);
}

template <Scalar S>
bool intersects(const polygon<S>& a, const polygon<S>& b) {
  using region = detail::region<S>;
  return detail::regions_meet(region::solid_of(a), region::solid_of(b), false);
}

/// Whether their interiors overlap.
template <Scalar S>
bool intersects_strict(const polygon<S>& a, const polygon<S>& b) {
  using region = detail::region<S>;
  return detail::regions_meet(region::solid_of(a), region::solid_of(b), true);
}

template <Scalar S>
bool penetrates(const polygon<S>& a, const polygon<S>& b) {
  return intersects_strict(a, b);
}

}  // namespace GRAZE_PER_TARGET
