// Whether a convex shape reaches the inside of a closed mesh, and not just its triangles.
//
// It asks the parity of symbolic points of the shape. Such a point is p + δ(q - p) + δ²(r - p)…,
// for a few leading points and then all the shape's vertices and directions. An affine function has
// there the first of its signs at p, q, r… that is not zero.
//
// With no leading points that is an inner point of the shape, which speaks for all of a shape that
// has an interior and penetrates no triangle. A thin shape can also pass through an edge or a
// vertex. The part of it that is inside then has a corner on a triangle whose plane it straddles: a
// vertex of either, or where an edge of the shape cuts that plane. So those lead in turn.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/convex/cast.hpp>
#include <graze/query/convex/solid.hpp>
#include <graze/query/intersects.hpp>
#include <graze/scene/mesh/parity.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
class mesh_inside {
  using V = vec<S, d3>;
  using piece = core<S, d3>;

 public:
  /// With a motion, it stands for all that the shape passes. The shape must outlive it.
  mesh_inside(const mesh_view<S, d3>& mesh, const piece& shape, const motion_of<S, d3>& motion = {})
      : mesh_(mesh),
        shape_(&shape),
        motion_(motion),
        origin_(mesh.placement != nullptr ? mesh.placement->frame.position() : shape.origin()),
        own_count_(all_vertices(shape)),
        count_(compare(motion.from, motion.to) == 0 ? own_count_ : 2 * own_count_) {}

  /// Whether its first inner point is inside, and on no triangle.
  [[nodiscard]] bool holds_inner_point() const { return is_inside({}); }

  /// For a shape with no interior: whether a part of it that is inside has a corner on a triangle.
  [[nodiscard]] GRAZE_NOINLINE bool passes_through(std::uint32_t index) const {
    return straddles(index) &&
           any_corner_on(index, [&](const mark& p) { return borders_inside(index, p); });
  }

  /// For a moving one: `visit(feature)` for each such corner. The shape has got in by the time that
  /// it first touches the feature, and for the earliest corner it gets in just then. The feature is
  /// the triangle's vertex if the corner is there, since the shape may graze the rest sooner.
  /// `is_facing` says whether the triangle faces the motion, or else lies along it.
  template <class Visit>
  void for_each_entry(std::uint32_t index, bool is_facing, const Visit& visit) const {
    if (!straddles(index)) return;
    any_corner_on(index, [&](const mark& p) {
      if (p.kind == mark::corner) {
        if (borders_inside(index, p))
          visit(mesh_.placed({mesh_.corners(index)[static_cast<std::size_t>(p.i)]}, 1));
        return false;
      }
      const bool is_at_start = p.i < own_count_ && p.j < own_count_;
      if (!is_at_start && (!is_facing || is_at_vertex(index, p))) return false;
      return borders_inside(index, p) && (visit(mesh_.piece(index)), true);
    });
  }

 private:
  /// A member of the shape, corner i of a triangle, or where its plane cuts from member i, which is
  /// in front, to member j. Directions are members below 0, and moved vertices come last.
  struct mark {
    enum kinds : unsigned char { member, corner, cut } kind = member;
    int i = 0;
    int j = 0;
    std::uint32_t triangle = 0;

    friend bool operator==(const mark&, const mark&) = default;
  };

  /// Points as ratios, in the mesh's axes from the origin. A direction has no weight.
  template <class Lift>
  class space {
   public:
    space(Lift lift, const mesh_inside& owner)
        : lift_(lift), owner_(&owner), points_(lift, *owner.shape_, owner.origin_) {}

    [[nodiscard]] auto turn() const {
      const auto* placed = owner_->mesh_.placement;
      return turn_of(lift_, placed != nullptr ? placed->frame.rotation() : rotation<S, d3>{});
    }

    [[nodiscard]] auto corners(std::uint32_t index) const {
      const auto* placed = owner_->mesh_.placement;
      const auto place = [&](const V& p) {
        using wide = decltype(stretched_by(lift_(p), lift_(p)) + lift_.offset(p, p));
        if (placed == nullptr) return number::widened<wide>(lift_.offset(owner_->origin_, p));
        return number::widened<wide>(stretched_by(lift_(placed->scale), lift_(p)));
      };
      const auto [a, b, c] = owner_->mesh_.corners(index);
      return std::array{place(a), place(b), place(c)};
    }

    static auto normal(const auto& at) { return cross(at[1] - at[0], at[2] - at[0]); }
    static auto height(const auto& at, const auto& p) { return dot(p.a - at[0] * p.d, normal(at)); }

    [[nodiscard]] GRAZE_NOINLINE auto member(int id) const {
      const auto v = points_.position(id < 0 ? 0 : id % owner_->own_count_);
      const auto moved = v.a + lift_.offset(owner_->motion_.from, owner_->motion_.to) * v.d;
      using wide = decltype(moved + points_.edge(0, id).a);
      const wide a = id < 0                    ? number::widened<wide>(points_.edge(0, id).a)
                     : id < owner_->own_count_ ? number::widened<wide>(v.a)
                                               : number::widened<wide>(moved);
      const auto matrix = turn();
      return ratio{matrix.back(a), matrix.norm * (id < 0 ? decltype(v.d){} : v.d)};
    }

    [[nodiscard]] GRAZE_NOINLINE auto point(const mark& p) const {
      const auto cut = [&] {
        const auto at = corners(p.triangle);
        const auto u = member(p.i);
        const auto v = member(p.j);
        const auto rise = height(at, u);
        const auto fall = height(at, v);
        return ratio{v.a * rise - u.a * fall, v.d * rise - u.d * fall};
      };
      using wide = decltype(cut());
      const auto widened = [](const auto& x) {
        return wide{number::widened<decltype(wide::a)>(x.a),
                    number::widened<decltype(wide::d)>(x.d)};
      };
      if (p.kind == mark::member) return widened(member(p.i));
      if (p.kind == mark::cut) return cut();
      return widened(over(corners(p.triangle)[static_cast<std::size_t>(p.i)]));
    }

   private:
    Lift lift_;
    const mesh_inside* owner_;
    body<Lift, d3> points_;
  };

  template <class Test>
  bool any_member(const Test& test) const {
    for (int id = 0; id < count_; ++id) {
      if (test(id)) return true;
    }
    for (int k = 0; k < shape_->direction_count; ++k) {
      if (test(direction_id(k))) return true;
    }
    return false;
  }

  [[nodiscard]] bool straddles(std::uint32_t index) const {
    const auto side = [&](int id) { return side_of(index, {mark::member, id}); };
    return any_member([&](int id) { return side(id) > 0; }) &&
           any_member([&](int id) { return side(id) < 0; });
  }

  /// A part that is inside begins along an edge of the shape, or else beside one of the triangle.
  [[nodiscard]] GRAZE_NOINLINE bool borders_inside(std::uint32_t index, const mark& p) const {
    if (any_member([&](int id) { return is_inside({p, {mark::member, id}}); })) return true;
    const bool is_line = count_ + shape_->direction_count <= 2;
    return !is_line && any_corner_on(index, [&](const mark& q) {
      return p != q && any_member([&](int id) { return is_inside({p, q, {mark::member, id}}); });
    });
  }

  /// Whether `test(mark)` holds for one that lies both in the shape and on the triangle.
  template <class Test>
  bool any_corner_on(std::uint32_t index, const Test& test) const {
    const auto offer = [&](const mark& p) { return is_on(index, p) && test(p); };
    const auto corners = mesh_.corners(index);
    for (int k = 0; k < 3; ++k) {
      const piece tip = mesh_.placed({corners[static_cast<std::size_t>(k)]}, 1);
      const bool is_met =
          count_ == own_count_
              ? cores_meet(*shape_, tip, false)
              : first_meeting<S, d3>({shape_, &tip, motion_}, false, true).has_value();
      if (is_met && test(mark{mark::corner, k, 0, index})) return true;
    }
    return any_member([&](int i) {
      const int side = side_of(index, {mark::member, i});
      if (side == 0) return i >= 0 && offer({mark::member, i});
      return side > 0 && any_member([&](int j) {
               return (i >= 0 || j >= 0) && side_of(index, {mark::member, j}) < 0 &&
                      offer({mark::cut, i, j, index});
             });
    });
  }

  [[nodiscard]] GRAZE_NOINLINE int side_of(std::uint32_t index, const mark& p) const {
    return search<S>([&](auto lift) {
      const space<decltype(lift)> in{lift, *this};
      return lift.sign(in.height(in.corners(index), in.member(p.i)));
    });
  }

  /// For a point in the plane of a triangle. `beside(k, e, axis)` is as for `piercing_side`.
  template <class Lift, class Corners, class Beside>
  static bool is_within(Lift lift, const Corners& at, const Beside& beside) {
    const auto n = space<Lift>::normal(at);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const int facing = lift.sign(n[axis]);
      if (facing == 0) continue;
      for (std::size_t k = 0; k < 3; ++k) {
        if (beside(k, at[(k + 1) % 3] - at[k], axis) == -facing) return false;
      }
      return true;
    }
    return false;
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_on(std::uint32_t index, const mark& p) const {
    return search<S>([&](auto lift) {
      const space<decltype(lift)> in{lift, *this};
      const auto at = in.corners(index);
      const auto x = in.point(p);
      return is_within(lift, at, [&](std::size_t k, const auto& e, std::size_t axis) {
        return lift.sign(cross(at[k] * x.d - x.a, e)[axis]);
      });
    });
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_at_vertex(std::uint32_t index, const mark& p) const {
    return search<S>([&](auto lift) {
      const space<decltype(lift)> in{lift, *this};
      const auto x = in.point(p);
      return std::ranges::any_of(in.corners(index), [&](const auto& at) {
        return every_axis<d3>([&](std::size_t k) { return lift.sign(at[k] * x.d - x.a[k]) == 0; });
      });
    });
  }

  /// For the ray from a point along the mesh's own x.
  template <class Lift, class Ratio>
  [[nodiscard]] GRAZE_NOINLINE beam<3> node_test(Lift lift, const space<Lift>& in,
                                                 const Ratio& p) const {
    const auto turn = in.turn();
    const auto weight = p.d * turn.norm;
    const V start = round_vec(lift, over(turn * p.a + lift(origin_) * weight, weight)).value;
    const S slip = scalar_policy<S>::spacing(start[largest_axis(start)]);
    const std::optional window = expand_clipped(aabb<S, d3>::from_min_max(start, start), slip);
    return {mesh_.frame(), rough_window(mesh_.frame(), window), {1, 0, 0}, true};
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_inside(std::initializer_list<mark> leading) const {
    return search<S>([&](auto lift) {
      const space<decltype(lift)> in{lift, *this};
      const auto first = in.point(leading.size() > 0 ? *leading.begin() : mark{mark::member, 0});
      const auto sign_at = [&](const auto& f) {
        int found = lift.sign(f(first));
        const auto settles = [&](const mark& p) {
          if (found == 0 && !lift.in_doubt()) found = lift.sign(f(in.point(p)));
          return found != 0;
        };
        for (std::size_t i = 1; i < leading.size(); ++i) settles(leading.begin()[i]);
        any_member([&](int id) { return settles({mark::member, id}); });
        return found;
      };
      bool is_odd = false;
      const auto is_on_or_counts = [&](std::uint32_t index) {
        const auto at = in.corners(index);
        const auto beside = [&](std::size_t k, const auto& e, std::size_t axis) {
          return sign_at([&](const auto& x) { return cross(at[k] * x.d - x.a, e)[axis]; });
        };
        const int level = sign_at([&](const auto& x) { return in.height(at, x); });
        if (level == 0) return is_within(lift, at, beside) || lift.in_doubt();
        const int side = piercing_side(
            lift, 0, [&](std::size_t k) { return at[(k + 1) % 3] - at[k]; },
            [&](std::size_t k, const auto& e) { return beside(k, e, 0); });
        is_odd = is_odd != (side == -level);
        return lift.in_doubt();
      };
      const beam<3> along_x = node_test(lift, in, first);
      return !lift.in_doubt() && !mesh_.tree().walk(along_x, no_limit, is_on_or_counts) && is_odd;
    });
  }

  mesh_view<S, d3> mesh_;
  const piece* shape_;
  motion_of<S, d3> motion_;
  V origin_;
  int own_count_;
  int count_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
