// The point of a box that is nearest to a ball's centre: on the face that the centre is furthest
// above, or beyond an edge or corner, a clamp.
#pragma once

#include <graze/query/closed/nearest_points.hpp>
#include <graze/query/closed/unit.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

struct box_feature {
  /// That of a face, or the number of axes for an edge or corner.
  std::size_t axis = 0;
  bool is_upper = false;
};

template <number::Real T, Box A>
class ball_box_pair {
  using S = scalar_of<A>;
  static constexpr std::size_t N = dimension_of<A>::size;
  using vector = number::enclosed_column<T, N>;
  using nearest = nearest_points<T, N>;

 public:
  ball_box_pair(const enclosing_lifter<T, S>& lift, const A& box, const vec_of<A>& center)
      : box_(&box), point_(&center), center_(lift(origin_of(box), center)) {
    if constexpr (Is<A, obb>) {
      turn_ = number::enclosed_rotation<T, N>::of(lift.quaternion(box.rotation().components()));
      center_ = turn_.back(center_);
      high_ = lift(box.half_extents());
      low_ = -high_;
    } else {
      high_ = lift(box.min(), box.max());
    }
  }

  /// From the box's nearest point to the centre.
  [[nodiscard]] vector outside() const { return center_ - clamp(center_, low_, high_); }

  [[nodiscard]] box_feature propose() const {
    auto above = center_.mid - high_.mid, below = low_.mid - center_.mid;
    std::size_t best = 0, passed = 0;
    double most = -number::largest_double;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      const double level = (above[k] > below[k] ? above[k] : below[k]).value;
      passed += level > 0 ? 1 : 0;
      best = level > most ? k : best;
      most = level > most ? level : most;
    }
    return {passed > 1 ? N : best, chosen(above - below, best) > 0};
  }

  [[nodiscard]] nearest measure(const box_feature& face) const {
    if (face.axis == N) return nearest::apart_by(outside(), clamp(center_, low_, high_));
    vector normal{{}, 1, 0};
    vector foot = center_;
    number::enclosed<T> distance;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      if (k != face.axis) continue;
      normal.mid[k] = negated_if(!face.is_upper, T{number::one{}});
      distance = level(k, face.is_upper);
      foot.mid[k] = (face.is_upper ? high_ : low_).mid[k];
    }
    foot.error += high_.error;
    return {distance, normal, {foot, {}}};
  }

  /// A clamp is right for any centre that is outside.
  [[nodiscard]] bool confirms(const box_feature& face, const nearest& found) const {
    if (face.axis == N) return sure_sign(found.distance) > 0;
    auto bar = found.distance;
    bar.mid = bar.mid < 0 ? bar.mid : 0;
    std::size_t lower = 0;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < 2 * N; ++k)
      lower += sure_sign(bar - level(k / 2, k % 2 == 1)) > 0 ? 1 : 0;
    return lower == 2 * N - 1;
  }

  [[nodiscard]] vector to_world(const vector& v) const { return Is<A, obb> ? turn_ * v : v; }

  /// Whether the normal is surely across the world's axis k.
  [[nodiscard]] bool is_across(const box_feature& face, std::size_t k) const {
    if constexpr (Is<A, obb>) {
      if (!box_->rotation().is_identity()) return false;
    }
    return k != face.axis && sure_sign(level(k, false)) < 0 && sure_sign(level(k, true)) < 0;
  }

  [[nodiscard]] std::optional<stored_difference<S>> stored_foot(const box_feature& face,
                                                                std::size_t k) const {
    if (is_across(face, k)) return {{origin_of(*box_)[k], (*point_)[k]}};
    const bool is_upper = k == face.axis ? face.is_upper : sure_sign(level(k, true)) > 0;
    if (k != face.axis && sure_sign(level(k, is_upper)) <= 0) return std::nullopt;
    if constexpr (Is<A, obb>) {
      return {{S{0}, is_upper ? box_->half_extents()[k] : negative(box_->half_extents()[k])}};
    } else {
      return {{box_->min()[k], is_upper ? box_->max()[k] : box_->min()[k]}};
    }
  }

 private:
  /// How far the centre is above a face.
  [[nodiscard]] number::enclosed<T> level(std::size_t k, bool is_upper) const {
    return is_upper ? center_[k] - high_[k] : low_[k] - center_[k];
  }

  const A* box_;
  const vec_of<A>* point_;
  number::enclosed_rotation<T, N> turn_{};
  vector center_, low_, high_;
};

template <number::Real T, Scalar S, Box A, Round B>
ball_box_pair<T, A> closed_pair(const enclosing_lifter<T, S>& lift, const A& a, const B& b) {
  return {lift, a, center_of(b)};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
