// Two more ways for a built-in scalar to enter a formula, where the formula is homogeneous: all its
// lengths may be scaled by one factor, and all components of rotations by another.
#pragma once

#include <graze/concepts/vector.hpp>
#include <graze/number/static_filter.hpp>
#include <graze/number/steps.hpp>
#include <graze/number/whole.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <class S>
concept Fixed = std::same_as<S, fixed<S::integer_bits, S::fraction_bits>>;

template <class S>
concept Machine = Ieee<S> || Fixed<S>;

/// Where a static filter of `float` shapes computes. A float saves the conversions, but has the
/// range for only three degrees, and the precision for only the simplest formulas.
enum class floats_in : bool { doubles, floats };

/// Lifts into `number::static_filter`.
template <Machine S, floats_in Width>
class static_filter_lifter {
  template <class Real, int Depth, int Reach>
  using in = number::filter_format<Real, Depth, Reach>;
  using for_float =
      std::conditional_t<Width == floats_in::floats, in<float, 32, 128>, in<double, 64, 130>>;
  using for_ieee = std::conditional_t<std::same_as<S, float>, for_float, in<double, 64, 1024>>;
  using format = std::conditional_t<Fixed<S>, in<double, 0, 64>, for_ieee>;
  using real = typename format::real;
  using input = number::filter_input<format>;

 public:
  static constexpr bool is_static_filter = true;

  constexpr explicit static_filter_lifter(bool& doubt) : doubt_(&doubt) {}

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

/// Lifts into `number::whole`. If `Checked`, a length of more than `step_bits` leaves its high
/// bits in `excess`; else there is none. `Unturned` promises that no rotation turns.
template <Fixed S, bool Checked, bool Unturned>
class grid_lifter {
 public:
  static constexpr bool is_unturned = Unturned;

  constexpr explicit grid_lifter(number::limb& excess) : excess_(&excess) {}

  constexpr auto operator()(const S& x) const { return held<number::step_bits>(x.raw()); }

  [[nodiscard]] constexpr auto unit(const S& x) const {
    return number::whole<S::fraction_bits + 1>{{{static_cast<number::limb>(x.raw())}}};
  }

  [[nodiscard]] constexpr auto offset(const S& from, const S& to) const {
    std::int64_t difference = 0;
    if (number::subtract_overflows(to.raw(), from.raw(), difference) && Checked) {
      *excess_ = ~number::limb{0};
    }
    return held<number::step_bits + 1>(difference);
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
  template <int Bits>
  [[nodiscard]] constexpr number::whole<Bits> held(std::int64_t k) const {
    const auto word = static_cast<number::limb>(k);
    if constexpr (Checked) *excess_ |= word + (number::limb{1} << (number::step_bits - 1));
    return {{{word}}};
  }

  number::limb* excess_;
};

template <class Lift>
concept StaticFilter = Lift::is_static_filter;

template <class Lift>
concept Unturned = Lift::is_unturned;

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
