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

namespace GRAZE_PER_TARGET::detail::between {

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
    const auto time = [&](rounding mode) {
      if (const auto found = round_roughly(m, number::spanning(m.span.low, m.span.high), mode)) {
        return *found;
      }
      const number::dyadic unit{number::one{}};
      return round(m, {number::polynomial{{}, unit}, number::polynomial{unit}}, mode).value;
    };
    out.t = time(rounding::nearest);
    out.t_down = time(rounding::down);

    const witness<N> seen{*this, met, strict};
    const auto normal = [&](const snapshot<N>& at) { return seen.rough_normal(at); };
    out.normal = round_vector(m, V{}, normal, [&] { return seen.exact_normal(); }).value;
    std::optional<measured<V>> least;
    for (const feature& f : met.features) {
      const auto point = [&](const snapshot<N>& at) { return seen.rough_point(at, f); };
      const auto found = round_vector(m, origin(), point, [&] { return seen.exact_point(f); });
      const int order = least ? compare(found.value, least->value) : -1;
      if (order < 0 || (order == 0 && found.saturated)) least = found;
    }
    if (least) out.point = if_in_range(*least);
    return out;
  }

 private:
  static constexpr bool rounds_roughly =
      Filtered<S> && requires { policy::round_if_certain(tracked{}, rounding::nearest); };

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

  /// `base` plus what `roughly` encloses, which `exactly` gives whole.
  template <class Rough, class Exact>
  measured<V> round_vector(const moment<N>& m, [[maybe_unused]] const V& base,
                           [[maybe_unused]] const Rough& roughly, const Exact& exactly) {
    std::array<std::optional<S>, N> parts{};
    if constexpr (rounds_roughly) {
      if (m.rough) {
        const column<tracked, N> near_by = roughly(*m.rough) + enclosing().lift(base);
        for (std::size_t k = 0; k < N; ++k) parts[k] = round_roughly(m, near_by[k], rounding::nearest);
      }
    }
    measured<V> out;
    std::optional<typename witness<N>::exact_vector> exact;
    for (std::size_t k = 0; k < N; ++k) {
      if (!parts[k] && !exact) exact = exactly();
      const measured<S> part =
          parts[k] ? measured<S>{*parts[k]} : round(m, std::move((*exact)[k]), rounding::nearest);
      out.value[k] = part.value;
      out.saturated = out.saturated || part.saturated;
    }
    return out;
  }

  std::array<core<S, D>, 4> cores_;
  S clearance_;
  /// The lifter wants one, though it is asked for no sign.
  bool doubt_ = false;
  /// The time of the pair's one meeting as a fraction, once that has been looked for.
  std::optional<std::optional<number::long_ratio>> ratio_;
};

}  // namespace GRAZE_PER_TARGET::detail::between

GRAZE_PRECISE_END
