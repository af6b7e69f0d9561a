// The screen's proofs need support points that lie on the shape. This is also built with fused
// multiply-add, under which a vector's cross product with itself is not zero.
#include <graze/query/curved/solid.hpp>

#include <gtest/gtest.h>

namespace graze::detail::curved {
namespace {

TEST(RoughSupport, StaysOnACapThatItFaces) {
  for (int code = 1; code < 9 * 9 * 9; ++code) {
    const auto digit = [&](int place) -> coarse { return (code / place + 4) % 9 - 4; };
    const triple<coarse> line{digit(1), digit(9), digit(81)};
    solid shape;
    shape.kind = form::cone;
    shape.ends[1] = line;
    shape.axis = unit(line);
    shape.disc = 1;
    for (const triple<coarse>& n : {-shape.axis, -line, line * coarse{-0.3}}) {
      ASSERT_NEAR(dot(shape.support(n), shape.axis).value, 0, 0x1p-45) << code;
    }
  }
}

}  // namespace
}  // namespace graze::detail::curved
