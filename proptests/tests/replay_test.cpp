#include "replay/replay.hpp"

#include "data/text.hpp"

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

namespace graze::harness {
namespace {

struct transcript {
  std::vector<std::string> lines;
  std::string remarks;
  replay_totals totals;
};

transcript run(const std::string& text, const char* name = "fixed64") {
  std::istringstream cases{text};
  std::stringstream answers;
  std::ostringstream remarks;
  transcript out{{}, {}, replay(cases, scalar_named(name), answers, remarks)};
  for (std::string line; std::getline(answers, line);) out.lines.push_back(line);
  out.remarks = remarks.str();
  return out;
}

std::string line(const std::string& query, const std::string& args, const std::string& more = "") {
  return R"({"query":")" + query + R"(","args":[)" + args + ']' + more + '}';
}

std::string echo(const std::string& number, const char* name = "fixed64") {
  const value printed = parse_json(run(line("add", number + ",0"), name).lines.at(0));
  return printed[0].text();
}

bool passes(const std::string& text, const char* name = "fixed64") {
  const transcript got = run(text, name);
  EXPECT_EQ(got.totals.errors, 0U) << got.lines.at(0);
  return got.totals.passed();
}

const std::string good = line("add", R"("1","1/2")");
const std::string good_answer = R"({"answer": "3/2"})";
const std::string dot = R"({"type":"point","at":[0,0]})";
const std::string box = R"({"type":"obb","center":[0,0],"rotation":[1,0],"half_extents":[1,1]})";
const std::string wall = R"({"type":"plane","normal":[0,1]})";

std::string posed(const std::string& shape) {
  return R"({"type":"posed","position":[0,0],"rotation":[1,0],"shape":)" + shape + '}';
}

std::string expanded(const std::string& shape) {
  return R"({"type":"expanded","margin":1,"shape":)" + shape + '}';
}

/// The error names its line and the cause, and the lines around it are still answered.
void expect_refused(const std::string& bad, const std::string& cause,
                    const char* name = "fixed64") {
  const transcript got = run(good + '\n' + bad + '\n' + good, name);
  ASSERT_EQ(got.lines.size(), 3U) << bad;
  EXPECT_EQ(got.lines[0], good_answer);
  EXPECT_EQ(got.lines[2], good_answer);
  const value printed = parse_json(got.lines[1]);
  ASSERT_NE(printed.find("error"), nullptr) << bad;
  EXPECT_TRUE(printed[0].text().starts_with("line 2: ")) << got.lines[1];
  EXPECT_NE(printed[0].text().find(cause), std::string::npos) << got.lines[1];
  EXPECT_FALSE(got.totals.passed());
}

TEST(Replay, RefusesMalformedLines) {
  expect_refused("{", "malformed JSON at column 2");
  expect_refused(good + " x", "malformed JSON");
  expect_refused(good + std::string(1, '\0') + "x", "zero byte");
  expect_refused("{\"\xFF\":1}", "malformed JSON");
  expect_refused("# \xFF", "a case is a JSON object on one line");
  expect_refused("{\"args\":" + std::string(100000, '['), "nested too deeply");
  expect_refused("[1]", "a case is a JSON object");
  expect_refused(R"({"args":[]})", "'query' is missing");
  expect_refused(R"({"query":"add"})", "'args' is missing");
  expect_refused(R"({"query":"add","args":"1"})", "'args' must be a list");
  expect_refused(line("add", "1,1", R"(,"args":[2,2])"), "'args' appears twice");
  expect_refused(line("add", "1,1", R"(,"within":-1)"), "'within' must not be negative");
  expect_refused(line("add", "1,1", R"(,"expect":"two")"), "'two' is not an integer");
}

TEST(Replay, RefusesUnknownNames) {
  expect_refused(line("collides", dot + ',' + dot), "unknown query 'collides'");
  expect_refused(line("shape", R"({"type":"torus","at":[0,0]})"), "args[0]: unknown shape 'torus'");
  expect_refused(line("shape", R"({"type":"point","at":[0,0],"r":1})"), "unknown field 'r'");
  expect_refused(line("shape", R"({"type":"ball","center":[0,0]})"), "lacks the field 'radius'");
  expect_refused(line("shape", R"({"at":[0,0]})"), "an object with a 'type'");
  expect_refused(line("add", "1,1", R"(,"scalars":["flaot"])"), "unknown scalar 'flaot'");
}

TEST(Replay, RefusesWrongArguments) {
  expect_refused(line("intersects", dot), "intersects takes (shape, shape)");
  expect_refused(line("raycast", dot + ',' + dot), "takes (ray, shape) or (segment, shape)");
  expect_refused(line("shape", R"({"type":"point","at":["0",true]})"), "at[1]: expected a number");
  expect_refused(line("shape", posed(posed(box))), "at most two nested frames");
  expect_refused(line("shape", expanded(posed(expanded(dot)))), "expanded at most once");
  expect_refused(line("closest_points", wall + ',' + posed(wall)), "two planes");
  EXPECT_TRUE(
      passes(line("intersects", posed(posed(dot)) + ',' + posed(box), R"(,"expect":true)")));
}

TEST(Replay, RefusesMixedDimensions) {
  expect_refused(line("intersects", dot + R"(,{"type":"point","at":[0,0,0]})"),
                 "args[1].at: mixed dimensions");
  expect_refused(line("sweep", dot + ",[1,0,0]," + dot), "args[1]: mixed dimensions");
  expect_refused(line("shape", R"({"type":"posed","position":[0,0],"rotation":[1,0,0,0],"shape":)" +
                                   dot + '}'),
                 "args[0].rotation: mixed dimensions");
  expect_refused(line("intersects", dot + R"(,{"type":"prism","footprint":[[0,0]]})"),
                 "no 2D prism");
  expect_refused(line("shape", R"({"type":"point","at":[0,0,0,0]})"), "2 or 3 coordinates, not 4");
}

TEST(Replay, RefusesBadNumbers) {
  expect_refused(line("add", R"("1/0",1)"), "args[0]: '1/0' has a zero denominator");
  expect_refused(line("add", "1,2147483648"), "args[1]: '2147483648' is out of the scalar's range");
  expect_refused(line("add", "1,1e39"), "out of the scalar's range", "float");
  expect_refused(line("add", "1,1e309"), "out of the scalar's range", "double");
  for (const char* name : {"fixed64", "float", "double", "rational"}) {
    for (const char* huge : {"1e999999999", "\"1e999999999\"", "1e-999999999"}) {
      expect_refused(line("add", std::string{"1,"} + huge), "is out of range", name);
    }
  }
  for (const std::string text : {"", "nan", "inf", "1,5", "0x10", "1/2/3", "1.5/2", "1e", "- 1"}) {
    expect_refused(line("add", "1,\"" + text + '"'), "is not an integer, a decimal or a fraction");
  }
}

TEST(Replay, PassesOnTheLibrarysErrors) {
  expect_refused(line("divide", "1,0"), "division_by_zero", "double");
  expect_refused(line("multiply", "1e30,1e30"), "out_of_range", "float");
  expect_refused(line("sqrt", "-1"), "outside_domain");
  expect_refused(line("support", wall + ",[1,0]"), "support: unbounded");
  expect_refused(line("shape", R"({"type":"capsule","a":[0,0],"b":[0,0],"radius":-1})"),
                 "capsule: negative_size");
  expect_refused(line("shape", R"({"type":"convex","points":[]})"), "too_few_vertices");
}

TEST(Replay, ReadsFilesAsEditorsSaveThem) {
  const transcript got = run("\xEF\xBB\xBF" + good + "\r\n\r\n \t\n" + good + '\r' + good + "\n{");
  ASSERT_EQ(got.lines.size(), 4U);
  EXPECT_EQ(std::vector(got.lines.begin(), got.lines.end() - 1), std::vector(3, good_answer));
  EXPECT_NE(got.lines[3].find("line 6: "), std::string::npos);
  EXPECT_TRUE(run("").totals.passed());
  EXPECT_NE(run("\xFF\xFE{").lines.at(0).find("UTF-16"), std::string::npos);
}

TEST(Replay, ReadsNumbersExactlyAndRoundsOnce) {
  EXPECT_EQ(echo("0.1", "rational"), "1/10");
  EXPECT_EQ(echo("123456789012345678901234567890", "rational"), "123456789012345678901234567890");
  EXPECT_EQ(echo(R"("-2.5E-1")"), "-1/4");
  EXPECT_EQ(echo(R"("+010/-4")"), "-5/2");
  EXPECT_EQ(echo("0.1", "float"), "13421773/134217728");
  // Through a double, this would first fall on the tie between two floats.
  EXPECT_EQ(echo("16777217.0000000001", "float"), "16777218");
  EXPECT_EQ(echo(R"("1/8589934592")"), "0");
  EXPECT_EQ(echo(R"("3/8589934592")"), "1/2147483648");
  EXPECT_EQ(echo("-2147483648"), "-2147483648");
  EXPECT_EQ(echo("5e-324", "double"), power_of_two(-1074).get_str());
}

TEST(Replay, ReportsAMissedExpectationBesideTheAnswer) {
  const transcript got = run(line("add", R"("1","1/2")", R"(,"expect":"2","expected":"2")"));
  EXPECT_EQ(got.lines, std::vector{good_answer});
  EXPECT_EQ(got.totals.missed, 1U);
  EXPECT_EQ(got.remarks,
            "line 1: ignored the unknown key 'expected'\nline 1: expected \"2\", got \"3/2\"\n");
}

TEST(Replay, ChecksExpectationsAfterRounding) {
  EXPECT_TRUE(passes(line("divide", "1,3", R"(,"expect":"1/3")")));
  EXPECT_TRUE(passes(line("add", "2147483647,2", R"(,"expect":"2147483649")")));
  const std::string one_off = R"(,"expect":"4294967297/4294967296")";
  EXPECT_FALSE(passes(line("add", "1,0", one_off)));
  EXPECT_TRUE(passes(line("add", "1,0", one_off + R"(,"within":1)")));
  EXPECT_TRUE(passes(line("add", "1,0", one_off + R"(,"scalars":["double"])")));
  EXPECT_FALSE(passes(line("add", "1,0", one_off + R"(,"scalars":["double"])"), "double"));

  const std::string root = R"(,"expect":"~1.41421356237309504880168872420969807856967187537694)";
  EXPECT_TRUE(passes(line("sqrt", "2", root + '"'), "rational"));
  EXPECT_FALSE(passes(line("sqrt", "2", root.substr(0, 45) + '"'), "rational"));
}

TEST(Replay, ComparesOnlyTheKeysThatAreExpected) {
  const std::string args = R"({"type":"ray","origin":[-3,0],"direction":[1,0]},)" + box;
  EXPECT_TRUE(passes(line("raycast", args, R"(,"expect":{"t":2})")));
  EXPECT_TRUE(passes(line("raycast", args, R"(,"expect":{"normal":[-1,0]})")));
  EXPECT_FALSE(passes(line("raycast", args, R"(,"expect":{"t":2,"normal":[1,0]})")));
  EXPECT_FALSE(passes(line("raycast", args, R"(,"expect":{"depth":2})")));
  EXPECT_FALSE(passes(line("raycast", args, R"(,"expect":null)")));
}

}  // namespace
}  // namespace graze::harness
