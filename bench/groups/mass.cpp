// What `mass_properties` costs, in `fixed64`. A game asks once for each body.
#include <graze/linear/rotation_forms.hpp>
#include <graze/query/mass_properties.hpp>
#include <graze/shape/expanded.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "harness/shapes.hpp"

namespace bench {
namespace {

using V = graze::vec<fixed64, d3>;

auto hull_on_a_sphere(std::size_t count) {
  return graze::convex_hull(each_of(scattered(kind::ball, count, 8, 1), [](const figure& x) {
    return vec_from<fixed64>(x.at[0] * (1 / x.at[0].length()));
  }));
}

template <class Make>
void add_body(const std::string& name, Make make) {
  const auto prepare = [=] {
    return alone("fixed64", std::vector(1, make()),
                 [](const auto& body) { return mass_properties(body); });
  };
  add_row({"mass/" + name, prepare, demand::none, 3});
}

[[maybe_unused]] const bool registered = [] {
  add_body("obb", [] {
    return graze::obb{V{1, 2, 3}, graze::rotation_from_axis_angle(V{1, 2, 3}, fixed64{1}),
                      V{3, 1, 2}};
  });
  add_body("capsule", [] { return graze::capsule{V{1, 2, 3}, V{2, 4, 7}, fixed64{1}}; });
  for (const std::size_t count : {20U, 200U}) {
    add_body("hull-" + std::to_string(count), [=] { return hull_on_a_sphere(count); });
    add_body("expanded-hull-" + std::to_string(count),
             [=] { return graze::expanded{hull_on_a_sphere(count), fixed64{1} / 25}; });
  }
  return true;
}();

}  // namespace
}  // namespace bench
