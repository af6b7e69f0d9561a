// The exact moments of convex shapes, and of compounds as the sums of their pieces.
#pragma once

#include <graze/query/mass/parallel_body.hpp>
#include <graze/shape/compound.hpp>
#include <graze/shape/hull/build.hpp>
#include <graze/shape/hull/facets.hpp>
#include <graze/shape/proxy.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::mass {

/// The corners of a bounded core in its own frame, and in 3D its facets.
template <Scalar S, Dimension D>
struct skeleton {
  std::vector<place<D::size>> points;
  hull_facets facets;

  explicit skeleton(const core<S, D>& shape) {
    const auto& held = shape.held;
    if (shape.kind == layout::anchor) {
      const long_ratio unit{number::dyadic{1, remainder_power<S>()}};
      points = {exact(held[0]) + exact(held[1]) * unit + exact(held[2]) * long_ratio{16}};
    } else if (shape.kind == layout::axis) {
      const auto half = exact(held[0]) * ((exact(held[1].x) + exact(held[1].y)) / 2);
      points = {-half, half};
    } else if (shape.curves != nullptr) {
      points = {exact(shape.vertex(0)), exact(shape.vertex(1))};
    } else {
      take_hull(shape);
    }
  }

 private:
  void take_hull(const core<S, D>& shape) {
    std::vector<vec<S, D>> given, corners;
    given.reserve(static_cast<std::size_t>(shape.vertex_count));
    for (int i = 0; i < shape.vertex_count; ++i) given.push_back(shape.vertex(i));
    const hull_topology hull = build_hull<S, D>(given);
    for (const std::uint32_t i : hull.source) {
      corners.push_back(given[i]);
      points.push_back(exact(given[i]));
      if (shape.kind == layout::stretched) {
        points.back() = stretched(points.back(), exact(*shape.scale));
      }
    }
    if constexpr (D::size == 3) facets = facets_of<S>(corners, hull);
  }
};

template <std::size_t N>
struct convex_measures {
  distribution<N> body;
  /// In 3D, if it was asked for. A flat shape has one side.
  real surface{};
};

/// A frustum counts as endless, as its traits say.
template <Scalar S, Dimension D>
bool is_endless(const core<S, D>& shape) {
  return shape.direction_count > 0 || shape.from_planes();
}

/// In the shape's own frame.
template <Scalar S, Dimension D>
GRAZE_NOINLINE convex_measures<D::size> local_measures(const core<S, D>& shape, bool with_surface) {
  constexpr std::size_t n = D::size;
  if (is_endless(shape)) raise(errc::unbounded);
  const bool sharp = !shape.rounded();
  if (shape.kind == layout::box && sharp && !with_surface) {
    const auto [low, high] = shape.vertex_box();
    if (const auto whole = box(exact(low), exact(high)); !is_zero(whole)) return {solid<n>(whole)};
  }
  const skeleton<S, D> frame{shape};
  const auto& p = frame.points;
  const auto thin = [](const real& weight, const moments<n>& spread, std::size_t dimensions) {
    convex_measures<n> out{{{}, dimensions}, dimensions == 2 ? weight : real{}};
    out.body.sum.add(weight, spread);
    return out;
  };
  if (sharp && p.size() == 1) return thin(real::of(1), dyad(p[0], 1), 0);
  if (sharp && p.size() == 2 && shape.curves == nullptr) {
    return thin(real::root(length_squared(p[1] - p[0])), simplex(p[0], p[1]), 1);
  }

  parallel_body<n> out{exact(shape.radius) + exact(shape.margin)};
  if (p.size() == 1) {
    out.add_point(p[0]);
  } else if constexpr (n == 2) {
    out.add_polygon(p);
  } else if (p.size() == 2) {
    const long_ratio disc =
        shape.curves != nullptr ? exact(shape.held[2].x) + exact(shape.held[2].y) : long_ratio{};
    out.add_discs(p[0], p[1], disc, shape.pointed ? long_ratio{} : disc);
  } else {
    std::vector<std::span<const std::uint32_t>> loops;
    for (const hull_facet& face : frame.facets.all) {
      loops.emplace_back(&frame.facets.corners[face.first], face.count);
    }
    index_list front, back;
    if (loops.empty()) {
      for (std::uint32_t i = 0; i < p.size(); ++i) front.push_back(i);
      back.assign(front.rbegin(), front.rend());
      loops = {front, back};
      if (sharp) {
        const facet<n> face{p, front};
        return thin(face.weight, face.spread, 2);
      }
    }
    out.add_polyhedron(p, loops, with_surface);
  }
  return {out.total(), out.surface()};
}

template <Scalar S, Dimension D>
distribution<D::size> distribution_of_core(const core<S, D>& shape) {
  distribution<D::size> out = local_measures(shape, false).body;
  if (shape.frame_count == 2) out.place_in(shape.frames[0]);
  if (shape.frame_count > 0) out.place_in(shape.frames[1]);
  return out;
}

template <class T>
using distribution_for = distribution<dimension_of<T>::size>;

template <class T>
result<distribution_for<T>> distribution_of(const T& shape) {
  using S = scalar_of<T>;
  if constexpr (Shape<T>) {
    if (is_endless(core_of(shape))) return errc::unbounded;
    return distribution_of_core(core_of(shape));
  } else if constexpr (requires { shape.shape(), shape.frame(); }) {
    auto inner = distribution_of(shape.shape());
    if (!inner) return inner;
    distribution_for<T> out = *std::move(inner);
    out.place_in(shape.frame());
    return out;
  } else if constexpr (requires { shape.surface().geometry, shape.is_closed(); }) {
    if (!shape.is_closed()) return errc::not_closed;
    return enclosed_by(shape.surface());
  } else if constexpr (requires { shape.sides_of(0U); }) {
    return enclosed_by(shape.mesh().surface(),
                       [&](std::uint32_t i) { return shape.sides_of(i).winding; });
  } else if constexpr (std::same_as<T, proxy<S>>) {
    moments<2> sum;
    // Each strip is weighed from x = 0 to 1, and then stretched into place.
    const auto weigh = [](const S& bottom, const S& top) {
      return box(exact(vec{S{0}, bottom}), exact(vec{S{1}, top}));
    };
    const auto add = [&](const S& left, const S& right, const moments<2>& strip) {
      const long_ratio width = exact(right) - exact(left);
      moments<2> map = identity<2>();
      map.set(0, 0, width);
      map.set(0, 2, exact(left));
      map.set(2, 2, 1);
      sum = sum + map * strip * map.transposed() * width;
    };
    box_union<S>{shape.boxes()}.for_each_strip(weigh, add);
    if (!is_zero(sum)) return solid<2>(sum);
    distribution<2> flat;
    for (const auto& part : shape.boxes()) flat.add(distribution_of_core(part.core()));
    return flat;
  } else {
    distribution_for<T> out;
    const bool endless = shape.any_piece(probe_for<T>{}, [&](const core_for<T>& piece) {
      if (is_endless(piece)) return true;
      out.add(distribution_of_core(piece));
      return false;
    });
    if (endless) return errc::unbounded;
    return out;
  }
}

}  // namespace GRAZE_PER_TARGET::detail::mass
