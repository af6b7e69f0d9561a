// Manifolds of two prisms that stand end to end, as their ends get more corners.
#include <graze/query/manifold.hpp>

#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "harness/dice.hpp"
#include "harness/shapes.hpp"

namespace bench {
namespace {

const std::vector<place>* prism(int corners) {
  static std::map<int, std::vector<place>> made;
  std::vector<place>& points = made[corners];
  for (int i = static_cast<int>(points.size()) / 2; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    for (const double y : {-0.5, 0.5})
      points.push_back({snapped(std::cos(angle), unit), y, snapped(std::sin(angle), unit)});
  }
  return &points;
}

/// The upper one is spun and a little deep. Where it is not moved aside, nearly all sides cross.
trials stacked(int corners, double tilt) {
  dice roll{7, false};
  trials out;
  while (out.size() < 4) {
    const quaternion spin = roll.rotation();
    const place lean = roll.level(tilt, 0),
                at = roll.level(out.size() % 2 == 0 ? 0 : 0.3, 1 - 0x1p-10);
    const figure below{.what = kind::hull, .outline = prism(corners)};
    out.push_back(
        {below, {kind::hull, {at}, {}, 0, {spin.w, lean.x, spin.y, lean.z}, below.outline}, {}});
  }
  return out;
}

void add(const std::string& name, int corners, double tilt) {
  const auto prepare = [=] {
    const auto call = [](const auto& a, const auto& b) { return graze::manifold(a, b); };
    entries out;
    for_each_scalar([&]<class S>() {
      out.push_back(entry_for<S, kind::hull, kind::hull, decltype(call)>(stacked(corners, tilt)));
      out.back().name = name_of<S>;
    });
    return out;
  };
  add_row({"faces/manifold/" + name + '/' + std::to_string(corners), prepare, demand::ties});
}

[[maybe_unused]] const bool registered = [] {
  for (const int corners : {30, 300}) add("parallel", corners, 0);
  for (const int corners : {30, 300}) add("leaning", corners, 5e-5);
  return true;
}();

}  // namespace
}  // namespace bench
