// GJK on a sketch, and the two things that it can prove: a plane between the shapes, and a point
// that both hold.
#pragma once

#include <graze/query/quick/simplex.hpp>

#include <cstddef>
#include <optional>

namespace graze::detail::quick {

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

template <Scalar S, Dimension D>
GRAZE_NOINLINE approach<D::size> close_in(sketch<S, D>& pair, content_with wanted) {
  auto n = pair.middle();
  auto next = pair.lowest(n);
  approach<D::size> out{simplex<D::size>{next}};
  for (int step = 0; step < most_steps; ++step) {
    const coarse level = dot(n, next.at);
    if (wanted.apart && surely_clears(level, n, pair.reach, pair.span()) && pair.is_sure_of(n)) {
      out.sign = 1;
      break;
    }
    if (step > 0 && (out.held.has(next) || !out.held.add(next))) {
      out.floor = level.value;
      break;
    }
    if (wanted.overlapping && surely_overlaps(out.held, pair.reach, pair.span())) out.sign = -1;
    if (out.sign != 0 || out.held.is_full()) break;
    n = out.held.normal;
    next = pair.lowest(n);
  }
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

}  // namespace graze::detail::quick
