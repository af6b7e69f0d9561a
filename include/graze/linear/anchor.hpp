// A point held in a rigid frame, more finely and further out than a vector can hold it.
#pragma once

#include <graze/linear/pose.hpp>

namespace graze {

namespace detail {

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

}  // namespace detail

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

  constexpr anchor() = default;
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

 private:
  pose<S, D> frame_;
  V local_, remainder_, beyond_;
};

namespace detail {

/// The exact offset from `origin` to p.
template <class Lift, Scalar S, Dimension D>
constexpr auto locate(Lift lift, const anchor<S, D>& p, const vec<S, D>& origin) {
  const auto matrix = turn_of(lift, p.frame().rotation());
  return over(matrix * anchor_terms(lift, p.local(), p.remainder(), p.beyond()) +
                  lift.offset(origin, p.frame().position()) * matrix.norm,
              matrix.norm);
}

/// An anchor for the point whose exact offset from the frame's position `formula` returns.
template <Scalar S, Dimension D, class F>
constexpr result<anchor<S, D>> anchor_at(const pose<S, D>& frame, const F& formula) {
  using V = vec<S, D>;
  return search<S>([&](auto lift) -> result<anchor<S, D>> {
    const auto matrix = turn_of(lift, frame.rotation());
    const auto world = formula(lift);
    const auto a = matrix.back(world.a);
    const auto b = matrix.back(world.b);
    const auto d = world.d * matrix.norm;

    const auto unit = lift.unit(S{1});
    const auto finer = scaled<-remainder_power<S>()>(unit);
    const auto coarser = scaled<-4>(unit);
    V local, beyond;
    const auto rest_times = [&](const decltype(finer + coarser + unit)& factor) {
      const auto held = anchor_terms(lift, local, V{}, beyond);
      return round_vec(lift, surd_vec{(a - held * d) * factor, b * factor, world.c, d});
    };
    auto nearest = rest_times(unit);
    if (nearest.saturated) {
      beyond = rest_times(coarser);
      nearest = rest_times(unit);
      if (nearest.saturated) return errc::out_of_range;
    }
    local = nearest;
    return anchor<S, D>{frame, local, rest_times(finer), beyond};
  });
}

}  // namespace detail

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
