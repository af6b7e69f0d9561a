// What the candidate search hands to a measurement: the pairings that it could not rule out.
#pragma once

#include <graze/number/roots.hpp>
#include <graze/query/curved/pairings.hpp>
#include <graze/query/curved/view.hpp>

#include <optional>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

struct lead {
  pairing both;
  /// If it is not 0, only one of the pairing's normals matters: on that half of its circle, the one
  /// at this root.
  int half = 0;
  number::isolated_root root{};
  /// Its overlap is no less.
  double floor = -number::largest_double;
};

/// The overlap along a normal that is known roughly.
struct rough_overlap {
  double value = 0;
  double error = 0;
  /// B may go on without end against the normal, and the overlap then has no end either.
  bool may_be_endless = false;

  /// Empty if it is surely above `ceiling`. `low` is a vertex of B that may be the lowest.
  GRAZE_WHOLE static std::optional<rough_overlap> of(const approximate_pair& approx,
                                                     const triple<coarse>& shift,
                                                     const rough_vector& n, int low, bool is_lowest,
                                                     double ceiling) {
    // No difference of the shapes is longer than 8 times this.
    const double scale = 1 + extent(shift).value;
    rough_overlap out{0, scale * (4 * approximation_margin + 8 * n.error)};
    const coarse top = approx[0].reach(n.at) + dot(n.at, shift);
    out.value = (top - dot(n.at, approx.vertex(low))).value;
    if (!is_lowest && !(out.value - out.error > ceiling))
      out.value = (top - approx.floor(n.at)).value;
    if (out.value - out.error > ceiling) return std::nullopt;
    for (int k = 0; k < approx.b().directions && !approx.b().has_lines; ++k) {
      const coarse rise = dot(n.at, approx.direction(k));
      if (rise < -out.error) return std::nullopt;
      out.may_be_endless = out.may_be_endless || !(rise > out.error);
    }
    return out;
  }
};

struct shortlist {
  arena_vector<lead> leads;
  /// Is known beforehand, and bounds the distance that matters.
  bool shapes_meet = false;
  /// The least overlap is below this.
  double ceiling = number::largest_double;
  /// The shapes without their radii are nearer than this.
  double gap = 0;
  /// It holds wherever A has gone within this, and so is at about `shift`.
  std::optional<tracked> gone;
  triple<coarse> shift{};
  /// The best normal that was seen, of unit length, and about its overlap.
  triple<coarse> normal{};
  double overlap = number::largest_double;

  explicit shortlist(number::arena* home) : leads(number::arena_allocator<lead>{home}) {
    leads.reserve(8);
  }

  [[nodiscard]] bool covers(tracked distance) const {
    if (!gone || gone->slip <= 0) return gone && distance.slip <= 0;
    return number::absolute(distance.value - gone->value) + distance.error() < gone->slip;
  }

  /// A pairing's leads come together, and one for all its normals replaces the rest.
  void add(lead found) {
    while (!leads.empty() && leads.back().both == found.both &&
           (found.half == 0 || leads.back().half == 0)) {
      found = {.both = found.both, .floor = least(found.floor, leads.back().floor)};
      leads.pop_back();
    }
    leads.push_back(found);
  }

  void prune() {
    std::erase_if(leads, [&](const lead& x) { return x.floor > ceiling; });
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
