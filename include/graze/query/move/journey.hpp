// The exact tests and the one step that the three moves share.
#pragma once

#include <graze/query/convex/cast.hpp>
#include <graze/query/move/moved.hpp>
#include <graze/query/move/neighbours.hpp>
#include <graze/query/move/obstacles.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// from + t·(to - from) for the face that `find_first` found, each coordinate rounded once.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr vec<S, D> place_of(const core_pair<S, D>& cores,
                                            const simplex_pair& members) {
  if (const auto* curves = cores.curves()) return curves->place_of(timing(cores, members));
  return at_arrival(cores, members, [&](const auto& to) {
    const auto lift = to.lift();
    vec<S, D> place = cores.motion.from;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (compare(place[k], cores.motion.to[k]) == 0) continue;
      place[k] = lift.round(
          to.t.value(lift(place[k]), lift.offset(place[k], cores.motion.to[k]), number::one{}));
    }
    return place;
  });
}

/// The face at which b stops a's motion, unless a may leave or pass.
template <Scalar S, Dimension D>
std::optional<simplex_pair> stopping_face(const core_pair<S, D>& cores) {
  const auto found = first_meeting(cores, can_penetrate(*cores.a, *cores.b), true);
  if (!found || found->from_start) return std::nullopt;
  return found->members;
}

/// Where a way is first stopped, rounded once.
template <Scalar S, Dimension D>
struct halt {
  vec<S, D> reach;
  /// The first and last piece that stop it there, counted from 1 as the obstacles offer them, since
  /// a piece does not outlive its visit. `last` is 0 if none does.
  std::size_t first = 0;
  std::size_t last = 0;
  /// The first one's face.
  simplex_pair members{};
};

/// A shape on the move. Every place of it is a displacement from where it began, since
/// floating-point translations do not add up.
template <Scalar S, Dimension D>
struct journey {
  using V = vec<S, D>;
  using piece = core<S, D>;

  piece mover;
  obstacle_list<S, D> obstacles;

  template <class A, class B>
  journey(const A& a, const B& b) : mover(movable(core_of(a))), obstacles(b) {}

  [[nodiscard]] GRAZE_NOINLINE bool is_inside(const piece& shape) const {
    return obstacles.any(shape, [&](const piece& other) {
      return cores_meet(shape, other, true);
    }) || obstacles.has_inside(shape);
  }

  /// Rounding may change a floating-point shape as it moves, so the test is on the hull of both
  /// stored places.
  [[nodiscard]] GRAZE_NOINLINE bool way_is_clear(const piece& start, const V& from,
                                                 const V& to) const {
    const auto end = moved(mover, to);
    if (!end) return false;
    piece swept = start;
    swept.twin = &*end;
    const auto stops = [&](const piece& other) {
      if (can_penetrate(start, other)) return cores_meet(swept, other, true);
      if (!cores_meet(swept, other, false)) return false;
      // What it touches already cannot stop it, unless rounding lets the two penetrate.
      return !cores_meet(start, other, false) || cores_meet(*end, other, true);
    };
    return !obstacles.any(start, stops, {from, to}, nearness(from, to)) &&
           !obstacles.has_inside(swept);
  }

  /// More than rounding can add to a move between two places.
  [[nodiscard]] S nearness(const V& from, const V& to) const {
    const V grain = upper_corner(grain_of(mover, from), grain_of(mover, to));
    return doubled(doubled(doubled(largest(grain))));
  }

  /// Rounding keeps order, so the least rounded progress on each axis belongs to the first stop.
  [[nodiscard]] GRAZE_NOINLINE halt<S, D> first_stop(const piece& start, const V& from,
                                                     const V& to) const {
    halt<S, D> out{to};
    std::size_t seen = 0;
    const auto test = [&](const piece& other) {
      ++seen;
      const core_pair<S, D> cores{&start, &other, {from, to}};
      const auto members = stopping_face(cores);
      if (!members) return false;
      const V place = place_of(cores, *members);
      for (std::size_t k = 0; k < D::size; ++k) {
        if (compare(from[k], to[k]) == 0 ||
            compare(place[k], out.reach[k]) != compare(from[k], to[k]))
          continue;
        out.reach[k] = place[k];
        out.last = 0;
      }
      if (compare(place, out.reach) != 0) return false;
      if (out.last == 0) out = {out.reach, seen, seen, *members};
      out.last = seen;
      return false;
    };
    static_cast<void>(obstacles.any(start, test, {from, to}));
    return out;
  }

  /// `visit(cores, face)` for each piece that stops the same way at `found.reach`.
  template <class Visit>
  void for_each_stop(const piece& start, const V& from, const V& to, const halt<S, D>& found,
                     const Visit& visit) const {
    std::size_t seen = 0;
    const auto test = [&](const piece& other) {
      if (++seen < found.first) return false;
      const core_pair<S, D> cores{&start, &other, {from, to}};
      if (seen == found.first) {
        visit(cores, found.members);
      } else if (const auto members = stopping_face(cores);
                 members && compare(place_of(cores, *members), found.reach) == 0) {
        visit(cores, *members);
      }
      return seen == found.last;
    };
    if (found.last > 0) static_cast<void>(obstacles.any(start, test, {from, to}));
  }

  /// The place nearest to `reach`, in the stated order, that the shape can get to from `from`.
  [[nodiscard]] GRAZE_NOINLINE V settle(const piece& start, const V& from, const V& to,
                                        const V& reach) const {
    V back = grain_of(mover, reach);
    const std::size_t major = major_axis(from, to);
    S retreat = back[major];
    for (std::size_t k = 0; k < D::size; ++k) {
      if (less(from[k], to[k])) back[k] = negative(back[k]);
    }
    const auto accept = [&](const V& place) {
      return compare(clamp(place, aabb<S, D>::from_min_max(from, to)), place) == 0 &&
             way_is_clear(start, from, place);
    };
    for (V center = reach; compare(center, from) != 0;) {
      if (const auto found = first_neighbour(center, back, accept)) return *found;
      retreat = doubled(retreat);
      center = short_of(from, to, major, reach[major], retreat);
    }
    return from;
  }

  /// For a place `from` that is in range and penetrates nothing.
  [[nodiscard]] V advance(const V& from, const V& to) const {
    const piece start = at(from);
    return settle(start, from, to, first_stop(start, from, to).reach);
  }

  [[nodiscard]] piece at(const V& place) const {
    return is_zero(place) ? mover : moved(mover, place).value_or(mover);
  }
};

template <class A, class B>
journey(const A&, const B&) -> journey<scalar_of<A>, dimension_of<A>>;

}  // namespace GRAZE_PER_TARGET::detail
