// Steiner's formula, for moments. All that lies within r of a convex body is the body, a slab on
// each face, a wedge of a cylinder on each edge, and a sector of a ball on each corner.
//
// By the divergence theorem, the terms that lean along a normal cancel round each face or add up to
// multiples of the identity. What is left needs only each feature's own moments and its angle.
// Curved surfaces are the limit of many features.
#pragma once

#include <graze/query/mass/moments.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::mass {

/// The angle from a to b, neither of them zero.
template <std::size_t N>
real angle_between(const place<N>& a, const place<N>& b) {
  const long_ratio along = dot(a, b);
  return real::angle(length_squared(cross(a, b)), along * along, sign_of(along) < 0);
}

/// A flat convex loop in space, whose moments are `weight` times `spread`.
template <std::size_t N>
struct facet {
  place<N> normal;
  real weight;
  moments<N> spread;

  facet(std::span<const place<N>> points, std::span<const std::uint32_t> loop) {
    const place<N>& first = points[loop[0]];
    const auto doubled_area = [&](std::size_t k) {
      return cross(points[loop[k - 1]] - first, points[loop[k]] - first);
    };
    for (std::size_t k = 2; k < loop.size(); ++k) normal = normal + doubled_area(k);
    const long_ratio size = length_squared(normal);
    if (is_zero(size)) return;
    for (std::size_t k = 2; k < loop.size(); ++k) {
      spread = spread +
               simplex(first, points[loop[k - 1]], points[loop[k]]) * dot(doubled_area(k), normal);
    }
    spread = spread * (1 / size);
    weight = real::root(size) * long_ratio{1, 2};
  }
};

template <std::size_t N>
class parallel_body {
  using P = place<N>;
  using M = moments<N>;

 public:
  explicit parallel_body(long_ratio radius) : r_(std::move(radius)), rr_(r_ * r_) {
    // The corners' sectors make one ball between them.
    sum_.add(real::pi(rr_ * rr_ * (N == 2 ? long_ratio{1, 4} : r_ * long_ratio{4, 15})),
             identity<N>());
  }

  [[nodiscard]] distribution<N> total() const { return {sum_, N}; }
  /// The size of its boundary.
  [[nodiscard]] const real& surface() const { return surface_; }

  void add_point(const P& p) { add_corner(real::pi(N == 2 ? 2 : 4), dyad(p, 1)); }

  /// Its corners in order. Two make a segment.
  void add_polygon(std::span<const P> loop) {
    enclosed_solid<N> inside;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const P& a = loop[i];
      const P& b = loop[(i + 1) % loop.size()];
      inside.add(a, b);
      if (is_zero(r_)) continue;
      const P edge = b - a;
      add_face(real::root(length_squared(edge)), simplex(a, b), projection(perpendicular(edge)));
      add_corner(angle_between(edge, loop[(i + 2) % loop.size()] - b), dyad(b, 1));
    }
    add_solid(real::of(1), inside.total());
  }

  /// Its facets run counter-clockwise from outside. A flat one has two. Without a radius, only
  /// `with_surface` makes it look at their areas.
  void add_polyhedron(std::span<const P> points,
                      std::span<const std::span<const std::uint32_t>> loops, bool with_surface) {
    enclosed_solid<N> inside;
    std::map<std::pair<std::uint32_t, std::uint32_t>, P> normals;
    // A corner's solid angle is what its facets' angles lack of a full turn (Descartes).
    std::vector<real> defects(is_zero(r_) ? 0 : points.size(), real::pi(2));
    for (const auto loop : loops) {
      for (std::size_t k = 2; k < loop.size(); ++k) {
        inside.add(points[loop[0]], points[loop[k - 1]], points[loop[k]]);
      }
      if (is_zero(r_) && !with_surface) continue;
      const facet<N> face{points, loop};
      add_face(face.weight, face.spread, projection(face.normal));
      for (std::size_t k = 0; !is_zero(r_) && k < loop.size(); ++k) {
        const std::uint32_t from = loop[k];
        const std::uint32_t to = loop[(k + 1) % loop.size()];
        const P edge = points[to] - points[from];
        const P next = points[loop[(k + 2) % loop.size()]] - points[to];
        defects[to].add(angle_between(-edge, next) * -1);
        const auto beyond = normals.find({to, from});
        if (beyond == normals.end()) {
          normals.emplace(std::pair{from, to}, face.normal);
        } else {
          add_edge(angle_between(face.normal, beyond->second) * real::root(length_squared(edge)),
                   simplex(points[from], points[to]), projection(edge));
        }
      }
    }
    for (std::size_t i = 0; i < defects.size(); ++i) add_corner(defects[i], dyad(points[i], 1));
    add_solid(real::of(1), inside.total());
  }

  /// The hull of two discs across the segment from a to b: a cylinder, a cone or the segment.
  void add_discs(const P& a, const P& b, const long_ratio& at_a, const long_ratio& at_b) {
    const P axis = b - a;
    const long_ratio taper = at_a - at_b;
    const long_ratio height = length_squared(axis);
    const long_ratio slant = height + taper * taper;
    const M along = projection(axis);
    const M across = (identity<N>() - along) * long_ratio{1, 2};
    const auto circle = [&](const long_ratio& t, const long_ratio& radius_squared) {
      return dyad(a + axis * t, 1) + across * radius_squared;
    };
    const auto disc = [&](const long_ratio& t, const long_ratio& radius) {
      return circle(t, radius * radius / 2) * (radius * radius);
    };

    // Boole's rule is exact, since no integrand's degree is above four.
    M inside, side, lines;
    int quarters = 0;
    for (const int weight : {7, 32, 12, 32, 7}) {
      const long_ratio t{quarters++, 4};
      const long_ratio radius = at_a - taper * t;
      const M ring = circle(t, radius * radius) * weight;
      inside = inside + disc(t, radius) * weight;
      side = side + ring * radius;
      lines = lines + ring;
    }
    const long_ratio sine_squared = taper * taper / slant;
    const long_ratio cosine_squared = height / slant;
    add_solid(real::pi({1, 90}) * real::root(height), inside);
    add_face(real::pi({2, 90}) * real::root(slant), side,
             along * sine_squared + across * cosine_squared);
    if (!is_zero(r_)) {
      add_edge(real::pi({2, 90}) * real::root(height), lines,
               along * cosine_squared + across * sine_squared);
    }

    for (const int end : {0, 1}) {
      const long_ratio& radius = end == 0 ? at_a : at_b;
      add_face(real::pi(1), disc(end, radius), along);
      if (is_zero(r_)) continue;
      const long_ratio lean = 1 - 2 * end;
      const real bend = real::pi({1, 2}) + real::angle(taper * taper, height) * lean;
      const M rim = circle(end, radius * radius);
      add_edge(real::pi(2 * radius) * bend, rim, across);
      add_corner(real::pi(2) * (real::of(1) + real::root(sine_squared) * lean), rim);
    }
  }

 private:
  // In each of these, the feature's own moments are `weight` times m.

  void add_solid(const real& weight, const M& m) {
    sum_.add(weight, m + identity<N>() * (rr_ * m.at(N, N)));
  }

  void add_face(const real& weight, const M& m, const M& normal) {
    surface_.add(weight, m.at(N, N));
    if (is_zero(r_)) return;
    sum_.add(weight, m * r_ + (identity<N>() * 2 - normal) * (rr_ * r_ / 3 * m.at(N, N)));
  }

  /// The weight includes the angle between its faces' normals.
  void add_edge(const real& weight, const M& m, const M& tangent) {
    surface_.add(weight, r_ * m.at(N, N));
    sum_.add(weight, m * (rr_ / 2) + (identity<N>() + tangent) * (rr_ * rr_ / 8 * m.at(N, N)));
  }

  void add_corner(const real& angle, const M& m) {
    const long_ratio& sphere = N == 2 ? r_ : rr_;
    surface_.add(angle, sphere * m.at(N, N));
    sum_.add(angle, m * (sphere * r_ / static_cast<int>(N)));
  }

  long_ratio r_;
  long_ratio rr_;
  number::symbolic<M> sum_;
  real surface_;
};

}  // namespace GRAZE_PER_TARGET::detail::mass
