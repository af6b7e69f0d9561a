// Measures on a proved feature in `fine` numbers, which have the digits to round an anchor.
#pragma once

#include <graze/query/quick/feature.hpp>
#include <graze/query/quick/placement.hpp>
#include <graze/query/quick/rounder.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::quick {

/// Its numbers count in a unit that is above the sketch's span. Errors are plain lengths.
template <Quick S, Dimension D>
class gauge {
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;

 public:
  using point = column<fine, N>;

  reader<fine, S> read;
  std::array<placement<fine, S, D>, 2> sides;
  std::array<fine, 2> radii;
  rounder<S> round;

  GRAZE_NOINLINE gauge(const core_pair<S, D>& cores, double span)
      : read{power_above(span)},
        sides{{{read, *cores.a, cores.a->origin()}, {read, *cores.b, cores.a->origin()}}},
        radii{sides[0].radius(), sides[1].radius()} {}

  [[nodiscard]] const placement<fine, S, D>& operator[](int side) const {
    return sides[side == 0 ? 0 : 1];
  }
  [[nodiscard]] fine reach() const { return radii[0] + radii[1]; }

  [[nodiscard]] GRAZE_NOINLINE flat<fine, N> flat_of(const feature<N>& face) const {
    return {face, sides[0], sides[1], [&](int side, int i) { return local(side, i); }};
  }

  S length(fine x, double error) { return round(x, error, read.power); }

  /// The witness on one side's surface, in its own frame.
  GRAZE_NOINLINE anchor<S, D> anchor_on(int side, const flat<fine, N>& plane,
                                        const foot<fine, N>& at, double error) {
    const placement<fine, S, D>& own = (*this)[side];
    const held_coordinates held = coordinates_held(side, *plane.face);
    return round.anchor_in(own.shape().own_frame(), witness(side, plane, at), error, read.power,
                           held.mask, held.mask != 0 ? own.zero() : V{}, held.base);
  }

  /// The same in the world.
  GRAZE_NOINLINE V point_on(int side, const flat<fine, N>& plane, const foot<fine, N>& at,
                            double error) {
    const placement<fine, S, D>& own = (*this)[side];
    const point place = own.turned(witness(side, plane, at));
    const bool in_world = own.shape().frame_count == 0;
    const held_coordinates held =
        in_world ? coordinates_held(side, *plane.face) : held_coordinates{};
    const V origin = own.shape().origin();
    return make_vec<D>([&](std::size_t k) {
      if (held.has(k)) return sign(held.base[k]) == 0 ? S{0} : held.base[k];
      return round(place[k], error, read.power, origin[k]);
    });
  }

 private:
  [[nodiscard]] GRAZE_WHOLE point local(int side, int i) const { return (*this)[side].local(i); }

  /// Those that a witness shares with a stored vertex. Fixed point rounds them without being told.
  struct held_coordinates {
    V base{};
    unsigned mask = 0;

    [[nodiscard]] bool has(std::size_t k) const { return (mask >> k & 1) != 0; }
  };

  [[nodiscard]] held_coordinates coordinates_held(int side, const feature<N>& face) const {
    const core<S, D>& shape = (*this)[side].shape();
    if (!Ieee<S> || shape.rounded() || !shape.stores_vertices()) return {};
    held_coordinates out{shape.vertex(face.base_of(side)), (1U << N) - 1};
    for (std::size_t i = 0; i < face.rank; ++i) {
      if (face.spokes[i].side != side) continue;
      const V end = shape.vertex(face.spokes[i].id);
      for (std::size_t k = 0; k < N; ++k)
        out.mask &= compare(end[k], out.base[k]) == 0 ? ~0U : ~(1U << k);
    }
    return out;
  }

  [[nodiscard]] point witness(int side, const flat<fine, N>& plane, const foot<fine, N>& at) const {
    const placement<fine, S, D>& own = (*this)[side];
    const point on_core = plane.place_on(side, at);
    if (!own.shape().rounded()) return on_core;
    return on_core + own.turned_back(at.normal) * (side == 0 ? radii[0] : -radii[1]);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::quick
