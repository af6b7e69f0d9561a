// Built and linked with -O2 -ffast-math, which regroups sums and assumes that all is finite.
#include <graze/linear/orientation.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>

#ifndef __FAST_MATH__
#error "this file needs -ffast-math"
#endif

namespace graze {
namespace {

/// A double that the optimiser knows nothing about.
double from_bits(std::uint64_t bits) {
  const volatile std::uint64_t hidden = bits;
  return std::bit_cast<double>(std::uint64_t{hidden});
}

constexpr auto length = [](auto lift, const auto& v) {
  return number::surd{number::zero{}, number::one{}, length_squared(lift(v)), number::one{}};
};

TEST(FastMath, SwitchesTheFilterOff) {
  EXPECT_EQ(exact_sign_traced(length, vec{1.0, 2.0}).stage, decided_by::exact);
}

// Points a few steps from the line y = x, where ordinary arithmetic gives noise.
TEST(FastMath, KeepsSigns) {
  constexpr auto half = std::bit_cast<std::uint64_t>(0.5);
  for (std::uint64_t i = 0; i < 32; ++i) {
    for (std::uint64_t j = 0; j < 32; ++j) {
      const int wanted = static_cast<int>(j > i) - static_cast<int>(j < i);
      ASSERT_EQ(orientation<double>({from_bits(half + i), from_bits(half + j)}, {12, 12}, {24, 24}),
                wanted);
      ASSERT_EQ(orientation<double>({from_bits(i), from_bits(j)}, {1, 1}, {1e300, 1e300}), wanted);
    }
  }
}

TEST(FastMath, KeepsRounding) {
  const auto bits = [](double x) { return std::bit_cast<std::uint64_t>(x); };
  EXPECT_EQ(bits(exact_value(length, vec{1.0, 1.0})), 0x3FF6A09E667F3BCDU);
  EXPECT_EQ(bits(exact_value(length, vec{from_bits(3), from_bits(4)})), 5U);
  EXPECT_EQ(sqrt(fixed64{2}).raw(), 0x16A09E668);
}

TEST(FastMath, StillSeesNaNAndInfinity) {
  EXPECT_FALSE(is_finite(from_bits(0x7FF0000000000000)));
  EXPECT_EQ(fixed64::try_from(from_bits(0x7FF8000000000000)).error(), errc::not_finite);
}

}  // namespace
}  // namespace graze
