#pragma once

#include <graze/shape/core.hpp>
#include <graze/shape/unit_axis.hpp>

#include <array>

namespace graze {

/// A capsule whose segment runs `(length + extension) / 2` each way from its centre, along `axis`
/// turned by `rotation`. The ends are exact, and may lie between raw units or out of range.
/// The axis must be unit to within rounding (`not_unit`), and is then used as stored.
/// That means a squared length within 8 steps of 1, a step being the scalar's spacing at 1, or
/// 2^-15 for `rational`.
template <Scalar S, Dimension D>
class centered_capsule {
  using V = vec<S, D>;
  using R = graze::rotation<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = centered_capsule<T, D>;
  static constexpr const char* name = "centered_capsule";
  static constexpr shape_traits traits{.frames = 1};

  constexpr centered_capsule(const vec<S, D>& center, const vec<S, D>& axis, const S& length,
                             const S& radius)
      : centered_capsule(try_make(center, axis, length, radius).value()) {}

  /// Along the rotation's local +y.
  constexpr centered_capsule(const vec<S, D>& center, const graze::rotation<S, D>& rotation,
                             const S& length, const S& radius)
      : centered_capsule(try_make(center, rotation, length, radius).value()) {}

  static constexpr result<centered_capsule> try_make(const V& center, const V& axis,
                                                     const S& length, const S& radius) {
    return try_make(center, R{}, axis, length, radius, S{0});
  }

  static constexpr result<centered_capsule> try_make(const V& center, const R& rotation,
                                                     const S& length, const S& radius) {
    return try_make(center, rotation, V{S{0}, S{1}}, length, radius, S{0});
  }

  static constexpr result<centered_capsule> try_make(const V& center, const R& rotation,
                                                     const V& axis, const S& length,
                                                     const S& radius, const S& extension) {
    if (!detail::all_finite(center, axis, length, radius, extension)) return errc::not_finite;
    if (detail::sign(length) < 0 || detail::sign(radius) < 0 || detail::sign(extension) < 0) {
      return errc::negative_size;
    }
    if (!detail::is_unit(axis)) return errc::not_unit;
    return centered_capsule{detail::valid{}, center, rotation, axis, length, radius, extension};
  }

  static constexpr auto fields() {
    return detail::field_list(
        detail::place("center", &centered_capsule::center),
        field{"rotation", &centered_capsule::rotation}, field{"axis", &centered_capsule::axis},
        field{"length", &centered_capsule::length}, field{"radius", &centered_capsule::radius},
        field{"extension", &centered_capsule::extension});
  }

  [[nodiscard]] constexpr const V& center() const { return center_; }
  [[nodiscard]] constexpr const R& rotation() const { return rotation_; }
  [[nodiscard]] constexpr const V& axis() const { return axis_; }
  [[nodiscard]] constexpr const S& length() const { return length_; }
  [[nodiscard]] constexpr const S& radius() const { return radius_; }
  [[nodiscard]] constexpr const S& extension() const { return extension_; }

  /// Longer by `extension`, which is kept apart from the length so that their sum cannot saturate.
  [[nodiscard]] constexpr centered_capsule with_extension(const S& extension) const {
    return try_make(center_, rotation_, axis_, length_, radius_, extension).value();
  }

  /// The ends of the segment in the capsule's frame: against the axis, then along it.
  [[nodiscard]] constexpr std::array<anchor<S, D>, 2> ends() const {
    const auto end = [&](bool against) {
      const anchor<S, D> p = *detail::anchor_at(pose<S, D>{}, [&](auto lift) {
        const auto half = scaled<-1>(lift(length_) + lift(extension_));
        return detail::over(lift(axis_) * negated_if(against, half));
      });
      return anchor<S, D>{{center_, rotation_}, p.local(), p.remainder(), p.beyond()};
    };
    return {end(true), end(false)};
  }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    const V lengths{length_, extension_};
    // The engine takes an axis to have two ends.
    auto out = detail::is_zero(lengths)
                   ? detail::core<S, D>{detail::layout::cloud, 1}
                   : detail::core<S, D>{detail::layout::axis, 2, axis_, lengths};
    out.radius = radius_;
    out.place_in({center_, rotation_});
    return out;
  }

 private:
  constexpr centered_capsule(detail::valid, const V& center, const R& rotation, const V& axis,
                             const S& length, const S& radius, const S& extension)
      : center_(center),
        rotation_(rotation),
        axis_(axis),
        length_(length),
        radius_(radius),
        extension_(extension) {}

  V center_;
  R rotation_;
  V axis_;
  S length_;
  S radius_;
  S extension_;
};

}  // namespace graze
