#include <graze/shape/capsule.hpp>
#include <graze/shape/centered_capsule.hpp>
#include <graze/shape/enclosing_ball.hpp>

#include <algorithm>
#include <optional>
#include <vector>

#include "linear/reference.hpp"

namespace graze::reference {
namespace {

using disc = ball<fixed64, d2>;

TEST(Ball, RadiusLosesItsSign) {
  EXPECT_EQ((disc{{}, -2}.radius()), 2);
  EXPECT_EQ((disc{{}, 1}.with_radius(-highest).with_center({1, 2})), (disc{{1, 2}, highest}));
  EXPECT_EQ(disc::try_make({}, lowest).error(), errc::out_of_range);
  EXPECT_EQ((ball<double, d2>::try_make({}, -infinite).error()), errc::not_finite);
}

TEST(Ball, MergeOfWorkedCases) {
  const disc big{{0, 0}, 7};
  EXPECT_EQ(merge(big, disc{{3, 4}, 2}), big);
  EXPECT_EQ(merge(big, big), big);
  EXPECT_EQ(merge(disc{{6, 8}, 7}, big), (disc{{3, 4}, 12}));
  EXPECT_EQ(merge(disc{{}, 0}, disc{{raw(1), 0}, 0}), (disc{{}, raw(1)}));
  EXPECT_EQ(merge(disc{{-highest, 0}, 0}, disc{{highest, 0}, 0}), (disc{{}, highest}));
  EXPECT_EQ(try_merge(disc{{lowest, 0}, 0}, disc{{highest, 0}, 0}).error(), errc::out_of_range);
}

TEST(Ball, MergeRoundsTheCentreThenHoldsBoth) {
  frame_dice<fixed64, d2> roll;
  const auto any_disc = [&] { return disc{roll.vector(), roll.number() / 2}; };
  for (int i = 0; i < 300; ++i) {
    const disc a = any_disc(), b = any_disc();
    const quaternion from = exact_of(a.center()), gap = exact_of(b.center()) - from;
    if (norm(gap) == 0) continue;
    const exact lead = (exact_of(b.radius()) - exact_of(a.radius())) / length(gap);
    const quaternion middle = from + gap * std::clamp<exact>((1 + lead) / 2, 0, 1);
    const V2 center{rounded<fixed64>(middle.x), rounded<fixed64>(middle.y)};
    const auto reach = [&](const disc& x) {
      return length(exact_of(x.center()) - exact_of(center)) + exact_of(x.radius());
    };
    const auto radius = rounded<fixed64>(std::max(reach(a), reach(b)), rounding::up);
    const auto both = try_merge(a, b);
    ASSERT_EQ(both.has_value(), !radius.saturated);
    ASSERT_TRUE(!both || (*both == disc{center, radius} && *both == merge(b, a)));
  }
}

/// The centre of the least sphere through one to four points; none if they are dependent.
std::optional<quaternion> circumcenter(const std::vector<quaternion>& points) {
  quaternion center = points[0];
  std::vector<quaternion> basis;
  for (std::size_t i = 1; i < points.size(); ++i) {
    quaternion step = points[i] - points[0];
    for (const quaternion& e : basis) step = step - e * (dot(step, e) / norm(e));
    if (norm(step) == 0) return {};
    const exact excess = norm(points[i] - center) - norm(points[0] - center);
    center = center + step * (excess / (2 * norm(step)));
    basis.push_back(step);
  }
  return center;
}

exact squared_reach(const quaternion& center, const std::vector<quaternion>& points) {
  exact most = 0;
  for (const quaternion& p : points) most = std::max(most, norm(p - center));
  return most;
}

quaternion least_center(const std::vector<quaternion>& points) {
  quaternion best = points[0];
  for (unsigned mask = 1; mask < 1U << points.size(); ++mask) {
    std::vector<quaternion> chosen;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (((mask >> i) & 1) != 0) chosen.push_back(points[i]);
    }
    const auto center = chosen.size() <= 4 ? circumcenter(chosen) : std::nullopt;
    if (center && squared_reach(*center, points) < squared_reach(best, points)) best = *center;
  }
  return best;
}

template <Scalar S, Dimension D>
void check_enclosing_balls() {
  dice roll;
  for (int i = 0; i < 120; ++i) {
    std::vector<vec<S, D>> points(static_cast<std::size_t>(roll.between(1, 6)));
    std::vector<quaternion> exact_points;
    for (auto& p : points) {
      // The small grid is full of repeats, lines and shared spheres.
      p = detail::make_vec<D>(
          [&](std::size_t) { return i % 2 == 0 ? S(roll.between(-1, 1)) : roll.sized<S>(29); });
      exact_points.push_back(exact_of(p));
    }
    const auto found = enclosing_ball(points);
    ASSERT_TRUE(is_rounded(found.center(), least_center(exact_points)));
    const exact reach = root_of(squared_reach(exact_of(found.center()), exact_points), 600);
    ASSERT_TRUE(found.radius() == rounded<S>(reach, rounding::up).value);
  }
}

TEST(Ball, EnclosingMatchesBruteForce) {
  check_enclosing_balls<fixed64, d2>();
  check_enclosing_balls<float, d3>();
}

TEST(Ball, EnclosingNamesEachError) {
  using list = std::vector<V2>;
  EXPECT_EQ(try_enclosing_ball(list{}).error(), errc::too_few_vertices);
  EXPECT_EQ(try_enclosing_ball(list{{lowest, lowest}, {highest, highest}}).error(),
            errc::out_of_range);
  const std::vector<vec<float, d3>> bad{{0, 0, std::numeric_limits<float>::infinity()}};
  EXPECT_EQ(try_enclosing_ball(bad).error(), errc::not_finite);
}

TEST(Capsule, NamesEachError) {
  EXPECT_EQ((capsule<fixed64, d2>::try_make({}, {}, 0).error()), errc{});
  EXPECT_EQ((capsule<fixed64, d2>::try_make({}, {}, raw(-1)).error()), errc::negative_size);
  EXPECT_EQ((capsule<double, d2>::try_make({}, {infinite, 0}, 1).error()), errc::not_finite);

  using C = centered_capsule<fixed64, d2>;
  EXPECT_EQ(C::try_make({}, R2{}, 0, 0).error(), errc{});
  EXPECT_EQ(C::try_make({}, R2{}, raw(-1), 0).error(), errc::negative_size);
  EXPECT_EQ(C::try_make({}, R2{}, 0, raw(-1)).error(), errc::negative_size);
  EXPECT_EQ(error_of([] { return C{{}, R2{}, 1, 1}.with_extension(-1); }), errc::negative_size);
  EXPECT_EQ((centered_capsule<double, d2>::try_make({}, vec{1.0, 0.0}, infinite, 1).error()),
            errc::not_finite);
}

TEST(Capsule, AxisIsUnitToWithinRoundingAndKept) {
  using C = centered_capsule<fixed64, d2>;
  for (const V2& axis : {V2{1 + raw(3), 0}, V2{0, raw(4) - 1}, V2{fixed64{0.6}, fixed64{0.8}}}) {
    EXPECT_EQ(C({}, axis, 1, 1).axis(), axis);
  }
  for (const V2& axis : {V2{1 + raw(4), 0}, V2{0, raw(5) - 1}, V2{}, V2{lowest, highest}}) {
    EXPECT_EQ(C::try_make({}, axis, 1, 1).error(), errc::not_unit);
  }
}

TEST(Capsule, EndsLieBetweenRawUnitsOrOutOfRange) {
  using C = centered_capsule<fixed64, d2>;
  const auto thin = C{{}, V2{1, 0}, raw(3), 1}.ends();
  EXPECT_TRUE((exact_of(thin[0]) == quaternion{0, -3 * two_to(-33)}));
  EXPECT_TRUE((exact_of(thin[1]) == quaternion{0, 3 * two_to(-33)}));
  const auto wide = C{{highest, 1}, R2{1, 1}, highest, 1}.with_extension(highest).ends();
  EXPECT_TRUE((exact_of(wide[0]) == quaternion{0, 2 * exact_of(highest), 1}));
  EXPECT_EQ(wide[1].point(), (V2{0, 1}));
}

}  // namespace
}  // namespace graze::reference
