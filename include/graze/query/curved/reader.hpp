// Rounds the numbers of a curved measurement to a scalar.
#pragma once

#include <graze/query/curved/quick_reader.hpp>

#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail::curved {

/// The fraction within 2^grain of x whose denominator is so small that chance cannot explain it.
inline std::optional<exact_length> simple_fraction(const exact_length& x, int grain) {
  exact_length rest = x;
  exact_length before{{}, {1, 0}};
  exact_length found{{1, 0}, {}};
  for (;;) {
    const dyadic whole = whole_quotient(rest.a, rest.d);
    before = std::exchange(found, {found.a * whole + before.a, found.d * whole + before.d});
    if (sign_of(found.d) == 0 || 2 * top_bit(found.d) + grain > -64) return std::nullopt;
    rest = {rest.d, rest.a - whole * rest.d};
    // What is left over is the error, times both denominators.
    if (sign_of(abs(rest.d) - shifted(abs(found.d) * x.d, grain)) > 0) continue;
    return sign_of(found.d) > 0 ? found : exact_length{-found.a, -found.d};
  }
}

/// Its answers only stand if it is not in `doubt` afterwards, which it never is in the last round.
template <Scalar S>
class reader {
  using V = vec<S, d3>;

 public:
  bool doubt = false;

  reader(const source<S>& pair, const rounds& work) : pair_(&pair), work_(&work) {}

  static resolution scalar_resolution(number::arena* home) {
    if constexpr (std::floating_point<S>) return {std::numeric_limits<S>::digits - 1, false};
    const exact_length step = exact_length_of(scalar_policy<S>::spacing(S{1}), home);
    return {top_bit(step.d) - top_bit(step.a), has_fractions()};
  }

  [[nodiscard]] const readings& found() const { return work_->found; }
  [[nodiscard]] const geometry& pair() const { return *pair_; }
  [[nodiscard]] int error() const { return work_->error; }
  [[nodiscard]] int power() const { return work_->approx.power; }
  [[nodiscard]] exact_length exact(const S& x) const { return exact_length_of(x, pair_->home); }

  /// Value k times 2^scale.
  [[nodiscard]] exact_length value(std::size_t k, int scale) const {
    return {dyadic{shifted(found().values[k].exact(), scale).view(), pair_->home}, {1, 0}};
  }

  /// For an x whose error is 2^scale times a reading's.
  measured<S> round(const exact_length& x, int scale, rounding mode = rounding::nearest) {
    return round(settled(x, scale), {{}, {1, 0}}, 0, mode);
  }

  /// The same for a result that chose among features, which must be 64 bits clearer than that.
  measured<S> principal(const exact_length& x, int scale, rounding mode = rounding::nearest) {
    const measured<S> out = round(x, scale, mode);
    if (work_->is_last) return out;
    const exact_length step = exact(scalar_policy<S>::spacing(out.value));
    doubt = doubt || rounds::quick_blur + scale + 64 > top_bit(step.a) - top_bit(step.d);
    return out;
  }

  measured<S> length(std::size_t k) { return principal(value(k, power()), power()); }

  /// Of shapes that are apart.
  measured<S> distance(bool squared, rounding mode) {
    const dyadic gap = abs(value(0, power()).a);
    if (!squared) return principal({gap, {1, 0}}, power(), mode);
    const int size = sign_of(gap) == 0 ? 0 : most(top_bit(gap), power() + error());
    return principal({gap * gap, {1, 0}}, power() + size + 2, mode);
  }

  /// From the caller's `a` toward `b`, or the opposite.
  V normal(std::size_t k, bool opposite = false) {
    return make_vec<d3>([&](std::size_t i) {
      exact_length x = value(k + i, 0);
      if (opposite != pair_->swapped()) x.a = -x.a;
      return round(x, 0).value;
    });
  }

  result<V> point(std::size_t k) {
    V out;
    for (std::size_t i = 0; i < 3; ++i) {
      const measured<S> part = round(value(k + i, power()) + exact(pair_->origin()[i]), power());
      if (part.saturated) return errc::out_of_range;
      out[i] = part.value;
    }
    return out;
  }

  result<anchor<S, d3>> witness_on(int side) { return anchor_on(side, point_slot(side)); }

  /// In the own frame of the shape on that side.
  GRAZE_NOINLINE result<anchor<S, d3>> anchor_on(int side, std::size_t k) {
    const pose<S, d3> frame = pair_->shape(side).own_frame();
    bool never = false;
    const auto lift = truthful_lifter<S>(never);
    const exact_vector place =
        exact_vector_of(lift.offset(frame.position(), pair_->origin()), number::one{},
                        pair_->home) +
        exact_vector{{value(k, power()).a, value(k + 1, power()).a, value(k + 2, power()).a},
                     {1, 0}};
    const bool turned = !frame.rotation().is_identity();
    const auto inverse =
        turned ? std::optional{turn_of(lift, frame.rotation().inverse())} : std::nullopt;
    V local, remainder, beyond;
    for (std::size_t i = 0; i < 3; ++i) {
      exact_length x{place.a[i], place.d};
      if (inverse) {
        const exact_vector row = exact_vector_of(inverse->rows[i], inverse->norm, pair_->home);
        x = {dot(row.a, place.a), row.d * place.d};
      }
      if (!split(settled(x, power() + 1), local[i], remainder[i], beyond[i]))
        return errc::out_of_range;
    }
    return anchor<S, d3>{frame, local, remainder, beyond};
  }

 private:
  /// A number, within 2^slack of the truth unless it is `exact`.
  struct belief {
    exact_length x;
    int slack = 0;
    bool exact = false;
  };

  /// Whether each value, and so each rounding tie, is an integer times a power of two.
  static constexpr bool is_binary =
      !requires(bool never, S x) { truthful_lifter<S>(never)(x).binary_ratio(); };

  /// Whether the scalar holds any fraction, and so one that lies within a step of its `spacing`.
  static bool has_fractions() {
    if constexpr (is_binary) {
      return false;
    } else {
      static const bool found = [] {
        const exact_length step = exact_length_of(scalar_policy<S>::spacing(S{1}), nullptr);
        const dyadic thrice = step.d * dyadic{3, 0};
        return detail::less(
            S{1}, round_surd(number::quotient(thrice + step.a, thrice), rounding::down).value);
      }();
      return found;
    }
  }

  /// In the last round, a number that agrees with a short one to the goal is that one.
  [[nodiscard]] belief settled(const exact_length& x, int scale) const {
    if (!work_->is_last) return {x, work_->error + scale, false};
    const int grain = work_->grain + scale;
    if constexpr (is_binary) {
      const dyadic half = shifted(sign_of(x.a) < 0 ? -x.d : x.d, grain - 1);
      return {
          {shifted(whole_quotient(x.a + half, shifted(x.d, grain)), grain), {1, 0}}, grain, true};
    } else {
      const auto simple = has_fractions() ? simple_fraction(x, grain) : std::nullopt;
      return {simple.value_or(x), grain, simple.has_value()};
    }
  }

  /// (x - less)·2^by
  measured<S> round(const belief& known, const exact_length& less, int by, rounding mode) {
    const exact_length x = known.x + exact_length{-less.a, less.d};
    const dyadic top = shifted(x.a, by);
    const dyadic spread = shifted(x.d, known.slack + by);
    if (known.exact) return round_surd(number::quotient(top, x.d), mode);
    if constexpr (!is_binary) {
      if (has_fractions()) {
        // Only the last round can tell that it is irrational, and it must be rounded as such.
        doubt = doubt || !work_->is_last;
        return round_surd(number::surd{top, spread, dyadic{1, -1}, x.d}, mode);
      }
    }
    measured<S> low = round_surd(number::quotient(top - spread, x.d), mode);
    const measured<S> high = round_surd(number::quotient(top + spread, x.d), mode);
    if (low.saturated == high.saturated && compare(low.value, high.value) == 0) return low;
    if constexpr (!is_binary) {
      if (work_->is_last) {
        return sign_of(abs(top) - spread) <= 0 ? measured<S>{} : round_boundary(low, high, mode);
      }
    }
    doubt = true;
    return low;
  }

  /// Rounds the number at which rounding passes from `low` to `high`. In a decimal scalar, for one,
  /// no binary approximation lands on it.
  [[nodiscard]] measured<S> round_boundary(const measured<S>& low, const measured<S>& high,
                                           rounding mode) const {
    if (mode != rounding::nearest) return {mode == rounding::down ? high.value : low.value};
    const auto unclamped = [&](const measured<S>& x, int side) {
      const exact_length step = exact(scalar_policy<S>::spacing(x.value));
      return exact(x.value) + exact_length{step.a * dyadic{x.saturated ? side : 0, 0}, step.d};
    };
    const exact_length sum = unclamped(low, -1) + unclamped(high, 1);
    return round_surd(number::quotient(shifted(sum.a, -1), sum.d), mode);
  }

  template <class Surd>
  static measured<S> round_surd(const Surd& x, rounding mode) {
    if constexpr (ExactScalar<S>) {
      return scalar_policy<S>::round(x, mode);
    } else {
      const auto inner = scalar_policy<typename S::value_type>::round(x, mode);
      return {S{inner.value}, inner.saturated};
    }
  }

  /// Into an anchor's three terms. False if it is too large even so.
  bool split(const belief& x, S& local, S& remainder, S& beyond) {
    exact_length held{{}, {1, 0}};
    measured<S> nearest = round(x, held, 0, rounding::nearest);
    if (nearest.saturated) {
      beyond = round(x, held, -4, rounding::nearest);
      held = exact(beyond);
      held.a.shift(4);
      nearest = round(x, held, 0, rounding::nearest);
      if (nearest.saturated) return false;
    }
    local = nearest;
    remainder = round(x, held + exact(local), -remainder_power<S>(), rounding::nearest);
    return true;
  }

  const source<S>* pair_;
  const rounds* work_;
};

/// `read(reader)` for the first round of `task` that leaves no doubt. The source needs an arena.
/// If `read` takes any reader, a quick one gets the first try. If it gives a `result`, that carries
/// a failure too.
template <Scalar S, class Task, class Read, class Answer = std::invoke_result_t<Read, reader<S>&>>
GRAZE_NOINLINE Answer refine(const source<S>& pair, const Task& task, bool nonzero,
                             const Read& read) {
  rounds work{pair, reader<S>::scalar_resolution(pair.home), nonzero};
  while (work.advance(task)) {
    if constexpr (RoundsQuickly<S>) {
      if constexpr (std::invocable<const Read&, quick_reader<S>&>) {
        if (quick_reader<S> numbers{pair, work}; !work.is_last) {
          if (auto answer = read(numbers); !numbers.doubt) return answer;
        }
      }
    }
    work.found.lengthen();
    reader<S> numbers{pair, work};
    if (auto answer = read(numbers); !numbers.doubt) return answer;
  }
  if constexpr (std::convertible_to<errc, Answer>) {
    return errc::not_converged;
  } else {
    raise(errc::not_converged);
  }
}

}  // namespace GRAZE_PER_TARGET::detail::curved
