// Which pieces a moving shape may meet, where it stands or on its way.
#pragma once

#include <graze/query/convex/nearest.hpp>
#include <graze/query/move/neighbourhood.hpp>
#include <graze/query/move/stance.hpp>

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

  template <class A, class B>
  scanner(const A& a, const B& b) : body(core_of(a)), obstacles(b) {}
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

 protected:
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
};

}  // namespace GRAZE_PER_TARGET::detail
