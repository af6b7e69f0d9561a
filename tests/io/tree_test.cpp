// A tree and its handles through a rollback by bytes or JSON.
#include <graze/graze.hpp>
#include <graze/io.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace graze::saved_trees {

using box = aabb<fixed64, d2>;
using disc = ball<fixed64, d2>;
using tree = dynamic_tree<std::variant<box, disc>>;

struct game {
  tree world;
  tree_handle player;
  tree_handle nobody;
  std::vector<tree_pair> touching;

  friend bool operator==(const game&, const game&) = default;
};

}  // namespace graze::saved_trees

template <>
struct graze::description<graze::saved_trees::game> {
  using T = saved_trees::game;
  static constexpr const char* name = "game";
  static constexpr auto fields() {
    return field_list(field{"world", &T::world}, field{"player", &T::player},
                      field{"nobody", &T::nobody}, field{"touching", &T::touching});
  }
};

namespace graze::saved_trees {
namespace {

static_assert(Loadable<dynamic_tree<ball<float, d3>>> &&
              Savable<dynamic_tree<convex_view<double, d3>>> &&
              !Loadable<dynamic_tree<convex_view<double, d3>>>);

tree::value_type object_for(std::uint64_t key) {
  const auto x = static_cast<int>(key);
  if (key % 2 == 0) return disc{{x, 0}, 1};
  return box::from_min_max({x, 0}, {x + 1, 1});
}

/// Keys 0 to 9, by a history that leaves none in the slot of its number.
tree edited() {
  tree out;
  const tree_handle passing = out.insert(77, object_for(3));
  for (std::uint64_t key = 10; key-- > 0;) out.insert(key, object_for(key + 1));
  out.remove(passing);
  for (const tree_handle& handle : out.handles()) out.move(handle, object_for(handle.key()));
  return out;
}

TEST(SavedTree, EqualContentsHashAndSaveAlike) {
  tree direct;
  for (std::uint64_t key = 0; key < 10; ++key) direct.insert(key, object_for(key));
  EXPECT_EQ(direct, edited());
  EXPECT_EQ(state_hash(direct), state_hash(edited()));
  EXPECT_EQ(to_bytes(direct), to_bytes(edited()));
  EXPECT_EQ(all_pairs(direct), all_pairs(edited()));

  tree moved = direct, renamed = direct;
  moved.move(tree_handle::from_key(4), disc{{4, fixed64::from_raw(1)}, 1});
  renamed.insert(10, renamed.remove(tree_handle::from_key(9)));
  for (const tree& other : {moved, renamed, tree{}}) {
    EXPECT_NE(direct, other);
    EXPECT_NE(state_hash(direct), state_hash(other));
  }
}

TEST(SavedTree, HandlesOutliveARollback) {
  game start;
  start.world = edited();
  start.player = start.world.handles()[4];
  start.touching = all_pairs(start.world);
  for (game now : {from_bytes<game>(to_bytes(start)), from_json<game>(to_json(start))}) {
    EXPECT_EQ(now, start);
    EXPECT_EQ(all_pairs(now.world), start.touching);
    EXPECT_FALSE(now.world.holds(now.nobody));
    EXPECT_EQ(start.world[now.player], object_for(4));
    for (const tree_handle& old : start.world.handles()) {
      EXPECT_EQ(*now.world.get_if(old), object_for(old.key()));
    }

    now.world.move(now.player, disc{{50, 0}, 1});
    EXPECT_EQ(ended_pairs(now.touching, all_pairs(now.world)).size(), 4U);
    now.world.remove(start.player);
    EXPECT_FALSE(now.world.holds(now.player));
    now.world.insert(4, object_for(4));
    EXPECT_FALSE(now.world.holds(start.player));
  }
}

TEST(SavedTree, HasOneTextAndRefusesARepeatedKey) {
  dynamic_tree<disc> one;
  one.insert(7, disc{{1, 2}, 3});
  EXPECT_EQ(to_string(one), "dynamic_tree{objects: [(7, ball{center: (1, 2), radius: 3})]}");
  const std::string item = R"(["7",{"type":"ball","center":["1","2"],"radius":"3"}])";
  const std::string head = R"({"type":"dynamic_tree","objects":[)";
  EXPECT_EQ(to_json(one), head + item + "]}");
  EXPECT_EQ(try_from_json<dynamic_tree<disc>>(head + item + ',' + item + "]}").error(),
            errc::duplicate_key);
}

}  // namespace
}  // namespace graze::saved_trees
