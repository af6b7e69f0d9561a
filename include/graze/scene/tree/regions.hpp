// Which covers a query can reach, and how soon. Each may take a miss for a hit, never the reverse.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scene/tree/cover.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

/// More than any horizon.
inline constexpr double never = 2 * endless;

/// The query stands still.
template <std::size_t N>
class box_region {
 public:
  box_region() = default;

  explicit box_region(const cover<N>& own) {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 2 * N; ++i) start_[i] = -own.reach[(i + N) % (2 * N)];
  }

  /// How far the query lies past side i of the box.
  [[nodiscard]] double gap(const cover<N>& box, std::size_t i) const {
    return start_[i] - box.reach[i];
  }

  bool operator()(const cover<N>& box) const {
    double widest = gap(box, 0);
    GRAZE_UNROLL
    for (std::size_t i = 1; i < 2 * N; ++i) widest = std::max(widest, gap(box, i));
    return widest <= 0;
  }

  /// The least distance to anything in the box.
  [[nodiscard]] double soonest(const cover<N>& box) const {
    return length([&](std::size_t k) { return std::max({gap(box, k), gap(box, N + k), 0.0}); });
  }

  [[nodiscard]] double latest(const cover<N>& box) const {
    return length([&](std::size_t k) { return std::min(gap(box, k), gap(box, N + k)); });
  }

 private:
  template <class Part>
  static double length(const Part& part) {
    double sum = 0;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) sum += part(k) * part(k);
    return number::square_root(sum);
  }

  std::array<double, 2 * N> start_{};
};

/// The query moves. It meets a box only while t·speed ≥ gap on each side, where `speed` is an upper
/// bound on how quickly that gap closes: so each side gives an earliest or a latest t.
template <std::size_t N>
class swept_region {
 public:
  /// It has moved by to - from at t = 1, where it stops if `bounded`.
  template <Scalar S, Dimension D>
  swept_region(const cover<N>& own, const vec<S, D>& from, const vec<S, D>& to, bool bounded)
      : start_(own), end_(bounded || compare(from, to) == 0 ? 1 : endless) {
    for (std::size_t i = 0; i < 2 * N; ++i) {
      const double toward = i < N ? -1 : 1;
      const double speed = above(toward * rough(to[i % N])) + above(-toward * rough(from[i % N]));
      if (speed > -least) {
        opens_[i] = 1 / std::max(speed, least);
        stays_[i] = endless;
      } else {
        closes_[i] = 1 / speed;
      }
    }
  }

  [[nodiscard]] double soonest(const cover<N>& box) const {
    double enter = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 2 * N; ++i) enter = std::max(enter, start_.gap(box, i) * opens_[i]);
    return enter <= latest(box) ? enter : never;
  }

  [[nodiscard]] double latest(const cover<N>& box) const {
    double leave = end_;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 2 * N; ++i) {
      leave = std::min(leave, start_.gap(box, i) * closes_[i] + stays_[i]);
    }
    return leave;
  }

  bool operator()(const cover<N>& box) const { return soonest(box) < never; }

 private:
  box_region<N> start_;
  double end_;
  std::array<double, 2 * N> opens_{};
  std::array<double, 2 * N> closes_{};
  std::array<double, 2 * N> stays_{};
};

/// normal·x ≤ level in the world, with a unit normal. A point x that this puts more than
/// `slack` + `tilt`·|x|₁ to one side is truly there.
template <std::size_t N>
struct wall {
  static constexpr double tilt = 4 * leeway;

  coordinates<N> normal{};
  double level = 0;
  double slack = endless;
};

/// v turned by the quaternion (w, u), times its squared norm.
inline coordinates<3> turned(double w, const coordinates<3>& u, const coordinates<3>& v) {
  const double along = 2 * (u[0] * v[0] + u[1] * v[1] + u[2] * v[2]);
  const double kept = w * w - (u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);
  coordinates<3> out{};
  for (std::size_t k = 0; k < 3; ++k) {
    const std::size_t i = (k + 1) % 3, j = (k + 2) % 3;
    out[k] = kept * v[k] + along * u[k] + 2 * w * (u[i] * v[j] - u[j] * v[i]);
  }
  return out;
}

/// Numbers too large or small to trust give a wall that decides nothing.
template <Scalar S, Dimension D>
wall<D::size> wall_of(const plane_equation<S, D>& plane, const pose<S, D>& frame) {
  constexpr std::size_t N = D::size;
  const auto& q = frame.rotation();
  const double w = rough(q.w());
  const coordinates<3> u{rough(q.x()), rough(q.y()), rough(q.z())};
  const double norm = w * w + u[0] * u[0] + u[1] * u[1] + u[2] * u[2];
  const auto origin = rough(plane.origin);
  const auto position = rough(frame.position());
  const double offset = rough(plane.offset);
  coordinates<3> normal{};
  for (std::size_t k = 0; k < N; ++k) normal[k] = rough(plane.normal[k]);
  const double size =
      number::square_root(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
  const double spread = sum_of_sizes(origin) + sum_of_sizes(position);
  if (std::min(norm, size) < 0x1p-66 || std::max({size, spread, offset, -offset}) > most) return {};

  wall<N> out{.level = offset / size};
  out.slack = wall<N>::tilt * (spread + number::absolute(out.level)) + least + least / size;
  const coordinates<3> world = turned(w, u, normal);
  for (std::size_t k = 0; k < N; ++k) {
    out.normal[k] = world[k] / (norm * size);
    out.level += normal[k] / size * origin[k] + out.normal[k] * position[k];
  }
  return out;
}

/// A frustum or a half-space.
template <class T>
concept Walled = requires(const T shape) {
  requires T::traits.from_planes && !T::traits.expanded && T::traits.frames <= 1;
  requires requires { shape.planes(); } || requires { shape.normal(); };
};

/// What lies behind all of a shape's planes. A plane counts as two that face apart.
template <std::size_t N>
struct walled_region {
  std::array<wall<N>, 2 * N> walls{};
  std::size_t count = 0;

  template <Walled T>
  explicit walled_region(const T& shape) {
    const auto parts = shape.core();
    for (const auto& plane : parts.planes) walls[count++] = wall_of(plane, parts.frames[1]);
    if (parts.kind != layout::plane) return;
    wall<N>& back = walls[count++] = walls[0];
    back.level = -back.level;
    for (double& part : back.normal) part = -part;
  }

  bool operator()(const cover<N>& box) const {
    double size = 0;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) size += std::max(box.reach[k], box.reach[N + k]);
    for (std::size_t i = 0; i < count; ++i) {
      const wall<N>& side = walls[i];
      double height = -side.level;
      GRAZE_UNROLL
      for (std::size_t k = 0; k < N; ++k) {
        height += std::min(side.normal[k] * box.low(k), side.normal[k] * box.high(k));
      }
      if (height > side.slack + wall<N>::tilt * size) return false;
    }
    return true;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
