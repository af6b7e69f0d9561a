// The reference is the static engine in `rational`, asked about the exact shapes at exact times. It
// shares no algorithm with the search for roots.
#include <graze/io/print.hpp>
#include <graze/io/results.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

#include "between/scenes.hpp"

namespace graze::between_tests {
namespace {

using Q = rational;

int times(int usual) {
  const char* scale = std::getenv("GRAZE_SCALE");  // NOLINT(concurrency-mt-unsafe)
  return scale != nullptr ? usual * static_cast<int>(std::strtol(scale, nullptr, 10)) : usual;
}

/// The search itself, which the public queries leave to `sweep` where they can.
template <Scalar S, Dimension D>
std::optional<between_hit<S, D>> searched(const mover<D>& a, const mover<D>& b, bool strict,
                                          bool only_decide = false) {
  using shape = detail::kinetic::moving_shape<S, D>;
  const std::array states{a.at(S{0}), a.at(S{1}), b.at(S{0}), b.at(S{1})};
  return detail::kinetic::meet_bodies<S, D>(
      shape{states[0], states[1]}, shape{states[2], states[3]}, {S{0}, strict, only_decide});
}

template <Scalar S, Dimension D>
void expect_rounded(const std::optional<between_hit<S, D>>& found,
                    const std::optional<between_hit<Q, D>>& truth) {
  ASSERT_EQ(found.has_value(), truth.has_value());
  if (!found) return;
  const auto cast = [](const std::optional<vec<Q, D>>& v) -> std::optional<vec<S, D>> {
    const auto held = v ? try_scalar_cast<S>(*v) : errc::out_of_range;
    return held ? std::optional{*held} : std::nullopt;
  };
  EXPECT_EQ(found->started_inside, truth->started_inside);
  EXPECT_EQ(found->t, scalar_cast<S>(truth->t));
  EXPECT_EQ(found->t_down,
            scalar_policy<S>::round(detail::exact_ratio(truth->t_down), rounding::down).value);
  EXPECT_EQ(found->normal, cast(truth->normal));
  EXPECT_EQ(found->point, cast(truth->point));
}

template <Scalar S, Dimension D>
void expect_rounded(const mover<D>& a, const mover<D>& b, bool strict,
                    const std::optional<between_hit<Q, D>>& truth) {
  expect_rounded(searched<S>(a, b, strict), truth);
  EXPECT_EQ(searched<S>(a, b, strict, true).has_value(), truth.has_value());
}

template <Dimension D>
void expect_true(const mover<D>& a, const mover<D>& b, bool strict, const Q& size,
                 const std::optional<between_hit<Q, D>>& found) {
  const auto meet = [&](const Q& t) {
    return strict ? penetrates(a.at(t), b.at(t)) : intersects(a.at(t), b.at(t));
  };
  ASSERT_EQ(meet(0), found && found->started_inside);
  if (found && found->started_inside) return;
  const Q end = found ? found->t_down : Q{1};
  // Sixths and eighths, since a lattice's events often fall on those.
  for (const int step : {3, 4, 6, 8, 9, 12, 15, 16, 18, 20, 21, 24}) {
    if (const Q t{step, 24}; t < end || !found) {
      ASSERT_FALSE(meet(t)) << t;
    }
  }
  if (!found) return;

  const Q step{1, std::int64_t{1} << 62}, slack = size / (1 << 20);
  // A shape of one unit that crosses the whole range passes in 2^-64, and a sliver sooner.
  const Q instant = step / (std::int64_t{1} << 48), t = found->t, before = t - instant;
  if (before > 0) {
    EXPECT_FALSE(meet(before));
  }
  if (strict) {
    EXPECT_TRUE(meet(t + instant) || meet(t));
  }
  const auto own = a.at(t), other = b.at(t);
  ASSERT_TRUE(found->point && found->normal);
  const auto spot = any_convex<Q, D>::of(point{*found->point});
  EXPECT_LE(distance(own, spot).value, slack * step);
  EXPECT_LE(distance(other, spot).value, slack * step);
  // The normal is of unit length, and that of a plane which parts them.
  const vec<Q, D> normal = *found->normal;
  EXPECT_LT(abs(dot(normal, normal) - 1), step);
  const bool is_wall = b.kind == form::wall;
  EXPECT_LE(dot((is_wall ? *found->point : support(other, normal)) - support(own, -normal), normal),
            slack);
  if (!strict && before > 0 && !own.core().rounded() && !other.core().rounded()) {
    const auto nearest = closest_points(a.at(before), b.at(before));
    const vec<Q, D> gap = nearest.on_a - nearest.on_b;
    EXPECT_GT(dot(gap, normal), sqrt(dot(gap, gap)) * Q(999, 1000));
  }
}

template <Dimension D>
void run(bool turns, int count) {
  dice roll;
  std::array<int, 3> outcomes{};
  int only_touched = 0;
  for (int i = 0; i < times(count) && !testing::Test::HasFailure(); ++i) {
    const auto kind =
        std::array{regime::lattice, regime::general, regime::lattice,
                   regime::nudged,  regime::lattice, regime::huge}[static_cast<std::size_t>(i % 6)];
    const auto a = any_mover<D>(roll, kind, turns);
    auto b = any_mover<D>(roll, kind, turns && !roll.one_in(3));
    if (i % 5 == 4) b.kind = form::wall;
    std::array<std::optional<between_hit<Q, D>>, 2> found;
    for (const bool strict : {false, true}) {
      SCOPED_TRACE(testing::Message() << "scene " << i << (strict ? ", strict" : ""));
      const auto& truth = found[strict ? 1 : 0] = searched<Q>(a, b, strict);
      expect_true(a, b, strict, kind == regime::huge ? 1 << 30 : 1, truth);
      expect_rounded<fixed64>(a, b, strict, truth);
      if (kind != regime::huge) expect_rounded<double>(a, b, strict, truth);
      if (kind != regime::huge) expect_rounded<float>(a, b, strict, truth);
      const auto swapped = searched<fixed64>(b, a, strict);
      ASSERT_EQ(swapped.has_value(), truth.has_value());
      if (truth) {
        EXPECT_EQ(swapped->t, scalar_cast<fixed64>(truth->t));
      }
    }
    ++outcomes[!found[0] ? 0 : found[0]->started_inside ? 1 : 2];
    only_touched += found[0] && (!found[1] || found[1]->t > found[0]->t) ? 1 : 0;
  }
  EXPECT_GE(outcomes[0], count / 10);
  EXPECT_GE(outcomes[1], count / 30);
  EXPECT_GE(outcomes[2], count / 10);
  EXPECT_GE(only_touched, count / 30);
}

TEST(Between, DeformingIn2D) { run<d2>(false, 120); }
TEST(Between, DeformingIn3D) { run<d3>(false, 90); }
TEST(Between, TurningIn2D) { run<d2>(true, 48); }
TEST(Between, TurningIn3D) { run<d3>(true, 12); }

template <Scalar S>
using corners = std::array<vec<S, d3>, 8>;

/// `query` for a point and a triangle, for the reverse, or for two edges.
template <Scalar S, class Query>
auto ask_stencil(const corners<S>& p, int own, const Query& query) {
  const point lone{p[0]}, lone_end{p[4]};
  const triangle face{p[1], p[2], p[3]}, face_end{p[5], p[6], p[7]};
  if (own == 1) return query(lone, lone_end, face, face_end);
  if (own == 3) return query(face, face_end, lone, lone_end);
  return query(segment{p[0], p[1]}, segment{p[4], p[5]}, segment{p[2], p[3]}, segment{p[6], p[7]});
}

/// On a small lattice, perhaps in one plane, partly at rest, or with a simulation's noise.
template <Scalar S>
corners<S> any_stencil(dice& roll, const S& unit, const S& noise) {
  const bool is_general = roll.one_in(5), is_noisy = roll.one_in(2), rests = roll.one_in(3);
  const int plane = roll.between(0, 5);
  const auto whole = [&](int most) { return static_cast<S>(roll.between(-most, most)); };
  corners<S> out;
  for (std::size_t i = 0; i < out.size(); ++i) {
    for (std::size_t k = 0; k < 3; ++k) {
      out[i][k] = is_general ? unit * (whole(4096) / 3063) : unit * whole(1);
    }
    if (plane < 2) out[i].z = plane == 0 ? unit : out[i].x;
    for (std::size_t k = 0; k < 3 && is_noisy; ++k) {
      if (roll.one_in(3)) out[i][k] += noise * whole(2);
    }
    if (rests && i > 5) out[i] = out[i - 4];
  }
  return out;
}

/// `rational` has no filter, so it takes the general search.
template <Scalar S>
void compare_stencils(int count, const S& unit, const S& noise, int least_percent) {
  dice roll;
  int hits = 0, settled = 0;
  for (int i = 0; i < times(count) && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(testing::Message() << "scene " << i << " in units of " << unit);
    const int own = 1 + i % 3;
    const corners<S> given = any_stencil(roll, unit, noise);
    corners<Q> exact;
    for (std::size_t k = 0; k < given.size(); ++k) exact[k] = scalar_cast<Q>(given[k]);
    const auto sweep = [](const auto&... x) { return sweep_between(x...); };
    const auto truth = ask_stencil(exact, own, sweep);
    expect_rounded(ask_stencil(given, own, sweep), truth);
    EXPECT_EQ(ask_stencil(given, own, [](const auto&... x) { return sweep_between_touches(x...); }),
              truth.has_value());
    hits += truth && !truth->started_inside ? 1 : 0;
    settled += ask_stencil(given, own, [](const auto&... x) {
      using namespace detail::kinetic;
      return settle_quickly(x..., question<S>{}).found != outcome::unknown ? 1 : 0;
    });
  }
  EXPECT_GE(hits, count / 10);
  EXPECT_GE(settled * 100, times(count) * least_percent);
}

TEST(Between, StencilsAgreeWithTheGeneralSearch) {
  const fixed64 raw = fixed64::from_raw(1);
  compare_stencils<fixed64>(150, 1, raw, 70);
  compare_stencils<fixed64>(60, 1 << 29, raw, 70);
  compare_stencils<fixed64>(60, raw * 3, raw, 70);
  compare_stencils<float>(100, 0.7F, 0x1p-24F, 70);
  compare_stencils<double>(150, 0.7, 0x1p-53, 70);
}

TEST(Between, StencilsPastTheRangeOfTheFilter) {
  for (const double unit : {0x1p-1060, 0x1p-345, 0x1p-150, 0x1p280, 0x1p345, 0x1p1000}) {
    compare_stencils<double>(30, unit, unit * 0x1p-12, 0);
  }
}

/// `sweep` finds its times by GJK, so it is a second reference, and an exact one.
template <Dimension D>
void compare_with_sweep(int count) {
  dice roll;
  int hits = 0;
  for (int i = 0; i < times(count) && !testing::Test::HasFailure(); ++i) {
    const regime kind = i % 2 == 0 ? regime::lattice : regime::general;
    auto a = any_mover<D>(roll, kind, true), b = any_mover<D>(roll, kind, i % 3 != 0);
    if (i % 5 == 4) b.kind = form::wall;
    a.frames[1] = {a.frames[1].position(), a.frames[0].rotation()};
    b.frames[1] = b.frames[0];
    b.points[1] = b.points[0];
    const auto start = a.at(fixed64{0}), end = a.at(fixed64{1}), still = b.at(fixed64{0});
    const auto motion = a.frames[1].position() - a.frames[0].position();
    for (const bool strict : {false, true}) {
      SCOPED_TRACE(testing::Message() << "scene " << i << (strict ? ", strict" : ""));
      const auto truth = strict ? sweep_strict(start, motion, still) : sweep(start, motion, still);
      const auto own = searched<fixed64>(a, b, strict);
      const auto whole = strict ? sweep_between_strict(start, end, still, still)
                                : sweep_between(start, end, still, still);
      ASSERT_EQ(own.has_value(), truth.has_value());
      ASSERT_EQ(whole.has_value(), truth.has_value());
      if (!truth) continue;
      hits += truth->started_inside ? 0 : 1;
      EXPECT_EQ((hit<fixed64, D>{*whole}), *truth);
      EXPECT_EQ(whole->t_down, own->t_down);
      EXPECT_EQ(own->t, truth->t);
      EXPECT_EQ(own->started_inside, truth->started_inside);
      if (!strict) {
        EXPECT_EQ(own->normal, truth->normal);
      }
    }
  }
  EXPECT_GE(hits, count / 5);
}

TEST(Between, TranslationsAgreeWithSweepIn2D) { compare_with_sweep<d2>(200); }
TEST(Between, TranslationsAgreeWithSweepIn3D) { compare_with_sweep<d3>(120); }

}  // namespace
}  // namespace graze::between_tests
