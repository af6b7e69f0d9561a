// A point held in a rigid frame, more finely and further out than a vector can hold it.
#pragma once

#include <graze/linear/pose.hpp>
#include <graze/scalar/cast.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// A remainder counts in units of 2^remainder_power: raw units for fixed point.
template <Scalar S>
constexpr int remainder_power() {
  if constexpr (requires { scalar_policy<S>::remainder_power; }) {
    return scalar_policy<S>::remainder_power;
  } else {
    return 0;
  }
}

template <class Lift, Scalar S, Dimension D>
constexpr auto anchor_terms(Lift lift, const vec<S, D>& local, const vec<S, D>& remainder,
                            const vec<S, D>& beyond) {
  return (scaled<4>(lift(beyond)) + lift(local)) + scaled<remainder_power<S>()>(lift(remainder));
}

/// An exact sum of values of any scalars.
struct mixed_sum {
  number::dyadic top{};
  number::dyadic bottom{number::one{}};

  /// Adds x·2^Power, or takes it away.
  template <int Power, Scalar S>
  constexpr void add(const S& x, bool negate = false) {
    if constexpr (ExactScalar<S>) {
      const auto term = exact_ratio(x);
      top = top * term.d + negated_if(negate, scaled<Power>(term.a)) * bottom;
      bottom = bottom * term.d;
    } else {
      add<Power>(x.value(), negate);
    }
  }

  /// The sum times 2^Power, to nearest.
  template <Scalar T, int Power>
  [[nodiscard]] constexpr measured<T> round() const {
    if constexpr (ExactScalar<T>) {
      return scalar_policy<T>::round(number::quotient(scaled<Power>(top), bottom),
                                     rounding::nearest);
    } else {
      const auto inner = round<typename T::value_type, Power>();
      return {T{inner.value}, inner.saturated};
    }
  }
};

/// What an anchor's terms add up to, less `local + 16·beyond`, times 2^Power and rounded once.
template <int Power, class Anchor, Scalar T, Dimension D>
constexpr result<vec<T, D>> shortfall(const Anchor& p, const vec<T, D>& local,
                                      const vec<T, D>& beyond) {
  vec<T, D> out;
  for (std::size_t k = 0; k < D::size; ++k) {
    mixed_sum sum;
    sum.add<4>(p.beyond()[k]);
    sum.add<0>(p.local()[k]);
    sum.add<remainder_power<scalar_of<Anchor>>()>(p.remainder()[k]);
    sum.add<4>(beyond[k], true);
    sum.add<0>(local[k], true);
    const measured<T> part = sum.round<T, Power>();
    if (part.saturated) return errc::out_of_range;
    out[k] = part;
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The point `local + remainder·unit + 16·beyond` of `frame`, where the unit is one raw unit for
/// fixed point and 1 otherwise. The remainder keeps what rounding `local` lost; `beyond` is zero
/// unless `local` could not reach. It is a shape, and stands for that exact point in any query.
template <Scalar S, Dimension D>
class anchor {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = anchor<T, D>;
  static constexpr const char* name = "anchor";
  static constexpr shape_traits traits{.frames = 1};

  constexpr anchor() { number::store_by_member(); }
  constexpr anchor(const pose<S, D>& frame, const vec<S, D>& local, const V& remainder = {},
                   const V& beyond = {})
      : frame_(frame), local_(local), remainder_(remainder), beyond_(beyond) {
    detail::require_finite(local, remainder, beyond);
  }

  static constexpr result<anchor> try_make(const pose<S, D>& frame, const V& local,
                                           const V& remainder = {}, const V& beyond = {}) {
    if (!detail::all_finite(local, remainder, beyond)) return errc::not_finite;
    return anchor{frame, local, remainder, beyond};
  }

  static constexpr auto fields() {
    return detail::field_list(
        detail::place("frame", &anchor::frame), field{"local", &anchor::local},
        field{"remainder", &anchor::remainder}, field{"beyond", &anchor::beyond});
  }

  [[nodiscard]] constexpr const pose<S, D>& frame() const { return frame_; }
  [[nodiscard]] constexpr const V& local() const { return local_; }
  [[nodiscard]] constexpr const V& remainder() const { return remainder_; }
  [[nodiscard]] constexpr const V& beyond() const { return beyond_; }

  /// The world point, each coordinate rounded once; or `out_of_range`.
  constexpr result<V> try_point() const;
  [[nodiscard]] constexpr V point() const { return try_point().value(); }

  /// The same point in another frame, to the precision of the remainder.
  constexpr result<anchor> try_in_frame(const pose<S, D>& frame) const;
  [[nodiscard]] constexpr anchor in_frame(const pose<S, D>& frame) const {
    return try_in_frame(frame).value();
  }

  /// For `scalar_cast`: the remainder that completes this point, given its other terms in T.
  template <Scalar T>
  constexpr result<vec<T, D>> remainder_for(const vec<T, D>& local,
                                            const vec<T, D>& beyond = {}) const {
    return detail::shortfall<-detail::remainder_power<T>()>(*this, local, beyond);
  }

 private:
  pose<S, D> frame_;
  V local_, remainder_, beyond_;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// The exact offset from `origin` to p.
template <class Lift, Scalar S, Dimension D>
constexpr auto locate(Lift lift, const anchor<S, D>& p, const vec<S, D>& origin) {
  const auto matrix = turn_of(lift, p.frame().rotation());
  return over(matrix * anchor_terms(lift, p.local(), p.remainder(), p.beyond()) +
                  lift.offset(origin, p.frame().position()) * matrix.norm,
              matrix.norm);
}

/// Splits the exact x / norm into an anchor's three terms. False if it is too large even so.
template <class Lift, class Surd, class Norm, Scalar S>
GRAZE_NOINLINE constexpr bool split(Lift lift, const Surd& x, const Norm& norm, S& local,
                                    S& remainder, S& beyond, bool keeps_remainder = true) {
  const auto d = x.d * norm;
  const auto unit = lift.unit(S{1});
  const auto finer = scaled<-remainder_power<S>()>(unit);
  const auto coarser = scaled<-4>(unit);
  const auto rest_times = [&](const decltype(finer + coarser + unit)& factor) {
    const auto held = scaled<4>(lift(beyond)) + lift(local);
    return lift.round(number::surd{(x.a - held * d) * factor, x.b * factor, x.c, d});
  };
  measured<S> nearest = rest_times(unit);
  if (nearest.saturated) {
    beyond = rest_times(coarser);
    nearest = rest_times(unit);
    if (nearest.saturated) return false;
  }
  local = nearest;
  if (keeps_remainder) remainder = rest_times(finer);
  return true;
}

/// An anchor for the point whose exact offset from the frame's position `formula` returns.
template <Scalar S, Dimension D, class F>
GRAZE_NOINLINE constexpr result<anchor<S, D>> anchor_at(const pose<S, D>& frame, const F& formula) {
  using V = vec<S, D>;
  // The remainder needs twice the digits of a scalar, which no filter has.
  return exactly<S>([&](auto lift) -> result<anchor<S, D>> {
    const auto inverse = turn_of(lift, frame.rotation().inverse());
    const auto world = formula(lift);
    V local, remainder, beyond;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (!split(lift, world.along(inverse.rows[k]), inverse.norm, local[k], remainder[k],
                 beyond[k])) {
        return errc::out_of_range;
      }
    }
    return anchor<S, D>{frame, local, remainder, beyond};
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar S, Dimension D>
constexpr result<vec<S, D>> anchor<S, D>::try_point() const {
  return detail::in_range(
      detail::measure_vec<S>([&](auto lift) { return detail::locate(lift, *this, V{}); }));
}

template <Scalar S, Dimension D>
constexpr result<anchor<S, D>> anchor<S, D>::try_in_frame(const pose<S, D>& frame) const {
  return detail::anchor_at(
      frame, [&](auto lift) { return detail::locate(lift, *this, frame.position()); });
}

/// to - from in world axes, rounded once. Neither point need be representable.
template <Scalar S, Dimension D>
constexpr measured<vec<S, D>> offset_between(const anchor<S, D>& from, const anchor<S, D>& to) {
  return detail::measure_vec<S>([&](auto lift) {
    const auto p = detail::locate(lift, from, from.frame().position());
    const auto q = detail::locate(lift, to, from.frame().position());
    return detail::over(q.a * p.d - p.a * q.d, p.d * q.d);
  });
}

}  // namespace graze
