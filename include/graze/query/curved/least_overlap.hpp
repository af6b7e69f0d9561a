// The normal of least overlap, among those of the pairings on the shortlist.
#pragma once

#include <graze/query/curved/best_way.hpp>
#include <graze/query/curved/candidate_search.hpp>
#include <graze/query/curved/witness.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// A vertex that lies on the other shape's rim, among those of the leads.
GRAZE_NOINLINE inline std::optional<triple<lazy_real>> vertex_on_rim(const view<lazy_real>& seen,
                                                                     const shortlist& list) {
  for (const lead& from : list.leads) {
    const auto& [a, b] = from.both;
    const int side = a.kind == feature::rim ? 0 : 1;
    const feature &rim = side == 0 ? a : b, &corner = side == 0 ? b : a;
    if (rim.kind != feature::rim || corner.kind != feature::vertex) continue;
    const triple<lazy_real> p = seen.vertex(1 - side, corner.i), offset = p - seen[side].end(rim.i);
    if (sign_of(dot(offset, seen[side].line)) == 0 &&
        sign_of(length_squared(offset) - seen[side].disc * seen[side].disc) == 0)
      return p;
  }
  return std::nullopt;
}

/// A tie with a root is slow to show. So the simpler normals go first, and get the chance to prove
/// themselves. One that does is the answer, unless the shapes touch at a corner with other normals.
GRAZE_NOINLINE inline way<lazy_real> least_exactly(const view<lazy_real>& seen,
                                                   const shortlist& list) {
  using T = lazy_real;
  best_way<T> sink{seen, list};
  const auto offer = [&](const triple<T>& n, const lead& from) { sink.offer(n, from); };
  std::optional<triple<T>> touch;
  const auto is_proven = [&](const way<T>& out) {
    if (sign_of(out.overlap) > 0) return false;
    const witness<T> found{seen, out};
    if (found.faces_meet(out)) touch = found.points[0];
    return touch.has_value();
  };

  const bool is_simple = seen.gone.depth() < number::formula_graph::long_root_depth;
  if (const auto corner = is_simple ? vertex_on_rim(seen, list) : std::nullopt) {
    for (const lead& from : list.leads) {
      proposer<T> normals{seen, list, from, offer};
      degree_of(seen, from.both) == 0 ? normals.run() : normals.run_touching(*corner);
    }
    if (sink.best && sign_of(sink.best->overlap) == 0) return *sink.best;
    sink.best.reset();
  }

  int done = -1;
  for (const int degree : {0, 4, 8}) {
    const auto is_next = [&](const lead& from) { return degree_of(seen, from.both) == degree; };
    const auto offer_all = [&] {
      for (const lead& from : list.leads) {
        if (is_next(from)) proposer<T>{seen, list, from, offer}.run();
      }
    };
    const std::optional<way<T>> simpler = is_simple ? sink.best : std::nullopt;
    if (!simpler || !seen.numbers->graph.runs_quickly(offer_all)) {
      if (simpler) sink.best = simpler;
      if (simpler && is_proven(*simpler)) break;
      offer_all();
    }
    done = degree;
  }
  if (touch && sign_of(sink.best->overlap) == 0) {
    for (const lead& from : list.leads) {
      if (degree_of(seen, from.both) > done)
        proposer<T>{seen, list, from, offer}.run_touching(*touch);
    }
  }
  return *sink.best;
}

/// Of the pair as the view has it now.
template <Measuring T>
GRAZE_NOINLINE way<T> least_overlap(const view<T>& seen, candidate_search& search) {
  const bool is_covered = search.cover(sharpened(seen.gone));
  if constexpr (view<T>::is_exact) {
    return least_exactly(seen, search.list);
  } else {
    seen.numbers->doubt = seen.in_doubt() || !is_covered;
    best_way<T> sink{seen, search.list};
    const auto offer = [&](const triple<T>& n, const lead& from) { sink.offer(n, from); };
    for (const lead& from : search.list.leads) {
      if (!seen.in_doubt()) proposer<T>{seen, search.list, from, offer}.run();
    }
    if (!sink.best) seen.numbers->doubt = true;
    return sink.best.value_or(way<T>{});
  }
}

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
