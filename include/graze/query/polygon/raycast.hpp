// A ray or segment against the edges of a polygon or chain, in closed form.
#pragma once

#include <graze/query/convex/cast.hpp>
#include <graze/query/polygon/overlap.hpp>
#include <graze/shape/chain.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET {

namespace detail {

/// For a start that is on no edge.
template <Scalar S>
class edge_caster {
  using V = vec<S, d2>;

 public:
  template <Path P>
  edge_caster(const P& path, const outline<S>& edges, facing side)
      : edges_(&edges),
        start_(start_of(path)),
        way_(motion_along(path)),
        bounded_(Is<P, segment>),
        side_(side) {}

  [[nodiscard]] GRAZE_NOINLINE std::optional<hit<S, d2>> cast() {
    if (compare(way_.from, way_.to) == 0) return std::nullopt;
    const outline<S>& edges = *edges_;
    edges.tree().any([&](const branch& at) { return may_hit(edges.tree().box(at)); },
                     [&](std::uint32_t i) { return offer(i), false; },
                     [&](const branch& earlier, const branch& later) {
                       return compare_spans(start_, edges[later.middle()], start_,
                                            edges[earlier.middle()]) < 0;
                     });
    if (!best_) return std::nullopt;
    return search<S>([&](auto lift) {
      const auto t = time_at(lift, *best_);
      const measured<S> time = lift.round(t);
      const auto point = round_vec(lift, over(lift(start_) * t.d + step(lift) * t.a, t.d));
      return hit<S, d2>{time.value, time.saturated, false, if_in_range(point),
                        round_vec(lift, unit_along(normal_of(lift, *best_))).value};
    });
  }

 private:
  /// The path meets the left of the line from a to b; or, with no b, runs into the end a.
  struct landing {
    const V* a;
    const V* b;
    std::uint32_t edge;
  };

  template <class Lift>
  [[nodiscard]] auto step(Lift lift) const {
    return lift.offset(way_.from, way_.to);
  }

  template <class Lift>
  [[nodiscard]] auto normal_of(Lift lift, const landing& at) const {
    return at.b != nullptr ? perpendicular(lift.offset(*at.a, *at.b)) : -step(lift);
  }

  template <class Lift>
  [[nodiscard]] auto time_at(Lift lift, const landing& at) const {
    const auto normal = normal_of(lift, at);
    return number::quotient(dot(normal, lift.offset(*at.a, start_)), -dot(normal, step(lift)));
  }

  [[nodiscard]] GRAZE_NOINLINE int side_of_path(const V& p) const {
    return heading_across(way_.from, way_.to, start_, p);
  }

  [[nodiscard]] bool may_hit(const aabb<S, d2>& box) const {
    V entry = box.min();
    V exit = box.max();
    for (std::size_t k = 0; k < 2; ++k) {
      const int heading = compare(way_.to[k], way_.from[k]);
      if (heading < 0) std::swap(entry[k], exit[k]);
      if (compare(start_[k], exit[k]) == (heading < 0 ? -1 : 1)) return false;
      if (bounded_ && compare(entry[k], way_.to[k]) == (heading < 0 ? -1 : 1)) return false;
    }
    if (side_of_path({entry.x, exit.y}) * side_of_path({exit.x, entry.y}) > 0) return false;
    return !best_ || search<S>([&](auto lift) {
      const auto t = time_at(lift, *best_);
      const auto ahead = lift.offset(start_, entry) * t.d - step(lift) * t.a;
      return lift.sign(dot(ahead, step(lift))) <= 0;
    });
  }

  GRAZE_NOINLINE void offer(std::uint32_t i) {
    const V& a = (*edges_)[i];
    const V& b = edges_->end_of(i);
    const int order = side_of_path(a) - side_of_path(b);
    // A path that meets the left of an edge has that edge's end on its own left.
    landing found = order < 0 ? landing{&a, &b, i} : landing{&b, &a, i};
    if (order == 0) {
      if (side_of_path(a) != 0 || side_ != facing::both) return;
      found = {compare(a, b) == compare(way_.from, way_.to) ? &a : &b, nullptr, i};
    } else if (side_ == (order < 0 ? facing::right : facing::left)) {
      return;
    }
    const bool first = search<S>([&](auto lift) {
      const auto t = time_at(lift, found);
      if (lift.sign(t.a) < 0 || (bounded_ && lift.sign(t.a - t.d) > 0)) return false;
      if (!best_) return true;
      const auto held = time_at(lift, *best_);
      const int lead = lift.sign(t.a * held.d - held.a * t.d);
      return lead != 0 ? lead < 0 : rank_of(found) < rank_of(*best_);
    });
    if (first) best_ = found;
  }

  static std::pair<bool, std::uint32_t> rank_of(const landing& at) {
    return {at.b == nullptr, at.edge};
  }

  const outline<S>* edges_;
  V start_;
  motion_of<S, d2> way_;
  bool bounded_;
  facing side_;
  std::optional<landing> best_;
};

}  // namespace detail

/// The normal is that of an edge: at a vertex, of the first that faces the path.
template <Scalar S, Path P>
  requires InSpace<P, S, d2>
std::optional<hit<S, d2>> raycast(const P& path, const polygon<S>& shape) {
  if (contains(shape, detail::start_of(path))) return detail::hit_from_inside(path);
  return detail::edge_caster<S>{path, shape.outline(), facing::right}.cast();
}

/// The same, and t is 0 from a start on the chain. A path that runs along a two-sided chain into
/// its end gets the normal that opposes it. A one-sided chain stops only what crosses from its
/// front.
template <Scalar S, Path P>
  requires InSpace<P, S, d2>
std::optional<hit<S, d2>> raycast(const P& path, const chain<S>& shape) {
  const auto& edges = shape.outline();
  const auto& start = detail::start_of(path);
  const bool on_chain = edges.tree().any_in(aabb<S, d2>::from_min_max(start, start), [&](auto i) {
    return detail::turn_at(edges[i], edges[i + 1], start) == 0;
  });
  if (on_chain) return detail::hit_from_inside(path);
  return detail::edge_caster<S>{path, edges, shape.side()}.cast();
}

}  // namespace GRAZE_PER_TARGET
