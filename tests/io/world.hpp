// A game's state with one of every kind of value in it. The files in samples/ hold it, so it must
// not change.
#pragma once

#include <graze/graze.hpp>
#include <graze/io.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace game {

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;
using P = vec<S, d2>;

using object =
    std::variant<point<S, d3>, segment<S, d3>, triangle<S, d3>, ray<S, d3>, aabb<S, d3>,
                 ball<S, d3>, obb<S, d3>, capsule<S, d3>, centered_capsule<S, d3>, convex<S, d3>,
                 prism<S>, plane<S, d3>, half_space<S, d3>, frustum<S, d2>, anchor<S, d3>,
                 posed<ball<S, d3>>, posed<aabb<S, d3>>, expanded<segment<S, d3>>, polygon<S>,
                 chain<S>, proxy<S>, mesh_instance<S, d3>>;

enum class team : std::uint8_t { red, blue };

struct player {
  ball<S, d3> body;
  std::string name;
  team side = team::red;
  std::optional<hit<S, d3>> aim;

  friend bool operator==(const player&, const player&) = default;
};

struct world {
  std::uint64_t frame = 0;
  xorshift32 dice;
  std::map<int, player> players;
  std::vector<object> objects;
  std::array<measured<S>, 2> ranges{};
  containment view{};
  vec<float, d2> cursor;
  double clock = 0;
};

}  // namespace game

template <>
struct graze::description<game::player> {
  using T = game::player;
  static constexpr const char* name = "player";
  static constexpr auto fields() {
    return field_list(field{"body", &T::body}, field{"name", &T::name}, field{"side", &T::side},
                      field{"aim", &T::aim});
  }
};

template <>
struct graze::description<game::world> {
  using T = game::world;
  static constexpr const char* name = "world";
  static constexpr auto fields() {
    return field_list(field{"frame", &T::frame}, field{"dice", &T::dice},
                      field{"players", &T::players}, field{"objects", &T::objects},
                      field{"ranges", &T::ranges}, field{"view", &T::view},
                      field{"cursor", &T::cursor}, field{"clock", &T::clock});
  }
};

namespace game {

inline std::vector<object> sample_objects() {
  const V a{1, -2, 0.1_fx};
  const V b{std::numeric_limits<S>::lowest(), std::numeric_limits<S>::max(), S::from_raw(1)};
  const V c{4, 5, 6};
  const rotation<S, d3> turn{1, 0, 0.5_fx, -0.25_fx};
  const std::array walls{half_space<S, d2>{P{0, 0}, P{-1, 0}}, half_space<S, d2>{P{0, 0}, P{0, -1}},
                         half_space<S, d2>{P{3, 3}, P{1, 0}}, half_space<S, d2>{P{3, 3}, P{0, 1}}};
  const triangle_mesh<S, d3> mesh{std::array{a, c, V{}, V{0, 1, 0}}, std::array{0, 1, 2, 0, 2, 3}};
  mesh_instance instance{mesh, pose{c, turn}, V{1, -2, 3}};
  instance.set_model_box(aabb<S, d3>::from_min_max(-c, c));
  return {point{b},
          segment{a, b},
          triangle{a, b, c},
          ray{a, c},
          aabb<S, d3>::from_min_max(a, c),
          ball{a, 2.5_fx},
          obb{a, turn, c},
          capsule{a, c, S{1}},
          centered_capsule{a, turn, S{4}, S{1}},
          convex{a, c, V{}, V{0, 1, 0}, V{7, 0, 0}},
          prism{convex{P{0, 0}, P{0, 2}, P{3, 0}}, S{-1}, S{1}},
          plane<S, d3>{a, c},
          half_space<S, d3>{a, c},
          frustum<S, d2>{walls},
          anchor{pose{a, turn}, c},
          posed{c, turn, ball{a, S{1}}},
          posed{c, turn, aabb<S, d3>::from_min_max(a, c)},
          expanded{segment{a, c}, 0.5_fx},
          polygon{P{0, 0}, P{4, 0}, P{4, 4}, P{2, 1}, P{0, 4}},
          chain<S>{{P{0, 0}, P{4, 1}, P{8, 0}}, facing::left},
          proxy{aabb<S, d2>::from_min_max(P{0, 0}, P{2, 1})},
          instance};
}

inline world sample_world() {
  const hit<S, d3> aim{.t = 7.5_fx, .point = V{-5, 0, 0}, .normal = V{-1, 0, 0}};
  return {.frame = std::numeric_limits<std::uint64_t>::max(),
          .dice = xorshift32{7},
          .players = {{-1, {ball{V{8, 6, 0}, S{5}}, "Zo\u00EB \"Z\"\n", team::blue, aim}},
                      {300, {ball{V{}, S{1}}, "", team::red, {}}}},
          .objects = sample_objects(),
          .ranges = {{{S{3}, false}, {std::numeric_limits<S>::max(), true}}},
          .view = containment::contained,
          .cursor = {0.1F, -0.0F},
          .clock = 1.0 / 3};
}

using curved_object = std::variant<cylinder<S>, cone<S>, centered_cylinder<S>, centered_cone<S>,
                                   posed<cone<S>>, expanded<cylinder<S>>>;

inline std::vector<curved_object> sample_curved() {
  const V a{1, -2, 0.1_fx};
  const V b{4, 5, S::from_raw(1)};
  const rotation<S, d3> turn{1, 0, 0.5_fx, -0.25_fx};
  return {cylinder{a, b, 2.5_fx},
          cone{a, b, S{0}},
          centered_cylinder<S>{a, turn, S{4}, S{1}}.with_extension(0.5_fx),
          centered_cone<S>{b, V{0, 0, -1}, S{3}, S{2}}.with_widening(0.25_fx),
          posed{b, turn, cone{b, a, S{1}}},
          expanded{cylinder{b, a, S{1}}, 0.5_fx}};
}

}  // namespace game
