// Runs a formula through a scalar's stages until one is sure of the answer.
#pragma once

#include <graze/scalar/lift.hpp>

#include <boost/hana/at.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

#ifdef GRAZE_COUNT_STAGES
/// For test programs only, which define the macro everywhere: formulas that a filter passed on.
inline thread_local std::size_t escalations = 0;
#endif

template <Scalar S, std::size_t I>
using stage_at = std::remove_cvref_t<decltype(boost::hana::at_c<I>(
    std::declval<typename scalar_policy<S>::ladder>()))>;

template <Scalar S, bool Deep, std::size_t I, class F, class... Args>
constexpr auto climb(const F& formula, const Args&... args);

/// Kept out of line, so that the filter's caller needs no room for the long numbers.
template <Scalar S, bool Deep, std::size_t I, class F, class... Args>
GRAZE_NOINLINE constexpr auto climb_on(const F& formula, const Args&... args) {
  if constexpr (!Deep && HidesZeros<S> && number::filter_enabled) {
    // Input along the axes is full of zeros. The deep filter sees them, long before the exact
    // stage.
    if (!std::is_constant_evaluated()) {
      bool doubt = false;
      if (auto answer = formula(lifter<S, filter_stage, true>{doubt}, args...); !doubt)
        return answer;
    }
  }
#ifdef GRAZE_COUNT_STAGES
  if (!std::is_constant_evaluated()) ++escalations;
#endif
  return climb<S, Deep, I>(formula, args...);
}

template <class Lift, class F, class... Args>
GRAZE_FLATTEN constexpr auto run_inlined(Lift lift, const F& formula, const Args&... args) {
  return formula(lift, args...);
}

template <Scalar S, bool Deep, std::size_t I, class F, class... Args>
constexpr auto climb(const F& formula, const Args&... args) {
  using stage = stage_at<S, I>;
  bool doubt = false;
  if constexpr (!std::same_as<stage, filter_stage>) {
    return formula(lifter<S, stage>{doubt}, args...);
  } else {
    if constexpr (number::filter_enabled) {
      if (!std::is_constant_evaluated()) {
        const lifter<S, stage, Deep> lift{doubt};
        if constexpr (Deep) {
          if (auto answer = formula(lift, args...); !doubt) return answer;
        } else if (auto answer = run_inlined(lift, formula, args...); !doubt) [[likely]] {
          return answer;
        }
      }
    }
    return climb_on<S, Deep, I + 1>(formula, args...);
  }
}

/// The true value of `formula(lift, args...)`, a short formula without a search.
template <Scalar S, class F, class... Args>
constexpr auto decide(const F& formula, const Args&... args) {
  return climb<S, false, 0>(formula, args...);
}

/// The same for a long formula or a search, which must stop once `lift.in_doubt()`.
template <Scalar S, class F, class... Args>
constexpr auto search(const F& formula, const Args&... args) {
  return climb<S, true, 0>(formula, args...);
}

/// The same without a filter, for where a tie is known to be near.
template <Scalar S, class F>
GRAZE_NOINLINE constexpr auto exactly(const F& formula) {
  bool doubt = false;
  return formula(lifter<S, last_stage_of<S>>{doubt});
}

/// The number or surd that `formula` returns, rounded once.
template <Scalar S, class F>
constexpr measured<S> measure(const F& formula, rounding mode = rounding::nearest) {
  return search<S>([&](auto lift) { return lift.round(formula(lift), mode); });
}

template <class... Args>
struct first_scalar {};

template <class First, class... Rest>
struct first_scalar<First, Rest...> : first_scalar<Rest...> {};

template <Scalar First, class... Rest>
struct first_scalar<First, Rest...> : std::type_identity<First> {};

template <Spatial First, class... Rest>
struct first_scalar<First, Rest...> : std::type_identity<scalar_of<First>> {};

template <class... Args>
using first_scalar_t = typename first_scalar<Args...>::type;

template <class... Args>
using exact_lifter = lifter<first_scalar_t<Args...>, last_stage_of<first_scalar_t<Args...>>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A callable `(lift, args...)` that returns a number or a surd. The first argument that is a
/// scalar, a vector or a shape sets the scalar.
template <class F, class... Args>
concept Formula = requires(const F formula, detail::exact_lifter<Args...> lift,
                           const Args... args) { lift.sign(formula(lift, args...)); };

/// The true sign of `formula(lift, args...)`: -1, 0 or 1. NaN or infinity raises `not_finite`.
template <class... Args, Formula<Args...> F>
constexpr int exact_sign(const F& formula, const Args&... args) {
  return detail::decide<detail::first_scalar_t<Args...>>(
      [](auto lift, const F& f, const Args&... x) { return lift.sign(f(lift, x...)); }, formula,
      args...);
}

enum class decided_by : unsigned char { filter, exact };

struct traced_sign {
  int sign;
  decided_by stage;

  friend bool operator==(const traced_sign&, const traced_sign&) = default;
};

/// `exact_sign`, with the stage that decided.
template <class... Args, Formula<Args...> F>
constexpr traced_sign exact_sign_traced(const F& formula, const Args&... args) {
  return detail::decide<detail::first_scalar_t<Args...>>([&](auto lift) {
    return traced_sign{lift.sign(formula(lift, args...)),
                       decltype(lift)::is_filter ? decided_by::filter : decided_by::exact};
  });
}

/// The value of `formula(lift, args...)`, rounded once to nearest.
template <class... Args, Formula<Args...> F>
constexpr measured<detail::first_scalar_t<Args...>> exact_value(const F& formula,
                                                                const Args&... args) {
  return detail::measure<detail::first_scalar_t<Args...>>(
      [&](auto lift) { return formula(lift, args...); });
}

}  // namespace graze
