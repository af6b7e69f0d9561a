// The shadow in X/Z of a triangle's or box's part in a slab, and a circle's first touch with it.
//
// The shadow is the hull of the vertices in the slab and of the points where edges cross its
// planes. They are fractions, so each time of touch takes one square root.
#pragma once

#include <graze/query/slab/cuts.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <span>

namespace GRAZE_PER_TARGET::detail::cuts {

template <class T>
triple<T> flattened(const triple<T>& v) {
  return {v.x, T{}, v.z};
}

/// Of corners above one another it keeps the lowest.
template <class Lift, class T>
class shadow {
  using V = triple<T>;

 public:
  using corner = ratio<V, T>;

  /// For three vertices, or a box's eight, and the slab from 0 to `top`.
  GRAZE_NOINLINE shadow(Lift lift, std::span<const V> vertices, const T& top) : lift_(lift) {
    for (const V& p : vertices) {
      if (lift.sign(p.y) >= 0 && lift.sign(p.y - top) <= 0) add({p, T{number::one{}}});
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (vertices.size() > 3 && !std::has_single_bit(i ^ j)) continue;
        add_crossing(vertices[i], vertices[j], T{});
        if (lift.sign(top) > 0) add_crossing(vertices[i], vertices[j], top);
      }
    }
  }

  [[nodiscard]] std::span<const corner> corners() const { return {corners_.data(), size_}; }

  /// Whether some corner, other than those named, lies past p along n, and whether one lies short.
  [[nodiscard]] std::array<bool, 2> sides(const V& n, const corner& p, const corner& q) const {
    std::array<bool, 2> found{};
    const T level = dot(n, p.a);
    for (const corner& other : corners()) {
      if (&other == &p || &other == &q) continue;
      const int side = lift_.sign(dot(n, other.a) * p.d - level * other.d);
      if (side != 0) found[side > 0 ? 0 : 1] = true;
      if (found[0] && found[1]) break;
    }
    return found;
  }

 private:
  void add_crossing(const V& p, const V& q, const T& level) {
    const T before = p.y - level;
    const T after = q.y - level;
    if (lift_.sign(before) * lift_.sign(after) >= 0) return;
    const T weight = abs(before) + abs(after);
    const V place = p * abs(after) + q * abs(before);
    add({{place.x, level * weight, place.z}, weight});
  }

  void add(const corner& p) {
    for (corner& q : std::span{corners_.data(), size_}) {
      const auto sign = [&](std::size_t k) { return lift_.sign(p.a[k] * q.d - q.a[k] * p.d); };
      if (sign(0) != 0 || sign(2) != 0) continue;
      if (sign(1) < 0) q = p;
      return;
    }
    corners_[size_++] = p;
  }

  Lift lift_;
  std::array<corner, 8 + 2 * 12> corners_{};
  std::size_t size_ = 0;
};

template <class T>
struct touch {
  root<T> t;
  root_point<T> point;
  root_point<T> normal;
};

/// The circle's centre goes from zero to `motion`.
template <class Lift, class T>
class circle_cast {
  using V = triple<T>;
  using corner = typename shadow<Lift, T>::corner;

 public:
  bool from_start = false;
  std::optional<touch<T>> first;

  GRAZE_NOINLINE circle_cast(Lift lift, const shadow<Lift, T>& target, const V& motion,
                             const T& radius)
      : lift_(lift), target_(&target), motion_(motion), radius_(radius) {
    const std::span<const corner> all = target.corners();
    enclosed_ = all.size() > 2;
    for (std::size_t i = 0; i < all.size() && !from_start; ++i) {
      try_corner(all[i]);
      for (std::size_t j = 0; j < i; ++j) {
        const V step = all[j].a * all[i].d - all[i].a * all[j].d;
        const V n{step.z, T{}, -step.x};
        const auto [past, before] = target.sides(n, all[i], all[j]);
        if (past && before) continue;
        const stroke<T> edge{point_at(all[i].a * all[j].d, all[i].d * all[j].d), step};
        if (!past) try_edge(edge, n);
        if (!before) try_edge(edge, -n);
      }
    }
    from_start = from_start || enclosed_;
  }

 private:
  GRAZE_NOINLINE void try_corner(const corner& p) {
    const V place = flattened(p.a);
    const T reach = radius_ * p.d;
    const T clearance = length_squared(place) - reach * reach;
    from_start = from_start || lift_.sign(clearance) <= 0;
    const T closing = dot(place, motion_);
    if (from_start || lift_.sign(closing) <= 0) return;
    const T speed = length_squared(motion_);
    const T rest = speed * reach * reach - square(cross(place, motion_).y);
    if (lift_.sign(rest) < 0) return;
    const root<T> t{closing, -T{number::one{}}, rest, speed * p.d};
    if (lift_.sign(t.a - t.d, t.b, t.c) > 0) return;
    if (lift_.sign(radius_) > 0) {
      offer({t,
             point_at(p.a, p.d),
             {motion_ * closing - place * speed, -motion_, rest, speed * reach}});
    } else if (!target_->sides(motion_, p, p)[1]) {
      // A point meets this corner head on. At any other, an edge has the most opposed normal.
      offer({t, point_at(p.a, p.d), {{}, -motion_, speed, speed}});
    }
  }

  /// No corner lies past the edge along n.
  GRAZE_NOINLINE void try_edge(const stroke<T>& edge, const V& n) {
    const T size = length_squared(n);
    const T height = -dot(n, edge.from.a);
    const T reach = radius_ * edge.from.d;
    enclosed_ = enclosed_ && lift_.sign(height) < 0;
    const V along = flattened(edge.step);
    const T lead = -dot(along, edge.from.a);
    if (lift_.sign(height, -reach, size) <= 0) {
      from_start = from_start || (lift_.sign(height, reach, size) >= 0 && lift_.sign(lead) >= 0 &&
                                  lift_.sign(lead - size) <= 0);
      return;
    }
    const root<T> t{height, -reach, size, -dot(n, motion_) * edge.from.d};
    if (lift_.sign(t.d) <= 0 || lift_.sign(t.a - t.d, t.b, t.c) > 0) return;
    const T drift = dot(along, motion_) * edge.from.d;
    const root<T> part{lead * t.d + drift * t.a, drift * t.b, size, size * t.d};
    if (is_fraction(lift_, part)) offer({t, edge.at(part), {{}, n, size, size}});
  }

  GRAZE_NOINLINE void offer(const touch<T>& found) {
    const int lateness = first ? order(lift_, found.t, first->t) : -1;
    if (lateness < 0) first = found;
    if (lateness != 0) return;
    if (order(lift_, found.point[1], first->point[1]) < 0) first->point = found.point;
    if (order(lift_, found.normal.along(motion_), first->normal.along(motion_)) < 0)
      first->normal = found.normal;
  }

  Lift lift_;
  const shadow<Lift, T>* target_;
  V motion_;
  T radius_;
  /// The centre starts behind every edge so far.
  bool enclosed_ = false;
};

}  // namespace GRAZE_PER_TARGET::detail::cuts
