// The closed forms' own ladder against the scalar's exact stage, on and beside the boundary, at
// every scale and under every floating-point setting.
#include <graze/query/intersects.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>

#include "support/dice.hpp"
#include "support/environment.hpp"

namespace graze::settling {
namespace {

using reference::environment;

template <class S>
class Settle : public testing::Test {
 protected:
  using V = vec<S, d3>;

  /// Short or long multiples of one power of two, now and then with an odd one out.
  S number() {
    if (roll.one_in(60)) return roll.any<S>();
    const int steps = roll.between(-3, 3);
    return static_cast<S>(std::ldexp(is_long ? double{roll.sized<float>(2)} : steps, power));
  }
  V place() { return {number(), number(), number()}; }

  void next_scale() {
    using limits = std::numeric_limits<S>;
    is_long = !roll.one_in(3);
    if constexpr (std::floating_point<S>) {
      const int most = roll.one_in(2) ? 20 : limits::max_exponent - 4;
      power = roll.between(-most - 20, most);
    } else {
      power = roll.between(-32, 28);
    }
  }

  template <detail::floats_in Width, class F, class A, class B>
  void check(F gap, const A& a, const B& b) {
    const auto sign = [](auto lift, const auto& p, const auto& q) {
      return lift.sign(F{}(lift, p, q));
    };
    const int truth = detail::exactly<S>([&](auto lift) { return lift.sign(gap(lift, a, b)); });
    const environment setting = reference::next_environment();
    int found = 0;
    bool sure = false;
    run_in(setting, [&] {
      found = detail::settle<Width>(sign, a, b);
      if constexpr (number::filter_enabled)
        sure = detail::filter_statically<Width>(sign, a, b).has_value();
    });
    ASSERT_EQ(found, truth) << setting << ", power " << power;
    ++signs.at(truth < 0 ? 0 : truth == 0 ? 1 : 2);
    ++(sure ? by_filter : by_others);
  }

  void TearDown() override {
    for (const int count : signs) EXPECT_GT(count, 100);
    EXPECT_GE(by_filter, number::filter_enabled ? 300 : 0);
    EXPECT_GT(by_others, 300);
  }

  reference::dice roll;
  int power = 0;
  bool is_long = false;
  std::array<int, 3> signs{};
  int by_filter = 0;
  int by_others = 0;
};

using scalars = testing::Types<fixed64, float, double>;
TYPED_TEST_SUITE(Settle, scalars, );

TYPED_TEST(Settle, SumsOfSquares) {
  const auto gap = [](auto lift, const auto& p, const auto& q) {
    return length_squared(lift.offset(p.a(), p.b())) - length_squared(lift.offset(p.a(), q.at()));
  };
  for (int i = 0; i < 6000 && !this->HasFailure(); ++i) {
    this->next_scale();
    const TypeParam center = this->number();
    const auto tip = this->place();
    const auto other = i % 3 == 0 ? this->place() : vec{tip.z, tip.x, this->roll.beside(tip.y)};
    this->template check<detail::floats_in::floats>(
        gap, segment<TypeParam, d3>{{center, center, center}, tip}, point{other});
  }
}

TYPED_TEST(Settle, Volumes) {
  const auto gap = [](auto lift, const auto& t, const auto& q) {
    const auto u = pooled(lift.offset(t.a(), t.b())),
               v = pooled_by_length(lift.offset(t.a(), t.c()));
    const auto offset = pooled(lift.offset(t.a(), q.at()));
    const auto volume = dot(cross(u, v), offset);
    return minimum(volume, scaled<1>(dot(cross(v, offset), u))) * length_squared(v);
  };
  for (int i = 0; i < 6000 && !this->HasFailure(); ++i) {
    this->next_scale();
    const triangle<TypeParam, d3> corners{this->place(), this->place(), this->place()};
    auto at = i % 3 == 0 ? this->place() : corners.c();
    at.y = this->roll.beside(at.y);
    this->template check<detail::floats_in::doubles>(gap, corners, point{at});
  }
}

/// One closed form of each family against the general search, on a lattice full of ties.
TEST(ClosedForms, AgreeWithTheSearchOnALattice) {
  using S = fixed64;
  using V = vec<S, d3>;
  reference::dice roll;
  const auto place = [&] {
    return V{roll.between(-2, 2), roll.between(-2, 2), roll.between(-1, 1)};
  };
  std::array<int, 3> outcomes{};
  const auto compare = [&](const auto& a, const auto& b) {
    const bool touches = intersects(a, b), enters = penetrates(a, b);
    EXPECT_EQ(touches, detail::cores_meet(a.core(), b.core(), false));
    EXPECT_EQ(enters, detail::cores_meet(a.core(), b.core(), true));
    ++outcomes.at(enters ? 2 : touches ? 1 : 0);
  };
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    const triangle<S, d3> sail{place(), place(), place()};
    const auto box = aabb<S, d3>::from_min_max(place(), place());
    const capsule<S, d3> rod{place(), place(), S{roll.between(0, 2)} / 2};
    compare(sail, triangle<S, d3>{place(), place(), place()});
    compare(sail, box);
    compare(sail, rod);
    compare(box, rod);
  }
  for (const int count : outcomes) EXPECT_GT(count, 150);
}

}  // namespace
}  // namespace graze::settling
