// A modest program, whose unoptimised object must fit Windows' format. It prints what is wrong.
#include <graze/graze.hpp>

#include <cstdio>

int main() {
  using namespace graze;
  using S = GRAZE_SCALAR;
  using V = vec<S, d3>;
  const auto floor = aabb<S, d3>::from_min_max(V{-9, -1, -9}, V{9, 0, 9});
  const cylinder barrel{V{0, 0, 0}, V{0, 2, 0}, S{1}};
  const capsule walker{V{5, 2, 0}, V{5, 3, 0}, S{1}};

  if (!manifold(floor, barrel)) std::puts("the barrel does not rest on the floor");
  if (!contact(floor, barrel)) std::puts("the barrel does not touch the floor");
  if (distance(barrel, walker).value != S{3}) std::puts("the walker is not 3 from the barrel");
  if (move_and_slide(walker, V{1, -4, 0}, floor).displacement != V{1, -1, 0}) {
    std::puts("the walker does not slide");
  }

  using P = vec<S, d2>;
  const segment ledge{P{-9, 0}, P{9, 0}};
  if (!manifold(ledge, ball{P{0, 1}, S{1}})) std::puts("the wheel does not rest on the ledge");
  if (move_and_slide(ball{P{0, 2}, S{1}}, P{1, -4}, ledge).displacement != P{1, -1}) {
    std::puts("the wheel does not slide");
  }
}
