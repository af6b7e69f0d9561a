// A scalar that graze has never seen: metres with three decimal places, as a drawing gives them.
// No binary format holds 0.1, so parts that are drawn to touch overlap or miss in `double`.
#include <graze/query/distance.hpp>
#include <graze/query/intersects.hpp>
#include <graze/rational.hpp>

#include <cassert>
#include <compare>
#include <cstdint>
#include <iostream>

struct metres {
  std::int64_t mm = 0;

  constexpr metres() = default;
  constexpr explicit metres(int whole) : mm(std::int64_t{whole} * 1000) {}
  static constexpr metres from_mm(std::int64_t count) {
    metres out;
    out.mm = count;
    return out;
  }

  // These are for your own code. Queries compute in the numbers that the policy gives them.
  friend constexpr auto operator<=>(metres, metres) = default;
  friend constexpr metres operator-(metres x) { return from_mm(-x.mm); }
  friend constexpr metres operator+(metres a, metres b) { return from_mm(a.mm + b.mm); }
  friend constexpr metres operator-(metres a, metres b) { return from_mm(a.mm - b.mm); }
  friend constexpr metres operator*(metres a, metres b) { return from_mm(a.mm * b.mm / 1000); }
  friend constexpr metres operator/(metres a, metres b) { return from_mm(a.mm * 1000 / b.mm); }
};

template <>
struct graze::scalar_policy<metres> {
  using ladder = ladder_of<exact_stage>;

  static number::fraction enter(exact_stage stage, metres x) {
    return scalar_policy<rational>::enter(stage, rational{x.mm, 1000});
  }

  // `rational` rounds to odd, so rounding its result to whole millimetres is as good as once.
  static measured<metres> round(const auto& x, rounding mode) {
    const number::fraction mm{(scalar_policy<rational>::round(x, mode).value * 1000).value()};
    const auto whole = scalar_policy<fixed<32, 0>>::round(mm.binary_ratio(), mode);
    return {metres::from_mm(whole.value.raw()), whole.saturated};
  }

  static constexpr metres spacing(metres) { return metres::from_mm(1); }
};

int main() {
  using namespace graze;
  static_assert(ExactScalar<metres>);
  const auto mm = metres::from_mm;

  const ball<metres, d2> pinion{{mm(0), mm(0)}, mm(100)};
  const ball<metres, d2> wheel{{mm(300), mm(0)}, mm(200)};
  assert(intersects(pinion, wheel) && !penetrates(pinion, wheel));
  assert(penetrates(ball<double, d2>{{0, 0}, 0.1}, ball<double, d2>{{0.3, 0}, 0.2}));
  std::cout << "the gears touch, though in double they would jam\n";

  const ball<metres, d2> shaft{{mm(1000), mm(1000)}, mm(50)};
  const metres clearance = distance(pinion, shaft);
  assert(clearance == mm(1264));  // 1000√2 - 150 is 1264.2
  std::cout << "the shaft is " << clearance.mm << " mm from the pinion\n";
}
