// An outline's stored points and edges as they lie in the world, with a pose or without.
#pragma once

#include <graze/query/compound/window.hpp>
#include <graze/shape/polygon/edges.hpp>
#include <graze/shape/posed.hpp>

#include <concepts>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
struct placement {
  using V = vec<S, d2>;

  /// Null for an outline by itself.
  const pose<S, d2>* frame = nullptr;

  [[nodiscard]] core<S, d2> placed(core<S, d2> piece) const {
    if (frame != nullptr) piece.place_in(*frame);
    return piece;
  }
  [[nodiscard]] core<S, d2> tip(const V& p) const { return placed({layout::cloud, 1, p}); }
  [[nodiscard]] core<S, d2> edge(const V& a, const V& b) const {
    return placed(segment{a, b}.core());
  }

  /// A window of the world, for the outline's trees.
  [[nodiscard]] std::optional<aabb<S, d2>> own(const std::optional<aabb<S, d2>>& window) const {
    return frame != nullptr ? window_in(*frame, window) : window;
  }

  /// A positive multiple of b - a.
  template <class Lift>
  [[nodiscard]] auto along(Lift lift, const V& a, const V& b) const {
    const auto turned = [&] { return turn_of(lift, frame->rotation()) * lift.offset(a, b); };
    return frame != nullptr ? turned() : number::widened<decltype(turned())>(lift.offset(a, b));
  }

  /// A stored point of the world from which p's offset is small.
  [[nodiscard]] const V& origin(const V& p) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): p is stored too.
    return frame != nullptr ? frame->position() : p;
  }

  /// p less `origin(p)`.
  template <class Lift>
  [[nodiscard]] auto arm(Lift lift, const V& p) const {
    const auto turned = [&] {
      const auto turn = turn_of(lift, frame->rotation());
      return ratio{turn * lift(p), turn.norm};
    };
    using point = decltype(turned());
    return frame != nullptr ? turned() : point{{}, decltype(point::d){number::one{}}};
  }

  /// 1 if a motion in the world leads to the left of the edge from a to b, -1 if to the right.
  [[nodiscard]] GRAZE_NOINLINE int heading_across(const V& a, const V& b,
                                                  const motion_of<S, d2>& way) const {
    if (frame == nullptr) return detail::heading_across(a, b, way.from, way.to);
    return decide<S>([&](auto lift) {
      return lift.sign(cross(along(lift, a, b), lift.offset(way.from, way.to)));
    });
  }

  [[nodiscard]] GRAZE_NOINLINE V left_normal(const V& a, const V& b) const {
    if (frame == nullptr) return detail::left_normal(a, b);
    return measure_vec<S>([&](auto lift) { return unit_along(perpendicular(along(lift, a, b))); });
  }

  /// The unit vector on an axis that is nearest to b - a, and x before y. With `inward`, a and b
  /// are in the world and the axis is the outline's.
  [[nodiscard]] GRAZE_NOINLINE V nearest_axis(const V& a, const V& b, bool inward) const {
    std::optional<pose<S, d2>> back;
    if (frame != nullptr && inward) back.emplace(V{}, frame->rotation().inverse());
    return search<S>([&](auto lift) {
      const auto way = placement{back ? &*back : frame}.along(lift, a, b);
      return lift.sign(abs(way.y) - abs(way.x)) > 0 ? V{S{0}, S(lift.sign(way.y))}
                                                    : V{S(lift.sign(way.x)), S{0}};
    });
  }
};

/// A polygon or chain, posed or not.
template <class T, template <class> class Kind>
concept PlacedAs =
    std::same_as<T, Kind<scalar_of<T>>> || std::same_as<T, posed<Kind<scalar_of<T>>>>;

template <class T>
const auto& unposed_of(const T& target) {
  if constexpr (requires { target.frame(); }) {
    return target.shape();
  } else {
    return target;
  }
}

template <class T>
placement<scalar_of<T>> placement_of(const T& target) {
  if constexpr (requires { target.frame(); }) {
    return {&target.frame()};
  } else {
    return {};
  }
}

}  // namespace GRAZE_PER_TARGET::detail
