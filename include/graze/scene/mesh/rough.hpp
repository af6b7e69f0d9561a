// Frames and limits in doubles, for the tests that skip parts of a mesh's tree.
//
// Those tests only ever keep too much. Each pads its query by `rough_slack` times the sum of all
// the magnitudes that it reads. Its few dozen roundings, in any mode or grouping, come to less than
// a tenth of that. Magnitudes lie between 1 / `rough_limit` and `rough_limit`, so nothing overflows
// and an underflow is lost in the padding. Outside that range a test keeps everything.
#pragma once

#include <graze/linear/pose.hpp>
#include <graze/number/floating.hpp>
#include <graze/scene/rough.hpp>
#include <graze/shape/traversal.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

inline constexpr double rough_slack = 0x1p-42;

template <std::size_t N>
double rough_size(const rough_vec<N>& v) {
  double out = 0;
  for (const double x : v) out = std::max(out, number::absolute(x));
  return out;
}

/// A limit for a search, from a value that was rounded up.
template <Scalar S>
double limit_from(const measured<S>& x) {
  const double value = rough(x.value);
  if (x.saturated || value >= rough_limit) return no_limit;
  return number::absolute(value) * (1 + rough_slack) + 0x1p-450;
}

/// Where a tree's boxes are: a stored b stands for position + turn·(center + scale·b).
template <std::size_t N>
struct rough_frame {
  rough_vec<N> position{};
  rough_vec<N> center{};
  rough_vec<N> scale{};
  /// The turn's columns, if `turned`.
  std::array<rough_vec<N>, N> axes{};
  bool turned = false;
  /// No coordinate of center + scale·b is larger. At `rough_limit`, the frame is unknown.
  double reach = 0;

  /// Makes axis k hold the values from low to high. It counts from the one nearest to zero, so that
  /// floats lose least.
  void fit(std::size_t k, double low, double high) {
    center[k] = std::clamp(0.0, low, high);
    scale[k] = std::max({-low, high, 1 / rough_limit});
    reach = std::max(reach, scale[k]);
  }

  /// Of a mesh's tree, with one scale for all axes so that areas compare.
  static rough_frame round(const rough_vec<N>& low, const rough_vec<N>& high) {
    rough_frame out;
    for (std::size_t k = 0; k < N; ++k) out.fit(k, low[k], high[k]);
    out.scale.fill(out.reach);
    return out;
  }

  /// The floats that a node stores below and above a value on axis k. The pad exceeds what the
  /// conversion can lose, and keeps them normal.
  [[nodiscard]] std::array<float, 2> stored(std::size_t k, double value) const {
    const double x = (value - center[k]) / scale[k];
    const double pad = number::absolute(x) * 0x1p-22 + 0x1p-60;
    return {static_cast<float>(x - pad), static_cast<float>(x + pad)};
  }

  /// The frame of an instance of the mesh that has this one.
  template <Scalar S, Dimension D>
  [[nodiscard]] rough_frame placed(const pose<S, D>& frame, const vec<S, D>& stretch) const {
    rough_frame out{.position = rough(frame.position()), .turned = !frame.rotation().is_identity()};
    const rough_vec<N> factor = rough(stretch);
    for (std::size_t k = 0; k < N; ++k) {
      out.center[k] = center[k] * factor[k];
      out.scale[k] = scale[k] * factor[k];
    }
    out.reach = reach * rough_size(factor);

    const auto& q = frame.rotation();
    const rough_vec<4> parts{rough(q.w()), rough(q.x()), rough(q.y()), rough(q.z())};
    if (std::max(reach, rough_size(factor)) >= rough_limit || rough_size(parts) < 1 / rough_limit) {
      return {.reach = rough_limit};
    }
    const auto [w, x, y, z] = parts;
    const double two = 2 / (w * w + x * x + y * y + z * z);
    const std::array<rough_vec<3>, 3> columns{
        {{1 - two * (y * y + z * z), two * (x * y + w * z), two * (x * z - w * y)},
         {two * (x * y - w * z), 1 - two * (x * x + z * z), two * (y * z + w * x)},
         {two * (x * z + w * y), two * (y * z - w * x), 1 - two * (x * x + y * y)}}};
    for (std::size_t k = 0; k < N; ++k) std::copy_n(columns[k].begin(), N, out.axes[k].begin());
    return out;
  }

  /// A world vector in the frame's axes. If `spread`, the half extents of a box with these.
  [[nodiscard]] rough_vec<N> local(const rough_vec<N>& v, bool spread = false) const {
    if (!turned) return v;
    rough_vec<N> out{};
    for (std::size_t k = 0; k < N; ++k) {
      for (std::size_t i = 0; i < N; ++i) {
        out[k] += (spread ? number::absolute(axes[k][i]) : axes[k][i]) * v[i];
      }
    }
    return out;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
