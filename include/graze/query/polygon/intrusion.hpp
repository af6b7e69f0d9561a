// How far a polygon's vertices reach past another's edges.
#pragma once

#include <graze/shape/polygon.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace GRAZE_PER_TARGET::detail {

/// A subject has to stay on the left of the line from a to b, and p is its vertex furthest right.
template <Scalar S>
struct intrusion {
  using V = vec<S, d2>;

  const V* a = nullptr;
  const V* b = nullptr;
  const V* p = nullptr;
  std::uint32_t edge = 0;
  /// If not null, `height` is measured to the parallel line through this point.
  const V* through = nullptr;

  /// Toward the left, as long as the edge.
  template <class Lift>
  [[nodiscard]] auto normal(Lift lift) const {
    return perpendicular(lift.offset(*a, *b));
  }
  /// The depth times the edge's length.
  template <class Lift>
  [[nodiscard]] auto height(Lift lift) const {
    return dot(normal(lift), lift.offset(*p, through != nullptr ? *through : *a));
  }

  /// Whether the depth is more than half the quantum.
  [[nodiscard]] GRAZE_NOINLINE bool exceeds(const S& quantum) const {
    if ((through != nullptr ? heading_across(*a, *b, *through, *p) : turn_at(*a, *b, *p)) >= 0) {
      return false;
    }
    return sign(quantum) == 0 || search<S>([&](auto lift) {
             return lift.sign(scaled<1>(height(lift)), -lift(quantum),
                              length_squared(normal(lift))) > 0;
           });
  }

  [[nodiscard]] GRAZE_NOINLINE measured<S> depth() const {
    return measure<S>([&](auto lift) {
      const auto size = length_squared(normal(lift));
      return number::surd{number::zero{}, height(lift), size, size};
    });
  }

  /// The sign of its depth less the other's. Both are positive.
  [[nodiscard]] GRAZE_NOINLINE int versus(const intrusion& other) const {
    return search<S>([&](auto lift) {
      return lift.sign(square(height(lift)) * length_squared(other.normal(lift)) -
                       square(other.height(lift)) * length_squared(normal(lift)));
    });
  }

  /// The tie rule. It does not read the order of the edges, which negation reverses.
  [[nodiscard]] GRAZE_NOINLINE bool precedes(const intrusion& other) const {
    int order = exactly<S>([&](auto lift) {
      const auto m = normal(lift);
      const auto n = other.normal(lift);
      const auto by = [&](std::size_t k) {
        return lift.sign(number::zero{}, m[k], length_squared(n), -n[k], length_squared(m));
      };
      const int by_x = by(0);
      return by_x != 0 ? by_x : by(1);
    });
    if (order == 0) {
      order = drop<S>::onto(*p, *a, *b).versus(drop<S>::onto(*other.p, *other.a, *other.b));
    }
    return (order != 0 ? order : compare(*a, *other.a)) < 0;
  }
};

/// Finds the hull's corner furthest right of each line. From one edge of a convex loop to the next
/// it moves on a little, so a whole loop costs one lap.
template <Scalar S>
class hull_cursor {
  using V = vec<S, d2>;

 public:
  explicit hull_cursor(std::span<const V> hull) : hull_(hull) {}

  /// Of two, the lesser.
  GRAZE_NOINLINE const V& furthest_right(const V& a, const V& b) {
    const std::size_t n = hull_.size();
    for (const std::size_t step : {std::size_t{1}, n - 1}) {
      for (std::size_t taken = 0; taken < n; ++taken) {
        const std::size_t next = (at_ + step) % n;
        const int heading = heading_across(a, b, hull_[at_], hull_[next]);
        if ((heading != 0 ? heading : compare(hull_[next], hull_[at_])) >= 0) break;
        at_ = next;
      }
    }
    return hull_[at_];
  }

  /// For a subject that has to stay on one side of edge i.
  intrusion<S> against(const V& start, const V& end, std::uint32_t i, bool stay_left) {
    const V& a = stay_left ? start : end;
    const V& b = stay_left ? end : start;
    return {&a, &b, &furthest_right(a, b), i};
  }

 private:
  std::span<const V> hull_;
  std::size_t at_ = 0;
};

/// `visit(intrusion)` for each edge of a loop, for a subject that has to stay on one side.
template <Scalar S, class Visit>
void for_each_intrusion(const polygon<S>& subject, std::span<const vec<S, d2>> loop, bool stay_left,
                        const Visit& visit) {
  hull_cursor<S> cursor{subject.hull()};
  for (std::uint32_t i = 0; i < loop.size(); ++i) {
    visit(cursor.against(loop[i], loop[(i + 1) % loop.size()], i, stay_left));
  }
}

}  // namespace GRAZE_PER_TARGET::detail
