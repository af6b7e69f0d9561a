// The points that several pieces of one surface give, reduced to one manifold.
//
// They are the corners of the body's overlap with all the pieces, less those on seams. Of more than
// four it keeps the outermost, by their rounded places, and a deepest one.
#pragma once

#include <graze/query/convex/body.hpp>
#include <graze/query/convex/small_vector.hpp>
#include <graze/query/results/piece_manifold.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class merged_points {
  static constexpr std::size_t most = 2 * (D::size - 1);

 public:
  /// `is_flat` says that the surface is a plane of facets, and not an edge or a vertex.
  explicit merged_points(bool is_flat) : is_flat_(is_flat) {}

  [[nodiscard]] bool empty() const { return all_.size() == 0; }

  /// The terrain is `a`. Neighbours give the same anchor on the body for the point that they share.
  void add(const manifold_point<S, D>& point, const piece_id& piece) {
    for (std::size_t i = 0; i < all_.size(); ++i) {
      candidate& known = all_[i];
      if (!same_value(known.point.on_b.local(), point.on_b.local()) ||
          !same_value(known.point.on_b.beyond(), point.on_b.beyond()))
        continue;
      if (point.id != feature_id{} && point.id.a_from < 0 && !is_vertex(known.point.id))
        known = {point, piece};
      known.is_seam = is_flat_ && is_crossing(point.id) && is_crossing(known.point.id);
      return;
    }
    all_.push({point, piece});
  }

  /// How many the body's face has.
  void note_corners(int count) { corners_ = std::max(corners_, count); }

  /// For a list that is not empty.
  GRAZE_NOINLINE void reduce(const piece_id& part, bool is_swapped, piece_manifold<S, D>& out) {
    int vertices = 0;
    for (std::size_t i = 0; i < all_.size(); ++i) vertices += is_vertex(all_[i].point.id) ? 1 : 0;
    // With all the corners of the body's face, no other point can be outermost.
    const bool is_whole = is_flat_ && corners_ > 1 && vertices == corners_;
    std::size_t deepest = 0;
    for (std::size_t i = 0; i < all_.size(); ++i) {
      const feature_id& id = all_[i].point.id;
      all_[i].is_seam = all_[i].is_seam || (is_whole ? id.a_from >= 0 : lies_between_vertices(id));
      const int order = compare(all_[i].point.depth.value, all_[deepest].point.depth.value);
      if (order > 0 || (order == 0 && all_[deepest].is_seam)) deepest = i;
    }
    all_[deepest].is_seam = false;
    std::size_t count = 0;
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (!all_[i].is_seam && count++ < most) kept_[count - 1] = i;
    }
    size_ = count;
    if (count > most) keep_outermost(out.normal, deepest);

    out.depth = all_[deepest].point.depth;
    for (out.size = 0; out.size < size_; ++out.size) {
      piece_point<S, D> next = told(all_[kept_[out.size]], part, is_swapped);
      std::size_t at = out.size;
      for (; at > 0 && next.id < out.storage[at - 1].id; --at)
        out.storage[at] = out.storage[at - 1];
      out.storage[at] = next;
    }
    for (std::size_t i = out.size; i-- > 0;) {
      if (!same_value(out.storage[i].depth.value, out.depth.value)) continue;
      out.a_piece = out.storage[i].a_piece;
      out.b_piece = out.storage[i].b_piece;
    }
    if (is_swapped)
      out.normal = without_negative_zero(
          make_vec<D>([&](std::size_t k) { return negative(out.normal[k]); }));
  }

 private:
  struct candidate {
    manifold_point<S, D> point;
    piece_id piece;
    /// It is where the body's edge crosses from one piece to the next, and no corner of the whole.
    bool is_seam = false;
  };

  /// A vertex of the body, on a face of the terrain.
  static bool is_vertex(const feature_id& id) {
    return id.a_from < 0 && id.b_from >= 0 && id.b_from == id.b_to;
  }
  /// On the rim of the body's face. In 2D, every vertex of the terrain is.
  static bool is_crossing(const feature_id& id) {
    return id.a_from >= 0 && (D::size == 2 || id.b_from < id.b_to);
  }

  [[nodiscard]] bool lies_between_vertices(const feature_id& id) const {
    int ends = 0;
    for (std::size_t i = 0; is_crossing(id) && i < all_.size(); ++i) {
      const feature_id& other = all_[i].point.id;
      const bool is_end = D::size == 2 || other.b_from == id.b_from || other.b_from == id.b_to;
      ends += is_vertex(other) && is_end ? 1 : 0;
    }
    return ends > 1;
  }

  /// The outermost of the rounded points in four directions, a quarter turn apart on the two axes
  /// that the normal is least along. They run askew, so that no upright box has a side across one.
  GRAZE_NOINLINE void keep_outermost(const vec<S, D>& normal, std::size_t deepest) {
    const std::size_t major = largest_axis(normal);
    const std::size_t u = (major + 1) % D::size, v = (major + 2) % D::size;
    const auto is_further = [&](const vec<S, D>& p, const vec<S, D>& q, std::size_t quarter) {
      if (D::size == 2) return compare(p[u], q[u]) == (quarter == 0 ? 1 : -1);
      return decide<S>([&](auto lift) {
               const auto x = lift.offset(q[u], p[u]), y = lift.offset(q[v], p[v]);
               return quarter % 2 == 0 ? lift.sign(scaled<1>(x) + y) : lift.sign(scaled<1>(y) - x);
             }) == (quarter < 2 ? 1 : -1);
    };
    std::array<vec<S, D>, most> places;
    bool is_first = true;
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (all_[i].is_seam) continue;
      const anchor<S, D>& on = all_[i].point.on_a;
      const vec<S, D> p = on.try_point().value_or(on.frame().position());
      for (std::size_t quarter = 0; quarter < most; ++quarter) {
        if (!is_first && !is_further(p, places[quarter], quarter)) continue;
        places[quarter] = p;
        kept_[quarter] = i;
      }
      is_first = false;
    }
    std::ranges::sort(kept_);
    size_ = static_cast<std::size_t>(std::unique(kept_.begin(), kept_.end()) - kept_.begin());
    include(deepest);
  }

  /// In place of the shallowest, if none is as deep and there is no room.
  void include(std::size_t deepest) {
    const auto depth = [&](std::size_t slot) { return all_[kept_[slot]].point.depth.value; };
    std::size_t shallowest = 0;
    for (std::size_t slot = 0; slot < size_; ++slot) {
      if (!less(depth(slot), all_[deepest].point.depth.value)) return;
      if (less(depth(slot), depth(shallowest))) shallowest = slot;
    }
    kept_[size_ < most ? size_++ : shallowest] = deepest;
  }

  [[nodiscard]] piece_point<S, D> told(const candidate& own, const piece_id& part,
                                       bool is_swapped) const {
    const auto& [depth, on_a, on_b, id] = own.point;
    const piece_id numbered = is_flat_ && id.a_from < 0 ? piece_id{} : own.piece;
    if (!is_swapped) return {depth, on_a, on_b, {id, numbered, part}, own.piece, part};
    const feature_id swapped{id.b_from, id.b_to, id.a_from, id.a_to};
    return {depth, on_b, on_a, {swapped, part, numbered}, part, own.piece};
  }

  bool is_flat_;
  int corners_ = 0;
  small_vector<candidate, 16> all_;
  std::array<std::size_t, most> kept_{};
  std::size_t size_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail
