// Two triangles. In the plane, they are apart if one lies outside an edge of the other. In space
// each must reach the other's plane, and there they cut two stretches from one line, which must
// overlap. That is Guigue and Devillers's test, with a table for its cases.
#pragma once

#include <graze/query/convex/nearest.hpp>
#include <graze/query/settle.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// A formula's answer, or why it has none: the shapes are `flat` together, or one is too `thin`.
enum class outlook : unsigned char { apart, meeting, flat, thin };

constexpr outlook meeting_if(bool meet) { return meet ? outlook::meeting : outlook::apart; }

template <bool Strict, class A, class B>
GRAZE_NOINLINE constexpr bool meet_by_search(const A& a, const B& b) {
  return cores_meet(a.core(), b.core(), Strict);
}

/// Corners 3 and 4 are 0 and 1 again.
template <Scalar S, Dimension D>
constexpr std::array<const vec<S, D>*, 5> corners_round(const triangle<S, D>& t) {
  return {&t.a(), &t.b(), &t.c(), &t.a(), &t.b()};
}

/// `winding` is that of `own`, or 0 if it is flat: its edges then run both ways.
template <bool Strict, class Lift, Scalar S>
constexpr bool outside_an_edge(Lift lift, const triangle<S, d2>& own, int winding,
                               const triangle<S, d2>& other) {
  auto corners = corners_round(own);
  for (std::size_t k = 0; k < 3; ++k) {
    const auto& from = *corners[winding < 0 ? k + 1 : k];
    const auto& to = *corners[winding < 0 ? k : k + 1];
    auto edge = lift.offset(from, to);
    const auto inward = [&](const auto& p) { return cross(edge, lift.offset(from, p)); };
    const int side =
        lift.sign(maximum(maximum(inward(other.a()), inward(other.b())), inward(other.c())));
    if (side < 0 || (Strict && side == 0 && compare(from, to) != 0)) return true;
  }
  return false;
}

template <bool Strict, Scalar S>
constexpr outlook meet_in_plane(const triangle<S, d2>& a, const triangle<S, d2>& b) {
  const auto formula = [](auto lift, const auto& p, const auto& q) {
    const auto winding = [&](const auto& t) {
      return lift.sign(cross(lift.offset(t.a(), t.b()), lift.offset(t.a(), t.c())));
    };
    const std::array both{&p, &q};
    const std::array windings{winding(p), winding(q)};
    if (windings[0] == 0 && windings[1] == 0) return outlook::flat;
    for (std::size_t i = 0; i < 2; ++i) {
      if (outside_an_edge<Strict>(lift, *both[i], windings[i], *both[1 - i])) return outlook::apart;
    }
    return outlook::meeting;
  };
  return settle(formula, a, b);
}

template <bool Strict, Scalar S>
constexpr bool closed_form(const triangle<S, d2>& a, const triangle<S, d2>& b) {
  const outlook found = meet_in_plane<Strict>(a, b);
  return found == outlook::flat ? meet_by_search<Strict>(a, b) : found == outlook::meeting;
}

template <bool Strict, Scalar S>
constexpr bool closed_form(const triangle<S, d2>& a, const segment<S, d2>& b) {
  return closed_form<Strict>(a, triangle<S, d2>{b.a(), b.b(), b.b()});
}

/// For triangles in one plane, or both flat. Seen along an axis that leaves one of them some area,
/// they meet as they do in space.
template <Scalar S>
GRAZE_NOINLINE constexpr bool touch_in_plane(const triangle<S, d3>& a, const triangle<S, d3>& b) {
  for (std::size_t k = 0; k < 3; ++k) {
    const auto seen = [k](const triangle<S, d3>& t) {
      const auto flat = [k](const vec<S, d3>& p) { return vec<S, d2>{p[k], p[(k + 2) % 3]}; };
      return triangle<S, d2>{flat(t.a()), flat(t.b()), flat(t.c())};
    };
    const outlook found = meet_in_plane<false>(seen(a), seen(b));
    if (found != outlook::flat) return found == outlook::meeting;
  }
  return meet_by_search<false>(a, b);
}

/// How a triangle lies to a plane.
struct slicing {
  bool reaches = false;
  bool straddles = false;
  /// The side of the corner that lies higher or lower than both others, or 0 if they are level.
  signed char side = 0;
  unsigned char corner = 0;
};

/// By the corners' sides, as digits in base 3.
inline constexpr auto slicings = [] {
  std::array<slicing, 27> out{};
  for (std::size_t code = 0; code < out.size(); ++code) {
    const std::array digit{code % 3, code / 3 % 3, code / 9};
    const auto has = [&](std::size_t d) { return digit[0] == d || digit[1] == d || digit[2] == d; };
    out[code].straddles = has(0) && has(2);
    out[code].reaches = out[code].straddles || has(1);
    for (unsigned char k = 0; k < 3; ++k) {
      const std::size_t own = digit[k], next = digit[(k + 1U) % 3], last = digit[(k + 2U) % 3];
      if ((own > next && own > last) || (own < next && own < last)) {
        out[code].side = own > next ? 1 : -1;
        out[code].corner = k;
      }
    }
  }
  return out;
}();

template <class Lift, Scalar S>
constexpr slicing slicing_by(Lift lift, const triangle<S, d3>& corners,
                             const triangle<S, d3>& plane) {
  const auto from_a = [&](const auto& p) { return pooled(lift.offset(plane.a(), p)); };
  auto normal = cross(from_a(plane.b()), from_a(plane.c()));
  const auto side = [&](const auto& p) { return lift.sign(dot(from_a(p), normal)); };
  const int code = 13 + side(corners.a()) + 3 * side(corners.b()) + 9 * side(corners.c());
  return slicings[static_cast<std::size_t>(code)];
}

template <bool Strict, Scalar S>
constexpr bool closed_form(const triangle<S, d3>& a, const triangle<S, d3>& b) {
  const auto formula = [](auto lift, const auto& p, const auto& q) {
    const slicing first = slicing_by(lift, p, q);
    if (!first.reaches) return outlook::apart;
    const slicing second = slicing_by(lift, q, p);
    if (!second.reaches) return outlook::apart;
    if (first.side == 0 && second.side == 0) return outlook::flat;
    if (first.side == 0 || second.side == 0) return outlook::thin;
    if (Strict && !(first.straddles && second.straddles)) return outlook::apart;

    // Each triangle is wound so that the other's lone corner lies above it.
    auto ps = corners_round(p), qs = corners_round(q);
    const auto edge = [&](const auto& corners, std::size_t lone, bool next) {
      return pooled(lift.offset(*corners[lone], *corners[lone + (next ? 1 : 2)]));
    };
    auto between = pooled(lift.offset(*ps[first.corner], *qs[second.corner]));
    const auto order = [&](bool next) {
      return dot(between, cross(edge(ps, first.corner, next == (second.side > 0)),
                                edge(qs, second.corner, next == (first.side > 0))));
    };
    return meeting_if(lift.template below<Strict>(maximum(-order(true), order(false))));
  };
  const outlook found = settle(formula, a, b);
  if (found == outlook::thin || (Strict && found == outlook::flat)) [[unlikely]] {
    return meet_by_search<Strict>(a, b);
  }
  return found == outlook::flat ? touch_in_plane(a, b) : found == outlook::meeting;
}

}  // namespace GRAZE_PER_TARGET::detail
