// A vertex, edge or facet of the set of differences, and the proof that it is the nearest one.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/query/quick/sketch.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

/// A vertex of each core, and `rank` more, to which spokes run from those. A box's two spokes span
/// a whole face; any other core's span a triangle.
template <std::size_t N>
struct feature {
  std::array<int, 2> base{};
  std::array<member, N - 1> spokes{};
  std::size_t rank = 0;

  [[nodiscard]] int base_of(int side) const { return base[side == 0 ? 0 : 1]; }
  [[nodiscard]] bool is_facet() const { return rank == N - 1; }
  /// Whether that core alone makes it a facet.
  [[nodiscard]] bool is_facet_of(int side) const {
    return is_facet() && spokes[0].side == side && spokes[N - 2].side == side;
  }

  [[nodiscard]] bool has(const member& m) const {
    return m.id == base_of(m.side) || (rank > 0 && spokes[0] == m) ||
           (rank > 1 && spokes[N - 2] == m);
  }

  [[nodiscard]] simplex_pair members() const {
    simplex_pair out{{{{0, base[0]}, {1, base[1]}}}};
    for (std::size_t k = 0; k < rank; ++k) out = out.with(spokes[k]);
    return out;
  }
};

/// What `count` corners span. Empty if that takes too many spokes, as for parallel edges.
template <Scalar S, Dimension D, class Corner>
std::optional<feature<D::size>> feature_of(sketch<S, D>& pair, std::size_t count,
                                           const Corner& corner_at) {
  feature<D::size> out{corner_at(0).ids};
  bool fits = true;
  const auto include = [&](const member& m) {
    if (out.has(m)) return;
    fits = fits && !out.is_facet();
    if (fits) out.spokes[out.rank++] = m;
  };
  for (std::size_t k = 1; k < count; ++k) {
    for (const int side : {0, 1}) {
      const int base = out.base_of(side);
      const int id = corner_at(k).ids[static_cast<std::size_t>(side)];
      if (!pair[side].is_box()) include({side, id});
      for (int rest = base ^ id; pair[side].is_box() && rest != 0; rest &= rest - 1) {
        include({side, base ^ (rest & -rest)});
      }
    }
  }
  return fits ? std::optional{out} : std::nullopt;
}

/// The point of a feature's line or plane that is nearest to a target.
template <class T, std::size_t N>
struct foot {
  /// How far along each spoke.
  std::array<T, N - 1> weights{};
  /// Of unit length, from `a` toward `b`.
  column<T, N> normal{};
  /// Along the normal, leaving the radii aside.
  T gap{};
  /// The square of the spokes' length or area.
  T breadth{};
};

/// A feature's place.
template <class T, std::size_t N>
struct flat {
  using point = column<T, N>;

  const feature<N>* face;
  /// In their cores' own frames.
  std::array<point, 2> bases;
  std::array<point, N - 1> edges{};
  /// In the set of differences.
  point start;
  std::array<point, N - 1> spokes{};

  /// `local(side, i)` is a vertex in its core's own frame.
  template <class Frame, class Local>
  flat(const feature<N>& f, const Frame& a, const Frame& b, const Local& local)
      : face(&f),
        bases{local(0, f.base[0]), local(1, f.base[1])},
        start(b.lead + b.turned(bases[1]) - a.turned(bases[0])) {
    for (std::size_t k = 0; k < f.rank; ++k) {
      const auto [side, id] = f.spokes[k];
      edges[k] = local(side, id) - bases[side == 0 ? 0 : 1];
      spokes[k] = negated_if(side == 0, (side == 0 ? a : b).turned(edges[k]));
    }
  }

  /// A facet's normal is the one on the side of `hint`.
  [[nodiscard]] GRAZE_WHOLE foot<T, N> foot_of(const point& target,
                                               const column<coarse, N>& hint) const {
    const point p = start - target;
    foot<T, N> out{.normal = p, .breadth = T{number::one{}}};
    if (face->rank == 1) {
      out.breadth = dot(spokes[0], spokes[0]);
      out.weights[0] = -dot(p, spokes[0]) / out.breadth;
      if constexpr (N == 2) {
        out.normal = perpendicular(spokes[0]);
      } else {
        out.normal = p + spokes[0] * out.weights[0];
      }
    }
    if constexpr (N == 3) {
      if (face->rank == 2) {
        out.normal = cross(spokes[0], spokes[1]);
        out.breadth = dot(out.normal, out.normal);
        const point aside = cross(out.normal, p);
        out.weights = {-dot(spokes[1], aside) / out.breadth, dot(spokes[0], aside) / out.breadth};
      }
    }
    const bool flip = face->is_facet() && dot(coarsely(out.normal), hint) < 0;
    // A normal that is mostly error must not make a gap out of a step along the spoke.
    const point across = face->is_facet() ? p : out.normal;
    out.normal = normalized(negated_if(flip, out.normal));
    out.gap = dot(out.normal, across);
    return out;
  }

  /// One core's share of a foot, in its own frame.
  [[nodiscard]] point place_on(int side, const foot<T, N>& at) const {
    point out = bases[side == 0 ? 0 : 1];
    for (std::size_t k = 0; k < face->rank; ++k) {
      if (face->spokes[k].side == side) out = out + edges[k] * at.weights[k];
    }
    return out;
  }
};

template <Scalar S, Dimension D>
GRAZE_WHOLE flat<coarse, D::size> flat_of(sketch<S, D>& pair, const feature<D::size>& face) {
  return {face, pair[0].frame, pair[1].frame, [&](int side, int i) { return pair[side].local(i); }};
}

/// The most by which the numbers of a foot are off, for weights of up to 2.
struct doubts {
  double weight;
  double normal;
  /// Of the gap, or of how far one vertex is above another.
  double level;
  /// Of a witness, with its radius.
  double place;
};

/// How much a feature magnifies errors. An error in a point turns the spokes by its ratio to their
/// width, and a turn moves a foot by as much of the span.
class leverage {
 public:
  leverage() = default;

  template <std::size_t N>
  leverage(const flat<coarse, N>& plane, const foot<coarse, N>& at, double span) : span_(span) {
    const std::size_t rank = plane.face->rank;
    // The last term covers the errors of `fine` products, which do not shrink with the spokes.
    extent_ = length_bound(plane.spokes[0]) + (rank == 2 ? length_bound(plane.spokes.back()) : 0) +
              span / 64;
    per_width_ = rank == 0 ? 0 : (rank == 2 ? extent_ : 1) / sqrt(at.breadth).value;
    per_gap_ = plane.face->is_facet() ? 0 : 1 / abs(at.gap).value;
  }

  /// Where each point is off by `error` of the span, and the target by `drift` more.
  [[nodiscard]] doubts given(double error, double drift = 0) const {
    const double tilt = span_ * per_width_;
    const double slide = 16 * error * span_ * (1 + tilt) + 2 * drift;
    const double weight = 2 * slide * per_width_;
    const double normal = 8 * error * tilt + slide * per_gap_;
    // These are bounds of the first order, so they must be small.
    const double level =
        weight + normal < 0x1p-8 ? span_ * (normal + 4 * error) : number::infinite_double;
    return {weight, normal, level, level + extent_ * weight};
  }

  [[nodiscard]] double span() const { return span_; }

 private:
  double span_ = 0;
  double extent_ = 0;
  double per_width_ = 0;
  double per_gap_ = 0;
};

/// Whether vertex i lies exactly in the plane of the feature's own vertices.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool is_flush(const outline<S, D>& own, const feature<D::size>& face, int side,
                             int i) {
  const core<S, D>& shape = own.frame.shape();
  // A repeated point of a loop could hide the next one.
  if (!face.is_facet_of(side) || (own.is_long() && shape.kind != layout::hull)) return false;
  const auto base = shape.vertex(face.base_of(side));
  const auto first = shape.vertex(face.spokes[0].id);
  if constexpr (D::size == 2) {
    return orientation(base, first, shape.vertex(i)) == 0;
  } else {
    return orientation(base, first, shape.vertex(face.spokes[1].id), shape.vertex(i)) == 0;
  }
}

/// Whether the differences lie above the feature, and each point of it is one pair of witnesses.
template <Scalar S, Dimension D>
GRAZE_WHOLE bool surely_supports(sketch<S, D>& pair, const flat<coarse, D::size>& plane,
                                 const column<coarse, D::size>& normal, double error) {
  const feature<D::size>& face = *plane.face;
  const double span = pair.span();
  for (const int side : {0, 1}) {
    outline<S, D>& own = pair[side];
    const auto along = own.frame.turned_back(negated_if(side == 0, normal));
    const coarse bar = dot(along, plane.bases[side == 0 ? 0 : 1]) + 2 * error;
    const auto is_above = [&](int i) {
      return dot(along, own.local(i)) > bar || face.has({side, i}) || is_flush(own, face, side, i);
    };
    if (!own.all_around(face.base_of(side), is_above)) return false;
  }
  // A long list's vertices may be larger than the bound took them for.
  return pair.span() < 2 * span;
}

/// Whether the foot is inside the feature, and not on its border.
template <Scalar S, Dimension D>
bool surely_inside(sketch<S, D>& pair, const feature<D::size>& face,
                   const foot<coarse, D::size>& at, double error) {
  for (std::size_t k = 0; k < face.rank; ++k) {
    if (!(at.weights[k] > error && at.weights[k] < 1 - error)) return false;
  }
  if constexpr (D::size == 3) {
    const int side = face.spokes[0].side;
    if (face.is_facet_of(side) && !pair[side].is_box())
      return at.weights[0] + at.weights[1] < 1 - 2 * error;
  }
  return true;
}

/// A feature that is proved to hold the only pair of witnesses.
template <std::size_t N>
struct finding {
  feature<N> face;
  column<coarse, N> normal;
  double gap = 0;
  /// Of the gap.
  double error = 0;
  leverage lever;
};

/// For a facet that has zero on its inner side. If it is the nearest, the foot lies in it, though
/// perhaps not in the part that the feature spans.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<finding<D::size>> facet_within(sketch<S, D>& pair,
                                                            const feature<D::size>& face,
                                                            const column<coarse, D::size>& inward) {
  const auto plane = flat_of(pair, face);
  const auto at = plane.foot_of({}, inward);
  const leverage lever{plane, at, pair.span()};
  const double error = lever.given(rough_error).level;
  const bool proved = at.gap < -error && abs(at.weights[0]) < 2 && abs(at.weights.back()) < 2 &&
                      surely_supports(pair, plane, at.normal, error);
  if (!proved) return std::nullopt;
  return finding<D::size>{face, at.normal, at.gap.value, error, lever};
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
