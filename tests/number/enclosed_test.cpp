// Every operation on enclosures holds the exact value, in doubles and in `fine` numbers.
#include <graze/number/enclosed_rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <set>
#include <string>
#include <utility>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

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

  reference::enclosure_log log;
  /// How many enclosures were tight enough to be of use.
  int useful = 0;

  /// With exact input, a bound has only the operation's own rounding to cover. For a `fine` number
  /// that is far less than the unit, and fine_test.cpp has its true bounds.
  void run(bool exact_input) {
    exact_input_ = exact_input;
    log.variant = exact_input && std::same_as<T, coarse> ? " alone" : "";
    check_numbers();
    check_vectors();
    check_rotations();
    check_in_plane();
    if constexpr (std::same_as<T, coarse>) check_doubles();
  }

 private:
  using matrix = std::array<exact_triple, 3>;

  void check_numbers() {
    const auto [a, p] = any_number();
    const auto [b, q] = any_number();
    expect("sum", a + b, p + q);
    expect("difference", a - b, p - q);
    expect("product", a * b, p * q);
    expect("tightened", b * tightened(enclosed<T>{a.mid, 1, a.error}), q * p);
    expect("quotient", a / b, p / q);
    expect("root", sqrt(abs(a)), root_of(abs(p)));
    if (exact_input_) return;
    expect("scaled", scaled<-1>(-abs(a)), -abs(p) / 2);
    const enclosed<T> rest{{}, a.error, a.error};
    expect("root near zero", sqrt(rest), root_of(exact{a.error}));
    // Only a value that is past its error has a sign.
    const double value = a.error * roll_.between(0, 16) / 8;
    if (sure_sign(enclosed<T>{T{value}, 1, a.error}) != 0)
      log.expect_within("sign", exact{a.error}, mid_of(T{value}));
  }

  void check_vectors() {
    const auto [a, p] = any_vector();
    const auto [b, q] = any_vector();
    const auto [k, r] = any_number();
    expect("vector sum", a + b, each_axis([&](std::size_t i) { return p[i] + q[i]; }));
    expect("vector difference", a - b, each_axis([&](std::size_t i) { return p[i] - q[i]; }));
    expect("multiple", a * k, each_axis([&](std::size_t i) { return p[i] * r; }));
    expect("dot", dot(a, b), dot_of(p, q));
    expect("cross", cross(a, b), each_axis([&](std::size_t i) {
             return p[(i + 1) % 3] * q[(i + 2) % 3] - p[(i + 2) % 3] * q[(i + 1) % 3];
           }));
    const exact size = root_of(dot_of(p, p));
    expect("length", length(a), size);
    expect("normalized", normalized(a), each_axis([&](std::size_t i) { return p[i] / size; }));
    expect("projected", projected(a, b),
           each_axis([&](std::size_t i) { return q[i] * dot_of(p, q) / dot_of(q, q); }));
    if (exact_input_) return;
    expect("component", a[1], p[1]);
    expect("clamp", clamp(a, -abs(b), abs(b)),
           each_axis([&](std::size_t i) { return std::clamp(p[i], -abs(q[i]), abs(q[i])); }));
  }

  void check_doubles() {
    const auto [a, p] = any_vector();
    const auto [b, q] = any_vector();
    expect("distance from zero", distance_from_zero(a), root_of(dot_of(p, p)));
    const exact share = std::clamp(dot_of(p, q) / dot_of(q, q), exact{0}, exact{1});
    const auto rest = each_axis([&](std::size_t i) { return p[i] - q[i] * share; });
    expect("distance to segment", distance_to_segment(a, b), root_of(dot_of(rest, rest)));
    if (exact_input_) return;
    const auto [x, s] = any_number();
    const auto [y, t] = any_number();
    expect("maximum", maximum(x, y), std::max(s, t));
    expect("minimum", minimum(x, y), std::min(s, t));
    expect("between", s < t ? between(x, y) : between(y, x), roll_.one_in(2) ? s : t);
    log.expect_between("bounds", exact{lower_bound(x)}, s, exact{upper_bound(x)});
  }

  void check_rotations() {
    const auto [first, m] = rotation<3>();
    const auto [second, n] = rotation<3>();
    const auto [v, p] = any_vector();
    const auto turned = each_axis([&](std::size_t k) { return dot_of(n[k], p); });
    expect("turned", second * v, turned);
    expect("turned back", first.back(v), back(m, p));
    expect("row", first.row(1), m[1]);
    expect("inverse", first.inverse().axis(2), m[2]);
    expect("undone after", first.undone_after(second) * v, back(m, turned));
  }

  void check_in_plane() {
    const auto [a, p] = any_vector(true);
    const auto [b, q] = any_vector(true);
    const auto flat = [](const vector& v) {
      return enclosed_column<T, 2>{{v.mid.x, v.mid.y}, v.size, v.error};
    };
    const auto raised = [](const enclosed_column<T, 2>& v) {
      return vector{{v.mid.x, v.mid.y, {}}, v.size, v.error};
    };
    const auto [turn, m] = rotation<2>();
    expect("2D cross", cross(flat(a), flat(b)), p[0] * q[1] - p[1] * q[0]);
    expect("2D turned", raised(turn * flat(a)),
           each_axis([&](std::size_t k) { return dot_of(m[k], p); }));
    if (!exact_input_) expect("perpendicular", raised(perpendicular(flat(a))), {-p[1], p[0], 0});
  }

  static exact root_of(const exact& x) { return reference::root_of(x, 300); }

  static exact_triple back(const matrix& by, const exact_triple& x) {
    return each_axis(
        [&](std::size_t k) { return by[0][k] * x[0] + by[1][k] * x[1] + by[2][k] * x[2]; });
  }

  T part(int power) { return T{roll_.sized<double>(power)} + T{roll_.sized<double>(power - 53)}; }
  int any_power() { return roll_.one_in(4) ? -roll_.between(1, 20) : -1; }

  double any_error() {
    return exact_input_ || roll_.one_in(2) ? 0 : precision<T>::unit * roll_.between(1, 256);
  }

  exact either_way(double error) { return exact{roll_.one_in(2) ? error : -error}; }

  /// Each truth is as far off as its error allows, and each size as small as it may be.
  std::pair<enclosed<T>, exact> any_number() {
    const T mid = part(any_power());
    const double error = any_error();
    return {{mid, absolute(to_double(mid)) + error, error}, mid_of(mid) + either_way(error)};
  }

  std::pair<vector, exact_triple> any_vector(bool is_flat = false) {
    const int power = any_power();
    const column<T, 3> mid{part(power), part(power), is_flat ? T{} : part(power)};
    const double error = any_error();
    exact_triple truth = each_axis([&](std::size_t k) { return mid_of(mid[k]); });
    const double size = std::sqrt(static_cast<double>(dot_of(truth, truth))) + error;
    truth[roll_.bits() % (is_flat ? 2 : 3)] += either_way(error);
    return {{mid, size, error}, truth};
  }

  template <std::size_t N>
  std::pair<enclosed_rotation<T, N>, matrix> rotation() {
    constexpr std::size_t count = 2 * (N - 1);
    enclosed_quaternion<T, count> held{{}, any_error()};
    for (T& x : held.parts) x = part(-2);
    held.parts[roll_.bits() % count] = T{0.6875} + part(-3);
    std::array<exact, count> q;
    std::ranges::transform(held.parts, q.begin(), [](T x) { return mid_of(x); });
    // The length is above 9/16.
    q[roll_.bits() % count] += either_way(held.error) * 9 / 16;
    const exact w = q.front(), x = N == 3 ? q[1] : 0, y = N == 3 ? q[count - 2] : 0, z = q.back();
    const exact s = 2 / (w * w + x * x + y * y + z * z);
    return {enclosed_rotation<T, N>::of(held),
            {{{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
              {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
              {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}}}};
  }

  void expect(const char* operation, const enclosed<T>& x, const exact& truth) {
    expect(operation, vector{{x.mid, {}, {}}, x.size, x.error}, {truth, 0, 0});
  }

  void expect(const char* operation, const vector& x, const exact_triple& truth) {
    if (!(x.radius() < infinite_double)) return;
    const auto miss = each_axis([&](std::size_t k) { return mid_of(x.mid[k]) - truth[k]; });
    log.expect_square_within(operation, dot_of(miss, miss), exact{x.radius()});
    const exact size{x.size * bound_slack};
    ASSERT_LE(dot_of(truth, truth), size * size) << operation;
    useful += x.radius() < precision<T>::unit * 0x1p12 ? 1 : 0;
  }

  reference::dice roll_;
  bool exact_input_ = false;
};

template <Real T>
void expect_enclosures_hold(const std::set<std::string>& generous) {
  enclosure_checks<T> checks;
  constexpr int rounds = 600;
  for (int i = 0; i < rounds && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    checks.run(i % 2 == 0);
  }
  EXPECT_GT(checks.useful, 20 * rounds);
  checks.log.expect_sharp(generous);
}

TEST(Enclosed, HoldsTheTruthInDoubles) {
  // These count so many roundings that no input has them all go one way.
  expect_enclosures_hold<coarse>({"normalized alone", "distance to segment alone", "row alone",
                                  "inverse alone", "turned alone", "turned back alone",
                                  "2D turned alone", "undone after alone"});
}

TEST(Enclosed, HoldsTheTruthInFineNumbers) { expect_enclosures_hold<fine>({}); }

TEST(Enclosed, AFineNumberPastItsRangeProvesNothing) {
  const auto large = exactly<fine>(100, 100);
  EXPECT_EQ(sure_sign(large), 1);
  EXPECT_EQ(sure_sign(large + large), 0);
  EXPECT_EQ(sure_sign(large * large), 0);
  EXPECT_EQ(sure_sign(large / exactly<fine>(0.25, 1)), 0);
}

}  // namespace
}  // namespace graze::number
