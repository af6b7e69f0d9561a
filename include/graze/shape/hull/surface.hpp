// The hull of points in space, by Clarkson and Shor's incremental method.
//
// Points join in a shuffled order, which makes the expected time O(n log n). Each face lists the
// waiting points that lie strictly above it. A point replaces the faces below it by a cone over
// their rim, and whatever lies above a new face lay above one of the two old ones at its base.
//
// The shuffle depends on the number of points alone, so the result is the same everywhere.
#pragma once

#include <graze/shape/hull/topology.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// `side(a, b, c, d)` is the orientation of four points, given by their numbers.
template <class F>
concept SideTest = std::invocable<F, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>;

/// 0 to count - 1: those of `first`, then the rest shuffled.
template <class Index>
std::vector<Index> joining_order(Index count, const std::array<Index, 4>& first) {
  std::vector<Index> order(first.begin(), first.end());
  std::uint64_t state = 0;
  for (Index v = 0; v < count; ++v) {
    if (std::find(first.begin(), first.end(), v) != first.end()) continue;
    order.push_back(v);
    state = state * 6364136223846793005 + 1442695040888963407;  // Knuth's MMIX generator
    const std::uint64_t place = ((state >> 32) * (order.size() - first.size())) >> 32;
    std::swap(order.back(), order[first.size() + static_cast<std::size_t>(place)]);
  }
  return order;
}

/// A triangulated sphere, whatever `side` answers. With true answers it is the hull's boundary,
/// though some of its vertices may lie inside a flat face or on an edge.
template <SideTest Side>
class hull_surface {
 public:
  /// The hull of points 0 to count - 1. The four of `start` have a positive orientation.
  hull_surface(std::uint32_t count, const std::array<std::uint32_t, 4>& start, Side side)
      : side_(std::move(side)),
        point_(joining_order(count, start)),
        face_below_(count, none),
        rim_from_(count) {
    faces_ = {{{0, 2, 1}, {3, 2, 1}, {}},
              {{0, 1, 3}, {0, 2, 3}, {}},
              {{1, 2, 3}, {0, 3, 1}, {}},
              {{2, 0, 3}, {0, 1, 2}, {}}};
    for (std::uint32_t p = 4; p < count; ++p) {
      for (std::uint32_t f = 0; f < 4; ++f) {
        if (side_of(faces_[f], p) > 0) note_above(f, p);
      }
    }
    for (std::uint32_t p = 4; p < count; ++p) add(p);
  }

  [[nodiscard]] std::vector<index_triple> triangles() const {
    std::vector<index_triple> out;
    for (const face& f : faces_) {
      if (!f.gone) out.push_back({point_[f.vertex[0]], point_[f.vertex[1]], point_[f.vertex[2]]});
    }
    return out;
  }

  /// The extreme points, ascending: those where three or more creases meet.
  [[nodiscard]] index_list corners() const {
    index_list creases(point_.size());
    for (const face& f : faces_) {
      for (std::size_t i = 0; i < 3 && !f.gone; ++i) {
        const std::uint32_t from = f.vertex[i];
        const std::uint32_t to = f.vertex[after(i)];
        if (from > to) continue;
        const face& other = faces_[f.across[i]];
        if (side_of(f, other.vertex[after(other.place_of(from))]) == 0) continue;
        ++creases[point_[from]];
        ++creases[point_[to]];
      }
    }
    index_list out;
    for (std::uint32_t v = 0; v < creases.size(); ++v) {
      if (creases[v] >= 3) out.push_back(v);
    }
    return out;
  }

 private:
  // From here on, points are numbered in the order in which they join.
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct face {
    index_triple vertex{};
    index_triple across{};  ///< The face beyond the edge that starts at each vertex.
    index_list above;       ///< Ascending.
    bool gone = false;

    [[nodiscard]] std::size_t place_of(std::uint32_t v) const {
      if (vertex[0] == v) return 0;
      return vertex[1] == v ? 1 : 2;
    }
  };

  /// An edge between a face that goes and one that stays.
  struct rim_edge {
    std::uint32_t to = none, inner = none, outer = none;
  };

  static constexpr std::size_t after(std::size_t i) { return (i + 1) % 3; }

  [[nodiscard]] int side_of(const face& f, std::uint32_t p) const {
    return side_(point_[f.vertex[0]], point_[f.vertex[1]], point_[f.vertex[2]], point_[p]);
  }

  void note_above(std::uint32_t f, std::uint32_t p) {
    faces_[f].above.push_back(p);
    face_below_[p] = f;
  }

  void add(std::uint32_t p) {
    // A point that outlives the face it was last seen above is above a newer one, or inside.
    if (face_below_[p] == none || faces_[face_below_[p]].gone) return;
    open_hole(p);
    if (order_rim()) {
      close_hole(p);
      for (const std::uint32_t f : hole_) faces_[f].above = index_list{};
    } else {
      for (const std::uint32_t f : hole_) faces_[f].gone = false;
    }
    for (const std::uint32_t v : rim_) rim_from_[v] = {};
  }

  /// Takes out the faces below p, and notes the edges that this lays bare.
  void open_hole(std::uint32_t p) {
    rim_.clear();
    hole_.assign(1, face_below_[p]);
    faces_[hole_[0]].gone = true;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t k = 0; k < hole_.size(); ++k) {
      const face& f = faces_[hole_[k]];
      for (std::size_t i = 0; i < 3; ++i) {
        face& other = faces_[f.across[i]];
        if (other.gone) continue;
        if (std::binary_search(other.above.begin(), other.above.end(), p)) {
          other.gone = true;
          hole_.push_back(f.across[i]);
        } else {
          rim_from_[f.vertex[i]] = {f.vertex[after(i)], hole_[k], f.across[i]};
          rim_.push_back(f.vertex[i]);
        }
      }
    }
  }

  /// Puts the rim in order if it is one simple loop. Only wrong signs make it anything else.
  bool order_rim() {
    if (rim_.empty()) return false;
    index_list loop;
    loop.reserve(rim_.size());
    for (std::uint32_t v = rim_[0]; loop.size() < rim_.size(); v = rim_from_[v].to) {
      if (v == rim_[0] && !loop.empty()) return false;
      loop.push_back(v);
    }
    if (rim_from_[loop.back()].to != loop[0]) return false;
    rim_ = std::move(loop);
    return true;
  }

  void close_hole(std::uint32_t p) {
    const auto first = static_cast<std::uint32_t>(faces_.size());
    const auto count = static_cast<std::uint32_t>(rim_.size());
    for (std::uint32_t k = 0; k < count; ++k) {
      const auto [to, inner, outer] = rim_from_[rim_[k]];
      faces_[outer].across[faces_[outer].place_of(to)] = first + k;
      faces_.push_back({{rim_[k], to, p},
                        {outer, first + (k + 1) % count, first + (k + count - 1) % count},
                        {}});
      inherit(first + k, faces_[inner].above, faces_[outer].above, p);
    }
  }

  /// Finds the points after p above a new face. One above both old faces needs no test.
  void inherit(std::uint32_t f, const index_list& a, const index_list& b, std::uint32_t p) {
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
      const std::uint32_t x = i < a.size() ? a[i] : none;
      const std::uint32_t y = j < b.size() ? b[j] : none;
      const std::uint32_t next = std::min(x, y);
      if (x == next) ++i;
      if (y == next) ++j;
      if (next > p && (x == y || side_of(faces_[f], next) > 0)) note_above(f, next);
    }
  }

  Side side_;
  index_list point_;  ///< The caller's number of each point.
  std::vector<face> faces_;
  index_list face_below_;
  index_list hole_, rim_;
  std::vector<rim_edge> rim_from_;
};

}  // namespace GRAZE_PER_TARGET::detail
