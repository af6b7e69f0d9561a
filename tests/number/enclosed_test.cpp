// Every operation on enclosures holds the exact value, in doubles and in `fine` numbers.
#include <graze/number/enclosed.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstddef>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact;
using exact_triple = std::array<exact, 3>;

exact mid_of(coarse x) { return exact{x.value}; }
exact mid_of(fine x) { return reference::exact_of(x); }

exact dot_of(const exact_triple& a, const exact_triple& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class F>
exact_triple each_axis(const F& f) {
  return {f(0), f(1), f(2)};
}

template <Real T>
class enclosure_checks {
 public:
  using vector = enclosed_column<T, 3>;

  struct sample {
    vector held;
    exact_triple truth;
  };

  /// How many enclosures were tight enough to be of use, and the largest share of one that was
  /// needed.
  int useful = 0;
  double worst = 0;

  /// Of size 1 at most. Its truth is exact, or as far off as its error allows.
  sample any() {
    const int power = roll_.one_in(4) ? -roll_.between(1, 20) : -1;
    const double error = roll_.one_in(2) ? 0 : precision<T>::unit * roll_.between(1, 64);
    sample out{{{part(power), part(power), part(power)}, 1, error}, {}};
    out.truth = each_axis([&](std::size_t k) { return mid_of(out.held.mid[k]); });
    out.truth[roll_.bits() % 3] += roll_.one_in(2) ? error : -error;
    return out;
  }

  void expect(const enclosed<T>& x, const exact& truth) {
    const exact miss = mid_of(x.mid) - truth;
    note(miss * miss, truth * truth, x.radius(), x.size);
  }

  void expect(const vector& x, const exact_triple& truth) {
    const auto miss = each_axis([&](std::size_t k) { return mid_of(x.mid[k]) - truth[k]; });
    note(dot_of(miss, miss), dot_of(truth, truth), x.radius(), x.size);
  }

  void check_arithmetic() {
    const auto [a, p] = any();
    const auto [b, q] = any();
    expect(a + b, each_axis([&](std::size_t k) { return p[k] + q[k]; }));
    expect(a - b, each_axis([&](std::size_t k) { return p[k] - q[k]; }));
    expect(a * b[0], each_axis([&](std::size_t k) { return p[k] * q[0]; }));
    expect(scaled<-1>(abs(a)), each_axis([&](std::size_t k) { return abs(p[k]) / 2; }));
    expect(dot(a, b), dot_of(p, q));
    expect(cross(a, b), each_axis([&](std::size_t k) {
             return p[(k + 1) % 3] * q[(k + 2) % 3] - p[(k + 2) % 3] * q[(k + 1) % 3];
           }));
    expect(clamp(a, -abs(b), abs(b)),
           each_axis([&](std::size_t k) { return std::clamp(p[k], -abs(q[k]), abs(q[k])); }));
    if (q[0] != 0) expect(a[0] / b[0], p[0] / q[0]);
    const exact size = reference::root_of(dot_of(p, p), 300);
    expect(length(a), size);
    expect(sqrt(dot(a, a)), size);
    expect(normalized(a), each_axis([&](std::size_t k) { return p[k] / size; }));
    expect(b * tightened(a[0]), each_axis([&](std::size_t k) { return q[k] * p[0]; }));
    expect(projected(a, b),
           each_axis([&](std::size_t k) { return q[k] * dot_of(p, q) / dot_of(q, q); }));
    if constexpr (std::same_as<T, coarse>) {
      expect(distance_from_zero(a), size);
      expect(maximum(a[0], b[0]), std::max(p[0], q[0]));
      expect(minimum(a[0], b[0]), std::min(p[0], q[0]));
      const exact share = std::clamp(dot_of(p, q) / dot_of(q, q), exact{0}, exact{1});
      const auto rest = each_axis([&](std::size_t k) { return p[k] - q[k] * share; });
      expect(distance_to_segment(a, b), reference::root_of(dot_of(rest, rest), 300));
    }
  }

  void check_rotations() {
    const auto [first, m] = rotation();
    const auto [second, n] = rotation();
    const auto [v, p] = any();
    const auto back = [](const matrix& by, const exact_triple& x) {
      return each_axis(
          [&](std::size_t k) { return by[0][k] * x[0] + by[1][k] * x[1] + by[2][k] * x[2]; });
    };
    const auto turned = each_axis([&](std::size_t k) { return dot_of(n[k], p); });
    expect(second * v, turned);
    expect(first.back(v), back(m, p));
    expect(first.row(1), m[1]);
    expect(first.undone_after(second) * v, back(m, turned));
  }

 private:
  using matrix = std::array<exact_triple, 3>;

  T part(int power) { return T{roll_.sized<double>(power)} + T{roll_.sized<double>(power - 53)}; }

  std::pair<enclosed_rotation<T, 3>, matrix> rotation() {
    std::array<T, 4> parts{part(-2), part(-2), part(-2), part(-2)};
    parts[roll_.bits() % 4] = T{0.6875} + part(-3);
    const exact w = mid_of(parts[0]), x = mid_of(parts[1]), y = mid_of(parts[2]),
                z = mid_of(parts[3]);
    const exact s = 2 / (w * w + x * x + y * y + z * z);
    return {enclosed_rotation<T, 3>::of({parts, 0}),
            {{{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
              {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
              {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}}}};
  }

  void note(const exact& miss_squared, const exact& truth_squared, double radius, double size) {
    if (!(radius < infinite_double)) return;
    ASSERT_LE(miss_squared, exact{radius} * exact{radius});
    ASSERT_LE(truth_squared, exact{size * bound_slack} * exact{size * bound_slack});
    useful += radius < precision<T>::unit * 0x1p12 ? 1 : 0;
    if (radius > 0) worst = std::max(worst, std::sqrt(static_cast<double>(miss_squared)) / radius);
  }

  reference::dice roll_;
};

template <Real T>
void expect_enclosures_hold() {
  enclosure_checks<T> checks;
  constexpr int rounds = 1500;
  for (int i = 0; i < rounds && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    checks.check_arithmetic();
    checks.check_rotations();
  }
  EXPECT_GT(checks.useful, 14 * rounds);
  // So a bound that is a few times too small cannot pass.
  EXPECT_GT(checks.worst, 0.5);
}

TEST(Enclosed, HoldsTheTruthInDoubles) { expect_enclosures_hold<coarse>(); }
TEST(Enclosed, HoldsTheTruthInFineNumbers) { expect_enclosures_hold<fine>(); }

TEST(Enclosed, AFineNumberPastItsRangeProvesNothing) {
  const auto large = exactly<fine>(100, 100);
  EXPECT_EQ(sure_sign(large), 1);
  EXPECT_EQ(sure_sign(large + large), 0);
  EXPECT_EQ(sure_sign(large * large), 0);
  EXPECT_EQ(sure_sign(large / exactly<fine>(0.25, 1)), 0);
}

}  // namespace
}  // namespace graze::number
