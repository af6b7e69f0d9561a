// The part of a shape that lies furthest along a normal.
#pragma once

#include <graze/query/curved/way.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// from + s·step, for s from 0 to 1, unless it goes on past an end.
template <Measuring T>
struct stroke {
  triple<T> from{};
  triple<T> step{};
  bool has_start = true;
  bool has_end = true;

  [[nodiscard]] triple<T> at(const T& s) const { return from + step * s; }

  [[nodiscard]] GRAZE_NOINLINE triple<T> nearest(const triple<T>& p, const T& one) const {
    T s = dot(p - from, step) / dot(step, step);
    if (has_start) s = most(s, T{});
    return at(has_end ? least(s, one) : s);
  }
};

/// Some of a straight B's vertices and directions that lie in one plane. The first is a vertex.
struct polygon {
  struct side {
    link edge;
    /// The polygon lies to the left of it, as seen against the normal that it was bounded with.
    bool is_left = false;
  };

  arena_vector<int> members{};
  arena_vector<side> sides{};

  [[nodiscard]] bool has(int i) const { return std::ranges::find(members, i) != members.end(); }

  /// Finds the sides, given a normal. It finds none if the members lie on one line.
  template <Measuring T>
  GRAZE_NOINLINE void bound(const view<T>& seen, const triple<T>& n) {
    const triple<coarse> rough = roughly(n).at;
    std::size_t axis = abs(rough.x) < abs(rough.y) ? 1 : 0;
    if (abs(rough[axis]) < abs(rough.z)) axis = 2;
    sides = seen.template list_of<side>();
    if (!seen.approx->b().has_lines) bound(*seen.approx, axis, seen.sign(n[axis]));
  }

 private:
  GRAZE_NOINLINE void bound(const approximate_pair& approx, std::size_t axis, int facing) {
    const auto turn = [&](const auto& p, const auto& q) { return cross(p, q)[axis]; };
    sides.reserve(members.size());
    for (const int i : members) {
      if (i < 0) continue;
      approx.pair->for_each_neighbour(i, [&](int j) {
        if (j > i || !has(j)) return;
        bool left = false, right = false;
        const auto note = [&](int k) {
          if (k == i || k == j || (left && right) || !has(k)) return;
          const int found = sign_among(approx, turn, link{i, j}, link{i, k}) * facing;
          left = left || found > 0;
          right = right || found < 0;
        };
        // A hull's links cross its facets, and a vertex's neighbours span the angle there.
        if (approx.b().hull != nullptr) approx.pair->for_each_neighbour(i, note);
        if (!left && !right) std::ranges::for_each(members, note);
        if (left != right) sides.push_back({{i, j}, left});
      });
    }
  }
};

template <Measuring T>
struct face {
  using V = triple<T>;
  enum kinds : unsigned char { vertex, rim_point, line, disc, flat };

  kinds kind = vertex;
  /// A point or a disc's centre is its `from`.
  stroke<T> place{};
  /// On a cylinder or cone: the end that it is at, or -1; and unless it is a disc or the apex, the
  /// unit vector from the axis toward it.
  int end = -1;
  V outward{};
  /// On a straight shape.
  polygon corners{};

  face(const view<T>& seen, int side, const way<T>& out) {
    if (seen[side].kind == form::straight) {
      read_straight(seen, out);
    } else {
      read_curved(seen, seen[side], negated_if(side == 1, out.normal), out.by_side(side).kind);
    }
  }

  [[nodiscard]] bool is_point() const { return kind <= rim_point; }

 private:
  GRAZE_NOINLINE void read_curved(const view<T>& seen, const measured_solid<T>& own, const V& n,
                                  feature::kinds by) {
    const V aside = by == feature::cap ? V{} : radial(n, own.axis);
    const T along = dot(n, own.axis);
    if (seen.is_null(aside)) {
      end = seen.sign(along) > 0 ? 1 : 0;
      kind = own.is_cone() && end == 1 ? vertex : disc;
      place.from = own.end(end);
      return;
    }
    outward = by != feature::side ? direction_of(aside) : aside * (seen.one / own.run);
    const auto slope = [&] {
      return own.is_cone() ? along * own.run - dot(aside, outward) * own.rise : along;
    };
    const int upward = by == feature::side ? 0 : seen.sign(slope());
    const V rim = outward * own.disc;
    end = upward == 0 ? -1 : upward > 0 ? 1 : 0;
    kind = upward == 0 ? line : upward > 0 && own.is_cone() ? vertex : rim_point;
    place.from = kind == vertex ? own.ends[1] : own.end(upward > 0 ? 1 : 0) + rim;
    if (kind == line) place.step = own.is_cone() ? own.line - rim : own.line;
  }

  GRAZE_NOINLINE void read_straight(const view<T>& seen, const way<T>& out) {
    arena_vector<int>& members = corners.members = seen.template list_of<int>();
    members.reserve(8);
    out.for_each_low(seen, [&](int i) {
      const int level = members.empty() ? 0 : out.level(seen, {members[0], i});
      if (level < 0) members.clear();
      if (level <= 0) members.push_back(i);
    });
    if (members.empty()) members.push_back(0);
    for (int k = 0; k < seen.approx->b().directions; ++k) {
      if (out.level(seen, {0, direction_id(k)}) == 0) members.push_back(direction_id(k));
    }
    place.from = seen.vertex(1, members[0]);
    if (members.size() == 1 || seen.in_doubt()) return;
    if (members.size() > 2) corners.bound(seen, out.normal);
    if (!corners.sides.empty() || seen.approx->b().has_lines) {
      kind = flat;
    } else {
      read_line(seen);
    }
  }

  /// For members that lie on one line.
  GRAZE_NOINLINE void read_line(const view<T>& seen) {
    const auto along = [&](const link& p, const link& q) {
      return sign_among(*seen.approx, dot_product, p, q);
    };
    const arena_vector<int>& members = corners.members;
    int first = members[0], last = first;
    std::optional<link> guide;
    for (const int i : members) {
      const link own{members[0], i};
      if (!guide && has_length(*seen.approx, own)) guide = own;
      if (!guide) continue;
      if (i < 0) {
        (along(own, *guide) > 0 ? place.has_end : place.has_start) = false;
      } else if (i == guide->to || along(link{last, i}, *guide) > 0) {
        last = i;
      } else if (along(link{first, i}, *guide) < 0) {
        first = i;
      }
    }
    if (!guide) return;
    kind = line;
    place.from = seen.vertex(1, first);
    place.step = seen.edge(first, guide->to < 0 ? guide->to : last);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
