// The normal of least overlap: first among all pairings in doubles, then among the few that are
// left in as many bits as it takes.
#pragma once

#include <graze/query/curved/candidate_search.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

inline way<coarse> deepest(const view<coarse>& seen, shortlist& list) {
  return search_candidates(seen, list);
}

template <class T>
GRAZE_NOINLINE way<T> deepest(const view<T>& seen, shortlist& list) {
  const triple<coarse> shift = roughly(seen.shift);
  if (extent(shift - list.shift) > shortlist_margin / 64) {
    view<coarse> rough{*seen.approx, coarse_bits};
    if (seen.first_lean) rough.first_lean = roughly(*seen.first_lean);
    rough.move_to(shift);
    search_candidates(rough, list);
  }
  best_way sink{seen, list};
  for (std::size_t i = 0; i < list.size && !list.overflowed; ++i) {
    // A search from scratch covers the lead before it.
    const lead* const next = i + 1 < list.size ? &list.leads[i + 1] : nullptr;
    if (next == nullptr || next->steady || next->both != list.leads[i].both)
      proposer{seen, sink, list.leads[i]}.run();
  }
  if (!sink.found()) {
    const sieve nearby{*seen.approx, list.normal, shift};
    static_cast<void>(any_pairing(*seen.approx->pair, [&](const pairing& both) {
      if (!nearby.is_far(both, list.limit)) proposer{seen, sink, lead{both}}.run();
      return false;
    }));
  }
  // A pairing that lost may have had its own close calls, which do not matter.
  seen.close_call = sink.contested();
  return sink.best;
}

}  // namespace GRAZE_PER_TARGET::detail::curved
