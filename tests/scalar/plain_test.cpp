#include <graze/linear/orientation.hpp>
#include <graze/scalar/plain.hpp>

#include <gtest/gtest.h>

#include <concepts>

namespace graze {
namespace {

static_assert(Scalar<plain<float>> && Scalar<plain<fixed64>> && !ExactScalar<plain<double>>);
// Through the constructor from an integer, 0.5 would become 0.
static_assert(!std::constructible_from<plain<float>, double>);
static_assert(!std::convertible_to<float, plain<float>>);

constexpr auto ratio = [](auto lift, const auto& a, const auto& c, const auto& d) {
  return number::surd{scaled<2>(lift(a)), scaled<-1>(lift(a)), lift(c), lift(d)};
};

TEST(Plain, HasTheArithmeticOfItsType) {
  plain<float> x{0.1F};
  x += 1;
  x *= 3;
  x -= plain<float>{0.25F};
  x /= -7;
  EXPECT_FLOAT_EQ(x.value(), ((0.1F + 1) * 3 - 0.25F) / -7);
  EXPECT_LT(x, -x);
  EXPECT_EQ(plain<float>{0x1p24F} + 1, plain<float>{0x1p24F});
}

template <class T>
void check_easy_input() {
  using S = plain<T>;
  EXPECT_EQ(orientation<S>({0, 0}, {2, 0}, {0, 1}), 1);
  EXPECT_EQ(orientation<S>({0, 0}, {2, 2}, {3, 3}), 0);
  EXPECT_EQ(exact_value(ratio, S{2}, S{16}, S{4}), measured<S>{3});
  EXPECT_TRUE(exact_value(ratio, S{2}, S{16}, S{0}).saturated);
  EXPECT_EQ(exact_value(ratio, S{2}, S{-1}, S{4}), measured<S>{2});
}

TEST(Plain, IsRightOnEasyInputAndSurvivesLostDigits) {
  check_easy_input<float>();
  check_easy_input<fixed64>();
}

TEST(Plain, IsWrongWhereTheExactScalarIsRight) {
  constexpr int n = 1'000'000;
  EXPECT_EQ(orientation<float>({0, 0}, {n + 1, n}, {n, n - 1}), -1);
  EXPECT_EQ(orientation<fixed64>({0, 0}, {n + 1, n}, {n, n - 1}), -1);
  EXPECT_EQ(orientation<plain<fixed64>>({0, 0}, {n + 1, n}, {n, n - 1}), 0);
  const plain<float> tiny{0x1p-100F};
  EXPECT_EQ(orientation<float>({0, 0}, {tiny.value(), 0}, {0, tiny.value()}), 1);
  EXPECT_EQ(orientation<plain<float>>({0, 0}, {tiny, 0}, {0, tiny}), 0);
}

}  // namespace
}  // namespace graze
