// The ways in which a scalar enters the curved queries' numbers.
#pragma once

#include <graze/query/curved/geometry.hpp>
#include <graze/scalar/enclose.hpp>
#include <graze/scalar/plain.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <limits>

namespace GRAZE_PER_TARGET::detail::curved {

template <Scalar S>
inline constexpr bool has_filter =
    number::filter_enabled && std::same_as<stage_at<S, 0>, filter_stage>;

/// It has few enough digits that `tracked_fixed` can settle an anchor and its remainder.
template <class S>
concept MeasuresInFixed = has_filter<S> && RoundsFromDouble<S>;

/// For a scalar with a filter. A `coarse` value is as good as the filter's, but has no bound.
template <Scalar S, class T>
struct floating_lifter {
  using scalar = S;
  using stage = std::conditional_t<number::TwoLimbs<T>, last_stage_of<S>, filter_stage>;

  T operator()(const S& x) const {
    if (number::Tracked<T> && sign(x) == 0) return {};
    if constexpr (is_long_float) {
      // A subnormal number may be read as zero.
      const bool is_normal = number::absolute(x) >= (std::numeric_limits<S>::min)();
      return is_normal ? T{static_cast<double>(x)} : T{scalar_policy<S>::enter(stage{}, x)};
    } else {
      return of(scalar_policy<S>::enter(stage{}, x));
    }
  }
  triple<T> operator()(const vec<S, d3>& v) const { return number::per_axis<3>(*this, v); }
  [[nodiscard]] T unit(const S& x) const { return (*this)(x); }

  [[nodiscard]] triple<T> offset(const vec<S, d3>& from, const vec<S, d3>& to) const {
    return number::per_axis<3>(
        [&](const S& start, const S& end) -> T {
          if (number::Tracked<T> && compare(start, end) == 0) return {};
          if constexpr (is_long_float) {
            return (*this)(end) - (*this)(start);
          } else {
            bool doubt = false;
            return of(lifter<S, stage>{doubt}.offset(start, end));
          }
        },
        from, to);
  }

 private:
  static constexpr bool is_long_float = std::floating_point<S> && number::TwoLimbs<T>;

  template <class Entered>
  static T of(const Entered& x) {
    if constexpr (std::same_as<T, coarse>) {
      return tracked{x}.value;
    } else if constexpr (std::same_as<T, tracked>) {
      return tracked{x};
    } else if constexpr (requires { x.binary_ratio(); }) {
      return of(x.binary_ratio().a) / of(x.binary_ratio().d);
    } else if constexpr (std::constructible_from<T, Entered>) {
      return T{x};
    } else {
      return T{dyadic{x}};
    }
  }
};

/// Lifts a `plain` scalar as the exact one that it wraps.
template <Scalar S>
struct unwrapping_lifter {
  using scalar = S;
  using wrapped = typename S::value_type;

  lifter<wrapped, last_stage_of<wrapped>> inner;

  explicit unwrapping_lifter(bool& doubt) : inner(doubt) {}

  auto operator()(const S& x) const { return inner(x.value()); }
  auto operator()(const vec<S, d3>& v) const { return number::per_axis<3>(*this, v); }
  [[nodiscard]] auto unit(const S& x) const { return inner.unit(x.value()); }
  template <class T>
  [[nodiscard]] auto offset(const T& from, const T& to) const {
    return (*this)(to) - (*this)(from);
  }
};

template <Scalar S>
auto truthful_lifter(bool& doubt) {
  if constexpr (ExactScalar<S>) {
    return lifter<S, last_stage_of<S>>{doubt};
  } else {
    return unwrapping_lifter<S>{doubt};
  }
}

template <number::Number T>
exact_length exact_length_of(const T& x, number::arena* home) {
  const auto at_home = [&](const dyadic& value) { return dyadic{value.view(), home}; };
  if constexpr (!number::Nonzero<T>) {
    return {at_home({}), at_home({1, 0})};
  } else if constexpr (requires { x.binary_ratio(); }) {
    const auto parts = x.binary_ratio();
    return {at_home(parts.a), at_home(parts.d)};
  } else if constexpr (requires { x.as_long(); }) {
    return {dyadic{x.as_long().view(), home}, at_home({1, 0})};
  } else {
    return {at_home(dyadic{x}), at_home({1, 0})};
  }
}

template <Scalar S>
exact_length exact_length_of(const S& x, number::arena* home) {
  bool doubt = false;
  return exact_length_of(truthful_lifter<S>(doubt)(x), home);
}

/// What `plain` arithmetic came to. It may have overflowed.
template <ExactScalar T>
exact_length exact_length_of(const number::unchecked<T>& x, number::arena* home) {
  return exact_length_of(is_finite(x.value) ? x.value : T{0}, home);
}

/// v / weight. A direction has no weight, and keeps its length.
template <class T, class Weight>
GRAZE_NOINLINE exact_vector exact_vector_of(const triple<T>& v, const Weight& weight,
                                            number::arena* home) {
  exact_length w = exact_length_of(weight, home);
  if (sign_of(w.a) == 0) w.a = w.d;
  const std::array parts{exact_length_of(v.x, home), exact_length_of(v.y, home),
                         exact_length_of(v.z, home)};
  if constexpr (requires { v.x.binary_ratio(); }) {
    exact_vector sum{{}, parts[0].d};
    for (std::size_t k = 0; k < 3; ++k) {
      exact_vector term{{}, parts[k].d};
      term.a[k] = parts[k].a;
      sum = sum + term;
    }
    return {sum.a * w.d, sum.d * w.a};
  } else {
    return {{parts[0].a, parts[1].a, parts[2].a}, w.a};
  }
}

}  // namespace GRAZE_PER_TARGET::detail::curved
