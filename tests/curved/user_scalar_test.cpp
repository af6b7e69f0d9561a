// A user's scalar rounds and saturates by its policy alone.
#include <graze/graze.hpp>

#include <gtest/gtest.h>

#include <cstdint>

#include "support/metres.hpp"
#include "support/ticks.hpp"

namespace graze::user_scalars {
namespace {

template <class S>
class UserScalars : public testing::Test {
 protected:
  /// That many of the scalar's least steps.
  static S steps(int count) { return S{count} * scalar_policy<S>::spacing(S{0}); }
  static vec<S, d3> at(int x, int y, int z) { return {steps(x), steps(y), steps(z)}; }
  static int even_half(int odd) { return (odd + 1) / 4 * 2; }
};
using Kinds = testing::Types<reference::ticks, reference::metres>;
TYPED_TEST_SUITE(UserScalars, Kinds);

// The cone's side runs from (40, 0, 0) to (0, 40, 0), so a point's foot on it lies half way.
TYPED_TEST(UserScalars, RoundCurvedTiesToEven) {
  const cone peak{this->at(0, 40, 0), this->at(0, 0, 0), this->steps(40)};
  for (int x = 31; x < 47; x += 2) {
    const int across = x + 10;
    ASSERT_EQ(closest_point(peak, this->at(x, 30, 0)),
              this->at(this->even_half(across), this->even_half(80 - across), 0))
        << x;
  }
}

TYPED_TEST(UserScalars, BoundEndlessShapesByTheirRange) {
  const auto box = bounds(ray{this->at(1, 2, 3), this->at(1, -1, 0)});
  EXPECT_EQ(box.min(), this->at(1, INT32_MIN, 3));
  EXPECT_EQ(box.max(), this->at(INT32_MAX, 2, 3));
  EXPECT_TRUE(detail::has_open_end(box));
}

}  // namespace
}  // namespace graze::user_scalars
