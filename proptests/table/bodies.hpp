// The queries of a `compound`, whose parts may be posed. tests/compound has their properties.
#pragma once

#include "table/entries.hpp"
#include "table/terrain.hpp"

#include <graze/query/move_and_slide.hpp>
#include <graze/query/push_out.hpp>
#include <graze/scene/compound.hpp>

namespace graze::harness {

template <class A, class B>
void add_body_pair(table& out) {
  using V = vec_of<A>;
  add_terrain<A, B>(out);
  add(out, "intersects", [](const A& a, const B& b) { return intersects(a, b); });
  add(out, "penetrates", [](const A& a, const B& b) { return penetrates(a, b); });
  add(out, "distance", [](const A& a, const B& b) { return distance(a, b); });
  add(out, "closest_points", [](const A& a, const B& b) { return try_closest_points(a, b); });
  add(out, "sweep", [](const A& a, const V& by, const B& b) { return sweep(a, by, b); });
  add(out, "sweep_strict",
      [](const A& a, const V& by, const B& b) { return sweep_strict(a, by, b); });
  add(out, "push_out", [](const A& a, const B& b) { return try_push_out(a, b); });
  add(out, "advance", [](const A& a, const V& by, const B& b) { return advance(a, by, b); });
  add(out, "move_and_slide",
      [](const A& a, const V& by, const B& b) { return move_and_slide(a, by, b); });
}

template <Scalar S, Dimension D>
void add_body_queries(table& out) {
  using shape = any_shape<S, D>;
  using body = compound<shape>;
  add_body_pair<body, body>(out);
  add_body_pair<body, shape>(out);
  add(out, "bounds", [](const body& a) { return try_bounds(a); });
}

}  // namespace graze::harness
