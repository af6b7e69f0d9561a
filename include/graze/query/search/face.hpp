// A simplex of `a` and a simplex of `b`, seen as one flat of differences: a corner, plus any
// multiples of one spoke for each further member.
#pragma once

#include <graze/linear/dual_basis.hpp>
#include <graze/query/search/pair.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

namespace graze::detail {

template <class Pair>
class face {
  static constexpr std::size_t N = Pair::axes;
  using edge_type = typename Pair::edge_type;
  using vector = decltype(edge_type::a);

 public:
  const Pair* pair;
  pool held;
  std::array<int, 2> base;
  std::size_t rank = 0;
  std::array<member, N> owners{};
  std::array<edge_type, N> spokes;
  dual_basis<decltype(vector::x), N> span;
  /// The difference of the two base vertices.
  decltype(std::declval<Pair>().difference(0, 0)) corner;

  /// `members` has a vertex of each side, and at most N more.
  GRAZE_NOINLINE constexpr face(const Pair& bodies, const pool& members)
      : pair(&bodies),
        held(members),
        base{members.base(0), members.base(1)},
        span(bodies.lift, lay_spokes(), members.size - 2),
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
        return perpendicular(spokes[0].a);
      } else {
        return cross(spokes[0].a, spokes[1].a);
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
      using term = decltype(spokes[i].d * dot(span.duals[i], u));
      if (owners[i].side != m.side || owners[i].id < 0) return term{};
      return spokes[i].d * dot(span.duals[i], u);
    };
    using total = decltype(span.scale * d - span.sum(share));
    for (std::size_t i = 0; i < rank; ++i) {
      if (owners[i] == m) return number::widened<total>(dot(span.duals[i], u));
    }
    return span.scale * d - span.sum(share);
  }

  /// The part of u that one side's spokes take up, times the span's scale.
  template <class Column>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto taken_by(int side, const Column& u) const {
    return span.sum([&](std::size_t i) {
      using term = decltype(spokes[i].a * dot(span.duals[i], u));
      return owners[i].side == side ? spokes[i].a * dot(span.duals[i], u) : term{};
    });
  }

  /// Whether the step from i to j is known, from the numbers alone, to lie in the span of its
  /// side's spokes. Such a step gains exactly nothing, which no filter could confirm.
  [[nodiscard]] constexpr bool spans(int side, int i, int j) const {
    const auto& shape = (*pair->cores)[side];
    if (j < 0) {
      const bool tangent = shape.has_lines() && direction_id(j) < 2 * (static_cast<int>(N) - 1);
      return held.has({side, j}) || (tangent && held.has({side, j ^ 1}));
    }
    if (held.has({side, i}) && held.has({side, j})) return true;
    if (shape.twin != nullptr || shape.dented) return false;
    int edges = 0;
    unsigned bits = 0;
    for (std::size_t k = 0; k < rank; ++k) {
      if (owners[k].side != side || owners[k].id < 0) continue;
      ++edges;
      bits |= static_cast<unsigned>(owners[k].id ^ base_of(side));
    }
    const auto step = static_cast<unsigned>(i ^ j);
    if (shape.kind == layout::box) return std::popcount(bits) == edges && (step & ~bits) == 0;
    if (shape.kind == layout::prism) return edges == 2 && ((bits | step) & 1) == 0;
    return shape.kind == layout::loop && edges == 2;
  }

 private:
  constexpr std::array<const vector*, N> lay_spokes() {
    std::array<const vector*, N> laid{};
    for (std::size_t i = 0; i < held.size; ++i) {
      const member& m = held.members[i];
      if (m.id == base_of(m.side)) continue;
      owners[rank] = m;
      spokes[rank] = pair->spoke(m.side, base_of(m.side), m.id);
      laid[rank] = &spokes[rank].a;
      ++rank;
    }
    return laid;
  }
};

template <class Pair>
face(const Pair&, const pool&) -> face<Pair>;

}  // namespace graze::detail
