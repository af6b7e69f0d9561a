// Depths, distances and nearest points of a curved pair, in its scalar. Each is out of line, since
// its arena is large.
#pragma once

#include <graze/query/convex/distance.hpp>
#include <graze/query/curved/common_point.hpp>
#include <graze/query/curved/manifold.hpp>
#include <graze/query/curved/reader.hpp>
#include <graze/query/manifold.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The side that the caller's `a` (0) or `b` (1) is on.
template <Scalar S>
int side_for(const core_pair<S, d3>& cores, int own) {
  return cores.a->curves == nullptr ? 1 - own : own;
}

/// For a pair whose depth has that sign.
template <Measuring T>
way<T> least_overlap(const view<T>& seen, candidate_search& search, int depth_sign) {
  way<T> out = least_overlap(seen, search);
  if (depth_sign == 0) out.overlap = -seen.reach;
  return out;
}

/// Empty if they may meet, unless they are known to be `apart`.
template <Scalar S>
GRAZE_NOINLINE std::optional<measured<S>> measure_distance(const core_pair<S, d3>& cores,
                                                           bool squared, rounding mode,
                                                           bool apart) {
  measuring_arena room;
  measuring<S> work{{.cores = cores}, room};
  const screening& seen = work.search.screen_at_rest();
  if (seen.sign > 0) return measured<S>{};
  const bool is_clear =
      work.pair[1].directions == 0 && seen.floor > work.approx.reach + approximation_margin;
  if (!apart && !is_clear) return std::nullopt;
  return refine(work, [&](auto& read) {
    const auto gap =
        -read.in_world(least_overlap(read.seen, work.search).overlap + read.seen.reach);
    return read.round(squared ? gap * gap : gap, mode);
  });
}

/// `finish(reader, side, point, carrier)` for one side's nearest point, given the depth's sign.
template <digits Needs, Scalar S, class Finish>
GRAZE_NOINLINE auto nearest_on(const core_pair<S, d3>& cores, int sign, int own,
                               const Finish& finish) {
  const int side = side_for(cores, own);
  measuring_arena room;
  measuring<S> work{{.cores = cores}, room};
  if (sign > 0) {
    common_point within{work.approx, work.search, side_for(cores, 0)};
    return refine<Needs>(
        work, [&](auto& read) { return finish(read, side, within.find(read.seen), carrier{}); });
  }
  return refine<Needs>(work, [&](auto& read) {
    const witness found{read.seen, least_overlap(read.seen, work.search, sign)};
    return finish(read, side, found.on_surface(side),
                  carrier_of(found.faces[static_cast<std::size_t>(side)]));
  });
}

template <Scalar S>
GRAZE_NOINLINE result<contact_point<S, d3>> contact_of(const finding<S, d3>& found,
                                                       bool witnesses) {
  measuring_arena room;
  measuring<S> work{found, room};
  work.search.list.shapes_meet = !found.by_plane;
  const auto parting = [&](auto& read, const auto& out) {
    const measured<S> depth =
        found.depth_sign == 0 ? measured<S>{} : read.length(out.overlap + read.seen.reach);
    return contact_point<S, d3>{depth.value, depth.saturated, read.normal(out.normal)};
  };
  if (!witnesses) {
    return refine(work,
                  [&](auto& read) { return parting(read, least_overlap(read.seen, work.search)); });
  }
  return refine<digits::twice>(work, [&](auto& read) -> result<contact_point<S, d3>> {
    const auto way = least_overlap(read.seen, work.search, found.depth_sign);
    const witness deepest{read.seen, way};
    contact_point<S, d3> out = parting(read, way);
    for (const int own : {0, 1}) {
      const int side = side_for(found.cores, own);
      const auto place = read.anchor_on(side, deepest.on_surface(side),
                                        carrier_of(deepest.faces[static_cast<std::size_t>(side)]));
      if (!place) return place.error();
      (own == 0 ? out.on_a : out.on_b) = *place;
    }
    return out;
  });
}

/// For a corner with that mark on the patch.
template <Measuring T>
carrier carrier_of(const patch<T>& on, const mark& by) {
  if (on.is_straight()) return {by != no_mark ? std::span<const int>{by} : on.corners.members};
  if (on.kind == patch<T>::disc) return {.end = on.end};
  return {.end = by[0] == by[1] ? by[0] : -1};
}

template <Scalar S>
GRAZE_NOINLINE result<contact_manifold<S, d3>> manifold_of(const finding<S, d3>& found) {
  measuring_arena room;
  measuring<S> work{found, room};
  work.search.list.shapes_meet = found.depth_sign >= 0;
  return refine(work, [&]<class T>(reader<S, T>& read) -> result<contact_manifold<S, d3>> {
    const way<T> way = least_overlap(read.seen, work.search, found.depth_sign);
    const witness deepest{read.seen, way};
    const corner_finder corners{read.seen, way, deepest, found.depth_sign};
    contact_manifold<S, d3> out{
        found.depth_sign == 0 ? measured<S>{} : read.length(way.overlap + read.seen.reach),
        read.normal(way.normal)};
    for (const auto& corner : corners.kept) {
      if (read.seen.in_doubt()) break;
      const auto anchor_of = [&](int own) {
        const int side = side_for(found.cores, own);
        const auto k = static_cast<std::size_t>(side);
        const carrier held = corner.is_witness ? carrier_of(deepest.faces[k])
                                               : carrier_of(corners[side], corner.id[k]);
        const T radius = side == 0 ? read.seen[0].radius : -read.seen[1].radius;
        return read.anchor_on(side, corner.points[k] + way.normal * radius, held, false);
      };
      const auto on_a = anchor_of(0), on_b = anchor_of(1);
      if (!on_a || !on_b) return errc::out_of_range;
      const auto a = static_cast<std::size_t>(side_for(found.cores, 0));
      const mark &first = corner.id[a], &second = corner.id[1 - a];
      out.storage[out.size++] = {corner.is_deepest ? out.depth : read.length(corner.depth),
                                 *on_a,
                                 *on_b,
                                 {first[0], first[1], second[0], second[1]}};
      for (std::size_t i = out.size - 1; i > 0 && out.storage[i].id < out.storage[i - 1].id; --i)
        std::swap(out.storage[i], out.storage[i - 1]);
    }
    return out;
  });
}

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
