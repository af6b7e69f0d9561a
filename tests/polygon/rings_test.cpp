// Polygons of several rings, on a grid so small that they often touch.
#include <graze/linear/cast.hpp>
#include <graze/math/vectors.hpp>
#include <graze/query/mass_properties.hpp>
#include <graze/query/polygon.hpp>
#include <graze/scalar/plain.hpp>
#include <graze/shape/translated.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "brute.hpp"
#include "support/outcome.hpp"

namespace graze::brute::rings {
namespace {

using shape_type = polygon<fixed64>;
using figure = std::vector<loop>;

template <class S = fixed64>
std::vector<std::vector<vec<S, d2>>> lists_of(const figure& all) {
  std::vector<std::vector<vec<S, d2>>> out;
  for (const loop& p : all) out.push_back(points_of<S>(p));
  return out;
}

std::string text_for(const figure& all) {
  std::string out;
  for (const loop& p : all) out += text_of(p);
  return out + "; ";
}

std::vector<std::pair<cell, cell>> edges_of(const figure& all) {
  std::vector<std::pair<cell, cell>> out;
  for (const loop& p : all) {
    for (std::size_t i = 0; i < p.size(); ++i) out.emplace_back(p[i], after(p, i));
  }
  return out;
}

/// Of the point p / scale: 1 within an odd number of rings, 0 on one, else -1.
int parity_at(const figure& all, cell p, int scale) {
  int place = -1;
  for (auto [a, b] : edges_of(all)) {
    if (a.x > b.x) std::swap(a, b);
    const std::int64_t x = p.x - a.x * scale;
    const std::int64_t y = p.y - a.y * scale;
    const std::int64_t side = (b.x - a.x) * y - (b.y - a.y) * x;
    if (side == 0 && x * (p.x - b.x * scale) + y * (p.y - b.y * scale) <= 0) return 0;
    if (x >= 0 && p.x < b.x * scale && side > 0) place = -place;
  }
  return place;
}

/// No edges cross or overlap, and the solid stays on one side of each ring.
bool is_valid(const figure& all) {
  const auto edges = edges_of(all);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const auto [a, b] = edges[i];
      const auto [c, d] = edges[j];
      if (!segments_touch(a, b, c, d)) continue;
      if (!is_on(a, c, d) && !is_on(b, c, d) && !is_on(c, a, b) && !is_on(d, a, b)) return false;
      const int from = inner(c - a, b - a);
      const int to = inner(d - a, b - a);
      if (wedge(b - a, d - c) == 0 && std::max(from, to) > 0 &&
          std::min(from, to) < inner(b - a, b - a)) {
        return false;
      }
    }
  }
  // Just to the left of each edge, between every two points of the grid.
  constexpr int scale = 1 << 16;
  return std::ranges::all_of(all, [&](const loop& p) {
    std::set<int> sides;
    for (const auto& [a, b] : edges_of({p})) {
      const int steps = std::gcd(b.x - a.x, b.y - a.y);
      const cell step{(b.x - a.x) / steps, (b.y - a.y) / steps};
      for (int k = 0; k < steps; ++k) {
        const int along = k * scale + scale / 2;
        const cell beside{a.x * scale + step.x * along - step.y,
                          a.y * scale + step.y * along + step.x};
        sides.insert(parity_at(all, beside, scale));
      }
    }
    return sides.size() == 1;
  });
}

/// It may touch or cross itself.
loop any_ring(dice& roll, int size) {
  const cell center = any_cell(roll, size - 1);
  const int reach = roll.one_in(4) ? 2 : 1;
  loop p = any_loop(roll, reach, roll.between(0, 5), center);
  if (roll.one_in(4)) {
    loop grown = p;
    const cell hinge = p.back();
    grown.insert(grown.end(), {center + any_cell(roll, 2), center + any_cell(roll, 2), hinge});
    if (std::ranges::adjacent_find(grown) == grown.end()) p = grown;
  }
  return reversed_if(roll.one_in(2), p);
}

/// `check(figure, is_valid)` sees each attempt to add a ring.
template <class Check>
figure any_figure(dice& roll, int size, int tries, const Check& check) {
  figure all{roll.one_in(2) ? loop{{-size, -size}, {size, -size}, {size, size}, {-size, size}}
                            : any_loop(roll, size, 6)};
  for (int i = 0; i < tries; ++i) {
    figure grown = all;
    grown.insert(grown.begin() + roll.between(0, static_cast<int>(all.size())),
                 any_ring(roll, size));
    const bool valid = is_valid(grown);
    check(grown, valid);
    if (valid) all = grown;
  }
  return all;
}

figure any_figure(dice& roll, int size, int tries) {
  return any_figure(roll, size, tries, [](const figure&, bool) {});
}

bool has_pinch(const shape_type& shape) {
  return detail::distinct_points(shape.points()).size() < shape.points().size();
}

/// Only its pieces, so that it takes the generic way through each query.
struct only_pieces {
  using scalar = fixed64;
  using dimension = d2;
  const shape_type* shape;

  template <class Test>
  bool any_piece(const detail::probe<fixed64, d2>& wanted, const Test& test) const {
    return shape->any_piece(wanted, test);
  }
};

loop square(int low, int high) { return {{low, low}, {high, low}, {high, high}, {low, high}}; }

TEST(Rings, AnIslandInALake) {
  const figure all{square(0, 10), square(2, 8), reversed_if(true, square(4, 6))};
  const auto lists = lists_of(all);
  const auto lake = shape_type::with_holes(lists[0], {lists[1]});
  EXPECT_EQ(area(lake).value, 64);
  EXPECT_EQ(distance(lake, point{at(5, 4)}).value, 2);
  EXPECT_EQ(lake.edge(3), (segment{at(0, 10), at(0, 0)}));
  EXPECT_FALSE(lake.is_convex() || lake.is_hole(0) || !lake.is_hole(1));
  EXPECT_EQ(triangulate(lake).size(), 8U);
  EXPECT_EQ(mass_properties(lake, 3).inertia, 5000 - 648);
  EXPECT_EQ(escape(rectangle(4, 1, 5, 3), lake)->normal, at(0, -1));
  EXPECT_EQ(coerce_out(rectangle(4, 1, 5, 3), lake), at(0, 1));

  const auto land = shape_type::from_parts({{lists[2]}, {lists[0], lists[1]}});
  EXPECT_EQ(land, shape_type::from_rings({lists[2], lists[0], lists[1]}));
  EXPECT_EQ(area(land).value, 68);
  EXPECT_EQ(gap(lake, rectangle(4, 4, 6, 6))->length, 2);
  EXPECT_TRUE(contains(land, lake) && !contains(lake, land));
  EXPECT_EQ(shape_type::with_holes(lists[0], {}), shape_of(all[0]));
  EXPECT_EQ(try_triangulate(-lake).error(), errc::unbounded);
  EXPECT_EQ(reference::error_of([&] { return lake.ring(2); }), errc::out_of_range);
}

TEST(Rings, ErrorsNameThePlace) {
  const auto outer = points_of(square(0, 10));
  const auto place_for = [&](const figure& holes) {
    const auto made = shape_type::try_with_holes(outer, lists_of(holes));
    const std::string text = made ? ": (none)" : made.failure()->what();
    return text.substr(0, text.find(':')) + text.substr(text.rfind(" ("));
  };
  EXPECT_EQ(place_for({{{0, 0}, {5, 1}, {10, 5}}}), " (none)");
  EXPECT_EQ(place_for({square(1, 2), {{3, 3}, {4, 4}, {3, 3}}}),
            "too_few_vertices (ring 2, point 0)");
  EXPECT_EQ(place_for({{{8, 4}, {8, 4}, {12, 5}, {8, 6}}}),
            "self_crossing (ring 0, edge 1 and ring 1, edge 1)");
  EXPECT_EQ(place_for({{{2, 0}, {4, 0}, {3, 1}}}),
            "self_crossing (ring 0, edge 0 and ring 1, edge 0)");
  EXPECT_EQ(place_for({{{5, 1}, {4, 0}, {5, -1}, {6, 0}}}),
            "self_crossing (ring 0, edge 0 and ring 1, edge 1)");
  EXPECT_EQ(place_for({{{13, 1}, {12, 1}, {13, 2}}}), "misplaced_ring (ring 1, point 1)");
  EXPECT_EQ(place_for({square(2, 8), square(4, 6)}), "misplaced_ring (ring 2, point 0)");
  EXPECT_EQ(place_for({square(-1, 11)}), "misplaced_ring (ring 1, point 0)");

  const auto lists = lists_of({square(2, 4), square(20, 30)});
  EXPECT_EQ(shape_type::try_from_parts({{outer}, {lists[0]}}).error(), errc::misplaced_ring);
  EXPECT_EQ(shape_type::try_from_parts({{outer}, {lists[1], lists[0]}}).failure()->place().ring,
            2U);
  EXPECT_EQ(shape_type::try_from_rings({}).error(), errc::too_few_vertices);
  auto rough = lists_of<float>({square(0, 9), square(1, 2)});
  rough[1][2].y = std::numeric_limits<float>::infinity();
  EXPECT_EQ(polygon<float>::try_from_rings(rough).failure()->place(), (ring_place{1, 2}));
  EXPECT_THROW(shape_of({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), polygon_error);
}

TEST(Rings, AcceptsExactlyTheValidOnesAndBlamesEdgesThatMeet) {
  dice roll;
  std::array<int, 2> seen{};
  for (int i = 0; i < 250; ++i) {
    any_figure(roll, roll.between(2, 5), 16, [&](const figure& all, bool valid) {
      const auto made = shape_type::try_from_rings(lists_of(all));
      ASSERT_EQ(made.error(), valid ? errc{} : errc::self_crossing) << text_for(all);
      ++seen.at(valid ? 1 : 0);
      if (valid) return;
      const auto [r, k] = made.failure()->place();
      const auto [s, m] = made.failure()->other().value();
      ASSERT_TRUE((r != s || k != m) &&
                  segments_touch(all[r][k], after(all[r], k), all[s][m], after(all[s], m)))
          << text_for(all);
    });
  }
  EXPECT_GT(std::min(seen[0], seen[1]), 300);
}

/// Each side of a triangle is an edge of the polygon, or is run the other way by one more. With all
/// of them counter-clockwise, that proves a tiling.
void expect_tiling(const shape_type& shape,
                   const std::vector<std::vector<vec<fixed64, d2>>>& tiles) {
  std::map<std::array<fixed64, 4>, int> balance;
  const auto count = [&](const auto& a, const auto& b) {
    ++balance[{a.x, a.y, b.x, b.y}];
    --balance[{b.x, b.y, a.x, a.y}];
  };
  for (std::size_t i = 0; i < shape.edge_count(); ++i) count(shape.edge(i).b(), shape.edge(i).a());
  for (const auto& tile : tiles) {
    ASSERT_EQ((convex<fixed64, d2>{tile}.winding()), 1);
    for (std::size_t k = 0; k < tile.size(); ++k) count(tile[k], tile[(k + 1) % tile.size()]);
  }
  ASSERT_TRUE(std::ranges::all_of(balance, [](const auto& side) { return side.second == 0; }));
}

TEST(Rings, HoldTheRightPointsAndAreTiled) {
  dice roll;
  int pinched = 0;
  for (int i = 0; i < 90; ++i) {
    const int size = roll.between(2, 5);
    const figure all = any_figure(roll, size, 30);
    SCOPED_TRACE(text_for(all));
    const auto shape = shape_type::from_rings(lists_of(all));
    const auto outside = -shape;
    pinched += has_pinch(shape) ? 1 : 0;
    for (int k = 0; k < 30; ++k) {
      const cell p = any_cell(roll, 3 * size + 2);
      const auto quarter = point{at(p) / fixed64{4}};
      const int place = parity_at(all, p, 4);
      ASSERT_EQ(contains(shape, quarter), place >= 0);
      ASSERT_EQ(intersects_strict(outside, quarter), place < 0);
      ASSERT_EQ(contains(only_pieces{&outside}, quarter), place <= 0);
    }

    std::vector<std::vector<vec<fixed64, d2>>> tiles;
    fixed64 total{0};
    for (const auto& [a, b, c] : triangulate(shape)) {
      tiles.push_back({shape.points()[a], shape.points()[b], shape.points()[c]});
      total += cross(tiles.back()[1] - tiles.back()[0], tiles.back()[2] - tiles.back()[0]) / 2;
    }
    expect_tiling(shape, std::exchange(tiles, {}));
    for (const auto& part : convex_decomposition(shape)) {
      tiles.emplace_back(part.points().begin(), part.points().end());
    }
    expect_tiling(shape, tiles);
    ASSERT_EQ(area(shape).value, total);
    ASSERT_EQ(centroid(shape), mass_properties(shape).center);

    ASSERT_EQ(-outside, shape);
    ASSERT_EQ(translated(translated(outside, at(3, 1)), at(-3, -1)), outside);
    ASSERT_EQ(scalar_cast<fixed64>(scalar_cast<float>(outside)), outside);
  }
  EXPECT_GT(pinched, 45);
}

TEST(Rings, PairsAgreeWithTheirPieces) {
  dice roll;
  std::array<int, 3> seen{};
  for (int i = 0; i < 80; ++i) {
    const figure all = any_figure(roll, 4, 30);
    const auto own = shape_type::from_rings(lists_of(all));
    for (int k = 0; k < 12; ++k) {
      figure others{any_loop(roll, 1, 2, any_cell(roll, 4)),
                    any_loop(roll, 1, 0, any_cell(roll, 9))};
      if (!is_valid(others)) others.pop_back();
      SCOPED_TRACE(text_for(all) + text_for(others) + std::to_string(k));
      const auto a = k % 2 == 0 ? own : -own;
      const auto b = shape_type::from_rings(lists_of(others));
      const only_pieces p{&a}, q{&b};
      ASSERT_EQ(intersects(a, b), intersects(p, q));
      ASSERT_EQ(intersects_strict(b, a), intersects_strict(p, q));
      ASSERT_EQ(contains(-a, b), !intersects_strict(p, q));
      ASSERT_EQ(distance(a, b), distance(p, q));
      ++seen.at((intersects(a, b) ? 1U : 0U) + (penetrates(a, b) ? 1U : 0U));
    }
  }
  EXPECT_GT(std::ranges::min(seen), 20);
}

TEST(Rings, CastsStopAtTheSolidAndFaceThePath) {
  dice roll;
  int landed = 0;
  for (int i = 0; i < 40; ++i) {
    const figure all = any_figure(roll, 3, 30);
    const auto own = shape_type::from_rings(lists_of(all));
    const auto shape = roll.one_in(2) ? own : -own;
    for (int k = 0; k < 30; ++k) {
      // Aimed at a vertex, which may be where rings touch.
      const auto target = shape.points()[roll.bits() % shape.edge_count()];
      const auto step = at(any_cell(roll, 3));
      const point start{target - step / fixed64{4}};
      SCOPED_TRACE(text_for(all) + std::to_string(k));
      const auto wanted = sweep(start, step, only_pieces{&shape});
      for (const auto& found :
           {sweep(start, step, shape), raycast(segment{start.at(), start.at() + step}, shape)}) {
        ASSERT_TRUE(found && wanted && found->t == wanted->t);
        if (found->started_inside) continue;
        ASSERT_LE(dot(*found->normal, step), 0);
        ++landed;
      }
      ASSERT_EQ(sweep_strict(start, step, shape).has_value(),
                penetrates(shape, segment{start.at(), start.at() + step}));
    }
  }
  EXPECT_GT(landed, 400);
}

TEST(Rings, ASubjectThatFitsAnywhereIsMovedThere) {
  dice roll;
  std::array<int, 2> seen{};
  for (int i = 0; i < 40; ++i) {
    const figure all = any_figure(roll, 4, i % 2 == 0 ? 0 : 20);
    const loop p = any_loop(roll, roll.between(1, 2), 3);
    SCOPED_TRACE(text_for(all) + text_of(p));
    const auto room = shape_type::from_rings(lists_of(all));
    const auto subject = shape_of(p);
    if (room.is_convex()) continue;
    bool fits = false;
    for (int k = 0; k < 13 * 13 && !fits; ++k) {
      const auto by = at(k % 13 - 6, k / 13 - 6) / fixed64{2};
      const auto is_in = [&](const auto& corner) { return contains(room, corner + by); };
      fits =
          std::ranges::all_of(subject.points(), is_in) && contains(room, translated(subject, by));
    }
    const auto moved = try_coerce_in(subject, room);
    const errc code = reference::error_of([&] { return escape(subject, room); });
    ++seen.at(moved ? 1 : 0);
    ASSERT_TRUE(code == errc{} || (code == errc::cannot_fit && !fits && !moved));
    ASSERT_TRUE(moved ? contains(room, translated(subject, *moved)) : !fits);
    ASSERT_FALSE(intersects_strict(room, translated(subject, coerce_out(subject, room))));
  }
  EXPECT_GT(std::min(seen[0], seen[1]), 5);
}

TEST(Rings, PlainScalarsComeToAnEnd) {
  using rough = plain<float>;
  dice roll;
  int made = 0;
  for (int i = 0; i < 100; ++i) {
    auto lists = lists_of<rough>(any_figure(roll, 4, 20));
    for (auto& list : lists) {
      for (auto& p : list) p = {p.x * rough{0.1F}, p.x * rough{0.07F} + p.y * rough{2e-8F}};
    }
    if (const auto shape = polygon<rough>::try_from_rings(lists)) {
      made += (-*shape).edge_count() == shape->edge_count() ? 1 : 0;
    }
  }
  EXPECT_GT(made, 5);
}

}  // namespace
}  // namespace graze::brute::rings
