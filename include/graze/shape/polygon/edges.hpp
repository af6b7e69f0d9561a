// Closed forms on the stored points and edges of a loop.
#pragma once

#include <graze/linear/measure.hpp>
#include <graze/linear/orientation.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// `orientation`, compiled once. A repeated point is common here, and would cost an exact stage.
template <Scalar S>
GRAZE_NOINLINE int turn_at(const vec<S, d2>& a, const vec<S, d2>& b, const vec<S, d2>& c) {
  if (compare(a, c) == 0 || compare(b, c) == 0) return 0;
  return orientation(a, b, c);
}

/// A stored point, or another that answers the same two questions exactly.
template <class P>
concept ExactPoint = requires(const P p) {
  compare(p, p);
  turn_at(p, p, p);
};

/// For p in line with a and b: whether it lies between them, ends included.
template <ExactPoint P>
bool lies_between(const P& a, const P& b, const P& p) {
  return compare(a, p) * compare(p, b) >= 0;
}

template <ExactPoint P>
bool lies_on_edge(const P& a, const P& b, const P& p) {
  return lies_between(a, b, p) && turn_at(a, b, p) == 0;
}

enum class edge_meeting : unsigned char { none, at_an_end, across };

template <ExactPoint P>
GRAZE_NOINLINE edge_meeting edges_meet(const P& a, const P& b, const P& c, const P& d) {
  const int c_side = turn_at(a, b, c);
  const int d_side = turn_at(a, b, d);
  if (c_side == 0 && d_side == 0) {
    const bool overlap = lies_between(a, b, c) || lies_between(a, b, d) || lies_between(c, d, a);
    return overlap ? edge_meeting::at_an_end : edge_meeting::none;
  }
  if (c_side == d_side) return edge_meeting::none;
  const int ends = turn_at(c, d, a) * turn_at(c, d, b);
  if (ends > 0) return edge_meeting::none;
  return ends * c_side * d_side != 0 ? edge_meeting::across : edge_meeting::at_an_end;
}

/// A stored point as an answer, in which zero is +0.
template <Scalar S>
vec<S, d2> as_measured(const vec<S, d2>& p) {
  return make_vec<d2>([&](std::size_t k) { return sign(p[k]) == 0 ? S{0} : p[k]; });
}

/// The way from p to the nearest point of an edge. It points to stored vertices; `a` and `b` are
/// the same one if that point is an end.
template <Scalar S>
struct drop {
  using V = vec<S, d2>;

  const V* p;
  const V* a;
  const V* b;

  GRAZE_NOINLINE static drop onto(const V& from, const V& start, const V& end) {
    const auto is_past = [&](const V& tip, const V& tail) {
      return compare(tip, from) == 0 || decide<S>([&](auto lift) {
               return lift.sign(dot(lift.offset(tail, tip), lift.offset(tip, from))) >= 0;
             });
    };
    if (is_past(start, end)) return {&from, &start, &start};
    return {&from, is_past(end, start) ? &end : &start, &end};
  }

  /// The square of its length, as a quotient.
  template <class Lift>
  [[nodiscard]] auto squared(Lift lift) const {
    const auto edge = lift.offset(*a, *b);
    const auto way = lift.offset(*a, *p);
    using top = decltype(square(cross(edge, way)));
    using bottom = decltype(length_squared(edge));
    if (a != b) return number::quotient(square(cross(edge, way)), length_squared(edge));
    return number::quotient(number::widened<top>(length_squared(way)), bottom{number::one{}});
  }

  [[nodiscard]] GRAZE_NOINLINE measured<S> length(rounding mode = rounding::nearest) const {
    return measure<S>(
        [&](auto lift) {
          const auto x = squared(lift);
          return number::surd{number::zero{}, lift.unit(S{1}), x.a * x.d, x.d};
        },
        mode);
  }

  /// The nearest point, rounded once.
  [[nodiscard]] GRAZE_NOINLINE V foot() const {
    if (a == b) return as_measured(*a);
    return measure_vec<S>([&](auto lift) {
      const auto edge = lift.offset(*a, *b);
      const auto size = length_squared(edge);
      return over(lift(*a) * size + edge * dot(edge, lift.offset(*a, *p)), size);
    });
  }

  /// The sign of its length less the other's.
  [[nodiscard]] GRAZE_NOINLINE int versus(const drop& other) const {
    if (p == other.p && a == other.a && b == other.b) return 0;
    return search<S>([&](auto lift) {
      const auto x = squared(lift);
      const auto y = other.squared(lift);
      return lift.sign(x.a * y.d - y.a * x.d);
    });
  }

  /// Whether it is longer than x + y + z, a sum that is not negative.
  [[nodiscard]] GRAZE_NOINLINE bool exceeds(const S& x, const S& y, const S& z) const {
    return decide<S>([&](auto lift) {
      const auto limit = square(lift(x) + lift(y) + lift(z));
      const auto way = lift.offset(*a, *p);
      if (a == b) return lift.sign(length_squared(way) - limit) > 0;
      const auto edge = lift.offset(*a, *b);
      return lift.sign(square(cross(edge, way)) - limit * length_squared(edge)) > 0;
    });
  }
};

/// The sign of |b - a| - |d - c|.
template <Scalar S>
GRAZE_NOINLINE int compare_spans(const vec<S, d2>& a, const vec<S, d2>& b, const vec<S, d2>& c,
                                 const vec<S, d2>& d) {
  return decide<S>([&](auto lift) {
    return lift.sign(length_squared(lift.offset(a, b)) - length_squared(lift.offset(c, d)));
  });
}

/// The unit normal on the left of the edge from a to b, rounded once.
template <Scalar S>
GRAZE_NOINLINE vec<S, d2> left_normal(const vec<S, d2>& a, const vec<S, d2>& b) {
  return measure_vec<S>([&](auto lift) { return unit_along(perpendicular(lift.offset(a, b))); });
}

/// 1 if the direction to - from leads to the left of the edge from a to b, -1 if to the right.
template <Scalar S>
GRAZE_NOINLINE int heading_across(const vec<S, d2>& a, const vec<S, d2>& b, const vec<S, d2>& from,
                                  const vec<S, d2>& to) {
  return decide<S>(
      [&](auto lift) { return lift.sign(cross(lift.offset(a, b), lift.offset(from, to))); });
}

}  // namespace GRAZE_PER_TARGET::detail
