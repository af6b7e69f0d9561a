#pragma once

#include <graze/query/curved/approximate_pair.hpp>

#include <array>
#include <bit>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// A set of eight sectors of a half circle. Its tests take numbers that are good to
/// `direction_margin`.
class sectors {
 public:
  [[nodiscard]] bool is_empty() const { return bits_ == 0; }
  /// Whether any has a cosine of that sign.
  [[nodiscard]] bool has_half(int half) const { return (bits_ & (half > 0 ? 0x0F : 0xF0)) != 0; }

  /// Drops those in which a·cos θ + b·sin θ + c is clearly negative.
  GRAZE_NOINLINE void keep(double a, double b, double c) {
    // No sector is wider than 29°, so it bulges past its chord by less than 1/32.
    const double level = c + (number::absolute(a) + number::absolute(b)) / 32 + margin;
    unsigned above = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 9; ++i)
      above |= static_cast<unsigned>(a * corners[i][0] + b * corners[i][1] > -level) << i;
    keep_next_to(above);
  }

  /// Drops those in which |x₀ + x₁·cos θ + x₂·sin θ| is clearly not between `low` and `high`.
  void keep_length(const triple<coarse>& x0, const triple<coarse>& x1, const triple<coarse>& x2,
                   coarse low, coarse high) {
    // Its square is a constant, a wave in θ and a wave in 2θ, which bulges four times as far.
    const coarse a = 2 * dot(x0, x1), b = 2 * dot(x0, x2);
    const coarse c = (dot(x1, x1) - dot(x2, x2)) * 0.5, d = dot(x1, x2);
    const coarse mean = dot(x0, x0) + dot(x2, x2) + c;
    const coarse slack = (abs(a) + abs(b) + 4 * (abs(c) + abs(d))) / 30 + margin;
    const coarse floor = square(most(low, coarse{})) - mean - slack;
    const coarse ceiling = square(high) - mean + slack;
    unsigned above = 0, below = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 9; ++i) {
      const auto [x, y] = corners[i];
      const coarse value = a * x + b * y + c * (x * x - y * y) + d * (2 * x * y);
      above |= static_cast<unsigned>(value > floor) << i;
      below |= static_cast<unsigned>(value < ceiling) << i;
    }
    keep_next_to(above);
    keep_next_to(below);
  }

  /// Whether `visit(cos θ, sin θ)` leaves any. It sees corners of those that are left by then.
  template <class Visit>
  bool outlast(const Visit& visit) {
    // Every other one is enough: each visit bears on its neighbours too.
    for (unsigned rest = bits_ & 0xAA; rest != 0; rest &= (rest - 1) & bits_) {
      const auto [cosine, sine] = corners[static_cast<std::size_t>(std::countr_zero(rest))];
      visit(cosine, sine);
    }
    return !is_empty();
  }

 private:
  static constexpr double margin = 16 * direction_margin;

  /// For a set of corners.
  void keep_next_to(unsigned kept) { bits_ &= kept | kept >> 1; }

  static constexpr std::array<std::array<double, 2>, 9> corners{{{1, 0},
                                                                 {0.96, 0.28},
                                                                 {0.8, 0.6},
                                                                 {8. / 17, 15. / 17},
                                                                 {0, 1},
                                                                 {-8. / 17, 15. / 17},
                                                                 {-0.8, 0.6},
                                                                 {-0.96, 0.28},
                                                                 {-1, 0}}};

  unsigned bits_ = 0xFF;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
