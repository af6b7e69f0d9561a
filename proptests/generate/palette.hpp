// The numbers that one scene is drawn from.
#pragma once

#include "generate/dice.hpp"
#include "reference/coords.hpp"

#include <cstddef>

namespace graze::harness {

enum class spread : unsigned char {
  uniform,     ///< Evenly over the whole range.
  magnitudes,  ///< Each number of any size, the range's ends and the least values among them.
  cluster,     ///< Every digit in use, at one size, around one place.
  lattice,     ///< A few multiples of one unit, around one place, so that much coincides.
};

class palette {
 public:
  palette(spread style, const format& numbers, std::size_t dimension, dice& roll);

  [[nodiscard]] spread style() const { return style_; }
  [[nodiscard]] const format& numbers() const { return *numbers_; }
  [[nodiscard]] std::size_t dimension() const { return origin_.size(); }
  [[nodiscard]] dice& roll() const { return *roll_; }
  /// Where the scene is to be moved once it is drawn around zero.
  [[nodiscard]] const coords& origin() const { return origin_; }

  /// The same with shorter lengths, for a shape that may fit in another.
  [[nodiscard]] palette finer() const;

  /// The nearest of the scalar's values.
  [[nodiscard]] exact held(const exact& x) const { return numbers_->round(x).number(); }
  [[nodiscard]] coords held(coords v) const;

  /// Of either sign.
  [[nodiscard]] exact length() const;
  [[nodiscard]] coords vector(std::size_t size) const;
  /// Not a length: small whole numbers on a lattice.
  [[nodiscard]] coords direction() const;
  [[nodiscard]] coords unit_vector() const;
  /// Never zero.
  [[nodiscard]] coords rotation() const;

 private:
  [[nodiscard]] exact any_magnitude(long greatest_exponent) const;
  void choose_lattice();

  spread style_;
  const format* numbers_;
  dice* roll_;
  exact scale_;
  coords origin_;
};

}  // namespace graze::harness
