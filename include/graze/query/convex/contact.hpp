// The separation, contact and manifold of any two cores.
#pragma once

#include <graze/query/convex/choose.hpp>
#include <graze/query/convex/measure.hpp>
#include <graze/query/convex/witness.hpp>
#include <graze/query/convex/witness_corner.hpp>
#include <graze/query/results/manifold.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A straight pair's shortest way out, and its measurements.
template <Scalar S, Dimension D>
class contact_measure {
 public:
  certifier<S, D> signs;
  contact_sides sides;
  /// The signs of the overlap without the radii, and with them.
  int core_sign = 0;
  int sign = 0;

  constexpr contact_measure(const core_pair<S, D>& cores, prepared_pair<S, D>* prepared)
      : signs(cores, prepared) {}

  /// False if the shapes are further apart than the margin; `unbounded` if no move parts them.
  constexpr result<bool> find(const vec<S, D>& preferred) {
    if constexpr (Enclosable<S>) {
      if (signs.filter != nullptr) {
        const certificate found = certify_contact(signs, sides, preferred);
        core_sign = found.core_sign;
        sign = found.sign;
        if (found) return found.kind == certificate::form::shortest;
      }
    }
    return search_exactly(preferred);
  }

  /// Takes a way that was found before. With `is_whole`, it bounds both cores.
  GRAZE_NOINLINE constexpr void adopt(const minimum_translation<S, D>& way, bool is_whole) {
    auto axis = contact_axis<S, D>::spanned_by(way.members);
    axis.leans = way.depth_sign == 0;
    axis.lean = way.lean;
    signs.aim(axis);
    if (axis.is_facet()) {
      axis.reversed = (way.depth_sign == 0 ? lean_of(signs, way.lean)
                                           : core_overlap_sign(signs) * way.depth_sign) < 0;
      if (axis.reversed) signs.aim(axis);
    }
    core_sign = way.depth_sign;
    sign = !signs.cores->rounded() ? core_sign : overlap_sign(signs, false);
    way_.emplace(way);
    if (!is_whole || !find_supports(signs, sides)) sides = {};
    // A box's base is needed to tell its facing side.
    for (const int side : {0, 1}) signs.move_base(side, axis.base_of(side));
  }

  /// Takes an axis that need not be the shortest way out, nor have `b` over `a`. Its edges must lie
  /// on planes that bound their cores. False if a core has no end toward the other.
  GRAZE_NOINLINE constexpr bool adopt(const contact_axis<S, D>& axis) {
    signs.aim(axis);
    const bool is_known = find_supports(signs, sides);
    if (!is_known) sides = {};
    for (const int side : {0, 1}) {
      if (is_known || axis.edges_of(side) > 0) continue;
      const auto gain = [&](int i, int j) {
        return slope_of(signs, {side, i, j}) * (side == 0 ? 1 : -1);
      };
      for (int k = 0; k < signs.shape(side).direction_count; ++k) {
        if (gain(0, direction_id(k)) > 0) return false;
      }
      signs.move_base(side, extreme_vertex(signs.shape(side), signs.axis().base_of(side), gain));
    }
    core_sign = core_overlap_sign(signs);
    sign = !signs.cores->rounded() ? core_sign : overlap_sign(signs, false);
    return true;
  }

  constexpr measured<S> depth() { return sign == 0 ? measured<S>{S{0}} : measure_depth(signs); }

  constexpr parting<S, D> separation() {
    const measured<S> found = depth();
    return {found.value, found.saturated, measure_normal(signs)};
  }

  /// Where the contact's witnesses are.
  constexpr corner witnesses() {
    if (const auto found = witness_corner(signs, sides)) return *found;
    return search_witnesses();
  }

  /// False if one is too far from its frame.
  constexpr bool place(const corner& c, refined_witnesses<D::size>* refined, anchor<S, D>& on_a,
                       anchor<S, D>& on_b) {
    return measure_anchor(signs, c, 0, refined, on_a) && measure_anchor(signs, c, 1, refined, on_b);
  }

  constexpr errc contact_at(const corner& c, contact_point<S, D>& out) {
    const measured<S> found = depth();
    out.depth = found.value;
    out.saturated = found.saturated;
    out.normal = measure_normal(signs);
    refined_witnesses<D::size> refined;
    return place(c, &refined, out.on_a, out.on_b) ? errc{} : errc::out_of_range;
  }

  GRAZE_WHOLE constexpr errc manifold(contact_manifold<S, D>& out) {
    corner_chooser<S, D> chosen{signs, sides};
    chosen.run();
    out.depth = depth();
    out.normal = measure_normal(signs);
    out.size = chosen.size();
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      out.storage[k].depth = out.depth;
      if (!round_corner(chosen[k], out.storage[k])) return errc::out_of_range;
    }
    return {};
  }

  /// The point must have the contact's depth. False if an anchor is too far from its frame.
  constexpr bool round_corner(const manifold_corner<D::size>& own, manifold_point<S, D>& point) {
    point.id = own.id;
    if constexpr (RoundsFromDouble<S>) {
      if (own.id != feature_id{} && signs.in_filter([&](const auto& g) {
            return round_point(g, own.found.at, own.held, own.is_deepest, point);
          })) [[likely]] {
        return true;
      }
    }
    return round_anew(own, point);
  }

  /// What was found, as the exact search would give it.
  GRAZE_NOINLINE constexpr minimum_translation<S, D> way(const vec<S, D>& preferred) {
    if (way_.get() != nullptr) return *way_.get();
    minimum_translation<S, D> out{signs.axis().members(), core_sign};
    if (core_sign == 0)
      any_parting_direction(
          preferred, [&](const vec<S, D>& lean) { return lean_of(signs, out.lean = lean) > 0; });
    return out;
  }

 private:
  GRAZE_NOINLINE constexpr result<bool> search_exactly(const vec<S, D>& preferred) {
    const auto found = search_minimum_translation(*signs.cores, preferred);
    if (!found) return found.error();
    if (!*found) return false;
    adopt(**found, true);
    return sign >= 0 || !ExactScalar<S> || overlap_sign(signs, true) >= 0;
  }

  GRAZE_NOINLINE constexpr bool round_anew(const manifold_corner<D::size>& own,
                                           manifold_point<S, D>& point) {
    const bool is_witness = own.id == feature_id{};
    const corner at = is_witness ? witnesses() : own.found.at;
    const auto at_once = [&](const auto& g) { return round_point(g, at, own.is_deepest, point); };
    if ((RoundsFromDouble<S> && is_witness && signs.in_filter(at_once)) ||
        signs.in_refined(at_once))
      return true;
    if (!own.is_deepest) point.depth = measure_depth(signs, at);
    return place(at, nullptr, point.on_a, point.on_b);
  }

  GRAZE_NOINLINE constexpr corner search_witnesses() {
    signs.cores->note(settled_by::search);
    return corner_of(place_witness(*signs.cores, way({})), signs.axis().base);
  }

  deferred<minimum_translation<S, D>> way_;
};

/// `use(contact_measure)`, with a prepared pair if the cores allow one.
template <Scalar S, Dimension D, class Use>
constexpr errc with_measure(const core_pair<S, D>& cores, const Use& use) {
  pair_storage<S, D> prepared{cores, false};
  contact_measure<S, D> measure{cores, prepared.get()};
  return use(measure);
}

/// The same for a way that was found before. With `is_whole`, it bounds both cores.
template <Scalar S, Dimension D, class Use>
constexpr errc with_way(const core_pair<S, D>& cores, const minimum_translation<S, D>& way,
                        bool is_whole, const Use& use) {
  return with_measure(cores, [&](contact_measure<S, D>& measure) {
    measure.signs.in_filter([](auto& g) { return g.tabulate(), true; });
    measure.adopt(way, is_whole);
    return use(measure);
  });
}

/// The same if the shapes meet, or come within the margin.
template <Scalar S, Dimension D, class Use>
constexpr errc with_contact(const core_pair<S, D>& cores, const vec<S, D>& preferred,
                            const Use& use) {
  return with_measure(cores, [&](contact_measure<S, D>& measure) {
    const result<bool> meet = measure.find(preferred);
    return meet && *meet ? use(measure) : meet.error();
  });
}

/// For a pair with a cylinder or cone. Empty if they are further apart than the margin.
template <Scalar S, Dimension D>
constexpr std::optional<minimum_translation<S, D>> curved_translation(const core_pair<S, D>& cores,
                                                                      const vec<S, D>& preferred) {
  const int found = cores.curves()->depth_sign(cores, S{0});
  if (found < 0 && (sign(cores.margin) == 0 || cores.curves()->depth_sign(cores, cores.margin) < 0))
    return std::nullopt;
  return minimum_translation<S, D>{{.holds_target = found == 0}, found, preferred};
}

/// Empty if the shapes are apart; `unbounded` if no move parts them.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr result<std::optional<minimum_translation<S, D>>> find_minimum_translation(
    const core_pair<S, D>& cores, const vec<S, D>& preferred) {
  if (!is_finite(preferred)) return errc::not_finite;
  if (cores.curves() != nullptr) return curved_translation(cores, preferred);
  std::optional<minimum_translation<S, D>> out;
  const errc code = with_contact(cores, preferred,
                                 [&](auto& found) { return out = found.way(preferred), errc{}; });
  if (code != errc{}) return code;
  return out;
}

/// The depth and the normal alone.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr contact_point<S, D> measure_way(const core_pair<S, D>& cores,
                                                         const minimum_translation<S, D>& way) {
  if (const auto* curves = cores.curves()) return *curves->contact(way.of(cores), false);
  parting<S, D> found;
  with_way(cores, way, false, [&](auto& measure) { return found = measure.separation(), errc{}; });
  return {found.depth, found.saturated, found.normal};
}

/// With `is_whole`, the way bounds both cores, and the tie rule picks the witnesses. Else they are
/// on the way's own face.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr result<contact_point<S, D>> with_witnesses(
    const core_pair<S, D>& cores, const minimum_translation<S, D>& way, bool is_whole = true) {
  if (const auto* curves = cores.curves()) return curves->contact(way.of(cores), true);
  contact_point<S, D> out;
  const errc code = with_way(cores, way, is_whole, [&](auto& measure) {
    return measure.contact_at(
        is_whole ? measure.witnesses() : corner_of({way.members}, measure.signs.axis().base), out);
  });
  if (code != errc{}) return code;
  return out;
}

// These fill `out`, or return an error. An answer is long enough for copies of it to cost time.

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr errc core_separation(const core_pair<S, D>& cores,
                                              const vec<S, D>& preferred,
                                              std::optional<parting<S, D>>& out) {
  if (cores.curves() == nullptr)
    return with_contact(cores, preferred,
                        [&](auto& found) { return out = found.separation(), errc{}; });
  if (const auto way = curved_translation(cores, preferred)) {
    const auto found = measure_way(cores, *way);
    out = {found.depth, found.saturated, found.normal};
  }
  return {};
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr errc core_contact(const core_pair<S, D>& cores, const vec<S, D>& preferred,
                                           std::optional<contact_point<S, D>>& out) {
  if (cores.curves() == nullptr)
    return with_contact(cores, preferred, [&](auto& found) {
      return found.contact_at(found.witnesses(), out.emplace(by_default<contact_point<S, D>>{}));
    });
  const auto way = curved_translation(cores, preferred);
  if (!way) return {};
  const auto found = cores.curves()->contact(way->of(cores), true);
  if (found) out = *found;
  return found.error();
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr errc core_manifold(const core_pair<S, D>& cores,
                                            const vec<S, D>& preferred,
                                            std::optional<contact_manifold<S, D>>& out) {
  if (cores.curves() == nullptr)
    return with_contact(cores, preferred, [&](auto& found) {
      return found.manifold(out.emplace(by_default<contact_manifold<S, D>>{}));
    });
  const auto way = curved_translation(cores, preferred);
  if (!way) return {};
  const auto found = cores.curves()->manifold(way->of(cores));
  if (found) out = *found;
  return found.error();
}

}  // namespace GRAZE_PER_TARGET::detail
