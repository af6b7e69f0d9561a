// Which of A's features can hold the least overlap together with a vertex or an edge of B. Each
// test is a proof from the approximation, with a wide margin, and spares a search round a rim.
#pragma once

#include <graze/query/curved/shortlist.hpp>

namespace GRAZE_PER_TARGET::detail::curved {

/// A set of a cylinder's or cone's features, less its caps.
class partners {
 public:
  constexpr partners() = default;
  /// `first` and `second` are the rim or apex at each end.
  constexpr partners(bool side, bool first, bool second)
      : bits_(unsigned{first} | unsigned{second} << 1U | unsigned{side} << 2U) {}

  static constexpr partners all() { return {true, true, true}; }

  /// Those that lead the shape along some unit normal whose part along the axis is in that range.
  static partners leading(const solid& own, coarse low, coarse high) {
    const bool below = low < own.rise + 0x1p-10;
    const bool above = high > own.rise - 0x1p-10;
    return {below && above, below, above};
  }

  [[nodiscard]] bool has(const feature& f) const {
    return (bits_ & (f.kind == feature::side ? 4U : f.i == 0 ? 1U : 2U)) != 0;
  }

  friend partners operator|(partners a, partners b) { return a.bits_ |= b.bits_, a; }

 private:
  unsigned bits_ = 0;
};

/// The least overlap is at most `ceiling`, and at least -`gap`. A rim or apex holds it with a
/// vertex only if they do not penetrate, and then it is their distance.
inline partners partners_of(const solid& a, const triple<coarse>& vertex, coarse ceiling,
                            coarse gap) {
  const triple<coarse> offset = vertex - a.ends[0];
  const coarse height = dot(offset, a.axis);
  const coarse past_end = dot(vertex - a.ends[1], a.axis);
  const coarse aside = length(cross(offset, a.axis));
  const coarse outward = aside - a.disc;
  const coarse past_side = outward * a.run + height * a.rise;
  return {past_side < gap && -past_side < ceiling, square(height) + square(outward) < square(gap),
          square(past_end) + square(a.kind == form::cone ? aside : outward) < square(gap)};
}

/// The normals of an edge form an arc, along which the overlap is the support function of A less a
/// point of the edge. A's supports at a stretch's ends bound both that and its slope. The least
/// overlap is not within a stretch where it is too great, nor where it only rises or only falls.
class arc {
  using V = triple<coarse>;

 public:
  /// From vertex i of a bounded B to vertex j. Margins grow with `scale`.
  GRAZE_NOINLINE GRAZE_FLATTEN static partners partners_of(const approximate_pair& approx,
                                                           const solid& a, int i, int j,
                                                           coarse ceiling, coarse scale) {
    const V from = approx.vertex(i);
    const V line = approx.vertex(j) - from;
    const coarse size = dot(line, line);
    if (size < shaky_below * shaky_below) return partners::all();
    // The normals of the outermost neighbours' planes. Any two would give a wider arc.
    V start, end;
    bool is_bounded = false;
    approx.pair->for_each_neighbour(i, [&](int k) {
      if (k == j) return;
      const V spoke = approx.vertex(k) - from;
      const V across = cross(line, spoke);
      if (!(dot(across, across) > (size + dot(spoke, spoke)) * (shaky_below * shaky_below))) return;
      if (!is_bounded || dot(start, spoke) < 0) start = -across;
      if (!is_bounded || dot(end, spoke) < 0) end = across;
      is_bounded = true;
    });
    if (!is_bounded) return partners::all();
    const arc whole{a, from, unit(line), most(ceiling, coarse{}) + scale * 0x1p-12, scale * 0x1p-8};
    return whole.between(unit(start), unit(end));
  }

 private:
  struct sample {
    V normal;
    /// A's support, less the edge's point.
    V point;
  };

  arc(const solid& a, const V& from, const V& axis, coarse ceiling, coarse steep)
      : a_(&a), from_(from), axis_(axis), ceiling_(ceiling), steep_(steep) {}

  /// For an n that is not short.
  [[nodiscard]] sample at(const V& n) const { return {unit(n), a_->support(n) - from_}; }

  /// Counter-clockwise round the axis.
  [[nodiscard]] partners between(const V& start, const V& end) const {
    const coarse sine = dot(cross(start, end), axis_);
    if (sine < -direction_margin) return partners::all();
    if (sine > shaky_below) {
      const V point = a_->toward(start + end) - from_;
      if (least(dot(start, point), dot(end, point)) > ceiling_) return {};
    }
    // A little wider, so that a minimum next to an end lies well within.
    const V first = start - cross(axis_, start) * coarse{0x1p-10};
    const V last = end + cross(axis_, end) * coarse{0x1p-10};
    // On a flat edge, rounding may have swapped inside and outside.
    if (sine < shaky_below && dot(start, end) > 0)
      return within(at(first), at(last), 0) | within(at(-first), at(-last), 0);
    const sample middle = at(start + end + cross(axis_, start - end));
    return within(at(first), middle, 2) | within(middle, at(last), 2);
  }

  [[nodiscard]] GRAZE_NOINLINE GRAZE_FLATTEN partners within(const sample& p, const sample& q,
                                                             int splits) const {
    const coarse cosine = dot(p.normal, q.normal);
    if (cosine > 0 && (is_too_great(p, q) || is_monotonic(p, q))) return {};
    if (splits > 0) {
      const sample middle = at(p.normal + q.normal);
      return within(p, middle, splits - 1) | within(middle, q, splits - 1);
    }
    // The arc bulges past its chord by less than this factor.
    const coarse bulge = 2 / (1 + cosine);
    const coarse low = least(dot(p.normal, a_->axis), dot(q.normal, a_->axis));
    const coarse high = most(dot(p.normal, a_->axis), dot(q.normal, a_->axis));
    return partners::leading(*a_, least(low, low * bulge), most(high, high * bulge));
  }

  /// Whether some point between the supports is past the ceiling along both normals.
  [[nodiscard]] bool is_too_great(const sample& p, const sample& q) const {
    const auto spare = [&](const sample& along, const sample& of) {
      return dot(along.normal, of.point) - ceiling_;
    };
    return least(spare(p, p), spare(q, q)) > 0 &&
           spare(p, p) * spare(q, q) > least(spare(p, q), coarse{}) * least(spare(q, p), coarse{});
  }

  /// The slope is the support's part along the tangent, and the support only moves that way.
  [[nodiscard]] bool is_monotonic(const sample& p, const sample& q) const {
    const V first = cross(axis_, p.normal);
    const V last = cross(axis_, q.normal);
    return least(dot(first, p.point), dot(last, p.point)) > steep_ ||
           most(dot(first, q.point), dot(last, q.point)) < -steep_;
  }

  const solid* a_;
  V from_;
  V axis_;
  coarse ceiling_;
  coarse steep_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved
