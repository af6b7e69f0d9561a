// For each vertex of a hull, a bound on the overlap along all its normals.
//
// Those are sums of its facets' normals. So if one point of A reaches past the vertex by some
// length along each of these, it does along them all. That rules out most of a hull in one pass.
#pragma once

#include <graze/query/curved/shortlist.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

class vertex_floors {
  using V = triple<coarse>;

 public:
  GRAZE_FLATTEN vertex_floors(const approximate_pair& approx, const solid& a)
      : approx_(&approx), a_(&a), center_(approx.middle()) {
    for (int i = 0; i < least(approx.b().vertices, capacity); ++i) {
      floors_[slot(i)].set(number::largest_double);
      if (i < held) spans_[slot(i)].set(span_from(approx.vertex(i)));
    }
  }

  /// Takes note of a facet, and gives a bound on the overlap along its normal, or zero.
  GRAZE_FLATTEN coarse add(const facet& f) {
    const V corner = approx_->vertex(f.vertex);
    const V first = approx_->vertex(f.first) - corner;
    const V second = approx_->vertex(f.second) - corner;
    const V across = cross(second, first);
    const coarse size = dot(across, across);
    const coarse least_size =
        (dot(first, first) + dot(second, second)) * (shaky_below * shaky_below);
    // Zero says nothing.
    const coarse scale = size > least_size + 0x1p-800 ? inverse_root(size) : 0;
    const auto lower = [&](int i) {
      const coarse level = dot(across, i < held ? *spans_[slot(i)] : measure(i)) * scale;
      *floors_[slot(i)] = least(*floors_[slot(i)], level);
      return level;
    };
    return most(lower(f.vertex), most(lower(f.first), lower(f.second)));
  }

  /// Once all facets are added. It only holds if it is positive.
  [[nodiscard]] coarse operator[](int i) const { return *floors_[slot(i)]; }

 private:
  static constexpr int held = 128;
  /// Vertices that share a slot share the lower bound.
  static constexpr int capacity = 1024;

  static std::size_t slot(int i) { return static_cast<std::size_t>(i) % capacity; }

  /// From a vertex to a point of A. The way to the centre is a fair guess at its normals.
  [[nodiscard]] V span_from(const V& p) const { return a_->toward(center_ - p) - p; }
  [[nodiscard]] GRAZE_NOINLINE V measure(int i) const { return span_from(approx_->vertex(i)); }

  const approximate_pair* approx_;
  const solid* a_;
  V center_;
  std::array<unset<V>, held> spans_;
  std::array<unset<coarse>, capacity> floors_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved
