// The exact tests and the one straight step that all moves share.
#pragma once

#include <graze/query/convex/cast.hpp>
#include <graze/query/move/neighbourhood.hpp>
#include <graze/query/move/rod_on_facet.hpp>
#include <graze/query/move/stance.hpp>

#include <array>
#include <cstddef>
#include <limits>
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

/// Whether the box round some points is apart from another or, with `strict`, from its interior.
template <std::size_t Count, Scalar S, Dimension D>
bool stay_out_of(const aabb<S, D>& box, const std::array<vec<S, D>, 3>& points, bool strict) {
  const auto is_before = [strict](const S& a, const S& b) {
    return strict ? !less(b, a) : less(a, b);
  };
  GRAZE_UNROLL
  for (std::size_t k = 0; k < D::size; ++k) {
    const S &first = points[0][k], &second = points[1][k], &last = points[Count - 1][k];
    if (is_before(greater(greater(first, second), last), box.min()[k]))
      return !is_range_end(box.min()[k], true);
    if (is_before(box.max()[k], lesser(lesser(first, second), last)))
      return !is_range_end(box.max()[k], false);
  }
  return false;
}

/// Where a way is first stopped, rounded once.
template <Scalar S, Dimension D>
struct impact {
  vec<S, D> reach;
  /// The number of a piece that stops it there, since a piece does not outlive its visit; or 0.
  std::size_t piece = 0;
  /// Others may stop it there too.
  bool is_tied = false;
  /// The filters put every piece out of the way, even of a rounded end.
  bool is_open = true;
};

/// A shape on the move among obstacles.
template <Scalar S, Dimension D>
struct mover {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using stance = detail::stance<S, D>;

  movable<S, D> body;
  obstacle_list<S, D> obstacles;
  /// If not null, it stands in for the obstacles where it can.
  neighbourhood<S, D>* nearby = nullptr;

  template <class A, class B>
  mover(const A& a, const B& b) : body(core_of(a)), obstacles(b) {}
  mover(const piece& shape, const obstacle_list<S, D>& others) : body(shape), obstacles(others) {}

  [[nodiscard]] stance at(const V& place) const { return {body, place}; }

  /// Gathers the triangles that a slide by `motion` is likely to meet, and those up to `spare`
  /// further off on each axis.
  void expect(neighbourhood<S, D>& storage, const stance& home, const V& motion, const V& spare) {
    // A projection of the motion lies on the sphere that has it for a diameter.
    const V middle = measure_vec<S>([&](auto lift) { return over(scaled<-1>(lift(motion))); });
    const S radius = measure<S>([&](auto lift) { return length_of(lift, lift(middle)); });
    const V most = make_vec<D>([&](std::size_t k) {
      return sum_of(sum_of(radius, spare[k]).value, doubled(home.unit, 8)).value;
    });
    std::optional<aabb<S, D>> window;
    if (home.box)
      window =
          stretched(*home.box, sum_of(middle, reversed(most)).value, sum_of(middle, most).value);
    storage.gather(obstacles, window);
    nearby = &storage;
  }

  /// Whether `test(piece)` holds for one that the shape penetrates. With `sunk`, that includes the
  /// one-sided pieces that would push it out.
  template <class Test>
  bool any_penetrated(const stance& here, bool sunk, piece_source<S, D>* source,
                      const Test& test) const {
    return scan({here.box, &here.shape, {}, {}, sunk, source}, path_from(here, here.place, {}, {}),
                true, [&](const piece& other, std::size_t) {
                  return cores_meet(here.shape, other, true) && test(other);
                });
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_inside(const stance& here) const {
    return any_penetrated(here, false, nullptr, [](const piece&) { return true; }) ||
           obstacles.has_inside(here.shape);
  }

  /// The same for the pieces that may be within `margin` of the shape.
  template <class Test>
  bool any_near(const stance& here, const S& margin, piece_source<S, D>* source,
                const Test& test) const {
    return scan({here.window(here.place, margin), &here.shape, {}, {}, false, source},
                path_from(here, here.place, margin, margin), false,
                [&](const piece& other, std::size_t) { return test(other); });
  }

  /// Rounding may change a floating-point shape as it moves, so the test is on the hull of both
  /// stored places.
  [[nodiscard]] GRAZE_NOINLINE bool way_is_clear(const stance& start, const V& to) const {
    piece end = body.shape;
    if (!displace(end, to)) return false;
    piece swept = start.shape;
    swept.twin = &end;
    const motion_of<S, D> way{start.shape.origin(), end.origin()};
    const auto stops = [&](const piece& other, std::size_t) {
      if (is_surely_sunk_in_facet(end, other)) return true;
      if (can_penetrate(start.shape, other)) {
        if (body.is_rigid())
          return first_meeting<S, D>({&start.shape, &other, way}, true, true).has_value();
        return hull_penetrates(swept, other);
      }
      if (!cores_meet(swept, other, false)) return false;
      // What it touches already cannot stop it, unless rounding lets the two penetrate.
      return !cores_meet(start.shape, other, false) || cores_meet(end, other, true);
    };
    const passage ahead = passage_to(start, to);
    return !scan(ahead.wanted, ahead.way, is_thick(start), stops) && !obstacles.has_inside(swept);
  }

  /// Rounding keeps order, so the least rounded progress on each axis belongs to the first stop.
  [[nodiscard]] GRAZE_NOINLINE impact<S, D> first_stop(const stance& start, const V& to) const {
    const V& from = start.place;
    impact<S, D> out{to};
    passage ahead = passage_to(start, to);
    const auto test = [&](const piece& other, std::size_t number) {
      out.is_open = false;
      const auto place = stopping_place<S, D>({&start.shape, &other, {from, to}});
      if (!place) return false;
      for (std::size_t k = 0; k < D::size; ++k) {
        if (compare(from[k], to[k]) == 0 ||
            compare((*place)[k], out.reach[k]) != compare(from[k], to[k]))
          continue;
        out.reach[k] = (*place)[k];
        out.piece = 0;
      }
      if (compare(*place, out.reach) != 0) return false;
      // Nothing comes sooner than the start.
      const bool is_at_start = compare(out.reach, from) == 0;
      out.is_tied = out.piece != 0 || is_at_start;
      out.piece = number;
      if (!is_at_start) ahead.way = path_to_stop(start, out.reach);
      return is_at_start;
    };
    scan(ahead.wanted, ahead.way, is_thick(start), test, true);
    return out;
  }

  /// `visit(piece)` for each that stops the same way at `found.reach`, and that `is_wanted`.
  template <class IsWanted, class Visit>
  void for_each_stop(const stance& start, const V& to, const impact<S, D>& found,
                     piece_source<S, D>* source, const IsWanted& is_wanted,
                     const Visit& visit) const {
    probe<S, D> wanted = passage_to(start, to).wanted;
    wanted.source = source;
    const auto test = [&](const piece& other, std::size_t number) {
      const auto stops = [&] {
        const auto place = stopping_place<S, D>({&start.shape, &other, {start.place, to}});
        return place && compare(*place, found.reach) == 0;
      };
      if (is_wanted(other) && (number == found.piece || stops())) visit(other);
      return !found.is_tied;
    };
    scan(wanted, path_to_stop(start, found.reach), is_thick(start), test, false,
         found.is_tied ? 0 : found.piece);
  }

  /// The place nearest to the stop, in the stated order, that the shape can get to.
  [[nodiscard]] GRAZE_NOINLINE V settle(const stance& start, const V& to,
                                        const impact<S, D>& found) const {
    const V& from = start.place;
    if (compare(found.reach, from) == 0) return from;
    if (found.piece == 0 && (sums_are_exact<S> || found.is_open) && is_thick_at(start, to))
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
  using path = typename plane_filter<S, D>::path;

  /// For the filter, which knows the shape as it was given.
  [[nodiscard]] path path_from(const stance& start, const V& to, const S& margin,
                               const S& last_margin) const {
    const motion_of<S, D> way{start.place, to};
    if (body.is_rigid())
      return body.filter.path_of({body.shape.origin(), start.shape.origin()}, margin, way,
                                 last_margin);
    const S slack = is_zero(start.place) ? S{0} : start.unit;
    const auto widened = [&](const S& x) { return sum_of(x, slack, rounding::up).value; };
    return body.filter.path_of({{}, start.place}, widened(margin), way, widened(last_margin));
  }

  [[nodiscard]] path path_to_stop(const stance& start, const V& reach) const {
    return path_from(start, reach, {}, doubled(scalar_policy<S>::spacing(largest(reach))));
  }

  struct passage {
    probe<S, D> wanted;
    path way;
  };

  /// For what may be in the way to `to`, or to the shape as it is stored there.
  [[nodiscard]] GRAZE_NOINLINE passage passage_to(const stance& start, const V& to) const {
    auto swept = start.window(to, S{0});
    S slack{0};
    if constexpr (!sums_are_exact<S>) {
      // Each stored coordinate is within half a unit of its exact place.
      if (const stance end = at(to); end.exists) {
        slack = body.is_rigid() ? sum_of(start.unit, end.unit, rounding::up).value
                                : greater(start.unit, end.unit);
        swept = swept && end.box ? std::optional{merge(*swept, *end.box)} : std::nullopt;
      }
    }
    return {{swept, &start.shape, start.place, to}, path_from(start, to, {}, slack)};
  }

  static bool is_thick(const stance& here) { return here.shape.solid || here.shape.rounded(); }

  /// `test(piece, number)` for the pieces that the filter cannot put off the path, which the test
  /// may shorten. With `strict`, those that only touch the window are left out too. The same probe
  /// gives the same numbers; `only`, unless it is 0, asks for one of them.
  template <class Test>
  bool scan(const probe<S, D>& wanted, const path& way, bool strict, const Test& test,
            bool in_any_order = false, std::size_t only = 0) const {
    const auto is_off = [&](const std::array<V, 3>& corners, auto& plane) {
      return only == 0 &&
             ((wanted.window && stay_out_of<D::size>(*wanted.window, corners, strict)) ||
              body.filter.parts(corners, plane, way));
    };
    if (nearby != nullptr && nearby->covers(wanted.window)) {
      const std::size_t count = nearby->facets.size();
      std::size_t i = only != 0 ? only - 1 : in_any_order ? nearby->likeliest(body.filter, way) : 0;
      for (std::size_t left = only != 0 ? 1 : count; left > 0;
           --left, i = i + 1 < count ? i + 1 : 0) {
        auto& own = nearby->facets[i];
        if (is_off(own.corners, own.plane)) continue;
        if (wanted.source != nullptr) wanted.source->name = own.name;
        const piece other{layout::cloud, D::size, own.corners[0], own.corners[1], own.corners[2]};
        if (test(other, i + 1)) return true;
      }
      return false;
    }
    std::size_t seen = 0;
    return obstacles.any(wanted, [&](const piece& other) {
      if (++seen < only) return false;
      if (is_bare_facet(other)) {
        typename plane_filter<S, D>::plane unknown;
        if (is_off(other.held, unknown)) return false;
      } else if (wanted.window && other.kind == layout::box && other.frame_count == 0 &&
                 !other.rounded() && stay_out_of<2>(*wanted.window, other.held, strict)) {
        return false;
      }
      return test(other, seen);
    });
  }

  /// Whether the shape exists there, and is too thick to slip into a seam.
  [[nodiscard]] bool is_thick_at(const stance& start, const V& to) const {
    piece end = body.shape;
    return is_thick(start) && displace(end, to);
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
