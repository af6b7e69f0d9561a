// A user's own `Compound`, written with public names alone.
#include <graze/graze.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/outcome.hpp"

namespace graze::bodies::own {
namespace {

using S = fixed64;
using V = vec<S, d2>;
using tile = aabb<S, d2>;

struct planar {
  using scalar = S;
  using dimension = d2;
};

/// Tiles in a row from the origin: '#' is solid, '^' a platform and 'o' round.
struct tile_row : planar {
  static constexpr bool has_posable_pieces = true;
  std::string tiles;

  bool any_piece(const piece_request<S, d2>& wanted, const auto& test) const {
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
      const S left(static_cast<int>(2 * i));
      const auto box = tile::from_min_max({left, 0}, {left + 2, 2});
      if (wanted.window && !intersects(*wanted.window, box)) continue;
      if ((tiles[i] == '#' && wanted.offer(i, box, test)) ||
          (tiles[i] == '^' && wanted.offer(i, one_way{box}, test)) ||
          (tiles[i] == 'o' && wanted.offer(i, ball{box.center(), S{1}}, test)))
        return true;
    }
    return false;
  }
};

struct overfull : planar {
  static constexpr bool has_posable_pieces = true;

  static bool any_piece(const piece_request<S, d2>& wanted, const auto& test) {
    return wanted.offer(0, posed{pose<S, d2>{}, obb<S, d2>{{}, {}, {1, 1}}}, test);
  }
};

struct without_space {
  bool any_piece(const piece_request<S, d2>&, const auto&) const;
};
struct without_answer : planar {
  void any_piece(const piece_request<S, d2>&, const auto&) const;
};
struct not_const : planar {
  bool any_piece(const piece_request<S, d2>&, const auto&);
};
struct other_space : planar {
  bool any_piece(const piece_request<S, d3>&, const auto&) const;
};

static_assert(Compound<tile_row> && Compound<posed<tile_row>> && Compound<polygon<S>> &&
              Compound<compound<tile>> && Compound<dynamic_tree<tile>>);
static_assert(!Compound<planar> && !Compound<without_space> && !Compound<without_answer> &&
              !Compound<not_const> && !Compound<other_space> && !Compound<tile> &&
              !Compound<std::vector<tile>>);
static_assert(Movable<tile_row> && Movable<tile> && !Movable<V> && !Movable<std::vector<tile>>);
static_assert(!Posable<one_way<tile>> && !Posable<dynamic_tree<tile>>);

TEST(OwnCompound, IsAnObstacle) {
  const tile_row row{{}, "##^ o"};
  EXPECT_EQ(bounds(row), tile::from_min_max({0, 0}, {10, 2}));
  EXPECT_EQ(closest_point(row, V{9, 7}), (V{9, 2}));
  // The point lands on a seam, and penetrates only the second tile.
  EXPECT_EQ(sweep_strict(point{V{1, 3}}, V{2, -2}, row)->normal, (V{0, 1}));

  const auto jumper = ball{V{5, -2}, S{1} / 2};
  EXPECT_FALSE(advance(jumper, V{0, 6}, row).blocked);
  std::vector<move_hit<S, d2>> hits;
  const auto fall = advance(translated(jumper, V{0, 6}), V{0, -6}, row,
                            [&](const auto& hit) { hits.push_back(hit); });
  EXPECT_EQ(fall.displacement, (V{0, S{-3} / 2}));
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].part, 2U);
}

TEST(OwnCompound, IsPosedAndMoves) {
  const rotation<S, d2> quarter{S{1}, S{1}};
  const posed tower{V{2, 3}, quarter, tile_row{{}, "o##"}};
  EXPECT_EQ(move_and_slide(tower, V{3, -4}, tile_row{{}, "###"}).displacement, (V{3, -1}));

  const auto error_in = [](const auto& x) {
    return reference::error_of([&] { return bounds(posed{pose<S, d2>{}, x}); });
  };
  EXPECT_EQ(error_in(tile_row{{}, "^"}), errc::outside_domain);
  EXPECT_EQ(error_in(overfull{}), errc::outside_domain);
}

}  // namespace
}  // namespace graze::bodies::own
