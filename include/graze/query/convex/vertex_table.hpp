// A short list of points in doubles, held axis by axis so that two are tried at once.
#pragma once

#include <graze/number/double_lanes.hpp>
#include <graze/number/enclosed.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A vector in plain doubles, as the proposers use it.
template <std::size_t N>
using rough_vector = number::column<number::coarse, N>;

template <std::size_t N>
class vertex_table {
  using point = rough_vector<N>;

 public:
  static constexpr std::size_t capacity = 32;

  vertex_table() {}  // NOLINT(*-use-equals-default, *-member-init)

  void set(std::size_t i, const point& p) {
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) axes_[k][i] = p[k].value;
  }

  [[nodiscard]] point operator[](std::size_t i) const {
    if constexpr (N == 2) {
      return {axes_[0][i], axes_[1][i]};
    } else {
      return {axes_[0][i], axes_[1][i], axes_[2][i]};
    }
  }

  /// Repeats the first point until the count is a multiple of 4, as `lowest` needs.
  void pad(std::size_t count) {
    for (; count % 4 != 0; ++count) set(count, (*this)[0]);
  }

  /// Its corners, by their numbers.
  void set_box(const point& low, const point& high) {
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      GRAZE_UNROLL
      for (std::size_t i = 0; i < 1U << N; ++i)
        axes_[k][i] = ((i >> k & 1) != 0 ? high : low)[k].value;
    }
  }

  /// Multiplies the points of a padded list by a matrix.
  void turn(const std::array<point, N> rows, std::size_t count) {
    for (std::size_t i = 0; i < count; i += 2 * width) {
      GRAZE_UNROLL
      for (const std::size_t at : {i, i + width}) {
        const levels x = load(0, at), y = load(1, at), z = load(N - 1, at);
        GRAZE_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
          levels sum = x * rows[k].x.value + y * rows[k].y.value;
          if constexpr (N == 3) sum += z * rows[k].z.value;
          std::memcpy(&axes_[k][at], &sum, sizeof sum);
        }
      }
    }
  }

  /// For points of size 1 at most, `lowest` is within this distance of the least along n.
  static constexpr double selection_error = 0x1p-45;

  /// A level carries its point's number in its last bits, so that taking minima finds both.
  [[nodiscard]] std::size_t lowest(const point& n, std::size_t count) const {
    // Where subnormal numbers are flushed, a level near zero would lose those bits.
    const double lift = sum_of_sizes(n) * (1 + 0x1p-20) + 0x1p-900;
    tags numbers = lanes::numbers;
    const auto next = [&](std::size_t at) {
      levels level = load(0, at) * n.x.value + load(1, at) * n.y.value;
      if constexpr (N == 3) level += load(2, at) * n.z.value;
      level += lift;
      level = std::bit_cast<levels>((std::bit_cast<tags>(level) & ~mask) | numbers);
      numbers += width;
      return level;
    };
    levels least = levels{} + number::largest_double;
    for (std::size_t i = 0; i < count; i += 2 * width) {
      const levels first = next(i);
      least = lanes::lesser(least, lanes::lesser(first, next(i + width)));
    }
    const auto found =
        static_cast<std::size_t>(std::bit_cast<std::uint64_t>(lanes::least_of(least)) & mask);
    return found < count ? found : 0;
  }

 private:
  using lanes = number::double_lanes;
  using levels = lanes::values;
  using tags = lanes::bits;
  static constexpr std::size_t width = lanes::width;
  static constexpr std::uint64_t mask = capacity - 1;

  [[nodiscard]] levels load(std::size_t axis, std::size_t at) const {
    return lanes::load(&axes_[axis][at]);
  }

  std::array<std::array<double, capacity>, N> axes_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
