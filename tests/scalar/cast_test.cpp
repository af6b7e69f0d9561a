#include <graze/scalar/cast.hpp>
#include <graze/scalar/plain.hpp>

#include <gtest/gtest.h>

#include <limits>

#include "support/dice.hpp"
#include "support/exact.hpp"
#include "support/outcome.hpp"

namespace graze {
namespace {

using namespace reference;

static_assert(scalar_cast<fixed32>(fixed64{3} / 2) == fixed32{1.5});

template <class To, class From>
void check_cast() {
  dice roll;
  for (int i = 0; i < 1500; ++i) {
    // Half lie on or beside a tie between two values of the target.
    const To near = roll.any<To>();
    const exact tie = exact_of(near) + exact_of(scalar_policy<To>::spacing(near)) / 2;
    const From x = i % 2 == 0 ? roll.any<From>() : roll.beside(rounded<From>(tie).value);
    ASSERT_TRUE(same(try_scalar_cast<To>(x), rounded<To>(exact_of(x))));
  }
}

TEST(ScalarCast, RoundsOnce) {
  check_cast<fixed32, fixed64>();
  check_cast<fixed64, fixed32>();
  check_cast<fixed<4, 60>, fixed<64, 0>>();
  check_cast<fixed64, double>();
  check_cast<fixed32, float>();
  check_cast<float, fixed64>();
  check_cast<double, fixed64>();
  check_cast<float, double>();
  check_cast<double, float>();
}

TEST(ScalarCast, GoesInAndOutOfPlain) {
  EXPECT_EQ(scalar_cast<plain<float>>(fixed64{3} / 4).value(), 0.75F);
  EXPECT_EQ(scalar_cast<double>(plain<fixed32>{-2}), -2.0);
  EXPECT_EQ(try_scalar_cast<plain<fixed32>>(plain<float>{1e6F}).error(), errc::out_of_range);
}

TEST(ScalarCast, NamesItsErrors) {
  using limits = std::numeric_limits<double>;
  EXPECT_EQ(try_scalar_cast<double>(limits::quiet_NaN()).error(), errc::not_finite);
  EXPECT_EQ(try_scalar_cast<float>(plain<double>{limits::infinity()}).error(), errc::not_finite);
  EXPECT_EQ(error_of([] { return scalar_cast<float>(1e39); }), errc::out_of_range);
}

}  // namespace
}  // namespace graze
