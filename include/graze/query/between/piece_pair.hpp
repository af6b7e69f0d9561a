// Two moving pieces in a scalar: how they enter the search, and how its answer is rounded.
#pragma once

#include <graze/query/between/refined_time.hpp>
#include <graze/query/between/rounding.hpp>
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
      : moving_pair<N>(*a.start, *b.start,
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
    if constexpr (Filtered<S> && RoundsFromDouble<S>) {
      if (m.rough) {
        if (fill(out, met, seen, &*m.rough, false)) return out;
        const moment<N> sharper = this->sharpened(m);
        if (fill(out, met, seen, &*sharper.rough, false)) return out;
      }
    }
    if constexpr (Enclosable<S>) {
      if (m.rough) return refined(met, seen);
    }
    fill<tracked>(out, met, seen, nullptr, true);
    return out;
  }

 private:
  GRAZE_NOINLINE between_hit<S, D> refined(const meeting<N>& met, const witness<N>& seen)
    requires Enclosable<S>
  {
    between_hit<S, D> out;
    const auto motion = read(quad_reader<S, D>{});
    const refined_time<N> time{*this, met.time, motion};
    for (const bool insists : {false, true}) {
      const long_snapshot<N> at{motion, insists ? time.thorough() : time.quick()};
      if (fill(out, met, seen, &at, insists)) break;
    }
    return out;
  }

  /// Rounds each value from its enclosure `at` the meeting if it can. If not, it gives up, or with
  /// `insists` rounds the exact value.
  template <class T>
  GRAZE_NOINLINE bool fill(between_hit<S, D>& out, const meeting<N>& met, const witness<N>& seen,
                           const placement<T, T, N>* at, bool insists) {
    const auto t = at != nullptr ? rounded<S>(at->time(), rounding::nearest) : std::nullopt;
    const auto t_down = t ? rounded<S>(at->time(), rounding::down) : std::nullopt;
    if (!insists && !t_down) return false;
    const auto time = [&](rounding mode) {
      const number::dyadic unit{number::one{}};
      return round(met.time, {number::polynomial{{}, unit}, number::polynomial{unit}}, mode).value;
    };
    out.t = t ? *t : time(rounding::nearest);
    out.t_down = t_down ? *t_down : time(rounding::down);

    const auto vector = [&](int forms, const auto& roughly, const auto& exactly) {
      const auto parts = rounded_parts<S, N>(at != nullptr ? forms : 0, roughly);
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
          this->has_reach ? 1 : 2,
          [&](int form) { return from_zero(seen.rough_point(*at, f, form == 1)); },
          [&] { return seen.exact_point(f); });
      if (!found) return false;
      const int order = least ? compare(found->value, least->value) : -1;
      if (order < 0 || (order == 0 && found->saturated)) least = found;
    }
    const auto normal =
        vector(1, [&](int) { return seen.rough_normal(*at); }, [&] { return seen.exact_normal(); });
    if (!least || !normal) return false;
    out.point = if_in_range(*least);
    out.normal = normal->value;
    return true;
  }

  /// Only doubles are measured from the pair's origin.
  template <class T>
  column<T, N> from_zero(const column<T, N>& p) {
    if constexpr (Filtered<S> && std::same_as<T, tracked>) return p + enclosing().lift(origin());
    return p;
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
