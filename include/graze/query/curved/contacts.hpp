// Depths, distances and nearest points of a curved pair, in its scalar.
#pragma once

#include <graze/query/convex/distance.hpp>
#include <graze/query/curved/bracket.hpp>
#include <graze/query/curved/decide.hpp>
#include <graze/query/curved/manifold.hpp>
#include <graze/query/curved/reader.hpp>
#include <graze/query/manifold.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// `refine` for a pair of cores. It is out of line, since the arena is large.
template <Scalar S, class Task, class Read>
GRAZE_NOINLINE auto measure_pair(const finding<S, d3>& asked, const Task& task, bool nonzero,
                                 const Read& read) {
  source<S> pair{asked};
  const workspace room{pair};
  return refine(pair, task, nonzero, read);
}

/// The side that the caller's `a` (0) or `b` (1) is on.
template <Scalar S>
int side_for(const core_pair<S, d3>& cores, int own) {
  return cores.a->curves == nullptr ? 1 - own : own;
}

/// A filter, which decides and measures on one approximation.
template <RoundsQuickly S>
GRAZE_NOINLINE std::optional<S> quick_distance(source<S>& pair, bool squared, rounding mode) {
  approximate_pair approx{pair, false};
  if (pair[1].directions > 0 || !approx.approximate_thoroughly()) return std::nullopt;
  const screening seen = screen{approx}.run(false);
  if (seen.sign > 0) return S{0};
  if (!(seen.floor > approximation_margin)) return std::nullopt;
  const number::tracked gap = bracket_distance(approx, seen);
  if (!gap.sign_is_certain()) return std::nullopt;
  if (gap.value < 0) return S{0};
  return scalar_policy<S>::round_if_certain(squared ? gap * gap : gap, mode);
}

/// For shapes that are apart.
template <Scalar S>
measured<S> measure_distance(const core_pair<S, d3>& cores, bool squared, rounding mode) {
  return measure_pair<S>({.cores = cores}, contact_task{0}, true,
                         [&](auto& read) { return read.distance(squared, mode); });
}

template <Scalar S>
measured<S> distance_of(const core_pair<S, d3>& cores, bool squared, rounding mode) {
  source<S> pair{cores};
  if constexpr (RoundsQuickly<S>) {
    if (const auto found = quick_distance(pair, squared, mode)) return {*found};
  }
  return depth_sign(pair, false, -1) < 0 ? measure_distance(cores, squared, mode) : measured<S>{};
}

/// `finish(reader, side, slot)` for one side's nearest point, given the sign of the depth.
template <Scalar S, class Finish>
auto nearest_on(const core_pair<S, d3>& cores, int sign, int own, const Finish& finish) {
  const int side = side_for(cores, own);
  const auto read = [&](auto& numbers) { return finish(numbers, side, point_slot(side)); };
  if (sign > 0)
    return measure_pair<S>({.cores = cores}, common_task{side_for(cores, 0)}, false, read);
  return measure_pair<S>({.cores = cores}, contact_task{}, sign < 0, read);
}

template <Scalar S, class Reader>
measured<S> read_depth(Reader& read, const finding<S, d3>& found) {
  return found.depth_sign == 0 ? measured<S>{} : read.length(0);
}

template <Scalar S>
result<contact_point<S, d3>> contact_of(const finding<S, d3>& found, bool witnesses) {
  const auto finish = [&](auto& read) -> result<contact_point<S, d3>> {
    const measured<S> depth = read_depth(read, found);
    contact_point<S, d3> out{depth.value, depth.saturated, read.normal(normal_slot)};
    for (int own = 0; witnesses && own < 2; ++own) {
      const auto place = read.witness_on(side_for(found.cores, own));
      if (!place) return place.error();
      (own == 0 ? out.on_a : out.on_b) = *place;
    }
    return out;
  };
  return measure_pair(found, contact_task{witnesses ? 3 : 1, !found.by_plane},
                      !found.members.holds_target, finish);
}

template <Scalar S>
result<contact_manifold<S, d3>> manifold_of(const finding<S, d3>& found) {
  const auto a = static_cast<std::size_t>(side_for(found.cores, 0));
  const std::size_t b = 1 - a;
  const bool has_margin = sign(found.cores.margin) > 0;
  const auto plainly = [](const anchor<S, d3>& p) {
    return anchor<S, d3>{p.frame(), p.local(), {}, p.beyond()};
  };
  const auto finish = [&](auto& read) -> result<contact_manifold<S, d3>> {
    contact_manifold<S, d3> out{read_depth(read, found), read.normal(normal_slot)};
    for (std::size_t slot = manifold_task::first_slot; slot < read.found().size();
         slot += manifold_task::slots_each) {
      const auto on_a = read.anchor_on(static_cast<int>(a), slot + 1 + 3 * a);
      const auto on_b = read.anchor_on(static_cast<int>(b), slot + 1 + 3 * b);
      if (!on_a || !on_b) return errc::out_of_range;
      const int* const tags = &read.found().tags[4 * out.size];
      const measured<S> depth =
          found.depth_sign == 0 && !has_margin ? measured<S>{} : read.length(slot);
      out.storage[out.size++] = {depth,
                                 plainly(*on_a),
                                 plainly(*on_b),
                                 {tags[2 * a], tags[2 * a + 1], tags[2 * b], tags[2 * b + 1]}};
      for (std::size_t i = out.size - 1; i > 0 && out.storage[i].id < out.storage[i - 1].id; --i)
        std::swap(out.storage[i], out.storage[i - 1]);
    }
    return out;
  };
  return measure_pair(found, manifold_task{found.depth_sign >= 0, has_margin},
                      !found.members.holds_target, finish);
}

}  // namespace GRAZE_PER_TARGET::detail::curved
