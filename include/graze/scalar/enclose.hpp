// How a scalar enters `number::enclosed`, and is rounded back from it. All of it goes through the
// scalar's policy.
#pragma once

#include <graze/concepts/vector.hpp>
#include <graze/number/dyadic.hpp>
#include <graze/number/enclosed_rotation.hpp>
#include <graze/number/tracked.hpp>
#include <graze/number/wide.hpp>
#include <graze/scalar/ladder.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <int Bits, int Fraction>
  requires(Bits <= number::limb_bits)
constexpr number::binary_parts binary_of(const number::wide<Bits, Fraction>& x) {
  return {static_cast<std::int64_t>(x.store[0]), -Fraction};
}

template <Scalar S>
  requires requires(const S x) { scalar_policy<S>::binary(x); } ||
           requires(const S x) { binary_of(scalar_policy<S>::enter(exact_stage{}, x)); }
constexpr number::binary_parts binary_of(const S& x) {
  if constexpr (requires { scalar_policy<S>::binary(x); }) {
    return scalar_policy<S>::binary(x);
  } else {
    return binary_of(scalar_policy<S>::enter(exact_stage{}, x));
  }
}

/// A scalar with a filter, whose values are one word times a power of two.
template <class S>
concept Enclosable =
    number::filter_enabled && ExactScalar<S> && std::same_as<stage_at<S, 0>, filter_stage> &&
    requires(const S x) { binary_of(x); };

/// It has few enough digits that a double can settle its rounding.
template <class S>
concept RoundsFromDouble =
    requires { scalar_policy<S>::round_if_certain(number::tracked{}, rounding::nearest); };

/// The least power of two above x ≥ 0, within a range in which both it and its inverse are normal.
constexpr int power_above(double x) {
  const int power = static_cast<int>(std::bit_cast<std::uint64_t>(x) >> 52) - 1022;
  return power > 900 ? 900 : number::larger(power, -900);
}

/// Reads a scalar's values and differences in doubles, with no scaling.
template <Scalar S>
struct rough_reader {
  using policy = scalar_policy<S>;

  struct reading {
    double value;
    /// No less than its size, and than what the policy may have lost of it by underflow.
    double magnitude;
  };

  static constexpr auto entered(const S& x) { return policy::enter(filter_stage{}, x); }

  static constexpr auto entered(const S& from, const S& to) {
    if constexpr (requires { policy::enter_offset(filter_stage{}, from, to); }) {
      return policy::enter_offset(filter_stage{}, from, to);
    } else {
      return entered(to) - entered(from);
    }
  }

  template <int K, int Scale, int R>
  static constexpr reading read(const number::filtered<K, Scale, R>& x) {
    return {x.value * number::power_of_two(Scale), x.magnitude * number::power_of_two(Scale)};
  }

  template <class... Values>
  static constexpr reading at(const Values&... values) {
    return read(entered(values...));
  }

  /// The square of a bound on a vector's length, or on that of the step between two.
  template <Vector V, std::same_as<V>... Other>
  static constexpr double size_squared(const V& v, const Other&... other) {
    auto size = number::per_axis<V::dimension::size>(
        [](const auto&... x) { return number::coarse{at(x...).magnitude}; }, v, other...);
    return dot(size, size).value;
  }

  /// The most that a reading is off, as a share of its magnitude.
  static constexpr double error() {
    constexpr double own = decltype(entered(S{})){0, 1}.error();
    constexpr double step = decltype(entered(S{}, S{})){0, 1}.error();
    return own > step ? own : step;
  }
};

/// Brings lengths into T, in units of 2^power. The caller vouches that no magnitude is above 1
/// then.
template <number::Real T, Scalar S>
class enclosing_lifter {
  using rough = rough_reader<S>;
  static constexpr bool is_fine = std::same_as<T, number::fine>;

 public:
  static constexpr double input_error = is_fine ? number::precision<T>::floor : rough::error();

  constexpr explicit enclosing_lifter(int power)
      : power_(power), scale_(number::power_of_two(-power)), unit_(number::power_of_two(power)) {}

  /// One in whose unit a magnitude with this square lies from 1/2 to 1.
  static constexpr enclosing_lifter fitting(double size_squared) {
    return enclosing_lifter{(power_above(size_squared) + 1) >> 1};
  }

  [[nodiscard]] constexpr int power() const { return power_; }

  constexpr number::enclosed<T> operator()(const S& x) const { return {mid(x), 1, input_error}; }

  template <Vector V, std::same_as<V>... Other>
  constexpr auto operator()(const V& v, const Other&... other) const {
    auto parts = number::per_axis<V::dimension::size>(
        [this](const auto&... x) { return this->mid(x...); }, v, other...);
    return number::enclosed<std::remove_const_t<decltype(parts)>>{parts, 1, input_error};
  }

  /// A positive multiple of the step, with a size from 1/2 to 1 and as many digits as any.
  template <Vector V>
  static constexpr auto direction(const V& from, const V& to) {
    const double size = rough::size_squared(from, to);
    auto out = fitting(size)(from, to);
    if (!(size < 0x1p899)) out.error = number::infinite_double;
    return out;
  }

  /// Its error is infinite if it is so short that the policy's margins count.
  template <std::size_t Parts>
  static constexpr auto quaternion(const std::array<S, Parts>& q) {
    double size = 0, least = 0;
    GRAZE_UNROLL
    for (const S& part : q) {
      auto [value, magnitude] = rough::at(part);
      size += magnitude * magnitude;
      least += value * value;
    }
    enclosing_lifter lift = is_fine ? fitting(size) : enclosing_lifter{0};
    const bool is_clear = size < least * (1 + 0x1p-24) && least > 0x1p-200;
    number::enclosed_quaternion<T, Parts> out{{}, is_clear ? 0 : number::infinite_double};
    if (is_fine && !is_clear) {
      // Its own parts might all be read as zero, and a `fine` number cannot divide by that.
      out.parts[0] = T{number::one{}};
      return out;
    }
    out.error += is_fine ? number::precision<T>::unit : input_error;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < Parts; ++k) out.parts[k] = lift.mid(q[k]);
    return out;
  }

  /// x·2^power to nearest, if everything in the enclosure rounds alike.
  [[nodiscard]] constexpr std::optional<S> round(const number::enclosed<T>& x) const {
    using number::tracked;
    const double unit = unit_;
    const double head = to_double(x.mid);
    if constexpr (is_fine &&
                  requires { scalar_policy<S>::round_if_certain(x.mid, head, power_); }) {
      return scalar_policy<S>::round_if_certain(x.mid, x.radius() + 0x1p-106, power_);
    } else if constexpr (is_fine) {
      if (!(x.error < 1)) return std::nullopt;
      const double tail = to_double(x.mid - T{head});
      const double error = x.radius() + number::absolute(tail) * 0x1p-50 + 0x1p-106;
      tracked rest = tracked::within(tail * unit, error * unit);
      if constexpr (requires { scalar_policy<S>::round_if_certain(head, rest); }) {
        return scalar_policy<S>::round_if_certain(head * unit, rest);
      } else {
        return round_double(tracked::within(head * unit, 0) + rest);
      }
    } else if constexpr (requires { scalar_policy<S>::round_if_certain(head, head); }) {
      return scalar_policy<S>::round_if_certain(head * unit,
                                                x.error * (unit * number::bound_slack));
    } else {
      return round_double(tracked::within(head * unit, x.error * unit));
    }
  }

  /// The same for base + x·2^power.
  [[nodiscard]] constexpr std::optional<S> round(const S& base,
                                                 const number::enclosed<T>& x) const {
    enclosing_lifter wider{number::larger(power_, power_above(rough::at(base).magnitude))};
    if (!(rough::at(base).magnitude < 0x1p899) || wider.power_ - power_ > 60) return std::nullopt;
    const double ratio = number::power_of_two(power_ - wider.power_);
    return wider.round(wider(base) + x * number::exactly<T>(ratio, ratio));
  }

  /// What is left of x after `rounded`, in units of 2^finer.
  [[nodiscard]] constexpr std::optional<S> round_rest(const number::enclosed<T>& x,
                                                      const S& rounded, int finer) const {
    // The value is within a step of x, but a step may be far larger than the unit.
    auto held = (*this)(rounded);
    held.size = rough::at(rounded).magnitude * scale_;
    return enclosing_lifter{power_ - finer}.round(x - held);
  }

 private:
  static constexpr std::optional<S> round_double([[maybe_unused]] number::tracked x) {
    if constexpr (RoundsFromDouble<S>) {
      return scalar_policy<S>::round_if_certain(x, rounding::nearest);
    } else {
      return std::nullopt;
    }
  }

  template <class... Values>
  [[nodiscard]] constexpr T mid(const Values&... values) const {
    if constexpr (is_fine) {
      return exact_mid(values...);
    } else {
      return scaled_mid(rough::entered(values...));
    }
  }

  /// The two powers of two are joined first, which is done once for many values.
  template <int K, int Scale, int R>
  [[nodiscard]] constexpr double scaled_mid(const number::filtered<K, Scale, R>& x) const {
    return x.value * (scale_ * number::power_of_two(Scale));
  }

  [[nodiscard]] constexpr T exact_mid(const S& x) const {
    number::binary_parts parts = binary_of(x);
    return T::scaled_whole(parts.mantissa, parts.exponent - power_);
  }

  /// Either may wrap, since their difference does not.
  [[nodiscard]] constexpr T exact_mid(const S& from, const S& to) const {
    return exact_mid(to) - exact_mid(from);
  }

  int power_;
  double scale_;
  double unit_;
};

/// A gap as a distance, which is zero where the gap is negative. False if it is in doubt: g++
/// copies an optional so slowly that it would double the time of the quickest distances.
template <Scalar S>
constexpr bool round_distance(const enclosing_lifter<number::coarse, S>& lift,
                              number::enclosed<number::coarse> gap, S& out) {
  out = S{0};
  if (sure_sign(gap) < 0) return true;
  gap.mid = gap.mid < 0 ? 0 : gap.mid;
  std::optional<S> found = lift.round(gap);
  if (found) out = *found;
  return found.has_value();
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
