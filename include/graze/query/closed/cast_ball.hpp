// A path against a ball or a point: the earlier root of |t·step - offset|² = radius².
#pragma once

#include <graze/query/closed/round.hpp>
#include <graze/query/results/hit.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Path P, Round B>
constexpr std::optional<hit_for<P>> closed_cast(const P& path, const B& target) {
  using S = scalar_of<P>;
  if (!closed_form<false>(path, target)) return std::nullopt;
  if (closed_form<false>(point{start_of(path)}, target)) return hit_from_inside(path);
  return search<S>([&](auto lift) {
    const auto step = step_of(lift, path);
    const auto offset = lift.offset(start_of(path), center_of(target));
    const auto speed = length_squared(step);
    const auto closing = dot(offset, step);
    if constexpr (Is<B, ball>) {
      if (is_thick(target)) {
        const auto radius = lift(target.radius());
        const auto root = square(radius) * speed - length_squared(cross(offset, step));
        const auto normal = surd_vec{step * closing - offset * speed, -step, root, speed * radius};
        return hit_at(lift, path, number::surd{closing, -lift.unit(S{1}), root, speed},
                      round_vec(lift, normal));
      }
    }
    return hit_at(lift, path, number::quotient(closing, speed), round_vec(lift, unit_along(-step)));
  });
}

}  // namespace GRAZE_PER_TARGET::detail
