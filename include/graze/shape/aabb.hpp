#pragma once

#include <graze/shape/core.hpp>

#include <cstddef>

namespace graze {

/// A box along the axes, from `min` to `max`. It may be flat.
///
/// The factories drop the signs of sizes and round ends outward. An end out of range is
/// `out_of_range`, except in the `_clipped` ones, which keep the part of the box that is in range.
template <Scalar S, Dimension D>
class aabb {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = aabb<T, D>;
  static constexpr const char* name = "aabb";
  static constexpr shape_traits traits{};

  /// Sorts the two corners' coordinates.
  static constexpr aabb from_min_max(const V& min, const V& max) {
    return try_make(min, max).value();
  }
  static constexpr result<aabb> try_from_min_max(const V& min, const V& max) {
    return try_make(min, max);
  }

  static constexpr aabb from_center_and_size(const V& center, const V& size) {
    return try_from_center_and_size(center, size).value();
  }
  static constexpr result<aabb> try_from_center_and_size(const V& center, const V& size) {
    return around<-1>(center, size, false);
  }
  static constexpr aabb from_center_and_size_clipped(const V& center, const V& size) {
    return try_from_center_and_size_clipped(center, size).value();
  }
  static constexpr result<aabb> try_from_center_and_size_clipped(const V& center, const V& size) {
    return around<-1>(center, size, true);
  }

  static constexpr aabb from_center_and_half_extents(const V& center, const V& half_extents) {
    return try_from_center_and_half_extents(center, half_extents).value();
  }
  static constexpr result<aabb> try_from_center_and_half_extents(const V& center,
                                                                 const V& half_extents) {
    return around<0>(center, half_extents, false);
  }
  static constexpr aabb from_center_and_half_extents_clipped(const V& center,
                                                             const V& half_extents) {
    return try_from_center_and_half_extents_clipped(center, half_extents).value();
  }
  static constexpr result<aabb> try_from_center_and_half_extents_clipped(const V& center,
                                                                         const V& half_extents) {
    return around<0>(center, half_extents, true);
  }

  /// `corner` becomes `min`.
  static constexpr aabb from_corner_and_size(const V& corner, const V& size) {
    return try_from_corner_and_size(corner, size).value();
  }
  static constexpr result<aabb> try_from_corner_and_size(const V& corner, const V& size) {
    if (!detail::all_finite(corner, size)) return errc::not_finite;
    const auto max = detail::measure_vec<S>(
        [&](auto lift) { return detail::over(lift(corner) + abs(lift(size))); }, rounding::up);
    return detail::assemble<aabb>(result<V>{corner}, detail::in_range(max));
  }

  static constexpr result<aabb> try_make(const V& min, const V& max) {
    if (!detail::all_finite(min, max)) return errc::not_finite;
    return aabb{
        detail::valid{},
        detail::make_vec<D>([&](std::size_t i) { return detail::lesser(min[i], max[i]); }),
        detail::make_vec<D>([&](std::size_t i) { return detail::greater(min[i], max[i]); })};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("min", &aabb::min), detail::place("max", &aabb::max));
  }

  [[nodiscard]] constexpr const V& min() const { return min_; }
  [[nodiscard]] constexpr const V& max() const { return max_; }

  /// Rounded to nearest.
  [[nodiscard]] constexpr V center() const {
    return detail::measure_vec<S>(
        [&](auto lift) { return detail::over(scaled<-1>(lift(min_) + lift(max_))); });
  }

  /// max - min, or `out_of_range` if that does not fit.
  constexpr result<V> try_size() const {
    return detail::in_range(
        detail::measure_vec<S>([&](auto lift) { return detail::over(lift.offset(min_, max_)); }));
  }
  [[nodiscard]] constexpr V size() const { return try_size().value(); }

  /// Rounded outward, so that they reach both ends from `center()`. A saturated one is infinite.
  [[nodiscard]] constexpr measured<V> half_extents() const {
    const auto span = [](const V& from, const V& to) {
      return detail::measure_vec<S>([&](auto lift) { return detail::over(lift.offset(from, to)); },
                                    rounding::up);
    };
    const V middle = center();
    const measured<V> below = span(min_, middle);
    const measured<V> above = span(middle, max_);
    return {detail::make_vec<D>(
                [&](std::size_t i) { return detail::greater(below.value[i], above.value[i]); }),
            below.saturated || above.saturated};
  }

  static constexpr std::size_t corner_count = std::size_t{1} << D::size;

  /// Bit k of `index` picks `max` on axis k.
  [[nodiscard]] constexpr V corner(std::size_t index) const {
    if (index >= corner_count) detail::raise(errc::out_of_range);
    return detail::make_vec<D>(
        [&](std::size_t k) { return ((index >> k) & 1) != 0 ? max_[k] : min_[k]; });
  }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    detail::core<S, D> out{detail::layout::box, corner_count, min_, max_};
    out.solid =
        detail::every_axis<D>([&](std::size_t i) { return detail::less(min_[i], max_[i]); });
    return out;
  }

 private:
  constexpr aabb(detail::valid, const V& min, const V& max) : min_(min), max_(max) {}

  /// center ± |reach|·2^Power
  template <int Power>
  static constexpr result<aabb> around(const V& center, const V& reach, bool clip) {
    if (!detail::all_finite(center, reach)) return errc::not_finite;
    const auto end = [&](rounding side) {
      const auto formula = [&](auto lift) {
        const auto half = scaled<Power>(abs(lift(reach)));
        return detail::over(lift(center) + negated_if(side == rounding::down, half));
      };
      return detail::measure_vec<S>(formula, side);
    };
    const measured<V> min = end(rounding::down);
    const measured<V> max = end(rounding::up);
    if (!clip && (min.saturated || max.saturated)) return errc::out_of_range;
    return aabb{detail::valid{}, min, max};
  }

  V min_;
  V max_;
};

}  // namespace graze
