// Which pieces a moving shape may meet, where it stands or on its way. A test gets the stance of
// the mover's own piece with each, which for a single shape is the shape's.
#pragma once

#include <graze/query/compound/seams.hpp>
#include <graze/query/convex/nearest.hpp>
#include <graze/query/move/neighbourhood.hpp>
#include <graze/query/move/parts.hpp>
#include <graze/query/move/supporting_plane.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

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

template <Scalar S, Dimension D>
struct scanner {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using stance = detail::stance<S, D>;

  movable<S, D> body;
  obstacle_list<S, D> obstacles;
  /// If not null, it stands in for the obstacles where it can.
  neighbourhood<S, D>* nearby = nullptr;

  template <Shape A, class B>
  scanner(const A& a, const B& b) : body(core_of(a)), obstacles(b) {}
  template <class B>
  scanner(const moving_parts<S, D>& a, const B& b) : body(a.whole()), obstacles(b) {}
  scanner(const piece& shape, const obstacle_list<S, D>& others) : body(shape), obstacles(others) {}

  [[nodiscard]] stance at(const V& place) const { return {body, place}; }

  /// Gathers the triangles that a slide by `motion` is likely to meet, and those up to `spare`
  /// further off on each axis.
  void expect(neighbourhood<S, D>& storage, const stance& home, const V& motion, const V& spare) {
    // A projection of the motion lies on the sphere that has it for a diameter.
    const V middle = measure_vec<S>([&](auto lift) { return over(scaled<-1>(lift(motion))); });
    const S radius = distance_between(V{}, middle);
    const V most = make_vec<D>([&](std::size_t k) {
      return sum_of(sum_of(radius, spare[k]).value, doubled(home.unit, 8)).value;
    });
    std::optional<aabb<S, D>> window;
    if (home.box)
      window =
          stretched(*home.box, sum_of(middle, reversed(most)).value, sum_of(middle, most).value);
    storage.gather(obstacles, window);
    nearby = &storage;
    if (body.parts == nullptr || !window || has_open_end(*window)) return;
    // A piece's box is rounded apart from the whole's.
    const V reach = make_vec<D>([&](std::size_t k) {
      return sum_of(most[k],
                    doubled(greater(home.unit, scalar_policy<S>::spacing(largest(most))), 6))
          .value;
    });
    body.parts->focus(*window, [&](const movable<S, D>& own) {
      const auto box = own.box_round(own.shape);
      if (!box) return true;
      const auto round =
          stretched(*box, sum_of(middle, reversed(reach)).value, sum_of(middle, reach).value);
      return obstacles.any({round}, [&](const piece& other) {
        return !is_bare_facet(other) || !stay_out_of<D::size>(round, other.held, false);
      });
    });
  }

  /// Whether `test(own)` holds for one of the mover's pieces. With `to`, those may be left out that
  /// come within `margin` of nothing on the way there.
  template <class Test>
  bool any_part(const stance& here, const Test& test, const V* to = nullptr,
                const S& margin = S{0}) const {
    if (body.parts == nullptr) return test(here);
    return body.parts->any(to != nullptr ? here.window(*to, margin) : std::nullopt,
                           [&](const movable<S, D>& own) { return test(stance{own, here.place}); });
  }

  /// As `reach_along`.
  [[nodiscard]] std::optional<S> reach(const stance& here, const V& normal, const V& from) const {
    std::optional<S> most;
    any_part(here, [&](const stance& own) {
      const auto found = reach_along(own.shape, normal, from);
      most = found && most ? greater(*found, *most) : found;
      return !found;
    });
    return most;
  }

  /// Whether `test(own, piece)` holds for two that penetrate. With `sunk`, that includes the
  /// one-sided pieces that would push the mover out.
  template <class Test>
  bool any_penetrated(const stance& here, bool sunk, piece_source<S, D>* source,
                      const Test& test) const {
    return any_part(
        here,
        [&](const stance& own) {
          return scan(own, {own.box, &own.shape, {}, {}, sunk, source},
                      path_from(own, own.place, {}, {}), true,
                      [&](const piece& other, std::size_t) {
                        return cores_meet(own.shape, other, true) && test(own, other);
                      });
        },
        &here.place);
  }

  /// Where none penetrate: `visit(outer, shape)` for a piece that reaches the other side's
  /// interior, if only along a seam. If `outer` is the mover, both lie as when it was given.
  template <class Visit>
  bool any_enclosed(const stance& here, const Visit& visit) const {
    const auto is_in = [&](const obstacle_list<S, D>& outer, const piece& shape) {
      return outer.has_inside(shape) && (visit(outer, shape), true);
    };
    return is_held(here, is_in) || holds_obstacle(here, is_in);
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_in_seam(const stance& here) const {
    return is_held(here, has_inside) || holds_obstacle(here);
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_inside(const stance& here) const {
    return any_penetrated(here, false, nullptr, [](const stance&, const piece&) { return true; }) ||
           is_in_seam(here);
  }

  /// The same for the pieces that may be within `margin` of each other.
  template <class Test>
  bool any_near(const stance& here, const S& margin, piece_source<S, D>* source,
                const Test& test) const {
    return any_part(
        here,
        [&](const stance& own) {
          return scan(own, {own.window(own.place, margin), &own.shape, {}, {}, false, source},
                      path_from(own, own.place, margin, margin), false,
                      [&](const piece& other, std::size_t) { return test(own, other); });
        },
        &here.place, margin);
  }

 protected:
  using path = typename plane_filter<S, D>::path;

  [[nodiscard]] bool has_seams() const {
    return body.parts != nullptr && !body.parts->pieces().has_fixed_pieces();
  }

  /// `test(piece, copy)` for those on the way to `to`. The copy lies to the mover as it was given
  /// as the piece lies to it at `start`.
  template <class Test>
  bool any_seen_from_home(const stance& start, const V& to, piece_source<S, D>* source,
                          const Test& test) const {
    const V back = reversed(start.place);
    piece_source<S, D> unread;
    return any_two_sided(obstacles, start.window(to, start.nearness()),
                         source != nullptr ? *source : unread, [&](const piece& other) {
                           piece copy = other;
                           return (is_zero(back) || displace(copy, back)) && test(other, copy);
                         });
  }

  static bool has_inside(const obstacle_list<S, D>& outer, const piece& shape) {
    return outer.has_inside(shape);
  }

  template <class IsIn>
  [[nodiscard]] bool is_held(const stance& here, const IsIn& is_in) const {
    return !obstacles.has_fixed_pieces() &&
           any_part(here, [&](const stance& own) { return is_in(obstacles, own.shape); });
  }

  template <class IsIn>
  [[nodiscard]] GRAZE_NOINLINE bool holds_obstacle(const stance& here, const IsIn& is_in) const {
    return has_seams() &&
           any_seen_from_home(here, here.place, nullptr, [&](const piece&, const piece& copy) {
             return is_in(body.parts->pieces(), copy);
           });
  }

  /// A rounded copy can miss a seam that the piece itself is in line with. So where a thin piece is
  /// near, this asks `test(stored, piece)` with the mover as it is stored at `start`. None if it
  /// did not ask.
  template <class Test>
  std::optional<bool> any_at_stored(const stance& start, const V& to, piece_source<S, D>* source,
                                    const Test& test) const {
    std::optional<bool> found;
    if constexpr (!sums_are_exact<S>) {
      if (!has_seams() || !body.parts->has_rounded_seams() || is_zero(start.place)) return found;
      piece_source<S, D> unread;
      const auto any = [&](const auto& holds) {
        return any_two_sided(obstacles, start.window(to, start.nearness()),
                             source != nullptr ? *source : unread, holds);
      };
      if (!any([](const piece& other) { return !is_solid(other); })) return found;
      body.parts->with_stored(start.place, [&](const obstacle_list<S, D>& stored) {
        found = any([&](const piece& other) { return test(stored, other); });
      });
    }
    return found;
  }

  [[nodiscard]] GRAZE_NOINLINE bool holds_obstacle(const stance& here) const {
    const auto found = any_at_stored(here, here.place, nullptr, has_inside);
    return found ? *found : holds_obstacle(here, has_inside);
  }

  /// `test(gate, piece, number)` where a piece would get into the mover along a seam.
  template <class Test>
  GRAZE_NOINLINE bool any_gate(const stance& start, const V& to, piece_source<S, D>* source,
                               const Test& test) const {
    std::size_t seen = 0;
    const auto any_in = [&](const obstacle_list<S, D>& pieces, const V& shift, const piece& other,
                            const piece& copy) {
      return any_gate_for(pieces, {start.place, to}, copy, [&](const piece& gate) {
        const movable<S, D> given{gate, movable<S, D>::gate};
        stance own{given, shift};
        own.place = start.place;
        return own.exists && test(own, other, ++seen);
      });
    };
    const auto found = any_at_stored(start, to, source,
                                     [&](const obstacle_list<S, D>& stored, const piece& other) {
                                       return any_in(stored, {}, other, other);
                                     });
    if (found) return *found;
    return any_seen_from_home(start, to, source, [&](const piece& other, const piece& copy) {
      return any_in(body.parts->pieces(), start.place, other, copy);
    });
  }

  /// For the filter, which knows the shape as it was given.
  [[nodiscard]] static path path_from(const stance& start, const V& to, const S& margin,
                                      const S& last_margin) {
    const movable<S, D>& own = *start.body;
    const motion_of<S, D> way{start.place, to};
    if (own.is_rigid())
      return own.filter.path_of({own.shape.origin(), start.shape.origin()}, margin, way,
                                last_margin);
    const S slack = is_zero(start.place) ? S{0} : start.unit;
    const auto widened = [&](const S& x) { return sum_of(x, slack, rounding::up).value; };
    return own.filter.path_of({{}, start.place}, widened(margin), way, widened(last_margin));
  }

  [[nodiscard]] static path path_to_stop(const stance& start, const V& reach) {
    return path_from(start, reach, {}, doubled(scalar_policy<S>::spacing(largest(reach))));
  }

  struct passage {
    probe<S, D> wanted;
    path way;
  };

  /// For what may be in the way to `to`, or to the shape as it is stored there.
  [[nodiscard]] GRAZE_NOINLINE static passage passage_to(const stance& start, const V& to) {
    auto swept = start.window(to, S{0});
    S slack{0};
    if constexpr (!sums_are_exact<S>) {
      // Each stored coordinate is within half a unit of its exact place.
      if (const stance end{*start.body, to}; end.exists) {
        slack = start.body->is_rigid() ? sum_of(start.unit, end.unit, rounding::up).value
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
  bool scan(const stance& own, const probe<S, D>& wanted, const path& way, bool strict,
            const Test& test, bool in_any_order = false, std::size_t only = 0) const {
    const plane_filter<S, D>& filter = own.body->filter;
    const auto is_off = [&](const std::array<V, 3>& corners, auto& plane) {
      return only == 0 &&
             ((wanted.window && stay_out_of<D::size>(*wanted.window, corners, strict)) ||
              filter.parts(corners, plane, way));
    };
    if (nearby != nullptr && nearby->covers(wanted.window)) {
      const std::size_t count = nearby->facets.size();
      std::size_t i = only != 0 ? only - 1 : in_any_order ? nearby->likeliest(filter, way) : 0;
      for (std::size_t left = only != 0 ? 1 : count; left > 0;
           --left, i = i + 1 < count ? i + 1 : 0) {
        auto& kept = nearby->facets[i];
        // A plane holds for one of the mover's pieces only.
        if (body.parts != nullptr) kept.plane = {};
        if (is_off(kept.corners, kept.plane)) continue;
        if (wanted.source != nullptr) wanted.source->name = kept.name;
        const piece other{layout::cloud, D::size, kept.corners[0], kept.corners[1],
                          kept.corners[2]};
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
};

}  // namespace GRAZE_PER_TARGET::detail
