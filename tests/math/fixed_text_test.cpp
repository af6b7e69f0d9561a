#include <graze/scalar/elementary/whole.hpp>
#include <graze/scalar/fixed_text.hpp>

#include <array>
#include <iomanip>
#include <locale>
#include <sstream>
#include <string>

#include "math/common.hpp"

namespace graze::test {
namespace {

static_assert(1.5_fx == fixed64{3} / 2 && -0.25_fx32 == fixed32{-1} / 4);
static_assert((0.1_fx).raw() == 429496730 && 1'000_fx == 1e3_fx);
// A double has too few bits for this one.
static_assert(2147483647.9999999998_fx == std::numeric_limits<fixed64>::max());

template <char... Chars>
concept Literal = requires { operator""_fx < Chars...>(); };
static_assert(Literal<'2', 'e', '9'> && !Literal<'3', 'e', '9'> && !Literal<'0', 'x', '1'>);

rational power_of_ten(int n) {
  const rational size{
      rational::value_type{pow(rational::integer{10}, static_cast<unsigned>(std::abs(n)))}};
  return n < 0 ? 1 / size : size;
}

TEST(FixedText, AcceptsEveryDecimalForm) {
  for (const char* text :
       {"12.5", "+12.5", "0012.500", "125e-1", ".125E+2", "1.25e01", "125.e-1"}) {
    EXPECT_EQ(parse_fixed<fixed64>(text), 12.5_fx) << text;
  }
  EXPECT_EQ(parse_fixed<fixed64>("-0"), 0_fx);
}

TEST(FixedText, NamesWhatItRefuses) {
  for (const char* text : {"", "-", ".", "e5", "1e", "1e+", " 1", "1 ", "1,5", "1.2.3", "--1",
                           "+-1", "0x10", "nan", "inf", "1'000", "1e1.5"}) {
    EXPECT_EQ(try_parse_fixed<fixed64>(text).error(), errc::invalid_text) << text;
  }
  for (const char* text : {"2147483648", "2147483647.9999999999", "-2147483648.0000000002", "1e10",
                           "18446744073709551617"}) {
    EXPECT_EQ(try_parse_fixed<fixed64>(text).error(), errc::out_of_range) << text;
  }
  EXPECT_EQ(parse_fixed<fixed64>("-2147483648.0000000001"), std::numeric_limits<fixed64>::lowest());
  EXPECT_RAISES(invalid_text, parse_fixed<fixed32>("one"));
}

// The compiler's limit on evaluation steps shows that no loop follows the exponent.
static_assert(try_parse_fixed<fixed64>("1e99999999999999999999999").error() == errc::out_of_range);
static_assert(parse_fixed<fixed64>("0e99999999999999999999999") == 0);
static_assert(parse_fixed<fixed64>("9e-99999999999999999999999") == 0);

TEST(FixedText, EveryDigitCounts) {
  using quarters = fixed<4, 2>;
  const std::string zeros(100000, '0');
  EXPECT_EQ(parse_fixed<quarters>("0.125" + zeros).raw(), 0);
  EXPECT_EQ(parse_fixed<quarters>("0.125" + zeros + "1").raw(), 1);
  EXPECT_EQ(parse_fixed<quarters>("-0.375").raw(), -2);
  EXPECT_EQ(parse_fixed<quarters>("0." + zeros + "3e100001"), 3);
  EXPECT_EQ(parse_fixed<quarters>("3" + zeros + "e-100000"), 3);
}

template <class S>
class FixedTextFormats : public testing::Test {};
using TextFormats = testing::Types<fixed64, fixed32, fixed<2, 62>, fixed<64, 0>>;
TYPED_TEST_SUITE(FixedTextFormats, TextFormats);

TYPED_TEST(FixedTextFormats, ParsingRoundsAsRationalDoes) {
  using S = TypeParam;
  auto random = seeded(1);
  int accepted = 0;
  for (int i = 0; i < 2000; ++i) {
    const auto digits = any_value<fixed<64, 0>>(random).raw();
    const int exponent = static_cast<int>(random() % 36) - 32;
    const std::string text = std::to_string(digits) + 'e' + std::to_string(exponent);
    const result<S> wanted = try_scalar_cast<S>(digits * power_of_ten(exponent));
    const result<S> found = try_parse_fixed<S>(text);
    ASSERT_EQ(found.error(), wanted.error()) << text;
    ASSERT_EQ(found.value_or(0), wanted.value_or(0)) << text;
    accepted += found ? 1 : 0;
  }
  EXPECT_GT(accepted, 1000);
  EXPECT_LT(accepted, 2000);
}

TYPED_TEST(FixedTextFormats, OutputIsTheShortestThatReadsBack) {
  using S = TypeParam;
  using limits = std::numeric_limits<S>;
  const std::array ends{limits::lowest(), limits::max(), limits::min(), -limits::max(), S{0}};
  auto random = seeded(2);
  for (std::size_t i = 0; i < 2000; ++i) {
    const S x = i < ends.size() ? ends.at(i) : any_value<S>(random);
    const std::string text = to_string(x);
    ASSERT_EQ(parse_fixed<S>(text), x);
    ASSERT_EQ(parse_fixed<S>(to_exact_string(x)), x);
    ASSERT_LE(text.size(), 22);
    if (const std::size_t point = text.find('.'); point != std::string::npos) {
      // Neither neighbour with one digit fewer is within half a raw unit.
      const rational step =
          power_of_ten(static_cast<int>(point + 2) - static_cast<int>(text.size()));
      const rational rest = detail::modulo(abs(exactly(x)), step);
      ASSERT_GE(2 * std::min(rest, step - rest), exactly(limits::min())) << text;
    }
  }
}

TEST(FixedText, PrintsKnownValues) {
  EXPECT_EQ(to_string(0.1_fx), "0.1");
  EXPECT_EQ(to_string(-3_fx), "-3");
  EXPECT_EQ(to_string(-0.005_fx32), "-0.005");
  EXPECT_EQ(to_exact_string(0.1_fx32), "0.100006103515625");
  std::array<char, 4> room{};
  const auto written = to_chars(room.data(), room.data() + room.size(), -2.5_fx);
  EXPECT_EQ(std::string(room.data(), written.ptr), "-2.5");
  EXPECT_EQ(to_chars(room.data(), room.data() + 3, -2.5_fx).ec, std::errc::value_too_large);
}

struct continental : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

TEST(FixedText, StreamsIgnoreTheLocale) {
  std::stringstream stream;
  stream.imbue(std::locale{std::locale::classic(), new continental});
  stream << std::setprecision(2) << std::setw(11) << 12345.678_fx << ",-1e-2 3e99";
  EXPECT_EQ(stream.str(), "  12345.678,-1e-2 3e99");
  fixed64 a;
  fixed64 b;
  char comma = 0;
  EXPECT_TRUE(stream >> a >> comma >> b);
  EXPECT_EQ(a, 12345.678_fx);
  EXPECT_EQ(b, -0.01_fx);
  EXPECT_FALSE(stream >> b);
  EXPECT_EQ(b, -0.01_fx);
  EXPECT_TRUE(std::istringstream{"7"} >> b);
  EXPECT_EQ(b, 7);
}

}  // namespace
}  // namespace graze::test
