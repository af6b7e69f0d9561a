#include "reference/estimate.hpp"

#include <cstddef>

namespace graze::harness {
namespace {

/// Twice as many as `rational` keeps, which an anchor's two terms can hold, and some to spare.
constexpr long root_bits = 320;

/// A quotient that has `divisor`'s relative error, which is tiny.
estimate divided(const exact& x, const estimate& divisor) {
  const exact middle = x / divisor.middle;
  return {middle, abs(middle) * 2 * divisor.error / divisor.middle};
}

}  // namespace

estimate root(const exact& x) {
  const mpz_class whole = x.get_num() * x.get_den();
  if (mpz_perfect_square_p(whole.get_mpz_t()) != 0) {
    return {exact{mpz_class{sqrt(whole)}} / x.get_den()};
  }
  const exact unit = power_of_two(binary_exponent(x) / 2 - root_bits);
  const mpz_class units{x / (unit * unit)};
  return {mpz_class{sqrt(units) + 1} * unit, unit};
}

estimate overlap_of(const reference::separation& x) {
  if (x.radii == 0) return {};
  const estimate centers = root(x.squared);
  return divided(x.radii * x.radii - x.squared, {centers.middle + x.radii, centers.error});
}

estimate square(const estimate& x) {
  return {x.middle * x.middle, (2 * abs(x.middle) + x.error) * x.error};
}

estimate length_of(const reference::separation& x) {
  const exact excess = x.squared - x.radii * x.radii;
  if (excess <= 0) return {};
  // In this form nothing cancels.
  const estimate centers = root(x.squared);
  return divided(excess, {centers.middle + x.radii, centers.error});
}

std::vector<estimate> step_along(const coords& from, const coords& direction, const exact& reach) {
  const estimate length = reach == 0 ? estimate{1} : root(dot(direction, direction));
  std::vector<estimate> out;
  for (std::size_t i = 0; i < from.size(); ++i) {
    out.push_back(divided(direction[i] * reach, length));
    out.back().middle += from[i];
  }
  return out;
}

bool is_rounded(const value& answer, const estimate& x, const format& numbers, rounding mode) {
  if (!answer.is(value::kind::number)) return false;
  const exact error =
      x.error != 0 && numbers.holds_fractions() ? x.error + numbers.step(answer.number()) : x.error;
  const value low = numbers.round(x.middle - error, mode);
  const value high = numbers.round(x.middle + error, mode);
  return low.number() <= answer.number() && answer.number() <= high.number() &&
         (answer.saturated() == low.saturated() || answer.saturated() == high.saturated());
}

bool is_rounded_point(const value& answer, const std::vector<estimate>& x, const format& numbers) {
  bool fits = true;
  bool same = answer.is(value::kind::list);
  for (std::size_t i = 0; i < x.size(); ++i) {
    fits = fits && !numbers.round(x[i].middle).saturated();
    same = same && is_rounded(answer[i], x[i], numbers);
  }
  return fits ? same : answer.is_error("out_of_range");
}

exact slack(const exact& x, const format& numbers) {
  if (numbers.holds_fractions()) return x == 0 ? power_of_two(-root_bits) : numbers.step(x);
  return numbers.step(x) * exact{513, 1024};
}

exact slack(const coords& x, const format& numbers) {
  exact sum;
  for (const exact& part : x) sum += slack(part, numbers);
  return sum;
}

}  // namespace graze::harness
