// Every operation on `filtered`, `tracked` and `static_filter` numbers holds the exact value. Each
// input is as far from its truth as its own bound allows.
#include <graze/number/filtered.hpp>
#include <graze/number/static_filter.hpp>
#include <graze/number/surd.hpp>
#include <graze/number/tracked.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

namespace graze::number {
namespace {

using reference::exact;

class Filters : public testing::Test {
 protected:
  template <class Round>
  void repeat(const Round& round) {
    for (int i = 0; i < 600 && !HasFailure(); ++i) round(i % 2 == 0);
    log.expect_sharp();
  }

  double any() { return roll.sized<double>(roll.one_in(2) ? 0 : roll.between(-8, 8)); }
  exact beside(double x, double error) { return exact{x} + (roll.one_in(2) ? error : -error); }

  reference::dice roll;
  reference::enclosure_log log;
};

class Filtered : public Filters {
 protected:
  template <int Roundings, int Scale = 0>
  std::pair<filtered<Roundings, Scale, 100>, exact> input() {
    const double x = any();
    return {{x, absolute(x)},
            beside(x, Roundings * roundoff * absolute(x)) * reference::two_to(Scale)};
  }

  template <int K, int S, int R>
  void expect(const char* operation, const filtered<K, S, R>& x, const exact& truth) {
    log.expect_within(operation, exact{x.value} - truth * reference::two_to(-S), exact{x.error()});
  }

  template <int First, int Second>
  void check(const char* variant) {
    log.variant = variant;
    const auto [a, p] = input<First>();
    const auto [b, q] = input<Second>();
    const auto [c, r] = input<Second, 3>();
    expect("sum", a + b, p + q);
    expect("difference across scales", a - c, p - r);
    expect("product", scaled<2>(abs(a)) * c, 4 * abs(p) * r);
  }
};

TEST_F(Filtered, HoldsTheTruth) {
  repeat([&](bool) {
    check<0, 0>(" alone");
    check<16, 0>(" of a rough first");
    check<0, 16>(" of a rough second");
    check<16, 16>("");
    const auto [a, p] = input<4>();
    const auto [b, q] = input<4>();
    const auto [c, r] = input<4>();
    expect("pooled vector", pooled(column{a, b, c}).z, r);
    expect("pooled quaternion", pooled(std::array{a, b, a, c})[3], r);
  });
}

TEST_F(Filtered, AProductThatUnderflowsHasNoSign) {
  const filtered<0, 0, 700> tiny{0x1p-600, 0x1p-600};
  expect("product", tiny * tiny, reference::two_to(-1200));
  EXPECT_FALSE((tiny * tiny).sign_is_certain());
}

class TrackedBounds : public Filters {
 protected:
  /// Some errors are large, so that their products count.
  std::pair<tracked, exact> input(bool is_exact) {
    const double x = any();
    const int power = -roll.between(0, roll.one_in(2) ? 4 : 40);
    const double error = is_exact || roll.one_in(3) ? 0 : std::ldexp(absolute(x), power) * 1.5;
    return {tracked::within(x, error + underflow_margin), beside(x, error)};
  }

  void expect(const char* operation, tracked x, const exact& truth) {
    if (x.error() < infinite_double)
      log.expect_within(operation, exact{x.value} - truth, exact{x.error()});
  }
};

TEST_F(TrackedBounds, HoldTheTruth) {
  repeat([&](bool is_exact) {
    log.variant = is_exact ? " alone" : "";
    const auto [a, p] = input(is_exact);
    const auto [b, q] = input(is_exact);
    expect("sum", a + b, p + q);
    expect("difference", a - b, p - q);
    expect("product", a * b, p * q);
    expect("quotient", a / b, p / q);
    expect("root", sqrt(abs(a)), reference::root_of(abs(p), 200));
    if (p != 0) expect("inverse root", inverse_root(abs(a)), 1 / reference::root_of(abs(p), 200));
    if (is_exact) return;
    expect("scaled", scaled<5>(a), p * 32);
    const filtered<3, 2, 100> rough{a.value, absolute(a.value)};
    expect("from filtered", tracked{rough}, beside(a.value, 3 * roundoff * rough.magnitude) * 4);
  });
}

class StaticFilter : public Filters {
 protected:
  using format = filter_format<double, 100, 100>;
  using entry = filter_input<format>;

  std::pair<entry, exact> input() {
    const double x = any();
    return {{x, format::level_of_size(absolute(x))},
            beside(x, tally{}.roundings * roundoff * absolute(x))};
  }

  /// Its bound is the greatest value whose sign it would not vouch for.
  template <int Scale = 0>
  void expect(const char* operation, auto x, const exact& truth) {
    const exact miss = exact{x.value} - truth * reference::two_to(-Scale);
    std::uint64_t bound = 0;
    for (std::uint64_t bit = std::uint64_t{1} << 62; bit != 0; bit /= 2) {
      x.value = std::bit_cast<double>(bound | bit);
      if (!x.is_clear()) bound |= bit;
    }
    log.expect_within(operation, miss, exact{std::bit_cast<double>(bound)});
  }
};

TEST_F(StaticFilter, HoldsTheTruth) {
  repeat([&](bool) {
    const auto [a, p] = input();
    const auto [b, q] = input();
    const auto [c, r] = input();
    expect("sum", a + b, p + q);
    expect("difference across scales", a - scaled<3>(abs(b)), p - 8 * abs(q));
    expect("product", a * b, p * q);
    const auto many = [](auto x) { return (x + x) + (x + x); };
    expect("product of sums", many(a) * many(b), 16 * p * q);
    expect("high power", (a * a * a) * (a * a * a), p * p * p * p * p * p);
    expect("maximum", maximum(a, many(b)), std::max(p, 4 * q));
    expect("minimum", minimum(many(a), b), std::min(4 * p, q));
    expect<-1>("positive part", maximum(a, zero{}), std::max(p, exact{0}));
    expect("signed by", signed_by(a, b), p * q.sign());
    expect("square", square(a), p * p);
    const column v{a, b, c};
    expect("length squared", length_squared(v), p * p + q * q + r * r);
    expect("gap of squares", length_squared(v) - square(a), q * q + r * r);
    expect("pooled vector", pooled(v).z, r);
    expect("pooled by length", pooled_by_length(v).z, r);
    expect("pooled quaternion", pooled(std::array{a, b, a, c})[3], r);
    column low{-abs(a), -abs(b), -abs(c)}, high{abs(a), abs(b), -abs(c)};
    pool_range(low, high);
    expect("pooled range", low.z, -abs(r));
  });
}

}  // namespace
}  // namespace graze::number
