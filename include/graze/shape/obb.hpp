#pragma once

#include <graze/shape/core.hpp>

#include <cstddef>

namespace graze {

/// A turned box. Its half extents are positive, so it has no default value.
template <Scalar S, Dimension D>
class obb {
  using V = vec<S, D>;
  using R = graze::rotation<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = obb<T, D>;
  static constexpr const char* name = "obb";
  static constexpr shape_traits traits{.frames = 1};

  constexpr obb(const vec<S, D>& center, const graze::rotation<S, D>& rotation,
                const vec<S, D>& half_extents)
      : obb(try_make(center, rotation, half_extents).value()) {}

  static constexpr result<obb> try_make(const V& center, const R& rotation, const V& half_extents) {
    if (!detail::all_finite(center, half_extents)) return errc::not_finite;
    for (std::size_t i = 0; i < D::size; ++i) {
      const int sign = detail::sign(half_extents[i]);
      if (sign <= 0) return sign < 0 ? errc::negative_size : errc::zero_size;
    }
    return obb{detail::valid{}, center, rotation, half_extents};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("center", &obb::center),
                              field{"rotation", &obb::rotation},
                              field{"half_extents", &obb::half_extents});
  }

  [[nodiscard]] constexpr const V& center() const { return center_; }
  [[nodiscard]] constexpr const R& rotation() const { return rotation_; }
  [[nodiscard]] constexpr const V& half_extents() const { return half_extents_; }
  [[nodiscard]] constexpr pose<S, D> frame() const { return {center_, rotation_}; }

  static constexpr std::size_t corner_count = std::size_t{1} << D::size;

  /// A corner in the box's own frame. Bit k of `index` picks the positive side of axis k.
  [[nodiscard]] constexpr V local_corner(std::size_t index) const {
    if (index >= corner_count) detail::raise(errc::out_of_range);
    return detail::make_vec<D>([&](std::size_t k) -> S {
      return ((index >> k) & 1) != 0 ? half_extents_[k] : -half_extents_[k];
    });
  }

  /// The local corner that lies furthest along a world direction; on a tie, the lowest index.
  [[nodiscard]] constexpr V local_support(const V& direction) const {
    detail::require_finite(direction);
    return local_corner(detail::decide<S>([&](auto lift) {
      const auto along = detail::turn_of(lift, rotation_).back(lift(direction));
      std::size_t index = 0;
      for (std::size_t k = 0; k < D::size; ++k) {
        if (lift.sign(along[k]) > 0) index |= std::size_t{1} << k;
      }
      return index;
    }));
  }

  /// A local point in the world, each coordinate rounded once; or `out_of_range`.
  constexpr result<V> try_to_world(const V& local) const { return frame().try_apply(local); }
  [[nodiscard]] constexpr V to_world(const V& local) const { return try_to_world(local).value(); }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    detail::core<S, D> out{detail::layout::box, corner_count, -half_extents_, half_extents_};
    out.solid = true;
    out.place_in(frame());
    return out;
  }

 private:
  constexpr obb(detail::valid, const V& center, const R& rotation, const V& half_extents)
      : center_(center), rotation_(rotation), half_extents_(half_extents) {}

  V center_;
  R rotation_;
  V half_extents_;
};

}  // namespace graze
