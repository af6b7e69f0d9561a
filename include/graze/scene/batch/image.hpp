// Shapes as floats, measured from a point among them.
//
// Each image has a slack: 32 roundings of the sum of its sizes. A sieve's lengths lose a dozen at
// most, the rounding of the image included. So one that clears its limit by the slack of both
// shapes does so truly, in any rounding mode, fused or not. Sizes are kept where no product of
// three overflows, and the least slack is far above what flushing to zero can lose.
#pragma once

#include <graze/scene/tree/regions.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

using broad::coordinates;
using broad::rough;
using broad::sum_of_sizes;

inline constexpr double float_leeway = 32 * 0x1p-23;
inline constexpr double least_slack = 0x1p-36;
inline constexpr double largest_size = 0x1p38;

/// Takes the numbers of one shape, and works out its slack.
template <std::size_t N>
class imager {
 public:
  explicit imager(const coordinates<N>& origin) : origin_(origin) {}

  coordinates<N> place(coordinates<N> p) {
    for (std::size_t k = 0; k < N; ++k) p[k] -= origin_[k];
    size_ += sum_of_sizes(p);
    return p;
  }

  double length(double x) {
    size_ += x;
    return x;
  }

  struct box {
    coordinates<N> center;
    coordinates<N> half;
  };

  box between(const coordinates<N>& low, const coordinates<N>& high) {
    box out{};
    for (std::size_t k = 0; k < N; ++k) {
      out.center[k] = (low[k] + high[k]) / 2;
      out.half[k] = length((high[k] - low[k]) / 2);
    }
    out.center = place(out.center);
    return out;
  }

  /// The doubles that came in were rounded where they stood, far from the origin perhaps.
  [[nodiscard]] double slack() const {
    return size_ * float_leeway + sum_of_sizes(origin_) * broad::leeway + least_slack;
  }
  [[nodiscard]] bool fits() const {
    return size_ < largest_size && slack() < largest_size * float_leeway;
  }

 private:
  coordinates<N> origin_;
  double size_ = 0;
};

/// A ball's rows are its centre and radius; a box's its centre and half extents; a triangle's its
/// corners. The slack comes last.
template <class T>
inline constexpr std::size_t row_count = 1 + (Is<T, ball>   ? dimension_of<T>::size + 1
                                              : Is<T, aabb> ? dimension_of<T>::size * 2
                                                            : dimension_of<T>::size * 3);

/// The same for every vector width, so that a batch's layout does not depend on compiler options.
inline constexpr std::size_t block_size = 32;

template <class T>
struct block {
  static constexpr std::size_t N = dimension_of<T>::size;

  alignas(32) std::array<std::array<float, block_size>, row_count<T>> rows{};
  /// Bits for the items that have an image. No sieve may judge the others.
  std::uint32_t imaged = 0;

  void set(std::size_t lane, const T& item, const coordinates<N>& origin) {
    imager<N> view{origin};
    std::array<double, row_count<T>> numbers{};
    std::size_t next = 0;
    const auto put = [&](const coordinates<N>& v) {
      for (const double x : v) numbers[next++] = x;
    };
    if constexpr (Is<T, ball>) {
      put(view.place(rough(item.center())));
      numbers[N] = view.length(rough(item.radius()));
    } else if constexpr (Is<T, aabb>) {
      const auto box = view.between(rough(item.min()), rough(item.max()));
      put(box.center);
      put(box.half);
    } else {
      for (const auto* corner : {&item.a(), &item.b(), &item.c()}) put(view.place(rough(*corner)));
    }
    numbers.back() = view.slack();
    const bool fits = view.fits();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row][lane] = fits ? static_cast<float>(numbers[row]) : 0;
    }
    imaged = (imaged & ~(1U << lane)) | (fits ? 1U << lane : 0);
  }
};

/// A bit a lane. One with neither is in doubt.
struct verdict {
  std::uint32_t yes = 0;
  std::uint32_t no = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
