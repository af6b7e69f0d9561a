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

/// normal·(x - through) ≥ clearance. These are rounded, so a place that such rails allow is only a
/// candidate for an exact test.
template <Scalar S, Dimension D>
struct rail {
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
};

/// Holds the rails that bear on the last answer, and room for one more.
template <Scalar S, Dimension D, class Rail = rail<S, D>>
class fence {
  using V = vec<S, D>;
  static constexpr std::size_t N = D::size;

 public:
  std::array<Rail, N + 1> rails{};
  std::size_t size = 0;

  /// Adds a rail, and drops those that the nearest place does not lie on. Empty if the rails allow
  /// no place.
  GRAZE_NOINLINE std::optional<measured<V>> nearest_with(const Rail& added, const V& wish) {
    rails[size++] = added;
    for (unsigned mask = 0; mask < 1U << size; ++mask) {
      if (static_cast<std::size_t>(std::popcount(mask)) > N) continue;
      const auto found = search<S>([&](auto lift) -> std::optional<measured<V>> {
        const auto push = push_on(lift, mask, wish);
        if (!push) return std::nullopt;
        for (std::size_t i = 0; i < size; ++i) {
          if (((mask >> i) & 1) == 0 && !clears(lift, *push, rails[i], wish)) return std::nullopt;
        }
        return round_vec(lift, over(lift(wish) * push->d + push->a, push->d));
      });
      if (!found) continue;
      const std::size_t all = std::exchange(size, 0);
      for (std::size_t i = 0; i < all; ++i) {
        if (((mask >> i) & 1) != 0) rails[size++] = rails[i];
      }
      return found;
    }
    --size;
    return std::nullopt;
  }

  /// Whether a rail that is not held allows the last answer, before its rounding.
  [[nodiscard]] GRAZE_NOINLINE bool is_allowed_by(const Rail& other, const V& wish) const {
    return search<S>([&](auto lift) {
      const auto push = push_on(lift, (1U << size) - 1, wish);
      return push && clears(lift, *push, other, wish);
    });
  }

 private:
  template <class Lift, class Push>
  static bool clears(Lift lift, const Push& push, const Rail& other, const V& wish) {
    return lift.sign(dot(other.inward(lift), push.a) - other.lack(lift, wish) * push.d) >= 0;
  }

  /// From the wish to the nearest place on the chosen rails, if each of them pushes.
  template <class Lift>
  auto push_on(Lift lift, unsigned mask, const V& wish) const {
    using normal = decltype(rails[0].inward(lift));
    std::array<normal, N> normals{};
    std::array<const normal*, N> laid{};
    std::array<std::size_t, N> chosen{};
    std::size_t rank = 0;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1, ++rank) {
      chosen[rank] = static_cast<std::size_t>(std::countr_zero(rest));
      normals[rank] = rails[chosen[rank]].inward(lift);
      laid[rank] = &normals[rank];
    }
    const dual_basis<decltype(normal::x), N> span{lift, laid, rank};
    const auto term = [&](std::size_t i) {
      return span.duals[i] * rails[chosen[i]].lack(lift, wish);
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
