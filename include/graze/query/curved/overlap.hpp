// The exact sign of the overlap along one normal.
//
// Between vertex i of A and vertex j of B it is a linear term plus up to three square roots: one
// for each disc, and one for the radii. The normal may be a point of a curve of normals.
//
// One shape holds the other if its support function is nowhere lower. Their difference has the same
// form, with the inner shape's roots negative, so it can stand in for the overlap.
#pragma once

#include <graze/number/root_sum.hpp>
#include <graze/query/curved/geometry.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

using number::on_curve;
using number::polynomial;
using number::root_sum;

/// A normal of any length, as a function along a curve.
using bearing = triple<on_curve>;

/// A cylinder or cone in exact numbers.
struct exact_solid {
  std::array<exact_vector, 2> ends{};
  exact_vector axis{};
  exact_length disc{};
  /// The disc reaches √(spread·|n × axis.a|²) along n.
  exact_length spread{};

  exact_solid(const geometry& pair, int side) {
    if (pair[side].kind == form::straight) return;
    ends = {pair.exact({datum::vertex, side, 0}), pair.exact({datum::vertex, side, 1})};
    axis = pair.exact({datum::edge, side, 0, 1});
    const exact_vector sizes = pair.exact({datum::sizes, side});
    disc = {sizes.a.x, sizes.d};
    spread = {square(disc.a), square(disc.d) * length_squared(axis.a)};
  }

  /// For a cone: positive where n is nearer to either end of the axis than the side's normals are.
  [[nodiscard]] on_curve steepness(const bearing& n) const {
    return square(dot(n, axis.a)) * spread.d -
           length_squared(cross(n, axis.a)) * (spread.a * square(axis.d));
  }
};

/// What is asked of a pair.
struct question {
  bool swept = false;
  /// The side that is to lie inside the other, or -1.
  int inner = -1;
};

class exact_overlap {
 public:
  const geometry* pair;
  std::array<exact_solid, 2> sides;
  exact_length reach;
  /// Zero unless A is swept.
  exact_vector motion;
  int inner;

  exact_overlap(const geometry& source, const question& asked)
      : pair(&source), sides{exact_solid{source, 0}, exact_solid{source, 1}}, inner(asked.inner) {
    const exact_vector sizes = source.exact({datum::sizes});
    reach = {sizes.a.z, sizes.d};
    if (asked.swept) motion = source.exact({datum::motion});
  }

  [[nodiscard]] const exact_solid& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }

  [[nodiscard]] exact_vector vertex(int side, int i) const {
    if ((*pair)[side].kind == form::straight) return pair->exact({datum::vertex, side, i});
    return (*this)[side].ends[static_cast<std::size_t>(i)];
  }

  /// From vertex j of B to vertex i of A, which is at the end of its sweep if `moved`.
  [[nodiscard]] exact_vector offset(int i, int j, bool moved) const {
    const exact_vector still = vertex(0, i) - vertex(1, j);
    return moved ? still + motion : still;
  }

  /// A positive multiple of the overlap of those two vertices, with their discs and radii.
  [[nodiscard]] GRAZE_NOINLINE root_sum piece(const bearing& n, int i, int j, bool moved) const {
    const exact_vector between = offset(i, j, moved);
    root_sum out{dot(n, between.a)};
    dyadic shared = square(between.d);
    const auto add = [&](int sign, const on_curve& size, const exact_length& factor) {
      for (std::size_t k = 0; k < out.count; ++k) out.squares[k] = out.squares[k] * factor.d;
      out.add(sign, size * (factor.a * shared));
      out.scale = out.scale * factor.d;
      shared = shared * factor.d;
    };
    exact_length round = reach;
    for (const int side : {0, 1}) {
      if (!(*pair)[side].has_rim(side == 0 ? i : j)) continue;
      // Across its axis a disc reaches as a ball does, which saves a root.
      if (dot(n, (*this)[side].axis.a).is_zero()) {
        round = round +
                exact_length{negated_if(side == inner, (*this)[side].disc.a), (*this)[side].disc.d};
        continue;
      }
      add(side == inner ? -1 : 1, length_squared(cross(n, (*this)[side].axis.a)),
          (*this)[side].spread);
    }
    if (sign_of(round.a) != 0)
      add(sign_of(round.a), length_squared(n), {square(round.a), square(round.d)});
    return out;
  }

  /// The sign of F(n), radii and sweep included; 1 for a zero n.
  [[nodiscard]] GRAZE_NOINLINE int sign(const bearing& n) const {
    if (is_null(n)) return 1;
    for (int k = 0; k < (*pair)[1].directions; ++k) {
      if (sign_of(dot(n, pair->exact({datum::edge, 1, 0, direction_id(k)}).a)) < 0) return 1;
    }
    const int i = furthest(0, negated_if(inner == 0, n));
    const int j = furthest(1, negated_if(inner != 1, n));
    return piece(n, i, j, sign_of(dot(n, motion.a)) > 0).sign();
  }

 private:
  [[nodiscard]] int furthest(int side, const bearing& n) const {
    const outline& shape = (*pair)[side];
    if (shape.kind != form::straight) {
      const exact_solid& own = (*this)[side];
      if (sign_of(dot(n, own.axis.a)) <= 0) return 0;
      return shape.kind == form::cylinder || sign_of(own.steepness(n)) >= 0 ? 1 : 0;
    }
    int best = 0;
    for (int i = 1; i < shape.vertices; ++i) {
      if (sign_of(dot(n, pair->exact({datum::edge, side, best, i}).a)) > 0) best = i;
    }
    return best;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
