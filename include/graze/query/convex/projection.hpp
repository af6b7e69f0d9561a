// Two patches as they are seen along the contact normal, and the predicates that the clipper asks
// of their corners.
#pragma once

#include <graze/query/convex/corner.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// How the clipper sees the patches.
struct clip_view {
  std::array<const patch*, 2> patches;
  /// Whether a patch covers any area, or in 2D any length, of the view.
  std::array<bool, 2> has_breadth;
  /// Two segments in 3D are compared along the first alone.
  bool is_side_by_side = false;
  /// The sweep goes by the world's x, then y, then z. Else it goes askew, which meets fewer ties.
  bool is_by_world = false;
};

/// What the clipper says of a corner, beside its features.
struct clipped_corner {
  corner at;
  /// It shows that the patches overlap in more than their borders.
  bool is_inner = false;
  /// Vertices of `a` come first, then those of `b`, then crossings, each in their patches' order.
  std::array<int, 3> rank{};
};

/// u·(q - p), where p and q are vertices of either core. If `Moving`, that is at the moment when
/// `a` reaches the axis's facet, which the enclosures hold already.
template <bool Moving, class Pair, class Column>
constexpr auto along(const Pair& g, const Column& u, const member& p, const member& q,
                     [[maybe_unused]] const vertex_ids& base) {
  if constexpr (!Pair::is_exact) {
    return dot(u, g.position(q.side, q.id).a - g.position(p.side, p.id).a);
  } else {
    const auto gap = g.between(p, q);
    auto height = dot(u, gap.a);
    if constexpr (Moving) {
      const auto motion = g.motion().a;
      const auto start = g.gap(base);
      const auto rate = negated_if(p.side == 1, dot(u, motion) * gap.d);
      return number::surd{
          height * (dot(g.normal(), motion) * start.d) - dot(g.normal(), start.a) * rate,
          g.reach() * start.d * rate, g.size, number::one{}};
    } else {
      return height;
    }
  }
}

struct seen_vertex {
  patch_cursor at;
  /// In the filter: along the sweep, and sideways.
  double x = 0, y = 0;
};

/// The plane across the normal, in the filter. A difference of two x, or an `area`, has the true
/// sign if it is larger than its error. With no filter, all corners are seen at zero, and nothing
/// is certain.
template <std::size_t N>
struct seen_plane {
  rough_vector<N> heading{}, sideways{};
  double lead_error = 0, area_error = 0;
  /// No area is enlarged by more.
  double most_scale = 0;

  constexpr seen_plane() = default;

  template <class Pair>
  constexpr seen_plane(const Pair& g, typename Pair::vector ahead, typename Pair::vector aside)
      : heading(ahead.mid), sideways(aside.mid), most_scale(ahead.size * aside.size) {
    // Errors do not depend on the values, so those of a step between the two cores serve for all.
    auto p = g.position(1, 0).a;
    p.error += g.arm(0, 0).error;
    auto x = dot(ahead, p) - dot(ahead, p), y = dot(aside, p) - dot(aside, p);
    lead_error = x.radius();
    area_error = (x * y - y * x).radius();
  }

  template <class Pair>
  [[nodiscard]] constexpr seen_vertex vertex(const Pair& g, int side,
                                             const patch_cursor& at) const {
    auto p = g.position(side, at.vertex).a.mid;
    return {at, dot(heading, p).value, N == 3 ? dot(sideways, p).value : 0};
  }

  /// For doubles, or lanes of them.
  template <class T>
  static constexpr T area(const seen_vertex& from, const seen_vertex& to, T x, T y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  }
};

template <Scalar S, Dimension D, bool Moving = false>
class projection {
  static constexpr bool in_space = D::size == 3;

 public:
  GRAZE_WHOLE constexpr projection(certifier<S, D>& signs, const clip_view& view)
      : signs_(&signs), is_side_by_side_(view.is_side_by_side) {
    if constexpr (in_space) {
      using guide = typename sweep_line::guide;
      sweep_.kind = is_linear() ? guide::along_rod : view.is_by_world ? guide::world : guide::skew;
      sweep_.rod = {0, view.patches[0]->corners[0], view.patches[0]->corners[1]};
      sweep_.takes_second = !is_linear() && signs.sign([line = sweep_](const auto& g) {
        return length_squared(line.sideways(g));
      }) == 0;
    }
    if (view.is_by_world) sweep_.is_flipped = leading_side() < 0;
    signs.in_filter(
        [&](const auto& g) { return plane_ = {g, sweep_.heading(g), sweep_.sideways(g)}, true; });
  }

  [[nodiscard]] constexpr seen_vertex vertex(int side, const patch_cursor& at) const {
    seen_vertex out{at};
    signs_->in_filter([&](const auto& g) { return out = plane_.vertex(g, side, at), true; });
    return out;
  }

  /// 1 if the sweep meets q after p, and 0 if they are seen as one.
  [[nodiscard]] constexpr int order(int p_side, const seen_vertex& p, int q_side,
                                    const seen_vertex& q) const {
    if (const double ahead = q.x - p.x; number::absolute(ahead) > plane_.lead_error) [[likely]] {
      return ahead > 0 ? 1 : -1;
    }
    return exact_order({p_side, p.at.vertex}, {q_side, q.at.vertex},
                       number::absolute(q.y - p.y) <= plane_.lead_error);
  }

  /// Which side of one core's edge the other's vertex is seen on.
  [[nodiscard]] constexpr int side_of_edge(int side, const seen_vertex& from, const seen_vertex& to,
                                           const seen_vertex& p) const {
    if (is_linear()) return 0;
    if (const double left = plane_.area(from, to, p.x, p.y);
        number::absolute(left) > plane_.area_error) [[likely]] {
      return left > 0 ? 1 : -1;
    }
    return exact_side({side, from.at.vertex, to.at.vertex}, p.at.vertex);
  }

 private:
  /// The sweep goes along its guide, as that is seen, and breaks ties sideways.
  struct sweep_line {
    enum class guide : unsigned char { skew, world, along_rod };

    guide kind = guide::skew;
    /// The first guide of its kind lies along the normal.
    bool takes_second = false;
    bool is_flipped = false;
    edge_id rod{};

    template <class Pair>
    [[nodiscard]] constexpr auto sideways(const Pair& g) const {
      if constexpr (in_space) {
        const vec<S, D> axis{S(takes_second ? 0 : 1), S(takes_second ? 1 : 0)};
        return cross(kind == guide::skew    ? g.skew(takes_second)
                     : kind == guide::world ? g.from_world(axis)
                                            : g.heading(rod),
                     g.normal());
      } else {
        return perpendicular(g.normal());
      }
    }

    template <class Pair>
    [[nodiscard]] constexpr auto heading(const Pair& g) const {
      if constexpr (in_space) {
        return cross(g.normal(), sideways(g));
      } else {
        return negated_if(is_flipped, sideways(g));
      }
    }
  };

  /// The sign of the first world coordinate of `sideways` that is not zero.
  [[nodiscard]] GRAZE_NOINLINE constexpr int leading_side() const {
    int found = 0;
    // In 3D it lies across the guide.
    for (std::size_t k = in_space ? (sweep_.takes_second ? 2 : 1) : 0; found == 0 && k < D::size;
         ++k)
      found = signs_->sign(
          [k, line = sweep_](const auto& g) { return g.to_world(line.sideways(g))[k]; });
    return found;
  }

  [[nodiscard]] constexpr bool is_linear() const { return !in_space || is_side_by_side_; }

  [[nodiscard]] GRAZE_NOINLINE constexpr int exact_order(member p, member q,
                                                         [[maybe_unused]] bool seem_one) const {
    if (p == q) return 0;
    if constexpr (in_space && !Moving) {
      // One sign settles corners that coincide, as in a stack.
      const vertex_ids ids = p.side == 0 ? vertex_ids{p.id, q.id} : vertex_ids{q.id, p.id};
      if (seem_one && signs_->filter != nullptr && p.side != q.side &&
          signs_->sign_past_filter([ids](const auto& g) {
            return length_squared(cross(g.gap(ids).a, g.normal()));
          }) == 0)
        return 0;
    }
    const auto base = signs_->axis().base;
    const int found = signs_->sign_past_filter([=, line = sweep_](const auto& g) {
      return along<Moving>(g, line.heading(g), p, q, base);
    });
    if constexpr (in_space) {
      if (found != 0 || is_linear()) return found;
      return (sweep_.is_flipped ? -1 : 1) * signs_->sign([=, line = sweep_](const auto& g) {
        return along<Moving>(g, line.sideways(g), p, q, base);
      });
    } else {
      return found;
    }
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr int exact_side([[maybe_unused]] edge_id e,
                                                        [[maybe_unused]] int vertex) const {
    if constexpr (in_space) {
      return signs_->sign([e, vertex, base = signs_->axis().base](const auto& g) {
        return along<Moving>(g, cross(g.step(e), g.normal()), {e.side, e.from},
                             {1 - e.side, vertex}, base);
      });
    } else {
      return 0;
    }
  }

  certifier<S, D>* signs_;
  bool is_side_by_side_;
  sweep_line sweep_;
  seen_plane<D::size> plane_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
