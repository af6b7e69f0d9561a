// A normal, and what its pairing tells of it. An enclosure cannot show that an edge lies across the
// normal that was made from it, so such zeros are read from the pairing.
#pragma once

#include <graze/query/curved/pairings.hpp>
#include <graze/query/curved/view.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// Of B: from a vertex to a vertex or direction.
struct link {
  int from = 0;
  int to = 0;
};

inline triple<coarse> rough_edge(const approximate_pair& approx, const link& e) {
  if (e.to < 0) return approx.direction(direction_id(e.to));
  return approx.vertex(e.to) - approx.vertex(e.from);
}

/// The sign of a homogeneous formula, of degree 3 at most, in some edges of a straight B.
template <class Formula, std::same_as<link>... Links>
GRAZE_NOINLINE int sign_among(const approximate_pair& approx, const Formula& formula,
                              const Links&... edges) {
  const coarse value = formula(rough_edge(approx, edges)...);
  if (abs(value) > 4 * approximation_margin) return sign_of(value);
  return sign_of(formula(approx.pair->exact({datum::edge, 1, edges.from, edges.to}).a...));
}

inline constexpr auto dot_product = [](const auto& p, const auto& q) { return dot(p, q); };

inline bool has_length(const approximate_pair& approx, const link& e) {
  return e.from != e.to && sign_among(approx, dot_product, e, e) != 0;
}

inline bool are_parallel(const approximate_pair& approx, const link& first, const link& second) {
  const auto skew = [](const auto& p, const auto& q) {
    const auto [x, y, z] = abs(cross(p, q));
    return x + y + z;
  };
  return sign_among(approx, skew, first, second) == 0;
}

/// A plane's inward normal, of unit length; empty if its edges are too short or too nearly
/// parallel.
inline std::optional<rough_vector> rough_normal(const approximate_pair& approx, const feature& f) {
  const triple<coarse> first = rough_edge(approx, {f.i, f.j}),
                       second = rough_edge(approx, {f.i, f.k});
  const triple<coarse> n = f.flipped ? cross(first, second) : cross(second, first);
  const coarse sizes = extent(first) + extent(second) + approximation_margin;
  if (!(extent(n) > sizes * shaky_below)) return std::nullopt;
  const coarse scale = inverse_root(dot(n, n));
  return rough_vector{n * scale, (sizes * scale).value * (16 * approximation_error)};
}

/// Whether its numbers alone show that an edge runs within a plane, or along an edge.
inline bool is_plainly_within(const outline& b, const feature& f, const link& e) {
  if (e.from == e.to || b.has_lines) return true;
  if (f.kind != feature::plane && f.kind != feature::edge) return false;
  const int third = f.kind == feature::plane ? f.k : f.j;
  if (b.is_box) return ((e.from ^ e.to) & ~((f.i ^ f.j) | (f.i ^ third))) == 0;
  const auto has = [&](int i) { return i == f.i || i == f.j || i == third; };
  return has(e.to) && (e.to < 0 || has(e.from));
}

/// The sign of an edge along a plane's inward normal.
inline int side_of_plane(const approximate_pair& approx, const feature& plane, const link& e) {
  if (is_plainly_within(approx.b(), plane, e)) return 0;
  const auto volume = [](const auto& p, const auto& q, const auto& r) {
    return dot(cross(p, q), r);
  };
  const int sign = sign_among(approx, volume, link{plane.i, plane.j}, link{plane.i, plane.k}, e);
  return plane.flipped ? sign : -sign;
}

template <Measuring T>
struct way {
  /// Without the radii.
  T overlap{};
  triple<T> normal{};
  /// The normal is one of each of these features', though they need not lead their shapes.
  pairing by{};
  /// The overlap of those features has a turning point there, which a polynomial gave.
  bool is_root = false;

  [[nodiscard]] const feature& by_side(int side) const { return side == 0 ? by.a : by.b; }

  /// The sign of an edge of B along the normal, if that takes no long arithmetic on the normal.
  [[nodiscard]] GRAZE_NOINLINE std::optional<int> plain_level(const view<T>& seen,
                                                              const link& e) const {
    const approximate_pair& approx = *seen.approx;
    if (is_plainly_within(approx.b(), by.b, e)) return 0;
    if (const auto sign = quick_sign(dot(normal, seen.edge(e.from, e.to)))) return sign;
    if (by.b.kind == feature::plane) return side_of_plane(approx, by.b, e);
    if (by.b.kind == feature::edge && are_parallel(approx, {by.b.i, by.b.j}, e)) return 0;
    return std::nullopt;
  }

  [[nodiscard]] int level(const view<T>& seen, const link& e) const {
    const auto sign = plain_level(seen, e);
    return sign ? *sign : seen.sign(dot(normal, seen.edge(e.from, e.to)));
  }

  /// `visit(i)` for each vertex of a straight B that may be the lowest.
  template <class Visit>
  void for_each_low(const view<T>& seen, const Visit& visit) const {
    const approximate_pair& approx = *seen.approx;
    const auto [n, error] = roughly(normal);
    const coarse limit = approx.floor(n) + (approximation_margin + 4 * error);
    for (int i = 0; i < approx.b().vertices; ++i) {
      if (!(dot(n, approx.vertex(i)) > limit)) visit(i);
    }
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
