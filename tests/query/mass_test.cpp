#include <graze/graze.hpp>
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <variant>
#include <vector>

#include "support/dice.hpp"
#include "support/outcome.hpp"

namespace graze::mass_test {
namespace {

using namespace literals;
using reference::dice;
using reference::exact;
using reference::exact_of;
using F = fixed64;
using V = vec<F, d3>;
using P = vec<F, d2>;

static_assert(Weighable<ball<F, d3>> && Weighable<polygon<F>> && !Weighable<ray<F, d3>>);

/// f's value to 600 bits.
template <class Function>
exact by_mpfr(const Function& f) {
  __mpfr_struct value{};
  mpfr_init2(&value, 600);
  f(&value);
  exact out;
  mpfr_get_q(out.backend().data(), &value);
  mpfr_clear(&value);
  return out;
}

exact pi() {
  return by_mpfr([](mpfr_ptr x) { mpfr_const_pi(x, MPFR_RNDN); });
}

exact root(const exact& x) { return reference::root_of(x, 2000); }

exact arc_tangent(const exact& slope) {
  return by_mpfr([&](mpfr_ptr x) {
    mpfr_set_q(x, slope.backend().data(), MPFR_RNDN);
    mpfr_atan(x, x, MPFR_RNDN);
  });
}

template <class S>
S nearest(const exact& x) {
  return reference::rounded<S>(x).value;
}

/// For a solid about the segment from a to b, with its centre `share` of the way along.
template <class S>
void expect_turned(const mass_data<S, d3>& found, const vec<S, d3>& a, const vec<S, d3>& b,
                   const exact& share, const exact& mass, const exact& axial, const exact& across) {
  std::array<exact, 3> axis;
  exact size = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    axis[k] = exact_of(b[k]) - exact_of(a[k]);
    size += axis[k] * axis[k];
  }
  EXPECT_EQ(found.mass, nearest<S>(mass));
  bool saturated = reference::rounded<S>(mass).saturated;
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(found.center[i], nearest<S>(exact_of(a[i]) + axis[i] * share));
    for (std::size_t j = 0; j < 3; ++j) {
      const exact entry = (i == j ? across : 0) + (axial - across) * axis[i] * axis[j] / size;
      EXPECT_EQ(found.inertia.rows[i][j], nearest<S>(entry));
      saturated = saturated || reference::rounded<S>(entry).saturated;
    }
  }
  EXPECT_EQ(found.saturated, saturated);
}

template <class S>
void check_textbook_solids() {
  dice roll;
  for (int i = 0; i < 30; ++i) {
    const auto any = [&] { return i % 5 == 0 ? roll.any<S>() : roll.sized<S>(3); };
    const auto positive = [&] { return graze::abs(any()); };
    const vec<S, d3> a{any(), any(), any()};
    const vec<S, d3> b{any(), i % 3 == 0 ? a.y : any(), any()};
    const S radius = positive();
    const S density = positive();
    if (radius == S{0}) continue;
    const exact r = exact_of(radius);
    exact hh = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      hh += (exact_of(b[k]) - exact_of(a[k])) * (exact_of(b[k]) - exact_of(a[k]));
    }
    const exact h = root(hh);
    const exact half = exact{1} / 2;
    const exact m = exact_of(density) * pi() * r * r * h;
    const exact across = m * (3 * r * r + hh) / 12;
    expect_turned(mass_properties(cylinder{a, b, radius}, density), a, b, half, m, m * r * r / 2,
                  across);
    expect_turned(mass_properties(cone{b, a, radius}, density), a, b, half / 2, m / 3,
                  m * r * r / 10, m * (4 * r * r + hh) / 80);
    const exact caps = exact_of(density) * pi() * r * r * r * 4 / 3;
    const exact own = caps * r * r * 2 / 5;
    expect_turned(mass_properties(ball{a, radius}, density), a, b, 0, caps, own, own);
    expect_turned(mass_properties(capsule{a, b, radius}, density), a, b, half, m + caps,
                  m * r * r / 2 + own, across + own + caps * (hh / 4 + 3 * h * r / 8));
    EXPECT_EQ(area(cone{b, a, radius}).value, nearest<S>(pi() * r * (r + root(hh + r * r))));
  }
}

TEST(Mass, RoundSolidsAreTheTextbooksRoundedOnce) {
  check_textbook_solids<F>();
  check_textbook_solids<double>();
  check_textbook_solids<float>();
}

TEST(Mass, BoxesAndTheirTies) {
  const auto found = mass_properties(aabb<F, d3>::from_min_max({1, 1, 1}, {2, 3, 7}), 2);
  const matrix<F, 3> inertia{{{{80, 0, 0}, {0, 74, 0}, {0, 0, 10}}}};
  EXPECT_EQ(found, (mass_data<F, d3>{24, {1.5_fx, 2, 4}, inertia}));
  const obb<F, d3> turned{{1.5_fx, 2, 4}, {1, 0, 0, 1}, {1, 0.5_fx, 3}};
  EXPECT_EQ(mass_properties(turned, 2), found);
  const convex<F, d2> footprint{P{1, 1}, P{1, 7}, P{2, 7}, P{2, 1}};
  EXPECT_EQ(mass_properties(prism{footprint, F{1}, F{3}}, 2), found);
  EXPECT_EQ(area(turned).value, 40);
  EXPECT_EQ(volume(turned).value, 12);

  // Each centre lies halfway between raw units, and goes to the even one.
  const F unit = F::from_raw(1);
  const auto odd = aabb<F, d3>::from_min_max({0, 0, 0}, {1 + unit, 1 + 3 * unit, 1});
  const V middle{0.5_fx, 0.5_fx + 2 * unit, 0.5_fx};
  EXPECT_EQ(centroid(odd), middle);
  EXPECT_EQ(centroid(expanded{odd, F{1}}), middle);
  const convex<F, d2> kite{P{0, 0}, P{1, 3}, P{1 + unit, 3}, P{2 + unit, 0}};
  EXPECT_EQ(centroid(expanded{kite, F{1}}).x, 1);
}

TEST(Mass, RationalIsExactOrRoundedToOdd) {
  using Q = rational;
  using W = vec<Q, d3>;
  const Q third{1, 3};
  const convex<Q, d3> corner{W{0, 0, 0}, W{third, 0, 0}, W{0, 1, 0}, W{0, 0, 1}};
  const auto found = mass_properties(corner);
  EXPECT_EQ(found.mass, (Q{1, 18}));
  EXPECT_EQ(found.center, (W{third / 4, Q{1, 4}, Q{1, 4}}));
  EXPECT_EQ(found.inertia.rows[1][2], (Q{1, 1440}));
  EXPECT_EQ(area(ball{vec<Q, d2>{}, Q{1}}).value, graze::acos(Q{-1}));

  // √8 balances twice √2 only if the roots are known to be alike.
  const compound rods{cylinder<Q>{{-1, 0, 0}, {-1, 2, 2}, 1}, cylinder<Q>{{1, 0, 0}, {1, 1, 1}, 1},
                      cylinder<Q>{{1, 0, 0}, {1, 1, 1}, 1}};
  EXPECT_EQ(mass_properties(rods).center, (W{0, Q{3, 4}, Q{3, 4}}));

  const pose<F, d3> frame{{1, 2, 3}, {0.5_fx, 0.25_fx, -0.125_fx, 1}};
  const auto agrees = [](const auto& shape) {
    const auto own = mass_properties(shape);
    const auto fine = mass_properties(scalar_cast<Q>(shape));
    EXPECT_EQ(own.mass, scalar_cast<F>(fine.mass));
    EXPECT_EQ(own.center, scalar_cast<F>(fine.center));
    for (std::size_t k = 0; k < 9; ++k) {
      EXPECT_EQ(own.inertia.rows[k / 3][k % 3], scalar_cast<F>(fine.inertia.rows[k / 3][k % 3]));
    }
  };
  agrees(posed{frame, expanded{scalar_cast<F>(corner), 0.5_fx}});
  agrees(posed{frame, expanded{cone<F>{{0, 2, 1}, {}, 1}, 0.5_fx}});
}

TEST(Mass, ExpandedShapesHaveTheirAngles) {
  // The three slanted edges each bend by π less the arc tangent of √2.
  const convex<F, d3> corner{V{0, 0, 0}, V{1, 0, 0}, V{0, 1, 0}, V{0, 0, 1}};
  const exact bends = 3 * pi() / 2 + 3 * root(2) * (pi() - arc_tangent(root(2)));
  const exact faces = (3 + root(3)) / 2;
  EXPECT_EQ(volume(expanded{corner, F{2}}).value,
            nearest<F>(exact{1} / 6 + 2 * faces + 2 * bends + 32 * pi() / 3));
  EXPECT_EQ(area(expanded{corner, F{2}}).value, nearest<F>(faces + 2 * bends + 16 * pi()));

  // A square, four bars and four quarter discs.
  const auto pad = mass_properties(expanded{aabb<F, d2>::from_min_max({0, 0}, {2, 2}), F{1}});
  EXPECT_EQ(pad.mass, nearest<F>(12 + pi()));
  EXPECT_EQ(pad.inertia, nearest<F>(exact{8 + 64 + 16} / 3 + pi() * 5 / 2));
}

TEST(Mass, AnIdentityAmongAnglesComesToAnEnd) {
  // Their areas and perimeters are equal, so they balance, but only since their angles add up
  // alike.
  using U = vec<rational, d2>;
  const compound pair{expanded{triangle{U{30, 0}, U{70, 0}, U{50, 21}}, rational{1}},
                      expanded{triangle{U{-38, 0}, U{-62, 0}, U{-50, 35}}, rational{1}}};
  EXPECT_EQ(mass_properties(pair).center.x, 0);
}

using spot = std::array<double, 3>;

spot operator-(const spot& a, const spot& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double inner(const spot& a, const spot& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
spot outer(const spot& a, const spot& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

double to_triangle(const spot& p, const std::array<spot, 3>& t) {
  const spot normal = outer(t[1] - t[0], t[2] - t[0]);
  bool within = true;
  double least = 1e9;
  for (std::size_t k = 0; k < 3; ++k) {
    const spot edge = t[(k + 1) % 3] - t[k];
    const spot way = p - t[k];
    within = within && inner(outer(edge, way), normal) >= 0;
    const double s = std::clamp(inner(way, edge) / inner(edge, edge), 0.0, 1.0);
    least = std::min(least, inner(way, way) + s * (s * inner(edge, edge) - 2 * inner(way, edge)));
  }
  return within ? std::abs(inner(p - t[0], normal)) / std::sqrt(inner(normal, normal))
                : std::sqrt(std::max(least, 0.0));
}

/// Adds up the cells of a grid that lie within 1 of a shape, given the distance to that.
template <class D, class Distance>
void expect_as_cells(const mass_data<double, D>& found, const Distance& distance) {
  constexpr int count = D::size == 2 ? 200 : 40;
  constexpr double step = 4.4 / count;
  std::array<std::array<double, 4>, 4> sum{};
  for (int n = 0; n < count * count * (D::size == 2 ? 1 : count); ++n) {
    const auto along = [&](int k) { return (k % count + 0.5) * step - 1.2; };
    const std::array p{along(n), along(n / count), D::size == 2 ? 0 : along(n / count / count),
                       1.0};
    const double share = std::clamp(0.5 + (1 - distance(spot{p[0], p[1], p[2]})) / step, 0.0, 1.0);
    for (std::size_t k = 0; share > 0 && k < 16; ++k) {
      sum[k / 4][k % 4] += share * std::pow(step, D::size) * p[k / 4] * p[k % 4];
    }
  }
  const double mass = sum[3][3];
  const auto spread = [&](std::size_t i, std::size_t j) {
    return sum[i][j] - sum[i][3] * sum[j][3] / mass;
  };
  const double trace = spread(0, 0) + spread(1, 1) + spread(2, 2);
  EXPECT_NEAR(found.mass, mass, mass / 500);
  for (std::size_t i = 0; i < D::size; ++i) {
    EXPECT_NEAR(found.center[i], sum[i][3] / mass, 1e-3);
    if constexpr (D::size == 2) {
      EXPECT_NEAR(found.inertia, trace, trace / 2000);
    } else {
      for (std::size_t j = 0; j < 3; ++j) {
        EXPECT_NEAR(found.inertia.rows[i][j], (i == j ? trace : 0) - spread(i, j), trace / 400);
      }
    }
  }
}

TEST(Mass, ExpandedShapesAreTheSumOfTheirCells) {
  using W = vec<double, d3>;
  using U = vec<double, d2>;
  const spot a{0, 0, 0}, b{2, 0.5, 0}, c{0.25, 1.5, 0}, d{1.5, 2, 1.75};
  const auto own = [](const spot& p) { return W{p[0], p[1], p[2]}; };
  const auto to_base = [&](const spot& p) { return to_triangle(p, {a, b, c}); };
  expect_as_cells(mass_properties(expanded{triangle{U{0, 0}, U{0.25, 1.5}, U{2, 0.5}}, 1.0}),
                  to_base);
  expect_as_cells(mass_properties(capsule{U{0, 0}, U{2, 0.5}, 1.0}),
                  [&](const spot& p) { return to_triangle(p, {a, b, spot{1, 0.25, 1}}); });
  expect_as_cells(mass_properties(expanded{triangle{own(a), own(b), own(d)}, 1.0}),
                  [&](const spot& p) { return to_triangle(p, {a, b, d}); });
  expect_as_cells(mass_properties(expanded{convex{own(a), own(b), own(c), own(d)}, 1.0}),
                  [&](const spot& p) {
                    return std::min({to_base(p), to_triangle(p, {a, b, d}),
                                     to_triangle(p, {b, c, d}), to_triangle(p, {c, a, d})});
                  });
  const auto to_profile = [](const spot& p, const spot& tip) {
    return to_triangle({std::hypot(p[0] - 1, p[2] - 1), p[1], 0}, {spot{}, spot{1, 0, 0}, tip});
  };
  expect_as_cells(mass_properties(expanded{cone{W{1, 1.5, 1}, W{1, 0, 1}, 1.0}, 1.0}),
                  [&](const spot& p) { return to_profile(p, {0, 1.5, 0}); });
  expect_as_cells(mass_properties(expanded{cylinder{W{1, 1.5, 1}, W{1, 0, 1}, 1.0}, 1.0}),
                  [&](const spot& p) {
                    return std::hypot(std::max(std::hypot(p[0] - 1, p[2] - 1) - 1, 0.0),
                                      std::max(std::abs(p[1] - 0.75) - 0.75, 0.0));
                  });
}

TEST(Mass, OneSolidHasOneAnswerHoweverItIsStored) {
  const pose<F, d3> frame{{1, 2, 3}, {0.5_fx, 0.25_fx, -0.125_fx, 1}};
  const auto block = aabb<F, d3>::from_min_max({0, 0, 0}, {2, 4, 6});
  const auto wanted = mass_properties(posed{frame, block});
  std::vector<V> points;
  for (std::size_t i = 0; i < 8; ++i) points.push_back(block.corner(i));
  const auto hull = convex_hull(points);
  EXPECT_EQ(mass_properties(posed{frame, hull}), wanted);
  EXPECT_EQ(mass_properties(posed{frame, convex_view<F, d3>{points}}), wanted);
  const triangle_mesh shell{hull.points(), hull.faces()};
  EXPECT_EQ(mass_properties(mesh_instance{shell, frame}), wanted);
  EXPECT_EQ(mass_properties(mesh_instance{shell, {}, V{-1, 2, 1}}),
            mass_properties(aabb<F, d3>::from_min_max({-2, 0, 0}, {0, 8, 6})));

  using part = std::variant<aabb<F, d3>, obb<F, d3>, segment<F, d3>>;
  const compound<part> halves{aabb<F, d3>::from_min_max({0, 0, 0}, {2, 4, 2}),
                              segment{V{9, 9, 9}, V{}}, obb<F, d3>{{1, 2, 4}, {}, {1, 2, 2}}};
  EXPECT_EQ(mass_properties(posed{frame, halves}), wanted);
  EXPECT_EQ(mass_properties(compound{block, block}), mass_properties(block, 2));
  EXPECT_EQ(mass_properties(centered_cone<F>{frame.position(), frame.rotation(), 4, 1}),
            mass_properties(posed{frame, cone<F>{{0, 2, 0}, {0, -2, 0}, 1}}));

  const polygon bend{P{0, 0}, P{4, 0}, P{4, 2}, P{2, 2}, P{2, 4}, P{0, 4}};
  const proxy<F> bars{aabb<F, d2>::from_min_max({0, 0}, {4, 2}),
                      aabb<F, d2>::from_min_max({0, 0}, {2, 4})};
  EXPECT_EQ(mass_properties(bend, 3), (mass_data<F, d2>{36, centroid(bend), 88}));
  EXPECT_EQ(mass_properties(bars), mass_properties(bend));
}

TEST(Mass, AShapeWithNoVolumeHasOnlyACentre) {
  const auto only = [](const V& center) { return mass_data<F, d3>{.center = center}; };
  EXPECT_EQ(mass_properties(point{V{1, 2, 3}}), only({1, 2, 3}));
  EXPECT_EQ(mass_properties(anchor<F, d3>{pose<F, d3>{V{1, 0, 0}}, V{0, 2, 3}}), only({1, 2, 3}));
  EXPECT_EQ(mass_properties(capsule{V{}, V{2, 4, 6}, F{0}}), only({1, 2, 3}));
  const auto sheet = aabb<F, d3>::from_min_max({0, 2, 0}, {2, 2, 6});
  EXPECT_EQ(mass_properties(sheet), only({1, 2, 3}));
  EXPECT_EQ(area(sheet).value, 12);
  EXPECT_EQ(mass_properties(chain<F>{P{0, 0}, P{6, 0}, P{6, 2}}).center, (P{3.75_fx, 0.25_fx}));
  EXPECT_EQ(mass_properties(ball{V{1, 2, 3}, F{1}}, 0), only({1, 2, 3}));
}

TEST(Mass, NamesWhatCannotBeWeighed) {
  const ball round{vec{0.0, 0.0}, 1.0};
  EXPECT_EQ(try_mass_properties(round, -1).error(), errc::negative_size);
  EXPECT_EQ(try_mass_properties(round, std::numeric_limits<double>::infinity()).error(),
            errc::not_finite);
  EXPECT_EQ(try_mass_properties(-polygon{P{0, 0}, P{1, 0}, P{0, 1}}).error(), errc::unbounded);
  EXPECT_EQ(try_mass_properties(proxy<F>{}).error(), errc::degenerate);
  const P edge{std::numeric_limits<F>::max(), 0};
  EXPECT_EQ(try_centroid(posed{pose<F, d2>{edge}, ball{edge, F{1}}}).error(), errc::out_of_range);

  const std::array points{V{0, 0, 0}, V{1, 0, 0}, V{0, 1, 0}, V{0, 0, 1}};
  const auto error_for = [&](const std::vector<int>& faces) {
    return reference::error_of([&] { return mass_properties(triangle_mesh{points, faces}); });
  };
  EXPECT_EQ(error_for({0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}), errc{});
  EXPECT_EQ(error_for({0, 1, 2, 0, 1, 3, 1, 2, 3, 2, 0, 3}), errc::mixed_winding);
  EXPECT_EQ(error_for({0, 2, 1, 0, 1, 3, 1, 2, 3}), errc::not_closed);
  EXPECT_EQ(error_for({0, 2, 1, 0, 1, 2}), errc::degenerate);
}

}  // namespace
}  // namespace graze::mass_test
