// Printing, formatting, hashing and numbers as text.
#include <graze/io/fmt.hpp>
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>
#include <iomanip>
#include <list>
#include <random>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "io/world.hpp"
#include "support/ticks.hpp"

namespace game {
namespace {

template <class T>
concept BehavesAsAValue =
    Savable<T> && std::equality_comparable<T> && std::default_initializable<std::hash<T>> &&
    fmt::is_formattable<T>::value && requires(std::ostream& out, T x) { out << x; };

template <class... T>
constexpr bool all_behave_as_values = (BehavesAsAValue<T> && ...);

static_assert(all_behave_as_values<
              S, rational, plain<float>, V, rotation<S, d2>, pose<S, d3>, matrix<S, 3>, measured<S>,
              convex_view<S, d3>, hit<S, d3>, stretch<S>, point_pair<V>, point_pair<anchor<S, d3>>,
              parting<S, d2>, contact_point<S, d3>, feature_id, manifold_point<S, d3>,
              contact_manifold<S, d3>, progress<S, d2>, slide<S, d3>, penetration<S>,
              gap_segment<S>, mesh_hit<S, d3>, mesh_contact<S, d3>, batch_hit<S, d2>, tree_handle,
              tree_hit<S, d3>, tree_distance<S>, triangle_mesh<S, d3>, mesh_instance<S, d2>,
              height_field<S>, cell_grid<S, d3>, cell_hit<S, d2>, solid_mesh<triangle_mesh<S, d3>>,
              cylinder<S>, centered_cone<S>, tree_pair, listing, ballistic_state<S, d3>, yaw<S>,
              ccw_angle<S>, between_hit<S, d3>, pose_progress<S, d2>, normal_frame<S>, xorshift32,
              containment, plane_side, facing, euler_order, errc>);

static_assert(!Savable<char> && !Savable<long double> && !Savable<int*> &&
              !Savable<std::unordered_map<int, int>> && !Savable<std::variant<int, S>> &&
              !Savable<std::optional<std::optional<int>>>);
static_assert(!Loadable<convex_view<S, d3>> && !Loadable<posed<convex_view<S, d2>>> &&
              !Loadable<std::span<const V>> && Loadable<tree_hit<S, d3>> && !Loadable<result<S>>);

template <class T>
std::string streamed(const T& x) {
  std::ostringstream out;
  out << x;
  return out.str();
}

TEST(Print, ShapesNameTheirFields) {
  EXPECT_EQ(streamed(ball{V{8, 6, 0}, 0.1_fx}), "ball{center: (8, 6, 0), radius: 0.1}");
  EXPECT_EQ(streamed(convex{P{0, 0}, P{1, 0}, P{0, 1}}),
            "convex{points: [(0, 0), (1, 0), (0, 1)]}");
  EXPECT_EQ(streamed(pose<S, d2>{}), "pose{position: (0, 0), rotation: (1, 0)}");
}

TEST(Print, EveryScalar) {
  EXPECT_EQ(streamed(vec{0.1F, -1e30F}), "(0.1, -1e+30)");
  EXPECT_EQ(streamed(vec{1.0 / 3, std::numeric_limits<double>::infinity()}),
            "(0.3333333333333333, inf)");
  EXPECT_EQ(streamed(vec{rational{-1, 3}, rational{2}}), "(-1/3, 2)");
  EXPECT_EQ(streamed(plain<float>{0.1F}), "0.1");
  EXPECT_EQ(streamed(vec{reference::ticks{-12}, reference::ticks{0}}), "(-12, 0)");
}

TEST(Print, Results) {
  EXPECT_EQ(to_string(traced_sign{-1, decided_by::exact}), "traced_sign{sign: -1, stage: 1}");
  using found = std::optional<hit<S, d2>>;
  EXPECT_EQ(streamed(found{}), "none");
  EXPECT_EQ(streamed(found{{.t = 2, .point = P{1, 0}}}),
            "hit{t: 2, saturated: false, started_inside: false, point: (1, 0), normal: none}");
  EXPECT_EQ(streamed(measured<double>{2, true}), "2 (saturated)");
  EXPECT_EQ(streamed(containment::contained), "contained");
  EXPECT_TRUE(streamed(tree_hit<S, d2>{{}, {}, 7}).ends_with(", triangle_index: 7}"));
  EXPECT_EQ(streamed(rotation<S, d2>::try_make(0, 0)), message(errc::zero_rotation));
  EXPECT_EQ(to_string(std::vector<std::string>{"[", "a\"b"}), R"(["[", "a\"b"])");
}

TEST(Print, WidthAppliesToTheWhole) {
  std::ostringstream out;
  out << std::setw(8) << P{1, 2};
  EXPECT_EQ(out.str(), "  (1, 2)");
}

TEST(Print, Fmt) {
  EXPECT_EQ(fmt::format("{} {}", 0.1_fx, point{P{1, 2}}), "0.1 point{at: (1, 2)}");
  EXPECT_EQ(fmt::format("{:.>8}|{:<{}}|", P{1, 2}, 0.5_fx, 4), "..(1, 2)|0.5 |");
  EXPECT_EQ(fmt::format("{:.2f} {:+.1e}", P{1, 0.126_fx}, rational{100, 3}),
            "(1.00, 0.13) +3.3e+01");
  EXPECT_THROW(static_cast<void>(fmt::format(fmt::runtime("{:d}"), P{})), fmt::format_error);
}

#ifdef __cpp_lib_format
TEST(Print, StdFormat) {
  EXPECT_EQ(std::format("{:.>8} {:.2f}", P{1, 2}, P{1, 0.126_fx}), "..(1, 2) (1.00, 0.13)");
}
#endif

TEST(StateHash, IsPinned) {
  // FNV-1a of the signature of "vec(x:fixed  ;y:fixed  ;)" and the two raw values.
  static_assert(state_hash(P{1, -2}) == 0xA1B87C10AE6A9F80U);
  EXPECT_EQ(state_hash(sample_world()), 0xDAF8942E5B41A82AU);
  EXPECT_EQ(state_hash(rational{-5, 12}), 0x16E31EF52B138C11U);
}

TEST(StateHash, EqualValuesHashAlike) {
  EXPECT_EQ(state_hash(vec{-0.0, 1.0}), state_hash(vec{0.0, 1.0}));
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(state_hash(nan), state_hash(-nan));
  EXPECT_NE(state_hash(nan), state_hash(std::numeric_limits<float>::infinity()));
  EXPECT_EQ(state_hash(std::uint32_t{7}), state_hash(std::uint64_t{7}));
  EXPECT_EQ(state_hash(std::list{1, 2}), state_hash(std::array{1, 2}));
  const convex loop{P{0, 0}, P{1, 0}, P{0, 1}};
  EXPECT_EQ(state_hash(loop.view()), state_hash(loop));
  EXPECT_EQ(state_hasher{}.add(loop).add(1, 2).value(), state_hash(loop, 1, 2));
}

TEST(StateHash, SeesEveryDifference) {
  std::unordered_set<std::uint64_t> seen;
  for (int bit = 0; bit < 64; ++bit) {
    const S x = S::from_raw(static_cast<std::int64_t>(std::uint64_t{1} << bit));
    EXPECT_TRUE(seen.insert(state_hash(P{x, 0})).second);
    EXPECT_TRUE(seen.insert(state_hash(P{0, x})).second);
  }
  EXPECT_NE(state_hash(plane<S, d2>{P{}, P{1, 0}}), state_hash(half_space<S, d2>{P{}, P{1, 0}}));
  using list = std::vector<int>;
  EXPECT_NE(state_hash(list{1}, list{2, 3}), state_hash(list{1, 2}, list{3}));
}

TEST(StateHash, ResultsAreKeys) {
  const std::unordered_set<hit<double, d2>> hits{{.t = 0.0}, {.t = -0.0}, {.t = 1}};
  EXPECT_EQ(hits.size(), 2U);
}

TEST(NumberText, ReadsEveryForm) {
  EXPECT_EQ(parse_scalar<rational>(" -1.25e-2 "), (rational{-1, 80}));
  EXPECT_EQ(parse_scalar<rational>("+6/-4"), (rational{-3, 2}));
  EXPECT_EQ(parse_scalar<rational>("12E3"), 12000);
  EXPECT_EQ(parse_scalar<double>("1/3"), 1.0 / 3);
  EXPECT_EQ(parse_scalar<S>("3/8589934592"), S::from_raw(2));
  EXPECT_EQ(parse_scalar<reference::ticks>("2.5"), reference::ticks{2});
  // Through a double, this would round twice and give 1.
  EXPECT_EQ(parse_scalar<float>("1.000000059604644775390625000000001"), 1 + 0x1p-23F);
  EXPECT_EQ(std::bit_cast<std::uint64_t>(parse_scalar<double>("-1e-999")), 0U);
}

TEST(NumberText, NamesItsErrors) {
  for (const char* text :
       {"", "-", "1,5", "1 2", "0x10", "nan", "inf", "1/", "1/2/3", "1.5/2", "1e", "~1"}) {
    EXPECT_EQ(try_parse_scalar<double>(text).error(), errc::invalid_text) << text;
  }
  EXPECT_EQ(try_parse_scalar<double>("1/00").error(), errc::division_by_zero);
  EXPECT_EQ(try_parse_scalar<double>("1e309").error(), errc::out_of_range);
  EXPECT_EQ(try_parse_scalar<S>("2147483648").error(), errc::out_of_range);
  for (const std::string& text :
       {std::string{"1e999999999"}, std::string{"1e-99999999999999999999"}, std::string(2001, '1'),
        "1/" + std::string(2000, '1')}) {
    EXPECT_EQ(try_parse_scalar<rational>(text).error(), errc::too_large);
  }
  EXPECT_TRUE(try_parse_scalar<rational>("1e2500", {.digits = 2501}));
}

TEST(NumberText, AgreesWithStrtodAndRational) {
  std::mt19937_64 bits{10};  // NOLINT(cert-msc51-cpp)
  for (int i = 0; i < 2000; ++i) {
    const std::string text = std::to_string(bits()) + '.' + std::to_string(bits()) + 'e' +
                             std::to_string(static_cast<int>(bits() % 630) - 345);
    const double x = std::strtod(text.c_str(), nullptr);
    ASSERT_EQ(parse_scalar<double>(text), x) << text;
    ASSERT_EQ(to_fraction(x), to_string(rational{x})) << text;
  }
}

}  // namespace
}  // namespace game
