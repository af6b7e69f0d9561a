// The pair in doubles, in a unit that brings every coordinate and radius below 1.
#pragma once

#include <graze/query/curved/solid.hpp>

#include <array>
#include <cstddef>
#include <limits>

namespace graze::detail::curved {

/// The most by which a sketch's coordinates, radii and unit vectors are off.
inline constexpr double sketch_error = 0x1p-42;

/// More than that can add up to, with rounding, in any length that is worked out from a sketch.
inline constexpr double sketch_margin = 0x1p-34;

/// The least k with each coordinate below 2^k, or the lowest int for zero.
inline int magnitude_of(const exact_vector& v) {
  int top = std::numeric_limits<int>::min();
  for (std::size_t k = 0; k < 3; ++k) {
    if (sign_of(v.a[k]) != 0) top = number::larger(top, top_bit(v.a[k]) - top_bit(v.d) + 1);
  }
  return top;
}

/// v·2^-power
inline triple<coarse> roughly(const exact_vector& v, int power) {
  const number::estimate weight = estimate_of(v.d) * number::estimate{1, power};
  return number::per_axis<3>(
      [&](const dyadic& x) { return coarse{(estimate_of(x) / weight).clamped()}; }, v.a);
}

inline triple<coarse> rough_unit(const exact_vector& v) {
  return is_null(v.a) ? triple<coarse>{} : unit(roughly(v, magnitude_of(v)));
}

class sketch {
 public:
  const geometry* pair;
  std::array<solid<coarse>, 2> sides{};
  /// Both rounding radii.
  double reach = 0;
  /// Zero unless the sketch is of A's whole sweep.
  triple<coarse> motion{};
  /// The unit is 2^power.
  int power = 0;

  sketch(const geometry& source, bool swept) : pair(&source), swept_(swept) {}

  /// From the scalar's filter. False if that is not sharp enough.
  bool draw_quickly() {
    double size = 0;
    double error = 0;
    sharp_ = true;
    draw([&](const datum& wanted) {
      const rough_vector found = pair->rough(wanted);
      size = most(size, to_double(extent(found.at)));
      error = most(error, found.error);
      sharp_ = sharp_ && found.error < 0x1p300;
      return found.at;
    });
    if (!(sharp_ && size > 0x1p-300 && size < 0x1p300 && error < size * sketch_error)) return false;
    power = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1022;
    rescale(number::power_of_two(-power));
    return true;
  }

  /// From exact values, so the geometry needs an arena.
  void draw_surely() {
    if (draw_quickly()) return;
    from_exact_ = true;
    power = std::numeric_limits<int>::min();
    draw([&](const datum& wanted) {
      power = number::larger(power, magnitude_of(pair->exact(wanted)));
      return triple<coarse>{};
    });
    draw([&](const datum& wanted) { return roughly(pair->exact(wanted), power); });
    rescale(1);
  }

  [[nodiscard]] const solid<coarse>& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }
  [[nodiscard]] const outline& b() const { return (*pair)[1]; }

  /// Of B.
  [[nodiscard]] triple<coarse> vertex(int i) const {
    if (i < held) return vertices_[static_cast<std::size_t>(i)];
    const datum wanted{datum::vertex, 1, i};
    if (from_exact_) return roughly(pair->exact(wanted), power);
    return pair->rough(wanted).at * coarse{number::power_of_two(-power)};
  }

  /// Of B, and of unit length.
  [[nodiscard]] triple<coarse> direction(int k) const {
    return directions_[static_cast<std::size_t>(k)];
  }

  /// For a straight B, its least vertex along n.
  [[nodiscard]] triple<coarse> lowest(const triple<coarse>& n) const {
    triple<coarse> best = vertex(0);
    coarse level = dot(n, best);
    for (int i = 1; i < b().vertices; ++i) {
      const triple<coarse> p = vertex(i);
      if (dot(n, p) < level) level = dot(n, best = p);
    }
    return best;
  }

  /// The least n·x over B without its directions and radius.
  [[nodiscard]] coarse floor(const triple<coarse>& n) const {
    return b().kind == form::straight ? dot(n, lowest(n)) : -sides[1].reach(-n);
  }

 private:
  static constexpr int held = 16;

  template <class Read>
  void draw(const Read& read) {
    for (const int side : {0, 1}) {
      solid<coarse>& own = sides[static_cast<std::size_t>(side)];
      const triple<coarse> sizes = read(datum{datum::sizes, side});
      own = {.kind = (*pair)[side].kind, .disc = sizes.x, .radius = sizes.y};
      reach = sizes.z.value;
      if (own.kind == form::straight) continue;
      own.ends = {read(datum{datum::vertex, side, 0}), read(datum{datum::vertex, side, 1})};
      draw_axis(own, side);
    }
    for (int i = 0; i < b().vertices; ++i) {
      const triple<coarse> p =
          b().kind == form::straight ? read(datum{datum::vertex, 1, i}) : sides[1].end(i);
      if (i < held) vertices_[static_cast<std::size_t>(i)] = p;
    }
    for (int k = 0; k < b().directions; ++k) {
      directions_[static_cast<std::size_t>(k)] =
          unit(edge_of({datum::edge, 1, 0, direction_id(k)}));
    }
    if (swept_) motion = read(datum{datum::motion});
  }

  /// A short edge is read by itself, so that its direction is as good as a long one's. From exact
  /// values, its length is lost.
  triple<coarse> edge_of(const datum& wanted) {
    if (from_exact_) return rough_unit(pair->exact(wanted));
    const rough_vector found = pair->rough(wanted);
    const double size = to_double(extent(found.at));
    sharp_ = sharp_ && size > 0x1p-300 && size < 0x1p300 && 2 * found.error < size * sketch_error;
    return found.at;
  }

  void draw_axis(solid<coarse>& own, int side) {
    const datum wanted{datum::edge, side, 0, 1};
    const triple<coarse> line = edge_of(wanted);
    own.axis = unit(line);
    if (own.kind != form::cone) return;
    if (!from_exact_) return own.set_slope(dot(line, own.axis), own.disc);
    const exact_vector height = pair->exact(wanted);
    exact_vector width = pair->exact({datum::sizes, side});
    width.a.y = width.a.z = {};
    const int top = number::larger(magnitude_of(height), magnitude_of(width));
    own.set_slope(dot(roughly(height, top), own.axis), roughly(width, top).x);
  }

  void rescale(coarse factor) {
    for (solid<coarse>& own : sides) {
      own.ends = {own.ends[0] * factor, own.ends[1] * factor};
      own.disc = own.disc * factor;
      own.radius = own.radius * factor;
    }
    for (int i = 0; i < least(b().vertices, held); ++i) {
      vertices_[static_cast<std::size_t>(i)] = vertex(i) * factor;
    }
    reach *= factor.value;
    motion = motion * factor;
  }

  std::array<triple<coarse>, held> vertices_{};
  std::array<triple<coarse>, 8> directions_{};
  bool swept_;
  bool from_exact_ = false;
  bool sharp_ = true;
};

}  // namespace graze::detail::curved
