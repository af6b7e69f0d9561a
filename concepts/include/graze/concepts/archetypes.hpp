// For each concept, a type that has what it asks for and nothing else. A template that compiles
// with these relies on its constraints alone. Their functions have no bodies: compile, do not link.
#pragma once

#include <graze/concepts/dimension.hpp>
#include <graze/concepts/number.hpp>
#include <graze/concepts/scalar.hpp>
#include <graze/concepts/shape.hpp>
#include <graze/concepts/vector.hpp>

#include <compare>
#include <concepts>

namespace graze::archetype {

/// A `Number`, with the functions that formulas call on the numbers of a last stage.
struct number : graze::number::base {
  number() = default;
  explicit number(graze::number::one);

  friend number operator+(const number&, const number&);
  friend number operator-(const number&, const number&);
  friend number operator*(const number&, const number&);
  friend number operator-(const number&);
  friend number abs(const number&);
  friend int sign_of(const number&);
};

template <int Power>
number scaled(const number&);

struct stage {};

template <class... Stages>
struct list {};

/// A `Scalar`. To run formulas on it, give it the library's ladder: `ladder_of<stage>`.
template <Value Ladder = list<stage>>
struct scalar {
  scalar() = default;
  explicit scalar(int);

  bool operator==(const scalar&) const;
  std::weak_ordering operator<=>(const scalar&) const;
  scalar operator+(const scalar&) const;
  scalar operator-(const scalar&) const;
  scalar operator*(const scalar&) const;
  scalar operator/(const scalar&) const;
  scalar operator-() const;
};

}  // namespace graze::archetype

template <class Ladder>
struct graze::scalar_policy<graze::archetype::scalar<Ladder>> {
  using type = archetype::scalar<Ladder>;
  using ladder = Ladder;

  static archetype::number enter(archetype::stage, const type&);
  template <class A, class B, class C, class D>
  static measured<type> round(const number::surd<A, B, C, D>&, rounding);
  static type spacing(const type&);
};

namespace graze::archetype {

/// A `Spatial`. `Dimension` admits `d2` and `d3` only, so they are its archetypes.
template <Scalar S, Dimension D>
struct spatial {
  using scalar = S;
  using dimension = D;

  spatial() = delete;
};

/// A `Vector`.
template <Scalar S, Dimension D>
struct vector : spatial<S, D> {
  S x, y;
};

template <Scalar S>
struct vector<S, d3> : spatial<S, d3> {
  S x, y, z;
};

/// A `Described`.
template <Scalar S, Dimension D>
struct described : spatial<S, D> {
  static constexpr const char* name = "archetype";
  static list<> fields();
};

/// A `Shape`, and whichever of its refinements `Traits` allow.
template <Scalar S, Dimension D, shape_traits Traits = shape_traits{}>
struct shape : spatial<S, D> {
  static constexpr shape_traits traits = Traits;
};

}  // namespace graze::archetype
