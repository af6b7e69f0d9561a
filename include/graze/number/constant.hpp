// Arithmetic with the types `zero` and `one`, which happens at compile time.
#pragma once

#include <graze/concepts/number.hpp>

#include <concepts>

namespace GRAZE_PER_TARGET::number {

template <class T>
concept Nonzero = Number<T> && !std::same_as<T, zero>;

template <class T>
concept Variable = Nonzero<T> && !std::same_as<T, one>;

template <Number T>
constexpr T operator+(const T& x, zero) {
  return x;
}
template <Nonzero T>
constexpr T operator+(zero, const T& x) {
  return x;
}
template <Number T>
constexpr T operator-(const T& x, zero) {
  return x;
}
template <Variable T>
constexpr auto operator-(zero, const T& x) {
  return -x;
}
constexpr zero operator-(zero) { return {}; }

template <Number T>
constexpr zero operator*(const T&, zero) {
  return {};
}
template <Nonzero T>
constexpr zero operator*(zero, const T&) {
  return {};
}
template <Nonzero T>
constexpr T operator*(const T& x, one) {
  return x;
}
template <Variable T>
constexpr T operator*(one, const T& x) {
  return x;
}

constexpr int sign_of(zero) { return 0; }
constexpr int sign_of(one) { return 1; }

/// x·2^Power. Every number type has this.
template <int Power>
constexpr zero scaled(zero) {
  return {};
}

template <Number T>
constexpr auto square(const T& x) {
  return x * x;
}

}  // namespace GRAZE_PER_TARGET::number
