// The exact roots of a polynomial whose terms, from the constant one up, are `lazy_real`s.
#pragma once

#include <graze/number/lazy_real.hpp>
#include <graze/number/root_isolator.hpp>

#include <cstddef>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

using real_list = arena_vector<lazy_real>;

inline lazy_real root_between(arithmetic<lazy_real>& in, std::span<const lazy_real> p,
                              lazy_real low, lazy_real high, bool rises) {
  arena_vector<formula_graph::term> inputs(arena_allocator<formula_graph::term>{in.graph.home()});
  inputs.reserve(p.size() + 2);
  inputs.insert(inputs.end(), {low.own, high.own});
  for (const lazy_real& term : p) inputs.push_back(term.own);
  return {in.graph.root(std::move(inputs), rises)};
}

/// A binary fraction strictly between two numbers, the first of which is the lesser.
inline lazy_real number_between(arithmetic<lazy_real>& in, lazy_real low, lazy_real high) {
  for (int limbs = usual_limbs;; limbs *= 2) {
    const tracked_long from = low.enclosure(limbs), to = high.enclosure(limbs);
    if (from.is_unknown || to.is_unknown) continue;
    const dyadic width = to.low() - from.high();
    if (sign_of(width) <= 0) continue;
    const dyadic step{1, top_bit(width) - 3};
    return in(whole_quotient(from.high() + shifted(width, -1), step) * step);
  }
}

/// As a fraction, if it is a short one. What is made from it then has no need of its formula.
inline lazy_real simplified(arithmetic<lazy_real>& in, lazy_real x) {
  const tracked_long own = x.enclosure(usual_limbs);
  const auto found = own.is_sharper_than(160) ? short_fraction(own, 48) : std::nullopt;
  if (!found) return x;
  const lazy_real fraction = in(found->top) / in(found->bottom);
  return sign_of(x - fraction) == 0 ? fraction : x;
}

/// False if enclosures of up to `most_limbs` show that p has one sign from `low` to `high`.
GRAZE_NOINLINE inline bool may_have_root(std::span<const lazy_real> p, lazy_real low,
                                         lazy_real high, int most_limbs) {
  const tracked around = hull_of(nearby(low), nearby(high));
  if (known_sign(value_of(p, around, [](lazy_real term) { return nearby(term); }))) return false;

  for (int limbs = usual_limbs;; limbs *= 2) {
    const auto enclosed = [&](lazy_real term) { return term.enclosure(limbs); };
    const tracked_long from = enclosed(low), to = enclosed(high), middle = shifted(from + to, -1);
    tracked_long all = middle;
    all.slip = bound_on(shifted(to.high() - from.low(), -1)) + all.slip;
    const tracked_long range = value_of(p, all, enclosed);
    if (known_sign(range)) return false;
    if (limbs >= most_limbs) return true;
    // Longer numbers cannot narrow what comes of the stretch's own width.
    const tracked_long point = value_of(p, middle, enclosed);
    if (!range.is_unknown && (point.is_exact() || point.slip.exponent + 8 < range.slip.exponent))
      return true;
  }
}

/// Those strictly between two numbers, each once and in order; none if p is zero. There is one at
/// most between two of the derivative's, so multiple roots need no care.
GRAZE_NOINLINE inline real_list roots_between(arithmetic<lazy_real>& in,
                                              std::span<const lazy_real> p, lazy_real low,
                                              lazy_real high) {
  real_list found(arena_allocator<lazy_real>{in.graph.home()});
  while (!p.empty() && is_known_zero(p.back())) p = p.first(p.size() - 1);
  if (p.size() < 2) return found;

  if (!may_have_root(p, low, high, usual_limbs)) return found;

  real_list slope(found.get_allocator());
  for (std::size_t i = 1; i < p.size(); ++i) slope.push_back(p[i] * in(static_cast<double>(i)));
  real_list turns = roots_between(in, slope, low, high);
  turns.push_back(high);
  int before = sign_of(value_of(p, low));
  for (const lazy_real& turn : turns) {
    const int after = sign_of(value_of(p, turn));
    if (before * after < 0) {
      found.push_back(p.size() == 2 ? -p[0] / p[1] : root_between(in, p, low, turn, after > 0));
    }
    if (after == 0 && &turn != &turns.back()) found.push_back(turn);
    low = turn;
    before = after;
  }
  return found;
}

/// All those at the place, or at its ends.
inline real_list roots_at(arithmetic<lazy_real>& in, std::span<const lazy_real> p,
                          const isolated_root& root) {
  const dyadic middle = dyadic_of({root.place.value, 0}), reach = dyadic_of({root.place.slip, 0});
  const lazy_real low = in(middle - reach), high = in(middle + reach);
  if (root.rise != 0)
    return {{root_between(in, p, low, high, root.rise > 0)},
            arena_allocator<lazy_real>{in.graph.home()}};
  real_list found = roots_between(in, p, low, high);
  for (const lazy_real end : {low, high}) {
    if (sign_of(value_of(p, end)) == 0) found.push_back(end);
  }
  return found;
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
