// The sieve of a frustum or a plane. A level matters only where it is no larger than the item's
// sizes, so the item's slack covers its rounding.
#pragma once

#include <graze/scene/batch/pack.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

/// If `Culling`, yes means behind each wall in part; else it means that a point is behind them all.
template <std::size_t N, bool Culling>
class wall_sieve {
 public:
  wall_sieve(const broad::walled_region<N>& region, const coordinates<N>& origin)
      : count_(region.count) {
    double slack = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const broad::wall<N>& own = region.walls[i];
      double level = own.level;
      for (std::size_t k = 0; k < N; ++k) level -= own.normal[k] * origin[k];
      const double doubt = own.slack + 2 * broad::wall<N>::tilt * sum_of_sizes(origin);
      // A far plane beyond every image adds nothing, least of all its slack.
      const bool remote = level > doubt + 8 * largest_size;
      if (!remote) slack = std::max(slack, doubt);
      sides_[i] = {spread(own.normal), size_of(spread(own.normal)),
                   spread(std::clamp(level, -8 * largest_size, 8 * largest_size))};
    }
    usable = slack < largest_size;
    if (usable) slack_ = spread(slack);
  }

  template <class T>
  verdict operator()(const group<T>& items) const {
    const pack<N> point = items.vector(0);
    lanes nearest = spread(-16 * largest_size);
    lanes own = nearest;
    for (std::size_t i = 0; i < count_; ++i) {
      const side& wall = sides_[i];
      lanes height = inner(wall.normal, point);
      if constexpr (!Culling) own = upper(own, height - wall.level);
      if constexpr (Is<T, aabb>) {
        height -= inner(wall.sizes, items.half());
      } else if constexpr (Is<T, triangle>) {
        height = lower(height, lower(inner(wall.normal, items.vector(1)),
                                     inner(wall.normal, items.vector(2))));
      }
      nearest = upper(nearest, height - wall.level);
    }
    if constexpr (Is<T, ball>) nearest -= items.radius();
    const lanes slack = slack_ + items.slack();
    // A half-space meets what it does not cull, and a plane what reaches both of its sides.
    const bool simple = Culling || count_ <= 2;
    return {below(simple ? nearest : own, -slack), below(slack, nearest)};
  }

  bool usable = false;

 private:
  struct side {
    pack<N> normal;
    pack<N> sizes;
    lanes level;
  };

  std::array<side, 2 * N> sides_{};
  lanes slack_{};
  std::size_t count_;
};

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
