// A 2D mesh's interior is more than its triangles': it also has the seams between them, and the
// corners that they surround. Only a shape with no interior can get there and penetrate no
// triangle.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/query/convex/pair.hpp>
#include <graze/query/convex/solid.hpp>
#include <graze/scene/mesh/edges.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
class mesh_interior {
  using V = vec<S, d2>;
  using piece = core<S, d2>;
  using edge = mesh_edge<S, d2>;

 public:
  /// The shape must outlive it.
  mesh_interior(const mesh_view<S, d2>& mesh, const piece& shape) : mesh_(mesh), shape_(&shape) {}

  /// For a shape that penetrates no triangle.
  [[nodiscard]] GRAZE_NOINLINE bool is_entered() const {
    if (is_solid(*shape_)) return false;
    const auto node_test = mesh_.beam_of(as_window(core_bounds(*shape_)));
    const auto is_reached = [&](std::uint32_t, const edge& seam) {
      return reach_past(seam.low, seam.high) > 0 && reach_past(seam.high, seam.low) > 0;
    };
    return is_point() ? is_surrounded(node_test) : any_seam(node_test, {}, is_reached);
  }

  /// Whether `test(index, gate)` holds where the shape would run into a seam of that triangle. A
  /// gate is a piece that stands for the mesh on that one way only.
  template <class Test>
  bool any_gate(const beam<2>& node_test, const motion_of<S, d2>& way, const Test& test) const {
    if (compare(way.from, way.to) == 0 || is_solid(*shape_)) return false;
    return any_seam(node_test, way, [&](std::uint32_t index, const edge& seam) {
      const bool rising = heading(seam, way) > 0;
      const V& start = rising ? seam.low : seam.high;
      const V& end = rising ? seam.high : seam.low;
      return reach_past(start, end) <= 0 && test(index, gate_at(start, end));
    });
  }

 private:
  static int turn(const V& a, const V& b, const V& c) {
    return decide<S>(
        [&](auto lift) { return lift.sign(cross(lift.offset(a, b), lift.offset(a, c))); });
  }

  /// `f(lift, the shape's body, the body of the segment from a to b)`
  template <class F>
  [[nodiscard]] GRAZE_NOINLINE auto with_segment(const V& a, const V& b, const F& f) const {
    const piece line = mesh_.placed({a, b}, 2);
    const V origin = shape_->origin();
    return search<S>([&](auto lift) {
      using lifted = body<decltype(lift), d2>;
      return f(lift, lifted{lift, *shape_, origin}, lifted{lift, line, origin});
    });
  }

  /// The sign of how far the shape reaches past a: toward b, or else to the left of that.
  [[nodiscard]] int reach_past(const V& a, const V& b, bool leftward = false) const {
    return with_segment(a, b, [&](auto lift, const auto& points, const auto& line) {
      const auto step = line.edge(0, 1).a;
      using direction = decltype(perpendicular(step));
      int cursor = 0;
      return overhang(lift, points, radius_of(lift, *shape_),
                      leftward ? perpendicular(step) : number::widened<direction>(step),
                      line.position(0), cursor);
    });
  }

  /// 1 or -1 for a motion along the edge or against it, 0 for none, and 2 for any other.
  [[nodiscard]] int heading(const edge& own, const motion_of<S, d2>& way) const {
    return with_segment(own.low, own.high, [&](auto lift, const auto&, const auto& line) {
      const auto step = line.edge(0, 1).a;
      const auto motion = lift.offset(way.from, way.to);
      return lift.sign(cross(step, motion)) != 0 ? 2 : lift.sign(dot(step, motion));
    });
  }

  /// Whether `test(index, seam)` holds for a stretch with area on both sides, on whose line the
  /// shape lies and stays.
  template <class Test>
  bool any_seam(const beam<2>& node_test, const motion_of<S, d2>& way, const Test& test) const {
    return mesh_.tree().in_order(node_test, [&](std::uint32_t index) {
      if (!has_area(mesh_.piece(index))) return false;
      const auto corners = mesh_.corners(index);
      for (std::size_t k = 0; k < 3; ++k) {
        const edge own = edge::of(corners, k);
        if (heading(own, way) == 2 || reach_past(own.low, own.high, true) != 0 ||
            reach_past(own.high, own.low, true) != 0) {
          continue;
        }
        const int side = turn(own.low, own.high, corners[(k + 2) % 3]);
        const auto is_seam = [&](std::uint32_t other, std::size_t j, const edge& shared) {
          return turn(own.low, own.high, mesh_.corners(other)[(j + 2) % 3]) == -side &&
                 test(index, shared);
        };
        if (any_edge_along(mesh_, own, is_seam)) return true;
      }
      return false;
    });
  }

  /// A triangle that the way from p to q enters at p. Where the mesh is flat there or has a peak,
  /// so has the gate, which gives it the mesh's normals.
  [[nodiscard]] GRAZE_NOINLINE piece gate_at(const V& p, const V& q) const {
    std::optional<V> left;
    std::optional<V> right;
    any_edge_along(mesh_, edge{p, p}, [&](std::uint32_t index, std::size_t, const edge&) {
      if (!has_area(mesh_.piece(index))) return false;
      for (const V& corner : mesh_.corners(index)) {
        const int side = turn(p, q, corner);
        auto& widest = side > 0 ? left : right;
        if (side != 0 && (!widest || turn(p, *widest, corner) == side)) widest = corner;
      }
      return false;
    });
    const V a = left.value_or(q);
    const V b = right.value_or(q);
    if (const int bend = turn(p, b, a); bend >= 0) return mesh_.placed({bend > 0 ? p : q, a, b});
    if (compare(p.y, q.y) == 0) return mesh_.placed({p, V{q.x, a.y}, V{q.x, b.y}});
    if (compare(p.x, q.x) == 0) return mesh_.placed({p, V{a.x, q.y}, V{b.x, q.y}});
    return mesh_.placed({p, V{q.x, p.y}, V{p.x, q.y}});
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_point() const {
    const V origin = shape_->origin();
    return search<S>([&](auto lift) {
      const body<decltype(lift), d2> points{lift, *shape_, origin};
      for (int i = -shape_->direction_count; i < all_vertices(*shape_); ++i) {
        if (lift.sign(length_squared(points.edge(0, i).a)) != 0) return false;
      }
      return true;
    });
  }

  /// A triangle with area that holds the point, counter-clockwise in the world.
  struct wedge {
    std::array<V, 3> corners;
    /// For each edge, whether the point is on it.
    std::array<bool, 3> tight{};
  };

  [[nodiscard]] GRAZE_NOINLINE std::optional<wedge> wedge_of(std::uint32_t index) const {
    if (!has_area(mesh_.piece(index))) return std::nullopt;
    wedge out{mesh_.corners(index)};
    auto& c = out.corners;
    if (turn(c[0], c[1], c[2]) * handedness() < 0) std::swap(c[1], c[2]);
    for (std::size_t k = 0; k < 3; ++k) {
      const int side = reach_past(c[k], c[(k + 1) % 3], true);
      if (side < 0) return std::nullopt;
      out.tight[k] = side == 0;
    }
    return out;
  }

  [[nodiscard]] int handedness() const {
    if (mesh_.placement == nullptr) return 1;
    return sign(mesh_.placement->scale.x) * sign(mesh_.placement->scale.y);
  }

  /// Whether the wedge has the directions just counter-clockwise of that from a to b.
  [[nodiscard]] GRAZE_NOINLINE bool carries_on(const wedge& next, const V& a, const V& b) const {
    return decide<S>([&](auto lift) {
      const auto way = lift.offset(a, b);
      for (std::size_t k = 0; k < 3; ++k) {
        if (!next.tight[k]) continue;
        const auto side = lift.offset(next.corners[k], next.corners[(k + 1) % 3]);
        const int across = lift.sign(cross(side, way)) * handedness();
        if ((across != 0 ? across : lift.sign(dot(side, way))) < 0) return false;
      }
      return true;
    });
  }

  /// The wedges at a point go all round if, wherever one ends, another carries on.
  [[nodiscard]] bool is_surrounded(const beam<2>& node_test) const {
    const auto any_wedge = [&](const auto& test) {
      return mesh_.tree().walk(node_test, 1.0, [&](std::uint32_t index) {
        const auto found = wedge_of(index);
        return found && test(*found);
      });
    };
    bool touched = false;
    const bool has_gap = any_wedge([&](const wedge& own) {
      touched = true;
      for (std::size_t k = 0; k < 3; ++k) {
        const auto follows = [&](const wedge& next) {
          return carries_on(next, own.corners[(k + 1) % 3], own.corners[k]);
        };
        if (own.tight[k] && !any_wedge(follows)) return true;
      }
      return false;
    });
    return touched && !has_gap;
  }

  mesh_view<S, d2> mesh_;
  const piece* shape_;
};

/// A mesh's `any_piece`.
template <Scalar S, Dimension D, class Test>
bool any_piece_of(const mesh_view<S, D>& mesh, const probe<S, D>& wanted, const Test& test) {
  if (mesh.any_triangle(wanted, test)) return true;
  if constexpr (D::size == 2) {
    if (wanted.visitor == nullptr) return false;
    return mesh_interior<S>{mesh, *wanted.visitor}.any_gate(
        mesh.beam_of(wanted.window), {wanted.from, wanted.to},
        [&](std::uint32_t index, const core<S, D>& gate) -> bool {
          wanted.name_part(index);
          return wanted.offer_gate(gate, test);
        });
  } else {
    return false;
  }
}

}  // namespace GRAZE_PER_TARGET::detail
