// Whatever reaches the general search, in one file so that each scalar's is compiled once.
#include <graze/query/advance.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/sweep.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/posed.hpp>

#include <cstddef>
#include <tuple>
#include <vector>

#include "row.hpp"
#include "scenes.hpp"
#include "textbook/gjk.hpp"

namespace bench {
namespace {

/// The hull of points on the unit sphere, all of which are vertices.
template <class S, std::size_t Vertices>
graze::convex_view<S, d3> round_hull() {
  static const auto hull =
      graze::convex_hull(cases_of<S>([](dice<S>& roll) { return roll.on_sphere(1); }, Vertices));
  return hull.view();
}

template <std::size_t Vertices>
constexpr auto hulls = []<class S>(dice<S>& roll) {
  const auto one = [&] {
    const double range = Vertices < 100 ? 1.1 : 1.5;
    return graze::posed{roll.place(range), roll.rotation(), round_hull<S, Vertices>()};
  };
  return std::tuple{one(), one()};
};

[[maybe_unused]] const bool registered = [] {
  using namespace scenes;
  const family meet{of_a_search, GRAZE_AND_TEXTBOOK(intersects)};
  const family gap{of_a_search, GRAZE_AND_TEXTBOOK(distance)};
  const family cast{of_a_search, GRAZE_AND_TEXTBOOK(raycast)};
  const family quick_cast{of_a_formula, GRAZE_AND_TEXTBOOK(raycast)};
  const family holds{of_a_formula, GRAZE_AND_TEXTBOOK(contains)};
  const family swept{of_a_search, GRAZE_AND_TEXTBOOK(sweep)};
  const family moved{of_a_search, GRAZE_AND_TEXTBOOK(advance)};
  meet.add("intersects/obb-triangle", obb_triangle, triangle_on_obb);
  gap.add("distance/obb-capsule", obb_capsule, capsule_on_obb);
  holds.add("contains/obb-capsule", capsule_in_room, capsule_on_floor_of_obb);
  quick_cast.add("raycast/triangle", ray_triangle, ray_at_triangle_edge);
  cast.add("raycast/capsule", ray_capsule, ray_over_capsule);
  swept.add("sweep/capsule-obb", capsule_toward_obb, capsule_landing_on_obb);
  moved.add("advance/capsule-obb", capsule_toward_obb, capsule_pressing_on_obb);
  meet.add("intersects/hulls/10", hulls<10>);
  meet.add("intersects/hulls/100", hulls<100>);
  meet.add("intersects/hulls/1000", hulls<1000>);
  gap.add("distance/hulls/10", hulls<10>);
  gap.add("distance/hulls/100", hulls<100>);
  gap.add("distance/hulls/1000", hulls<1000>);
  return true;
}();

}  // namespace
}  // namespace bench
