#pragma once

#include <graze/query/convex/contact.hpp>
#include <graze/query/convex/contains.hpp>
#include <graze/query/move/fence.hpp>
#include <graze/query/move/journey.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
class escape_finder {
  using V = vec<S, D>;

 public:
  explicit escape_finder(const journey<S, D>& trip) : trip_(&trip) {}

  [[nodiscard]] std::optional<V> find() const {
    if (is_free({})) return V{};
    bool shortest = true;
    const auto first = deepest_at({});
    std::optional<V> best = by_contacts(first, shortest);
    if (best && shortest) return best;
    for (std::size_t k = first ? 0 : 1; k <= 2 * D::size; ++k) {
      const V heading = k == 0 ? first->normal : axis(k - 1);
      const auto found = straight_out(heading, first ? first->clearance : S{0}, best);
      if (found && (!best || is_nearer(*found, *best))) best = found;
    }
    return best;
  }

 private:
  /// +y, -y, +x, -x, +z, -z
  static V axis(std::size_t k) {
    V out;
    out[k < 4 ? 1 - k / 2 : 2] = S(k % 2 == 0 ? 1 : -1);
    return out;
  }

  static bool is_nearer(const V& p, const V& than) {
    return decide<S>([&](auto lift) {
      return lift.sign(length_squared(lift(p)) - length_squared(lift(than))) < 0;
    });
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_free(const V& place) const {
    const auto shape = moved(trip_->mover, place);
    return shape && !trip_->is_inside(*shape);
  }

  /// The way out of the piece that the shape is deepest in; of equal ones, the least normal.
  [[nodiscard]] GRAZE_NOINLINE std::optional<rail<S, D>> deepest_at(const V& place) const {
    const core<S, D> shape = trip_->at(place);
    std::optional<rail<S, D>> deepest;
    const auto visit = [&](const core<S, D>& other) {
      if (!cores_meet(other, shape, true)) return false;
      const core_pair<S, D> cores{&other, &shape};
      const auto way = find_minimum_translation(cores, V{});
      if (!way || !*way) return false;
      const contact_point<S, D> found = measure_way(cores, **way);
      const int order = deepest ? compare(found.depth, deepest->clearance) : 1;
      if (order > 0 || (order == 0 && compare(found.normal, deepest->normal) < 0)) {
        deepest = {found.normal, place, found.depth};
      }
      return false;
    };
    static_cast<void>(trip_->obstacles.any(shape, visit));
    return deepest;
  }

  /// Goes to the nearest place outside the planes of the contacts so far, until that is free. After
  /// the first few it overshoots by a margin that doubles, so it ends at the range's end at the
  /// latest.
  [[nodiscard]] GRAZE_NOINLINE std::optional<V> by_contacts(const std::optional<rail<S, D>>& first,
                                                            bool& shortest) const {
    fence<S, D> planes;
    V place;
    S margin{0};
    for (std::size_t round = 0;; ++round) {
      auto plane = round == 0 ? first : deepest_at(place);
      if (!plane) return std::nullopt;
      // Meeting a second piece may mean that another way out is shorter.
      shortest = shortest && (round == 0 || !less(trip_->nearness(place, place), plane->clearance));
      const S grain = largest(grain_of(trip_->mover, place));
      if (round >= D::size || less(plane->clearance, grain)) {
        if (round > 0 && !less(margin, greater(doubled(margin), grain))) return std::nullopt;
        margin = round == 0 ? S{0} : greater(doubled(margin), grain);
      }
      plane->clearance =
          measure<S>([&](auto lift) { return lift(plane->clearance) + lift(margin); });
      const auto next = planes.nearest_with(*plane, V{});
      if (!next || next->saturated || !moved(trip_->mover, next->value)) return std::nullopt;
      place = next->value;
      V outward = grain_of(trip_->mover, place);
      for (std::size_t k = 0; k < D::size; ++k) {
        if (sign(plane->normal[k]) < 0) outward[k] = negative(outward[k]);
      }
      if (const auto found =
              first_neighbour(place, outward, [&](const V& p) { return is_free(p); }))
        return found;
    }
  }

  /// Doubles the distance along `heading` until the shape is free, then advances back. It gives up
  /// at the end of the range, in a piece that has no end that way, and well past `best`.
  [[nodiscard]] GRAZE_NOINLINE std::optional<V> straight_out(const V& heading, const S& depth,
                                                             const std::optional<V>& best) const {
    V blocked;
    for (S distance = greater(depth, trip_->nearness({}, {})); !is_trapped(blocked, heading);
         distance = doubled(distance)) {
      const V place =
          measure_vec<S>([&](auto lift) { return over(lift(heading) * lift(distance)); });
      if (is_free(place)) return trip_->advance(place, blocked);
      if (!moved(trip_->mover, place) || !less(distance, doubled(distance))) break;
      if (best && is_nearer(*best, place)) break;
      blocked = place;
    }
    return std::nullopt;
  }

  /// Whether an endless pair that penetrates at `place` never stops doing so along `heading`.
  [[nodiscard]] GRAZE_NOINLINE bool is_trapped(const V& place, const V& heading) const {
    const core<S, D> shape = trip_->at(place);
    return trip_->obstacles.any(shape, [&](const core<S, D>& other) {
      if (shape.direction_count + other.direction_count == 0) return false;
      const core_pair<S, D> backward{&shape, &other, {heading, {}}};
      if (backward.curves() != nullptr) return is_held_for_good(backward, heading);
      simplex_pair members;
      return cores_meet(backward, true, members) && !find_first(backward, -1, members);
    });
  }

  /// The same where one is a cylinder or cone, and so bounded: only the other's directions count.
  [[nodiscard]] static bool is_held_for_good(const core_pair<S, D>& cores, const V& heading) {
    return cores_meet(*cores.a, *cores.b, true) && exactly<S>([&](auto lift) {
             const body_pair pair{lift, cores};
             using vector = typename decltype(pair.a)::vector;
             const bool moves = cores.a->direction_count > 0;
             return recedes_along(lift, moves ? pair.a : pair.b,
                                  number::widened<vector>(negated_if(moves, lift(heading))));
           });
  }

  const journey<S, D>* trip_;
};

template <Scalar S, Dimension D>
std::optional<vec<S, D>> find_escape(const journey<S, D>& trip) {
  return escape_finder{trip}.find();
}

}  // namespace detail

/// A displacement after which `a` penetrates nothing: zero if it is free already. The error is
/// `out_of_range` if no candidate is both free and in range.
///
/// It tries the way out of the deepest contact, rounded, and its neighbours; then the same for the
/// nearest place outside all the contacts that it has met. If it met several or found nothing, it
/// also goes straight out along the first normal and each axis, and takes the shortest of all.
template <Shape A, Obstacles<A> B>
result<vec_of<A>> try_push_out(const A& a, const B& obstacles) {
  const auto found = detail::find_escape(detail::journey{a, obstacles});
  if (!found) return errc::out_of_range;
  return *found;
}

template <Shape A, Obstacles<A> B>
vec_of<A> push_out(const A& a, const B& obstacles) {
  return try_push_out(a, obstacles).value();
}

}  // namespace GRAZE_PER_TARGET
