// A random sequence that is fixed for good, and draws from it that are the same everywhere.
#pragma once

#include <graze/math/stepwise.hpp>
#include <graze/scalar/elementary/format.hpp>

#include <concepts>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <class T>
concept WholeNumber = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

/// k/2³², rounded to S.
template <Scalar S>
constexpr S from_draw(std::int64_t k, rounding mode = rounding::nearest) {
  if constexpr (!ExactScalar<S>) {
    return S{from_draw<typename S::value_type>(k, mode)};
  } else {
    if constexpr (soft::OneLimb<S>) {
      if (mode == rounding::nearest) {
        return soft::format<S>::round(soft::real<1>::from_integer(k, -32));
      }
    }
    return scalar_policy<S>::round(number::quotient(number::dyadic{k, -32}), mode);
  }
}

/// The same for k/2³² < limit, rounded down where the nearest value is the limit.
template <Scalar S>
constexpr S from_draw_below(std::int64_t k, const S& limit) {
  const S nearest = from_draw<S>(k);
  return less(nearest, limit) ? nearest : from_draw<S>(k, rounding::down);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Marsaglia's xorshift with shifts 13, 17 and 5: a `std::uniform_random_bit_generator` of period
/// 2³² - 1. Below, u is an output divided by 2³². Real results are exact and then rounded once, to
/// nearest but never onto the open end of their range. A refused call draws nothing.
class xorshift32 {
 public:
  using result_type = std::uint32_t;

  constexpr xorshift32() : xorshift32(0) {}

  /// The state is (seed·0x9E3779B1) ^ 0x2545F491, modulo 2³².
  /// A state of zero becomes 0x01234567.
  template <detail::WholeNumber T>
  constexpr explicit xorshift32(T seed)
      : state_(usable((static_cast<result_type>(seed) * 0x9E3779B1U) ^ 0x2545F491U)) {}

  /// Continues from a saved `state()`.
  static constexpr xorshift32 from_state(result_type state) {
    xorshift32 out;
    out.state_ = usable(state);
    return out;
  }

  [[nodiscard]] constexpr result_type state() const { return state_; }

  static constexpr result_type min() { return 1; }
  static constexpr result_type max() { return 0xFFFFFFFF; }

  constexpr result_type operator()() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_;
  }

  /// u, in [0, 1).
  template <Scalar S>
  constexpr S next() {
    return detail::from_draw_below(draw(), S{1});
  }

  /// 2u - 1, in [-1, 1).
  template <Scalar S>
  constexpr S next_signed() {
    return detail::from_draw_below(2 * draw() - unit, S{1});
  }

  /// 2(u₁ + u₂ + u₃ - 3/2), in [-3, 3): nearly normal, with mean 0 and deviation 1.
  template <Scalar S>
  constexpr S gaussian() {
    const S limit{3};
    std::int64_t sum = 0;
    for (int i = 0; i < 3; ++i) sum += draw();
    return detail::from_draw_below(2 * sum - 3 * unit, limit);
  }

  /// floor(u·(2n + 1)) - n, in [-n, n]. For n ≤ 0 it is 0 and draws nothing.
  constexpr std::int32_t jitter(std::int32_t n) {
    if (n <= 0) return 0;
    const std::uint64_t scaled = (*this)() * (2 * static_cast<std::uint64_t>(n) + 1);
    return static_cast<std::int32_t>(static_cast<std::int64_t>(scaled >> 32) - n);
  }

  /// u < p, exactly.
  template <Scalar S>
  constexpr bool chance(const S& p) {
    detail::require_finite(p);
    const std::int64_t k = draw();
    const int order = detail::compare(detail::from_draw<S>(k), p);
    return order != 0 ? order < 0 : detail::less(detail::from_draw<S>(k, rounding::down), p);
  }

  /// In [low, high], by rejection, so without the bias of a remainder. `unsorted` if high < low.
  template <detail::WholeNumber T>
  constexpr T uniform_int(T low, std::type_identity_t<T> high) {
    if (high < low) detail::raise(errc::unsorted);
    const auto start = static_cast<std::uint64_t>(+low);
    return static_cast<T>(start + up_to(static_cast<std::uint64_t>(+high) - start));
  }

  /// Fisher and Yates: from the last element down to the second, element i is swapped with
  /// element uniform_int(0, i).
  template <std::ranges::random_access_range R>
    requires std::permutable<std::ranges::iterator_t<R>>
  constexpr void shuffle(R&& elements) {
    using index = std::ranges::range_difference_t<R>;
    const auto first = std::ranges::begin(elements);
    for (index i = std::ranges::distance(elements) - 1; i > 0; --i) {
      std::ranges::iter_swap(first + i, first + uniform_int<index>(0, i));
    }
  }

  friend constexpr bool operator==(xorshift32, xorshift32) = default;

 private:
  static constexpr std::int64_t unit = std::int64_t{1} << 32;

  /// Zero would repeat for ever.
  static constexpr result_type usable(result_type state) { return state != 0 ? state : 0x01234567; }

  constexpr std::int64_t draw() { return (*this)(); }

  /// In [0, top], for top < max(). The outputs are dealt into equal runs, and those left over are
  /// drawn again.
  constexpr result_type digit(result_type top) {
    const result_type run = max() / (top + 1);
    for (;;) {
      if (const result_type found = ((*this)() - 1) / run; found <= top) return found;
    }
  }

  /// In [0, top]. What one output cannot cover is drawn in further digits of 16 bits.
  constexpr std::uint64_t up_to(std::uint64_t top) {
    int low_bits = 0;
    while ((top >> low_bits) >= max()) low_bits += 16;
    for (;;) {
      std::uint64_t found = digit(static_cast<result_type>(top >> low_bits));
      for (int done = 0; done < low_bits; done += 16) found = (found << 16) | digit(0xFFFF);
      if (found <= top) return found;
    }
  }

  result_type state_;
};

}  // namespace graze
