// The closed forms of contacts against the exact search, which shares no algorithm with them.
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common.hpp"
#include "support/dice.hpp"

namespace graze::worked {
namespace {

enum class regime : unsigned char {
  general,
  /// Sizes from 2^-20 to 2^24, at up to 2^29 from zero.
  full_range,
  /// Halves, and quarter turns: shapes rest on each other, and features tie.
  lattice,
  /// The least radius that touches, and one step to each side.
  boundary,
};

template <Scalar T, Dimension D>
class shape_dice {
 public:
  using V = vec<T, D>;

  explicit shape_dice(regime kind) : kind_(kind) {}

  /// The next shapes have another size and place.
  void move_on() {
    if (kind_ != regime::full_range) return;
    power_ = roll_.between(-20, 24);
    const int away = std::min(power_ + roll_.between(0, 10), 29);
    middle_ = detail::make_vec<D>([&](std::size_t) { return roll_.sized<T>(away); });
  }

  V offset() {
    return detail::make_vec<D>([&](std::size_t) { return number(power_ + 1); });
  }
  V place() { return middle_ + offset(); }
  V sizes() {
    return detail::make_vec<D>([&](std::size_t) { return length(); });
  }
  T length() { return detail::magnitude(number(power_)) + static_cast<T>(std::ldexp(0.5, power_)); }

  rotation<T, D> turn() {
    typename rotation<T, D>::component_array parts;
    for (T& part : parts)
      part = kind_ == regime::lattice ? static_cast<T>(roll_.between(-1, 1)) : number(0);
    return rotation<T, D>::try_from_components(parts).value_or({});
  }

  convex<T, D> hull() {
    std::vector<V> points(static_cast<std::size_t>(roll_.between(4, 20)));
    for (V& p : points) p = offset();
    return convex_hull(points);
  }

 private:
  T number(int power) {
    return kind_ == regime::lattice ? static_cast<T>(0.5 * roll_.between(-2 << power, 2 << power))
                                    : roll_.sized<T>(power);
  }

  reference::dice roll_;
  regime kind_;
  int power_ = 0;
  V middle_{};
};

/// Of the pairs that touch, how many there were and how many a closed form answered.
struct tally {
  int touching = 0, answered = 0;
};

template <class A, class B, class Answer, class Engine>
void compare(const A& a, const B& b, const scalar_of<A>& margin, std::optional<Answer> truth,
             const Engine& engine, tally& seen) {
  if constexpr (detail::HasClosedContact<A, B, Answer> || detail::HasClosedContact<B, A, Answer>) {
    const auto first = a.core(), second = b.core();
    EXPECT_EQ(engine({.a = &first, .b = &second, .exact_only = true, .margin = margin}, {}, truth),
              errc{});
    const bool is_known = detail::IsTestedFirst<A, B> && margin == scalar_of<A>{0};
    if (is_known && !truth) return;
    std::optional<Answer> found;
    const bool is_answered = detail::closed_contact(a, b, {margin, is_known}, found);
    EXPECT_EQ(found, is_answered ? truth : std::nullopt);
    seen.touching += truth ? 1 : 0;
    seen.answered += truth && is_answered ? 1 : 0;
  }
}

template <class A, class B>
void compare_queries(const A& a, const B& b, const scalar_of<A>& margin, tally& seen) {
  using T = scalar_of<A>;
  using D = dimension_of<A>;
  compare(a, b, T{0}, std::optional<parting<T, D>>{}, detail::core_separation<T, D>, seen);
  compare(a, b, T{0}, std::optional<contact_for<A>>{}, detail::core_contact<T, D>, seen);
  for (const T& within : {T{0}, margin})
    compare(a, b, within, std::optional<manifold_for<A>>{}, detail::core_manifold<T, D>, seen);
}

template <Scalar T>
T stepped(T x, int by) {
  if constexpr (std::floating_point<T>) {
    return by == 0 ? x : std::nextafter(x, static_cast<T>(by) * std::numeric_limits<T>::max());
  } else {
    return x + T::from_raw(by);
  }
}

/// `make(radius)` gives the second shape.
template <class A, class Make>
void compare_pair(const A& a, const Make& make, scalar_of<A> radius, regime kind, int round,
                  tally& seen) {
  using T = scalar_of<A>;
  const T margin = radius;
  if (const T gap = distance(a, make(T{0})); kind == regime::boundary && gap > T{0})
    radius = stepped(gap, round % 3 - 1);
  const auto b = make(radius);
  const auto first = a.core(), second = b.core();
  EXPECT_EQ(distance(a, b), detail::core_distance(first, second, false));
  if (round % 2 == 0) return compare_queries(a, b, margin, seen);
  compare_queries(b, a, margin, seen);
}

/// On the boundary, the second has moved out by its depth, give or take a step.
template <Scalar T>
void compare_triangles(const triangle<T, d3>& a, const triangle<T, d3>& b, regime kind, int round,
                       tally& seen) {
  compare_queries(a, b, T{0}, seen);
  if (const auto found = separation(a, b); found && kind == regime::boundary) {
    tally aside;
    compare_queries(translated(b, found->normal * stepped(found->depth, round % 3 - 1)), a, T{0},
                    aside);
  }
}

template <Scalar T, Dimension D>
std::map<std::string, tally> compare_all(regime kind, int rounds) {
  shape_dice<T, D> roll{kind};
  std::map<std::string, tally> seen;
  for (int i = 0; i < rounds && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    roll.move_on();
    const auto at = roll.place(), center = roll.place(), end = roll.place(), size = roll.sizes();
    const auto round = [&](T radius) { return ball{center, radius}; };
    const auto against = [&](const std::string& name, const auto& a, const auto& make) {
      SCOPED_TRACE(name);
      compare_pair(a, make, roll.length(), kind, i, seen[name]);
    };
    const capsule rod{at, roll.place(), roll.length()};
    const auto hull = roll.hull();
    against("ball", ball{at, roll.length()}, round);
    against("capsule", rod, round);
    against("capsules", rod, [&](T radius) { return capsule{center, end, radius}; });
    against("aabb", aabb<T, D>::from_min_max(at - size, at + size), round);
    against("obb", obb<T, D>{at, roll.turn(), size}, round);
    against("upright obb", obb<T, D>{at, {}, size}, round);
    against("posed hull", posed{at, roll.turn(), hull.view()}, round);
    against("hull", hull.view(), [&, p = roll.offset()](T radius) { return ball{p, radius}; });
    if constexpr (D::size == 3) {
      const auto last = roll.place();
      against("triangle", triangle{at, end, last}, round);
      const triangle sail{center, roll.place(), roll.place()};
      compare_triangles(triangle{at, end, last}, sail, kind, i, seen["triangles"]);
      against("floor", triangle<T, D>{at, {end.x, at.y, end.z}, {last.x, at.y, last.z}}, round);
    }
  }
  return seen;
}

/// The least percentage of each pair's contacts that must be answered, in each regime.
template <Scalar T, Dimension D>
void expect_agreement(const std::array<int, 4>& floors) {
  constexpr int rounds = 90;
  for (std::size_t k = 0; k < floors.size(); ++k) {
    SCOPED_TRACE(k);
    for (const auto& [name, own] : compare_all<T, D>(static_cast<regime>(k), rounds)) {
      EXPECT_GT(own.touching, rounds / 6) << name;
      EXPECT_GE(100 * own.answered, floors[k] * own.touching) << name;
    }
  }
}

TEST(ClosedContact, AgreesWithTheExactSearchIn2D) { expect_agreement<S, d2>({60, 40, 40, 60}); }
TEST(ClosedContact, AgreesWithTheExactSearchIn3D) { expect_agreement<S, d3>({90, 50, 40, 90}); }

// From afar, a thin hull's nearest point is often not on the facet that the centre is highest
// above.
TEST(ClosedContact, RefutesAProposalOnTheWrongFacet) {
  shape_dice<S, d3> roll{regime::general};
  tally seen;
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    std::vector<V3> points(12);
    for (V3& p : points) p = roll.offset(), p.y = p.y / 8;
    const auto hull = convex_hull(points);
    compare(hull.view(), ball{roll.offset() * S{4}, S{20}}, S{0}, std::optional<parting<S, d3>>{},
            detail::core_separation<S, d3>, seen);
  }
  EXPECT_GT(seen.answered, 150);
  EXPECT_LT(seen.answered, seen.touching - 10);
}

// No enclosure rounds to a floating-point zero or near one, so more is left to the engine.
TEST(ClosedContact, AgreesInFloat) { expect_agreement<float, d3>({75, 80, 15, 10}); }
TEST(ClosedContact, AgreesInDouble) { expect_agreement<double, d3>({75, 80, 15, 0}); }

}  // namespace
}  // namespace graze::worked
