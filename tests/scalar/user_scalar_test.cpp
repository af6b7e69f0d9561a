// A type that graze has never seen becomes a scalar through its policy alone.
#include <graze/linear/orientation.hpp>
#include <graze/scalar/cast.hpp>

#include <gtest/gtest.h>

#include <cstdint>

#include "support/ticks.hpp"

namespace graze {
namespace {

template <class S>
void check_ticks(decided_by first_stage) {
  static_assert(ExactScalar<S>);
  constexpr int n = INT32_MAX - 1;
  const auto at = [](int x, int y) { return vec{S{x}, S{y}}; };
  EXPECT_EQ(orientation(at(-n, -n), at(n + 1, n), at(n, n - 1)), -1);
  EXPECT_EQ(orientation(at(-n, -n), at(n, n), at(7, 7)), 0);

  const auto length = [](auto lift, const auto& v) {
    return number::surd{number::zero{}, number::one{}, length_squared(lift(v)), number::one{}};
  };
  EXPECT_EQ(exact_value(length, at(10, 10)), measured<S>{S{14}});
  EXPECT_TRUE(exact_value(length, at(n, n)).saturated);
  EXPECT_EQ(exact_sign_traced(length, at(1, 2)).stage, first_stage);

  EXPECT_EQ(scalar_cast<S>(2.5), S{2});
  EXPECT_EQ(scalar_cast<double>(S{-n}), -n);
}

TEST(UserScalar, WithAFilter) { check_ticks<reference::filtered_ticks>(decided_by::filter); }
TEST(UserScalar, WithoutAFilter) { check_ticks<reference::ticks>(decided_by::exact); }

}  // namespace
}  // namespace graze
