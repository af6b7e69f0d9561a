// A real algebraic number, kept as the formula that made it, with an enclosure in doubles.
#pragma once

#include <graze/number/formula_graph.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// It lasts as long as its graph. No divisor may be zero.
struct lazy_real {
  using number_tag = void;
  using step = formula_graph::step;

  formula_graph::term own{};

  friend tracked nearby(lazy_real x) { return x.own.rough(); }
  friend bool is_known_zero(lazy_real x) { return x.is_plain_zero() || is_known_zero(nearby(x)); }

  friend int sign_of(lazy_real x) {
    if (x.is_plain_zero()) return 0;
    return x.graph().sign(*x.own.at) * (x.own.is_negated ? -1 : 1);
  }
  friend std::optional<int> known_sign(lazy_real x) { return sign_of(x); }

  /// It narrows to the truth as the limbs grow.
  [[nodiscard]] tracked_long enclosure(int limbs) const {
    return is_plain_zero() ? tracked_long{{}, {}, limbs} : graph().enclosure(own, limbs);
  }

  /// The more roots that lie within one another in it, the greater.
  [[nodiscard]] int depth() const { return is_plain_zero() ? 0 : own.at->depth; }

  friend lazy_real operator-(lazy_real x) { return {-x.own}; }
  friend lazy_real operator+(lazy_real a, lazy_real b) {
    if (a.is_plain_zero() || b.is_plain_zero()) return a.is_plain_zero() ? b : a;
    return {a.graph().sum(a.own, b.own)};
  }
  friend lazy_real operator-(lazy_real a, lazy_real b) { return a + -b; }
  friend lazy_real operator*(lazy_real a, lazy_real b) {
    if (a.is_plain_zero() || b.is_plain_zero()) return {};
    return {a.graph().product(step::multiply, a.own, b.own)};
  }
  friend lazy_real operator/(lazy_real a, lazy_real b) {
    return a.is_plain_zero() ? a : lazy_real{a.graph().product(step::divide, a.own, b.own)};
  }
  friend lazy_real sqrt(lazy_real x) {
    return x.is_plain_zero() ? x : lazy_real{x.graph().square_root(x.own)};
  }

  friend lazy_real shifted(lazy_real x, int power) {
    return x.is_plain_zero() ? x : x * lazy_real{x.graph().constant({1, power})};
  }
  /// As √x / x, the only inverse that a tower needs is in the field below the root's.
  friend lazy_real inverse_root(lazy_real x) { return sqrt(x) / x; }
  /// For an x that is not zero.
  friend lazy_real signum(lazy_real x) { return x / abs(x); }
  friend lazy_real abs(lazy_real x) { return sign_of(x) < 0 ? -x : x; }
  friend lazy_real most(lazy_real a, lazy_real b) { return sign_of(a - b) < 0 ? b : a; }
  friend lazy_real least(lazy_real a, lazy_real b) { return sign_of(b - a) < 0 ? b : a; }

 private:
  [[nodiscard]] bool is_plain_zero() const { return own.at == nullptr; }
  /// Only an `arithmetic` makes nodes, and it has a whole graph.
  [[nodiscard]] formula_graph& graph() const { return static_cast<formula_graph&>(*own.at->graph); }
};

/// Nothing is ever in doubt.
template <>
struct arithmetic<lazy_real> {
  bool doubt = false;
  formula_graph graph;

  explicit arithmetic(arena* home) : graph(home) {}

  lazy_real operator()(const dyadic& x) { return {graph.constant(x)}; }
  lazy_real operator()(double x) { return (*this)(dyadic_of({x, 0})); }
  static int sign(lazy_real x) { return sign_of(x); }
};

/// Its enclosure in doubles, good to 2^-42 of its size or of 1 if that is in range. It holds even
/// where the filter is off.
inline tracked sharpened(lazy_real x) {
  const tracked rough = nearby(x);
  if (filter_enabled && rough.error() < 0x1p-42 * (1 + absolute(rough.value))) return rough;
  for (int limbs = usual_limbs;; limbs *= 2) {
    const tracked_long own = x.enclosure(limbs);
    if (own.is_exact() || own.is_sharper_than(60) || (!own.is_unknown && own.slip.exponent < -60)) {
      const double value = estimate_of(own.value).clamped();
      return tracked::within(value, (1 + absolute(value)) * (4 * roundoff));
    }
  }
}

template <Tracked T>
tracked sharpened(const T& x) {
  return nearby(x);
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
