// Exact translations that put vertices on lines, and a loop that one of them has moved.
#pragma once

#include <graze/query/polygon/intrusion.hpp>
#include <graze/query/polygon/overlap.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

/// The translation t with n·t = h for an intrusion's normal n and height h. It runs along n, unless
/// it has to do the same for a `second` one, whose edge turns left from the first's.
template <Scalar S>
struct shift {
  intrusion<S> first;
  std::optional<intrusion<S>> second{};

  /// Of two, one of which has a positive depth.
  [[nodiscard]] const intrusion<S>& deeper() const {
    if (!second || !second->exceeds(S{0})) return first;
    return first.exceeds(S{0}) && first.versus(*second) >= 0 ? first : *second;
  }

  /// By Cramer's rule. The divisor is positive.
  template <class Lift>
  [[nodiscard]] auto exact(Lift lift) const {
    const auto n = first.normal(lift);
    const auto h = first.height(lift);
    using normal = std::remove_const_t<decltype(n)>;
    const normal m =
        second ? second->normal(lift) : number::widened<normal>(lift.offset(*first.b, *first.a));
    const auto k = second ? second->height(lift) : decltype(h){};
    return over(perpendicular(n) * k - perpendicular(m) * h, cross(n, m));
  }

  [[nodiscard]] GRAZE_NOINLINE measured<S> length() const {
    return measure<S>([&](auto lift) {
      const auto t = exact(lift);
      return number::surd{number::zero{}, lift.unit(S{1}), length_squared(t.a), t.d};
    });
  }

  [[nodiscard]] GRAZE_NOINLINE vec<S, d2> direction() const {
    return measure_vec<S>([&](auto lift) { return unit_along(exact(lift).a); });
  }

  /// Whether it is longer than half the quantum.
  [[nodiscard]] GRAZE_NOINLINE bool exceeds(const S& quantum) const {
    return search<S>([&](auto lift) {
      const auto t = exact(lift);
      return lift.sign(scaled<2>(length_squared(t.a)) - square(lift(quantum) * t.d)) > 0;
    });
  }

  /// By length, then x, then y: -1, 0 or 1.
  [[nodiscard]] GRAZE_NOINLINE int versus(const shift& other) const {
    return search<S>([&](auto lift) {
      const auto t = exact(lift);
      const auto u = other.exact(lift);
      const int longer =
          lift.sign(length_squared(t.a) * square(u.d) - length_squared(u.a) * square(t.d));
      return longer != 0 ? longer : lift.leading_sign(t.a * u.d - u.a * t.d);
    });
  }
};

/// A stored point, moved by a shift unless that is null. Points that meet share one shift.
template <Scalar S>
struct shifted_point {
  const vec<S, d2>* at;
  const shift<S>* by;

  /// to - *this, times a positive number, where just one of the two is moved.
  template <class Lift>
  [[nodiscard]] auto toward(Lift lift, const shifted_point& to) const {
    const auto t = (by != nullptr ? by : to.by)->exact(lift);
    return lift.offset(*at, *to.at) * t.d + negated_if(by != nullptr, t.a);
  }

  GRAZE_NOINLINE friend int compare(const shifted_point& p, const shifted_point& q) {
    if (p.by == q.by) return compare(*p.at, *q.at);
    return search<S>([&](auto lift) { return lift.leading_sign(q.toward(lift, p)); });
  }

  GRAZE_NOINLINE friend int turn_at(const shifted_point& a, const shifted_point& b,
                                    const shifted_point& c) {
    if (a.by != b.by) return turn_at(b, c, a);
    if (a.by == c.by) return turn_at(*a.at, *b.at, *c.at);
    return search<S>(
        [&](auto lift) { return lift.sign(cross(lift.offset(*a.at, *b.at), a.toward(lift, c))); });
  }
};

template <Scalar S>
struct shifted_region : region<S> {
  const shift<S>* by;

  [[nodiscard]] shifted_point<S> placed(const vec<S, d2>& p) const { return {&p, by}; }

  /// As for a stored point, by the parity of the edges below it.
  [[nodiscard]] int place_of(const shifted_point<S>& p) const {
    bool odd = false;
    for (std::uint32_t i = 0; i < this->loop->size(); ++i) {
      const auto a = placed((*this->loop)[i]);
      const auto b = placed(this->loop->end_of(i));
      const int from = compare(a, p);
      const int to = compare(b, p);
      if (from == to) continue;
      const int turn = turn_at(a, b, p);
      if (turn == 0) return 0;
      odd ^= (turn > 0) == (from < 0);
    }
    return odd == this->enclosed ? 1 : -1;
  }
};

/// Whether, once `moved` is shifted, the regions touch and their interiors do not overlap.
template <Scalar S>
GRAZE_NOINLINE bool rests_against(const region<S>& moved, const shift<S>& by,
                                  const region<S>& still) {
  const auto enter = [&](const branch& own, const branch& other) {
    const auto& p = moved.loop->tree().box(own);
    const auto& q = still.loop->tree().box(other);
    return search<S>([&](auto lift) {
      const auto t = by.exact(lift);
      const auto ahead = lift.offset(q.max(), p.min()) * t.d + t.a;
      const auto behind = lift.offset(p.max(), q.min()) * t.d - t.a;
      return lift.sign(ahead.x) <= 0 && lift.sign(ahead.y) <= 0 && lift.sign(behind.x) <= 0 &&
             lift.sign(behind.y) <= 0;
    });
  };
  const shifted_region<S> a{moved, &by};
  const shifted_region<S> b{still, nullptr};
  if (loops_meet(a, b, true, enter) != loop_meeting::touching) return false;
  // Rings that touch have been judged, and a single pair has no others.
  return (a.loop->ring_count() == 1 && b.loop->ring_count() == 1) ||
         !(holds_ring_of(a, b) || holds_ring_of(b, a));
}

}  // namespace GRAZE_PER_TARGET::detail
