// Every bound is held against vertices that were placed in GMP's fractions.
#include <graze/linear/cast.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <list>
#include <ranges>
#include <vector>

#include "meshes.hpp"
#include "world.hpp"

namespace graze::meshes::bounded {
namespace {

/// An end at the range's limit counts as infinite.
template <class S, class D>
bool holds(const aabb<S, D>& box, const place& p) {
  using limits = std::numeric_limits<S>;
  return detail::every_axis<D>([&](std::size_t k) {
    return (box.min()[k] == limits::lowest() || exact_of(box.min()[k]) <= p[k]) &&
           (box.max()[k] == limits::max() || p[k] <= exact_of(box.max()[k]));
  });
}

template <class S, class D>
bool holds(const ball<S, D>& round, const place& p) {
  const place offset = p - place_of(round.center());
  return dot(offset, offset) <= exact_of(round.radius()) * exact_of(round.radius());
}

template <class S, class D>
bool holds(const obb<S, D>& box, const place& p) {
  const place local = turned(box.rotation().inverse(), p - place_of(box.center()));
  return detail::every_axis<D>(
      [&](std::size_t k) { return abs(local[k]) <= exact_of(box.half_extents()[k]); });
}

template <class S, class D>
void check_conservative(int rounds) {
  dice roll;
  int fitted = 0;
  int refused = 0;
  const auto check = [&](const auto& bound, const place& p) {
    ++(bound ? fitted : refused);
    EXPECT_TRUE(bound ? holds(*bound, p) : bound.error() == errc::out_of_range);
  };
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const auto any = [&](int power) {
      return round % 4 == 0 ? anywhere<S, D>(roll) : within<S, D>(roll, power);
    };
    const vec<S, D> off_center = within<S, D>(roll, 8);
    const auto model = soup(roll, 2, [&] { return round % 4 == 0 ? any(0) : off_center + any(2); });
    const triangle_mesh mesh{model.vertices(), model.triangles(), mesh_options<S, D>{S{0}}};
    mesh_instance instance{mesh, pose{any(10), any_rotation<S, D>(roll)}, any(2)};
    std::vector<vec<S, D>> points{mesh.vertices().begin(), mesh.vertices().end()};
    if (roll.one_in(2)) {
      points.push_back(any(9));
      instance.recompute_model_box(points);
    }
    const aabb<S, D> box = instance.model_box();
    const auto over_poses = bounds_over(points, std::array{instance.pose(), pose<S, D>{}});
    for (const auto& p : points) {
      EXPECT_TRUE(holds(box, place_of(p)));
      EXPECT_TRUE(holds(over_poses, in_world(mesh_instance{mesh, instance.pose()}, p)));
    }
    for (std::size_t i = 0; i < box.corner_count; ++i) {
      const place p = in_world(instance, box.corner(i));
      EXPECT_TRUE(holds(bounds(instance), p));
      check(instance.try_world_obb(), p);
      for (const bound_fit fit : {bound_fit::quick, bound_fit::tight}) {
        EXPECT_TRUE(holds(instance.world_box(fit), p));
        check(instance.try_world_ball(fit), p);
      }
      const place center = place_of(box.center());
      const place spun =
          center - turned(instance.pose().rotation(), center - place_of(box.corner(i)));
      check(try_any_rotation_ball(box), spun);
      check(try_any_rotation_cube(box), spun);
    }
  }
  EXPECT_GT(fitted, 12 * rounds);
  EXPECT_GT(refused, rounds / 2);
}

TEST(Bounds, AreConservativeForFixed64) { check_conservative<fixed64, d3>(300); }
TEST(Bounds, AreConservativeForFloatIn2D) { check_conservative<float, d2>(300); }

using S = fixed64;
using V = vec<S, d3>;
using box = aabb<S, d3>;

triangle_mesh<S, d3> sail(const mesh_options<S, d3>& options = {.margin = 0}) {
  return {std::array<V, 3>{{{10, 0, 0}, {14, 4, 0}, {10, 0, 2}}}, std::array{0, 1, 2}, options};
}

TEST(Bounds, AMarginGoesHalfToEachSide) {
  const std::list<V> points{{1, 5, 0}, {3, 2, 0}};
  EXPECT_EQ(bounds_of(points), box::from_min_max({1, 2, 0}, {3, 5, 0}));
  EXPECT_EQ(bounds_of(points, 2), box::from_min_max({0, 1, -1}, {4, 6, 1}));
  EXPECT_EQ(bounds_of(points, S::from_raw(1)).max().z, S::from_raw(1));
  const std::vector<std::vector<V>> frames{{{1, 5, 0}}, {{3, 2, 0}}};
  EXPECT_EQ(bounds_over(frames, 2), bounds_of(points, 2));

  EXPECT_EQ(default_mesh_margin<S>(), S{3} / 100);
  EXPECT_EQ(default_mesh_margin<float>(), 0.03F);
  EXPECT_EQ(sail({}).model_box(), padded(sail().vertex_box(), S{3} / 100));
  const auto overridden = sail({.margin = 2, .box = box::from_min_max({}, {1, 1, 1})});
  EXPECT_EQ(overridden.model_box(), box::from_min_max({-1, -1, -1}, {2, 2, 2}));
  EXPECT_EQ(bounds(overridden), box::from_min_max({-1, -1, -1}, {14, 4, 2}));
}

TEST(Bounds, AreNoLargerThanTheyNeedBe) {
  EXPECT_EQ(any_rotation_ball(sail().model_box()), (ball{V{12, 2, 1}, S{3}}));
  EXPECT_EQ(any_rotation_cube(sail().model_box()), box::from_min_max({9, -1, -2}, {15, 5, 4}));
  const rotation<S, d3> quarter{1, 0, 0, 1};
  const mesh_instance fox{sail(), pose{V{0, 0, 7}, quarter}, V{-1, 2, -4}};
  const V center{-4, -12, 3};
  EXPECT_EQ(fox.world_obb(), (obb{center, quarter, V{2, 4, 4}}));
  EXPECT_EQ(fox.world_box(), box::from_center_and_half_extents(center, {4, 2, 4}));
  EXPECT_EQ(fox.world_ball(), (ball{center, S{6}}));
  EXPECT_EQ(fox.world_ball(bound_fit::quick), (ball{center, S{12}}));
  EXPECT_EQ(fox.world_box(bound_fit::quick), box::from_center_and_size(center, {24, 24, 24}));
}

TEST(Bounds, NoStaleBoundHidesAnInstance) {
  mesh_instance fox{sail()};
  const mesh_instance other = fox;
  const box large = box::from_min_max({-100, 0, 0}, {14, 4, 2});
  fox.set_model_box(large);
  EXPECT_EQ(bounds(fox), large);
  EXPECT_TRUE(holds(fox.world_ball(bound_fit::quick), place_of(large.min())));
  EXPECT_EQ(other.model_box(), sail().model_box());

  fox.set_model_box(box::from_min_max({}, {}));
  fox.set_scale({10, 10, 10});
  fox.set_pose(pose{V{0, 0, 1}});
  EXPECT_EQ(bounds(fox), box::from_min_max({0, 0, 1}, {140, 40, 21}));
  EXPECT_TRUE(fox.surface().tree().in_order(
      fox.surface().beam_of(box::from_min_max({140, 40, 1}, {140, 40, 1})),
      [](std::size_t) { return true; }));

  fox.set_mesh(sail({}));
  EXPECT_EQ(fox.model_box(), sail({}).model_box());
  EXPECT_EQ(fox.recompute_model_box(std::array{V{}}), bounds_of(std::array{V{}}, S{3} / 100));
}

TEST(Bounds, CombineAndScaleToASize) {
  std::vector group{mesh_instance{sail()}, mesh_instance{sail(), pose{V{0, 50, 0}}}};
  group[0].set_model_box(box::from_min_max({6, 0, 0}, {14, 4, 2}));
  EXPECT_EQ(combined_model_box(group), box::from_min_max({6, 0, 0}, {14, 4, 2}));
  EXPECT_EQ(combined_bounds(group), box::from_min_max({6, 0, 0}, {14, 54, 2}));
  EXPECT_EQ(combined_bounds(std::array{sail(), sail({.margin = 2})}), padded(bounds(sail()), 2));
  EXPECT_EQ(scale_for_size(combined_model_box(group), V{2, -8, 2}), (V{S{1} / 4, -2, 1}));

  const box flat = box::from_min_max({}, {S::from_raw(1), 1, 0});
  EXPECT_EQ(scale_for_size(flat, V{0, 3, 0}), (V{0, 3, 1}));
  EXPECT_EQ(try_scale_for_size(flat, V{0, 3, 1}).error(), errc::degenerate);
  EXPECT_EQ(try_scale_for_size(flat, V{1, 3, 0}).error(), errc::out_of_range);
}

TEST(MeshFields, GiveEqualityHashesCastsAndTranslation) {
  using flat = vec<float, d2>;
  using mesh = triangle_mesh<float, d2>;
  using instance = mesh_instance<float, d2>;
  static_assert(Described<mesh> && Described<instance>);
  const std::array<flat, 3> points{{{0, 0}, {1, 0}, {0, 1}}};
  const auto own_box = aabb<float, d2>::from_min_max({-1, -1}, {2, 2});
  const auto make = [&](int first, const mesh_options<float, d2>& options) {
    return instance{mesh{points, std::array{first, 1, 2}, options}, pose{flat{3, 4}}, flat{2, -1}};
  };
  const instance model = make(0, {0.5F, own_box});
  instance enlarged = model;
  enlarged.set_model_box(padded(own_box, 9));

  EXPECT_TRUE(model == make(0, {0.5F, own_box}));
  const std::hash<instance> hash;
  EXPECT_EQ(hash(model), hash(make(0, {0.5F, own_box})));
  for (const instance& other : {make(1, {0.5F, own_box}), make(0, {0.5F, {}}), enlarged}) {
    EXPECT_FALSE(model == other);
    EXPECT_NE(hash(model), hash(other));
    EXPECT_TRUE(scalar_cast<float>(scalar_cast<fixed64>(other)) == other);
  }
  EXPECT_FALSE(model.mesh() == make(0, {0.5F, {}}).mesh());

  const flat step{5, 6};
  EXPECT_EQ(bounds(translated(enlarged, step)), translated(bounds(enlarged), step));
  const mesh moved = translated(model.mesh(), step);
  EXPECT_EQ(moved.triangle_at(0), translated(model.mesh().triangle_at(0), step));
  EXPECT_EQ(moved.model_box(), translated(model.model_box(), step));
  EXPECT_EQ(try_scalar_cast<fixed64>(translated(moved, flat{1e30F, 0})).error(),
            errc::out_of_range);
}

TEST(MeshErrors, AreNamedAndChangeNothing) {
  using mesh = triangle_mesh<float, d2>;
  using flat = vec<float, d2>;
  const std::vector<flat> points{{0, 0}, {1, 0}, {0, 1}};
  const std::array face{0, 1, 2};
  EXPECT_EQ(mesh::try_make(points, std::array{0, 1, 3}).error(), errc::bad_index);
  EXPECT_EQ(mesh::try_make(points, std::array{0, 1, -1}).error(), errc::bad_index);
  EXPECT_EQ(mesh::try_make(points, std::array{0LL, 1LL, 1LL << 32}).error(), errc::bad_index);
  EXPECT_EQ(mesh::try_make(points, std::array{0, 1, 2, 0}).error(), errc::partial_triangle);
  EXPECT_EQ(mesh::try_make(points, std::vector<std::vector<int>>{{0, 1, 2, 0}, {1, 2}}).error(),
            errc::partial_triangle);
  EXPECT_EQ(error_of([&] { return mesh{points, std::vector<int>{}}; }), errc::no_triangles);
  EXPECT_EQ(mesh::try_make(points, face, {.margin = -1}).error(), errc::negative_size);
  EXPECT_EQ(try_bounds_of(std::vector<flat>{}).error(), errc::too_few_vertices);

  const std::vector<flat> broken{{0, 0}, {1, 0}, {0, std::numeric_limits<float>::infinity()}};
  EXPECT_EQ(mesh::try_make(broken, face).error(), errc::not_finite);
  mesh_instance instance{mesh{points, std::views::iota(0, 3)}};
  const auto before = bounds(instance);
  EXPECT_EQ(instance.mesh().try_triangle_at(1).error(), errc::bad_index);
  EXPECT_EQ(instance.try_set_scale(broken[2]).error(), errc::not_finite);
  EXPECT_EQ(instance.try_recompute_model_box(broken).error(), errc::not_finite);
  EXPECT_EQ(bounds(instance), before);
}

}  // namespace
}  // namespace graze::meshes::bounded
