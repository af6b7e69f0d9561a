// Separating axes of a box. Along each axis the gap is the distance between the two shapes'
// shadows, times the axis's length. Convex shapes meet if no gap is positive, and penetrate if all
// are negative, where the axes are the normals of the faces and the cross products of the edges.
#pragma once

#include <graze/query/settle.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// The frame of a box along the world's axes.
struct no_turn {
  number::one norm;

  template <class V>
  [[nodiscard]] constexpr V back(const V& v) const {
    return v;
  }
};

/// A box in its own axes, as seen from some point. Every length is times `frame.norm`.
template <class Frame, class Center, class Half>
struct box_view {
  Frame frame;
  Center center;
  Half half;
};

template <class Frame, class Center, class Half>
box_view(Frame, Center, Half) -> box_view<Frame, Center, Half>;

template <class Lift, Box B>
constexpr auto view_of(Lift lift, const B& box, const vec_of<B>& from) {
  if constexpr (Is<B, aabb>) {
    auto low = lift.offset(from, box.min()), high = lift.offset(from, box.max());
    number::pool_range(low, high);
    return box_view{no_turn{}, scaled<-1>(high + low), scaled<-1>(high - low)};
  } else if constexpr (Unturned<Lift>) {
    return box_view{no_turn{}, lift.offset(from, box.center()), lift(box.half_extents())};
  } else {
    auto frame = turn_of(number::pooled(lift_rotation(lift, box.rotation())));
    return box_view{frame, frame.back(pooled(lift.offset(from, box.center()))),
                    number::pooled(lift(box.half_extents())) * frame.norm};
  }
}

/// Half the shadow of a box on the cross product of each of its axes with `edge`.
template <class Half, class Edge, std::size_t N>
constexpr auto shadow_across(const number::column<Half, N>& half,
                             const number::column<Edge, N>& edge) {
  auto e = abs(edge);
  if constexpr (N == 2) {
    return half.x * e.y + half.y * e.x;
  } else {
    return number::column{half.y * e.z + half.z * e.y, half.z * e.x + half.x * e.z,
                          half.x * e.y + half.y * e.x};
  }
}

/// Whether the cross product of axis k with `edge` is a direction at all.
template <class Lift, class T, std::size_t N>
constexpr bool crosses_axis(Lift lift, const number::column<T, N>& edge, std::size_t k) {
  for (std::size_t i = 0; i < N; ++i) {
    if ((N == 2 || i != k) && lift.sign(edge[i]) != 0) return true;
  }
  return false;
}

template <number::Number T, number::Number... Rest>
constexpr auto widest(const T& gap, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return gap;
  } else {
    return maximum(gap, widest(rest...));
  }
}

template <number::Number T, std::size_t N>
constexpr auto widest(const number::column<T, N>& gaps) {
  if constexpr (N == 2) {
    return widest(gaps.x, gaps.y);
  } else {
    return widest(gaps.x, gaps.y, gaps.z);
  }
}

inline constexpr auto every_one = [](std::size_t) { return true; };

/// Whether one of `gaps`, a number or a column, parts the shapes. Parallel edges give no axis, and
/// a gap of zero that must not count; `is_axis(k)` tells.
template <bool Strict, class Lift, class Gaps, class IsAxis = decltype(every_one)>
constexpr bool separates(Lift lift, const Gaps& gaps, const IsAxis& is_axis = every_one) {
  if constexpr (StaticFilter<Lift>) {
    return !lift.template below<Strict>(widest(gaps));
  } else {
    const auto parts = [&](const auto& gap, std::size_t k) {
      const int side = lift.sign(gap);
      return side > 0 || (Strict && side == 0 && is_axis(k));
    };
    if constexpr (number::Number<Gaps>) {
      return parts(gaps, 0);
    } else if constexpr (requires { gaps.z; }) {
      return parts(gaps.x, 0) || parts(gaps.y, 1) || parts(gaps.z, 2);
    } else {
      return parts(gaps.x, 0) || parts(gaps.y, 1);
    }
  }
}

/// The same for the cross products of a box's axes with `edge`.
template <bool Strict, class Lift, class Gaps, class Edge>
constexpr bool separates_across(Lift lift, const Gaps& gaps, const Edge& edge) {
  return separates<Strict>(lift, gaps, [&](std::size_t k) { return crosses_axis(lift, edge, k); });
}

}  // namespace GRAZE_PER_TARGET::detail
