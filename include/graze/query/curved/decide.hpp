// The curved decisions: the screen first, where the scalar has a filter; then an enclosure of the
// depth; and then the verdict.
#pragma once

#include <graze/query/curved/least_overlap.hpp>
#include <graze/query/curved/verdict.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// Lends a geometry an arena for as long as it lives.
class workspace {
 public:
  explicit workspace(geometry& pair) : pair_(&pair) { pair.home = &room_; }
  workspace(const workspace&) = delete;
  workspace& operator=(const workspace&) = delete;
  ~workspace() { pair_->home = nullptr; }

 private:
  geometry* pair_;
  number::stack_arena<> room_;
};

/// `ask(verdict, approximation)`. It is out of line, since the arena is large.
template <class Ask>
GRAZE_NOINLINE auto with_verdict(geometry& pair, const question& asked, int enough,
                                 const Ask& ask) {
#ifdef GRAZE_COUNT_STAGES
  ++escalations;
#endif
  const workspace room{pair};
  approximate_pair approx{pair, asked.swept};
  approx.approximate_surely();
  verdict exact{approx, asked, enough};
  return ask(exact, approx);
}

/// As `depth_sign`. A sweep that starts at rest is mostly kept off B by the same normal.
template <number::Tracked T>
GRAZE_NOINLINE std::optional<int> enclosed_sign(const approximate_pair& approx,
                                                candidate_search& search, bool swept, int enough) {
  arithmetic<T> numbers{nullptr};
  const view<T> seen{approx, numbers};
  const way<T> out = least_overlap(seen, search);
  const T depth = out.overlap + seen.reach;
  const auto sign = numbers.doubt ? std::nullopt : known_sign(depth);
  if (!swept || sign.value_or(1) > 0) return sign;
  const auto last = known_sign(depth + most(dot(out.normal, seen.read({datum::motion})), T{}));
  return last.value_or(1) <= enough ? last : std::nullopt;
}

GRAZE_NOINLINE inline std::optional<int> enclosed_sign(geometry& pair, bool swept, int enough) {
  const workspace room{pair};
  approximate_pair approx{pair, false};
  if (!approx.approximate_thoroughly()) return std::nullopt;
  candidate_search search{approx};
  const auto found = enclosed_sign<tracked>(approx, search, swept, enough);
  return found ? found : enclosed_sign<tracked_quad>(approx, search, swept, enough);
}

/// The sign of the depth; or, once it is known to be `enough` or lower, any such sign.
GRAZE_NOINLINE inline int depth_sign(geometry& pair, bool swept, int enough) {
  if (approximate_pair approx{pair, swept}; pair.approximate(approx)) {
    if (const int sign = screen{approx}.run(true).sign; sign != 0) return sign;
  }
  if (const auto sign = enclosed_sign(pair, swept, enough)) return *sign;
  return with_verdict(pair, {swept}, enough, [](verdict& exact, const approximate_pair& approx) {
    return exact.find(screen{approx}.run(false));
  });
}

/// For a bounded inner shape.
inline bool holds(geometry& pair, int inner) {
  return with_verdict(pair, {false, inner}, -1,
                      [](verdict& exact, const approximate_pair&) { return exact.holds_inner(); });
}

/// The sign of how far A reaches behind a facet of B.
GRAZE_NOINLINE inline int reach_behind(geometry& pair, const facet& f, bool flipped) {
  if (approximate_pair approx{pair, false}; pair.approximate(approx)) {
    const auto edge = [&](int j) { return rough_edge(approx, {f.vertex, j}); };
    const triple<coarse> across = cross(edge(f.first), edge(f.second));
    const triple<coarse> n = flipped ? across : -across;
    const coarse depth =
        approx[0].reach(n) - dot(n, approx.vertex(f.vertex)) + length(n) * approx.reach;
    // The normal is not of unit length, and its error goes with that of the edges.
    const coarse margin = (extent(edge(f.first)) + extent(edge(f.second)) + approximation_margin) *
                          approximation_margin;
    if (abs(depth) > margin) return sign_of(depth);
  }
  return with_verdict(pair, {}, -1, [&](verdict& exact, const approximate_pair&) {
    return exact.past_facet(f, flipped);
  });
}

}  // namespace GRAZE_PER_TARGET::detail::curved
