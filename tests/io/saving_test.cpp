// JSON and bytes: round trips, stored samples, and what each refuses.
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <ctime>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include "io/world.hpp"
#include "support/ticks.hpp"

namespace game {
namespace {

using disc = ball<S, d2>;
using bytes = std::vector<std::byte>;

std::string sample(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{GRAZE_SAMPLES "/" + name, std::ios::binary}.rdbuf();
  return text.str();
}

template <class T>
void expect_round_trip(const T& x) {
  const T from_text = from_json<T>(to_json(x));
  const T from_data = from_bytes<T>(to_bytes(x));
  if constexpr (std::equality_comparable<T>) {
    EXPECT_TRUE(from_text == x && from_data == x) << to_json(x);
  }
  // These also tell -0 from +0.
  EXPECT_EQ(to_bytes(from_text), to_bytes(x));
  EXPECT_EQ(to_json(from_data), to_json(x));
}

TEST(RoundTrip, EveryScalar) {
  std::mt19937_64 bits{10};  // NOLINT(cert-msc51-cpp)
  for (int i = 0; i < 500; ++i) {
    const auto raw = static_cast<std::int64_t>(bits()) >> (i % 64);
    expect_round_trip(S::from_raw(raw));
    expect_round_trip(fixed<12, 8>::from_raw(raw >> 44));
    expect_round_trip(reference::ticks{static_cast<int>(raw)});
    expect_round_trip(raw);
    expect_round_trip(rational{raw} * rational{bits()} / rational{bits()});
    if (const auto x = std::bit_cast<double>(raw); is_finite(x)) expect_round_trip(x);
    if (const auto x = std::bit_cast<float>(static_cast<int>(raw)); is_finite(x)) {
      expect_round_trip(plain<float>{x});
    }
  }
  using limits = std::numeric_limits<double>;
  for (const double x : {0.0, -0.0, limits::denorm_min(), limits::max(), limits::lowest()}) {
    expect_round_trip(x);
    expect_round_trip(rational{x});
  }
  expect_round_trip(std::numeric_limits<std::int64_t>::lowest());
  expect_round_trip(parse_scalar<rational>(std::string(2000, '9')));
}

TEST(RoundTrip, EveryShape) { expect_round_trip(sample_world()); }

TEST(RoundTrip, CylindersAndCones) {
  using curved = std::variant<cylinder<S>, cone<S>, centered_cylinder<S>, centered_cone<S>>;
  const V a{1, 2, 0.1_fx};
  const rotation<S, d3> turn{1, 0, 0.5_fx, 0};
  expect_round_trip(std::vector<curved>{cylinder{a, V{}, S{1}}, cone{a, V{}, S{2}},
                                        centered_cylinder<S>{a, turn, 3, 1},
                                        centered_cone<S>{a, turn, 3, 1}});
  EXPECT_EQ(
      try_from_json<curved>(R"({"type":"cone","apex":[1,1,1],"base":[1,1,1],"radius":1})").error(),
      errc::zero_size);
}

TEST(RoundTrip, FieldsGridsAndSolids) {
  expect_round_trip(height_field<S>{{0, 1, 2, 3, 4, 0.1_fx}, 3, {1, 2}, {-1, 0}, {true, false}});
  expect_round_trip(cell_grid<S, d2>{{2, 2}, {1, 0.1_fx}, {3, 4}, std::array{1, 0, 0, 1}});
  expect_round_trip(cell_hit<S, d2>{{1, false, false, P{1, 2}, P{0, 1}}, {3, 4}});
  const std::array<V, 4> corners{{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const solid_mesh stone{triangle_mesh{corners, std::array{0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}}};
  expect_round_trip(stone.instance(pose{corners[1]}));
  using open = solid_mesh<triangle_mesh<S, d3>>;
  const triangle_mesh sheet{corners, std::array{0, 1, 2}};
  EXPECT_EQ(try_from_json<open>("{\"mesh\":" + to_json(sheet) + "}").error(), errc::not_closed);
}

TEST(RoundTrip, Results) {
  const anchor<S, d2> at{pose{P{1, 2}}, P{3, 4}, P{0.5_fx, 0}};
  expect_round_trip(
      contact_manifold<S, d2>{{1, false}, P{0, 1}, {{{{1}, at, at, {0, 1, -1, 2}}}}, 1});
  expect_round_trip(slide<S, d2>{{P{1, 2}, true, false}, {P{0, 1}}, 1});
  expect_round_trip(character_step<S, d2>{
      P{1, 2}, true, P{0, 1}, false, true, {{{P{3, 4}, P{0, 1}, 5, 6, 7}, {}}}, 2});
  expect_round_trip(character_options<S, d2>{.up = P{1, 2}});
  expect_round_trip(platform_motion<S, d2>{pose<S, d2>{P{1, 2}}, {}});
  expect_round_trip(one_way{disc{P{1, 2}, 3}, P{1, 0}});
  expect_round_trip(mesh_contact<S, d2>{{1, true, P{0, 1}, at, at}, 7});
  expect_round_trip(penetration<S>{{P{}, P{1, 1}}, 3, 0.5_fx, false, P{1, 0}});
  expect_round_trip(std::pair{yaw<S>{1}, normal_frame<S>::right(P{0, 1})});
  expect_round_trip(std::array{disc{P{}, 1}, disc{P{1, 1}, 2}});
  expect_round_trip(std::vector{true, false});
}

TEST(RoundTrip, AViewLoadsAsItsOwner) {
  const convex loop{P{0, 0}, P{0, 1}, P{1, 0}};
  EXPECT_EQ((from_bytes<convex<S, d2>>(to_bytes(loop.view()))), loop);
}

TEST(RoundTrip, AClockwisePolygonIsInsideOut) {
  const auto walls = from_json<polygon<S>>(R"({"points":[[0,0],[0,4],[4,0]]})");
  EXPECT_TRUE(walls.is_inside_out());
  expect_round_trip(walls);
}

TEST(RoundTrip, APolygonKeepsItsRings) {
  const auto land = polygon<S>::with_holes({{0, 0}, {9, 0}, {0, 9}}, {{{1, 2}, {2, 1}, {0, 0}}});
  EXPECT_EQ(land, from_json<polygon<S>>(
                      R"({"points":[[0,0],[9,0],[0,9],[0,0],[1,2],[2,1],[0,0],[1,2]]})"));
  expect_round_trip(land);
  expect_round_trip(-land);
  expect_round_trip(mass_properties(land));
  expect_round_trip(mass_properties(ball{vec<S, d3>{}, S{1}}));
  EXPECT_EQ(
      try_from_json<polygon<S>>(R"({"points":[[0,0],[9,0],[0,9],[0,0],[1,1],[2,1],[1,2],[1,1]]})")
          .error(),
      errc::misplaced_ring);
}

TEST(Samples, Version1StillOpens) {
  const bytes wanted = to_bytes(sample_world());
  EXPECT_EQ(to_bytes(from_json<world>(sample("world-1.json"))), wanted);
  const std::string stored = sample("world-1.grz");
  EXPECT_EQ(to_bytes(from_bytes<world>(std::as_bytes(std::span{stored}))), wanted);
  const std::string fractions = sample("rational-1.grz");
  EXPECT_EQ(from_bytes<std::vector<rational>>(std::as_bytes(std::span{fractions})),
            (std::vector<rational>{0, {-5, 12}, rational{0x1p200} / 3}));
}

TEST(Samples, CylindersAndConesStillOpen) {
  using list = std::vector<curved_object>;
  EXPECT_EQ(from_json<list>(sample("curved-1.json")), sample_curved());
  const std::string stored = sample("curved-1.grz");
  EXPECT_EQ(from_bytes<list>(std::as_bytes(std::span{stored})), sample_curved());
}

TEST(Json, IsTheFormatOfTheCases) {
  EXPECT_EQ(to_json(posed{P{1, -0.5_fx}, rotation<S, d2>{1, 0.25_fx}, disc{P{}, 5}}),
            R"({"type":"posed","position":["1","-1/2"],"rotation":["1","1/4"],)"
            R"("shape":{"type":"ball","center":["0","0"],"radius":"5"}})");
  EXPECT_EQ(to_json(result<S>{errc::unbounded}),
            R"({"error":"unbounded: the shape reaches infinity"})");
  EXPECT_EQ((from_json<convex<S, d2>>(R"({"points":[[0,0],[1,1],[1,0],[0,1],[1,1]]})")),
            (convex{P{0, 0}, P{1, 0}, P{1, 1}, P{0, 1}}));
}

TEST(Json, TakesWhatOtherProgramsWrite) {
  EXPECT_EQ(
      from_json<disc>("\xEF\xBB\xBF {\r\n\t\"radius\" : 1E-1,\"c\\u0065nter\":[-0.0, \"1\\/2\"],"
                      "\"type\":\"ball\"}\r\n"),
      (disc{P{0, 0.5_fx}, 0.1_fx}));
  EXPECT_EQ(from_json<int>("3.0"), 3);
  EXPECT_EQ(from_json<std::string>(R"(" \u00e9\u20AC\ud83d\ude00\t" )"),
            " \u00E9\u20AC\U0001F600\t");
}

template <class T>
errc json_error(const std::string& text, const load_limits& limits = {}) {
  return try_from_json<T>(text, limits).error();
}

TEST(Json, RefusesBadSyntax) {
  using namespace std::string_literals;
  for (const std::string& text :
       {"[1,]"s, "[1 2]"s, "{1:2}"s, "{'a':1}"s, "[01]"s, "[1.]"s, "[+1]"s, "[NaN]"s, "[1]]"s,
        "[1]\0"s, "// a\n[1]"s, R"(["\x"])"s, R"(["\ud800"])"s, R"(["\udc00"])"s, "[\"\n\"]"s,
        "[\"\xC0\x80\"]"s, "[\"\xED\xA0\x80\"]"s, "\xFF\xFE["s}) {
    EXPECT_EQ(json_error<std::vector<int>>(text), errc::malformed) << text;
  }
  const std::string whole = R"({"center": ["1", -2.5e1], "a\n\u0041": [true, null]})";
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_EQ(json_error<disc>(whole.substr(0, size)), errc::truncated) << size;
  }
}

TEST(Json, RefusesAnotherStructure) {
  EXPECT_EQ(json_error<disc>(R"({"center":[0,0]})"), errc::missing_field);
  EXPECT_EQ(json_error<disc>(R"({"center":[0,0],"radious":1})"), errc::unknown_field);
  EXPECT_EQ(json_error<disc>(R"({"center":[0,0],"radius":1,"radius":2})"), errc::malformed);
  EXPECT_EQ(json_error<disc>(R"({"center":[0,0,0],"radius":1})"), errc::wrong_type);
  EXPECT_EQ(json_error<disc>(R"({"center":[0,0],"radius":null})"), errc::wrong_type);
  EXPECT_EQ(json_error<disc>(R"({"at":[0,0],"type":"point"})"), errc::wrong_type);
  EXPECT_EQ(json_error<object>(R"({"type":"torus"})"), errc::wrong_type);
  EXPECT_EQ(json_error<object>(R"({"at":[0,0,0]})"), errc::missing_field);
  EXPECT_EQ(json_error<containment>(R"("inside")"), errc::wrong_type);
  EXPECT_EQ(json_error<int>("1.5"), errc::wrong_type);
  EXPECT_EQ(json_error<int>("2147483648"), errc::out_of_range);
  EXPECT_EQ(json_error<std::uint64_t>("-1"), errc::out_of_range);
  EXPECT_EQ(json_error<std::set<int>>("[1,1]"), errc::duplicate_key);
}

TEST(Json, ChecksAsTheFactoriesDo) {
  EXPECT_EQ(json_error<object>(R"({"type":"capsule","a":[0,0,0],"b":[1,0,0],"radius":-1})"),
            errc::negative_size);
  EXPECT_EQ(json_error<object>(R"({"type":"polygon","points":[[0,0],[2,2],[2,0],[0,2]]})"),
            errc::self_crossing);
  EXPECT_EQ((json_error<rotation<S, d2>>(R"([1e-20,0])")), errc::zero_rotation);
  EXPECT_EQ(json_error<P>("[3e9,0]"), errc::out_of_range);
}

TEST(Json, SaysWhere) {
  const std::string text = "{\"center\": [0, 0],\n \"radius\": \"1,5\"}";
  try {
    from_json<disc>(text);
    FAIL();
  } catch (const load_error& thrown) {
    EXPECT_EQ(thrown.offset(), text.find("\"1,5"));
    EXPECT_STREQ(thrown.what(),
                 R"(invalid_text: the text is not a number (line 2, column 12: "1,5"))");
  }
}

TEST(Json, SaysWhereTheSyntaxBreaks) {
  const auto place = [](const std::string& text) {
    return try_from_json<std::vector<int>>(text).failure()->offset();
  };
  EXPECT_EQ(place("[123456, 7 890]"), 11U);
  EXPECT_EQ(place("[123456,,7]"), 8U);
  EXPECT_EQ(place("[123456, \"a\\x\"]"), 12U);
  EXPECT_EQ(place("[123456, 7"), 10U);
  EXPECT_EQ(place("\xEF\xBB\xBF[123456, true]"), 12U);
  EXPECT_EQ(place("[0123]"), 2U);
}

TEST(Json, BareNumbersAreExact) {
  const std::string digits(400, '7');
  EXPECT_EQ(
      from_json<std::vector<rational>>("[1e400,-" + digits + ",0.1234567890123456789012e-400]"),
      (std::vector{parse_scalar<rational>("1e400"), -parse_scalar<rational>(digits),
                   parse_scalar<rational>("1234567890123456789012e-422")}));
  EXPECT_EQ(from_json<std::uint64_t>("18446744073709551615"), ~std::uint64_t{0});
  EXPECT_EQ(to_bytes(from_json<double>("-0")), to_bytes(-0.0));
  EXPECT_EQ(json_error<double>("1e400"), errc::out_of_range);
}

TEST(Json, TinyNumbersVanishOnlyBelowHalfAStep) {
  EXPECT_EQ(from_json<double>("2.5e-324"), std::numeric_limits<double>::denorm_min());
  EXPECT_EQ(from_json<float>("7.1e-46"), std::numeric_limits<float>::denorm_min());
  EXPECT_EQ(from_json<S>("1.17e-10"), S::from_raw(1));
  EXPECT_EQ(from_json<reference::ticks>("5.1e-1"), reference::ticks{1});
  EXPECT_EQ(from_json<std::vector<double>>("[2.4e-324,9e-1990]"), (std::vector{0.0, 0.0}));
  EXPECT_EQ(from_json<int>("0e-1990"), 0);
  EXPECT_EQ(json_error<int>("1e-1990"), errc::wrong_type);
}

TEST(Json, TakesTimeInStepWithItsLength) {
  const auto ticks_for = [](const std::string& number) {
    std::string text = "[1";
    while (text.size() < 20'000) text += ',' + number;
    text += ']';
    const std::clock_t start = std::clock();
    EXPECT_GT(from_json<std::vector<double>>(text, {.digits = 60'000}).size(), 1000U);
    return std::clock() - start;
  };
  const std::clock_t ordinary = ticks_for("1.234567");
  for (const char* number : {"1e-1990", "1e-59990", "0e59990", "0e-59990"}) {
    EXPECT_LT(ticks_for(number), 4 * ordinary + CLOCKS_PER_SEC / 20) << number;
  }
}

TEST(Json, KeepsToItsLimits) {
  using list = std::vector<int>;
  EXPECT_EQ(json_error<list>(std::string(1'000'000, '[')), errc::too_large);
  EXPECT_EQ(json_error<list>("[1,2,3]", {.input = 6}), errc::too_large);
  EXPECT_EQ(json_error<list>("[1,2,3]", {.memory = 3 * sizeof(int) - 1}), errc::too_large);
  EXPECT_EQ(json_error<list>("[1,2,3]", {.input = 7, .memory = 3 * sizeof(int), .depth = 1}),
            errc{});
  EXPECT_EQ(json_error<std::vector<rational>>("[1e1999,1e1999]", {.memory = 1000}),
            errc::too_large);
  EXPECT_EQ(json_error<double>("1e999999999"), errc::too_large);
}

TEST(Saving, RefusesWhatWouldNotLoad) {
  const double infinite = std::numeric_limits<double>::infinity();
  EXPECT_EQ(try_to_json(infinite).error(), errc::not_finite);
  EXPECT_EQ(try_to_bytes(infinite).error(), errc::not_finite);
  EXPECT_EQ(try_to_json(std::string{"\xFF"}).error(), errc::malformed);
  EXPECT_EQ(try_to_bytes(containment{9}).error(), errc::out_of_range);
}

bytes bytes_of(std::initializer_list<int> values) {
  bytes out;
  for (const int x : values) out.push_back(static_cast<std::byte>(x));
  return out;
}

/// The error for a value's bytes in a sound frame, as a hostile peer could send them.
template <class T>
errc forged_error(const bytes& value) {
  detail::io::byte_writer<detail::io::byte_buffer> body;
  body.write_bits(detail::io::signature_of<T>, 4);
  for (const std::byte b : value) body.sink.bytes.push_back(b);
  return try_from_bytes<T>(detail::io::framed(body.sink.bytes)).error();
}

TEST(Bytes, HaveTheStatedLayout) {
  EXPECT_EQ(to_bytes(P{1, -2}),
            bytes_of({'G', 'R', 'Z', 1, 20, 137, 55,  159, 238, 0,   0,   0,  0,   1, 0,
                      0,   0,   0,   0, 0,  0,   254, 255, 255, 255, 152, 71, 113, 84}));
}

TEST(Bytes, NoticeEveryCutAndFlip) {
  bytes data = to_bytes(disc{P{1, 2}, 3});
  for (std::size_t i = 0; i < data.size(); ++i) {
    EXPECT_EQ(try_from_bytes<disc>(std::span{data}.first(i)).error(), errc::truncated);
    for (int bit = 0; bit < 8; ++bit) {
      data[i] ^= std::byte{1} << bit;
      const errc code = try_from_bytes<disc>(data).error();
      EXPECT_TRUE(i < 5 ? code != errc{} : code == errc::bad_checksum) << i;
      data[i] ^= std::byte{1} << bit;
    }
  }
  data.emplace_back();
  EXPECT_EQ(try_from_bytes<disc>(data).error(), errc::malformed);
  EXPECT_EQ(try_from_bytes<disc>(data, {.input = 8}).error(), errc::too_large);
  data[3] = std::byte{2};
  EXPECT_EQ(try_from_bytes<disc>(data).error(), errc::unknown_version);
}

TEST(Bytes, KnowTheirType) {
  EXPECT_EQ(try_from_bytes<double>(to_bytes(S{1})).error(), errc::wrong_type);
  EXPECT_EQ(try_from_bytes<V>(to_bytes(P{})).error(), errc::wrong_type);
  using few = std::variant<ball<S, d3>, point<S, d3>>;
  EXPECT_EQ(from_bytes<object>(to_bytes(few{point{V{}}})).index(), 0U);
  EXPECT_EQ(try_from_bytes<few>(to_bytes(object{ray{V{}, V{1, 0, 0}}})).error(), errc::wrong_type);
}

TEST(Bytes, DistrustASoundFrame) {
  const bytes huge = bytes_of({255, 255, 255, 255, 15});
  EXPECT_EQ(forged_error<std::vector<int>>(huge), errc::too_large);
  EXPECT_EQ(forged_error<std::vector<int>>(bytes_of({100, 1})), errc::truncated);
  EXPECT_EQ(forged_error<std::string>(huge), errc::truncated);
  EXPECT_EQ(forged_error<int>(bytes_of({128, 0})), errc::malformed);
  EXPECT_EQ(forged_error<int>(bytes_of({1, 1})), errc::malformed);
  EXPECT_EQ(forged_error<std::uint64_t>(bytes(11, std::byte{255})), errc::malformed);
  EXPECT_EQ(forged_error<bool>(bytes_of({2})), errc::out_of_range);
  EXPECT_EQ(forged_error<containment>(bytes_of({3})), errc::out_of_range);
  EXPECT_EQ(forged_error<double>(bytes(8, std::byte{255})), errc::not_finite);
  EXPECT_EQ((forged_error<fixed<12, 8>>(bytes_of({0, 0, 8, 0}))), errc::out_of_range);
  EXPECT_EQ((forged_error<rotation<S, d2>>(bytes(16))), errc::zero_rotation);
  EXPECT_EQ(forged_error<rational>(bytes_of({0, 0, 1, 1, 0})), errc::division_by_zero);
  EXPECT_EQ(forged_error<rational>(bytes_of({0, 254, 255, 255, 255, 15, 1, 1, 1, 1})),
            errc::too_large);
}

}  // namespace
}  // namespace game
