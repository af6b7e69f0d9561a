// Picks the time of the first touch, exactly, from the roots of some `touch_times`.
#pragma once

#include <graze/query/curved/least_overlap.hpp>
#include <graze/query/curved/touch_times.hpp>

#include <algorithm>
#include <optional>
#include <span>

namespace GRAZE_PER_TARGET::detail::curved {

/// Where a rim touches an edge or another rim, the point has a formula, and so has the normal. That
/// is far simpler than the root that the way came from.
GRAZE_NOINLINE inline std::optional<triple<lazy_real>> crossing_normal(const view<lazy_real>& seen,
                                                                       const way<lazy_real>& out) {
  using V = triple<lazy_real>;
  const auto& [a, b] = out.by;
  if (!out.is_root || a.kind != feature::rim || b.kind == feature::side) return std::nullopt;
  const face<lazy_real> first{seen, 0, out}, second{seen, 1, out};
  const bool is_edge = b.kind == feature::edge;
  if (first.kind != first.rim_point || first.end != a.i ||
      !(is_edge ? second.kind == second.line && second.corners.has(b.i)
                : second.kind == second.rim_point && second.end == b.i))
    return std::nullopt;

  // From A's centre, the point lies in A's plane, on a line.
  const V &axis = seen[0].line, between = seen.vertex(1, b.i) - seen.vertex(0, a.i);
  V from = between, along = is_edge ? seen.edge(b.i, b.j) : cross(seen[1].line, between);
  if (!is_edge) {
    // That is where B's plane meets the plane of equal power to both rims.
    const lazy_real power = square(seen[0].disc) - square(seen[1].disc) - length_squared(between);
    if (sign_of(dot(along, axis)) == 0) return std::nullopt;
    from = between + cross(along, seen[1].line) * shifted(power / length_squared(along), -1);
  }
  const V p = from - along * (dot(from, axis) / dot(along, axis));
  const V n = cross(cross(axis, p), is_edge ? along : cross(seen[1].line, p - between));
  const int way = sign_of(dot(n, out.normal));
  return way == 0 ? std::nullopt : std::optional{direction_of(negated_if(way < 0, n))};
}

class first_touch {
  using T = lazy_real;
  using polynomials = std::span<const time_polynomial>;

 public:
  /// It lies strictly between these.
  T low;
  T high;

  first_touch(view<T>& seen, candidate_search& search, T reach, T from, T to)
      : low(from), high(to), view_(&seen), search_(&search), reach_(reach) {}

  /// For a time between the bounds. It gives the answer if the shapes touch then, on A's way in or
  /// as it slides. Otherwise the time becomes a bound.
  GRAZE_NOINLINE std::optional<T> probe(T time) {
    const way<T> out = way_at(time);
    const int depth = sign_of(out.overlap + reach_);
    const int slope = depth > 0 ? -1 : sign_of(dot(out.normal, view_->heading));
    if (depth == 0 && slope >= 0) return slope > 0 ? time : start_of_slide(out, time);
    (slope > 0 ? low : high) = time;
    if (slope > 0) step_ = -(out.overlap + reach_) / dot(out.normal, view_->heading);
    return std::nullopt;
  }

  /// The roots of long polynomials are slow to tell apart where they crowd, as they do at a corner
  /// of the shapes. Newton's steps leave most of them out. Where they do not, a short polynomial
  /// mostly has the same root.
  GRAZE_NOINLINE T among(polynomials all) {
    const auto is_short = [](const time_polynomial& p) { return p.terms.size() <= 5; };
    const auto may_be_long = [&] {
      return std::ranges::any_of(all, [&](const time_polynomial& p) {
        return !is_short(p) && may_have_root(p.terms, low, high, limbs_);
      });
    };
    const auto probe_short = [&](std::size_t degree, bool only_fractions) -> std::optional<T> {
      const auto is_as_short = [&](const time_polynomial& p) {
        return p.terms.size() <= degree + 1;
      };
      for (const T& time : may_be_long() ? roots_of(all, is_as_short) : view_->list_of<T>()) {
        if (!is_within(time) || (only_fractions && time.depth() > 0)) continue;
        if (const auto found = probe(time)) return found;
      }
      return std::nullopt;
    };
    if (const auto found = probe_short(4, true)) return *found;
    for (int bits = 32; bits <= 512 && may_be_long(); bits *= 2) {
      if (const auto found = step(bits)) return *found;
    }
    if (const auto found = probe_short(2, false)) return *found;
    const number::real_list times = roots_of(all, [](const time_polynomial&) { return true; });
    for (std::size_t first = 0, last = times.size() - 1;;) {
      if (first == last) return times[first];
      const std::size_t middle = (first + last) / 2;
      if (const auto found =
              probe(number_between(*view_->numbers, times[middle], times[middle + 1])))
        return *found;
      if (is_within(times[middle]))
        last = middle;
      else
        first = middle + 1;
    }
  }

 private:
  [[nodiscard]] bool is_within(T time) const {
    return sign_of(time - low) > 0 && sign_of(high - time) > 0;
  }

  way<T> way_at(T time) {
    view_->move_to(time);
    return least_overlap(*view_, *search_);
  }

  /// Newton's step, less 2^-bits of it, since it may end on the answer itself; and then well past.
  std::optional<T> step(int bits) {
    if (const auto found = is_known_zero(step_) ? probe(low) : std::nullopt) return found;
    const T from = low, whole = step_, part = shifted(whole, -bits);
    for (const T& time :
         {number_between(*view_->numbers, from + whole - part - part, from + whole - part),
          number_between(*view_->numbers, from + shifted(whole, 1), from + shifted(whole, 2))}) {
      if (const auto found = is_within(time) ? probe(time) : std::nullopt) return found;
    }
    limbs_ = number::larger(limbs_, bits / 8);
    return std::nullopt;
  }

  /// Those between the bounds, in order. Of equal ones, the simplest stands for all.
  template <std::predicate<const time_polynomial&> Wanted>
  [[nodiscard]] number::real_list roots_of(polynomials all, const Wanted& wanted,
                                           T from = {}) const {
    number::real_list out = view_->list_of<T>();
    for (const time_polynomial& p : all) {
      if (!wanted(p) ||
          (p.terms.size() > 5 && !may_have_root(p.terms, low - from, high - from, limbs_)))
        continue;
      for (const T root : roots_between(*view_->numbers, p.terms, low - from, high - from)) {
        const T time = simplified(*view_->numbers, from + root);
        const auto next = std::ranges::find_if(out, [&](T x) { return sign_of(x - time) >= 0; });
        if (next == out.end() || sign_of(*next - time) > 0) {
          out.insert(next, time);
        } else if (time.depth() < next->depth()) {
          *next = time;
        }
      }
    }
    return out;
  }

  /// The view has A at that time.
  GRAZE_NOINLINE T start_of_slide(const way<T>& out, T time) {
    touch_times sliding{*view_, reach_};
    sliding.add_sliding(out);
    high = time;
    for (const T earlier :
         roots_of(sliding.found, [](const time_polynomial&) { return true; }, time)) {
      if (sign_of(way_at(earlier).overlap + reach_) == 0) return earlier;
    }
    return time;
  }

  view<T>* view_;
  candidate_search* search_;
  T reach_;
  /// Newton's, from `low`.
  T step_{};
  /// The most that are spent on a polynomial's sign between the bounds.
  int limbs_ = number::usual_limbs;
};

}  // namespace GRAZE_PER_TARGET::detail::curved
