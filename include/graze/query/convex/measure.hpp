// Rounds a contact's depth, normal and anchors. Each value has one formula, and goes to a longer
// stage only while its own rounding is in doubt.
#pragma once

#include <graze/query/convex/corner.hpp>
#include <graze/query/convex/deferred.hpp>
#include <graze/query/results/contact.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A length, if this stage can settle it.
template <class Pair, class X, Scalar S>
constexpr bool round_length(const Pair& g, const X& x, measured<S>& out) {
  if constexpr (Pair::is_exact) {
    out = g.lift.round(x);
    return true;
  } else {
    std::optional<S> found = g.lift.round(Pair::signed_value(x));
    if (found) out = {*found};
    return found.has_value();
  }
}

template <Scalar S, Dimension D, class Formula>
GRAZE_NOINLINE constexpr measured<S> measure_past_filter(certifier<S, D>& signs, Formula formula) {
  measured<S> out;
  signs.refine([&](const auto& g) { return round_length(g, formula(g), out); });
  return out;
}

/// Tries the filter in line, if a double has the digits for the scalar, and then the other stages.
template <Scalar S, Dimension D, class Formula>
constexpr measured<S> measure_length(certifier<S, D>& signs, const Formula& formula) {
  measured<S> quick;
  if (RoundsFromDouble<S> &&
      signs.in_filter([&](const auto& g) { return round_length(g, formula(g), quick); }))
    return quick;
  return measure_past_filter(signs, formula);
}

/// The depth along the axis, or if `negate` the distance.
template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr measured<S> measure_depth(certifier<S, D>& signs, bool negate = false) {
  return measure_length(signs, [negate, base = signs.axis().base](const auto& g) {
    auto gap = g.gap(base);
    auto divisor = g.size * gap.d;
    return number::surd{negated_if(negate, g.reach() * divisor),
                        negated_if(!negate, dot(g.normal(), gap.a)), g.size, divisor};
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr measured<S> measure_depth(certifier<S, D>& signs, const corner& c) {
  return measure_length(signs, [&c](const auto& g) { return depth_at(g, c); });
}

/// `settle(k)` for each axis whose bit is in `open`, which loses the bits for which that is true.
template <Dimension D, class Settle>
constexpr bool settle_each(unsigned& open, const Settle& settle) {
  GRAZE_UNROLL
  for (std::size_t k = 0; k < D::size; ++k) {
    if ((open >> k & 1) != 0 && settle(k)) open &= ~(1U << k);
  }
  return open == 0;
}

template <Dimension D>
inline constexpr unsigned all_axes = (1U << D::size) - 1;

/// The axes on which the stored vertices all have one coordinate.
template <Scalar S, Dimension D>
constexpr unsigned shared_axes_of(const core<S, D>& shape, const facet& f) {
  const int second = D::size == 3 ? f.second : f.first;
  if (shape.kind == layout::box)
    return ~static_cast<unsigned>((f.vertex ^ f.first) | (f.vertex ^ second)) & all_axes<D>;
  const vec<S, D> base = shape.vertex(f.vertex);
  unsigned same = all_axes<D>;
  for (const int i : {f.first, second}) {
    if (i == f.vertex) continue;
    vec<S, D> p = shape.vertex(i);
    for (std::size_t k = 0; k < D::size; ++k)
      same &= compare(p[k], base[k]) == 0 ? ~0U : ~(1U << k);
  }
  return same;
}

/// The axes that a facet of a core with no rotation is seen to run along, by its stored vertices.
template <Scalar S, Dimension D>
constexpr unsigned level_axes(const core_pair<S, D>& cores, const contact_axis<S, D>& axis) {
  const edge_id &e = axis.edges.front(), &f = axis.edges.back();
  const core<S, D>& shape = cores[e.side];
  if (!axis.is_facet_of(e.side) || !shape.stores_vertices() || shape.frame_count == 2 ||
      !shape.frames[1].rotation().is_identity() || e.from != f.from)
    return 0;
  const unsigned same = shared_axes_of(shape, {e.from, e.to, f.to});
  return same == 0 ? 0 : all_axes<D> & ~same;
}

/// A zero is no boundary in fixed point, but in floating point no enclosure can round to it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool settle_zeros(certifier<S, D>& signs, unsigned& open) {
  if (signs.filter == nullptr) return false;
  open &= ~level_axes(*signs.cores, signs.axis());
  return settle_each<D>(open, [&](std::size_t k) {
    return signs.sign([k](const auto& g) { return g.to_world(g.normal())[k]; }) == 0 &&
           !signs.has_failed();
  });
}

/// The normal in world axes, as far as one stage can settle it.
template <class Pair, Scalar S, Dimension D>
constexpr bool round_normal(const Pair& g, bool negate, unsigned& open, vec<S, D>& out) {
  auto normal = negated_if(negate, g.to_world(g.normal()));
  if constexpr (Pair::is_exact) {
    auto unit = unit_along(normal);
    return settle_each<D>(
        open, [&](std::size_t k) { return out[k] = g.lift.round(unit[k]), !g.lift.in_doubt(); });
  } else {
    return settle_each<D>(open, [&](std::size_t k) {
      std::optional<S> found = decltype(g.lift){0}.round(normal[k]);
      return out[k] = found.value_or(S{0}), found.has_value();
    });
  }
}

template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr vec<S, D> measure_normal(certifier<S, D>& signs, bool negate = false) {
  vec<S, D> out;
  unsigned open = all_axes<D>;
  const auto step = [&](const auto& g) { return round_normal(g, negate, open, out); };
  if (!(RoundsFromDouble<S> && signs.in_filter(step)) && !settle_zeros(signs, open))
    signs.refine(step);
  return out;
}

/// A side's radius at the corner, toward the other shape.
template <class Pair>
constexpr auto radius_at(const Pair& g, const corner& c, int side) {
  auto inset = inset_at(g, side == c.own.side ? corner{} : c);
  return ratio{negated_if(side == 1, g.radius(side) * inset.d - inset.a), inset.d};
}

template <class Pair>
GRAZE_WHOLE auto radius_step(const Pair& g, const corner& c, int side) {
  return g.own_direction(side, g.normal()) * radius_at(g, c, side).a;
}

/// The corner's point of one side's surface, in the frame that holds its anchors.
template <class Pair>
  requires(!Pair::is_exact)
constexpr auto surface_at(const Pair& g, const corner& c, int side,
                          const typename Pair::vector& place) {
  auto p = g.own(side, {place, {}});
  return g.is_rounded(side) ? p + radius_step(g, c, side) : p;
}

template <class Pair>
  requires(!Pair::is_exact)
GRAZE_WHOLE auto surface_at(const Pair& g, const corner& c, int side) {
  return surface_at(g, c, side, place_of(g, c, side).a);
}

/// Its coordinates are long surds, so they are made one at a time.
template <class Point, class Normal, class Size, class Radius>
struct exact_surface {
  Point base;
  Normal normal;
  Size size;
  Radius radius;

  GRAZE_NOINLINE constexpr auto operator[](std::size_t k) const {
    auto weight = size * radius.d;
    return number::surd{base.a[k] * weight, normal[k] * (radius.a * base.d), size, base.d * weight};
  }
};

template <class Pair>
  requires Pair::is_exact
GRAZE_NOINLINE constexpr auto surface_at(const Pair& g, const corner& c, int side) {
  using normal = decltype(g.own_direction(side, g.normal()));
  using size = decltype(length_squared(normal{}));
  exact_surface<decltype(g.own(side, place_of(g, c, side))), normal, size,
                decltype(radius_at(g, c, side))>
      out{g.own(side, place_of(g, c, side)), {}, size{number::one{}}, radius_at(g, c, side)};
  if ((*g.cores)[side].rounded()) {
    out.normal = shortened(g.own_direction(side, g.normal()));
    out.size = length_squared(out.normal);
  }
  return out;
}

/// An anchor's terms while they are being settled.
template <Scalar S, Dimension D>
struct anchor_draft {
  bool keeps_remainder;
  unsigned open = all_axes<D>;
  bool fits = true;
  vec<S, D> local{}, remainder{}, beyond{};

  constexpr explicit anchor_draft(bool keeps) : keeps_remainder(keeps) {}

  /// Coordinate k from an exact value.
  template <class Lift, class Surd>
  constexpr bool settle(Lift lift, std::size_t k, const Surd& x) {
    if (lift.in_doubt()) return false;
    local[k] = remainder[k] = beyond[k] = S{0};
    const bool is_held =
        split(lift, x, number::one{}, local[k], remainder[k], beyond[k], keeps_remainder);
    fits = fits && (is_held || lift.in_doubt());
    return !lift.in_doubt();
  }

  template <number::Real T>
  GRAZE_WHOLE constexpr bool settle(const enclosing_lifter<T, S>& lift, std::size_t k,
                                    const number::enclosed<T>& x) {
    std::optional<S> value = lift.round(x);
    if (!value) return false;
    local[k] = *value;
    if (!keeps_remainder) return true;
    std::optional<S> rest = lift.round_rest(x, *value, remainder_power<S>());
    return remainder[k] = rest.value_or(S{0}), rest.has_value();
  }
};

/// The axes on which the corner's point of a side has the coordinate of a stored vertex. No
/// enclosure could show a floating-point value to be exact, so those are read instead.
template <Scalar S, Dimension D>
constexpr unsigned stored_axes(const core<S, D>& shape, const corner& c, int side,
                               vec<S, D>& stored) {
  facet own = side == c.own.side ? facet{c.own.from, c.own.to, c.own.to} : c.other;
  if (shape.rounded() || !shape.stores_vertices() || shape.frame_count == 2 ||
      shape.direction_count > 0 || (side != c.own.side && !c.is_spanned))
    return 0;
  stored = without_negative_zero(shape.vertex(own.vertex));
  return shared_axes_of(shape, own);
}

/// For a core with no frame, whose anchors count from its first vertex.
template <Enclosable S, Dimension D>
GRAZE_NOINLINE bool settle_differences(anchor_draft<S, D>& draft, unsigned axes,
                                       const vec<S, D>& from, const vec<S, D>& to) {
  return settle_each<D>(draft.open, [&](std::size_t k) {
    if ((axes >> k & 1) == 0) return false;
    draft.local[k] = draft.remainder[k] = S{0};
    if (compare(from[k], to[k]) == 0) return true;
    bool doubt = false;
    short_lifter<S> lift{doubt};
    return draft.settle(lift, k, number::quotient(lift.offset(from[k], to[k])));
  });
}

/// A contact's witnesses in 128 bits, once either side has needed them.
template <std::size_t N>
using refined_witnesses = deferred<enclosed_corner<number::fine, N>>;

/// False if the point is too far from its frame for an anchor. Only `witnesses` keep a remainder.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool measure_anchor(certifier<S, D>& signs, const corner& c, int side,
                                             refined_witnesses<D::size>* witnesses,
                                             anchor<S, D>& out) {
  const bool keeps_remainder = witnesses != nullptr;
  const core<S, D>& shape = signs.shape(side);
  anchor_draft<S, D> draft{keeps_remainder};
  vec<S, D> stored;
  const unsigned known = stored_axes(shape, c, side, stored);
  if (shape.frame_count > 0) {
    draft.local = stored;
    draft.open &= ~known;
  }
  const auto surface = [&]<class Pair>(const Pair& g) {
    if constexpr (std::same_as<Pair, enclosed_pair<number::fine, S, D>>) {
      if (witnesses != nullptr) {
        if (witnesses->get() == nullptr)
          witnesses->emplace(enclose_witnesses(g, c, signs.axis().base));
        return surface_at(g, c, side, witnesses->get()->places[side == 0 ? 0 : 1]);
      }
    }
    return surface_at(g, c, side);
  };
  const auto step = [&](const auto& g) {
    auto p = surface(g);
    return settle_each<D>(draft.open, [&](std::size_t k) { return draft.settle(g.lift, k, p[k]); });
  };
  // A remainder needs twice the digits of a scalar.
  bool is_done =
      draft.open == 0 || (RoundsFromDouble<S> && !keeps_remainder && signs.in_filter(step));
  if constexpr (Enclosable<S>) {
    if (!is_done && (known & draft.open) != 0 && !std::is_constant_evaluated())
      is_done = settle_differences(draft, known, shape.origin(), stored);
  }
  if (!is_done) signs.refine(step);
  out = {shape.own_frame(), draft.local, draft.remainder, draft.beyond};
  return draft.fits;
}

/// The axes on which an anchor's coordinate is better read than rounded from an enclosure of T. In
/// doubles rounding is the quicker, but no enclosure rounds to a floating-point zero.
template <number::Real T, Scalar S, Dimension D>
unsigned known_axes(const core<S, D>& shape, const corner& c, int side, vec<S, D>& local) {
  if (shape.frame_count > 0)
    return std::same_as<T, number::fine> ? stored_axes(shape, c, side, local) : 0;
  if (remainder_power<S>() != 0) return 0;
  vec<S, D> stored;
  unsigned zeros = stored_axes(shape, c, side, stored);
  const vec<S, D> origin = shape.origin();
  for (std::size_t k = 0; k < D::size; ++k)
    zeros &= compare(stored[k], origin[k]) == 0 ? ~0U : ~(1U << k);
  return zeros;
}

/// A whole point of a manifold, if one enclosure can round all of it, as it nearly always can. Its
/// depth is left alone if it `has_depth`.
template <number::Real T, Scalar S, Dimension D>
bool round_point(const enclosed_pair<T, S, D>& g, const corner& c,
                 const enclosed_corner<T, D::size>& held, bool has_depth,
                 manifold_point<S, D>& out) {
  auto lift = g.lift;
  if (!has_depth) {
    std::optional<S> depth =
        c.kind == corner::form::beside ? std::nullopt : lift.round(held.overlap + g.reach());
    if (!depth) return false;
    out.depth = {*depth};
  }
  const auto place = [&](int side, anchor<S, D>& on) {
    vec<S, D> local;
    const unsigned known = known_axes<T>(g.shape(side), c, side, local);
    auto p = held.places[side == 0 ? 0 : 1];
    if (known != all_axes<D>) p = surface_at(g, c, side, p);
    GRAZE_UNROLL
    for (std::size_t k = 0; k < D::size; ++k) {
      if ((known >> k & 1) != 0) continue;
      std::optional<S> part = lift.round(p[k]);
      if (!part) return false;
      local[k] = *part;
    }
    on = {g.shape(side).own_frame(), local};
    return true;
  };
  return place(0, out.on_a) && place(1, out.on_b);
}

template <number::Real T, Scalar S, Dimension D>
GRAZE_WHOLE bool round_point(const enclosed_pair<T, S, D>& g, const corner& c, bool has_depth,
                             manifold_point<S, D>& out) {
  return round_point(g, c, enclose(g, c), has_depth, out);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
