// A point where two shapes meet once they have been parted along a normal.
//
// Where many do, it is the one nearest to the centre of a cap that lies flat, A's before B's; or
// else nearest to the middle of the line along A's side.
#pragma once

#include <graze/query/curved/deepest.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The part of a shape that lies furthest along a normal.
template <class T>
struct face_of {
  using V = triple<T>;
  enum kinds : unsigned char { vertex, point, disc, line, polygon };

  kinds kind = point;
  /// A line's ends; a disc's centre is `from`.
  V from{};
  V to{};

  face_of() = default;

  /// `guess` is the feature of a straight B that gave the normal.
  face_of(const view<T>& seen, int side, const V& n, const feature& guess = {}) {
    const solid<T>& own = seen[side];
    if (own.kind == form::straight) {
      read_straight(seen, -n, guess);
      return;
    }
    const V outward = radial(n, own.axis);
    const T along = dot(n, own.axis);
    const bool pointed = own.kind == form::cone;
    if (seen.is_noise(outward)) {
      kind = pointed && sign_of(along) > 0 ? vertex : disc;
      from = own.end(sign_of(along) > 0 ? 1 : 0);
      return;
    }
    const V w = unit(outward);
    const int upward = seen.sign(along * own.run - dot(n, w) * own.rise);
    kind = upward == 0 ? line : upward > 0 && pointed ? vertex : point;
    const V rim = w * own.disc;
    const auto at_end = [&](int i) { return i == 1 && pointed ? own.ends[1] : own.end(i) + rim; };
    from = at_end(upward > 0 ? 1 : 0);
    if (kind == line) to = at_end(1);
  }

 private:
  void read_straight(const view<T>& seen, const V& n, const feature& guess) {
    std::array<int, 2> low{};
    std::size_t count = 0;
    const auto note = [&](int i) {
      if (count < low.size()) low[count] = i;
      ++count;
    };
    seen.for_each_low_index(n, note);
    const bool is_guessed =
        count == 2 && guess.kind == feature::edge && low == std::array{guess.j, guess.i};
    if (count > 1 && !is_guessed) {
      const T floor = seen.floor(n);
      count = 0;
      seen.for_each_low(n, [&](int i, const T& level) {
        if (seen.is_noise(level - floor)) note(i);
      });
    }
    from = seen.vertex(1, low[0]);
    kind = count == 1 ? vertex : count == 2 ? line : polygon;
    if (kind == line) to = seen.vertex(1, low[1]);
    for (int k = 0; k < seen.approx->b().directions; ++k) {
      if (seen.is_noise(dot(n, seen.edge(0, direction_id(k))))) kind = polygon;
    }
  }
};

/// from + s·step, for s from 0 to 1, or without end.
template <class T>
struct stroke {
  triple<T> from;
  triple<T> step;
  bool endless = false;

  [[nodiscard]] triple<T> at(const T& s) const {
    return from + step * (sign_of(s) < 0 ? T{} : endless ? s : least(s, T{1}));
  }

  [[nodiscard]] triple<T> nearest(const triple<T>& p) const {
    const T size = dot(step, step);
    return sign_of(size) > 0 ? at(dot(p - from, step) / size) : from;
  }
};

/// `visit(i, j, stroke)` for each edge of a straight B that lies lowest along n, or at `level`.
template <class T, class Visit>
void for_each_level_edge(const view<T>& seen, const triple<T>& n, const T& level,
                         const Visit& visit) {
  const triple<coarse> rough = roughly(n);
  const coarse limit = to_double(level) + approximation_margin + to_double(seen.noise);
  const auto may_lie = [&](int i) { return i < 0 || dot(rough, seen.approx->vertex(i)) < limit; };
  static_cast<void>(seen.approx->pair->any_edge(
      [&](int i, int j) {
        const stroke<T> edge{seen.vertex(1, i), seen.edge(i, j), j < 0};
        if (seen.is_noise(dot(n, edge.from) - level) && seen.is_noise(dot(n, edge.step)))
          visit(i, j, edge);
        return false;
      },
      may_lie));
}

template <class T>
class witness_finder {
  using V = triple<T>;
  using face = face_of<T>;

 public:
  witness_finder(const view<T>& seen, const way<T>& out)
      : view_(&seen), n_(out.normal), a_(seen, 0, n_) {
    const V back = n_ * out.overlap;
    a_.from = a_.from - back;
    if (a_.kind == face::line) a_.to = a_.to - back;
    // A's one point is the answer. A vertex of B is the same point, and known better.
    if (a_.kind > face::point || (a_.kind == face::point && out.by.kind <= feature::vertex))
      b_ = face{seen, 1, -n_, out.by};
  }

  /// On B without its radius.
  [[nodiscard]] GRAZE_NOINLINE V find() const {
    if (b_.kind <= face::point && b_.kind < a_.kind) return b_.from;
    if (a_.kind <= face::point) return a_.from;
    if (a_.kind == face::disc) return nearest_on_b(a_.from);
    const stroke<T> line{a_.from, a_.to - a_.from};
    if (b_.kind == face::disc) return line.nearest(b_.from);

    V middle = line.at(0.5);
    if (b_.kind == face::line) {
      const stroke<T> edge{b_.from, b_.to - b_.from};
      // Lines that clearly cross have only that point.
      if (extent(cross(roughly(line.step), roughly(edge.step))) > shaky_below)
        return nearest_to_line(edge, line, middle);
    }
    V best = nearest_on_b(middle);
    if (view_->is_noise(best - middle)) return middle;
    T miss = extent(best - line.nearest(best));
    for_each_edge([&](const stroke<T>& edge) {
      const V p = nearest_to_line(edge, line, middle);
      const T gap = extent(p - line.nearest(p));
      const int order = view_->sign(gap - miss);
      if (order > 0 ||
          (order == 0 && !(length_squared(p - middle) < length_squared(best - middle))))
        return;
      best = p;
      miss = gap;
    });
    return best;
  }

 private:
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    if (b_.kind == face::line) return visit(stroke<T>{b_.from, b_.to - b_.from});
    for_each_level_edge(*view_, n_, dot(n_, b_.from),
                        [&](int, int, const stroke<T>& edge) { visit(edge); });
  }

  [[nodiscard]] V nearest_to_line(const stroke<T>& edge, const stroke<T>& line,
                                  const V& middle) const {
    const V aside = unit(cross(n_, line.step));
    const T closing = dot(aside, edge.step);
    if (view_->is_noise(closing)) return edge.nearest(middle);
    return edge.at(dot(aside, middle - edge.from) / closing);
  }

  /// For a p in the plane of B's face.
  [[nodiscard]] V nearest_on_b(const V& p) const {
    if (b_.kind == face::disc) {
      const V outward = p - b_.from;
      const T& radius = (*view_)[1].disc;
      return length_squared(outward) > square(radius) ? b_.from + unit(outward) * radius : p;
    }
    std::optional<V> best;
    for_each_edge([&](const stroke<T>& edge) {
      const V found = edge.nearest(p);
      if (!best || length_squared(found - p) < length_squared(*best - p)) best = found;
    });
    if (!best || view_->is_noise(p - *best)) return p;
    // If p lies within the outline, some of it reaches past the nearest edge toward p.
    const V toward = unit(p - *best);
    const T clear = most(view_->noise, shifted(extent(p - *best), -1));
    bool inside = false;
    for_each_edge([&](const stroke<T>& edge) {
      const T first = dot(toward, edge.from - *best);
      const T gain = dot(toward, edge.step);
      inside = inside || most(first, first + gain) > clear || (edge.endless && gain > view_->noise);
    });
    return inside ? p : *best;
  }

  const view<T>* view_;
  V n_;
  /// Both lie in the plane of B's.
  face a_;
  face b_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
