// Inputs made from integers alone, so that they owe nothing to the platform's arithmetic.
#pragma once

#include <graze/linear/pose.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace graze::platforms {

using S = GRAZE_SCALAR;
using V2 = vec<S, d2>;
using V3 = vec<S, d3>;

inline constexpr bool is_floating = std::is_floating_point_v<S>;

enum class regime : unsigned char {
  general,  ///< Every digit is random, and sizes are near 1.
  ties,     ///< Small whole numbers, so that shapes touch, align and degenerate.
  nudged,   ///< The same shapes, with some numbers moved by one unit.
  huge,     ///< The top of the range, and its ends.
  mixed,    ///< Whole numbers beside numbers of every size.
  tiny,     ///< Subnormal numbers, or a few raw units.
};

inline constexpr std::array regime_names{"general", "ties", "near", "huge", "mixed", "tiny"};

using word = std::conditional_t<sizeof(S) == 4, std::uint32_t, std::uint64_t>;

/// Ranks number the values that are not negative, in order.
constexpr std::uint64_t rank_of(S x) { return std::bit_cast<word>(x); }

constexpr S ranked(std::uint64_t rank, bool negative = false) {
  const auto bits = static_cast<word>(rank);
  if (!negative) return std::bit_cast<S>(bits);
  return std::bit_cast<S>(is_floating ? bits | ~(~word{0} >> 1) : word{0} - bits);
}

inline constexpr S half = S{1} / S{2};
inline constexpr S quarter = S{1} / S{4};

/// SplitMix64.
class dice {
 public:
  explicit dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t below(std::uint64_t limit) {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return (z ^ (z >> 31)) % limit;
  }

  std::uint64_t between(S low, S high) {
    return rank_of(low) + below(rank_of(high) - rank_of(low) + 1);
  }

 private:
  std::uint64_t state_;
};

/// Compilers evaluate a call's arguments in different orders, so draw once in a statement, or
/// within braces.
class source {
 public:
  source(regime kind, std::uint64_t seed) : kind_(kind), dice_(seed), nudges_(~seed) {}

  [[nodiscard]] regime kind() const { return kind_; }

  /// Keeps `mixed` floating-point sizes between 2^-20 and 2^20.
  void narrow() { narrow_ = is_floating; }

  unsigned below(unsigned limit) { return static_cast<unsigned>(dice_.below(limit)); }

  S size() { return ranked(rank()); }

  S positive_size() {
    for (;;) {
      if (const std::uint64_t found = rank(); found != 0) return ranked(found);
    }
  }

  S number() {
    const bool negative = below(2) == 0;
    return ranked(rank(), negative);
  }

  /// In [0, 1].
  S fraction() {
    if (kind_ == regime::ties || kind_ == regime::nudged) {
      constexpr std::array usual{S{0}, S{0}, half, S{1}};
      return usual[below(4)];
    }
    const std::uint64_t found = rank();
    return ranked(found <= rank_of(S{1}) ? found : dice_.between(quarter, S{1}));
  }

  S signed_fraction() {
    const bool negative = below(2) == 0;
    return ranked(rank_of(fraction()), negative);
  }

  template <Dimension D>
  vec<S, D> place() {
    vec<S, D> out;
    for (std::size_t i = 0; i < D::size; ++i) out[i] = number();
    return out;
  }

  template <Dimension D>
  vec<S, D> extents() {
    vec<S, D> out;
    for (std::size_t i = 0; i < D::size; ++i) out[i] = positive_size();
    return out;
  }

  /// Never zero.
  template <Dimension D>
  vec<S, D> direction() {
    for (;;) {
      if (const auto found = place<D>(); !detail::is_zero(found)) return found;
    }
  }

  template <Dimension D, std::size_t N>
  std::array<vec<S, D>, N> places() {
    std::array<vec<S, D>, N> out;
    for (auto& p : out) p = place<D>();
    return out;
  }

  template <Dimension D>
  rotation<S, D> turn() {
    const std::array q{signed_fraction(), signed_fraction(), signed_fraction(), signed_fraction()};
    if constexpr (D::size == 2) {
      return rotation<S, D>::try_make(q[0], q[1]).value_or({});
    } else {
      return rotation<S, D>::try_make(q[0], q[1], q[2], q[3]).value_or({});
    }
  }

 private:
  std::uint64_t whole() { return rank_of(S(static_cast<int>(below(3)))); }

  std::uint64_t rank() {
    constexpr S most = std::numeric_limits<S>::max();
    constexpr S vast = S{1 << 20};
    switch (kind_) {
      case regime::general:
        return dice_.between(quarter, S{3});
      case regime::ties:
        return whole();
      case regime::nudged: {
        // Zero stays, since its neighbours are subnormal. `mixed` has those.
        const std::uint64_t found = whole();
        return found == 0 || nudges_.below(2) == 0 ? found : found - 1 + 2 * nudges_.below(2);
      }
      case regime::huge: {
        constexpr S least = most / S{16};
        return below(12) == 0 ? rank_of(most) : dice_.between(least, most);
      }
      case regime::mixed: {
        if (below(4) != 0) return whole();
        if (narrow_) return dice_.between(S{1} / vast, vast);
        if (below(3) == 0) return 1;
        const std::uint64_t any = dice_.between(S{0}, most);
        return is_floating ? any : any >> below(63);
      }
      default:
        if (below(4) != 0) return below(4);
        return dice_.below(is_floating ? 2 * rank_of(std::numeric_limits<S>::min()) : 256);
    }
  }

  regime kind_;
  bool narrow_ = false;
  dice dice_;
  /// Apart, so that `ties` and `near` draw the same shapes.
  dice nudges_;
};

}  // namespace graze::platforms
