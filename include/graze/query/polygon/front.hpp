// Whether an edge of a one-sided chain would push a shape out that has sunk into it. It does if its
// shortest way out is to the front, and the chain has that normal there.
#pragma once

#include <graze/query/convex/contact.hpp>
#include <graze/query/polygon/sides.hpp>

#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A direction in the world toward the front of edge i, if it would. For a chain's `any_piece`.
template <Scalar S>
GRAZE_NOINLINE std::optional<vec<S, d2>> front_if_sunk(const chain<S>& target, std::uint32_t i,
                                                       const core<S, d2>& visitor,
                                                       const pose<S, d2>* frame) {
  using V = vec<S, d2>;
  const outline<S>& edges = target.outline();
  const placement<S> where{frame};
  const V& a = edges[i];
  const V& b = edges[i + 1];
  const core<S, d2> edge = where.edge(a, b);
  if (!cores_meet(edge, visitor, true)) return std::nullopt;
  const int side = static_cast<int>(target.side());
  // Ties go to the front. The axis nearest to its normal says so without rounding.
  const V ahead = side > 0 ? where.nearest_axis(a, b, false) : where.nearest_axis(b, a, false);
  const V front{S(-sign(ahead.y)), ahead.x};
  const core_pair<S, d2> cores{&edge, &visitor};
  const auto way = find_minimum_translation(cores, front).value_or(std::nullopt);
  if (!way) return std::nullopt;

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
  const bool is_outward =
      along == 0 || corner.is_end()
          ? component(a, b, true) == side
          : corner.turn() > 0 &&
                component(*corner.at, *(along > 0 ? edges.after(k) : edges.before(k)), false) <= 0;
  return is_outward ? std::optional{front} : std::nullopt;
}

}  // namespace GRAZE_PER_TARGET::detail
