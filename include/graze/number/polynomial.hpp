// Polynomials in one unknown, with exact coefficients.
#pragma once

#include <graze/number/division.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::number {

/// It lives in its coefficients' arena.
class polynomial {
 public:
  using number_tag = void;

  polynomial() = default;

  /// constant + slope·s
  explicit polynomial(const dyadic& constant, const dyadic& slope = {})
      : polynomial(made(sign_of(slope) != 0 ? 1 : (sign_of(constant) != 0 ? 0 : -1),
                        constant.home_with(slope),
                        [&](int i) { return i == 0 ? constant : slope; })) {}

  /// -1 for zero.
  [[nodiscard]] int degree() const { return static_cast<int>(terms_.size()) - 1; }
  [[nodiscard]] bool is_zero() const { return terms_.empty(); }
  const dyadic& operator[](int i) const { return terms_[static_cast<std::size_t>(i)]; }
  [[nodiscard]] const dyadic& leading() const { return terms_.back(); }

  dyadic operator()(const dyadic& s) const {
    dyadic sum;
    for (int i = degree(); i >= 0; --i) sum = sum * s + (*this)[i];
    return sum;
  }

  [[nodiscard]] polynomial derivative() const {
    return made(degree() - 1, home(), [&](int i) { return (*this)[i + 1] * dyadic{i + 1, 0}; });
  }

  /// A bound on the number of roots strictly between 0 and 1: the changes of sign among its terms
  /// in Bernstein's basis.
  [[nodiscard]] int most_unit_roots() const {
    list sums = terms_;
    int changes = 0, last = 0;
    for (std::size_t end = sums.size(); end > 0; --end) {
      for (std::size_t i = 1; i < end; ++i) sums[i] = sums[i] + sums[i - 1];
      const int side = sign_of(sums[end - 1]);
      changes += side * last < 0 ? 1 : 0;
      last = side != 0 ? side : last;
    }
    return changes;
  }

  /// With `f` applied to each coefficient.
  template <std::invocable<const dyadic&> F>
  [[nodiscard]] polynomial map(const F& f) const {
    return made(degree(), home(), [&](int i) { return f((*this)[i]); });
  }

  friend polynomial operator+(const polynomial& a, const polynomial& b) { return sum(a, b, false); }
  friend polynomial operator-(const polynomial& a, const polynomial& b) { return sum(a, b, true); }
  friend polynomial operator-(const polynomial& a) { return sum({}, a, true); }

  friend polynomial operator*(const polynomial& a, const dyadic& k) {
    return a.map([&](const dyadic& x) { return x * k; });
  }

  GRAZE_NOINLINE friend polynomial operator*(const polynomial& a, const polynomial& b) {
    if (a.is_zero() || b.is_zero()) return {};
    return made(a.degree() + b.degree(), a.home(), [&](int i) {
      int j = larger(0, i - b.degree());
      dyadic total = a[j] * b[i - j];
      for (++j; j <= i && j <= a.degree(); ++j) total = total + a[j] * b[i - j];
      return total;
    });
  }

  /// The remainder of a·leading(b)^(1 + their difference in degree), which needs no division.
  GRAZE_NOINLINE friend polynomial pseudo_remainder(polynomial a, const polynomial& b) {
    for (int shift = a.degree() - b.degree(); shift >= 0; --shift) {
      const dyadic top = std::move(a.terms_.back());
      a.terms_.pop_back();
      for (int i = 0; i <= a.degree(); ++i) {
        dyadic& term = a.terms_[static_cast<std::size_t>(i)];
        term = i < shift ? term * b.leading() : term * b.leading() - top * b[i - shift];
      }
    }
    a.trim();
    return a;
  }

 private:
  using list = std::vector<dyadic, arena_allocator<dyadic>>;

  [[nodiscard]] arena* home() const { return terms_.get_allocator().home; }

  void trim() {
    while (!is_zero() && sign_of(leading()) == 0) terms_.pop_back();
  }

  template <class Term>
  static polynomial made(int degree, arena* home, const Term& term) {
    polynomial out;
    if (degree < 0) return out;
    out.terms_ = list(arena_allocator<dyadic>{home});
    out.terms_.reserve(static_cast<std::size_t>(degree) + 1);
    for (int i = 0; i <= degree; ++i) out.terms_.push_back(term(i));
    out.trim();
    return out;
  }

  GRAZE_NOINLINE static polynomial sum(const polynomial& a, const polynomial& b, bool subtract) {
    return made(larger(a.degree(), b.degree()), a.is_zero() ? b.home() : a.home(), [&](int i) {
      if (i > b.degree()) return a[i];
      if (i > a.degree()) return subtract ? -b[i] : b[i];
      return subtract ? a[i] - b[i] : a[i] + b[i];
    });
  }

  list terms_;
};

/// The same roots, with coefficients that are whole and share no factor.
inline polynomial primitive_part(const polynomial& p) {
  dyadic shared;
  for (int i = 0; i <= p.degree(); ++i) shared = common_divisor(p[i], shared);
  return p.map([&](const dyadic& x) { return whole_quotient(x, shared); });
}

/// A polynomial with just the roots that two share, for a and b other than zero. This is Collins's
/// subresultant sequence, which divides out the factors that it knows each remainder to have.
GRAZE_NOINLINE inline polynomial common_factor(polynomial a, polynomial b) {
  if (a.degree() < b.degree()) std::swap(a, b);
  const auto power = [](const dyadic& x, int count) {
    dyadic out{one{}};
    for (; count > 0; --count) out = out * x;
    return out;
  };
  dyadic lead{one{}};
  dyadic scale{one{}};
  for (bool is_given = true;; is_given = false) {
    const int drop = a.degree() - b.degree();
    polynomial rest = pseudo_remainder(std::move(a), b);
    if (rest.is_zero()) return is_given ? b : primitive_part(b);
    if (rest.degree() == 0) return rest;
    const dyadic known = lead * power(scale, drop);
    a = std::exchange(b, rest.map([&](const dyadic& x) { return exact_quotient(x, known); }));
    lead = a.leading();
    if (drop > 0) scale = exact_quotient(power(lead, drop), power(scale, drop - 1));
  }
}

}  // namespace GRAZE_PER_TARGET::number
