// A type that graze has never seen becomes a scalar through its policy alone.
#include <graze/linear/orientation.hpp>
#include <graze/scalar/cast.hpp>

#include <gtest/gtest.h>

#include <compare>
#include <cstdint>

namespace {

/// Whole numbers, with or without a filter.
template <bool Filtered>
struct ticks {
  std::int32_t count = 0;

  constexpr ticks() = default;
  constexpr explicit ticks(int n) : count(n) {}

  friend constexpr auto operator<=>(ticks, ticks) = default;
  friend constexpr ticks operator-(ticks x) { return ticks{-x.count}; }
  friend constexpr ticks operator+(ticks a, ticks b) { return ticks{a.count + b.count}; }
  friend constexpr ticks operator-(ticks a, ticks b) { return ticks{a.count - b.count}; }
  friend constexpr ticks operator*(ticks a, ticks b) { return ticks{a.count * b.count}; }
  friend constexpr ticks operator/(ticks a, ticks b) { return ticks{a.count / b.count}; }
};

}  // namespace

template <bool Filtered>
struct graze::scalar_policy<ticks<Filtered>> {
  using type = ticks<Filtered>;
  using ladder =
      std::conditional_t<Filtered, ladder_of<filter_stage, exact_stage>, ladder_of<exact_stage>>;

  static constexpr auto enter(filter_stage, type x) {
    const double value = x.count;
    return number::filtered<0, 0, 32>{value, number::absolute(value)};
  }
  static constexpr auto enter(exact_stage, type x) { return number::wide<32>::from_raw(x.count); }

  static constexpr measured<type> round(const auto& x, rounding mode) {
    const auto found = scalar_policy<fixed<32, 0>>::round(x, mode);
    return {type{found.value.raw()}, found.saturated};
  }
  static constexpr type spacing(type) { return type{1}; }
};

namespace graze {
namespace {

template <bool Filtered>
void check_ticks() {
  using S = ticks<Filtered>;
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
  EXPECT_EQ(exact_sign_traced(length, at(1, 2)).stage,
            Filtered ? decided_by::filter : decided_by::exact);

  EXPECT_EQ(scalar_cast<S>(2.5), S{2});
  EXPECT_EQ(scalar_cast<double>(S{-n}), -n);
}

TEST(UserScalar, WithAFilter) { check_ticks<true>(); }
TEST(UserScalar, WithoutAFilter) { check_ticks<false>(); }

}  // namespace
}  // namespace graze
