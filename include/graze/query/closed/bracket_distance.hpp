// The distances of the simplest pairs, in one enclosure with no search. Each is false where that
// cannot settle the rounding.
//
// A box's or a rod's nearest point is a clamp. The differences of two rods, or of a triangle and a
// point, are one flat patch: a point of it bounds the distance from above, and the plane across
// that from below.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scalar/enclose.hpp>

#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <class S>
concept HasBrackets = Enclosable<S> && RoundsFromDouble<S>;

template <Scalar S, class T>
double radius_size(const T& shape) {
  if constexpr (requires { shape.radius(); }) {
    return rough_reader<S>::at(shape.radius()).magnitude;
  } else {
    return 0;
  }
}

/// `gap(lift)` less both radii, for a gap made of vectors whose sizes' squares sum to `span`.
template <class A, class B, class Gap>
bool round_gap(const A& a, const B& b, scalar_of<A>& out, double span, const Gap& gap) {
  using S = scalar_of<A>;
  const double reach = radius_size<S>(a) + radius_size<S>(b);
  span += reach * reach;
  if (!(span < 0x1p899 && number::overflow_is_infinite())) return false;
  const auto lift = enclosing_lifter<number::coarse, S>::fitting(span);
  const auto radii = number::enclosed<number::coarse>{} + thickness(lift, a) + thickness(lift, b);
  if constexpr (requires { gap(lift).distance(radii); }) {
    return round_distance(lift, gap(lift).distance(radii) - radii, out);
  } else {
    return round_distance(lift, gap(lift) - radii, out);
  }
}

template <Round A, Round B>
  requires HasBrackets<scalar_of<A>>
GRAZE_FLATTEN bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  const auto &p = center_of(a), &q = center_of(b);
  return round_gap(a, b, out, rough_reader<scalar_of<A>>::size_squared(p, q),
                   [&](auto lift) { return length(lift(p, q)); });
}

template <HasBrackets S, Dimension D, Round B>
GRAZE_FLATTEN bool bracket_distance(const aabb<S, D>& a, const B& b, S& out) {
  using rough = rough_reader<S>;
  const auto& p = center_of(b);
  return round_gap(a, b, out,
                   rough::size_squared(a.min(), p) + rough::size_squared(a.min(), a.max()),
                   [&](auto lift) {
                     const auto offset = lift(a.min(), p);
                     return length(offset - clamp(offset, {}, lift(a.min(), a.max())));
                   });
}

template <HasBrackets S, Dimension D, Round B>
GRAZE_FLATTEN bool bracket_distance(const obb<S, D>& a, const B& b, S& out) {
  using rough = rough_reader<S>;
  const auto& p = center_of(b);
  return round_gap(a, b, out,
                   rough::size_squared(a.center(), p) + rough::size_squared(a.half_extents()),
                   [&](auto lift) {
                     const auto turn = number::enclosed_rotation<number::coarse, D::size>::of(
                         lift.quaternion(a.rotation().components()));
                     const auto offset = turn.back(lift(a.center(), p));
                     const auto half = lift(a.half_extents());
                     return length(offset - clamp(offset, -half, half));
                   });
}

/// The points p + s·u + t·v, for s and t from 0 to 1, and in a triangle s + t too.
template <std::size_t N>
struct flat_patch {
  using coarse = number::coarse;
  using vector = number::enclosed_column<coarse, N>;

  vector p, u, v;
  bool is_triangle = false;

  /// Or a longer one, if even that is surely less than `enough`.
  [[nodiscard]] number::enclosed<coarse> distance(const number::enclosed<coarse>& enough) const {
    const auto [s, t] = is_triangle ? nearest_in_triangle() : nearest_in_parallelogram();
    const vector x =
        p + u * number::exactly<coarse>(s.value, 1) + v * number::exactly<coarse>(t.value, 1);
    const auto most = length(x);
    if (sure_sign(most - enough) < 0) return most;
    // At zero there is no plane, and none is needed.
    if (!(most.mid > most.radius())) return between({}, most);
    const auto size = length(vector{x.mid, most.mid.value, 0});
    const vector n{x.mid, upper_bound(size), 0};
    const auto along_u = dot(n, u), along_v = dot(n, v);
    auto drop = along_u + along_v;
    const auto lesser = [](coarse first, coarse second) { return first < second ? first : second; };
    drop.mid = is_triangle ? lesser(lesser(along_u.mid, along_v.mid), 0)
                           : lesser(along_u.mid, 0) + lesser(along_v.mid, 0);
    return between((dot(n, p) + drop) / size, most);
  }

 private:
  struct weights {
    coarse s, t;
  };

  [[nodiscard]] weights nearest_in_parallelogram() const {
    const coarse uu = dot(u.mid, u.mid), uv = dot(u.mid, v.mid), vv = dot(v.mid, v.mid);
    const coarse pu = dot(p.mid, u.mid), pv = dot(p.mid, v.mid);
    const coarse t = share_of(-(pv + uv * share_of(uv * pv - vv * pu, uu * vv - uv * uv)), vv);
    return {share_of(-(pu + uv * t), uu), t};
  }

  /// Their sum may exceed 1 by a rounding, which their enclosures cover.
  [[nodiscard]] weights nearest_in_triangle() const {
    const coarse uu = dot(u.mid, u.mid), uv = dot(u.mid, v.mid), vv = dot(v.mid, v.mid);
    const coarse pu = dot(p.mid, u.mid), pv = dot(p.mid, v.mid);
    const coarse s = uv * pv - vv * pu, t = uv * pu - uu * pv, whole = uu * vv - uv * uv;
    if (s > 0 && t > 0 && s + t < whole) return {s / whole, t / whole};
    const auto size = [&](const weights& w) {
      return length_squared(p.mid + u.mid * w.s + v.mid * w.t);
    };
    const auto nearer = [&](const weights& x, const weights& y) {
      return size(y) < size(x) ? y : x;
    };
    const coarse across = share_of((pu + uu) - (pv + uv), length_squared(v.mid - u.mid));
    return nearer(nearer({share_of(-pu, uu), 0}, {0, share_of(-pv, vv)}), {1 - across, across});
  }
};

template <Rod A, class B>
  requires HasBrackets<scalar_of<A>> && (Rod<B> || Round<B>)
GRAZE_FLATTEN bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  using rough = rough_reader<scalar_of<A>>;
  using flat = flat_patch<dimension_of<A>::size>;
  if constexpr (Rod<B>) {
    const double span = rough::size_squared(a.a(), b.a()) + rough::size_squared(a.b(), a.a()) +
                        rough::size_squared(b.a(), b.b());
    return round_gap(a, b, out, span, [&](auto lift) {
      return flat{lift(a.a(), b.a()), lift(a.b(), a.a()), lift(b.a(), b.b())};
    });
  } else {
    const auto& p = center_of(b);
    return round_gap(
        a, b, out, rough::size_squared(a.a(), p) + rough::size_squared(a.a(), a.b()),
        [&](auto lift) { return distance_to_segment(lift(a.a(), p), lift(a.a(), a.b())); });
  }
}

template <HasBrackets S, Dimension D, Round B>
GRAZE_FLATTEN bool bracket_distance(const triangle<S, D>& a, const B& b, S& out) {
  using rough = rough_reader<S>;
  const auto& p = center_of(b);
  const double span = rough::size_squared(p, a.a()) + rough::size_squared(a.a(), a.b()) +
                      rough::size_squared(a.a(), a.c());
  return round_gap(a, b, out, span, [&](auto lift) {
    return flat_patch<D::size>{lift(p, a.a()), lift(a.a(), a.b()), lift(a.a(), a.c()), true};
  });
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
