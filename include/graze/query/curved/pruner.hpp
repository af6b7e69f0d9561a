// Proves from an approximation that the exact verdict need not look at some normals.
#pragma once

#include <graze/query/curved/approximate_pair.hpp>
#include <graze/query/curved/sectors.hpp>

#include <array>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

struct pruner {
  using V = triple<coarse>;

  const approximate_pair* approx;
  /// As in `question`.
  int inner = -1;
  /// The shapes without their radii are no further apart than this.
  double gap = 8;

  /// Whether the overlap along n is positive. `low` is B's lowest vertex, if that is known.
  [[nodiscard]] bool rules_out(const V& n, const int* low) const {
    const solid& a = (*approx)[0];
    const coarse top = inner == 0 ? -a.reach(-n) : a.reach(n);
    const coarse floor = low != nullptr ? dot(n, approx->vertex(*low))
                         : inner == 1   ? -approx->floor(-n)
                                        : approx->floor(n);
    return is_null(n) || top + most(dot(n, approx->motion), coarse{}) - floor + approx->reach >
                             approximation_margin;
  }

  /// The same for the normals across `axis`, or those of the side of the cone with that number.
  /// The overlap is at least n·x for every difference x of the shapes.
  [[nodiscard]] bool rules_out_circle(const V& axis, int cone) const {
    if (inner >= 0) return false;
    const solid slope = cone >= 0 ? (*approx)[cone] : solid{};
    const std::array<V, 2> frame = round(axis);
    const V p = frame[0] * slope.run;
    const V q = frame[1] * slope.run;
    const V middle = axis * (cone == 1 ? -slope.rise : slope.rise);
    const auto has_open_half = [&](const V& second) {
      sectors open;
      return open.outlast([&](coarse c, coarse s) {
        const V n = p * c + second * s + middle;
        V x = approx->b().kind == form::straight ? approx->lowest(n) : (*approx)[1].support(-n);
        x = x - (*approx)[0].support(n) - (dot(n, approx->motion) > 0 ? approx->motion : V{});
        open.keep(dot(p, x).value, dot(second, x).value, dot(middle, x).value - approx->reach);
      });
    };
    return !has_open_half(q) && !has_open_half(-q);
  }

  /// Whether rim i of A and rim j of B are too far apart to be the nearest features; or, if one
  /// shape is to lie inside, whether its rim never passes out through the other's rounded one.
  [[nodiscard]] bool rules_out_rims(int i, int j, bool moved) const {
    const solid& walked = (*approx)[inner == 1 ? 1 : 0];
    const solid& other = (*approx)[inner == 1 ? 0 : 1];
    const int end = inner == 1 ? i : j;
    const V centre =
        walked.end(inner == 1 ? j : i) + (moved ? approx->motion : V{}) - other.end(end);
    const auto [p, q] = round(walked.axis);

    // The slack changes no faster than the point moves, so it vouches for a stretch of the rim.
    for (const coarse way : {1, -1}) {
      for (coarse t = -1; t < 1;) {
        const V place =
            centre + (p * (1 - t * t) + q * (2 * t)) * (way * walked.disc / (1 + t * t));
        const coarse height = dot(place, other.axis) * (end == 0 ? 1 : -1);
        const coarse outward = length(cross(place, other.axis)) - other.disc;
        const coarse apart = sqrt(height * height + outward * outward);
        const coarse slack = inner < 0
                                 ? apart - gap
                                 : most(approx->reach - apart,
                                        most(-outward, height * other.run - outward * other.rise));
        if (!(slack > walked.disc * 0x1p-8 + 2 * approximation_margin)) return false;
        t = t + (slack - approximation_margin) / (2 * walked.disc + approximation_margin);
      }
    }
    return true;
  }

 private:
  static std::array<V, 2> round(const V& axis) {
    return frame_round(axis, abs(axis.x) < 0.5 ? V{1, 0, 0} : V{0, 1, 0});
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
