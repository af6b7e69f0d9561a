// The overloads that explain mistakes must not hide them from generic code, nor take a sound call.
#include <gtest/gtest.h>

#include <concepts>
#include <iterator>
#include <type_traits>
#include <vector>

#include "mistakes/given.hpp"

namespace {

template <class A, class B>
concept CanIntersect = requires(const A& a, const B& b) { intersects(a, b); };

template <class A, class B>
concept HasClosestPoints = requires(const A& a, const B& b) { closest_points(a, b); };

template <class A, class B>
concept CanAdd = requires(const A& a, const B& b) { a + b; };

constexpr auto intersect = [](const auto& a, const auto& b) -> decltype(intersects(a, b)) {
  return intersects(a, b);
};

using sphere_type = ball<fixed64, d3>;

static_assert(CanIntersect<sphere_type, plane<fixed64, d3>> &&
              !CanIntersect<sphere_type, aabb<double, d3>> &&
              !CanIntersect<sphere_type, ball<fixed64, d2>> && !CanIntersect<V, V>);
static_assert(!std::invocable<decltype(intersect), sphere_type, aabb<double, d3>>);
static_assert(HasClosestPoints<sphere_type, plane<fixed64, d3>> &&
              !HasClosestPoints<plane<fixed64, d3>, plane<fixed64, d3>>);
static_assert(CanAdd<fixed64, int> && !CanAdd<fixed64, double> && !CanAdd<V, vec<float, d3>> &&
              !CanAdd<V, vec<fixed64, d2>>);
static_assert(std::constructible_from<fixed64, double> && !std::is_convertible_v<double, fixed64> &&
              !std::constructible_from<V, double, int, int> &&
              !std::constructible_from<V, vec<double, d3>> &&
              !std::constructible_from<sphere_type, V, double>);

struct tagged_box : aabb<fixed64, d3> {};

TEST(Mistakes, SoundCallsAreLeftAlone) {
  const std::vector<V> points(3);
  EXPECT_EQ(distance(points.begin(), points.end()), 3);
  const tagged_box box{aabb<fixed64, d3>::from_min_max({0, 0, 0}, {2, 2, 2})};
  EXPECT_EQ(abs(overlap_depth(box, box).value.x), 2);
  EXPECT_EQ(fixed64{0.5}, 0.5_fx);
}

}  // namespace
