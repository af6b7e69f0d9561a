// Calls that measure the error of a distance, a contact, a time of impact or any other number.
#pragma once

#include <graze/query/contact.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/intersects.hpp>
#include <graze/query/sweep.hpp>
#include <graze/testing/check_predicate.hpp>

#include <concepts>
#include <exception>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

template <class T>
inline constexpr bool is_measurement = Scalar<T> || Vector<T>;
template <class T>
inline constexpr bool is_measurement<measured<T>> = is_measurement<T>;
template <class T>
inline constexpr bool is_measurement<std::optional<T>> = is_measurement<T>;
template <class T, class U>
inline constexpr bool is_measurement<std::pair<T, U>> = is_measurement<T> && is_measurement<U>;
template <class... Ts>
inline constexpr bool is_measurement<std::tuple<Ts...>> = (is_measurement<Ts> && ...);

/// Its text has the numbers rounded to S. Throws for NaN and infinity, and for a number past S's
/// range, which has no last place.
template <Scalar S, class T>
answer measurement_of(const T& x) {
  const auto rounded = [](const exact& part) {
    const measured<S> found = nearest_to<S>(part);
    if (found.saturated) raise(errc::out_of_range);
    return to_json(found.value);
  };
  answer out;
  const auto append = [&](const std::string& item) {
    out.text += (out.text.empty() ? "" : ",") + item;
  };
  if constexpr (Scalar<T>) {
    return {rounded(exact_of(x)), {{exact_of(x)}}};
  } else if constexpr (Vector<T>) {
    out.numbers = {draft_of(x, describe<T>()).numbers};
    for (const exact& part : out.numbers.front()) append(rounded(part));
  } else if constexpr (requires { x.saturated; }) {
    return measurement_of<S>(x.value);
  } else if constexpr (requires { x.has_value(); }) {
    return x ? measurement_of<S>(*x) : answer{"null"};
  } else {
    const auto add = [&](const answer& part) {
      append(part.text);
      out.numbers.insert(out.numbers.end(), part.numbers.begin(), part.numbers.end());
    };
    std::apply([&](const auto&... parts) { (add(measurement_of<S>(parts)), ...); }, x);
  }
  out.text = '[' + out.text + ']';
  return out;
}

/// Both functions take the arguments as they are. Where the first and the last are shapes, boundary
/// and resting cases are those in which the two just meet.
template <class... Ts, class Tested, class Truth>
comparison measuring(const std::string& name, const Tested& tested, const Truth& truth) {
  const auto reading = [](const auto& f) {
    return [f](const Ts&... args) { return measurement_of<first_scalar_t<Ts...>>(f(args...)); };
  };
  comparison out = comparison_of<Ts...>(name, reading(tested), reading(truth));
  out.measures = true;
  out.guide = {};
  using all = std::tuple<Ts...>;
  constexpr std::size_t last = sizeof...(Ts) - 1;
  if constexpr (last > 0 &&
                ShapePair<std::tuple_element_t<0, all>, std::tuple_element_t<last, all>>) {
    const auto meet = [](const Ts&... args) {
      return intersects(std::get<0>(std::tie(args...)), std::get<last>(std::tie(args...)));
    };
    out.guide = answerer_of<Ts...>(meet, false);
  }
  return out;
}

/// A motion is no place: it stays as it is when the case is moved.
template <class A, class B>
const signature& sweep_signature() {
  static const signature only = [] {
    signature out = signature_of<A, vec_of<A>, B>();
    out.type.parts[1].moves = false;
    out.type.parts[1].key = "direction";
    return out;
  }();
  return only;
}

/// Takes the first shape back along its motion, so that it comes to the drawn pose on the way.
inline draft backed_off(draft x, const signature& args, sampler& roll) {
  const coords back = times(x.parts[1].numbers, exact{-roll.between(0, 1024)} / 1024);
  auto start = moved(x.parts[0], back, args.numbers);
  if (start && args.accepts(*start)) x.parts[0] = *std::move(start);
  return x;
}

inline std::string name_or(const testing::check_options& options, const char* query) {
  return options.name == testing::check_options{}.name ? query : options.name;
}

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// A function of these arguments that returns a scalar or a vector, or a `measured`, an optional, a
/// pair or a tuple of those.
template <class F, class... Ts>
concept Measurement = std::copy_constructible<F> && std::invocable<const F&, const Ts&...> &&
                      detail::gen::is_measurement<detail::gen::answer_of<F, Ts...>>;

/// The same, whose answer converts to an `Answer`.
template <class F, class Answer, class... Ts>
concept MeasurementOf =
    std::copy_constructible<F> && std::is_invocable_r_v<Answer, const F&, const Ts&...>;

/// Measures the error of `tested` on every generated case, and shrinks the worst. `truth` gets the
/// arguments cast to `rational`, and may throw to refuse them. So is a case refused whose true
/// answer is past the range. A negative `tolerance` or `scale` throws `std::invalid_argument`.
template <class... Ts, Measurement<Ts...> Tested,
          Measurement<detail::gen::in_rational<Ts>...> Truth>
  requires Arguments<Ts...>
[[nodiscard]] check_report check_measurement(Tested tested, Truth truth,
                                             const check_options& options = {}) {
  namespace gen = detail::gen;
  return report_of(gen::measuring<Ts...>(gen::name_or(options, "measurement"), tested,
                                         gen::rational_instance(truth)),
                   options);
}

/// `tested(a, b)` gives the distance, which is 0 if the shapes intersect.
template <Shape A, Shape B, MeasurementOf<scalar_of<A>, A, B> Tested>
  requires Arguments<A, B> && ShapePair<A, B>
[[nodiscard]] check_report check_distance(Tested tested, check_options options = {}) {
  options.name = detail::gen::name_or(options, "distance");
  return check_measurement<A, B>(
      [tested](const A& a, const B& b) -> scalar_of<A> { return tested(a, b); },
      [](const auto& a, const auto& b) { return distance(a, b); }, options);
}

/// A depth, and the unit normal along which the second shape leaves; or nothing if they are apart.
template <Spatial A>
using depth_and_normal = std::optional<std::pair<scalar_of<A>, vec_of<A>>>;

/// Of several equally short ways out, the one nearest to the tested normal is the truth.
template <Shape A, Shape B, MeasurementOf<depth_and_normal<A>, A, B> Tested>
  requires Arguments<A, B> && ShapePair<A, B>
[[nodiscard]] check_report check_contact(Tested tested, const check_options& options = {}) {
  namespace gen = detail::gen;
  const auto given = [tested](const A& a, const B& b) -> depth_and_normal<A> {
    return tested(a, b);
  };
  const auto preferred = [given](const A& a, const B& b) {
    try {
      return scalar_cast<rational>(given(a, b).value().second);
    } catch (const std::exception&) {
      // It is judged when it is called for its answer.
      return gen::in_rational<vec_of<A>>{};
    }
  };
  const auto truth = [preferred](const A& a, const B& b) {
    const auto found =
        separation(scalar_cast<rational>(a), scalar_cast<rational>(b), preferred(a, b));
    return found ? std::optional{std::pair{found->depth, found->normal}} : std::nullopt;
  };
  return report_of(gen::measuring<A, B>(gen::name_or(options, "separation"), given, truth),
                   options);
}

/// `tested(a, motion, b)` gives the share of the motion at which a first touches b, which is 0 if
/// they meet from the start; or nothing if they never do.
template <Shape A, Shape B, MeasurementOf<std::optional<scalar_of<A>>, A, vec_of<A>, B> Tested>
  requires Arguments<A, B> && ShapePair<A, B>
[[nodiscard]] check_report check_time_of_impact(Tested tested, const check_options& options = {}) {
  namespace gen = detail::gen;
  const auto given = [tested](const auto&... args) -> std::optional<scalar_of<A>> {
    return tested(args...);
  };
  const auto truth = [](const auto& a, const auto& motion, const auto& b) {
    const auto found = sweep(a, motion, b);
    return found ? std::optional{found->t} : std::nullopt;
  };
  gen::comparison both = gen::measuring<A, vec_of<A>, B>(gen::name_or(options, "sweep"), given,
                                                         gen::rational_instance(truth));
  both.args = &gen::sweep_signature<A, B>();
  both.adjust = gen::backed_off;
  return report_of(both, options);
}

}  // namespace graze::testing
