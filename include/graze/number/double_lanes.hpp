// As many doubles as every processor of the target's kind works on at once: two, or one.
#pragma once

#include <graze/number/config.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

struct double_lanes {
#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__)) && \
    !defined(GRAZE_PORTABLE_LANES)
  using values = double __attribute__((vector_size(16)));
  using bits = std::uint64_t __attribute__((vector_size(16)));

  /// Each lane's own.
  static constexpr bits numbers{0, 1};

  template <class At>
  static values gather(std::size_t first, const At& at) {
    return values{at(first), at(first + 1)};
  }

  template <class Lanes>
  static auto lane(const Lanes& x, std::size_t k) {
    return x[k];
  }
#else
  using values = double;
  using bits = std::uint64_t;

  static constexpr bits numbers = 0;

  template <class At>
  static values gather(std::size_t first, const At& at) {
    return at(first);
  }

  template <class Lanes>
  static Lanes lane(const Lanes& x, std::size_t) {
    return x;
  }
#endif

  static constexpr std::size_t width = sizeof(values) / sizeof(double);

  static values load(const double* first) {
    values out{};
    std::memcpy(&out, first, sizeof out);
    return out;
  }

  /// For a double too.
  template <class T>
  static T absolute(T x) {
    using same_bits = std::conditional_t<sizeof(T) == sizeof(bits), bits, std::uint64_t>;
    return std::bit_cast<T>(std::bit_cast<same_bits>(x) & ~(std::uint64_t{1} << 63));
  }

  static values lesser(values a, values b) { return a < b ? a : b; }

  static double least_of(values x) {
    return lane(x, 0) < lane(x, width - 1) ? lane(x, 0) : lane(x, width - 1);
  }
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
