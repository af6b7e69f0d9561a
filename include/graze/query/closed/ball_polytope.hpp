// The point of a convex polygon or a hull that is nearest to a ball's centre. As in Box2D's
// `b2CollidePolygonAndCircle`, it is sought on the facet that the centre is furthest above. On a
// hull it may lie elsewhere, and the proposal is then refuted.
#pragma once

#include <graze/query/closed/ball_vertices.hpp>
#include <graze/query/convex/extreme.hpp>
#include <graze/query/convex/unit.hpp>
#include <graze/scalar/short_lift.hpp>
#include <graze/shape/convex_view.hpp>
#include <graze/shape/posed.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <class T>
inline constexpr bool is_polytope = Is<T, convex> || Is<T, convex_view>;

template <class Inner>
inline constexpr bool is_polytope<posed<Inner>> = is_polytope<Inner>;

/// A solid that lists its facets, and so few that trying all is quicker than GJK.
template <Scalar S, Dimension D>
constexpr bool is_small_polytope(const core<S, D>& shape) {
  const bool is_small = D::size == 2
                            ? shape.kind == layout::loop && shape.vertex_count <= 32
                            : shape.kind == layout::hull && shape.links.facets.size() <= 64;
  return is_small && shape.solid && shape.list != nullptr && shape.shift == nullptr &&
         shape.frame_count < 2 && !shape.rounded();
}

struct polytope_feature : vertex_feature {
  /// A hull's facet that the centre seems furthest above.
  const hull_facet* highest = nullptr;
  /// How far the centre is above that facet, and at most above any other.
  number::enclosed<number::coarse> level{}, next_level{};
};

template <number::Real T, Scalar S, Dimension D>
class ball_polytope_pair {
  using features = polytope_feature;
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;
  using form = vertex_feature::form;
  using value = number::enclosed<T>;
  using vector = number::enclosed_column<T, N>;
  using nearest = nearest_points<T, N>;

 public:
  ball_polytope_pair(const enclosing_lifter<T, S>& lift, const core<S, D>& shape, const V& center)
      : shape_(&shape),
        turn_(decltype(turn_)::of(lift.quaternion(shape.frames[1].rotation().components()))),
        own_{lift, shape.list, shape.frame_count > 0 ? V{} : shape.list[0],
             turn_.back(lift(shape.origin(), center))} {}

  /// Empty if the centre is surely further than `reach`.
  [[nodiscard]] std::optional<features> propose([[maybe_unused]] const value& reach) const {
    if constexpr (N == 2) {
      return features{nearest_of_polygon()};
    } else {
      features out = highest_facet();
      if (sure_sign(out.level - reach) > 0) return std::nullopt;
      auto [i, j, k] = shape_->links.faces[out.highest->face];
      vertex_feature& own = out;
      own = {form::facet, {i, j, k}};
      if (out.level.mid > 0)
        own = own_.nearest_of_facet(own, normal_of(*out.highest), out.highest->count, corners(out));
      return out;
    }
  }

  [[nodiscard]] nearest measure(const features& own) const { return own_.measure(own); }

  [[nodiscard]] bool confirms(const features& own, const nearest& found) const {
    const int side = sure_sign(found.distance);
    if (own.kind != form::facet) {
      bool all = side > 0 && (own.kind == form::vertex || own_.is_between(own.at[0], own.at[1]));
      for_each_neighbour(*shape_, static_cast<int>(own.at[0]), [&](int i) {
        all = all && own_.is_behind(own, found, static_cast<std::size_t>(i));
      });
      return all;
    }
    if constexpr (N == 2) {
      return side > 0 ? own_.is_between(own.at[0], own.at[1])
                      : side < 0 && is_nearest_side(own, found.distance);
    } else {
      return side > 0 ? own_.is_within(found.normal, own.highest->count, corners(own))
                      : side < 0 && sure_sign(found.distance - own.next_level) > 0;
    }
  }

  [[nodiscard]] vector to_world(const vector& v) const { return turn_ * v; }

  [[nodiscard]] std::optional<stored_difference<S>> stored_foot(const features& own,
                                                                std::size_t k) const {
    if (own.kind != form::vertex) return std::nullopt;
    return {{own_.origin[k], shape_->list[own.at[0]][k]}};
  }

 private:
  /// `visit(i, height, step)` for the side from each vertex i. The height is how far the centre is
  /// above it, times its length.
  template <class Visit>
  void for_each_side(const Visit& visit) const {
    const auto count = static_cast<std::size_t>(shape_->vertex_count);
    vector from = own_.vertex(count - 1) - own_.center;
    for (std::size_t j = 0, i = count - 1; j < count; i = j++) {
      vector to = own_.vertex(j) - own_.center;
      visit(i, negated_if(shape_->winding > 0, cross(from, to)), to - from);
      from = to;
    }
  }

  [[nodiscard]] vertex_feature nearest_of_polygon() const {
    std::size_t best = 0;
    double most = -number::largest_double;
    for_each_side([&](std::size_t i, const value& height, const vector& step) {
      const double level = (height.mid * abs(height.mid) / length_squared(step.mid)).value;
      best = level > most ? i : best;
      most = level > most ? level : most;
    });
    const std::size_t next =
        best + 1 < static_cast<std::size_t>(shape_->vertex_count) ? best + 1 : 0;
    double squared = 0;
    vertex_feature own = own_.nearest_of_edge(best, next, squared);
    if (most > 0 && own.kind == form::vertex) return own;
    return {form::facet, {best, next}, shape_->winding > 0};
  }

  /// For a centre that is below the side.
  [[nodiscard]] bool is_nearest_side(const vertex_feature& own, const value& level) const {
    bool all = true;
    for_each_side([&](std::size_t i, const value& height, const vector& step) {
      all = all && (i == own.at[0] || sure_sign(level * length(step) - height) > 0);
    });
    return all;
  }

  static vector normal_of(const hull_facet& f) {
    return {{f.normal[0], f.normal[1], f.normal[2]}, 1 + facet_normal_error, facet_normal_error};
  }

  [[nodiscard]] auto corners(const features& own) const {
    return [list = shape_->links.corners + own.highest->first](std::size_t k) { return list[k]; };
  }

  /// A normal that is not known gives a level of zero, which can only refute a proposal.
  [[nodiscard]] features highest_facet() const {
    const hull_links& links = shape_->links;
    const auto level_of = [&](const hull_facet& f) {
      return dot(normal_of(f), own_.center - own_.vertex(links.corners[f.first]));
    };
    features out{{}, links.facets.data(), level_of(links.facets[0])};
    double most = -number::largest_double, next = most;
    for (const hull_facet& f : links.facets) {
      const double level = level_of(f).mid.value;
      const double lesser = level < most ? level : most;
      next = lesser > next ? lesser : next;
      out.highest = level > most ? &f : out.highest;
      most = level > most ? level : most;
    }
    // All levels have one error.
    out.next_level = out.level;
    out.level.mid = most;
    out.next_level.mid = next;
    return out;
  }

  const core<S, D>* shape_;
  number::enclosed_rotation<T, N> turn_;
  ball_vertices<T, S, D> own_;
};

/// For a ball that rests on a facet: the sign of how far it is within the margin, if short exact
/// numbers can tell.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<int> facet_slack_sign(const core<S, D>& shape,
                                                   const vertex_feature& own,
                                                   const ball<S, D>& probe, const S& margin) {
  if (own.kind != vertex_feature::form::facet) return std::nullopt;
  bool doubt = false;
  short_lifter<S> lift{doubt};
  const vec<S, D>& base = shape.list[own.at[0]];
  auto n = lift.offset(base, shape.list[own.at[1]]);
  if constexpr (D::size == 2) n = shortened(perpendicular(n));
  if constexpr (D::size == 3) n = shortened(cross(n, lift.offset(base, shape.list[own.at[2]])));
  const pose<S, D>& frame = shape.frames[1];
  auto center = lift.offset(frame.position(), probe.center()), vertex = lift(base);
  auto reach = lift(probe.radius()) + lift(margin);
  if (!frame.rotation().is_identity()) {
    auto turn = turn_of(lift, frame.rotation());
    center = turn.back(center);
    vertex = vertex * turn.norm;
    reach = reach * turn.norm;
  }
  const int sign =
      lift.sign(negated_if(!own.reversed, dot(n, center - vertex)), reach, length_squared(n));
  return doubt ? std::nullopt : std::optional{sign};
}

template <number::Real T, Scalar S, Dimension D, Round B>
ball_polytope_pair<T, S, D> closed_pair(const enclosing_lifter<T, S>& lift, const core<S, D>& a,
                                        const B& b) {
  return {lift, a, center_of(b)};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
