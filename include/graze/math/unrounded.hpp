// The four operations with no rounding and no range, for expressions whose steps overflow.
#pragma once

#include <graze/scalar/cast.hpp>

#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// A quotient of dyadic numbers. It is a `number::Number`, and divides too.
class unrounded {
  using dyadic = number::dyadic;

 public:
  using number_tag = void;

  constexpr unrounded() = default;

  template <ExactScalar S>
  static constexpr unrounded of(const S& x) {
    const auto ratio = exact_ratio(x);
    return {ratio.a, dyadic{ratio.d}};
  }

  template <ExactScalar S>
  [[nodiscard]] GRAZE_NOINLINE constexpr measured<S> rounded() const {
    return scalar_policy<S>::round(number::quotient(top_, bottom_), rounding::nearest);
  }

  friend constexpr unrounded operator-(const unrounded& x) { return {-x.top_, x.bottom_}; }
  friend constexpr unrounded operator-(const unrounded& a, const unrounded& b) { return a + -b; }
  GRAZE_NOINLINE friend constexpr unrounded operator+(const unrounded& a, const unrounded& b) {
    return {a.top_ * b.bottom_ + b.top_ * a.bottom_, a.bottom_ * b.bottom_};
  }
  GRAZE_NOINLINE friend constexpr unrounded operator*(const unrounded& a, const unrounded& b) {
    return {a.top_ * b.top_, a.bottom_ * b.bottom_};
  }
  GRAZE_NOINLINE friend constexpr unrounded operator/(const unrounded& a, const unrounded& b) {
    const int side = sign_of(b.top_);
    if (side == 0) raise(errc::division_by_zero);
    return a * unrounded{side < 0 ? -b.bottom_ : b.bottom_, abs(b.top_)};
  }

 private:
  constexpr unrounded(dyadic top, dyadic bottom)
      : top_(std::move(top)), bottom_(std::move(bottom)) {}

  dyadic top_;
  dyadic bottom_{1, 0};  // Positive.
};

}  // namespace GRAZE_PER_TARGET::detail
