// What lets one formula run in `tracked`, `tracked_fixed`, `tracked_quad` and `lazy_real` numbers.
// In all but the last a sign may be in doubt. A `tracked` knows a true zero only if one was read or
// multiplied, and the longer ones also where short numbers cancel.
#pragma once

#include <graze/number/coarse.hpp>
#include <graze/number/tracked_fixed.hpp>
#include <graze/number/tracked_quad.hpp>

#include <concepts>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

template <class T>
concept TwoLimbs = std::same_as<T, tracked_fixed> || std::same_as<T, tracked_quad>;

template <class T>
concept Tracked = std::same_as<T, tracked> || TwoLimbs<T>;

/// Its enclosure in doubles.
constexpr tracked nearby(tracked x) { return x; }
template <TwoLimbs T>
tracked nearby(const T& x) {
  return x.shortened();
}

constexpr tracked determinant(tracked a, tracked b, tracked c, tracked d) { return a * b - c * d; }

constexpr bool is_known_zero(tracked x) { return filter_enabled && x.slip <= 0; }
template <TwoLimbs T>
bool is_known_zero(const T& x) {
  return filter_enabled && x.is_zero();
}

template <Tracked T>
constexpr std::optional<int> known_sign(const T& x) {
  const tracked own = nearby(x);
  if (!filter_enabled || !own.sign_is_certain()) return std::nullopt;
  return sign_of(coarse{own.value});
}

/// 1 or -1, for an x that is not zero.
template <Tracked T>
constexpr T signum(const T& x) {
  const int sign = known_sign(x).value_or(0);
  return sign != 0 ? T{sign * 1.0} : T{tracked::within(0, 1)};
}

/// Its middle, taken as the truth.
constexpr tracked middle_of(tracked x) { return x.value; }
template <TwoLimbs T>
T middle_of(const T& x) {
  return x.middle();
}

/// With that much more error.
constexpr tracked blurred(tracked x, double error) {
  return tracked::within(x.value, x.slip + error);
}
template <TwoLimbs T>
T blurred(const T& x, double error) {
  return x.blurred(error);
}

/// It holds whatever lies between a value of each.
template <Tracked T>
constexpr T hull_of(const T& a, const T& b) {
  const tracked gap = nearby(b - a);
  return gap.slip <= 0 ? a : blurred(a, absolute(gap.value) + gap.slip);
}

template <Tracked T>
constexpr T most(const T& a, const T& b) {
  const auto order = known_sign(a - b);
  return !order ? hull_of(a, b) : *order < 0 ? b : a;
}

template <Tracked T>
constexpr T least(const T& a, const T& b) {
  return -most(-a, -b);
}

/// Makes numbers and takes their signs. No result stands if it is in `doubt` afterwards.
template <class T>
struct arithmetic;

template <Tracked T>
struct arithmetic<T> {
  bool doubt = !filter_enabled;

  explicit arithmetic(arena*) {}

  T operator()(double x) const { return x; }
  T operator()(const dyadic& x) const {
    if constexpr (std::same_as<T, tracked>) {
      return nearby(estimate_of(x));
    } else {
      return T{x};
    }
  }

  int sign(const T& x) {
    const auto found = known_sign(x);
    doubt = doubt || !found;
    return found.value_or(0);
  }
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
