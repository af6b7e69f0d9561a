// The expanding polytope, in plain doubles. It proposes the nearest facet of cores that penetrate
// or touch. Its faces form a closed surface whatever is rounded, which is what the certifier needs.
#pragma once

#include <graze/query/convex/gjk.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <std::size_t N>
class polytope {
  using coarse = number::coarse;

 public:
  static constexpr std::size_t most_corners = 64;
  using index = std::uint8_t;

  struct face {
    /// Outward, of any length.
    rough_vector<N> normal;
    /// Its distance from zero, times that length.
    double height;
    /// The distance squared.
    double order;
    std::array<index, N> at;
  };

  short_list<rough_difference<N>, most_corners> corners;
  short_list<face, 2 * most_corners> faces;

  /// From its first N + 1 corners.
  GRAZE_WHOLE void close() {
    const auto edge = [&](std::size_t k) { return corners[k].at - corners[0].at; };
    if constexpr (N == 2) {
      if (cross(edge(1), edge(2)) < 0) std::swap(corners[0], corners[1]);
      for (const std::array<index, 2> at : {std::array<index, 2>{0, 1}, {1, 2}, {2, 0}}) add(at);
    } else {
      if (dot(cross(edge(1), edge(2)), edge(3)) < 0) std::swap(corners[0], corners[1]);
      for (const auto at : {std::array<index, 3>{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}})
        add(at);
    }
  }

  [[nodiscard]] std::size_t nearest() const {
    std::size_t best = 0;
    double least = faces[0].order;
    for (std::size_t k = 1; k < faces.size(); ++k) {
      best = faces[k].order < least ? k : best;
      least = faces[k].order < least ? faces[k].order : least;
    }
    return best;
  }

  /// With a corner that lies outside face `below`. False if there is no room.
  GRAZE_WHOLE bool grow(const rough_difference<N>& added, [[maybe_unused]] std::size_t below) {
    if (corners.is_full()) return false;
    const auto tip = static_cast<index>(corners.size());
    corners.push(added);
    if constexpr (N == 2) {
      auto [from, to] = faces[below].at;
      faces[below] = face_of({from, tip});
      add({tip, to});
      return true;
    } else {
      return cap_with(tip);
    }
  }

 private:
  [[nodiscard]] face face_of(const std::array<index, N>& at) const {
    const auto& p = corners[at[0]].at;
    rough_vector<N> n;
    if constexpr (N == 2) {
      n = perpendicular(p - corners[at[1]].at);
    } else {
      n = cross(corners[at[1]].at - p, corners[at[2]].at - p);
    }
    coarse height = dot(n, p);
    return {n, height.value, (height * abs(height) / dot(n, n)).value, at};
  }

  void add(const std::array<index, N>& at) { faces.push(face_of(at)); }

  /// Replaces the faces that the tip sees by a fan from their border.
  bool cap_with(index tip) {
    short_list<std::array<index, 3>, 2 * most_corners + 1> seen;
    short_list<std::uint64_t, most_corners> links;
    while (links.size() < tip) links.push(0);
    for (std::size_t k = faces.size(); k-- > 0;) {
      if (!(dot(faces[k].normal, corners[tip].at) > faces[k].height)) continue;
      auto at = faces[k].at;
      for (std::size_t i = 0; i < 3; ++i) {
        const std::uint64_t bit = std::uint64_t{1} << at[(i + 1) % 3];
        // An edge that runs the same way twice would not cancel.
        if ((links[at[i]] & bit) != 0) return false;
        links[at[i]] |= bit;
      }
      seen.push(at);
      faces[k] = faces[faces.size() - 1];
      faces.shorten_to(faces.size() - 1);
    }
    for (std::size_t k = 0; k < seen.size(); ++k) {
      for (std::size_t i = 0; i < 3; ++i) {
        const index from = seen[k][i], to = seen[k][(i + 1) % 3];
        if ((links[to] >> from & 1) != 0) continue;
        if (faces.is_full()) return false;
        add({from, to, tip});
      }
    }
    return faces.size() > 0;
  }
};

/// Adds the corners that a simplex through zero lacks. False if the differences seem flat.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool inflate(support_map<S, D>& map, polytope<D::size>& hull) {
  constexpr std::size_t N = D::size;
  while (hull.corners.size() <= N) {
    auto start = hull.corners[0].at;
    const auto edge = [&](std::size_t k) { return hull.corners[k].at - start; };
    rough_vector<N> way{};
    way.x = 0.8125;
    way.y = 0.4375;
    if constexpr (N == 2) {
      if (hull.corners.size() == 2) way = perpendicular(edge(1));
    } else {
      way.z = 0.3125;
      if (hull.corners.size() > 1) way = cross(edge(1), hull.corners.size() == 2 ? way : edge(2));
    }
    auto low = map.lowest(way), high = map.lowest(-way);
    number::coarse below = dot(way, start - low.at), above = dot(way, high.at - start);
    if (!((below > above ? below : above) > proposal_noise * sum_of_sizes(way))) return false;
    hull.corners.push(below > above ? low : high);
  }
  return true;
}

/// From where GJK ended, on or round zero. The polytope is left as the certifier needs it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<contact_axis<S, D>> run_epa(support_map<S, D>& map,
                                                         const gjk_simplex<D::size>& start,
                                                         polytope<D::size>& hull) {
  for (std::size_t k = 0; k < start.corners.size(); ++k) hull.corners.push(start.corners[k]);
  if (!inflate(map, hull)) return std::nullopt;
  hull.close();
  for (;;) {
    const std::size_t best = hull.nearest();
    const auto& face = hull.faces[best];
    auto next = map.lowest(-face.normal);
    if (!(dot(face.normal, next.at) - face.height > proposal_noise * sum_of_sizes(face.normal))) {
      return axis_through(
          *map.pair, D::size, [&](std::size_t k) { return hull.corners[face.at[k]].ids; },
          -face.normal);
    }
    if (!hull.grow(next, best)) return std::nullopt;
  }
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
