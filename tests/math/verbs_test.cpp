// The gameplay layer, on bodies of several kinds.
#include <graze/math.hpp>

#include "math/common.hpp"

namespace graze::test::verbs {

using S = fixed64;
using V = vec<S, d2>;
using V3 = vec<S, d3>;

template <class Place, class Turn>
struct actor {
  Place position, velocity;
  Turn rotation;
};

struct host_vector {
  S across, up;
};

/// Keeps its state to itself, and cannot be placed.
class puppet {
 public:
  [[nodiscard]] V where() const { return where_; }
  [[nodiscard]] host_vector speed() const { return speed_; }
  void drive(const V& v) { speed_ = {v.x, v.y}; }

 private:
  V where_{1, 1};
  host_vector speed_{3, -4};
};

}  // namespace graze::test::verbs

template <>
struct graze::adapter<graze::test::verbs::host_vector> {
  static test::verbs::V to_graze(const test::verbs::host_vector& v) { return {v.across, v.up}; }
  static test::verbs::host_vector from_graze(const test::verbs::V& v) { return {v.x, v.y}; }
};

template <>
struct graze::adapter<graze::test::verbs::puppet> {
  static auto position(const test::verbs::puppet& p) { return p.where(); }
  static auto velocity(const test::verbs::puppet& p) { return p.speed(); }
  static void set_velocity(test::verbs::puppet& p, const test::verbs::V& v) { p.drive(v); }
};

namespace graze::test::verbs {
namespace {

using walker = actor<V, yaw<S>>;
using flier = actor<V3, rotation<S, d3>>;

struct mismatched {
  V position;
  V3 velocity;
};

static_assert(PlaceableBody<walker> && TurningBody<walker> && TurningBody<flier>);
static_assert(PlaceableBody<ballistic_state<S, d2>> && !TurningBody<ballistic_state<S, d2>>);
static_assert(MovingBody<puppet> && !PlaceableBody<puppet> && !TurningBody<actor<V3, yaw<S>>>);
static_assert(!MovingBody<const walker> && !MovingBody<const puppet> && !MovingBody<mismatched> &&
              !MovingBody<V> && !MovingBody<int> && !MovingBody<actor<S, S>> && !TurningBody<int>);

constexpr V up{0, 1};
constexpr S tick = S{1} / 64;

/// The velocity of a body at (1, 1), going at (3, -4), after a verb.
template <class Verb>
constexpr V after(const Verb& verb) {
  walker body{{1, 1}, {3, -4}, {}};
  verb(body);
  return body.velocity;
}

static_assert(after([](walker& b) { jump_off(b, up, 5); }) == V{3, 5});

TEST(Verbs, ChangeTheVelocityAsTheySay) {
  EXPECT_EQ(after([](walker& b) { EXPECT_EQ(land(b, up), 4); }), (V{3, 0}));
  EXPECT_EQ(after([](walker& b) { EXPECT_EQ(land(b, -up), 0); }), (V{3, -4}));
  EXPECT_EQ(after([](walker& b) { bounce(b, up); }), (V{3, 4}));
  EXPECT_EQ(after([](walker& b) { bounce(b, up, 0.5_fx); }), (V{3, 2}));
  EXPECT_EQ(after([](walker& b) { dash(b, {-7, 0}, 9); }), (V{-9, 0}));
  EXPECT_EQ(after([](walker& b) { dash(b, {7, 0}, 2); }), (V{3, 0}));
  EXPECT_EQ(after([](walker& b) { knock_back(b, {5, 1}, 6, 7); }), (V{-6, 3}));
  EXPECT_EQ(after([](walker& b) { knock_back(b, {1, 1}, 6); }), (V{3, 6}));
  EXPECT_EQ(after([](walker& b) { leap_to(b, {9, 1}, {0, -10}, 2); }), (V{4, 10}));
  EXPECT_EQ(after([](walker& b) { run_along(b, {1, 0}, -5, 64, tick); }), (V{2, -4}));
  EXPECT_EQ(after([](walker& b) { skid(b, up, 128, tick); }), (V{1, -4}));
  EXPECT_EQ(after([](walker& b) { apply_impulse(b, {4, 4}, 0.25_fx); }), (V{4, -3}));
  EXPECT_EQ(after([](walker& b) { apply_gravity(b, {0, -64}, tick); }), (V{3, -5}));
  EXPECT_TRUE(near(after([](walker& b) { apply_drag(b, graze::log(2_fx), 1); }), V{1.5_fx, -2}));
  EXPECT_EQ(after([](walker& b) { seek(b, {9, 1}, 3, 64, tick); }), (V{3, -3}));
  EXPECT_EQ(after([](walker& b) { flee(b, {1, -9}, 8, 640, 1); }), (V{0, 8}));
  EXPECT_EQ(after([](walker& b) { home_in(b, {9, 1}, 1); }), (V{5, 0}));
}

TEST(Verbs, ReachAdaptedMembersAndAccessors) {
  actor<host_vector, ccw_angle<S>> host{{1, 1}, {3, -4}, {}};
  knock_back(host, host_vector{5, 1}, 6, 7);
  fly(host, {0, -2}, 1);
  EXPECT_EQ(V{host.position}, (V{-5, 2}));
  puppet hidden;
  knock_back(hidden, {5, 1}, 6, 7);
  EXPECT_EQ(V{hidden.speed()}, (V{-6, 3}));
}

TEST(Verbs, AnErrorLeavesTheBodyAsItWas) {
  const V untouched = after([](walker& b) {
    EXPECT_RAISES(zero_direction, dash(b, {}, 1));
    EXPECT_RAISES(negative_size, knock_back(b, {}, -1));
    EXPECT_RAISES(step_not_positive, fly(b, up, 0));
    EXPECT_RAISES(negative_size, face_toward(b, b.position, -1));
    EXPECT_EQ(b.position, (V{1, 1}));
  });
  EXPECT_EQ(untouched, (V{3, -4}));
}

TEST(Verbs, ArrivingStopsOnTheTargetWithoutPassingIt) {
  auto random = seeded(23);
  const auto any = [&](int size) {
    return S::from_raw(static_cast<std::int64_t>(random() >> 32)) * size;
  };
  for (int i = 0; i < 20; ++i) {
    const V3 target{any(20), -any(20), any(20)};
    const S speed = 5 + any(20);
    const S acceleration = 5 + any(60);
    const S dt = S{1} / 20;
    // Braking and speeding up take at most speed/acceleration beyond a run at full speed.
    const S enough = length(target).value / speed + speed / acceleration + 3 * dt;
    flier body{};
    for (S time = 0; time < enough; time += dt) {
      const V3 before = body.velocity;
      arrive(body, target, speed, acceleration, dt);
      fly(body, {}, dt);
      ASSERT_LE(distance(before, body.velocity).value, stepped(acceleration * dt, 1));
      ASSERT_GE(dot(target - body.position, normalize(target)), -1e-7_fx);
    }
    ASSERT_TRUE(near(body.position, target));
    ASSERT_TRUE(near(body.velocity, V3{}));
  }
}

TEST(Verbs, FacingTakesTheStepsThatTheAngleNeeds) {
  const auto steps = [](auto body, const auto& target, const auto& wanted) {
    int count = 0;
    for (; body.rotation != wanted && count < 99; ++count) face_toward(body, target, 0.25_fx);
    const auto settled = body.rotation;
    face_toward(body, body.position, 1);
    EXPECT_EQ(body.rotation, settled);
    return count;
  };
  const V west{-3, 0};
  EXPECT_EQ(steps(walker{}, west, yaw<S>::of(west)), 7);
  EXPECT_EQ(steps(actor<V, ccw_angle<S>>{}, V{-3, -3}, ccw_angle<S>::of({-1, -1})), 10);
  EXPECT_EQ(steps(actor<V, rotation<S, d2>>{}, west, rotation<S, d2>{0, 1}), 13);
  EXPECT_EQ(steps(flier{}, V3{4, 0, 0}, look_rotation(V3{1, 0, 0})), 7);
  flier rolled{};
  face_toward(rolled, {4, 0, 0}, 4, {0, 0, 1});
  EXPECT_EQ(rolled.rotation.apply({0, 1, 2}), (V3{2, 0, 1}));
}

}  // namespace
}  // namespace graze::test::verbs
