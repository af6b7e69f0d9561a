#include <graze/number/wide.hpp>

#include <gtest/gtest.h>

#include <concepts>
#include <cstddef>
#include <vector>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using namespace reference;

static_assert(std::same_as<decltype(wide<64, 32>{} * wide<65, 32>{}), wide<129, 64>>);
static_assert(std::same_as<decltype(wide<64, 32>{} + wide<128, 64>{}), wide<129, 64>>);
static_assert(std::same_as<decltype(wide<64, 0>{} - wide<64, 60>{}), wide<125, 60>>);
static_assert(std::convertible_to<wide<64, 32>, wide<65, 33>>);
static_assert(!std::constructible_from<wide<64, 33>, wide<64, 32>>);
static_assert(!std::constructible_from<wide<300, 31>, wide<64, 32>>);
static_assert(wide<256>::is_short && !wide<257>::is_short);

// Constant evaluation would also refuse a read of an unset limb.
static_assert([] {
  const auto x = wide<64, 32>::from_raw(INT64_MIN);
  const auto cube = x * x * x;
  return sign_of(cube * cube + x - cube * cube) == -1 && sign_of(cube * cube - square(cube)) == 0;
}());

/// An integer of `bits` bits in two's complement, often an end of that range.
whole draw(dice& roll, int bits) {
  const whole half = whole{1} << (bits - 1);
  if (roll.one_in(4)) return roll.one_in(2) ? -half : half - 1;
  const int used = roll.one_in(2) ? bits : roll.between(1, bits);
  std::vector<limb> limbs(static_cast<std::size_t>(used / limb_bits + 1));
  for (limb& x : limbs) x = roll.limb();
  const whole size = whole_of(limbs) % (whole{1} << (used - 1));
  return roll.one_in(2) ? size : -size;
}

/// Fills the layout directly. A long value may hold its trailing zeros in its exponent.
template <int B, int F>
wide<B, F> draw_wide(dice& roll) {
  whole k = draw(roll, B);
  wide<B, F> out;
  std::size_t size = 0;
  if constexpr (wide<B, F>::is_short) {
    if (k < 0) k += whole{1} << (limb_bits * wide<B, F>::limbs);
    mpz_export(out.store.data.data(), &size, -1, sizeof(limb), 0, 0, k.backend().data());
  } else {
    const int zeros = roll.one_in(2) ? 0 : roll.between(0, B - 1);
    k /= whole{1} << zeros;
    mpz_export(out.store.data.data(), &size, -1, sizeof(limb), 0, 0, k.backend().data());
    out.store.form = {static_cast<int>(size), zeros - F, k < 0};
  }
  return out;
}

void check_value(const exact& found, const digits& view, int sign, const exact& wanted, int bits,
                 int fraction) {
  ASSERT_EQ(found, wanted);
  ASSERT_EQ(exact_of(view), wanted);
  ASSERT_EQ(sign, wanted.sign());
  ASSERT_TRUE(view.form.size == 0 || view.data[view.form.size - 1] != 0);
  // The type's promise about its own range.
  const exact k = wanted * two_to(fraction);
  ASSERT_TRUE(denominator(k) == 1 && k >= -two_to(bits - 1) && k < two_to(bits - 1));
}

template <int B, int F>
void check(const wide<B, F>& x, const exact& wanted) {
  check_value(exact_of(x), x.as_long().view(), sign_of(x), wanted, B, F);
}

template <int A, int F, int B, int G>
void check_arithmetic() {
  SCOPED_TRACE(testing::Message() << A << '.' << F << " and " << B << '.' << G);
  dice roll;
  for (int i = 0; i < 1000 && !testing::Test::HasFailure(); ++i) {
    const auto a = draw_wide<A, F>(roll);
    const auto b = draw_wide<B, G>(roll);
    const exact x = exact_of(a);
    const exact y = exact_of(b);
    check(a + b, x + y);
    check(a - b, x - y);
    check(a * b, x * y);
    check(a + b - a, y);
    check(-a, -x);
    check(abs(a), abs(x));
    check(scaled<70>(a), x * two_to(70));
    check(wide_sum<A, F, B, G>{a}, x);
  }
}

TEST(Wide, ShortLayout) {
  check_arithmetic<1, 0, 2, 0>();
  check_arithmetic<32, 16, 32, 16>();
  check_arithmetic<64, 32, 64, 32>();
  check_arithmetic<65, 32, 130, 64>();
  check_arithmetic<128, 0, 128, 0>();
}

TEST(Wide, BetweenTheLayouts) {
  check_arithmetic<255, 0, 2, 0>();
  check_arithmetic<256, 0, 256, 0>();
  check_arithmetic<64, 32, 257, 128>();
}

TEST(Wide, LongLayout) {
  check_arithmetic<319, 64, 319, 64>();
  check_arithmetic<320, 0, 320, 0>();
  check_arithmetic<1000, 480, 321, 7>();
}

TEST(Wide, MixedFractions) {
  check_arithmetic<64, 0, 64, 64>();
  check_arithmetic<8, -70, 34, 33>();
  check_arithmetic<64, 0, 64, 255>();
}

TEST(Wide, MeetsTheConstants) {
  const auto x = wide<8, 4>::from_raw(-24);
  check(x * one{} + zero{}, exact{-3} / 2);
  check(zero{} - x, exact{3} / 2);
  check(wide<300, 100>{one{}}, 1);
  check(wide<300, 100>{}, 0);
  static_assert(std::same_as<decltype(x * zero{}), zero>);
}

}  // namespace
}  // namespace graze::number
