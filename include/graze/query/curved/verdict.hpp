// The exact sign of the depth, as the least sign of the overlap over finitely many normals.
//
// Whatever the normal of least overlap is, some pairing offers one with the same sign. Most have a
// formula. On a circle of normals, the overlap with a rim is zero only at roots of a polynomial N.
// Where it touches zero N has a double root, and where it dips below, N turns between two roots.
// So the roots of N' will do, with the corners where circles of normals cross.
#pragma once

#include <graze/query/curved/normals.hpp>
#include <graze/query/curved/pairings.hpp>
#include <graze/query/curved/pruner.hpp>
#include <graze/query/curved/screen.hpp>

#include <cstddef>
#include <initializer_list>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

class verdict {
 public:
  /// It stops at the first sign that is `enough` or lower.
  verdict(const approximate_pair& approx, const question& asked, int enough)
      : approx_(&approx),
        pruner_{&approx, asked.inner},
        exact_(*approx.pair, asked),
        enough_(enough) {}

  GRAZE_NOINLINE int find(const screening& seen) {
    const bool swept = !is_null(exact_.motion.a);
    const double limit = pruner_.gap = seen.gap;
    const sieve start{*approx_, seen.normal, {}};
    const sieve end{*approx_, seen.normal, approx_->motion};
    const sieve between{*approx_, seen.normal, {}, approx_->motion};
    try_one_way(number::per_axis<3>(
        [&](coarse x) {
          return dyadic{number::dyadic_of({x.value, 0}).view(), approx_->pair->home};
        },
        seen.normal));
    if (swept) cross_with_sweep();
    static_cast<void>(any_pairing(*approx_->pair, [&](const pairing& both) {
      if (!start.is_far(both, limit)) try_pairing(both, false);
      if (swept && !end.is_far(both, limit)) try_pairing(both, true);
      if (swept && !between.is_far(both, limit)) try_in_passing(both);
      return done();
    }));
    return least_;
  }

  /// Whether the inner shape, which is bounded, lies in the other.
  GRAZE_NOINLINE bool holds_inner() {
    // Unless the outer shape is the rounder, it is all that lies behind its faces.
    const bool by_faces = sign_of(exact_.reach.a) <= 0;
    return !any_pairing(*approx_->pair, [&](const pairing& both) {
      const feature& inner = exact_.inner == 0 ? both.a : both.b;
      const feature& outer = exact_.inner == 0 ? both.b : both.a;
      if (inner.kind < feature::edge && (!by_faces || outer.kind > feature::edge))
        try_pairing(both, false);
      return done();
    });
  }

  /// The sign of the overlap along one facet's normal, as if B were the half-space behind it.
  [[nodiscard]] int past_facet(const facet& f, bool flipped) const {
    number::curve path;
    const bearing n = line_on(path, inward(f, flipped));
    if (is_null(n)) return -1;
    return number::larger(exact_.piece(n, 0, f.vertex, false).sign(),
                          exact_.piece(n, 1, f.vertex, false).sign());
  }

 private:
  [[nodiscard]] bool done() const { return least_ <= most(enough_, floor_); }

  void judge(const bearing& n) {
    if (!done()) least_ = least(least_, exact_.sign(n));
  }

  /// For a normal that does not depend on s. The approximation turns most of them away.
  void judge_constant(const bearing& n, const number::curve& path) {
    const auto value = [](const polynomial& p) { return p.is_zero() ? dyadic{} : p[0]; };
    const triple<dyadic> rough = number::per_axis<3>(
        [&](const on_curve& x) {
          return dyadic_of(estimate_of(value(x.a), value(x.b), value(path.radicand)));
        },
        n);
    if (!is_hopeless(rough)) judge(n);
  }

  [[nodiscard]] bool is_hopeless(const triple<dyadic>& n, const int* low = nullptr) const {
    return done() || pruner_.rules_out(rough_unit({n, {1, 0}}), low);
  }

  [[nodiscard]] bool is_hopeless(const normal_circle& circle) const {
    const int cone = circle.cone == nullptr ? -1 : static_cast<int>(circle.of_b);
    return done() || is_null(circle.axis) ||
           pruner_.rules_out_circle(rough_unit({circle.axis, {1, 0}}), cone);
  }

  void try_one_way(const triple<dyadic>& n, const int* low = nullptr) {
    if (is_hopeless(n, low)) return;
    number::curve path;
    judge(line_on(path, n));
  }

  void try_both_ways(const triple<dyadic>& n) {
    try_one_way(n);
    try_one_way(-n);
  }

  void try_toward(const normal_circle& circle, const triple<dyadic>& side) {
    if (circle.cone == nullptr) return try_both_ways(side);
    number::curve path;
    const bearing w = line_on(path, side);
    judge_constant(circle.toward(w), path);
    judge_constant(circle.toward(-w), path);
  }

  [[nodiscard]] triple<dyadic> inward(const facet& f, bool flipped) const {
    const auto edge = [&](int j) { return exact_.pair->exact({datum::edge, 1, f.vertex, j}).a; };
    return negated_if(!flipped, cross(edge(f.first), edge(f.second)));
  }

  [[nodiscard]] normal_circle circle_of(int side, const feature& f) const {
    if (f.kind == feature::edge) return {exact_.pair->exact({datum::edge, side, f.i, f.j}).a};
    const exact_solid& own = exact_[side];
    return {own.axis.a, (*exact_.pair)[side].kind == form::cone ? &own : nullptr, side == 1};
  }

  GRAZE_NOINLINE void try_pairing(const pairing& both, bool moved) {
    const auto& [a, b] = both;
    if (done()) return;
    if (a.kind == feature::none || b.kind == feature::none) {
      if (moved) return;
      if (b.kind == feature::plane) return try_one_way(inward({b.i, b.j, b.k}, b.flipped), &b.i);
      return try_both_ways(exact_[b.kind == feature::cap ? 1 : 0].axis.a);
    }
    if (a.is_line() && b.is_line()) return try_corners(circle_of(0, a), circle_of(1, b));
    // Along a side either end will do, and a cone's second has no disc.
    if (a.is_line()) return try_circle(circle_of(0, a), 1, b.i, moved, 0);
    if (b.is_line())
      return try_circle(circle_of(1, b), a.i, b.kind == feature::side ? 1 : b.i, moved, 1);
    const exact_vector between = exact_.offset(a.i, b.i, moved);
    if (a.kind == feature::rim && b.kind == feature::rim) return try_rims(a.i, b.i, moved);
    if (a.kind == feature::rim) return try_rim_and_vertex(exact_[0], {-between.a, between.d});
    if (b.kind == feature::rim) return try_rim_and_vertex(exact_[1], between);
    try_both_ways(between.a);
  }

  /// The normals across the motion, where neither end of the sweep reaches further than the other.
  GRAZE_NOINLINE void try_in_passing(const pairing& both) {
    const auto& [a, b] = both;
    if (done() || a.kind == feature::none || b.kind == feature::none) return;
    if (a.kind == feature::side && b.kind == feature::edge)
      try_corners({exact_.motion.a}, circle_of(1, b));
    if (!a.is_line() && !b.is_line()) try_circle({exact_.motion.a}, a.i, b.i, false, -1);
  }

  void cross_with_sweep() {
    for (const int side : {0, 1}) {
      if ((*exact_.pair)[side].kind == form::straight) continue;
      try_corners({exact_.motion.a}, circle_of(side, {feature::side}));
    }
  }

  /// Where two circles of normals cross.
  GRAZE_NOINLINE void try_corners(const normal_circle& first, const normal_circle& second) {
    if (first.cone == nullptr && second.cone == nullptr)
      return try_both_ways(cross(first.axis, second.axis));
    if (second.cone == nullptr) return try_corners(second, first);
    if (is_hopeless(first) || is_hopeless(second)) return;
    const auto [from, step] = first.basis();
    try_toward(first, step);
    number::curve path;
    const bearing w = line_on(path, from, step);
    const std::array normals{first.toward(w), first.toward(-w)};
    for (number::algebraic& root : real_roots(second.cone->steepness(normals[0]).norm())) {
      path.at = &root;
      for (const bearing& n : normals) judge(n);
    }
  }

  /// Vertices i and j, along a circle of normals that belongs to side `owner`, or to neither.
  GRAZE_NOINLINE void try_circle(const normal_circle& circle, int i, int j, bool moved, int owner) {
    if (is_null(circle.axis)) return;
    const auto varies = [&](int side, int k) {
      return side != owner && (*exact_.pair)[side].has_rim(k);
    };
    if (!varies(0, i) && !varies(1, j))
      return try_toward(circle, circle.side_of(exact_.offset(i, j, moved).a));

    if (is_hopeless(circle)) return;
    const auto [from, step] = circle.basis();
    number::curve path;
    const bearing w = line_on(path, from, step);
    const std::array normals{circle.toward(w), circle.toward(-w)};
    const std::array pieces{exact_.piece(normals[0], i, j, moved),
                            exact_.piece(normals[1], i, j, moved)};
    const polynomial zeros = pieces[0].norm();
    const dyadic beyond = root_bound(zeros);
    for (const auto& side : {step, from + step * beyond, from - step * beyond})
      try_toward(circle, side);
    for (number::algebraic& turn : real_roots(zeros.derivative(), beyond)) {
      if (done()) return;
      path.at = &turn;
      static_cast<void>(turn.sign_at(zeros));  // A double root has a short polynomial of its own.
      for (std::size_t k = 0; k < 2; ++k) {
        if (pieces[k].sign() < least_) judge(normals[k]);
      }
    }
  }

  /// `offset` runs from the rim's centre to the vertex.
  GRAZE_NOINLINE void try_rim_and_vertex(const exact_solid& own, const exact_vector& offset) {
    number::curve path;
    const bearing w = line_on(path, normal_circle{own.axis.a}.side_of(offset.a));
    const bearing whole = offset.a * on_curve{{}, polynomial{own.disc.d}, &path};
    const bearing part = w * (own.disc.a * offset.d);
    for (const bearing& n : {whole - part, part - whole}) judge_constant(n, path);
    if (exact_.inner < 0) return;
    for (const bearing& n : {whole + part, -whole - part}) judge_constant(n, path);
  }

  GRAZE_NOINLINE void try_rims(int i, int j, bool moved) {
    if (pruner_.rules_out_rims(i, j, moved)) return;
    const rims both{exact_[0], exact_[1], exact_.offset(i, j, moved), exact_.reach};
    if (sign_of(both.reach) == 0) return try_both_ways(both.parting_normal());

    number::curve path;
    const auto [from, step] = normal_circle{both.u}.basis();
    for (const auto& side : {step, -step}) judge_both_ways(both.normal(line_on(path, side)));
    const bearing w = line_on(path, from, step);
    const auto judge_at = [&](number::algebraic& root) {
      path.at = &root;
      judge_both_ways(both.normal(w));
      judge_both_ways(both.normal(-w));
    };

    // A point of one rim within reach of the other spares the longer search for the nearest.
    const polynomial touches = both.clearance(w).norm();
    bool is_within = false;
    for (number::algebraic& turn : real_roots(touches.derivative())) {
      const int side = turn.sign_at(touches);
      if (side == 0) judge_at(turn);
      if (side > 0 || exact_.inner >= 0) continue;
      floor_ = most(floor_, -side);
      is_within = true;
    }
    if (done()) return;

    // Parallel tangents give no normal, but then both axes lie in a plane with it.
    triple<dyadic> mirror = cross(both.u, both.v);
    if (is_null(mirror)) mirror = cross(both.u, normal_circle{both.u}.side_of(both.offset));
    if (sign_of(dot(mirror, both.offset)) == 0) try_circle({mirror}, i, j, moved, -1);
    if (is_within || done()) return;
    for (number::algebraic& turn : real_roots(both.slope(w).norm())) {
      if (!done() && turn.sign_at(touches) != 0) judge_at(turn);
    }
  }

  void judge_both_ways(const bearing& n) {
    judge(n);
    judge(-n);
  }

  const approximate_pair* approx_;
  pruner pruner_;
  exact_overlap exact_;
  int enough_;
  int least_ = 1;
  /// A sign that the depth is known to reach.
  int floor_ = -1;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
