// Pairs in one tree and between two, against a double loop.
#include <graze/query/polygon.hpp>
#include <graze/rational.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <variant>

#include "mirror.hpp"
#include "oracle.hpp"
#include "support/environment.hpp"
#include "support/outcome.hpp"

namespace graze::scenes::pairing {
namespace {

using key_pairs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
using tile = aabb<fixed64, d2>;
using tiles = dynamic_tree<tile>;

tile tile_at(int x, int y) { return tile::from_min_max({x, y}, {x + 1, y + 1}); }

key_pairs keys_of(std::span<const tree_pair> pairs) {
  key_pairs out;
  for (const tree_pair& both : pairs) out.emplace_back(both.first.key(), both.second.key());
  return out;
}

/// `query(out...)` lists `wanted`: as a vector, and to spans and callbacks that take all or half.
template <class Query>
void expect_pairs(const key_pairs& wanted, const Query& query) {
  ASSERT_EQ(keys_of(query()), wanted);
  for (const std::size_t room : {wanted.size() + 1, wanted.size() / 2 + 1}) {
    const std::size_t size = std::min(room, wanted.size());
    const key_pairs start(wanted.begin(), wanted.begin() + static_cast<std::ptrdiff_t>(size));
    std::vector<tree_pair> found(room);
    EXPECT_EQ(query(found), (listing{size, room < wanted.size()}));
    EXPECT_EQ(keys_of(std::span{found}.first(size)), start);

    found.clear();
    const auto take = [&](const tree_pair& both) {
      found.push_back(both);
      return found.size() < room;
    };
    EXPECT_EQ(query(take), (listing{size, room <= wanted.size()}));
    EXPECT_EQ(keys_of(found), start);
  }
}

/// The sign of the distance less the margin.
int beyond(const oracle::solid& a, const oracle::solid& b, const oracle::fraction& margin) {
  const oracle::fraction reach = margin + a.radius.value_or(0) + b.radius.value_or(0);
  return oracle::squared_gap(a, b).compare(reach * reach);
}

template <class T>
void check_margins(int rounds) {
  using S = scalar_of<dynamic_tree<T>>;
  world<S, dimension_of<dynamic_tree<T>>> roll;
  mirror<T> a, b;
  tally count;
  int ties = 0;
  const auto loop = [&](const mirror<T>& second, const S& margin) {
    const auto solid = [](const auto& x) { return oracle::solid_of(x); };
    key_pairs out;
    for (const auto& [i, x] : a.objects) {
      for (const auto& [j, y] : second.objects) {
        if (&second == &a && i >= j) continue;
        const int found = beyond(detail::broad::unwrap(x, solid), detail::broad::unwrap(y, solid),
                                 oracle::fraction_of(margin));
        if (found <= 0) out.emplace_back(i, j);
        count.add(found <= 0 ? 1 : 0, 1);
        ties += found == 0 && margin != S{0} ? 1 : 0;
      }
    }
    return out;
  };
  for (const site where : all_sites) {
    roll.where = where;
    a = b = {};
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      reference::run_in(reference::next_environment(), [&] {
        a.edit(roll, 16, 12, [&] { return roll.template make<T>(); });
        b.edit(roll, 8, 6, [&] { return roll.template make<T>(); });
        const S margin = roll.radius();
        expect_pairs(loop(a, margin),
                     [&](auto&... out) { return all_pairs_within(a.tree, margin, out...); });
        EXPECT_EQ(keys_of(all_pairs_within(a.tree, b.tree, margin)), loop(b, margin));
        EXPECT_EQ(keys_of(all_pairs(a.tree, b.tree)), loop(b, S{0}));
      });
    }
  }
  count.expect_mixed();
  EXPECT_GT(ties, rounds);
}

TEST(Pairs, WithinAMarginAreThoseOfALoop) {
  check_margins<std::variant<aabb<fixed64, d3>, ball<fixed64, d3>>>(12);
  check_margins<aabb<float, d2>>(6);
  check_margins<ball<double, d2>>(6);
  check_margins<aabb<rational, d2>>(4);
}

TEST(Pairs, AMarginIsExactForAnyShapeOrCompound) {
  using V = vec<fixed64, d2>;
  using object = std::variant<capsule<fixed64, d2>, polygon<fixed64>>;
  const fixed64 unit = fixed64::from_raw(1);
  // The notch's corner (4, 4) is 5 from the corner (7, 8), and 6 from the end (4, 10).
  const polygon<fixed64> notch{V{0, 0}, V{4, 0}, V{4, 4}, V{2, 1}, V{0, 4}};
  const dynamic_tree<object> ground{std::array<object, 1>{notch}};
  const dynamic_tree<object> rest{std::array<object, 3>{
      polygon<fixed64>{V{7, 8}, V{9, 8}, V{9, 9}}, capsule{V{4, 10}, V{4, 12}, fixed64{1}},
      capsule{V{13, 0}, V{9, 0} + V{unit, 0}, fixed64{0}}}};
  EXPECT_EQ(keys_of(all_pairs_within(ground, rest, 5 - unit)), key_pairs{});
  EXPECT_EQ(keys_of(all_pairs_within(ground, rest, 5)), (key_pairs{{0, 0}, {0, 1}}));
  EXPECT_EQ(keys_of(all_pairs_within(rest, ground, 5 + unit)), (key_pairs{{0, 0}, {1, 0}, {2, 0}}));
}

TEST(Pairs, RefuseABadMargin) {
  const dynamic_tree<ball<double, d2>> none;
  EXPECT_EQ(try_all_pairs_within(none, -1).error(), errc::negative_size);
  EXPECT_EQ(try_all_pairs_within(none, none, std::numeric_limits<double>::infinity()).error(),
            errc::not_finite);
  EXPECT_EQ(reference::error_of([&] { return all_pairs_within(none, -1); }), errc::negative_size);
}

/// A floor whose pairs fill several pages, under a heap in which those of one group of keys do.
TEST(Pairs, ComeInOrderHoweverManyTheyAre) {
  std::vector<std::array<int, 2>> cells;
  for (int i = 0; i < 400; ++i) cells.push_back({i * 7 % 20, i * 13 % 400 / 20});
  cells.insert(cells.begin() + 100, 50, {3, 3});
  tiles tree;
  key_pairs within, across;
  for (std::uint64_t i = 0; i < cells.size(); ++i) {
    tree.insert(i, tile_at(cells[i][0], cells[i][1]));
    for (std::uint64_t j = 0; j < cells.size(); ++j) {
      if (std::abs(cells[i][0] - cells[j][0]) > 1 || std::abs(cells[i][1] - cells[j][1]) > 1) {
        continue;
      }
      if (i < j) within.emplace_back(i, j);
      if (i % 3 != 0 && j % 5 != 0 && i % 7 != j % 4) across.emplace_back(i, j);
    }
  }
  expect_pairs(within, [&](auto&... out) { return all_pairs(tree, out...); });

  const auto a = tree.where([](tree_handle h) { return h.key() % 3 != 0; });
  const auto b = tree.where([](tree_handle h) { return h.key() % 5 != 0; });
  std::vector<tree_pair> found;
  all_pairs(
      a, b, [&](const tree_pair& both) { found.push_back(both); },
      [](const tree_pair& both) { return both.first.key() % 7 != both.second.key() % 4; });
  EXPECT_EQ(keys_of(found), across);
}

TEST(Pairs, OfNestedBoxesOverflowTheSearchsStack) {
  using box = aabb<double, d2>;
  std::vector<box> shells;
  key_pairs wanted;
  for (std::uint64_t i = 0; i < 200; ++i) {
    const double x = std::ldexp(1.0, static_cast<int>(i) - 100);
    shells.push_back(box::from_min_max({-x, -x}, {x, x}));
    for (std::uint64_t j = i + 1; j < 200; ++j) wanted.emplace_back(i, j);
  }
  EXPECT_EQ(keys_of(all_pairs(dynamic_tree<box>{shells})), wanted);
}

TEST(Pairs, BeginAndEnd) {
  tiles tree{std::array{tile_at(0, 0), tile_at(1, 0), tile_at(2, 0), tile_at(9, 0)}};
  const auto before = all_pairs(tree);
  tree.remove(tree_handle::from_key(0));
  tree.move(tree_handle::from_key(3), tile_at(2, 1));
  const auto after = all_pairs(tree);
  expect_pairs({{1, 3}, {2, 3}}, [&](auto&... out) { return began_pairs(before, after, out...); });
  expect_pairs({{0, 1}}, [&](auto&... out) { return ended_pairs(before, after, out...); });
  EXPECT_EQ(began_pairs({}, after), after);
  EXPECT_TRUE(ended_pairs(after, after).empty());

  const auto refuse = [](const tree_pair&) { ADD_FAILURE(); };
  EXPECT_EQ(try_began_pairs(before, std::array{after[2], after[1]}, refuse).error(),
            errc::unsorted);
  EXPECT_EQ(try_ended_pairs(std::array{after[1], after[1]}, {}).error(), errc::unsorted);
}

}  // namespace
}  // namespace graze::scenes::pairing
