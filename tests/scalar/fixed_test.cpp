#include <graze/scalar/fixed.hpp>

#include <gtest/gtest.h>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <set>
#include <type_traits>

#include "support/dice.hpp"
#include "support/environment.hpp"
#include "support/exact.hpp"
#include "support/outcome.hpp"

namespace graze {
namespace {

using namespace reference;

static_assert(sizeof(fixed64) == 8 && sizeof(fixed32) == 4);
static_assert(std::is_trivially_copyable_v<fixed64>);
static_assert(!FixedFormat<1, 31> && !FixedFormat<33, 32> && !FixedFormat<8, -1>);
static_assert(std::convertible_to<int, fixed64> && !std::convertible_to<double, fixed64>);
static_assert(!std::convertible_to<fixed64, double> && !std::convertible_to<fixed32, fixed64>);
static_assert(!std::constructible_from<fixed64, bool>);
static_assert(fixed64::from_raw(1LL << 32) == fixed64{1});
static_assert(sqrt(fixed64{9} / 4) * 2 - 1 == fixed64{2.0});
static_assert(sqrt(fixed<4, 60>{4}) == 2);

template <class S>
class Fixed : public testing::Test {
 protected:
  static constexpr int trials = 4000;
  dice roll;
};

using formats = testing::Types<fixed64, fixed32, fixed<4, 60>, fixed<4, 4>, fixed<64, 0>,
                               fixed<2, 62>, fixed<24, 40>>;
TYPED_TEST_SUITE(Fixed, formats, );

TYPED_TEST(Fixed, OperatorsRoundAndSaturate) {
  using S = TypeParam;
  for (int i = 0; i < this->trials; ++i) {
    const S a = this->roll.template any<S>();
    const S b = this->roll.template any<S>();
    const exact x = exact_of(a);
    const exact y = exact_of(b);
    const auto check = [&](S found, const exact& truth) {
      return same(measured<S>{found}, {rounded<S>(truth).value}) << " for " << x << ", " << y;
    };
    ASSERT_TRUE(check(a + b, x + y) && check(S{a} += b, x + y));
    ASSERT_TRUE(check(a - b, x - y) && check(S{a} -= b, x - y));
    ASSERT_TRUE(check(a * b, x * y) && check(S{a} *= b, x * y));
    ASSERT_TRUE(y == 0 || (check(a / b, x / y) && check(S{a} /= b, x / y)));
    ASSERT_TRUE(check(+a, x) && check(-a, -x) && check(abs(a), abs(x)));
    ASSERT_TRUE((a <=> b) == (x.compare(y) <=> 0));
  }
}

TYPED_TEST(Fixed, FusedFormsRoundOnce) {
  using S = TypeParam;
  int saturated = 0;
  for (int i = 0; i < this->trials; ++i) {
    const S a = this->roll.template any<S>();
    const S b = this->roll.template any<S>();
    const S c = this->roll.template any<S>();
    const measured<S> sum = rounded<S>(exact_of(a) * exact_of(b) + exact_of(c));
    ASSERT_TRUE(same(try_fma(a, b, c), sum));
    ASSERT_EQ(fma(a, b, c).raw(), sum.value.raw());
    if (c == 0) continue;
    const measured<S> ratio = rounded<S>(exact_of(a) * exact_of(b) / exact_of(c));
    ASSERT_TRUE(same(try_mul_div(a, b, c), ratio));
    ASSERT_EQ(mul_div(a, b, c).raw(), ratio.value.raw());
    if (ratio.saturated) ++saturated;
  }
  EXPECT_GT(saturated, this->trials / 20);
}

TYPED_TEST(Fixed, RootsRoundToNearest) {
  using S = TypeParam;
  for (int i = 0; i < this->trials; ++i) {
    S a = abs(this->roll.template any<S>());
    if (i % 2 == 0) {
      // The square of a point halfway between two results.
      const exact tie = exact_of(sqrt(a)) + two_to(-S::fraction_bits - 1);
      a = abs(this->roll.beside(rounded<S>(tie * tie).value));
    }
    S found;
    run_in(next_environment(), [&] { found = sqrt(a); });
    ASSERT_TRUE(same(measured<S>{found}, rounded<S>(root_of(exact_of(a), 200))));
  }
}

TYPED_TEST(Fixed, Converts) {
  using S = TypeParam;
  for (int i = 0; i < this->trials; ++i) {
    const S a = this->roll.template any<S>();
    ASSERT_EQ(static_cast<double>(a), rounded<double>(exact_of(a)).value);
    ASSERT_EQ(static_cast<float>(a), rounded<float>(exact_of(a)).value);
    ASSERT_EQ(static_cast<std::int64_t>(a),
              to_whole(exact_of(a), a < 0 ? rounding::up : rounding::down));

    const double tie = static_cast<double>(a) + std::ldexp(0.5, -S::fraction_bits);
    const double real = i % 4 == 0 ? this->roll.template any<double>() : this->roll.beside(tie);
    ASSERT_TRUE(same(S::try_from(real), rounded<S>(exact_of(real))));
    const auto narrow = this->roll.template any<float>();
    ASSERT_TRUE(same(S::try_from(narrow), rounded<S>(exact_of(narrow))));

    const std::int64_t k = this->roll.integer(i % 2 == 0 ? 64 : std::min(S::integer_bits + 1, 64));
    const auto u = static_cast<std::uint64_t>(k);
    ASSERT_TRUE(same(S::try_from(k), rounded<S>(exact{k})));
    ASSERT_TRUE(same(S::try_from(u), rounded<S>(exact{u})));
    ASSERT_TRUE(same(S::try_from_raw(k), rounded<S>(k * two_to(-S::fraction_bits))));
  }
}

TYPED_TEST(Fixed, Limits) {
  using S = TypeParam;
  using limits = std::numeric_limits<S>;
  static_assert(limits::is_specialized && limits::is_signed && limits::is_exact);
  static_assert(!limits::is_integer && !limits::has_infinity && !limits::has_quiet_NaN);
  static_assert(limits::digits == S::integer_bits + S::fraction_bits - 1);
  const exact unit = two_to(-S::fraction_bits);
  EXPECT_EQ(exact_of(limits::lowest()), -two_to(S::integer_bits - 1));
  EXPECT_EQ(exact_of(limits::max()), two_to(S::integer_bits - 1) - unit);
  EXPECT_EQ(exact_of(limits::min()), unit);
  EXPECT_EQ(exact_of(limits::epsilon()), unit);
}

TEST(FixedErrors, AreNamed) {
  using limits = std::numeric_limits<double>;
  EXPECT_EQ(error_of([] { return fixed64{1} / 0; }), errc::division_by_zero);
  EXPECT_EQ(error_of([] { return fixed64{0} / 0; }), errc::division_by_zero);
  EXPECT_EQ(try_mul_div(fixed32{1}, fixed32{1}, fixed32{}).error(), errc::division_by_zero);
  EXPECT_EQ(error_of([] { return sqrt(fixed64::from_raw(-1)); }), errc::outside_domain);
  EXPECT_EQ(try_sqrt(fixed32{-1}).error(), errc::outside_domain);
  EXPECT_EQ(error_of([] { return fixed64{limits::quiet_NaN()}; }), errc::not_finite);
  EXPECT_EQ(error_of([] { return fixed64{-limits::infinity()}; }), errc::not_finite);
  EXPECT_EQ(error_of([] { return fixed64{0x1p31}; }), errc::out_of_range);
  EXPECT_EQ(error_of([] { return fixed32{32768}; }), errc::out_of_range);
  EXPECT_EQ(error_of([] { return fixed32::from_raw(1LL << 31); }), errc::out_of_range);
  EXPECT_EQ(error_of([] { return static_cast<unsigned>(fixed64{-1}); }), errc::out_of_range);
  EXPECT_EQ(error_of([] { return static_cast<std::int8_t>(fixed64{128}); }), errc::out_of_range);
}

TEST(FixedHash, SpreadsWholeNumbersOverTheLowBits) {
  const std::hash<fixed64> hash;
  std::set<std::size_t> buckets;
  for (int k = 0; k < 1024; ++k) buckets.insert(hash(k) % 1024);
  EXPECT_GT(buckets.size(), 512U);
  EXPECT_EQ(hash(fixed64{-0.0}), hash(0));
}

}  // namespace
}  // namespace graze
