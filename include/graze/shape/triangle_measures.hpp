// Area, centroid, normal and barycentric weights, each rounded once.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/shape/triangle.hpp>

#include <array>
#include <cstddef>

namespace graze {

/// The weights of a, b and c, in that order.
template <Scalar S>
using barycentric_weights = std::array<S, 3>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// Twice the area: signed in 2D, and along the normal in 3D.
template <class Lift, Scalar S, Dimension D>
constexpr auto area_vector(Lift lift, const triangle<S, D>& t) {
  return cross(lift.offset(t.a(), t.b()), lift.offset(t.a(), t.c()));
}

template <Scalar S, Dimension D>
constexpr bool is_flat(const triangle<S, D>& t) {
  return search<S>([&](auto lift) { return lift.sign(length_squared(area_vector(lift, t))) == 0; });
}

/// Weight i of the projection of p, times the squared area vector.
template <class Lift, Scalar S, Dimension D>
constexpr auto scaled_weight(Lift lift, const triangle<S, D>& t, const vec<S, D>& p,
                             std::size_t i) {
  const std::array corners{&t.a(), &t.b(), &t.c()};
  const vec<S, D>& from = *corners[(i + 1) % 3];
  return dot(area_vector(lift, t),
             cross(lift.offset(from, *corners[(i + 2) % 3]), lift.offset(from, p)));
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Never negative.
template <Scalar S, Dimension D>
constexpr measured<S> area(const triangle<S, D>& t) {
  return detail::measure<S>(
      [&](auto lift) { return detail::length_of(lift, scaled<-1>(detail::area_vector(lift, t))); });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> centroid(const triangle<S, D>& t) {
  return detail::measure_vec<S>([&](auto lift) {
    const auto unit = lift.unit(S{1});
    return detail::over(lift(t.a()) + lift(t.b()) + lift(t.c()), unit + unit + unit);
  });
}

/// The unit normal from which a, b, c run counter-clockwise. A flat triangle is `degenerate`.
template <Scalar S>
constexpr result<vec<S, d3>> try_normal(const triangle<S, d3>& t) {
  if (detail::is_flat(t)) return errc::degenerate;
  return detail::measure_vec<S>(
             [&](auto lift) { return detail::unit_along(detail::area_vector(lift, t)); })
      .value;
}

template <Scalar S>
constexpr vec<S, d3> normal(const triangle<S, d3>& t) {
  return try_normal(t).value();
}

/// The weights of the point of the triangle's plane that is nearest to p; outside the triangle,
/// some are negative. A flat triangle is `degenerate`; a weight may be `out_of_range`.
template <Scalar S, Dimension D>
constexpr result<barycentric_weights<S>> try_projected_barycentric(const triangle<S, D>& t,
                                                                   const vec<S, D>& p) {
  if (!is_finite(p)) return errc::not_finite;
  if (detail::is_flat(t)) return errc::degenerate;
  barycentric_weights<S> out;
  for (std::size_t i = 0; i < 3; ++i) {
    const measured<S> weight = detail::measure<S>([&](auto lift) {
      return number::quotient(detail::scaled_weight(lift, t, p, i),
                              length_squared(detail::area_vector(lift, t)));
    });
    if (weight.saturated) return errc::out_of_range;
    out[i] = weight;
  }
  return out;
}

template <Scalar S, Dimension D>
constexpr barycentric_weights<S> projected_barycentric(const triangle<S, D>& t,
                                                       const vec<S, D>& p) {
  return try_projected_barycentric(t, p).value();
}

/// The weights of p itself. In 3D, a p that is not exactly on the plane is `outside_domain`.
template <Scalar S, Dimension D>
constexpr result<barycentric_weights<S>> try_barycentric(const triangle<S, D>& t,
                                                         const vec<S, D>& p) {
  if constexpr (D::size == 3) {
    if (is_finite(p) && orientation(t.a(), t.b(), t.c(), p) != 0) return errc::outside_domain;
  }
  return try_projected_barycentric(t, p);
}

template <Scalar S, Dimension D>
constexpr barycentric_weights<S> barycentric(const triangle<S, D>& t, const vec<S, D>& p) {
  return try_barycentric(t, p).value();
}

/// Whether p, projected onto the triangle's plane, lands in it; for a flat one, onto its line.
/// `contains` asks about p itself.
template <Scalar S>
constexpr bool contains_projection(const triangle<S, d3>& t, const vec<S, d3>& p) {
  detail::require_finite(p);
  const bool flat = detail::is_flat(t);
  return detail::search<S>([&](auto lift) {
    if (!flat) {
      return detail::every_axis<d3>(
          [&](std::size_t i) { return lift.sign(detail::scaled_weight(lift, t, p, i)) >= 0; });
    }
    const auto line = lift.offset(t.a(), detail::compare(t.a(), t.b()) != 0 ? t.b() : t.c());
    const auto side = [&](const vec<S, d3>& v) { return lift.sign(dot(line, lift.offset(p, v))); };
    const int sum = side(t.a()) + side(t.b()) + side(t.c());
    return sum != 3 && sum != -3;
  });
}

}  // namespace graze
