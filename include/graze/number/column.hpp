// Two or three numbers, as formulas see a vector. Every result takes the type that it needs.
#pragma once

#include <graze/number/constant.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::number {

template <Number T, std::size_t N>
struct column;

template <Number T>
struct column<T, 2> {
  T x, y;

  constexpr const T& operator[](std::size_t i) const { return i == 0 ? x : y; }
  constexpr T& operator[](std::size_t i) { return i == 0 ? x : y; }
};

template <Number T>
struct column<T, 3> {
  T x, y, z;

  constexpr const T& operator[](std::size_t i) const { return i == 0 ? x : i == 1 ? y : z; }
  constexpr T& operator[](std::size_t i) { return i == 0 ? x : i == 1 ? y : z; }
};

template <Number T>
column(T, T) -> column<T, 2>;
template <Number T>
column(T, T, T) -> column<T, 3>;

/// v[k], without the branch that a k that cannot be foreseen would cost.
template <Number T, std::size_t N>
constexpr T chosen(const column<T, N>& v, std::size_t k) {
  return std::array{v.x, v.y, v[N - 1]}[k];
}

/// Applies `f` to the x of each argument, then to the y, and so on.
template <std::size_t N, class F, class... Columns>
  requires(N == 2 || N == 3)
constexpr auto per_axis(const F& f, const Columns&... v) {
  if constexpr (N == 2) {
    return column<decltype(f(v.x...)), 2>{f(v.x...), f(v.y...)};
  } else {
    return column<decltype(f(v.x...)), 3>{f(v.x...), f(v.y...), f(v.z...)};
  }
}

template <Number A, Number B, std::size_t N>
constexpr auto operator+(const column<A, N>& a, const column<B, N>& b) {
  using sum = column<decltype(a.x + b.x), N>;
  if constexpr (N == 2) {
    return sum{a.x + b.x, a.y + b.y};
  } else {
    return sum{a.x + b.x, a.y + b.y, a.z + b.z};
  }
}

template <Number A, Number B, std::size_t N>
constexpr auto operator-(const column<A, N>& a, const column<B, N>& b) {
  using difference = column<decltype(a.x - b.x), N>;
  if constexpr (N == 2) {
    return difference{a.x - b.x, a.y - b.y};
  } else {
    return difference{a.x - b.x, a.y - b.y, a.z - b.z};
  }
}

template <Number A, Number B, std::size_t N>
constexpr auto operator*(const column<A, N>& a, const B& k) {
  using product = column<decltype(a.x * k), N>;
  if constexpr (N == 2) {
    return product{a.x * k, a.y * k};
  } else {
    return product{a.x * k, a.y * k, a.z * k};
  }
}

template <Number T, std::size_t N>
constexpr column<T, N> operator/(const column<T, N>& a, const T& k) {
  return per_axis<N>([&](const T& x) { return x / k; }, a);
}

template <Number A, Number B, std::size_t N>
constexpr auto operator*(const B& k, const column<A, N>& a) {
  return a * k;
}

template <Number T, std::size_t N>
constexpr auto operator-(const column<T, N>& a) {
  return column<zero, N>{} - a;
}

template <int Power, Number T, std::size_t N>
constexpr auto scaled(const column<T, N>& a) {
  return per_axis<N>([](const T& x) { return scaled<Power>(x); }, a);
}

template <Number T, std::size_t N>
constexpr auto abs(const column<T, N>& a) {
  return per_axis<N>([](const T& x) { return abs(x); }, a);
}

template <Number A, Number B, std::size_t N>
constexpr auto dot(const column<A, N>& a, const column<B, N>& b) {
  if constexpr (N == 2) {
    return a.x * b.x + a.y * b.y;
  } else {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }
}

/// A 2D cross product is a number. With this, formulas on cross products serve both dimensions.
template <Number A, Number B>
constexpr auto dot(const A& a, const B& b) {
  return a * b;
}

template <Number A, Number B, std::size_t N>
constexpr auto cross(const column<A, N>& a, const column<B, N>& b) {
  if constexpr (N == 2) {
    return a.x * b.y - a.y * b.x;
  } else {
    return column{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
}

template <class T>
constexpr auto length_squared(const T& a) -> decltype(dot(a, a))
  requires Number<T> || Number<decltype(T::x)>
{
  return dot(a, a);
}

/// x in a type `To` that is at least as wide.
template <Number To, Number T>
constexpr To widened(const T& x) {
  if constexpr (std::same_as<T, zero>) {
    return To{};
  } else if constexpr (std::same_as<T, one>) {
    return To{x};
  } else {
    return x;
  }
}

template <class To, Number T, std::size_t N>
  requires Number<decltype(To::x)>
constexpr To widened(const column<T, N>& a) {
  using part = decltype(To::x);
  if constexpr (N == 2) {
    return {widened<part>(a.x), widened<part>(a.y)};
  } else {
    return {widened<part>(a.x), widened<part>(a.y), widened<part>(a.z)};
  }
}

/// `a` turned a quarter counter-clockwise.
template <Number T>
constexpr auto perpendicular(const column<T, 2>& a) {
  using part = decltype(-a.x);
  return column<part, 2>{-a.y, widened<part>(a.x)};
}

/// These take no sign, so a filter has no doubt about which is the larger.
template <Number A, Number B>
constexpr auto maximum(const A& a, const B& b) {
  return scaled<-1>((a + b) + abs(a - b));
}

template <Number A, Number B>
constexpr auto minimum(const A& a, const B& b) {
  return scaled<-1>((a + b) - abs(a - b));
}

/// -x if `negate`, else x.
template <class T>
constexpr auto negated_if(bool negate, const T& x) -> decltype(-x) {
  return negate ? -x : widened<decltype(-x)>(x);
}

}  // namespace GRAZE_PER_TARGET::number
