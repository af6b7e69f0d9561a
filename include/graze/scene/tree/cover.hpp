// Boxes of doubles that hold shapes of any scalar. They only rule objects out.
//
// Every end is moved outward by far more than the tests on covers can lose, and no number comes
// near overflow. So those tests are sound in any rounding mode, fused, flushed or regrouped.
#pragma once

#include <graze/scene/rough.hpp>
#include <graze/shape/aabb.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <limits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

/// Sizes outside this range are not told apart.
inline constexpr double least = 0x1p-120;
inline constexpr double most = 0x1p120;
/// Stands for infinity: it exceeds any product of three sizes.
inline constexpr double endless = 0x1p400;
/// 64 roundings.
inline constexpr double leeway = 64 * number::roundoff;

inline constexpr auto rough = [](const auto& x) { return detail::rough(x, 2 * most); };

template <std::size_t N>
using coordinates = rough_vec<N>;

template <std::size_t N>
double sum_of_sizes(const coordinates<N>& v) {
  double sum = 0;
  for (const double x : v) sum += number::absolute(x);
  return sum;
}

/// More than the number that x is the rough form of.
inline double above(double x) {
  if (x > most) return endless;
  const double held = std::max(x, -most);
  return held + (number::absolute(held) * leeway + least);
}

template <std::size_t N>
struct cover {
  /// How far it reaches along each axis, then against each.
  std::array<double, 2 * N> reach{};

  [[nodiscard]] double low(std::size_t k) const { return -reach[N + k]; }
  [[nodiscard]] double high(std::size_t k) const { return reach[k]; }

  static cover everything() {
    cover out;
    out.reach.fill(endless);
    return out;
  }

  friend cover joined(cover a, const cover& b) {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 2 * N; ++i) a.reach[i] = std::max(a.reach[i], b.reach[i]);
    return a;
  }

  friend bool operator==(const cover&, const cover&) = default;
};

template <std::size_t N>
cover<N> grown(cover<N> box, double margin) {
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 2 * N; ++i) box.reach[i] += margin;
  return box;
}

template <Scalar S, Dimension D>
cover<D::size> cover_of(const aabb<S, D>& box) {
  cover<D::size> out;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < D::size; ++k) {
    const S& low = box.min()[k];
    const S& high = box.max()[k];
    out.reach[k] = is_range_end(high, false) ? endless : above(rough(high));
    out.reach[D::size + k] = is_range_end(low, true) ? endless : above(-rough(low));
  }
  return out;
}

/// What a measurement was before it was rounded lies between these.
struct bracket {
  double low;
  double high;
};

/// For a measurement that is not negative.
template <Scalar S>
bracket bracket_of(const measured<S>& x) {
  const double value = rough(x.value);
  double step = 0;
  if constexpr (Ieee<S>) {
    step = value * static_cast<double>(std::numeric_limits<S>::epsilon());
  } else {
    step = rough(scalar_policy<S>::spacing(x.value));
  }
  return {-above(step - value), x.saturated ? endless : above(value + step)};
}

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
