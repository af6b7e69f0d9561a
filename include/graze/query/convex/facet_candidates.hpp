// Proposes the facets of the set of differences b - a, each as the members that span it.
//
// Such a facet is a facet of one core with a vertex of the other or, in 3D, an edge of each. The
// normals of an edge form an arc. As a normal turns along it, the other core's extreme vertex
// crosses exactly the edges that pair with it, so the work grows with the number of facets and not
// with the number of edge pairs. All the nearest facets are proposed, among other planes.
#pragma once

#include <graze/query/convex/extreme.hpp>
#include <graze/query/convex/facets.hpp>
#include <graze/query/convex/pair.hpp>

#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// The sign of x if the stage is sure of it; else 0, with no doubt noted.
template <class Lift, class T>
constexpr int sure_sign(Lift, const T& x) {
  bool doubt = false;
  const int found = Lift{doubt}.sign(x);
  return doubt ? 0 : found;
}

template <Scalar S, Dimension D, class Visit>
constexpr void for_each_edge(const core<S, D>& shape, const Visit& visit) {
  const auto degree = [&](int i) {
    const auto& first = shape.links.first_neighbour;
    const auto at = static_cast<std::size_t>(i);
    return shape.kind == layout::hull ? first[at + 1] - first[at] : 0;
  };
  for (int i = 0; i < shape.vertex_count; ++i) {
    for_each_neighbour(shape, i, [&](int j) {
      if (j > i) return;
      // From the end with fewer neighbours, which keeps the hub of a fan cheap.
      if (degree(j) < degree(i)) {
        visit(j, i);
      } else {
        visit(i, j);
      }
    });
  }
}

/// `is_far(normal, point)` says that a plane lies further from zero than some facet does.
template <class Pair, class Offer, class IsFar>
class facet_proposer {
  using vector = typename Pair::body_type::vector;

 public:
  constexpr facet_proposer(const Pair& pair, const Offer& offer, const IsFar& is_far)
      : pair_(&pair), offer_(&offer), is_far_(&is_far) {}

  constexpr void run() {
    for (const int side : {0, 1}) propose_facets_of(side);
    if constexpr (Pair::axes == 3) {
      const auto& a = *pair_->cores->a;
      const auto& b = *pair_->cores->b;
      // A shape that holds a line is endless along any normal but its own.
      if (a.has_lines() || b.has_lines()) return;
      if (a.vertex_count + a.direction_count == 1 || b.vertex_count + b.direction_count == 1)
        return;
      own_ = b.direction_count > 0 || (a.direction_count == 0 && b.vertex_count < a.vertex_count)
                 ? 1
                 : 0;
      cursor_ = 0;
      for_each_edge(shape(own_), [&](int i, int j) {
        if (!pair_->lift.in_doubt()) propose_edges_for(i, j);
      });
    }
  }

 private:
  [[nodiscard]] constexpr const auto& shape(int side) const { return (*pair_->cores)[side]; }
  [[nodiscard]] constexpr const auto& points() const { return own_ == 0 ? pair_->a : pair_->b; }

  /// The other side's vertex that is extreme for the outward normal w, ignoring the step between
  /// `start` and `level`, which is known to be a tie.
  template <class Normal>
  [[nodiscard]] GRAZE_NOINLINE constexpr int extreme(const Normal& w, int start, int level) const {
    const auto& other = shape(1 - own_);
    return extreme_vertex(other, start, [&](int i, int j) {
      const bool parallel = other.kind == layout::box && (i ^ j) == (start ^ level);
      if (pair_->lift.in_doubt() || parallel || (i == start && j == level)) return -1;
      return pair_->lift.sign(dot(w, pair_->edge_vector(1 - own_, i, j).a));
    });
  }

  GRAZE_NOINLINE constexpr void propose_facets_of(int side) {
    own_ = side;
    cursor_ = 0;
    every_facet(pair_->lift, points(), [&](const facet& f, bool flipped) {
      cursor_ =
          extreme(negated_if(flipped != (side == 0), normal_of(points(), f)), cursor_, cursor_);
      const simplex_pair spanned{
          {{{side, f.vertex}, {1 - side, cursor_}, {side, f.first}, {side, f.second}}},
          Pair::axes + 1};
      (*offer_)(spanned);
      return true;
    });
  }

  constexpr void propose(int i, int j, int k, int l) const {
    (*offer_)(simplex_pair{{{{own_, i}, {1 - own_, k}, {own_, j}, {1 - own_, l}}}, 4});
  }

  /// Leaving a neighbour out only makes the arc longer, so one that is in doubt is left out.
  GRAZE_NOINLINE constexpr void propose_edges_for(int i, int j) {
    const auto lift = pair_->lift;
    if (shape(1 - own_).direction_count > 0) {
      for_each_edge(shape(1 - own_), [&](int k, int l) { propose(i, j, k, l); });
      return;
    }
    const vector e = points().edge(i, j).a;
    if (lift.sign(length_squared(e)) == 0) return;
    wedge around{i, j};
    for_each_neighbour(shape(own_), i, [&](int k) {
      if (around.is_edge)
        around.widen(points(), k, [&](const auto& x) { return sure_sign(lift, x); });
    });
    if (!around.is_edge) return;

    const vector side = around.is_line() ? across(e) : points().edge(i, around.high).a;
    const auto first = negated_if(own_ == 0, cross(e, side));
    using normal = decltype(-cross(e, first) - first);
    const auto sweep = [&](const auto& from, const auto& to) {
      follow(i, j, e, number::widened<normal>(from), number::widened<normal>(to));
    };
    if (around.low != around.high) {
      sweep(first, negated_if(own_ != 0, cross(e, points().edge(i, around.low).a)));
      return;
    }
    // A flat core's arc is a half turn and a line's a whole one, taken in quarters. An edge is
    // crossed only once the normal has passed it, so a line's first quarter comes round again.
    const auto middle = cross(e, first);
    for (int quarter = 0; quarter < (around.is_line() ? 5 : 2); ++quarter) {
      const bool is_back = (quarter & 2) != 0;
      if (quarter % 2 == 0) {
        sweep(negated_if(is_back, first), negated_if(is_back, middle));
      } else {
        sweep(negated_if(is_back, middle), negated_if(!is_back, first));
      }
    }
  }

  /// An axis that is not along e.
  [[nodiscard]] constexpr vector across(const vector& e) const {
    vector axis{};
    axis[pair_->lift.sign(square(e.x) + square(e.y)) == 0 ? 0 : 2] =
        decltype(vector::x){number::one{}};
    return axis;
  }

  /// From one normal to the next, less than a half turn counter-clockwise about e.
  template <class Normal>
  GRAZE_NOINLINE constexpr void follow(int i, int j, const vector& e, const Normal& from,
                                       const Normal& to) {
    const auto lift = pair_->lift;
    int at = extreme(from, cursor_, cursor_);
    cursor_ = extreme(to, at, at);
    const auto step = [&](int k) { return pair_->edge_vector(1 - own_, at, k).a; };
    const int count = shape(1 - own_).vertex_count;
    for (int crossed = 0; crossed < count && at != cursor_; ++crossed) {
      if (lift.in_doubt() || lift.sign(dot(to, step(cursor_))) <= 0) break;
      // Whatever lies outside the chord from `at` to `next` takes over earlier than `next` does.
      // The nearest point of all would lie on or outside its chord, so a far chord hides nothing.
      const auto corner = own_ == 0 ? pair_->difference(i, at) : pair_->difference(at, i);
      int next = cursor_;
      for (int tried = 0; tried < count; ++tried) {
        const auto chord = cross(step(next), e);
        if ((*is_far_)(chord, corner)) break;
        if (const int before = std::exchange(next, extreme(chord, next, at)); before != next)
          continue;
        propose(i, j, at, next);
        break;
      }
      at = next;
    }
    // Of vertices that tie at the end, the next arc must start from the one that was reached.
    cursor_ = at;
  }

  const Pair* pair_;
  const Offer* offer_;
  const IsFar* is_far_;
  /// The side whose features are listed, and where the last walk on the other ended.
  int own_ = 0;
  int cursor_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail
