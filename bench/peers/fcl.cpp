// FCL in double, as Debian builds it, with each of its two solvers.
//
// A triangle is a hull of three points. Two on a tie do not go to libccd, which can loop for ever
// on them.
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/geometry/shape/cone.h>
#include <fcl/geometry/shape/convex.h>
#include <fcl/geometry/shape/cylinder.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

#include <algorithm>
#include <map>
#include <memory>

#include "harness/contest.hpp"

namespace bench {
namespace {

using shape = std::shared_ptr<fcl::CollisionGeometryd>;

struct body {
  shape geometry;
  fcl::Transform3d transform;
};

fcl::Vector3d convert(const place& p) { return {p.x, p.y, p.z}; }

/// FCL scans up to 32 vertices without looking at the faces.
shape hull_of(const std::vector<place>& points) {
  return std::make_shared<fcl::Convexd>(
      std::make_shared<std::vector<fcl::Vector3d>>(each_of(points, convert)), 0,
      std::make_shared<std::vector<int>>());
}

body placed(const shape& geometry, const place& center, const quaternion& turn) {
  const auto [w, x, y, z] = turn.unit();
  body out{geometry, fcl::Transform3d::Identity()};
  out.transform.linear() = fcl::Quaterniond{w, x, y, z}.toRotationMatrix();
  out.transform.translation() = convert(center);
  return out;
}

template <class Kind>
body along_z(const figure& x) {
  const place axis = x.at[0] - x.at[1];
  return placed(std::make_shared<Kind>(x.radius, axis.length()), (x.at[0] + x.at[1]) * 0.5,
                z_toward(axis));
}

body body_of(const figure& x) {
  static std::map<const void*, shape> hulls;
  switch (x.what) {
    case kind::ball:
      return placed(std::make_shared<fcl::Sphered>(x.radius), x.at[0], {});
    case kind::obb:
      return placed(std::make_shared<fcl::Boxd>(convert(x.extent * 2)), x.at[0], x.turn);
    case kind::capsule:
      return along_z<fcl::Capsuled>(x);
    case kind::cylinder:
      return along_z<fcl::Cylinderd>(x);
    case kind::cone:
      return along_z<fcl::Coned>(x);
    case kind::triangle:
      // `collide` takes a lone triangle only as a hull or a mesh.
      return placed(hull_of({x.at.begin(), x.at.end()}), {}, {});
    default:
      if (!hulls.contains(x.outline)) hulls[x.outline] = hull_of(*x.outline);
      return placed(hulls[x.outline], x.at[0], x.turn);
  }
}

struct pair {
  body a, b;
};

/// One result serves every call, so that FCL need not allocate.
struct collider {
  fcl::CollisionRequestd request;
  fcl::CollisionResultd result{};

  bool operator()(const pair& x) {
    result.clear();
    return fcl::collide(x.a.geometry.get(), x.a.transform, x.b.geometry.get(), x.b.transform,
                        request, result) > 0;
  }
};

struct measurer {
  fcl::DistanceRequestd request;

  answer operator()(const pair& x) const {
    fcl::DistanceResultd result;
    const double gap = fcl::distance(x.a.geometry.get(), x.a.transform, x.b.geometry.get(),
                                     x.b.transform, request, result);
    return {gap <= 0, std::max(gap, 0.0)};
  }
};

void compete(const contest& in, const trials& cases, entries& out) {
  // Of shapes with faces, only two boxes get more than one point.
  const bool boxes = in.a == kind::obb && in.b == kind::obb;
  if (in.asks == query::manifold && has_two_faces(in) && !boxes) return;
  const auto pairs =
      each_of(cases, [](const trial& x) { return pair{body_of(x.a), body_of(x.b)}; });
  for (const auto solver : {fcl::GST_LIBCCD, fcl::GST_INDEP}) {
    // libccd can loop for ever on two triangles that just touch.
    if (solver == fcl::GST_LIBCCD && in.a == kind::triangle && in.b == kind::triangle &&
        cases[0].is_tie)
      continue;
    collider collide{
        fcl::CollisionRequestd{in.asks == query::manifold ? 4U : 1U, in.asks != query::intersects}};
    measurer measure{fcl::DistanceRequestd{}};
    collide.request.gjk_solver_type = measure.request.gjk_solver_type = solver;
    out.push_back(in.asks == query::distance ? timed("FCL", pairs, measure)
                                             : timed("FCL", pairs, collide));
  }
}

[[maybe_unused]] const bool registered = (enter_peer({"solid", "convex", "curved"}, compete), true);

}  // namespace
}  // namespace bench
