// One call that checks a scalar's policy: its order, filter and rounding, and some queries.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/intersects.hpp>
#include <graze/shape/aabb.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/capsule.hpp>
#include <graze/shape/obb.hpp>
#include <graze/shape/ray.hpp>
#include <graze/shape/triangle.hpp>
#include <graze/testing/check_predicate.hpp>

#include <concepts>
#include <string>
#include <utility>

namespace GRAZE_PER_TARGET::detail::gen {

/// Judged by the policy's `spacing` alone, since its `round` is what is being checked.
template <Scalar S>
bool is_rounded(const measured<S>& got, const exact& truth, rounding mode) {
  const exact value = exact_of(got.value);
  if (got.saturated) return value * truth >= 0 && abs(truth) > abs(value);
  const exact step = exact_of(scalar_policy<S>::spacing(got.value));
  const exact excess = value - truth;
  if (mode != rounding::nearest) {
    return abs(excess) < step && (mode == rounding::up ? excess >= 0 : excess <= 0);
  }
  const exact halves = value / (2 * step);
  return 2 * abs(excess) < step || (2 * abs(excess) == step && halves == truncated(halves));
}

/// A bound that has overflowed promises nothing.
inline bool encloses(const number::tracked& found, const exact& truth) {
  if (!is_finite(found.value) || !is_finite(found.error())) return true;
  return abs(exact_of(found.value) - truth) <= exact_of(found.error());
}

/// A bound that is too small seldom changes a decision, so it is checked by itself.
template <Scalar S>
bool filter_is_sound(const S& x, const S& y) {
  bool doubt = false;
  const lifter<S, filter_stage> lift{doubt};
  const auto holds = [](const auto& found, const exact& truth) {
    return encloses(number::tracked{found}, truth);
  };
  const exact a = exact_of(x);
  const exact b = exact_of(y);
  return holds(lift(x), a) && holds(lift.offset(x, y), b - a) &&
         holds(lift(x) * lift.offset(x, y), a * (b - a)) &&
         (a < 0 || b < 0 || holds(lift.total(x, y), a + b)) &&
         (abs(a) >= 2 || holds(lift.unit(x), a));
}

template <Scalar S, Dimension D>
class policy_check {
 public:
  explicit policy_check(const testing::check_options& options) : options_(&options) {}

  testing::check_report run() && {
    decision<S, S>("less", [](const auto& x, const auto& y) { return x < y; });
    if constexpr (std::same_as<stage_at<S, 0>, filter_stage>) {
      measurement<S, S>("filter_is_sound", filter_is_sound<S>, always);
    }
    roundings();
    const auto turn = [](const auto&... p) { return orientation(p...); };
    if constexpr (D::size == 2) decision<V, V, V>("orientation", turn);
    if constexpr (D::size == 3) decision<V, V, V, V>("orientation", turn);
    // Closed forms of low and of high degree, then the general search.
    meeting<ball<S, D>, ball<S, D>>();
    meeting<ray<S, D>, aabb<S, D>>();
    meeting<capsule<S, D>, capsule<S, D>>();
    meeting<obb<S, D>, obb<S, D>>();
    meeting<triangle<S, D>, capsule<S, D>>();
    if constexpr (ExactScalar<S>) distances<triangle<S, D>, capsule<S, D>>();
    return std::move(out_);
  }

 private:
  using V = vec<S, D>;

  static bool always(const S&, const S&) { return true; }

  template <class... Ts, class F>
  void decision(const char* name, const F& f, const std::string& note = {}) {
    comparison both = comparison_of<Ts...>(name, f, rational_instance(f));
    both.note = note;
    comparison_run{both, *options_, out_}.run();
  }

  template <class... Ts, class Tested, class Oracle>
  void measurement(const char* name, const Tested& tested, const Oracle& oracle) {
    comparison both = comparison_of<Ts...>(name, tested, oracle);
    both.guide = {};
    comparison_run{both, *options_, out_}.run();
  }

  template <class A, class B>
  void meeting() {
    const std::string pair = A::name + std::string{", "} + B::name;
    decision<A, B>(
        "intersects", [](const auto& a, const auto& b) { return intersects(a, b); }, pair);
    decision<A, B>(
        "penetrates", [](const auto& a, const auto& b) { return penetrates(a, b); }, pair);
  }

  template <class A, class B>
  void distances() {
    measurement<A, B>(
        "distance", [](const A& a, const B& b) { return distance(a, b).value; },
        [](const A& a, const B& b) {
          const auto truth = distance(scalar_cast<rational>(a), scalar_cast<rational>(b));
          return nearest_to<S>(truth.value.value()).value;
        });
  }

  template <class F>
  void rounds(const char* name, const F& formula) {
    const auto tested = [formula](const S& x, const S& y) {
      const rational a = scalar_cast<rational>(x);
      const rational b = scalar_cast<rational>(y);
      const exact truth = exact_value(formula, a, b).value.value();
      const auto of_arguments = [&](auto lift) { return formula(lift, x, y); };
      for (const rounding mode : {rounding::nearest, rounding::down, rounding::up}) {
        if (!is_rounded(measure<S>(of_arguments, mode), truth, mode)) return false;
      }
      return true;
    };
    measurement<S, S>(name, tested, always);
  }

  void roundings() {
    rounds("rounds_mean", [](auto lift, const auto& x, const auto& y) {
      using number::scaled;
      return scaled<-1>(lift(x) + lift(y));
    });
    rounds("rounds_product",
           [](auto lift, const auto& x, const auto& y) { return lift(x) * lift(y); });
    rounds("rounds_length", [](auto lift, const auto& x, const auto& y) {
      return number::surd{number::zero{}, number::one{}, lift(x) * lift(x) + lift(y) * lift(y),
                          number::one{}};
    });
  }

  const testing::check_options* options_;
  testing::check_report out_;
};

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// Runs `options.cases` of each of a fixed set of checks in S and in `rational`, and reports a
/// shrunk counterexample for each check that fails.
template <Scalar S, Dimension D = d3>
  requires(!std::same_as<S, rational>)
[[nodiscard]] check_report check_scalar(const check_options& options = {}) {
  return detail::gen::policy_check<S, D>{options}.run();
}

}  // namespace graze::testing
