// Vectors whose coordinates are lanes, and a block's rows read as those.
#pragma once

#include <graze/scene/batch/image.hpp>
#include <graze/scene/batch/lanes.hpp>

#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

template <std::size_t N>
struct pack {
  // A `std::array` would drop the attributes of a vector type.
  lanes parts[N];

  const lanes& operator[](std::size_t k) const { return parts[k]; }

  template <class F>
  static pack of(const F& f) {
    if constexpr (N == 2) {
      return {{f(0), f(1)}};
    } else {
      return {{f(0), f(1), f(2)}};
    }
  }

  friend pack operator-(const pack& a, const pack& b) {
    return of([&](std::size_t k) { return a[k] - b[k]; });
  }
  friend pack operator*(const pack& a, lanes x) {
    return of([&](std::size_t k) { return a[k] * x; });
  }
};

template <std::size_t N>
pack<N> spread(const coordinates<N>& v) {
  return pack<N>::of([&](std::size_t k) { return spread(v[k]); });
}

template <std::size_t N>
pack<N> size_of(const pack<N>& v) {
  return pack<N>::of([&](std::size_t k) { return size_of(v[k]); });
}

template <std::size_t N>
lanes total(const pack<N>& v) {
  return N == 2 ? v[0] + v[1] : v[0] + v[1] + v[N - 1];
}

template <std::size_t N>
lanes highest(const pack<N>& v) {
  return N == 2 ? upper(v[0], v[1]) : upper(upper(v[0], v[1]), v[N - 1]);
}

template <std::size_t N>
lanes lowest(const pack<N>& v) {
  return N == 2 ? lower(v[0], v[1]) : lower(lower(v[0], v[1]), v[N - 1]);
}

template <std::size_t N>
lanes inner(const pack<N>& a, const pack<N>& b) {
  return total(pack<N>::of([&](std::size_t k) { return a[k] * b[k]; }));
}

inline pack<3> outer(const pack<3>& a, const pack<3>& b) {
  return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

/// As many items of a block as there are lanes.
template <class T>
struct group {
  static constexpr std::size_t N = dimension_of<T>::size;

  const block<T>* from;
  std::size_t first;

  [[nodiscard]] lanes row(std::size_t i) const { return load(&from->rows[i][first]); }
  [[nodiscard]] pack<N> vector(std::size_t i) const {
    return pack<N>::of([&](std::size_t k) { return row(i * N + k); });
  }
  [[nodiscard]] pack<N> center() const { return vector(0); }
  [[nodiscard]] pack<N> half() const { return vector(1); }
  [[nodiscard]] lanes radius() const { return row(N); }
  [[nodiscard]] lanes slack() const { return row(row_count<T> - 1); }
};

/// Yes where the gap is surely negative, no where it is surely positive.
inline verdict by_gap(lanes gap, lanes slack) { return {below(gap, -slack), below(slack, gap)}; }

/// The same for a length, given as its square, less a reach.
inline verdict by_square(lanes squared, lanes reach, lanes slack) {
  const lanes inside = upper(reach - slack, lanes{});
  const lanes outside = reach + slack;
  return {below(squared, inside * inside), below(outside * outside, squared)};
}

template <class Sieve, class T>
GRAZE_FLATTEN verdict sift(const Sieve& sieve, const block<T>& items) {
  verdict all;
  for (std::size_t first = 0; first < block_size; first += lane_count) {
    const verdict found = sieve(group<T>{&items, first});
    all.yes |= found.yes << first;
    all.no |= found.no << first;
  }
  return {all.yes & items.imaged, all.no & items.imaged};
}

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
