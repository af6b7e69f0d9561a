// Scenes for contacts, shared by graze and its peers.
#pragma once

#include <graze/query/intersects.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/posed.hpp>

#include <string>
#include <tuple>
#include <vector>

#include "row.hpp"
#include "scenes.hpp"

namespace bench::contacts {

using graze::d2;

template <class S>
graze::pose<S, d2> flat_pose(dice<S>& roll) {
  const auto place = roll.place(2.2);
  const auto turn = roll.yaw();
  return {{place.x, place.y}, {turn.w(), turn.y()}};
}

template <class S>
graze::posed<graze::convex_view<S, d2>> octagon(dice<S>& roll) {
  const S a = dice<S>::stored(1.2), b = dice<S>::stored(0.5);
  static const graze::convex<S, d2> outline{{a, b},   {b, a},   {-b, a}, {-a, b},
                                            {-a, -b}, {-b, -a}, {b, -a}, {a, -b}};
  return {flat_pose(roll), outline.view()};
}

template <class S>
graze::ball<S, d2> circle(dice<S>& roll) {
  return {flat_pose(roll).position(), roll.size()};
}

inline constexpr auto circles = [](auto& roll) { return std::tuple{circle(roll), circle(roll)}; };
inline constexpr auto octagon_circle = [](auto& roll) {
  return std::tuple{octagon(roll), circle(roll)};
};
inline constexpr auto octagons = [](auto& roll) {
  return std::tuple{octagon(roll), octagon(roll)};
};
inline constexpr auto obb_ball = [](auto& roll) {
  return std::tuple{roll.obb(1.9), roll.ball(1.9)};
};

/// Whether graze finds a contact in each of the scene's first cases.
template <class Scene>
std::vector<summary> exact_hits(const Scene& scene) {
  return sample<graze::fixed64>(
      scene, [](const auto& a, const auto& b) { return graze::intersects(a, b); });
}

/// Times a peer as `ROW/PEER`. `convert` makes its objects from each case, outside the timing.
template <class Scene, class Convert, class Query>
void add_peer(const std::string& name, const char* peer, Scene scene, Convert convert,
              Query query) {
  const auto converted = [=](dice<float>& roll) { return std::apply(convert, scene(roll)); };
  add_timing<float>(name + "/" + peer, converted, query, of_a_search,
                    [=] { check_row(name, exact_hits(scene), sample<float>(converted, query)); });
}

}  // namespace bench::contacts
