// How a face stands to the target t·motion. An aim answers two questions:
//   weight(m)      the sign of member m's weight in the face's point nearest to the target;
//   gain(side, e)  the sign of what going along edge vector e would gain. It is ±2 where the
//   distance
//                  itself decides, and ±1 where only a tie rule does.
#pragma once

#include <graze/query/convex/face.hpp>

#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// t = (a - √c) / d, for d > 0: the earlier root of a quadratic.
template <class A, class C, class D>
struct moment {
  A a;
  C c;
  D d;

  /// The sign of start + t·rate.
  template <class Lift, class Start, class Rate>
  GRAZE_NOINLINE constexpr int sign(Lift lift, const Start& start, const Rate& rate) const {
    return lift.sign(start * d + rate * a, -rate, c);
  }

  /// (start + t·rate) / divisor
  template <class Start, class Rate, class Divisor>
  [[nodiscard]] constexpr auto value(const Start& start, const Rate& rate,
                                     const Divisor& divisor) const {
    return number::surd{start * d + rate * a, -rate, c, divisor * d};
  }

  template <class Factor>
  [[nodiscard]] constexpr auto times(const Factor& k) const {
    return number::surd{a * k, -k, c, d};
  }
};

template <class A, class C, class D>
moment(A, C, D) -> moment<A, C, D>;

using at_rest = moment<number::zero, number::zero, number::one>;

/// Lengths here are times the corner's divisor, and those across the face also times its scale.
template <class Face, class Motion>
struct approach {
  const Face* flat;
  /// From the corner to the target at t = 0, and its change per unit of t.
  decltype(-std::declval<Face>().corner.a) start;
  decltype(Motion{} * std::declval<Face>().corner.d) rate;
  /// The same from the nearest point of the flat: an outward normal of `b`.
  decltype(flat->span.reject(start)) start_across;
  decltype(flat->span.reject(rate)) rate_across;

  GRAZE_NOINLINE constexpr approach(const Face& f, const Motion& motion)
      : flat(&f),
        start(-f.corner.a),
        rate(motion * f.corner.d),
        start_across(f.span.reject(start)),
        rate_across(f.span.reject(rate)) {}

  [[nodiscard]] constexpr auto lift() const { return flat->pair->lift; }
  [[nodiscard]] constexpr auto divisor() const { return flat->span.scale * flat->corner.d; }

  [[nodiscard]] constexpr auto weight_rate(const member& m) const {
    return flat->weight(m, rate, number::zero{});
  }

  template <class Moment>
  [[nodiscard]] constexpr int weight_at(const Moment& t, const member& m) const {
    return t.sign(lift(), flat->weight(m, start, flat->corner.d), weight_rate(m));
  }

  template <class Moment, class Column>
  [[nodiscard]] constexpr int gain_at(const Moment& t, const Column& e) const {
    return t.sign(lift(), dot(start_across, e), dot(rate_across, e));
  }

  /// One side's nearest point at t = 0, less `from`, times `divisor()`.
  template <class V>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto foot(int side, const V& from) const {
    const auto& pair = *flat->pair;
    const auto own = (side == 0 ? pair.a : pair.b).position(flat->base_of(side));
    const auto other = (side == 0 ? pair.b : pair.a).position(flat->base_of(1 - side));
    return (own.a + lift().offset(from, pair.origin) * own.d) * (other.d * flat->span.scale) +
           negated_if(side == 0, flat->taken_by(side, start));
  }
};

template <class Face, class Motion>
approach(const Face&, const Motion&) -> approach<Face, Motion>;

/// The target is zero.
template <class Face, std::size_t N>
struct resting_aim : approach<Face, number::column<number::zero, N>> {
  constexpr explicit resting_aim(const Face& f)
      : approach<Face, number::column<number::zero, N>>(f, {}) {}

  [[nodiscard]] constexpr bool exists() const { return true; }
  [[nodiscard]] constexpr int weight(const member& m) const {
    return this->lift().sign(this->flat->weight(m, this->start, this->flat->corner.d));
  }
  template <class Column>
  [[nodiscard]] constexpr int gain(int, const Column& e) const {
    return 2 * this->lift().sign(dot(this->start_across, e));
  }
};

template <class Pair>
resting_aim(const face<Pair>&) -> resting_aim<face<Pair>, Pair::axes>;

}  // namespace GRAZE_PER_TARGET::detail
