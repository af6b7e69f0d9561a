// The shortest move of `b` that ends penetration, as a face of the set of differences.
//
// Cores that are apart give it by their nearest face, and cores that only touch by the face that a
// small move leaves them on. Cores that penetrate hold zero inside, and give it by the nearest
// facet.
#pragma once

#include <graze/query/convex/facet_candidates.hpp>
#include <graze/query/convex/nearest.hpp>
#include <graze/query/convex/tie_break.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
struct minimum_translation {
  simplex_pair members;
  /// The sign of the cores' own depth, leaving their radii aside.
  int depth_sign = 0;
  /// For cores that only touch: the normal is the part of this that lies across the face.
  vec<S, D> lean{};
  /// For a curved pair: the other shape is a triangle that stands for its whole plane.
  bool by_plane = false;

  /// For a curved pair, which has no face. Its sign counts the radii, and its lean is the caller's.
  [[nodiscard]] constexpr finding<S, D> of(const core_pair<S, D>& cores) const {
    return {finding<S, D>::depth, cores, members, depth_sign, lean, by_plane};
  }

  /// From `a` toward `b`, of any length.
  template <class Aim>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto normal(const Aim& to) const {
    if (depth_sign != 0) return negated_if(depth_sign < 0, to.start_across);
    return number::widened<decltype(-to.start_across)>(to.flat->span.reject(to.lift()(lean)));
  }
};

/// For cores that touch on the face `members`. Empty if they penetrate.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<minimum_translation<S, D>> way_off(
    const core_pair<S, D>& cores, const simplex_pair& members, const vec<S, D>& preferred) {
  if (members.size == D::size + 2) return std::nullopt;
  std::optional<minimum_translation<S, D>> out;
  any_parting_direction(preferred, [&](const vec<S, D>& lean) {
    simplex_pair trial = members;
    if (!survives_move(cores, lean, trial)) out = {trial, 0, lean};
    return out.has_value();
  });
  return out;
}

/// The plane through the members' differences. Its normal points away from zero.
template <class Pair>
GRAZE_NOINLINE constexpr auto plane_of(const Pair& pair, const simplex_pair& members) {
  const auto edge = [&](std::size_t i) {
    const member& m = members.members[i];
    return pair.edge_vector(m.side, members.base(m.side), m.id).a;
  };
  const auto any_way = [&] {
    if constexpr (Pair::axes == 2) {
      return perpendicular(edge(2));
    } else {
      return cross(edge(2), edge(3));
    }
  }();
  const auto corner = pair.difference(members.base(0), members.base(1));
  const auto height = dot(any_way, corner.a);
  struct plane {
    decltype(-any_way) normal;
    /// Its squared distance from zero is `remote` over `size`.
    decltype(square(height)) remote;
    decltype(length_squared(any_way) * square(corner.d)) size;
  };
  return plane{negated_if(sure_sign(pair.lift, height) < 0, any_way), square(height),
               length_squared(any_way) * square(corner.d)};
}

/// Whether the members span a facet: a plane with all differences on the side of zero.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool spans_facet(const core_pair<S, D>& cores,
                                          const simplex_pair& members) {
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    const face flat{pair, members};
    if (!flat.independent()) return false;
    const resting_aim to{flat};
    if (lift.sign(length_squared(to.start_across)) == 0) return false;
    bool holds = true;
    for (const int side : {0, 1}) {
      for_each_rival(flat, side, [&](const auto& edge) {
        const int gain = -lift.sign(dot(to.start_across, edge));
        holds = holds && gain <= 0;
        return gain;
      });
    }
    return holds;
  });
}

/// Whether `first` is the shorter way out, or as short and nearer to the tie-break directions.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool is_shorter(const core_pair<S, D>& cores, const simplex_pair& first,
                                         const simplex_pair& second, const vec<S, D>& preferred) {
  return exactly<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    const auto p = plane_of(pair, first);
    const auto q = plane_of(pair, second);
    int order = lift.sign(p.remote * q.size - q.remote * p.size);
    for (const vec<S, D>& lean : tie_break_directions(preferred)) {
      if (order != 0) break;
      order = lift.sign(number::zero{}, dot(p.normal, lift(lean)), length_squared(q.normal),
                        -dot(q.normal, lift(lean)), length_squared(p.normal));
    }
    return order < 0;
  });
}

/// For cores that penetrate. Empty if the differences fill the space.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<simplex_pair> nearest_facet(const core_pair<S, D>& cores,
                                                                   const vec<S, D>& preferred) {
  // Only a confirmed facet is ever held here, so it stays good when a stage falls into doubt.
  std::optional<simplex_pair> best;
  search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    decltype(plane_of(pair, simplex_pair{})) held{};
    if (best) held = plane_of(pair, *best);
    const auto offer = [&](const simplex_pair& members) {
      const auto found = plane_of(pair, members);
      const int order =
          best ? sure_sign(lift, found.remote * held.size - held.remote * found.size) : -1;
      if (order > 0 || lift.in_doubt() || lift.sign(found.size) == 0) return;
      if (order == 0 && !is_shorter(cores, members, *best, preferred)) return;
      if (!spans_facet(cores, members)) return;
      best = members;
      held = found;
    };
    const auto is_far = [&](const auto& normal, const auto& point) {
      const auto height = dot(normal, point.a);
      return best && sure_sign(lift, height) > 0 &&
             sure_sign(lift, square(height) * held.size -
                                 held.remote * length_squared(normal) * square(point.d)) > 0;
    };
    facet_proposer{pair, offer, is_far}.run();
    return true;
  });
  return best;
}

/// For a straight pair. Empty if the shapes are apart, unless the pair has a margin; `unbounded` if
/// no move parts them.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr result<std::optional<minimum_translation<S, D>>>
search_minimum_translation(const core_pair<S, D>& cores, const vec<S, D>& preferred) {
  using answer = std::optional<minimum_translation<S, D>>;
  simplex_pair members;
  if (!cores_meet(cores, false, members) && sign(cores.margin) == 0) return answer{};
  if (!members.holds_target) find_nearest(cores, asking::distance, members);
  if (!members.holds_target) return answer{{members, -1}};
  if (const auto touching = way_off(cores, members, preferred)) return touching;
  const auto nearest = nearest_facet(cores, preferred);
  if (!nearest) return errc::unbounded;
  return answer{{*nearest, 1}};
}

}  // namespace GRAZE_PER_TARGET::detail
