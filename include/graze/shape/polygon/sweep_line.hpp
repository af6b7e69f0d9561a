// A line that passes the vertices of loops by x and then y, so that no edge is vertical to it.
#pragma once

#include <graze/shape/hull/build.hpp>
#include <graze/shape/polygon/edges.hpp>

#include <cstdint>
#include <set>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// Vertices and edges by number. Edge i runs from point i to point `next[i]`.
template <Scalar S>
struct linked_loops {
  using V = vec<S, d2>;

  std::vector<V> points;
  index_list next;
  index_list previous;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(points.size()); }
  [[nodiscard]] bool ascends(std::uint32_t e) const {
    return compare(points[e], points[next[e]]) < 0;
  }
  [[nodiscard]] const V& start(std::uint32_t e) const { return points[ascends(e) ? e : next[e]]; }
  [[nodiscard]] const V& end(std::uint32_t e) const { return points[ascends(e) ? next[e] : e]; }

  /// 1 if p lies above edge e.
  [[nodiscard]] int side(std::uint32_t e, const V& p) const { return turn_at(start(e), end(e), p); }
  /// 1 if the loop turns left at vertex v.
  [[nodiscard]] int bend(std::uint32_t v) const {
    return turn_at(points[previous[v]], points[v], points[next[v]]);
  }

  /// Of the vertices in one place, those at which more edges end come first.
  [[nodiscard]] index_list in_order() const {
    const auto endings = [&](std::uint32_t v) {
      return int{ascends(previous[v])} - int{ascends(v)};
    };
    return sorted_indices(size(), [&](auto i, auto j) {
      const int order = compare(points[i], points[j]);
      return order != 0 ? order : endings(j) - endings(i);
    });
  }

  /// For each vertex, the first of `order` that is in its place.
  [[nodiscard]] index_list places(const index_list& order) const {
    index_list out(size());
    for (std::uint32_t k = 0; k < order.size(); ++k) {
      const bool repeats = k > 0 && compare(points[order[k - 1]], points[order[k]]) == 0;
      out[order[k]] = repeats ? out[order[k - 1]] : order[k];
    }
    return out;
  }
};

/// Orders from below the edges that the line cuts. Edges are equivalent where one starts on the
/// other and, if both start there, runs along it.
template <Scalar S>
struct cut_order {
  using V = vec<S, d2>;
  using is_transparent = void;

  const linked_loops<S>* loops;

  bool operator()(std::uint32_t e, std::uint32_t f) const {
    const int order = compare(loops->start(e), loops->start(f));
    if (order > 0) return loops->side(f, loops->start(e)) < 0;
    return loops->side(e, order == 0 ? loops->end(f) : loops->start(f)) > 0;
  }
  bool operator()(std::uint32_t e, const V& p) const { return loops->side(e, p) > 0; }
  bool operator()(const V& p, std::uint32_t e) const { return loops->side(e, p) < 0; }
};

template <Scalar S>
using cut_edges = std::set<std::uint32_t, cut_order<S>>;

}  // namespace GRAZE_PER_TARGET::detail
