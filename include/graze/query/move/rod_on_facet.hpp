// A ball or capsule that meets the inside of a facet, which is most of what a walker does. These
// closed forms run in the filter. Where that is unsure, the engine gives the same answer.
#pragma once

#include <graze/query/move/plane_filter.hpp>

#include <cstddef>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
constexpr bool is_bare_rod(const core<S, D>& shape) {
  return shape.vertex_count <= 2 && holds_its_vertices(shape) &&
         shape.frame_count + shape.direction_count == 0 && shape.shift == nullptr &&
         shape.curves == nullptr && shape.rounded();
}

/// A bare facet's normal, of any length.
template <class Lift, Scalar S, Dimension D>
constexpr auto normal_across(Lift lift, const core<S, D>& facet) {
  const auto edge = lift.offset(facet.held[0], facet.held[1]);
  if constexpr (D::size == 2) return -perpendicular(edge);
  if constexpr (D::size == 3) return cross(edge, lift.offset(facet.held[0], facet.held[2]));
}

template <Enclosable S, Dimension D>
class rod_on_facet {
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;
  using tracked = number::tracked;
  using vector = number::column<tracked, N>;

 public:
  rod_on_facet(const core<S, D>& rod, const core<S, D>& facet) : rod_(&rod), facet_(&facet) {
    const auto n = normal_across(lift_, facet);
    const auto height = [&](std::size_t end) {
      return tracked{dot(n, lift_.offset(facet.held[0], rod.held[end]))};
    };
    tracked low = height(0);
    is_back_ = low.value < 0;
    low = negated_if(is_back_, low);
    if (rod.vertex_count == 2) {
      const tracked other = negated_if(is_back_, height(1));
      end_ = other.value < low.value ? 1 : 0;
      // A rod that lies level has no lower end, but the enclosure holds both.
      low = tracked::within(end_ == 0 ? low.value : other.value, low.slip + other.slip);
    }
    is_in_front_ = is_positive(low);
    room_ = low - tracked{radius_of(lift_, rod)} * sqrt(tracked{length_squared(n)});
  }

  /// Whether they surely penetrate.
  [[nodiscard]] bool is_sunk() const {
    return is_in_front_ && is_positive(-room_) && is_over_inside(tracked{}, {});
  }

  /// For a rod that does not penetrate it: where the facet surely stops it, rounded.
  [[nodiscard]] std::optional<V> stop(const motion_of<S, D>& way) const {
    const auto motion = lift_.offset(way.from, way.to);
    const tracked closing =
        negated_if(!is_back_, tracked{dot(normal_across(lift_, *facet_), motion)});
    if (!is_in_front_ || is_positive(-room_) || !is_positive(closing) ||
        !is_positive(closing - room_))
      return std::nullopt;
    const tracked t = room_ / closing;
    if (!is_over_inside(t, way)) return std::nullopt;
    V place = way.from;
    // No filter can round a floating-point zero.
    if (!sums_are_exact<S> && !is_positive(room_) && touches()) return place;
    for (std::size_t k = 0; k < N; ++k) {
      if (compare(way.from[k], way.to[k]) == 0) continue;
      const auto part = scalar_policy<S>::round_if_certain(
          tracked{lift_(way.from[k])} + tracked{motion[k]} * t, rounding::nearest);
      if (!part) return std::nullopt;
      place[k] = *part;
    }
    return place;
  }

 private:
  static bool is_positive(const tracked& x) { return x.value > 0 && x.sign_is_certain(); }

  /// Whether the lower end is exactly on the facet's plane.
  [[nodiscard]] bool touches() const {
    return exactly<S>([&](auto lift) {
      const auto n = normal_across(lift, *facet_);
      return lift.sign(square(dot(n, lift.offset(facet_->held[0], rod_->held[end_]))) -
                       square(radius_of(lift, *rod_)) * length_squared(n)) == 0;
    });
  }

  /// Whether the lower end is strictly over the facet, at time t.
  [[nodiscard]] bool is_over_inside(const tracked& t, const motion_of<S, D>& way) const {
    const auto motion = lift_.offset(way.from, way.to);
    const auto n = normal_across(lift_, *facet_);
    bool all = true;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      const V& corner = facet_->held[k];
      const auto edge = lift_.offset(corner, facet_->held[(k + 1) % N]);
      const auto inward = [&] {
        if constexpr (N == 2) return edge;
        if constexpr (N == 3) return cross(n, edge);
      }();
      const tracked side{dot(inward, lift_.offset(corner, rod_->held[end_]))};
      all = all && is_positive(side + tracked{dot(inward, motion)} * t);
    }
    return all;
  }

  const core<S, D>* rod_;
  const core<S, D>* facet_;
  bool doubt_ = false;
  lifter<S, filter_stage> lift_{doubt_};
  bool is_back_ = false;
  bool is_in_front_ = false;
  std::size_t end_ = 0;
  /// The gap between them, times the normal's length.
  tracked room_;
};

template <Scalar S, Dimension D>
GRAZE_NOINLINE GRAZE_FLATTEN std::optional<vec<S, D>> sure_stop_on_facet(
    [[maybe_unused]] const core_pair<S, D>& cores) {
  if constexpr (Enclosable<S> && RoundsFromDouble<S>) {
    if (is_bare_rod(*cores.a) && is_bare_facet(*cores.b))
      return rod_on_facet<S, D>{*cores.a, *cores.b}.stop(cores.motion);
  }
  return std::nullopt;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE GRAZE_FLATTEN bool is_surely_sunk_in_facet(
    [[maybe_unused]] const core<S, D>& shape, [[maybe_unused]] const core<S, D>& piece) {
  if constexpr (Enclosable<S>) {
    if (is_bare_rod(shape) && is_bare_facet(piece))
      return rod_on_facet<S, D>{shape, piece}.is_sunk();
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
