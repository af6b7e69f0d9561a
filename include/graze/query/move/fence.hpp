// The place nearest to a wish that a few planes allow. The planes are rounded, so the answer is
// only a candidate for an exact test.
#pragma once

#include <graze/linear/dual_basis.hpp>
#include <graze/linear/measure.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

namespace graze::detail {

/// normal·(x - through) ≥ clearance
template <Scalar S, Dimension D>
struct rail {
  vec<S, D> normal;
  vec<S, D> through;
  S clearance{};
};

/// Holds the rails that bear on the last answer, and room for one more.
template <Scalar S, Dimension D>
class fence {
  using V = vec<S, D>;
  static constexpr std::size_t N = D::size;

 public:
  std::array<rail<S, D>, N + 1> rails{};
  std::size_t size = 0;

  /// Adds a rail, and drops those that the nearest place does not lie on. Empty if the rails allow
  /// no place in range.
  GRAZE_NOINLINE std::optional<V> nearest_with(const rail<S, D>& added, const V& wish) {
    rails[size++] = added;
    for (unsigned mask = 0; mask < 1U << size; ++mask) {
      if (static_cast<std::size_t>(std::popcount(mask)) > N) continue;
      const auto found = search<S>([&](auto lift) { return nearest_on(lift, mask, wish); });
      if (!found) continue;
      const std::size_t all = std::exchange(size, 0);
      for (std::size_t i = 0; i < all; ++i) {
        if (((mask >> i) & 1) != 0) rails[size++] = rails[i];
      }
      return if_in_range(*found);
    }
    --size;
    return std::nullopt;
  }

 private:
  /// The nearest place on the chosen rails, if each pushes and no other objects.
  template <class Lift>
  std::optional<measured<V>> nearest_on(Lift lift, unsigned mask, const V& wish) const {
    const auto lack = [&](std::size_t i) {
      return lift(rails[i].clearance) -
             dot(lift(rails[i].normal), lift.offset(rails[i].through, wish));
    };
    using normal = decltype(lift(wish));
    std::array<normal, N> normals{};
    std::array<const normal*, N> laid{};
    std::array<std::size_t, N> chosen{};
    std::size_t rank = 0;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1, ++rank) {
      chosen[rank] = static_cast<std::size_t>(std::countr_zero(rest));
      normals[rank] = lift(rails[chosen[rank]].normal);
      laid[rank] = &normals[rank];
    }
    const dual_basis<decltype(normal::x), N> span{lift, laid, rank};
    if (lift.sign(span.scale) <= 0) return std::nullopt;
    const auto push = span.sum([&](std::size_t i) { return span.duals[i] * lack(chosen[i]); });
    for (std::size_t i = 0; i < rank; ++i) {
      if (lift.sign(dot(span.duals[i], push)) < 0) return std::nullopt;
    }
    for (std::size_t i = 0; i < size; ++i) {
      const bool is_free = ((mask >> i) & 1) == 0;
      if (is_free && lift.sign(dot(lift(rails[i].normal), push) - lack(i) * span.scale) < 0)
        return std::nullopt;
    }
    return round_vec(lift, over(lift(wish) * span.scale + push, span.scale));
  }
};

}  // namespace graze::detail
