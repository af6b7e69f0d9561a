// Arcs, polylines and designed trajectories.
#include <graze/math/arcs.hpp>
#include <graze/math/polylines.hpp>
#include <graze/math/trajectories.hpp>

#include <range/v3/view/transform.hpp>

#include <array>
#include <vector>

#include "math/common.hpp"

namespace graze::test {
namespace {

static_assert(std::ranges::random_access_range<arc_view<fixed64>>);
static_assert(std::ranges::sized_range<arc_view<fixed64>>);

template <std::ranges::range R>
auto collected(const R& points) {
  return std::vector(points.begin(), points.end());
}

template <class S>
class Paths : public testing::Test {};
TYPED_TEST_SUITE(Paths, Scalars);

TYPED_TEST(Paths, ArcsHaveEqualSegmentsAndBothEnds) {
  using S = TypeParam;
  const auto center = xy<S>(34, 6);
  const auto corner = collected(arc(center, 6, 270, 360, num<S>(7.5)));
  ASSERT_EQ(corner.size(), 13);
  EXPECT_EQ(corner.front(), xy<S>(34, 0));
  EXPECT_EQ(corner[4], center + from_polar_degrees(S{300}, 6));
  EXPECT_EQ(corner.back(), xy<S>(40, 6));
  EXPECT_EQ(collected(arc(center, 6, 360, 270, num<S>(7.5))),
            std::vector(corner.rbegin(), corner.rend()));
  EXPECT_EQ(arc(center, 6, 0, 90, 7).size(), 14);
  EXPECT_EQ(arc(center, 6, 0, 90, 500).size(), 3);
  EXPECT_EQ(arc(center, 6, 5, 5, 1).size(), 3);
}

TYPED_TEST(Paths, BadArcsAreNamed) {
  using S = TypeParam;
  std::vector points{xy<S>(0, 0)};
  EXPECT_RAISES(step_not_positive, append_arc(points, xy<S>(0, 0), 1, 0, 90, 0));
  EXPECT_RAISES(step_not_positive, append_arc(points, xy<S>(0, 0), 1, 0, 90, -1));
  EXPECT_RAISES(negative_size, append_arc(points, xy<S>(0, 0), -1, 0, 90, 1));
  EXPECT_RAISES(out_of_range, append_arc(points, xy<S>(0, 0), 1, 0, 90, num<S>(1e-9)));
  EXPECT_EQ(points.size(), 1);
}

TEST(Arcs, CountExactlyAndComputeOnlyWhatIsRead) {
  EXPECT_EQ(arc(vec{0.0, 0.0}, 1, 0, 90, stepped(7.5, -1)).size(), 14);
  EXPECT_EQ(arc(vec{0_fx, 0_fx}, 1, 0, 90, stepped(7.5_fx, 1)).size(), 13);
  const auto fine = arc(vec{0.0F, 0.0F}, 1, 0, 360, 360 * 0x1p-24F);
  EXPECT_EQ(fine[1 << 22], (vec{0.0F, 1.0F}));
  EXPECT_EQ(try_arc(vec{2e9_fx, 0_fx}, 1e9_fx, 0, 90, 1).error(), errc::out_of_range);
  EXPECT_EQ(try_arc(vec{0.0, 0.0}, 1, 0, infinity, 1).error(), errc::not_finite);
}

TYPED_TEST(Paths, DuplicatesAreMeasuredFromTheLastPointKept) {
  using S = TypeParam;
  using points = std::vector<vec<S, d2>>;
  const auto at = [](double x) { return xy<S>(x, 0); };
  const points creeping{at(0), at(1), at(2), at(3), at(4), at(1), at(0)};
  EXPECT_EQ(collected(remove_duplicates(creeping, 1)), (points{at(0), at(2), at(4)}));
  const points revisiting{at(0), at(0), at(5), at(0), at(7), at(0), at(0)};
  EXPECT_EQ(collected(remove_duplicates(revisiting)), (points{at(0), at(5), at(0), at(7)}));
  EXPECT_EQ(collected(remove_duplicates(points{at(3), at(3)})), points{at(3)});
  EXPECT_TRUE(remove_duplicates(points{}).empty());
  EXPECT_RAISES(negative_size, remove_duplicates(creeping, -1));
}

TEST(Polylines, ComposeWithOtherViews) {
  const auto x_of = [](const auto& p) { return p.x; };
  const auto square = [] { return remove_duplicates(arc(vec{0_fx, 0_fx}, 1, 0, 360, 90)); };
  static_assert(std::ranges::forward_range<decltype(square())>);
  const std::vector<fixed64> xs{1, 0, -1, 0};
  EXPECT_TRUE(std::ranges::equal(square() | ranges::views::transform(x_of), xs));
  EXPECT_TRUE(std::ranges::equal(square(), xs, {}, x_of));
  const std::vector corners = collected(square());
  EXPECT_TRUE(std::ranges::equal(remove_duplicates(corners) | ranges::views::transform(x_of), xs));
  const std::array broken{vec{0.0, 0.0}, vec{not_a_number, 0.0}};
  EXPECT_RAISES(not_finite, collected(remove_duplicates(broken)));
}

TYPED_TEST(Paths, ParabolasRiseHangAndFall) {
  using S = TypeParam;
  const S rise_end = num<S>(0.25);
  const S hang_end = num<S>(0.5);
  const std::array<double, 11> heights{0, 0, 12, 16, 16, 16, 15, 12, 7, 0, 0};
  std::array<vec<S, d3>, 9> drawn;
  parabolic_polyline(xyz<S>(0, 0, 1), xyz<S>(8, 8, 1), 16, rise_end, hang_end, drawn);
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const double x = static_cast<double>(i) - 1;
    EXPECT_EQ(parabolic_y(num<S>(x / 8), 16, rise_end, hang_end), num<S>(heights.at(i)));
    if (x >= 0 && x <= 8) {
      EXPECT_EQ(drawn.at(i - 1), xyz<S>(x, x + heights.at(i), 1));
    }
  }
  EXPECT_EQ(parabolic_y(hang_end, 16, 0, 1), 16);
  EXPECT_RAISES(outside_domain, parabolic_y(S{0}, 16, hang_end, rise_end));
  EXPECT_RAISES(outside_domain, parabolic_y(S{0}, 16, 0, 2));
  EXPECT_TRUE(parabolic_path(drawn[0], drawn[8], 16, 0, 1, 0).empty());
  EXPECT_EQ(collected(parabolic_path(drawn[0], drawn[8], 16, 0, 1, 1)), std::vector{drawn[0]});
  EXPECT_RAISES(out_of_range, parabolic_path(drawn[0], drawn[8], 16, 0, 1, 1 << 25));
}

}  // namespace
}  // namespace graze::test
