// The two points of the cores that meet when `b` has taken the way out.
#pragma once

#include <graze/query/convex/corner.hpp>
#include <graze/query/convex/least.hpp>
#include <graze/query/convex/minimum_translation.hpp>
#include <graze/query/convex/surface_point.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// `f(aim)` for a face, in the stage of `lift`.
template <class Pair, class F>
GRAZE_NOINLINE constexpr auto on_face(const Pair& pair, const simplex_pair& members, const F& f) {
  const face flat{pair, members};
  return f(resting_aim{flat});
}

/// The way's depth, for a straight pair.
template <class Lift, Scalar S, Dimension D>
auto depth_of(Lift lift, const core_pair<S, D>& cores, const minimum_translation<S, D>& way) {
  const body_pair pair{lift, cores};
  return on_face(pair, way.members, [&](const auto& to) {
    return number::surd{cores.reach(lift) * to.divisor(), lift.unit(S(way.depth_sign)),
                        length_squared(to.start_across), to.divisor()};
  });
}

/// Whether the way's face holds the only pair of witnesses.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool has_one_witness(const core_pair<S, D>& cores,
                                              const minimum_translation<S, D>& way) {
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    return on_face(pair, way.members, [&](const auto& to) {
      const auto normal = way.normal(to);
      const auto is_whole = [&](int side) {
        bool whole = true;
        for_each_rival(*to.flat, side, [&](const auto& edge) {
          const int gain = lift.sign(dot(normal, edge));
          whole = whole && gain != 0;
          return gain;
        });
        return whole;
      };
      const auto is_vertex = [&](int side) { return way.members.count(side) == 1; };
      return (is_vertex(0) && is_whole(0)) || (is_vertex(1) && is_whole(1)) ||
             (is_whole(0) && is_whole(1));
    });
  });
}

/// Where the witnesses are: on a face, or at the middle of one side's first and last vertex.
struct witness_place {
  simplex_pair members;
  std::optional<int> middle_of{};
  int last = 0;
};

/// The difference of the witnesses, as the target t·motion, and the normal.
template <class Pair, class Way>
constexpr auto target_of(const Pair& pair, const Way& way) {
  return on_face(pair, way.members, [&](const auto& to) {
    struct target {
      moment<number::one, number::zero, decltype(to.divisor())> t;
      decltype(-to.start_across) motion;
      decltype(way.normal(to)) normal;
    };
    return target{{{}, {}, to.divisor()}, -to.start_across, way.normal(to)};
  });
}

/// The members that have weight at the target itself, and not only by the tie rule.
template <class Pair, class Target>
GRAZE_NOINLINE constexpr simplex_pair bearing(const Pair& pair, const Target& target,
                                              const simplex_pair& members) {
  const face flat{pair, members};
  const approach to{flat, target.motion};
  unsigned mask = 0;
  for (std::size_t i = 0; i < members.size; ++i) {
    if (to.weight_at(target.t, members.members[i]) > 0) mask |= 1U << i;
  }
  const simplex_pair kept = members.subset(mask);
  // Only `plain` arithmetic can lose a side.
  return kept.base(0) >= 0 && kept.base(1) >= 0 ? kept : members;
}

/// One side's witness on a face, less `from`. The face lies across the normal, along which the
/// target does, so the point nearest to zero is also the one nearest to the target.
template <class Pair, class V>
constexpr auto point_on_face(const Pair& pair, const simplex_pair& members, int side,
                             const V& from) {
  return on_face(pair, members,
                 [&](const auto& to) { return ratio{to.foot(side, from), to.divisor()}; });
}

template <class Body>
constexpr auto middle_of(const Body& points) {
  const auto p = points.position(0);
  const auto q = points.position(points.shape().vertex_count - 1);
  // The ends of a rod share their divisor.
  return ratio{scaled<-1>(p.a + q.a), p.d};
}

/// Of several: on a rod, the point nearest its middle, with `a` before `b`; else the least one.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr witness_place place_witness(const core_pair<S, D>& cores,
                                                     const minimum_translation<S, D>& way) {
  if (cores.a->has_lines() && cores.b->has_lines()) return {{}, 0};
  if (has_one_witness(cores, way)) return {way.members};
  return exactly<S>([&](auto lift) -> witness_place {
    const body_pair pair{lift, cores};
    const auto target = target_of(pair, way);
    if (!cores.a->is_rod() && !cores.b->is_rod()) {
      return {bearing(pair, target, least_face(pair, target.t, target.motion, way.members))};
    }
    const int side = cores.a->is_rod() ? 0 : 1;
    const auto& rod = side == 0 ? pair.a : pair.b;
    for (const bool backward : {false, true}) {
      const auto axis = rod.edge(0, 1, backward).a;
      const simplex_pair end =
          bearing(pair, target, least_face(pair, target.t, target.motion, way.members, axis));
      const auto p = point_on_face(pair, end, side, pair.origin);
      const auto middle = middle_of(rod);
      if (lift.sign(dot(axis, p.a) * middle.d - dot(axis, middle.a) * p.d) >= 0) return {end};
    }
    return {{}, side, 1};
  });
}

/// The same place, given a vertex of each core on the planes that bound them.
constexpr corner corner_of(const witness_place& place, const vertex_ids& base) {
  const simplex_pair& members = place.members;
  const auto seen_across = [&](corner::form kind, const edge_id& own) {
    const int i = base[own.side == 0 ? 1 : 0];
    return corner{kind, own, {i, i, i}, false};
  };
  if (place.middle_of) return seen_across(corner::form::middle, {*place.middle_of, 0, place.last});
  for (const int side : {0, 1}) {
    if (members.count(side) == 1)
      return seen_across(corner::form::on_support, {side, members.base(side), members.base(side)});
  }
  const auto end_of = [&](int side) {
    return members.without({side, members.base(side)}).first(side);
  };
  return {corner::form::crossing,
          {0, members.base(0), end_of(0)},
          {members.base(1), end_of(1), end_of(1)}};
}

/// The witness on one side's surface, less `from`.
template <class Lift, Scalar S, Dimension D>
GRAZE_NOINLINE constexpr auto witness_of(Lift lift, const core_pair<S, D>& cores,
                                         const minimum_translation<S, D>& way,
                                         const witness_place& place, int side,
                                         const vec<S, D>& from) {
  const body_pair pair{lift, cores};
  decltype(target_of(pair, way)) target{};
  if (place.middle_of || cores[side].rounded()) target = target_of(pair, way);
  const auto by_middle = [&] {
    const auto p = middle_of(body<Lift, D>{lift, cores[*place.middle_of], from});
    const auto across = side == *place.middle_of ? decltype(-target.motion){}
                                                 : negated_if(side == 0, target.motion);
    return ratio{p.a * target.t.d + across * p.d, p.d * target.t.d};
  };
  using point = decltype(by_middle());
  const auto by_face = [&] {
    const auto p = point_on_face(pair, place.members, side, from);
    return point{number::widened<decltype(point::a)>(p.a), p.d};
  };
  return surface_point{place.middle_of ? by_middle() : by_face(), target.normal,
                       negated_if(side == 1, radius_of(lift, cores[side])), cores[side].rounded()};
}

}  // namespace GRAZE_PER_TARGET::detail
