// Dismisses most pairs of deforming points, segments and triangles before any search is set up.
#pragma once

#include <graze/linear/measure.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <tuple>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

/// The vertices at the start and at the end.
template <class V, std::size_t Count = std::dynamic_extent>
using corner_paths = std::array<std::span<const V, Count>, 2>;

/// Whether one is below the other on some axis at both ends of the motion, and so throughout.
template <class V, std::size_t I, std::size_t J>
bool stay_apart_on_axis(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  bool apart = false;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < V::dimension::size; ++k) {
    bool below = true, above = true;
    GRAZE_UNROLL
    for (std::size_t end = 0; end < 2; ++end) {
      for (const V& p : a[end]) {
        for (const V& q : b[end]) below &= p[k] < q[k], above &= q[k] < p[k];
      }
    }
    apart |= below | above;
  }
  return apart;
}

/// Two edges in 3D, or a point and a face. Each test takes a
/// polynomial in the time, which lies between its terms in Bernstein's basis.
template <class V>
class stencil {
 public:
  template <std::size_t I, std::size_t J>
  stencil(const corner_paths<V, I>& a, const corner_paths<V, J>& b) : has_face_(a[0].size() != 2) {
    for (std::size_t end = 0; end < 2; ++end) {
      const bool a_first = a[end].size() <= 2;
      std::size_t next = a_first ? 0 : 1;
      for (const V& p : a[end]) corners_[end][next++] = &p;
      for (const V& p : b[end]) corners_[end][next++ % 4] = &p;
    }
  }

  [[nodiscard]] GRAZE_FLATTEN bool is_never_flat() const {
    const auto [first, mixed, last] = areas(0, 1, 2, 3);
    const auto w0 = edge(0, 1, 2), w1 = edge(1, 1, 2);
    return common_sign(dot(first, w0), dot(first, w1) + dot(mixed, w0),
                       dot(mixed, w1) + dot(last, w0), dot(last, w1)) != 0;
  }

  /// Whether their shadows along some axis stay apart, as those of coplanar shapes may.
  [[nodiscard]] GRAZE_WHOLE bool has_shadows_apart() const {
    // If two edges meet, neither of the first two pairs of triangles winds both ways. If a point is
    // on a face, the last three do not.
    static constexpr std::array<std::array<unsigned char, 3>, 7> triples{
        {{0, 1, 2}, {0, 3, 1}, {2, 3, 0}, {2, 1, 3}, {0, 1, 2}, {0, 2, 3}, {0, 3, 1}}};
    std::array<unsigned, 3> seen{};
    for (std::size_t i = has_face_ ? 4 : 0; i < (has_face_ ? 7 : 4); ++i) {
      if (i == 2) seen = {};
      const auto [p, q, r] = triples[i];
      const auto [first, mixed, last] = areas(p, q, p, r);
      for (std::size_t k = 0; k < 3; ++k) {
        seen[k] |= 1U << (1 + common_sign(first[k], mixed[k], last[k]));
        if ((seen[k] & 5U) == 5U) return true;
      }
    }
    return false;
  }

 private:
  using filter = lifter<scalar_of<V>, filter_stage>;

  [[nodiscard]] auto edge(std::size_t end, std::size_t from, std::size_t to) const {
    bool unused = false;
    return filter{unused}.offset(*corners_[end][from], *corners_[end][to]);
  }

  /// The terms of the cross product of two edges.
  [[nodiscard]] auto areas(std::size_t p, std::size_t q, std::size_t r, std::size_t s) const {
    const auto u0 = edge(0, p, q), v0 = edge(0, r, s), u1 = edge(1, p, q), v1 = edge(1, r, s);
    return std::tuple{cross(u0, v0), cross(u0, v1) + cross(u1, v0), cross(u1, v1)};
  }

  /// 0 unless they surely share one.
  template <class... Terms>
  static int common_sign(const Terms&... terms) {
    bool doubt = false;
    const int sum = (filter{doubt}.sign(terms) + ...);
    return doubt ? 0 : sum / static_cast<int>(sizeof...(terms));
  }

  /// A lone point comes first.
  std::array<std::array<const V*, 4>, 2> corners_{};
  bool has_face_;
};

/// For shapes with no radius or clearance.
template <class V, std::size_t I, std::size_t J>
bool surely_miss(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  if (stay_apart_on_axis(a, b)) return true;
  if constexpr (V::dimension::size == 3 && number::filter_enabled &&
                std::same_as<stage_at<scalar_of<V>, 0>, filter_stage>) {
    if (a[0].size() + b[0].size() != 4) return false;
    const stencil<V> four{a, b};
    return four.is_never_flat() || four.has_shadows_apart();
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
