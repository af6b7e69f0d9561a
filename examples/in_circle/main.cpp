// Finds four points on which the textbook in-circle test is wrong, then makes the test exact.
// Given a file, it keeps its counterexample there, and tries that first on the next run.
#include <graze/io/print.hpp>
#include <graze/testing/check_predicate.hpp>

#include <cmath>
#include <exception>
#include <iostream>
#include <stdexcept>

namespace {

using point = graze::vec<double, graze::d2>;

/// Positive if the origin is inside the circle through a, b and c, which turn counter-clockwise.
constexpr auto determinant = [](const auto& a, const auto& b, const auto& c) {
  const auto term = [](const auto& p, const auto& q, const auto& r) {
    return (p.x * p.x + p.y * p.y) * (q.x * r.y - q.y * r.x);
  };
  return term(a, b, c) + term(b, c, a) + term(c, a, b);
};

/// In the points' own arithmetic.
constexpr auto naive_in_circle = [](const auto& a, const auto& b, const auto& c, const auto& d) {
  const auto value = determinant(a - d, b - d, c - d);
  return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
};

/// That formula in `rational`. It refuses extreme points, to show that overflow is not the cause.
int oracle(const point& a, const point& b, const point& c, const point& d) {
  for (const double x : {a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y}) {
    if (x != 0 && (std::abs(x) < 1e-3 || std::abs(x) > 1e6)) throw std::domain_error{"extreme"};
  }
  const auto exactly = [](const point& p) { return graze::scalar_cast<graze::rational>(p); };
  return naive_in_circle(exactly(a), exactly(b), exactly(c), exactly(d));
}

/// The same formula, on the scalar's ladder.
constexpr auto exact_in_circle = [](const auto& a, const auto& b, const auto& c, const auto& d) {
  return graze::exact_sign(
      [](auto lift, const auto& p, const auto& q, const auto& r, const auto& s) {
        return determinant(lift.offset(s, p), lift.offset(s, q), lift.offset(s, r));
      },
      a, b, c, d);
};

bool run(const char* file) {
  using graze::testing::check_predicate;
  const graze::testing::check_options options{.name = "in_circle", .saved = file};

  const auto naive = check_predicate<point, point, point, point>(naive_in_circle, oracle, options);
  std::cout << "The naive test " << naive << "\n\n";
  if (naive.failures.empty()) return false;

  const auto [a, b, c, d] =
      graze::testing::load_case<point, point, point, point>(naive.failures.front().line);
  std::cout << "For " << a << ", " << b << ", " << c << " and " << d << " it says "
            << naive_in_circle(a, b, c, d) << ", and the exact test " << exact_in_circle(a, b, c, d)
            << ".\n\n";

  // With no oracle given, it is compared with itself in `rational`, over the whole range.
  const auto exact = check_predicate<point, point, point, point>(exact_in_circle, options);
  std::cout << "The exact test " << exact << '\n';
  return exact.passed();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc > 1 ? argv[1] : "") ? 0 : 1;
  } catch (const std::exception& problem) {
    std::cerr << "in_circle: " << problem.what() << '\n';
    return 2;
  }
}
