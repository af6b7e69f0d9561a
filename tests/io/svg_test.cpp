#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <string>

#include "io/world.hpp"
#include "support/outcome.hpp"

namespace game {
namespace {

using reference::error_of;

static_assert(Drawable<std::vector<object>> && Drawable<std::optional<mesh_hit<S, d3>>> &&
              Drawable<tree_hit<S, d2>> && Drawable<contact_manifold<S, d3>> &&
              Drawable<dynamic_tree<ball<S, d2>>> && !Drawable<S> && !Drawable<std::string>);

/// 400 pixels each way within the margins.
svg_picture square_page() { return svg_picture{{.width = 472, .height = 472}}; }

testing::AssertionResult shows(const svg_picture& picture, const std::string& part) {
  const std::string text = picture.str();
  return testing::AssertionResult{text.find(part) != std::string::npos} << text;
}

std::size_t count_of(const svg_picture& picture, const std::string& part) {
  const std::string text = picture.str();
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST(Svg, FitsThePageWithYUp) {
  const auto picture = square_page().add(triangle{P{0, 0}, P{4, 0}, P{0, 2}});
  EXPECT_TRUE(shows(picture, R"(viewBox="0 0 472 272")"));
  EXPECT_TRUE(shows(picture, R"(d="M36 36L436 236L36 236Z")"));
}

TEST(Svg, RoundsCornersWithArcs) {
  EXPECT_TRUE(shows(square_page().add(capsule{P{0, 0}, P{2, 0}, S{1}}),
                    "M136 36L336 36A100 100 0 0 1 436 136A100 100 0 0 1 336 236L136 236"));
}

TEST(Svg, KeepsDetailAtAnyPlaceAndScale) {
  const auto drawn = [](const auto& at, const auto& step) {
    return square_page().add(triangle{vec{at, at}, vec{at + step, at}, vec{at, at + step}}).str();
  };
  const std::string wanted = drawn(S{0}, S{1});
  EXPECT_EQ(drawn(S{2'000'000'000} + S::from_raw(12345), S::from_raw(1)), wanted);
  EXPECT_EQ(drawn(rational{1, 3}, rational{1e-25}), wanted);
  EXPECT_EQ(drawn(-1e308, 1.7e308), wanted);
  EXPECT_EQ(drawn(0.0, 1e-300), wanted);
}

TEST(Svg, EscapesLabelsAndColours) {
  const auto picture =
      square_page().add(P{}, {.stroke = R"(red" onload="x)", .label = "</text>&'\u00E9\x01\xFF"});
  EXPECT_TRUE(shows(picture, ">&#60;/text&#62;&#38;&#39;\u00E9\uFFFD\uFFFD</text>"));
  EXPECT_TRUE(shows(picture, R"(stroke="red&#34; onload=&#34;x")"));
}

TEST(Svg, ASweepStopsAtItsHit) {
  const hit<S, d2> found{.t = 0.25_fx, .point = P{1, 0}, .normal = P{-1, 0}};
  const auto picture = square_page().add_sweep(segment{P{0, 0}, P{0, 1}}, P{4, 0}, found);
  EXPECT_TRUE(shows(picture, "M136 36L136 136Z"));
  EXPECT_TRUE(shows(picture, "M36 86L436 86"));
  EXPECT_TRUE(shows(picture, "M136 136L108 136"));
}

TEST(Svg, AContactShowsBothWitnessesAndTheNormal) {
  const contact_point<S, d2> found{4, false, P{1, 0}, {{}, P{4, 0}}, {{}, P{0, 0}}};
  const auto picture = square_page().add(found);
  EXPECT_EQ(count_of(picture, "<circle"), 2U);
  EXPECT_TRUE(shows(picture, "M436 36L464 36"));
}

TEST(Svg, EndlessShapesLeaveThePage) {
  const auto box = aabb<S, d2>::from_min_max(P{0, 0}, P{4, 4});
  EXPECT_TRUE(
      shows(square_page().add(box).add(plane<S, d2>{P{900, 1}, P{0, 1}}), "M-1652 336L2124 336Z"));
  EXPECT_TRUE(
      shows(square_page().add(polygon<S>::oriented({P{0, 0}, P{0, 4}, P{4, 0}})), "ZM-944 -944"));
}

TEST(Svg, AHoleIsPartOfItsPolygonsPath) {
  const auto land = polygon<S>::with_holes({{0, 0}, {4, 0}, {0, 4}}, {{{1, 1}, {1, 2}, {2, 1}}});
  EXPECT_TRUE(shows(square_page().add(land), "ZM136 336L136 236L236 336Z"));
}

TEST(Svg, ProjectsAlongTheView) {
  svg_picture from_side{{.width = 472, .height = 472, .toward_viewer = {1, 0, 0}}};
  EXPECT_TRUE(shows(from_side.add(triangle{V{5, 0, 0}, V{7, 0, -4}, V{9, 2, 0}}),
                    "M36 36L436 236L36 236Z"));
  // The base's diagonal is no crease: the outline and eight edges each make one move.
  const convex pyramid{V{0, 0, 0}, V{2, 0, 0}, V{0, 0, 2}, V{2, 0, 2}, V{1, 3, 1}};
  EXPECT_EQ(count_of(square_page().add(pyramid), "M"), 9U);
}

TEST(Svg, CylindersAndConesShowTheirRims) {
  const svg_picture front{{.width = 472, .height = 472, .toward_viewer = {0, 0, 1}}};
  EXPECT_TRUE(shows(svg_picture{front}.add(cylinder{V{}, V{0, 1, 0}, S{1}}),
                    "M36 36L436 36L436 236L36 236Z"));
  EXPECT_TRUE(
      shows(svg_picture{front}.add(cone{V{0, 1, 0}, V{}, S{1}}), "M36 236L236 36L436 236Z"));
}

TEST(Svg, DrawsEveryShape) {
  for (const object& shape : sample_objects()) {
    const auto picture = square_page().add(shape);
    EXPECT_GE(count_of(picture, "<path d=\"M") + count_of(picture, "<circle"), 1U)
        << to_string(shape);
  }
  EXPECT_TRUE(shows(svg_picture{}, "</svg>"));
}

TEST(Svg, NamesItsErrors) {
  EXPECT_EQ(error_of([] { return svg_picture{{.width = 0}}; }), errc::out_of_range);
  EXPECT_EQ(error_of([] { return svg_picture{{.toward_viewer = {0, -2, 0}}}; }),
            errc::zero_direction);
  const vec nowhere{0.0, std::numeric_limits<double>::quiet_NaN()};
  EXPECT_EQ(error_of([&] { return svg_picture{}.add(nowhere); }), errc::not_finite);
}

}  // namespace
}  // namespace game
