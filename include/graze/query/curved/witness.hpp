// A point where two shapes meet once they have been parted along a normal.
//
// Where many do, it is the one nearest to the centre of a cap that lies flat, A's before B's; or
// else nearest to the middle of the line along A's side.
#pragma once

#include <graze/query/curved/face.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <Measuring T>
class witness {
  using V = triple<T>;

 public:
  std::array<face<T>, 2> faces;
  /// On the shapes without their radii. Each is worked out on its own face where it can be, which
  /// keeps the coordinates that all of the face shares.
  std::array<V, 2> points{};

  GRAZE_NOINLINE witness(const view<T>& seen, const way<T>& out)
      : faces{face<T>{seen, 0, out}, face<T>{seen, 1, out}},
        view_(&seen),
        n_(out.normal),
        back_(out.normal * out.overlap),
        touches_(view<T>::is_exact && is_known_zero(out.overlap + seen.reach)) {
    if (!seen.in_doubt()) find();
  }

  /// On the shape's rounded surface, with A back where it began.
  [[nodiscard]] GRAZE_NOINLINE V on_surface(int side) const {
    const bool has_moved = side == 0 && !is_known_null(view_->shift);
    const auto returned = [&](const V& x) { return has_moved ? x - view_->shift : x; };
    V p = returned(surface_point(side));
    if constexpr (view<T>::is_exact) {
      // Where they touch, a coordinate may have a far simpler formula on the other shape.
      const V other = touches_ ? returned(surface_point(1 - side)) : p;
      for (std::size_t k = 0; k < 3; ++k) p[k] = other[k].depth() < p[k].depth() ? other[k] : p[k];
    }
    return p;
  }

  /// Whether the faces do meet, as seen along the normal. If the shapes do not penetrate along it,
  /// that proves it the best.
  [[nodiscard]] GRAZE_NOINLINE bool faces_meet(const way<T>& out) const {
    // A root's normal joins the rim to the line, so only the line's ends are in question.
    for (const int side : {0, 1}) {
      const face<T>&line = faces[side == 0 ? 0 : 1], &rim = faces[side == 0 ? 1 : 0];
      const feature& by = out.by_side(side);
      const bool is_its_line =
          by.kind == feature::side || (by.kind == feature::edge && line.corners.has(by.i));
      if (!out.is_root || !is_its_line || line.kind != face<T>::line ||
          rim.kind != face<T>::rim_point || rim.end != out.by_side(1 - side).i)
        continue;
      const T along = dot(rim.place.from - line.place.from, line.place.step);
      return (!line.place.has_start || view_->sign(along) >= 0) &&
             (!line.place.has_end || view_->sign(along - length_squared(line.place.step)) <= 0);
    }
    return holds(0, points[0]) && holds(1, points[1]) &&
           view_->is_null(cross(points[0] - points[1], n_));
  }

 private:
  [[nodiscard]] V surface_point(int side) const {
    const V& p = points[static_cast<std::size_t>(side)];
    const T& radius = (*view_)[side].radius;
    return is_known_zero(radius) ? p : p + n_ * negated_if(side == 1, radius);
  }

  [[nodiscard]] bool holds(int side, const V& p) const {
    const face<T>& own = faces[static_cast<std::size_t>(side)];
    const V offset = p - own.place.from;
    if (own.is_point()) return view_->is_null(offset);
    if (own.kind == face<T>::line) return view_->is_null(own.place.nearest(p, view_->one) - p);
    const T& disc = (*view_)[side].disc;
    if (own.kind == face<T>::disc) return view_->sign(dot(offset, offset) - disc * disc) <= 0;
    return std::ranges::all_of(own.corners.sides, [&](const polygon::side& edge) {
      return view_->sign(dot(inward(edge), p - view_->vertex(1, edge.edge.from))) >= 0;
    });
  }

  void find() {
    const auto& [a, b] = faces;
    if (b.kind == face<T>::vertex || (b.is_point() && a.kind != face<T>::vertex)) {
      from_b(b.place.from);
      if (a.kind == face<T>::vertex || (a.is_point() && b.kind != face<T>::vertex))
        points[0] = a.place.from;
    } else if (a.is_point()) {
      from_a(a.place.from);
      if (b.is_point()) points[1] = b.place.from;
      if (b.kind == face<T>::line) points[1] = b.place.nearest(points[0], view_->one);
    } else if (a.kind == face<T>::disc) {
      const std::optional<V> nearest = nearest_on_b(a.place.from - back_);
      nearest ? from_b(*nearest) : from_a(a.place.from);
    } else if (b.kind == face<T>::disc) {
      from_a(a.place.nearest(b.place.from, view_->one));
    } else if (b.kind == face<T>::line) {
      from_b(nearest_to_line(b.place, a.place));
    } else {
      from_a(a.place.at(within_polygon(a.place)));
    }
  }

  void from_a(const V& p) { points = {p, p - back_}; }
  void from_b(const V& p) { points = {p + back_, p}; }

  [[nodiscard]] V inward(const polygon::side& side) const {
    const V left = cross(n_, view_->edge(side.edge.from, side.edge.to));
    return side.is_left ? left : -left;
  }

  [[nodiscard]] GRAZE_NOINLINE V nearest_to_line(const stroke<T>& edge,
                                                 const stroke<T>& line) const {
    const V aside = cross(n_, line.step);
    const T closing = dot(aside, edge.step);
    if (view_->sign(closing) != 0) return edge.at(dot(aside, line.from - edge.from) / closing);
    return edge.nearest(line.at(shifted(view_->one, -1)), view_->one);
  }

  /// The parameter nearest to a half at which the line is over B's polygon.
  [[nodiscard]] GRAZE_NOINLINE T within_polygon(const stroke<T>& line) const {
    const T half = shifted(view_->one, -1);
    const V middle = line.at(half);
    T forward{}, backward{};
    for (const polygon::side& side : faces[1].corners.sides) {
      const V in = inward(side);
      const T height = dot(in, middle - view_->vertex(1, side.edge.from));
      if (known_sign(height).value_or(-1) >= 0) continue;
      const T rate = dot(in, line.step);
      const int way = view_->sign(rate);
      if (way > 0) forward = most(forward, -height / rate);
      if (way < 0) backward = least(backward, -height / rate);
    }
    return half + forward + backward;
  }

  /// For a p in the plane of B's face. Empty if it lies on that.
  [[nodiscard]] GRAZE_NOINLINE std::optional<V> nearest_on_b(const V& p) const {
    const face<T>& b = faces[1];
    if (b.kind == face<T>::line) return b.place.nearest(p, view_->one);
    if (b.kind == face<T>::disc) {
      const V outward = radial(p - b.place.from, n_);
      const T& radius = (*view_)[1].disc;
      if (view_->sign(length_squared(outward) - radius * radius) <= 0) return std::nullopt;
      return b.place.from + direction_of(outward) * radius;
    }
    // It is on a side that p lies beyond.
    std::optional<V> best;
    T gap{};
    bool is_outside = false;
    for (const polygon::side& side : b.corners.sides) {
      const auto [i, j] = side.edge;
      const auto height = known_sign(dot(inward(side), p - view_->vertex(1, i)));
      if (height >= 0) continue;
      is_outside = is_outside || height;
      const stroke<T> edge{view_->vertex(1, i), view_->edge(i, j), true, j >= 0};
      const V found = edge.nearest(p, view_->one);
      const T own = length_squared(found - p);
      const auto order = best ? known_sign(own - gap) : -1;
      gap = best ? least(gap, own) : own;
      if (order)
        best = *order < 0 ? found : best;
      else
        best = either(*best, found);
    }
    return !best || is_outside ? best : either(*best, p);
  }

  /// Only enclosures leave a choice open.
  static V either(const V& p, const V& q) {
    if constexpr (view<T>::is_exact) {
      return p;
    } else {
      return hull_of(p, q);
    }
  }

  const view<T>* view_;
  V n_;
  /// From B's face to A's.
  V back_;
  bool touches_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
