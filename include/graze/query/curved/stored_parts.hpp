// The coordinates that a witness shares with a stored vertex, as it does on the face of a box. In
// floating point they may be zeros, or have remainders that are, which no enclosure can round.
#pragma once

#include <graze/query/curved/rounding.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace GRAZE_PER_TARGET::detail::curved {

/// What a point is known to lie on: the hull of some members of a straight shape, or an end.
struct carrier {
  std::span<const int> members{};
  int end = -1;
};

template <Scalar S>
struct shared_axes {
  vec<S, d3> vertex{};
  /// Where all of the carrier agrees with that, in the shape's own frame.
  std::array<bool, 3> agrees{};

  GRAZE_NOINLINE shared_axes(const core<S, d3>& shape, const carrier& on) {
    if (shape.rounded() || !shape.stores_vertices() || shape.frame_count > 1) return;
    if (on.end >= 0) {
      vertex = shape.vertex(on.end);
      const vec<S, d3> other = shape.vertex(1 - on.end);
      const auto is_level = [&](std::size_t k) {
        return (shape.pointed && on.end == 1) || compare(vertex[k % 3], other[k % 3]) == 0;
      };
      for (std::size_t k = 0; k < 3; ++k) agrees[k] = is_level(k + 1) && is_level(k + 2);
    } else if (!on.members.empty() && on.members.back() >= 0) {
      vertex = shape.vertex(on.members[0]);
      agrees = {true, true, true};
      for (const int i : on.members.subspan(1)) {
        const vec<S, d3> p = shape.vertex(i);
        for (std::size_t k = 0; k < 3; ++k) agrees[k] = agrees[k] && compare(p[k], vertex[k]) == 0;
      }
    }
  }

  /// Counted from `from`. The remainders count in ones.
  [[nodiscard]] GRAZE_NOINLINE known_parts<S> parts(const vec<S, d3>& from) const {
    known_parts<S> out;
    for (std::size_t k = 0; k < 3; ++k) {
      if (!agrees[k]) continue;
      if (sign(from[k]) == 0 || compare(from[k], vertex[k]) == 0) {
        out[k] = {compare(from[k], vertex[k]) == 0 ? S{0} : vertex[k], S{0}};
        continue;
      }
      exactly<S>([&](auto lift) {
        const auto whole = lift.offset(from[k], vertex[k]);
        if (const measured<S> local = lift.round(whole); !local.saturated)
          out[k] = {local.value, lift.round(whole - lift(local.value)).value};
      });
    }
    return out;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
