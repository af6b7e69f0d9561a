// The shortcuts by which values enter the filter must keep its signs true.
#include <graze/linear/vec.hpp>
#include <graze/scalar/ladder.hpp>

#include <gtest/gtest.h>

#include <array>
#include <limits>

#include "support/dice.hpp"
#include "support/environment.hpp"
#include "support/exact.hpp"

namespace graze {
namespace {

using namespace reference;

template <class S>
class Entry : public testing::Test {
 protected:
  /// Checks the sign of `formula` less a last argument, which is often a step or two from `truth`.
  void check(const exact& truth, const auto& formula) {
    const S last = roll.one_in(2) ? roll.beside(rounded<S>(truth).value) : S{0};
    traced_sign found{};
    const environment setting = next_environment();
    run_in(setting, [&] {
      found = exact_sign_traced([&](auto lift, S x) { return formula(lift) - lift(x); }, last);
    });
    ASSERT_EQ(found.sign, (truth - exact_of(last)).sign()) << setting;
    ++(found.stage == decided_by::filter ? by_filter : by_exact);
  }

  void TearDown() override {
    EXPECT_GT(by_filter, 500);
    EXPECT_GT(by_exact, 50);
  }

  S draw(int trial) { return trial % 3 == 0 ? roll.any<S>() : roll.sized<S>(3); }

  dice roll;
  int by_filter = 0;
  int by_exact = 0;
};

using scalars = testing::Types<fixed64, fixed32, float, double>;
TYPED_TEST_SUITE(Entry, scalars, );

TYPED_TEST(Entry, OffsetsAndTotalsMayExceedTheRange) {
  for (int i = 0; i < 3000; ++i) {
    const TypeParam a = this->draw(i), b = this->draw(i);
    const TypeParam p = detail::magnitude(a), q = detail::magnitude(b);
    this->check((exact_of(b) - exact_of(a)) / 2,
                [&](auto lift) { return scaled<-1>(lift.offset(a, b)); });
    this->check((exact_of(p) + exact_of(q)) / 2,
                [&](auto lift) { return scaled<-1>(lift.total(p, q)); });
  }
}

TYPED_TEST(Entry, PooledVectors) {
  for (int i = 0; i < 6000; ++i) {
    const vec a{this->draw(i), this->draw(i), this->draw(i)};
    const vec b{this->draw(i), i % 2 == 0 ? TypeParam{0} : this->draw(i), TypeParam{0}};
    this->check(exact_of(a.x) * exact_of(b.x) + exact_of(a.y) * exact_of(b.y),
                [&](auto lift) { return dot(pooled(lift(a)), pooled(lift(b))); });
  }
}

template <class T>
void check_zeros() {
  const auto term = [](auto lift, T a, T b, T c) { return lift.offset(a, b) * lift(c); };
  for (const auto& [a, b, c] : {std::array<T, 3>{3, 3, 5}, std::array<T, 3>{1, 2, -T{0}}}) {
    const traced_sign found = exact_sign_traced(term, a, b, c);
    EXPECT_EQ(found.sign, 0);
    EXPECT_EQ(found.stage, decided_by::filter);
  }
  const T least = std::numeric_limits<T>::denorm_min();
  for (const environment& setting : all_environments) {
    int sign = 0;
    run_in(setting, [&] { sign = exact_sign(term, T{0}, least, least); });
    EXPECT_EQ(sign, 1) << setting;
  }
}

TEST(FloatingEntry, TheFilterTellsZerosFromSubnormals) {
  check_zeros<float>();
  check_zeros<double>();
}

}  // namespace
}  // namespace graze
