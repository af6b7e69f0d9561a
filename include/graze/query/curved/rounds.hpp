// Runs a measurement at rising precision, until its numbers are good enough to round.
//
// The first round is in doubles, the second in `quad`. That is the last if nothing was a close
// call and every number lies clear of a rounding tie. Otherwise the rounds go on to the goal, 64
// bits beyond the finest result that this input can have, and what agrees that far counts as equal.
// Convergence is not proven, so rounds that go on for too long fail. They never guess.
#pragma once

#include <graze/query/curved/shortlist.hpp>
#include <graze/query/curved/view.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// What a task found, in the approximation's unit. The first value is the principal one.
struct readings {
  template <class T>
  using list = std::vector<T, number::arena_allocator<T>>;

  /// Those of the first two rounds stay `brief` until something needs them long.
  list<quad> brief;
  list<precise> values;
  /// Whole numbers that go with them.
  std::array<int, 16> tags{};

  explicit readings(number::arena* home)
      : brief(number::arena_allocator<quad>{home}), values(number::arena_allocator<precise>{home}) {
    brief.reserve(16);
  }

  [[nodiscard]] std::size_t size() const { return most(brief.size(), values.size()); }

  GRAZE_NOINLINE void add(const precise& x) { values.push_back(x); }
  GRAZE_NOINLINE void add(const quad& x) { brief.push_back(x); }
  void add(coarse x) { add(quad{x.value}); }

  template <class T>
  void add(const triple<T>& v) {
    for (std::size_t k = 0; k < 3; ++k) add(v[k]);
  }

  GRAZE_NOINLINE void lengthen() {
    values.reserve(16);
    for (std::size_t i = values.size(); i < brief.size(); ++i)
      values.emplace_back(brief[i].exact(values.get_allocator().home), 128);
  }
};

/// How finely a scalar resolves.
struct resolution {
  /// Its spacing at 1 is 2^-digits.
  int digits;
  /// It holds fractions, so they must be recognised.
  bool has_fractions;
};

class rounds {
 public:
  approximate_pair approx;
  shortlist list;
  readings found;
  /// No value is further off than 2^error, going by how the last two rounds differ.
  int error = 0;
  /// In the last round, values count to 2^grain.
  int grain = 0;
  bool is_last = false;

  /// If `nonzero`, the principal value is known not to be zero, and is found however small it is.
  rounds(const geometry& pair, resolution scalar, bool nonzero)
      : approx(pair, false), found(pair.home), scalar_(scalar), nonzero_(nonzero) {
    approx.approximate_surely();
  }

  /// Goes on to the next round that is worth reading. `task(view, rounds, readings)` may look at
  /// the readings of the round before. False if they do not converge.
  template <class Task>
  [[nodiscard]] GRAZE_NOINLINE bool advance(const Task& task) {
    if (bits_ == 0) {
      bits_ = coarse_bits;
      run<coarse>(task, found);
    }
    for (bool readable = false; !readable;) {
      const int before = bits_;
      const bool is_quick = before == coarse_bits && scalar_.digits < coarse_bits;
      if (!is_quick) found.lengthen();
      bits_ = is_quick ? quick_bits : (most(2 * before, 2 * needed() + 32) + 63) / 64 * 64;
      readings next{approx.pair->home};
      const bool is_close = is_quick ? run<quad>(task, next) : run<precise>(task, next);
      error = error_of(next, before);
      found = std::move(next);
      if (!is_quick) {
        grain = -needed();
        is_last = bits_ >= 32 - 2 * grain && error <= grain - 8;
        if (!is_last && bits_ > patience * goal()) return false;
      }
      readable = is_last || (is_quick && !is_close && error < -coarse_bits);
    }
    return true;
  }

  /// Rounding in the quick round hides differences below 2^this.
  static constexpr int quick_blur = 16 - 124;

 private:
  static constexpr int quick_bits = 124;
  /// In goals. A root of multiplicity 8 needs 8, and a tiny value twice its leading zeros.
  static constexpr int patience = 64;

  /// Whether anything was a close call.
  template <class T, class Task>
  GRAZE_NOINLINE bool run(const Task& task, readings& into) {
    view<T> seen{approx, bits_};
    task(seen, *this, into);
    return seen.close_call;
  }

  /// Errors shrink as a power of the precision: its cube root at a triple root, for one.
  [[nodiscard]] int error_of(const readings& next, int before) const {
    if (next.size() != found.size() || next.tags != found.tags) return 0;
    int worst = -before;
    double rough = 0;
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (before == coarse_bits) {
        const double now =
            next.brief.empty() ? to_double(next.values[i]) : to_double(next.brief[i]);
        rough = most(rough, number::absolute(now - to_double(found.brief[i])));
      } else if (const precise change = next.values[i] - found.values[i]; sign_of(change) != 0) {
        worst = most(worst, top_bit(change.exact()));
      }
    }
    if (before == coarse_bits) worst = most(worst, top_bit(rough));
    if (worst > -before / 6) return most(worst, 0);
    const auto scaled = static_cast<int>(static_cast<long long>(worst) * bits_ / before);
    return most(scaled + 8, -bits_ * 3 / 4 + 4);
  }

  /// In bits below the approximation's unit.
  [[nodiscard]] int goal() {
    if (span_ == 0) span_ = measure_span();
    return span_ * (scalar_.has_fractions ? 5 : 1) + 2 * scalar_.digits + 64;
  }

  /// The goal, and more for a value that is smaller than the input's finest bit.
  [[nodiscard]] int needed() {
    const int usual = goal();
    if (!nonzero_ || bits_ == coarse_bits) return usual;
    const dyadic& value = found.values[0].exact();
    return usual + most(0, (sign_of(value) == 0 ? bits_ : -top_bit(value)) - span_);
  }

  /// The bits from the approximation's unit down to the input's finest, or to 1.
  [[nodiscard]] int measure_span() const {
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
    note({datum::motion}, true);
    note({datum::motion}, false);
    note({datum::lean}, false);
    return approx.power - finest;
  }

  resolution scalar_;
  bool nonzero_;
  int bits_ = 0;
  int span_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
