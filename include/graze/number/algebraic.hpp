// The real roots of a polynomial, and the exact sign of another polynomial at each.
#pragma once

#include <graze/number/polynomial.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::number {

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
  /// Halving the interval shows any sign but 0, and a common factor shows that one.
  GRAZE_NOINLINE int sign_at(const polynomial& q) {
    if (q.degree() <= 0) return q.is_zero() ? 0 : sign_of(q[0]);
    const polynomial steepest = q.derivative().map([](const dyadic& x) { return abs(x); });
    for (int round = 0;; ++round) {
      const dyadic value = q(low_);
      const dyadic width = high_ - low_;
      if (sign_of(width) == 0 || sign_of(abs(value) - steepest(abs(low_) + width) * width) > 0)
        return sign_of(value);
      if (round == (p_.degree() == 1 ? 0 : 3) && is_root_of(q)) return 0;
      for (int step = 0; step < 6 * (round + 1); ++step) halve();
    }
  }

  /// If so, the common factor defines this number from now on, which makes later signs quicker.
  GRAZE_NOINLINE bool is_root_of(const polynomial& q) {
    if (q.is_zero()) return true;
    if (sign_of(high_ - low_) == 0) return sign_of(q(low_)) == 0;
    polynomial shared = common_factor(p_, q);
    const int start = sign_of(shared(low_));
    if (start == sign_of(shared(high_))) return false;
    p_ = std::move(shared);
    start_ = start;
    return true;
  }

 private:
  void halve() {
    dyadic middle = scaled<-1>(low_ + high_);
    const int side = sign_of(p_(middle));
    if (side == 0) high_ = middle;
    (side == -start_ ? high_ : low_) = std::move(middle);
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

/// In ascending order, each once; none for a constant. Between two roots of its derivative a
/// polynomial has at most one, so multiple roots need no care.
inline root_list real_roots(const polynomial& p, const dyadic& bound) {
  root_list found(arena_allocator<algebraic>{bound.home()});
  if (p.degree() <= 0) return found;
  root_list turns = real_roots(p.derivative(), bound);
  found.reserve(turns.size() + 1);
  dyadic from = -bound;
  int before = sign_of(p.leading()) * (p.degree() % 2 == 0 ? 1 : -1);
  for (algebraic& turn : turns) {
    const int side = turn.sign_at(p);
    if (side * before < 0) found.emplace_back(p, from, turn.low());
    from = turn.high();
    before = side;
    if (side == 0) found.push_back(std::move(turn));
  }
  if (before * sign_of(p.leading()) < 0) found.emplace_back(p, from, bound);
  return found;
}

inline root_list real_roots(const polynomial& p) { return real_roots(p, root_bound(p)); }

}  // namespace GRAZE_PER_TARGET::number
