#pragma once

#include <graze/linear/vec.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace graze {

/// How far a move got. `translated(a, displacement)` is where the shape may stand.
template <Scalar S, Dimension D>
struct progress {
  vec<S, D> displacement{};
  /// It is not the whole motion: an obstacle or the end of the range was in the way.
  bool blocked = false;
  /// The shape penetrated an obstacle from the start, and did not move.
  bool started_inside = false;

  friend bool operator==(const progress&, const progress&) = default;
};

template <Scalar S, Dimension D>
struct slide : progress<S, D> {
  std::array<vec<S, D>, 2 * D::size> storage{};
  std::size_t size = 0;

  /// The outward normals of the surfaces that the shape ends against, to within the move's
  /// rounding. Those that held it back come first.
  [[nodiscard]] std::span<const vec<S, D>> normals() const& { return {storage.data(), size}; }
  void normals() const&& = delete;

  friend bool operator==(const slide&, const slide&) = default;
};

/// A surface that a move met.
template <Scalar S, Dimension D>
struct move_hit {
  /// On the obstacle. Empty if it cannot be represented.
  std::optional<vec<S, D>> point{};
  /// Of unit length, out of the obstacle.
  vec<S, D> normal{};
  /// The obstacle's position, if the obstacles are a range; else 0.
  std::size_t index = 0;
  /// The object's key, in a tree. `find` gives its handle.
  std::optional<std::uint64_t> key{};
  /// The number of a mesh's triangle, a chain's edge, a proxy's box or a compound's part.
  std::optional<std::uint32_t> part{};

  friend bool operator==(const move_hit&, const move_hit&) = default;
};

/// What `move_character` did. `translated(body, displacement)` is where the body now stands.
template <Scalar S, Dimension D>
struct character_step {
  vec<S, D> displacement{};
  /// It ends on walkable ground.
  bool grounded = false;
  /// Zero unless it is grounded. On the edge of a step, it is that of the step's top.
  vec<S, D> ground_normal{};
  /// It started inside obstacles and has no way out on its own side, so it did not move.
  bool crushed = false;
  /// A ceiling ended its rise.
  bool hit_ceiling = false;
  std::array<move_hit<S, D>, 8> storage{};
  std::size_t size = 0;

  /// What it met, in order, up to eight. If it is grounded, the last is the ground.
  [[nodiscard]] std::span<const move_hit<S, D>> hits() const& { return {storage.data(), size}; }
  void hits() const&& = delete;

  /// What it stands on, or null.
  [[nodiscard]] const move_hit<S, D>* ground() const& {
    return grounded && size > 0 ? &storage[size - 1] : nullptr;
  }
  void ground() const&& = delete;

  friend bool operator==(const character_step&, const character_step&) = default;
};

}  // namespace graze
