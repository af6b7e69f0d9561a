// The node tests of windows, moving shapes and paths, for a tree in any frame.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scene/mesh/node_tests.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Of a window that moves by to - from in each unit of time. If `endless`, from is zero.
template <Scalar S, Dimension D>
GRAZE_NOINLINE beam<D::size> beam_over(const rough_frame<D::size>& frame,
                                       const std::optional<aabb<S, D>>& window,
                                       const vec<S, D>& from, const vec<S, D>& to,
                                       bool endless = false) {
  const auto start = rough(from);
  auto step = rough(to);
  const double travel = rough_size(start) + rough_size(step);
  if (travel >= rough_limit) return {};
  for (std::size_t k = 0; k < D::size; ++k) step[k] -= start[k];
  if (!endless || is_zero(to)) {
    return {frame, rough_window(frame, window, travel), frame.local(step)};
  }
  // An open end of the window would have to outrun any time.
  if (!window || has_open_end(*window)) return {};
  return {frame, rough_window(frame, window), frame.local(step), true};
}

template <Path P, std::size_t N>
beam<N> beam_along(const rough_frame<N>& frame, const P& path) {
  const auto start = rough(start_of(path));
  if constexpr (Is<P, ray>) {
    const auto step = rough(path.direction());
    if (rough_size(step) >= rough_limit) return {};
    return {frame, {frame, start, start}, frame.local(step), !is_zero(path.direction())};
  } else {
    return beam<N>::between(frame, start, rough(path.b()));
  }
}

/// A limit for a search, from a time that was rounded to nearest.
template <Scalar S>
double limit_after(const measured<S>& t) {
  const double late = limit_from(t);
  return late < no_limit ? late + limit_from<S>({scalar_policy<S>::spacing(t.value)}) : no_limit;
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
