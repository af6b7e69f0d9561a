// The distance between any two cores, and the points that have it.
#pragma once

#include <graze/query/convex/certify.hpp>
#include <graze/query/convex/least.hpp>
#include <graze/query/convex/measure.hpp>
#include <graze/query/convex/nearest.hpp>
#include <graze/query/convex/surface_point.hpp>

#include <cstddef>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

/// The nearest features of cores that GJK found to be apart, if they can be confirmed.
template <Enclosable S, Dimension D>
certificate certify_nearest(certifier<S, D>& signs, contact_sides& sides,
                            const gjk_simplex<D::size>& held) {
  if (!is_clear_of_zero(held)) return {};
  signs.aim(axis_through(*signs.filter, held, held.normal));
  const certificate found = certify_supports(signs, sides, if_apart::find_nearest);
  return found.core_sign < 0 ? found : certificate{};
}

/// The sign of the depth, with the nearest face in `members`, if that holds the only witnesses.
template <Enclosable S, Dimension D>
GRAZE_NOINLINE std::optional<int> certify_nearest_face(const core_pair<S, D>& cores,
                                                       simplex_pair& members) {
  pair_storage<S, D> prepared{cores, false};
  if (prepared.get() == nullptr) return std::nullopt;
  prepared.get()->tabulate();
  support_map<S, D> map{*prepared.get()};
  certifier<S, D> signs{cores, prepared.get()};
  contact_sides sides;
  const certificate found = certify_nearest(signs, sides, run_gjk(map, {false, false}).held);
  if (!found || !found.is_inner || has_ties(signs.axis(), sides)) return std::nullopt;
  members = signs.axis().members();
  return found.sign;
}

/// For a straight pair, `members` becomes the nearest face.
template <Scalar S, Dimension D>
constexpr int find_depth_sign(const core_pair<S, D>& cores, simplex_pair& members) {
  if (const auto* curves = cores.curves()) return curves->depth_sign(cores, S{0});
  if constexpr (Enclosable<S>) {
    if (!std::is_constant_evaluated()) {
      if (const auto sign = certify_nearest_face(cores, members)) return *sign;
    }
  }
  return -find_nearest(cores, asking::distance, members);
}

/// A simplex bounds the distance from above and a plane from below, even where faces are parallel.
/// If that is too wide to round, it is measured on the nearest features. False if that fails too.
template <Enclosable S, Dimension D>
GRAZE_NOINLINE bool certify_distance(const core_pair<S, D>& cores, measured<S>& out) {
  pair_storage<S, D> prepared{cores, false};
  if (prepared.get() == nullptr) return false;
  prepared_pair<S, D>& pair = *prepared.get();
  pair.tabulate();
  support_map<S, D> map{pair};
  const auto found = run_gjk(map, {.stops_if_apart = false, .stops_if_overlapping = true});
  out = {S{0}};
  if (found.sign < 0) return true;
  if (RoundsFromDouble<S>) {
    const auto most = length(nearest_mean(pair, found.held));
    const auto least =
        found.lowest ? map.floor_along(found.held.normal, *found.lowest) : decltype(most){};
    if (round_distance(pair.lift, between(least, most) - pair.reach(), out.value)) return true;
  }
  certifier<S, D> signs{cores, &pair};
  contact_sides sides;
  const certificate nearest = certify_nearest(signs, sides, found.held);
  if (nearest && nearest.sign < 0) out = measure_depth(signs, true);
  return static_cast<bool>(nearest);
}

/// The nearest face of two cores, which must outlive it.
template <Scalar S, Dimension D>
struct nearest_face {
  core_pair<S, D> cores;
  simplex_pair members;
  int depth_sign;
  bool apart;

  constexpr nearest_face(const core<S, D>& a, const core<S, D>& b)
      : cores{&a, &b}, depth_sign(find_depth_sign(cores, members)), apart(depth_sign < 0) {}

  /// `f(aim)`, in the stage of `lift`.
  template <class Lift, class F>
  GRAZE_NOINLINE constexpr auto with_aim(Lift lift, const F& f) const {
    const body_pair pair{lift, cores};
    const face flat{pair, members};
    return f(resting_aim{flat});
  }

  /// For shapes that are apart: a surd whose b is 1.
  template <class Lift>
  [[nodiscard]] constexpr auto distance(Lift lift) const {
    return with_aim(lift, [&](const auto& to) {
      return number::surd{-(cores.reach(lift) * to.divisor()), lift.unit(S{1}),
                          length_squared(to.start_across), to.divisor()};
    });
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr measured<S> length(
      bool squared, rounding mode = rounding::nearest) const {
    if (!apart) return {};
    if (const auto* curves = cores.curves()) return curves->distance(cores, squared, mode);
    return search<S>([&](auto lift) {
      const auto x = distance(lift);
      if (!squared) return lift.round(x, mode);
      return lift.round(number::surd{square(x.a) + x.c, scaled<1>(x.a), x.c, square(x.d)}, mode);
    });
  }

  constexpr void apply_tie_rule() {
    if (cores.curves() != nullptr || !needs_tie_rule(cores, members)) return;
    members = exactly<S>([&](auto lift) {
      const body_pair pair{lift, cores};
      return least_face(pair, at_rest{}, number::column<number::zero, D::size>{}, members);
    });
  }

  /// The witness on one side, less `from`. Where the radii overlap, both sides have the same one:
  /// the point between the cores that is as far from `a`'s as its radius and `b`'s core allow.
  template <class Lift>
  [[nodiscard]] constexpr auto witness(Lift lift, int side, const vec<S, D>& from) const {
    return with_aim(lift, [&](const auto& to) {
      const auto on = [&](int own, bool grown) {
        return surface_point{ratio{to.foot(own, from), to.divisor()}, to.start_across,
                             negated_if(own == 0, radius_of(lift, cores[own])), grown};
      };
      if (apart) return on(side, cores[side].rounded());
      if (!cores.a->rounded()) return on(0, false);
      const auto radius = radius_of(lift, *cores.a) * to.divisor();
      const bool reaches = lift.sign(length_squared(to.start_across) - square(radius)) <= 0;
      return reaches ? on(1, false) : on(0, true);
    });
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr result<vec<S, D>> point_on(int side) const {
    if (const auto* curves = cores.curves()) return curves->nearest_point(cores, depth_sign, side);
    return search<S>([&](auto lift) { return witness(lift, side, {}).stored(lift); });
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr result<anchor<S, D>> anchor_on(int side) const {
    if (const auto* curves = cores.curves()) return curves->nearest_anchor(cores, depth_sign, side);
    const pose<S, D> frame = cores[side].own_frame();
    return anchor_at(frame, [&](auto lift) { return witness(lift, side, frame.position()); });
  }
};

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr measured<S> core_distance(const core<S, D>& a, const core<S, D>& b,
                                                   bool squared, simplex_cache* warm = nullptr) {
  const core_pair<S, D> cores{.a = &a, .b = &b, .warm = warm};
  if (const auto* curves = cores.curves())
    return curves->distance(cores, squared, rounding::nearest);
  if constexpr (Enclosable<S>) {
    if (!std::is_constant_evaluated() && !squared) {
      if (measured<S> known; certify_distance(cores, known)) return {known.value, known.saturated};
    }
  }
  return nearest_face<S, D>{a, b}.length(squared);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int compare_to_limit(const nearest_face<S, D>& found, const S& limit) {
  if (!found.apart) return -sign(limit);
  if (const auto* curves = found.cores.curves())
    return sign(limit) <= 0 ? 1 : -curves->depth_sign(found.cores, limit);
  return search<S>([&](auto lift) {
    const auto x = found.distance(lift);
    return lift.sign(x.a - lift(limit) * x.d, x.b, x.c);
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int compare_faces(const nearest_face<S, D>& first,
                                           const nearest_face<S, D>& second) {
  if (!first.apart || !second.apart) return (first.apart ? 1 : 0) - (second.apart ? 1 : 0);
  if (const auto* curves = curves_of(first.cores, second.cores)) {
    return curves->compare({finding<S, D>::distance, first.cores, first.members},
                           {finding<S, D>::distance, second.cores, second.members});
  }
  return search<S>([&](auto lift) {
    const auto x = first.distance(lift);
    const auto y = second.distance(lift);
    return lift.sign(x.a * y.d - y.a * x.d, y.d, x.c, -x.d, y.c);
  });
}

}  // namespace GRAZE_PER_TARGET::detail
