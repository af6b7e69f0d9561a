#include "generate/palette.hpp"

#include "reference/region.hpp"

#include <algorithm>

namespace graze::harness {

palette::palette(spread style, const format& numbers, std::size_t dimension, dice& roll)
    : style_(style),
      numbers_(&numbers),
      roll_(&roll),
      scale_(-numbers.lowest()),
      origin_(dimension) {
  if (style == spread::lattice) choose_lattice();
  if (style != spread::cluster) return;
  const long top = binary_exponent(numbers.highest());
  scale_ = power_of_two(roll.one_in(2) ? roll.between(0, 8)
                                       : roll.between(numbers.least_exponent() + 8, top - 2));
  if (roll.one_in(2)) return;
  const exact reach =
      std::min<exact>(scale_ * power_of_two(numbers.digits() / 2), numbers.highest() / 2);
  for (exact& x : origin_) x = held(reach * roll.signed_fraction());
}

/// The unit and the origin share the scalar's digits, so that every lattice point is exact.
void palette::choose_lattice() {
  const long spare = std::min(numbers_->digits(), 63) - 5;
  const long unit_bits = roll_->one_in(2) ? 0 : roll_->between(1, spare);
  const long least = numbers_->least_exponent();
  const long greatest = binary_exponent(numbers_->highest()) - 4 - unit_bits;
  const long exponent = roll_->one_in(2)   ? std::clamp(-unit_bits, least, greatest)
                        : roll_->one_in(4) ? least
                        : roll_->one_in(3) ? greatest
                                           : roll_->between(least, greatest);
  const mpz_class multiple{abs(roll_->signed_fraction()) * power_of_two(unit_bits)};
  scale_ = (multiple + 1) * power_of_two(exponent);
  if (numbers_->holds_fractions()) scale_ /= roll_->between(1, 7);
  if (roll_->one_in(2)) return;
  const long far =
      numbers_->is_fixed() ? greatest - exponent : std::min(spare - unit_bits, greatest - exponent);
  for (exact& x : origin_) {
    x = mpz_class{roll_->signed_fraction() * power_of_two(far + 3)} * scale_;
  }
}

palette palette::finer() const {
  palette out = *this;
  out.scale_ = std::max<exact>(scale_ / 8, power_of_two(numbers_->least_exponent()));
  return out;
}

coords palette::held(coords v) const {
  for (exact& x : v) x = held(x);
  return v;
}

exact palette::any_magnitude(long greatest_exponent) const {
  const exact size = power_of_two(roll_->between(numbers_->least_exponent(), greatest_exponent));
  return held(size * roll_->signed_fraction());
}

exact palette::length() const {
  if (style_ == spread::lattice) return held(scale_ * roll_->between(-3, 3));
  if (style_ != spread::magnitudes) return held(scale_ * roll_->signed_fraction());
  if (!roll_->one_in(4)) return any_magnitude(binary_exponent(numbers_->highest()) + 1);
  const exact least = power_of_two(numbers_->least_exponent());
  return roll_->among({0, least, -least, numbers_->lowest(), numbers_->highest()});
}

coords palette::vector(std::size_t size) const {
  coords out(size);
  for (exact& x : out) x = length();
  return out;
}

coords palette::direction() const {
  coords out(dimension());
  for (exact& x : out) {
    x = style_ == spread::lattice   ? roll_->among({0, 0, 0, 1, -1, 1, -1, 2, -2})
        : style_ == spread::cluster ? held(roll_->signed_fraction())
                                    : length();
  }
  return out;
}

coords palette::unit_vector() const {
  return held(turned(axis_vector(dimension(), 1), rotation()));
}

coords palette::rotation() const {
  coords out(dimension() == 2 ? 2 : 4);
  if (roll_->one_in(style_ == spread::lattice ? 3 : 8)) out[0] = 1;
  while (is_zero(out)) {
    for (exact& x : out) {
      x = style_ == spread::lattice      ? roll_->among({0, 0, 0, 1, -1, 1, -1, exact{1, 2}})
          : style_ == spread::magnitudes ? any_magnitude(0)
                                         : held(roll_->signed_fraction());
    }
  }
  return out;
}

}  // namespace graze::harness
