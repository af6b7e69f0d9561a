// The vocabulary that a scalar policy shares with the formulas.
#pragma once

#include <graze/concepts/target.hpp>

#include <type_traits>

namespace GRAZE_PER_TARGET::number {

struct zero;
struct one;

/// A type that formulas compute in. It opts in with a `number_tag`, is zero by default, and has
/// `+`, `-` and `*`. A result may have another type than its operands, such as a wider one.
template <class T>
concept Number = requires { typename T::number_tag; };

/// A number type from another namespace derives from this, so that calls on it find the functions
/// here that serve every number.
struct base {
  using number_tag = void;
};

/// 0 as a type, so that a term that is always absent costs nothing.
struct zero {
  using number_tag = void;
};

/// 1 as a type. It can only be a factor.
struct one {
  using number_tag = void;
};

/// (a + b√c) / d, with c ≥ 0 and d > 0: the form of every measurement before it is rounded.
template <Number A, Number B, Number C, Number D>
struct surd {
  A a;
  B b;
  C c;
  D d;
};

template <Number A, Number B, Number C, Number D>
surd(A, B, C, D) -> surd<A, B, C, D>;

}  // namespace GRAZE_PER_TARGET::number

namespace graze {

/// Not a reference, a function or `void`. It may still be incomplete.
template <class T>
concept Value = std::is_object_v<T>;

/// Which way an exact value goes to a scalar. `nearest` sends ties to even.
enum class rounding : unsigned char { nearest, down, up };

/// A value that was rounded once. It converts to `T`, so the flag is there only for who asks.
template <Value T>
struct measured {
  T value{};
  /// The rounded value lies past the scalar's range, and `value` is that end of the range.
  bool saturated = false;

  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr operator T() const { return value; }
  friend bool operator==(const measured&, const measured&) = default;
};

}  // namespace graze
