// Rounds a `quad` through the scalar's filter, with no long arithmetic.
#pragma once

#include <graze/query/curved/lifters.hpp>
#include <graze/query/curved/solid.hpp>

#include <cstddef>

namespace graze::detail::curved {

template <class S>
concept RoundsQuickly =
    has_filter<S> && requires { scalar_policy<S>::round_if_certain({}, rounding::nearest); };

/// Each `error` is a power of two that bounds one. The answers only stand if it is not in `doubt`
/// afterwards, as it is near a tie and past the range.
template <RoundsQuickly S>
struct quick_rounding {
  using V = vec<S, d3>;

  static constexpr floating_lifter<S, quad> lift{};

  bool doubt = false;

  S scalar(const quad& x, int error) {
    number::tracked nearby;
    nearby.value = to_double(x);
    nearby.slip = number::absolute(nearby.value) * 2 * number::roundoff +
                  number::estimate{1, most(error, -400)}.clamped();
    const auto out = scalar_policy<S>::round_if_certain(nearby, rounding::nearest);
    doubt = doubt || !out;
    return out.value_or(S{0});
  }

  GRAZE_NOINLINE GRAZE_FLATTEN V vector(const triple<quad>& v, int error) {
    V out;
    for (std::size_t i = 0; i < 3; ++i) out[i] = scalar(v[i], error);
    return out;
  }

  /// For a place that counts from the frame's position, in the world's axes.
  anchor<S, d3> anchor_in(const pose<S, d3>& frame, triple<quad> place, int error) {
    doubt = doubt || !(extent(roughly(place)) < number::estimate{1, error + 116}.clamped());
    if (!frame.rotation().is_identity()) {
      const auto inverse = turn_of(lift, frame.rotation().inverse());
      place = inverse * place * (1 / inverse.norm);
    }
    constexpr int finer = -remainder_power<S>();
    const V local = vector(place, error + 2);
    return {frame, local, vector(scaled<finer>(place - lift(local)), error + 2 + finer)};
  }
};

}  // namespace graze::detail::curved
