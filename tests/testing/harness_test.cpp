// The installed harness, as its users call it. proptests/ runs its generators on every shape.
#include <graze/query/contains.hpp>
#include <graze/scalar/plain.hpp>
#include <graze/shape/centered_capsule.hpp>
#include <graze/shape/centered_curved.hpp>
#include <graze/shape/chain.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>
#include <graze/shape/expanded.hpp>
#include <graze/shape/polygon.hpp>
#include <graze/shape/posed.hpp>
#include <graze/shape/prism.hpp>
#include <graze/shape/proxy.hpp>
#include <graze/testing.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "support/ticks.hpp"

namespace {

enum class flaw : unsigned char { none, bold_filter, truncates, ties_up, narrow };
flaw planted = flaw::none;

/// A user's scalar: whole numbers, with a policy that can be given a flaw.
using ticks = graze::reference::ticks_of<flaw>;

}  // namespace

template <>
struct graze::scalar_policy<ticks> {
  using ladder = ladder_of<filter_stage, exact_stage>;
  using whole = scalar_policy<fixed<32, 0>>;

  static auto enter(filter_stage, ticks x) {
    const double value = planted == flaw::narrow ? double{static_cast<float>(x.count)} : x.count;
    const double size = planted == flaw::bold_filter ? 0 : number::absolute(value);
    return number::filtered<0, 0, 32>{value, size};
  }
  static auto enter(exact_stage, ticks x) { return number::wide<32>::from_raw(x.count); }

  static measured<ticks> round(const auto& x, rounding mode) {
    if (planted == flaw::truncates) mode = rounding::down;
    auto found = whole::round(x, mode);
    if (planted == flaw::ties_up && mode == rounding::nearest) {
      const auto halves = scalar_policy<fixed<32, 1>>::round(x, rounding::down).value.raw();
      if (halves % 2 != 0) found = whole::round(x, rounding::up);
    }
    return {ticks{found.value.raw()}, found.saturated};
  }
  static ticks spacing(ticks) { return ticks{1}; }
};

namespace graze {
namespace {

using testing::boundary_side;
using testing::check_predicate;
using testing::spread;

using V = vec<fixed64, d2>;
using disc = ball<fixed64, d2>;
using box = aabb<fixed64, d2>;
using limits = std::numeric_limits<fixed64>;

static_assert(testing::Generable<posed<convex<float, d3>>> && testing::Generable<fixed32>);
static_assert(!testing::Generable<convex_view<float, d2>> && !testing::Generable<int>);
static_assert(!testing::Generable<posed<convex_view<float, d2>>>);
static_assert(testing::Arguments<disc, V, fixed64> && !testing::Arguments<disc, double>);
static_assert(!testing::Arguments<disc, vec<fixed64, d3>> && !testing::Arguments<>);

template <class T>
std::vector<T> sample(const rc::Gen<T>& source, std::uint64_t count = 200) {
  std::vector<T> out;
  for (std::uint64_t seed = 0; seed < count; ++seed)
    out.push_back(source(rc::Random{seed}).value());
  return out;
}

template <class T>
void expect_varied() {
  std::set<std::string> seen;
  for (const T& x : sample(rc::gen::arbitrary<T>(), 40)) seen.insert(to_string(x));
  EXPECT_GE(seen.size(), 30U) << *seen.begin();
}

TEST(Generators, DrawShapesOfEveryBuild) {
  expect_varied<expanded<posed<prism<fixed64>>>>();
  expect_varied<centered_capsule<float, d3>>();
  expect_varied<cylinder<fixed64>>();
  expect_varied<cone<float>>();
  expect_varied<centered_cylinder<float>>();
  expect_varied<centered_cone<fixed64>>();
  expect_varied<polygon<fixed64>>();
  expect_varied<chain<fixed64>>();
  expect_varied<proxy<fixed64>>();
  expect_varied<ball<rational, d2>>();
  expect_varied<ball<plain<float>, d2>>();
  expect_varied<obb<fixed<4, 2>, d2>>();
}

TEST(Generators, SpreadsDoWhatTheySay) {
  const auto share = [](spread style, const auto& test) {
    return std::ranges::count_if(sample(testing::values<disc>(style)), test);
  };
  const auto far = [](const disc& x) { return abs(x.center().x) > fixed64{1 << 20}; };
  const auto tiny = [](const disc& x) { return abs(x.center().x) < fixed64{1} / 1024; };
  const auto least = [](const disc& x) { return x.center().x == limits::lowest(); };
  const auto greatest = [](const disc& x) { return x.center().x == limits::max(); };
  const auto no_size = [](const disc& x) { return x.radius() == 0; };
  EXPECT_GE(share(spread::uniform, far), 195);
  EXPECT_GE(share(spread::magnitudes, far), 20);
  EXPECT_GE(share(spread::magnitudes, tiny), 40);
  EXPECT_GE(share(spread::ends, least), 20);
  EXPECT_GE(share(spread::ends, greatest), 20);
  EXPECT_GE(share(spread::degenerate, no_size), 80);

  const auto in_line = [](spread style) {
    return std::ranges::count_if(sample(testing::together<V, V, V>(style)), [](const auto& p) {
      return orientation(std::get<0>(p), std::get<1>(p), std::get<2>(p)) == 0;
    });
  };
  EXPECT_GE(in_line(spread::degenerate), 100);
  EXPECT_GE(in_line(spread::lattice), 20);
  EXPECT_LT(in_line(spread::cluster), in_line(spread::lattice));
}

TEST(Generators, BoundaryCasesAreWithinAStepOfTheOtherAnswer) {
  const auto meet = [](const box& a, const disc& b) { return intersects(a, b); };
  for (const auto side : {boundary_side::inside, boundary_side::on, boundary_side::outside}) {
    const int reach = side == boundary_side::inside ? 2 : 1;
    for (const auto& [a, b] : sample(testing::on_boundary<box, disc>(meet, side), 30)) {
      EXPECT_EQ(meet(a, b), side != boundary_side::outside);
      // In `rational`, so that a step may leave the range.
      const auto [p, q] = std::pair{scalar_cast<rational>(a), scalar_cast<rational>(b)};
      const rational unit = scalar_cast<rational>(limits::min());
      bool flips = false;
      for (int x = -reach; x <= reach; ++x) {
        for (int y = -reach; y <= reach; ++y) {
          flips = flips || intersects(p, translated(q, {unit * x, unit * y})) != meet(a, b);
        }
      }
      EXPECT_TRUE(flips) << a << ' ' << b;
    }
  }
}

TEST(Generators, RestingBoxesHaveParallelFacesAndAreAHairDeepOrApart) {
  using crate = obb<fixed64, d2>;
  const auto meet = [](const crate& a, const crate& b) { return intersects(a, b); };
  const fixed64 hair = fixed64{1} / 1024;
  int deep = 0;
  int tilted = 0;
  int sloped = 0;
  for (const auto& [a, b] : sample(testing::resting<crate, crate>(meet), 60)) {
    const V u = a.rotation().apply({1, 0});
    const V v = b.rotation().apply({1, 0});
    const fixed64 sine = std::min(abs(u.x * v.y - u.y * v.x), abs(u.x * v.x + u.y * v.y));
    EXPECT_LE(sine, hair) << a << ' ' << b;
    EXPECT_LE(meet(a, b) ? separation(a, b).value().depth : distance(a, b).value, hair);
    deep += meet(a, b) ? 1 : 0;
    tilted += sine > 2 * limits::min() ? 1 : 0;
    sloped += std::min(abs(u.x), abs(u.y)) > hair ? 1 : 0;
  }
  EXPECT_GE(std::min({deep, 60 - deep, tilted, sloped, 60 - sloped}), 15);
}

TEST(Generators, APredicateWithoutABoundaryFailsToGenerate) {
  const auto source = testing::on_boundary<fixed64>([](fixed64) { return false; });
  EXPECT_THROW(source(rc::Random{}).value(), rc::GenerationFailure);
}

TEST(Generators, RapidCheckShrinksAShape) {
  const auto fails = [](const disc& x) { return x.radius() >= 1; };
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const auto drawn = rc::gen::suchThat(testing::values<disc>(), fails)(rc::Random{seed});
    EXPECT_EQ(rc::shrinkable::findLocalMin(drawn, fails).first, (disc{{0, 0}, 1}));
  }
}

TEST(Generators, ShrinksStayValidAndDropPoints) {
  using loop = convex<fixed64, d2>;
  const auto simpler = testing::shrinks(loop{{0, 0}, {9, 0}, {9, 7}, {0, 7}});
  EXPECT_EQ(std::ranges::count(simpler, loop{{0, 0}, {9, 0}, {0, 7}}), 1);
  EXPECT_TRUE(testing::shrinks(V{}).empty());
}

constexpr auto exact_meet = [](const auto& a, const auto& b) { return intersects(a, b); };

/// Wrong only where the discs touch, which uniform input never finds.
constexpr auto open_meet = [](const disc& a, const disc& b) { return penetrates(a, b); };

TEST(CheckPredicate, PassesAnExactOneAndCountsItsAnswers) {
  const auto report = check_predicate<disc, disc>(exact_meet, {.cases = 200});
  EXPECT_TRUE(report.passed()) << report;
  EXPECT_EQ(report.cases, 200U);
  EXPECT_GE(report.on_boundary, 90U);
  EXPECT_GE(std::min(report.answers.at("true"), report.answers.at("false")), 50U);
}

TEST(CheckPredicate, FollowsThePredicateToItsBoundary) {
  // One raw unit wide, and at no special place.
  const fixed64 edge = fixed64::from_raw(0x2345'6789'ABCD'EF01);
  const auto report = check_predicate<fixed64>([=](fixed64 x) { return x < edge; },
                                               [=](fixed64 x) { return x <= edge; });
  ASSERT_EQ(report.failures.size(), 1U);
  EXPECT_EQ(testing::load_case<fixed64>(report.failures[0].line), std::tuple{edge});
}

TEST(CheckPredicate, AThrowFailsThePredicateAndARefusalPassesNothing) {
  const auto sound = [](const V&) { return 0; };
  const auto throwing = [](const V&) -> int { throw std::domain_error{"no"}; };
  EXPECT_EQ(check_predicate<V>(throwing, sound, {.cases = 1}).failures.at(0).got,
            R"({"error":"no"})");
  const auto refused = check_predicate<V>(sound, throwing, {.cases = 4});
  EXPECT_EQ(refused.refused, 4U);
  EXPECT_FALSE(refused.passed());
}

static_assert(testing::Measurement<std::optional<std::pair<fixed64, V>> (*)(V), V>);
static_assert(!testing::Measurement<bool (*)(V), V>);

const fixed64 raw_unit = limits::min();
const testing::check_options at_rest{.cases = 40, .style = spread::resting};

TEST(CheckMeasurement, PassesTheLibrarysOwnAnswers) {
  const auto gap = [](const box& a, const disc& b) { return distance(a, b); };
  const auto way = [](const box& a, const disc& b) -> testing::depth_and_normal<box> {
    // Its ties go another way than the default's, which is no error.
    const auto found = separation(a, b, {-1, -1});
    if (!found) return {};
    return std::pair{found->depth, found->normal};
  };
  const auto time = [](const box& a, const V& motion, const disc& b) {
    const auto found = sweep(a, motion, b);
    return found ? std::optional{found->t} : std::nullopt;
  };
  for (const auto& report : {testing::check_distance<box, disc>(gap, {.cases = 60}),
                             testing::check_contact<box, disc>(way, {.cases = 60}),
                             testing::check_time_of_impact<box, disc>(time, at_rest)}) {
    EXPECT_TRUE(report.passed()) << report;
    ASSERT_GE(report.ulps.size(), 15U) << report;
    EXPECT_GT(report.ulps.back(), 0.25);
  }
}

TEST(CheckMeasurement, CountsTheErrorAndShrinksTheWorstCase) {
  const auto off = [](const V& p) { return V{p.x, p.y + (p.x > 1 ? 7 : 1) * raw_unit}; };
  const auto same = [](const auto& p) { return p; };
  testing::check_options options = at_rest;
  const auto report = testing::check_measurement<V>(off, same, options);
  EXPECT_EQ(report.ulps.front(), 1);
  EXPECT_EQ(report.ulps.back(), 7);
  ASSERT_EQ(report.failures.size(), 1U);
  EXPECT_EQ(report.failures[0].ulps, 7);
  EXPECT_EQ(testing::load_case<V>(report.failures[0].line), std::tuple{(V{2, 0})});

  options.tolerance = 7;
  const auto tolerated = testing::check_measurement<V>(off, same, options);
  EXPECT_TRUE(tolerated.passed() && tolerated.worst);
  options.tolerance = -1;
  EXPECT_THROW((void)testing::check_measurement<V>(off, same, options), std::invalid_argument);
}

TEST(CheckMeasurement, AFloatsLastPlaceFollowsTheAnswerDownToTheScale) {
  const auto error = [](float got, float truth, double scale) {
    const auto exactly = [=](const rational&) { return rational{truth}; };
    return testing::check_measurement<float>([=](float) { return got; }, exactly,
                                             {.cases = 1, .scale = scale});
  };
  EXPECT_EQ(error(0x1.000006p-8F, 0x1p-8F, 0).ulps.at(0), 3);
  EXPECT_EQ(error(0x1.000006p-8F, 0x1p-8F, 1).ulps.at(0), 3.0 / 256);
  EXPECT_EQ(error(0x1.000006p8F, 0x1p8F, 1).ulps.at(0), 3);
  EXPECT_EQ(error(std::nanf(""), 1, 0).mismatches, 1U);
}

TEST(CheckMeasurement, AMissForAHitIsAMismatchAndARefusalIsNot) {
  const auto shy = [](const V& p) -> std::optional<fixed64> {
    if (p.y < 0) throw testing::refusal{"below ground"};
    return p.x < 1 ? std::optional{p.x} : std::nullopt;
  };
  const auto report =
      testing::check_measurement<V>(shy, [](const auto& p) { return p.x; }, at_rest);
  EXPECT_GT(std::min({report.refused, report.mismatches, report.ulps.size()}), 0U);
  EXPECT_EQ(report.mismatches + report.ulps.size(), report.cases);
  ASSERT_EQ(report.failures.size(), 1U);
  EXPECT_EQ(testing::load_case<V>(report.failures[0].line), std::tuple{(V{1, 0})});
}

class Saved : public ::testing::Test {
 protected:
  Saved() { std::filesystem::remove(file_); }
  ~Saved() override { std::filesystem::remove(file_); }

  [[nodiscard]] std::string text() const {
    std::ostringstream out;
    out << std::ifstream{file_}.rdbuf();
    return out.str();
  }

  [[nodiscard]] testing::check_report check_open(std::size_t cases) const {
    return check_predicate<disc, disc>(open_meet, exact_meet, {"intersects", cases, 1, file_});
  }

  std::filesystem::path file_ =
      ::testing::UnitTest::GetInstance()->current_test_info()->name() + std::string{".jsonl"};
};

TEST_F(Saved, ACounterexampleIsShrunkKeptOnceAndRerun) {
  const std::string other = R"({"query":"other","args":[]})";
  std::ofstream{file_} << other;
  const std::string line = check_open(1000).failures.at(0).line;
  const auto [a, b] = testing::load_case<disc, disc>(line);
  EXPECT_TRUE(intersects(a, b) && !penetrates(a, b));
  EXPECT_LT(line.size(), 170U) << line;

  const auto again = check_open(0);
  EXPECT_TRUE(again.failures.at(0).was_saved);
  EXPECT_EQ(again.failures.at(0).line, line);
  EXPECT_EQ(text(), other + '\n' + line + '\n');

  const auto mended = check_predicate<disc, disc>(exact_meet, {"intersects", 0, 1, file_});
  EXPECT_TRUE(mended.passed());
  EXPECT_EQ(mended.saved, 1U);
}

TEST_F(Saved, AMeasurementsWorstCaseIsRerun) {
  const auto same = [](const auto& p) { return p; };
  const auto flat = [](const V& p) { return V{p.x, 0}; };
  EXPECT_FALSE(testing::check_measurement<V>(flat, same, {"flat", 10, 1, file_}).passed());
  const auto again = testing::check_measurement<V>(flat, same, {"flat", 0, 1, file_});
  EXPECT_TRUE(again.failures.at(0).was_saved);
  EXPECT_TRUE(testing::check_measurement<V>(same, same, {"flat", 0, 1, file_}).passed());
}

TEST_F(Saved, ABadFileIsNamedAndLeftAlone) {
  for (const std::string bad :
       {"{", "[]", R"({"query":"intersects"})", R"({"query":"intersects","args":[1,2]})"}) {
    std::ofstream{file_} << '\n' << bad;
    try {
      ADD_FAILURE() << check_open(10);
    } catch (const std::runtime_error& problem) {
      EXPECT_TRUE(std::string{problem.what()}.starts_with(file_.string() + ", case on line 2"));
    }
    EXPECT_EQ(text(), '\n' + bad);
  }
  std::filesystem::remove(file_);
  file_ = "absent/cases.jsonl";
  EXPECT_THROW((void)check_open(1000), std::runtime_error);
}

std::set<std::string> failed_checks(flaw kind) {
  planted = kind;
  const auto report = testing::check_scalar<ticks, d2>({.cases = 40});
  planted = flaw::none;
  std::set<std::string> out;
  for (const auto& failure : report.failures) {
    out.insert(detail::gen::case_reader{failure.line}.text_of("query"));
  }
  return out;
}

TEST(CheckScalar, PassesASoundPolicy) {
  EXPECT_EQ(failed_checks(flaw::none), std::set<std::string>{});
}

TEST(CheckScalar, CatchesAnUnsoundFilter) {
  EXPECT_TRUE(failed_checks(flaw::bold_filter).contains("filter_is_sound"));
  const auto failed = failed_checks(flaw::narrow);
  EXPECT_TRUE(failed.contains("filter_is_sound") && failed.contains("orientation"));
}

TEST(CheckScalar, CatchesWrongRounding) {
  EXPECT_TRUE(failed_checks(flaw::truncates).contains("rounds_length"));
  EXPECT_TRUE(failed_checks(flaw::ties_up).contains("rounds_mean"));
}

}  // namespace
}  // namespace graze
