// A common point of shapes that penetrate.
//
// Where only the radii overlap, it lies between the nearest points as for straight shapes. Where
// the cores do, A backs away from B's middle or least vertex until they only touch. The mean of
// that touching point and A's middle, weighted by the distances, then lies in both.
#pragma once

#include <graze/query/curved/travel.hpp>
#include <graze/query/curved/witness.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

struct common_point {
  const approximate_pair& approx;
  candidate_search& search;
  /// The side that the caller named first.
  int first_side = 0;

  template <Measuring T>
  GRAZE_NOINLINE triple<T> find(view<T>& seen) {
    if (seen.sign(seen.reach) == 0) return within(seen);
    // A search in other numbers may have set A travelling.
    seen.travels = false;
    search.stand_still();
    const way<T> out = least_overlap(seen, search);
    if (seen.sign(out.overlap) > 0) return within(seen);
    const witness nearest{seen, out};
    const T& radius = seen[first_side].radius;
    const auto own = static_cast<std::size_t>(first_side);
    if (seen.sign(out.overlap + radius) >= 0) return nearest.points[1 - own];
    return nearest.points[own] + out.normal * (first_side == 0 ? radius : -radius);
  }

 private:
  [[nodiscard]] exact_vector middle(int side) const {
    const exact_vector sum =
        approx.pair->exact({datum::vertex, side, 0}) + approx.pair->exact({datum::vertex, side, 1});
    return {sum.a, shifted(sum.d, 1)};
  }

  /// By x, then y, then z.
  [[nodiscard]] exact_vector least_vertex() const {
    int best = 0;
    for (int i = 1; i < approx.b().vertices; ++i) {
      const triple<dyadic> step = approx.pair->exact({datum::edge, 1, best, i}).a;
      const std::size_t k = sign_of(step.x) != 0 ? 0 : sign_of(step.y) != 0 ? 1 : 2;
      if (sign_of(step[k]) < 0) best = i;
    }
    return approx.pair->exact({datum::vertex, 1, best});
  }

  template <Measuring T>
  GRAZE_NOINLINE triple<T> within(view<T>& seen) {
    const triple<T> center = seen.converted(middle(0), approx.power);
    const exact_vector toward =
        (approx.b().kind != form::straight ? middle(1) : least_vertex()) - middle(0);
    if (is_null(toward.a)) return center;
    seen.head_along(toward);
    search.head_along(toward);
    // Only an endless B needs more, and the caller knows that it does not hold A's middle.
    int away = bounded_travel;
    for (; approx.b().directions > 0; away *= 2) {
      seen.move_to((*seen.numbers)(dyadic{-1, away}));
      if (seen.sign(least_overlap(seen, search).overlap) < 0 || seen.in_doubt()) break;
    }
    if (seen.in_doubt()) return center;
    const way<T> out = traveller{approx, search, {-1, away}, {}, false}.arrive(seen);
    const T apart = shifted(seen.one, magnitude_of(toward) - approx.power);
    if (seen.in_doubt()) return center;
    const triple<T> on_a = witness{seen, out}.points[0] - seen.shift;
    return (on_a * apart - center * seen.gone) * (seen.one / (apart - seen.gone));
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
