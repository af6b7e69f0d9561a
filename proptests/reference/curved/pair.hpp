// The reference for a pair with a cylinder or cone. It needs a `precision`.
//
// The overlap along a unit normal is the sum of two support functions. Its least value is the
// depth, or if negative the distance. No normal can give too low a value. That none gives a lower
// one is shown for a distance by a point of each shape, and for a depth by trying every stationary
// normal.
#pragma once

#include "reference/curved/face.hpp"
#include "reference/estimate.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace graze::harness::curved {

/// Each `middle` is a multiple of its `error`, so a value that is a rounding tie or zero comes out
/// as just that.
using place = std::vector<estimate>;

struct contact {
  /// Negative if they are apart.
  estimate depth;
  estimate squared;
  place normal;
  place on_a;
  place on_b;
  /// A side that lies flat needs two, and a cap that lies well within a face needs four.
  std::size_t least_points;
};

struct impact {
  estimate t;
  bool started_inside = false;
  /// Out of b, and on it.
  place normal{};
  place point{};
};

class pair {
 public:
  pair(const region& a, const region& b);

  /// Whether the depth plus `extra` is positive (1), zero (0) or negative (-1).
  [[nodiscard]] int depth_sign(const exact& extra = 0) const;

  /// The sign of this distance less the other's.
  [[nodiscard]] int compare_distance(const pair& other) const;

  [[nodiscard]] bool a_contains_b() const;

  [[nodiscard]] contact contact_for(const coords& preferred) const;

  /// For shapes that penetrate: those that the tie rules allow, or none if they leave it open.
  [[nodiscard]] std::vector<place> common_points() const;

  /// When a + t·motion first touches b or, if `strict`, begins to penetrate it.
  [[nodiscard]] std::optional<impact> cast(const coords& motion, const std::optional<exact>& end,
                                           bool strict) const;

  /// The last t at which they touch, for a motion at which some t is the last.
  [[nodiscard]] estimate parting_time(const coords& motion) const;

 private:
  /// A normal from a toward b, and the overlap of the cores along it.
  struct way {
    vector normal;
    real overlap;
  };

  /// How far a has gone when it arrives, and the way out just before that.
  struct arrival {
    real travel;
    vector offset;
    way out;
  };

  [[nodiscard]] way least_way(const solid& a, const vector& preferred = {}) const;
  [[nodiscard]] way way_at(const vector& offset) const;
  [[nodiscard]] const way& resting() const;
  [[nodiscard]] vector witness(const way& out, const vector& offset = {}) const;
  [[nodiscard]] std::optional<arrival> approach(const vector& heading, real travel,
                                                const real& reach) const;
  [[nodiscard]] arrival approach_from_afar(const vector& heading, const real& reach) const;
  [[nodiscard]] std::size_t least_points(const way& out) const;
  [[nodiscard]] vector point_behind_touch() const;
  [[nodiscard]] place world(const vector& p) const;
  [[nodiscard]] real radii() const { return a_.radius + b_.radius; }

  region first_;
  region second_;
  /// A power of two that no coordinate exceeds.
  exact size_;
  solid a_;
  solid b_;
  mutable std::optional<way> resting_;
};

}  // namespace graze::harness::curved
