// Named errors, and the two ways to get one: returned by a `try_` form, or raised.
#pragma once

#include <graze/concepts/number.hpp>
#include <graze/number/config.hpp>

#include <concepts>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <utility>

namespace graze {

/// Why an input was refused. New causes are added at the end.
enum class errc : unsigned char {
  not_finite = 1,
  out_of_range,
  division_by_zero,
  outside_domain,
  invalid_text,
  negative_size,
  zero_size,
  zero_direction,
  zero_rotation,
  not_a_rotation,
  not_unit,
  too_few_vertices,
  not_convex,
  no_corner,
  unbounded,
  degenerate,
  unsorted,
  step_not_positive,
  self_crossing,
  cannot_fit,
  bad_index,
  partial_triangle,
  no_triangles,
  not_closed,
  stale_handle,
  duplicate_key,
  truncated,
  too_large,
  malformed,
  bad_checksum,
  unknown_version,
  wrong_type,
  missing_field,
  unknown_field,
  empty_output,
  mixed_winding,
  misplaced_ring,
  wrong_count,
  not_representable,
  mismatched_states,
};

constexpr const char* message(errc code) {
  switch (code) {
    case errc::not_finite:
      return "not_finite: a number is NaN or infinite";
    case errc::out_of_range:
      return "out_of_range: a value lies outside the scalar's range";
    case errc::division_by_zero:
      return "division_by_zero: the divisor is zero";
    case errc::outside_domain:
      return "outside_domain: an argument lies outside the function's domain";
    case errc::invalid_text:
      return "invalid_text: the text is not a number";
    case errc::negative_size:
      return "negative_size: a radius, length or margin is negative";
    case errc::zero_size:
      return "zero_size: a size that must be positive is zero";
    case errc::zero_direction:
      return "zero_direction: a normal, axis or direction is zero";
    case errc::zero_rotation:
      return "zero_rotation: every component of the rotation is zero";
    case errc::not_a_rotation:
      return "not_a_rotation: a component lies outside [-1, 1], or the matrix is not a rotation";
    case errc::not_unit:
      return "not_unit: the axis is not of unit length";
    case errc::too_few_vertices:
      return "too_few_vertices: a loop needs three vertices, a set of points one";
    case errc::not_convex:
      return "not_convex: the loop is dented or winds more than once";
    case errc::no_corner:
      return "no_corner: the planes enclose nothing, or a whole line";
    case errc::unbounded:
      return "unbounded: the shape reaches infinity";
    case errc::degenerate:
      return "degenerate: the shape is too flat to have this value";
    case errc::unsorted:
      return "unsorted: the values are not in ascending order";
    case errc::step_not_positive:
      return "step_not_positive: the step is zero or negative";
    case errc::self_crossing:
      return "self_crossing: edges cross or overlap, or a single loop touches itself";
    case errc::cannot_fit:
      return "cannot_fit: no translation keeps the shape within the boundary";
    case errc::bad_index:
      return "bad_index: an index names no vertex, triangle or cell";
    case errc::partial_triangle:
      return "partial_triangle: the indices do not come in threes";
    case errc::no_triangles:
      return "no_triangles: a mesh needs at least one triangle";
    case errc::not_closed:
      return "not_closed: the mesh has an open edge, so it has no inside";
    case errc::stale_handle:
      return "stale_handle: the handle's object is not in this tree";
    case errc::duplicate_key:
      return "duplicate_key: another object has this key";
    case errc::truncated:
      return "truncated: the input ends too soon";
    case errc::too_large:
      return "too_large: the input exceeds a limit on loading";
    case errc::malformed:
      return "malformed: the input breaks the rules of its format";
    case errc::bad_checksum:
      return "bad_checksum: the bytes have changed since they were saved";
    case errc::unknown_version:
      return "unknown_version: the bytes come from a later version of the format";
    case errc::wrong_type:
      return "wrong_type: the input holds another type than was asked for";
    case errc::missing_field:
      return "missing_field: the input lacks a field";
    case errc::unknown_field:
      return "unknown_field: the type has no such field";
    case errc::empty_output:
      return "empty_output: a query never grows `out`; resize it, or leave it out to get a vector";
    case errc::mixed_winding:
      return "mixed_winding: neighbouring triangles are wound opposite ways";
    case errc::misplaced_ring:
      return "misplaced_ring: a hole lies outside its part, or a part lies within another";
    case errc::wrong_count:
      return "wrong_count: the list does not have one item for each vertex or cell";
    case errc::not_representable:
      return "not_representable: a cell's corner would round; use a size such as 0.125, not 0.1";
    case errc::mismatched_states:
      return "mismatched_states: the two states are not of one shape, such as boxes of two sizes";
  }
  return "unknown error";
}

/// What every form without `try_` throws.
class error : public std::exception {
 public:
  explicit error(errc code) noexcept : code_(code) {}
  [[nodiscard]] errc code() const noexcept { return code_; }
  [[nodiscard]] const char* what() const noexcept override { return message(code_); }

 private:
  errc code_;
};

/// Stands in for a throw under `-fno-exceptions`. If it returns, the program aborts.
using error_handler = void (*)(errc);

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

inline void print_error(errc code) { std::fprintf(stderr, "graze: %s\n", message(code)); }

inline error_handler current_handler = print_error;

[[noreturn]] GRAZE_NOINLINE inline void raise(errc code) {
#ifdef __cpp_exceptions
  throw error{code};
#else
  current_handler(code);
  std::abort();
#endif
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Returns the handler it replaces; null restores the default. Call it before threads start.
inline error_handler set_error_handler(error_handler handler) noexcept {
  return std::exchange(detail::current_handler, handler != nullptr ? handler : detail::print_error);
}

/// What a `try_` form returns: a value or an `errc`. Reading a missing value raises the error.
template <Value T>
class [[nodiscard]] result {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  constexpr result(T value) : value_(std::move(value)) {}
  constexpr result(errc code) : code_(code) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] constexpr bool has_value() const { return value_.has_value(); }
  constexpr explicit operator bool() const { return has_value(); }
  /// The cause, or `errc{}` when there is a value.
  [[nodiscard]] constexpr errc error() const { return code_; }

  constexpr const T& value() const& {
    if (!value_) detail::raise(code_);
    return *value_;
  }
  constexpr T value() && {
    if (!value_) detail::raise(code_);
    return std::move(*value_);
  }
  constexpr T value_or(const T& fallback) const { return value_ ? *value_ : fallback; }
  constexpr const T& operator*() const& { return value(); }
  constexpr T operator*() && { return std::move(*this).value(); }
  constexpr const T* operator->() const { return &value(); }

 private:
  std::optional<T> value_;
  errc code_{};
};

/// A `result` that also knows where its error lies.
template <Value T, std::derived_from<error> Error>
class [[nodiscard]] explained : public result<T> {
 public:
  explicit explained(T value) : result<T>(std::move(value)) {}
  explicit explained(const Error& why) : result<T>(why.code()), failure_(why) {}

  /// Empty when there is a value.
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

 private:
  std::optional<Error> failure_;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <class T, class Error>
T value_or_raise(explained<T, Error> found) {
#ifdef __cpp_exceptions
  if (!found) throw Error{*found.failure()};
#endif
  return std::move(found).value();
}

}  // namespace GRAZE_PER_TARGET::detail
