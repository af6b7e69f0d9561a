// Most triangles near a moving shape never come into its way. A plane that parts the two at the
// start parts them at every displacement on its side, so one plane answers many tests. It is first
// the triangle's own, and then what GJK proposes. Enclosures confirm it, for a rounded box or
// segment that holds the shape.
#pragma once

#include <graze/query/convex/gjk.hpp>
#include <graze/shape/aabb_operations.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Whether all its vertices are in `held`.
template <Scalar S, Dimension D>
constexpr bool holds_its_vertices(const core<S, D>& shape) {
  return shape.kind == layout::cloud && shape.list == nullptr && shape.source == nullptr;
}

/// A triangle in 3D or a segment in 2D, which is no more than its corners in the world.
template <Scalar S, Dimension D>
constexpr bool is_bare_facet(const core<S, D>& piece) {
  return piece.vertex_count == D::size && holds_its_vertices(piece) &&
         piece.frame_count + piece.direction_count == 0 && piece.shift == nullptr &&
         piece.curves == nullptr && !piece.rounded();
}

/// Without enclosures it parts nothing.
template <Scalar S, Dimension D>
class plane_filter {
  using V = vec<S, D>;

 public:
  struct plane {};
  struct path {};

  void prepare(const core<S, D>& /*shape*/, const aabb<S, D>& /*box*/) {}
  [[nodiscard]] static path path_of(const motion_of<S, D>& /*offset*/, const S& /*margin*/,
                                    const motion_of<S, D>& /*way*/, const S& /*last_margin*/) {
    return {};
  }
  bool parts(const std::array<V, 3>& /*corners*/, plane& /*known*/, const path& /*way*/) const {
    return false;
  }
  [[nodiscard]] double time_to(const plane& /*known*/, const path& /*way*/) const { return 0; }
};

template <Enclosable S, Dimension D>
class plane_filter<S, D> {
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;
  using coarse = number::coarse;
  using value = number::enclosed<coarse>;
  using vector = number::enclosed_column<coarse, N>;
  using point = rough_vector<N>;
  using rough = rough_reader<S>;

  /// A normal whose own enclosure is wider than this is not kept.
  static constexpr double normal_error = 0x1p-47;

 public:
  /// At a displacement d, the shape is at least gap + normal·d from the piece.
  struct plane {
    point normal{};
    double gap = -number::infinite_double;

    [[nodiscard]] bool is_known() const { return gap > -number::largest_double; }
  };

  /// Two displacements, and how far the shape is to keep off at each.
  struct path {
    std::array<vector, 2> ends;
    std::array<value, 2> margins;
  };

  GRAZE_WHOLE void prepare(const core<S, D>& shape, const aabb<S, D>& box) {
    is_ready_ = shape.direction_count == 0 && number::overflow_is_infinite();
    if (!is_ready_) return;
    origin_ = shape.origin();
    if (shape.frame_count == 2 || shape.kind > layout::axis ||
        (shape.frame_count == 0 && shape.vertex_count > 2)) {
      is_ready_ = !has_open_end(box);
      return span_box(origin_, box.min(), box.max());
    }
    radius_ = read(shape.radius) + read(shape.margin);
    if (shape.curves != nullptr) radius_ = radius_ + read(shape.held[2].x) + read(shape.held[2].y);
    const V base = shape.frame_count == 0 ? origin_ : V{};
    if (shape.kind == layout::axis) {
      halves_[count_++] =
          read(V{}, shape.held[0]) * scaled<-1>(read(shape.held[1].x) + read(shape.held[1].y));
    } else if (shape.vertex_count > 2) {
      const auto [low, high] = shape.vertex_box();
      span_box(base, low, high);
    } else {
      centre_ = read(base, shape.vertex(0));
      if (shape.vertex_count == 2) {
        halves_[count_++] = scaled<-1>(read(shape.vertex(0), shape.vertex(1)));
        centre_ = centre_ + halves_[0];
      }
    }
    if (shape.frame_count == 0 || shape.frames[1].rotation().is_identity()) return;
    const auto turn = prepared_pair<S, D>::matrix_of(shape.frames[1].rotation());
    centre_ = turn * centre_;
    for (std::size_t k = 0; k < count_; ++k) halves_[k] = turn * halves_[k];
  }

  /// From the displacement `offset`, along `way`.
  [[nodiscard]] GRAZE_WHOLE static path path_of(const motion_of<S, D>& offset, const S& margin,
                                                const motion_of<S, D>& way, const S& last_margin) {
    const vector start = read(offset.from, offset.to);
    return {{start, start + read(way.from, way.to)}, {read(margin), read(last_margin)}};
  }

  /// Whether the facet surely keeps off the whole path. It may find a better plane for that.
  bool parts(const std::array<V, 3>& corners, plane& known, const path& way) const {
    return is_ready_ &&
           ((known.is_known() && is_off(known, way)) || find_plane(corners, known, way));
  }

  /// Roughly when the path meets the plane.
  [[nodiscard]] double time_to(const plane& known, const path& way) const {
    const double start = (known.gap + dot(known.normal, way.ends[0].mid)).value;
    const double end = (known.gap + dot(known.normal, way.ends[1].mid)).value;
    return known.is_known() && end < 0 && end < start ? number::absolute(start) / (start - end)
                                                      : number::infinite_double;
  }

 private:
  [[nodiscard]] static bool is_off(const plane& known, const path& way) {
    const vector normal{known.normal, number::unit_size, normal_error};
    const auto gap = number::exactly<coarse>(known.gap, number::absolute(known.gap));
    const auto is_clear = [&](std::size_t end) {
      return sure_sign(gap + dot(normal, way.ends[end]) - way.margins[end]) > 0;
    };
    return is_clear(1) && is_clear(0);
  }

  /// Tries the facet's own plane, and then GJK between the facet and all that the shape passes.
  GRAZE_WHOLE bool find_plane(const std::array<V, 3>& corners, plane& known,
                              const path& way) const {
    const auto arms = arms_from(corners);
    const auto lowest = [&](const point& n) {
      const std::size_t end = dot(n, way.ends[1].mid) < dot(n, way.ends[0].mid) ? 1 : 0;
      rough_difference<N> out{way.ends[end].mid, {static_cast<int>(end), 0}};
      for (std::size_t k = 0; k < count_; ++k) {
        const bool is_back = dot(n, halves_[k].mid) > 0;
        out.at = is_back ? out.at - halves_[k].mid : out.at + halves_[k].mid;
        out.ids[0] |= is_back ? 2 << k : 0;
      }
      std::size_t best = 0;
      for (std::size_t k = 1; k < N; ++k)
        best = dot(n, arms[k].mid) < dot(n, arms[best].mid) ? k : best;
      out.at = out.at + arms[best].mid;
      out.ids[1] = static_cast<int>(best);
      return out;
    };
    const double reach = square(radius_.mid + way.margins[0].mid).value;
    point n = facing(arms, way.ends[0].mid);
    auto next = lowest(n);
    const auto clears = [&] {
      const coarse level = dot(n, next.at);
      return level > 0 && square(level).value > reach * dot(n, n).value;
    };
    if (!clears() && is_over(arms, next.at - arms[static_cast<std::size_t>(next.ids[1])].mid, n)) {
      if (!known.is_known()) known = plane_along(arms, n);
      return false;
    }
    gjk_simplex<N> held{next};
    for (int step = 0; step < most_proposal_steps; ++step) {
      if (clears()) {
        const plane found = plane_along(arms, n);
        if (!found.is_known() || !is_off(found, way)) return false;
        known = found;
        return true;
      }
      if (step > 0 && (held.has(next) || !held.add(next))) return false;
      if (held.is_full() || !(held.gap_squared > reach)) return false;
      n = held.normal;
      next = lowest(n);
    }
    return false;
  }

  static value read(const S& x) {
    const auto [mid, size] = rough::at(x);
    return {mid, size, size * rough::error()};
  }

  static vector read(const V& from, const V& to) {
    double size = 0;
    const auto part = [&size](const S& p, const S& q) {
      const auto found = rough::at(p, q);
      size += found.magnitude;
      return coarse{found.value};
    };
    const auto mid = number::per_axis<N>(part, from, to);
    return {mid, size, size * rough::error()};
  }

  void span_box(const V& base, const V& low, const V& high) {
    const vector diagonal = scaled<-1>(read(low, high));
    centre_ = read(base, low) + diagonal;
    for (count_ = 0; count_ < N; ++count_) {
      halves_[count_] = {{}, diagonal.size, diagonal.error};
      halves_[count_].mid[count_] = diagonal.mid[count_];
    }
  }

  /// From each corner to the centre.
  [[nodiscard]] std::array<vector, N> arms_from(const std::array<V, 3>& corners) const {
    std::array<vector, N> out;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) out[k] = centre_ - read(origin_, corners[k]);
    return out;
  }

  static point facing(const std::array<vector, N>& arms, const point& offset) {
    point n = arms[1].mid - arms[0].mid;
    if constexpr (N == 2) n = perpendicular(n);
    if constexpr (N == 3) n = cross(n, arms[2].mid - arms[0].mid);
    return dot(n, arms[0].mid + offset) < 0 ? -n : n;
  }

  /// Whether the point that far from the centre lies over the facet, as seen along its normal.
  static bool is_over(const std::array<vector, N>& arms, const point& offset, const point& n) {
    const point a = arms[0].mid + offset, b = arms[1].mid + offset;
    if constexpr (N == 2) {
      return cross(a, n) * cross(b, n) < 0;
    } else {
      const point c = cross(n, arms[2].mid + offset);
      const coarse first = dot(n, cross(a, b));
      return first * dot(a, c) > 0 && first * dot(b, c) < 0;
    }
  }

  [[nodiscard]] plane plane_along(const std::array<vector, N>& arms, const point& n) const {
    const vector normal = normalized(vector::after(n * coarse{1 / sum_of_sizes(n)}, 1, 0, 2));
    value gap = dot(normal, arms[0]);
    GRAZE_UNROLL
    for (std::size_t k = 1; k < N; ++k) gap = minimum(gap, dot(normal, arms[k]));
    for (std::size_t k = 0; k < count_; ++k) gap = gap - abs(dot(normal, halves_[k]));
    return normal.error <= normal_error ? plane{normal.mid, lower_bound(gap - radius_)} : plane{};
  }

  bool is_ready_ = false;
  V origin_{};
  /// It holds the shape: the points within `radius_` of `centre_` ± each of `halves_`.
  vector centre_{};
  std::array<vector, N> halves_{};
  std::size_t count_ = 0;
  value radius_{};
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
