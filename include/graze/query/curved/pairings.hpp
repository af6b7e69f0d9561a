// The pairs of features whose common normal may be the one of least overlap.
#pragma once

#include <graze/query/curved/approximate_pair.hpp>

#include <initializer_list>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

struct feature {
  enum kinds : unsigned char {
    none,
    vertex,  ///< Number i; on a cone, the apex.
    rim,     ///< Round vertex i.
    edge,    ///< From vertex i to vertex or direction j.
    side,
    cap,    ///< Both normals along the axis.
    plane,  ///< The facet i, j, k.
  };

  kinds kind = none;
  bool flipped = false;
  int i = 0;
  int j = 0;
  int k = 0;

  /// Its normals form a circle.
  [[nodiscard]] bool is_line() const { return kind == edge || kind == side; }

  friend bool operator==(const feature&, const feature&) = default;
};

/// A cap or a facet has one normal, and needs no partner.
struct pairing {
  feature a;
  feature b;

  friend bool operator==(const pairing&, const pairing&) = default;
};

inline feature end_of(const outline& shape, int i) {
  return {.kind = shape.has_rim(i) ? feature::rim : feature::vertex, .i = i};
}

/// Whether it is a plane that B is known to lie behind.
inline bool is_true_facet(const outline& b, const feature& f) {
  return f.kind == feature::plane &&
         (b.is_box || b.hull != nullptr || b.has_lines || (b.vertices == 3 && b.directions == 0));
}

/// Whether `visit(pairing)` holds for one. The cheap and common ones go first.
inline bool any_pairing(const geometry& pair, erased_test<pairing> visit) {
  const feature side{feature::side};
  const auto with_each = [&](const feature& b) {
    return visit({side, b}) || visit({end_of(pair[0], 0), b}) || visit({end_of(pair[0], 1), b});
  };
  const auto with_facet = [&](const facet& f, bool flipped) {
    return visit({{}, {feature::plane, flipped, f.vertex, f.first, f.second}});
  };
  if (pair[1].has_lines) return pair.any_facet(with_facet);
  if (visit({{feature::cap}, {}})) return true;
  const bool straight = pair[1].kind == form::straight;
  if (straight ? pair.any_facet(with_facet) : visit({{}, {feature::cap}}) || with_each(side))
    return true;
  for (int i = 0; i < pair[1].vertices; ++i) {
    if (with_each(end_of(pair[1], i))) return true;
  }
  return straight && pair.any_edge([&](int i, int j) {
    return with_each({.kind = feature::edge, .i = i, .j = j});
  });
}

/// Proves that two features are too far apart to matter, by a direction that separates them.
class sieve {
  using V = triple<coarse>;

 public:
  /// A is moved by `shift`, and then swept along `motion`. `hint` is a likely direction.
  sieve(const approximate_pair& approx, const V& hint, const V& shift, const V& motion = {})
      : approx_(&approx), hint_(hint), shift_(shift), motion_(motion), heading_(unit(motion)) {}

  [[nodiscard]] bool is_far(const pairing& both, double limit) const {
    if (both.a.kind == feature::none || both.b.kind == feature::none || both.b.j < 0) return false;
    const span a = span_of(0, both.a);
    const span b = span_of(1, both.b);
    const double margin = approximation_margin * (1 + extent(shift_).value);
    const auto parts = [&](const V& n) {
      const coarse moved = dot(n, shift_) + most(dot(n, motion_), coarse{});
      return -b.reach(-n) - a.reach(n) - moved > limit + margin;
    };
    if (parts(hint_)) return true;

    // Two projections come near enough to the nearest points of the features' axes.
    const V on_b = b.nearest(a.nearest(b.nearest(a.from + shift_) - shift_) + shift_);
    const V between = on_b - shift_ - a.nearest(on_b - shift_);
    if (parts(unit(between - heading_ * dot(between, heading_)))) return true;
    for (const span* own : {&a, &b}) {
      if (own->round == nullptr) continue;
      const V& axis = own->round->axis;
      if (parts(dot(axis, between) < 0 ? -axis : axis)) return true;
      if (own->disc > 0 && parts(unit(radial(between, axis)))) return true;
    }
    return false;
  }

 private:
  /// A segment, with a disc of `round` along all of it unless it is a cone's side.
  struct span {
    V from;
    V to;
    coarse disc;
    const solid* round = nullptr;
    bool is_side = false;

    [[nodiscard]] coarse reach(const V& n) const {
      if (is_side) return round->reach(n);
      if (disc > 0) return dot(n, from) + disc * length(cross(n, round->axis));
      return most(dot(n, from), dot(n, to));
    }

    [[nodiscard]] V nearest(const V& p) const {
      const V step = to - from;
      const coarse part = dot(p - from, step);
      if (!(part > 0x1p-200)) return from;
      return part < dot(step, step) ? from + step * (part / dot(step, step)) : to;
    }
  };

  [[nodiscard]] span span_of(int side, const feature& f) const {
    const solid& own = (*approx_)[side];
    if (own.kind == form::straight) {
      const V from = approx_->vertex(f.i);
      return {from, f.kind == feature::edge ? approx_->vertex(f.j) : from, 0, nullptr, false};
    }
    if (f.kind == feature::side) return {own.ends[0], own.ends[1], own.disc, &own, true};
    return {own.end(f.i), own.end(f.i), f.kind == feature::rim ? own.disc : 0, &own, false};
  }

  const approximate_pair* approx_;
  V hint_;
  V shift_;
  V motion_;
  V heading_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
