// The plane of a piece's facet, and where other pieces lie against it.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/query/convex/patch.hpp>
#include <graze/query/move/plane_filter.hpp>
#include <graze/query/move/surface.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A facet, and whether its outward normal is the opposite of `normal_of`.
struct outward_facet {
  facet at{};
  bool flipped = false;

  /// For the first core of a pair.
  template <Scalar S, Dimension D>
  [[nodiscard]] contact_axis<S, D> axis() const {
    contact_axis<S, D> out{{at.vertex, 0}};
    out.edges.back() = {0, at.vertex, at.second};
    out.edges.front() = {0, at.vertex, at.first};
    out.rank = D::size - 1;
    out.reversed = flipped == (D::size == 3);
    return out;
  }

  template <Dimension D>
  [[nodiscard]] std::array<int, D::size> members() const {
    if constexpr (D::size == 2) return {at.vertex, at.first};
    if constexpr (D::size == 3) return {at.vertex, at.first, at.second};
  }
};

/// Whether both store their vertices as they lie in one frame, so that those compare as stored.
template <Scalar S, Dimension D>
bool share_frames(const core<S, D>& a, const core<S, D>& b) {
  return a.stores_vertices() && b.stores_vertices() && a.frame_count == b.frame_count &&
         a.direction_count + b.direction_count == 0 &&
         (a.frame_count < 1 || a.frames[1] == b.frames[1]) &&
         (a.frame_count < 2 || a.frames[0] == b.frames[0]);
}

/// The same with a scale, under which equal stored vertices are still equal.
template <Scalar S, Dimension D>
bool share_placement(const core<S, D>& a, const core<S, D>& b) {
  if (a.kind != layout::stretched || b.kind != layout::stretched) return share_frames(a, b);
  return a.scale == b.scale && a.frame_count == b.frame_count && a.frames == b.frames;
}

/// `vertex`, with the usual case in line.
template <Scalar S, Dimension D>
vec<S, D> stored_vertex(const core<S, D>& shape, int i) {
  const bool is_held = holds_its_vertices(shape) && shape.shift == nullptr;
  return is_held ? shape.held[static_cast<std::size_t>(i)] : shape.vertex(i);
}

/// For cores that share their placement.
template <Scalar S, Dimension D>
bool is_same_vertex(const core<S, D>& a, int i, const core<S, D>& b, int j) {
  return same_value(stored_vertex(a, i), stored_vertex(b, j));
}

/// Whether each corner of a feature is stored as a vertex of the other core, and of a patch of it
/// if one is given.
template <Scalar S, Dimension D>
bool has_corners_of(const core<S, D>& own, const patch& feature, const core<S, D>& other,
                    const patch* within = nullptr) {
  if (feature.kind != patch::form::listed || !share_placement(own, other)) return false;
  for (int slot = 0; slot < feature.count; ++slot) {
    int i = 0;
    while (i < other.vertex_count && !is_same_vertex(own, feature.corner(slot), other, i)) ++i;
    if (i == other.vertex_count || (within != nullptr && !within->has(i))) return false;
  }
  return true;
}

/// Across a facet in the core's own frame, of any length and either sign.
template <class Lift, Scalar S, Dimension D>
auto stored_normal(Lift lift, const core<S, D>& shape, const facet& f) {
  const auto edge = [&](int j) { return lift.offset(shape.vertex(f.vertex), shape.vertex(j)); };
  if constexpr (D::size == 2) return edge(f.first);
  if constexpr (D::size == 3) return cross(edge(f.first), edge(f.second));
}

/// Whether the facet has a normal.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool has_extent(const core<S, D>& shape, const facet& f) {
  if (!shape.stores_vertices() || shape.direction_count > 0)
    return facet_normal(shape, f).has_value();
  return decide<S>(
      [&](auto lift) { return lift.sign(length_squared(stored_normal(lift, shape, f))) != 0; });
}

template <Scalar S, Dimension D>
bool have_same_radius(const core<S, D>& a, const core<S, D>& b) {
  return compare(a.radius, b.radius) == 0 && compare(a.margin, b.margin) == 0;
}

/// Whether they are one piece, offered twice.
template <Scalar S, Dimension D>
bool is_same_piece(const core<S, D>& a, const core<S, D>& b) {
  return same_value(a.held, b.held) && a.kind == b.kind && a.vertex_count == b.vertex_count &&
         a.list == b.list && a.source == b.source && a.footprint == b.footprint &&
         a.planes.data() == b.planes.data() && a.scale == b.scale && a.frames == b.frames &&
         a.direction_count == b.direction_count && a.curves == b.curves && have_same_radius(a, b);
}

template <Scalar S, Dimension D>
class piece_plane {
  using piece = core<S, D>;

 public:
  /// The piece must outlive it.
  piece_plane(const piece& owner, const outward_facet& face) : owner_(&owner), face_(face) {}

  /// 1 if some of the other core lies in front, 0 if it reaches the plane from behind, else -1.
  [[nodiscard]] GRAZE_WHOLE int reach_of(const piece& other) const {
    int most = -1;
    for (int i = 0; i < other.vertex_count && most < 1; ++i)
      most = std::max(most, side_of(other, i));
    for (int k = 0; k < other.direction_count && most < 1; ++k)
      most = side_of(other, direction_id(k)) > 0 ? 1 : most;
    return most;
  }

  /// For a core that reaches the plane from behind: a facet of it that lies there and faces front.
  [[nodiscard]] GRAZE_NOINLINE std::optional<outward_facet> flush_facet(const piece& other) const {
    std::optional<outward_facet> found;
    for_each_facet(other, [&](const facet& f, bool flipped) {
      const outward_facet next{f, flipped};
      const auto lies_in = [&](int i) { return side_of(other, i) == 0; };
      if (!found && std::ranges::all_of(next.members<D>(), lies_in) && agreement(other, next) > 0)
        found = next;
    });
    return found;
  }

  /// The side that a vertex lies on, or that a direction leads to.
  [[nodiscard]] int side_of(const piece& other, int i) const {
    if (i < 0 || !share_placement(*owner_, other)) return side_in_world(other, i);
    const vec<S, D> p = stored_vertex(other, i);
    std::array<vec<S, D>, D::size> at;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < D::size; ++k) {
      at[k] = stored_vertex(*owner_, face_.members<D>()[k]);
      if (same_value(at[k], p)) return 0;
    }
    if (!other.stores_vertices()) return side_in_world(other, i);
    const int way = face_.flipped ? -1 : 1;
    if constexpr (D::size == 2) return -way * orientation(at[0], at[1], p);
    if constexpr (D::size == 3) return way * orientation(at[0], at[1], at[2], p);
  }

 private:
  [[nodiscard]] GRAZE_NOINLINE int side_in_world(const piece& other, int i) const {
    return ask(other, [&](const auto& own, const auto& points, const auto& normal) {
      const auto foot = own.position(face_.at.vertex);
      const auto p = points.position(std::max(i, 0));
      using step = decltype(p.a * foot.d - foot.a * p.d + points.edge(0, 0).a);
      return dot(normal, i < 0 ? number::widened<step>(points.edge(0, i).a)
                               : number::widened<step>(p.a * foot.d - foot.a * p.d));
    });
  }

  [[nodiscard]] int agreement(const piece& other, const outward_facet& f) const {
    if (share_frames(*owner_, other)) {
      const int way = f.flipped == face_.flipped ? 1 : -1;
      return way * decide<S>([&](auto lift) {
               return lift.sign(
                   dot(stored_normal(lift, *owner_, face_.at), stored_normal(lift, other, f.at)));
             });
    }
    return ask(other, [&](const auto&, const auto& points, const auto& normal) {
      return dot(normal, negated_if(f.flipped, normal_of(points, f.at)));
    });
  }

  /// The sign of `formula(the owner's body, the other's body, the normal)`.
  template <class F>
  [[nodiscard]] GRAZE_NOINLINE int ask(const piece& other, const F& formula) const {
    const vec<S, D> origin = owner_->origin();
    return search<S>([&](auto lift) {
      const body<decltype(lift), D> own{lift, *owner_, origin};
      const body<decltype(lift), D> points{lift, other, origin};
      return lift.sign(formula(own, points, negated_if(face_.flipped, normal_of(own, face_.at))));
    });
  }

  const piece* owner_;
  outward_facet face_;
};

}  // namespace GRAZE_PER_TARGET::detail
