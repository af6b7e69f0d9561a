// The numbers that one case is drawn from.
#pragma once

#include <graze/testing/draft.hpp>
#include <graze/testing/sampler.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace graze::testing {

/// How the numbers of a generated value are chosen.
enum class spread : unsigned char {
  uniform,     ///< Evenly over the whole range.
  magnitudes,  ///< Each of any size, the range's ends and the least values among them.
  ends,        ///< At the range's ends, half way to them and at zero, or a few steps away.
  cluster,     ///< Every digit in use, at one size, around one place.
  lattice,     ///< A few multiples of one unit, around one place, so that much coincides.
  degenerate,  ///< A lattice on which points repeat or line up, and sizes are zero.
  resting,     ///< About a metre in size, with faces parallel to within 2^-10 to 2^-32.
};

inline constexpr std::array spreads{spread::uniform, spread::magnitudes, spread::ends,
                                    spread::cluster, spread::lattice,    spread::degenerate,
                                    spread::resting};

}  // namespace graze::testing

namespace GRAZE_PER_TARGET::detail::gen {

using testing::spread;

class palette {
 public:
  palette(spread style, const number_line& numbers, std::size_t dimension, sampler& roll)
      : style_(style),
        numbers_(&numbers),
        roll_(&roll),
        least_(binary_exponent(numbers.least)),
        top_(binary_exponent(numbers.highest)),
        scale_(-numbers.lowest),
        origin_(dimension) {
    if (on_lattice()) choose_lattice();
    if (style == spread::cluster) choose_cluster();
    if (style == spread::resting) choose_metres();
  }

  [[nodiscard]] spread style() const { return style_; }
  [[nodiscard]] const number_line& numbers() const { return *numbers_; }
  [[nodiscard]] std::size_t dimension() const { return origin_.size(); }
  [[nodiscard]] sampler& roll() const { return *roll_; }
  /// About the longest length.
  [[nodiscard]] const exact& scale() const { return scale_; }
  /// Where the case is to be moved once it is drawn around zero.
  [[nodiscard]] const coords& origin() const { return origin_; }

  /// The same with shorter lengths, for a shape that may fit in another.
  [[nodiscard]] palette finer() const {
    palette out = *this;
    out.scale_ = std::max<exact>(scale_ / 8, numbers_->least);
    return out;
  }

  [[nodiscard]] exact among(std::initializer_list<exact> list) const { return roll_->pick(list); }

  /// In [-1, 1), with 64 bits.
  [[nodiscard]] exact signed_fraction() const {
    return exact{whole{static_cast<std::int64_t>(roll_->bits())}} / power_of_two(63);
  }

  /// A power of two that is small beside 1; or zero, as where a level editor placed a shape.
  [[nodiscard]] exact hair() const {
    return roll_->one_in(8) ? exact{} : power_of_two(-roll_->between(10, 32));
  }

  /// Of either sign.
  [[nodiscard]] exact length() const {
    if (on_lattice()) return held(scale_ * roll_->between(-3, 3));
    if (style_ == spread::ends) return near_an_end();
    if (style_ != spread::magnitudes) return held(scale_ * signed_fraction());
    if (!roll_->one_in(4)) return any_magnitude(top_ + 1);
    return among({0, numbers_->least, -numbers_->least, numbers_->lowest, numbers_->highest});
  }

  [[nodiscard]] coords vector(std::size_t size) const {
    coords out(size);
    for (exact& x : out) x = length();
    return out;
  }

  /// Not a length: small whole numbers on a lattice.
  [[nodiscard]] coords direction() const {
    if (style_ == spread::resting) return along_axis(dimension(), 1, among({1, -1}));
    coords out(dimension());
    for (exact& x : out) {
      x = on_lattice()                ? held(among({0, 0, 0, 1, -1, 1, -1, 2, -2}))
          : style_ == spread::cluster ? held(signed_fraction())
                                      : length();
    }
    return out;
  }

  [[nodiscard]] coords unit_vector() const {
    return numbers_->held(turned(along_axis(dimension(), 1, 1), rotation()));
  }

  /// Never zero.
  [[nodiscard]] coords rotation() const {
    if (style_ == spread::resting) return level_rotation();
    coords out(dimension() == 2 ? 2 : 4);
    if (roll_->one_in(on_lattice() ? 3 : 8)) out[0] = 1;
    while (out == coords(out.size())) {
      for (exact& x : out) {
        x = on_lattice()                   ? held(among({0, 0, 0, 1, -1, 1, -1, exact{1} / 2}))
            : style_ == spread::ends       ? among({0, 1, -1, numbers_->least, -numbers_->least})
            : style_ == spread::magnitudes ? any_magnitude(0)
                                           : held(signed_fraction());
      }
    }
    return out;
  }

 private:
  [[nodiscard]] bool on_lattice() const {
    return style_ == spread::lattice || style_ == spread::degenerate;
  }
  [[nodiscard]] bool is(number_line::family kind) const { return numbers_->kind == kind; }
  [[nodiscard]] exact held(const exact& x) const { return numbers_->held(x); }

  /// One that keeps a box's faces level: about y, after a quarter turn or none.
  [[nodiscard]] coords level_rotation() const {
    if (dimension() == 2) return {1, among({0, 0, 1, -1})};
    const exact yaw = roll_->one_in(3) ? exact{} : held(signed_fraction());
    return roll_->one_in(4) ? coords{1, 1, yaw, -yaw} : coords{1, 0, yaw, 0};
  }

  /// In a format with no room for the span, its lower end.
  [[nodiscard]] long between(long low, long high) const {
    return roll_->between(low, std::max(low, high));
  }

  [[nodiscard]] exact any_magnitude(long greatest_exponent) const {
    const exact size = power_of_two(between(least_, greatest_exponent));
    return held(size * signed_fraction());
  }

  [[nodiscard]] exact near_an_end() const {
    const exact& low = numbers_->lowest;
    const exact& high = numbers_->highest;
    const exact end = among({low, low, high, high, low / 2, high / 2, 0});
    const exact step = end == 0 ? numbers_->least : power_of_two(top_ + 1 - numbers_->digits);
    return held(end + step * among({0, 0, 0, 1, -1, 2, -2}));
  }

  void choose_cluster() {
    scale_ = power_of_two(roll_->one_in(2) ? between(0, std::min(8L, top_ - 2))
                                           : between(std::min(least_ + 8, top_), top_ - 2));
    if (roll_->one_in(2)) return;
    const exact reach =
        std::min<exact>(scale_ * power_of_two(numbers_->digits / 2), numbers_->highest / 2);
    for (exact& x : origin_) x = held(reach * signed_fraction());
  }

  /// Larger where a metre has too few steps, and smaller where the range has too few metres.
  void choose_metres() {
    scale_ = power_of_two(std::min(std::max(0L, least_ + 16), top_ - 2));
    if (roll_->one_in(2)) return;
    for (exact& x : origin_) x = held(16 * scale_ * signed_fraction());
  }

  /// The unit and the origin share the scalar's digits, so that every lattice point is exact.
  void choose_lattice() {
    const long spare = std::max(std::min(numbers_->digits, 63L) - 5, 0L);
    const long unit_bits = roll_->one_in(2) || spare == 0 ? 0 : between(1, spare);
    const long greatest = std::max(top_ - 4 - unit_bits, least_);
    const long exponent = roll_->one_in(2)   ? std::clamp(-unit_bits, least_, greatest)
                          : roll_->one_in(4) ? least_
                          : roll_->one_in(3) ? greatest
                                             : between(least_, greatest);
    const exact multiple = truncated(abs(signed_fraction()) * power_of_two(unit_bits)) + 1;
    scale_ = multiple * numbers_->least * power_of_two(exponent - least_);
    if (is(number_line::family::fractions)) scale_ /= between(1, 7);
    if (roll_->one_in(2)) return;
    const long room = greatest - exponent;
    const long distant = is(number_line::family::fixed) ? room : std::min(spare - unit_bits, room);
    for (exact& x : origin_) x = truncated(signed_fraction() * power_of_two(distant + 3)) * scale_;
  }

  spread style_;
  const number_line* numbers_;
  sampler* roll_;
  /// The binary exponents of the least value and the greatest.
  long least_;
  long top_;
  exact scale_;
  coords origin_;
};

}  // namespace GRAZE_PER_TARGET::detail::gen
