// A `quad` that carries its own error, as `tracked` does, and knows when it has none.
//
// Sums and products of short numbers are exact, so it sees the zeros of input on a lattice or along
// the axes.
#pragma once

#include <graze/number/division.hpp>
#include <graze/number/quad.hpp>
#include <graze/number/tracked.hpp>

#include <algorithm>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

class tracked_quad {
 public:
  using number_tag = void;

  constexpr tracked_quad() = default;
  explicit tracked_quad(one) : tracked_quad(quad{one{}}, 1, 0, 1) {}

  /// For a normal x, or zero.
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read better with bare constants.
  constexpr tracked_quad(double x) : tracked_quad(exactly(x)) {}

  template <int B, int F>
    requires(B < 118)
  GRAZE_WHOLE explicit tracked_quad(const wide<B, F>& x) : tracked_quad(exactly(quad{x})) {}

  GRAZE_WHOLE explicit tracked_quad(const dyadic& x) {
    if (sign_of(x) == 0) return;
    const quad value{x};
    const int low = low_bit(x);
    const double size = size_of(value);
    *this = after(value, size, size, 0, low < -400 || low > 400 ? 0 : power_of_two(low));
  }

  GRAZE_NOINLINE explicit tracked_quad(tracked x) {
    if (!(x.slip <= 0)) *this = after(x.value, absolute(x.value), 0, x.slip, 0);
  }

  /// Anything from `low` to `high`.
  static tracked_quad spanning(const tracked_quad& low, const tracked_quad& high) {
    return low + tracked_quad{about_zero((high - low).shortened())};
  }

  [[nodiscard]] bool is_zero() const { return size_ + slip_ <= 0; }

  [[nodiscard]] const quad& value() const { return value_; }
  /// Short of its own rounding.
  [[nodiscard]] double slip() const { return slip_; }

  /// With that much more error.
  [[nodiscard]] tracked_quad blurred(double error) const {
    return {value_, size_, slip_ + error, 0};
  }

  /// Some number in the enclosure, with hardly any error of its own.
  [[nodiscard]] tracked_quad middle() const { return after(value_, size_, 0, 0, 0); }

  /// The same in a double.
  [[nodiscard]] tracked shortened() const {
    if (is_zero()) return {};
    return tracked::within(to_double(value_), slip_ + 2 * roundoff * size_ + underflow_margin);
  }

  /// A double near it, and the rest.
  [[nodiscard]] std::pair<double, tracked> split() const {
    const double head = to_double(value_);
    return {head, (*this - tracked_quad{head, absolute(head), 0, 0}).shortened()};
  }

  friend tracked_quad operator-(const tracked_quad& x) {
    return {-x.value_, x.size_, x.slip_, x.grain_};
  }

  GRAZE_WHOLE friend tracked_quad operator+(const tracked_quad& a, const tracked_quad& b) {
    if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
    const quad sum = a.value_ + b.value_;
    return after(sum, size_of(sum), a.size_ + b.size_, a.slip_ + b.slip_,
                 std::min(a.grain_, b.grain_));
  }
  friend tracked_quad operator-(const tracked_quad& a, const tracked_quad& b) { return a + -b; }

  GRAZE_WHOLE friend tracked_quad operator*(const tracked_quad& a, const tracked_quad& b) {
    // An unknown factor may be a quotient by zero.
    if ((a.is_zero() || b.is_zero()) && a.slip_ + b.slip_ < largest_size) return {};
    const double size = a.size_ * b.size_;
    return after(a.value_ * b.value_, size, size, (a.size_ + a.slip_) * b.slip_ + b.size_ * a.slip_,
                 a.grain_ * b.grain_);
  }

  /// a·b - c·d
  GRAZE_NOINLINE friend tracked_quad determinant(const tracked_quad& a, const tracked_quad& b,
                                                 const tracked_quad& c, const tracked_quad& d) {
    const bounds all = bounds{}.with(a, b).with(c, d);
    return all.is_zero() ? tracked_quad{}
                         : all.round(determinant(a.value_, b.value_, c.value_, d.value_));
  }

  GRAZE_NOINLINE static tracked_quad dot_product(const column<tracked_quad, 3>& a,
                                                 const column<tracked_quad, 3>& b) {
    const bounds all = bounds{}.with(a.x, b.x).with(a.y, b.y).with(a.z, b.z);
    if (all.is_zero()) return {};
    return all.round(quad::sum_of_products(a.x.value_, b.x.value_, a.y.value_, b.y.value_,
                                           a.z.value_, b.z.value_));
  }

  GRAZE_NOINLINE friend tracked_quad operator/(const tracked_quad& a, const tracked_quad& b) {
    if (!(b.size_ > 2 * b.slip_ && b.size_ > underflow_margin)) return unknown();
    if (a.is_zero()) return {};
    const quad value = a.value_ / b.value_;
    const double size = size_of(value);
    return after(value, size, size, (a.slip_ + size * b.slip_) / (b.size_ - b.slip_), 0);
  }

  /// For a true value that is not negative.
  GRAZE_NOINLINE friend tracked_quad sqrt(const tracked_quad& x) {
    if (sign_of(x.value_) <= 0 || !(x.size_ > x.slip_))
      return tracked_quad{tracked::within(0, square_root(x.size_ + x.slip_))};
    const quad value = sqrt(x.value_);
    const double size = size_of(value);
    return after(value, size, 2 * size, x.slip_ / size, 0);
  }

  GRAZE_NOINLINE friend tracked_quad inverse_root(const tracked_quad& x) {
    if (sign_of(x.value_) <= 0 || !(x.size_ > 2 * x.slip_)) return unknown();
    const quad value = inverse_root(x.value_);
    const double size = size_of(value);
    return after(value, size, size, size * x.slip_ / (x.size_ - x.slip_) / 2, 0);
  }

  friend tracked_quad abs(const tracked_quad& x) { return sign_of(x.value_) < 0 ? -x : x; }

  friend tracked_quad shifted(const tracked_quad& x, int power) {
    if (x.is_zero() || power < -400 || power > 400) return x.is_zero() ? x : unknown();
    const double by = power_of_two(power);
    return after(shifted(x.value_, power), x.size_ * by, 0, x.slip_ * by, x.grain_ * by);
  }

 private:
  /// A `quad` holds this many grains, and a step loses less than its inverse of the operands' size.
  static constexpr double capacity = 1 / quad::roundoff;
  /// Within the range in which `to_double` is true.
  static constexpr double largest_size = 0x1p800;

  constexpr tracked_quad(const quad& value, double size, double slip, double grain)
      : value_(value), size_(size), slip_(slip), grain_(grain) {}

  static constexpr double size_of(const quad& x) { return absolute(to_double(x)); }
  static tracked about_zero(tracked x) { return tracked::within(0, absolute(x.value) + x.slip); }
  static constexpr tracked_quad unknown() { return {{}, 0, infinite_double, 0}; }

  static constexpr tracked_quad exactly(const quad& x) {
    if (sign_of(x) == 0) return {};
    const int low = x.low_bit();
    return after(x, size_of(x), 0, 0, low < -400 || low > 400 ? 0 : power_of_two(low));
  }

  /// Of a sum of products.
  struct bounds {
    double span = 0;
    double carried = 0;
    double grain = largest_size;

    [[nodiscard]] bounds with(const tracked_quad& a, const tracked_quad& b) const {
      return {span + a.size_ * b.size_, carried + (a.size_ + a.slip_) * b.slip_ + b.size_ * a.slip_,
              a.is_zero() || b.is_zero() ? grain : std::min(grain, a.grain_ * b.grain_)};
    }
    [[nodiscard]] bool is_zero() const { return grain >= largest_size && span + carried <= 0; }
    [[nodiscard]] tracked_quad round(const quad& x) const {
      return after(x, size_of(x), span, carried, grain);
    }
  };

  /// The result of a step on numbers of size `span`, whose own errors have become `carried`.
  static constexpr tracked_quad after(const quad& value, double size, double span, double carried,
                                      double grain) {
    if (!(size < largest_size)) return unknown();
    if (span < grain * capacity && grain > underflow_margin) return {value, size, 0, grain};
    return {value, size, carried + span / capacity + underflow_margin, 0};
  }

  quad value_;
  /// The size of `value_` and the bound on its error, each short of its own rounding.
  double size_ = 0;
  double slip_ = 0;
  /// If it is exact, a power of two that it is a multiple of; and otherwise 0.
  double grain_ = 0;
};

inline tracked_quad dot(const column<tracked_quad, 3>& a, const column<tracked_quad, 3>& b) {
  return tracked_quad::dot_product(a, b);
}

GRAZE_NOINLINE inline column<tracked_quad, 3> cross(const column<tracked_quad, 3>& a,
                                                    const column<tracked_quad, 3>& b) {
  return {determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
          determinant(a.x, b.y, a.y, b.x)};
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
