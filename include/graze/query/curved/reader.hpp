// Runs a measurement in longer numbers until nothing in it is in doubt, and rounds what it finds.
#pragma once

#include <graze/query/curved/decide.hpp>
#include <graze/query/curved/exact_rounding.hpp>
#include <graze/query/curved/least_overlap.hpp>
#include <graze/query/curved/source.hpp>
#include <graze/query/curved/stored_parts.hpp>
#include <graze/query/curved/witness.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail::curved {

/// Smaller than a verdict's, since exact arithmetic on top of it recurses.
using measuring_arena = number::stack_arena<104>;

/// A pair, with all that its measurements share.
template <Scalar S>
struct measuring {
  source<S> pair;
  approximate_pair approx;
  candidate_search search;

  GRAZE_NOINLINE measuring(const finding<S, d3>& asked, number::arena& room)
      : pair(asked),
        approx(pair, false),
        search((pair.home = &room, approx.approximate_surely(), approx)) {}

  [[nodiscard]] view<tracked> view_in(arithmetic<tracked>& numbers) {
    return search.seen().with(numbers);
  }

  template <Measuring T>
  [[nodiscard]] view<T> view_in(arithmetic<T>& numbers) {
    view<T> out{approx, numbers};
    if (search.travels()) out.head_along(search.course());
    return out;
  }
};

/// The bits that the input covers, from its largest number or 1 down to its finest bit or 1.
GRAZE_NOINLINE inline int span_of(const approximate_pair& approx) {
  const geometry& pair = *approx.pair;
  int finest = least(approx.power - 1, 0);
  const auto note = [&](const datum& wanted, bool is_length) {
    const exact_vector v = pair.exact(wanted);
    for (std::size_t k = 0; k < 3; ++k) {
      if (sign_of(v.a[k]) == 0) continue;
      const int low = low_bit(v.a[k]) - top_bit(v.d);
      finest = least(finest, is_length ? low : low - magnitude_of(v) + approx.power);
    }
  };
  for (const int side : {0, 1}) {
    note({datum::sizes, side}, true);
    for (int i = 0; i < pair[side].vertices; ++i) note({datum::vertex, side, i}, true);
    for (int k = 0; k < pair[side].directions; ++k)
      note({datum::edge, side, 0, direction_id(k)}, false);
  }
  note({datum::origin}, true);
  note({datum::motion}, true);
  note({datum::motion}, false);
  note({datum::lean}, false);
  return most(approx.power, 0) - finest;
}

template <Measuring T>
carrier carrier_of(const face<T>& on) {
  return {on.corners.members, on.end};
}

template <Scalar S, Measuring T>
class reader {
  using V = vec<S, d3>;
  using numbers = std::conditional_t<view<T>::is_exact, exact_arithmetic, arithmetic<T>>;

 public:
  view<T> seen;
  rounder<S, numbers> round;

  reader(measuring<S>& work, numbers& in)
      : seen(work.view_in(static_cast<arithmetic<T>&>(in))), round{&in}, pair_(&work.pair) {}

  /// From the view's unit.
  [[nodiscard]] T in_world(const T& x) const { return shifted(x, seen.approx->power); }
  [[nodiscard]] measured<S> length(const T& x, rounding mode = rounding::nearest) const {
    return round(in_world(x), mode);
  }
  [[nodiscard]] T number(const S& x) const { return number_of(*round.in, x); }

  /// From the caller's `a` toward `b`, or the opposite.
  [[nodiscard]] V normal(const triple<T>& n, bool opposite = false) const {
    return *round.point(negated_if(opposite != pair_->swapped(), n));
  }

  [[nodiscard]] GRAZE_NOINLINE result<V> point(int side, const triple<T>& p,
                                               const carrier& on) const {
    triple<T> place = in_world(on_carrier(side, p, on, false)) + seen.read({datum::origin}, 0);
    if (const core<S, d3>& shape = pair_->shape(side); has_zeros && shape.frame_count == 0) {
      const shared_axes<S> shared{shape, on};
      for (std::size_t k = 0; k < 3; ++k) {
        if (shared.agrees[k]) place[k] = number(shared.vertex[k]);
      }
    }
    return round.point(place);
  }

  /// In the own frame of the shape on that side.
  [[nodiscard]] GRAZE_NOINLINE result<anchor<S, d3>> anchor_on(int side, const triple<T>& p,
                                                               const carrier& on,
                                                               bool has_remainder = true) const {
    const core<S, d3>& shape = pair_->shape(side);
    known_parts<S> known;
    if constexpr (has_zeros)
      known = shared_axes<S>{shape, on}.parts(shape.frame_count == 0 ? shape.origin() : V{});
    return round.anchor_in(shape.own_frame(), in_world(on_carrier(side, p, on, true)),
                           has_remainder, known);
  }

 private:
  /// Fixed point rounds a zero as easily as any number.
  static constexpr bool has_zeros = remainder_power<S>() == 0;

  [[nodiscard]] GRAZE_WHOLE triple<T> in_world(const triple<T>& v) const {
    return {in_world(v.x), in_world(v.y), in_world(v.z)};
  }

  /// In the shape's own frame if `is_local`. A coordinate that all of the carrier shares may be a
  /// tie, which exact arithmetic sees far sooner in a vertex's formula than in the point's.
  [[nodiscard]] triple<T> on_carrier(int side, const triple<T>& p, const carrier& on,
                                     bool is_local) const {
    const auto placed = [&](const triple<T>& x) { return is_local ? seen.local(side, x) : x; };
    triple<T> out = placed(p);
    if constexpr (view<T>::is_exact) {
      if (sign_of(seen[side].radius) != 0 || (on.end < 0 && on.members.empty())) return out;
      const int first = on.end >= 0 ? on.end : on.members[0];
      const triple<T> vertex = seen.read({datum::vertex, side, first}), base = placed(vertex);
      const auto changes = [&](const triple<T>& step, std::size_t k) {
        return sign_of(placed(vertex + step)[k % 3] - base[k % 3]) != 0;
      };
      for (std::size_t k = 0; k < 3; ++k) {
        const auto leaves = [&](int i) { return changes(seen.edge(first, i), k); };
        const triple<T>& line = seen[side].line;
        if (out[k].depth() > base[k].depth() &&
            (on.end >= 0 ? !changes(line, k + 1) && !changes(line, k + 2)
                         : std::ranges::none_of(on.members, leaves)))
          out[k] = base[k];
      }
    }
    return out;
  }

  const source<S>* pair_;
};

/// Whether a measurement has anchors with remainders, which take twice the digits.
enum class digits : unsigned char { single, twice };

template <Scalar S, Measuring T, class Ask, class Answer>
GRAZE_NOINLINE bool try_in(measuring<S>& work, const Ask& ask, std::optional<Answer>& out) {
  std::conditional_t<view<T>::is_exact, exact_arithmetic, arithmetic<T>> numbers{work.pair.home};
  if constexpr (view<T>::is_exact) {
    if (has_fractions<S>()) numbers.fraction_bits = span_of(work.approx) * 5 / 2 + 128;
  }
  if (numbers.doubt) return false;
  reader<S, T> read{work, numbers};
  out.emplace(ask(read));
  return !numbers.doubt;
}

/// `ask(reader)` in the first numbers that leave no doubt.
template <digits Needs = digits::single, Scalar S, class Ask>
auto refine(measuring<S>& work, const Ask& ask) {
  std::optional<std::invoke_result_t<Ask, reader<S, lazy_real>&>> out;
  if constexpr (Needs == digits::single && RoundsFromDouble<S>) {
    if (try_in<S, tracked>(work, ask, out)) return *out;
  }
  if constexpr (Needs == digits::twice && MeasuresInFixed<S>) {
    if (try_in<S, tracked_fixed>(work, ask, out)) return *out;
  }
  if constexpr (has_filter<S>) {
    if (try_in<S, tracked_quad>(work, ask, out)) return *out;
  }
  try_in<S, lazy_real>(work, ask, out);
  return *out;
}

}  // namespace GRAZE_PER_TARGET::detail::curved
