// Each operation once, on input so small that every scalar, `plain` too, gets the true answer.
#pragma once

#include <graze/linear/cast.hpp>
#include <graze/linear/rotation_forms.hpp>
#include <graze/shape/aabb_operations.hpp>
#include <graze/shape/camera.hpp>
#include <graze/shape/capsule.hpp>
#include <graze/shape/centered_capsule.hpp>
#include <graze/shape/enclosing_ball.hpp>
#include <graze/shape/expanded.hpp>
#include <graze/shape/obb.hpp>
#include <graze/shape/point.hpp>
#include <graze/shape/prism.hpp>
#include <graze/shape/ray.hpp>
#include <graze/shape/segment.hpp>
#include <graze/shape/triangle_measures.hpp>

#include <array>
#include <functional>
#include <stdexcept>

namespace graze::shape_tests {

/// Also stops a constant evaluation.
constexpr void check(bool holds, const char* what) {
  if (!holds) throw std::logic_error{what};
}

template <Scalar S, Dimension D>
struct tour {
  using V = vec<S, D>;
  using R = rotation<S, D>;

  static constexpr V at(int x, int y) { return {S(x), S(y)}; }
  static constexpr V all(int x) {
    return detail::make_vec<D>([&](std::size_t) { return S(x); });
  }

  static constexpr R quarter_turn() {
    typename R::component_array parts{};
    parts.front() = parts.back() = S{1};
    return R::try_from_components(parts).value();
  }

  static constexpr bool frames() {
    const pose<S, D> frame{at(1, 2), quarter_turn()};
    check(quarter_turn().apply(at(1, 0)) == at(0, 1), "rotation::apply");
    check((frame * frame).apply(at(1, 0)) == at(-2, 3), "compose");
    check(frame.inverse().apply(at(1, 3)) == at(1, 0), "pose::inverse");
    const pose<S, D> half_turn = frame * frame;
    check(pose_from_matrix(to_matrix(half_turn)) == half_turn, "matrices");
    if constexpr (D::size == 2) {
      check(rotation_from_angle(S{0}) == R{}, "rotation_from_angle");
    } else {
      check(rotation_from_axis_angle(at(3, 4), S{0}) == R{}, "rotation_from_axis_angle");
    }
    const anchor<S, D> p{frame, at(1, 0)};
    check(p.point() == at(1, 3) && p.in_frame({}).local() == at(1, 3), "anchor");
    check(offset_between(p, anchor<S, D>{}).value == at(-1, -3), "offset_between");
    check(scalar_cast<S>(scalar_cast<fixed32>(p)) == p, "scalar_cast of an anchor");
    return true;
  }

  static constexpr bool boxes_and_balls() {
    const auto box = aabb<S, D>::from_center_and_size(V{}, all(4));
    check(box.size() == all(4) && box.half_extents().value == all(2), "aabb sizes");
    check(intersection(box, expand(box, S{1})) == box, "expand");
    check(merge(box, all(3)).max() == all(3), "merge");
    check(project_to_surface(at(0, 1), box) == at(0, 2), "project_to_surface");
    const ball<S, D> left{at(-2, 0), S{-1}};
    check(merge(left, translated(left, at(4, 0))) == ball<S, D>{V{}, S{3}}, "merge of balls");
    const obb<S, D> turned{at(1, 2), quarter_turn(), all(1)};
    check(turned.to_world(turned.local_support(all(1))) == at(1, 2) + all(1), "obb");
    return true;
  }

  static constexpr bool lines_and_planes() {
    const segment<S, D> line{V{}, at(3, 4)};
    check(line.length().value == S{5} && line.point_at(S{2}) == at(6, 8), "segment");
    check(ray<S, D>{at(1, 1), at(2, 0)}.point_at(S{3}) == at(7, 1), "ray");
    const triangle<S, D> t{V{}, at(3, 0), at(0, 6)};
    check(area(t).value == S{9} && centroid(t) == at(1, 2), "triangle");
    check(barycentric(t, at(3, 6)) == std::array{S{-1}, S{1}, S{1}}, "barycentric");
    check(plane<S, D>{V{}, at(3, 4)}.signed_distance(at(3, 4)).value == S{5}, "plane");
    const centered_capsule<S, D> pill{V{}, quarter_turn(), S{4}, S{1}};
    check(pill.ends()[1].point() == at(-2, 0), "centered_capsule");
    if constexpr (D::size == 3) {
      check(normal(t).z == S{1} && contains_projection(t, all(1)), "normal");
      check(perspective_frustum(pose<S, D>{}, S{1}, S{1}, S{1}, S{2}).is_bounded(), "camera");
      check(!orthographic_frustum(pose<S, D>{}, {S{1}, S{1}}, S{1}, {}).is_bounded(), "camera");
    } else {
      check(perspective_frustum(pose<S, D>{}, S{1}, S{1}, S{2}).is_bounded(), "camera");
      check(!orthographic_frustum(pose<S, D>{}, S{1}, S{1}, {}).is_bounded(), "camera");
    }
    const auto cube = frustum_from_matrix(to_matrix(pose<S, D>{}), clip_depth::zero_to_one);
    check(cube.is_bounded() && translated(cube, at(1, 2)).frame().position() == at(1, 2), "matrix");
    return true;
  }

  static constexpr bool wrappers() {
    const std::array loop{V{}, at(2, 0), at(0, 2)};
    const expanded soft{convex_view<S, D>{loop}, S{1}};
    check(translated(soft, at(1, 2)).shape().position() == at(1, 2), "translated view");
    const posed placed{at(1, 2), quarter_turn(), capsule<S, D>{V{}, at(1, 0), S{1}}};
    check(scalar_cast<S>(scalar_cast<fixed32>(placed)) == placed, "scalar_cast");
    return true;
  }

  static constexpr bool without_allocation() {
    return frames() && boxes_and_balls() && lines_and_planes() && wrappers();
  }

  static bool with_allocation() {
    const std::array points{at(2, 0), at(0, 1), at(-2, 0), V{}, at(0, -1)};
    check(enclosing_ball(points) == ball<S, D>{V{}, S{2}}, "enclosing_ball");
    const auto hull = convex_hull(points);
    check(hull.points().size() == 4, "convex_hull");
    const auto back = translated(translated(hull, at(1, 2)), at(-1, -2));
    const std::hash<convex<S, D>> hash;
    check(back == hull && hash(back) == hash(hull), "hash");
    if constexpr (D::size == 2) {
      check(translated(prism{hull, S{2}, S{1}}, {S{0}, S{1}, S{0}}).top() == S{3}, "prism");
    }
    return true;
  }

  static bool everything() { return without_allocation() && with_allocation(); }
};

}  // namespace graze::shape_tests
