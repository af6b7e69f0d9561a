#include <graze/adapt.hpp>
#include <graze/io/json.hpp>

#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <limits>
#include <list>
#include <random>
#include <span>
#include <vector>

namespace host {

using namespace graze;
using S = fixed64;

template <Dimension D>
struct vertex {
  int colour = 0;
  std::array<S, D::size> position{};
};

template <Dimension D>
struct rock {
  std::deque<vertex<D>> corners;
  S bevel;
};

struct texel {
  float u, v;
};

/// Its vertices are made on demand, and it has no radius.
struct diamond {
  S size;
};

}  // namespace host

template <graze::Dimension D>
struct graze::adapter<host::vertex<D>> {
  static vec<host::S, D> to_graze(const host::vertex<D>& v) {
    return detail::make_vec<D>([&](std::size_t i) { return v.position[i]; });
  }
  static host::vertex<D> from_graze(const vec<host::S, D>& p) {
    host::vertex<D> out;
    for (std::size_t i = 0; i < D::size; ++i) out.position[i] = p[i];
    return out;
  }
};

template <>
struct graze::adapter<host::texel> {
  static vec<float, d2> to_graze(const host::texel& t) { return {t.u, t.v}; }
};

template <graze::Dimension D>
struct graze::adapter<host::rock<D>> {
  static const auto& vertices(const host::rock<D>& r) { return r.corners; }
  static host::S radius(const host::rock<D>& r) { return r.bevel; }
};

template <>
struct graze::adapter<host::diamond> {
  static std::array<vec<host::S, d2>, 4> vertices(const host::diamond& d) {
    return {{{d.size, 0}, {-d.size, 0}, {0, d.size}, {0, -d.size}}};
  }
};

namespace host {
namespace {

using P = vec<S, d2>;
using V = vec<S, d3>;
using vertices = std::vector<vertex<d2>>;

template <class T>
concept Viewable = requires(T&& x) { to_graze(std::forward<T>(x)); };

// Nothing may view a temporary that owns its vertices.
static_assert(std::constructible_from<hull_view<S, d2>, vertices&> &&
              std::constructible_from<hull_view<S, d2>, std::span<vertex<d2>>> &&
              !std::constructible_from<hull_view<S, d2>, vertices> &&
              !std::constructible_from<hull_view<S, d3>, vertices&> && Viewable<rock<d2>&> &&
              !Viewable<rock<d2>>);

TEST(HullView, ReadsTheVerticesWhereTheyAre) {
  vertices corners{P{0, 0}, P{4, 4}, P{4, 0}, P{1, 1}};
  const hull_view hull{std::span{corners}};
  EXPECT_EQ(bounds(hull).max(), (P{4, 4}));
  corners[1].position[1] = 9;
  EXPECT_EQ(hull.points()[1], (P{4, 9}));
  EXPECT_EQ(bounds(translated(hull, P{1, 1})).max(), (P{5, 10}));
  EXPECT_EQ((from_json<convex<S, d2>>(to_json(hull))), convex_hull(corners));
}

TEST(HullView, ChecksThem) {
  std::vector<texel> corners;
  EXPECT_EQ((hull_view<float, d2>::try_make(corners).error()), errc::too_few_vertices);
  corners.push_back({0, std::numeric_limits<float>::infinity()});
  EXPECT_EQ((hull_view<float, d2>::try_make(corners).error()), errc::not_finite);
}

TEST(OwnVertices, BuildAnyShape) {
  const std::list<vertex<d2>> loop{P{0, 0}, P{4, 0}, P{0, 4}};
  EXPECT_EQ(polygon<S>{loop}, (polygon{P{0, 0}, P{4, 0}, P{0, 4}}));
  EXPECT_EQ((convex<S, d2>{loop}), convex_hull(to_graze(loop)));
  EXPECT_EQ(bounds_of(loop).max(), (P{4, 4}));
  EXPECT_EQ((triangle_mesh<S, d2>{loop, std::array{0, 1, 2}}.vertices()[2]), (P{0, 4}));
}

TEST(OwnShape, GivesWorkedAnswers) {
  const rock<d2> stone{{P{0, 0}, P{4, 0}, P{0, 4}}, 1};
  EXPECT_EQ(distance(stone, P{2, -3}).value, 2);
  EXPECT_EQ(closest_point(stone, from_graze<vertex<d2>>(P{7, -4})), (P{4.6_fx, -0.8_fx}));
  EXPECT_EQ(raycast(ray{P{-5, 1}, P{2, 0}}, stone).value().t, 2);
  EXPECT_TRUE(penetrates(stone, diamond{1}));
  EXPECT_TRUE(intersects(polygon{P{5, 0}, P{9, 0}, P{9, 9}}, stone));
  const std::vector wall{stone, stone};
  EXPECT_EQ(move_and_slide(ball{P{-5, 1}, S{1}}, P{9, 1}, wall).displacement, (P{3, 1}));
}

/// On a coarse grid, where ties are common, it must answer as the hull that graze builds does.
template <Dimension D>
void expect_answers_of_the_hull() {
  using W = vec<S, D>;
  std::mt19937 dice{10};  // NOLINT(cert-msc51-cpp)
  const auto any_point = [&] {
    return detail::make_vec<D>([&](std::size_t) { return S{static_cast<int>(dice() % 7) - 3}; });
  };
  int meetings = 0;
  constexpr int rounds = 60;
  for (int i = 0; i < rounds; ++i) {
    SCOPED_TRACE(i);
    rock<D> own{{}, i % 2};
    for (int k = 0; k <= i % 7; ++k) own.corners.push_back(any_point());
    const expanded built{convex_hull(own.corners), own.bevel};
    const W corner = any_point();
    const auto box = aabb<S, D>::from_min_max(corner, corner + any_point());
    const W motion = any_point();
    meetings += intersects(own, box) ? 1 : 0;
    EXPECT_EQ(classify(own, box), classify(built, box));
    EXPECT_EQ(distance(box, own), distance(box, built));
    EXPECT_EQ(closest_points(own, box), closest_points(built, box));
    EXPECT_EQ(sweep(own, motion, box), sweep(built, motion, box));
    EXPECT_EQ(separation(own, box), separation(built, box));
    EXPECT_EQ(bounds(own), bounds(built));
    if constexpr (D::size == 2) {
      EXPECT_EQ(push_out(own, box), push_out(built, box));
      EXPECT_EQ(advance(own, motion, box), advance(built, motion, box));
      const auto patch = manifold(own, box).value_or(contact_manifold<S, D>{});
      EXPECT_EQ(patch.size, manifold(built, box).value_or(contact_manifold<S, D>{}).size);
    }
  }
  EXPECT_GT(meetings, rounds / 4);
  EXPECT_LT(meetings, rounds * 3 / 4);
}

template <class Curved>
void expect_answers_against(const Curved& curved) {
  int meetings = 0;
  for (int i = 0; i < 6; ++i) {
    SCOPED_TRACE(i);
    const V at{i + 1, 1, 0};
    const rock<d3> own{{at, at + V{3, 0, 2}, at + V{2, 0, 0}, at + V{3, 0, -2}, at + V{2, 2, 0}},
                       i % 2};
    const expanded built{convex_hull(own.corners), own.bevel};
    meetings += intersects(own, curved) ? 1 : 0;
    EXPECT_EQ(classify(curved, own), classify(curved, built));
    EXPECT_EQ(penetrates(own, curved), penetrates(built, curved));
    EXPECT_EQ(distance(own, curved), distance(built, curved));
    EXPECT_EQ(separation(curved, own), separation(curved, built));
    EXPECT_EQ(sweep(own, V{-9, 0, 0}, curved), sweep(built, V{-9, 0, 0}, curved));
  }
  EXPECT_GT(meetings, 1);
  EXPECT_LT(meetings, 5);
}

TEST(OwnShape, MeetsCylindersAndCones) {
  const cylinder barrel{vertex<d3>(V{0, 0, 0}), vertex<d3>(V{0, 4, 0}), S{3}};
  const rock<d3> stone{{V{6, 1, 8}, V{9, 1, 12}, V{9, 2, 12}, V{12, 1, 12}}, 1};
  EXPECT_EQ(distance(stone, barrel).value, 6);
  expect_answers_against(barrel);
  expect_answers_against(cone{V{0, 4, 0}, V{0, 0, 0}, S{4}});
}

TEST(OwnShape, AnswersAsItsHullIn2D) { expect_answers_of_the_hull<d2>(); }
TEST(OwnShape, AnswersAsItsHullIn3D) { expect_answers_of_the_hull<d3>(); }

}  // namespace
}  // namespace host
