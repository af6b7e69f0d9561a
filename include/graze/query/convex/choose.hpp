// Which corners of the overlap a manifold keeps.
#pragma once

#include <graze/query/convex/clip.hpp>
#include <graze/query/convex/support_set.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

struct manifold_corner {
  clipped_corner found{};
  feature_id id{};
  /// It is as deep as the contact.
  bool is_deepest = false;
};

template <Scalar S, Dimension D>
class corner_chooser {
  static constexpr std::size_t most = 2 * (D::size - 1);

 public:
  /// In the order of their ids. One whose id is empty stands for the contact's own witnesses.
  std::array<manifold_corner, most> kept;
  std::size_t size = 0;

  constexpr corner_chooser(certifier<S, D>& signs, contact_sides& sides)
      : signs_(&signs), sides_(&sides) {}

  GRAZE_NOINLINE constexpr void run() {
    if (signs_->shape(0).vertex_count + signs_->shape(0).direction_count > 1 &&
        signs_->shape(1).vertex_count + signs_->shape(1).direction_count > 1)
      clip();
    if (is_crowded_) keep_outermost();
    const auto count = [&](const auto& holds) {
      return std::count_if(kept.data(), kept.data() + size, holds);
    };
    const auto deepest = count([](const manifold_corner& c) { return c.is_deepest; });
    if (deepest == 0) insert(first_deepest_.value_or(manifold_corner{.is_deepest = true}));
    // A lone vertex on a line is just the contact, and has no features of its own.
    if (deepest == 1 && on_lines_ == 1) {
      for (std::size_t k = 0; k < size; ++k) {
        if (kept[k].is_deepest && is_on_line(kept[k].found.at)) kept[k].id = {};
      }
    }
    for (std::size_t i = 1; i < size; ++i) {
      for (std::size_t j = i; j > 0 && kept[j].id < kept[j - 1].id; --j)
        std::swap(kept[j], kept[j - 1]);
    }
  }

 private:
  static constexpr bool is_on_line(const corner& c) {
    return c.kind != corner::form::on_facet && c.kind != corner::form::crossing;
  }

  [[nodiscard]] constexpr const contact_side& side_of(int side) const {
    return (*sides_)[side == 0 ? 0 : 1];
  }

  constexpr void clip() {
    for (const int side : {0, 1}) {
      const auto k = static_cast<std::size_t>(side);
      contact_side& own = (*sides_)[k];
      if (!own.facing) own.facing = facing_of(*signs_, side, own.support.is_vertex());
      if (own.facing->kind == patch::form::none) return;
      view_.patches[k] = &*own.facing;
      view_.has_breadth[k] = has_breadth(side);
    }
    for (const int side : {0, 1}) {
      if (side_of(1 - side).facing->kind == patch::form::whole) return take_all(side);
    }
    if constexpr (D::size == 3) {
      if (view_.patches[0]->is_segment() && view_.patches[1]->is_segment() && lie_side_by_side())
        return;
    }
    run_clipper();
  }

  GRAZE_NOINLINE constexpr void run_clipper(bool crossings_only = false) {
    clipper<S, D>{*signs_, view_}.run([&](const clipped_corner& c) {
      if (!crossings_only || c.at.kind == corner::form::crossing) offer(c);
    });
  }

  [[nodiscard]] constexpr bool has_breadth(int side) const {
    const patch& own = *side_of(side).facing;
    if (D::size == 3 && own.is_segment()) return false;
    return signs_->shape(side).solid || tilt_of(*signs_, side, own.plane) != 0;
  }

  /// Against a whole plane.
  GRAZE_NOINLINE constexpr void take_all(int side) {
    const patch& own = *side_of(side).facing;
    if (own.kind == patch::form::whole) return;
    const patch_cursor first = first_corner(*signs_, side, own);
    patch_cursor at = first;
    for (int left = own.count; left > 0; --left) {
      offer(
          {{corner::form::on_facet, {side, at.vertex, at.vertex}, side_of(1 - side).facing->plane},
           false,
           {side, at.slot}});
      at = neighbour_of(*signs_, side, own, at, 1);
      if (at.vertex == first.vertex) break;
    }
  }

  /// Two rods that are seen at a slope of less than 1 in 8 are clipped along the first, as in 2D.
  GRAZE_NOINLINE constexpr bool lie_side_by_side() {
    const edge_id e{0, view_.patches[0]->corners[0], view_.patches[0]->corners[1]};
    const edge_id f{1, view_.patches[1]->corners[0], view_.patches[1]->corners[1]};
    const auto turn = [=](const auto& g) {
      return dot(cross(g.heading(e), g.heading(f)), g.normal);
    };
    view_.is_side_by_side = signs_->sign([=](const auto& g) {
      return number::surd{abs(dot(cross(g.heading(e), g.normal), cross(g.heading(f), g.normal))),
                          -scaled<3>(abs(turn(g))), g.size, number::one{}};
    }) > 0;
    if (!view_.is_side_by_side) return false;
    are_askew_ = signs_->sign(turn) != 0;
    run_clipper();
    view_.is_side_by_side = false;
    if (are_askew_) run_clipper(true);
    return true;
  }

  /// An end that is not seen on the other rod counts within half of that one's radius.
  GRAZE_NOINLINE constexpr bool place_beside(corner& c) const {
    if constexpr (D::size == 3) {
      const auto room = [c](const auto& g) {
        const auto offset = offset_squared_at(g, c);
        return square(g.radius(1 - c.own.side)) * offset.d - scaled<2>(offset.a);
      };
      if (signs_->sign(room) < 0) return false;
      if (signs_->shape(1 - c.own.side).rounded()) c.kind = corner::form::beside;
    }
    return true;
  }

  [[nodiscard]] constexpr bool is_support(int side, int i) const {
    return i < 0 || is_support_vertex(*signs_, side_of(side), side, i);
  }

  [[nodiscard]] constexpr bool is_deepest(const corner& c) const {
    const int far_side = 1 - c.own.side;
    if (!is_support(c.own.side, c.own.from)) return false;
    const bool is_level = is_support(far_side, c.other.vertex) &&
                          is_support(far_side, c.other.first) &&
                          (D::size == 2 || is_support(far_side, c.other.second));
    if (c.kind == corner::form::crossing) return is_level && is_support(c.own.side, c.own.to);
    return (is_level && c.kind != corner::form::beside) || matches_depth(c);
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr bool matches_depth(const corner& c) const {
    return signs_->sign([c, base = signs_->axis().base](const auto& g) {
      const auto s = overlap_at(g, c);
      const auto inset = inset_at(g, c);
      const auto gap = g.gap(base);
      return number::surd{(s.a * g.size * gap.d + dot(g.normal, gap.a) * s.d) * inset.d,
                          -(inset.a * s.d * gap.d), g.size, number::one{}};
    }) >= 0;
  }

  GRAZE_WHOLE constexpr void offer(const clipped_corner& found) {
    manifold_corner next{found};
    corner& c = next.found.at;
    if (are_askew_ && view_.is_side_by_side && !place_beside(c)) return;
    next.is_deepest = is_deepest(c);
    const auto room = [&c](const auto& g) {
      const auto depth = depth_at(g, c, g.margin());
      return number::surd{depth.a, depth.b, depth.c, number::one{}};
    };
    if (!next.is_deepest && signs_->sign(room) < 0) return;
    next.id = id_of(c, is_on_line(c) && !side_of(1 - c.own.side).facing->is_segment());
    on_lines_ += is_on_line(c) ? 1 : 0;
    if (next.is_deepest && (!first_deepest_ || found.rank < first_deepest_->found.rank))
      first_deepest_ = next;
    if (size < most) {
      kept[size++] = next;
    } else {
      crowd(next);
    }
  }

  /// A corner, with its point of `a`'s core in the filter's numbers and the world's axes.
  struct placed_corner {
    manifold_corner own;
    number::enclosed_column<number::coarse, D::size> place;
  };

  /// Of more than four, each quarter keeps its outermost.
  GRAZE_NOINLINE constexpr void crowd(const manifold_corner& next) {
    if constexpr (D::size == 3) {
      if (!is_crowded_) {
        for (std::size_t k = 1; k < D::size; ++k) {
          const auto lead = [k, major = major_](const auto& g) {
            const auto n = g.to_world(g.normal);
            return abs(n[k]) - abs(n[major]);
          };
          if (signs_->sign(lead) > 0) major_ = k;
        }
        outermost_.fill(placed(kept[0]));
        for (std::size_t k = 1; k < size; ++k) rank(placed(kept[k]));
        is_crowded_ = true;
      }
      rank(placed(next));
    }
  }

  [[nodiscard]] GRAZE_WHOLE constexpr placed_corner placed(const manifold_corner& c) const {
    placed_corner out{c, {}};
    signs_->in_filter(
        [&](const auto& g) { return out.place = g.to_world(place_of(g, c.found.at, 0).a), true; });
    return out;
  }

  /// The four directions are each a quarter turn from the last, on the two axes that the normal is
  /// least along. A tie goes by the next direction.
  GRAZE_NOINLINE constexpr void rank(const placed_corner& next) {
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      placed_corner& held = outermost_[quarter];
      int order = 0;
      for (std::size_t turn = quarter; order == 0 && turn < quarter + 2; ++turn) {
        const std::size_t k = (major_ + 1 + turn % 2) % D::size;
        order = std::is_constant_evaluated() ? 0 : sure_sign(next.place[k] - held.place[k]);
        if (order == 0)
          order = signs_->sign_past_filter([&](const auto& g) {
            const auto p = place_of(g, next.own.found.at, 0);
            const auto q = place_of(g, held.own.found.at, 0);
            return g.to_world(p.a)[k] * q.d - g.to_world(q.a)[k] * p.d;
          });
        order = turn % 4 < 2 ? order : -order;
      }
      if (order > 0) held = next;
    }
  }

  constexpr void keep_outermost() {
    size = 0;
    for (const placed_corner& c : outermost_) {
      const auto is_same = [&](const manifold_corner& other) { return other.id == c.own.id; };
      if (std::none_of(kept.data(), kept.data() + size, is_same)) kept[size++] = c.own;
    }
  }

  /// Adds it, in place of the shallowest point if there is no room.
  GRAZE_NOINLINE constexpr void insert(const manifold_corner& next) {
    std::size_t slot = size < most ? size++ : 0;
    for (std::size_t k = 1; slot + 1 < size && k < size; ++k) {
      const int order = signs_->sign([&](const auto& g) {
        const auto s = overlap_at(g, kept[slot].found.at);
        const auto t = overlap_at(g, kept[k].found.at);
        return s.a * t.d - t.a * s.d;
      });
      if (order > 0 || (order == 0 && !is_crowded_ && kept[k].found.rank < kept[slot].found.rank))
        slot = k;
    }
    kept[slot] = next;
  }

  certifier<S, D>* signs_;
  contact_sides* sides_;
  clip_view view_{};
  bool are_askew_ = false;
  bool is_crowded_ = false;
  int on_lines_ = 0;
  std::size_t major_ = 0;
  std::optional<manifold_corner> first_deepest_;
  std::array<placed_corner, D::size == 3 ? 4 : 0> outermost_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
