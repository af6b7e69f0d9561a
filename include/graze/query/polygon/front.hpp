// Whether an edge of a one-sided chain would push a shape out that has sunk into it. It does if its
// shortest way out is to the front, and the chain has that normal there.
//
// A narrow shape that is deep in a joint would leave each of the two edges sideways, into the
// other. They then push along their faces, if the front is no further away than the back.
#pragma once

#include <graze/query/convex/contact.hpp>
#include <graze/query/polygon/sides.hpp>

#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A direction in the world toward the front of edge i. The axis nearest to its normal needs no
/// rounding.
template <Scalar S>
vec<S, d2> front_of(placement<S> where, const chain<S>& target, std::uint32_t i) {
  const outline<S>& edges = target.outline();
  const bool is_left = target.side() == facing::left;
  const auto ahead =
      where.nearest_axis(edges[is_left ? i : i + 1], edges[is_left ? i + 1 : i], false);
  return {S(-sign(ahead.y)), ahead.x};
}

/// Where the shortest way off one edge leads.
struct edge_exit {
  bool is_outward = false;
  /// The next edge, if the way is no normal of the joint that the two share.
  std::optional<std::uint32_t> into{};
};

template <Scalar S>
GRAZE_NOINLINE edge_exit exit_from(placement<S> where, const chain<S>& target, std::uint32_t i,
                                   const core<S, d2>& visitor) {
  using V = vec<S, d2>;
  const outline<S>& edges = target.outline();
  const V& a = edges[i];
  const V& b = edges[i + 1];
  const core<S, d2> edge = where.edge(a, b);
  if (!cores_meet(edge, visitor, true)) return {};
  const int side = static_cast<int>(target.side());
  const core_pair<S, d2> cores{&edge, &visitor};
  // Ties go to the front.
  const auto way =
      find_minimum_translation(cores, front_of(where, target, i)).value_or(std::nullopt);
  if (!way) return {};

  // The sign of the way's normal along q - p, or else to the left of that.
  const auto component = [&](const V& p, const V& q, bool leftward) {
    return search<S>([&](auto lift) {
      return on_face(body_pair{lift, cores}, way->members, [&](const auto& to) {
        const auto normal = way->normal(to);
        return leftward ? lift.sign(cross(where.along(lift, p, q), normal))
                        : lift.sign(dot(where.along(lift, p, q), normal));
      });
    });
  };
  const int along = way->members.count(0) == 2 ? 0 : component(a, b, false);
  const std::uint32_t k = along > 0 ? i + 1 : i;
  const joint<S> corner{edges, k, target.side()};
  if (along == 0 || corner.is_end()) return {component(a, b, true) == side};
  if (corner.turn() > 0 &&
      component(*corner.at, *(along > 0 ? edges.after(k) : edges.before(k)), false) <= 0)
    return {true};
  return {false, along > 0 ? k % edges.size() : edges.previous(k)};
}

/// Whether the shape reaches at least as far in front of the line of edge i as behind it.
template <Scalar S>
GRAZE_NOINLINE bool is_mostly_in_front(placement<S> where, const chain<S>& target, std::uint32_t i,
                                       const core<S, d2>& shape) {
  const outline<S>& edges = target.outline();
  return search<S>([&](auto lift) {
    const body<decltype(lift), d2> points{lift, shape, where.origin(edges[i])};
    const auto n = negated_if(target.side() == facing::right,
                              perpendicular(where.along(lift, edges[i], edges[i + 1])));
    if (is_endless(lift, points, -n)) return false;
    if (is_endless(lift, points, n)) return true;
    const auto high = points.position(furthest(lift, points, n));
    const auto low = points.position(furthest(lift, points, -n));
    const auto foot = where.arm(lift, edges[i]);
    return lift.sign(dot(n, high.a * foot.d - foot.a * high.d) * low.d +
                     dot(n, low.a * foot.d - foot.a * low.d) * high.d) >= 0;
  });
}

/// Offers edge i if it would push the visitor out. For a chain's `any_piece`.
template <Scalar S, class Test>
bool offer_if_sunk(const chain<S>& target, std::uint32_t i, const probe<S, d2>& wanted,
                   const Test& test) {
  const placement<S> where{wanted.frame};
  const core<S, d2>& visitor = *wanted.visitor;
  const edge_exit own = exit_from(where, target, i, visitor);
  const bool is_in_joint = own.into && is_mostly_in_front(where, target, i, visitor) &&
                           exit_from(where, target, *own.into, visitor).into;
  return (own.is_outward || is_in_joint) &&
         wanted.offer_facing(target.edge(i).core(), front_of(where, target, i), test, is_in_joint);
}

}  // namespace GRAZE_PER_TARGET::detail
