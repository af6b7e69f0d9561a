// Rounds a `quad` through the scalar's filter, with no long arithmetic.
#pragma once

#include <graze/query/curved/lifters.hpp>
#include <graze/query/curved/solid.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <class S>
concept RoundsQuickly =
    has_filter<S> && requires { scalar_policy<S>::round_if_certain({}, rounding::nearest); };

/// The coordinates of an anchor that need no rounding from a `quad`: each one's two terms.
template <Scalar S>
using known_parts = std::array<std::optional<std::array<S, 2>>, 3>;

/// Each `error` is a power of two that bounds one. The answers only stand if it is not in `doubt`
/// afterwards, as it is near a tie and past the range.
template <RoundsQuickly S>
struct quick_rounding {
  using V = vec<S, d3>;

  static constexpr floating_lifter<S, quad> lift{};

  bool doubt = false;

  GRAZE_NOINLINE S scalar(const quad& x, int error, rounding mode = rounding::nearest) {
    number::tracked nearby;
    nearby.value = to_double(x);
    nearby.slip = number::absolute(nearby.value) * 2 * number::roundoff +
                  number::estimate{1, most(error, -400)}.clamped();
    const auto out = scalar_policy<S>::round_if_certain(nearby, mode);
    doubt = doubt || !out;
    return out.value_or(S{0});
  }

  V vector(const triple<quad>& v, int error) {
    V out;
    for (std::size_t i = 0; i < 3; ++i) out[i] = scalar(v[i], error);
    return out;
  }

  /// For a place that counts from the frame's position, in the frame's axes.
  GRAZE_NOINLINE anchor<S, d3> anchor_in(const pose<S, d3>& frame, const triple<quad>& place,
                                         int error, const known_parts<S>& known = {}) {
    doubt = doubt || !(extent(roughly(place)) < number::estimate{1, error + 116}.clamped());
    constexpr int finer = -remainder_power<S>();
    V local, remainder;
    for (std::size_t i = 0; i < 3; ++i) {
      const auto& terms = known[i];
      local[i] = terms ? terms->front() : scalar(place[i], error + 2);
      remainder[i] = terms ? terms->back()
                           : scalar(shifted(place[i] - lift(local[i]), finer), error + 2 + finer);
    }
    return {frame, local, remainder};
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
