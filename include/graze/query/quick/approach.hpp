// GJK on a sketch, and the two things that it can prove: a plane between the shapes, and a point
// that both hold.
#pragma once

#include <graze/query/quick/simplex.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

/// Far more than a search that will succeed takes. After it comes the exact search.
inline constexpr int most_steps = 64;

/// The signs of a gap that end a search early.
struct content_with {
  bool apart;
  bool overlapping;
};

template <std::size_t N>
struct approach {
  simplex<N> held;
  /// Of the shapes' gap with their radii, if it is proved; else 0.
  int sign = 0;
  /// If the search ran to its end, the least level along `held.normal`, times its length.
  double floor = 0;
};

template <std::size_t N>
bool surely_overlaps(const simplex<N>& held, double reach, double span) {
  const double room = reach - slack_for(span);
  return (room > 0 && held.gap_squared < room * room) || held.surely_encloses(span);
}

/// For the `level` of the lowest difference along n.
template <std::size_t N>
bool surely_clears(coarse level, const column<coarse, N>& n, double reach, double span) {
  const coarse size = dot(n, n);
  return level > 0 && square(level) > square(coarse{reach + slack_for(span)}) * size &&
         size > 0x1p-600 && size < 0x1p760;
}

/// What still helps of the simplex at which the last search ended.
template <Scalar S, Dimension D>
GRAZE_NOINLINE simplex<D::size> resumed(sketch<S, D>& pair, const simplex_cache& last) {
  simplex<D::size> all{pair.corner_at(last.ids[0])};
  for (std::size_t k = 1; k < last.size && k <= D::size; ++k)
    all.corners.push(pair.corner_at(last.ids[k]));
  if (all.surely_encloses(pair.span())) return all;
  simplex<D::size> held{all.corners[0]};
  for (std::size_t k = 1; k < all.corners.size(); ++k) {
    if (!held.has(all.corners[k])) held.add(all.corners[k]);
  }
  return held;
}

template <std::size_t N>
void remember(simplex_cache& last, const approach<N>& found, const column<coarse, N>& n) {
  last.size = found.held.corners.size();
  for (std::size_t k = 0; k < last.size; ++k) last.ids[k] = found.held.corners[k].ids;
  last.is_parted = found.sign > 0;
  for (std::size_t k = 0; k < N; ++k) last.normal[k] = n[k].value;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE approach<D::size> close_in(sketch<S, D>& pair, content_with wanted) {
  simplex_cache* const last = pair.warm;
  const bool resumes = last != nullptr && last->size > 0 && !last->is_parted;
  auto n = pair.middle();
  if (last != nullptr && last->is_parted) {
    for (std::size_t k = 0; k < D::size; ++k) n[k] = last->normal[k];
    pair.start_at(last->ids[0]);
  }
  const auto clears = [&](coarse level) {
    return wanted.apart && surely_clears(level, n, pair.reach, pair.span()) && pair.is_sure_of(n);
  };
  approach<D::size> out{resumes ? resumed(pair, *last) : simplex<D::size>{pair.lowest(n)}};
  if (!resumes && clears(dot(n, out.held.normal))) out.sign = 1;
  for (int step = 0; out.sign == 0 && step < most_steps; ++step) {
    if (wanted.overlapping && surely_overlaps(out.held, pair.reach, pair.span())) out.sign = -1;
    if (out.sign != 0 || out.held.is_full()) break;
    n = out.held.normal;
    const auto next = pair.lowest(n);
    const coarse level = dot(n, next.at);
    if (clears(level)) {
      out.sign = 1;
    } else if (out.held.has(next) || !out.held.add(next)) {
      out.floor = level.value;
      break;
    }
  }
  if (last != nullptr) remember(*last, out, n);
  return out;
}

/// Whether the shapes penetrate, unless they are too near to touching to tell.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<bool> overlap(const core_pair<S, D>& cores) {
  if (!is_readable(cores)) return std::nullopt;
  sketch<S, D> pair{cores};
  const int sign = close_in(pair, {true, true}).sign;
  return sign == 0 ? std::nullopt : std::optional{sign < 0};
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
