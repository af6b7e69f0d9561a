// The real roots of a polynomial, and the exact sign of another polynomial at each.
#pragma once

#include <graze/number/coprime.hpp>
#include <graze/number/long_ratio.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::number {

inline long_ratio value_at(const polynomial& p, const long_ratio& x) {
  long_ratio sum;
  for (int i = p.degree(); i >= 0; --i) {
    sum.bottom = sum.bottom * x.bottom;
    sum.top = sum.top * x.top + p[i] * sum.bottom;
  }
  return sum;
}

/// A common factor's cost grows with about the fourth power of the degree.
inline int patience_for(const polynomial& p) { return 32 + 2 * p.degree() * p.degree(); }

/// The only root of a polynomial between two numbers, where it is simple; or one number alone.
class algebraic {
 public:
  explicit algebraic(const dyadic& x) : low_(x), high_(x) {}
  algebraic(polynomial p, dyadic low, dyadic high)
      : p_(std::move(p)), low_(std::move(low)), high_(std::move(high)), start_(sign_of(p_(low_))) {}

  [[nodiscard]] const dyadic& low() const { return low_; }
  [[nodiscard]] const dyadic& high() const { return high_; }

  /// The sign of q here. Unless it is 0, q has that sign all the way from `low` to `high`.
  ///
  /// A short interval shows any sign but 0, and a common factor shows that one. That is slow to
  /// find in long polynomials, so it first narrows the interval to up to `patience` bits.
  GRAZE_NOINLINE int sign_at(const polynomial& q, int patience = 0) {
    if (q.degree() <= 0) return q.is_zero() ? 0 : sign_of(q[0]);
    const polynomial steepest = q.derivative().map([](const dyadic& x) { return abs(x); });
    for (int bits = 16; bits <= patience; bits *= 2) {
      if (const auto found = sign_throughout(q, steepest)) return *found;
      narrow(bits);
    }
    for (int round = 0;; ++round) {
      if (const auto found = sign_throughout(q, steepest)) return *found;
      if (round == (p_.degree() == 1 || patience > 0 ? 0 : 3) && is_root_of(q)) return 0;
      narrow((6 << round) - top_bit(high_ - low_));
    }
  }

  /// If so, the common factor defines this number from now on, which makes later signs quicker.
  GRAZE_NOINLINE bool is_root_of(const polynomial& q) {
    if (q.is_zero()) return true;
    if (sign_of(high_ - low_) == 0) return sign_of(q(low_)) == 0;
    if (are_surely_coprime(p_, q)) return false;
    polynomial shared = common_factor(p_, q);
    const int start = sign_of(shared(low_));
    if (start == sign_of(shared(high_))) return false;
    p_ = std::move(shared);
    start_ = start;
    return true;
  }

  [[nodiscard]] bool is_dyadic() const { return sign_of(high_ - low_) == 0; }

  /// The sign of q here, or with a `side` of 1 just after, or with -1 just before.
  int sign_beside(polynomial q, int side = 0) {
    for (int flip = 1;; flip *= side, q = q.derivative()) {
      const int found = sign_at(q, patience_for(p_));
      if (found != 0 || side == 0 || q.is_zero()) return found * flip;
    }
  }

  /// Until the interval is shorter than 2^-bits. This is Abbott's quadratic refinement: the secant
  /// picks one of 2^cut parts, and each success doubles `cut`.
  GRAZE_NOINLINE void narrow(int bits) {
    if (is_dyadic() || top_bit(high_ - low_) <= -bits) return;
    dyadic first = p_(low_), last = p_(high_);
    for (int cut = larger(2, -top_bit(high_ - low_) - 4); !is_dyadic();) {
      const int missing = top_bit(high_ - low_) + bits;
      if (missing <= 0) return;
      cut = cut < missing ? cut : missing;
      const dyadic step = shifted(high_ - low_, -cut);
      const auto split = [&](const dyadic& at) {
        if (sign_of(at - low_) <= 0 || sign_of(at - high_) >= 0) return;
        dyadic value = p_(at);
        const int side = sign_of(value);
        if (side != start_) high_ = at;
        if (side != -start_) low_ = at;
        (side == start_ ? first : last) = std::move(value);
      };
      const dyadic guess = low_ + step * whole_quotient(shifted(first, cut), first - last);
      split(guess);
      split(guess + step);
      split(guess - step);
      cut = sign_of(high_ - low_ - step) <= 0 ? 2 * cut : larger(1, cut / 2);
    }
  }

  /// The number as a fraction, if it is one. Its divisor then divides the leading coefficient.
  GRAZE_NOINLINE std::optional<long_ratio> as_ratio() {
    if (is_dyadic()) return long_ratio{low_};
    const dyadic bottom = abs(primitive_part(p_).leading());
    narrow(top_bit(bottom) + 1);
    if (is_dyadic()) return long_ratio{low_};
    for (const dyadic& end : {low_, high_}) {
      long_ratio x{whole_quotient(end * bottom, dyadic{one{}}), bottom};
      if (compare(long_ratio{low_}, x) < 0 && compare(x, long_ratio{high_}) < 0 &&
          is_zero(value_at(p_, x))) {
        return x;
      }
    }
    return std::nullopt;
  }

  GRAZE_NOINLINE friend int order_of(algebraic& a, algebraic& b) {
    const auto past = [&](const dyadic& x) { return a.sign_at(polynomial{-x, dyadic{one{}}}); };
    if (b.is_dyadic()) return past(b.low_);
    if (past(b.low_) <= 0) return -1;
    return past(b.high_) >= 0 ? 1 : -b.start_ * a.sign_beside(b.p_);
  }

 private:
  /// Empty if the interval is too long to tell. `steepest` bounds the slope of q.
  [[nodiscard]] std::optional<int> sign_throughout(const polynomial& q,
                                                   const polynomial& steepest) const {
    const dyadic value = q(low_);
    const dyadic width = high_ - low_;
    if (sign_of(width) == 0 || sign_of(abs(value) - steepest(abs(low_) + width) * width) > 0)
      return sign_of(value);
    return std::nullopt;
  }

  polynomial p_;
  dyadic low_;
  dyadic high_;
  int start_ = 0;
};

using root_list = std::vector<algebraic, arena_allocator<algebraic>>;

/// A power of two that exceeds the size of every root of p, by Fujiwara's bound.
inline dyadic root_bound(const polynomial& p) {
  int power = 0;
  for (int i = 0; i < p.degree(); ++i) {
    if (sign_of(p[i]) == 0) continue;
    power = larger(power, (top_bit(p[i]) - top_bit(p.leading()) + 1) / (p.degree() - i) + 2);
  }
  return dyadic{dyadic{1, power}.view(), p.is_zero() ? nullptr : p.leading().home()};
}

/// Those strictly between two numbers, at which p has the signs `before` and `after`, given the
/// derivative's. Between two of those it has at most one, so multiple roots need no care.
inline root_list roots_around(const polynomial& p, root_list turns, dyadic from, int before,
                              const dyadic& to, int after, int patience = 0) {
  root_list found(turns.get_allocator());
  found.reserve(turns.size() + 1);
  for (algebraic& turn : turns) {
    const int side = turn.sign_at(p, patience);
    if (side * before < 0) found.emplace_back(p, from, turn.low());
    from = turn.high();
    before = side;
    if (side == 0) found.push_back(std::move(turn));
  }
  if (before * after < 0) found.emplace_back(p, from, to);
  return found;
}

/// In ascending order, each once; none for a constant.
inline root_list real_roots(const polynomial& p, const dyadic& bound) {
  if (p.degree() <= 0) return root_list(arena_allocator<algebraic>{bound.home()});
  const int after = sign_of(p.leading());
  return roots_around(p, real_roots(p.derivative(), bound), -bound,
                      p.degree() % 2 == 0 ? after : -after, bound, after);
}

/// The same for those strictly between 0 and 1. Descartes's rule spares most of the derivatives.
inline root_list unit_roots(const polynomial& p) {
  if (p.degree() <= 0) return {};
  const dyadic unit{one{}};
  const int before = sign_of(p[0]), after = sign_of(p(unit));
  const int most = p.most_unit_roots();
  if (most == 0) return {};
  const bool is_plain = most == 1 && before * after != 0;
  return roots_around(p, is_plain ? root_list{} : unit_roots(p.derivative()), {}, before, unit,
                      after, patience_for(p));
}

inline root_list real_roots(const polynomial& p) { return real_roots(p, root_bound(p)); }

}  // namespace GRAZE_PER_TARGET::number
