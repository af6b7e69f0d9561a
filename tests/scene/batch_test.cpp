// Batches against a loop of single queries, after random edits.
#include <graze/rational.hpp>
#include <graze/scene/batch.hpp>

#include "mirror.hpp"
#include "support/environment.hpp"
#include "support/outcome.hpp"

namespace graze::scenes {
namespace {

/// `check(shape, batch, list)`
template <class A, class T, class Check>
void explore_batches(int rounds, int width, const Check& check) {
  world<scalar_of<T>, dimension_of<T>> roll;
  roll.width = width;
  for (const site where : all_sites) {
    roll.where = where;
    std::vector<T> list;
    batch<T> items;
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message{} << "site " << int(where) << ", round " << round);
      reference::run_in(reference::next_environment(), [&] {
        items.push_back(list.emplace_back(roll.template make<T>()));
        const std::size_t at = roll.bits() % list.size();
        items.set(at, list[at] = roll.template make<T>());
        if (roll.one_in(16)) items = batch{list};
        check(roll.template make<A>(), items, list);
      });
    }
  }
}

template <class T, class Test>
keys indices_where(const std::vector<T>& list, const Test& test) {
  keys out;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (test(list[i])) out.push_back(i);
  }
  return out;
}

template <class A, class T>
void check_batch(int rounds = 130) {
  tally count;
  explore_batches<A, T>(rounds, 6, [&](const A& a, const batch<T>& items, const auto& list) {
    const keys wanted = indices_where(list, [&](const T& x) { return intersects(a, x); });
    expect_list<std::size_t>(wanted, [&](auto out) { return all_overlaps(a, items, out); });
    EXPECT_EQ(any_overlap(a, items), !wanted.empty());
    count.add(wanted.size(), list.size());
  });
  count.expect_mixed();
}

TEST(Batch, OverlapsAsALoop) {
  check_batch<capsule<fixed64, d3>, ball<fixed64, d3>>();
  check_batch<plane<fixed64, d3>, ball<fixed64, d3>>();
  check_batch<point<fixed64, d2>, aabb<fixed64, d2>>();
  check_batch<segment<float, d3>, aabb<float, d3>>();
  check_batch<ball<double, d2>, aabb<double, d2>>();
  check_batch<aabb<rational, d2>, aabb<rational, d2>>(40);
}

TEST(Batch, CullsAsALoop) {
  using T = aabb<fixed64, d3>;
  tally count;
  explore_batches<frustum<fixed64, d3>, T>(70, 6, [&](const auto& view, auto& items, auto& list) {
    const keys wanted = indices_where(list, [&](const T& x) { return !is_culled(view, x); });
    expect_list<std::size_t>(wanted, [&](auto out) { return all_visible(view, items, out); });
    count.add(wanted.size(), list.size());
  });
  count.expect_mixed();
}

/// The tree's order is checked against the oracle.
template <class P, class T>
void check_first_hit() {
  tally count;
  explore_batches<P, T>(130, 20, [&](const P& path, const batch<T>& items, const auto& list) {
    const dynamic_tree<T> tree{list};
    keys order;
    all_hits(path, tree, [&](const auto& one) { order.push_back(key_of(one)); });
    expect_list<batch_hit<scalar_of<T>, dimension_of<T>>>(
        order, [&](auto out) { return all_hits(path, items, out); });
    const auto wanted = first_hit(path, tree);
    const auto found = first_hit(path, items);
    ASSERT_EQ(found.has_value(), wanted.has_value());
    EXPECT_TRUE(!found || (found->index == wanted->handle.key() && found->hit == wanted->hit));
    count.add(found && !found->hit.started_inside ? 1 : 0, 1);
  });
  count.expect_mixed();
}

TEST(Batch, HasTheTreesHits) {
  check_first_hit<ray<fixed64, d2>, aabb<fixed64, d2>>();
  check_first_hit<segment<float, d3>, aabb<float, d3>>();
}

TEST(Batch, LeavesTheRestOfASpanAlone) {
  using round = ball<float, d2>;
  constexpr std::size_t untouched = 999;
  for (std::size_t share = 0; share <= 16; ++share) {
    std::vector<round> list;
    std::vector<std::size_t> wanted;
    for (std::size_t i = 0; i < 107; ++i) {
      const bool hits = i * (i + 1) / 2 % 16 < share;
      list.push_back({{hits ? 0.0F : 9.0F, 0}, 1});
      if (hits) wanted.push_back(i);
    }
    const batch items{list};
    for (std::size_t room = 0; room < 150; ++room) {
      std::vector<std::size_t> out(160, untouched), expected = wanted;
      expected.resize(std::min(room, wanted.size()));
      EXPECT_EQ(all_overlaps(round{{0, 0}, 1}, items, std::span{out}.first(room)),
                (listing{expected.size(), room < wanted.size()}));
      expected.resize(out.size(), untouched);
      ASSERT_EQ(out, expected) << share << " in 16, with room for " << room;
    }
  }
}

TEST(Batch, RefusesAnIndexPastItsEnd) {
  const ball<fixed64, d2> only{{0, 0}, 1};
  batch items{std::vector{only}};
  EXPECT_EQ(reference::error_of([&] { items.set(1, only); }), errc::out_of_range);
  EXPECT_EQ(reference::error_of([&] { return items[1]; }), errc::out_of_range);
  items.clear();
  EXPECT_FALSE(any_overlap(only, items));
}

}  // namespace
}  // namespace graze::scenes
