#include <graze/math/random.hpp>
#include <graze/scalar/plain.hpp>

#include <array>
#include <map>
#include <vector>

#include "math/common.hpp"

namespace graze::test {
namespace {

static_assert(std::uniform_random_bit_generator<xorshift32>);
static_assert(xorshift32{42}.next<fixed64>().raw() == 1439054348);

/// The generator whose next output is `output`: each shift is undone by repeating it.
xorshift32 about_to_give(std::uint32_t output) {
  std::uint32_t s = output;
  for (int shift = 5; shift < 32; shift *= 2) s ^= s << shift;
  s ^= s >> 17;
  for (int shift = 13; shift < 32; shift *= 2) s ^= s << shift;
  return xorshift32::from_state(s);
}

TEST(Random, GivesTheKnownSequences) {
  struct known {
    int seed;
    std::array<std::uint32_t, 3> first;
    std::uint32_t later;
  };
  for (const known& row : {known{0, {3777279546, 2342155435, 1692513196}, 0x4BEC0BC1},
                           known{42, {1439054348, 3262749359, 3568059673}, 0x8D4FD36A},
                           known{-1, {2953720085, 3015305827, 1347186233}, 0x8AC8E4D3},
                           known{1539571937, {1484629408, 1978903364, 335432233}, 0x0429BE03}}) {
    xorshift32 rng{row.seed};
    for (const std::uint32_t output : row.first) EXPECT_EQ(rng(), output);
    for (int i = 3; i < 10000; ++i) rng();
    EXPECT_EQ(rng.state(), row.later);
  }
}

TEST(Random, NeverHasAZeroState) {
  EXPECT_EQ(xorshift32{1539571937}.state(), 0x01234567);
  EXPECT_EQ(xorshift32::from_state(0).state(), 0x01234567);
}

template <class S>
class RandomDraws : public testing::Test {};
using RandomKinds = testing::Types<fixed64, fixed32, float, double, rational, plain<float>>;
TYPED_TEST_SUITE(RandomDraws, RandomKinds);

TYPED_TEST(RandomDraws, AreTheirFormulasRoundedOnce) {
  using S = TypeParam;
  xorshift32 rng{7};
  xorshift32 twin = rng;
  // Every one of these sums is exact in a double.
  const auto u = [&twin] { return twin() * 0x1p-32; };
  for (int i = 0; i < 500; ++i) {
    ASSERT_EQ(rng.next<S>(), num<S>(u()));
    ASSERT_EQ(rng.next_signed<S>(), num<S>(2 * u() - 1));
    ASSERT_EQ(rng.gaussian<S>(), num<S>(2 * (u() + u() + u() - 1.5)));
    ASSERT_EQ(rng.jitter(i + 1), std::floor(u() * (2 * i + 3)) - (i + 1));
    ASSERT_EQ(rng.chance(num<S>(0.25)), u() < 0.25);
  }
}

TYPED_TEST(RandomDraws, StayOffTheOpenEnd) {
  using S = TypeParam;
  const xorshift32 top = about_to_give(0xFFFFFFFF);
  ASSERT_EQ(xorshift32{top}(), 0xFFFFFFFF);
  EXPECT_LT(xorshift32{top}.next<S>(), S{1});
  EXPECT_GT(xorshift32{top}.next<S>(), num<S>(0.9999));
  EXPECT_LT(xorshift32{top}.next_signed<S>(), S{1});
  EXPECT_TRUE(xorshift32{top}.chance(S{1}));
  EXPECT_FALSE(about_to_give(1).chance(S{0}));
  EXPECT_TRUE(about_to_give(0x3FFFFFFF).chance(num<S>(0.25)));
  EXPECT_FALSE(about_to_give(0x40000000).chance(num<S>(0.25)));
}

TEST(Random, SomeCallsDrawNothing) {
  xorshift32 rng{1};
  EXPECT_EQ(rng.jitter(0), 0);
  EXPECT_EQ(rng.jitter(-5), 0);
  EXPECT_RAISES(unsorted, rng.uniform_int(2, 1));
  EXPECT_RAISES(not_finite, rng.chance(not_a_number));
  EXPECT_EQ(rng, xorshift32{1});
}

TEST(Random, JitterReachesBothEndsOfTheWidestRange) {
  constexpr std::int32_t widest = std::numeric_limits<std::int32_t>::max();
  EXPECT_EQ(about_to_give(1).jitter(widest), -widest);
  EXPECT_EQ(about_to_give(0xFFFFFFFF).jitter(widest), widest);
}

/// Each third of the range should get a third of the draws, to within four deviations.
template <class T>
void check_thirds(T low, T high) {
  xorshift32 rng{3};
  std::array<int, 3> counts{};
  const rational width = rational{high} - low + 1;
  for (int i = 0; i < 3000; ++i) {
    const T found = rng.uniform_int(low, high);
    ASSERT_TRUE(low <= found && found <= high);
    ++counts.at(static_cast<std::size_t>(approx(3 * (rational{found} - low) / width)));
  }
  for (const int count : counts) EXPECT_NEAR(count, 1000, 104);
}

TEST(Random, IntegersAreUniform) {
  check_thirds<std::int8_t>(-1, 1);
  // A remainder would give the first third half of these draws.
  check_thirds<std::uint32_t>(0, 0xBFFFFFFF);
  check_thirds<std::uint32_t>(0, 0xFFFFFFFF);
  check_thirds(std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max());
  EXPECT_EQ(xorshift32{}.uniform_int(5, 5), 5);
}

TEST(Random, ShufflesGiveEveryOrderAlike) {
  xorshift32 rng{4};
  std::map<std::array<int, 3>, int> counts;
  for (int i = 0; i < 6000; ++i) {
    std::array cards{1, 2, 3};
    rng.shuffle(cards);
    ++counts[cards];
  }
  EXPECT_EQ(counts.size(), 6);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 116);
  const xorshift32 before = rng;
  rng.shuffle(std::vector<int>{});
  EXPECT_EQ(rng, before);
}

}  // namespace
}  // namespace graze::test
