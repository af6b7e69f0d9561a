// Reads a pair of cores for the curved queries.
#pragma once

#include <graze/query/curved/geometry.hpp>
#include <graze/query/curved/queries.hpp>
#include <graze/query/search/leanings.hpp>
#include <graze/query/search/pair.hpp>

#include <cstddef>
#include <optional>

namespace graze::detail::curved {

/// Lifts a `plain` scalar as the exact one that it wraps.
template <Scalar S>
struct unwrapping_lifter {
  using scalar = S;
  using wrapped = typename S::value_type;

  lifter<wrapped, last_stage_of<wrapped>> inner;

  explicit unwrapping_lifter(bool& doubt) : inner(doubt) {}

  auto operator()(const S& x) const { return inner(x.value()); }
  auto operator()(const vec<S, d3>& v) const { return number::per_axis<3>(*this, v); }
  [[nodiscard]] auto unit(const S& x) const { return inner.unit(x.value()); }
  template <class T>
  [[nodiscard]] auto offset(const T& from, const T& to) const {
    return (*this)(to) - (*this)(from);
  }
};

template <Scalar S>
auto truthful_lifter(bool& doubt) {
  if constexpr (ExactScalar<S>) {
    return lifter<S, last_stage_of<S>>{doubt};
  } else {
    return unwrapping_lifter<S>{doubt};
  }
}

template <number::Number T>
exact_length exact_length_of(const T& x, number::arena* home) {
  const auto at_home = [&](const dyadic& value) { return dyadic{value.view(), home}; };
  if constexpr (!number::Nonzero<T>) {
    return {at_home({}), at_home({1, 0})};
  } else if constexpr (requires { x.binary_ratio(); }) {
    const auto parts = x.binary_ratio();
    return {at_home(parts.a), at_home(parts.d)};
  } else if constexpr (requires { x.as_long(); }) {
    return {dyadic{x.as_long().view(), home}, at_home({1, 0})};
  } else {
    return {at_home(dyadic{x}), at_home({1, 0})};
  }
}

template <Scalar S>
exact_length exact_length_of(const S& x, number::arena* home) {
  bool doubt = false;
  return exact_length_of(truthful_lifter<S>(doubt)(x), home);
}

/// v / weight. A direction has no weight, and keeps its length.
template <class T, class Weight>
GRAZE_NOINLINE exact_vector exact_vector_of(const triple<T>& v, const Weight& weight,
                                            number::arena* home) {
  exact_length w = exact_length_of(weight, home);
  if (sign_of(w.a) == 0) w.a = w.d;
  const std::array parts{exact_length_of(v.x, home), exact_length_of(v.y, home),
                         exact_length_of(v.z, home)};
  if constexpr (requires { v.x.binary_ratio(); }) {
    exact_vector sum{{}, parts[0].d};
    for (std::size_t k = 0; k < 3; ++k) {
      exact_vector term{{}, parts[k].d};
      term.a[k] = parts[k].a;
      sum = sum + term;
    }
    return {sum.a * w.d, sum.d * w.a};
  } else {
    return {{parts[0].a, parts[1].a, parts[2].a}, w.a};
  }
}

/// The cores must outlive it.
template <Scalar S>
class source final : public geometry {
  using V = vec<S, d3>;
  static constexpr bool has_filter =
      number::filter_enabled && std::same_as<stage_at<S, 0>, filter_stage>;

 public:
  /// Settles ties between normals, from `a` toward `b`.
  V preferred{};
  /// Is added to the rounding radii.
  S extra{0};

  GRAZE_NOINLINE explicit source(const core_pair<S, d3>& cores)
      : asked_(cores),
        swapped_(cores.a->curves == nullptr),
        cores_{swapped_ ? cores.b : cores.a, swapped_ ? cores.a : cores.b},
        motion_(swapped_ ? motion_of<S, d3>{cores.motion.to, cores.motion.from} : cores.motion),
        origin_(cores_[0]->origin()) {
    for (std::size_t k = 0; k < 2; ++k) {
      const core<S, d3>& shape = *cores_[k];
      const form kind = shape.pointed ? form::cone : form::cylinder;
      sides[k] = {shape.curves == nullptr ? form::straight : kind, shape.vertex_count,
                  shape.direction_count, shape.has_lines()};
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

  [[nodiscard]] rough_vector rough(const datum& wanted) const override {
    if constexpr (has_filter) {
      return read(rough_lifter{doubt_}, rough_, wanted, [](const auto& v, const auto& weight) {
        return rough_vector_of(v, number::tracked{weight});
      });
    } else {
      return {{}, number::largest_double};
    }
  }

  [[nodiscard]] bool any_edge(visitor<int, int> visit) const override {
    const core<S, d3>& b = shape(1);
    for (int i = 0; i < b.vertex_count && !sides[1].has_lines; ++i) {
      if (any_neighbour(b, i, [&](int j) { return j < i && visit(i, j); })) return true;
    }
    return false;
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
  using rough_lifter = std::conditional_t<has_filter, lifter<S, filter_stage, true>, exact_lifter>;
  template <class Lift>
  using bodies = std::array<std::optional<body<Lift, d3>>, 2>;

  template <class Test>
  static bool any_neighbour(const core<S, d3>& b, int i, const Test& test) {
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
        for (int j = -b.direction_count; j < i; ++j) {
          if (test(j)) return true;
        }
        return false;
    }
  }

  static rough_vector rough_vector_of(const triple<number::tracked>& v, number::tracked weight) {
    // A weight that was never computed is 1, or 0 for a direction.
    const bool divides = weight.slip > number::underflow_margin;
    rough_vector out;
    number::tracked sum;
    for (std::size_t k = 0; k < 3; ++k) {
      const number::tracked part = divides ? v[k] / weight : v[k];
      out.at[k] = part.value;
      sum.slip += part.slip;
    }
    out.error = sum.error();
    return out;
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
    if (wanted.what == datum::vertex && own.frame_count == 0 && own.stores_vertices())
      return finish(lift.offset(origin_, own.vertex(wanted.i)), number::one{});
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
  mutable bodies<rough_lifter> rough_;
  mutable bodies<exact_lifter> exact_;
};

}  // namespace graze::detail::curved
