// Finds a ring's minima between the roots of its polynomial.
#pragma once

#include <graze/query/curved/ring.hpp>
#include <graze/query/curved/sectors.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// On one half of a ring.
template <class T>
struct ring_search {
  using polynomial = number::bernstein<T>;

  const ring<T>* cost;
  /// The error of the polynomial's terms, and the step at which Newton's method is done.
  T blur;
  T noise;
  T one;

  /// `visit(t, flat)` for each minimum in the open eighths, and perhaps others. A `flat` one is a
  /// multiple root. False if roots crowd so that some may hide others.
  template <class Visit>
  bool run(const polynomial& p, unsigned open, const Visit& visit) const {
    if constexpr (std::same_as<T, coarse>) {
      // Halving nearly always parts the roots, and is much quicker than finding them.
      stretches found;
      if (isolate(p, 0, whole, open, found)) {
        for (std::size_t i = 0; i < found.size; ++i) {
          const auto [from, guess, to] = found.items[i];
          if (cost->falls_at(from) && !cost->falls_at(to))
            visit(cost->settle(from, guess, to, noise), false);
        }
        return true;
      }
    }
    return between(p, visit);
  }

 private:
  static constexpr int whole = 4096;

  struct stretches {
    /// Each has its start, a guess at its root, and its end.
    std::array<std::array<double, 3>, 8> items{};
    std::size_t size = 0;
  };

  /// For the stretch that starts at `from`, both counted in parts of `whole`.
  GRAZE_NOINLINE GRAZE_FLATTEN bool isolate(const polynomial& p, int from, int width, unsigned open,
                                            stretches& found) const {
    if ((open >> from / (whole / 8) & ((1U << most(width / (whole / 8), 1)) - 1)) == 0) return true;
    const int roots = p.most_roots(blur);
    if (roots == 0) return true;
    if (roots == 1 && found.size < found.items.size()) {
      // Where the terms' own outline crosses zero.
      std::size_t i = 0;
      while ((p.terms[i] < 0) == (p.terms[i + 1] < 0)) ++i;
      const double part =
          (static_cast<double>(i) + to_double(p.terms[i] / (p.terms[i] - p.terms[i + 1]))) / 8;
      found.items[found.size++] = {from * (1. / whole), (from + width * part) / whole,
                                   (from + width) * (1. / whole)};
      return true;
    }
    if (width == 1) return false;
    const auto [low, high] = p.halves();
    return isolate(low, from, width / 2, open, found) &&
           isolate(high, from + width / 2, width / 2, open, found);
  }

  template <class Visit>
  GRAZE_NOINLINE bool between(const polynomial& p, const Visit& visit) const {
    const auto roots = p.roots(blur, noise, one);
    T from = one * T{};
    bool falls = roots.size > 0 && cost->falls_at(from);
    bool is_plain = true;
    for (std::size_t i = 0; i < roots.size; ++i) {
      const auto& [t, multiplicity] = roots.items[i];
      const T to = i + 1 < roots.size ? shifted(t + roots.items[i + 1].t, -1) : one;
      const bool fell = std::exchange(falls, cost->falls_at(to));
      is_plain = is_plain && multiplicity <= 2;
      if (fell && !falls) {
        // At the bottom of a flat valley, Newton's method would only spoil the root.
        const bool flat = multiplicity > 2 && !(square(cost->slope_at(t).bend) > noise);
        visit(flat ? t : cost->settle(from, t, to, noise), flat);
      }
      from = to;
    }
    return is_plain;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
