// Designed arcs, for lobs and effects: they ease up to a peak, hang there, and ease into a fall.
#pragma once

#include <graze/math/sampled.hpp>
#include <graze/math/vectors.hpp>

#include <cstddef>
#include <span>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
constexpr void require_phases(const S& rise_end, const S& hang_end) {
  require_finite(rise_end, hang_end);
  if (sign(rise_end) < 0 || less(hang_end, rise_end) || less(S{1}, hang_end)) {
    raise(errc::outside_domain);
  }
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// With r = rise_end and h = hang_end: 0 outside (0, 1); peak·(1 - (1 - t/r)²) before r; peak until
/// h; then peak·(1 - ((t - h)/(1 - h))²). `outside_domain` unless 0 ≤ r ≤ h ≤ 1.
template <Scalar S>
constexpr S parabolic_y(const S& t, const detail::like<S>& peak, const detail::like<S>& rise_end,
                        const detail::like<S>& hang_end) {
  using detail::own;
  detail::require_finite(t, peak);
  detail::require_phases(rise_end, hang_end);
  if (detail::sign(t) <= 0 || !detail::less(t, S{1})) return S{0};
  const auto one = own(S{1});
  if (detail::less(t, rise_end)) {
    return stored(own(peak) * (one - number::square(one - own(t) / own(rise_end))));
  }
  if (!detail::less(hang_end, t)) return peak;
  const auto fallen = (own(t) - own(hang_end)) / (one - own(hang_end));
  return stored(own(peak) * (one - number::square(fallen)));
}

/// lerp(start, end, t), with `parabolic_y` added to its y.
template <Scalar S, Dimension D>
constexpr vec<S, D> parabolic_sample(const vec<S, D>& start, const vec<S, D>& end,
                                     const detail::like<S>& t, const detail::like<S>& peak,
                                     const detail::like<S>& rise_end,
                                     const detail::like<S>& hang_end) {
  using detail::own;
  vec<S, D> p = graze::lerp(start, end, t);
  p.y = stored(own(p.y) + own(graze::parabolic_y(t, peak, rise_end, hang_end)));
  return p;
}

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
struct parabola_sampler {
  vec<S, D> start;
  vec<S, D> end;
  S peak{};
  S rise_end{};
  S hang_end{};
  S segments{};

  constexpr vec<S, D> operator()(int i) const {
    const S t = stored(own(static_cast<S>(i)) / own(segments));
    return graze::parabolic_sample(start, end, t, peak, rise_end, hang_end);
  }
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// `parabolic_sample` at t = i/(count - 1), as a lazy random-access range. A single point is the
/// start. `out_of_range` for more than 2²⁴ segments or than S can count.
template <Scalar S, Dimension D>
constexpr auto parabolic_path(const vec<S, D>& start, const vec<S, D>& end,
                              const detail::like<S>& peak, const detail::like<S>& rise_end,
                              const detail::like<S>& hang_end, std::size_t count) {
  detail::require_finite(start, end, peak);
  detail::require_phases(rise_end, hang_end);
  if (count > detail::most_segments + 1) detail::raise(errc::out_of_range);
  const auto points = static_cast<int>(count);
  const auto segments = static_cast<S>(number::larger(points - 1, 1));
  return detail::sampled(
      points, detail::parabola_sampler<S, D>{start, end, peak, rise_end, hang_end, segments});
}

/// Fills `out` with a `parabolic_path` of its size.
template <Scalar S, Dimension D>
constexpr void parabolic_polyline(const vec<S, D>& start, const vec<S, D>& end,
                                  const detail::like<S>& peak, const detail::like<S>& rise_end,
                                  const detail::like<S>& hang_end,
                                  std::type_identity_t<std::span<vec<S, D>>> out) {
  auto slot = out.begin();
  for (const auto& p : graze::parabolic_path(start, end, peak, rise_end, hang_end, out.size())) {
    *slot++ = p;
  }
}

}  // namespace graze
