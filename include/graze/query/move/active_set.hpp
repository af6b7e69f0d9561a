// The place nearest to a wish that a few planes allow, found exactly and then rounded.
#pragma once

#include <graze/linear/dual_basis.hpp>
#include <graze/linear/measure.hpp>
#include <graze/query/convex/body.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// normal·(x - through) ≥ clearance. These are rounded, so a place that such planes allow is only a
/// candidate for an exact test.
template <Scalar S, Dimension D>
struct constraint_plane {
  vec<S, D> normal;
  vec<S, D> through;
  S clearance{};

  template <class Lift>
  [[nodiscard]] auto inward(Lift lift) const {
    return lift(normal);
  }

  /// What inward·(x - wish) has to reach.
  template <class Lift>
  [[nodiscard]] auto lack(Lift lift, const vec<S, D>& wish) const {
    return lift(clearance) - dot(lift(normal), lift.offset(through, wish));
  }

  [[nodiscard]] GRAZE_NOINLINE bool allows(const vec<S, D>& x) const {
    return decide<S>([&](auto lift) { return lift.sign(lack(lift, x)) <= 0; });
  }
};

/// The planes that bear on the last answer, and room for one more.
template <Scalar S, Dimension D, class Plane = constraint_plane<S, D>>
class active_set {
  using V = vec<S, D>;
  static constexpr std::size_t N = D::size;

 public:
  std::array<Plane, N + 1> planes{};
  std::size_t size = 0;

  struct solution {
    measured<V> place;
    /// Bit i says that it lies on plane i.
    unsigned binding;
  };

  /// Empty if the planes allow no place.
  [[nodiscard]] GRAZE_NOINLINE std::optional<solution> nearest(const V& wish) const {
    if (size == 1) return nearest_on_one(wish);
    // The newest plane is the likeliest to bind.
    for (unsigned mask = 1U << size; mask-- > 0;) {
      if (static_cast<std::size_t>(std::popcount(mask)) > N) continue;
      const auto found = search<S>([&](auto lift) -> std::optional<measured<V>> {
        const auto push = push_on(lift, mask, wish);
        if (!push) return std::nullopt;
        for (std::size_t i = 0; i < size; ++i) {
          if (((mask >> i) & 1) == 0 && !clears(lift, *push, planes[i], wish)) return std::nullopt;
        }
        return round_vec(lift, over(lift(wish) * push->d + push->a, push->d));
      });
      if (found) return solution{*found, mask};
    }
    return std::nullopt;
  }

  /// Drops the planes whose bit is not set.
  void keep(unsigned mask) {
    const std::size_t all = std::exchange(size, 0);
    for (std::size_t i = 0; i < all; ++i) {
      if (((mask >> i) & 1) != 0) planes[size++] = planes[i];
    }
  }

  /// Adds a plane, and drops those that the nearest place does not lie on.
  std::optional<measured<V>> nearest_with(const Plane& added, const V& wish) {
    planes[size++] = added;
    const auto found = nearest(wish);
    keep(found ? found->binding : (1U << (size - 1)) - 1);
    return found ? std::optional{found->place} : std::nullopt;
  }

  /// Whether a plane that is not held allows the last answer, before its rounding.
  [[nodiscard]] GRAZE_NOINLINE bool is_allowed_by(const Plane& other, const V& wish) const {
    return search<S>([&](auto lift) {
      const auto push = push_on(lift, (1U << size) - 1, wish);
      return push && clears(lift, *push, other, wish);
    });
  }

 private:
  /// The usual case, as a short formula.
  [[nodiscard]] std::optional<solution> nearest_on_one(const V& wish) const {
    return measure_short<S>([&](auto lift) -> std::optional<solution> {
      const auto lack = planes[0].lack(lift, wish);
      if (lift.sign(lack) < 0) return solution{{without_negative_zero(wish)}, 0};
      const auto inward = planes[0].inward(lift);
      const auto size_squared = length_squared(inward);
      if (lift.sign(size_squared) == 0) return std::nullopt;
      return solution{
          round_vec(lift, over(lift(wish) * size_squared + inward * lack, size_squared)), 1};
    });
  }

  template <class Lift, class Push>
  static bool clears(Lift lift, const Push& push, const Plane& other, const V& wish) {
    return lift.sign(dot(other.inward(lift), push.a) - other.lack(lift, wish) * push.d) >= 0;
  }

  /// From the wish to the nearest place on the chosen planes, if each of them pushes.
  template <class Lift>
  auto push_on(Lift lift, unsigned mask, const V& wish) const {
    using normal = decltype(planes[0].inward(lift));
    std::array<normal, N> normals{};
    std::array<const normal*, N> laid{};
    std::array<std::size_t, N> chosen{};
    std::size_t rank = 0;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1, ++rank) {
      chosen[rank] = static_cast<std::size_t>(std::countr_zero(rest));
      normals[rank] = planes[chosen[rank]].inward(lift);
      laid[rank] = &normals[rank];
    }
    const dual_basis<decltype(normal::x), N> span{lift, laid, rank};
    const auto term = [&](std::size_t i) {
      return span.duals[i] * planes[chosen[i]].lack(lift, wish);
    };
    std::optional<ratio<decltype(span.sum(term)), decltype(span.scale)>> push;
    if (lift.sign(span.scale) > 0) push = {span.sum(term), span.scale};
    for (std::size_t i = 0; push && i < rank; ++i) {
      if (lift.sign(dot(span.duals[i], push->a)) < 0) push.reset();
    }
    return push;
  }
};

}  // namespace GRAZE_PER_TARGET::detail
