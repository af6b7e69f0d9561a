// How the library's own scalars enter doubles and `fine` numbers, and are rounded back from them.
#pragma once

#include <graze/number/config.hpp>
#include <graze/number/fine.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <bit>
#include <cstdint>
#include <limits>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A value, and what it lacks of an exact one, as an anchor holds them.
template <class S>
struct two_terms {
  S value;
  S remainder;
};

/// A guess at a rounded value, and how far above it the number is.
template <class S>
struct rounded {
  S value{};
  double rest = 0;
};

template <class S>
struct quick_form;

template <int I, int F>
struct quick_form<fixed<I, F>> {
  using S = fixed<I, F>;
  static constexpr double step = number::power_of_two(-F);
  static constexpr bool holds_anchors = true;
  /// What `nearest` may lose of the rest.
  static constexpr double blur = step * 0x1p-64;

  static double rough(S x) { return static_cast<double>(x.raw()) * step; }

  static double rough(S from, S to) {
    std::int64_t difference = 0;
    if (number::subtract_overflows(to.raw(), from.raw(), difference))
      return rough(to) - rough(from);
    return static_cast<double>(difference) * step;
  }

  /// x·2^-power
  static number::fine finely(S x, int power) {
    return number::fine::scaled_whole(x.raw(), -F - power);
  }

  /// A value near base + offset, short of the range's ends.
  static std::optional<S> guess(S base, double offset) {
    const double units = offset * number::power_of_two(F);
    if (!(number::absolute(units) < 0x1p62)) return std::nullopt;
    // Its last bit says which half of a unit the value is in.
    const auto halves = static_cast<std::int64_t>(2 * units);
    return inner(grid::add(base.raw(), (halves + (halves >= 0 ? 1 : 0)) >> 1));
  }

  /// For base + x·2^power, where |x| < 2.
  static std::optional<rounded<S>> nearest(number::fine x, int power, S base) {
    if (power + F > 61 || power + F < -64) return std::nullopt;
    const number::limb_pair steps = x.times(power + F + 64);
    const auto whole = static_cast<std::int64_t>(steps.high + (steps.low >> 63));
    const auto value = inner(grid::add(base.raw(), whole));
    if (!value) return std::nullopt;
    return rounded<S>{*value, static_cast<double>(static_cast<std::int64_t>(steps.low)) * blur};
  }

  /// Whatever is nearer to x than this rounds to x.
  static double half_step(S) { return step / 2; }

 private:
  using grid = fixed_raw<I, F>;

  static std::optional<S> inner(measured<std::int64_t> raw) {
    if (raw.value == grid::lowest || raw.value == grid::highest) return std::nullopt;
    return S::from_raw(raw.value);
  }
};

template <Ieee S>
struct quick_form<S> {
  /// An anchor of doubles has more digits than a `fine` number can vouch for.
  static constexpr bool holds_anchors = sizeof(S) == 4;
  static constexpr double blur = 0;

  static double rough(S x) { return static_cast<double>(x); }
  static double rough(S from, S to) { return static_cast<double>(to) - static_cast<double>(from); }

  static number::fine finely(S x, int power) {
    const auto pattern = std::bit_cast<bits>(x);
    const auto binade = static_cast<int>((pattern & ~grid::sign_bit) >> fraction_bits);
    // A subnormal number is far below any unit, and counts as zero.
    const auto size = static_cast<std::int64_t>(binade == 0 ? 0 : (pattern & (lead - 1)) | lead);
    return number::fine::scaled_whole((pattern & grid::sign_bit) != 0 ? -size : size,
                                      binade > 0 ? binade - 1 + grid::least_exponent - power : 0);
  }

  static std::optional<S> guess(S base, double offset) {
    const double sum = rough(base) + offset;
    if (!is_ordinary(sum)) return std::nullopt;
    return stored(sum);
  }

  /// A double may lack the digits to guess right, and then what is left over mends the guess.
  GRAZE_WHOLE static std::optional<rounded<S>> nearest(number::fine x, int power, S base) {
    const double unit = number::power_of_two(power);
    const number::fine sum = base == 0 ? x : x + finely(base, power);
    rounded<S> out{base, to_double(x) * unit};
    for (int turn = sizeof(S) == 4 ? 1 : 0; turn < 2; ++turn) {
      const auto value = guess(out.value, out.rest);
      if (!value || !(number::absolute(rough(base, *value)) < 64 * unit)) return std::nullopt;
      out = {*value, to_double(sum - finely(*value, power)) * unit};
    }
    return out;
  }

  /// At a power of two, that of the values below it.
  static double half_step(S x) {
    const auto below = static_cast<bits>((std::bit_cast<bits>(x) & ~grid::sign_bit) - 1);
    return number::power_of_two(static_cast<int>(below >> fraction_bits) + grid::least_exponent -
                                2);
  }

  /// Only where a double holds it exactly.
  static std::optional<two_terms<S>> difference(S from, S to)
    requires holds_anchors
  {
    if (grid::index(from) == grid::index(to)) return two_terms<S>{};
    if (grid::index(from) == 0) return two_terms<S>{to, 0};
    const double p = number::absolute(rough(from));
    const double q = number::absolute(rough(to));
    const bool alike = grid::index(to) == 0 || (q > 0x1p-90 && q < p * 0x1p27 && p < q * 0x1p27);
    const double exact = rough(from, to);
    if (!(alike && p > 0x1p-90 && is_ordinary(exact))) return std::nullopt;
    // To even by the bits, since the processor may be rounding another way.
    constexpr std::uint64_t step = std::uint64_t{1} << (52 - fraction_bits);
    const auto pattern = std::bit_cast<std::uint64_t>(exact);
    const auto value = std::bit_cast<double>((pattern + step / 2 - 1 + pattern / step % 2) & -step);
    return two_terms<S>{stored(value), value == exact ? S{0} : stored(exact - value)};
  }

 private:
  using grid = ieee_grid<S>;
  using bits = typename grid::bits;
  static constexpr int fraction_bits = grid::fraction_bits;
  static constexpr bits lead = bits{1} << fraction_bits;

  static bool is_ordinary(double x) {
    return number::absolute(x) > 0x1p-120 && number::absolute(x) < 0x1p126;
  }

  /// A wider register must not keep the digits that this drops.
  static S stored(double x) {
    if constexpr (FLT_EVAL_METHOD == 0) {
      return static_cast<S>(x);
    } else {
      const volatile auto narrow = static_cast<S>(x);
      return narrow;
    }
  }
};

/// A scalar whose queries first try doubles and `fine` numbers, with bounds on their errors.
template <class S>
concept Quick = number::filter_enabled && requires { quick_form<S>::holds_anchors; };

template <class S>
concept QuickAnchors = Quick<S> && quick_form<S>::holds_anchors;

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
