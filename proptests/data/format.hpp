// The values that a scalar holds, and rounding onto them, written apart from graze's own.
#pragma once

#include "data/value.hpp"

#include <graze/concepts/number.hpp>

namespace graze::harness {

exact power_of_two(long exponent);

/// ⌊log₂|x|⌋, for x other than zero.
long binary_exponent(const exact& x);

class format {
 public:
  static format fixed_point(int integer_bits, int fraction_bits);
  /// Finite values are below 2^`end_exponent`.
  static format floating_point(int digits, int end_exponent);
  /// Every fraction, with irrational results kept to `digits` bits.
  static format fractions(int digits);

  [[nodiscard]] bool is_fixed() const { return family_ == family::fixed; }
  [[nodiscard]] bool is_floating() const { return family_ == family::floating; }
  [[nodiscard]] bool holds_fractions() const { return family_ == family::fractions; }
  [[nodiscard]] int digits() const { return digits_; }

  /// The range. Fractions have none, and give the one that generators keep to.
  [[nodiscard]] const exact& lowest() const { return lowest_; }
  [[nodiscard]] const exact& highest() const { return highest_; }
  [[nodiscard]] long least_exponent() const { return least_exponent_; }

  /// One unit in the last place at x.
  [[nodiscard]] exact step(const exact& x) const;

  /// Ties go to even. Past the range, it is that end, marked as saturated.
  [[nodiscard]] value round(const exact& x, rounding mode = rounding::nearest) const;

 private:
  enum class family : unsigned char { fixed, floating, fractions };

  format(family kind, int digits, long least_exponent, exact lowest, exact highest);

  [[nodiscard]] long step_exponent(const exact& x) const;

  family family_;
  int digits_;
  long least_exponent_;
  exact lowest_;
  exact highest_;
};

/// Which way a field of a query's answer rounds: bounds outward, `t_down` down, all else to
/// nearest.
rounding rounding_of(std::string_view query, std::string_view field);

}  // namespace graze::harness
