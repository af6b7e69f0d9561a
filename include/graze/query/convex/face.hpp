// A simplex of `a` and a simplex of `b`, seen as one flat of differences: a corner, plus any
// multiples of one edge vector for each further member.
#pragma once

#include <graze/linear/dual_basis.hpp>
#include <graze/query/convex/pair.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <class Pair>
class face {
  static constexpr std::size_t N = Pair::axes;
  using edge_type = typename Pair::edge_type;
  using vector = decltype(edge_type::a);

 public:
  const Pair* pair;
  simplex_pair held;
  std::array<int, 2> base;
  std::size_t rank = 0;
  std::array<member, N> owners{};
  std::array<edge_type, N> edges;
  dual_basis<decltype(vector::x), N> span;
  /// The difference of the two base vertices.
  decltype(std::declval<Pair>().difference(0, 0)) corner;

  /// `members` has a vertex of each side, and at most N more.
  GRAZE_NOINLINE constexpr face(const Pair& bodies, const simplex_pair& members)
      : pair(&bodies),
        held(members),
        base{members.base(0), members.base(1)},
        span(bodies.lift, lay_edges(), members.size - 2),
        corner(bodies.difference(base[0], base[1])) {}
  face(const face&) = delete;
  face& operator=(const face&) = delete;
  constexpr ~face() = default;

  [[nodiscard]] constexpr int base_of(int side) const { return base[side == 0 ? 0 : 1]; }
  [[nodiscard]] constexpr bool independent() const { return pair->lift.sign(span.scale) > 0; }

  [[nodiscard]] constexpr bool is_facet() const { return rank + 1 == N; }

  /// A facet's normal, on the side that u points to. It is shorter than a rejection, so what is
  /// measured with it is quicker and less often in doubt. Its squared length is the span's scale.
  template <class Column>
  [[nodiscard]] constexpr auto normal_toward(const Column& u) const {
    const auto normal = [&] {
      if constexpr (N == 2) {
        return perpendicular(edges[0].a);
      } else {
        return cross(edges[0].a, edges[1].a);
      }
    }();
    return negated_if(pair->lift.sign(dot(normal, u)) < 0, normal);
  }

  /// Whether m is its side's only vertex, so that its weight is always 1.
  [[nodiscard]] constexpr bool is_alone(const member& m) const {
    bool alone = m.id == base_of(m.side);
    for (std::size_t i = 0; i < rank; ++i) alone &= owners[i].side != m.side || owners[i].id < 0;
    return alone;
  }

  /// m's weight in the point of the flat nearest to corner + u / d, times a positive factor.
  /// With `zero` for d, it is how the weight changes along u.
  template <class Column, class Divisor>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto weight(const member& m, const Column& u,
                                                     const Divisor& d) const {
    const auto share = [&](std::size_t i) {
      using term = decltype(edges[i].d * dot(span.duals[i], u));
      if (owners[i].side != m.side || owners[i].id < 0) return term{};
      return edges[i].d * dot(span.duals[i], u);
    };
    using total = decltype(span.scale * d - span.sum(share));
    for (std::size_t i = 0; i < rank; ++i) {
      if (owners[i] == m) return number::widened<total>(dot(span.duals[i], u));
    }
    return span.scale * d - span.sum(share);
  }

  /// The part of u that one side's edge vectors take up, times the span's scale.
  template <class Column>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto taken_by(int side, const Column& u) const {
    return span.sum([&](std::size_t i) {
      using term = decltype(edges[i].a * dot(span.duals[i], u));
      return owners[i].side == side ? edges[i].a * dot(span.duals[i], u) : term{};
    });
  }

  /// Whether the step from i to j is known, from the numbers alone, to lie in the span of its
  /// side's edge vectors. Such a step gains exactly nothing, which no filter could confirm.
  [[nodiscard]] constexpr bool spans(int side, int i, int j) const {
    const auto& shape = (*pair->cores)[side];
    if (j < 0) {
      const bool tangent = shape.has_lines() && direction_id(j) < 2 * (static_cast<int>(N) - 1);
      return held.has({side, j}) || (tangent && held.has({side, j ^ 1}));
    }
    if (held.has({side, i}) && held.has({side, j})) return true;
    if (shape.twin != nullptr || shape.dented) return false;
    int own = 0;
    unsigned bits = 0;
    for (std::size_t k = 0; k < rank; ++k) {
      if (owners[k].side != side || owners[k].id < 0) continue;
      ++own;
      bits |= static_cast<unsigned>(owners[k].id ^ base_of(side));
    }
    const auto step = static_cast<unsigned>(i ^ j);
    if (shape.kind == layout::box) return std::popcount(bits) == own && (step & ~bits) == 0;
    if (shape.kind == layout::prism) return own == 2 && ((bits | step) & 1) == 0;
    return shape.kind == layout::loop && own == 2;
  }

 private:
  constexpr std::array<const vector*, N> lay_edges() {
    std::array<const vector*, N> laid{};
    for (std::size_t i = 0; i < held.size; ++i) {
      const member& m = held.members[i];
      if (m.id == base_of(m.side)) continue;
      owners[rank] = m;
      edges[rank] = pair->edge_vector(m.side, base_of(m.side), m.id);
      laid[rank] = &edges[rank].a;
      ++rank;
    }
    return laid;
  }
};

template <class Pair>
face(const Pair&, const simplex_pair&) -> face<Pair>;

}  // namespace GRAZE_PER_TARGET::detail
