// What a character stands on.
//
// Two steep slopes are ground if together they hold the body as a walkable one would. An edge
// within `step_height` of the foot is ground if a ball of a quarter of that radius would stand on
// it.
#pragma once

#include <graze/query/move/slider.hpp>
#include <graze/query/move/vertical.hpp>

#include <bit>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// `character_options`, checked and made ready.
template <Scalar S, Dimension D>
struct character_rules {
  vertical<S, D> frame;
  S step_height;
  S snap_distance;
};

/// A round or pointed foot meets the edge of a step at a steep normal. A small ball that is let
/// down onto the same point tells such an edge from a steep slope, and finds the normal on top.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> ledge_normal(const mover<S, D>& moving,
                                                     const character_rules<S, D>& rules,
                                                     const stance<S, D>& here,
                                                     const vec<S, D>& point) {
  const S& height = rules.step_height;
  const auto foot = moving.reach(here, reversed(rules.frame.up), point);
  if (!foot || sign(height) == 0 || less(sum_of(height, here.nearness()).value, *foot))
    return std::nullopt;
  core<S, D> ball{layout::cloud, 1, rules.frame.raised(point, height)};
  ball.radius = measure<S>([&](auto lift) { return scaled<-2>(lift(height)); });
  const mover<S, D> feeler{ball, moving.obstacles};
  std::optional<vec<S, D>> normal;
  auto keep = [&](const move_hit<S, D>& hit) { normal = hit.normal; };
  hit_reporter<S, D, decltype(keep)> first{keep, false};
  first.locate = nullptr;
  slider<S, D> drop{feeler, {}, &first};
  if (!feeler.is_inside(drop.here())) drop.run(rules.frame.raised({}, negative(height)));
  return normal;
}

/// The flattest ground that the body touches at a place.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<move_hit<S, D>> footing_at(const mover<S, D>& moving,
                                                        const character_rules<S, D>& rules,
                                                        const vec<S, D>& place) {
  const vertical<S, D>& frame = rules.frame;
  const vec<S, D> down = reversed(frame.up);
  const stance<S, D> here = moving.at(place);
  surface_list<S, D> list{moving, here, here.unit, here.nearness(), &locate_hit<S, D>};
  std::optional<move_hit<S, D>> best;
  std::optional<move_hit<S, D>> steep;
  active_set<S, D> slopes;
  for (unsigned rest = list.gather(down); rest != 0; rest &= rest - 1) {
    move_hit<S, D> found = list[static_cast<std::size_t>(std::countr_zero(rest))].hit;
    if (slopes.size < slopes.planes.size()) slopes.planes[slopes.size++] = {found.normal, {}};
    if (sign(frame.rise_of(found.normal)) <= 0) continue;
    steep = found;
    if (!frame.is_walkable(found.normal) && found.point)
      found.normal = ledge_normal(moving, rules, here, *found.point).value_or(down);
    if (frame.is_walkable(found.normal) &&
        (!best || less(frame.rise_of(best->normal), frame.rise_of(found.normal))))
      best = found;
  }
  if (best || !steep || slopes.size < 2) return best;
  // Steep slopes that meet hold the body up as one surface.
  const auto slip = slopes.nearest(down);
  const auto push = slip ? direction_of(sum_of(slip->place.value, frame.up).value) : std::nullopt;
  if (!push || !frame.is_walkable(*push)) return std::nullopt;
  steep->normal = *push;
  return steep;
}

}  // namespace GRAZE_PER_TARGET::detail
