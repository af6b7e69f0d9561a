// The normal to slide along after a stop.
//
// At an edge or corner many normals are true of the piece that was hit, and the one most opposed to
// the motion would catch on every seam of a floor. So a facet of the piece goes first, if it holds
// the mover off: the one that fewest other pieces nearby stick out of.
#pragma once

#include <graze/query/convex/cast.hpp>
#include <graze/query/convex/distance.hpp>
#include <graze/query/convex/facets.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/query/move/journey.hpp>

#include <limits>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
struct surface {
  vec<S, D> normal;
  /// Nearby pieces that reach past its plane. A normal that is no facet's ranks after all that are.
  int rank = 0;
};

/// Whether a shape reaches past the plane of an obstacle's facet or, if `behind`, behind it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool crosses_facet(const core<S, D>& obstacle, const facet& f, bool flipped,
                                  const core<S, D>& shape, bool behind) {
  if (shape.curves != nullptr) {
    core<S, D> bare = obstacle;
    bare.radius = bare.margin = S{0};
    return shape.curves->reach_behind({&shape, &bare}, f, flipped == behind) > 0;
  }
  const core_pair<S, D> cores{&obstacle, &shape};
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    int cursor = 0;
    return overhang(lift, pair.b, radius_of(lift, shape),
                    negated_if(flipped != behind, normal_of(pair.a, f)), pair.a.position(f.vertex),
                    cursor) > 0;
  });
}

/// The facet's unit normal, if it opposes the motion.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> opposing_normal(const core_pair<S, D>& cores,
                                                        const facet& f, bool flipped) {
  return search<S>([&](auto lift) -> std::optional<vec<S, D>> {
    const body_pair pair{lift, cores};
    const auto normal = negated_if(flipped, normal_of(pair.b, f));
    if (lift.sign(dot(normal, pair.motion())) >= 0) return std::nullopt;
    return round_vec(lift, unit_along(normal)).value;
  });
}

template <Scalar S, Dimension D>
class surface_finder {
  using V = vec<S, D>;
  static constexpr int no_facet = std::numeric_limits<int>::max();

 public:
  /// `stopped` is the shape where its way from `from` to `to` ended.
  surface_finder(const journey<S, D>& trip, const core<S, D>& stopped, const V& from, const V& to)
      : trip_(&trip), stopped_(&stopped), motion_{from, to}, near_(trip.nearness(from, to)) {}

  [[nodiscard]] const std::optional<surface<S, D>>& best() const { return best_; }

  GRAZE_NOINLINE void consider(const core_pair<S, D>& cores, const simplex_pair& members) {
    const core<S, D>& obstacle = *cores.b;
    if (!cores.rounded() && obstacle.curves == nullptr) {
      exactly<S>([&](auto lift) {
        const V origin = obstacle.origin();
        return every_facet(lift, body<decltype(lift), D>{lift, obstacle, origin},
                           [&](const facet& f, bool flipped) {
                             consider_facet(cores, f, flipped);
                             return true;
                           });
      });
    }
    if (best_ && best_->rank != no_facet) return;
    if (const auto* curves = cores.curves())
      return offer(
          {curves->measure_hit(timing(cores, members), false).normal.value_or(V{}), no_facet});
    offer({at_arrival(cores, members, [](const auto& to) { return normal_at(to); }), no_facet});
  }

 private:
  GRAZE_NOINLINE void consider_facet(const core_pair<S, D>& cores, const facet& f, bool flipped) {
    const core<S, D>& obstacle = *cores.b;
    if (crosses_facet(obstacle, f, flipped, *stopped_, true)) return;
    const auto normal = opposing_normal(cores, f, flipped);
    if (!normal) return;
    int rank = 0;
    const auto count = [&](const core<S, D>& other) {
      const bool is_near = compare_to_limit(nearest_face<S, D>{*stopped_, other}, near_) <= 0;
      rank += is_near && crosses_facet(obstacle, f, flipped, other, false) ? 1 : 0;
      return false;
    };
    static_cast<void>(trip_->obstacles.any(*stopped_, count, {}, near_));
    offer({*normal, rank});
  }

  /// Of equal ranks, the one that takes least from the motion, and then the least normal.
  GRAZE_NOINLINE void offer(const surface<S, D>& found) {
    if (best_ && found.rank > best_->rank) return;
    if (best_ && found.rank == best_->rank) {
      const int order = decide<S>([&](auto lift) {
        return lift.sign(
            dot(lift.offset(best_->normal, found.normal), lift.offset(motion_.from, motion_.to)));
      });
      if (order < 0 || (order == 0 && compare(found.normal, best_->normal) >= 0)) return;
    }
    best_ = found;
  }

  const journey<S, D>* trip_;
  const core<S, D>* stopped_;
  motion_of<S, D> motion_;
  S near_;
  std::optional<surface<S, D>> best_;
};

}  // namespace GRAZE_PER_TARGET::detail
