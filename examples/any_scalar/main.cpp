// One source for every scalar. CMakeLists.txt sets SCALAR, from an option of the same name.
#include <graze/query/intersects.hpp>
#include <graze/query/raycast.hpp>
#include <graze/scalar/fixed_text.hpp>
#ifdef SCALAR_IS_RATIONAL
#include <graze/rational.hpp>
#endif

#include <cassert>
#include <iomanip>
#include <iostream>

using namespace graze;
using S = SCALAR;
using V = vec<S, d3>;

int main() {
  // Every scalar holds these numbers, so every scalar decides alike.
  const auto room = aabb<S, d3>::from_min_max(V{-5, -2, -5}, V{5, 2, 5});
  const ball probe{V{8, 6, 0}, S{5}};
  assert(intersects(room, probe) && !penetrates(room, probe));

  // The ray meets the room along its edge, at t = 1/3. Each scalar gives its nearest value.
  const auto found = raycast(ray{V{-6, 2, 0}, V{3, 0, 0}}, room);
  assert(found && found->t == S{1} / S{3});
  assert(found->point == (V{-5, 2, 0}));
  std::cout << "t = " << std::setprecision(17) << found->t << '\n';
}
