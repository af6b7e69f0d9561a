// Whether a shape, or the set of differences of two, has an interior.
#pragma once

#include <graze/query/convex/body.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>

namespace GRAZE_PER_TARGET::detail {

/// Whether the edges and directions of all the shapes together span the space.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool span_space(std::initializer_list<const core<S, D>*> shapes) {
  return search<S>([&](auto lift) {
    using lifted = body<decltype(lift), D>;
    std::array<typename lifted::vector, 2> found{};
    std::size_t rank = 0;
    const auto leaves_span = [&](const auto& e) {
      if (rank == 0) return lift.sign(length_squared(e)) != 0;
      if constexpr (D::size == 3) {
        if (rank == 2) return lift.sign(dot(cross(found[0], found[1]), e)) != 0;
      }
      return lift.sign(length_squared(cross(found[0], e))) != 0;
    };
    for (const core<S, D>* shape : shapes) {
      const vec<S, D> origin = shape->origin();
      const lifted points{lift, *shape, origin};
      for (int j = -shape->direction_count; j < all_vertices(*shape) && !lift.in_doubt(); ++j) {
        const auto e = points.edge(0, j).a;
        if (j == 0 || !leaves_span(e)) continue;
        if (rank + 1 == D::size) return true;
        found[rank++] = e;
      }
    }
    return false;
  });
}

/// A bound on the dimension of an unrounded core.
template <Scalar S, Dimension D>
constexpr int most_dimensions(const core<S, D>& shape) {
  if (shape.twin == nullptr && !shape.dented) {
    if (shape.kind == layout::plane) return static_cast<int>(D::size) - 1;
    if (shape.kind == layout::loop) return 2;
  }
  return all_vertices(shape) - 1 + shape.direction_count;
}

/// Whether the core has an interior, leaving its radius aside.
template <Scalar S, Dimension D>
constexpr bool core_is_solid(const core<S, D>& shape) {
  return shape.solid ||
         (most_dimensions(shape) >= static_cast<int>(D::size) && span_space<S, D>({&shape}));
}

template <Scalar S, Dimension D>
constexpr bool is_solid(const core<S, D>& shape) {
  return shape.rounded() || core_is_solid(shape);
}

/// Whether some translation would make the shapes penetrate.
template <Scalar S, Dimension D>
constexpr bool can_penetrate(const core<S, D>& a, const core<S, D>& b) {
  if (a.rounded() || b.rounded() || a.solid || b.solid) return true;
  return most_dimensions(a) + most_dimensions(b) >= static_cast<int>(D::size) &&
         span_space<S, D>({&a, &b});
}

}  // namespace GRAZE_PER_TARGET::detail
