// Reads a pair of cores for the curved queries.
#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/convex/pair.hpp>
#include <graze/query/convex/tie_break.hpp>
#include <graze/query/curved/approximate_pair.hpp>
#include <graze/query/curved/lifters.hpp>
#include <graze/query/curved/placement.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The cores must outlive it.
template <Scalar S>
class source final : public geometry {
  using V = vec<S, d3>;

 public:
  /// Settles ties between normals, from `a` toward `b`.
  V preferred{};
  /// Is added to the rounding radii.
  S extra{0};

  explicit source(const core_pair<S, d3>& cores)
      : asked_(cores),
        swapped_(cores.a->curves == nullptr),
        cores_{swapped_ ? cores.b : cores.a, swapped_ ? cores.a : cores.b},
        motion_(swapped_ ? motion_of<S, d3>{cores.motion.to, cores.motion.from} : cores.motion),
        origin_(cores_[0]->origin()) {
    for (std::size_t k = 0; k < 2; ++k) {
      const core<S, d3>& shape = *cores_[k];
      const form kind = shape.pointed ? form::cone : form::cylinder;
      sides[k] = {shape.curves == nullptr ? form::straight : kind,
                  shape.vertex_count,
                  shape.direction_count,
                  shape.has_lines(),
                  shape.kind == layout::box,
                  shape.kind == layout::hull && is_simply_placed(shape) ? &shape.links : nullptr,
                  shape.frame_count > 0 && !shape.frames[1].rotation().is_identity()};
    }
  }

  explicit source(const finding<S, d3>& asked) : source(asked.cores) {
    preferred = asked.lean;
    by_plane_ = asked.by_plane;
    if (by_plane_) sides[1] = {form::straight, 1, 4, true, false, nullptr, sides[1].is_turned};
  }

  source(const source&) = delete;
  source& operator=(const source&) = delete;
  ~source() = default;

  /// Whether A is the caller's `b`.
  [[nodiscard]] bool swapped() const { return swapped_; }
  [[nodiscard]] const V& origin() const { return origin_; }
  [[nodiscard]] const core<S, d3>& shape(int side) const {
    return *cores_[static_cast<std::size_t>(side)];
  }

  [[nodiscard]] exact_vector exact(const datum& wanted) const override {
    const exact_lifter lift = truthful_lifter<S>(doubt_);
    const auto finish = [&](const auto& v, const auto& weight) {
      return exact_vector_of(v, weight, home);
    };
    if (wanted.what == datum::sizes) return finish(sizes_of(lift, wanted.side), number::one{});
    std::array<V, 2> ends{};
    if (with_stored_ends(wanted, [&](const V& from, const V& to) { ends = {from, to}; }))
      return finish(lift.offset(ends[0], ends[1]), number::one{});
    if (wanted.what != datum::column) return read_body(lift, exact_, wanted, finish);
    const auto back = turn_of(lift, shape(wanted.side).frames[1].rotation().inverse());
    return finish(back.rows[static_cast<std::size_t>(wanted.i)], back.norm);
  }

  [[nodiscard]] GRAZE_FLATTEN bool approximate(approximate_pair& approx) const override {
    if constexpr (has_filter<S>) {
      const double floor = number::tracked{scalar_policy<S>::enter(filter_stage{}, S{0})}.error();
      const double terms = most(frame_terms(shape(0)), frame_terms(shape(1)));
      if (sides[1].directions > 0 || !is_simply_placed(shape(0)) || !is_simply_placed(shape(1)) ||
          (sides[1].kind == form::straight && shape(1).kind == layout::axis))
        return approximate_generally(approx, terms, floor);
      const floating_lifter<S, coarse> lift;
      return approx.approximate_simply(std::array{&placed(rough_, 0), &placed(rough_, 1)},
                                       {sizes_of(lift, 0), sizes_of(lift, 1)}, terms, floor) &&
             rough_.is_tame;
    } else {
      return false;
    }
  }

  [[nodiscard]] GRAZE_NOINLINE triple<coarse> rough(const datum& wanted) const override {
    triple<coarse> out{};
    if constexpr (has_filter<S>) {
      if (!read_simply(rough_, wanted, out)) out = rough_body(wanted);
    }
    return out;
  }

  bool enclose(const datum& wanted, triple<tracked>& out) const override {
    return read_simply(tracked_, wanted, out);
  }
  bool enclose(const datum& wanted, triple<tracked_fixed>& out) const override {
    return read_simply(fixed_, wanted, out);
  }
  bool enclose(const datum& wanted, triple<tracked_quad>& out) const override {
    return read_simply(quad_, wanted, out);
  }

  [[nodiscard]] GRAZE_FLATTEN triple<coarse> lowest(const triple<coarse>& n, int& place,
                                                    double slack) const override {
    if constexpr (has_filter<S>) {
      const placement<S, coarse>& points = placed(rough_, 1);
      const int found = sides[1].vertices > climbed_from ? points.climb(n, place, slack) : -1;
      place = found >= 0 ? found : points.lowest(n);
      return points.position(place);
    } else {
      return {};
    }
  }

  [[nodiscard]] bool any_neighbour(int i, erased_test<int> test) const override {
    const core<S, d3>& b = shape(1);
    const int count = b.vertex_count;
    switch (b.dented ? layout::cloud : b.kind) {
      case layout::box:
        return test(i ^ 1) || test(i ^ 2) || test(i ^ 4);
      case layout::loop:
        return test((i + count - 1) % count) || test((i + 1) % count);
      case layout::prism:
        return test(i ^ 1) || test((i + count - 2) % count) || test((i + 2) % count);
      case layout::hull: {
        const auto first = b.links.first_neighbour.subspan(static_cast<std::size_t>(i));
        for (auto k = first[0]; k < first[1]; ++k) {
          if (test(static_cast<int>(b.links.neighbours[k]))) return true;
        }
        return false;
      }
      default:
        for (int j = -b.direction_count; j < count; ++j) {
          if (j != i && test(j)) return true;
        }
        return false;
    }
  }

  [[nodiscard]] bool any_facet(erased_test<facet, bool> visit) const override {
    const facet plane{0, direction_id(0), direction_id(2)};
    if (by_plane_) return visit(plane, false) || visit(plane, true);
    bool stopped = false;
    const auto go_on = [&](const facet& f, bool flipped) {
      return !(stopped = stopped || visit(f, flipped));
    };
    if (lists_facets(shape(1))) {
      list_facets(shape(1), go_on);
    } else {
      search<S>([&](auto lift) {
        const body<decltype(lift), d3> points{lift, shape(1), origin_};
        return stopped || facet_finder<decltype(lift), d3>{lift, &points}.all(go_on);
      });
    }
    return stopped;
  }

 private:
  using exact_lifter = decltype(truthful_lifter<S>(std::declval<bool&>()));
  template <class Lift>
  using bodies = std::array<lazy<body<Lift, d3>>, 2>;

  template <class T>
  struct floating_sides {
    std::array<lazy<placement<S, T>>, 2> simple;
    /// False once it has read a tiny rotation or normal, whose square may underflow.
    mutable bool is_tame = true;
  };

  template <class T>
  using if_filtered = std::conditional_t<has_filter<S>, floating_sides<T>, std::array<T, 0>>;

  GRAZE_NOINLINE bool approximate_generally(approximate_pair& approx, double terms,
                                            double floor) const {
    // Corners where planes meet, and an anchor's terms, can cancel without limit.
    if (shape(1).kind == layout::frustum || shape(1).kind == layout::anchor) return false;
    const auto read_one = [&](const datum& wanted) { return rough(wanted); };
    return approx.approximate_quickly(read_one, terms, floor) && rough_.is_tame;
  }

  /// The size of the offsets that cancel where a shape lies near the origin.
  [[nodiscard]] double frame_terms(const core<S, d3>& own) const {
    return own.frame_count == 0 && own.stores_vertices() ? 0 : offsets_of(own);
  }

  [[nodiscard]] GRAZE_NOINLINE double offsets_of(const core<S, d3>& own) const {
    const floating_lifter<S, coarse> lift;
    coarse size = extent(lift.offset(origin_, own.frames[1].position()));
    if (own.frame_count == 2) size = size + extent(lift(own.frames[0].position()));
    return (own.from_planes() ? size + extent(lift(own.equation(0).origin)) : size).value;
  }

  template <class T>
  const placement<S, T>& placed(const floating_sides<T>& made, int side) const {
    const auto& points = made.simple[static_cast<std::size_t>(side)](shape(side), origin_);
    made.is_tame = made.is_tame && points.is_tame;
    return points;
  }

  /// A scalar with no filter is only read exactly.
  template <class T>
  static bool read_simply(const std::array<T, 0>&, const datum&, triple<T>&) {
    return false;
  }

  template <class T>
  GRAZE_WHOLE bool read_simply(const floating_sides<T>& made, const datum& wanted,
                               triple<T>& out) const {
    const floating_lifter<S, T> lift;
    const core<S, d3>& own = shape(wanted.side);
    if (wanted.what == datum::sizes) {
      out = sizes_of(lift, wanted.side);
    } else if (with_stored_ends(wanted,
                                [&](const V& from, const V& to) { out = lift.offset(from, to); })) {
      return true;
    } else if (wanted.j >= 0 && is_simply_placed(own)) {
      const placement<S, T>& points = placed(made, wanted.side);
      out = wanted.what == datum::edge     ? points.edge(wanted.i, wanted.j)
            : wanted.what == datum::column ? points.column(static_cast<std::size_t>(wanted.i))
                                           : points.position(wanted.i);
    } else {
      return false;
    }
    return true;
  }

  GRAZE_NOINLINE triple<coarse> rough_body(const datum& wanted) const {
    return read_body(floating_lifter<S, coarse>{}, rough_bodies_, wanted,
                     [&]<class W>(const triple<coarse>& v, const W& weight) {
                       if constexpr (std::same_as<W, coarse>) {
                         if (wanted.what == datum::edge && wanted.j < 0) return v;
                         rough_.is_tame = rough_.is_tame && weight > 0x1p-60 && weight < 0x1p200;
                         return v * (1 / weight);
                       }
                       return v;
                     });
  }

  /// `use(from, to)`, if it is a vector that runs from one stored point to another.
  template <std::invocable<V, V> Use>
  bool with_stored_ends(const datum& wanted, const Use& use) const {
    const core<S, d3>& own = shape(wanted.side);
    V from{}, to = origin_;
    if (wanted.what <= datum::edge) {
      if (own.frame_count > 0 || !own.stores_vertices() || wanted.j < 0) return false;
      const bool is_edge = wanted.what == datum::edge;
      use(is_edge ? own.vertex(wanted.i) : origin_, own.vertex(is_edge ? wanted.j : wanted.i));
      return true;
    }
    if (wanted.what == datum::column) return false;
    if (wanted.what == datum::margin) to = V{asked_.margin};
    if (wanted.what == datum::motion) from = motion_.from, to = motion_.to;
    if (wanted.what == datum::lead) from = own.origin();
    if (wanted.what == datum::lean) {
      to = V{};
      (swapped_ ? from : to) = tie_break_directions(preferred)[static_cast<std::size_t>(wanted.i)];
    }
    use(from, to);
    return true;
  }

  template <class Lift>
  [[nodiscard]] auto sizes_of(Lift lift, int side) const {
    const core<S, d3>& own = shape(side);
    const auto disc = lift(own.held[2].x) + lift(own.held[2].y);
    const auto both = asked_.reach(lift) + lift(extra);
    using size = std::remove_const_t<decltype(both)>;
    return triple<size>{own.curves != nullptr ? size{disc} : size{}, radius_of(lift, own), both};
  }

  template <class Lift, class Finish>
  auto read_body(Lift lift, const bodies<Lift>& made, const datum& wanted,
                 const Finish& finish) const {
    const core<S, d3>& own = shape(wanted.side);
    const auto& points = made[static_cast<std::size_t>(wanted.side)](lift, own, origin_);
    if (wanted.what == datum::edge) {
      // A triangle's plane runs each way along two of its edges.
      const int k = wanted.side == 1 && by_plane_ ? direction_id(wanted.j) : -1;
      const auto found =
          k >= 0 ? points.edge(0, 1 + k / 2, k % 2 != 0) : points.edge(wanted.i, wanted.j);
      return finish(found.a, found.d);
    }
    const auto found = points.position(wanted.i);
    return finish(found.a, found.d);
  }

  core_pair<S, d3> asked_;
  bool swapped_;
  bool by_plane_ = false;
  std::array<const core<S, d3>*, 2> cores_;
  motion_of<S, d3> motion_;
  V origin_;
  mutable bool doubt_ = false;
  if_filtered<coarse> rough_;
  if_filtered<tracked> tracked_;
  std::conditional_t<MeasuresInFixed<S>, floating_sides<tracked_fixed>,
                     std::array<tracked_fixed, 0>>
      fixed_;
  if_filtered<tracked_quad> quad_;
  std::conditional_t<has_filter<S>, bodies<floating_lifter<S, coarse>>, std::array<int, 0>>
      rough_bodies_;
  bodies<exact_lifter> exact_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
