// The roots of a polynomial whose terms, from the constant one up, are enclosures or `lazy_real`s.
#pragma once

#include <graze/number/lazy_real.hpp>
#include <graze/number/newton.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

template <class Terms, Number T, class Read = std::identity>
T value_of(const Terms& p, const T& x, const Read& read = {}) {
  T out = read(p.back());
  for (std::size_t i = p.size() - 1; i-- > 0;) out = out * x + read(p[i]);
  return out;
}

template <std::size_t N>
tracked slope_of(const std::array<tracked, N>& p, tracked x) {
  tracked out = p[N - 1] * tracked{N - 1};
  for (std::size_t i = N - 1; --i > 0;) out = out * x + p[i] * tracked{static_cast<double>(i)};
  return out;
}

struct isolated_root {
  tracked place;
  /// 1 or -1 if the polynomial rises or falls all over the place, through a root strictly within.
  /// With 0 it has any number of roots there.
  int rise = 0;
};

/// Finds those between 0 and 1, by Descartes's rule in Bernstein's basis. It leaves out one at an
/// end where the polynomial is a known zero.
template <std::size_t N>
class root_isolator {
  using terms = std::array<tracked, N>;

 public:
  std::array<isolated_root, N> found{};
  std::size_t size = 0;

  GRAZE_WHOLE explicit root_isolator(const terms& p) : p_(&p) {
    // 840 over a binomial coefficient is whole, up to degree 8.
    terms weights;
    for (std::size_t i = 0, choose = 1; i < N; choose = choose * (N - 1 - i) / (i + 1), ++i) {
      const std::size_t factor = 840 / choose;
      weights[i] = p[i] * tracked{static_cast<double>(factor)};
    }
    for (std::size_t pass = 1; pass < N; ++pass) {
      for (std::size_t i = N - 1; i >= pass; --i) weights[i] = weights[i] + weights[i - 1];
    }
    within(weights, 0, 1);
  }

 private:
  /// From the top down. Only upper halves recurse, since lower ones can go on far longer.
  GRAZE_NOINLINE void within(terms weights, double low, double high) {
    for (; !settle(weights, low, high); high = (low + high) / 2)
      within(split(weights), (low + high) / 2, high);
  }

  /// False if it must be halved.
  GRAZE_WHOLE bool settle(const terms& weights, double low, double high) {
    int changes = 0, last = 0;
    std::size_t turn = 0;
    for (std::size_t i = 0; i < N; ++i) {
      const auto sign = known_sign(weights[i]);
      if (!sign) changes += 2;
      if (sign.value_or(0) == 0) continue;
      if (last * *sign < 0) ++changes, turn = i;
      last = *sign;
    }
    if (changes == 0) return true;
    if (changes == 1) {
      // Where the weights' own outline crosses zero.
      const double before = weights[turn - 1].value, after = weights[turn].value;
      const double part = (static_cast<double>(turn) - after / (after - before)) / (N - 1);
      if (enclose(low, low + (high - low) * part, high, last > 0)) return true;
    }
    // Halving goes on further near zero, where doubles are finer.
    if (last != 0 && high - low > high * 0x1p-20 && high > 0x1p-60 && ++splits_ <= 256)
      return false;
    add({tracked::within((low + high) / 2, (high - low) / 2)});
    return true;
  }

  /// Gives the upper half, and leaves the lower.
  GRAZE_WHOLE static terms split(terms& weights) {
    terms upper = weights;
    for (std::size_t level = 1; level < N; ++level) {
      for (std::size_t i = 0; i + level < N; ++i) upper[i] = scaled<-1>(upper[i] + upper[i + 1]);
      weights[level] = upper[0];
    }
    return upper;
  }

  /// Unsettled places that meet become one, as do any that there is no room for.
  void add(const isolated_root& next) {
    const tracked above = size > 0 ? found[size - 1].place : tracked{};
    const double low = next.place.value - next.place.slip, high = above.value + above.slip;
    if (size > 0 && found[size - 1].rise == 0 && next.rise == 0 &&
        !(next.place.value + next.place.slip < above.value - above.slip)) {
      found[size - 1] = {tracked::within((low + high) / 2, (high - low) / 2)};
    } else if (size < N) {
      found[size++] = next;
    } else {
      found[N - 1] = {hull_of(above, next.place)};
    }
  }

  /// Newton's step over an interval proves a root in it, if it lands within.
  bool enclose(double low, double guess, double high, bool rises) {
    const auto rising = [&](coarse x) {
      std::array<coarse, 2> out{};
      for (std::size_t i = N; i-- > 0;)
        out = {out[0] * x + (rises ? (*p_)[i].value : -(*p_)[i].value), out[1] * x + out[0]};
      return out;
    };
    const coarse x = rising_root(rising, low, guess, high, guess * 0x1p-30);
    const tracked miss = value_of(*p_, tracked{x.value});
    const double reach = 4 * (absolute(miss.value) + miss.slip) / absolute(rising(x)[1].value);
    const tracked around = tracked::within(x.value, reach + x.value * roundoff + underflow_margin);
    const tracked step = miss / slope_of(*p_, around);
    const bool is_proven = absolute(step.value) + step.error() < around.slip &&
                           known_sign(around - tracked{low}) == 1 &&
                           known_sign(tracked{high} - around) == 1;
    if (is_proven) add({around, rises ? 1 : -1});
    return is_proven;
  }

  const terms* p_;
  int splits_ = 0;
};

template <Number T, std::size_t N>
std::array<tracked, N> nearby(const std::array<T, N>& p) {
  std::array<tracked, N> out;
  for (std::size_t i = 0; i < N; ++i) out[i] = nearby(p[i]);
  return out;
}

/// Each step of interval Newton gains what the slope is good to.
template <Tracked T, std::size_t N>
GRAZE_NOINLINE T root_at(const std::array<T, N>& p, const isolated_root& root) {
  const tracked slope = slope_of(nearby(p), root.place);
  const T pace{tracked{1} / slope};
  T x = root.place.value;
  x = x - value_of(p, x) * pace;
  if constexpr (std::same_as<T, tracked_quad>) {
    // The slope only holds within the first enclosure.
    const tracked moved = nearby(middle_of(x) - T{root.place.value});
    if (absolute(moved.value) + moved.error() < root.place.slip)
      x = middle_of(x) - value_of(p, middle_of(x)) * pace;
  }
  return x;
}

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
