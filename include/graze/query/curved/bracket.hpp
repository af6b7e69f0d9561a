// Proves a distance from the approximation alone: the gap along any normal is no longer, and no
// difference of the shapes is shorter. That nearly always settles its rounding to 32 bits or so.
#pragma once

#include <graze/number/tracked.hpp>
#include <graze/query/curved/candidate_search.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// More than the error of either bound. Read from stored numbers, an approximation's coordinates
/// are off by less than 256 roundings and its axes by less than 64, so a point of a shape is within
/// 2^-43.
inline constexpr double bracket_error = 0x1p-41;

/// The length of a difference on the face that lies lowest along n. A slight tilt picks the corners
/// of a flat face, and moves a point of a curved one by only its square.
inline coarse shortest_on_face(const screen& shapes, const triple<coarse>& n, coarse enough) {
  simplex held = simplex::of(shapes.difference(n));
  for (int step = 0; step < 8 && held.size < 4 && held.gap_squared() > square(enough); ++step) {
    const triple<coarse> tilt = unit(radial(held.nearest, n)) * coarse{0x1p-23};
    const simplex next = held.with(shapes.difference(n + tilt));
    if (!(next.gap_squared() < held.gap_squared())) break;
    held = next;
  }
  return length(held.nearest);
}

/// For bounded shapes that the screen found to be apart without their radii. It is negative if the
/// radii overlap.
GRAZE_NOINLINE inline number::tracked bracket_distance(const approximate_pair& approx,
                                                       const screening& seen) {
  const auto gap_along = [&](const triple<coarse>& n) {
    return approx.floor(n) - approx[0].reach(n);
  };
  triple<coarse> n = seen.normal;
  coarse low = gap_along(n);
  // The screen's first guess is right for a point.
  if (approx.b().vertices > 1) {
    shortlist list;
    const view<coarse> whole{approx, coarse_bits};
    const triple<coarse> best = unit(candidate_search{whole, list, seen}.run().normal);
    if (const coarse own = gap_along(best); own > low) {
      n = best;
      low = own;
    }
  }
  const coarse high = shortest_on_face(screen{approx}, n, low + bracket_error);
  const double scale = number::power_of_two(approx.power);
  number::tracked out;
  out.value = ((low + high).value / 2 - approx.reach) * scale;
  out.slip = (abs(high - low).value / 2 + bracket_error) * scale;
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
