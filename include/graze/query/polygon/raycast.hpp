// A ray or segment against the edges of a polygon or chain, in closed form.
#pragma once

#include <graze/query/compound/intersects.hpp>
#include <graze/query/convex/cast.hpp>
#include <graze/query/polygon/overlap.hpp>
#include <graze/query/polygon/placement.hpp>
#include <graze/shape/chain.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET {

namespace detail {

/// For a start that is on no edge. A posed outline is cast at in its own frame, where the path is
/// exact as a fraction.
template <Scalar S, bool Posed>
class edge_caster {
  using V = vec<S, d2>;

 public:
  template <Path P>
  edge_caster(const P& path, const outline<S>& edges, facing side, placement<S> where = {})
      : where_(where),
        edges_(&edges),
        start_(start_of(path)),
        way_(motion_along(path)),
        bounded_(Is<P, segment>),
        side_(side) {
    for (std::size_t k = 0; k < 2; ++k) {
      heading_[k] = Posed ? sign_on(k, [&](auto lift) { return step(lift); })
                          : compare(way_.to[k], way_.from[k]);
    }
  }

  [[nodiscard]] GRAZE_NOINLINE std::optional<hit<S, d2>> cast() {
    if (compare(way_.from, way_.to) == 0) return std::nullopt;
    const outline<S>& edges = *edges_;
    // It only orders the search.
    const V from = Posed ? where_.frame->try_apply_inverse(start_).value_or({}) : start_;
    edges.tree().any([&](const branch& at) { return may_hit(edges.tree().box(at)); },
                     [&](std::uint32_t i) { return offer(i), false; },
                     [&](const branch& earlier, const branch& later) {
                       return compare_spans(from, edges[later.middle()], from,
                                            edges[earlier.middle()]) < 0;
                     });
    if (!best_) return std::nullopt;
    return search<S>([&](auto lift) {
      const auto t = time_at(lift, *best_);
      const measured<S> time = lift.round(t);
      const auto motion = lift.offset(way_.from, way_.to);
      const auto point = round_vec(lift, over(lift(start_) * t.d + motion * t.a, t.d));
      return hit<S, d2>{time.value, time.saturated, false, if_in_range(point),
                        round_vec(lift, unit_along(in_world(lift, normal_of(lift, *best_)))).value};
    });
  }

 private:
  /// The path meets the left of the line from a to b; or, with no b, runs into the end a.
  struct landing {
    const V* a;
    const V* b;
    std::uint32_t edge;
  };

  /// In the outline's axes and, like `arm`, times the turn's norm.
  template <class Lift>
  [[nodiscard]] auto step(Lift lift) const {
    auto motion = lift.offset(way_.from, way_.to);
    if constexpr (Posed) return turn_of(lift, where_.frame->rotation()).back(motion);
    if constexpr (!Posed) return motion;
  }

  /// From the start to a stored point.
  template <class Lift>
  [[nodiscard]] auto arm(Lift lift, const V& p) const {
    if constexpr (Posed) {
      const auto turn = turn_of(lift, where_.frame->rotation());
      return lift(p) * turn.norm + turn.back(lift.offset(start_, where_.frame->position()));
    } else {
      return lift.offset(start_, p);
    }
  }

  template <class Lift, class Column>
  [[nodiscard]] auto in_world([[maybe_unused]] Lift lift, const Column& v) const {
    if constexpr (Posed) return turn_of(lift, where_.frame->rotation()) * v;
    if constexpr (!Posed) return v;
  }

  template <class Formula>
  static int sign_on(std::size_t k, const Formula& formula) {
    return search<S>([&](auto lift) { return lift.sign(formula(lift)[k]); });
  }

  /// The sign of p less the path's start or end, on one axis.
  [[nodiscard]] int past(const V& p, std::size_t k, bool end) const {
    if constexpr (!Posed) {
      return compare(p[k], (end ? way_.to : start_)[k]);
    } else {
      return end ? sign_on(k, [&](auto lift) { return arm(lift, p) - step(lift); })
                 : sign_on(k, [&](auto lift) { return arm(lift, p); });
    }
  }

  template <class Lift>
  [[nodiscard]] auto normal_of(Lift lift, const landing& at) const {
    using normal = decltype(-step(lift));
    if (at.b == nullptr) return -step(lift);
    return number::widened<normal>(perpendicular(lift.offset(*at.a, *at.b)));
  }

  template <class Lift>
  [[nodiscard]] auto time_at(Lift lift, const landing& at) const {
    const auto normal = normal_of(lift, at);
    return number::quotient(-dot(normal, arm(lift, *at.a)), -dot(normal, step(lift)));
  }

  [[nodiscard]] GRAZE_NOINLINE int side_of_path(const V& p) const {
    return decide<S>([&](auto lift) { return lift.sign(cross(step(lift), arm(lift, p))); });
  }

  [[nodiscard]] bool may_hit(const aabb<S, d2>& box) const {
    V entry = box.min();
    V exit = box.max();
    for (std::size_t k = 0; k < 2; ++k) {
      const int forward = heading_[k] < 0 ? -1 : 1;
      if (forward < 0) std::swap(entry[k], exit[k]);
      if (past(exit, k, false) == -forward || (bounded_ && past(entry, k, true) == forward))
        return false;
    }
    if (side_of_path({entry.x, exit.y}) * side_of_path({exit.x, entry.y}) > 0) return false;
    return !best_ || search<S>([&](auto lift) {
      const auto t = time_at(lift, *best_);
      const auto ahead = arm(lift, entry) * t.d - step(lift) * t.a;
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
      found = {compare(b, a) == heading_[heading_[0] != 0 ? 0 : 1] ? &a : &b, nullptr, i};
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

  placement<S> where_;
  const outline<S>* edges_;
  V start_;
  motion_of<S, d2> way_;
  bool bounded_;
  facing side_;
  std::array<int, 2> heading_{};
  std::optional<landing> best_;
};

}  // namespace detail

/// The normal is that of an edge: at a vertex, of the first that faces the path.
template <Scalar S, Path P>
  requires InSpace<P, S, d2>
std::optional<hit<S, d2>> raycast(const P& path, const polygon<S>& shape) {
  if (contains(shape, detail::start_of(path))) return detail::hit_from_inside(path);
  return detail::edge_caster<S, false>{path, shape.outline(), facing::right}.cast();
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
  return detail::edge_caster<S, false>{path, edges, shape.side()}.cast();
}

template <template <class> class Kind, Scalar S, Path P>
  requires InSpace<P, S, d2> &&
           (std::same_as<Kind<S>, polygon<S>> || std::same_as<Kind<S>, chain<S>>)
std::optional<hit<S, d2>> raycast(const P& path, const posed<Kind<S>>& shape) {
  if (contains(shape, detail::start_of(path))) return detail::hit_from_inside(path);
  facing side = facing::right;
  if constexpr (std::same_as<Kind<S>, chain<S>>) side = shape.shape().side();
  return detail::edge_caster<S, true>{path, shape.shape().outline(), side, {&shape.frame()}}.cast();
}

}  // namespace GRAZE_PER_TARGET
