// The formulas of a feature: an element of each piece, whose dimensions add up to less than N.
//
// The differences b - a over a feature are d + s·u + t·v: a point, a segment, a triangle or a
// parallelogram. Two pieces are nearest at a feature that holds the foot of the perpendicular from
// zero strictly inside it. So they come within reach when such a feature's line or plane does.
#pragma once

#include <graze/query/between/motion.hpp>
#include <graze/query/between/skeleton.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

struct feature {
  /// Of `a`, and of `b`.
  std::array<element, 2> of;

  [[nodiscard]] std::size_t level() const { return of[0].dimension() + of[1].dimension(); }
};

template <class Placement, std::size_t N>
class feature_view {
  using T = typename Placement::number_type;
  using vector = column<T, N>;

 public:
  /// The foot is at s = `shares[0]` / `scale`, and t likewise, in the edges' own weights.
  struct foot {
    T scale;
    std::array<T, 2> shares;
  };

  GRAZE_NOINLINE feature_view(const Placement& at, const feature& f)
      : at_(&at), f_(f), level_(f.level()) {
    d_ = at.vertex(1, f.of[1].ids[0]) - at.vertex(0, f.of[0].ids[0]);
    std::size_t next = 0;
    for (const std::size_t side : {1U, 0U}) {
      const element& own = f.of[side];
      for (std::size_t k = 1; k <= own.dimension(); ++k) {
        // An edge of `a` counts backward.
        edges_[next++] = at.edge(side, own.ids[k - side * k], own.ids[side * k]);
      }
    }
  }

  /// For a feature of N - 1 dimensions.
  [[nodiscard]] vector normal() const {
    if constexpr (N == 2) return perpendicular(edges_[0]);
    if constexpr (N == 3) return cross(edges_[0], edges_[1]);
  }

  /// Without a reach, zero is on its line or plane where the first `residual_count` vanish.
  [[nodiscard]] GRAZE_NOINLINE T residual(std::size_t k) const {
    if (level_ == N - 1) return dot(normal(), d_);
    if constexpr (N == 3) {
      if (level_ == 1) return cross(edges_[0], d_)[k];
    }
    return d_[k];
  }

  /// The squared distance of its line or plane from zero, over both weights, as a fraction.
  [[nodiscard]] GRAZE_NOINLINE std::array<T, 2> distance_squared() const {
    if (level_ == 0) return {dot(d_, d_), unit()};
    if (level_ < N - 1) return {length_squared(cross(edges_[0], d_)), dot(edges_[0], edges_[0])};
    const vector n = normal();
    return {length_squared(dot(n, d_)), dot(n, n)};
  }

  /// Negative while its line or plane is within reach.
  [[nodiscard]] T excess() const {
    const auto [top, bottom] = distance_squared();
    return top - length_squared(at_->in_common(at_->motion().reach)) * bottom;
  }

  [[nodiscard]] GRAZE_NOINLINE foot project() const {
    if (level_ == 0) return {unit(), {}};
    if constexpr (N == 3) {
      if (level_ == 2) {
        const vector n = normal();
        return {dot(n, n), {dot(cross(edges_[1], d_), n), dot(cross(d_, edges_[0]), n)}};
      }
    }
    return {dot(edges_[0], edges_[0]), {-dot(d_, edges_[0]), T{}}};
  }

  /// The foot is strictly inside where the first `margin_count` are positive. All are zero where
  /// the feature has collapsed.
  [[nodiscard]] GRAZE_NOINLINE std::array<T, 4> margins() const {
    const auto [scale, shares] = project();
    std::array<T, 4> out{shares[0], whole(0, scale) - shares[0], shares[1]};
    if (is_triangle(f_)) {
      out[1] = out[1] - shares[1];
    } else if (level_ == 2) {
      out[3] = whole(1, scale) - shares[1];
    }
    return out;
  }

  /// From `a` to `b` at the foot, times its scale.
  [[nodiscard]] vector gap(const foot& at) const { return d_ * at.scale + walk(at, 0, level_); }

  /// The foot on one piece without its radius, times its scale.
  [[nodiscard]] vector on(std::size_t side, const foot& at) const {
    const vector base = at_->vertex(side, f_.of[side].ids[0]) * at.scale;
    const std::size_t split = f_.of[1].dimension();
    return side == 1 ? base + walk(at, 0, split) : base - walk(at, split, level_);
  }

  static std::size_t margin_count(const feature& f) {
    if (f.of[0].is_endless || f.of[1].is_endless) return 0;
    return is_triangle(f) ? 3 : 2 * f.level();
  }

 private:
  static bool is_triangle(const feature& f) { return f.of[0].count == 3 || f.of[1].count == 3; }

  static T unit() {
    if constexpr (std::same_as<T, number::polynomial>) {
      return T{number::dyadic{number::one{}}};
    } else {
      return T{tracked{number::one{}}};
    }
  }

  /// The share that reaches the far end of edge k, which lacks the other piece's weight.
  [[nodiscard]] T whole(std::size_t k, const T& scale) const {
    return at_->weighted(k < f_.of[1].dimension() ? 0 : 1, scale);
  }

  [[nodiscard]] vector walk(const foot& at, std::size_t first, std::size_t end) const {
    vector out{};
    for (std::size_t k = first; k < end; ++k) out = out + edges_[k] * at.shares[k];
    return out;
  }

  const Placement* at_;
  feature f_;
  std::size_t level_;
  vector d_;
  std::array<vector, N - 1> edges_;
};

template <class T, class C, std::size_t N>
feature_view(const placement<T, C, N>&, const feature&) -> feature_view<placement<T, C, N>, N>;

template <std::size_t N>
std::size_t residual_count(const feature& f) {
  return f.level() == N - 1 ? 1 : N;
}

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
