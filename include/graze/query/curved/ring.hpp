// The local minima of g(θ) = l₁·cos θ + l₂·sin θ + k·|x₀ + x₁·cos θ + x₂·sin θ|.
//
// That is the overlap with a rim along a circle of normals, and the distance from one rim to
// another. Multiplying g' by the same with -k gives a polynomial of degree 8 in a half-angle
// parameter. Its Bernstein coefficients bound the number of roots in a stretch, so the walk takes
// stretches that are short enough for the signs of g' at their ends to tell all.
#pragma once

#include <graze/query/curved/solid.hpp>

#include <array>
#include <cstddef>

namespace graze::detail::curved {

template <class T>
struct ring {
  using V = triple<T>;

  V x0, x1, x2;
  T l1, l2, k;

  /// (cos θ, sin θ) for t in [0, 1], which takes θ from 0 to π.
  static std::array<T, 2> turn(const T& t) {
    const T twice = shifted(t - t * t, 1);
    const T scale = 1 / (1 - twice);
    return {(1 - shifted(t, 1)) * scale, twice * scale};
  }

  /// The other half of the circle.
  [[nodiscard]] ring mirrored() const { return {x0, x1, -x2, l1, -l2, k}; }

  struct slope {
    /// |x|·g' is their sum.
    T linear;
    T rooted;
    /// Its derivative by t.
    T bend;
    T size;
  };

  [[nodiscard]] slope slope_at(const T& t) const {
    const auto [c, s] = turn(t);
    const V arm = x1 * c + x2 * s;
    const V x = x0 + arm;
    const V rate = x2 * c - x1 * s;
    const T square = dot(x, x);
    const T inverse = sign_of(square) > 0 ? inverse_root(square) : T{};
    const T size = square * inverse;
    const T pull = l2 * c - l1 * s;
    const T stretch = dot(x, rate);
    const T bend = pull * stretch * inverse - (l1 * c + l2 * s) * size +
                   k * (dot(rate, rate) - dot(x, arm));
    return {pull * size, k * stretch, shifted(bend + bend * s, 1), size};
  }

  /// Newton's method from t, kept between a fall at `low` and a rise at `high`.
  [[nodiscard]] T settle(T low, T t, T high, const T& noise) const {
    for (T last = high - low;;) {
      const slope here = slope_at(t);
      const T value = here.linear + here.rooted;
      if (sign_of(value) == 0) return t;
      (sign_of(value) < 0 ? low : high) = t;
      T step = sign_of(here.bend) > 0 ? value / here.bend : last;
      if (!(abs(step) < last * T{0.75}) || t - step < low || t - step > high)
        step = t - shifted(low + high, -1);
      t = t - step;
      last = abs(step);
      if (!(last > noise)) return t;
    }
  }

  using coefficients = std::array<T, 9>;

  /// The polynomial in Bernstein's basis. The mirrored ring's has its odd terms negated.
  [[nodiscard]] coefficients polynomial() const {
    const std::array<V, 3> x{x0 + x1, x2 + x2, x0 - x1};
    const std::array<V, 3> rate{x2, -(x1 + x1), -x2};
    const std::array<T, 3> pull{l2, -(l1 + l1), -l2};
    std::array<T, 5> size{}, stretch{}, pulls{};
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j) {
        size[i + j] = size[i + j] + dot(x[i], x[j]);
        stretch[i + j] = stretch[i + j] + dot(x[i], rate[j]) * k;
        pulls[i + j] = pulls[i + j] + pull[i] * pull[j];
      }
    }
    coefficients out{};
    for (std::size_t i = 0; i < 5; ++i) {
      for (std::size_t j = 0; j < 5; ++j)
        out[i + j] = out[i + j] + pulls[i] * size[j] - stretch[i] * stretch[j];
    }
    // 280 over each binomial coefficient.
    constexpr std::array<double, 9> weights{280, 35, 10, 5, 4, 5, 10, 35, 280};
    for (std::size_t i = 0; i < 9; ++i) out[i] = out[i] * T{weights[i]};
    return out;
  }

  /// The size of the terms that the coefficients are sums of.
  [[nodiscard]] T bulk() const {
    const T arms = extent(x1) + extent(x2);
    return square((abs(l1) + abs(l2) + abs(k) * arms) * (extent(x0) + arms) * T{16});
  }

  /// `visit(t, alone)` for each minimum on this half. Where roots crowd closer than `finest`, it
  /// gives a t among them that is not `alone`.
  template <class Visit>
  void walk(coefficients rest, const T& noise, const T& finest, const Visit& visit) const {
    T from{};
    slope start = slope_at(from);
    for (T part = 1;;) {
      const bool to_end = !(part < T{1});
      coefficients beyond = rest;
      const int roots = sign_changes(to_end ? rest : split(beyond, part));
      const T width = (1 - from) * part;
      const T to = to_end ? T{1} : from + width;
      const slope end = slope_at(to);
      const bool falls = sign_of(start.linear + start.rooted) < 0;
      const bool rises = sign_of(end.linear + end.rooted) >= 0;
      const bool twin_turns = (start.linear < start.rooted) != (end.linear < end.rooted);
      const bool known = roots - (falls == rises ? 1 : 0) - (twin_turns ? 1 : 0) < 2 ||
                         is_monotone(to_double(from), to_double(width));
      if (!known && width > finest) {
        part = shifted(part, -1);
        continue;
      }
      const T middle = shifted(from + to, -1);
      if (falls && rises) visit(settle(from, middle, to, noise), known);
      if (!known) visit(middle, false);
      if (to_end) return;
      rest = beyond;
      from = to;
      start = end;
      part = shifted(part, 1);
    }
  }

 private:
  static int sign_changes(const coefficients& p) {
    int count = 0;
    for (std::size_t i = 1; i < 9; ++i) count += (sign_of(p[i - 1]) < 0) != (sign_of(p[i]) < 0) ? 1 : 0;
    return count;
  }

  /// De Casteljau's: returns the first `part`, and leaves the rest.
  static coefficients split(coefficients& p, const T& part) {
    coefficients first;
    for (std::size_t level = 0; level < 9; ++level) {
      first[level] = p[0];
      for (std::size_t i = 0; i + level < 8; ++i) p[i] = p[i] + (p[i + 1] - p[i]) * part;
    }
    return first;
  }

  /// Whether the linear part plainly outruns the rest. Then a double root where x passes zero, as
  /// for a rim seen edge on, needs no closer look.
  [[nodiscard]] bool is_monotone(double from, double width) const {
    const auto [c, s] = ring<coarse>::turn(from);
    const coarse a = to_double(l1), b = to_double(l2), weight = to_double(abs(k));
    const triple<coarse> p = roughly(x1), q = roughly(x2);
    const coarse swing = sqrt(a * a + b * b) + weight * sqrt(dot(p, p) + dot(q, q));
    return abs(b * c - a * s) - weight * length(q * c - p * s) > swing * (4 * width + 0x1p-30) + 0x1p-400;
  }
};

}  // namespace graze::detail::curved
