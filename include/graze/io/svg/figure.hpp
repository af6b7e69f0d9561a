// What a picture keeps of a shape: points, directions and a radius, in doubles. Only the picture
// depends on them, so they need not be exact.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/number/dyadic.hpp>
#include <graze/query/convex/body.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::svg {

/// A 2D point has a z of 0.
using spot = vec<double, d3>;

template <Dimension D>
double inner(const vec<double, D>& a, const vec<double, D>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < D::size; ++i) sum += a[i] * b[i];
  return sum;
}

/// Zero stays zero.
template <Dimension D>
vec<double, D> unit(vec<double, D> v) {
  double largest = 0;
  for (std::size_t i = 0; i < D::size; ++i) largest = std::max(largest, std::abs(v[i]));
  if (largest == 0) return v;
  v = v / largest;
  return v / std::sqrt(inner(v, v));
}

inline spot across(const spot& a, const spot& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct figure {
  enum class form : unsigned char {
    hull,     ///< Of the points, plus any sum of the directions, plus a ball.
    plane,    ///< Through the point. The directions are its tangents in pairs, then one inward.
    loop,     ///< Filled inside.
    hole,     ///< A loop that is filled outside.
    line,     ///< Through the points in turn.
    arrow,    ///< From the first point to the second, or else a set length along the direction.
    caption,  ///< Only its label.
  };

  form kind = form::hull;
  bool in_space = false;
  std::vector<spot> points{};
  std::vector<spot> directions{};
  double radius = 0;
  /// Drawn thinly, to show a solid's form.
  std::vector<std::array<spot, 2>> creases{};
  /// For a loop or hole of several rings: where each after the first starts.
  std::vector<std::size_t> ring_starts{};
};

/// The edge of a disc across a unit axis, as a polygon that is off by 1/1000 of the radius at most.
inline void add_rim(figure& out, spot center, const spot& axis, double radius) {
  constexpr int steps = 24;
  spot u = unit(across(axis, std::abs(axis.x) < 0.5 ? spot{1, 0, 0} : spot{0, 1, 0}));
  spot last = center + u * radius;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const spot v = across(axis, u);
    for (int i = 1; i <= steps; ++i) {
      // By the half angle's tangent, since sine and cosine differ between platforms.
      const double t = static_cast<double>(i) / steps;
      const spot next = center + (u * (1 - t * t) + v * (2 * t)) * (radius / (1 + t * t));
      out.points.push_back(next);
      out.creases.push_back({std::exchange(last, next), next});
    }
    u = v;
  }
}

/// Takes exact values to doubles that count from the first point it met, so that a tiny scene far
/// from the origin keeps its detail. Lengths shrink by 2^8, so that no sum of them overflows.
class plotter {
 public:
  template <Scalar S, Dimension D>
  GRAZE_NOINLINE spot place(const vec<S, D>& p) {
    if (!is_finite(p)) raise(errc::not_finite);
    if (!origin_) origin_ = each<D>([&](std::size_t k) { return nearest(of_scalar(p[k])); });
    return each<D>([&](std::size_t k) {
      const auto x = of_scalar(p[k]);
      const auto start = scalar_policy<double>::enter(exact_stage{}, (*origin_)[k]);
      return nearest({x.top - number::scaled<shrink>(start) * x.bottom, x.bottom});
    });
  }

  template <Scalar S>
  static double length(const S& x) {
    return nearest(of_scalar(x));
  }

  template <Scalar S, Dimension D>
  static spot offset(const vec<S, D>& v) {
    if (!is_finite(v)) raise(errc::not_finite);
    return each<D>([&](std::size_t k) { return length(v[k]); });
  }

  template <Scalar S, Dimension D>
  GRAZE_NOINLINE figure trace(const core<S, D>& shape) {
    const vec<S, D> origin = shape.origin();
    const spot base = place(origin);
    bool doubt = false;
    const exact_lifter<S> lift{doubt};
    const body<exact_lifter<S>, D> exact{lift, shape, origin};
    figure out{.kind = shape.has_lines() ? figure::form::plane : figure::form::hull,
               .in_space = D::size == 3,
               .radius = length(shape.radius) + length(shape.margin)};
    for (int i = 0; i < all_vertices(shape); ++i) {
      const auto p = exact.position(i);
      const fraction weight = of_number(p.d);
      out.points.push_back(base + each<D>([&](std::size_t k) {
                             const fraction x = of_number(p.a[k]);
                             return nearest({x.top * weight.bottom, x.bottom * weight.top});
                           }));
    }
    const auto direction_to = [&](int j) {
      const auto v = exact.edge(0, j).a;
      return unit(each<D>([&](std::size_t k) { return nearest(of_number(v[k])); }));
    };
    for (int i = 0; i < shape.direction_count; ++i) {
      out.directions.push_back(direction_to(direction_id(i)));
    }
    if constexpr (D::size == 3) {
      for_each_crease(shape, [&](std::size_t i, std::size_t j) {
        out.creases.push_back({out.points[i], out.points[j]});
      });
      if (shape.curves != nullptr) {
        const double radius = length(shape.held[2].x) + length(shape.held[2].y);
        add_rim(out, out.points[0], direction_to(1), radius);
        if (!shape.pointed) add_rim(out, out.points[1], direction_to(1), radius);
      }
    }
    return out;
  }

 private:
  static constexpr int shrink = 8;

  struct fraction {
    number::dyadic top;
    number::dyadic bottom{number::one{}};
  };

  template <Dimension D, class F>
  static spot each(const F& f) {
    return {f(0), f(1), D::size == 3 ? f(2) : 0.0};
  }

  static double nearest(const fraction& x) {
    // Only `plain` arithmetic gives such a divisor.
    if (sign_of(x.bottom) <= 0) return 0;
    const auto shrunk = number::quotient(number::scaled<-shrink>(x.top), x.bottom);
    return scalar_policy<double>::round(shrunk, rounding::nearest).value;
  }

  template <Scalar S>
  static fraction of_scalar(const S& x) {
    return of_number(scalar_policy<S>::enter(last_stage_of<S>{}, x));
  }

  template <number::Number N>
  static fraction of_number(const N& x) {
    if constexpr (requires { x.binary_ratio(); }) {
      const auto ratio = x.binary_ratio();
      return {ratio.a, ratio.d};
    } else if constexpr (std::constructible_from<number::dyadic, N>) {
      return {number::dyadic{x}};
    } else {
      return of_scalar(x.value);
    }
  }

  template <Scalar S, class Visit>
  static void for_each_crease(const core<S, d3>& shape, const Visit& visit) {
    const auto count = static_cast<std::size_t>(shape.vertex_count);
    for (std::size_t i = 0; i < count; ++i) {
      if (shape.kind == layout::box) {
        for (const std::size_t bit : {1U, 2U, 4U}) {
          if ((i & bit) == 0) visit(i, i | bit);
        }
      } else if (shape.kind == layout::prism) {
        visit(i, (i + 2) % count);
        if (i % 2 == 0) visit(i, i + 1);
      } else if (shape.kind == layout::frustum) {
        for (std::size_t j = 0; j < i; ++j) {
          const auto in_both = [&](std::uint8_t plane) {
            return std::ranges::count(shape.corners[j], plane) > 0;
          };
          if (std::ranges::count_if(shape.corners[i], in_both) == 2) visit(i, j);
        }
      }
    }
    // An edge between two triangles of one face is no crease.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> opposite;
    const auto at = [&](std::uint32_t i) { return shape.vertex(static_cast<int>(i)); };
    for (const auto& face : shape.links.faces) {
      for (std::size_t k = 0; k < 3; ++k) {
        const std::uint32_t a = face[k];
        const std::uint32_t b = face[(k + 1) % 3];
        const std::uint32_t c = face[(k + 2) % 3];
        const auto [other, is_new] = opposite.emplace(std::minmax(a, b), c);
        if (!is_new && orientation(at(a), at(b), at(c), at(other->second)) != 0) visit(a, b);
      }
    }
  }

  std::optional<spot> origin_;
};

}  // namespace GRAZE_PER_TARGET::detail::svg
