// The pair in doubles, in a unit that brings every coordinate and radius below 1.
#pragma once

#include <graze/query/curved/solid.hpp>
#include <graze/query/curved/unset.hpp>

#include <array>
#include <cstddef>
#include <limits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The most by which an approximation's coordinates, radii and unit vectors are off.
inline constexpr double approximation_error = 0x1p-42;

/// More than that can add up to, with rounding, in any length that is worked out from an
/// approximation.
inline constexpr double approximation_margin = 0x1p-34;

/// A direction is only taken from an approximate vector that is longer than this.
inline constexpr double shaky_below = 0x1p-14;

/// As `approximation_margin`, for a length along such a direction.
inline constexpr double direction_margin = approximation_margin / shaky_below;

/// The least k with each coordinate below 2^k, or the lowest int for zero.
inline int magnitude_of(const exact_vector& v) {
  int top = std::numeric_limits<int>::min();
  for (std::size_t k = 0; k < 3; ++k) {
    if (sign_of(v.a[k]) != 0) top = number::larger(top, top_bit(v.a[k]) - top_bit(v.d) + 1);
  }
  return top;
}

/// The least k with x below 2^k, for an x that is not negative.
inline int top_bit(double x) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(x) >> 52) - 1022;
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

class approximate_pair {
 public:
  const geometry* pair;
  std::array<solid, 2> sides{};
  /// Both rounding radii.
  double reach = 0;
  /// Zero unless the approximation is of A's whole sweep.
  triple<coarse> motion{};
  /// The unit is 2^power.
  int power = 0;
  bool from_exact = false;

  approximate_pair(const geometry& source, bool swept) : pair(&source), swept_(swept) {}

  /// From doubles that `read` gives. Each is a short sum of products, so it is off by less than 32
  /// roundings of its own size plus `terms`, and by `floor`. False if that is too much.
  template <class Read>
  bool approximate_quickly(const Read& read, double terms, double floor) {
    coarse size;
    bool sharp = true;
    approximate(
        [&](const datum& wanted) {
          const triple<coarse> found = read(wanted);
          size = most(size, bulk(found));
          sharp = sharp && bulk(found) < 0x1p300;
          return found;
        },
        [&](const datum& wanted) {
          const triple<coarse> found = read(wanted);
          sharp = sharp && is_sharp(bulk(found), floor);
          return found;
        });
    return sharp && take_unit(size, terms, floor);
  }

  /// The same for two `placement`s, with their `sizes` data, and no directions. Until it is filled
  /// thoroughly, it leaves a hull's vertices to be read when they are needed.
  template <class Placed>
  bool approximate_simply(const std::array<const Placed*, 2>& points,
                          const std::array<triple<coarse>, 2>& sizes, double terms, double floor) {
    // A sum is not finite if any term is not, which the greatest term might hide.
    coarse total = bulk(sizes[0]) + bulk(sizes[1]);
    coarse size = total;
    const auto noted = [&](const triple<coarse>& p) {
      total = total + bulk(p);
      size = most(size, bulk(p));
      return p;
    };
    GRAZE_UNROLL
    for (const int side : {0, 1}) {
      const auto k = static_cast<std::size_t>(side);
      solid& own = size_solid(side, sizes[k]);
      if (own.kind == form::straight) continue;
      const triple<coarse> line = points[k]->edge(0, 1);
      const triple<coarse> first = points[k]->position(0);
      if (!is_sharp(bulk(line), floor)) return false;
      own.ends = {noted(first), noted(first + line)};
      own.axis = unit(line);
      if (own.kind == form::cone) own.set_slope(dot(line, own.axis), own.disc, dot(line, line));
    }
    held_ = least(b().vertices, capacity);
    if (b().kind != form::straight) {
      for (const std::size_t i : {0U, 1U}) vertices_[i].set(sides[1].ends[i]);
    } else if (b().is_box) {
      const auto [first, x, y, z] = points[1]->box();
      noted(abs(first) + abs(x) + abs(y) + abs(z));
      const std::array all{first, first + x, first + y, first + x + y};
      GRAZE_UNROLL
      for (std::size_t i = 0; i < 8; ++i) vertices_[i].set(i < 4 ? all[i] : all[i - 4] + z);
    } else if (b().hull != nullptr && !is_thorough_) {
      held_ = 0;
      const auto [mean, bound] = points[1]->summary();
      middle_ = noted(mean);
      noted({bound, 0, 0});
    } else {
      points[1]->for_each([&](int i, const triple<coarse>& p) { hold(i, noted(p)); });
    }
    if (swept_) motion = noted(pair->rough({datum::motion}));
    return total < 0x1p300 && take_unit(size, terms, floor);
  }

  /// As `geometry::approximate`, with all the vertices that it can hold.
  bool approximate_thoroughly() {
    is_thorough_ = true;
    return pair->approximate(*this);
  }

  /// From exact values if need be, so the geometry needs an arena.
  void approximate_surely() {
    from_exact = !approximate_thoroughly();
    if (!from_exact) return;
    const auto heading = [&](const datum& wanted) { return rough_unit(pair->exact(wanted)); };
    power = std::numeric_limits<int>::min();
    approximate(
        [&](const datum& wanted) {
          power = number::larger(power, magnitude_of(pair->exact(wanted)));
          return triple<coarse>{};
        },
        heading);
    approximate([&](const datum& wanted) { return roughly(pair->exact(wanted), power); }, heading);
  }

  [[nodiscard]] const solid& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }
  [[nodiscard]] const outline& b() const { return (*pair)[1]; }

  /// Of B.
  [[nodiscard]] triple<coarse> vertex(int i) const {
    const auto k = static_cast<unsigned>(i);
    return k < static_cast<unsigned>(held_) ? *vertices_[k] : unheld(i);
  }

  /// Of B, and of unit length.
  [[nodiscard]] triple<coarse> direction(int k) const {
    return *directions_[static_cast<std::size_t>(k)];
  }

  /// For a straight B, its least vertex along n.
  [[nodiscard]] triple<coarse> lowest(const triple<coarse>& n) const {
    if (!b().is_box) return lowest_listed(n);
    const coarse level = dot(n, *vertices_[0]);
    const auto step = [&](std::size_t bit) { return dot(n, *vertices_[bit]) < level ? bit : 0; };
    return *vertices_[step(1) | step(2) | step(4)];
  }

  /// The least n·x over B without its directions and radius.
  [[nodiscard]] coarse floor(const triple<coarse>& n) const {
    if (b().kind != form::straight) return -sides[1].reach(-n);
    if (b().is_box || reads_source() || held_ < b().vertices) return dot(n, lowest(n));
    // A measurement asks several times about its one normal.
    if (is_null(n - last_normal_)) return last_floor_;
    coarse level = number::largest_double;
    for (std::size_t i = 0; i < static_cast<std::size_t>(held_); ++i)
      level = least(level, dot(n, *vertices_[i]));
    last_normal_ = n;
    return last_floor_ = level;
  }

  /// A mean of B's vertices.
  [[nodiscard]] triple<coarse> middle() const {
    if (held_ == 0) return middle_;
    triple<coarse> sum{};
    for (std::size_t i = 0; i < static_cast<std::size_t>(held_); ++i) sum = sum + *vertices_[i];
    return sum * coarse{1.0 / held_};
  }

 private:
  static constexpr int capacity = 128;

  /// Whether the geometry finds the lowest vertex.
  [[nodiscard]] bool reads_source() const {
    return b().hull != nullptr && !from_exact && (held_ == 0 || held_ > climbed_from);
  }

  [[nodiscard]] GRAZE_NOINLINE GRAZE_FLATTEN triple<coarse> lowest_listed(
      const triple<coarse>& n) const {
    if (reads_source()) {
      // Past the rounding of any level, so a climb ends at the true lowest.
      const double slack = extent(n).value * number::power_of_two(power) * 0x1p-40;
      return pair->lowest(n, last_low_, slack) * coarse{number::power_of_two(-power)};
    }
    int best = 0;
    coarse level = dot(n, vertex(0));
    const auto weigh = [&](int i, const triple<coarse>& p) {
      const coarse own = dot(n, p);
      best = own < level ? i : best;
      level = least(level, own);
    };
    for (int i = 1; i < held_; ++i) weigh(i, *vertices_[static_cast<std::size_t>(i)]);
    for (int i = held_; i < b().vertices; ++i) weigh(i, unheld(i));
    return vertex(best);
  }

  [[nodiscard]] GRAZE_NOINLINE triple<coarse> unheld(int i) const {
    const datum wanted{datum::vertex, 1, i};
    if (from_exact) return roughly(pair->exact(wanted), power);
    return pair->rough(wanted) * coarse{number::power_of_two(-power)};
  }

  static coarse bulk(const triple<coarse>& v) { return abs(v.x) + abs(v.y) + abs(v.z); }

  static bool is_sharp(coarse x, double floor) {
    return x > floor * 0x1p50 && x > 0x1p-300 && x < 0x1p300;
  }

  solid& size_solid(int side, const triple<coarse>& sizes) {
    solid& own = sides[static_cast<std::size_t>(side)];
    own.kind = (*pair)[side].kind;
    own.disc = sizes.x;
    own.radius = sizes.y;
    reach = sizes.z.value;
    return own;
  }

  void hold(int i, const triple<coarse>& p) {
    if (i < capacity) vertices_[static_cast<std::size_t>(i)].set(p);
  }

  /// A short edge is read by itself, so that its direction is as good as a long one's.
  template <class Read, class Edge>
  void approximate(const Read& read, const Edge& edge) {
    for (const int side : {0, 1}) {
      solid& own = size_solid(side, read(datum{datum::sizes, side}));
      if (own.kind == form::straight) continue;
      own.ends = {read(datum{datum::vertex, side, 0}), read(datum{datum::vertex, side, 1})};
      const triple<coarse> line = edge(datum{datum::edge, side, 0, 1});
      own.axis = unit(line);
      if (own.kind == form::cone)
        from_exact ? slope_exactly(own, side) : own.set_slope(dot(line, own.axis), own.disc);
    }
    held_ = least(b().vertices, capacity);
    for (int i = 0; i < b().vertices; ++i)
      hold(i, b().kind != form::straight ? sides[1].end(i) : read(datum{datum::vertex, 1, i}));
    for (int k = 0; k < b().directions; ++k) {
      directions_[static_cast<std::size_t>(k)].set(
          unit(edge(datum{datum::edge, 1, 0, direction_id(k)})));
    }
    if (swept_) motion = read(datum{datum::motion});
  }

  GRAZE_NOINLINE void slope_exactly(solid& own, int side) const {
    const exact_vector height = pair->exact({datum::edge, side, 0, 1});
    exact_vector width = pair->exact({datum::sizes, side});
    width.a.y = width.a.z = {};
    const int top = number::larger(magnitude_of(height), magnitude_of(width));
    own.set_slope(dot(roughly(height, top), own.axis), roughly(width, top).x);
  }

  bool take_unit(coarse size, double terms, double floor) {
    if (!(is_sharp(size, floor) && terms < 4 * size)) return false;
    power = top_bit(size.value);
    const coarse factor = number::power_of_two(-power);
    for (solid& own : sides) {
      own.ends = {own.ends[0] * factor, own.ends[1] * factor};
      own.disc = own.disc * factor;
      own.radius = own.radius * factor;
    }
    for (std::size_t i = 0; i < static_cast<std::size_t>(held_); ++i)
      *vertices_[i] = *vertices_[i] * factor;
    reach *= factor.value;
    motion = motion * factor;
    middle_ = middle_ * factor;
    return true;
  }

  bool swept_;
  bool is_thorough_ = false;
  int held_ = 0;
  /// Of a hull whose vertices are not held.
  triple<coarse> middle_{};
  mutable triple<coarse> last_normal_{};
  mutable coarse last_floor_;
  /// Where the next climb starts.
  mutable int last_low_ = 0;
  std::array<unset<triple<coarse>>, 8> directions_;
  std::array<unset<triple<coarse>>, capacity> vertices_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
