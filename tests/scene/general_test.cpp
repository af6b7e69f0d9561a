// What needs the general search, for one scalar and dimension: mixed objects with compounds among
// them, thick paths, sweeps and moves.
#include <graze/query/move_and_slide.hpp>
#include <graze/query/push_out.hpp>

#include <array>
#include <optional>
#include <variant>

#include "mirror.hpp"

namespace graze::scenes {
namespace {

using S = fixed64;
using disc = ball<S, d2>;
using crate = aabb<S, d2>;

/// A compound of two discs.
struct dumbbell {
  using scalar = S;
  using dimension = d2;

  disc left;
  disc right;

  template <class Test>
  bool any_piece(const detail::probe<S, d2>&, const Test& test) const {
    return test(left.core()) || test(right.core());
  }
  friend bool operator==(const dumbbell&, const dumbbell&) = default;
};

using thing = std::variant<triangle<S, d2>, half_space<S, d2>, dumbbell>;

/// On whole numbers, so that times which round alike are equal and the scan can sort by them.
struct yard : reference::dice {
  mirror<thing> scene;

  vec<S, d2> place(int reach = 20) { return {between(-reach, reach), between(-reach, reach)}; }
  disc pebble() { return {place(), between(0, 2)}; }

  void edit() {
    scene.edit(*this, 15, 8, [&]() -> thing {
      const auto p = place();
      if (one_in(20)) return half_space<S, d2>{{0, -18}, {between(-1, 1), 8}};
      if (one_in(2)) return triangle{p, p + place(5), p + place(5)};
      return dumbbell{{p, 1}, {p + place(3), 2}};
    });
  }

  template <class Cast>
  [[nodiscard]] keys by_time(const Cast& cast) const {
    return scene.scan_ranked([&](const auto& x) -> std::optional<S> {
      const auto found = cast(x);
      if (!found) return std::nullopt;
      return found->started_inside ? S{-1} : found->t;
    });
  }
};

using landing = tree_hit<S, d2>;

TEST(MixedScene, SweepsAndThickPathsAsAScan) {
  yard roll;
  const auto& tree = roll.scene.tree;
  tally count;
  int grazes = 0;
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    roll.edit();
    const disc a = roll.pebble();
    const auto motion = roll.one_in(2) ? roll.place(30) : vec<S, d2>{30, 0};

    const keys touched = roll.by_time([&](const auto& x) { return sweep(a, motion, x); });
    expect_list<landing>(touched, [&](auto out) { return all_hits(a, motion, tree, out); });
    expect_first(touched, first_hit(a, motion, tree));

    const keys entered = roll.by_time([&](const auto& x) { return sweep_strict(a, motion, x); });
    expect_list<landing>(entered, [&](auto out) { return all_hits_strict(a, motion, tree, out); });
    expect_first(entered, first_hit_strict(a, motion, tree));

    const expanded beam{segment{a.center(), a.center() + motion}, a.radius()};
    expect_list<landing>(touched, [&](auto out) { return all_hits(beam, tree, out); });
    EXPECT_EQ(any_hit(beam, tree), !touched.empty());
    if (!touched.empty()) {
      const expanded endless{ray{a.center(), motion}, a.radius()};
      EXPECT_TRUE(first_hit(endless, tree) == first_hit(a, motion, tree));
    }
    count.add(touched.size(), tree.size());
    grazes += touched.size() > entered.size() ? 1 : 0;
  }
  count.expect_mixed();
  EXPECT_GT(grazes, 15);
}

TEST(MixedScene, CastsOverlapsAndDistancesAsAScan) {
  yard roll;
  const auto& tree = roll.scene.tree;
  tally count;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    roll.edit();
    const ray sight{roll.place(), roll.place(2)};
    const keys seen = roll.by_time([&](const auto& x) { return raycast(sight, x); });
    expect_list<landing>(seen, [&](auto out) { return all_hits(sight, tree, out); });

    const dumbbell probe{roll.pebble(), roll.pebble()};
    expect_list<tree_handle>(roll.scene.scan([&](const auto& x) { return intersects(probe, x); }),
                             [&](auto out) { return all_overlaps(probe, tree, out); });
    const keys near = roll.scene.scan_ranked(
        [&](const auto& x) { return std::optional{distance(probe.left, x).value}; });
    expect_list<tree_distance<S>>(near,
                                  [&](auto out) { return nearest_objects(probe.left, tree, out); });
    count.add(seen.size(), tree.size());
  }
  count.expect_mixed();
}

TEST(MixedScene, OrdersTimesThatRoundAlike) {
  const S unit = S::from_raw(1);
  dynamic_tree<thing> tree;
  tree.insert(1, triangle<S, d2>{{S{8} + unit, -1}, {S{8} + unit, 1}, {9, 0}});
  tree.insert(2, dumbbell{{{30, 0}, 1}, {{9, 0}, 1}});
  tree.insert(3, half_space<S, d2>{{S{8} - unit, 0}, {-1, 0}});
  const disc a{{0, 0}, 1};
  std::array<landing, 3> hits;
  ASSERT_EQ(all_hits(a, {1024, 0}, tree, hits).size, 3U);
  EXPECT_EQ(hits[0].hit.t, hits[2].hit.t);
  EXPECT_EQ((keys{key_of(hits[0]), key_of(hits[1]), key_of(hits[2])}), (keys{3, 2, 1}));
}

TEST(Moves, AreThoseAmongTheObjectsInKeyOrder) {
  world<S, d2> roll;
  roll.width = 4;
  mirror<crate> scene;
  tally blocked, pushed;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    scene.edit(roll, 20, 8, [&] { return translated(roll.make<crate>(), roll.offset(-9, 9)); });
    const auto solid = scene.tree.where([](tree_handle h) { return h.key() % 3 != 0; });
    std::vector<crate> list;
    for (const auto& [key, box] : scene.objects) {
      if (key % 3 != 0) list.push_back(box);
    }
    const disc a{roll.offset(-12, 12), 1};
    const auto motion = roll.offset(-8, 8);
    const auto step = advance(a, motion, solid);
    EXPECT_TRUE(step == advance(a, motion, list));
    EXPECT_TRUE(move_and_slide(a, motion, solid) == move_and_slide(a, motion, list));
    EXPECT_TRUE(push_out(a, solid) == push_out(a, list));
    blocked.add(step.blocked && !step.started_inside ? 1 : 0, 1);
    pushed.add(step.started_inside ? 1 : 0, 1);
  }
  blocked.expect_mixed();
  pushed.expect_mixed();
}

}  // namespace
}  // namespace graze::scenes
