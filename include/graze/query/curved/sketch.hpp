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
  bool from_exact = false;

  sketch(const geometry& source, bool swept) : pair(&source), swept_(swept) {}

  /// From doubles that `read` gives. Each is a short sum of products, so it is off by less than 32
  /// roundings of its own size plus `terms`, and by `floor`. False if that is too much.
  template <class Read>
  bool draw_quickly(const Read& read, double terms, double floor) {
    coarse size;
    bool sharp = true;
    const auto is_sharp = [&](coarse x) {
      return x > floor * 0x1p50 && x > 0x1p-300 && x < 0x1p300;
    };
    draw(
        [&](const datum& wanted) {
          const triple<coarse> found = read(wanted);
          const coarse sum = abs(found.x) + abs(found.y) + abs(found.z);
          size = most(size, sum);
          sharp = sharp && sum < 0x1p300;
          return found;
        },
        [&](const datum& wanted) {
          const triple<coarse> found = read(wanted);
          sharp = sharp && is_sharp(abs(found.x) + abs(found.y) + abs(found.z));
          return found;
        },
        [&](const triple<coarse>& p) { size = most(size, extent(p)); });
    if (!(sharp && is_sharp(size) && terms < 4 * size)) return false;
    power = static_cast<int>(std::bit_cast<std::uint64_t>(size.value) >> 52) - 1022;
    rescale(number::power_of_two(-power));
    return true;
  }

  /// From exact values if need be, so the geometry needs an arena.
  void draw_surely() {
    from_exact = !pair->draw(*this);
    if (!from_exact) return;
    const auto heading = [&](const datum& wanted) { return rough_unit(pair->exact(wanted)); };
    const auto ignore = [](const triple<coarse>&) {};
    power = std::numeric_limits<int>::min();
    draw(
        [&](const datum& wanted) {
          power = number::larger(power, magnitude_of(pair->exact(wanted)));
          return triple<coarse>{};
        },
        heading, ignore);
    draw([&](const datum& wanted) { return roughly(pair->exact(wanted), power); }, heading, ignore);
  }

  [[nodiscard]] const solid<coarse>& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }
  [[nodiscard]] const outline& b() const { return (*pair)[1]; }

  /// Of B.
  [[nodiscard]] triple<coarse> vertex(int i) const {
    return i < held ? vertices_[static_cast<std::size_t>(i)] : unheld(i);
  }

  /// Of B, and of unit length.
  [[nodiscard]] triple<coarse> direction(int k) const {
    return directions_[static_cast<std::size_t>(k)];
  }

  /// For a straight B, its least vertex along n.
  [[nodiscard]] triple<coarse> lowest(const triple<coarse>& n) const {
    int best = 0;
    coarse level = dot(n, vertex(0));
    if (b().is_box) {
      for (const int bit : {1, 2, 4}) best |= dot(n, vertex(bit)) < level ? bit : 0;
      return vertex(best);
    }
    for (int i = 1; i < b().vertices; ++i) {
      const coarse own = dot(n, vertex(i));
      best = own < level ? i : best;
      level = least(level, own);
    }
    return vertex(best);
  }

  /// The least n·x over B without its directions and radius.
  [[nodiscard]] coarse floor(const triple<coarse>& n) const {
    return b().kind == form::straight ? dot(n, lowest(n)) : -sides[1].reach(-n);
  }

 private:
  static constexpr int held = 16;

  [[nodiscard]] GRAZE_NOINLINE triple<coarse> unheld(int i) const {
    const datum wanted{datum::vertex, 1, i};
    if (from_exact) return roughly(pair->exact(wanted), power);
    return pair->rough(wanted) * coarse{number::power_of_two(-power)};
  }

  /// A short edge is read by itself, so that its direction is as good as a long one's. `note` sees
  /// the vertices that are sums of others.
  template <class Read, class Edge, class Note>
  void draw(const Read& read, const Edge& edge, const Note& note) {
    GRAZE_UNROLL
    for (const int side : {0, 1}) {
      solid<coarse>& own = sides[static_cast<std::size_t>(side)];
      const triple<coarse> sizes = read(datum{datum::sizes, side});
      own.kind = (*pair)[side].kind;
      own.disc = sizes.x;
      own.radius = sizes.y;
      reach = sizes.z.value;
      if (own.kind == form::straight) continue;
      own.ends = {read(datum{datum::vertex, side, 0}), read(datum{datum::vertex, side, 1})};
      const triple<coarse> line = edge(datum{datum::edge, side, 0, 1});
      own.axis = unit(line);
      if (own.kind == form::cone)
        from_exact ? slope_exactly(own, side) : own.set_slope(dot(line, own.axis), own.disc);
    }
    for (int i = 0; i < b().vertices; ++i) {
      const int rest = i & (i - 1);
      const bool is_sum = b().is_box && rest != 0 && !from_exact;
      const triple<coarse> p = b().kind != form::straight ? sides[1].end(i)
                               : is_sum ? vertex(rest) + (vertex(i - rest) - vertex(0))
                                        : read(datum{datum::vertex, 1, i});
      if (is_sum) note(p);
      if (i < held) vertices_[static_cast<std::size_t>(i)] = p;
    }
    for (int k = 0; k < b().directions; ++k) {
      directions_[static_cast<std::size_t>(k)] =
          unit(edge(datum{datum::edge, 1, 0, direction_id(k)}));
    }
    if (swept_) motion = read(datum{datum::motion});
  }

  GRAZE_NOINLINE void slope_exactly(solid<coarse>& own, int side) const {
    const exact_vector height = pair->exact({datum::edge, side, 0, 1});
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
};

}  // namespace graze::detail::curved
