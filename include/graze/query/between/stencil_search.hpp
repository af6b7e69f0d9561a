// Settles nearly every stencil from its volume and weights, before any search is set up.
//
// Roots and signs are found in doubles. Where that leaves a doubt, only the terms of the polynomial
// in question climb the ladder, and come back as doubles with the right signs and all their digits.
// What is left, such as a double root or four corners in a line, goes to the general search.
#pragma once

#include <graze/number/enclosed_polynomial.hpp>
#include <graze/query/between/stencil.hpp>
#include <graze/scalar/enclose.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <tuple>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

enum class outcome : unsigned char {
  unknown,
  miss,
  touch,
  crossing  ///< The first touch is after the start, at a root of the volume, and off the borders.
};

struct stencil_answer {
  outcome found = outcome::unknown;
  number::root_bracket time{};
};

template <Enclosable S>
class stencil_search {
  using tracked = number::tracked;
  using root_bracket = number::root_bracket;

 public:
  GRAZE_WHOLE static stencil_answer run(const stencil<S>& corners) {
    bool doubt = false;
    const lifter<S, filter_stage> lift{doubt};
    const auto volume = corners.volume(lift);
    const int sum = std::apply([&](const auto&... x) { return (lift.sign(x) + ...); }, volume);
    if (sum * sum == 16 && !doubt) return {outcome::miss};
    if (!number::overflow_is_infinite()) return {};
    return stencil_search{corners}.follow_volume(enclosed(volume));
  }

 private:
  template <std::size_t Count>
  using terms = std::array<tracked, Count>;

  /// The filter, the filter that looks for zeros, and exact numbers.
  static constexpr int stages = 3;
  static constexpr int in_doubt = 2;

  /// The corners whose weights along an axis are negative, zero and positive, as bits.
  using corner_signs = std::array<std::array<unsigned, 3>, 3>;

  // NOLINTNEXTLINE(*-member-init): `climbed_` says which weights are set.
  explicit stencil_search(const stencil<S>& corners) : corners_(&corners) {}

  static int sign_in(tracked x) {
    if (!x.sign_is_certain()) return in_doubt;
    return static_cast<int>(x.value > 0) - static_cast<int>(x.value < 0);
  }

  template <class... Terms>
  static terms<sizeof...(Terms)> enclosed(const std::tuple<Terms...>& all) {
    return std::apply([](const auto&... x) { return std::array{tracked{x}...}; }, all);
  }

  /// The terms of `formula(lift)` from a stage after the first.
  template <class Formula>
  GRAZE_NOINLINE static auto sharpened(int stage, const Formula& formula) {
    bool unused = false;
    if (stage == 1) return enclosed(formula(lifter<S, filter_stage, true>{unused}));
#ifdef GRAZE_COUNT_STAGES
    ++escalations;
#endif
    return std::apply([](const auto&... x) { return std::array{nearby(estimate_of(x))...}; },
                      formula(lifter<S, last_stage_of<S>>{unused}));
  }

  static int after(int stage) { return stage == 0 && !HidesZeros<S> ? 2 : stage + 1; }

  GRAZE_WHOLE terms<3> filtered_weight(std::size_t axis, std::size_t corner) const {
    bool unused = false;
    return enclosed(corners_->weight(lifter<S, filter_stage>{unused}, axis, corner));
  }

  const terms<3>& weight(std::size_t axis, std::size_t corner, int stage) {
    terms<3>& kept = weights_[axis][corner].known;
    if (climbed_[axis][corner] > stage) return kept;
    climbed_[axis][corner] = static_cast<signed char>(stage + 1);
    const auto formula = [&](auto lift) { return corners_->weight(lift, axis, corner); };
    return *std::construct_at(
        &kept, stage == 0 ? filtered_weight(axis, corner) : sharpened(stage, formula));
  }

  GRAZE_NOINLINE stencil_answer follow_volume(terms<4> volume) {
    for (int stage = 0;;) {
      bool is_flat = true;
      for (const tracked& term : volume) is_flat = is_flat && sign_in(term) == 0;
      if (is_flat) return {follow_weights()};
      is_blunt_ = false;
      const outcome found = follow(volume, {});
      if (found != outcome::unknown || !is_blunt_) return {found, time_};
      if (stage == 0 && has_shadows_apart()) return {outcome::miss};
      if ((stage = after(stage)) == stages) return {};
      volume = sharpened(stage, [&](auto lift) { return corners_->volume(lift); });
    }
  }

  /// In coplanar motion they first touch at the start, or when a weight becomes zero.
  GRAZE_NOINLINE outcome follow_weights() {
    if (has_shadows_apart()) return outcome::miss;
    if (const outcome found = judge({0, 0}, {}); found != outcome::miss) return found;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      bool has_area = false;
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const std::optional<terms<3>> event = signed_weight(axis, corner);
        if (!event) continue;
        has_area = true;
        corner_signs given{};
        given[axis][1] = 1U << corner;
        const outcome found = follow(*event, given);
        if (found != outcome::miss) return found == outcome::unknown ? found : outcome::touch;
      }
      if (has_area) return outcome::miss;
    }
    return outcome::unknown;
  }

  /// From the first stage that is sure of each term's sign. Empty if it is zero throughout.
  std::optional<terms<3>> signed_weight(std::size_t axis, std::size_t corner) {
    for (int stage = 0;; stage = after(stage)) {
      const terms<3>& found = weight(axis, corner, stage);
      const int first = sign_in(found[0]), mixed = sign_in(found[1]), last = sign_in(found[2]);
      if (first == 0 && mixed == 0 && last == 0) return std::nullopt;
      if (std::max({first, mixed, last}) != in_doubt || stage == stages - 1) return found;
    }
  }

  /// Whether two weights along some axis differ in sign throughout.
  GRAZE_NOINLINE bool has_shadows_apart() {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      unsigned seen = 0;
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const auto& [first, mixed, last] = weight(axis, corner, 0);
        const int side = sign_in(first);
        if (side == sign_in(mixed) && side == sign_in(last)) seen |= 1U << (side + 1);
        if ((seen & 5U) == 5U) return true;
      }
    }
    return false;
  }

  /// Judges the event's roots in ascending order, up to the first that is not a miss.
  template <std::size_t Count>
  outcome follow(const terms<Count>& event, const corner_signs& given) {
    std::array<int, Count> signs{};
    for (std::size_t i = 0; i < Count; ++i) signs[i] = sign_in(event[i]);
    int first = 0, last = 0, changes = 0;
    for (std::size_t i = 0; i < Count; ++i) {
      if (signs[i] == in_doubt) {
        // Between opposite signs, a term's own makes no difference.
        if (i > 0 && i + 1 < Count && signs[i - 1] * signs[i + 1] == -1) continue;
        is_blunt_ = true;
        return outcome::unknown;
      }
      changes += signs[i] * last < 0 ? 1 : 0;
      first = first != 0 ? first : signs[i];
      last = signs[i] != 0 ? signs[i] : last;
    }
    outcome found = signs.front() == 0 ? judge({0, 0}, given) : outcome::miss;
    if (found == outcome::miss && changes > 0) {
      const auto curve = number::enclosed_polynomial<4>::between_ends(event);
      const auto settles = [&](const root_bracket& span) {
        found = span.before != 0 ? judge(curve.narrowed(span), given) : judge(span, {}, false);
        return found != outcome::miss;
      };
      static_cast<void>(changes == 1 ? settles({0, 1, first}) : curve.any_bracket(settles));
    }
    return found == outcome::miss && signs.back() == 0 ? judge({1, 1, last}, given) : found;
  }

  /// For a stretch in which the corners are coplanar at one moment or, without `has_root`, may be.
  /// Their weights along any two axes then differ by a factor, so each may be read where it is
  /// sure.
  GRAZE_NOINLINE outcome judge(const root_bracket& span, corner_signs seen, bool has_root = true) {
    const tracked t = span.enclosure(),
                  rest = span.low < 1 ? tracked{number::one{}} - t : tracked{};
    const terms<3> basis{rest * rest, rest * t, t * t};
    const bool is_sharp = has_root && span.high - span.low < 0x1p-36;
    unsigned alike = 0, zeros = 0;
    for (int stage = 0; stage < (is_sharp ? stages : 1); stage = after(stage)) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        auto& [below, level, above] = seen[axis];
        if (stage > 0 && alike != 0 && (below | above) == 0) continue;
        const unsigned settled = below | level | above | (stage > 0 ? alike | zeros : 0);
        for (std::size_t corner = 0; corner < 4; ++corner) {
          if ((settled >> corner & 1U) != 0) continue;
          const terms<3>& x = weight(axis, corner, stage);
          const int side = sign_in(x[0] * basis[0] + x[1] * basis[1] + x[2] * basis[2]);
          note(seen[axis], corner, side);
          if (below != 0 && above != 0) return outcome::miss;
        }
        const unsigned sure = below | above;
        if (sure == 0 || !has_root) continue;
        zeros |= level;
        if (alike == 0 || (alike & sure) != 0) alike |= sure;
        if ((alike | zeros) == 15) return touch_in(span, zeros == 0);
      }
    }
    is_blunt_ = !is_sharp;
    return outcome::unknown;
  }

  static void note(std::array<unsigned, 3>& by_sign, std::size_t corner, int side) {
    const int place = side + 1;
    if (side != in_doubt) by_sign[static_cast<std::size_t>(place)] |= 1U << corner;
  }

  outcome touch_in(const root_bracket& span, bool is_inside) {
    time_ = span;
    // A longer stretch that reaches an end may have a second root there.
    return is_inside && span.low > 0 && (span.high < 1) == (span.low < 1) ? outcome::crossing
                                                                          : outcome::touch;
  }

  union lazy_weight {
    lazy_weight() {}  // NOLINT(*-use-equals-default, *-member-init)
    terms<3> known;
  };

  const stencil<S>* corners_;
  std::array<std::array<lazy_weight, 4>, 3> weights_;
  /// How many stages each has been through.
  std::array<std::array<signed char, 4>, 3> climbed_{};
  root_bracket time_;
  /// The last doubt was about the event's roots, so better terms may settle it.
  bool is_blunt_ = false;
};

/// For points, segments and triangles with no radius or clearance.
template <class V, std::size_t I, std::size_t J>
stencil_answer settle_simplices(const corner_paths<V, I>& a, const corner_paths<V, J>& b) {
  if (stay_apart_on_axis(a, b)) return {outcome::miss};
  using S = scalar_of<V>;
  if constexpr (V::dimension::size == 3 && Enclosable<S>) {
    if (a[0].size() + b[0].size() == 4) return stencil_search<S>::run(stencil<S>{a, b});
  }
  return {};
}

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
