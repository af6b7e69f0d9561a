// A static filter, for homogeneous formulas without a loop.
//
// As in `filtered`, a value that went through k roundings is within k·u·m of the truth, where m is
// the same formula with every term made positive. Here m is bounded by a count of terms, in the
// type, times the largest term. That is kept as a logarithm, in an integer. Pooled inputs make most
// terms equal, and the compiler then drops the work.
//
// The range is guarded only at the two ends. An input's bound is at least a floor, so one of
// degree d is at least floor^d, whose u-fold exceeds what underflow can lose. For the same reason
// an overflow anywhere leaves the final bound above a ceiling.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/floating.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

inline constexpr std::int64_t octave = 1 << 23;

/// The bits of a normal x > 0, which count its binary logarithm in octaves, plus the exponent's
/// bias. They fall short by less than `level_slack`.
constexpr std::int64_t level_of(float x) { return std::bit_cast<std::uint32_t>(x); }
constexpr std::int64_t level_of(double x) {
  return static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(x) >> 29);
}

inline constexpr std::int64_t level_slack = octave / 11;

/// Inputs are held in `Real`, and lie below 2^Reach. The floor is 2^-Depth.
template <std::floating_point Real, int Depth, int Reach>
struct filter_format {
  using real = Real;
  using limits = std::numeric_limits<Real>;

  static constexpr auto square_floor = static_cast<Real>(power_of_two(-2 * Depth));
  static constexpr bool squares_fit = (2 * Reach) + 2 < limits::max_exponent;

  static constexpr bool holds(int degree) {
    return Depth * degree <= 1 - limits::min_exponent - limits::digits;
  }

  static constexpr std::int64_t level_of_size(Real size) {
    constexpr auto floor = static_cast<Real>(power_of_two(-Depth));
    return level_of(size + floor);
  }

  /// As the sum of two levels.
  static constexpr std::int64_t level_of_square(Real square) {
    return level_of(square + square_floor) + level_of(Real{1});
  }

  /// Added to the levels of `degree` factors, it bounds the level of `factor` times their product.
  static constexpr std::int64_t allowance(int degree, double factor) {
    return level_of(static_cast<Real>(factor)) + ((degree + 1) * level_slack) -
           (degree * level_of(Real{1}));
  }

  /// Whether nothing overflowed on the way to `Terms` terms of this level.
  template <int Degree, std::int64_t Terms>
  static constexpr bool is_in_range(std::int64_t level) {
    constexpr int top = limits::max_exponent - 2 - (Depth * (Degree - 1));
    constexpr std::int64_t ceiling = level_of(Real{1}) + (top * octave) - allowance(Degree, Terms);
    constexpr auto carries = static_cast<int>(std::bit_width(std::uint64_t{Terms}));
    return (Reach * Degree) + carries < limits::max_exponent || level < ceiling;
  }
};

/// What a static filter's type knows. It stands for value·2^scale.
struct tally {
  int degree = 1;
  int roundings = 2;
  std::int64_t terms = 1;
  int scale = 0;

  [[nodiscard]] constexpr tally at_scale(int lower) const {
    return {degree, roundings, terms << (scale - lower), lower};
  }

  /// Covers both this and `other`.
  [[nodiscard]] constexpr tally with(const tally& other) const {
    const int lower = scale < other.scale ? scale : other.scale;
    const std::int64_t own = at_scale(lower).terms, theirs = other.at_scale(lower).terms;
    return {degree, roundings > other.roundings ? roundings : other.roundings,
            own > theirs ? own : theirs, lower};
  }

  [[nodiscard]] constexpr tally plus(const tally& other) const {
    const tally both = with(other);
    return {degree, both.roundings + 1,
            at_scale(both.scale).terms + other.at_scale(both.scale).terms, both.scale};
  }

  [[nodiscard]] constexpr tally times(const tally& other) const {
    return {degree + other.degree, roundings + other.roundings + 1, terms * other.terms,
            scale + other.scale};
  }

  friend constexpr bool operator==(const tally&, const tally&) = default;
};

template <std::floating_point T, std::same_as<T>... Rest>
constexpr T highest_of(T first, Rest... rest) {
  ((first = first > rest ? first : rest), ...);
  return first;
}

template <class Format, tally Tally>
struct static_filter {
  static_assert(Format::holds(Tally.degree));
  using number_tag = void;
  using real = typename Format::real;

  real value = 0;
  /// The sum of the levels of the largest term's factors.
  std::int64_t level = 0;

  /// Whether the truth is not zero, and has the sign of `value`.
  [[nodiscard]] constexpr bool is_clear() const {
    constexpr std::int64_t error =
        Format::allowance(Tally.degree, static_cast<double>(Tally.roundings * Tally.terms) *
                                            Format::limits::epsilon());
    return Format::template is_in_range<Tally.degree, Tally.terms>(level) &&
           level_of(size_of(value)) > level + error;
  }

  template <int Scale>
  [[nodiscard]] constexpr real value_at() const {
    constexpr auto factor = static_cast<real>(power_of_two(Tally.scale - Scale));
    return Scale == Tally.scale ? value : value * factor;
  }

  template <tally Wider>
    requires(Wider != Tally && Wider.with(Tally) == Wider && Wider.degree == Tally.degree)
  constexpr operator static_filter<Format, Wider>() const {  // NOLINT(google-explicit-constructor)
    return {value_at<Wider.scale>(), level};
  }
};

/// An input. Its error is relative to its own value, but for a loss far below the floor.
template <class Format>
using filter_input = static_filter<Format, tally{}>;

template <class F, tally A, tally B>
constexpr auto joint_level(const static_filter<F, A>& a, const static_filter<F, B>& b) {
  static_assert(A.degree == B.degree, "the formula is not homogeneous");
  return a.level > b.level ? a.level : b.level;
}

template <class F, tally A, tally B>
constexpr auto operator+(const static_filter<F, A>& a, const static_filter<F, B>& b) {
  constexpr tally sum = A.plus(B);
  return static_filter<F, sum>{a.template value_at<sum.scale>() + b.template value_at<sum.scale>(),
                               joint_level(a, b)};
}

template <class F, tally A>
constexpr static_filter<F, A> operator-(const static_filter<F, A>& x) {
  return {-x.value, x.level};
}

template <class F, tally A, tally B>
constexpr auto operator-(const static_filter<F, A>& a, const static_filter<F, B>& b) {
  return a + -b;
}

template <class F, tally A, tally B>
constexpr auto operator*(const static_filter<F, A>& a, const static_filter<F, B>& b) {
  return static_filter<F, A.times(B)>{a.value * b.value, a.level + b.level};
}

template <class F, tally A>
constexpr static_filter<F, A> abs(const static_filter<F, A>& x) {
  return {size_of(x.value), x.level};
}

template <int Power, class F, tally A>
constexpr auto scaled(const static_filter<F, A>& x) {
  return static_filter<F, tally{A.degree, A.roundings, A.terms, A.scale + Power}>{x.value, x.level};
}

template <class F, tally A, tally B>
constexpr auto maximum(const static_filter<F, A>& a, const static_filter<F, B>& b) {
  constexpr tally both = A.with(B);
  const auto x = a.template value_at<both.scale>(), y = b.template value_at<both.scale>();
  return static_filter<F, both>{opaque(x > y ? x : y), joint_level(a, b)};
}

template <class F, tally A, tally B>
constexpr auto minimum(const static_filter<F, A>& a, const static_filter<F, B>& b) {
  constexpr tally both = A.with(B);
  const auto x = opaque(a.template value_at<both.scale>()), y = b.template value_at<both.scale>();
  return static_filter<F, both>{opaque(x < y ? x : y), joint_level(a, b)};
}

/// Compilers branch on a comparison with a constant, so this takes half of x + |x|, which is exact.
template <class F, tally A>
constexpr auto maximum(const static_filter<F, A>& x, zero) {
  return static_filter<F, tally{A.degree, A.roundings, 2 * A.terms, A.scale - 1}>{
      x.value + size_of(x.value), x.level};
}

/// x times the sign that `y.value` carries, which is 1 or -1 even for a zero.
template <class F, tally A, tally B>
constexpr static_filter<F, A> signed_by(const static_filter<F, A>& x,
                                        const static_filter<F, B>& y) {
  return {x.value * unit_like(y.value), x.level};
}

/// Nothing cancels in a sum of squares of inputs, so it is its own bound.
template <class F>
struct squares : static_filter<F, tally{2, 8}> {};

template <class F>
constexpr squares<F> square(const filter_input<F>& x) {
  return {{x.value * x.value, F::level_of_square(x.value * x.value)}};
}

template <class F, std::size_t N>
constexpr squares<F> length_squared(const column<filter_input<F>, N>& v) {
  const auto sum = dot(v, v).value;
  return {{sum, F::level_of_square(sum)}};
}

/// The difference of two such sums has a quicker test, which needs no ceiling: a sum that stopped
/// at the largest number is only larger in truth.
template <class F>
struct gap_of_squares : static_filter<F, tally{2, 9, 2}> {
  typename F::real total = 0;

  [[nodiscard]] constexpr bool is_clear() const {
    constexpr auto share = 10 * F::limits::epsilon();
    return size_of(this->value) > (total + F::square_floor) * share;
  }
};

template <class F>
constexpr gap_of_squares<F> operator-(const squares<F>& a, const squares<F>& b) {
  return {{a.value - b.value, joint_level(a, b)}, a.value + b.value};
}

template <class F, std::size_t N>
constexpr auto pooled(column<filter_input<F>, N> v) {
  auto size = highest_of(size_of(v.x.value), size_of(v.y.value));
  if constexpr (N == 3) size = highest_of(size, size_of(v.z.value));
  const std::int64_t level = F::level_of_size(size);
  return per_axis<N>([level](const auto& x) { return filter_input<F>{x.value, level}; }, v);
}

/// Gives one level to two vectors, of which no component of `low` exceeds that of `high`.
template <class F, std::size_t N>
constexpr void pool_range(column<filter_input<F>, N>& low, column<filter_input<F>, N>& high) {
  const auto least = minimum(minimum(low.x, low.y), low[N - 1]).value;
  const auto most = highest_of(high.x.value, high.y.value, high[N - 1].value);
  const std::int64_t level = F::level_of_size(highest_of(most, -least));
  low.x.level = low.y.level = low[N - 1].level = level;
  high.x.level = high.y.level = high[N - 1].level = level;
}

template <class T>
constexpr void pool_range(T&, T&) {}

/// Pools by the vector's length, which is free where its square is needed too.
template <class F, std::size_t N>
constexpr column<filter_input<F>, N> pooled_by_length(column<filter_input<F>, N> v) {
  if constexpr (!F::squares_fit) return pooled(v);
  const std::int64_t level = length_squared(v).level >> 1;
  return per_axis<N>([level](const auto& x) { return filter_input<F>{x.value, level}; }, v);
}

template <class T>
constexpr T pooled_by_length(T v) {
  return v;
}

template <class F>
constexpr auto pooled(const std::array<filter_input<F>, 4>& q) {
  const auto& [w, x, y, z] = q;
  const std::int64_t level = F::level_of_size(
      highest_of(size_of(w.value), size_of(x.value), size_of(y.value), size_of(z.value)));
  return std::array<filter_input<F>, 4>{
      {{w.value, level}, {x.value, level}, {y.value, level}, {z.value, level}}};
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
