// Swings a sword through a quarter turn in one step, at a reed that is 4 mm thick.
#include <graze/graze.hpp>
#include <graze/io/svg.hpp>

#include <cassert>
#include <fstream>
#include <iostream>

using namespace graze;
using S = fixed64;
using V = vec<S, d2>;
using box = aabb<S, d2>;

int main(int argc, char** argv) {
  const compound sword{box::from_min_max({0, -0.02_fx}, {0.2_fx, 0.02_fx}),
                       box::from_min_max({0.2_fx, -0.1_fx}, {0.23_fx, 0.1_fx}),
                       box::from_min_max({0.23_fx, -0.02_fx}, {1.1_fx, 0.02_fx})};
  const capsule reed{V{0.75_fx, 0.55_fx}, V{1.1_fx, 0.9_fx}, 0.002_fx};

  // The hand goes forward a little while the sword comes down from upright to level.
  const posed raised{V{0, 0}, rotation<S, d2>{1, 1}, sword};
  const posed lowered{V{0.1_fx, 0}, rotation<S, d2>{}, sword};

  // Neither end of the swing touches the reed, and nor does a sweep that only translates.
  assert(!intersects(raised, reed) && !intersects(lowered, reed));
  assert(!sweep(raised, lowered.position() - raised.position(), reed));

  const auto cut = sweep_between(raised, lowered, reed, reed);
  assert(cut && cut->part_a && cut->point);
  std::cout << "part " << *cut->part_a << " hits at t = " << to_string(cut->t) << '\n';

  const auto swing = advance_between(raised, lowered.frame(), reed);
  const posed stopped{swing.frame, sword};
  assert(swing.blocked && !penetrates(stopped, reed));
  std::cout << "it stops " << distance(stopped, reed).value.raw() << " raw units short\n";

  svg_picture picture;
  picture.add(raised, {.stroke = "gray", .dashed = true});
  picture.add(lowered, {.stroke = "gray", .dashed = true});
  picture.add(stopped, {.stroke = "steelblue"});
  picture.add(reed, {.stroke = "seagreen"});
  picture.add(*cut, {.stroke = "crimson"});
  if (argc > 1) std::ofstream{argv[1]} << picture;
}
