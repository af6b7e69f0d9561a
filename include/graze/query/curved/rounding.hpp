// Rounds a measurement's numbers, points and anchors to the scalar.
#pragma once

#include <graze/query/curved/lifters.hpp>
#include <graze/scalar/round_enclosure.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <Scalar S>
GRAZE_NOINLINE measured<S> round_exactly(const exact_length& x, rounding mode) {
  return round_surd<S>(number::quotient(x.a, x.d), mode);
}

template <Scalar S, number::Tracked T>
measured<S> round_to(number::arithmetic<T>& in, const T& x, rounding mode) {
  if (is_known_zero(x) || in.doubt) return {};
  if (const auto found = round_enclosure<S>(x, mode)) return *found;
  in.doubt = true;
  return {};
}

template <Scalar S, number::Tracked T>
T number_of(number::arithmetic<T>& in, const S& x) {
  if constexpr (has_filter<S>) {
    return floating_lifter<S, T>{}(x);
  } else {
    const exact_length exact = exact_length_of(x, nullptr);
    return in(exact.a) / in(exact.d);
  }
}

/// The coordinates of an anchor that need no rounding: each one's two terms.
template <Scalar S>
using known_parts = std::array<std::optional<std::array<S, 2>>, 3>;

/// `Numbers` is an arithmetic that `round_to` takes. Its answers only stand if that is not in
/// doubt.
template <Scalar S, class Numbers>
struct rounder {
  using V = vec<S, d3>;

  Numbers* in;

  template <class T>
  measured<S> operator()(const T& x, rounding mode = rounding::nearest) const {
    return round_to<S>(*in, x, mode);
  }

  template <class T>
  [[nodiscard]] GRAZE_WHOLE result<V> point(const triple<T>& p) const {
    V out;
    for (std::size_t i = 0; i < 3; ++i) {
      const measured<S> part = (*this)(p[i]);
      if (part.saturated) return errc::out_of_range;
      out[i] = part.value;
    }
    return out;
  }

  /// For a place that counts from the frame's position, in the frame's axes.
  template <class T>
  [[nodiscard]] GRAZE_WHOLE result<anchor<S, d3>> anchor_in(const pose<S, d3>& frame,
                                                            const triple<T>& place,
                                                            bool has_remainder,
                                                            const known_parts<S>& known) const {
    V local, remainder, beyond;
    for (std::size_t i = 0; i < 3; ++i) {
      if (known[i]) {
        local[i] = known[i]->front();
        if (has_remainder) remainder[i] = known[i]->back();
        continue;
      }
      T rest = place[i];
      measured<S> nearest = (*this)(rest);
      if (nearest.saturated) nearest = round_beyond(rest, beyond[i]);
      if (nearest.saturated) return errc::out_of_range;
      local[i] = nearest;
      if (has_remainder)
        remainder[i] =
            (*this)(shifted(rest - number_of(*in, nearest.value), -remainder_power<S>()));
    }
    return anchor<S, d3>{frame, local, remainder, beyond};
  }

 private:
  /// Takes 16 times `beyond` out of x, and rounds what is left.
  template <class T>
  GRAZE_NOINLINE measured<S> round_beyond(T& x, S& beyond) const {
    beyond = (*this)(shifted(x, -4));
    x = x - shifted(number_of(*in, beyond), 4);
    return (*this)(x);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
