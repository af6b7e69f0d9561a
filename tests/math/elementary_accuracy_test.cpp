// The elementary functions against MPFR. GRAZE_MATH_SAMPLES sets the length of each sweep, and
// --gtest_output=json reports the worst errors.
#include "math/reference.hpp"

#include <graze/scalar/elementary.hpp>
#include <graze/scalar/elementary/half_angle.hpp>

#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

namespace graze::test {
namespace {

namespace soft = detail::soft;

int samples() {
  const char* text = std::getenv("GRAZE_MATH_SAMPLES");  // NOLINT(concurrency-mt-unsafe)
  return text != nullptr ? std::stoi(text) : 2500;
}

template <class S>
struct subject {
  const char* name;
  result<S> (*ours)(const S&, const S&);
  reference theirs;
};

template <class S>
std::vector<subject<S>> subjects() {
  using R = result<S>;
  using A = const S&;
  return {
      {"sin", [](A x, A) -> R { return graze::sin(x); }, unary<mpfr_sin>},
      {"cos", [](A x, A) -> R { return graze::cos(x); }, unary<mpfr_cos>},
      {"half_sin", [](A x, A) -> R { return detail::half_angle(x).sin; }, of_half<mpfr_sin>},
      {"half_cos", [](A x, A) -> R { return detail::half_angle(x).cos; }, of_half<mpfr_cos>},
      {"tan", [](A x, A) { return try_tan(x); }, unary<mpfr_tan>},
      {"asin", [](A x, A) { return try_asin(x); }, unary<mpfr_asin>},
      {"acos", [](A x, A) { return try_acos(x); }, unary<mpfr_acos>},
      {"atan", [](A x, A) -> R { return graze::atan(x); }, unary<mpfr_atan>},
      {"atan2", [](A y, A x) -> R { return graze::atan2(y, x); }, mpfr_atan2},
      {"exp", [](A x, A) { return try_exp(x); }, unary<mpfr_exp>},
      {"log", [](A x, A) { return try_log(x); }, unary<mpfr_log>},
      {"pow", [](A x, A y) { return try_pow(x, y); }, mpfr_pow},
      {"sqrt", [](A x, A) { return try_sqrt(x); }, unary<mpfr_sqrt>},
  };
}

/// Mixes the whole range with the places where each function is hard.
template <class S>
S argument(std::mt19937_64& random) {
  using limits = std::numeric_limits<S>;
  const auto near = [&](double x) {
    return stepped(try_scalar_cast<S>(x).value_or(limits::max()),
                   static_cast<std::int64_t>(random() % 3) - 1);
  };
  const double unit = static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63;
  const int size = static_cast<int>(random() % 60);
  switch (random() % 8) {
    case 0:
      return near(unit);
    case 1:
      return near(std::ldexp(unit, size % 11));
    case 2:
      return near(std::round(std::ldexp(unit, size % 31)) * 1.5707963267948966);
    case 3:
      return near(std::copysign(1.0, unit) + std::ldexp(unit, -size));
    case 4:
      return near(std::round(unit * 40) / 2);
    case 5:
      return size > 2 ? near(unit * 2) : size == 0 ? limits::max() : limits::lowest();
    default:
      return any_value<S>(random);
  }
}

/// The power of two that is one unit in the last place near x.
template <class S>
long last_place(const precise& x) {
  if constexpr (detail::Ieee<S>) {
    const long least = detail::ieee_grid<S>::least_exponent;
    if (mpfr_zero_p(*x) != 0) return least;
    return std::max(mpfr_get_exp(*x) - std::numeric_limits<S>::digits, least);
  } else {
    return -S::fraction_bits;
  }
}

template <class S>
class ElementaryAccuracy : public testing::Test {};
using Formats = testing::Types<fixed64, fixed32, fixed<2, 62>, fixed<64, 0>, float, double>;
TYPED_TEST_SUITE(ElementaryAccuracy, Formats);

TYPED_TEST(ElementaryAccuracy, IsRoundedToNearestOrRefused) {
  using S = TypeParam;
  const precise lowest{std::numeric_limits<S>::lowest()};
  const precise highest{std::numeric_limits<S>::max()};
  auto random = seeded(1);
  for (const auto& [name, ours, theirs] : subjects<S>()) {
    double worst = 0;
    int answered = 0;
    for (int i = 0; i < samples(); ++i) {
      const S x = argument<S>(random);
      const S y = argument<S>(random);
      const auto where = [&, label = name] {
        return label + (' ' + to_string(exactly(x)) + ' ' + to_string(exactly(y)));
      };
      precise truth;
      mpfr_clear_flags();
      theirs(*truth, *precise{x}, *precise{y}, MPFR_RNDN);
      const bool undefined = mpfr_nan_p(*truth) != 0 || mpfr_divby0_p() != 0;
      const result<S> answer = ours(x, y);
      if (undefined) {
        ASSERT_TRUE(answer.error() == errc::outside_domain ||
                    answer.error() == errc::division_by_zero)
            << where();
        continue;
      }
      const bool above = mpfr_greater_p(*truth, *highest) != 0;
      if (above || mpfr_less_p(*truth, *lowest) != 0) {
        const S end = above ? std::numeric_limits<S>::max() : std::numeric_limits<S>::lowest();
        ASSERT_TRUE(answer ? *answer == end : answer.error() == errc::out_of_range) << where();
        continue;
      }
      ASSERT_TRUE(answer) << where();
      const double error = truth.distance(precise{*answer}, last_place<S>(truth));
      ASSERT_LE(error, 0.5) << where();
      worst = std::max(worst, error);
      ++answered;
    }
    EXPECT_GT(answered, samples() / 8) << name;
    this->RecordProperty(name, std::to_string(worst));
  }
}

/// Checks the bound that lets one limb answer, and the 100 bits that are promised of two.
template <class Function>
void check_bounds(const char* name, reference theirs) {
  auto random = seeded(2);
  double worst_share = 0;
  double worst_long = 0;
  int compared = 0;
  const auto check = [&]<class S>(S x, S y) {
    precise truth;
    theirs(*truth, *precise{x}, *precise{y}, MPFR_RNDN);
    if (mpfr_regular_p(*truth) == 0 || std::abs(mpfr_get_exp(*truth)) > 1100 || x == S{0}) return;
    const auto at = [&]<int N>(soft::real<N> a) {
      if constexpr (std::invocable<Function, soft::real<N>>) {
        return Function{}(a);
      } else {
        return Function{}(a, soft::real<N>::from(soft::format<S>::load(y)));
      }
    };
    if constexpr (std::same_as<Function, soft::power>) mpfr_abs(*truth, *truth, MPFR_RNDN);
    const auto quick = at(soft::format<S>::load(x));
    const auto full = at(soft::real<2>::from(soft::format<S>::load(x)));
    const int bound = quick.exponent - 64 + Function::lost_bits(quick.exponent);
    worst_share = std::max(worst_share, truth.distance(precise{quick}, bound));
    worst_long = std::max(worst_long, truth.distance(precise{full}, full.exponent - 1));
    ++compared;
  };
  for (int i = 0; i < samples(); ++i) {
    const auto x = argument<double>(random);
    check(x, argument<double>(random));
    const auto u = argument<fixed<4, 60>>(random);
    check(u, argument<fixed<4, 60>>(random));
  }
  EXPECT_GT(compared, samples() / 4) << name;
  EXPECT_LT(worst_share, 1) << name;
  EXPECT_LT(worst_long, 0x1p-100) << name;
  testing::Test::RecordProperty(name, std::to_string(worst_share) + " of the bound; 2^" +
                                          std::to_string(std::log2(worst_long)));
}

TEST(ElementaryKernels, KeepTheirErrorBounds) {
  check_bounds<soft::sine>("sin", unary<mpfr_sin>);
  check_bounds<soft::cosine>("cos", unary<mpfr_cos>);
  check_bounds<soft::tangent>("tan", unary<mpfr_tan>);
  check_bounds<soft::arcsine>("asin", unary<mpfr_asin>);
  check_bounds<soft::arccosine>("acos", unary<mpfr_acos>);
  check_bounds<soft::arctangent>("atan2", mpfr_atan2);
  check_bounds<soft::exponential>("exp", unary<mpfr_exp>);
  check_bounds<soft::logarithm>("log", unary<mpfr_log>);
  check_bounds<soft::power>("pow", mpfr_pow);
  check_bounds<soft::root>("sqrt", unary<mpfr_sqrt>);
}

TEST(ElementaryKernels, CoarseSineKeepsItsBound) {
  auto random = seeded(3);
  for (int i = 0; i < samples(); ++i) {
    // The series is at its worst at odd multiples of π/4.
    const fixed64 x = i < 64 ? fixed64{0.7853981633974483 * (i - 32)} : argument<fixed64>(random);
    precise truth;
    mpfr_sin(*truth, *precise{x}, MPFR_RNDN);
    const precise coarse{soft::sine::coarse<32>(x.raw())};
    ASSERT_LT(truth.distance(coarse, soft::sine::coarse_lost_bits - 64), 1) << x.raw();
  }
}

TEST(ElementaryKernels, ReduceTheDoubleNearestToAMultipleOfHalfPi) {
  const double worst = std::ldexp(6381956970095103.0, 797);
  precise truth;
  mpfr_cos(*truth, *precise{worst}, MPFR_RNDN);
  EXPECT_EQ(graze::cos(worst), mpfr_get_d(*truth, MPFR_RNDN));
  mpfr_tan(*truth, *precise{worst}, MPFR_RNDN);
  EXPECT_EQ(graze::tan(worst), mpfr_get_d(*truth, MPFR_RNDN));
}

TEST(ElementaryKernels, TablesHoldTheLeadingBitsOfTheirConstants) {
  precise x{mpfr_prec_t{2048}};
  const auto next_limb = [&] {
    std::uint64_t limb = 0;
    for (int half = 0; half < 2; ++half) {
      mpfr_mul_2ui(*x, *x, 32, MPFR_RNDN);
      limb = (limb << 32) | mpfr_get_ui(*x, MPFR_RNDZ);
      mpfr_frac(*x, *x, MPFR_RNDN);
    }
    return limb;
  };
  const auto next_word = [&] { return soft::word<2>{next_limb(), next_limb()}; };

  mpfr_const_pi(*x, MPFR_RNDN);
  mpfr_div_ui(*x, *x, 4, MPFR_RNDN);
  EXPECT_EQ(soft::quarter_pi, next_word());
  mpfr_const_log2(*x, MPFR_RNDN);
  EXPECT_EQ(soft::ln_two, next_word());
  mpfr_const_log2(*x, MPFR_RNDN);
  mpfr_d_div(*x, 0.5, *x, MPFR_RNDN);
  EXPECT_EQ(soft::half_over_ln_two, next_word());
  mpfr_const_pi(*x, MPFR_RNDN);
  mpfr_d_div(*x, 0x1p-129, *x, MPFR_RNDN);
  for (const auto limb : soft::turns_per_radian) EXPECT_EQ(limb, next_limb());
  for (unsigned k = 0; k < soft::arctangents.size(); ++k) {
    mpfr_atan(*x, *precise{k / 16.0}, MPFR_RNDN);
    EXPECT_EQ(soft::arctangents[k], next_word());
  }
  for (unsigned k = 0; k < soft::inverse_factorials.size(); ++k) {
    mpfr_fac_ui(*x, k + 2, MPFR_RNDN);
    mpfr_ui_div(*x, 1, *x, MPFR_RNDN);
    EXPECT_EQ(soft::inverse_factorials[k], next_word());
  }
  for (unsigned k = 0; k < soft::inverse_odds.size(); ++k) {
    mpfr_ui_div(*x, 1, *precise{2.0 * k + 3}, MPFR_RNDN);
    EXPECT_EQ(soft::inverse_odds[k], next_word());
  }
}

TEST(ElementaryRational, IsRoundedToOddAt128Bits) {
  auto random = seeded(4);
  const auto draw = [&] {
    const rational binary = exactly(argument<double>(random));
    return random() % 2 == 0 ? binary : binary * rational{100002, 100003};
  };
  for (const auto& [name, ours, theirs] : subjects<rational>()) {
    int answered = 0;
    for (int i = 0; i < samples() / 20; ++i) {
      const rational x = draw();
      const rational y = draw();
      precise truth{mpfr_prec_t{128}};
      const int inexact = theirs(*truth, *precise{x}, *precise{y}, MPFR_RNDZ);
      const result<rational> answer = ours(x, y);
      if (!answer) {
        ASSERT_TRUE(mpfr_regular_p(*truth) == 0 ? inexact != 0 || mpfr_zero_p(*truth) == 0
                                                : std::abs(mpfr_get_exp(*truth)) >= 1 << 20)
            << name << ' ' << x << ' ' << y;
        continue;
      }
      if (inexact != 0 && mpfr_min_prec(*truth) < 128) {
        (mpfr_sgn(*truth) > 0 ? mpfr_nextabove : mpfr_nextbelow)(*truth);
      }
      if (*answer != truth.as_rational()) {
        // Only a power can be a fraction that 128 bits do not hold; it is then exact.
        ASSERT_STREQ(name, "pow") << x << ' ' << y;
        precise finer{mpfr_prec_t{1024}};
        theirs(*finer, *precise{x}, *precise{y}, MPFR_RNDN);
        ASSERT_LT(finer.distance(precise{*answer}, mpfr_get_exp(*finer) - 1024), 1)
            << x << ' ' << y;
      }
      ++answered;
    }
    EXPECT_GT(answered, samples() / 160) << name;
  }
}

}  // namespace
}  // namespace graze::test
