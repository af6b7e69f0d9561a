#pragma once

#include <graze/query/convex/body.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>
#include <graze/shape/obb.hpp>

#include <array>
#include <concepts>
#include <cstddef>

namespace graze {

/// Which world bound of an instance to compute.
enum class bound_fit : unsigned char {
  /// From a ball round the model, so that its size does not depend on the rotation.
  quick,
  /// From the corners of the model box.
  tight,
};

/// A mesh that is scaled along its own axes, then turned, then moved. A component of the scale may
/// be negative or zero. Queries see the exact result: no vertex is rounded.
///
/// It has a model box of its own, which starts as the mesh's. Every world bound holds that box as
/// it is now, and queries on the triangles never read it.
template <Scalar S, Dimension D>
class mesh_instance {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = mesh_instance<T, D>;
  static constexpr const char* name = "mesh_instance";
  static constexpr bool has_fixed_pieces = D::size == 3;

  explicit mesh_instance(const triangle_mesh<S, D>& mesh, const graze::pose<S, D>& pose = {},
                         const V& scale = detail::make_vec<D>([](std::size_t) { return S{1}; }))
      : mesh_(mesh), model_(mesh, mesh.model_box()) {
    detail::require_finite(scale);
    place(pose, scale);
  }

  static result<mesh_instance> try_make(const triangle_mesh<S, D>& mesh,
                                        const graze::pose<S, D>& pose, const V& scale) {
    if (!is_finite(scale)) return errc::not_finite;
    return mesh_instance{mesh, pose, scale};
  }

  static result<mesh_instance> try_make(const triangle_mesh<S, D>& mesh,
                                        const graze::pose<S, D>& pose, const V& scale,
                                        const aabb<S, D>& model_box) {
    if (!is_finite(scale)) return errc::not_finite;
    mesh_instance out{mesh, pose, scale};
    out.set_model_box(model_box);
    return out;
  }

  static constexpr auto fields() {
    return detail::field_list(
        field{"mesh", &mesh_instance::mesh}, detail::place("pose", &mesh_instance::pose),
        field{"scale", &mesh_instance::scale}, field{"model_box", &mesh_instance::model_box});
  }

  [[nodiscard]] const triangle_mesh<S, D>& mesh() const { return mesh_; }
  [[nodiscard]] const graze::pose<S, D>& pose() const { return placement_.frame; }
  [[nodiscard]] const V& scale() const { return placement_.scale; }
  [[nodiscard]] const aabb<S, D>& model_box() const { return model_.live; }
  [[nodiscard]] bool is_closed() const
    requires(D::size == 3)
  {
    return mesh_.is_closed();
  }

  /// Also resets the model box.
  void set_mesh(const triangle_mesh<S, D>& mesh) {
    mesh_ = mesh;
    reset_model_box();
    place(pose(), scale());
  }

  /// As for a mesh, on the instance's own copy. It also resets the model box.
  /// The first edit after a copy duplicates the storage. Errors: `wrong_count`, `not_finite`.
  template <PointRange R>
    requires std::same_as<detail::item_of<R>, V>
  result<aabb<S, D>> try_set_vertices(R&& vertices) {
    const auto found = mesh_.try_set_vertices(vertices);
    if (found) set_mesh(mesh_);
    return found;
  }
  template <PointRange R>
    requires std::same_as<detail::item_of<R>, V>
  void set_vertices(R&& vertices) {
    static_cast<void>(try_set_vertices(vertices).value());
  }

  void set_pose(const graze::pose<S, D>& pose) { place(pose, scale()); }

  /// Returns the scale, or `not_finite`.
  result<V> try_set_scale(const V& scale) {
    if (!is_finite(scale)) return errc::not_finite;
    place(pose(), scale);
    return scale;
  }
  void set_scale(const V& scale) { static_cast<void>(try_set_scale(scale).value()); }

  void set_model_box(const aabb<S, D>& live) { model_ = {mesh_, live}; }
  void reset_model_box() { set_model_box(mesh_.model_box()); }

  /// Sets the model box to that of changed vertices, with the mesh's margin, and returns it. The
  /// triangles stay as they are.
  template <PointRange R>
    requires std::same_as<detail::item_of<R>, V>
  result<aabb<S, D>> try_recompute_model_box(R&& vertices) {
    const auto found = try_bounds_of(vertices, mesh_.options().margin);
    if (found) set_model_box(*found);
    return found;
  }
  template <PointRange R>
    requires std::same_as<detail::item_of<R>, V>
  aabb<S, D> recompute_model_box(R&& vertices) {
    return try_recompute_model_box(vertices).value();
  }

  /// The model box under the scale and pose. Its half extents make up for the rounding of its
  /// centre, and are never zero. The error is `out_of_range`.
  result<obb<S, D>> try_world_obb() const {
    const auto center = world_center();
    if (center.saturated) return errc::out_of_range;
    auto half = detail::measure_vec<S>([&](auto lift) { return reach_from(lift, center.value); },
                                       rounding::up);
    if (half.saturated) return errc::out_of_range;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (detail::sign(half.value[k]) == 0) half.value[k] = scalar_policy<S>::spacing(S{0});
    }
    return obb<S, D>::try_make(center.value, pose().rotation(), half.value);
  }
  [[nodiscard]] obb<S, D> world_obb() const { return try_world_obb().value(); }

  /// Rounded outward, and clipped to the range.
  [[nodiscard]] aabb<S, D> world_box(bound_fit fit = bound_fit::tight) const {
    if (fit == bound_fit::tight) return box_round(model_.live);
    if (!model_.round) return box_round(model_.all);
    const V radius = detail::make_vec<D>([&](std::size_t) { return model_.round->radius(); });
    return detail::box_between<S, D>([&](auto lift, bool low) {
      const auto center = in_world(lift, lift(model_.round->center()));
      const auto reach = lift(radius) * (abs(lift(largest_scale())) * center.d);
      return detail::over(center.a + negated_if(low, reach), center.d);
    });
  }

  /// The error is `out_of_range`.
  result<ball<S, D>> try_world_ball(bound_fit fit = bound_fit::tight) const {
    if (fit == bound_fit::quick) return quick_ball();
    const auto center = world_center();
    return ball_at(center, [&](auto lift) {
      const auto half = reach_from(lift, center.value);
      return number::surd{number::zero{}, lift.unit(S{1}), length_squared(half.a), half.d};
    });
  }
  [[nodiscard]] ball<S, D> world_ball(bound_fit fit = bound_fit::tight) const {
    return try_world_ball(fit).value();
  }

  /// What `bounds` gives: the tight world box, grown if need be to hold every vertex.
  [[nodiscard]] aabb<S, D> box() const { return box_round(merge(model_.live, mesh_.vertex_box())); }

  [[nodiscard]] detail::mesh_view<S, D> surface() const {
    return {mesh_.surface().geometry, &placement_};
  }

  template <std::predicate<const detail::core<S, D>&> Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    return detail::any_piece_of(surface(), wanted, test);
  }

  /// For a shape that penetrates no triangle: whether it reaches the interior along their seams.
  [[nodiscard]] bool is_entered_by(const detail::core<S, D>& shape) const
    requires(D::size == 2)
  {
    return detail::mesh_interior<S>{surface(), shape}.is_entered();
  }

 private:
  /// The ball can only be made together with the box, so it cannot fall behind.
  struct model {
    aabb<S, D> live;
    aabb<S, D> all;
    result<ball<S, D>> round;

    model(const triangle_mesh<S, D>& mesh, const aabb<S, D>& own)
        : live(own), all(merge(own, mesh.box())), round(try_any_rotation_ball(all)) {}
  };

  void place(const graze::pose<S, D>& frame, const V& factor) {
    placement_ = {frame, factor, mesh_.surface().frame().placed(frame, factor)};
  }

  /// The component that is largest in size.
  [[nodiscard]] const S& largest_scale() const {
    return scale()[detail::decide<S>([&](auto lift) {
      const auto size = abs(lift(scale()));
      std::size_t best = 0;
      for (std::size_t k = 1; k < D::size; ++k) {
        if (lift.sign(size[k] - size[best]) > 0) best = k;
      }
      return best;
    })];
  }

  [[nodiscard]] auto in_world(auto lift, const auto& p) const {
    const auto turn = detail::turn_of(lift, pose().rotation());
    return detail::over(
        turn * detail::stretched_by(lift(scale()), p) + lift(pose().position()) * turn.norm,
        turn.norm);
  }

  [[nodiscard]] auto center_of(auto lift, const aabb<S, D>& of) const {
    return in_world(lift, scaled<-1>(lift(of.min()) + lift(of.max())));
  }

  [[nodiscard]] auto half_of(auto lift, const aabb<S, D>& of) const {
    return scaled<-1>(detail::stretched_by(abs(lift(scale())), lift.offset(of.min(), of.max())));
  }

  [[nodiscard]] measured<V> world_center() const {
    return detail::measure_vec<S>([&](auto lift) { return center_of(lift, model_.live); });
  }

  /// How far the model box reaches from a world point, along each of its own axes.
  [[nodiscard]] auto reach_from(auto lift, const V& center) const {
    const auto turn = detail::turn_of(lift, pose().rotation());
    const auto from = turn.back(lift.offset(pose().position(), center));
    const auto to = [&](const V& corner) {
      return detail::stretched_by(lift(scale()), lift(corner)) * turn.norm - from;
    };
    return detail::over(detail::further_of(to(model_.live.min()), to(model_.live.max())),
                        turn.norm);
  }

  [[nodiscard]] aabb<S, D> box_round(const aabb<S, D>& of) const {
    return detail::box_between<S, D>([&](auto lift, bool low) {
      const auto turn = detail::turn_of(lift, pose().rotation());
      const auto half = half_of(lift, of);
      number::column<decltype(dot(abs(turn.rows[0]), half)), D::size> reach{};
      for (std::size_t k = 0; k < D::size; ++k) reach[k] = dot(abs(turn.rows[k]), half);
      return detail::over(center_of(lift, of).a + negated_if(low, reach), turn.norm);
    });
  }

  [[nodiscard]] result<ball<S, D>> quick_ball() const {
    if (!model_.round) return model_.round;
    const auto exact_center = [&](auto lift) {
      return in_world(lift, lift(model_.round->center()));
    };
    const auto center = detail::measure_vec<S>(exact_center);
    return ball_at(center, [&](auto lift) {
      const auto p = exact_center(lift);
      return number::surd{lift(model_.round->radius()) * abs(lift(largest_scale())) * p.d,
                          lift.unit(S{1}), length_squared(p.a - lift(center.value) * p.d), p.d};
    });
  }

  template <class F>
  static result<ball<S, D>> ball_at(const measured<V>& center, const F& formula) {
    const measured<S> radius = detail::measure<S>(formula, rounding::up);
    if (center.saturated || radius.saturated) return errc::out_of_range;
    return ball<S, D>::try_make(center.value, radius.value);
  }

  triangle_mesh<S, D> mesh_;
  model model_;
  detail::mesh_placement<S, D> placement_;
};

}  // namespace graze
