// Cylinders and cones against every solid, beside FCL and Bullet; and their hardest input.
#include <graze/query/contact.hpp>
#include <graze/query/curved.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/sweep.hpp>
#include <graze/scene/mesh.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/dice.hpp"
#include "harness/shapes.hpp"

namespace bench {
namespace {

template <class Call>
void add(query asks, Call call) {
  using enum kind;
  for_each_pair<obb, capsule, ball, triangle, hull, cylinder, cone>([&]<kind A, kind B>() {
    if constexpr (B == cylinder || B == cone) enter_graze<A, B>("curved", asks, call);
  });
}

using point = graze::vec<fixed64, d3>;
using drum = graze::cylinder<fixed64>;

drum drum_from(const place& a, const place& b, double radius) {
  return {vec_from<fixed64>(a), vec_from<fixed64>(b), static_cast<fixed64>(radius)};
}

/// `make(dice, is_extreme)` gives a case.
template <class Make, class Query>
void add_hard(const std::string& name, const Make& make, const Query& query,
              std::size_t pieces = 1) {
  for (const bool is_extreme : {false, true}) {
    const auto prepare = [=] {
      dice roll{7, false};
      std::vector<decltype(make(roll, true))> cases;
      while (cases.size() < 32) cases.push_back(make(roll, is_extreme));
      return alone("fixed64", std::move(cases), query);
    };
    add_row({"curved/hard/" + name + (is_extreme ? "/extreme" : "/usual"), prepare, demand::none, 3,
             is_extreme ? pieces : 1});
  }
}

/// Both touch the plane y = 0 from opposite sides, unless they overlap by `depth`: with a rim,
/// whose slope is 3 to 4, or with a side.
void add_grazes() {
  for (const bool rims : {false, true}) {
    const auto make = [rims](dice& roll, bool grazes) {
      const double k = roll.number(0.1, 0.2), depth = grazes ? 0 : roll.number(0.05, 0.1);
      const place from = place{-4, -depth, grazes ? 0 : roll.number(-0.1, 0.1)};
      const drum upper =
          drum_from(from + place{0, 3 * k, 4 * k}, from + place{0, 11 * k, -2 * k}, 5 * k);
      const drum lower = rims ? drum_from({4 * k, -3 * k, 0}, {-2 * k, -11 * k, 0}, 5 * k)
                              : drum_from({0, -k, -1}, {0, -k, 1}, k);
      return moving_pair<drum, point, drum>{
          upper, {static_cast<fixed64>(roll.number(5, 8)), 0, 0}, lower};
    };
    add_hard(rims ? "rim-rim" : "rim-side", make,
             [](const auto& x) { return sweep(x.a, x.motion, x.b).value(); });
  }
}

void add_uneven_sizes() {
  const auto make = [](dice& roll, bool is_uneven) {
    const double size = is_uneven ? 0x1p-14 : 0.5;
    const place axis = roll.on_sphere(1), out = cross(axis, roll.on_sphere(1));
    const place rim = axis + out * (1 / out.length()), half = roll.on_sphere(size);
    const place middle = rim + roll.within(0.25) * size;
    return still_pair<drum, drum>{drum_from(axis * -1, axis, 1),
                                  drum_from(middle - half, middle + half, size)};
  };
  add_hard("sizes", make, [](const auto& x) { return contact(x.a, x.b).value(); });
}

/// A step on a flat floor of quarter-metre cells, of whose triangles a cap touches about 30; and a
/// sweep that lands askew on one triangle.
void add_fine_grid() {
  std::vector<point> corners;
  std::vector<std::uint32_t> faces;
  constexpr std::uint32_t side = 17;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side, column = i % side;
    corners.push_back(vec_from<fixed64>({column * 0.25 - 2, 0, row * 0.25 - 2}));
    if (row > 0 && column > 0)
      faces.insert(faces.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
  }
  const auto make = [](dice& roll, bool is_on_grid) {
    const place foot = is_on_grid ? roll.level(1, 0) : roll.level(0.2, 0.25);
    const place up = is_on_grid ? place{0, 1.8, 0} : roll.level(0.2, 1.8);
    return still_pair<drum, bool>{drum_from(foot, foot + up, 0.4), is_on_grid};
  };
  const auto step = [floor = graze::triangle_mesh<fixed64, d3>{corners, faces}](const auto& x) {
    const point motion = vec_from<fixed64>({0.1, -0.5, 0.05});
    if (x.b) return move_and_slide(x.a, motion, floor).displacement.y;
    return sweep(x.a, motion, graze::triangle<fixed64, d3>{{-2, 0, -2}, {2, 0, -2}, {0, 0, 2}})
        .value()
        .t;
  };
  add_hard("grid", make, step, 30);
}

[[maybe_unused]] const bool registered = [] {
  add(query::intersects, [](const auto& a, const auto& b) { return graze::intersects(a, b); });
  add(query::contact, [](const auto& a, const auto& b) { return graze::contact(a, b); });
  add(query::distance, [](const auto& a, const auto& b) { return graze::distance(a, b); });
  const auto patch = [](const auto& a, const auto& b) { return graze::manifold(a, b); };
  enter_graze<kind::obb, kind::cylinder>("curved", query::manifold, patch);
  enter_graze<kind::triangle, kind::cylinder>("curved", query::manifold, patch);
  add_grazes();
  add_uneven_sizes();
  add_fine_grid();
  return true;
}();

}  // namespace
}  // namespace bench
