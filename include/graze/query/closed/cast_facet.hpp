// A path against a triangle in 3D or a segment in 2D, by Cramer's rule on
// start + t·step = a + u·(b - a) + v·(c - a). A cast in the facet's own plane, or a facet that is
// too flat to have one, goes to the general search.
#pragma once

#include <graze/query/closed/axes.hpp>
#include <graze/query/closed/paths.hpp>
#include <graze/query/closed/triangles.hpp>
#include <graze/query/convex/cast.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <class T>
concept Facet = (Is<T, triangle> && dimension_of<T>::size == 3) ||
                (Is<T, segment> && dimension_of<T>::size == 2);

/// `from_a` lifts a corner's offset from the first.
template <Facet F, class Offset>
constexpr auto facet_normal(const F& facet, const Offset& from_a) {
  if constexpr (Is<F, triangle>) {
    return cross(from_a(facet.b()), from_a(facet.c()));
  } else {
    return perpendicular(from_a(facet.b()));
  }
}

/// A path that lies in the facet's plane may hit it `flat`. Where the facet has no plane,
/// or is a segment in line with the path, only the general search can tell.
enum class crossing : unsigned char { misses, hits, hits_flat, unknown };

constexpr crossing hits_if(bool hits) { return hits ? crossing::hits : crossing::misses; }

/// Whether every share has the sign of `whole`, which is `facing`, or unless `Strict` is zero.
template <bool Strict, class Lift, class Whole, class... Shares>
constexpr bool all_agree(Lift lift, const Whole& whole, int facing, const Shares&... share) {
  if constexpr (StaticFilter<Lift>) {
    // A branch on each would cost more than it saves.
    return lift.template below<Strict>(widest(signed_by(share, -whole)...));
  } else {
    return (closes<Strict>(-facing * lift.sign(share)) && ...);
  }
}

/// A path against the triangle 0, u, v of its plane, which winds counter-clockwise. They are apart
/// if the path's line or an edge's separates them.
template <bool Bounded, class Lift, class Edge, class Step>
constexpr bool touches_flat(Lift lift, const Edge& u, const Edge& v, const Edge& start,
                            const Step& step) {
  auto moment = cross(start, step), past_u = cross(u, step), past_v = cross(v, step);
  const int side = lift.sign(moment);
  if (side != 0 && side == lift.sign(moment - past_u) && side == lift.sign(moment - past_v)) {
    return false;
  }
  const auto stays_out = [&](const auto& depth, const auto& rate) {
    return lift.sign(depth) < 0 && (Bounded ? lift.sign(depth + rate) < 0 : lift.sign(rate) <= 0);
  };
  auto first = cross(u, start), last = cross(start, v);
  return !stays_out(first, past_u) && !stays_out(last, -past_v) &&
         !stays_out(cross(u, v) - (first + last), past_v - past_u);
}

/// The same in 3D, for a triangle with this normal.
template <bool Bounded, class Lift, class Normal, class Edge, class Step>
constexpr crossing cross_flat(Lift lift, const Normal& normal, const Edge& u, const Edge& v,
                              const Edge& start, const Step& step) {
  const auto [k, winding] = live_axis_of(lift, normal);
  if (winding == 0) return crossing::unknown;
  const bool touches = touches_flat<Bounded>(lift, seen_along(k, winding > 0 ? u : v),
                                             seen_along(k, winding > 0 ? v : u),
                                             seen_along(k, start), seen_along(k, step));
  return touches ? crossing::hits_flat : crossing::misses;
}

template <bool Strict = false, Path P, Facet F>
constexpr crossing cross_facet(const P& path, const F& facet) {
  const auto formula = []<class Lift>(Lift lift, const auto& line, const auto& target) -> crossing {
    const auto from_a = [&](const auto& p) { return pooled(lift.offset(target.a(), p)); };
    auto step = pooled(step_of(lift, line));
    auto offset = from_a(start_of(line));
    auto u = from_a(target.b());
    auto v = [&] {
      if constexpr (Is<F, triangle>) return from_a(target.c());
      if constexpr (Is<F, segment>) return number::zero{};
    }();
    auto normal = [&] {
      if constexpr (Is<F, triangle>) return cross(u, v);
      if constexpr (Is<F, segment>) return perpendicular(u);
    }();
    auto closing = -dot(step, normal);
    auto height = dot(offset, normal);
    const int facing = lift.sign(closing);
    if (facing == 0) [[unlikely]] {
      if (Strict || StaticFilter<Lift> || lift.sign(height) != 0) return crossing::misses;
      if constexpr (Is<F, triangle>) return cross_flat<HasEnd<P>>(lift, normal, u, v, offset, step);
      return crossing::unknown;
    }

    // Over `closing`, the shares are t and the corners' weights.
    auto moment = cross(offset, step);
    const auto verdict = [&](const auto&... weight) -> crossing {
      if constexpr (HasEnd<P>) {
        return hits_if(
            all_agree<Strict>(lift, closing, facing, height, closing - height, weight...));
      } else {
        return hits_if(all_agree<Strict>(lift, closing, facing, height, weight...));
      }
    };
    if constexpr (Is<F, triangle>) {
      auto of_b = dot(v, moment);
      auto of_c = -dot(u, moment);
      return verdict(of_b, of_c, closing - (of_b + of_c));
    } else {
      return verdict(-moment, closing + moment);
    }
  };
  return settle(formula, path, facet);
}

template <bool Strict, Path P, Scalar S>
constexpr bool closed_form(const P& path, const triangle<S, d3>& facet) {
  const crossing found = cross_facet<Strict>(path, facet);
  return found == crossing::unknown ? meet_by_search<false>(path, facet)
                                    : found != crossing::misses;
}

template <Path P, Facet F>
constexpr std::optional<hit_for<P>> closed_cast(const P& path, const F& facet) {
  const crossing found = cross_facet(path, facet);
  if (found == crossing::misses) return std::nullopt;
  if (found != crossing::hits) return general_cast(path, facet.core());
  return measure_short<scalar_of<P>>([&](auto lift) {
    const auto from_a = [&](const auto& p) { return lift.offset(facet.a(), p); };
    const auto front = facet_normal(facet, from_a);
    const auto height = dot(from_a(start_of(path)), front);
    const int side = lift.sign(height);
    if (side == 0) return hit_from_inside(path);
    const auto t = number::quotient(abs(height), abs(dot(step_of(lift, path), front)));
    return hit_at(lift, path, t, round_vec(lift, unit_along(negated_if(side < 0, front))));
  });
}

}  // namespace GRAZE_PER_TARGET::detail
