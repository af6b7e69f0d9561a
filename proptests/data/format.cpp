#include "data/format.hpp"

#include <algorithm>
#include <utility>

namespace graze::harness {
namespace {

mpz_class to_integer(const exact& x, rounding mode) {
  if (x.get_den() == 1) return x.get_num();
  mpz_class below;
  mpz_class rest;
  mpz_fdiv_qr(below.get_mpz_t(), rest.get_mpz_t(), x.get_num_mpz_t(), x.get_den_mpz_t());
  if (rest == 0 || mode == rounding::down) return below;
  const int past_half = mode == rounding::up ? 1 : cmp(2 * rest, x.get_den());
  if (past_half > 0 || (past_half == 0 && below % 2 != 0)) ++below;
  return below;
}

/// x·2^exponent
exact scaled(const exact& x, long exponent) {
  if (exponent < 0) return x >> static_cast<mp_bitcnt_t>(-exponent);
  return x << static_cast<mp_bitcnt_t>(exponent);
}

}  // namespace

exact power_of_two(long exponent) { return scaled(1, exponent); }

long binary_exponent(const exact& x) {
  const long guess = static_cast<long>(mpz_sizeinbase(x.get_num_mpz_t(), 2)) -
                     static_cast<long>(mpz_sizeinbase(x.get_den_mpz_t(), 2));
  return abs(x) < power_of_two(guess) ? guess - 1 : guess;
}

format::format(family kind, int digits, long least_exponent, exact lowest, exact highest)
    : family_(kind),
      digits_(digits),
      least_exponent_(least_exponent),
      lowest_(std::move(lowest)),
      highest_(std::move(highest)) {}

format format::fixed_point(int integer_bits, int fraction_bits) {
  const exact end = power_of_two(integer_bits - 1);
  return {family::fixed, integer_bits + fraction_bits - 1, -fraction_bits, -end,
          end - power_of_two(-fraction_bits)};
}

format format::floating_point(int digits, int end_exponent) {
  const exact highest = power_of_two(end_exponent) - power_of_two(end_exponent - digits);
  return {family::floating, digits, 3 - end_exponent - digits, -highest, highest};
}

format format::fractions(int digits) {
  return {family::fractions, digits, -32, -power_of_two(32), power_of_two(32)};
}

long format::step_exponent(const exact& x) const {
  if (x == 0 || is_fixed()) return least_exponent_;
  const long exponent = binary_exponent(x) + 1 - digits_;
  return is_floating() ? std::max(exponent, least_exponent_) : exponent;
}

exact format::step(const exact& x) const {
  return x == 0 && holds_fractions() ? exact{} : power_of_two(step_exponent(x));
}

value format::round(const exact& x, rounding mode) const {
  if (holds_fractions()) return value::number(x);
  // The generators round very often, and shifts spare the common divisors.
  const long exponent = step_exponent(x);
  const exact rounded = scaled(to_integer(scaled(x, -exponent), mode), exponent);
  if (rounded < lowest_) return value::number(lowest_, true);
  if (rounded > highest_) return value::number(highest_, true);
  return value::number(rounded);
}

rounding rounding_of(std::string_view query, std::string_view field) {
  if (field == "t_down") return rounding::down;
  if (query != "bounds") return rounding::nearest;
  return field == "min" ? rounding::down : rounding::up;
}

}  // namespace graze::harness
