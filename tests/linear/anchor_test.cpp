#include <graze/linear/cast.hpp>
#include <graze/rational.hpp>
#include <graze/scalar/plain.hpp>

#include "reference.hpp"

namespace graze::reference {
namespace {

using A2 = anchor<fixed64, d2>;

template <Scalar S, Dimension D>
anchor<S, D> any_anchor(frame_dice<S, D>& roll) {
  const auto small = detail::make_vec<D>([&](std::size_t) { return roll.template sized<S>(-1); });
  return {roll.frame(), roll.vector(), small, roll.one_in(4) ? roll.vector() : vec<S, D>{}};
}

/// Whether p's remainder is the nearest one that brings its other terms to `local`.
template <Scalar S, Dimension D>
testing::AssertionResult holds(const anchor<S, D>& p, const quaternion& local) {
  const quaternion coarse = local_point(anchor<S, D>{{}, p.local(), {}, p.beyond()});
  const exact unit = local_point(anchor<S, D>{{}, {}, {S{1}, S{0}}}).x;
  return is_rounded(p.remainder(), (local - coarse) * (1 / unit));
}

template <Scalar S, Dimension D>
void check_anchors() {
  frame_dice<S, D> roll;
  int far_ones = 0;
  for (int i = 0; i < 300; ++i) {
    const auto p = any_anchor(roll), q = any_anchor(roll);
    ASSERT_TRUE(is_rounded(p.try_point(), exact_of(p)));
    ASSERT_TRUE(is_rounded(detail::in_range(offset_between(p, q)), exact_of(q) - exact_of(p)));

    const quaternion local = to_local(q.frame(), exact_of(p));
    const auto moved = p.try_in_frame(q.frame());
    if (!moved) {
      ASSERT_EQ(moved.error(), errc::out_of_range);
      ASSERT_TRUE(length(local) > 16 * exact_of(std::numeric_limits<S>::max()));
      continue;
    }
    ASSERT_EQ(moved->frame(), q.frame());
    ASSERT_TRUE(is_rounded(moved->local(), local - exact_of(moved->beyond()) * 16));
    ASSERT_TRUE(holds(*moved, local));
    far_ones += moved->beyond() != vec<S, D>{} ? 1 : 0;
  }
  EXPECT_GT(far_ones, 10);
}

TEST(Anchor, MatchesQuaternionAlgebra) {
  check_anchors<fixed64, d3>();
  check_anchors<float, d2>();
}

TEST(Anchor, RemainderBreaksAndMakesTies) {
  const fixed64 half{0.5};
  EXPECT_EQ((A2{{}, {raw(1), raw(2)}, {half, half}}.point()), (V2{raw(2), raw(2)}));
  EXPECT_EQ((A2{{}, {raw(1), raw(2)}, {half - raw(1), half + raw(1)}}.point()),
            (V2{raw(1), raw(3)}));
  EXPECT_EQ((A2{{}, {highest, 0}, {half - raw(1), 0}}.point()), (V2{highest, 0}));
  EXPECT_EQ((A2{{}, {highest, 0}, {half, 0}}.try_point().error()), errc::out_of_range);
}

TEST(Anchor, WorksOutOfRange) {
  const pose<fixed64, d2> edge{V2{highest, 0}};
  const A2 p{edge, {highest, 0}}, q{edge, {highest - 3, 4}};
  EXPECT_EQ(error_of([&] { return p.point(); }), errc::out_of_range);
  EXPECT_EQ(offset_between(p, q).value, (V2{-3, 4}));
  EXPECT_TRUE(offset_between(A2{}, p).saturated);
  const A2 opposite = p.in_frame(pose{V2{lowest, 0}, R2{0, 1}});
  EXPECT_TRUE(exact_of(opposite) == exact_of(p));
  EXPECT_EQ(opposite.in_frame(edge), p);
  EXPECT_EQ((A2{edge, {highest, 0}, {}, {highest, 0}}.try_in_frame({}).error()),
            errc::out_of_range);
}

TEST(Anchor, RefusesWhatIsNoNumber) {
  using A = anchor<double, d2>;
  EXPECT_EQ(A::try_make({}, {not_a_number, 0}).error(), errc::not_finite);
  EXPECT_EQ(A::try_make({}, {}, {}, {infinite, 0}).error(), errc::not_finite);
  EXPECT_EQ(error_of([] { return A{{}, {}, {0, infinite}}; }), errc::not_finite);
}

template <Scalar T, Scalar S>
void check_casts() {
  frame_dice<S, d2> roll;
  int cast_ones = 0;
  for (int i = 0; i < 300; ++i) {
    const auto terms = any_anchor(roll);
    const anchor<S, d2> p{{}, terms.local(), terms.remainder(), terms.beyond()};
    if (const auto cast = try_scalar_cast<T>(p)) {
      ASSERT_TRUE(holds(*cast, local_point(p)));
      ++cast_ones;
    } else {
      ASSERT_TRUE(length(local_point(p)) > 16 * exact_of(std::numeric_limits<T>::max()));
    }
    ASSERT_EQ(scalar_cast<S>(scalar_cast<rational>(p)), p);
  }
  EXPECT_GT(cast_ones, 100);
}

TEST(Anchor, CastKeepsThePoint) {
  check_casts<fixed32, fixed64>();
  check_casts<fixed64, fixed32>();
  check_casts<float, fixed64>();
  check_casts<fixed64, float>();
  check_casts<float, double>();
}

TEST(Anchor, CastMovesDigitsBetweenTerms) {
  const auto narrow = scalar_cast<fixed32>(A2{{}, {1 + raw(1), 100'000}});
  EXPECT_TRUE((local_point(narrow) == quaternion{0, 1 + two_to(-32), 100'000}));

  const auto top = scalar_cast<float>(A2{{}, {highest, 0}});
  EXPECT_EQ(top.local().x, 0x1p31F);
  EXPECT_EQ(top.remainder().x, -0x1p-32F);

  const anchor<float, d2> coarse{{}, {0x1p30F, 0}, {17, 0}};
  EXPECT_EQ(scalar_cast<fixed64>(coarse), (A2{{}, {(1 << 30) + 17, 0}}));
  EXPECT_EQ(scalar_cast<fixed64>(scalar_cast<plain<double>>(A2{{}, {1, 0}, {1, 0}})),
            (A2{{}, {1, 0}, {1, 0}}));
}

}  // namespace
}  // namespace graze::reference
