// A convex piece's first and last state, and how they are read into a `piece_motion`.
#pragma once

#include <graze/number/long_ratio.hpp>
#include <graze/number/tracked_quad.hpp>
#include <graze/query/between/motion.hpp>
#include <graze/query/between/skeleton.hpp>
#include <graze/query/convex/body.hpp>
#include <graze/scalar/cast.hpp>
#include <graze/scalar/enclose.hpp>
#include <graze/shape/core.hpp>

#include <cstddef>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

/// Whether they are the same quaternion, or opposite ones.
template <Scalar S, Dimension D>
bool is_same_turn(const rotation<S, D>& p, const rotation<S, D>& q) {
  bool same = true, opposite = true;
  for (std::size_t k = 0; k < p.components().size(); ++k) {
    same = same && compare(p.components()[k], q.components()[k]) == 0;
    opposite = opposite && compare(p.components()[k], negative(q.components()[k])) == 0;
  }
  return same || opposite;
}

/// The components of `to` or of its opposite, whichever is nearer to `from`.
template <Scalar S, Dimension D>
auto nearer_form(const rotation<S, D>& from, const rotation<S, D>& to) {
  auto parts = to.components();
  const bool is_far = decide<S>([&](auto lift) {
    const auto p = lift_rotation(lift, from), q = lift_rotation(lift, to);
    if constexpr (D::size == 2) return lift.sign(p[0] * q[0] + p[1] * q[1]) < 0;
    if constexpr (D::size == 3)
      return lift.sign((p[0] * q[0] + p[1] * q[1]) + (p[2] * q[2] + p[3] * q[3])) < 0;
  });
  for (S& part : parts) part = is_far ? negative(part) : part;
  return parts;
}

template <Scalar S, Dimension D>
struct piece_states {
  const core<S, D>* start;
  const core<S, D>* end;

  /// A point, segment or triangle, with any radius, whose vertices may go their own ways.
  [[nodiscard]] bool may_deform() const {
    return start->kind == layout::cloud && start->frame_count == 0 && start->list == nullptr &&
           start->source == nullptr && start->shift == nullptr;
  }

  [[nodiscard]] bool turns() const {
    return start->frame_count > 0 &&
           !is_same_turn(start->frames[1].rotation(), end->frames[1].rotation());
  }

  /// For states of one kind without a frame: whether every vertex takes the same step.
  [[nodiscard]] bool keeps_form() const {
    for (int i = 1; i < start->vertex_count; ++i) {
      const vec<S, D> p = start->vertex(0), q = end->vertex(0);
      const vec<S, D> own = start->vertex(i), moved = end->vertex(i);
      if (compare(p, q) == 0 && compare(own, moved) == 0) continue;
      const auto differs = [&](auto lift) {
        return lift.leading_sign(lift.offset(p, q) - lift.offset(own, moved)) != 0;
      };
      if (exactly<S>(differs)) return false;
    }
    return true;
  }

  [[nodiscard]] errc fault() const {
    if ((start->direction_count > 0 || start->from_planes()) && !start->has_lines())
      return errc::unbounded;
    if (start->curves != nullptr || start->kind == layout::anchor) return errc::outside_domain;
    return start == end || belong_together() ? errc{} : errc::mismatched_states;
  }

 private:
  [[nodiscard]] bool belong_together() const {
    const core<S, D>&p = *start, &q = *end;
    if (p.kind != q.kind || p.vertex_count != q.vertex_count || p.frame_count != q.frame_count ||
        q.direction_count != p.direction_count || q.curves != nullptr ||
        compare(p.radius, q.radius) != 0 || compare(p.margin, q.margin) != 0) {
      return false;
    }
    if (p.frame_count == 2 && !same_value(p.frames[0], q.frames[0])) return false;
    if (p.has_lines()) {
      const auto first = p.equation(0), last = q.equation(0);
      return compare(first.normal, last.normal) == 0 && compare(first.offset, last.offset) == 0 &&
             (p.frame_count == 0 || compare(first.origin, last.origin) == 0);
    }
    if (p.frame_count == 0) return may_deform() || keeps_form();
    if (!p.stores_vertices()) return same_value(p.held, q.held);
    for (int i = 0; i < p.vertex_count; ++i) {
      if (compare(p.vertex(i), q.vertex(i)) != 0) return false;
    }
    return true;
  }
};

/// Reads into enclosures, with places measured from an origin nearby.
template <Scalar S, Dimension D>
struct enclosing_reader {
  lifter<S, filter_stage, true> lift;
  vec<S, D> origin;

  tracked operator()(const S& x) const { return lift(x); }
  [[nodiscard]] tracked offset(const S& from, const S& to) const { return lift.offset(from, to); }
};

template <Enclosable S, Dimension D>
struct quad_reader {
  vec<S, D> origin{};

  number::tracked_quad operator()(const S& x) const {
    const auto [mantissa, exponent] = binary_of(x);
    return number::tracked_quad{number::dyadic{mantissa, exponent}};
  }
  [[nodiscard]] number::tracked_quad offset(const S& from, const S& to) const {
    if (compare(from, to) == 0) return {};
    return sign(from) == 0 ? (*this)(to) : (*this)(to) - (*this)(from);
  }
};

template <Scalar S, Dimension D>
struct ratio_reader {
  vec<S, D> origin{};

  number::long_ratio operator()(const S& x) const {
    const auto ratio = exact_ratio(x);
    return number::long_ratio{ratio.a, number::dyadic{ratio.d}};
  }
  [[nodiscard]] number::long_ratio offset(const S& from, const S& to) const {
    return sign(from) == 0 ? (*this)(to) : (*this)(to) - (*this)(from);
  }
};

/// From a plane's origin: N points that span it, and then one behind it.
template <class Reader, Scalar S, Dimension D>
auto plane_vertex(const Reader& read, const plane_equation<S, D>& plane, std::size_t index) {
  const auto normal = number::per_axis<D::size>(read, plane.normal);
  auto out = normal * (read(plane.offset) / dot(normal, normal));
  if (index == 0 || index == D::size) return index == 0 ? out : out - normal;
  const std::size_t up = largest_axis(plane.normal), along = (up + index) % D::size;
  out[along] = out[along] + normal[up];
  out[up] = out[up] - normal[along];
  return out;
}

template <class Reader, Scalar S, Dimension D>
GRAZE_NOINLINE auto read_motion(const Reader& read, const piece_states<S, D>& states) {
  using C = decltype(read(S{}));
  using V = vec<S, D>;
  constexpr std::size_t N = D::size;
  using quaternion = std::array<C, 2 * (N - 1)>;
  const core<S, D>&piece = *states.start, &end = *states.end;
  const auto vector = [&](const V& v) { return number::per_axis<N>(read, v); };
  const auto path = [&](const V& from, const V& to) {
    const auto offset = [&](const S& p, const S& q) { return read.offset(p, q); };
    return line<column<C, N>>{number::per_axis<N>(offset, read.origin, from),
                              number::per_axis<N>(offset, from, to)};
  };

  piece_motion<C, N> out;
  out.turns = states.turns();
  out.vertices.grow_to(vertex_count_of(piece));
  for (int i = 0; auto& vertex : out.vertices) {
    if (piece.has_lines()) {
      const auto plane = piece.equation(0);
      vertex = path(plane.origin, end.equation(0).origin);
      if (piece.frame_count > 0) vertex.start = vector(plane.origin);
      vertex.start = vertex.start + plane_vertex(read, plane, static_cast<std::size_t>(i));
    } else if (piece.frame_count == 0) {
      vertex = path(piece.vertex(i), end.vertex(i));
    } else if (piece.kind == layout::axis) {
      const C length = read(piece.held[1].x) + read(piece.held[1].y);
      vertex.start = vector(piece.held[0]) * (length / read(i == 0 ? S{-2} : S{2}));
    } else if (piece.kind == layout::stretched) {
      vertex.start = number::per_axis<N>([&](const S& x, const S& k) { return read(x) * read(k); },
                                         piece.held[static_cast<std::size_t>(i)], *piece.scale);
    } else {
      vertex.start = vector(piece.vertex(i));
    }
    ++i;
  }
  if (piece.frame_count == 0) return out;

  const auto place = [&](const rotation<S, D>& by, const line<column<C, N>>& position) {
    if (!by.is_identity()) {
      quaternion q;
      for (std::size_t k = 0; k < q.size(); ++k) q[k] = read(by.components()[k]);
      const auto matrix = turn_of(q);
      const C shrink = read(S{1}) / matrix.norm;
      for (auto& vertex : out.vertices) vertex.start = (matrix * vertex.start) * shrink;
    }
    for (auto& vertex : out.vertices) vertex = {vertex.start + position.start, position.step};
  };
  const auto& [inner, outer] = piece.frames;
  if (piece.frame_count == 2) place(inner.rotation(), {vector(inner.position()), {}});
  const auto position = path(outer.position(), end.frames[1].position());
  if (!out.turns) {
    place(outer.rotation(), position);
    return out;
  }

  out.position = position;
  const auto& first = outer.rotation().components();
  const auto last = nearer_form(outer.rotation(), end.frames[1].rotation());
  for (std::size_t k = 0; k < last.size(); ++k) {
    out.quaternion[k] = {read(first[k]), read.offset(first[k], last[k])};
  }
  return out;
}

/// `each(f)` calls `f(fraction, whole)` for some numbers. This sets each of the second to the first
/// times their common denominator.
template <class Each>
void clear_fractions(const Each& each) {
  using number::dyadic;
  dyadic common{number::one{}};
  bool is_whole = true;
  each([&](const number::long_ratio& x, dyadic& top) {
    top = x.top;
    if (is_zero(x) || sign_of(x.bottom - common) == 0) return;
    common = common * cofactors(common, x.bottom)[0];
    is_whole = false;
  });
  if (is_whole) return;
  each([&](const number::long_ratio& x, dyadic& top) {
    if (!is_zero(x)) top = x.top * exact_quotient(common, x.bottom);
  });
}

/// The same motion in another unit of length, and with quaternions of other norms.
template <std::size_t N>
GRAZE_NOINLINE pair_motion<number::dyadic, N> without_fractions(
    const pair_motion<number::long_ratio, N>& given) {
  pair_motion<number::dyadic, N> out;
  for (std::size_t side = 0; side < 2; ++side) {
    const auto& from = given.pieces[side];
    auto& to = out.pieces[side];
    to.turns = from.turns;
    to.vertices.grow_to(from.vertices.size());
    clear_fractions([&](const auto& f) {
      for (std::size_t k = 0; k < to.quaternion.size(); ++k) {
        f(from.quaternion[k].start, to.quaternion[k].start);
        f(from.quaternion[k].step, to.quaternion[k].step);
      }
    });
  }
  clear_fractions([&](const auto& f) {
    const auto both = [&](const auto& from, auto& to) {
      for (std::size_t k = 0; k < N; ++k) {
        f(from.start[k], to.start[k]);
        f(from.step[k], to.step[k]);
      }
    };
    for (std::size_t side = 0; side < 2; ++side) {
      const auto& from = given.pieces[side];
      auto& to = out.pieces[side];
      for (std::size_t i = 0; i < to.vertices.size(); ++i) both(from.vertices[i], to.vertices[i]);
      both(from.position, to.position);
    }
    f(given.reach, out.reach);
    f(given.b_radius, out.b_radius);
    f(given.unit, out.unit);
  });
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
