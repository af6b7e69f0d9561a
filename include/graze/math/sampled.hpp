// The lazy range f(0), f(1), ..., behind arcs and designed paths.
#pragma once

#include <graze/concepts/target.hpp>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <concepts>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// Up to here a float holds every whole number, so every scalar that has the range counts alike.
inline constexpr int most_segments = 1 << 24;

template <std::regular_invocable<int> F>
using sampled_view = ranges::transform_view<ranges::iota_view<int, int>, F>;

template <std::regular_invocable<int> F>
constexpr sampled_view<F> sampled(int count, F f) {
  return {ranges::iota_view<int, int>{0, count}, std::move(f)};
}

}  // namespace GRAZE_PER_TARGET::detail
