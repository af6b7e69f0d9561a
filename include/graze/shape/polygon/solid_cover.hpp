// Convex pieces whose union is a polygon's solid.
#pragma once

#include <graze/shape/compound.hpp>
#include <graze/shape/plane.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/polygon/convex_parts.hpp>
#include <graze/shape/polygon/links.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// Convex loops, with a tree over them.
template <Scalar S>
class convex_parts {
  using V = vec<S, d2>;

 public:
  convex_parts() = default;

  explicit convex_parts(const std::vector<std::vector<V>>& loops) {
    std::vector<aabb<S, d2>> boxes;
    for (const auto& loop : loops) {
      auto& box = boxes.emplace_back(aabb<S, d2>::from_min_max(loop[0], loop[0]));
      for (const V& p : loop) box = merge(box, p);
    }
    index_list order(loops.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = i;
    arrange(order, boxes, 0);
    std::vector<aabb<S, d2>> arranged;
    for (const std::uint32_t i : order) {
      arranged.push_back(boxes[i]);
      corners_.insert(corners_.end(), loops[i].begin(), loops[i].end());
      starts_.push_back(static_cast<std::uint32_t>(corners_.size()));
    }
    tree_ = range_tree<S, d2>{arranged};
  }

  template <class Test>
  bool any(const std::optional<aabb<S, d2>>& window, const Test& test) const {
    return tree_.any_in(window, [&](std::uint32_t i) -> bool {
      core<S, d2> part{layout::loop, static_cast<int>(starts_[i + 1] - starts_[i])};
      part.solid = true;
      part.winding = 1;
      part.list = &corners_[starts_[i]];
      return test(part);
    });
  }

 private:
  /// Halves them by x and y in turn. The order is total, so any `nth_element` gives the same one.
  static void arrange(std::span<std::uint32_t> order, const std::vector<aabb<S, d2>>& boxes,
                      std::size_t axis) {
    if (order.size() < 2) return;
    const auto lower = order.first(order.size() / 2);
    const auto upper = order.subspan(lower.size());
    std::nth_element(order.data(), upper.data(), order.data() + order.size(), [&](auto i, auto j) {
      const int found = compare(boxes[i].min()[axis], boxes[j].min()[axis]);
      return found != 0 ? found < 0 : i < j;
    });
    arrange(lower, boxes, 1 - axis);
    arrange(upper, boxes, 1 - axis);
  }

  std::vector<V> corners_;
  index_list starts_{0};
  range_tree<S, d2> tree_;
};

/// All that lies outside a convex loop: a half-space on its left and on its right, and one beyond
/// each edge between. Where an edge's normal cannot be stored, the edge drawn out along y stands
/// in.
template <Scalar S>
class surroundings {
  using V = vec<S, d2>;

 public:
  surroundings() = default;

  /// The hull runs counter-clockwise from its least point.
  explicit surroundings(std::span<const V> hull) {
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const V& a = hull[i];
      const V& b = hull[(i + 1) % hull.size()];
      const V along = measure_vec<S>([&](auto lift) { return over(lift.offset(a, b)); });
      const V inward{measure<S>([&](auto lift) { return lift.offset(b.y, a.y); }), along.x};
      const bool exact = is_sum(b, a, along) && is_sum(V{a.y, b.x}, V{b.y, a.x}, inward);
      const int way = compare(a.x, b.x);
      if (way == 0) continue;
      walls_[way < 0 ? 0 : 1].push_back({{way < 0 ? a : b, way < 0 ? b : a}, {inward, a}, exact});
    }
    std::reverse(walls_[1].begin(), walls_[1].end());
    if (walls_[0].empty()) return;
    flanks_ = {{{S{1}, S{0}}, walls_[0].front().ends[0]},
               {{S{-1}, S{0}}, walls_[0].back().ends[1]}};
  }

  /// Beyond an edge, only the strip above or below it has to be covered.
  template <class Test>
  bool any(const std::optional<aabb<S, d2>>& window, const Test& test) const {
    if (flanks_.empty()) return false;
    if ((!window || !less(flanks_[0].origin.x, window->min().x)) && test(behind(flanks_[0]))) {
      return true;
    }
    if ((!window || !less(window->max().x, flanks_[1].origin.x)) && test(behind(flanks_[1]))) {
      return true;
    }
    return any_wall(false, window, test) || any_wall(true, window, test);
  }

 private:
  struct wall {
    /// From left to right.
    std::array<V, 2> ends;
    plane_equation<S, d2> equation;
    bool exact;
  };

  static core<S, d2> behind(const plane_equation<S, d2>& equation) {
    return plane_core(equation, true);
  }

  template <class Test>
  bool any_wall(bool upper, const std::optional<aabb<S, d2>>& window, const Test& test) const {
    const auto& row = walls_[upper ? 1 : 0];
    auto at = std::partition_point(row.begin(), row.end(), [&](const wall& w) {
      return window && less(w.ends[1].x, window->min().x);
    });
    for (; at != row.end() && !(window && less(window->max().x, at->ends[0].x)); ++at) {
      const auto& [left, right] = at->ends;
      if (window && (upper ? less(window->max().y, lesser(left.y, right.y))
                           : less(greater(left.y, right.y), window->min().y))) {
        continue;
      }
      core<S, d2> strip{layout::cloud, 2, {}, V{S{0}, S(upper ? 1 : -1)}};
      strip.direction_count = 1;
      strip.solid = true;
      strip.list = at->ends.data();
      if (test(at->exact ? behind(at->equation) : strip)) return true;
    }
    return false;
  }

  /// Lower, then upper.
  std::array<std::vector<wall>, 2> walls_;
  std::vector<plane_equation<S, d2>> flanks_;
};

/// The solid of an inside-out polygon that lies within its hull. `distinct` is the vertices that
/// `places` names, in order.
template <Scalar S>
linked_loops<S> pockets_of(const linked_loops<S>& loops, const index_list& places,
                           const index_list& distinct) {
  constexpr std::uint32_t none = ~std::uint32_t{0};
  // A vertex that only touches the hull ends a pocket too.
  const index_list hull = boundary_loop(distinct, [&](auto a, auto b, auto c) {
    return turn_at(loops.points[a], loops.points[b], loops.points[c]) + 1;
  });
  index_list lid(loops.size(), none);
  for (std::size_t k = 0; k < hull.size(); ++k) lid[hull[k]] = hull[(k + 1) % hull.size()];
  // An edge along the hull runs against it, and they cancel.
  std::vector<std::uint8_t> cancelled(loops.size());
  for (std::uint32_t e = 0; e < loops.size(); ++e) {
    std::uint32_t& back = lid[places[loops.next[e]]];
    if (back == places[e]) cancelled[e] = 1, back = none;
  }
  std::vector<std::array<std::uint32_t, 2>> edges;
  for (std::uint32_t k = 0; k < loops.size(); ++k) {
    const std::uint32_t e = (distinct[0] + k) % loops.size();
    const std::uint32_t end = places[loops.next[e]];
    if (cancelled[e] != 0) continue;
    edges.push_back({e, end});
    if (lid[end] != none) edges.push_back({end, std::exchange(lid[end], none)});
  }
  for (const std::uint32_t v : hull) {
    if (lid[v] != none) edges.push_back({v, std::exchange(lid[v], none)});
  }
  linked_loops<S> out;
  for (const edge_links& link : link_edges<S>(loops.points, edges)) {
    out.points.push_back(loops.points[edges[out.size()][0]]);
    out.next.push_back(link.next[0]);
    out.previous.push_back(link.previous[0]);
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail
