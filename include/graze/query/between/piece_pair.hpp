// Two moving pieces in a scalar: how they enter the search, and how its answer is rounded.
#pragma once

#include <graze/query/between/states.hpp>
#include <graze/query/between/witness.hpp>
#include <graze/query/results/between.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

template <class S>
concept Filtered = number::filter_enabled && std::same_as<stage_at<S, 0>, filter_stage>;

/// It keeps copies of the cores, so it may outlast the offer of a compound's piece.
template <Scalar S, Dimension D>
class piece_pair final : public moving_pair<D::size> {
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;
  using policy = scalar_policy<S>;

 public:
  piece_pair(const piece_states<S, D>& a, const piece_states<S, D>& b, const S& clearance)
      : moving_pair<N>(skeleton<N>{*a.start}, skeleton<N>{*b.start},
                       a.start->rounded() || b.start->rounded() || sign(clearance) > 0),
        cores_{*a.start, *a.end, *b.start, *b.end},
        clearance_(clearance) {
    if constexpr (Filtered<S>) {
      if (number::overflow_is_infinite()) this->rough = read(enclosing());
    }
  }

  [[nodiscard]] GRAZE_NOINLINE between_hit<S, D> measure(const meeting<N>& met, bool strict) {
    between_hit<S, D> out;
    out.started_inside = met.started_inside;
    if (met.started_inside) return out;
    const moment<N>& m = met.time;
    const witness<N> seen{*this, met, strict};
    if constexpr (rounds_roughly) {
      if (m.rough &&
          (fill(out, met, seen, m, false) || fill(out, met, seen, this->sharpened(m), false))) {
        return out;
      }
    }
    fill(out, met, seen, m, true);
    return out;
  }

 private:
  static constexpr bool rounds_roughly =
      Filtered<S> && requires { policy::round_if_certain(tracked{}, rounding::nearest); };

  /// Rounds each value from its enclosure at `near_by` if it can. If not, it gives up, or with
  /// `insists` rounds the exact value.
  GRAZE_NOINLINE bool fill(between_hit<S, D>& out, const meeting<N>& met, const witness<N>& seen,
                           const moment<N>& near_by, bool insists) {
    const tracked span = number::spanning(near_by.span.low, near_by.span.high);
    const auto t = round_roughly(near_by, span, rounding::nearest);
    const auto t_down = round_roughly(near_by, span, rounding::down);
    if (!insists && !(t && t_down)) return false;
    const number::dyadic unit{number::one{}};
    const auto time = [&](rounding mode) {
      return round(met.time, {number::polynomial{{}, unit}, number::polynomial{unit}}, mode).value;
    };
    out.t = t ? *t : time(rounding::nearest);
    out.t_down = t_down ? *t_down : time(rounding::down);

    const auto vector = [&](const V& base, const auto& roughly, const auto& exactly) {
      std::array<std::optional<S>, N> parts{};
      if constexpr (rounds_roughly) {
        if (near_by.rough) parts = round_roughly(near_by, roughly() + enclosing().lift(base));
      }
      std::optional<measured<V>> found{std::in_place};
      std::optional<typename witness<N>::exact_vector> exact;
      for (std::size_t k = 0; k < N; ++k) {
        if (!parts[k] && !insists) return std::optional<measured<V>>{};
        if (!parts[k] && !exact) exact = exactly();
        const measured<S> part = parts[k]
                                     ? measured<S>{*parts[k]}
                                     : round(met.time, std::move((*exact)[k]), rounding::nearest);
        found->value[k] = part.value;
        found->saturated = found->saturated || part.saturated;
      }
      return found;
    };
    std::optional<measured<V>> least;
    for (const feature& f : met.features) {
      const auto found = vector(
          origin(), [&] { return seen.rough_point(*near_by.rough, f); },
          [&] { return seen.exact_point(f); });
      if (!found) return false;
      const int order = least ? compare(found->value, least->value) : -1;
      if (order < 0 || (order == 0 && found->saturated)) least = found;
    }
    const auto normal = vector(
        V{}, [&] { return seen.rough_normal(*near_by.rough); },
        [&] { return seen.exact_normal(); });
    if (!least || !normal) return false;
    out.point = if_in_range(*least);
    out.normal = normal->value;
    return true;
  }

  [[nodiscard]] V origin() const { return cores_[0].origin(); }
  [[nodiscard]] auto enclosing() {
    return enclosing_reader<S, D>{lifter<S, filter_stage, true>{doubt_}, origin()};
  }

  template <class Reader>
  [[nodiscard]] auto read(const Reader& number) const {
    const auto radius = [&](const core<S, D>& x) { return number(x.radius) + number(x.margin); };
    return pair_motion<decltype(number(S{})), N>{
        {read_motion(number, piece_states<S, D>{&cores_[0], &cores_[1]}),
         read_motion(number, piece_states<S, D>{&cores_[2], &cores_[3]})},
        radius(cores_[0]) + radius(cores_[2]) + number(clearance_),
        radius(cores_[2]),
        number(S{1})};
  }

  [[nodiscard]] pair_motion<number::dyadic, N> read_exactly() const override {
    return without_fractions(read(ratio_reader<S, D>{}));
  }

  static std::optional<S> round_roughly([[maybe_unused]] const moment<N>& m,
                                        [[maybe_unused]] tracked x,
                                        [[maybe_unused]] rounding mode) {
    if constexpr (rounds_roughly) {
      if (m.rough) return policy::round_if_certain(x, mode);
    }
    return std::nullopt;
  }

  static auto round_roughly(const moment<N>& m, const column<tracked, N>& v) {
    std::array<std::optional<S>, N> out;
    for (std::size_t k = 0; k < N; ++k) out[k] = round_roughly(m, v[k], rounding::nearest);
    return out;
  }

  GRAZE_NOINLINE measured<S> round(const moment<N>& m, number::polynomial_quotient x,
                                   rounding mode) {
    number::algebraic& time = this->time_of(m);
    const number::algebraic_value<> value{std::move(x), time};
    if constexpr (requires { policy::precision; }) {
      if (!ratio_) ratio_.emplace(time.as_ratio());
      if (const auto exact = value.exactly(*ratio_)) return policy::round(*exact, mode);
      const number::dyadic kept = value.shortened(policy::precision, mode == rounding::down);
      return policy::round(number::quotient(kept), mode);
    } else {
      constexpr int bits = 8 * static_cast<int>(sizeof(S)) + 2;
      return policy::round(number::quotient(value.shortened(bits, false)), mode);
    }
  }

  std::array<core<S, D>, 4> cores_;
  S clearance_;
  /// The lifter wants one, though it is asked for no sign.
  bool doubt_ = false;
  /// The time of the pair's one meeting as a fraction, once that has been looked for.
  std::optional<std::optional<number::long_ratio>> ratio_;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
