// Sums of exact multiples of roots, powers of π and angles. An enclosure alone could never show
// that such a value is zero, or lies on a rounding tie; its terms can.
//
// π is transcendental, and roots of which no two have a rational quotient are linearly independent
// (Besicovitch). So a `merged` sum without angles is zero only if it has no terms. Angles may obey
// relations that this does not see.
#pragma once

#include <graze/number/long_interval.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::number {

/// √square · π^pi_power · θ / (sin θ cos θ). The last factor is 1 where θ is 0.
struct symbol {
  dyadic square{one{}};
  int pi_power = 0;
  /// Less than 1/2.
  long_ratio sine_squared{};

  friend constexpr bool operator<(const symbol& a, const symbol& b) {
    if (a.pi_power != b.pi_power) return a.pi_power < b.pi_power;
    const int order = sign_of(a.square - b.square);
    return (order != 0 ? order : compare(a.sine_squared, b.sine_squared)) < 0;
  }
};

/// Coefficients are `long_ratio`s or `ratio_matrix`es. None that is zero is kept.
template <class C>
struct symbolic {
  std::map<symbol, C> terms;

  static symbolic of(const C& coefficient, const symbol& unit = {}) {
    symbolic out;
    out.add(unit, coefficient);
    return out;
  }

  static symbolic pi(const C& times) { return of(times, {.pi_power = 1}); }

  /// √x, for x ≥ 0.
  static symbolic root(const C& x) {
    if (is_zero(x)) return {};
    return of(1) * symbolic{{{symbol{x.top * x.bottom}, C{dyadic{one{}}, x.bottom}}}};
  }

  /// The angle of the point (±√xx, √yy), which is not the origin.
  static symbolic angle(const C& yy, const C& xx, bool leftward = false) {
    if (leftward) return pi(1) - angle(yy, xx);
    if (compare(yy, xx) > 0) return pi({1, 2}) - angle(/*yy=*/C{xx}, /*xx=*/C{yy});
    const C s = yy / (xx + yy);
    // With 0, these are all the rational multiples of π that can come up (Niven).
    if (compare(s, {1, 2}) == 0) return pi({1, 4});
    if (compare(s, {1, 4}) == 0) return pi({1, 6});
    return root(s * (1 - s)) * of(1, {.sine_squared = s});
  }

  void add(const symbol& unit, const C& coefficient) {
    const auto [at, is_new] = terms.try_emplace(unit, coefficient);
    if (!is_new) at->second = at->second + coefficient;
    if (is_zero(at->second)) terms.erase(at);
  }

  void add(const symbolic& more) {
    for (const auto& [unit, coefficient] : more.terms) add(unit, coefficient);
  }

  /// Adds weight·coefficient.
  void add(const symbolic<long_ratio>& weight, const C& coefficient) {
    for (const auto& [unit, factor] : weight.terms) add(unit, coefficient * factor);
  }

  /// With `f(coefficient)` in place of each.
  template <class F>
  [[nodiscard]] auto mapped(const F& f) const {
    symbolic<decltype(f(C{}))> out;
    for (const auto& [unit, coefficient] : terms) {
      auto image = f(coefficient);
      if (!is_zero(image)) out.terms.emplace_hint(out.terms.end(), unit, std::move(image));
    }
    return out;
  }

  friend symbolic operator+(symbolic a, const symbolic& b) {
    a.add(b);
    return a;
  }
  friend symbolic operator-(const symbolic& a, const symbolic& b) { return a + b * -1; }
  friend symbolic operator*(const symbolic& a, const long_ratio& k) {
    return a.mapped([&](const C& x) { return x * k; });
  }

  /// Only one of the two may have angles.
  friend symbolic operator*(const symbolic& a, const symbolic& b) {
    symbolic out;
    for (const auto& [p, x] : a.terms) {
      for (const auto& [q, y] : b.terms) {
        symbol unit{p.square * q.square, p.pi_power + q.pi_power, p.sine_squared + q.sine_squared};
        const long_ratio whole{exact_root(unit.square)};
        if (!is_zero(whole)) unit.square = dyadic{one{}};
        out.add(unit, is_zero(whole) ? x * y : x * y * whole);
      }
    }
    return out;
  }

  [[nodiscard]] bool has_angles() const {
    return std::any_of(terms.begin(), terms.end(),
                       [](const auto& term) { return !is_zero(term.first.sine_squared); });
  }

  /// The same value, with one symbol for all that are rational multiples of one another: that of
  /// `like`, if it has one.
  [[nodiscard]] symbolic merged(const symbolic& like = {}) const {
    std::map<symbol, std::vector<dyadic>> squares;
    const auto kin_of = [&](symbol unit) -> auto& {
      unit.square = dyadic{one{}};
      return squares[unit];
    };
    for (const auto& term : like.terms) kin_of(term.first).push_back(term.first.square);
    symbolic out;
    for (const auto& [unit, coefficient] : terms) {
      std::vector<dyadic>& kin = kin_of(unit);
      dyadic both;
      auto at = kin.begin();
      while (at != kin.end() && sign_of(both = exact_root(*at * unit.square)) == 0) ++at;
      if (at == kin.end()) {
        kin.push_back(unit.square);
        out.add(unit, coefficient);
      } else {
        out.add(symbol{*at, unit.pi_power, unit.sine_squared}, coefficient * long_ratio{both, *at});
      }
    }
    return out;
  }

  /// This over `divisor`, if their terms are in proportion. They must have been merged alike.
  [[nodiscard]] std::optional<C> rational_over(const symbolic& divisor) const {
    if (terms.empty()) return C{};
    if (terms.size() != divisor.terms.size()) return std::nullopt;
    C first = terms.begin()->second / divisor.terms.begin()->second;
    for (const auto& [unit, coefficient] : divisor.terms) {
      const auto at = terms.find(unit);
      if (at == terms.end() || compare(at->second, coefficient * first) != 0) return std::nullopt;
    }
    return first;
  }
};

/// Encloses sums to about `bits` places of their largest terms, and each symbol only once.
template <class C>
class symbol_values {
 public:
  static constexpr int fewest_bits = 96;

  explicit symbol_values(int bits) : bits_(bits) {}

  [[nodiscard]] int bits() const { return bits_; }

  long_interval operator()(const symbolic<C>& x) {
    long_interval sum;
    for (const auto& [unit, coefficient] : x.terms) {
      auto at = known_.find(unit);
      if (at == known_.end()) at = known_.emplace(unit, value_of(unit)).first;
      sum = sum + at->second * long_interval::of(coefficient, bits_);
    }
    return sum;
  }

 private:
  static long_interval pi_to(int bits) {
    const long_interval half = long_interval::arc_factor({1, 2}, bits);
    return half + half;
  }

  long_interval value_of(const symbol& unit) {
    long_interval out = long_interval::root(unit.square, bits_);
    if (!is_zero(unit.sine_squared))
      out = out * long_interval::arc_factor(unit.sine_squared, bits_);
    for (int i = 0; i < unit.pi_power; ++i) {
      if (!pi_) pi_ = pi_to(bits_);
      out = out * *pi_;
    }
    return out;
  }

  int bits_;
  std::optional<long_interval> pi_;
  std::map<symbol, long_interval> known_;
};

}  // namespace GRAZE_PER_TARGET::number
