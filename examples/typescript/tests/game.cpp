// The game of playground/game.ts on the templates themselves, with no C interface between. It reads
// a recording, and prints the state hash of each frame: game < recording.txt
#include <graze/graze.hpp>
#include <graze/io/hash.hpp>

#include <array>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <string_view>
#include <vector>

#ifndef GAME_SCALAR
#define GAME_SCALAR fixed64
#endif

namespace {

using namespace graze;
using S = GAME_SCALAR;
using V = vec<S, d2>;
using level = dynamic_tree<convex<S, d2>>;

enum button : unsigned char { left = 1, right = 2, jump = 4 };

level build_level() {
  constexpr std::array<std::string_view, 7> rows{
      R"(#                       #)", R"(#                       #)",
      R"(#                       #)", R"(#               ###     #)",
      R"(#      /##\             #)", R"(#     /####\   #       /#)",
      R"(#########################)",
  };
  const auto at = [](std::size_t x, std::size_t y) { return V{S(x), S(y)}; };
  std::vector<convex<S, d2>> tiles;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::string_view row = rows[rows.size() - 1 - y];
    for (std::size_t x = 0; x < row.size(); ++x) {
      const V a = at(x, y), b = at(x + 1, y), c = at(x + 1, y + 1), d = at(x, y + 1);
      if (row[x] == '#') tiles.push_back(convex{a, b, c, d});
      if (row[x] == '/') tiles.push_back(convex{a, b, c});
      if (row[x] == '\\') tiles.push_back(convex{a, b, d});
    }
  }
  tiles.push_back(convex{at(0, 7), at(25, 7), at(25, 8), at(0, 8)});
  return level{tiles};
}

struct state {
  aabb<S, d2> body = translated(aabb<S, d2>::from_min_max({}, {S(0.6), S(0.9)}), V{2, 1});
  V velocity{};
  bool grounded = true;
  ball<S, d2> toy{V{4, 4}, S(0.4)};
  V toy_velocity{};
};

state next(const state& now, int held, const level& tiles) {
  const S speed((held & right ? 0.12 : 0) - (held & left ? 0.12 : 0));
  const S rise = (held & jump) != 0 && now.grounded ? S(0.33) : now.velocity.y - S(0.02);
  const V motion{approach(now.velocity.x, speed, S(0.015)), rise};
  const auto step = move_character(now.body, motion, tiles);
  const auto body = translated(now.body, step.displacement);

  ballistic_state<S, d2> toy{now.toy.center(), now.toy_velocity};
  apply_gravity(toy, V{S{0}, S(-0.01)}, S{1});
  apply_drag(toy, S(0.01), S{1});
  if (const auto kick = contact(body, now.toy)) knock_back(toy, kick->on_a.point(), S(0.1), S(0.1));
  const auto slid = move_and_slide(now.toy, toy.velocity, tiles);
  for (const V& normal : slid.normals()) bounce(toy, normal, S(0.8));

  return {body, step.grounded || step.hit_ceiling ? V{motion.x, S{0}} : motion, step.grounded,
          translated(now.toy, slid.displacement), clamp_length(toy.velocity, S(0.5))};
}

}  // namespace

int main() {
  constexpr std::size_t lag = 6;
  std::vector<int> heard(lag);
  int held = 0;
  for (std::size_t frames = 0; std::cin >> held >> frames;) heard.insert(heard.end(), frames, held);

  const level tiles = build_level();
  std::vector<state> history(1);
  int guess = 0;
  std::cout << std::hex << std::setfill('0');
  for (std::size_t frame = 0; frame + lag < heard.size(); ++frame) {
    if (heard[frame] != guess) {
      guess = heard[frame];
      history.resize(frame - lag + 1);
    }
    while (history.size() <= frame + 1) history.push_back(next(history.back(), guess, tiles));
    const state& now = history.back();
    std::cout << std::setw(16)
              << state_hash(now.body, now.velocity, now.grounded, now.toy, now.toy_velocity)
              << '\n';
  }
}
