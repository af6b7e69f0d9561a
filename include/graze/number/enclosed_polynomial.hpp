// A polynomial in doubles that is within a known distance of the true one from 0 to 1, and what
// that proves about the true one's roots there.
#pragma once

#include <graze/number/newton.hpp>
#include <graze/number/tracked.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// No more than the truth, and never NaN.
inline double lower_bound(tracked x) {
  const double least = x.value - (x.slip * bound_slack + 2 * roundoff * absolute(x.value));
  return least >= -largest_double && least <= largest_double ? least : -infinite_double;
}

inline double upper_bound(tracked x) { return -lower_bound(-x); }

/// No more than a + b + c, for numbers that are not NaN or +infinity.
inline double sum_below(double a, double b, double c) {
  const double lost = 3 * roundoff * (absolute(a) + absolute(b) + absolute(c)) + underflow_margin;
  return lost <= largest_double / 0x1p60 ? (a + b + c) - lost : -infinite_double;
}

/// Anything from `low` to `high`, which lie from 0 to 1.
inline tracked spanning(double low, double high) {
  return tracked::within((low + high) / 2, (high - low) / 2 + roundoff * high + underflow_margin);
}

/// A stretch that holds just one root, which is simple, and before which the polynomial has the
/// sign `before`; or, if that is 0, a stretch about which nothing is known.
struct root_bracket {
  double low = 0;
  double high = 1;
  int before = 0;
  /// Holds the polynomial's slope all over the stretch.
  tracked slope = tracked::within(0, infinite_double);

  [[nodiscard]] tracked enclosure() const { return high > 0 ? spanning(low, high) : tracked{}; }

  /// A step of Newton's method on intervals, given the value at a t within the stretch.
  void tighten(double t, tracked value) {
    const tracked root = exactly_tracked(t) - value / slope;
    low = lower_bound(root) > low ? lower_bound(root) : low;
    high = upper_bound(root) < high ? upper_bound(root) : high;
  }
};

/// The caller keeps its degree below `Room`, and rounds to nearest, so that overflow shows.
template <std::size_t Room>
class enclosed_polynomial {
  using row = std::array<double, Room>;

 public:
  using number_tag = void;

  // Only the terms in use are set, read or copied.
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init, cert-oop54-cpp)
  enclosed_polynomial() { terms_[0] = 0; }
  explicit enclosed_polynomial(tracked constant) : error_(constant.slip) {
    terms_[0] = constant.value;
    size_ = absolute(constant.value);
  }
  enclosed_polynomial(tracked constant, tracked slope)
      : count_(2), error_(constant.slip + slope.slip) {
    terms_[0] = constant.value;
    terms_[1] = slope.value;
    size_ = absolute(constant.value) + absolute(slope.value);
  }
  enclosed_polynomial(const enclosed_polynomial& other) { *this = other; }
  enclosed_polynomial& operator=(const enclosed_polynomial& other) {
    count_ = other.count_;
    size_ = other.size_;
    error_ = other.error_;
    for (std::size_t i = 0; i < count_; ++i) terms_[i] = other.terms_[i];
    return *this;
  }
  // NOLINTEND(cppcoreguidelines-pro-type-member-init, cert-oop54-cpp)
  ~enclosed_polynomial() = default;

  /// The sum of `terms[i]`·tⁱ·(1 - t)ⁿ⁻ⁱ.
  template <std::size_t Count>
    requires(Count <= Room)
  static enclosed_polynomial between_ends(std::array<tracked, Count> terms) {
    GRAZE_UNROLL
    for (std::size_t last = 1; last < Count; ++last) {
      GRAZE_UNROLL
      for (std::size_t i = last; i > 0; --i) terms[i] = terms[i] - terms[i - 1];
    }
    enclosed_polynomial out;
    out.count_ = Count;
    for (std::size_t i = 0; i < Count; ++i) {
      out.terms_[i] = terms[i].value;
      out.size_ += absolute(terms[i].value);
      out.error_ += terms[i].slip;
    }
    return out;
  }

  friend enclosed_polynomial operator+(const enclosed_polynomial& a, const enclosed_polynomial& b) {
    return sum(a, b, 1);
  }
  friend enclosed_polynomial operator-(const enclosed_polynomial& a, const enclosed_polynomial& b) {
    return sum(a, b, -1);
  }
  friend enclosed_polynomial operator-(const enclosed_polynomial& a) { return sum({}, a, -1); }

  GRAZE_NOINLINE friend enclosed_polynomial operator*(const enclosed_polynomial& a,
                                                      const enclosed_polynomial& b) {
    enclosed_polynomial out;
    out.count_ = a.count_ + b.count_ - 1;
    double size = 0;
    for (std::size_t i = 0; i < out.count_; ++i) {
      double total = 0;
      const std::size_t last = i < a.count_ ? i : a.count_ - 1;
      for (std::size_t j = i < b.count_ ? 0 : i + 1 - b.count_; j <= last; ++j) {
        total += a.terms_[j] * b.terms_[i - j];
      }
      out.terms_[i] = total;
      size += absolute(total);
    }
    const auto roundings = static_cast<double>(a.count_ < b.count_ ? a.count_ : b.count_);
    out.size_ = size;
    out.error_ = (a.size_ + a.error_) * b.error_ + b.size_ * a.error_ +
                 roundings * roundoff * a.size_ * b.size_ + underflow_margin;
    return out;
  }

  friend enclosed_polynomial operator*(const enclosed_polynomial& a, tracked k) {
    enclosed_polynomial out;
    out.count_ = a.count_;
    for (std::size_t i = 0; i < a.count_; ++i) out.terms_[i] = a.terms_[i] * k.value;
    out.size_ = a.size_ * absolute(k.value);
    out.error_ = (a.size_ + a.error_) * k.slip + absolute(k.value) * a.error_ +
                 roundoff * out.size_ + underflow_margin;
    return out;
  }

  /// Calls `visit(bracket)` in ascending order, for stretches outside which there is no root, until
  /// it returns true.
  template <class Visit>
  bool any_bracket(const Visit& visit) const {
    // Bernstein's terms are sums of the terms with weights up to 1, so their error is no greater.
    row hull{};
    double choose = 1;
    const std::size_t degree = count_ - 1;
    for (std::size_t i = 0; i <= degree; ++i) {
      hull[i] = terms_[i] / choose;
      choose = choose * static_cast<double>(degree - i) / static_cast<double>(i + 1);
    }
    for (std::size_t level = 1; level <= degree; ++level) {
      for (std::size_t i = degree; i >= level; --i) hull[i] += hull[i - 1];
    }
    return split(hull, {}, blur() + step_error(), visit);
  }

  /// For a bracket of one root: 1 if that is surely after t, -1 if surely before, else 0.
  [[nodiscard]] int side_of_root(const root_bracket& root, double t) const {
    if (t < root.low || t > root.high) return t < root.low ? 1 : -1;
    const double value = at(t)[0] * root.before;
    return static_cast<int>(value > value_error()) - static_cast<int>(value < -value_error());
  }

  /// The same root in a stretch that is nearly as short as the error allows.
  [[nodiscard]] root_bracket narrowed(const root_bracket& root) const {
    const auto rising = [&](const coarse& t) {
      const auto [value, slope] = at(t.value);
      return std::array<coarse, 2>{-root.before * value, -root.before * slope};
    };
    const double t =
        rising_root(rising, root.low, (root.low + root.high) / 2, root.high, 0x1p-30).value;
    const double doubt = value_error();
    const auto [value, slope] = at(t);
    for (double reach = (doubt + absolute(value)) * 1.25 / absolute(slope) + roundoff * t;
         reach > 0; reach *= 8) {
      const double low = std::max(t - reach, root.low), high = std::min(t + reach, root.high);
      if ((!(low > root.low) || at(low)[0] * root.before > doubt) &&
          (!(high < root.high) || at(high)[0] * root.before < -doubt)) {
        const auto degree = static_cast<double>(count_ - 1);
        const double swing = degree * (doubt + 2 * degree * (size_ + doubt) * reach);
        return {low, high, root.before, tracked::within(slope, swing)};
      }
    }
    return root;
  }

 private:
  GRAZE_NOINLINE static enclosed_polynomial sum(const enclosed_polynomial& a,
                                                const enclosed_polynomial& b, double sign) {
    enclosed_polynomial out;
    out.count_ = a.count_ > b.count_ ? a.count_ : b.count_;
    double size = 0;
    for (std::size_t i = 0; i < out.count_; ++i) {
      const double term =
          (i < a.count_ ? a.terms_[i] : 0) + (i < b.count_ ? sign * b.terms_[i] : 0);
      out.terms_[i] = term;
      size += absolute(term);
    }
    out.size_ = size;
    out.error_ = a.error_ + b.error_ + roundoff * size + underflow_margin;
    return out;
  }

  [[nodiscard]] double blur() const { return error_ * bound_slack + underflow_margin; }

  /// What one rounding for each term can lose.
  [[nodiscard]] double step_error() const {
    return static_cast<double>(count_) * roundoff * size_ * bound_slack;
  }

  [[nodiscard]] double value_error() const { return blur() + 2 * step_error(); }

  /// The value and the slope.
  [[nodiscard]] std::array<double, 2> at(double t) const {
    double value = 0, slope = 0;
    for (std::size_t i = count_; i-- > 0;) {
      slope = slope * t + value;
      value = value * t + terms_[i];
    }
    return {value, slope};
  }

  template <class Visit>
  // NOLINTNEXTLINE(misc-no-recursion): twelve levels at most.
  bool split(row hull, root_bracket span, double doubt, const Visit& visit) const {
    const auto is_sure = [&](std::size_t i) { return absolute(hull[i]) > doubt; };
    // Between opposite signs a term's own makes no difference, as at a line's root of 1/3.
    const auto is_crossed = [&](std::size_t i) {
      return is_sure(i - 1) && is_sure(i + 1) && (hull[i - 1] < 0) != (hull[i + 1] < 0);
    };
    std::size_t sure = 0, changes = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      sure += is_sure(i) || (i > 0 && i + 1 < count_ && is_crossed(i)) ? 1U : 0U;
      changes += i > 0 && (hull[i] < 0) != (hull[i - 1] < 0) ? 1U : 0U;
    }
    if (sure == count_ && changes <= 1) {
      span.before = hull[0] < 0 ? -1 : 1;
      return changes == 1 && visit(span);
    }
    if (sure == 0 || span.high - span.low < 0x1p-11) return visit(span);
    row first{};
    for (std::size_t level = 0; level < count_; ++level) {
      first[level] = hull[0];
      for (std::size_t i = 0; i + level + 1 < count_; ++i) hull[i] = (hull[i] + hull[i + 1]) / 2;
    }
    const double middle = (span.low + span.high) / 2;
    doubt += step_error();
    return split(first, {span.low, middle}, doubt, visit) ||
           split(hull, {middle, span.high}, doubt, visit);
  }

  std::size_t count_ = 1;
  /// The sums of the sizes of the terms, and of their errors.
  double size_ = 0;
  double error_ = 0;
  row terms_;
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
