// The nearest points of two rods that are neither parallel nor cross.
#pragma once

#include <graze/query/closed/flat_patch.hpp>
#include <graze/query/closed/nearest_points.hpp>
#include <graze/query/closed/unit.hpp>
#include <graze/query/convex/side_by_side.hpp>
#include <graze/query/results/manifold.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

struct rod_features {
  enum class place : unsigned char { start, inside, end };

  std::array<place, 2> on{};
  /// The normal of two edges is the opposite of their cross product.
  bool reversed = false;

  [[nodiscard]] constexpr bool are_edges() const {
    return on[0] == place::inside && on[1] == place::inside;
  }
};

template <number::Real T, std::size_t N>
class rod_pair {
  using features = rod_features;
  using place = rod_features::place;
  using vector = number::enclosed_column<T, N>;
  using nearest = nearest_points<T, N>;

 public:
  template <Scalar S, Rod A, Rod B>
  rod_pair(const enclosing_lifter<T, S>& lift, const A& a, const B& b)
      : lead_(lift(a.a(), b.a())),
        steps_{lift(a.a(), a.b()), lift(b.a(), b.b())},
        headings_{lift.direction(a.a(), a.b()), lift.direction(b.a(), b.b())} {}

  [[nodiscard]] features propose() const {
    auto [s, t] = flat_patch<N>{lead_, -steps_[0], steps_[1]}.nearest_in_parallelogram();
    const auto place_of = [](T share) {
      return !(share > 0) ? place::start : share < 1 ? place::inside : place::end;
    };
    features out{{place_of(s), place_of(t)}};
    if constexpr (N == 3) out.reversed = dot(cross(steps_[0].mid, steps_[1].mid), lead_.mid) < 0;
    return out;
  }

  [[nodiscard]] nearest measure(const features& own) const {
    const auto& [e, f] = headings_;
    if constexpr (N == 3) {
      if (own.are_edges()) return nearest::of_lines(e, f, lead_, own.reversed);
    }
    vector first = own.on[0] == place::end ? steps_[0] : vector{};
    vector second = own.on[1] == place::end ? steps_[1] : vector{};
    vector offset = (lead_ + second) - first;
    if (own.on[0] == place::inside) {
      first = projected(offset, e);
    } else if (own.on[1] == place::inside) {
      second = -projected(offset, f);
    }
    return nearest::apart_by((lead_ + second) - first, first, second);
  }

  [[nodiscard]] bool confirms(const features& own, const nearest& found) const {
    const auto holds = [&](std::size_t k) {
      const vector& heading = headings_[k];
      if (own.on[k] != place::inside)
        return sure_sign(dot(found.normal, heading)) ==
               ((own.on[k] == place::end) == (k == 0) ? 1 : -1);
      return sure_sign(dot(found.feet[k], heading)) > 0 &&
             sure_sign(dot(steps_[k] - found.feet[k], heading)) > 0;
    };
    return (N == 3 || !own.are_edges()) && sure_sign(found.distance) > 0 && holds(0) && holds(1);
  }

  /// That of a manifold's point, if it surely has just one.
  [[nodiscard]] std::optional<feature_id> lone_id(const features& own, const nearest& found) const
    requires(N == 3)
  {
    auto slack = side_by_side(headings_[0], headings_[1], found.normal, number::one{});
    if (sure_sign(value_of(slack)) >= 0) return std::nullopt;
    return own.are_edges() ? feature_id{0, 1, 0, 1} : feature_id{};
  }

 private:
  vector lead_;
  std::array<vector, 2> steps_, headings_;
};

template <number::Real T, Scalar S, Rod A, Dimension D>
rod_pair<T, D::size> closed_pair(const enclosing_lifter<T, S>& lift, const A& a,
                                 const capsule<S, D>& b) {
  return {lift, a, b};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
