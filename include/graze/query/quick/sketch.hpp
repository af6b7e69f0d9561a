// A pair of cores in doubles, as the set of differences b - a.
#pragma once

#include <graze/query/convex/extreme.hpp>
#include <graze/query/convex/pair.hpp>
#include <graze/query/quick/placement.hpp>
#include <graze/query/quick/vertex_table.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

/// A vertex of b less one of a.
template <std::size_t N>
struct corner {
  column<coarse, N> at;
  std::array<int, 2> ids;
};

/// One core. A box is held by two corners, a short list whole, and a long one is read as needed.
template <Scalar S, Dimension D>
class outline {
  static constexpr std::size_t N = D::size;
  static constexpr int most_held = vertex_table<N>::capacity;

 public:
  using point = column<coarse, N>;

  placement<coarse, S, D> frame;
  /// No vertex that has been read is larger.
  double size = 0;

  GRAZE_WHOLE outline(const core<S, D>& shape, const vec<S, D>& origin)
      : frame({}, shape, origin), count_(shape.vertex_count), is_box_(shape.kind == layout::box) {
    if (is_box_ || is_long()) {
      held_.set(0, read(0));
      held_.set(1, read(is_box_ ? count_ - 1 : count_ / 2));
      if (is_box_) size = length_bound(held_[0]) + length_bound(held_[1]);
      return;
    }
    const auto count = static_cast<std::size_t>(count_);
    if (shape.list != nullptr && shape.shift == nullptr && shape.frame_count > 0) {
      for (std::size_t i = 0; i < count; ++i) {
        held_.set(i, noted(number::per_axis<N>(reader<coarse, S>{}, shape.list[i])));
      }
    } else {
      for (std::size_t i = 0; i < count; ++i) held_.set(i, read(static_cast<int>(i)));
    }
    if (count > 3) held_.pad(count);
  }

  [[nodiscard]] bool is_box() const { return is_box_; }
  [[nodiscard]] bool is_long() const { return count_ > most_held; }

  [[nodiscard]] point local(int i) {
    if (is_box_) {
      point out;
      GRAZE_UNROLL
      for (std::size_t k = 0; k < N; ++k) out[k] = held_[static_cast<std::size_t>(i >> k & 1)][k];
      return out;
    }
    return is_long() ? read_far(i) : held_[static_cast<std::size_t>(i)];
  }

  [[nodiscard]] point world(int i) { return frame.lead + frame.turned(local(i)); }

  /// Vertex i, or the first if there is no such. The next walk starts from it.
  int start_at(int i) { return cursor_ = i >= 0 && i < count_ ? i : 0; }

  /// Somewhere near the middle.
  [[nodiscard]] point middle() const {
    const auto other = static_cast<std::size_t>(is_box_ || is_long() ? 1 : count_ - 1);
    return frame.lead + frame.turned((held_[0] + held_[other]) * coarse{0.5});
  }

  /// The vertex that is least along n. In a long list it may be one that only seems so.
  [[nodiscard]] int lowest(const point& n) {
    if (count_ == 1) return 0;
    const point along = frame.turned_back(n);
    if (is_long()) return walk(along);
    int best = 0;
    if (is_box_) {
      GRAZE_UNROLL
      for (std::size_t k = 0; k < N; ++k) {
        best |= static_cast<int>(along[k] * (held_[1][k] - held_[0][k]) < 0) << k;
      }
      return best;
    }
    if (count_ > 3) {
      return static_cast<int>(
          held_.lowest(along, static_cast<std::size_t>(count_), size * length_bound(along)));
    }
    double least = dot(along, held_[0]).value;
    for (int i = 1; i < count_; ++i) {
      const double level = dot(along, held_[static_cast<std::size_t>(i)]).value;
      best = level < least ? i : best;
      least = level < least ? level : least;
    }
    return best;
  }

  /// Whether no vertex is lower along n than the last `lowest`, but for the sketch's errors.
  [[nodiscard]] bool is_sure_of(const point& n) { return !is_long() || is_in_pit(n); }

  /// `holds(k)` for enough vertices k that, if none is below vertex i, none of the core's is.
  template <class Holds>
  [[nodiscard]] bool all_around(int i, const Holds& holds) const {
    bool all = true;
    if (is_box_ || is_long()) {
      for_each_neighbour(frame.shape(), i, [&](int k) { all = all && holds(k); });
    } else {
      for (int k = 0; all && k < count_; ++k) all = k == i || holds(k);
    }
    return all;
  }

 private:
  point noted(const point& p) {
    size = length_bound(p) > size ? length_bound(p) : size;
    return p;
  }

  point read(int i) { return noted(frame.local(i)); }

  GRAZE_WHOLE point read_far(int i) { return read(i); }

  GRAZE_WHOLE int walk(const point& along) {
    const core<S, D>& shape = frame.shape();
    const vec<S, D> zero = frame.zero();
    const auto level_of = [&](const vec<S, D>& p) {
      return dot(along, number::per_axis<N>(reader<coarse, S>{}, zero, p));
    };
    if (shape.kind != layout::hull || shape.list == nullptr || shape.shift != nullptr) {
      return cursor_ = walk_anywhere([&](int i) { return level_of(shape.vertex(i)); });
    }
    coarse least = level_of(shape.list[cursor_]);
    for (int from = -1, left = count_; from != cursor_ && left > 0; --left) {
      const auto at = static_cast<std::size_t>(from = cursor_);
      for (auto k = shape.links.first_neighbour[at]; k < shape.links.first_neighbour[at + 1]; ++k) {
        const coarse level = level_of(shape.list[shape.links.neighbours[k]]);
        cursor_ = level < least ? static_cast<int>(shape.links.neighbours[k]) : cursor_;
        least = level < least ? level : least;
      }
    }
    return cursor_;
  }

  template <class Level>
  [[nodiscard]] GRAZE_NOINLINE int walk_anywhere(const Level& level) const {
    return extreme_vertex(frame.shape(), cursor_,
                          [&](int i, int j) { return sign_of(level(i) - level(j)); });
  }

  GRAZE_NOINLINE bool is_in_pit(const point& n) {
    const point along = frame.turned_back(n);
    const point base = local(cursor_);
    return all_around(cursor_, [&](int k) {
      const point step = local(k) - base;
      return dot(along, step) > 4 * rough_error * size * length_bound(along);
    });
  }

  vertex_table<N> held_;
  int count_;
  bool is_box_;
  int cursor_ = 0;
};

template <Scalar S, Dimension D>
constexpr bool is_readable(const core_pair<S, D>& cores) {
  return is_readable(*cores.a) && is_readable(*cores.b) && !cores.drawn_out && !cores.inside_out &&
         !cores.exact_only;
}

template <Scalar S, Dimension D>
class sketch {
 public:
  static constexpr std::size_t axes = D::size;
  using point = column<coarse, axes>;

  std::array<outline<S, D>, 2> sides;
  /// Both radii.
  double reach;
  simplex_cache* warm;

  explicit sketch(const core_pair<S, D>& cores)
      : sides{{{*cores.a, cores.a->origin()}, {*cores.b, cores.a->origin()}}},
        reach((sides[0].frame.radius() + sides[1].frame.radius()).value),
        warm(cores.warm),
        apart_(sides[0].frame.is_faint || sides[1].frame.is_faint
                   ? number::largest_double
                   : length_bound(sides[1].frame.lead) + reach) {}

  [[nodiscard]] outline<S, D>& operator[](int side) { return sides[side == 0 ? 0 : 1]; }

  /// No edge, difference or radius that has been read is longer, with `a` moved by up to `extra`.
  [[nodiscard]] double span(double extra = 0) const {
    return checked_span(2 * (sides[0].size + sides[1].size) + apart_ + extra);
  }

  /// The difference that is least along n.
  [[nodiscard]] GRAZE_WHOLE corner<axes> lowest(const point& n) {
    const int i = sides[0].lowest(-n);
    const int j = sides[1].lowest(n);
    return {sides[1].world(j) - sides[0].world(i), {i, j}};
  }

  /// The vertices may be those of other shapes.
  std::array<int, 2> start_at(const std::array<int, 2>& ids) {
    return {sides[0].start_at(ids[0]), sides[1].start_at(ids[1])};
  }

  [[nodiscard]] corner<axes> corner_at(const std::array<int, 2>& ids) {
    const auto [i, j] = start_at(ids);
    return {sides[1].world(j) - sides[0].world(i), {i, j}};
  }

  [[nodiscard]] bool is_sure_of(const point& n) {
    return sides[0].is_sure_of(-n) && sides[1].is_sure_of(n);
  }

  [[nodiscard]] point middle() const { return sides[1].middle() - sides[0].middle(); }

 private:
  double apart_;
};

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
