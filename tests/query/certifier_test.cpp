// Proposals and enclosures against the exact search, which shares no algorithm with them.
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <tuple>
#include <vector>

#include "common.hpp"
#include "support/dice.hpp"

namespace graze::worked {
namespace {

using detail::core;
using detail::core_pair;

enum class spread : unsigned char { general, lattice, near_lattice };

template <Dimension D>
class pair_dice {
 public:
  using V = vec<S, D>;

  explicit pair_dice(spread kind) : kind_(kind) {}

  /// Within ±2^power.
  V place(int power) {
    return detail::make_vec<D>([&](std::size_t) { return number(power); });
  }

  /// One of each shape that has a formula beside a ball.
  auto simple_shapes() {
    const V at = place(0);
    const V size = detail::make_vec<D>([&](std::size_t) { return length(); });
    return std::tuple{point{at},
                      ball{at, length()},
                      segment{at, place(1)},
                      capsule{at, place(1), half},
                      box(at - size, at + size),
                      obb<S, D>{at, turn(), size},
                      triangle{at, place(1), place(1)}};
  }

  /// It may point into `kept`.
  core<S, D> shape(std::optional<convex<S, D>>& kept) {
    const V at = place(0);
    const V size = detail::make_vec<D>([&](std::size_t) { return length(); });
    switch (roll_.between(0, 7)) {
      case 0:
        return ball{at, length()}.core();
      case 1:
        return capsule{at, at + place(1), half}.core();
      case 2:
        return triangle{place(1), place(1), place(1)}.core();
      case 3:
        return box(at - size, at + size).core();
      case 4:
        return centered_capsule<S, D>{at, turn(), length(), half}.core();
      case 5: {
        std::vector<V> points(roll_.one_in(8) ? 400 : 8);
        for (V& p : points) p = place(0);
        auto out = kept.emplace(convex_hull(points)).core();
        out.place_in({at, turn()});
        return out;
      }
      default:
        return obb<S, D>{at, turn(), size}.core();
    }
  }

 private:
  S number(int power) {
    if (kind_ == spread::general) return roll_.sized<S>(power);
    const S whole = half * roll_.between(-2 << power, 2 << power);
    return kind_ == spread::lattice ? whole : whole + raw * roll_.between(-1, 1);
  }

  S length() { return abs(number(0)) + half; }

  rotation<S, D> turn() {
    typename rotation<S, D>::component_array parts;
    for (S& part : parts) part = kind_ == spread::general ? number(0) : S{roll_.between(-1, 1)};
    return rotation<S, D>::try_from_components(parts).value_or({});
  }

  reference::dice roll_;
  spread kind_;
};

template <Dimension D>
measured<S> exact_distance(const core_pair<S, D>& exact) {
  detail::nearest_face<S, D> face{*exact.a, *exact.b};
  face.apart = detail::find_depth_sign(exact, face.members = {}) < 0;
  return face.length(false);
}

/// How often a query was answered without the exact search.
struct answers {
  int decisions = 0, distances = 0, contacts = 0, hits = 0;
};

/// Whether `ask(cores)` went without the exact search. Its answer must be `truth`.
template <Dimension D, class Ask, class Answer>
bool is_certified(core_pair<S, D> cores, const Ask& ask, const Answer& truth) {
  warm_start fresh;
  cores.warm = fresh.restarted();
  EXPECT_EQ(ask(cores), truth);
  return fresh.stage() != settled_by::search;
}

template <Dimension D>
void compare_measurements(const core_pair<S, D>& cores, const core_pair<S, D>& exact,
                          answers& seen) {
  if (measured<S> known; detail::certify_distance(cores, known)) {
    ++seen.distances;
    EXPECT_EQ(known, exact_distance(exact));
  }
  const auto touch = [](const core_pair<S, D>& pair) {
    std::optional<contact_point<S, D>> out;
    EXPECT_EQ(detail::core_contact(pair, {}, out), errc{});
    return out;
  };
  const auto truth = touch(exact);
  seen.contacts += is_certified(cores, touch, truth) && truth ? 1 : 0;
  for (const S margin : {S{0}, half}) {
    const auto patch = [&](core_pair<S, D> pair) {
      std::optional<contact_manifold<S, D>> out;
      pair.margin = margin;
      EXPECT_EQ(detail::core_manifold(pair, {}, out), errc{});
      return out;
    };
    EXPECT_EQ(patch(cores), patch(exact));
  }
}

template <Dimension D>
answers compare_with_exact(spread kind, int count) {
  pair_dice<D> roll{kind};
  answers seen;
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    std::optional<convex<S, D>> first, second;
    const auto a = roll.shape(first);
    auto b = roll.shape(second);
    // Every other pair starts apart, and moves back.
    const auto away = i % 2 == 0 ? vec<S, D>{} : roll.place(2);
    b.shift = b.frame_count == 0 ? &away : nullptr;
    b.frames[1] =
        b.frame_count == 0 ? b.frames[1] : pose{b.origin() + away, b.frames[1].rotation()};
    const core_pair<S, D> cores{&a, &b, {{}, away + roll.place(0)}};
    auto exact = cores;
    exact.exact_only = true;

    if (const int known = detail::clearance_by_gjk(cores)) {
      ++seen.decisions;
      for (const bool strict : {false, true}) {
        detail::simplex_pair members;
        EXPECT_EQ(known < 0, detail::cores_meet(exact, strict, members));
      }
    }
    compare_measurements(cores, exact, seen);
    const bool strict = i % 3 == 0, bounded = i % 5 != 0;
    const auto cast = [&](const core_pair<S, D>& pair) {
      return detail::cast_cores(pair, strict, bounded);
    };
    const auto truth = cast(exact);
    seen.hits += is_certified(cores, cast, truth) && truth && !truth->started_inside ? 1 : 0;
  }
  return seen;
}

template <Dimension D>
void expect_agreement() {
  const answers general = compare_with_exact<D>(spread::general, 500);
  EXPECT_GT(general.decisions, 490);
  EXPECT_GT(general.distances, 490);
  EXPECT_GT(general.contacts, 150);
  EXPECT_GT(general.hits, 50);
  for (const spread kind : {spread::lattice, spread::near_lattice}) {
    const answers tied = compare_with_exact<D>(kind, 1500);
    EXPECT_GT(tied.contacts, 150);
    EXPECT_GT(tied.hits, 100);
  }
}

TEST(Certifier, AgreesWithTheExactSearchIn2D) { expect_agreement<d2>(); }
TEST(Certifier, AgreesWithTheExactSearchIn3D) { expect_agreement<d3>(); }

template <class A, class B>
int compare_formulas(const A& a, const B& b) {
  using D = dimension_of<A>;
  const auto first = a.core();
  const auto second = b.core();
  const core_pair<S, D> exact{.a = &first, .b = &second, .exact_only = true};
  EXPECT_EQ(distance(a, b), exact_distance(exact));
  std::optional<contact_point<S, D>> touch;
  std::optional<contact_manifold<S, D>> patch;
  EXPECT_EQ(detail::core_contact(exact, {}, touch), detail::core_manifold(exact, {}, patch));
  EXPECT_EQ(contact(a, b), touch);
  EXPECT_EQ(manifold(a, b), patch);
  return touch ? 1 : 0;
}

template <Dimension D>
void expect_formulas_agree() {
  int touches = 0;
  for (const spread kind : {spread::general, spread::lattice, spread::near_lattice}) {
    pair_dice<D> roll{kind};
    for (int i = 0; i < 200 && !testing::Test::HasFailure(); ++i) {
      const auto shapes = roll.simple_shapes();
      const auto probe = translated(std::get<1>(roll.simple_shapes()), roll.place(1));
      std::apply([&](const auto&... x) { touches += (compare_formulas(x, probe) + ...); }, shapes);
      touches += compare_formulas(probe, std::get<5>(shapes));
      touches += compare_formulas(std::get<3>(shapes), std::get<3>(roll.simple_shapes()));
    }
  }
  EXPECT_GT(touches, 1000);
}

TEST(Certifier, FormulasAgreeWithTheExactSearchIn2D) { expect_formulas_agree<d2>(); }
TEST(Certifier, FormulasAgreeWithTheExactSearchIn3D) { expect_formulas_agree<d3>(); }

/// Whether they touch.
template <class A, class B>
bool compare_warm(const A& a, const B& b, warm_start& warm, int query) {
  const auto same = [&](const auto& ask) { EXPECT_EQ(ask(warm), ask()); };
  if (query % 5 == 0) same([&](auto&... kept) { return intersects(a, b, kept...); });
  if (query % 5 == 1) same([&](auto&... kept) { return penetrates(a, b, kept...); });
  if (query % 5 == 2) same([&](auto&... kept) { return distance(a, b, kept...); });
  if (query % 5 == 3) same([&](auto&... kept) { return contact(a, b, kept...); });
  if (query % 5 == 4) same([&](auto&... kept) { return manifold(a, b, kept...); });
  return intersects(a, b);
}

/// Each pair begins with what the last one left, which may have had more vertices or axes.
template <Dimension D>
void expect_warm_agrees(pair_dice<D>& roll, warm_start& warm, int round, int& touches) {
  std::array<std::vector<vec<S, D>>, 2> points;
  for (auto& own : points) {
    own.resize(round % 7 == 0 ? 300 : static_cast<std::size_t>(1 + round % 11));
    for (auto& p : own) p = roll.place(0);
  }
  const auto first = convex_hull(points[0]), second = convex_hull(points[1]);
  const auto crate = std::get<5>(roll.simple_shapes());
  const auto from = roll.place(1), step = roll.place(0) / S{8};
  for (int frame = 0; frame < 10; ++frame) {
    const posed moved{from + step * S{frame}, crate.rotation(), second.view()};
    const int query = round % 2 == 0 ? round : frame;
    const bool hit = round % 3 == 0 ? compare_warm(moved, expanded{crate, half}, warm, query)
                                    : compare_warm(first, moved, warm, query);
    touches += hit ? 1 : 0;
  }
}

TEST(WarmStart, NeverChangesAnAnswer) {
  warm_start warm;
  int touches = 0, kept = 0;
  for (const spread kind : {spread::general, spread::lattice, spread::near_lattice}) {
    pair_dice<d2> flat{kind};
    pair_dice<d3> solid{kind};
    for (int i = 0; i < 150 && !testing::Test::HasFailure(); ++i) {
      SCOPED_TRACE(i);
      expect_warm_agrees(flat, warm, i, touches);
      expect_warm_agrees(solid, warm, i, touches);
      kept += warm.last.size > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(touches, 1500);
  EXPECT_LT(touches, 7500);
  EXPECT_GT(kept, 150);
}

/// How often a contact's facet was kept for the next frame, and how often it then spared GJK.
struct resumptions {
  int kept = 0, used = 0;
};

/// `b` is backed out until it is shallow. It then wanders by steps of its depth's size and more, so
/// that the last facet often still bounds both shapes, and is no longer the nearest.
template <Dimension D, class A, class B>
void follow_shallow(pair_dice<D>& roll, const A& a, const B& b, int round, warm_start& warm,
                    resumptions& seen) {
  const auto deep = separation(a, b);
  if (!deep) return;
  const S depth = S{1} / (4 << round % 8);
  auto place = deep->normal * (deep->depth - depth);
  for (int frame = 0; frame < 8; ++frame) {
    place = place + roll.place(frame % 4 == 3 ? 2 : 0) * depth / S{2};
    const auto moved = translated(b, place);
    const speculative within{frame % 2 == 0 ? half : S{0}};
    const auto truth = manifold(a, moved, within);
    warm.last.size = 0;
    warm.last.facet.wait = warm.last.facet.pause = 0;
    ASSERT_EQ(manifold(a, moved, warm, within), truth);
    seen.kept += warm.last.facet.numbering[0] != 0 ? 1 : 0;
    seen.used += truth && warm.last.size == 0 ? 1 : 0;
    ASSERT_EQ(contact(a, moved, warm), contact(a, moved));
  }
}

/// Each pair begins with another's facet.
template <Dimension D>
void expect_facets_resume(spread kind) {
  pair_dice<D> roll{kind};
  warm_start warm;
  resumptions boxes, others;
  for (int i = 0; i < 150 && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const auto first = roll.simple_shapes(), second = roll.simple_shapes();
    const auto hull =
        convex_hull(std::vector{roll.place(1), roll.place(1), roll.place(1), roll.place(1)});
    follow_shallow(roll, std::get<5>(first), std::get<5>(second), i, warm, boxes);
    follow_shallow(roll, std::get<4>(first), std::get<5>(second), i, warm, boxes);
    follow_shallow(roll, std::get<6>(first), std::get<4>(second), i, warm, others);
    follow_shallow(roll, hull.view(), std::get<6>(second), i, warm, others);
    follow_shallow(roll, hull.view(), std::get<5>(second), i, warm, others);
  }
  // On a lattice, many faces are flush.
  const int floor = kind == spread::general ? 500 : 150;
  EXPECT_GT(boxes.kept, floor);
  EXPECT_GT(others.used, floor);
}

TEST(WarmStart, ResumesFromTheLastFacet) {
  for (const spread kind : {spread::general, spread::lattice, spread::near_lattice}) {
    expect_facets_resume<d2>(kind);
    expect_facets_resume<d3>(kind);
  }
}

TEST(WarmStart, TriesAFacetThatKeepsChangingSeldomAndASteadyOneAgain) {
  const auto ground = box(v(-9, -1, -9), v(9, 0, 9));
  const auto crate = [](S tilt, S x) {
    return obb{v(x, 1, 0), rotation<S, d3>{S{1}, tilt, S{0}, tilt / 2}, v(1, 1, 1)};
  };
  warm_start warm;
  int kept = 0;
  for (int frame = 0; frame < 200; ++frame) {
    // On the ground, and against its side.
    const auto moved =
        frame % 2 == 0 ? crate(half / 64, 0) : translated(crate(half / 64, 10), v(0, -1, 0));
    ASSERT_EQ(manifold(ground, moved, warm), manifold(ground, moved));
    kept += warm.last.facet.numbering[0] != 0 ? 1 : 0;
  }
  EXPECT_GT(kept, 0);
  EXPECT_LT(kept, 20);
  for (int frame = 0; frame < 40; ++frame) ASSERT_TRUE(manifold(ground, crate(half / 64, 0), warm));
  EXPECT_NE(warm.last.facet.numbering[0], 0);
  EXPECT_EQ(warm.last.facet.pause, 0);
}

/// Boxes as a solver leaves them: a hair deep, and parallel to within 2^-10 to 2^-32.
TEST(Certifier, SettlesRestingBoxesInEnclosures) {
  reference::dice roll;
  std::array<int, 4> stages{};
  const auto resting = [&](const V3& at) {
    const auto hair = [&] { return roll.sized<S>(-roll.between(10, 24)); };
    return obb{at + v(hair(), hair(), hair()), rotation<S, d3>{S{1}, hair(), hair(), hair()},
               v(half, half, half)};
  };
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const auto a = resting({}), b = resting(v(roll.sized<S>(-1), 1 - half / 128, 0));
    const auto first = a.core(), second = b.core();
    std::optional<contact_manifold<S, d3>> truth;
    const core_pair<S, d3> exact{.a = &first, .b = &second, .exact_only = true};
    EXPECT_EQ(detail::core_manifold(exact, {}, truth), errc{});
    warm_start warm;
    EXPECT_EQ(manifold(a, b, warm), truth);
    EXPECT_GE(truth->size, 3U);
    ++stages[static_cast<std::size_t>(warm.stage())];
  }
  EXPECT_GT(stages[0], 210);
  EXPECT_EQ(stages[3], 0);
}

TEST(Certifier, SettlesTiesBetweenBoxesWithoutTheSearch) {
  for (const auto& turn : {rotation<S, d3>{}, rotation<S, d3>{S{1}, S{0}, half, S{0}}}) {
    for (const S height : {S{2}, 2 - half}) {
      warm_start warm;
      const auto found =
          manifold(obb{v(0, 0, 0), turn, v(3, 1, 3)}, obb{v(0, height, 0), turn, v(3, 1, 3)}, warm);
      EXPECT_EQ(found->size, 4U);
      EXPECT_EQ(warm.stage(), settled_by::exact);
    }
  }
}

// Two corners on each side of the platform tie along an axis, and the next axis picks one.
TEST(Certifier, KeepsTheOutermostCornersOnAPlatformsRim) {
  const auto platform = box(v(-1, -1, -1), v(1, 0, 1));
  const obb crate{v(0, half, 0), rotation<S, d3>{S{1}, S{0}, S{2} / S{5}, S{0}}, v(1, 1, 1)};
  const auto found = manifold(platform, crate).value();
  ASSERT_EQ(found.size, 4U);
  int on_x = 0;
  for (const auto& point : found.points()) {
    // The one on +z is furthest along +x, the one on +x along -z, and so on round.
    const V3 p = point.on_a.point();
    const bool is_on_x = abs(p.x) == 1;
    EXPECT_TRUE(is_on_x ? p.x * p.z < 0 : abs(p.z) == 1 && p.x * p.z > 0);
    on_x += is_on_x ? 1 : 0;
  }
  EXPECT_EQ(on_x, 2);
}

TEST(Certifier, AQuaternionMayBeVeryShort) {
  using V = vec<double, d3>;
  const auto measures = [](int power) {
    const double k = std::ldexp(1.0, power);
    const obb crate{V{0, 0, 0}, rotation<double, d3>{7 * k, k, -2 * k, 3 * k}, V{1, 2, 1}};
    const auto found = contact(crate, ball{V{1.25, 0.5, 0.75}, 1.0}).value();
    return std::tuple{found.depth, found.normal, found.on_a.point(), found.on_b.point()};
  };
  for (const int power : {-1070, -600, -460, -140, -110, -90, -30})
    EXPECT_EQ(measures(power), measures(-3)) << power;
}

// In doubles the gap is rounding error, with a direction of its own.
TEST(Certifier, ACoreThatEndsOnAnEdgeHasNoGap) {
  const centered_capsule<S, d3> rod{v(half, half, half), rotation<S, d3>{1, 1, 1, -1}, 1, half};
  const obb<S, d3> crate{v(-3 * half, half, -1), {0, -1, 1, 1}, v(3 * half, half, 3 * half)};
  EXPECT_EQ(contact(rod, crate)->depth, half);
}

}  // namespace
}  // namespace graze::worked
