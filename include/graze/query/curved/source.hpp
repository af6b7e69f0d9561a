// Reads a pair of cores for the curved queries.
#pragma once

#include <graze/query/curved/lifters.hpp>
#include <graze/query/curved/queries.hpp>
#include <graze/query/curved/sketch.hpp>
#include <graze/query/search/leanings.hpp>
#include <graze/query/search/pair.hpp>

#include <cstddef>
#include <optional>

namespace graze::detail::curved {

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
      sides[k] = {shape.curves == nullptr ? form::straight : kind, shape.vertex_count,
                  shape.direction_count, shape.has_lines(), shape.kind == layout::box};
    }
  }

  explicit source(const finding<S, d3>& asked) : source(asked.cores) {
    preferred = asked.lean;
    by_plane_ = asked.by_plane;
    if (by_plane_) sides[1] = {form::straight, 1, 4, true};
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
    return read(truthful_lifter<S>(doubt_), exact_, wanted, [&](const auto& v, const auto& weight) {
      return exact_vector_of(v, weight, home);
    });
  }

  [[nodiscard]] GRAZE_FLATTEN bool draw(sketch& drawn) const override {
    if constexpr (has_filter<S>) {
      // Corners where planes meet, and an anchor's terms, can cancel without limit.
      if (shape(1).kind == layout::frustum || shape(1).kind == layout::anchor) return false;
      const double floor = number::tracked{scalar_policy<S>::enter(filter_stage{}, S{0})}.error();
      bool is_tame = true;
      const auto read_one = [&](const datum& wanted) {
        return floating<coarse>(rough_, wanted, is_tame);
      };
      return drawn.draw_quickly(read_one, most(frame_terms(shape(0)), frame_terms(shape(1))),
                                floor) &&
             is_tame;
    } else {
      return false;
    }
  }

  [[nodiscard]] triple<coarse> rough(const datum& wanted) const override {
    bool is_tame = true;
    return floating<coarse>(rough_, wanted, is_tame);
  }

  [[nodiscard]] triple<quad> fine(const datum& wanted) const override {
    bool is_tame = true;
    return floating<quad>(fine_, wanted, is_tame);
  }

  [[nodiscard]] bool any_neighbour(int i, visitor<int> test) const override {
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

  [[nodiscard]] bool any_facet(visitor<const facet&, bool> visit) const override {
    const facet plane{0, direction_id(0), direction_id(2)};
    if (by_plane_) return visit(plane, false) || visit(plane, true);
    bool stopped = false;
    search<S>([&](auto lift) {
      const auto go_on = [&](const facet& f, bool flipped) {
        return !(stopped = visit(f, flipped));
      };
      return stopped || every_facet(lift, body<decltype(lift), d3>{lift, shape(1), origin_}, go_on);
    });
    return stopped;
  }

 private:
  using exact_lifter = decltype(truthful_lifter<S>(std::declval<bool&>()));
  template <class Lift>
  using bodies =
      std::array<std::optional<std::conditional_t<has_filter<S> || std::same_as<Lift, exact_lifter>,
                                                  body<Lift, d3>, bool>>,
                 2>;

  /// The size of the offsets that cancel where a shape lies near the origin.
  [[nodiscard]] double frame_terms(const core<S, d3>& own) const {
    if (own.frame_count == 0 && own.stores_vertices()) return 0;
    const floating_lifter<S, coarse> lift;
    coarse size = extent(lift.offset(origin_, own.frames[1].position()));
    if (own.frame_count == 2) size = size + extent(lift(own.frames[0].position()));
    return (own.from_planes() ? size + extent(lift(own.equation(0).origin)) : size).value;
  }

  /// A tiny rotation or normal is not `tame`, since its square may underflow.
  template <class T>
  triple<T> floating(bodies<floating_lifter<S, T>>& made, const datum& wanted,
                     bool& is_tame) const {
    if constexpr (has_filter<S>) {
      return read(floating_lifter<S, T>{}, made, wanted,
                  [&]<class W>(const triple<T>& v, const W& weight) {
                    if constexpr (std::same_as<W, T>) {
                      if (wanted.what == datum::edge && wanted.j < 0) return v;
                      is_tame = is_tame && weight > 0x1p-60 && weight < 0x1p200;
                      return v * (1 / weight);
                    }
                    return v;
                  });
    } else {
      return {};
    }
  }

  template <class Lift, class Finish>
  auto read(Lift lift, bodies<Lift>& made, const datum& wanted, const Finish& finish) const {
    const core<S, d3>& own = shape(wanted.side);
    if (wanted.what == datum::sizes) {
      const auto disc = lift(own.held[2].x) + lift(own.held[2].y);
      const auto both = asked_.reach(lift) + lift(extra);
      using size = std::remove_const_t<decltype(both)>;
      return finish(
          triple<size>{own.curves != nullptr ? size{disc} : size{}, radius_of(lift, own), both},
          number::one{});
    }
    if (wanted.what == datum::motion)
      return finish(lift.offset(motion_.from, motion_.to), number::one{});
    if (wanted.what == datum::lean) {
      const V lean = leanings(preferred)[static_cast<std::size_t>(wanted.i)];
      return finish(swapped_ ? lift.offset(lean, V{}) : lift.offset(V{}, lean), number::one{});
    }
    if (own.frame_count == 0 && own.stores_vertices() && wanted.j >= 0) {
      const bool is_edge = wanted.what == datum::edge;
      return finish(lift.offset(is_edge ? own.vertex(wanted.i) : origin_,
                                own.vertex(is_edge ? wanted.j : wanted.i)),
                    number::one{});
    }
    auto& points = made[static_cast<std::size_t>(wanted.side)];
    if (!points) points.emplace(lift, own, origin_);
    if (wanted.what == datum::edge) {
      // A triangle's plane runs each way along two of its edges.
      const int k = wanted.side == 1 && by_plane_ ? direction_id(wanted.j) : -1;
      const auto found =
          k >= 0 ? points->edge(0, 1 + k / 2, k % 2 != 0) : points->edge(wanted.i, wanted.j);
      return finish(found.a, found.d);
    }
    const auto found = points->position(wanted.i);
    return finish(found.a, found.d);
  }

  core_pair<S, d3> asked_;
  bool swapped_;
  bool by_plane_ = false;
  std::array<const core<S, d3>*, 2> cores_;
  motion_of<S, d3> motion_;
  V origin_;
  mutable bool doubt_ = false;
  mutable bodies<floating_lifter<S, coarse>> rough_;
  mutable bodies<floating_lifter<S, quad>> fine_;
  mutable bodies<exact_lifter> exact_;
};

}  // namespace graze::detail::curved
