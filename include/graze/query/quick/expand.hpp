// The nearest facet of cores that penetrate, by the expanding polytope.
//
// The polytope's faces form a closed surface whatever is rounded. If each surely faces away from
// zero, every ray from zero meets one. So if one lies in a facet of the differences, and the others
// lie in it too or are surely further, that facet is the nearest.
#pragma once

#include <graze/query/quick/feature.hpp>
#include <graze/query/quick/simplex.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

template <std::size_t N>
class polytope {
  static constexpr std::size_t most_corners = 64;

 public:
  using index = std::uint8_t;

  struct face {
    /// Outward, of any length.
    column<coarse, N> normal;
    /// Its distance from zero, times that length.
    double height;
    /// The distance squared.
    double order;
    std::array<index, N> at;
  };

  short_list<corner<N>, most_corners> corners;
  short_list<face, 2 * most_corners> faces;

  GRAZE_WHOLE explicit polytope(const simplex<N>& start) {
    for (std::size_t k = 0; k <= N; ++k) corners.push(start.corners[k]);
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
  GRAZE_WHOLE bool grow(const corner<N>& added, [[maybe_unused]] std::size_t below) {
    if (corners.is_full()) return false;
    const auto tip = static_cast<index>(corners.size());
    corners.push(added);
    if constexpr (N == 2) {
      const auto [from, to] = faces[below].at;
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
    column<coarse, N> n;
    if constexpr (N == 2) {
      n = perpendicular(p - corners[at[1]].at);
    } else {
      n = cross(corners[at[1]].at - p, corners[at[2]].at - p);
    }
    const coarse height = dot(n, p);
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
      const auto at = faces[k].at;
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

/// Whether vertex i is one of those that the feature exposes.
template <Scalar S, Dimension D>
bool lies_in(sketch<S, D>& pair, const feature<D::size>& face, int side, int i) {
  if (face.has({side, i})) return true;
  if (pair[side].is_box() && face.is_facet_of(side) &&
      i == (face.base_of(side) ^ face.spokes[0].id ^ face.spokes[D::size - 2].id)) {
    return true;
  }
  return is_flush(pair[side], face, side, i);
}

/// Whether no way out is as short as the feature's, which is no longer than `depth`.
template <Scalar S, Dimension D>
bool surely_nearest(sketch<S, D>& pair, const polytope<D::size>& hull, const feature<D::size>& face,
                    double depth) {
  const double span = pair.span();
  const double error = 8 * rough_error * span * (D::size == 3 ? span : 1);
  for (std::size_t k = 0; k < hull.faces.size(); ++k) {
    const auto& other = hull.faces[k];
    const double height = other.height - 2 * error * span;
    if (!(height > 0)) return false;
    if (height * height > depth * depth * dot(other.normal, other.normal).value) continue;
    for (const auto at : other.at) {
      const auto [i, j] = hull.corners[at].ids;
      if (!lies_in(pair, face, 0, i) || !lies_in(pair, face, 1, j)) return false;
    }
  }
  return true;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<finding<D::size>> nearest_facet(sketch<S, D>& pair,
                                                             const simplex<D::size>& start) {
  polytope<D::size> hull{start};
  std::size_t best = hull.nearest();
  for (;; best = hull.nearest()) {
    const auto& face = hull.faces[best];
    const auto next = pair.lowest(-face.normal);
    const coarse gain = dot(face.normal, next.at) - face.height;
    if (!(gain > rough_error * pair.span() * length_bound(face.normal))) break;
    if (!hull.grow(next, best)) return std::nullopt;
  }
  const auto face = feature_of(pair, D::size, [&](std::size_t k) -> const auto& {
    return hull.corners[hull.faces[best].at[k]];
  });
  if (!face || !face->is_facet()) return std::nullopt;
  const auto found = facet_within(pair, *face, -hull.faces[best].normal);
  if (!found || !surely_nearest(pair, hull, *face, found->error - found->gap)) return std::nullopt;
  return found;
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
