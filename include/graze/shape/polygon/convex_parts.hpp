// Cuts what loops enclose into convex parts in O(n log n), with no new vertices.
//
// After Hertel and Mehlhorn: one sweep triangulates, then each diagonal goes if both of its ends
// stay convex. That leaves at most two diagonals for each dent.
#pragma once

#include <graze/shape/polygon/sweep_line.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// Each stretch of the line inside the loop has a front: the vertices behind it that still lack
/// triangles, linked from its upper edge to its lower. A new vertex cuts off all that it sees.
template <Scalar S>
class triangulator {
 public:
  /// The solid is on their left, and where they touch each vertex has one wedge of it.
  triangulator(const linked_loops<S>& loops, const index_list& order)
      : loop_(&loops), floors_(cut_order<S>{&loops}), places_(loops.size()), fronts_(loops.size()) {
    for (const std::uint32_t v : order) pass(v);
  }

  /// Three for each triangle, counter-clockwise.
  index_list corners() && { return std::move(corners_); }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  static constexpr std::size_t top = 0;
  static constexpr std::size_t bottom = 1;

  struct link {
    std::uint32_t vertex = 0;
    std::array<std::uint32_t, 2> toward{none, none};
  };

  struct front {
    std::array<std::uint32_t, 2> ends{};
    std::uint32_t newest = 0;
  };

  std::uint32_t add_link(std::uint32_t vertex) {
    links_.push_back({vertex});
    return static_cast<std::uint32_t>(links_.size() - 1);
  }

  void join(std::uint32_t from, std::size_t way, std::uint32_t to) {
    links_[from].toward[way] = to;
    if (to != none) links_[to].toward[1 - way] = from;
  }

  void extend(front& f, std::size_t end, std::uint32_t v) {
    std::uint32_t at = f.ends[end];
    for (std::uint32_t inner; (inner = links_[at].toward[1 - end]) != none; at = inner) {
      const std::uint32_t upper = links_[end == bottom ? inner : at].vertex;
      const std::uint32_t lower = links_[end == bottom ? at : inner].vertex;
      if (turn_at(loop_->points[upper], loop_->points[lower], loop_->points[v]) <= 0) break;
      corners_.insert(corners_.end(), {upper, lower, v});
    }
    f.newest = f.ends[end] = add_link(v);
    join(at, end, f.newest);
  }

  /// A front is kept under the number of its lower edge.
  void open(std::uint32_t edge, const front& f) {
    fronts_[edge] = f;
    const auto [at, is_new] = floors_.insert(edge);
    places_[edge] = is_new ? at : floors_.end();
  }

  front close(std::uint32_t edge, std::uint32_t v) {
    if (places_[edge] != floors_.end()) floors_.erase(places_[edge]);
    extend(fronts_[edge], bottom, v);
    return fronts_[edge];
  }

  /// Null only where a `plain` scalar has got a turn wrong.
  front* front_round(std::uint32_t v) {
    const auto above = floors_.lower_bound(loop_->points[v]);
    return above == floors_.begin() ? nullptr : &fronts_[*std::prev(above)];
  }

  void split(front& lower, std::uint32_t v) {
    front upper{{lower.ends[top], lower.newest}};
    const std::uint32_t copy = add_link(links_[lower.newest].vertex);
    join(copy, bottom, std::exchange(links_[lower.newest].toward[bottom], none));
    lower.ends = {copy, lower.ends[bottom] == lower.newest ? copy : lower.ends[bottom]};
    extend(lower, top, v);
    extend(upper, bottom, v);
    open(v, upper);
  }

  void pass(std::uint32_t v) {
    const std::uint32_t before = loop_->previous[v];
    const bool floor_ends = loop_->ascends(before);
    const bool floor_starts = loop_->ascends(v);
    const auto is_dent = [&] { return loop_->bend(v) < 0; };
    if (floor_ends) {
      const front upper = close(before, v);
      if (floor_starts) return open(v, upper);
      if (front* lower = is_dent() ? front_round(v) : nullptr) {
        extend(*lower, top, v);
        join(lower->newest, top, links_[upper.newest].toward[top]);
        lower->ends[top] = upper.ends[top];
      }
    } else if (!floor_starts) {
      if (front* f = front_round(v)) extend(*f, top, v);
    } else if (front* f = is_dent() ? front_round(v) : nullptr) {
      split(*f, v);
    } else {
      const std::uint32_t only = add_link(v);
      open(v, {{only, only}, only});
    }
  }

  const linked_loops<S>* loop_;
  cut_edges<S> floors_;
  std::vector<typename cut_edges<S>::iterator> places_;
  std::vector<front> fronts_;
  std::vector<link> links_;
  index_list corners_;
};

/// Each runs counter-clockwise. They come loop by loop, and then in the order of the sweep.
template <Scalar S>
std::vector<std::vector<vec<S, d2>>> convex_parts_of(const linked_loops<S>& loops,
                                                     const index_list& order) {
  const index_list corners = triangulator<S>{loops, order}.corners();
  // Side k runs from corner k to corner `next[k]`.
  index_list next(corners.size());
  index_list previous(corners.size());
  for (std::uint32_t k = 0; k < corners.size(); ++k) {
    next[k] = k % 3 == 2 ? k - 2 : k + 1;
    previous[next[k]] = k;
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (std::uint32_t k = 0; k < corners.size(); ++k) {
    ends.emplace_back(std::minmax(corners[k], corners[next[k]]));
  }
  const index_list sides = sorted_indices(ends.size(), [&](auto j, auto k) {
    return ends[j] < ends[k] ? -1 : ends[j] == ends[k] ? 0 : 1;
  });

  std::vector<std::uint8_t> used(corners.size());
  const auto at = [&](std::uint32_t k) -> const auto& { return loops.points[corners[k]]; };
  const auto stays_convex = [&](std::uint32_t j, std::uint32_t k) {
    return turn_at(at(previous[j]), at(j), at(next[next[k]])) >= 0;
  };
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const std::uint32_t j = sides[i - 1];
    const std::uint32_t k = sides[i];
    if (ends[j] != ends[k] || used[j] != 0 || !stays_convex(j, k) || !stays_convex(k, j)) continue;
    for (const auto& [from, to] : {std::pair{previous[j], next[k]}, {previous[k], next[j]}}) {
      next[from] = to;
      previous[to] = from;
    }
    used[j] = used[k] = 1;
  }
  std::vector<std::vector<vec<S, d2>>> out;
  index_list loop_of(loops.size());
  for (std::uint32_t v = 0; v < loops.size(); ++v) {
    for (std::uint32_t k = v; loop_of[k] == 0; k = loops.next[k]) loop_of[k] = v + 1;
  }
  const auto by_loop = [&](std::uint32_t j, std::uint32_t k) {
    return static_cast<int>(loop_of[corners[j]]) - static_cast<int>(loop_of[corners[k]]);
  };
  for (const std::uint32_t first : sorted_indices(corners.size(), by_loop)) {
    if (used[first] == 0) out.emplace_back();
    for (std::uint32_t k = first; used[k] == 0; k = next[k]) {
      used[k] = 1;
      out.back().push_back(at(k));
    }
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail
