// A scalar's own arithmetic, with every operation rounded by itself. An expression in which a step
// leaves the range is worked out again exactly.
//
// A compiler may fuse a product into a sum even across an inlined call, so operands and results
// alike pass through a barrier that hides where they came from.
#pragma once

#include <graze/linear/measure.hpp>
#include <graze/math/unrounded.hpp>
#include <graze/scalar/range.hpp>

#include <cfloat>
#include <cstddef>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Ieee T>
T through_memory(T x) {
  const volatile T in_memory = x;
  return in_memory;
}

template <Ieee T>
T through_barrier(T x) {
#if defined(__GNUC__) && defined(__SSE2_MATH__)
  __asm__("" : "+x"(x));
  return x;
#elif defined(__GNUC__) && defined(__aarch64__)
  __asm__("" : "+w"(x));
  return x;
#else
  return through_memory(x);
#endif
}

/// Each call gives what looks like a new number. Were two divisors known to be the same,
/// `-ffast-math` would let both quotients be products with one reciprocal.
template <Scalar S>
constexpr S as_divisor(const S& x) {
  if constexpr (Ieee<S>) {
    if (!std::is_constant_evaluated()) return through_memory(x);
  }
  return x;
}

template <Scalar S>
constexpr S sealed(const S& x) {
  if constexpr (Ieee<S>) {
    if (!std::is_constant_evaluated()) return through_barrier(x);
  }
  return x;
}

/// A `number::Number`, so that `number::column` supplies its vector algebra.
template <Scalar S>
class stepwise {
  // A float is safe: 64 bits are more than twice its own, so the first rounding never shows.
  static_assert(FLT_EVAL_METHOD != 2 || !std::is_same_v<S, double>,
                "x87 rounds each double operation twice, so this game math would differ from other "
                "platforms: compile with -msse2 -mfpmath=sse (MSVC: /arch:SSE2)");

 public:
  using number_tag = void;

  constexpr stepwise() = default;
  constexpr explicit stepwise(const S& x) : value_(sealed(x)) {}

  friend constexpr S stored(const stepwise& x) { return x.value_; }

  /// Whether a step on the way here may have left the range.
  friend constexpr bool overflowed(const stepwise& x) {
    return x.saturated_ || !is_finite(x.value_);
  }

  friend constexpr stepwise operator-(const stepwise& x) {
    return step([](const auto& v) { return -v; }, x);
  }
  friend constexpr stepwise operator+(const stepwise& a, const stepwise& b) {
    return step([](const auto& x, const auto& y) { return x + y; }, a, b);
  }
  friend constexpr stepwise operator-(const stepwise& a, const stepwise& b) {
    return step([](const auto& x, const auto& y) { return x - y; }, a, b);
  }
  friend constexpr stepwise operator*(const stepwise& a, const stepwise& b) {
    return step([](const auto& x, const auto& y) { return x * y; }, a, b);
  }
  friend constexpr stepwise operator/(const stepwise& a, stepwise b) {
    // A quotient by infinity would look finite.
    if (overflowed(b)) return b;
    if (b.value_ == S{0}) raise(errc::division_by_zero);
    b.value_ = as_divisor(b.value_);
    return step([](const auto& x, const auto& y) { return x / y; }, a, b);
  }

 private:
  constexpr stepwise(const S& x, bool saturated) : value_(x), saturated_(saturated) {}

  template <class Operation, class... Operands>
  static constexpr stepwise step(const Operation& operation, const Operands&... x) {
    if constexpr (Ieee<S> || !ExactScalar<S>) {
      return stepwise{operation(x.value_...)};
    } else if constexpr (sums_are_exact<S>) {
      const S out = operation(x.value_...);
      return {out, (x.saturated_ || ...) || is_range_end(out, true) || is_range_end(out, false)};
    } else {
      // A user's operators need not saturate, so they only get steps that fit.
      if (range_of<S>()) {
        const auto exact = operation(unrounded::of(x.value_)...).template rounded<S>();
        if (exact.saturated) return {exact.value, true};
      }
      return {static_cast<S>(operation(x.value_...)), (x.saturated_ || ...)};
    }
  }

  S value_{};
  bool saturated_ = false;
};

/// x, to compute with in its own arithmetic. NaN and infinity raise `not_finite`.
template <Scalar S>
constexpr stepwise<S> own(const S& x) {
  require_finite(x);
  return stepwise<S>{x};
}

template <Scalar S, Dimension D>
constexpr number::column<stepwise<S>, D::size> own(const vec<S, D>& v) {
  return number::per_axis<D::size>([](const S& x) { return own(x); }, v);
}

template <Scalar S, std::size_t N>
constexpr vec<S, dimension_for<N>> stored(const number::column<stepwise<S>, N>& v) {
  return make_vec<dimension_for<N>>([&](std::size_t i) { return stored(v[i]); });
}

template <Scalar S, std::size_t N>
constexpr bool overflowed(const number::column<stepwise<S>, N>& v) {
  return !every_axis<dimension_for<N>>([&](std::size_t i) { return !overflowed(v[i]); });
}

/// Past the range, floating point gives an infinity, as its own arithmetic does.
template <ExactScalar S>
constexpr measured<S> rounded_to(const unrounded& x) {
  measured<S> out = x.rounded<S>();
  if constexpr (Ieee<S>) {
    using grid = ieee_grid<S>;
    if (out.saturated) out.value = grid::value(sign(out.value) * (grid::highest + 1));
  }
  return out;
}

template <ExactScalar S, std::size_t N>
constexpr auto rounded_to(const number::column<unrounded, N>& v) {
  measured<vec<S, dimension_for<N>>> out;
  for (std::size_t i = 0; i < N; ++i) {
    const measured<S> part = rounded_to<S>(v[i]);
    out.value[i] = part.value;
    out.saturated = out.saturated || part.saturated;
  }
  return out;
}

/// `formula(args...)` for scalars and vectors, exact and then rounded once.
template <class F, class... Args>
GRAZE_NOINLINE constexpr auto in_one_step(const F& formula, const Args&... args) {
  using S = first_scalar_t<Args...>;
  const auto exact = []<class T>(const T& x) {
    if constexpr (Vector<T>) {
      return number::per_axis<T::dimension::size>(unrounded::of<S>, x);
    } else {
      return unrounded::of(x);
    }
  };
  return rounded_to<S>(formula(exact(args)...));
}

/// `formula(args...)` in the scalar's own arithmetic, or `in_one_step` if that overflows.
template <class F, class... Args>
constexpr auto in_steps(const F& formula, const Args&... args) {
  const auto found = formula(own(args)...);
  if constexpr (ExactScalar<first_scalar_t<Args...>>) {
    if (overflowed(found)) [[unlikely]] {
      return in_one_step(formula, args...).value;
    }
  }
  return stored(found);
}

/// A parameter that takes its scalar from the others, so that it may be written as `1`.
template <Scalar S>
using like = std::type_identity_t<S>;

template <Scalar S>
constexpr void require_step(const S& step) {
  require_finite(step);
  if (sign(step) <= 0) raise(errc::step_not_positive);
}

template <Scalar S>
constexpr void require_size(const S& size) {
  require_finite(size);
  if (sign(size) < 0) raise(errc::negative_size);
}

template <Scalar S, Dimension D>
constexpr void require_size(const vec<S, D>& size) {
  for (std::size_t i = 0; i < D::size; ++i) require_size(size[i]);
}

template <Scalar S, Dimension D>
constexpr void require_direction(const vec<S, D>& v) {
  require_finite(v);
  if (is_zero(v)) raise(errc::zero_direction);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
