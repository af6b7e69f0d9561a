// The sieves of a ball and of a box.
#pragma once

#include <graze/scene/batch/pack.hpp>

#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

/// The square of the distance from a box to a point, given from its centre.
template <std::size_t N>
lanes squared_excess(const pack<N>& offset, const pack<N>& half) {
  const auto excess =
      pack<N>::of([&](std::size_t k) { return upper(size_of(offset[k]) - half[k], lanes{}); });
  return inner(excess, excess);
}

/// Triangles, seen from a point.
template <std::size_t N>
struct corners {
  pack<N> a, b, c;

  template <class T>
  corners(const group<T>& items, const pack<N>& from)
      : a(items.vector(0) - from), b(items.vector(1) - from), c(items.vector(2) - from) {}

  /// How far they lie to one side of the point, in units of the axis.
  [[nodiscard]] lanes gap_along(const pack<N>& axis) const {
    return gap_of({{inner(a, axis), inner(b, axis), inner(c, axis)}});
  }

  /// The same on each coordinate axis.
  [[nodiscard]] pack<N> gaps() const {
    return pack<N>::of([&](std::size_t k) { return gap_of({{a[k], b[k], c[k]}}); });
  }

  static lanes gap_of(const pack<3>& heights) { return upper(lowest(heights), -highest(heights)); }
};

inline constexpr std::uint32_t all_lanes = (1U << lane_count) - 1;

/// About the point of each triangle that is nearest to zero. However far off that is, it is a mean
/// of the corners.
template <std::size_t N>
pack<N> near_point(const corners<N>& t) {
  const lanes one = spread(1);
  const lanes floor = spread(0x1p-100);
  const auto share = [&](lanes part, lanes whole) {
    return lower(upper(part, lanes{}), whole) / (whole + floor);
  };
  const auto on_edge = [&](const pack<N>& from, const pack<N>& to) {
    const pack<N> back = from - to;
    return from - back * share(inner(from, back), inner(back, back));
  };
  const auto nearer = [](const pack<N>& p, const pack<N>& q) {
    const auto first = inner(p, p) < inner(q, q);
    return pack<N>::of([&](std::size_t k) -> lanes { return first ? p[k] : q[k]; });
  };

  // Edges of about unit length keep the fourth powers in range.
  const pack<N> u = t.a - t.b, v = t.a - t.c;
  const lanes scale = one / (total(size_of(u)) + total(size_of(v)) + spread(least_slack));
  const pack<N> p = u * scale, q = v * scale;
  const lanes pp = inner(p, p), pq = inner(p, q), qq = inner(q, q);
  const lanes ap = inner(t.a, p) * scale, aq = inner(t.a, q) * scale;
  const lanes area = upper(pp * qq - pq * pq, lanes{});
  const lanes to_b = share(ap * qq - aq * pq, area);
  const lanes to_c = lower(share(aq * pp - ap * pq, area), one - to_b);
  return nearer(nearer(on_edge(t.a, t.b), on_edge(t.b, t.c)),
                nearer(on_edge(t.c, t.a), t.a - u * to_b - v * to_c));
}

template <std::size_t N>
class ball_sieve {
 public:
  template <class B>
  ball_sieve(const B& shape, const coordinates<N>& origin) {
    imager<N> view{origin};
    const auto center = view.place(rough(shape.center()));
    const double radius = view.length(rough(shape.radius()));
    usable = view.fits();
    if (!usable) return;
    center_ = spread(center);
    radius_ = spread(radius);
    slack_ = spread(view.slack());
  }

  template <class T>
  verdict operator()(const group<T>& items) const {
    const lanes slack = slack_ + items.slack();
    if constexpr (Is<T, ball>) {
      const pack<N> offset = items.center() - center_;
      return by_square(inner(offset, offset), radius_ + items.radius(), slack);
    } else if constexpr (Is<T, aabb>) {
      return by_square(squared_excess(items.center() - center_, items.half()), radius_, slack);
    } else {
      const corners<N> t{items, center_};
      const lanes reach = radius_ + slack;
      const std::uint32_t outside = below(reach, highest(t.gaps()));
      if (outside == all_lanes) return {0, outside};
      // The point proves a hit by lying in the ball, and a miss if its direction parts the two.
      const pack<N> p = near_point(t);
      const pack<N> axis = p * (spread(1) / (highest(size_of(p)) + slack));
      const lanes gap = upper(t.gap_along(axis), lanes{});
      const lanes unit = upper(inner(axis, axis), spread(0.25));
      return {by_square(inner(p, p), radius_, slack).yes,
              outside | below(reach * reach * unit, gap * gap)};
    }
  }

  bool usable = false;

 private:
  pack<N> center_{};
  lanes radius_{};
  lanes slack_{};
};

template <std::size_t N>
class box_sieve {
 public:
  /// Unless the box is the shape itself, and `tight`, it proves only misses.
  box_sieve(const broad::cover<N>& box, bool tight, const coordinates<N>& origin)
      : trusted_(tight ? all_lanes : 0) {
    coordinates<N> low{}, high{};
    for (std::size_t k = 0; k < N; ++k) {
      low[k] = box.low(k);
      high[k] = box.high(k);
    }
    imager<N> view{origin};
    const auto [center, half] = view.between(low, high);
    usable = view.fits();
    if (!usable) return;
    center_ = spread(center);
    half_ = spread(half);
    // The cover's own leeway comes on top.
    slack_ = spread(2 * view.slack());
  }

  template <class T>
  verdict operator()(const group<T>& items) const {
    const verdict found = judge(items, slack_ + items.slack());
    return {found.yes & trusted_, found.no};
  }

  bool usable = false;

 private:
  template <class T>
  [[nodiscard]] verdict judge(const group<T>& items, lanes slack) const {
    if constexpr (Is<T, ball>) {
      return by_square(squared_excess(items.center() - center_, half_), items.radius(), slack);
    } else if constexpr (Is<T, aabb>) {
      return by_gap(highest(size_of(items.center() - center_) - items.half() - half_), slack);
    } else {
      return by_axes({items, center_}, slack);
    }
  }

  /// Separating axes. Any axis proves a miss; a hit needs them all, in a box that has room to
  /// shrink by the slack.
  [[nodiscard]] verdict by_axes(const corners<N>& t, lanes slack) const {
    verdict out = by_gap(highest(t.gaps() - half_), slack);
    if (out.no == all_lanes) return out;
    out.yes &= below(slack, lowest(half_));
    const auto add = [&](lanes gap, lanes margin) {
      const verdict found = by_gap(gap, margin);
      out = {out.yes & found.yes, out.no | found.no};
    };
    const auto length = [&](const pack<N>& edge) {
      return total(size_of(edge)) + spread(least_slack);
    };
    const auto across = [&](const pack<N>& on, const pack<N>& to, const pack<N>& off) {
      const pack<N> edge = to - on;
      const lanes margin = slack * length(edge);
      GRAZE_UNROLL
      for (std::size_t i = 0; i < (N == 2 ? 1 : N); ++i) {
        const std::size_t j = (i + 1) % N;
        const lanes p = on[i] * edge[j] - on[j] * edge[i];
        const lanes q = off[i] * edge[j] - off[j] * edge[i];
        add(upper(lower(p, q), -upper(p, q)) -
                (half_[i] * size_of(edge[j]) + half_[j] * size_of(edge[i])),
            margin);
      }
    };
    across(t.a, t.b, t.c);
    across(t.b, t.c, t.a);
    across(t.c, t.a, t.b);
    if constexpr (N == 3) {
      const pack<N> u = t.b - t.a, v = t.c - t.a;
      const pack<N> normal = outer(u, v);
      add(size_of(inner(normal, t.a)) - inner(size_of(normal), half_),
          slack * length(u) * length(v));
    }
    // Edges along the axes leave some of those in doubt, but a corner inside settles it.
    const auto depth = [&](const pack<N>& p) { return highest(size_of(p) - half_); };
    out.yes |= below(lowest(pack<3>{{depth(t.a), depth(t.b), depth(t.c)}}), -slack);
    return out;
  }

  pack<N> center_{};
  pack<N> half_{};
  lanes slack_{};
  std::uint32_t trusted_;
};

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
