// A value of any described type as a tree of exact numbers, before a factory has seen it.
#pragma once

#include <graze/number/fraction.hpp>
#include <graze/testing/schema.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

using exact = number::big_rational;
using whole = number::big_integer;
using coords = std::vector<exact>;

inline exact power_of_two(long exponent) {
  if (exponent < 0) return exact{1} / power_of_two(-exponent);
  return exact{number::shifted(1, static_cast<int>(exponent))};
}

/// ⌊log₂|x|⌋, for x other than zero.
inline long binary_exponent(const exact& x) {
  const long guess =
      static_cast<long>(msb(abs(numerator(x)))) - static_cast<long>(msb(denominator(x)));
  return abs(x) < power_of_two(guess) ? guess - 1 : guess;
}

/// Toward zero.
inline exact truncated(const exact& x) { return exact{numerator(x) / denominator(x)}; }

inline coords times(coords v, const exact& k) {
  for (exact& x : v) x *= k;
  return v;
}

/// a + k·b
inline coords plus(coords a, const coords& b, const exact& k = 1) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += k * b[i];
  return a;
}

/// The size of the largest component.
inline exact largest(const coords& v) {
  exact out;
  for (const exact& x : v) out = std::max<exact>(out, abs(x));
  return out;
}

inline coords along_axis(std::size_t dimension, std::size_t axis, const exact& length) {
  coords out(dimension);
  out[axis] = length;
  return out;
}

/// v turned by a quaternion (w, x, y, z), or in 2D (w, z), of any norm but zero.
inline coords turned(coords v, const coords& rotation) {
  const std::size_t dimension = v.size();
  const coords q = dimension == 2 ? coords{rotation[0], 0, 0, rotation[1]} : rotation;
  const auto about = [&](const coords& u) {
    return coords{q[2] * u[2] - q[3] * u[1], q[3] * u[0] - q[1] * u[2], q[1] * u[1] - q[2] * u[0]};
  };
  v.resize(3);
  const coords side = about(v);
  const exact norm = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
  v = plus(v, plus(about(side), side, q[0]), 2 / norm);
  v.resize(dimension);
  return v;
}

/// The values that a scalar holds.
struct number_line {
  enum class family : unsigned char { fixed, floating, fractions };

  family kind{};
  /// Significant bits, at the top of the range.
  long digits = 0;
  /// The least positive value, and the range. Fractions have neither, and give some to keep to.
  exact least;
  exact lowest;
  exact highest;
  /// The nearest value; nothing past the range.
  std::function<std::optional<exact>(const exact&)> nearest;

  /// One unit in the last place at x.
  [[nodiscard]] exact step(const exact& x) const {
    if (kind == family::fixed || x == 0) return least;
    const exact unit = power_of_two(binary_exponent(x) + 1 - digits);
    return kind == family::floating ? std::max(unit, least) : unit;
  }

  /// The nearest value, or the range's end.
  [[nodiscard]] exact held(const exact& x) const {
    std::optional<exact> out = nearest(x);
    return out ? *std::move(out) : x < 0 ? lowest : highest;
  }

  [[nodiscard]] coords held(coords v) const {
    for (exact& x : v) x = held(x);
    return v;
  }
};

struct draft {
  /// Never `any_shape`: a draft knows which shape it is.
  const schema* type = nullptr;
  /// One for a number, or the components of a vector or a rotation.
  coords numbers{};
  /// A list's items, or a record's fields.
  std::vector<draft> parts{};

  [[nodiscard]] bool is(schema::kind kind) const { return type->type == kind; }

  /// What its type says of part i.
  [[nodiscard]] const schema& slot(std::size_t i) const {
    return type->parts[is(schema::kind::list) ? 0 : i];
  }

  [[nodiscard]] const draft* find(std::string_view key) const {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (slot(i).key == key) return &parts[i];
    }
    return nullptr;
  }
};

/// Whether a draft is one that its factory accepts, or one that still shows a failure.
using draft_test = std::function<bool(const draft&)>;

}  // namespace GRAZE_PER_TARGET::detail::gen
