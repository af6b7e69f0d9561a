// The exact tests and the one straight step that all moves share.
#pragma once

#include <graze/query/convex/cast.hpp>
#include <graze/query/move/rod_on_facet.hpp>
#include <graze/query/move/scanner.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// from + t·(to - from) for the face that `find_first` found, each coordinate rounded once.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr vec<S, D> place_of(const core_pair<S, D>& cores,
                                            const simplex_pair& members) {
  if (const auto* curves = cores.curves()) return curves->place_of(timing(cores, members));
  return at_arrival(cores, members, [&](const auto& to) {
    const auto lift = to.lift();
    vec<S, D> place = cores.motion.from;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (compare(place[k], cores.motion.to[k]) == 0) continue;
      place[k] = lift.round(
          to.t.value(lift(place[k]), lift.offset(place[k], cores.motion.to[k]), number::one{}));
    }
    return place;
  });
}

/// Where b stops a's motion, unless a may leave or pass.
template <Scalar S, Dimension D>
std::optional<vec<S, D>> stopping_place(const core_pair<S, D>& cores) {
  if (const auto place = sure_stop_on_facet(cores)) return place;
  const auto found = first_meeting(cores, can_penetrate(*cores.a, *cores.b), true);
  if (!found || found->from_start) return std::nullopt;
  return place_of(cores, found->members);
}

/// Where a way is first stopped, rounded once.
template <Scalar S, Dimension D>
struct impact {
  vec<S, D> reach;
  /// The number of a piece that stops it there, since a piece does not outlive its visit; or 0.
  std::size_t piece = 0;
  /// The number of the mover's piece that it stops.
  std::size_t part = 0;
  /// Others may stop it there too.
  bool is_tied = false;
  /// The filters put every piece out of the way, even of a rounded end.
  bool is_open = true;
  /// No piece of the mover is thin enough to slip into a seam.
  bool is_thick = true;
};

/// A shape or compound on the move among obstacles.
template <Scalar S, Dimension D>
struct mover : scanner<S, D> {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using stance = detail::stance<S, D>;
  using base = scanner<S, D>;
  using base::any_part, base::base, base::body, base::obstacles;

  [[nodiscard]] GRAZE_NOINLINE bool way_is_clear(const stance& start, const V& to) const {
    if (any_part(start, [&](const stance& own) { return !is_clear_for(own, to); }, &to))
      return false;
    if (!has_seams()) return true;
    const auto stops = [&](const stance& gate, const piece& other, std::size_t) {
      return first_meeting<S, D>({&gate.shape, &other, {start.place, to}}, true, true).has_value();
    };
    return !this->any_gate(start, to, nullptr, stops) &&
           (sums_are_exact<S> || !this->holds_obstacle(this->at(to)));
  }

  /// Rounding keeps order, so the least rounded progress on each axis belongs to the first stop.
  [[nodiscard]] GRAZE_NOINLINE impact<S, D> first_stop(const stance& start, const V& to) const {
    impact<S, D> out{to};
    // Nothing comes sooner than the start.
    const auto is_at_start = [&] { return compare(out.reach, start.place) == 0; };
    const bool is_over = any_part(
        start,
        [&](const stance& own) {
          out.is_thick = out.is_thick && is_thick(own);
          auto ahead = passage_to(own, to);
          if (compare(out.reach, to) != 0) ahead.way = path_to_stop(own, out.reach);
          const auto test = [&](const piece& other, std::size_t number) {
            if (!cut_short(out, own, to, other, number)) return false;
            if (is_at_start()) return true;
            ahead.way = path_to_stop(own, out.reach);
            return false;
          };
          return scan(own, ahead.wanted, ahead.way, is_thick(own), test, true);
        },
        &to);
    if (!is_over && has_seams()) {
      this->any_gate(start, to, nullptr,
                     [&](const stance& gate, const piece& other, std::size_t number) {
                       return cut_short(out, gate, to, other, number) && is_at_start();
                     });
    }
    return out;
  }

  /// `visit(piece)` for each that stops the same way at `found.reach`, right after
  /// `is_wanted(own, piece)` has held.
  template <class IsWanted, class Visit>
  void for_each_stop(const stance& start, const V& to, const impact<S, D>& found,
                     piece_source<S, D>* source, const IsWanted& is_wanted,
                     const Visit& visit) const {
    const auto test = [&](const stance& own, const piece& other, std::size_t number) {
      const auto stops = [&] {
        if (own.body->number == found.part && number == found.piece) return true;
        const auto place = stopping_place<S, D>({&own.shape, &other, {start.place, to}});
        return place && compare(*place, found.reach) == 0;
      };
      if (is_wanted(own, other) && stops()) visit(other);
      return !found.is_tied;
    };
    const bool is_over = any_part(
        start,
        [&](const stance& own) {
          if (!found.is_tied && own.body->number != found.part) return false;
          probe<S, D> wanted = passage_to(own, to).wanted;
          wanted.source = source;
          return scan(
              own, wanted, path_to_stop(own, found.reach), is_thick(own),
              [&](const piece& other, std::size_t number) { return test(own, other, number); },
              false, found.is_tied ? 0 : found.piece);
        },
        &to);
    if (is_over || !has_seams()) return;
    this->any_gate(start, to, source, [&](const stance& gate, const piece& other, std::size_t n) {
      return (found.is_tied || n == found.piece) && test(gate, other, n);
    });
  }

  /// The place nearest to the stop, in the stated order, that the shape can get to.
  [[nodiscard]] GRAZE_NOINLINE V settle(const stance& start, const V& to,
                                        const impact<S, D>& found) const {
    const V& from = start.place;
    if (compare(found.reach, from) == 0) return from;
    if (found.piece == 0 && (sums_are_exact<S> || found.is_open) && found.is_thick && exists_at(to))
      return to;
    V back = grain_of(body.shape, found.reach);
    const std::size_t major = major_axis(from, to);
    S retreat = back[major];
    for (std::size_t k = 0; k < D::size; ++k) {
      if (less(from[k], to[k])) back[k] = negative(back[k]);
    }
    const auto accept = [&](const V& place) {
      return compare(clamp(place, aabb<S, D>::from_min_max(from, to)), place) == 0 &&
             (compare(place, from) == 0 || way_is_clear(start, place));
    };
    for (V center = found.reach; compare(center, from) != 0;) {
      if (const auto place = first_neighbour(center, back, accept)) return *place;
      retreat = doubled(retreat);
      center = short_of(from, to, major, found.reach[major], retreat);
    }
    return from;
  }

  /// For a start that penetrates nothing.
  [[nodiscard]] V advance(const stance& start, const V& to) const {
    return settle(start, to, first_stop(start, to));
  }

 private:
  using base::has_seams, base::is_thick, base::passage_to, base::path_to_stop, base::scan;

  [[nodiscard]] bool exists_at(const V& to) const {
    piece end = body.shape;
    return body.move(end, to);
  }

  /// Rounding may change a floating-point shape as it moves, so the test is on the hull of both
  /// stored places.
  [[nodiscard]] bool is_clear_for(const stance& start, const V& to) const {
    piece end = start.body->shape;
    if (!displace(end, to)) return false;
    piece swept = start.shape;
    swept.twin = &end;
    const motion_of<S, D> way{start.shape.origin(), end.origin()};
    const auto stops = [&](const piece& other, std::size_t) {
      if (is_surely_sunk_in_facet(end, other)) return true;
      if (can_penetrate(start.shape, other)) {
        if (start.body->is_rigid())
          return first_meeting<S, D>({&start.shape, &other, way}, true, true).has_value();
        return hull_penetrates(swept, other);
      }
      if (!cores_meet(swept, other, false)) return false;
      // What it touches already cannot stop it, unless rounding lets the two penetrate.
      return !cores_meet(start.shape, other, false) || cores_meet(end, other, true);
    };
    const auto ahead = passage_to(start, to);
    return !scan(start, ahead.wanted, ahead.way, is_thick(start), stops) &&
           (is_thick(start) || !obstacles.has_inside(swept));
  }

  /// Whether the two stop the way no later than those before them. `out` then names them.
  static bool cut_short(impact<S, D>& out, const stance& own, const V& to, const piece& other,
                        std::size_t number) {
    const V& from = own.place;
    out.is_open = false;
    const auto place = stopping_place<S, D>({&own.shape, &other, {from, to}});
    if (!place) return false;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (compare(from[k], to[k]) == 0 ||
          compare((*place)[k], out.reach[k]) != compare(from[k], to[k]))
        continue;
      out.reach[k] = (*place)[k];
      out.piece = 0;
    }
    if (compare(*place, out.reach) != 0) return false;
    out.is_tied = out.piece != 0 || compare(out.reach, from) == 0;
    out.piece = number;
    out.part = own.body->number;
    return true;
  }

  /// For a core with a twin. As a list of points it can go through the proposers.
  static bool hull_penetrates(const piece& swept, const piece& other) {
    if (swept.direction_count > 0 || swept.curves != nullptr || other.curves != nullptr ||
        !swept.stores_vertices())
      return cores_meet(swept, other, true);
    const point_source<S, D> both{&swept, [](const void* data, std::size_t index) {
                                    const piece& own = *static_cast<const piece*>(data);
                                    const int i = static_cast<int>(index / 2);
                                    return (index % 2 == 0 ? own : *own.twin).vertex(i);
                                  }};
    piece hull{layout::cloud, 2 * swept.vertex_count};
    hull.source = &both;
    hull.radius = swept.radius;
    hull.margin = swept.margin;
    return cores_meet(hull, other, true);
  }
};

template <class A, class B>
mover(const A&, const B&) -> mover<scalar_of<A>, dimension_of<A>>;

}  // namespace GRAZE_PER_TARGET::detail
