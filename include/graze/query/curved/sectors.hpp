#pragma once

#include <graze/number/config.hpp>
#include <graze/number/floating.hpp>

#include <array>
#include <bit>
#include <cstddef>

namespace graze::detail::curved {

/// A set of the sixteen sectors of a circle that are eighths of a `ring`'s t.
class sectors {
 public:
  [[nodiscard]] bool is_empty() const { return bits_ == 0; }
  [[nodiscard]] unsigned half(bool back) const { return back ? bits_ >> 8 : bits_ & 255; }

  /// Drops those in which a·cos θ + b·sin θ + c is clearly negative.
  void keep(double a, double b, double c) {
    // No sector is wider than 29°, so it bulges past its chord by less than 1/32.
    const double level = c + (number::absolute(a) + number::absolute(b)) / 32 + 0x1p-16;
    unsigned front = 0, back = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 9; ++i) {
      const double even = a * corners[i][0] + level;
      front |= even + b * corners[i][1] > 0 ? 1U << i : 0;
      back |= even - b * corners[i][1] > 0 ? 1U << i : 0;
    }
    bits_ &= ((front | front >> 1) & 255) | ((back | back >> 1) & 255) << 8;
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

}  // namespace graze::detail::curved
