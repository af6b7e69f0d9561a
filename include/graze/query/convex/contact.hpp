#pragma once

#include <graze/query/convex/witness.hpp>
#include <graze/query/results/contact.hpp>

#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

/// The depth and the normal alone.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr contact_point<S, D> measure_way(const core_pair<S, D>& cores,
                                                         const minimum_translation<S, D>& way) {
  if (const auto* curves = cores.curves()) return *curves->contact(way.of(cores), false);
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    return on_face(pair, way.members, [&](const auto& to) {
      const auto along = [&](const auto& normal) {
        const auto size = length_squared(normal);
        const auto divisor = size * to.flat->corner.d;
        const auto height =
            way.depth_sign == 0 ? decltype(dot(normal, to.start)){} : dot(normal, to.start);
        const measured<S> depth =
            lift.round(number::surd{cores.reach(lift) * divisor, height, size, divisor});
        return contact_point<S, D>{depth.value, depth.saturated,
                                   round_vec(lift, unit_along(normal))};
      };
      if (!to.flat->is_facet() || way.depth_sign == 0) return along(way.normal(to));
      return along(to.flat->normal_toward(negated_if(way.depth_sign < 0, to.start)));
    });
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr result<contact_point<S, D>> with_witnesses(
    const core_pair<S, D>& cores, const minimum_translation<S, D>& way) {
  if (const auto* curves = cores.curves()) return curves->contact(way.of(cores), true);
  contact_point<S, D> out = measure_way(cores, way);
  const witness_place place = place_witness(cores, way);
  for (const int side : {0, 1}) {
    const pose<S, D> frame = cores[side].own_frame();
    const auto found = anchor_at(frame, [&](auto lift) {
      return witness_of(lift, cores, way, place, side, frame.position());
    });
    if (!found) return found.error();
    (side == 0 ? out.on_a : out.on_b) = *found;
  }
  return out;
}

/// Fills `out`, or returns an error. An answer is long enough for copies of it to cost time.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr errc core_contact(const core_pair<S, D>& cores, const vec<S, D>& preferred,
                                           std::optional<contact_point<S, D>>& out) {
  if constexpr (QuickAnchors<S>) {
    if (!std::is_constant_evaluated() && quick::contact(cores, out)) return {};
  }
  const auto way = find_minimum_translation(cores, preferred);
  if (!way || !*way) return way.error();
  const auto found = with_witnesses(cores, **way);
  if (found) out = *found;
  return found.error();
}

}  // namespace GRAZE_PER_TARGET::detail
