// A scalar with no guarantee but to terminate: the same formulas, in T's own arithmetic.
#pragma once

#include <graze/number/constant.hpp>
#include <graze/number/floating.hpp>
#include <graze/scalar/policy.hpp>

#include <compare>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>  // For std::hash.

namespace graze {

/// Queries on `plain<T>` round, overflow and decide as ordinary code in T would.
template <ExactScalar T>
class plain {
 public:
  using value_type = T;

  constexpr plain() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr plain(std::integral auto x) : value_(static_cast<T>(x)) {}
  constexpr explicit plain(const std::same_as<T> auto& x) : value_(x) {}

  [[nodiscard]] constexpr const T& value() const { return value_; }

  friend auto operator<=>(const plain&, const plain&) = default;
  friend constexpr plain operator-(const plain& x) { return plain{-x.value_}; }
  friend constexpr plain operator+(const plain& a, const plain& b) {
    return plain{a.value_ + b.value_};
  }
  friend constexpr plain operator-(const plain& a, const plain& b) {
    return plain{a.value_ - b.value_};
  }
  friend constexpr plain operator*(const plain& a, const plain& b) {
    return plain{a.value_ * b.value_};
  }
  friend constexpr plain operator/(const plain& a, const plain& b) {
    return plain{a.value_ / b.value_};
  }

  constexpr plain& operator+=(const plain& x) { return *this = *this + x; }
  constexpr plain& operator-=(const plain& x) { return *this = *this - x; }
  constexpr plain& operator*=(const plain& x) { return *this = *this * x; }
  constexpr plain& operator/=(const plain& x) { return *this = *this / x; }

 private:
  T value_{};
};

}  // namespace graze

namespace GRAZE_PER_TARGET::number {

/// T as a number for formulas.
template <ExactScalar T>
struct unchecked {
  using number_tag = void;
  T value{};

  constexpr unchecked() = default;
  constexpr explicit unchecked(zero) {}
  constexpr explicit unchecked(one) : value(1) {}
  constexpr explicit unchecked(const T& x) : value(x) {}

  friend constexpr unchecked operator+(const unchecked& a, const unchecked& b) {
    return unchecked{a.value + b.value};
  }
  friend constexpr unchecked operator-(const unchecked& a, const unchecked& b) {
    return unchecked{a.value - b.value};
  }
  friend constexpr unchecked operator*(const unchecked& a, const unchecked& b) {
    return unchecked{a.value * b.value};
  }
  friend constexpr unchecked operator-(const unchecked& x) { return unchecked{-x.value}; }
  friend constexpr unchecked abs(const unchecked& x) { return x.value < T{0} ? -x : x; }
  friend constexpr int sign_of(const unchecked& x) {
    return static_cast<int>(x.value > T{0}) - static_cast<int>(x.value < T{0});
  }
};

template <int Power, ExactScalar T>
constexpr unchecked<T> scaled(unchecked<T> x) {
  for (int i = 0; i < Power; ++i) x = x + x;
  for (int i = 0; i > Power; --i) x.value = x.value / T{2};
  return x;
}

}  // namespace GRAZE_PER_TARGET::number

namespace graze {

template <ExactScalar T>
struct scalar_policy<plain<T>> {
  using ladder = ladder_of<exact_stage>;
  static constexpr bool inexact = true;

  static constexpr bool finite(const plain<T>& x) { return is_finite(x.value()); }

  static constexpr number::unchecked<T> enter(exact_stage, const plain<T>& x) {
    return number::unchecked<T>{x.value()};
  }

  /// Lost digits can leave a divisor of zero or an infinite result; those count as saturated.
  template <class A, class B, class C, class D>
  static constexpr measured<plain<T>> round(const number::surd<A, B, C, D>& x, rounding) {
    using own = number::unchecked<T>;
    const T divisor = own{x.d}.value;
    if (divisor == T{0}) return {{}, true};
    const T value = (own{x.a}.value + own{x.b}.value * root(own{x.c}.value)) / divisor;
    if (!is_finite(value)) return {{}, true};
    return {plain<T>{value}};
  }

  static constexpr plain<T> spacing(const plain<T>& x) {
    return plain<T>{scalar_policy<T>::spacing(x.value())};
  }

 private:
  static constexpr T root(const T& x) {
    if (!(x > T{0})) return T{0};
    if constexpr (std::floating_point<T>) {
      return static_cast<T>(number::square_root(static_cast<double>(x)));
    } else {
      return sqrt(x);
    }
  }
};

}  // namespace graze

template <class T>
  requires std::default_initializable<std::hash<T>>
struct std::hash<graze::plain<T>> {
  std::size_t operator()(const graze::plain<T>& x) const { return std::hash<T>{}(x.value()); }
};
