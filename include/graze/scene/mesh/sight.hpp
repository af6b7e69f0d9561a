// Where a path meets one triangle of a mesh.
//
// With r a corner less the path's start and e the edge that leaves it, e·(r × step) says on which
// side of the edge the line passes. Two triangles compute the same number for the edge that they
// share, so nothing slips between them. Every hit has t = r·n / step·n, where n is across the
// feature that it meets: a face or, for a path in the triangle's plane, an edge or a corner.
#pragma once

#include <graze/query/convex/body.hpp>
#include <graze/query/results/hit.hpp>
#include <graze/scene/mesh/view.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

/// A path and a triangle in the mesh's own axes. If `Placed`, corners are scaled, and `step` and
/// `to` are times the rotation's norm.
template <Path P, bool Placed>
struct sight {
  using S = scalar_of<P>;

  const P* path;
  const mesh_placement<S, dimension_of<P>>* placement;
  std::array<vec_of<P>, 3> corners;

  [[nodiscard]] auto step(auto lift) const {
    if constexpr (Placed) {
      return turn(lift).back(step_of(lift, *path));
    } else {
      return step_of(lift, *path);
    }
  }

  /// From the path's start to corner k.
  [[nodiscard]] auto to(auto lift, std::size_t k) const {
    if constexpr (Placed) {
      const auto matrix = turn(lift);
      return stretched_by(lift(placement->scale), lift(corners[k % 3])) * matrix.norm +
             matrix.back(lift.offset(start_of(*path), placement->frame.position()));
    } else {
      return lift.offset(start_of(*path), corners[k % 3]);
    }
  }

  [[nodiscard]] auto edge(auto lift, std::size_t i, std::size_t j) const {
    if constexpr (Placed) {
      return stretched_by(lift(placement->scale), lift.offset(corners[i % 3], corners[j % 3]));
    } else {
      return lift.offset(corners[i % 3], corners[j % 3]);
    }
  }

  [[nodiscard]] auto normal(auto lift) const { return cross(edge(lift, 0, 1), edge(lift, 0, 2)); }

  /// The part of the step across the edge from corner k, times a positive number.
  [[nodiscard]] auto across(auto lift, std::size_t k) const {
    const auto e = edge(lift, k, k + 1);
    const auto d = step(lift);
    return d * length_squared(e) - e * dot(e, d);
  }

  /// A direction in world axes.
  [[nodiscard]] auto in_world(auto lift, const auto& v) const {
    if constexpr (Placed) {
      return turn(lift) * v;
    } else {
      return v;
    }
  }

 private:
  [[nodiscard]] auto turn(auto lift) const { return turn_of(lift, placement->frame.rotation()); }
};

/// What a path meets first.
struct sighting {
  enum kinds : unsigned char { none, start, face, edge, corner, in_plane } kind = none;
  /// The corner, or the one that the edge leaves.
  unsigned char at = 0;
  /// For a face: the step has the side of its normal.
  bool from_behind = false;
};

/// `found`, if its t = rise / run lies on the path. `facing` is the sign of `run`.
template <Path P, class Lift, class Rise, class Run>
sighting if_on_path(Lift lift, const sighting& found, const Rise& rise, const Run& run,
                    int facing) {
  const int ahead = lift.sign(rise) * facing;
  if (ahead <= 0) return {ahead == 0 ? sighting::start : sighting::none};
  return Is<P, segment> && lift.sign(rise - run) * facing > 0 ? sighting{} : found;
}

template <Path P, bool Placed>
sighting face_entry(const sight<P, Placed>& seen) {
  return decide<scalar_of<P>>([&](auto lift) {
    const auto step = seen.step(lift);
    const auto r = seen.to(lift, 0);
    const auto moment = cross(r, step);
    // A branch on each would cost more than it saves. The last edge also runs through corner 0.
    const auto [low, high] =
        std::minmax({lift.sign(dot(seen.edge(lift, 0, 1), moment)),
                     lift.sign(dot(seen.edge(lift, 1, 2), cross(seen.to(lift, 1), step))),
                     -lift.sign(dot(seen.edge(lift, 0, 2), moment))});
    if (low * high < 0) return sighting{};
    if (low == 0 && high == 0) return sighting{sighting::in_plane};
    const auto n = seen.normal(lift);
    return if_on_path<P>(lift, {sighting::face, 0, low < 0}, dot(r, n), dot(step, n),
                         low < 0 ? 1 : -1);
  });
}

/// Whether the path starts on the triangle, flat or not.
template <Path P, bool Placed>
GRAZE_NOINLINE bool starts_on(const sight<P, Placed>& seen) {
  return search<scalar_of<P>>([&](auto lift) {
    const std::array r{seen.to(lift, 0), seen.to(lift, 1), seen.to(lift, 2)};
    if constexpr (dimension_of<P>::size == 3) {
      if (lift.sign(dot(r[0], seen.normal(lift))) != 0) return false;
    }
    const std::array areas{cross(r[0], r[1]), cross(r[1], r[2]), cross(r[2], r[0])};
    bool between = false;
    for (std::size_t k = 0; k < 3; ++k) {
      if (lift.sign(dot(areas[k], areas[(k + 1) % 3])) < 0) return false;
      between = between || lift.sign(length_squared(areas[k])) != 0 ||
                lift.sign(dot(r[k], r[(k + 1) % 3])) <= 0;
    }
    return between;
  });
}

/// For a line in one plane with the triangle, from a start outside it. At a corner it takes the
/// feature whose outward normal is most opposed to the step.
template <Path P, bool Placed>
GRAZE_NOINLINE sighting rim_entry(const sight<P, Placed>& seen) {
  return search<scalar_of<P>>([&](auto lift) {
    const auto step = seen.step(lift);
    const auto pace = length_squared(step);
    if (lift.sign(pace) == 0) return sighting{};
    const std::array aside{cross(seen.to(lift, 0), step), cross(seen.to(lift, 1), step),
                           cross(seen.to(lift, 2), step)};
    const auto on_line = [&](std::size_t k) {
      return lift.sign(length_squared(aside[k % 3])) == 0;
    };
    const auto leads = [&](std::size_t i, std::size_t j) {
      return lift.sign(dot(step, seen.edge(lift, i, j))) >= 0;
    };
    for (unsigned char k = 0; k < 3; ++k) {
      if (on_line(k) && leads(k, k + 1U) && leads(k, k + 2U)) {
        return if_on_path<P>(lift, {sighting::corner, k}, dot(seen.to(lift, k), step), pace, 1);
      }
    }
    for (unsigned char k = 0; k < 3; ++k) {
      const std::size_t next = (k + 1U) % 3;
      if (lift.sign(dot(aside[k], aside[next])) > 0) continue;
      if ((on_line(k) && leads(k, next)) || (on_line(next) && leads(next, k))) continue;
      const auto n = seen.across(lift, k);
      if (lift.sign(dot(n, seen.edge(lift, k, k + 2U))) < 0) continue;
      return if_on_path<P>(lift, {sighting::edge, k}, dot(seen.to(lift, k), n), dot(step, n), 1);
    }
    return sighting{};
  });
}

template <Path P, bool Placed>
sighting entry_of(const sight<P, Placed>& seen) {
  if constexpr (dimension_of<P>::size == 3) {
    if (const sighting found = face_entry(seen); found.kind != sighting::in_plane) return found;
  }
  return starts_on(seen) ? sighting{sighting::start} : rim_entry(seen);
}

/// The direction into the triangle across the feature met. Only with `Rim` may that be no face.
template <bool Rim, class Lift, Path P, bool Placed>
auto inward_at(Lift lift, const sight<P, Placed>& seen, const sighting& met) {
  if constexpr (!Rim) {
    return negated_if(!met.from_behind, seen.normal(lift));
  } else {
    const auto face = [&] {
      if constexpr (dimension_of<P>::size == 3) {
        return inward_at<false>(lift, seen, met);
      } else {
        return seen.step(lift);
      }
    };
    using widest = decltype(seen.across(lift, 0) + seen.step(lift) + face());
    if (met.kind == sighting::edge) return number::widened<widest>(seen.across(lift, met.at));
    if (met.kind == sighting::corner) return number::widened<widest>(seen.step(lift));
    return number::widened<widest>(face());
  }
}

template <bool Rim, class Lift, Path P, bool Placed>
auto time_at(Lift lift, const sight<P, Placed>& seen, const sighting& met) {
  const auto n = inward_at<Rim>(lift, seen, met);
  return number::quotient(dot(seen.to(lift, met.at), n), dot(seen.step(lift), n));
}

}  // namespace GRAZE_PER_TARGET::detail
