// Two more ways for a built-in scalar to enter a formula, where the formula is homogeneous: all its
// lengths may be scaled by one factor, and all components of rotations by another.
#pragma once

#include <graze/concepts/vector.hpp>
#include <graze/number/sketch.hpp>
#include <graze/number/whole.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace graze::detail {

template <class S>
concept Fixed = std::same_as<S, fixed<S::integer_bits, S::fraction_bits>>;

template <class S>
concept Machine = Ieee<S> || Fixed<S>;

/// Where a sketch of `float` shapes computes. A float saves the conversions, but has the range for
/// only three degrees, and the precision for only the simplest formulas.
enum class floats_in : bool { doubles, floats };

/// Lifts into `number::sketch`.
template <Machine S, floats_in Width>
class sketch_lifter {
  template <class Real, int Depth, int Reach>
  using in = number::sketch_format<Real, Depth, Reach>;
  using for_float =
      std::conditional_t<Width == floats_in::floats, in<float, 32, 128>, in<double, 64, 130>>;
  using for_ieee = std::conditional_t<std::same_as<S, float>, for_float, in<double, 64, 1024>>;
  using format = std::conditional_t<Fixed<S>, in<double, 0, 64>, for_ieee>;
  using real = typename format::real;
  using input = number::sketch_input<format>;

 public:
  static constexpr bool is_sketch = true;

  constexpr explicit sketch_lifter(bool& doubt) : doubt_(&doubt) {}

  constexpr input operator()(const S& x) const {
    if constexpr (Fixed<S>) {
      return entered(static_cast<real>(x.raw()));
    } else {
      return entered(x);
    }
  }
  [[nodiscard]] constexpr input unit(const S& x) const { return (*this)(x); }

  [[nodiscard]] constexpr input offset(const S& from, const S& to) const {
    if constexpr (Fixed<S>) {
      return entered(scalar_policy<S>::enter_offset(filter_stage{}, from, to).value);
    } else {
      return entered(real{to} - real{from});
    }
  }

  [[nodiscard]] constexpr input total(const S& a, const S& b) const {
    if constexpr (Fixed<S>) {
      return offset(S::from_raw(-a.raw()), b);
    } else {
      return entered(real{a} + real{b});
    }
  }

  template <Vector V>
  constexpr auto operator()(const V& v) const {
    return number::per_axis<V::dimension::size>(*this, v);
  }

  template <Vector V>
  [[nodiscard]] constexpr auto offset(const V& from, const V& to) const {
    return number::per_axis<V::dimension::size>(
        [this](const S& a, const S& b) { return offset(a, b); }, from, to);
  }

  template <number::Variable T>
  [[nodiscard]] constexpr int sign(const T& x) const {
    if (x.is_clear()) [[likely]] {
      return x.value < 0 ? -1 : 1;
    }
    *doubt_ = true;
    return 0;
  }
  [[nodiscard]] constexpr int sign(number::zero) const { return 0; }

  /// Whether x < 0. Like `sign`, it leaves every zero to the next stage.
  template <bool Strict, number::Variable T>
  [[nodiscard]] constexpr bool below(const T& x) const {
    if (!x.is_clear()) [[unlikely]] {
      *doubt_ = true;
    }
    return x.value < 0;
  }

 private:
  static constexpr input entered(real x) { return {x, format::level_of_size(number::size_of(x))}; }

  bool* doubt_;
};

/// Gathers whether all values were on the grid, without a branch for each.
class grid_check {
 public:
  static constexpr int bits = 60;

  constexpr void note() { seen_ = ~number::limb{0}; }
  constexpr void check(std::int64_t steps) {
    seen_ |= static_cast<number::limb>(steps) + (number::limb{1} << (bits - 1));
  }
  [[nodiscard]] constexpr bool any() const { return (seen_ >> bits) != 0; }

 private:
  number::limb seen_ = 0;
};

/// Lifts into `number::whole`, by counting in steps of one power of two. A value that is no whole
/// number of steps, or too many, is noted in a `grid_check`. `Unturned` promises that no rotation
/// turns.
template <Machine S, bool Unturned>
class grid_lifter {
  static constexpr int bits = grid_check::bits;

 public:
  static constexpr bool is_unturned = Unturned;

  /// No length that enters is larger than `largest`, which fixed point ignores.
  constexpr grid_lifter(grid_check& off, [[maybe_unused]] S largest) : off_(&off) {
    if constexpr (Ieee<S>) {
      constexpr int fraction = ieee_grid<S>::fraction_bits;
      constexpr int bias = std::numeric_limits<S>::max_exponent - 1;
      const auto field = static_cast<int>(std::bit_cast<pattern>(largest) >> fraction);
      const int binade = number::larger(field, bits);
      const auto power = [](int at) {
        return std::bit_cast<S>(static_cast<pattern>(at) << fraction);
      };
      lengths_ = {power(binade - bits + 1), power((2 * bias) - (binade - bits + 1))};
    }
  }

  constexpr auto operator()(const S& x) const { return held<bits>(steps(x, lengths_)); }

  [[nodiscard]] constexpr auto unit(const S& x) const {
    if constexpr (Fixed<S>) {
      return number::whole<S::fraction_bits + 1>{{{static_cast<number::limb>(x.raw())}}};
    } else {
      return held<bits>(steps(x, {S{0x1p-59}, S{0x1p59}}));
    }
  }

  [[nodiscard]] constexpr auto offset(const S& from, const S& to) const {
    std::int64_t difference = 0;
    if constexpr (Ieee<S>) {
      difference = steps(to, lengths_) - steps(from, lengths_);
    } else if (number::subtract_overflows(to.raw(), from.raw(), difference)) {
      off_->note();
    }
    return held<bits + 1>(difference);
  }

  [[nodiscard]] constexpr auto total(const S& a, const S& b) const {
    return (*this)(a) + (*this)(b);
  }

  template <Vector V>
  constexpr auto operator()(const V& v) const {
    return number::per_axis<V::dimension::size>(*this, v);
  }

  template <Vector V>
  [[nodiscard]] constexpr auto offset(const V& from, const V& to) const {
    return number::per_axis<V::dimension::size>(
        [this](const S& a, const S& b) { return offset(a, b); }, from, to);
  }

  template <number::Number T>
  [[nodiscard]] constexpr int sign(const T& x) const {
    return sign_of(x);
  }

  template <bool Strict, number::Number T>
  [[nodiscard]] constexpr bool below(const T& x) const {
    return Strict ? sign_of(x) < 0 : sign_of(x) <= 0;
  }

 private:
  using pattern = std::conditional_t<sizeof(S) == 4, std::uint32_t, std::uint64_t>;

  /// A power of two and its inverse.
  struct spacing {
    S step{};
    S scale{};
  };

  [[nodiscard]] constexpr std::int64_t steps(S x, [[maybe_unused]] spacing grid) const {
    if constexpr (Fixed<S>) {
      return x.raw();
    } else {
      const auto count = static_cast<std::int64_t>(x * grid.scale);
      // A count that fills the mantissa dropped nothing. Else bits tell, since x may be subnormal.
      constexpr number::limb most = number::limb{1} << ieee_grid<S>::fraction_bits;
      if (static_cast<number::limb>(count) + most < 2 * most) [[unlikely]] {
        const S back = static_cast<S>(count) * grid.step;
        if (((std::bit_cast<pattern>(back) ^ std::bit_cast<pattern>(x)) << 1U) != 0) off_->note();
      }
      return count;
    }
  }

  template <int Bits>
  [[nodiscard]] constexpr number::whole<Bits> held(std::int64_t k) const {
    if constexpr (Fixed<S>) off_->check(k);
    return {{{static_cast<number::limb>(k)}}};
  }

  grid_check* off_;
  spacing lengths_;
};

template <class Lift>
concept Sketching = Lift::is_sketch;

template <class Lift>
concept Unturned = Lift::is_unturned;

}  // namespace graze::detail
