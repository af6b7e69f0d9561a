// What derives from the field lists: equality, hashing, translation and casts.
#include <graze/rational.hpp>
#include <graze/scalar/plain.hpp>

#include <cmath>
#include <functional>
#include <tuple>

#include "every_scalar.hpp"
#include "linear/reference.hpp"

namespace graze::reference {
namespace {

using shape_tests::tour;

static_assert(tour<fixed64, d2>::frames());
static_assert(tour<fixed64, d2>::boxes_and_balls());
static_assert(tour<fixed64, d2>::lines_and_planes());
static_assert(tour<fixed64, d2>::wrappers());

TEST(EveryScalar, MakesTheTour) {
  EXPECT_TRUE((tour<fixed32, d3>::everything()));
  EXPECT_TRUE((tour<double, d2>::everything()));
  EXPECT_TRUE((tour<rational, d2>::everything()));
  EXPECT_TRUE((tour<plain<float>, d3>::everything()));
}

/// One of each type, with p as a stored place.
template <Scalar S>
auto one_of_each(const vec<S, d2>& p) {
  using V = vec<S, d2>;
  const V up{S{0}, S{1}}, right{S{1}, S{0}};
  const rotation<S, d2> q{S{1}, S{1}};
  const ball round{p, S{2}};
  return std::tuple{pose{p, q},
                    anchor{pose{p, q}, up},
                    point{p},
                    segment{p, p + up},
                    ray{p, up},
                    triangle{p, p + up, p + right},
                    aabb<S, d2>::from_min_max(p, p + up),
                    round,
                    obb{p, q, up + right},
                    capsule{p, p + up, S{1}},
                    centered_capsule{p, up, S{2}, S{1}},
                    half_space<S, d2>{p, up},
                    orthographic_frustum(pose{p, q}, S{1}, S{1}, S{2}),
                    convex<S, d2>{p, p + up, p + right},
                    posed{p, q, point{up}},
                    expanded{round, S{1}}};
}

template <class T>
void check_value(const T& zero, const T& negative_zero, const T& moved) {
  const std::hash<T> hash;
  EXPECT_TRUE(zero == negative_zero && hash(zero) == hash(negative_zero)) << T::name;
  EXPECT_TRUE(zero != moved && hash(zero) != hash(moved)) << T::name;
  EXPECT_TRUE(translated(zero, {3, 4}) == moved &&
              try_translated(zero, {infinite, 0}).error() == errc::not_finite)
      << T::name;
}

TEST(Value, EveryTypeComparesHashesMovesAndCasts) {
  const auto zero = one_of_each(vec{0.0, 0.0});
  const auto negative_zero = one_of_each(vec{-0.0, -0.0});
  const auto moved = one_of_each(vec{3.0, 4.0});
  const auto fixed_ones = one_of_each(V2{3, 4});
  const auto check = [&]<class T>(const T& x) {
    check_value(std::get<T>(zero), std::get<T>(negative_zero), x);
    using cast = typename T::template with_scalar<fixed64>;
    EXPECT_TRUE(scalar_cast<fixed64>(x) == std::get<cast>(fixed_ones)) << T::name;
  };
  std::apply([&](const auto&... x) { (check(x), ...); }, moved);
}

TEST(Value, EqualityIsStructural) {
  const segment<fixed64, d2> line{{}, {1, 0}};
  EXPECT_TRUE(line != line.reversed());
  EXPECT_TRUE((obb<fixed64, d2>{{}, {1, 0}, {1, 1}} != obb<fixed64, d2>{{}, {-1, 0}, {1, 1}}));
  const V2 a{}, b{1, 0}, c{0, 1};
  EXPECT_TRUE((convex<fixed64, d2>{a, b, c} != convex<fixed64, d2>{a, b, c, c}));
}

TEST(Value, CastChecksWhatRoundingLeaves) {
  using V = vec<double, d2>;
  const auto error = [](const auto& x) { return try_scalar_cast<fixed64>(x).error(); };
  const double step = 0x1p-32;
  EXPECT_EQ(scalar_cast<fixed64>(V{step * 1.5, step * 2.5}), (V2{raw(2), raw(2)}));
  EXPECT_EQ(error(V{0, not_a_number}), errc::not_finite);
  EXPECT_EQ(error(ball{V{}, 0x1p31}), errc::out_of_range);
  EXPECT_EQ(error(rotation<double, d2>{step / 2, 0}), errc::zero_rotation);
  EXPECT_EQ(error(obb{V{}, {}, V{1, step / 2}}), errc::zero_size);
  EXPECT_EQ(error(half_space<double, d2>{{}, {step / 2, 0}}), errc::zero_direction);
  EXPECT_EQ(error(convex<double, d2>{
                {0, 0}, {1, 0.75 * step}, {2, 1.5 * step}, {3, 2.25 * step}, {0, 1}}),
            errc::not_convex);
  const centered_capsule slanted{V2{}, V2{fixed64{0.6}, fixed64{0.8}}, fixed64{1}, fixed64{1}};
  EXPECT_EQ(try_scalar_cast<double>(slanted).error(), errc::not_unit);
}

TEST(Value, TranslationIsExactOrRefused) {
  const segment<fixed64, d2> line{{lowest, 0}, {0, 0}};
  EXPECT_EQ(translated(line, {highest, 0}).a(), (V2{raw(-1), 0}));
  EXPECT_EQ(try_translated(line, {raw(-1), 0}).error(), errc::out_of_range);
  const point spot{vec{0x1p53, 1e308}};
  EXPECT_EQ(translated(spot, {1, 0}), spot);
  EXPECT_EQ(try_translated(spot, {0, 1e308}).error(), errc::out_of_range);
}

TEST(Wrappers, KeepTheirPartsApart) {
  using round = ball<fixed64, d2>;
  const expanded big{round{{}, highest}, highest};
  EXPECT_TRUE(big.core().radius == highest && big.core().margin == highest);
  EXPECT_EQ(expanded<round>::try_make(big.shape(), raw(-1)).error(), errc::negative_size);
  const point origin{vec{0.0, 0.0}};
  using spot = point<double, d2>;
  EXPECT_EQ(expanded<spot>::try_make(origin, infinite).error(), errc::not_finite);
  EXPECT_EQ(posed<spot>::try_make({infinite, 0}, {}, origin).error(), errc::not_finite);

  const pose inner{V2{1, 2}, R2{1, 1}}, outer{V2{highest, 0}, R2{0, 1}};
  const auto frames = posed{outer, posed{inner, big}}.core().frames;
  EXPECT_TRUE(frames[0] == inner && frames[1] == outer);
  static_assert(!Posable<posed<obb<fixed64, d2>>> && !Expandable<posed<expanded<round>>>);
}

}  // namespace
}  // namespace graze::reference
