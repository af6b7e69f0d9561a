// Draws the manual's diagrams, and checks that they show what its pages say.
#include <graze/graze.hpp>
#include <graze/io/svg.hpp>

#include <cassert>
#include <fstream>
#include <string>

namespace {

using namespace graze;
using S = fixed64;
using V = vec<S, d2>;
using box = aabb<S, d2>;

const svg_style first{.stroke = "steelblue"};
const svg_style second{.stroke = "chocolate"};
const svg_style solid{.stroke = "gray"};

/// intersects, penetrates, intersects_strict and contains, as y or n.
std::string decisions(const auto& a, const auto& b) {
  std::string out;
  for (const bool x :
       {intersects(a, b), penetrates(a, b), intersects_strict(a, b), contains(a, b)}) {
    out += x ? 'y' : 'n';
  }
  return out;
}

svg_picture touching() {
  svg_picture picture{{.width = 760}};
  S left = 0;
  const auto show = [&](const auto& a, const auto& b, const char* name, const char* expected) {
    assert(decisions(a, b) == expected);
    picture.add(translated(a, {left, 0}), first).add(translated(b, {left, 0}), second);
    picture.add_label(V{left + 2.5_fx, -1}, name);
    left += 9;
  };
  const auto square = box::from_min_max({0, 0}, {4, 4});
  show(square, ball{V{6, 2}, S{1}}, "apart", "nnnn");
  show(square, ball{V{5, 2}, S{1}}, "touching", "ynnn");
  show(square, ball{V{4.25_fx, 2}, S{1}}, "overlapping", "yyyn");
  show(segment{V{0, 0}, V{5, 4}}, segment{V{0, 4}, V{5, 0}}, "crossing segments", "yynn");
  show(square, ball{V{3, 2}, S{1}}, "inside", "yyyy");
  return picture;
}

svg_picture contacts() {
  const auto a = box::from_min_max({-4, -1}, {4, 4});
  const ball b{V{6, 5.5_fx}, S{4}};
  const auto found = contact(a, b).value();
  assert(found.depth == 1.5_fx && found.normal == (V{0.8_fx, 0.6_fx}));
  svg_picture picture{{.height = 280}};
  picture.add(a, {.stroke = first.stroke, .label = "a"});
  picture.add(b, {.stroke = second.stroke, .label = "b"});
  picture.add(translated(b, found.normal * found.depth),
              {.stroke = second.stroke, .fill = "none", .dashed = true});
  picture.add(found, {.stroke = "black"});
  picture.add_label(V{3.4_fx, 4.6_fx}, "on_a").add_label(V{1.9_fx, 2.5_fx}, "on_b");
  return picture;
}

svg_picture rays() {
  svg_picture picture{{.width = 760}};
  S left = 0;
  const auto show = [&](const V& from, const V& to, const char* name) {
    const auto target = box::from_corner_and_size({left, 0}, {4, 4});
    const segment path{from + V{left, 0}, to + V{left, 0}};
    const auto found = raycast(path, target);
    picture.add(target, solid).add_arrow(path.a(), path.b(), first);
    picture.add(found, {.stroke = "black"}).add_label(V{left + 2, -1}, name);
    left += 11;
    return found.value();
  };
  assert(show({-4, 0}, {2, 3}, "a hit, and its normal").normal == (V{-1, 0}));
  assert(show({-3, 2.5_fx}, {3, 5.5_fx}, "grazing is a hit").point == (V{11, 4}));
  assert(!show({1, 1}, {6, 3}, "from inside: t = 0, no normal").normal);
  return picture;
}

svg_picture sweeps() {
  svg_picture picture{{.width = 760}};
  for (const bool strict : {false, true}) {
    const S left = strict ? 15 : 0;
    const polygon ground{V{left, -1},    V{left + 12, -1}, V{left + 12, 4},
                         V{left + 9, 4}, V{left + 9, 0},   V{left, 0}};
    const ball resting{V{left + 2, 1}, S{1}};
    const V motion{8, 0};
    const auto found =
        strict ? sweep_strict(resting, motion, ground) : sweep(resting, motion, ground);
    assert(found && found->t == (strict ? 0.75_fx : 0));
    picture.add(ground, solid).add_sweep(resting, motion, found, first);
    picture.add_label(V{left + 6, -2}, strict ? "sweep_strict: t = 0.75" : "sweep: t = 0");
  }
  return picture;
}

svg_picture moves() {
  svg_picture picture{{.width = 760}};
  for (const bool slides : {false, true}) {
    const S left = slides ? 15 : 0;
    const triangle slope{V{left + 2, 0}, V{left + 12, 0}, V{left + 12, 6}};
    const ball start{V{left + 1, 2.5_fx}, S{1}};
    const V motion{9, 0};
    const ball end = translated(start, slides ? move_and_slide(start, motion, slope).displacement
                                              : advance(start, motion, slope).displacement);
    assert(!penetrates(end, slope) && (end.center().y > start.center().y) == slides);
    picture.add(slope, solid).add(end, first);
    picture.add(start, {.stroke = first.stroke, .fill = "none", .dashed = true});
    picture.add_arrow(start.center(), start.center() + motion,
                      {.stroke = first.stroke, .dashed = true});
    picture.add_label(V{left + 6, -1}, slides ? "move_and_slide" : "advance");
  }
  return picture;
}

}  // namespace

int main() {
  std::ofstream{"touching.svg"} << touching();
  std::ofstream{"contact.svg"} << contacts();
  std::ofstream{"rays.svg"} << rays();
  std::ofstream{"sweeps.svg"} << sweeps();
  std::ofstream{"moves.svg"} << moves();
}
