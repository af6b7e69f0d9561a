// Compounds as values: what they take, and how they compare, cast, translate and save.
#include <graze/graze.hpp>
#include <graze/io.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <limits>
#include <variant>
#include <vector>

namespace graze::bodies {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using block = aabb<S, d3>;
using mixed = std::variant<block, ball<S, d3>, obb<S, d3>>;

static_assert(CompoundPart<block> && CompoundPart<mixed> && CompoundPart<posed<convex<S, d3>>>);
static_assert(!CompoundPart<posed<obb<S, d3>>> && !CompoundPart<half_space<S, d3>> &&
              !CompoundPart<compound<block>> && !CompoundPart<int>);
static_assert(!CompoundPart<std::variant<block, ray<S, d3>>> &&
              !CompoundPart<std::variant<block, ball<S, d2>>> &&
              !CompoundPart<std::variant<block, ball<double, d3>>>);
static_assert(Compound<posed<compound<mixed>>> && !Shape<posed<compound<mixed>>> &&
              !Compound<posed<block>> && !Posable<posed<compound<block>>>);

const rotation<S, d3> quarter_about_z{S{1}, S{0}, S{0}, S{1}};

compound<mixed> snowman() {
  return {block::from_min_max({-2, 0, -2}, {2, 1, 2}), ball{V{0, 2, 0}, S{1}},
          obb{V{0, 4, 0}, quarter_about_z, V{1, 3, 1}}};
}

TEST(CompoundValue, DeducesItsPartAndSharesItsParts) {
  const block top = block::from_min_max({0, 2, 0}, {4, 3, 1});
  const block leg = block::from_min_max({0, 0, 0}, {1, 2, 1});
  const compound table{std::vector{top, leg}};
  EXPECT_EQ(table, (compound{top, leg}));
  EXPECT_NE(table, (compound{leg, top}));
  EXPECT_EQ(posed(pose<S, d3>{}, table).shape().parts().data(), table.parts().data());
  EXPECT_EQ(compound<block>::try_make(std::vector<block>{}).error(), errc::too_few_vertices);
}

TEST(CompoundValue, ComparesHashesCastsTranslatesAndSaves) {
  const auto body = snowman();
  const posed placed{V{10, 0, 0}, quarter_about_z, body};
  EXPECT_EQ(bounds(body), block::from_min_max({-3, 0, -2}, {3, 5, 2}));
  EXPECT_EQ(bounds(placed), block::from_min_max({5, -3, -2}, {10, 3, 2}));
  EXPECT_EQ(bounds(translated(body, V{1, 0, 0})), block::from_min_max({-2, 0, -2}, {4, 5, 2}));
  EXPECT_EQ(translated(placed, V{1, 0, 0}).position(), (V{11, 0, 0}));
  EXPECT_EQ(try_translated(body, V{std::numeric_limits<S>::max(), 0, 0}).error(),
            errc::out_of_range);

  const std::hash<compound<mixed>> hash;
  EXPECT_EQ(hash(body), hash(snowman()));
  EXPECT_NE(hash(body), hash(translated(body, V{1, 0, 0})));
  EXPECT_EQ(scalar_cast<S>(scalar_cast<double>(placed)), placed);
  EXPECT_EQ(from_bytes<posed<compound<mixed>>>(to_bytes(placed)), placed);
  EXPECT_EQ(from_json<posed<compound<mixed>>>(to_json(placed)), placed);
}

TEST(CompoundValue, GoesInATreeAndNamesItsParts) {
  dynamic_tree<posed<compound<mixed>>> world;
  world.insert(7, posed{V{10, 0, 0}, quarter_about_z, snowman()});
  const ball probe{V{8, 10, 0}, S{1} / 2};
  std::vector<move_hit<S, d3>> hits;
  const auto moved =
      move_and_slide(probe, V{0, -10, 0}, world, [&](const auto& hit) { hits.push_back(hit); });
  EXPECT_EQ(moved.displacement, (V{0, S{-17} / 2, 0}));
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].key, 7U);
  EXPECT_EQ(hits[0].part, 1U);
}

}  // namespace
}  // namespace graze::bodies
