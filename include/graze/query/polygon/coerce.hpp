// Displacements that end what `collide` and `escape` report.
//
// Each edge bounds the displacement to a half-plane. Correcting one edge at a time would never end
// in a sharp corner, so each correction here also keeps to the one or two edges that the last one
// rests on. The displacement then grows with each, and no pair of edges can come up twice.
#pragma once

#include <graze/query/move/active_set.hpp>
#include <graze/query/move/neighbours.hpp>
#include <graze/query/polygon/collide.hpp>
#include <graze/shape/translated.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET {

namespace detail {

/// The displacements that clear an edge by `margin` on each axis, as a constraint of an
/// `active_set`.
template <Scalar S>
struct edge_constraint {
  intrusion<S> edge{};
  S margin{};

  template <class Lift>
  [[nodiscard]] auto inward(Lift lift) const {
    return edge.normal(lift);
  }

  /// The wish is always zero.
  template <class Lift>
  [[nodiscard]] auto lack(Lift lift, const vec<S, d2>& /*wish*/) const {
    const auto size = abs(edge.normal(lift));
    return edge.height(lift) + (size.x + size.y) * lift(margin);
  }
};

template <Scalar S>
class coercion {
  using V = vec<S, d2>;

 public:
  coercion(const polygon<S>& subject, const confinement<S>& rule)
      : subject_(&subject), rule_(rule) {}

  result<V> find(const S& quantum) {
    if (const errc code = check_quantum(quantum); code != errc{}) return code;
    if (!rule_.shape->is_convex()) return find_among_dents(quantum);
    worst_ = rule_.violated_by(*subject_, quantum);
    if (!worst_) return V{};
    return first_that_frees();
  }

 private:
  [[nodiscard]] concave_search<S> ways_for(const polygon<S>& subject) const {
    return {subject, *rule_.shape, rule_.stay_in_solid};
  }

  /// Takes the shortest way out that has a displacement beside it.
  GRAZE_NOINLINE result<V> find_among_dents(const S& quantum) {
    const concave_search<S> ways = ways_for(*subject_);
    if (!ways.is_needed()) return V{};
    if (sign(quantum) > 0) {
      if (const auto way = ways.shortest(); way && !way->exceeds(quantum)) return V{};
    }
    result<V> best = errc::cannot_fit;
    static_cast<void>(ways.shortest([&](const shift<S>& way) {
      way_ = way;
      worst_ = way.deeper();
      const result<V> found = first_that_frees();
      if (found || (!best && found.error() == errc::out_of_range)) best = found;
      return found.has_value();
    }));
    return best;
  }

  result<V> first_that_frees() const {
    S margin{0};
    // Two units clear a way's own edges, however it rounds. What still blocks it is another edge.
    for (int tries = 0; !way_ || tries < 3; ++tries) {
      const auto shortest = solve(margin);
      if (!shortest) return errc::cannot_fit;
      const measured<V>& place = *shortest;
      if (place.saturated || !stays_in_range(place.value)) return errc::out_of_range;
      V step = grain_of(subject_->loop_bounds().core(), place.value);
      const S next = greater(doubled(margin), largest(step));
      if (less(worst_->a->y, worst_->b->y)) step.x = negative(step.x);
      if (less(worst_->b->x, worst_->a->x)) step.y = negative(step.y);
      const auto found = first_neighbour(place.value, step, [&](const V& p) { return frees(p); });
      if (found) return *found;
      if (!less(margin, next)) return errc::out_of_range;
      margin = next;
    }
    return errc::cannot_fit;
  }

  /// All edges confine the subject to a loop, but one is enough to keep it out.
  template <class Visit>
  void for_each_bound(const Visit& visit) const {
    if (way_) {
      visit(way_->first);
      if (way_->second) visit(*way_->second);
    } else if (rule_.keeps_within()) {
      rule_.for_each_edge(*subject_, visit);
    } else {
      visit(*worst_);
    }
  }

  /// The shortest displacement that clears every bound, rounded. Empty if there is none.
  [[nodiscard]] std::optional<measured<V>> solve(const S& margin) const {
    active_set<S, d2, edge_constraint<S>> bounds;
    auto best = bounds.nearest_with({*worst_, margin}, V{});
    // Asking about an edge that it rests on would be a tie, and so slow.
    const auto rests_on = [&](const intrusion<S>& edge) {
      return std::any_of(bounds.planes.data(), bounds.planes.data() + bounds.size,
                         [&](const edge_constraint<S>& held) {
                           return held.edge.a == edge.a && held.edge.b == edge.b;
                         });
    };
    bool changed = true;
    // Only a `plain` scalar could go round in circles.
    for (std::size_t lap = 0; changed && (ExactScalar<S> || lap <= rule_.shape->edge_count());
         ++lap) {
      changed = false;
      for_each_bound([&](const intrusion<S>& edge) {
        if (!best || rests_on(edge) || bounds.is_allowed_by({edge, margin}, V{})) return;
        best = bounds.nearest_with({edge, margin}, V{});
        changed = true;
      });
    }
    return best;
  }

  [[nodiscard]] bool stays_in_range(const V& offset) const {
    return try_translated(subject_->loop_bounds(), offset).has_value();
  }

  [[nodiscard]] GRAZE_NOINLINE bool frees(const V& offset) const {
    if (!stays_in_range(offset)) return false;
    if (way_) {
      const auto moved = try_translated(*subject_, offset);
      return moved && !ways_for(*moved).is_needed();
    }
    if constexpr (!requires { try_fma(S{}, S{}, S{}); }) {
      const auto is_rigid = [&](const V& p) { return is_sum(*moved_point(p, offset), p, offset); };
      if (!std::all_of(subject_->points().begin(), subject_->points().end(), is_rigid)) {
        const auto moved = try_translated(*subject_, offset);
        return moved && !rule_.violated_by(*moved, S{0});
      }
    }
    bool clear = true;
    for_each_bound([&](const intrusion<S>& edge) {
      clear = clear && turn_at(*edge.a, *edge.b, *moved_point(*edge.p, offset)) >= 0;
    });
    return clear;
  }

  const polygon<S>* subject_;
  confinement<S> rule_;
  std::optional<intrusion<S>> worst_;
  /// Where there are dents, the way that is being rounded.
  std::optional<shift<S>> way_;
};

}  // namespace detail

/// A displacement after which `collide(translated(subject, displacement), collider)` is empty: zero
/// if it is empty now, with this `quantum`.
///
/// It tries the shortest exact displacement past the violated edges, rounded, and its neighbours;
/// then the same with 1, 2, 4… units to spare. Among dents it does so for each way out that
/// `collide` considers. Errors: `cannot_fit` if a wall leaves no room for any of these;
/// `out_of_range`.
template <Scalar S>
result<vec<S, d2>> try_coerce_out(const polygon<S>& subject, const polygon<S>& collider,
                                  const std::type_identity_t<S>& quantum = S{0}) {
  return detail::coercion<S>{subject, {&collider, false}}.find(quantum);
}

/// The same for `escape`.
template <Scalar S>
result<vec<S, d2>> try_coerce_in(const polygon<S>& subject, const polygon<S>& boundary,
                                 const std::type_identity_t<S>& quantum = S{0}) {
  return detail::coercion<S>{subject, {&boundary, true}}.find(quantum);
}

template <Scalar S>
vec<S, d2> coerce_out(const polygon<S>& subject, const polygon<S>& collider,
                      const std::type_identity_t<S>& quantum = S{0}) {
  return try_coerce_out(subject, collider, quantum).value();
}

template <Scalar S>
vec<S, d2> coerce_in(const polygon<S>& subject, const polygon<S>& boundary,
                     const std::type_identity_t<S>& quantum = S{0}) {
  return try_coerce_in(subject, boundary, quantum).value();
}

}  // namespace GRAZE_PER_TARGET
