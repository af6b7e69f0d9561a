// The ray through a pixel, from the matrix that `frustum_from_matrix` takes.
#pragma once

#include <graze/shape/camera.hpp>
#include <graze/shape/ray.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace graze {

/// The points that m takes to a place on a screen, from the near plane on, with a unit direction.
/// `pixel` runs from (0, 0) at the top left, where clip x is -w and y is w, to `screen` at the
/// bottom right; a pixel's centre is half a unit in. No inverse is rounded on the way.
///
/// It runs away from the eye, with any depth. An orthographic camera has no eye, and its ray runs
/// toward greater depth. Errors: `not_finite`; `zero_size` or `negative_size` for the screen;
/// `degenerate` if no line goes there or none has a near end; and `out_of_range`.
template <Scalar S>
constexpr result<ray<S, d3>> try_pixel_ray(const matrix<S, 4>& m, clip_depth depth,
                                           const std::type_identity_t<vec<S, d2>>& pixel,
                                           const std::type_identity_t<vec<S, d2>>& screen) {
  if (!detail::all_finite(pixel, screen) || !is_finite(m)) return errc::not_finite;
  if (detail::sign(screen.x) < 0 || detail::sign(screen.y) < 0) return errc::negative_size;
  if (detail::sign(screen.x) == 0 || detail::sign(screen.y) == 0) return errc::zero_size;
  return detail::search<S>([&](auto lift) -> result<ray<S, d3>> {
    // A plane is the pair (n, c) of n·p + c = 0, made from `entry(column)`.
    const auto plane = [](const auto& entry) {
      return std::pair{number::column{entry(0U), entry(1U), entry(2U)}, entry(3U)};
    };
    const auto side = [&](std::size_t k) {
      const auto clip = negated_if(k == 1, lift(pixel[k]) + lift.offset(screen[k], pixel[k]));
      return plane([&](std::size_t i) {
        return lift(m.rows[k][i]) * lift(screen[k]) - lift(m.rows[3][i]) * clip;
      });
    };
    const auto end = [&](bool upper) {
      const bool at_zero = !upper && depth == clip_depth::zero_to_one;
      return plane([&](std::size_t i) {
        return lift(at_zero ? S{0} : m.rows[3][i]) + negated_if(upper, lift(m.rows[2][i]));
      });
    };
    const auto a = side(0);
    const auto b = side(1);
    const auto line = cross(a.first, b.first);
    const auto rise = [&](std::size_t row) {
      return lift.sign(dot(plane([&](std::size_t i) { return lift(m.rows[row][i]); }).first, line));
    };
    const int way = rise(3) != 0 ? rise(3) : rise(2);
    const auto enters = [&](bool upper) {
      return way * lift.sign(dot(end(upper).first, line)) > 0;
    };
    const auto entry = [&](bool upper) {
      const auto [n, c] = end(upper);
      const auto sum = cross(b.first, n) * a.second + cross(n, a.first) * b.second + line * c;
      return detail::over(negated_if(way > 0, sum), abs(dot(n, line)));
    };
    if (lift.in_doubt() || !(enters(false) || enters(true))) return errc::degenerate;
    // The far plane of a matrix that is nearly infinite may face the eye from behind.
    const auto is_short_of_upper = [&](const auto& p) {
      return lift.sign(dot(end(true).first, p.a) + end(true).second * p.d) < 0;
    };
    const bool upper = enters(true) && (!enters(false) || is_short_of_upper(entry(false)));
    const auto origin = detail::round_vec(lift, entry(upper));
    if (origin.saturated) return errc::out_of_range;
    return ray{origin.value,
               detail::round_vec(lift, detail::unit_along(negated_if(way < 0, line))).value};
  });
}

/// In 2D the screen is a line, from 0 where clip x is -w to `screen`.
template <Scalar S>
constexpr result<ray<S, d2>> try_pixel_ray(const matrix<S, 3>& m, clip_depth depth,
                                           const std::type_identity_t<S>& pixel,
                                           const std::type_identity_t<S>& screen) {
  matrix<S, 4> spatial;
  spatial.rows[1][1] = S{1};
  for (std::size_t i = 0; i < 3; ++i) {
    spatial.rows[i == 0 ? 0 : i + 1] = {m.rows[i][0], S{0}, m.rows[i][1], m.rows[i][2]};
  }
  const auto found = try_pixel_ray(spatial, depth, {pixel, S{1}}, {screen, S{2}});
  if (!found) return found.error();
  return ray<S, d2>{{found->origin().x, found->origin().z},
                    {found->direction().x, found->direction().z}};
}

template <Scalar S>
constexpr ray<S, d3> pixel_ray(const matrix<S, 4>& m, clip_depth depth,
                               const std::type_identity_t<vec<S, d2>>& pixel,
                               const std::type_identity_t<vec<S, d2>>& screen) {
  return try_pixel_ray(m, depth, pixel, screen).value();
}

template <Scalar S>
constexpr ray<S, d2> pixel_ray(const matrix<S, 3>& m, clip_depth depth,
                               const std::type_identity_t<S>& pixel,
                               const std::type_identity_t<S>& screen) {
  return try_pixel_ray(m, depth, pixel, screen).value();
}

}  // namespace graze
