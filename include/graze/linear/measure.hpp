// Exact vectors, and their rounding to stored ones.
#pragma once

#include <graze/linear/vec.hpp>
#include <graze/scalar/ladder.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <std::size_t N>
using dimension_for = std::conditional_t<N == 2, d2, d3>;

/// (a + b√c) / d for vectors a and b: a vector of surds that share their root and divisor.
template <class A, class B, class C, class D, std::size_t N>
struct surd_vec {
  number::column<A, N> a;
  number::column<B, N> b{};
  C c;
  D d;

  constexpr number::surd<A, B, C, D> operator[](std::size_t i) const { return {a[i], b[i], c, d}; }

  /// Its dot product with u.
  template <class U>
  [[nodiscard]] constexpr auto along(const number::column<U, N>& u) const {
    return number::surd{dot(a, u), dot(b, u), c, d};
  }
};

template <class A, class B, class C, class D, std::size_t N>
surd_vec(number::column<A, N>, number::column<B, N>, C, D) -> surd_vec<A, B, C, D, N>;

/// a / d, for d > 0.
template <class A, std::size_t N, class D = number::one>
constexpr surd_vec<A, number::zero, number::zero, D, N> over(const number::column<A, N>& a,
                                                             const D& d = {}) {
  return {a, {}, {}, d};
}

/// v / |v|, for v other than zero.
template <class A, std::size_t N>
constexpr auto unit_along(const number::column<A, N>& v) {
  const auto size = length_squared(v);
  return surd_vec{number::column<number::zero, N>{}, v, size, size};
}

/// |v|
template <class Lift, class T>
constexpr auto length_of(Lift lift, const T& v) {
  return number::surd{number::zero{}, lift.unit(typename Lift::scalar{1}), length_squared(v),
                      number::one{}};
}

template <class Lift, class A, class B, class C, class D, std::size_t N>
constexpr auto round_vec(Lift lift, const surd_vec<A, B, C, D, N>& v,
                         rounding mode = rounding::nearest) {
  measured<vec<typename Lift::scalar, dimension_for<N>>> out;
  const auto round_at = [&](std::size_t i) {
    const auto part = lift.round(v[i], mode);
    out.value[i] = part.value;
    out.saturated = out.saturated || part.saturated;
  };
  if constexpr (Lift::is_filter) {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) round_at(i);
  } else {
    for (std::size_t i = 0; i < N; ++i) round_at(i);
  }
  return out;
}

/// The `surd_vec` that `formula` returns, each coordinate rounded once.
template <Scalar S, class F>
constexpr auto measure_vec(const F& formula, rounding mode = rounding::nearest) {
  return search<S>([&](auto lift) { return round_vec(lift, formula(lift), mode); });
}

template <Scalar S, class F>
GRAZE_NOINLINE constexpr auto search_aside(const F& formula) {
  return search<S>(formula);
}

/// `search`, for a short formula that rounds its results. The static filter, which is several times
/// quicker, settles most of them first.
template <Scalar S, class F>
constexpr auto measure_short(const F& formula) {
  if constexpr (number::filter_enabled && std::same_as<stage_at<S, 0>, filter_stage> && requires {
                  scalar_policy<S>::round_if_certain(number::tracked{}, rounding::nearest);
                }) {
    if (!std::is_constant_evaluated()) {
      bool doubt = false;
      if (auto answer = run_inlined(lifter<S, filter_stage>{doubt}, formula); !doubt) [[likely]] {
        return answer;
      }
    }
  }
  return search_aside<S>(formula);
}

/// A point is reported when it cannot be represented, never moved.
template <class V>
constexpr std::optional<V> if_in_range(const measured<V>& point) {
  if (point.saturated) return std::nullopt;
  return point.value;
}

template <class... Values>
constexpr bool all_finite(const Values&... values) {
  return (is_finite(values) && ...);
}

template <class... Values>
constexpr void require_finite(const Values&... values) {
  if (!all_finite(values...)) raise(errc::not_finite);
}

/// |x|, or `out_of_range` for the lowest fixed-point value.
template <Scalar S>
constexpr result<S> checked_magnitude(const S& x) {
  const S size = magnitude(x);
  if (sign(x) < 0 && compare(negative(size), x) != 0) return errc::out_of_range;
  return size;
}

/// Fixed point, which adds without rounding.
template <Scalar S>
inline constexpr bool sums_are_exact = requires { try_fma(S{}, S{}, S{}); };

/// a + b, rounded once.
template <Scalar S>
constexpr measured<S> sum_of(const S& a, const S& b, rounding mode = rounding::nearest) {
  if constexpr (requires { scalar_policy<S>::sum_if_short(a, b, mode); }) {
    if (const auto sum = scalar_policy<S>::sum_if_short(a, b, mode)) return {*sum};
  }
  return search_aside<S>([&](auto lift) { return lift.round(lift(a) + lift(b), mode); });
}

template <Scalar S, Dimension D>
GRAZE_FLATTEN constexpr measured<vec<S, D>> sum_of(const vec<S, D>& a, const vec<S, D>& b,
                                                   rounding mode = rounding::nearest) {
  measured<vec<S, D>> out;
  for (std::size_t i = 0; i < D::size; ++i) {
    const measured<S> part = sum_of(a[i], b[i], mode);
    out.value[i] = part.value;
    out.saturated = out.saturated || part.saturated;
  }
  return out;
}

/// p + offset as a stored point, rounded once.
template <Scalar S, Dimension D>
constexpr result<vec<S, D>> moved_point(const vec<S, D>& p, const vec<S, D>& offset) {
  if (!is_finite(offset)) return errc::not_finite;
  return in_range(sum_of(p, offset));
}

/// Whether `sum` is exactly a + b.
template <Scalar S, Dimension D>
constexpr bool is_sum(const vec<S, D>& sum, const vec<S, D>& a, const vec<S, D>& b) {
  return exactly<S>(
      [&](auto lift) { return lift.leading_sign(lift.offset(a, sum) - lift(b)) == 0; });
}

}  // namespace GRAZE_PER_TARGET::detail
