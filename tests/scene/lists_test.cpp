// The forms that return a vector.
#include <graze/graze.hpp>

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "support/outcome.hpp"

namespace graze::lists {
namespace {

using box = aabb<fixed64, d2>;
using place = vec<fixed64, d2>;

class Lists : public testing::Test {
 protected:
  /// More than fit the first two sizes of vector.
  static constexpr std::size_t count = 600;

  static std::vector<box> row() {
    std::vector<box> out(count, box::from_min_max({0, 0}, {1, 1}));
    for (std::size_t i = 0; i < count; ++i) out[i] = translated(out[i], place{i, 0});
    return out;
  }

  /// Whether there are `size` items, whose numbers run up from 0.
  static bool counts_up(const auto& items, std::size_t size, const auto& number_of) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (number_of(items[i]) != i) return false;
    }
    return items.size() == size;
  }

  dynamic_tree<box> tree_{row()};
  batch<box> batch_{row()};
  box window_ = box::from_min_max({-1, -1}, {1000, 2});
  ray<fixed64, d2> sight_{{-1, 0}, {1, 0}};
  frustum<fixed64, d2> view_ = orthographic_frustum(pose{place{0, 9}}, 1000, 1, fixed64{20});
};

TEST_F(Lists, OfATreeAreWholeAndInOrder) {
  const auto key = [](const tree_handle& x) { return x.key(); };
  const auto its_key = [](const auto& x) { return x.handle.key(); };
  const box sled = box::from_min_max({-3, 0}, {-2, 1});
  EXPECT_TRUE(counts_up(tree_.handles(), count, key));
  EXPECT_TRUE(counts_up(all_overlaps(window_, tree_), count, key));
  EXPECT_TRUE(counts_up(all_visible(view_, tree_), count, key));
  EXPECT_TRUE(counts_up(all_pairs(tree_), count - 1, [](const auto& x) { return x.first.key(); }));
  EXPECT_TRUE(counts_up(all_hits(sight_, tree_), count, its_key));
  EXPECT_TRUE(counts_up(all_hits(sled, {101, 0}, tree_), 100, its_key));
  EXPECT_TRUE(counts_up(all_hits_strict(sled, {101, 0}, tree_), 99, its_key));
  EXPECT_TRUE(counts_up(nearest_objects(sled, tree_), count, its_key));
  for (const std::size_t most : {0U, 3U, 64U, 65U}) {
    EXPECT_TRUE(counts_up(nearest_objects(place{-1, 0}, tree_, most), most, its_key));
  }
  EXPECT_TRUE(all_overlaps(sled, tree_).empty());
}

TEST_F(Lists, OfABatchAreWholeAndInOrder) {
  const auto same = [](std::size_t i) { return i; };
  EXPECT_TRUE(counts_up(all_overlaps(window_, batch_), count, same));
  EXPECT_TRUE(counts_up(all_visible(view_, batch_), count, same));
  EXPECT_TRUE(counts_up(all_hits(sight_, batch_), count, [](const auto& x) { return x.index; }));
}

TEST_F(Lists, RefuseAVectorOfNoSize) {
  using reference::error_of;
  std::vector<tree_handle> handles;
  std::vector<tree_hit<fixed64, d2>> hits;
  std::vector<std::size_t> indices;
  EXPECT_EQ(error_of([&] { return all_overlaps(window_, tree_, handles); }), errc::empty_output);
  EXPECT_EQ(error_of([&] { return all_hits(sight_, tree_, hits); }), errc::empty_output);
  EXPECT_EQ(error_of([&] { return all_overlaps(window_, batch_, indices); }), errc::empty_output);
  EXPECT_EQ(all_overlaps(window_, tree_, std::span{handles}), (listing{0, true}));
}

}  // namespace
}  // namespace graze::lists
