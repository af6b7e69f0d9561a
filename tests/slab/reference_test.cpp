// Checks that share no algorithm with these queries: support functions in long double, and the
// general queries on cylinders and cones.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "curved/world.hpp"
#include "support/outcome.hpp"

namespace graze::slab_reference {
namespace {

using namespace curved_test;
using S = fixed64;
using V = vec<S, d3>;
using W = vec<S, d2>;

constexpr S tick = S::from_raw(1);

/// For a convex function.
template <class F>
real least_between(real low, real high, const F& f) {
  for (int i = 0; i < 130; ++i) {
    const real third = (high - low) / 3;
    if (f(low + third) < f(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return f(low);
}

W flat(const place& p) { return {from<S>(p.x), from<S>(p.z)}; }

pose<S, d3> frame_of(const recipe& r) {
  return {from<S>(r.position),
          {from<S>(r.w), from<S>(r.turn.x), from<S>(r.turn.y), from<S>(r.turn.z)}};
}

slab<S> any_slab(caster& cast) {
  const real bottom = cast.number(3);
  return {from<S>(bottom), from<S>(bottom + (cast.dice.one_in(3) ? 0 : std::abs(cast.number(3))))};
}

triangle<S, d3> any_triangle(caster& cast) {
  return {from<S>(cast.point(4)), from<S>(cast.point(4)), from<S>(cast.point(4))};
}

/// By duality, the clipped support is the least over all tilts of the direction.
TEST(SlabSupport, MatchesTheDualOfTheSupportFunction) {
  caster cast;
  int found_count = 0;
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    cast.lattice = i % 2 == 0;
    recipe r = cast.curved();
    r.margin = 0;
    if (i % 3 == 0) r.what = kind::hull;
    if (i % 3 == 0) std::swap(r.margin, r.disc);
    const slab<S> layer = any_slab(cast);
    const place way = cast.direction();
    const place d = way.x == 0 && way.z == 0 ? place{0, 0, 1} : place{way.x, 0, way.z};
    SCOPED_TRACE(testing::Message() << i << r << d);
    const auto ask = [&](const place& along) {
      const auto of = [&](const auto& shape) {
        return slab_support(posed{frame_of(r), shape}, layer, flat(along));
      };
      const V a = from<S>(r.points[0]);
      const V b = from<S>(r.points[1]);
      if (r.what == kind::hull) return of(capsule{a, b, from<S>(r.margin)});
      if (r.what == kind::cone) return of(cone{b, a, from<S>(r.disc)});
      return of(cylinder{a, b, from<S>(r.disc)});
    };
    const real bottom = to_real(layer.bottom);
    const real top = to_real(layer.top);
    const real room = std::min(r.reach({0, 1, 0}) - bottom, r.reach({0, -1, 0}) + top);
    const auto found = ask(d);
    ASSERT_EQ(found.has_value(), room > -1e-15L);
    if (!found) continue;
    ++found_count;
    const auto reach = [&](const place& along) {
      return least_between(-1e8L, 1e8L, [&](real tilt) {
        return r.reach(along + place{0, tilt, 0}) - tilt * (tilt > 0 ? bottom : top);
      });
    };
    const place p{to_real(found->x), 0, to_real(found->y)};
    const real slack = room < 1e-15L ? 1e-5L : 1e-8L;
    EXPECT_LT(std::abs(dot(p, d) - reach(d)), slack);
    // Turning the direction toward the tie rule's side leaves the point where it is.
    const place across =
        d.z > 0 || (d.z == 0 && d.x < 0) ? place{-d.z, 0, d.x} : place{d.z, 0, -d.x};
    const W near = *ask(d * 0x1p20L + across * 0x1p-8L);
    EXPECT_LT(norm(place{to_real(near.x), 0, to_real(near.y)} - p), 1e-3L);
    for (const real turn : {-0.01L, 0.01L})
      EXPECT_LT(dot(p, d + across * turn), reach(d + across * turn) + slack);
  }
  EXPECT_GT(found_count, 1000);
  EXPECT_LT(found_count, 2700);
}

/// A disc touches a convex shape when the cylinders above and below it both do.
template <class B>
bool check_sweep(const segment<S, d2>& path, S radius, const slab<S>& layer, const B& shape) {
  const auto general = [&](const W& start, const W& end, S bottom, S top) {
    const cylinder post{V{start.x, bottom, start.y}, V{start.x, top, start.y}, radius};
    return sweep(post, V{end.x - start.x, S{0}, end.y - start.y}, shape);
  };
  const bool thin = layer.bottom == layer.top;
  const auto later = [&](const W& start, const W& end) {
    if (!thin) return general(start, end, layer.bottom, layer.top);
    const auto below = general(start, end, layer.top - S{1}, layer.top);
    const auto above = general(start, end, layer.top, layer.top + S{1});
    if (!below || !above) return decltype(below){};
    return below->started_inside || below->t < above->t ? above : below;
  };
  const auto found = slab_sweep(path, radius, layer, shape);
  const auto wanted = later(path.a(), path.b());
  if (!found) {
    EXPECT_TRUE(!wanted || (thin && wanted->t + later(path.b(), path.a())->t > S{1}));
    return false;
  }
  EXPECT_TRUE(wanted && wanted->t == found->t && wanted->started_inside == found->started_inside);
  if (found->started_inside) return false;

  const V point = found->point.value();
  const place normal = to_place(found->normal.value());
  const W step = path.b() - path.a();
  const place centre = to_place(V{path.a().x, point.y, path.a().y}) +
                       to_place(V{step.x, S{0}, step.y}) * to_real(found->t);
  EXPECT_TRUE(layer.bottom <= point.y && point.y <= layer.top);
  EXPECT_TRUE(intersects(ball{point, tick}, shape));
  EXPECT_LT(norm(to_place(point) + normal * to_real(radius) - centre), 1e-8L);
  EXPECT_LT(std::abs(norm(normal) - 1), 1e-9L);
  // No point of the shape lies just below it.
  const S under = point.y - S::from_raw(1 << 24);
  EXPECT_TRUE(under < layer.bottom || !intersects(ball{V{point.x, under, point.z}, tick}, shape));
  return true;
}

TEST(SlabSweep, MatchesTheSweepOfACylinder) {
  caster cast;
  int hits = 0;
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    cast.lattice = i % 2 == 0;
    const segment path{flat(cast.point(7)), flat(cast.point(4))};
    const S radius = from<S>(cast.dice.one_in(4) ? 0 : std::abs(cast.number(2)));
    const slab<S> layer = any_slab(cast);
    const pose<S, d3> frame = frame_of(cast.curved());
    const auto half = [&] { return from<S>(1 + std::abs(cast.number(2))); };
    const obb crate{frame.position(), frame.rotation(), V{half(), half(), half()}};
    hits += i % 4 < 2 ? check_sweep(path, radius, layer, crate)
                      : check_sweep(path, radius, layer, posed{frame, any_triangle(cast)});
  }
  EXPECT_GT(hits, 300);
  EXPECT_LT(hits, 1400);
}

TEST(ConeEntry, IsWhereAGrowingConeFirstMeetsTheTriangle) {
  caster cast;
  std::array<int, 4> parts{};
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    cast.lattice = i % 2 == 0;
    const place apex = cast.point(2);
    const place axis = cast.direction();
    const real radius = std::abs(cast.number(3));
    const auto grown = [&](real part) {
      return cone{from<S>(apex), from<S>(apex + axis * part), from<S>(radius * part)};
    };
    const posed sail{frame_of(cast.curved()), any_triangle(cast)};
    const auto found = first_in_cone(grown(1), sail);
    ASSERT_EQ(found.has_value(), intersects(grown(1), sail));
    if (!found) continue;
    ++parts.at(static_cast<std::size_t>(found->part));
    // Steps of 2^-20 keep the smaller cones exact.
    const real steps = std::round(to_real(found->t) * 0x1p20L);
    EXPECT_TRUE(intersects(grown((steps + 1) * 0x1p-20L), sail));
    EXPECT_TRUE(steps < 2 || !intersects(grown((steps - 1) * 0x1p-20L), sail));

    const ball spot{found->point.point(), tick};
    EXPECT_TRUE(intersects(spot, sail) && intersects(spot, grown(1)));
    const real height = dot(to_place(spot.center()) - apex, axis) / dot(axis, axis);
    EXPECT_LT(std::abs(height - to_real(found->t)), 1e-8L);
    const std::array corners{sail.shape().a(), sail.shape().b(), sail.shape().c()};
    for (std::size_t k = 0; k < 3 && k <= static_cast<std::size_t>(found->part); ++k) {
      const segment edge{corners.at(k), corners.at((k + 1) % 3)};
      EXPECT_EQ(intersects(ball{found->point.local(), tick}, edge),
                k == static_cast<std::size_t>(found->part));
    }
  }
  for (const int count : parts) EXPECT_GT(count, 50);
}

V v(int x, int y, int z) { return {S{x}, S{y}, S{z}}; }

/// Its footprint is 2·x by 2·z, and its height 2.
prism<S> block(S x, S z) {
  return {convex<S, d2>{W{-x, -z}, W{x, -z}, W{x, z}, W{-x, z}}, S{-1}, S{1}};
}

TEST(UprightCylinderSweep, TangencyIsAMiss) {
  const posed wall{V{}, rotation<S, d3>{S{1}, S{0}, S{1}, S{0}}, block(S{1}, S{4})};
  const auto enters = [&](const V& start, const V& end, S length, S radius) {
    return upright_cylinder_sweep_enters(start, end, length, radius, wall);
  };
  EXPECT_FALSE(enters(v(-9, 0, 2), v(9, 0, 2), S{2}, S{1}));
  EXPECT_TRUE(enters(v(-9, 0, 2), v(9, 0, 2), S{2}, S{1} + tick));
  EXPECT_FALSE(enters(v(-9, 2, 0), v(9, 2, 0), S{2}, S{1}));
  EXPECT_TRUE(enters(v(-9, 2, 0), v(9, 2, 0), S{2} + tick, S{1}));
  // The footprints begin to overlap just as the heights stop.
  EXPECT_FALSE(enters(v(-7, 0, 0), v(-3, 4, 0), S{2}, S{1}));
  EXPECT_TRUE(enters(v(-7, 0, 0), v(-3, 4, 0), S{2} + tick, S{1}));
  EXPECT_FALSE(enters(v(-9, 0, 1), v(9, 0, 1), S{2}, S{0}));
  EXPECT_TRUE(enters(v(-9, 0, 0), v(9, 0, 0), S{2}, S{0}));
  const S most = std::numeric_limits<S>::max();
  EXPECT_FALSE(enters(V{-most, S{0}, S{2}}, V{most, S{0}, S{2}}, most, S{1}));
  EXPECT_TRUE(enters(V{-most, S{0}, S{2}}, V{most, S{0}, S{2} - tick}, most, S{1}));
  EXPECT_FALSE(upright_cylinder_sweep_enters(V{}, V{}, S{2}, S{1}, block(S{1}, S{0})));
  EXPECT_EQ(reference::error_of([&] { return enters(V{}, V{}, S{0}, S{1}); }), errc::zero_size);
  EXPECT_EQ(reference::error_of([&] { return enters(V{}, V{}, S{1}, S{-1}); }),
            errc::negative_size);
}

TEST(UprightCylinderSweep, NeedsFootprintAndHeightAtOneTime) {
  caster cast;
  int entered = 0;
  for (int i = 0; i < 1000 && !HasFailure(); ++i) {
    cast.lattice = i % 2 == 0;
    const recipe yaw{.points = {}, .turn = {0, cast.number(1), 0}};
    const place start = cast.point(5);
    const place end = cast.point(5);
    const real length = 1 + std::abs(cast.number(2));
    const real radius = 1 + std::abs(cast.number(1));
    const real clearance = least_between(0, 1, [&](real t) {
      const place p = yaw.turned(start + (end - start) * t, -1);
      const real aside =
          std::hypot(std::max<real>(std::abs(p.x) - 2, 0), std::max<real>(std::abs(p.z) - 1, 0));
      return std::max(aside - radius, std::abs(p.y) - 1 - length / 2);
    });
    const bool found =
        upright_cylinder_sweep_enters(from<S>(start), from<S>(end), from<S>(length),
                                      from<S>(radius), posed{frame_of(yaw), block(S{2}, S{1})});
    EXPECT_EQ(found, clearance < -1e-12L) << i;
    entered += found ? 1 : 0;
  }
  EXPECT_GT(entered, 300);
  EXPECT_LT(entered, 700);
}

}  // namespace
}  // namespace graze::slab_reference
