// The part of a core that faces the other shape: its best aligned facet, or all of a thin core.
#pragma once

#include <graze/query/convex/facet_candidates.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// An outline by vertex numbers, so that it serves every stage.
struct patch {
  enum class form : unsigned char {
    none,     ///< The core goes on without end, and has no outline to offer.
    whole,    ///< A whole plane.
    listed,   ///< `corners`.
    ring,     ///< Every `stride`th vertex from `corners[0]`.
    wrapped,  ///< From `corners[0]`, each next one by `next_corner`.
  };

  form kind = form::none;
  facet plane{};
  std::array<int, 4> corners{};
  int count = 0;
  int stride = 1;

  /// Two corners in 3D are a rod, which has no plane.
  [[nodiscard]] constexpr bool is_line() const { return kind == form::listed && count == 2; }
};

/// The facet whose outward normal is nearest to n; of several, the first.
template <class Lift, Dimension D, class Normal>
GRAZE_NOINLINE constexpr std::optional<facet> best_aligned(Lift lift, const body<Lift, D>& points,
                                                           const Normal& n) {
  std::optional<facet> best;
  decltype(square(dot(-normal_of(points, {}), n))) best_share{};
  decltype(length_squared(-normal_of(points, {}))) best_size{};
  every_facet(lift, points, [&](const facet& f, bool flipped) {
    const auto normal = negated_if(flipped, normal_of(points, f));
    const auto share = dot(normal, n);
    const auto size = length_squared(normal);
    if (sure_sign(lift, share) < 0 || lift.sign(size) == 0) return true;
    if (best && lift.sign(square(share) * best_size - best_share * size) <= 0) return true;
    if (lift.sign(share) < 0) return true;
    best = f;
    best_share = square(share);
    best_size = size;
    return true;
  });
  return best;
}

/// Whether the step from vertex i to vertex j runs along the facet's plane.
template <class Lift, Dimension D>
constexpr bool is_level(Lift lift, const body<Lift, D>& points, const facet& f, int i, int j) {
  const auto spans = [&](int k) {
    return k == f.vertex || k == f.first || (D::size == 3 && k == f.second);
  };
  return (spans(i) && spans(j)) || lift.sign(dot(normal_of(points, f), points.edge(i, j).a)) == 0;
}

template <class Lift, class Edge>
constexpr bool is_longer(Lift lift, const Edge& e, const Edge& than) {
  return lift.sign(length_squared(e.a * than.d) - length_squared(than.a * e.d)) > 0;
}

/// The corner after `at` on a facet of a hull or a cloud, turning always the same way.
template <class Lift, Dimension D>
GRAZE_NOINLINE constexpr int next_corner(Lift lift, const body<Lift, D>& points, const facet& f,
                                         int at) {
  int next = at;
  if constexpr (D::size == 3) {
    const auto& shape = points.shape();
    const auto consider = [&](int k) {
      if (k == at || !is_level(lift, points, f, at, k)) return;
      const auto step = points.edge(at, k);
      const auto held = points.edge(at, next);
      const int turn = next == at ? 0 : lift.sign(dot(normal_of(points, f), cross(step.a, held.a)));
      if (turn > 0 || (turn == 0 && is_longer(lift, step, held))) next = k;
    };
    if (shape.kind == layout::hull) for_each_neighbour(shape, at, consider);
    for (int k = 0; shape.kind != layout::hull && k < shape.vertex_count; ++k) consider(k);
  }
  return next;
}

/// The first of the vertices, or of those in a facet's plane, that lie furthest from vertex `at`.
template <class Lift, Dimension D>
GRAZE_NOINLINE constexpr int furthest_from(Lift lift, const body<Lift, D>& points,
                                           const std::optional<facet>& f, int at) {
  int farthest = at;
  for (int k = 0; k < points.shape().vertex_count; ++k) {
    if (k == at || (f && !is_level(lift, points, *f, at, k))) continue;
    if (is_longer(lift, points.edge(at, k), points.edge(at, farthest))) farthest = k;
  }
  return farthest;
}

/// The end of the run of loop vertices that lie in the facet's plane, going from `at` by `step`.
template <class Lift, Dimension D>
constexpr int end_of_run(Lift lift, const body<Lift, D>& points, const facet& f, int at, int step) {
  const int count = points.shape().vertex_count;
  for (int taken = 0; taken < count; ++taken) {
    const int next = (at + step + count) % count;
    if (!is_level(lift, points, f, at, next)) break;
    at = next;
  }
  return at;
}

template <class Lift, Dimension D>
constexpr patch outline_of(Lift lift, const body<Lift, D>& points, const facet& f) {
  using enum patch::form;
  const auto& shape = points.shape();
  const int count = shape.vertex_count;
  if (shape.kind == layout::box && shape.solid) {
    return {listed, f, {f.vertex, f.first, f.first | f.second, f.second}, D::size == 2 ? 2 : 4};
  }
  if (shape.kind == layout::loop && D::size == 2) {
    return {listed,
            f,
            {end_of_run(lift, points, f, f.vertex, -1), end_of_run(lift, points, f, f.first, 1)},
            2};
  }
  if (shape.kind == layout::loop) return {ring, f, {}, count};
  if (shape.kind == layout::prism && shape.solid) {
    if (f.first != (f.vertex ^ 1)) return {ring, f, {f.vertex}, count / 2, 2};
    const int first = end_of_run(lift, points, f, f.vertex, -2);
    const int last = end_of_run(lift, points, f, f.second, 2);
    return {listed, f, {first, first + 1, last + 1, last}, 4};
  }
  return {wrapped, f};
}

/// For the direction n, which points out of the core.
template <class Lift, Dimension D, class Normal>
GRAZE_NOINLINE constexpr patch patch_of(Lift lift, const body<Lift, D>& points, const Normal& n) {
  using enum patch::form;
  const auto& shape = points.shape();
  if (shape.has_lines()) return {whole, {0, direction_id(0), direction_id(2)}};
  if (shape.direction_count > 0) return {};
  const auto f = shape.vertex_count > 2 ? best_aligned(lift, points, n) : std::nullopt;
  if (f && D::size == 3 && shape.vertex_count == 3) return {listed, *f, {0, 1, 2}, 3};

  patch found = f ? outline_of(lift, points, *f) : patch{};
  if (f && found.kind != wrapped) return found;
  if (f && D::size == 3) {
    // A cloud's facet may name a vertex within an edge, but the one furthest from that is a corner.
    found.corners[0] =
        shape.kind == layout::hull ? f->vertex : furthest_from(lift, points, f, f->vertex);
    return found;
  }
  // A line: its ends are the vertex furthest from any one, and the vertex furthest from that.
  const int first = furthest_from(lift, points, f, f ? f->vertex : 0);
  const int last = furthest_from(lift, points, f, first);
  if (first == last) return {};
  return {listed, {first, last}, {first < last ? first : last, first < last ? last : first}, 2};
}

/// `visit(i, j)` for each corner i and the one after it. A line goes there and back.
template <class Lift, Dimension D, class Visit>
constexpr void for_each_side(Lift lift, const body<Lift, D>& points, const patch& outline,
                             const Visit& visit) {
  const int first = outline.corners[0];
  const int all = points.shape().vertex_count;
  int at = first;
  for (int k = 1; k <= (outline.kind == patch::form::wrapped ? all : outline.count); ++k) {
    int next = (at + outline.stride) % all;
    if (outline.kind == patch::form::listed)
      next = outline.corners[static_cast<std::size_t>(k % outline.count)];
    if (outline.kind == patch::form::wrapped) next = next_corner(lift, points, outline.plane, at);
    if (lift.in_doubt()) return;
    // Only an authored ring repeats points.
    if (outline.kind != patch::form::ring ||
        lift.sign(length_squared(points.edge(at, next).a)) != 0)
      visit(at, next);
    if ((at = next) == first) return;
  }
}

}  // namespace GRAZE_PER_TARGET::detail
