// For one pairing, polynomials that have among their roots any time at which its features first
// touch as A travels.
//
// The offset between the features is linear in the time, so touching is a polynomial equation. With
// a rim, it is that a quartic in the tangent of half its angle has a double root.
#pragma once

#include <graze/query/curved/best_way.hpp>
#include <graze/query/curved/face.hpp>
#include <graze/query/curved/proposer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>

namespace GRAZE_PER_TARGET::detail::curved {

using number::square;

/// A polynomial in the time.
struct time_polynomial {
  using number_tag = void;

  number::real_list terms{};

  friend time_polynomial operator+(time_polynomial p, const time_polynomial& q) {
    if (p.terms.size() < q.terms.size()) return q + p;
    for (std::size_t i = 0; i < q.terms.size(); ++i) p.terms[i] = p.terms[i] + q.terms[i];
    return p;
  }
  friend time_polynomial operator-(time_polynomial p) {
    for (lazy_real& term : p.terms) term = -term;
    return p;
  }
  friend time_polynomial operator-(const time_polynomial& p, const time_polynomial& q) {
    return p + -q;
  }
  friend time_polynomial operator*(time_polynomial p, lazy_real k) {
    for (lazy_real& term : p.terms) term = term * k;
    return p;
  }
  GRAZE_NOINLINE friend time_polynomial operator*(const time_polynomial& p,
                                                  const time_polynomial& q) {
    if (p.terms.empty() || q.terms.empty()) return {};
    time_polynomial out{number::real_list(p.terms.size() + q.terms.size() - 1, lazy_real{},
                                          p.terms.get_allocator())};
    for (std::size_t i = 0; i < p.terms.size(); ++i) {
      for (std::size_t j = 0; j < q.terms.size(); ++j)
        out.terms[i + j] = out.terms[i + j] + p.terms[i] * q.terms[j];
    }
    return out;
  }

  [[nodiscard]] bool is_zero() const {
    return std::ranges::all_of(terms, [](lazy_real x) { return sign_of(x) == 0; });
  }
};

class touch_times {
  using T = lazy_real;
  using V = triple<T>;
  using poly = time_polynomial;
  /// The factors of 1, cos θ and sin θ; or a quadratic in tan(θ/2).
  using wave = std::array<poly, 3>;
  using quartic = std::array<poly, 5>;

 public:
  arena_vector<poly> found;

  /// Times count from where the view has A, and features touch within `reach`.
  touch_times(const view<T>& seen, T reach)
      : found(seen.list_of<poly>()), view_(&seen), reach_(reach) {}

  /// For shapes that touch, with a normal across the heading: where the faces along that, which
  /// stay in one plane, come to touch.
  GRAZE_NOINLINE void add_sliding(const way<T>& out) {
    const std::array both{outline_of(0, out), outline_of(1, out)};
    if (both[0].is_point && both[1].is_point) return;
    for (std::size_t k = 0; k < 2; ++k) {
      const plane_outline &own = both[k], &other = both[1 - k];
      for (const V& p : own.points) {
        const auto set_off = [&](const V& q) { set_offset(k == 0 ? q - p : p - q); };
        for (const V& q : other.points) {
          if (k == 0)
            set_off(q), add_cone({out.normal, view_->one, {}}, between_, own.radius + other.radius);
        }
        for (const stroke<T>& line : other.lines) {
          set_off(line.from);
          const V aside = cross(out.normal, line.step);
          const T reach = own.radius * length(aside);
          keep(along(aside) - of({reach}));
          keep(along(aside) + of({reach}));
        }
      }
    }
  }

  GRAZE_NOINLINE void add(const pairing& both) {
    const auto& [a, b] = both;
    if (a.kind == feature::none || b.kind == feature::none || (a.is_line() && b.is_line()))
      return add_planes(both);
    set_offset(view_->vertex(1, b.i) - view_->vertex(0, a.i));
    const measured_solid<T>*first = rim_of(*view_, 0, a), *second = rim_of(*view_, 1, b);
    if (a.is_line() || b.is_line()) {
      const int k = a.is_line() ? 0 : 1;
      const auto normals = normal_ring<T>::of(*view_, k, k == 0 ? a : b);
      // A side's normals reach past its first end by this.
      if (normals)
        add_ring(*normals, reach_ + (*view_)[k].disc * normals->run, k == 0 ? second : first);
    } else if (first != nullptr && second != nullptr) {
      add_rims(*first, *second);
    } else if (const auto* rim = first != nullptr ? first : second) {
      add_torus(rim->axis, rim->disc);
    } else {
      keep(length_squared(between_) - of({reach_ * reach_}));
    }
  }

 private:
  [[nodiscard]] poly of(std::initializer_list<T> terms) const {
    return {number::real_list(terms, number::arena_allocator<T>{view_->pair().home})};
  }
  [[nodiscard]] T whole(int x) const { return (*view_->numbers)(x); }
  [[nodiscard]] poly along(const V& v) const { return dot(between_, v); }

  void keep(const poly& p) { found.push_back(p); }

  void set_offset(const V& offset) {
    between_ =
        number::per_axis<3>([&](T x, T step) { return of({x, -step}); }, offset, view_->heading);
  }

  /// A face's corners, or a disc's centre, and its straight sides.
  struct plane_outline {
    arena_vector<V> points;
    arena_vector<stroke<T>> lines;
    T radius;
    bool is_point;
  };

  [[nodiscard]] plane_outline outline_of(int side, const way<T>& out) const {
    const face<T> own{*view_, side, out};
    plane_outline all{view_->list_of<V>(), view_->list_of<stroke<T>>(), {}, own.is_point()};
    all.points.push_back(own.place.from);
    if (own.kind == face<T>::disc) all.radius = (*view_)[side].disc;
    if (own.kind == face<T>::line) all.lines.push_back(own.place);
    if (own.kind == face<T>::line) all.points.push_back(own.place.at(view_->one));
    for (const int i : own.corners.members) {
      if (i >= 0) all.points.push_back(view_->vertex(1, i));
    }
    for (const auto& [edge, is_left] : own.corners.sides)
      all.lines.push_back({view_->vertex(1, edge.from), view_->edge(edge.from, edge.to)});
    return all;
  }

  /// The pairing's normals do not change with the time.
  GRAZE_NOINLINE void add_planes(const pairing& both) {
    const shortlist all{view_->pair().home};
    const auto add_plane = [&](const V& n, const lead&) {
      const T closing = dot(n, view_->heading);
      if (sign_of(closing) <= 0) return false;
      best_way<T> along_it{*view_, all};
      along_it.offer(n, {both});
      if (along_it.best) keep(of({along_it.best->overlap + reach_, closing}));
      return false;
    };
    proposer<T>{*view_, all, {both}, add_plane}.run();
  }

  /// A point on a cone round the axis.
  void add_cone(const normal_ring<T>& normals, const triple<poly>& offset, T reach) {
    const poly height = dot(offset, normals.axis);
    const poly size = length_squared(offset) - square(height);
    keep(size * square(normals.run) - square(of({reach}) - height * normals.rise));
  }

  GRAZE_NOINLINE void add_ring(const normal_ring<T>& normals, T reach,
                               const measured_solid<T>* rim) {
    const V across = rim != nullptr ? cross(normals.axis, rim->axis) : V{};
    if (view_->is_null(across))
      return add_cone(normals, between_, rim != nullptr ? reach + rim->disc * normals.run : reach);
    const ring_frame<T> frame{normals.axis, rim->axis, across};
    const poly forward = along(frame.first), aside = along(frame.second);
    if (normals.is_great() && sign_of(frame.cosine) == 0) {
      for (const T end : {rim->disc, -rim->disc})
        keep(square(forward) + square(aside + of({end})) - of({square(reach)}));
    } else if (normals.is_great() && sign_of(reach) == 0) {
      keep(square(forward) + (square(aside) - of({square(rim->disc)})) * square(frame.cosine));
    } else {
      const wave level{of({reach}) - along(normals.axis) * normals.rise, forward * -normals.run,
                       aside * -normals.run};
      const wave height{of({normals.rise * frame.cosine * rim->disc}),
                        of({normals.run * frame.sine * rim->disc})};
      add_tangents(sum(sum(times(level, level), times(height, height)),
                       times({of({-square(rim->disc)})}, {of({view_->one})})),
                   8);
    }
  }

  void add_torus(const V& axis, T disc) {
    const poly size = length_squared(between_);
    if (sign_of(reach_) == 0) return keep(size - of({square(disc)}));
    keep(square(size + of({square(disc) - square(reach_)})) -
         (size - square(along(axis))) * square(disc + disc));
  }

  /// A point of A's rim lies at `height` over B's, and at the root of `away` from its centre.
  GRAZE_NOINLINE void add_rims(const measured_solid<T>& a, const measured_solid<T>& b) {
    const V across = cross(a.axis, b.axis);
    if (view_->is_null(across)) return add_torus(a.axis, a.disc + b.disc);
    const ring_frame<T> frame{a.axis, b.axis, across};
    const T twice = -(a.disc + a.disc), lift = a.disc * frame.sine;
    const poly base = -along(b.axis);
    wave away{length_squared(between_) + of({square(a.disc)}), along(frame.first) * twice,
              along(frame.second) * twice};
    if (sign_of(reach_) == 0) {
      // The cosine is -base / lift, and the sine follows from the distance.
      const poly rest = (away[0] - of({square(b.disc)})) * lift - away[1] * base;
      const poly room = of({square(lift)}) - square(base);
      const poly p = away[2].is_zero() ? rest : square(rest) - square(away[2]) * room;
      if (away[2].is_zero() || p.is_zero()) keep(room);
      return keep(p);
    }
    const T width = b.disc + b.disc;
    const wave height{base * width, of({lift * width})};
    const quartic spread = sum(times(height, height), times(away, {of({-square(width)})}));
    away[0] = away[0] + of({square(b.disc) - square(reach_)});
    add_tangents(sum(times(away, away), spread), 16);
  }

  static quartic times(const wave& x, const wave& y) {
    const wave p{x[0] + x[1], x[2] + x[2], x[0] - x[1]}, q{y[0] + y[1], y[2] + y[2], y[0] - y[1]};
    quartic out;
    for (std::size_t i = 0; i < 9; ++i)
      out[i / 3 + i % 3] = out[i / 3 + i % 3] + p[i / 3] * q[i % 3];
    return out;
  }

  static quartic sum(quartic p, const quartic& q) {
    for (std::size_t i = 0; i < 5; ++i) p[i] = p[i] + q[i];
    return p;
  }

  /// Where two of the quartic's roots come together. The terms of its discriminant past `degree`
  /// cancel.
  GRAZE_NOINLINE void add_tangents(const quartic& f, std::size_t degree) {
    const auto& [a, b, c, d, e] = f;
    const auto times = [&](int k, const poly& p) { return p * whole(k); };
    if (b.is_zero() && d.is_zero()) {
      // Its discriminant has these factors, one of them twice.
      for (const poly& factor : {a, e, square(c) - times(4, a * e)}) keep(factor);
      if (a.is_zero() || e.is_zero()) keep(c);
      return;
    }
    const poly i = times(12, a * e) - times(3, b * d) + square(c);
    const poly j = c * (times(72, a * e) + times(9, b * d) - times(2, square(c))) -
                   times(27, a * square(d) + e * square(b));
    poly discriminant = times(4, i * square(i)) - square(j);
    if (discriminant.terms.size() > degree) discriminant.terms.resize(degree + 1);
    if (!discriminant.is_zero()) return keep(discriminant);

    // It always has one double root. With more, each term of this covariant is zero.
    const quartic hessian{times(8, a * c) - times(3, square(b)), times(24, a * d) - times(4, b * c),
                          times(48, a * e) + times(6, b * d) - times(4, square(c)),
                          times(24, b * e) - times(4, c * d),
                          times(8, c * e) - times(3, square(d))};
    for (std::size_t k = 0; k < 5; ++k) {
      const poly term = times(3, i * hessian[k]) - times(2, j * f[k]);
      if (!term.is_zero()) return keep(term);
    }
    // It always has two, or a triple root, and its Hessian is zero where all four meet.
    for (const poly& term : hessian) keep(term);
  }

  const view<T>* view_;
  T reach_;
  /// From A's feature to B's.
  triple<poly> between_{};
};

}  // namespace GRAZE_PER_TARGET::detail::curved
