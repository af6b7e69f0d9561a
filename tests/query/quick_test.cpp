// The searches in doubles against the exact ones, which share no algorithm with them.
#include <array>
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
namespace quick = detail::quick;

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
    // The searches in doubles decline a rotation whose norm is far below 1.
    S& large = parts[static_cast<std::size_t>(roll_.between(0, D::size == 2 ? 1 : 3))];
    if (kind_ == spread::general) large = (abs(large) + 1) * half;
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

/// How often each search answered.
struct answers {
  int decisions = 0, distances = 0, contacts = 0, hits = 0;
};

template <Dimension D>
void compare_measurements(const core_pair<S, D>& cores, const core_pair<S, D>& exact,
                          answers& seen) {
  if (const auto known = quick::distance(cores)) {
    ++seen.distances;
    EXPECT_EQ(*known, exact_distance(exact).value);
  }
  if (std::optional<contact_point<S, D>> known, truth; quick::contact(cores, known)) {
    seen.contacts += known ? 1 : 0;
    EXPECT_EQ(detail::core_contact(exact, {}, truth), errc{});
    EXPECT_EQ(known, truth);
  }
  // In 3D only the way out is quick, and the corners are found from it.
  std::optional<contact_manifold<S, D>> known, truth;
  EXPECT_EQ(detail::core_manifold(cores, {}, known), detail::core_manifold(exact, {}, truth));
  EXPECT_EQ(known, truth);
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

    if (const auto known = quick::overlap(cores)) {
      ++seen.decisions;
      for (const bool strict : {false, true}) {
        detail::simplex_pair members;
        EXPECT_EQ(*known, detail::cores_meet(exact, strict, members));
      }
    }
    compare_measurements(cores, exact, seen);
    seen.hits += quick::first_touch(cores, true).kind == quick::course::hits ? 1 : 0;
    const bool strict = i % 3 == 0, bounded = i % 5 != 0;
    EXPECT_EQ(detail::cast_cores(cores, strict, bounded),
              detail::cast_cores(exact, strict, bounded));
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

TEST(Quick, AgreesWithTheExactSearchIn2D) { expect_agreement<d2>(); }
TEST(Quick, AgreesWithTheExactSearchIn3D) { expect_agreement<d3>(); }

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

TEST(Quick, FormulasAgreeWithTheExactSearchIn2D) { expect_formulas_agree<d2>(); }
TEST(Quick, FormulasAgreeWithTheExactSearchIn3D) { expect_formulas_agree<d3>(); }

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

// In doubles the gap is rounding error, with a direction of its own.
TEST(Quick, ACoreThatEndsOnAnEdgeHasNoGap) {
  const centered_capsule<S, d3> rod{v(half, half, half), rotation<S, d3>{1, 1, 1, -1}, 1, half};
  const obb<S, d3> crate{v(-3 * half, half, -1), {0, -1, 1, 1}, v(3 * half, half, 3 * half)};
  EXPECT_EQ(contact(rod, crate)->depth, half);
}

}  // namespace
}  // namespace graze::worked
