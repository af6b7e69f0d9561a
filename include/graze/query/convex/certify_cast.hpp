// When a moving shape first touches another. GJK proposes the features, with a target that advances
// as far as each separating plane lets it; the certifier confirms them at that moment.
#pragma once

#include <graze/query/convex/arrival.hpp>
#include <graze/query/convex/certify.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

enum class cast_outcome : unsigned char { unknown, misses, starts_inside, hits, hits_at_start };

template <Scalar S, Dimension D>
class cast_search {
  static constexpr std::size_t N = D::size;
  using coarse = number::coarse;
  using vector = typename prepared_pair<S, D>::vector;
  using enum cast_outcome;

 public:
  /// For a hit, these are at the moment of it.
  certifier<S, D> signs;
  contact_sides sides;

  /// If `strict`, it looks for the start of penetration; if `bounded`, only up to t = 1.
  cast_search(prepared_pair<S, D>& pair, bool strict, bool bounded)
      : signs(*pair.cores, &pair), map_(pair), strict_(strict), bounded_(bounded) {}

  GRAZE_NOINLINE cast_outcome run() {
    prepared_pair<S, D>& pair = *map_.pair;
    const auto& [from, to] = pair.cores->motion;
    const double speed = rough_reader<S>::size_squared(from, to);
    // Time counts in a unit in which the motion is a direction of the pair's.
    const int power = decltype(pair.lift)::fitting(speed).power() - pair.lift.power();
    if (!(speed < 0x1p899) || power < -200 || power > 200) return unknown;
    end_ = number::power_of_two(power);
    motion_ = pair.from_world(from, to);
    pair.tabulate();
    const cast_outcome found = follow();
    const bool is_blocked = found == unknown || found == misses || !strict_ ||
                            can_penetrate(pair.shape(0), pair.shape(1));
    return is_blocked ? found : misses;
  }

  /// For a hit: its face, as the exact search would give it.
  [[nodiscard]] simplex_pair members() const {
    simplex_pair out = signs.axis().members();
    out.tied = has_ties(signs.axis(), sides);
    return out;
  }

 private:
  /// A plane that GJK found between the shapes, and the difference that is lowest along it.
  struct plane {
    rough_vector<N> normal;
    vertex_ids lowest;
  };

  /// Whether the plane surely parts the shapes from one time to another, or for ever.
  [[nodiscard]] GRAZE_WHOLE bool parts(const plane& p, double from,
                                       std::optional<double> to) const {
    const vector n = number::exactly(p.normal);
    const auto room = map_.floor_along(p.normal, p.lowest) - map_.pair->reach();
    const auto closing = dot(n, motion_) / length(n);
    const auto is_open = [&](double t) {
      return sure_sign(room - closing * number::exactly<coarse>(t, t)) > 0;
    };
    return is_open(from) && (to ? is_open(*to) : sure_sign(closing) < 0);
  }

  static gjk_simplex<N> shifted(const gjk_simplex<N>& held, const rough_vector<N>& step) {
    const auto moved = [&](std::size_t k) {
      return rough_difference<N>{held.corners[k].at - step, held.corners[k].ids};
    };
    gjk_simplex<N> out{moved(held.corners.size() - 1)};
    for (std::size_t k = held.corners.size() - 1; k-- > 0;) out.add(moved(k));
    return out;
  }

  cast_outcome follow() {
    const coarse reach = map_.pair->reach().mid;
    const auto motion = motion_.mid;
    coarse t = 0;
    // It parts the shapes up to t.
    std::optional<plane> behind;
    auto n = middle_difference(*map_.pair).mid;
    auto next = map_.lowest(n);
    gjk_simplex<N> held{next};
    for (int step = 0; step < most_proposal_steps; ++step) {
      const coarse length = sqrt(dot(n, n));
      const coarse room = dot(n, next.at) - (reach + proposal_noise) * length;
      const coarse closing = dot(n, motion);
      const bool is_open = room > 0;
      const bool passes = is_open && (!(closing > 0) || (bounded_ && (end_ - t) * closing < room));
      if (passes && parts({n, next.ids}, t.value, bounded_ ? std::optional{end_} : std::nullopt) &&
          (!behind || parts(*behind, 0, t.value)))
        return misses;

      const bool is_nearest = step > 0 && (held.has(next) || !held.add(next));
      const bool is_lost = !is_clear_of_zero(held);
      if (!behind && surely_overlaps(*map_.pair, held)) return starts_inside;
      if (!behind && (is_lost || (is_nearest && !is_open))) return from_contact(held);
      if (is_nearest) {
        const cast_outcome found = arrive(held);
        if (found != unknown || !is_open || passes) return found;
      }
      if (is_lost) break;
      if (is_open && !passes) {
        // It stops short, so that there is still a gap to take a normal from.
        const coarse further = room / closing * (1 - 0x1p-10);
        t = t + further;
        behind = {n, next.ids};
        held = shifted(held, motion * further);
      }
      n = held.normal;
      next = map_.lowest(n);
      next.at = next.at - motion * t;
    }
    return unknown;
  }

  /// The shapes start too near for a plane in doubles to part them.
  GRAZE_NOINLINE cast_outcome from_contact(const gjk_simplex<N>& held) {
    const certificate found = certify_simplex(signs, sides, map_, held, {}, if_apart::find_nearest);
    if (!found) return unknown;
    if (found.sign >= (strict_ ? 1 : 0)) return starts_inside;
    if (closing_sign() <= 0) return misses;
    return signs.axis().is_facet() ? reach_facet(found.sign) : unknown;
  }

  int closing_sign() {
    return signs.sign([](const auto& g) { return dot(g.normal(), g.motion().a); });
  }

  /// From the features that are nearest just before the touch.
  GRAZE_NOINLINE cast_outcome arrive(const gjk_simplex<N>& held) {
    const vector lead = map_.pair->lead();
    signs.aim(axis_through(*map_.pair, held, held.normal));
    cast_outcome found = unknown;
    if (!signs.axis().is_facet()) {
      if (signs.cores->rounded()) found = reach_rounded();
    } else if (find_supports(signs, sides) && overlap_sign(signs, false) < 0) {
      found = closing_sign() <= 0 ? misses : reach_facet(-1);
    }
    if (found == unknown) signs.rewind(lead);
    return found;
  }

  /// For a supporting facet that the motion closes on, whose overlap at the start has that sign.
  cast_outcome reach_facet(int sign) {
    if (bounded_ && sign < 0) {
      const int late = signs.sign([base = signs.axis().base](const auto& g) {
        const auto gap = g.gap(base);
        const auto motion = g.motion();
        return number::surd{dot(g.normal(), gap.a) * motion.d - dot(g.normal(), motion.a) * gap.d,
                            -(g.reach() * gap.d * motion.d), g.size, number::one{}};
      });
      if (late > (strict_ ? -1 : 0)) return misses;
    }
    signs.advance();
    // At the border of a facet, a tie rule picks the normal, unless a radius rounds it.
    const int least = signs.cores->rounded() ? 0 : 1;
    return overlap_of<true>(signs, sides) < least ? unknown : sign < 0 ? hits : hits_at_start;
  }

  /// A vertex or an edge has a normal that turns as the shapes close in, so only enclosures follow
  /// it.
  cast_outcome reach_rounded() {
    signs.advance();
    const auto t = map_.pair->time;
    if (sure_sign(t) <= 0 || !find_supports(signs, sides) || signs.has_failed() ||
        overlap_of<true>(signs, sides) <= 0 || signs.has_failed())
      return unknown;
    int late = bounded_ ? sure_sign(t - number::exactly<coarse>(end_, end_)) : -1;
    if (late == 0) late = lateness(*signs.cores, signs.axis().members());
    return late > (strict_ ? -1 : 0) ? misses : hits;
  }

  support_map<S, D> map_;
  bool strict_;
  bool bounded_;
  vector motion_;
  /// The time at which the motion ends.
  double end_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
