// A line that passes a loop's vertices by x and then y, so that no edge is vertical to it.
#pragma once

#include <graze/shape/hull/build.hpp>
#include <graze/shape/polygon/edges.hpp>

#include <cstdint>
#include <iterator>
#include <set>
#include <span>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// A loop's vertices and edges by number. As a comparison, it orders from below the edges that the
/// line cuts; edges are equivalent where one starts on the other.
template <Scalar S>
struct swept_loop {
  using V = vec<S, d2>;
  using is_transparent = void;

  std::span<const V> points;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(points.size()); }
  [[nodiscard]] std::uint32_t next(std::uint32_t i) const { return i + 1 == size() ? 0 : i + 1; }
  [[nodiscard]] std::uint32_t previous(std::uint32_t i) const { return (i == 0 ? size() : i) - 1; }
  [[nodiscard]] bool ascends(std::uint32_t e) const {
    return compare(points[e], points[next(e)]) < 0;
  }
  [[nodiscard]] const V& start(std::uint32_t e) const { return points[ascends(e) ? e : next(e)]; }
  [[nodiscard]] const V& end(std::uint32_t e) const { return points[ascends(e) ? next(e) : e]; }

  /// 1 if p lies above edge e.
  [[nodiscard]] int side(std::uint32_t e, const V& p) const { return turn_at(start(e), end(e), p); }

  bool operator()(std::uint32_t e, std::uint32_t f) const {
    const int order = compare(start(e), start(f));
    if (order > 0) return side(f, start(e)) < 0;
    return side(e, order == 0 ? end(f) : start(f)) > 0;
  }
  bool operator()(std::uint32_t e, const V& p) const { return side(e, p) > 0; }
  bool operator()(const V& p, std::uint32_t e) const { return side(e, p) < 0; }

  [[nodiscard]] index_list in_order() const {
    return sorted_indices(size(), [&](auto i, auto j) { return compare(points[i], points[j]); });
  }
};

template <Scalar S>
using cut_edges = std::set<std::uint32_t, swept_loop<S>>;

/// Shamos and Hoey's test: the first two edges to meet are neighbours on the line just before.
/// Consecutive edges that overlap put a vertex on a third edge, or start as equivalents.
template <Scalar S>
bool is_simple(const swept_loop<S>& loop, const index_list& order) {
  const auto& p = loop.points;
  for (std::uint32_t k = 1; k < loop.size(); ++k) {
    if (compare(p[order[k - 1]], p[order[k]]) == 0) return false;
  }
  cut_edges<S> cut{loop};
  std::vector<typename cut_edges<S>::iterator> place(loop.size());
  const auto meets_lower = [&](auto upper) {
    if (upper == cut.begin() || upper == cut.end()) return false;
    const std::uint32_t e = *std::prev(upper);
    const std::uint32_t f = *upper;
    return loop.next(e) != f && loop.next(f) != e &&
           edges_meet(p[e], p[loop.next(e)], p[f], p[loop.next(f)]) != edge_meeting::none;
  };
  for (const std::uint32_t v : order) {
    const auto starts_here = [&](std::uint32_t e) { return loop.ascends(e) == (e == v); };
    for (const std::uint32_t e : {loop.previous(v), v}) {
      if (!starts_here(e) && meets_lower(cut.erase(place[e]))) return false;
    }
    for (const std::uint32_t e : {loop.previous(v), v}) {
      if (!starts_here(e)) continue;
      const auto [at, is_new] = cut.insert(e);
      if (!is_new || meets_lower(at) || meets_lower(std::next(at))) return false;
      place[e] = at;
    }
  }
  return true;
}

}  // namespace GRAZE_PER_TARGET::detail
