// Exact values, domains and constant evaluation of the elementary functions.
#include <graze/scalar/elementary.hpp>
#include <graze/scalar/plain.hpp>

#include <bit>

#include "math/common.hpp"

namespace graze::test {
namespace {

static_assert(graze::sin(1_fx) == 0.84147098480789650665_fx);
static_assert(graze::cos(2e9_fx) == 0.4041098573878899_fx);
static_assert(graze::tan(1_fx) == 1.55740772465490223051_fx);
static_assert(graze::asin(0.5_fx) == 0.52359877559829887308_fx);
static_assert(graze::acos(0.5_fx) == 1.04719755119659774615_fx);
static_assert(graze::atan(1_fx) == 0.78539816339744830962_fx);
static_assert(graze::atan2(-1_fx, -1_fx) == -2.35619449019234492885_fx);
static_assert(graze::exp(1_fx) == 2.71828182845904523536_fx);
static_assert(graze::log(2_fx) == 0.69314718055994530942_fx);
static_assert(graze::pow(2_fx, 0.5_fx) == 1.41421356237309504880_fx);
static_assert(graze::sin(1e22) == -0.85220084976718880177);

template <class S>
class Elementary : public testing::Test {};
using ElementaryKinds = testing::Types<fixed64, double, rational, plain<float>>;
TYPED_TEST_SUITE(Elementary, ElementaryKinds);

TYPED_TEST(Elementary, ExactValuesAreExact) {
  using S = TypeParam;
  EXPECT_EQ(graze::sin(S{0}), S{0});
  EXPECT_EQ(graze::cos(S{0}), S{1});
  EXPECT_EQ(graze::acos(S{1}), S{0});
  EXPECT_EQ(graze::atan2(S{0}, S{0}), S{0});
  EXPECT_EQ(graze::exp(S{0}), S{1});
  EXPECT_EQ(graze::log(S{1}), S{0});
  EXPECT_EQ(graze::pow(S{0}, S{0}), S{1});
  EXPECT_EQ(graze::pow(S{-3}, S{5}), S{-243});
  EXPECT_EQ(graze::pow(S{16}, num<S>(-0.75)), num<S>(0.125));
  EXPECT_EQ(graze::floor(num<S>(-2.25)), S{-3});
}

TYPED_TEST(Elementary, ArgumentsOutsideTheDomainAreNamed) {
  using S = TypeParam;
  EXPECT_RAISES(outside_domain, graze::asin(S{2}));
  EXPECT_RAISES(outside_domain, graze::acos(S{-2}));
  EXPECT_RAISES(outside_domain, graze::log(S{0}));
  EXPECT_RAISES(outside_domain, graze::sqrt(S{-1}));
  EXPECT_RAISES(outside_domain, graze::pow(S{-2}, num<S>(0.5)));
  EXPECT_RAISES(division_by_zero, graze::pow(S{0}, S{-1}));
  EXPECT_EQ(try_exp(S{2000000}).error(), errc::out_of_range);
}

TEST(ElementaryEdges, NonFiniteArgumentsAreNamed) {
  EXPECT_RAISES(not_finite, graze::sin(infinity));
  EXPECT_RAISES(not_finite, graze::atan2(1.0, not_a_number));
  EXPECT_EQ(try_log(not_a_number).error(), errc::not_finite);
  EXPECT_EQ(try_pow(1.0, infinity).error(), errc::not_finite);
}

TEST(ElementaryEdges, NegativeZeroCountsAsZero) {
  EXPECT_EQ(std::bit_cast<std::uint64_t>(graze::sin(-0.0)), 0);
  EXPECT_EQ(graze::atan2(-0.0, -1.0), graze::atan2(0.0, -1.0));
}

TEST(ElementaryEdges, OverflowSaturates) {
  EXPECT_EQ(graze::exp(22_fx), std::numeric_limits<fixed64>::max());
  EXPECT_EQ(graze::pow(-10.0, 401), std::numeric_limits<double>::lowest());
}

TEST(ElementaryEdges, APowerThatIsATieGoesToEven) {
  EXPECT_EQ(graze::pow(0.5_fx, 33).raw(), 0);
  EXPECT_EQ(graze::pow(4097.0F, 2), 16785408.0F);
}

}  // namespace
}  // namespace graze::test
