// A box, a capsule or a ball that stands on triangles in one plane, which is most of a game's
// contacts. Its manifold is then the corners of its lowest face, and needs no search and no clip.
// Whatever the filter leaves in doubt goes to the contact set, which gives the same answer.
//
// A corner of a box that is h deep has an edge that rises at more than 35°. If that edge rises
// over 2h, and the corner is 4h inside the ground's rim, no move as short as h but the normal's
// frees it.
#pragma once

#include <graze/query/move/scanner.hpp>
#include <graze/query/terrain/merged_points.hpp>
#include <graze/query/terrain/near_pieces.hpp>
#include <graze/query/terrain/touch.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Enclosable S, Dimension D>
class flat_ground {
  using piece = core<S, D>;
  using pair = prepared_pair<S, D>;
  static constexpr std::size_t N = D::size;

 public:
  merged_points<S, D> points{true};
  vec<S, D> normal;

  explicit flat_ground(const near_pieces<S, D>& nearby) : nearby_(&nearby) {}

  /// Whether it has the answer. That has no points if nothing is near.
  GRAZE_NOINLINE bool find() {
    const piece& body = *nearby_->body;
    if (!can_enclose(body) || !(is_solid_box(body) || body.vertex_count <= 2)) return false;
    if (!nearby_->has_only_sheets) return false;
    const auto& sheets = nearby_->sheets;
    for (std::size_t i = 1; i < sheets.size(); ++i) {
      if (!is_level_with_first(sheets[i].corners)) return false;
    }
    for (std::size_t i = 0; i < sheets.size() && (count_ == 0 || open_ != 0); ++i) {
      if (!take_corners_over(sheets[i])) return false;
    }
    return open_ == 0 && !nearby_->terrain->has_inside(body);
  }

  /// Whether all the corners may be equally deep.
  [[nodiscard]] bool may_be_level() const { return count_ > 1 && is_level_; }

 private:
  [[nodiscard]] bool is_level_with_first(const std::array<vec<S, D>, 3>& other) const {
    const auto& own = nearby_->sheets[0].corners;
    for (std::size_t k = 0; k < N; ++k) {
      if (same_value(other[k], own[0]) || same_value(other[k], own[1]) ||
          same_value(other[k], own[N - 1]))
        continue;
      if constexpr (N == 2) {
        if (orientation(own[0], own[1], other[k]) != 0) return false;
      } else if (orientation(own[0], own[1], own[2], other[k]) != 0) {
        return false;
      }
    }
    return true;
  }

  /// Aims toward the body's middle, and finds its lowest face.
  bool face_body(certifier<S, D>& signs) {
    const pair& g = *signs.filter;
    const int last = signs.shape(1).vertex_count - 1;
    signs.aim(outward_facet{{0, 1, 2}, false}.axis<S, D>());
    const int side = sure_sign(dot(g.normal(), g.middle({1, 0, last}).a));
    if (side < 0) signs.aim(outward_facet{{0, 1, 2}, true}.axis<S, D>());
    if (side == 0 || count_ > 0) return side != 0;
    face_ = last == 0 ? patch::vertex(0) : patch::segment(0, 1);
    if (last > 1) {
      std::size_t best = 0;
      const auto slope = [&](std::size_t k) { return dot(g.normal(), g.box_axis(1, k)); };
      for (std::size_t k = 1; k < N; ++k) {
        const int order = sure_sign(abs(slope(k)) - abs(slope(best)));
        if (order > 0) best = k;
      }
      for (std::size_t k = 0; k < N; ++k) {
        if (k != best && sure_sign(abs(slope(best)) - abs(slope(k))) <= 0) return false;
      }
      rise_ = 1 << best;
      face_ = box_patch<D>(best, sure_sign(slope(best)) > 0 ? 0 : rise_);
    }
    count_ = face_.count;
    open_ = (1U << count_) - 1;
    points.note_corners(count_);
    normal = measure_normal(signs);
    return true;
  }

  /// 2 if the place is more than `room` inside the sheet, 1 if it is inside, -1 if it is outside.
  static int place_in(const pair& g, bool is_reversed, const typename pair::vector& place,
                      const typename pair::value& room) {
    int least = 2;
    GRAZE_UNROLL
    for (int k = 0; k < static_cast<int>(N); ++k) {
      auto inward = g.step({0, k, k + 1 < static_cast<int>(N) ? k + 1 : 0});
      if constexpr (N == 3) inward = negated_if(is_reversed, cross(g.normal(), inward));
      const auto height = dot(inward, place - g.position(0, k).a);
      const int side = sure_sign(height);
      if (side < 0) return -1;
      if (side < least && sure_sign(height - room * length(inward)) <= 0) least = side;
    }
    return least;
  }

  /// Whether every border of a sheet that is within 4 depths of the point has a sheet beyond it.
  [[nodiscard]] GRAZE_NOINLINE bool has_only_seams_near(const manifold_point<S, D>& point) const {
    const auto p = point.on_a.try_point();
    if (!p || !less(point.depth.value, nearby_->margin)) return false;
    const S unit = scalar_policy<S>::spacing(greater(largest(*p), largest(point.on_a.local())));
    const S room = doubled(sum_of(magnitude(point.depth.value), unit, rounding::up).value, 3);
    const auto window = expand_clipped(aabb<S, D>::from_min_max(*p, *p), room);
    const auto& sheets = nearby_->sheets;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      for (std::size_t k = 0; k < N; ++k) {
        const auto& own = sheets[i].corners;
        const vec<S, D>&a = own[k], &b = own[(k + N - 2) % N], &apex = own[(k + N - 1) % N];
        if (stay_out_of<2>(window, {a, b, b}, false)) continue;
        const bool is_far = N == 3 && decide<S>([&](auto lift) {
                              const auto edge = lift.offset(a, b);
                              return lift.sign(length_squared(cross(edge, lift.offset(a, *p))) -
                                               length_squared(edge) * square(lift(room))) > 0;
                            });
        if (!is_far && !is_seam(a, b, apex)) return false;
      }
    }
    return true;
  }

  /// In 2D a border is one point.
  [[nodiscard]] bool is_seam(const vec<S, D>& a, const vec<S, D>& b, const vec<S, D>& apex) const {
    for (std::size_t i = 0; i < nearby_->sheets.size(); ++i) {
      const auto& other = nearby_->sheets[i].corners;
      for (std::size_t k = 0; k < N; ++k) {
        const vec<S, D>&c = other[k], &d = other[(k + N - 2) % N], &beyond = other[(k + N - 1) % N];
        const bool is_shared =
            (same_value(c, a) && same_value(d, b)) || (same_value(c, b) && same_value(d, a));
        if (!is_shared || same_value(beyond, apex)) continue;
        const bool is_opposite = decide<S>([&](auto lift) {
          const auto x = lift.offset(a, apex), y = lift.offset(a, beyond);
          if constexpr (N == 2) return lift.sign(dot(x, y)) < 0;
          if constexpr (N == 3)
            return lift.sign(dot(cross(lift.offset(a, b), x), cross(lift.offset(a, b), y))) < 0;
        });
        if (is_opposite) return true;
      }
    }
    return false;
  }

  GRAZE_WHOLE bool take_corners_over(const typename near_pieces<S, D>::sheet& own) {
    const piece facet = own.piece();
    const core_pair<S, D> cores = nearby_->pair_with(facet);
    pair_storage<S, D> prepared{cores, false};
    if (prepared.get() == nullptr) return false;
    contact_measure<S, D> measure{cores, prepared.get()};
    pair& g = *prepared.get();
    g.tabulate();
    if (!face_body(measure.signs)) return false;
    for (int slot = 0; slot < count_; ++slot) {
      if ((open_ >> slot & 1) == 0) continue;
      const int j = face_.corner(slot);
      const auto held = enclose_on_support(g, 1, {0, j});
      if (sure_sign(held.overlap + g.reach() + g.margin()) <= 0) return false;
      typename pair::value room{};
      if (sure_sign(held.overlap) >= 0) {
        const auto depth = abs(held.overlap);
        if (rise_ == 0 ||
            sure_sign(dot(g.normal(), g.step({1, j, j ^ rise_})) - scaled<1>(depth)) <= 0)
          return false;
        room = scaled<2>(depth);
      }
      const int inside = place_in(g, measure.signs.axis().reversed, held.places[0], room);
      if (inside == 0) return false;
      if (inside < 0) continue;
      const corner at{corner::form::on_facet, {1, j, j}, {0, 1, N == 3 ? 2 : 1}};
      manifold_point<S, D> point;
      manifold_corner<N> seen{[&held] { return held; }};
      seen.found.at = at;
      seen.id = id_of(at, false);
      if (!measure.round_corner(seen, point)) return false;
      if (inside == 1 && !has_only_seams_near(point)) return false;
      if (count_ == 1) point.id = {};
      is_level_ = is_level_ && (points.empty() || same_value(point.depth.value, last_depth_));
      last_depth_ = point.depth.value;
      points.add(point, own.name);
      open_ &= ~(1U << slot);
    }
    return true;
  }

  const near_pieces<S, D>* nearby_;
  patch face_;
  /// The bit that leads from a box's lowest face to its highest.
  int rise_ = 0;
  int count_ = 0;
  /// The corners that are not placed yet.
  unsigned open_ = 0;
  bool is_level_ = true;
  S last_depth_{};
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
