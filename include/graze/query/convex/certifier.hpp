// Takes signs and rounded values about one contact axis. Each climbs the ladder alone:
//
//   1. enclosures in doubles, on the prepared pair;
//   2. enclosures of 128 bits, for more digits;
//   3. exact numbers of 256 bits, for ties;
//   4. the scalar's own exact numbers, which always answer.
//
// A stage is set up when it is first needed. A formula takes the pair in any stage's numbers.
#pragma once

#include <graze/query/convex/deferred.hpp>
#include <graze/query/convex/enclosed_pair.hpp>
#include <graze/query/convex/exact_pair.hpp>
#include <graze/scalar/short_lift.hpp>

#include <cstddef>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// b√c + d√e
template <class B, class C, class E, class F>
struct two_roots {
  B b;
  C c;
  E d;
  F e;
};

template <class B, class C, class E, class F>
two_roots(B, C, E, F) -> two_roots<B, C, E, F>;

/// For enclosures, 0 stands for doubt.
template <class Pair, class X>
constexpr int sign_in(const Pair& g, const X& x) {
  if constexpr (requires { x.e; } && Pair::is_exact) {
    return g.lift.sign(number::zero{}, x.b, x.c, x.d, x.e);
  } else if constexpr (requires { x.e; }) {
    return sure_sign(x.b * x.c + x.d * x.e);
  } else if constexpr (Pair::is_exact) {
    return g.lift.sign(x);
  } else {
    return sure_sign(Pair::signed_value(x));
  }
}

/// The time at which `a` comes within reach of the axis's features, and the motion that it counts
/// in: the true one over 2^power.
template <class Pair>
struct enclosed_arrival {
  typename Pair::value t;
  typename Pair::vector motion;
  int power;
};

/// For a pair that is aimed along the axis, and has not moved yet.
template <class Pair, Scalar S, Dimension D>
enclosed_arrival<Pair> arrival_of(const Pair& g, const contact_axis<S, D>& axis) {
  const auto& [from, to] = g.cores->motion;
  const auto motion = g.from_world(from, to);
  const int power = decltype(g.lift)::fitting(rough_reader<S>::size_squared(from, to)).power();
  auto gap = g.gap(axis.base).a;
  if (axis.is_facet())
    return {(dot(g.normal(), gap) - g.reach()) / dot(g.normal(), motion), motion, power};
  auto rate = motion;
  auto reach = g.reach();
  if constexpr (D::size == 3) {
    if (axis.rank == 1) {
      const auto e = normalized(g.heading(axis.edges[0]));
      gap = cross(gap, e);
      rate = cross(rate, e);
    }
  }
  // The earlier root of |gap - t·rate| = reach.
  const auto speed = dot(rate, rate);
  const auto room = square(reach) * speed - length_squared(cross(gap, rate));
  if (sure_sign(room) <= 0) return {number::unknown<decltype(room.mid)>, motion, power};
  return {(dot(gap, rate) - sqrt(room)) / speed, motion, power};
}

template <Scalar S, Dimension D>
class certifier {
  template <class Pair>
  struct stage {
    deferred<Pair> pair;
    bool is_aimed = false;
  };

  template <bool>
  struct early_stages {};

  template <bool Used>
    requires Used
  struct early_stages<Used> {
    stage<enclosed_pair<number::fine, S, D>> refined;
    stage<exact_pair<short_lifter<S>, D>> brief;
  };

 public:
  using exact_lifter_type = lifter<S, last_stage_of<S>>;

  const core_pair<S, D>* cores;
  /// Null for a pair that has no enclosures.
  prepared_pair<S, D>* filter;

  // NOLINTNEXTLINE(*-member-init): the stages are left unset.
  constexpr explicit certifier(const core_pair<S, D>& pair, prepared_pair<S, D>* prepared = nullptr)
      : cores(&pair), filter(prepared) {}

  certifier(const certifier&) = delete;
  certifier& operator=(const certifier&) = delete;
  constexpr ~certifier() = default;

  [[nodiscard]] constexpr const contact_axis<S, D>& axis() const { return axis_; }
  [[nodiscard]] constexpr const core<S, D>& shape(int side) const { return (*cores)[side]; }

  GRAZE_WHOLE constexpr void aim(const contact_axis<S, D>& axis) {
    last_.is_aimed = false;
    if constexpr (Enclosable<S>) {
      early_.refined.is_aimed = early_.brief.is_aimed = false;
      if (filter != nullptr) filter->aim(axis);
    }
    axis_ = axis;
  }

  /// A facet's normal does not depend on the bases.
  constexpr void move_base(int side, int vertex) { axis_.base[side == 0 ? 0 : 1] = vertex; }

  /// The enclosures then hold the shapes at the moment when the axis's features meet. Exact stages
  /// stay at the start. They can follow a facet by its formula, but no other feature.
  void advance() {
    has_advanced_ = true;
    early_.refined.pair.reset();
    early_.refined.is_aimed = false;
    move_on(*filter);
  }

  /// Back to the start, where the prepared pair had this lead.
  template <class Lead>
  void rewind(const Lead& lead) {
    filter->restore_lead(lead);
    early_.refined.pair.reset();
    early_.refined.is_aimed = has_advanced_ = has_failed_ = false;
  }

  /// Since `advance` on a vertex or an edge, some sign was in doubt.
  [[nodiscard]] constexpr bool has_failed() const { return has_failed_; }

  template <class F>
  constexpr int sign(const F& formula) {
    if constexpr (Enclosable<S>) {
      if (filter != nullptr) [[likely]] {
        if (const int found = sign_in(*filter, formula(*filter)); found != 0) return found;
      }
    }
    return sign_past_filter(formula);
  }

  /// For a sign that the caller has tried in the filter.
  template <class F>
  GRAZE_NOINLINE constexpr int sign_past_filter(F formula) {
    if constexpr (Enclosable<S>) {
      if (has_advanced_ && !axis_.is_facet()) {
        has_failed_ = true;
        return 0;
      }
      int found = 0;
      // A sign that the filter leaves is nearly always a zero, which no enclosure can settle.
      if (in_brief([&](const auto& g) { return found = sign_in(g, formula(g)), true; }))
        return found;
      if (in_refined([&](const auto& g) { return (found = sign_in(g, formula(g))) != 0; }))
        return found;
    }
    return sign_in(last(), formula(last()));
  }

  // Each of these runs `step(pair)` in one stage, if the pair has it, and says whether it finished.

  template <class F>
  constexpr bool in_filter([[maybe_unused]] const F& step) {
    if constexpr (Enclosable<S>) {
      if (filter != nullptr) return step(*filter);
    }
    return false;
  }

  template <class F>
  GRAZE_NOINLINE constexpr bool in_refined([[maybe_unused]] const F& step) {
    if constexpr (Enclosable<S>) {
      if (filter != nullptr) return step(refined());
    }
    return false;
  }

  template <class F>
  GRAZE_NOINLINE constexpr bool in_brief([[maybe_unused]] const F& step) {
    if constexpr (Enclosable<S>) {
      if (!std::is_constant_evaluated() && !cores->exact_only) {
        const auto& g = aimed(early_.brief, short_lifter<S>{doubt_});
        doubt_ = false;
        return step(g) && !doubt_;
      }
    }
    return false;
  }

  constexpr const exact_pair<exact_lifter_type, D>& last() {
    return aimed(last_, exact_lifter_type{doubt_});
  }

  /// The rounding ladder past the filter.
  template <class F>
  GRAZE_NOINLINE constexpr void refine(const F& step) {
    if (!in_refined(step) && !in_brief(step)) step(last());
  }

 private:
  template <class Pair, class Lift>
  GRAZE_NOINLINE constexpr const Pair& aimed(stage<Pair>& own, Lift lift) {
    cores->note(settled_by::exact);
#ifdef GRAZE_COUNT_STAGES
    if (!std::is_constant_evaluated()) ++escalations;
#endif
    if (own.pair.get() == nullptr) own.pair.emplace(lift, *cores, axis_);
    if (!own.is_aimed) own.pair.get()->aim(axis_);
    own.is_aimed = true;
    return *own.pair.get();
  }

  GRAZE_NOINLINE const auto& refined() {
    auto& own = early_.refined;
    cores->note(settled_by::refined);
    if (own.pair.get() == nullptr) own.pair.emplace(*cores, filter->lift.power());
    if (!own.is_aimed) {
      own.pair.get()->aim(axis_);
      if (has_advanced_) move_on(*own.pair.get());
    }
    own.is_aimed = true;
    return *own.pair.get();
  }

  template <class Pair>
  GRAZE_NOINLINE void move_on(Pair& g) {
    const auto [t, motion, power] = arrival_of(g, axis_);
    g.advance(motion * t);
    g.time = t;
    g.time_power = g.lift.power() - power;
    if (!axis_.is_facet()) g.aim(axis_);
  }

  contact_axis<S, D> axis_;
  bool doubt_ = false;
  bool has_advanced_ = false;
  bool has_failed_ = false;
  early_stages<Enclosable<S>> early_;
  stage<exact_pair<exact_lifter_type, D>> last_;
};

// The predicates that several steps ask.

/// The sign of the edge along the normal.
template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr int slope_of(certifier<S, D>& signs, const edge_id& e) {
  return signs.sign([e](const auto& g) { return dot(g.normal(), g.step(e)); });
}

/// The sign of how far the bases overlap along the normal, leaving the radii aside.
template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr int core_overlap_sign(certifier<S, D>& signs) {
  return -signs.sign(
      [base = signs.axis().base](const auto& g) { return dot(g.normal(), g.gap(base).a); });
}

/// The same with the radii, and with the pair's margin if it is asked for.
template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr int overlap_sign(certifier<S, D>& signs, bool with_margin) {
  return signs.sign([base = signs.axis().base, with_margin](const auto& g) {
    const auto gap = g.gap(base);
    const auto reach = g.reach() + (with_margin ? g.margin() : decltype(g.margin()){});
    return number::surd{-dot(g.normal(), gap.a), reach * gap.d, g.size, number::one{}};
  });
}

/// The sign of the normal along a direction of the world.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int lean_of(certifier<S, D>& signs, const vec<S, D>& way) {
  return signs.sign([&way](const auto& g) { return dot(g.normal(), g.from_world(way)); });
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
