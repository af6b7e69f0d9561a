// Each scalar against `rational`, bit for bit: on a lattice full of ties, a step beside it, and
// over the whole range.
#include <graze/linear/cast.hpp>
#include <graze/query/cone_entry.hpp>
#include <graze/query/slab/support.hpp>
#include <graze/query/slab/sweep.hpp>
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <array>
#include <optional>

#include "support/dice.hpp"

namespace graze::slab_agreement {
namespace {

template <class S>
struct maker {
  using V = vec<S, d3>;

  reference::dice dice;
  int mode = 0;

  S number() {
    if (mode == 3) return dice.any<S>();
    if (mode == 2) return dice.sized<S>(2);
    const auto whole = static_cast<S>(dice.between(-3, 3));
    return mode == 1 && dice.one_in(4) && whole != S{0} ? dice.beside(whole) : whole;
  }
  S size() { return detail::magnitude(number()); }
  S extent() {
    const S x = size();
    return x == S{0} ? S{1} : x;
  }
  V point() { return {number(), number(), number()}; }
  vec<S, d2> flat() { return {number(), number()}; }
  triangle<S, d3> sail() { return {point(), point(), point()}; }

  slab<S> layer() {
    const S p = number();
    const S q = dice.one_in(4) ? p : number();
    return {detail::lesser(p, q), detail::greater(p, q)};
  }

  pose<S, d3> frame() {
    const auto part = [&] {
      return mode < 2 ? static_cast<S>(dice.between(-1, 1)) : dice.sized<S>(0);
    };
    if (dice.one_in(2)) return pose<S, d3>{};
    return {dice.one_in(2) ? V{} : point(), {S{1}, part(), part(), part()}};
  }

  std::array<V, 2> ends() {
    for (;;) {
      if (const std::array both{point(), point()}; both[0] != both[1]) return both;
    }
  }
};

template <class T>
auto exact(const T& x) {
  return scalar_cast<rational>(x);
}

template <class S>
slab<rational> exact(const slab<S>& x) {
  return {exact(x.bottom), exact(x.top)};
}

template <class S, class T>
auto narrowed(const T& x) {
  const auto found = try_scalar_cast<S>(x);
  return found ? std::optional{*found} : std::nullopt;
}

/// `check(maker)` says whether it found something, which must be neither rare nor the rule.
template <class S, class Check>
void on_every_kind_of_input(const Check& check) {
  maker<S> make;
  for (; make.mode < 4; ++make.mode) {
    // Fractions of thousands of digits are slow.
    const int count = make.mode < 3 ? 150 : std::same_as<S, double> ? 16 : 80;
    int found = 0;
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
      SCOPED_TRACE(testing::Message() << "mode " << make.mode << ", case " << i);
      found += check(make) ? 1 : 0;
    }
    EXPECT_GT(found, count / 10) << make.mode;
    EXPECT_LT(found, count) << make.mode;
  }
}

template <class S>
struct Agreement : testing::Test {};
using scalars = testing::Types<fixed64, float, double>;
TYPED_TEST_SUITE(Agreement, scalars, );

TYPED_TEST(Agreement, SlabSupport) {
  using S = TypeParam;
  on_every_kind_of_input<S>([](maker<S>& make) {
    const auto check = [&](const auto& bare) {
      const posed shape{make.frame(), bare};
      const slab<S> layer = make.layer();
      vec<S, d2> direction;
      while (detail::is_zero(direction)) direction = make.flat();
      const auto found = try_slab_support(shape, layer, direction);
      const auto wanted = slab_support(exact(shape), exact(layer), exact(direction));
      const auto stored = wanted ? narrowed<S>(*wanted) : std::nullopt;
      EXPECT_EQ(found.error(), wanted && !stored ? errc::out_of_range : errc{});
      EXPECT_TRUE(found.value_or(std::nullopt) == stored);
      return wanted.has_value();
    };
    const auto [a, b] = make.ends();
    const int kind = make.dice.between(0, 2);
    if (kind == 0) return check(capsule{a, b, make.size()});
    return kind == 1 ? check(cylinder{a, b, make.size()}) : check(cone{a, b, make.size()});
  });
}

TYPED_TEST(Agreement, SlabSweep) {
  using S = TypeParam;
  on_every_kind_of_input<S>([](maker<S>& make) {
    const auto check = [&](const auto& bare) {
      const posed shape{make.frame(), bare};
      const segment<S, d2> path{make.flat() * (make.mode < 3 ? S{2} : S{1}), make.flat()};
      const slab<S> layer = make.layer();
      const S radius = make.dice.one_in(4) ? S{0} : make.size();
      const S total = detail::greater(make.size(), S{1});
      const auto found = slab_sweep(path, radius, layer, shape, total);
      const auto wanted =
          slab_sweep(exact(path), exact(radius), exact(layer), exact(shape), exact(total));
      EXPECT_EQ(found.has_value(), wanted.has_value());
      if (!found || !wanted) return false;
      EXPECT_EQ(found->started_inside, wanted->started_inside);
      if (wanted->started_inside) return make.mode == 3;
      EXPECT_TRUE(found->t == narrowed<S>(wanted->t));
      EXPECT_TRUE(found->point == narrowed<S>(*wanted->point));
      EXPECT_TRUE(found->normal == narrowed<S>(*wanted->normal));
      return true;
    };
    if (make.dice.one_in(2)) return check(make.sail());
    return check(obb<S, d3>{
        make.point(), make.frame().rotation(), {make.extent(), make.extent(), make.extent()}});
  });
}

TYPED_TEST(Agreement, ConeEntry) {
  using S = TypeParam;
  on_every_kind_of_input<S>([](maker<S>& make) {
    const auto [apex, base] = make.ends();
    const cone beam{apex, base, make.size()};
    const posed sail{make.frame(), make.sail()};
    const auto found = first_in_cone(beam, sail);
    const auto wanted = first_in_cone(exact(beam), exact(sail));
    EXPECT_EQ(found.has_value(), wanted.has_value());
    if (sail.frame() == pose<S, d3>{}) {
      const auto bare = first_in_cone(beam, sail.shape());
      EXPECT_TRUE(
          found ? (bare == cone_entry<vec<S, d3>>{found->t, found->point.local(), found->part})
                : !bare);
    }
    if (!found || !wanted) return false;
    EXPECT_EQ(found->part, wanted->part);
    EXPECT_TRUE(found->t == narrowed<S>(wanted->t));
    EXPECT_TRUE(found->point.local() == narrowed<S>(wanted->point.local()));
    // Over a float's whole range, a remainder may lie beyond the reference's 256 bits.
    if (make.mode < 3 || std::same_as<S, fixed64>) {
      EXPECT_TRUE(found->point.remainder() == *wanted->point.remainder_for(found->point.local()));
    }
    return true;
  });
}

}  // namespace
}  // namespace graze::slab_agreement
