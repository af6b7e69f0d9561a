#include <graze/shape/prism.hpp>
#include <graze/shape/translated.hpp>
#include <graze/shape/views.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "linear/reference.hpp"

namespace graze::reference {
namespace {

using loop2 = convex<fixed64, d2>;
using loop_view = convex_view<fixed64, d2>;

template <class Range>
auto listed(const Range& range) {
  return detail::to_vector(range);
}

TEST(Convex, KeepsALoopAsGiven) {
  const std::vector<V2> points{{0, 0}, {0, 0}, {0, 2}, {1, 1}, {2, 0}, {0, 0}};
  const loop2 loop{points};
  EXPECT_EQ(listed(loop.points()), points);
  EXPECT_EQ(loop.winding(), -1);
  EXPECT_EQ(loop.view(), loop_view{points});
  EXPECT_EQ(loop_view{points}.points().data(), points.data());
  EXPECT_EQ((loop2{{0, 0}, {2, 2}, {1, 1}}.winding()), 0);
}

TEST(Convex, NamesEachError) {
  EXPECT_EQ(loop2::try_make({{0, 0}, {1, 1}}).error(), errc::too_few_vertices);
  EXPECT_EQ(try_convex_hull(std::vector<V3>{}).error(), errc::too_few_vertices);
  EXPECT_EQ(loop2::try_make({{lowest, lowest}, {0, raw(1)}, {highest, highest}, {lowest, highest}})
                .error(),
            errc::not_convex);
  const std::vector<V2> star{{0, 3}, {-2, -3}, {3, 1}, {-3, 1}, {2, -3}};
  EXPECT_EQ(error_of([&] { return loop2{star}; }), errc::not_convex);
  EXPECT_EQ((convex<double, d2>::try_make({{0, 0}, {1, 0}, {infinite, 1}}).error()),
            errc::not_finite);
  static_assert(!std::is_constructible_v<loop2, std::vector<V3>>);
  static_assert(!std::is_constructible_v<loop2, std::vector<vec<float, d2>>>);
}

/// A loop is convex if all its points lie to one side of every edge, and it passes no edge twice.
result<int> winding_by_sides(const std::vector<V2>& loop) {
  const auto turn = [](const V2& u, const V2& v) { return u.x * v.y - u.y * v.x; };
  bool left = false, right = false;
  std::vector<V2> starts;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const V2 edge = loop[(i + 1) % loop.size()] - loop[i];
    if (edge != V2{}) starts.push_back(loop[i]);
    for (const V2& p : loop) {
      left = left || turn(edge, p - loop[i]) > 0;
      right = right || turn(edge, p - loop[i]) < 0;
    }
  }
  if (!left && !right) return 0;
  const auto repeats = [&](const V2& p) { return std::ranges::count(starts, p) > 1; };
  if (left == right || std::ranges::any_of(starts, repeats)) return errc::not_convex;
  return left ? 1 : -1;
}

TEST(Convex, JudgesEveryShortLoopOnAGrid) {
  for (int code = 0; code < 6 * 6 * 6 * 6 * 6 * 6; ++code) {
    std::vector<V2> loop;
    for (int rest = code; loop.size() < 6; rest /= 6) loop.push_back({rest % 3, rest / 3 % 2});
    const auto wanted = winding_by_sides(loop);
    const auto found = loop_view::try_make(loop);
    ASSERT_EQ(found.error(), wanted.error()) << code;
    ASSERT_TRUE(!found || found->winding() == *wanted) << code;
  }
}

TEST(Convex, HullKeepsOnlyCorners) {
  using list = std::vector<V2>;
  EXPECT_EQ(convex_hull(list{{1, 1}, {2, 0}, {0, 2}, {0, 0}, {1, 0}, {2, 0}}),
            (loop2{{0, 0}, {2, 0}, {0, 2}}));
  EXPECT_EQ(convex_hull(list{{1, 1}, {2, 2}, {0, 0}}), (loop2{{0, 0}, {2, 2}, {2, 2}}));
  EXPECT_EQ(convex_hull(list{{1, 1}}), (loop2{{1, 1}, {1, 1}, {1, 1}}));

  const convex<fixed64, d3> solid{{1, 1, 1}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}, {0, 0, 0}};
  EXPECT_EQ(solid.points().size(), 4U);
  EXPECT_EQ(solid.faces().size(), 4U);
  for (const auto& [a, b, c] : solid.faces()) {
    const auto p = solid.points();
    EXPECT_EQ(orientation(p[a], p[b], p[c], V3{1, 1, 1}), -1);
  }
  EXPECT_TRUE((convex<fixed64, d3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}.faces().empty()));
}

TEST(Convex, HullInPlacePermutesThePoints) {
  dice roll;
  for (int i = 0; i < 300; ++i) {
    std::array<V2, 5> points;
    for (V2& p : points) p = {roll.between(0, 2), roll.between(0, i % 3)};
    const auto before = points;
    const loop_view view = convex_hull_in_place(std::span{points});
    ASSERT_TRUE(std::ranges::is_permutation(points, before));
    ASSERT_EQ(view.points().data(), points.data());
    const loop2 hull = convex_hull(before);
    ASSERT_EQ(convex_hull(view.points()), hull);
    ASSERT_TRUE(hull.winding() == 0 || view == hull.view());
  }
  std::array<V2, 2> few{};
  EXPECT_EQ(try_convex_hull_in_place(std::span{few}).error(), errc::too_few_vertices);
}

TEST(Convex, TranslationThatDentsGivesTheHull) {
  using loop = convex<double, d2>;
  // At 2^52 the step is 1, so (1.5, 0.75) lands at (2, 0.75), inside the slanted edge.
  const loop before{{0, 0}, {1.5, 0.75}, {4, 2}, {4, -1}};
  const double far = 0x1p52;
  EXPECT_EQ(translated(before, {far, 0}), (loop{{far, 0}, {far + 4, -1}, {far + 4, 2}}));
  EXPECT_EQ(translated(before, {1, 0}), (loop{{1, 0}, {2.5, 0.75}, {5, 2}, {5, -1}}));
}

TEST(Prism, SortsItsHeightsAndMoves) {
  const prism tower{loop2{{0, 0}, {1, 0}, {0, 1}}, fixed64{5}, fixed64{2}};
  EXPECT_EQ(tower.bottom(), 2);
  EXPECT_EQ(tower.core().vertex(3), (V3{1, 5, 0}));
  EXPECT_EQ(translated(tower, {1, 2, 3}), (prism<fixed64>{{{1, 3}, {2, 3}, {1, 4}}, 4, 7}));
  EXPECT_EQ(try_translated(tower, {0, highest, 0}).error(), errc::out_of_range);
  EXPECT_EQ(try_translated(tower, {0, 0, highest}).error(), errc::out_of_range);
  EXPECT_EQ(prism<double>::try_make({{0, 0}, {1, 0}, {0, 1}}, 0, not_a_number).error(),
            errc::not_finite);
}

TEST(Views, ListCornersAndEdgesInOrder) {
  EXPECT_EQ(listed(corners(aabb<fixed64, d2>::from_min_max({0, 1}, {2, 3}))),
            (std::vector<V2>{{0, 1}, {2, 1}, {0, 3}, {2, 3}}));
  const auto turned_corners = corners(obb<fixed64, d2>{{highest, 0}, {1, 1}, {1, 2}});
  EXPECT_EQ(turned_corners.size(), 4U);
  EXPECT_EQ(turned_corners[0].try_point().error(), errc::out_of_range);
  EXPECT_EQ(turned_corners[3].point(), (V2{highest - 2, 1}));

  const V2 a{0, 0}, b{1, 0}, c{0, 1};
  const std::vector<segment<fixed64, d2>> sides{{a, b}, {b, c}, {c, a}};
  EXPECT_EQ(listed(edges(triangle{a, b, c})), sides);
  const loop2 loop{a, b, c};
  EXPECT_EQ(listed(edges(loop)), sides);
}

}  // namespace
}  // namespace graze::reference
