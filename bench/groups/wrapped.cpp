// A user's scalar that wraps `fixed64` and forwards the documented members of its policy. Its
// entries are named `fixed64`, and those of the real one `built-in`.
#include <graze/query/contact.hpp>
#include <graze/query/manifold.hpp>

#include <compare>
#include <optional>

#include "harness/shapes.hpp"

namespace bench {

struct metres {
  fixed64 value;

  constexpr metres() = default;
  constexpr explicit metres(int whole) : value(whole) {}
  constexpr explicit metres(double x) : value(x) {}
  constexpr explicit metres(fixed64 x) : value(x) {}

  friend constexpr auto operator<=>(metres, metres) = default;
  friend constexpr metres operator-(metres x) { return metres{-x.value}; }
  friend constexpr metres operator+(metres a, metres b) { return metres{a.value + b.value}; }
  friend constexpr metres operator-(metres a, metres b) { return metres{a.value - b.value}; }
  friend constexpr metres operator*(metres a, metres b) { return metres{a.value * b.value}; }
  friend constexpr metres operator/(metres a, metres b) { return metres{a.value / b.value}; }
};

}  // namespace bench

template <>
struct graze::scalar_policy<bench::metres> {
  using metres = bench::metres;
  using inner = scalar_policy<fixed64>;
  using ladder = inner::ladder;

  static constexpr auto enter(auto stage, metres x) { return inner::enter(stage, x.value); }
  static constexpr auto enter_unit(auto stage, metres x) {
    return inner::enter_unit(stage, x.value);
  }
  static constexpr auto enter_offset(filter_stage stage, metres from, metres to) {
    return inner::enter_offset(stage, from.value, to.value);
  }
  static constexpr auto enter_total(filter_stage stage, metres a, metres b) {
    return inner::enter_total(stage, a.value, b.value);
  }

  static constexpr measured<metres> round(const auto& x, rounding mode) {
    const auto found = inner::round(x, mode);
    return {metres{found.value}, found.saturated};
  }

  static constexpr std::optional<metres> round_if_certain(auto... given)
    requires requires { inner::round_if_certain(given...); }
  {
    const auto found = inner::round_if_certain(given...);
    return found ? std::optional{metres{*found}} : std::nullopt;
  }

  static constexpr metres spacing(metres x) { return metres{inner::spacing(x.value)}; }
  static constexpr int remainder_power = inner::remainder_power;
};

namespace bench {
namespace {

template <kind A, kind B, class Call>
void add(query asks, Call, bool piled = false) {
  enter({"wrapped", asks, A, B, piled}, "built-in", entry_for<fixed64, A, B, Call>);
  enter({"wrapped", asks, A, B, piled}, "fixed64", entry_for<metres, A, B, Call>);
}

[[maybe_unused]] const bool registered = [] {
  using enum kind;
  const auto touch = [](const auto& a, const auto& b) { return graze::contact(a, b); };
  add<obb, obb>(query::contact, touch);
  add<capsule, polytope>(query::contact, touch);
  add<obb, obb>(
      query::manifold, [](const auto& a, const auto& b) { return graze::manifold(a, b); }, true);
  return true;
}();

}  // namespace
}  // namespace bench
