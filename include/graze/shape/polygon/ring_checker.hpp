// Checks rings and finds their solid sides, in one sweep.
//
// After Shamos and Hoey: the first two edges to cross are neighbours on the line just before. Rings
// may touch, so an edge that passes through a vertex is split there. Solid and open stretches
// alternate along the line, and a ring that crosses another at a vertex is caught changing sides.
#pragma once

#include <graze/shape/convex_view.hpp>
#include <graze/shape/polygon/fault.hpp>
#include <graze/shape/polygon/sweep_line.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// Simple rings with the solid on their left, which meet only at vertices of both.
template <Scalar S>
struct ring_set {
  std::vector<vec<S, d2>> points{};
  /// Where each starts, and then where the last ends.
  index_list starts{0};
  bool inside_out = false;

  void add(std::span<const vec<S, d2>> ring) {
    points.insert(points.end(), ring.begin(), ring.end());
    starts.push_back(static_cast<std::uint32_t>(points.size()));
  }
};

/// The points as runs that each end where they began; empty if they are not.
template <Scalar S>
std::vector<std::span<const vec<S, d2>>> closed_runs(std::span<const vec<S, d2>> points) {
  std::vector<std::span<const vec<S, d2>>> out;
  while (!points.empty()) {
    const auto is_start = [&](const auto& p) { return compare(p, points[0]) == 0; };
    const auto last = std::find_if(std::find_if_not(points.begin(), points.end(), is_start),
                                   points.end(), is_start);
    if (last == points.end()) return {};
    const auto size = static_cast<std::size_t>(last - points.begin()) + 1;
    out.push_back(points.first(size));
    points = points.subspan(size);
  }
  return out;
}

struct ring_rules {
  bool may_touch = false;
  /// The solid is on the left of the points as given, and not what the rings enclose.
  bool oriented = false;
};

template <Scalar S>
class ring_checker {
  using V = vec<S, d2>;
  using iterator = typename cut_edges<S>::iterator;

 public:
  explicit ring_checker(ring_rules rules) : rules_(rules) {}
  ring_checker(const ring_checker&) = delete;
  ring_checker& operator=(const ring_checker&) = delete;
  ~ring_checker() = default;

  [[nodiscard]] std::size_t ring_count() const { return rings_.size(); }

  /// `outer` is the number of the ring that it must be a hole in; its own if it must be no hole.
  void add(std::span<const V> given, std::optional<std::size_t> outer = {}) {
    if (fault_) return;
    const std::uint32_t first = loops_.size();
    const std::size_t number = rings_.size();
    if (given.size() > most_vertices - first) return fail(errc::out_of_range, {number, 0});
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!is_finite(given[i])) return fail(errc::not_finite, {number, i});
      if (i > 0 && compare(given[i - 1], given[i]) == 0) {
        edges_.back().origin.point = i;
      } else {
        loops_.points.push_back(given[i]);
        edges_.push_back({{number, i}});
      }
    }
    if (loops_.size() > first && compare(loops_.points[first], loops_.points.back()) == 0) {
      loops_.points.pop_back();
      edges_.pop_back();
    }
    const std::uint32_t last = loops_.size();
    if (last - first < 3) return fail(errc::too_few_vertices, {number, 0});
    for (std::uint32_t v = first; v < last; ++v) {
      loops_.next.push_back(v + 1 == last ? first : v + 1);
      loops_.previous.push_back((v == first ? last : v) - 1);
    }
    rings_.push_back({first, outer});
  }

  /// Call it once, and then `rings` if it finds nothing.
  const std::optional<polygon_error>& find_fault() {
    if (rings_.empty()) fail(errc::too_few_vertices, {});
    if (fault_) return fault_;
    const index_list order = loops_.in_order();
    places_ = loops_.places(order);
    index_list here;
    for (std::size_t k = 0; k < order.size() && !fault_;) {
      here.clear();
      for (const std::uint32_t v = order[k]; k < order.size() && places_[order[k]] == v; ++k) {
        here.push_back(order[k]);
      }
      pass(here);
    }
    for (std::uint32_t v = 0; v < loops_.size() && !fault_; ++v) {
      if (is_solid_left(v) == is_solid_left(loops_.previous[v])) continue;
      std::uint32_t other = 0;
      while (other < loops_.size() && (other == v || places_[other] != places_[v])) ++other;
      fail_at_edges(v, other < loops_.size() ? other : v);
    }
    if (misplaced_) fail(errc::misplaced_ring, *misplaced_);
    return fault_;
  }

  /// Where a ring touches itself, the loop that it pinches off becomes a ring after all those
  /// given.
  [[nodiscard]] ring_set<S> rings() const {
    ring_set<S> out{.inside_out = inside_out_};
    std::vector<std::vector<V>> pinched;
    index_list depth_of(loops_.size());
    for (const ring& own : rings_) {
      const bool forward = rules_.oriented || is_solid_left(own.first);
      const index_list& step = forward ? loops_.next : loops_.previous;
      const std::uint32_t first = forward ? own.first : step[own.first];
      index_list path;
      std::vector<V> points;
      for (std::uint32_t v = first; path.empty() || v != first; v = step[v]) {
        std::uint32_t& depth = depth_of[places_[v]];
        if (depth < path.size() && path[depth] == places_[v]) {
          pinched.emplace_back(points.data() + depth, points.data() + points.size());
          path.resize(depth);
          points.resize(depth);
        }
        depth = static_cast<std::uint32_t>(path.size());
        path.push_back(places_[v]);
        points.push_back(loops_.points[v]);
      }
      out.add(points);
    }
    for (const auto& loop : pinched) out.add(loop);
    return out;
  }

 private:
  struct ring {
    std::uint32_t first = 0;
    std::optional<std::size_t> outer;
    bool met = false;
  };

  struct edge {
    ring_place origin;
    iterator at{};
    bool solid_above = false;
  };

  [[nodiscard]] bool is_solid_left(std::uint32_t e) const {
    return loops_.ascends(e) == edges_[e].solid_above;
  }

  void fail(errc code, const ring_place& place, const std::optional<ring_place>& other = {}) {
    if (!fault_) fault_.emplace(code, place, other);
  }

  void fail_at_edges(std::uint32_t e, std::uint32_t f) {
    ring_place a = edges_[e].origin;
    ring_place b = edges_[f].origin;
    if (std::pair{b.ring, b.point} < std::pair{a.ring, a.point}) std::swap(a, b);
    fail(errc::self_crossing, a, b);
  }

  /// `here` is all the vertices in one place.
  void pass(index_list& here) {
    const std::uint32_t first = here[0];
    const V p = loops_.points[first];
    const auto each_edge = [&](bool starting, const auto& visit) {
      for (const std::uint32_t v : here) {
        if (loops_.ascends(loops_.previous[v]) != starting) visit(loops_.previous[v]);
        if (loops_.ascends(v) == starting) visit(v);
      }
    };
    std::optional<iterator> gap;
    each_edge(false, [&](std::uint32_t e) { gap = cut_.erase(edges_[e].at); });
    // An edge through p lies beside those that end there.
    auto above = gap ? *gap : cut_.lower_bound(p);
    while (gap && above != cut_.begin() && loops_.side(*std::prev(above), p) == 0) --above;
    if (above != cut_.end() && loops_.side(*above, p) == 0) {
      const std::uint32_t through = *above;
      above = cut_.erase(above);
      if (above != cut_.end() && loops_.side(*above, p) == 0) return fail_at_edges(through, *above);
      here.push_back(split(through, first));
    }
    if (here.size() > 1 && !rules_.may_touch) return fail_at_edges(first, here[1]);

    const auto below = above == cut_.begin() ? cut_.end() : std::prev(above);
    each_edge(true, [&](std::uint32_t e) {
      edges_[e].at = cut_.insert(above, e);
      if (*edges_[e].at != e) fail_at_edges(e, *edges_[e].at);
    });
    const auto lowest = below == cut_.end() ? cut_.begin() : std::next(below);
    for (auto at = lowest; at != above && at != cut_.end(); ++at) take_side(at);
    check_with_lower(lowest);
    if (above != lowest) check_with_lower(above);
  }

  /// Adds a vertex to edge e, in the place of vertex v.
  std::uint32_t split(std::uint32_t e, std::uint32_t v) {
    const std::uint32_t added = loops_.size();
    loops_.points.push_back(V{loops_.points[v]});
    loops_.next.push_back(std::exchange(loops_.next[e], added));
    loops_.previous.push_back(std::exchange(loops_.previous[loops_.next[added]], added));
    edges_.push_back(edge{edges_[e]});
    places_.push_back(v);
    return added;
  }

  void check_with_lower(iterator upper) {
    if (upper == cut_.begin() || upper == cut_.end()) return;
    const std::uint32_t e = *std::prev(upper);
    const std::uint32_t f = *upper;
    const auto& p = loops_.points;
    if (loops_.next[e] != f && loops_.next[f] != e &&
        edges_meet(p[e], p[loops_.next[e]], p[f], p[loops_.next[f]]) == edge_meeting::across) {
      fail_at_edges(e, f);
    }
  }

  /// A ring's inside lies above the first of its edges that the line meets.
  void take_side(iterator at) {
    const edge* lower = at == cut_.begin() ? nullptr : &edges_[*std::prev(at)];
    edge& own = edges_[*at];
    const bool is_hole = lower != nullptr && lower->solid_above;
    own.solid_above = !is_hole;
    ring& whole = rings_[own.origin.ring];
    if (std::exchange(whole.met, true)) return;
    if (rules_.oriented && !std::exchange(started_, true)) inside_out_ = !is_solid_left(*at);
    bool fits = !rules_.oriented || is_solid_left(*at) != inside_out_;
    if (whole.outer) {
      fits = is_hole
                 ? whole.outer != own.origin.ring && whole.outer == rings_[lower->origin.ring].outer
                 : whole.outer == own.origin.ring;
    }
    if (!fits && !misplaced_) {
      misplaced_ = edges_[loops_.ascends(*at) ? *at : loops_.next[*at]].origin;
    }
  }

  ring_rules rules_;
  linked_loops<S> loops_;
  cut_edges<S> cut_{cut_order<S>{&loops_}};
  std::vector<edge> edges_;
  std::vector<ring> rings_;
  index_list places_;
  bool started_ = false;
  bool inside_out_ = false;
  std::optional<ring_place> misplaced_;
  std::optional<polygon_error> fault_;
};

}  // namespace GRAZE_PER_TARGET::detail
