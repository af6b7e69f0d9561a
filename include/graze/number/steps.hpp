// Counts floating-point numbers in steps of one power of two, so that integers can stand for them.
//
// Adding a large constant rounds a number to the constant's last place, and leaves the count in the
// sum's low bits. Taking the constant away again shows whether anything was lost. That needs no
// conversion, and so works on two numbers at a time.
#pragma once

#include <graze/number/config.hpp>

#include <array>
#include <bit>
#include <cfloat>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// Wider registers would not round the sums.
inline constexpr bool can_count_steps = FLT_EVAL_METHOD == 0;

/// No count has more bits, besides its sign.
inline constexpr int step_bits = 60;

/// Takes objects that are nothing but two or more `T`s. Call `cover` on each, then `count` on each.
template <std::floating_point T>
class step_counter {
#ifdef __GNUC__
  using doubles = double __attribute__((vector_size(16)));
  using words = std::uint64_t __attribute__((vector_size(16)));
  using floats = float __attribute__((vector_size(8)));
  using half_words = std::uint32_t __attribute__((vector_size(8)));
#else
  using doubles = double;
  using words = std::uint64_t;
  using floats = float;
  using half_words = std::uint32_t;
#endif
  static constexpr bool is_float = std::same_as<T, float>;
  static constexpr std::size_t width = sizeof(doubles) / sizeof(double);
  using stored = std::conditional_t<is_float, floats, doubles>;
  using pattern = std::conditional_t<is_float, half_words, words>;

 public:
  template <class From>
  void cover(const From& from) {
    for_each_part(from, [&](std::size_t, stored x) {
      const auto size =
          std::bit_cast<doubles>(bits(converted<doubles>(x)) & (~std::uint64_t{0} >> 1U));
      largest_ = size > largest_ ? size : largest_;
    });
  }

  /// `To` is as many 64-bit integers.
  template <class To, class From>
  To count(const From& from) {
    static_assert(sizeof(To) / sizeof(std::int64_t) == sizeof(From) / sizeof(T));
    const words coarse = ((bits(largest()) >> 52U) << 52U) + (std::uint64_t{7} << 51U);
    auto out = std::bit_cast<To>(std::array<char, sizeof(To)>{});
    for_each_part(from, [&](std::size_t at, stored x) {
      auto [steps, back] = rounded(converted<doubles>(x), coarse);
      if constexpr (!is_float) {
        // That gave 50 bits, which leave a float room enough, but not a double.
        constexpr std::uint64_t more = step_bits - 51;
        const auto [extra, rest] = rounded(x - back, coarse - (more << 52U));
        steps = (steps << more) + extra;
        back += rest;
      }
      // Bits, since the processor may read a subnormal number as zero.
      lost_ |= std::bit_cast<pattern>(converted<stored>(back)) ^ std::bit_cast<pattern>(x);
      std::memcpy(reinterpret_cast<char*>(&out) + (at * sizeof(std::int64_t)), &steps,
                  sizeof steps);
    });
    return out;
  }

  /// Whether every count was exact.
  [[nodiscard]] bool is_exact() const {
    const auto parts = std::bit_cast<std::array<std::uint32_t, sizeof(pattern) / 4>>(lost_ << 1U);
    std::uint32_t any = 0;
    GRAZE_UNROLL
    for (const std::uint32_t part : parts) any |= part;
    return any == 0 &&
           (is_float || std::bit_cast<std::array<double, width>>(largest())[0] < 0x1p1020);
  }

 private:
  struct rounding {
    words steps;
    doubles value;
  };

  static words bits(doubles x) { return std::bit_cast<words>(x); }

  static rounding rounded(doubles x, words constant) {
    const doubles sum = x + std::bit_cast<doubles>(constant);
    return {bits(sum) - constant, sum - std::bit_cast<doubles>(constant)};
  }

  template <class To, class From>
  static To converted(From x) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
    // g++ 12 would widen them one at a time.
    if constexpr (sizeof(To) > sizeof(From)) {
      using four = float __attribute__((vector_size(16)));
      return __builtin_ia32_cvtps2pd(
          std::bit_cast<four>(words{std::bit_cast<std::uint64_t>(x), 0}));
    }
#endif
#ifdef __GNUC__
    return __builtin_convertvector(x, To);
#else
    return static_cast<To>(x);
#endif
  }

  /// In every lane. It is large enough that the constants are normal numbers.
  [[nodiscard]] doubles largest() const {
#ifdef __GNUC__
    const doubles other{largest_[1], largest_[0]};
    return largest_ > other ? largest_ : other;
#else
    return largest_;
#endif
  }

  /// With an odd count, the last two parts overlap.
  template <class From, class F>
  static void for_each_part(const From& from, const F& f) {
    constexpr std::size_t count = sizeof(From) / sizeof(T);
    static_assert(count >= width);
    GRAZE_UNROLL
    for (std::size_t i = 0; i < count; i += width) {
      const std::size_t at = i < count - width ? i : count - width;
      stored x{};
      std::memcpy(&x, reinterpret_cast<const char*>(&from) + (at * sizeof(T)), sizeof x);
      f(at, x);
    }
  }

  doubles largest_ = doubles{} + 0x1p-900;
  pattern lost_{};
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
