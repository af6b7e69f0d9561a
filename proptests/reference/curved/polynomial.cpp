#include "reference/curved/polynomial.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace graze::harness::curved {
namespace {

polynomial derivative_of(const polynomial& p) {
  polynomial out;
  for (std::size_t i = 1; i < p.terms.size(); ++i) {
    out.terms.push_back(p.terms[i] * static_cast<int>(i));
  }
  return out;
}

/// Where neither the slope nor the bend changes sign, Newton's method closes in from the steeper
/// end. It would crawl toward a root that is very near the other, so the distance's exponent is
/// found first, by bisection.
real root_between(const polynomial& p, const polynomial& slope, real flat, real steep) {
  if (abs(slope.at(flat)) > abs(slope.at(steep))) std::swap(flat, steep);
  const int side = p.at(steep).sign();
  const auto place = [&](long halvings) { return flat + shifted(steep - flat, -halvings); };
  long before = 0;
  long past = 1;
  for (; p.at(place(past)).sign() == side; before = std::exchange(past, 2 * past)) {
    if (past > precision::bits()) return flat;
  }
  while (past - before > 1) {
    const long middle = (before + past) / 2;
    (p.at(place(middle)).sign() == side ? before : past) = middle;
  }
  real limit = place(past);
  const real enough = abs(limit - flat) * tolerance(1, 2);
  for (real x = place(before);;) {
    const real value = p.at(x);
    const real rate = slope.at(x);
    // Only rounding can make it pass the root, or turn back.
    if (value.sign() != side || rate.sign() != side * (steep - flat).sign()) return x;
    const real step = value / rate;
    if (abs(step) > abs(x - limit)) return limit;
    real next = x - step;
    if (abs(step) <= enough || next == x) return next;
    x = std::move(next);
  }
}

}  // namespace

real polynomial::at(const real& t) const {
  real out;
  for (std::size_t i = terms.size(); i-- > 0;) out.multiply_add(t, terms[i]);
  return out;
}

polynomial polynomial::operator+(const polynomial& other) const {
  polynomial out = *this;
  out.terms.resize(std::max(terms.size(), other.terms.size()));
  for (std::size_t i = 0; i < other.terms.size(); ++i) {
    out.terms[i] = std::move(out.terms[i]) + other.terms[i];
  }
  return out;
}

polynomial polynomial::operator-(const polynomial& other) const {
  return *this + other * polynomial{{-1}};
}

polynomial polynomial::operator*(const polynomial& other) const {
  polynomial out{std::vector<real>(terms.size() + other.terms.size() - 1)};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    for (std::size_t j = 0; j < other.terms.size(); ++j) {
      out.terms[i + j] = terms[i] * other.terms[j] + out.terms[i + j];
    }
  }
  return out;
}

std::vector<real> roots_and_turns(const polynomial& p) {
  if (p.terms.size() <= 1) return {-1, 1};
  const polynomial slope = derivative_of(p);
  std::vector<real> out;
  int last = 0;
  for (real& turn : roots_and_turns(slope)) {
    const int side = p.at(turn).sign();
    if (std::exchange(last, side) * side < 0)
      out.push_back(root_between(p, slope, out.back(), turn));
    out.push_back(std::move(turn));
  }
  return out;
}

path path_of(const std::vector<vector>& terms) {
  path out;
  for (const vector& term : terms) {
    out.x.terms.push_back(term.x);
    out.y.terms.push_back(term.y);
    out.z.terms.push_back(term.z);
  }
  return out;
}

std::vector<path> halves_of_circle(const vector& center, const vector& axis, const real& radius) {
  const vector first = across(axis, {}) * radius;
  const vector second = cross(axis, first) * 2;
  return {path_of({center + first, second, center - first}),
          path_of({center - first, second, center + first})};
}

}  // namespace graze::harness::curved
