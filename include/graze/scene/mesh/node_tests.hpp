// Lower bounds on the time and the distance from a query to a node's boxes. rough.hpp says why
// they are safe.
#pragma once

#include <graze/scene/mesh/hierarchy.hpp>
#include <graze/shape/aabb.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A padded box in a frame's axes, less the frame's centre.
template <std::size_t N>
struct rough_box {
  rough_vec<N> middle{};
  rough_vec<N> half{};
  /// The sum of the magnitudes behind it.
  double size = 0;

  /// `travel` is how far it will move on any axis, if that has a bound.
  rough_box(const rough_frame<N>& frame, const rough_vec<N>& low, const rough_vec<N>& high,
            double travel = 0)
      : size(rough_size(low) + rough_size(high) + rough_size(frame.position) + frame.reach +
             travel + 1 / rough_limit) {
    for (std::size_t k = 0; k < N; ++k) {
      middle[k] = (low[k] + high[k]) / 2 - frame.position[k];
      half[k] = (high[k] - low[k]) / 2;
    }
    middle = frame.local(middle);
    half = frame.local(half, true);
    for (std::size_t k = 0; k < N; ++k) {
      middle[k] -= frame.center[k];
      half[k] += size * rough_slack;
    }
  }

  [[nodiscard]] bool is_known() const { return size < rough_limit; }
};

/// An end that is missing or at the range's limit is infinite: it is put beyond the mesh.
template <Scalar S, Dimension D>
rough_box<D::size> rough_window(const rough_frame<D::size>& frame,
                                const std::optional<aabb<S, D>>& window, double travel = 0) {
  const double beyond = rough_size(frame.position) + 2 * (frame.reach + travel);
  rough_vec<D::size> low{};
  rough_vec<D::size> high{};
  for (std::size_t k = 0; k < D::size; ++k) {
    low[k] = window ? rough(window->min()[k]) : -beyond;
    high[k] = window ? rough(window->max()[k]) : beyond;
    if (window && is_range_end(window->min()[k], true)) low[k] = std::min(-beyond, high[k]);
    if (window && is_range_end(window->max()[k], false)) high[k] = std::max(beyond, low[k]);
  }
  return {frame, low, high, travel};
}

/// Rates a box by the time at which a moving one enters it. By default it keeps everything.
template <std::size_t N>
class beam {
 public:
  beam() = default;

  /// `step` is in the frame's axes. If it is `endless`, it must not be zero.
  beam(const rough_frame<N>& frame, const rough_box<N>& start, const rough_vec<N>& step = {},
       bool endless = false) {
    const double pace = endless ? rough_size(step) : start.size;
    if (!start.is_known() || pace < 1 / rough_limit) return;
    // A drift this slow stays within the padding for as long as a hit is possible.
    const double least = pace * 0x1p-60;
    for (std::size_t k = 0; k < N; ++k) {
      const double slowness = 1 / (number::absolute(step[k]) < least ? least : step[k]);
      const double early = start.half[k] * number::absolute(slowness);
      rate_[k] = frame.scale[k] * slowness;
      enter_[k] = start.middle[k] * slowness + early;
      leave_[k] = start.middle[k] * slowness - early;
      near_[k] = 2 * k + (rate_[k] < 0 ? 1 : 0);
    }
  }

  /// Of a point that goes from a to b by time 1, both in the world.
  static beam between(const rough_frame<N>& frame, const rough_vec<N>& a, rough_vec<N> b) {
    const double travel = rough_size(b);
    for (std::size_t k = 0; k < N; ++k) b[k] -= a[k];
    return {frame, {frame, a, a, travel}, frame.local(b)};
  }

  /// Keeps the lanes that are met by time `limit`.
  [[nodiscard]] mesh_ranks rate(const mesh_node<N>& node, double limit) const {
    mesh_ranks out{};
    auto& [kept, keys] = out;
#if defined(__SSE2__) && !defined(GRAZE_PORTABLE_LANES)
    // The compiler's own vector code sends the floats through memory.
    // NOLINTBEGIN(portability-simd-intrinsics)
    GRAZE_UNROLL
    for (std::size_t i = 0; i < mesh_lanes; i += 2) {
      __m128d first = _mm_setzero_pd();
      __m128d last = _mm_set1_pd(limit);
      GRAZE_UNROLL
      for (std::size_t k = 0; k < N; ++k) {
        const auto time = [&](std::size_t row, double start) {
          const __m128d ends = _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadu_si64(&node.ends[row][i])));
          return ends * rate_[k] - start;
        };
        first = _mm_max_pd(first, time(near_[k], enter_[k]));
        last = _mm_min_pd(last, time(near_[k] ^ 1, leave_[k]));
      }
      _mm_storeu_pd(&keys[i], first);
      kept |= static_cast<unsigned>(_mm_movemask_pd(_mm_cmple_pd(first, last))) << i;
    }
    // NOLINTEND(portability-simd-intrinsics)
#else
    for (std::size_t i = 0; i < mesh_lanes; ++i) {
      double last = limit;
      for (std::size_t k = 0; k < N; ++k) {
        keys[i] = std::max(keys[i], double{node.ends[near_[k]][i]} * rate_[k] - enter_[k]);
        last = std::min(last, double{node.ends[near_[k] ^ 1][i]} * rate_[k] - leave_[k]);
      }
      kept |= (keys[i] <= last ? 1U : 0U) << i;
    }
#endif
    return out;
  }

 private:
  rough_vec<N> rate_{};
  rough_vec<N> enter_{};
  rough_vec<N> leave_{};
  std::array<std::size_t, N> near_{};
};

/// Rates a box by its squared distance from another.
template <std::size_t N>
struct distance_test {
  rough_vec<N> scale;
  rough_box<N> from;

  [[nodiscard]] mesh_ranks rate(const mesh_node<N>& node, double limit) const {
    mesh_ranks out{};
    auto& [kept, keys] = out;
    for (std::size_t k = 0; k < N && from.is_known(); ++k) {
      for (std::size_t i = 0; i < mesh_lanes; ++i) {
        const double a = double{node.ends[2 * k][i]} * scale[k] - from.middle[k];
        const double b = double{node.ends[2 * k + 1][i]} * scale[k] - from.middle[k];
        const double gap = std::max(std::max(std::min(a, b), -std::max(a, b)) - from.half[k], 0.0);
        keys[i] += gap * gap;
      }
    }
    for (std::size_t i = 0; i < mesh_lanes; ++i) kept |= (keys[i] <= limit ? 1U : 0U) << i;
    return out;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
