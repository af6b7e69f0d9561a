// Bullet in float: its dispatcher's algorithm for the pair, found beforehand, and each of its
// detectors and casts alone. Each runs with no margins, so that the shapes are the same sets of
// points, and again with the default margins that its manual advises. The quicker counts.
#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btConvexPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkConvexCast.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btSubSimplexConvexCast.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "harness/contest.hpp"

namespace bench {
namespace {

using shape = std::shared_ptr<btConvexShape>;

struct body {
  shape geometry;
  btTransform transform;
};

struct pair {
  body a, b;
  btVector3 motion;
};

float narrow(double x) { return static_cast<float>(x); }
btVector3 convert(const place& p) { return {narrow(p.x), narrow(p.y), narrow(p.z)}; }

template <class Kind, class... Arguments>
shape make(const Arguments&... arguments) {
  return shape{new Kind(arguments...)};
}

/// The constructors of these take the margin off their sizes, which would round them.
template <class Kind>
shape sized(const place& half, bool keeps_margin) {
  const auto out = std::make_shared<Kind>(convert(half));
  if (keeps_margin) return out;
  out->setMargin(0);
  out->setImplicitShapeDimensions(convert(half));
  return out;
}

body placed(const shape& geometry, const place& center, const quaternion& turn) {
  const auto [w, x, y, z] = turn.unit();
  return {geometry,
          btTransform{btQuaternion{narrow(x), narrow(y), narrow(z), narrow(w)}, convert(center)}};
}

/// Bodies of one form share a shape, as they would in a game.
struct shared_shapes {
  std::map<const void*, shape> hulls;
  std::map<std::array<double, 3>, shape> boxes;
  bool keep_margins = false;
};

body body_of(const figure& x, shared_shapes& shared) {
  auto& [hulls, boxes, keep_margins] = shared;
  const place axis = x.at[0] - x.at[1], middle = (x.at[0] + x.at[1]) * 0.5;
  const float radius = narrow(x.radius), length = narrow(axis.length());
  switch (x.what) {
    case kind::ball:
      return placed(make<btSphereShape>(radius), x.at[0], {});
    case kind::obb: {
      shape& box = boxes[{x.extent.x, x.extent.y, x.extent.z}];
      if (!box) box = sized<btBoxShape>(x.extent, keep_margins);
      return placed(box, x.at[0], x.turn);
    }
    case kind::capsule:
      return placed(make<btCapsuleShapeZ>(radius, length), middle, z_toward(axis));
    case kind::cylinder:
      return placed(sized<btCylinderShapeZ>({x.radius, x.radius, axis.length() / 2}, keep_margins),
                    middle, z_toward(axis));
    case kind::cone:
      return placed(make<btConeShapeZ>(radius, length), middle, z_toward(axis));
    case kind::triangle:
      return placed(make<btTriangleShape>(convert(x.at[0]), convert(x.at[1]), convert(x.at[2])), {},
                    {});
    default:
      if (!hulls.contains(x.outline)) {
        const auto points = each_of(*x.outline, convert);
        hulls[x.outline] = make<btConvexHullShape>(&points[0].x(), static_cast<int>(points.size()));
      }
      return placed(hulls[x.outline], x.at[0], x.turn);
  }
}

answer answer_for(query asks, float gap) {
  return {gap <= 0, asks == query::distance ? std::max(gap, 0.0F) : 0};
}

/// Keeps the least distance, and no manifold.
struct least_gap : btManifoldResult {
  using btManifoldResult::btManifoldResult;
  float gap = BT_LARGE_FLOAT;

  void addContactPoint(const btVector3&, const btVector3&, btScalar depth) override {
    gap = std::min(gap, depth);
  }
};

class dispatched {
 public:
  dispatched(query asks, const pair& sample) : asks_(asks), sample_(sample) {
    first_.setCollisionShape(sample.a.geometry.get());
    second_.setCollisionShape(sample.b.geometry.get());
    const btCollisionObjectWrapper a{
        nullptr, sample.a.geometry.get(), &first_, sample.a.transform, -1, -1};
    const btCollisionObjectWrapper b{
        nullptr, sample.b.geometry.get(), &second_, sample.b.transform, -1, -1};
    algorithm_ = dispatcher_.findAlgorithm(
        &a, &b, nullptr,
        asks == query::distance ? BT_CLOSEST_POINT_ALGORITHMS : BT_CONTACT_POINT_ALGORITHMS);
  }
  dispatched(const dispatched&) = delete;
  ~dispatched() {
    algorithm_->~btCollisionAlgorithm();
    dispatcher_.freeCollisionAlgorithm(algorithm_);
  }

  answer operator()(const pair& x) {
    const btCollisionObjectWrapper a{nullptr, x.a.geometry.get(), &first_, x.a.transform, -1, -1};
    const btCollisionObjectWrapper b{nullptr, x.b.geometry.get(), &second_, x.b.transform, -1, -1};
    least_gap found{&a, &b};
    found.m_closestPointDistanceThreshold = asks_ == query::distance ? 1e15F : 0;
    algorithm_->processCollision(&a, &b, info_, &found);
    return answer_for(asks_, found.gap);
  }

 private:
  query asks_;
  pair sample_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDispatcherInfo info_;
  btCollisionObject first_, second_;
  btCollisionAlgorithm* algorithm_ = nullptr;
};

/// Stands in for the search for a depth, where none is wanted.
struct overlap_flag : btConvexPenetrationDepthSolver {
  bool raised = false;

  bool calcPenDepth(btSimplexSolverInterface&, const btConvexShape*, const btConvexShape*,
                    const btTransform&, const btTransform&, btVector3& axis, btVector3&, btVector3&,
                    btIDebugDraw*) override {
    raised = true;
    axis.setZero();
    return false;
  }
};

answer by_pair_detector(query asks, const pair& x) {
  btVoronoiSimplexSolver simplex;
  overlap_flag overlap;
  btGjkPairDetector detector{x.a.geometry.get(), x.b.geometry.get(), &simplex, &overlap};
  btGjkPairDetector::ClosestPointInput in;
  in.m_transformA = x.a.transform;
  in.m_transformB = x.b.transform;
  if (asks == query::intersects) {
    const float reach =
        x.a.geometry->getMargin() + x.b.geometry->getMargin() + gContactBreakingThreshold;
    in.m_maximumDistanceSquared = reach * reach;
  }
  btPointCollector found;
  detector.getClosestPoints(in, found, nullptr);
  return answer_for(asks, overlap.raised ? 0 : found.m_distance);
}

/// A ball's or a capsule's radius is its margin, which `Distance` leaves out.
answer by_gjk_epa(query asks, const pair& x) {
  const btConvexShape *a = x.a.geometry.get(), *b = x.b.geometry.get();
  const btVector3 guess = x.a.transform.getOrigin() - x.b.transform.getOrigin();
  const float reach = a->getMargin() + b->getMargin();
  btGjkEpaSolver2::sResults found{};
  if ((asks != query::contact || reach > 0) &&
      btGjkEpaSolver2::Distance(a, x.a.transform, b, x.b.transform, guess, found)) {
    return answer_for(asks, found.distance - reach);
  }
  return {asks != query::contact ||
          btGjkEpaSolver2::Penetration(a, x.a.transform, b, x.b.transform, guess, found)};
}

/// Takes every point of a manifold.
struct point_list : btDiscreteCollisionDetectorInterface::Result {
  int count = 0;

  void setShapeIdentifiersA(int, int) override {}
  void setShapeIdentifiersB(int, int) override {}
  void addContactPoint(const btVector3&, const btVector3&, btScalar) override { ++count; }
};

bool by_box_detector(const pair& x) {
  btBoxBoxDetector detector{static_cast<const btBoxShape*>(x.a.geometry.get()),
                            static_cast<const btBoxShape*>(x.b.geometry.get())};
  btBoxBoxDetector::ClosestPointInput in;
  in.m_transformA = x.a.transform;
  in.m_transformB = x.b.transform;
  point_list found;
  detector.getClosestPoints(in, found, nullptr);
  return found.count > 0;
}

template <class Cast>
answer by_cast(const pair& x) {
  btVoronoiSimplexSolver simplex;
  Cast cast{x.a.geometry.get(), x.b.geometry.get(), &simplex};
  const btTransform end{x.a.transform.getBasis(), x.a.transform.getOrigin() + x.motion};
  btConvexCast::CastResult found;
  if (!cast.calcTimeOfImpact(x.a.transform, end, x.b.transform, x.b.transform, found)) return {};
  return {true, found.m_fraction};
}

/// With these the dispatcher clips faces, and gives a whole manifold in one call.
void prepare_faces(const body& x) {
  auto& own = static_cast<btPolyhedralConvexShape&>(*x.geometry);
  if (own.getConvexPolyhedron() == nullptr) own.initializePolyhedralFeatures();
}

void add_ways(const contest& in, const trials& cases, bool keep_margins, entries& out) {
  shared_shapes shared{{}, {}, keep_margins};
  const auto make_body = [&](const figure& x) {
    const body made = body_of(x, shared);
    if (!keep_margins && x.what != kind::ball && x.what != kind::capsule)
      made.geometry->setMargin(0);
    return made;
  };
  const auto pairs = each_of(cases, [&](const trial& x) {
    return pair{make_body(x.a), make_body(x.b), convert(x.motion)};
  });
  const std::string name = std::string{"Bullet"} + (keep_margins ? with_margin : "");
  const auto add = [&](auto call) { out.push_back(timed(name, pairs, std::move(call))); };
  if (in.asks == query::sweep) {
    add(by_cast<btSubsimplexConvexCast>);
    // This one is wrong in a quarter of the cases unless a shape has a margin.
    if (keep_margins || !has_two_faces(in)) add(by_cast<btGjkConvexCast>);
    return;
  }
  const query asks =
      in.asks == query::intersects || in.asks == query::distance ? in.asks : query::contact;
  const bool boxes = in.a == kind::obb && in.b == kind::obb;
  const bool clips = in.asks == query::manifold && has_two_faces(in);
  if (boxes && asks == query::contact) add(by_box_detector);
  if (clips && boxes) return;
  if (clips) {
    for (const pair& x : pairs) prepare_faces(x.a), prepare_faces(x.b);
  }
  add([own = std::make_shared<dispatched>(asks, pairs[0])](const pair& x) { return (*own)(x); });
  if (clips) return;
  add([asks](const pair& x) { return by_gjk_epa(asks, x); });
  // With a search for the depth, this is what the dispatcher runs.
  if (asks != query::contact) add([asks](const pair& x) { return by_pair_detector(asks, x); });
}

void compete(const contest& in, const trials& cases, entries& out) {
  if (is_flat(in.a) || in.asks == query::warm) return;
  for (const bool keep_margins : {false, true}) add_ways(in, cases, keep_margins, out);
}

[[maybe_unused]] const bool registered =
    (enter_peer({"pile", "solid", "convex", "moving", "curved"}, compete), true);

}  // namespace
}  // namespace bench
