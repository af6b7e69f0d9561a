#pragma once

#include <graze/linear/vec.hpp>

namespace graze {

/// The points with bottom ≤ y ≤ top, which may be a single plane. Queries refuse a top below the
/// bottom as `negative_size`.
template <Scalar S>
struct slab {
  S bottom{};
  S top{};

  friend bool operator==(const slab&, const slab&) = default;
};

template <Scalar S>
slab(S, S) -> slab<S>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
constexpr errc check_slab(const slab<S>& layer) {
  if (!all_finite(layer.bottom, layer.top)) return errc::not_finite;
  return less(layer.top, layer.bottom) ? errc::negative_size : errc{};
}

}  // namespace GRAZE_PER_TARGET::detail
