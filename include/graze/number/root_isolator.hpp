// Encloses the roots between 0 and 1 of a polynomial whose terms are enclosures.
#pragma once

#include <graze/number/newton.hpp>
#include <graze/number/tracked_terms.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

struct isolated_root {
  tracked place;
  /// 1 or -1 if the polynomial rises or falls all over the place, through a root strictly within.
  /// With 0 it has any number of roots there.
  int rise = 0;
};

/// By Descartes's rule in Bernstein's basis. It leaves out a root at an end where the polynomial is
/// a known zero, and may leave out a simple one unless `wanted(stretch, rise)`.
template <std::size_t N, std::predicate<tracked, int> Wanted>
  requires(N <= 9)
class root_isolator {
  using terms = std::array<tracked, N>;

 public:
  std::array<isolated_root, N> found{};
  std::size_t size = 0;

  GRAZE_NOINLINE root_isolator(const terms& p, const Wanted& wanted) : p_(&p), wanted_(&wanted) {
    terms weights;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      const tracked term = before_roundings(p[i], N);
      weights[i] = tracked::within(term.value * factors[i], term.slip * factors[i]);
    }
    GRAZE_UNROLL
    for (std::size_t pass = 1; pass < N; ++pass) {
      GRAZE_UNROLL
      for (std::size_t i = N - 1; i >= pass; --i) add_to(weights[i], weights[i - 1]);
    }
    within(weights, 0, 1);
  }

 private:
  /// 840 over a binomial coefficient is whole, up to degree 8.
  static constexpr auto factors = [] {
    std::array<double, N> out{840};
    for (std::size_t i = 1; i < N; ++i)
      out[i] = out[i - 1] * static_cast<double>(i) / static_cast<double>(N - i);
    return out;
  }();

  /// For terms whose errors already hold the rounding.
  static void add_to(tracked& sum, const tracked& x) {
    sum.value += x.value;
    sum.slip += x.slip;
  }

  /// From the top down. Only upper halves recurse, since lower ones can go on far longer.
  GRAZE_NOINLINE void within(terms& weights, double low, double high) {
    for (; !settle(weights, low, high); high = (low + high) / 2) {
      terms upper = split(weights);
      within(upper, (low + high) / 2, high);
    }
  }

  /// False if it must be halved.
  bool settle(const terms& weights, double low, double high) {
    const double slack = tracked::within(0, 1).error();
    unsigned known = 0, above = 0, below = 0;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      const double value = weights[i].value, error = weights[i].slip * slack;
      // An overflow leaves no number.
      const double room = value * 0 + error;
      above |= static_cast<unsigned>(value > room) << i;
      below |= static_cast<unsigned>(-value > room) << i;
      known |= static_cast<unsigned>(room <= 0) << i;
    }
    const unsigned early = above < below ? above : below, late = above < below ? below : above;
    if (filter_enabled && (known | above | below) == (1U << N) - 1) {
      if (early == 0) return true;
      const auto turn = static_cast<std::size_t>(std::countr_zero(late));
      if (early >> turn == 0) {
        const int rise = above > below ? 1 : -1;
        if (!(*wanted_)(stretch(low, high), rise)) return true;
        // Where the weights' own outline crosses zero.
        const double before = weights[turn - 1].value, after = weights[turn].value;
        const double part = (static_cast<double>(turn) - after / (after - before)) / (N - 1);
        if (enclose(low, low + (high - low) * part, high, rise)) return true;
      }
    }
    // Halving goes on further near zero, where doubles are finer.
    if (filter_enabled && late != 0 && high - low > high * 0x1p-20 && high > 0x1p-60 &&
        ++splits_ <= 256)
      return false;
    add({stretch(low, high)});
    return true;
  }

  static tracked stretch(double low, double high) {
    return tracked::within((low + high) / 2, (high - low) / 2);
  }

  /// Gives the upper half, and leaves the lower. Both grow by 2^degree, so nothing underflows.
  GRAZE_WHOLE static terms split(terms& weights) {
    const auto grown = [](tracked x, std::size_t power) {
      const auto factor = static_cast<double>(1U << power);
      return tracked::within(x.value * factor, x.slip * factor);
    };
    terms upper;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i)
      upper[i] = blurred(weights[i], (N - 1) * roundoff * absolute(weights[i].value));
    GRAZE_UNROLL
    for (std::size_t left = N; left > 0; --left) {
      weights[N - left] = grown(upper[0], left - 1);
      GRAZE_UNROLL
      for (std::size_t i = 0; i + 1 < left; ++i) add_to(upper[i], upper[i + 1]);
      upper[left - 1] = grown(upper[left - 1], left - 1);
    }
    return upper;
  }

  /// Unsettled places that meet become one, as do any that there is no room for.
  void add(const isolated_root& next) {
    const tracked above = size > 0 ? found[size - 1].place : tracked{};
    const double low = next.place.value - next.place.slip, high = above.value + above.slip;
    if (size > 0 && found[size - 1].rise == 0 && next.rise == 0 &&
        !(next.place.value + next.place.slip < above.value - above.slip)) {
      found[size - 1] = {stretch(low, high)};
    } else if (size < N) {
      found[size++] = next;
    } else {
      found[N - 1] = {hull_of(above, next.place)};
    }
  }

  /// Newton's step over an interval proves a root in it, if it lands within.
  GRAZE_NOINLINE bool enclose(double low, double guess, double high, int rise) {
    double steepness = 0;
    const auto rising = [&](coarse x) {
      std::array<coarse, 2> out{(*p_)[N - 1].value, 0};
      GRAZE_UNROLL
      for (std::size_t k = 2; k <= N; ++k)
        out = {out[0] * x + (*p_)[N - k].value, out[1] * x + out[0]};
      steepness = absolute(out[1].value);
      return std::array{out[0] * rise, out[1] * rise};
    };
    const double x = rising_root(rising, low, guess, high, guess * 0x1p-30).value;
    double error = 0;
    GRAZE_UNROLL
    for (std::size_t k = 1; k <= N; ++k)
      error = error * x + before_roundings((*p_)[N - k], 2 * (N - k) + 1).slip;
    const tracked around =
        tracked::within(x, 4 * error / steepness + x * roundoff + underflow_margin);
    const auto [miss, slope] = tangent_of(*p_, around);
    const tracked step = miss / slope;
    const bool is_proven = absolute(step.value) + step.error() < around.slip &&
                           known_sign(around - tracked{low}) == 1 &&
                           known_sign(tracked{high} - around) == 1;
    if (is_proven) add({around, rise});
    return is_proven;
  }

  const terms* p_;
  const Wanted* wanted_;
  int splits_ = 0;
};

/// For a simple root. Each step of interval Newton gains what the slope is good to.
template <Tracked T, std::size_t N>
GRAZE_NOINLINE T root_at(const std::array<T, N>& p, const isolated_root& root) {
  const auto [miss, slope] = tangent_of(nearby(p), root.place);
  const T start = root.place.value;
  if constexpr (TwoLimbs<T>) {
    const tracked step = nearby(value_of(p, start)) / slope;
    const T x = start - T{step};
    // That is mostly enough for a remainder in Q32.32.
    if (std::same_as<T, tracked_fixed> && step.slip < 0x1p-88) return x;
    // The slope only holds within the first enclosure.
    const tracked moved = nearby(middle_of(x) - start);
    if (!(absolute(moved.value) + moved.error() < root.place.slip)) return x;
    return middle_of(x) - T{nearby(value_of(p, middle_of(x))) / slope};
  } else {
    return start - miss / slope;
  }
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
