// What a function under test gave, and how far that is from the truth.
#pragma once

#include <graze/io/json.hpp>
#include <graze/testing/report.hpp>
#include <graze/testing/typed.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

struct answer {
  /// JSON.
  std::string text;
  /// Each scalar and vector of a measurement, exactly. Other answers are compared as text.
  std::vector<coords> numbers{};
};

/// Nothing means that the case was refused.
using answerer = std::function<std::optional<answer>(const draft&)>;

/// What `f` throws is its answer if it is under test, and else a refusal.
template <class... Ts, class F>
answerer answerer_of(const F& f, bool under_test) {
  return [f, under_test](const draft& x) -> std::optional<answer> {
    const auto args = build_all<Ts...>(x);
    if (!args) return {};
    try {
      if constexpr (std::is_same_v<std::invoke_result_t<const F&, const Ts&...>, answer>) {
        return std::apply(f, *args);
      } else {
        return answer{to_json(std::apply(f, *args))};
      }
    } catch (const testing::refusal&) {
      return {};
    } catch (const std::exception& problem) {
      if (!under_test) return {};
      return answer{"{\"error\":" + try_to_json(std::string{problem.what()}).value_or("null") +
                    '}'};
    }
  };
}

/// The greatest error of any number, rounded up; nothing unless both answers have the same numbers.
/// A vector's last place is that of its largest component.
inline std::optional<double> ulps_between(const answer& got, const answer& truth,
                                          const number_line& numbers, const exact& scale) {
  const auto size = [](const coords& v) { return v.size(); };
  if (truth.numbers.empty() || !std::ranges::equal(got.numbers, truth.numbers, {}, size, size)) {
    return {};
  }
  exact most;
  for (std::size_t i = 0; i < truth.numbers.size(); ++i) {
    const exact unit = numbers.step(std::max(largest(truth.numbers[i]), scale));
    most = std::max<exact>(most, largest(plus(got.numbers[i], truth.numbers[i], -1)) / unit);
  }
  return scalar_policy<double>::round(exact_ratio(rational{most}), rounding::up).value;
}

}  // namespace GRAZE_PER_TARGET::detail::gen
