// Where planes cut circles and segments. Each such point takes one square root, so any two of them
// can be compared exactly, and each rounds exactly.
#pragma once

#include <graze/query/slab/solve.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail::cuts {

template <class T>
root_point<T> point_at(const triple<T>& p, const T& divisor = T{number::one{}}) {
  return {p, {}, {}, divisor};
}

template <class T>
root_point<T> moved(const root_point<T>& p, const triple<T>& by) {
  return {p.a + by * p.d, p.b, p.c, p.d};
}

/// The sign of x - y.
template <class Lift, class T>
int order(Lift lift, const root<T>& x, const root<T>& y) {
  return lift.sign(x.a * y.d - y.a * x.d, x.b * y.d, x.c, -(y.b * x.d), y.c);
}

template <class Lift, class T>
bool lies_between(Lift lift, const root<T>& x, const T& low, const T& high) {
  return lift.sign(x.a - low * x.d, x.b, x.c) >= 0 && lift.sign(x.a - high * x.d, x.b, x.c) <= 0;
}

template <class Lift, class T>
bool is_fraction(Lift lift, const root<T>& t) {
  return lies_between(lift, t, T{}, T{number::one{}});
}

/// `from`, and a step that shares its root and divisor.
template <class T>
struct stroke {
  root_point<T> from;
  triple<T> step;
  triple<T> root_step{};

  /// t must have the same root, unless the stroke has none.
  [[nodiscard]] root_point<T> at(const root<T>& t) const {
    return {from.a * t.d + step * t.a + root_step * (t.b * t.c),
            from.b * t.d + step * t.b + root_step * t.a, t.c, from.d * t.d};
  }

  /// Where it meets the plane normal·p = level. None if it lies in that plane.
  template <class Lift>
  [[nodiscard]] GRAZE_NOINLINE std::optional<root_point<T>> cut(Lift lift, const triple<T>& normal,
                                                                const T& level) const {
    const T& c = from.c;
    const T need = level * from.d - dot(normal, from.a);
    const T root_need = -dot(normal, from.b);
    T rate = dot(normal, step);
    T root_rate = dot(normal, root_step);
    const int way = lift.sign(rate, root_rate, c);
    if (way == 0 || way * lift.sign(need, root_need, c) < 0 ||
        way * lift.sign(rate - need, root_rate - root_need, c) < 0) {
      return std::nullopt;
    }
    // The conjugate clears the divisor of its root. Where it is zero, the two terms are equal.
    T norm = rate * rate - root_rate * root_rate * c;
    if (lift.sign(norm) == 0) {
      norm = scaled<1>(rate * rate);
      root_rate = T{};
    } else if (lift.sign(norm) < 0) {
      norm = -norm;
      rate = -rate;
      root_rate = -root_rate;
    }
    return at(
        {need * rate - root_need * root_rate * c, root_need * rate - need * root_rate, c, norm});
  }
};

/// `visit(w)` for each w of that length with axis·w = 0 and normal·w = level, if they are two or
/// one.
template <class Lift, class T, class Visit>
void for_each_spoke(Lift lift, const triple<T>& axis, const T& radius, const triple<T>& normal,
                    const T& level, const Visit& visit) {
  const triple<T> chord = cross(axis, normal);
  const T size = length_squared(chord);
  if (lift.sign(size) == 0) return;
  const T rest = radius * radius * size - level * level * length_squared(axis);
  const int count = 1 + lift.sign(rest);
  const triple<T> middle = cross(chord, axis) * level;
  for (int i = 0; i < count; ++i) visit(root_point<T>{middle, i == 0 ? chord : -chord, rest, size});
}

/// The line on a cone's side from its apex to the end of a spoke of its base.
template <class T>
stroke<T> slant(const triple<T>& apex, const triple<T>& to_base, const root_point<T>& spoke) {
  return {{apex * spoke.d, {}, spoke.c, spoke.d}, to_base * spoke.d + spoke.a, spoke.b};
}

}  // namespace GRAZE_PER_TARGET::detail::cuts
