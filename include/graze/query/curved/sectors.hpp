#pragma once

#include <graze/query/curved/solid.hpp>

#include <array>
#include <bit>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// A set of the sixteen sectors of a circle that are eighths of a `ring`'s t.
class sectors {
 public:
  [[nodiscard]] bool is_empty() const { return bits_ == 0; }
  [[nodiscard]] unsigned half(bool back) const { return back ? bits_ >> 8 : bits_ & 255; }

  /// Drops those in which a·cos θ + b·sin θ + c is clearly negative.
  GRAZE_NOINLINE void keep(double a, double b, double c) {
    // No sector is wider than 29°, so it bulges past its chord by less than 1/32.
    const double level = c + (number::absolute(a) + number::absolute(b)) / 32 + 0x1p-16;
    unsigned front = 0, back = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 9; ++i) {
      const double even = a * corners[i][0] + level;
      front |= static_cast<unsigned>(even > -b * corners[i][1]) << i;
      back |= static_cast<unsigned>(even > b * corners[i][1]) << i;
    }
    keep_next_to(front, back);
  }

  /// Drops those in which |x₀ + x₁·cos θ + x₂·sin θ| is clearly not between `low` and `high`.
  void keep_length(const triple<coarse>& x0, const triple<coarse>& x1, const triple<coarse>& x2,
                   coarse low, coarse high) {
    // Its square is a constant, a wave in θ and a wave in 2θ, which bulges four times as far.
    const coarse a = 2 * dot(x0, x1), b = 2 * dot(x0, x2);
    const coarse c = (dot(x1, x1) - dot(x2, x2)) * 0.5, d = dot(x1, x2);
    const coarse mean = dot(x0, x0) + dot(x2, x2) + c;
    const coarse slack = (abs(a) + abs(b) + 4 * (abs(c) + abs(d))) / 30 + 0x1p-16;
    const coarse floor = square(most(low, coarse{})) - mean - slack;
    const coarse ceiling = square(high) - mean + slack;
    std::array<unsigned, 2> above{}, below{};
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 9; ++i) {
      const auto [x, y] = corners[i];
      const coarse even = a * x + c * (x * x - y * y), odd = b * y + d * (2 * x * y);
      GRAZE_UNROLL
      for (std::size_t back = 0; back < 2; ++back) {
        const coarse value = back == 0 ? even + odd : even - odd;
        above[back] |= static_cast<unsigned>(value > floor) << i;
        below[back] |= static_cast<unsigned>(value < ceiling) << i;
      }
    }
    keep_next_to(above[0], above[1]);
    keep_next_to(below[0], below[1]);
  }

  /// Whether `visit(cos θ, sin θ)` leaves any. It sees corners of those that are left by then.
  template <class Visit>
  bool outlast(const Visit& visit) {
    // Every other one is enough: each visit bears on its neighbours too.
    for (unsigned rest = bits_ & 0xAAAA; rest != 0; rest &= (rest - 1) & bits_) {
      const auto i = static_cast<std::size_t>(std::countr_zero(rest));
      visit(corners[i % 8][0], i < 8 ? corners[i][1] : -corners[i % 8][1]);
    }
    return !is_empty();
  }

 private:
  /// For a set of corners in each half.
  void keep_next_to(unsigned front, unsigned back) {
    bits_ &= ((front | front >> 1) & 255) | ((back | back >> 1) & 255) << 8;
  }

  static constexpr std::array<std::array<double, 2>, 9> corners{{{1, 0},
                                                                 {0.96, 0.28},
                                                                 {0.8, 0.6},
                                                                 {8. / 17, 15. / 17},
                                                                 {0, 1},
                                                                 {-8. / 17, 15. / 17},
                                                                 {-0.8, 0.6},
                                                                 {-0.96, 0.28},
                                                                 {-1, 0}}};

  unsigned bits_ = 0xFFFF;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
