// The tie rule for witnesses: of all nearest pairs, the one with the least point of the cores.
//
// The distance gains a cost ε·x + ε²·y + ε³·z, for an ε below any positive number. For one cost c
// that moves the face's best point by -ε·Σ (c·edge vector)·dual over the edge vectors of `b`.
#pragma once

#include <graze/query/convex/descend.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// A direction along which a ray or an open frustum has a first point; else zero.
template <class Body>
constexpr typename Body::vector lead_of(const Body& points) {
  const auto& shape = points.shape();
  if (shape.direction_count == 0) return {};
  if (!shape.from_planes()) return points.edge(0, direction_id(0)).a;
  return shape.kind == layout::frustum ? points.inward() : typename Body::vector{};
}

template <class Pair, class Moment, class Motion>
struct least_goal : thorough {
  using vector = typename Pair::body_type::vector;
  using cost_list = std::array<vector, Pair::axes + 1>;

  const Moment* t;
  Motion motion;
  cost_list costs{};

  constexpr least_goal(const Pair& pair, const Moment& when, const Motion& step, const vector& lead)
      : t(&when), motion(step) {
    costs[0] = lead;
    if (pair.lift.leading_sign(costs[0]) == 0) costs[0] = lead_of(pair.a);
    if (pair.lift.leading_sign(costs[0]) == 0) costs[0] = lead_of(pair.b);
    for (std::size_t k = 0; k < Pair::axes; ++k)
      costs[k + 1][k] = decltype(vector::x){number::one{}};
  }

  struct tilted_aim : approach<face<Pair>, Motion> {
    const least_goal* goal;

    [[nodiscard]] constexpr bool exists() const { return true; }

    [[nodiscard]] GRAZE_NOINLINE constexpr auto pull(const vector& cost) const {
      const face<Pair>& f = *this->flat;
      return f.span.sum([&](std::size_t i) {
        using term = decltype(f.span.duals[i] * dot(cost, f.edges[i].a));
        return f.owners[i].side == 1 ? f.span.duals[i] * dot(cost, f.edges[i].a) : term{};
      });
    }

    [[nodiscard]] constexpr int weight(const member& m) const {
      int found = this->weight_at(*goal->t, m);
      for (const vector& cost : goal->costs) {
        if (found == 0)
          found = -this->lift().sign(this->flat->weight(m, pull(cost), number::zero{}));
      }
      return found;
    }

    [[nodiscard]] constexpr int gain(int side, const vector& e) const {
      int found = this->gain_at(*goal->t, e);
      for (const vector& cost : goal->costs) {
        if (found != 0) break;
        const auto saved = dot(pull(cost), e);
        found = side == 0 ? this->lift().sign(saved)
                          : this->lift().sign(saved - dot(cost, e) * this->flat->span.scale);
      }
      return found;
    }
  };

  [[nodiscard]] constexpr tilted_aim aim(const face<Pair>& flat) const {
    return {{flat, motion}, this};
  }
};

/// Whether the face's own witnesses might not be the only ones.
template <Scalar S, Dimension D>
constexpr bool needs_tie_rule(const core_pair<S, D>& cores, const simplex_pair& members) {
  const auto is_point = [](const core<S, D>& x) {
    return all_vertices(x) + x.direction_count == 1;
  };
  return members.tied && !is_point(*cores.a) && !is_point(*cores.b);
}

/// From a face that is nearest to t·motion, the one that holds the least witnesses: the first
/// along `lead`, if that is given.
template <class Pair, class Moment, class Motion>
GRAZE_NOINLINE constexpr simplex_pair least_face(
    const Pair& pair, const Moment& t, const Motion& motion, simplex_pair members,
    const typename Pair::body_type::vector& lead = {}) {
  least_goal<Pair, Moment, Motion> goal{pair, t, motion, lead};
  members.on_trial = false;
  descend(pair, goal, members);
  return settled_face(members, Pair::axes);
}

}  // namespace GRAZE_PER_TARGET::detail
