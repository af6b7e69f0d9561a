#include <graze/linear/orientation.hpp>
#include <graze/linear/rotation_forms.hpp>

#include "reference.hpp"

namespace graze::reference {
namespace {

template <Scalar S, Dimension D>
void check_poses() {
  frame_dice<S, D> roll;
  const auto position = [](const result<pose<S, D>>& frame) -> result<vec<S, D>> {
    if (!frame) return frame.error();
    return frame->position();
  };
  int refused = 0;
  for (int i = 0; i < 400; ++i) {
    const auto a = roll.frame(), b = roll.frame();
    const quaternion p = exact_of(b.position());
    ASSERT_TRUE(is_rounded(a.try_apply(b.position()), to_world(a, p)));
    ASSERT_TRUE(is_rounded(a.try_apply_inverse(b.position()), to_local(a, p)));
    ASSERT_TRUE(is_rounded(position(a.try_inverse()), to_local(a, {})));
    const auto both = try_compose(a, b);
    ASSERT_TRUE(is_rounded(position(both), to_world(a, p)));
    ASSERT_TRUE(!both || both->rotation() == a.rotation() * b.rotation());
    refused += both ? 0 : 1;
  }
  EXPECT_GT(refused, 5);
  EXPECT_LT(refused, 200);
}

TEST(Pose, MatchesQuaternionAlgebra) {
  check_poses<fixed64, d3>();
  check_poses<float, d2>();
}

TEST(Pose, OnlyTheResultNeedsToFit) {
  const pose<fixed64, d3> frame{{lowest, 0, 0}, {0, 0, 0, 1}};
  EXPECT_EQ(frame.apply({lowest, 1, 2}), (V3{0, -1, 2}));
  EXPECT_EQ(frame.apply_inverse({0, -1, 2}), (V3{lowest, 1, 2}));
  EXPECT_EQ(frame.inverse().position(), frame.position());
  EXPECT_EQ(error_of([&] { return frame.apply({raw(1), 0, 0}); }), errc::out_of_range);
  EXPECT_EQ((pose<fixed64, d3>{frame.position()}.try_inverse().error()), errc::out_of_range);
}

TEST(Pose, RefusesWhatIsNoNumber) {
  using P = pose<double, d3>;
  EXPECT_EQ(P::try_make({infinite, 0, 0}, {}).error(), errc::not_finite);
  EXPECT_EQ(error_of([] { return P{{0, not_a_number, 0}, {}}; }), errc::not_finite);
  EXPECT_EQ(P{}.try_apply({0, 0, infinite}).error(), errc::not_finite);
  EXPECT_EQ(P{}.try_apply_inverse({0, 0, infinite}).error(), errc::not_finite);
}

TEST(Pose, ToAndFromAMatrix) {
  const pose<double, d3> frame{{7, 8, 9}, {0.5, 0.5, 0.5, 0.5}};
  const matrix<double, 4> m{{{{0, 0, 1, 7}, {1, 0, 0, 8}, {0, 1, 0, 9}, {0, 0, 0, 1}}}};
  EXPECT_EQ(to_matrix(frame), m);
  EXPECT_EQ(pose_from_matrix(m), frame);
  const auto error_with = [&](std::size_t row, std::size_t column, double entry) {
    auto changed = m;
    changed.rows[row][column] = entry;
    return try_pose_from_matrix(changed).error();
  };
  EXPECT_EQ(error_with(3, 1, 1e-300), errc::not_a_rotation);
  EXPECT_EQ(error_with(3, 3, 2), errc::not_a_rotation);
  EXPECT_EQ(error_with(0, 2, -1), errc::not_a_rotation);
  EXPECT_EQ(error_with(1, 3, infinite), errc::not_finite);
}

TEST(Orientation, SeesOneRawUnitAcrossTheRange) {
  const V2 a{lowest, lowest}, b{highest, highest};
  EXPECT_EQ(orientation(a, b, V2{}), 0);
  EXPECT_EQ(orientation(a, b, V2{0, raw(1)}), 1);
  EXPECT_EQ(orientation(a, b, V2{raw(1), 0}), -1);
  const V3 p{lowest, lowest, 0}, q{highest, lowest, 0}, r{0, highest, 0};
  EXPECT_EQ(orientation(p, q, r, V3{highest, highest, 0}), 0);
  EXPECT_EQ(orientation(p, q, r, V3{highest, highest, raw(1)}), 1);
}

}  // namespace
}  // namespace graze::reference
