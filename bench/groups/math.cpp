// `fixed64` beside the C library's functions for double, and `fixed32` beside libfixmath, which has
// the same format.
#include <graze/linear/orientation.hpp>
#include <graze/math/gameplay/pursuit.hpp>
#include <graze/scalar/elementary.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/arithmetic.hpp"
#include "harness/figure.hpp"

namespace bench {
namespace {

using graze::fixed32, graze::fixed64;

/// Too many for the branch predictor to learn, and few enough to stay in the cache.
constexpr std::size_t count = 1 << 14;

/// With every coordinate from `low` to `high`.
std::vector<place> arguments(double low, double high) {
  const double half = (high - low) / 2, middle = low + half;
  return each_of(scattered(kind::ball, count, 1, 1),
                 [=](const figure& x) { return x.at[0] * half + place{middle, middle, middle}; });
}

template <class S, class F>
entry entry_in(const char* name, const std::vector<place>& cases, F f) {
  const auto make = [](const place& p) {
    return std::array{static_cast<S>(p.x), static_cast<S>(p.y)};
  };
  return timed(name, each_of(cases, make), [f](const auto& x) {
    auto y = f(x[0], x[1]);
    keep(y);
    return answer{};
  });
}

template <class F>
void add_wide(const std::string& name, double low, double high, F f) {
  add_row({"math/fixed64/" + name, [=] {
             entries out;
             out.push_back(entry_in<fixed64>("fixed64", arguments(low, high), f));
             out.push_back(entry_in<double>("libm", arguments(low, high), f));
             return out;
           }});
}

template <class F>
entries with_peers(const std::string& name, const std::vector<operands>& cases, F f) {
  entries out;
  out.push_back(timed("fixed32", cases, f));
  const auto [first, last] = arithmetic_peers().equal_range(name);
  for (auto peer = first; peer != last; ++peer) out.push_back(peer->second(cases));
  return out;
}

std::int32_t raw_of(double x) { return static_cast<std::int32_t>(std::lround(x * 0x1p16)); }

template <class F>
void add_narrow(const std::string& name, double low, double high, F f) {
  const auto prepare = [=] {
    const auto make = [](const place& p) { return operands{raw_of(p.x), raw_of(p.y)}; };
    return with_peers(name, each_of(arguments(low, high), make), [f](const operands& x) {
      return from_q16(f(fixed32::from_raw(x[0]), fixed32::from_raw(x[1])).raw());
    });
  };
  add_row({"math/fixed32/" + name, prepare, demand::same_values});
}

/// Whether zero and two points turn left. The second is the nearest to a point in line with the
/// first.
entries turns() {
  const auto make = [](const place& p) {
    return operands{raw_of(p.x), raw_of(p.y), raw_of(p.x * p.z), raw_of(p.y * p.z)};
  };
  return with_peers("orientation", each_of(arguments(-4, 4), make), [](const operands& x) {
    using point = graze::vec<fixed32, graze::d2>;
    const auto at = [&](std::size_t i) {
      return point{fixed32::from_raw(x[i]), fixed32::from_raw(x[i + 1])};
    };
    return graze::orientation(point{}, at(0), at(2)) > 0;
  });
}

/// `f` takes a vector whose coordinates are in (-1, 1).
template <class S, class F>
entry game_entry(const char* name, F f) {
  const auto make = [](const place& p) {
    return graze::vec{static_cast<S>(p.x), static_cast<S>(p.y), static_cast<S>(p.z)};
  };
  return timed(name, each_of(arguments(-0.9, 0.9), make), [f](const auto& v) {
    auto y = f(v);
    keep(y);
    return answer{};
  });
}

template <class F>
void add_game(const std::string& name, F f) {
  add_row({"math/game/" + name, [=] {
             entries out;
             out.push_back(game_entry<fixed64>("fixed64", f));
             out.push_back(game_entry<double>("double", f));
             return out;
           }});
}

template <class S>
using arrow = graze::vec<S, graze::d3>;

[[maybe_unused]] const bool registered = [] {
  using std::atan2, std::sin, std::sqrt;
  const auto root = [](auto x, auto) { return sqrt(x); };
  const auto sine = [](auto x, auto) { return sin(x); };
  const auto angle = [](auto y, auto x) { return atan2(y, x); };
  add_wide("sqrt", 0, 1e4, root);
  add_wide("sin", -7, 7, sine);
  add_wide("atan2", -100, 100, angle);
  add_narrow("multiply", -100, 100, [](fixed32 x, fixed32 y) { return x * y; });
  add_narrow("divide", 1, 100, [](fixed32 x, fixed32 y) { return x / y; });
  add_narrow("sqrt", 0, 1e4, root);
  add_narrow("sin", -7, 7, sine);
  add_narrow("atan2", -100, 100, angle);
  add_narrow("exp", -8, 8, [](fixed32 x, fixed32) { return exp(x); });
  add_narrow("log", 1, 1e4, [](fixed32 x, fixed32) { return log(x); });
  add_row({"math/fixed32/orientation", turns, demand::count});
  add_game("slerp", []<class S>(const arrow<S>& v) {
    using turn = graze::rotation<S, graze::d3>;
    return slerp(turn{1, v.x, v.y, v.z}, turn{v.y, v.z, 1, v.x}, S{1} / 3);
  });
  add_game("look_rotation", [](const auto& v) { return look_rotation(v); });
  add_game("arrive", []<class S>(const arrow<S>& v) {
    struct {
      arrow<S> position, velocity;
    } body{v, {v.y, v.z, v.x}};
    graze::arrive(body, {}, 5, 10, S{1} / 60);
    return body.velocity;
  });
  return true;
}();

}  // namespace
}  // namespace bench
