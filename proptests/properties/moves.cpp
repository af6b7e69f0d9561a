#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "properties/witness.hpp"
#include "reference/depth.hpp"
#include "reference/relations.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

namespace graze::harness {
namespace {

/// The hull of the stored shape before and after, since rounding may change a floating-point one.
region trail_between(region start, const region& end) {
  start.points.insert(start.points.end(), end.points.begin(), end.points.end());
  return start;
}

bool may_go(const region& start, const region& end, const region& obstacle) {
  const region trail = trail_between(start, end);
  if (reference::can_penetrate(start, obstacle)) return !reference::penetrates(trail, obstacle);
  if (reference::intersects(start, obstacle)) return !reference::penetrates(end, obstacle);
  return !reference::intersects(trail, obstacle);
}

exact largest_in(const value& tree) {
  exact out = tree.is(value::kind::number) ? exact{abs(tree.number())} : exact{};
  for (const value& item : tree.items()) out = std::max(out, largest_in(item));
  return out;
}

struct obstacle {
  value shape;
  region set;
};

struct mover {
  const trial* run;
  value shape;
  region start;
  std::vector<obstacle> obstacles{};

  void add(const value& b) { obstacles.push_back({b, region_of(b, run->numbers())}); }

  /// For such a pair graze's own decisions serve, which other properties certify.
  [[nodiscard]] bool is_curved(const obstacle& b) const { return start.curved() || b.set.curved(); }

  /// Whether the stored shape can stand there.
  [[nodiscard]] bool is_free(const coords& displacement) const {
    const auto end = at(displacement);
    return end && std::ranges::none_of(obstacles, [&](const obstacle& b) {
             if (is_curved(b)) return run->ask("penetrates", {*end, b.shape}).is_true();
             return reference::penetrates(region_of(*end, run->numbers()), b.set);
           });
  }

  /// Whether it can go there in a straight line.
  [[nodiscard]] bool is_clear(const coords& displacement) const {
    const auto end = at(displacement);
    return end && std::ranges::all_of(obstacles, [&](const obstacle& b) {
             if (!is_curved(b)) return may_go(start, region_of(*end, run->numbers()), b.set);
             // In floating point the stored shape leaves the line of the sweep.
             if (run->numbers().is_floating())
               return !run->ask("penetrates", {*end, b.shape}).is_true();
             return !run->ask("sweep_penetrates", {shape, value_of(displacement), b.shape})
                         .is_true();
           });
  }

  [[nodiscard]] std::optional<value> at(coords displacement) const {
    for (exact& x : displacement) {
      const value held = run->numbers().round(x);
      if (held.saturated()) return {};
      x = held.number();
    }
    const reply moved = run->ask("translated", {shape, value_of(displacement)});
    if (moved.answer.is_error()) return {};
    return moved.answer;
  }

  /// The coarsest spacing among the stored numbers and those of a move, and that of a rounded
  /// normal over the move's length. A move may miss the exact one by a few of these.
  [[nodiscard]] exact grain(const coords& move) const {
    const exact length = largest_in(value_of(move));
    const format& numbers = run->numbers();
    return numbers.step(length + largest_in(shape) + (numbers.holds_fractions() ? 1 : 0)) +
           numbers.step(1) * length;
  }
};

/// Advance tries the exact displacement first. Where the reference finds that clear, rounded, it
/// must be the answer; so no shape stops early unless rounding forces it to.
void check_reach(const reply& got, const mover& a, const scene& given) {
  const format& numbers = a.run->numbers();
  const coords motion = coords_of(given.motion);
  const obstacle& b = a.obstacles.front();
  // There `is_clear` sees only the end of the way.
  if (a.is_curved(b) && numbers.is_floating()) return;
  const bool strict = a.is_curved(b) || reference::can_penetrate(a.start, b.set);
  const reply hit = a.run->ask(strict ? "sweep_strict" : "sweep", {given.a, given.motion, given.b});
  coords goal = motion;
  if (!hit.missed() && !hit["started_inside"].is_true()) {
    static const scalar& fractions = scalar_named("rational");
    const value exact_hit = fractions.answer(widened(hit.asked, numbers));
    for (exact& x : goal) {
      // The rounding of a product is known only if both ends of t's last place give the same.
      const exact t = exact_hit["t"].number();
      const exact step = fractions.numbers.step(t);
      const value low = numbers.round(x * (t - step));
      if (low != numbers.round(x * (t + step))) return;
      x = low.number();
    }
  }
  require(coords_of(got["displacement"]) == goal || !a.is_clear(goal),
          "it could have gone as far as the sweep does", got, hit);
}

/// What `advance` and `move_and_slide` share. Returns whether it started outside.
bool check_progress(const reply& got, const mover& a, const coords& motion) {
  const coords displacement = coords_of(got["displacement"]);
  const bool inside = !a.is_free(motion * 0);
  require(got["started_inside"].is_true() == inside, "the reference decides otherwise", got);
  require(got["blocked"].is_true() == (inside || displacement != motion),
          "it is blocked just when it does not make the whole motion", got);
  require(inside ? is_zero(displacement) : a.is_free(displacement),
          "it moved from inside, or ended inside or out of range", got);
  return !inside;
}

void check_advance(const reply& got, const mover& a, const coords& motion) {
  if (!check_progress(got, a, motion)) return;
  const coords displacement = coords_of(got["displacement"]);
  for (std::size_t i = 0; i < motion.size(); ++i) {
    require(displacement[i] * (motion[i] - displacement[i]) >= 0,
            "the displacement is not between zero and the motion", got);
  }
  require(a.is_clear(displacement), "it went through an obstacle", got);
}

void check_slide(const reply& got, const reply& straight, const mover& a, const coords& motion) {
  if (!check_progress(got, a, motion)) return;
  for (const value& normal : got["normals"].items()) {
    require(is_unit(coords_of(normal), a.run->numbers()), "a normal is not unit", got);
  }
  require(straight["blocked"].is_true() || !got["blocked"].is_true(), "nothing was in the way", got,
          straight);
}

/// On one slope, the exact slide ends at the motion's end, lifted along the normal onto the slope.
void check_slope(const reply& got, const mover& a, const scene& given) {
  const coords motion = coords_of(given.motion);
  const coords normal = coords_of(given.b["normal"]);
  const region end = swept(a.start, motion, 1, 1);
  const auto way = ways_out(a.obstacles.front().set, end);
  if (!way || way->squared == 0) return;
  const exact lift = root(way->squared).middle + a.start.radius;
  coords goal;
  for (const estimate& x : step_along(motion, normal, lift)) goal.push_back(x.middle);
  const exact room = 64 * a.grain(motion);
  // The range may cut a slide short, anywhere along it.
  if (!a.at(goal * 2) || !a.at(motion * 2) ||
      !a.at(goal + normal * (room / largest_in(given.b["normal"]))))
    return;
  require(largest_in(value_of(coords_of(got["displacement"]) - goal)) <= room,
          "it stuck on the slope, or left it", got);
}

void check_push(const reply& got, const mover& a) {
  if (a.is_free(coords(a.start.dimension()))) {
    return require_answer(got, value_of(coords(a.start.dimension())), "it is free already");
  }
  require(got.answer.is_error("out_of_range") || a.is_free(coords_of(got.answer)),
          "it still penetrates", got);
  if (a.start.curved() || a.start.radius > 0 ||
      std::ranges::any_of(a.obstacles, [](auto& b) { return b.set.curved() || b.set.radius > 0; }))
    return;
  // No way along an axis is clearly shorter, and none at all is free if it found none.
  exact size = largest_in(a.shape) + 1;
  for (const obstacle& b : a.obstacles) size = std::max(size, largest_in(b.shape));
  const exact length = got.answer.is_error() ? size : largest_in(got.answer);
  const exact slack = 64 * (a.run->numbers().step(size) + a.run->numbers().step(1) * size);
  for (std::size_t k = 0; k < 2 * a.start.dimension() && length * 7 / 8 > 8 * slack; ++k) {
    coords way(a.start.dimension());
    way[k / 2] = (k % 2 == 0 ? length : -length) * 7 / 8;
    // A plane that the axis only grazes turns one unit of rounding into a long way.
    bool has_room = true;
    for (std::size_t i = 0; has_room && i < 2 * way.size(); ++i) {
      coords beside = way;
      beside[i / 2] += i % 2 == 0 ? slack : -slack;
      has_room = a.is_free(beside);
    }
    require(!has_room || !a.is_free(way), "there is a shorter way along an axis", got);
  }
}

/// Where there is room to spare along the contact's normal, the push is little more than the depth.
void check_push_length(const reply& got, const mover& a, const scene& given) {
  const reply touch = a.run->ask("contact", {given.b, given.a});
  if (touch.answer.find("depth") == nullptr) return;
  const coords normal = coords_of(touch["normal"]);
  const exact enough = touch["depth"].number() + 64 * a.grain(normal * touch["depth"].number());
  if (!a.is_free(normal * enough) || !a.is_free(normal * (2 * enough))) return;
  require(!got.answer.is_error() &&
              dot(coords_of(got.answer), coords_of(got.answer)) <= enough * enough,
          "there is a shorter way out", got, touch);
}

/// `advance`, `move_and_slide` and `push_out`.
std::array<reply, 3> check_moves(const mover& a, const scene& given, const value& obstacles) {
  const coords motion = coords_of(given.motion);
  std::array got{a.run->ask("advance", {given.a, given.motion, obstacles}),
                 a.run->ask("move_and_slide", {given.a, given.motion, obstacles}),
                 a.run->ask("push_out", {given.a, obstacles})};
  check_advance(got[0], a, motion);
  check_slide(got[1], got[0], a, motion);
  check_push(got[2], a);
  return got;
}

}  // namespace

void moves_keep_their_guarantees(const trial& run, const scene& given) {
  const format& numbers = run.numbers();
  mover a{&run, given.a, region_of(given.a, numbers)};
  a.add(given.b);
  const auto [straight, sliding, pushed] = check_moves(a, given, given.b);
  if (straight["started_inside"].is_true()) {
    check_push_length(pushed, a, given);
  } else {
    check_reach(straight, a, given);
    if (given.b.text() == "half_space" && !a.start.curved()) check_slope(sliding, a, given);
  }

  const value rival = rival_of(given, run.in());
  a.add(rival);
  const reply among = check_moves(a, given, value::list({given.b, rival})).front();
  const reply reversed = run.ask("advance", {given.a, given.motion, value::list({rival, given.b})});
  require(among.answer == reversed.answer, "the obstacles' order matters", among, reversed);
}

}  // namespace graze::harness
