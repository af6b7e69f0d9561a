// What a cylinder or cone answers for any pair that it is in. The straight algorithms hand over to
// it at their entrances, so compounds, moves and scenes need no second version.
#pragma once

#include <graze/query/convex/pair.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace graze {

template <Scalar S, Dimension D>
struct hit;
template <Scalar S>
struct stretch;
template <Scalar S, Dimension D>
struct contact_point;
template <Scalar S, Dimension D>
struct contact_manifold;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

struct facet;
struct meeting;

/// A quantity of a pair, and what its search found.
template <Scalar S, Dimension D>
struct finding {
  enum kinds : unsigned char {
    distance,    ///< Of shapes that are apart.
    depth,       ///< Of shapes that meet.
    time,        ///< Of the first meeting.
    opposition,  ///< (normal·motion)² then.
  };

  kinds what = distance;
  core_pair<S, D> cores;
  /// For a curved pair, `holds_target` says that they only touch, or did so from the start.
  simplex_pair members{};
  /// As in `minimum_translation`.
  int depth_sign = 0;
  vec<S, D> lean{};
  bool by_plane = false;
};

template <Scalar S, Dimension D>
class curved_queries {
  using V = vec<S, D>;
  using pair = core_pair<S, D>;
  using found = finding<S, D>;

 public:
  [[nodiscard]] virtual bool meet(const pair& cores, bool strict) const = 0;
  /// With `extra` added to the radii.
  [[nodiscard]] virtual int depth_sign(const pair& cores, const S& extra) const = 0;
  /// Whether `a` holds `b`, for a pair that is `inside_out`.
  [[nodiscard]] virtual bool contains(const pair& cores) const = 0;
  /// The sign of how far a curved `a` reaches behind a facet of `b`.
  [[nodiscard]] virtual int reach_behind(const pair& cores, const facet& f, bool flipped) const = 0;

  /// Zero if they meet.
  [[nodiscard]] virtual measured<S> distance(const pair& cores, bool squared,
                                             rounding mode) const = 0;
  /// For shapes whose depth has that sign.
  [[nodiscard]] virtual result<V> nearest_point(const pair& cores, int sign, int side) const = 0;
  [[nodiscard]] virtual result<anchor<S, D>> nearest_anchor(const pair& cores, int sign,
                                                            int side) const = 0;
  [[nodiscard]] virtual result<contact_point<S, D>> contact(const found& depth,
                                                            bool witnesses) const = 0;
  [[nodiscard]] virtual result<contact_manifold<S, D>> manifold(const found& depth) const = 0;

  [[nodiscard]] virtual std::optional<meeting> first_meeting(const pair& cores, bool strict,
                                                             bool bounded) const = 0;
  [[nodiscard]] virtual hit<S, D> measure_hit(const found& time, bool with_point) const = 0;
  /// Where the motion has got to by then.
  [[nodiscard]] virtual V place_of(const found& time) const = 0;
  [[nodiscard]] virtual std::optional<stretch<S>> stretch_of(const pair& cores, bool bounded,
                                                             const S& total) const = 0;

  /// The sign of x - y, for the same quantity. One of the pairs may be straight.
  [[nodiscard]] virtual int compare(const found& x, const found& y) const = 0;
  /// The signs of a triangle's edges along the normal from `a` toward `b`.
  [[nodiscard]] virtual std::array<int, 3> slopes(const found& where,
                                                  const core<S, D>& triangle) const = 0;

  [[nodiscard]] virtual S end_of(const core<S, D>& shape, std::size_t axis, bool low) const = 0;
  /// Rounded up.
  [[nodiscard]] virtual measured<S> furthest_from(const core<S, D>& shape, const V& p) const = 0;
  [[nodiscard]] virtual result<V> support(const core<S, D>& shape, const V& direction) const = 0;
  [[nodiscard]] virtual result<anchor<S, D>> support_anchor(const core<S, D>& shape,
                                                            const V& direction) const = 0;

 protected:
  ~curved_queries() = default;
};

/// Null if both pairs are straight.
template <Scalar S, Dimension D>
constexpr const curved_queries<S, D>* curves_of(const core_pair<S, D>& x,
                                                const core_pair<S, D>& y) {
  return x.curves() != nullptr ? x.curves() : y.curves();
}

}  // namespace GRAZE_PER_TARGET::detail
