// A scalar's own arithmetic, with every operation rounded by itself.
//
// A compiler may fuse a product into a sum even across an inlined call, so operands and results
// alike pass through a barrier that hides where they came from.
#pragma once

#include <graze/linear/measure.hpp>

#include <cfloat>
#include <cstddef>
#include <type_traits>

namespace graze::detail {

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
  friend constexpr stepwise operator-(const stepwise& x) { return stepwise{-x.value_}; }
  friend constexpr stepwise operator+(const stepwise& a, const stepwise& b) {
    return stepwise{a.value_ + b.value_};
  }
  friend constexpr stepwise operator-(const stepwise& a, const stepwise& b) {
    return stepwise{a.value_ - b.value_};
  }
  friend constexpr stepwise operator*(const stepwise& a, const stepwise& b) {
    return stepwise{a.value_ * b.value_};
  }
  friend constexpr stepwise operator/(const stepwise& a, const stepwise& b) {
    if (b.value_ == S{0}) raise(errc::division_by_zero);
    return stepwise{a.value_ / as_divisor(b.value_)};
  }

 private:
  S value_{};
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

}  // namespace graze::detail
