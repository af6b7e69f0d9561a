// Where two patches overlap, as seen along the contact normal: the corners of one that lie within
// the other, and the points where their sides cross.
#pragma once

#include <graze/query/convex/patch.hpp>
#include <graze/query/results/manifold.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

template <class Pair, class Normal>
struct clipper {
  static constexpr std::size_t N = Pair::axes;

  const Pair* pair;
  Normal n;
  std::array<patch, 2> patches;

  [[nodiscard]] constexpr const auto& points(int side) const {
    return side == 0 ? pair->a : pair->b;
  }
  [[nodiscard]] constexpr const patch& outline(int side) const {
    return patches[side == 0 ? 0 : 1];
  }

  /// From vertex i of one side to vertex k of the other.
  [[nodiscard]] constexpr auto offset(int side, int i, int k) const {
    const auto found = side == 0 ? pair->difference(i, k) : pair->difference(k, i);
    return ratio{negated_if(side == 1, found.a), found.d};
  }

  /// v's part that is seen along the normal, turned a quarter about it.
  template <class Column>
  [[nodiscard]] constexpr auto seen(const Column& v) const {
    return cross(v, n);
  }

  /// Which side of the line from i to j the other shape's vertex k is seen on; in 2D, which side of
  /// i.
  [[nodiscard]] GRAZE_NOINLINE constexpr int side_of(int side, int i, [[maybe_unused]] int j,
                                                     int k) const {
    if constexpr (N == 2) {
      return pair->lift.sign(seen(offset(side, i, k).a));
    } else {
      return pair->lift.sign(dot(cross(points(side).edge(i, j).a, offset(side, i, k).a), n));
    }
  }

  /// Two rods in 3D that lie side by side, across the normal.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool side_by_side() const {
    if (N == 2 || !patches[0].is_line() || !patches[1].is_line()) return false;
    const auto e = axis(0).a;
    return pair->lift.sign(length_squared(cross(e, axis(1).a))) == 0 &&
           pair->lift.sign(dot(e, n)) == 0;
  }

  [[nodiscard]] constexpr auto axis(int side) const {
    return points(side).edge(outline(side).corners[0], outline(side).corners[1]);
  }

  /// Whether the other shape's vertex k is seen within this side's patch.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool covers(int side, int k, bool beside) const {
    bool left = false;
    bool right = false;
    for_each_side(pair->lift, points(side), outline(side), [&](int i, int j) {
      const int found = beside ? pair->lift.sign(dot(axis(side).a, offset(side, i, k).a))
                               : side_of(side, i, j, k);
      left = left || found > 0;
      right = right || found < 0;
      // On a line, being level with an end is being within it.
      if (found == 0 && outline(side).is_line()) left = right = true;
    });
    return outline(side).is_line() ? left && right : !(left && right);
  }

  /// Whether the other shape's vertex k is seen on a corner of `a`'s patch.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool hides(int k) const {
    bool hidden = false;
    for_each_side(pair->lift, pair->a, patches[0], [&](int i, int) {
      hidden = hidden || pair->lift.sign(length_squared(seen(offset(0, i, k).a))) == 0;
    });
    return hidden;
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr bool has_breadth(int side) const {
    if (outline(side).kind == patch::form::none || (N == 3 && outline(side).is_line()))
      return false;
    return pair->lift.sign(dot(normal_of(points(side), outline(side).plane), n)) != 0;
  }

  /// `visit(id)` for each corner of the overlap, once.
  template <class Visit>
  constexpr void for_each_corner(const Visit& visit) const {
    const auto lift = pair->lift;
    const bool beside = side_by_side();
    const bool onto_b = beside || has_breadth(1);
    if (onto_b) {
      for_each_side(lift, pair->a, patches[0], [&](int i, int) {
        if (covers(1, i, beside)) visit(feature_id{i, i});
      });
    }
    if (beside || has_breadth(0)) {
      for_each_side(lift, pair->b, patches[1], [&](int k, int) {
        if (covers(0, k, beside) && !(onto_b && hides(k))) visit(feature_id{-1, -1, k, k});
      });
    }
    if (N == 2 || beside) return;
    for_each_side(lift, pair->a, patches[0], [&](int i, int j) {
      for_each_side(lift, pair->b, patches[1], [&](int k, int l) {
        if ((patches[0].is_line() && j < i) || (patches[1].is_line() && l < k)) return;
        if (side_of(0, i, j, k) * side_of(0, i, j, l) < 0 &&
            side_of(1, k, l, i) * side_of(1, k, l, j) < 0) {
          visit(feature_id{i < j ? i : j, i < j ? j : i, k < l ? k : l, k < l ? l : k});
        }
      });
    });
  }

  /// The s for which the corner's point of `a`, less its point of `b`, is s·n.
  [[nodiscard]] GRAZE_NOINLINE constexpr auto overlap(const feature_id& id) const {
    const auto gap = pair->difference(id.a_from < 0 ? patches[0].plane.vertex : id.a_from,
                                      id.b_from < 0 ? patches[1].plane.vertex : id.b_from);
    const auto through = [&](const auto& normal) {
      const auto facing = dot(normal, n);
      const bool flip = pair->lift.sign(facing) < 0;
      return ratio{negated_if(!flip, dot(normal, gap.a)), negated_if(flip, facing) * gap.d};
    };
    const auto widest = [&] {
      const auto p = through(n);
      const auto q = through(normal_of(pair->a, {}));
      return ratio{p.a + q.a, p.d + q.d};
    };
    const auto as_widest = [](const auto& s) { return decltype(widest()){s.a, s.d}; };
    if constexpr (N == 3) {
      if (id.a_from >= 0 && id.b_from >= 0) {
        return as_widest(
            through(cross(pair->a.edge(id.a_from, id.a_to).a, pair->b.edge(id.b_from, id.b_to).a)));
      }
      if (outline(id.a_from < 0 ? 0 : 1).is_line()) return as_widest(through(n));
    }
    const int side = id.a_from < 0 ? 0 : 1;
    return as_widest(through(normal_of(points(side), outline(side).plane)));
  }

  /// The corner's point of one side's core, less `from`.
  template <class V>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto place(const feature_id& id, int side,
                                                    const V& from) const {
    const std::array<int, 2> start{id.a_from, id.b_from};
    const std::array<int, 2> end{id.a_to, id.b_to};
    const auto of = [](const auto& ends, int k) { return ends[k == 0 ? 0 : 1]; };
    const int known = of(start, side) >= 0 ? side : 1 - side;
    const auto p = points(known).position(of(start, known));
    const auto moved = [&](const auto& step, const auto& divisor) {
      return ratio{(p.a + pair->lift.offset(from, pair->origin) * p.d) * divisor + step * p.d,
                   p.d * divisor};
    };
    const auto projected = [&] {
      const auto s = overlap(id);
      return moved(n * negated_if(side == 1, s.a), s.d);
    };
    using point = decltype(projected());
    const auto as_point = [](const auto& x) {
      return point{number::widened<decltype(point::a)>(x.a), x.d};
    };
    if (known != side) return projected();
    if constexpr (N == 3) {
      if (of(start, side) != of(end, side)) {
        const auto e = points(side).edge(of(start, side), of(end, side)).a;
        const auto across = seen(points(1 - side).edge(of(start, 1 - side), of(end, 1 - side)).a);
        const auto gap = offset(side, of(start, side), of(start, 1 - side));
        const bool flip = pair->lift.sign(dot(e, across)) < 0;
        return as_point(moved(e * negated_if(flip, dot(gap.a, across)),
                              negated_if(flip, dot(e, across)) * gap.d));
      }
    }
    return as_point(moved(number::column<number::zero, N>{}, number::one{}));
  }
};

template <class Pair, class Normal>
clipper(const Pair*, Normal, std::array<patch, 2>) -> clipper<Pair, Normal>;

}  // namespace GRAZE_PER_TARGET::detail
