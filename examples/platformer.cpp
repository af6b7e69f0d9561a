// A runner crosses abutting tiles and slopes. A second machine hears of each button late, guesses,
// rolls back, and ends in the same state.
#include <graze/graze.hpp>
#include <graze/io.hpp>

#include <array>
#include <cassert>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <string_view>
#include <vector>

using namespace graze;
using S = fixed64;
using V = vec<S, d2>;
using tile_list = std::vector<convex<S, d2>>;

constexpr S run_speed = 0.11_fx, gravity = 0.02_fx, jump_speed = 0.3_fx;  // Per tick.
constexpr std::size_t ticks = 260;

tile_list build_tiles() {
  constexpr std::array<std::string_view, 3> rows{
      R"(       /##\             #)",
      R"(      /####\    #       #)",
      R"(#########################)",
  };
  tile_list tiles;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::string_view row = rows[rows.size() - 1 - y];
    for (std::size_t x = 0; x < row.size(); ++x) {
      const V a{x, y}, b{x + 1, y}, c{x + 1, y + 1}, d{x, y + 1};
      if (row[x] == '#') tiles.push_back(convex{a, b, c, d});
      if (row[x] == '/') tiles.push_back(convex{a, b, c});
      if (row[x] == '\\') tiles.push_back(convex{a, b, d});
    }
  }
  return tiles;
}

struct state {
  aabb<S, d2> body = aabb<S, d2>::from_corner_and_size({0.5_fx, 1}, {0.6_fx, 0.9_fx});
  S rise = 0;
  bool grounded = true;
};

// Hashing and saving follow from this list.
template <>
struct graze::description<state> {
  static constexpr const char* name = "state";
  static constexpr auto fields() {
    return field_list(field{"body", &state::body}, field{"rise", &state::rise},
                      field{"grounded", &state::grounded});
  }
};

state next(state now, bool jump, const tile_list& tiles) {
  now.rise = jump && now.grounded ? jump_speed : now.rise - gravity;
  const auto step = move_character(now.body, V{run_speed, now.rise}, tiles);
  now.body = translated(now.body, step.displacement);
  now.grounded = step.grounded;
  if (step.grounded || step.hit_ceiling) now.rise = 0;
  return now;
}

bool jumps_at(std::size_t tick) { return tick == 128 || tick == 180; }

/// The state after each tick, on the machine that has the buttons.
std::vector<state> play(const tile_list& tiles) {
  std::vector<state> history(1);
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    history.push_back(next(history.back(), jumps_at(tick), tiles));
  }
  return history;
}

/// The same on a machine that guesses "no jump", and hears the truth `lag` ticks later.
std::vector<state> follow(const tile_list& tiles, std::size_t lag) {
  std::vector<state> history(1);
  std::vector<bool> jumps(ticks);
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    if (tick >= lag && jumps_at(tick - lag)) {
      std::cout << "tick " << tick << ": back to " << tick - lag << '\n';
      jumps[tick - lag] = true;
      history.resize(tick - lag + 1);
    }
    for (std::size_t due = history.size() - 1; due <= tick; ++due) {
      history.push_back(next(history.back(), jumps[due], tiles));
    }
  }
  return history;
}

int main(int argc, char** argv) {
  const tile_list tiles = build_tiles();
  const std::vector<state> history = play(tiles);

  svg_picture picture{{.width = 800}};
  picture.add(tiles, {.stroke = "gray"});
  for (std::size_t tick = 1; tick <= ticks; ++tick) {
    const auto& body = history[tick].body;
    for (const auto& tile : tiles) assert(!penetrates(body, tile));
    // It keeps its feet on both slopes.
    assert(history[tick].grounded || tick > 128);
    // Along the first floor it neither sinks nor slows at a seam, not by one raw unit.
    if (body.max().x < 6) assert(body == translated(history[tick - 1].body, {run_speed, 0}));
    if (tick % 5 == 0) picture.add(body, {.stroke = "steelblue", .stroke_width = 1});
  }
  assert(history.back().body.max().x == 24 && history.back().body.min().y == 1);  // In the corner.

  const auto hash = state_hash(follow(tiles, 6));
  assert(hash == state_hash(history));
  std::cout << "both histories hash to " << std::hex << hash << '\n';
  if (argc > 1) std::ofstream{argv[1]} << picture;
}
