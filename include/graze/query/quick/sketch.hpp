// A pair of cores in doubles, as the set of differences b - a.
//
// Everything in this folder is a filter. A search in doubles proposes an answer, and it is given
// only if bounds on the errors prove it. Else the exact search runs, so no limit here decides.
#pragma once

#include <graze/query/quick/placement.hpp>
#include <graze/query/quick/short_list.hpp>
#include <graze/query/search/extreme.hpp>
#include <graze/query/search/pair.hpp>

#include <array>
#include <cstddef>

namespace graze::detail::quick {

/// Between these no product overflows, and what underflows or is flushed is lost in the errors.
inline constexpr double least_span = 0x1p-28;
inline constexpr double greatest_span = 0x1p120;

/// No less than its length.
template <std::size_t N>
double size_of(const column<coarse, N>& v) {
  const coarse sum = abs(v.x) + abs(v.y);
  return N == 2 ? sum.value : (sum + abs(v[N - 1])).value;
}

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
  static constexpr int most_held = 32;

 public:
  using point = column<coarse, N>;

  placement<coarse, S, D> frame;
  /// No vertex that has been read is larger.
  double size = 0;

  GRAZE_WHOLE outline(const core<S, D>& shape, const vec<S, D>& origin)
      : frame({}, shape, origin), count_(shape.vertex_count), is_box_(shape.kind == layout::box) {
    if (is_box_ || is_long()) {
      held_.push(read(0));
      held_.push(read(is_box_ ? count_ - 1 : count_ / 2));
      if (is_box_) size = size_of(held_[0]) + size_of(held_[1]);
    } else {
      for (int i = 0; i < count_; ++i) held_.push(read(i));
    }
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

  /// Somewhere near the middle.
  [[nodiscard]] point middle() const {
    return frame.lead + frame.turned((held_[0] + held_[held_.size() / 2]) * coarse{0.5});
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
  point read(int i) {
    const point p = frame.local(i);
    size = size_of(p) > size ? size_of(p) : size;
    return p;
  }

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
      return dot(along, step) > 4 * rough_error * size * size_of(along);
    });
  }

  short_list<point, most_held> held_;
  int count_;
  bool is_box_;
  int cursor_ = 0;
};

template <Scalar S, Dimension D>
constexpr bool is_readable(const core_pair<S, D>& cores) {
  return is_readable(*cores.a) && is_readable(*cores.b) && !cores.drawn_out && !cores.inside_out;
}

template <Scalar S, Dimension D>
class sketch {
 public:
  static constexpr std::size_t axes = D::size;
  using point = column<coarse, axes>;

  std::array<outline<S, D>, 2> sides;
  /// Both radii.
  double reach;

  explicit sketch(const core_pair<S, D>& cores)
      : sides{{{*cores.a, cores.a->origin()}, {*cores.b, cores.a->origin()}}},
        reach((sides[0].frame.radius() + sides[1].frame.radius()).value),
        apart_(sides[0].frame.is_faint || sides[1].frame.is_faint
                   ? number::largest_double
                   : size_of(sides[1].frame.lead) + reach) {}

  [[nodiscard]] outline<S, D>& operator[](int side) { return sides[side == 0 ? 0 : 1]; }

  /// No edge, difference or radius that has been read is longer, with `a` moved by up to `extra`.
  /// Outside the limits above it is infinite, and proves nothing.
  [[nodiscard]] double span(double extra = 0) const {
    const double sum = 2 * (sides[0].size + sides[1].size) + apart_ + extra;
    return sum > least_span && sum < greatest_span ? sum : number::infinite_double;
  }

  /// The difference that is least along n.
  [[nodiscard]] GRAZE_WHOLE corner<axes> lowest(const point& n) {
    const int i = sides[0].lowest(-n);
    const int j = sides[1].lowest(n);
    return {sides[1].world(j) - sides[0].world(i), {i, j}};
  }

  [[nodiscard]] bool is_sure_of(const point& n) {
    return sides[0].is_sure_of(-n) && sides[1].is_sure_of(n);
  }

  [[nodiscard]] point middle() const { return sides[1].middle() - sides[0].middle(); }

 private:
  double apart_;
};

}  // namespace graze::detail::quick
