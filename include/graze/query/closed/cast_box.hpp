// A path against a box. It is inside while it is inside the slab of every axis, so it enters with
// the slab that it enters last.
#pragma once

#include <graze/query/closed/box_path.hpp>
#include <graze/query/results/hit.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// In the box's axes: from the path's start to the two sides of each slab, and the path's step.
template <class Side, class Step>
struct slabs {
  Side low;
  Side high;
  Step step;
};

template <class Side, class Step>
slabs(Side, Side, Step) -> slabs<Side, Step>;

template <class Lift, Path P, Box B>
constexpr auto slabs_of(Lift lift, const P& path, const B& box) {
  if constexpr (Is<B, aabb>) {
    return slabs{lift.offset(start_of(path), box.min()), lift.offset(start_of(path), box.max()),
                 step_of(lift, path)};
  } else {
    const auto matrix = turn_of(lift, box.rotation());
    const auto center = matrix.back(lift.offset(start_of(path), box.center()));
    const auto half = lift(box.half_extents()) * matrix.norm;
    return slabs{center - half, center + half, matrix.back(step_of(lift, path))};
  }
}

struct box_entry {
  bool hits = false;
  /// The sign of the step on `axis`; 0 from a start inside.
  int heading = 0;
  std::size_t axis = 0;
};

template <Path P, Box B>
constexpr box_entry enter_box(const P& path, const B& box) {
  constexpr std::size_t N = dimension_of<P>::size;
  const auto formula = [](auto lift, const P& line, const B& target) -> box_entry {
    const auto sides = slabs_of(lift, line, target);
    const auto speed = abs(sides.step);
    decltype(-sides.low) front, back;
    box_entry entry{true};
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      const int heading = lift.sign(sides.step[k]);
      front[k] = heading < 0 ? -sides.high[k] : sides.low[k];
      back[k] = heading < 0 ? -sides.low[k] : sides.high[k];
      if (lift.sign(back[k]) < 0) return {};
      if (lift.sign(front[k]) <= 0) continue;
      if (heading == 0) return {};
      const std::size_t last = entry.axis;
      if (entry.heading == 0 || lift.sign(front[k] * speed[last] - front[last] * speed[k]) > 0) {
        entry = {true, heading, k};
      }
    }
    if (entry.heading == 0) return entry;
    const std::size_t last = entry.axis;
    if (Is<P, segment> && lift.sign(front[last] - speed[last]) > 0) return {};
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      if (k != last && lift.sign(front[last] * speed[k] - back[k] * speed[last]) > 0) return {};
    }
    return entry;
  };
  return decide<scalar_of<P>>(formula, path, box);
}

/// Proposes a face without a branch, and proves that the path enters within it. If `hits` is
/// false, it does not, and may still meet the box in another way.
template <class Lift, Path P, Box B>
constexpr box_entry enter_by_face(Lift lift, const P& path, const B& box) {
  constexpr std::size_t N = dimension_of<P>::size;
  auto [frame, center, half] = view_of(lift, box, start_of(path));
  auto step = frame.back(pooled(step_of(lift, path)));
  const auto forward = [](auto x, auto heading) { return signed_by(x, heading); };
  auto speed = number::per_axis<N>(forward, step, step);
  auto ahead = number::per_axis<N>(forward, center, step);
  auto front = ahead - half;
  const auto is_later = [&](std::size_t i, std::size_t j) -> std::size_t {
    return std::signbit((front[j] * speed[i] - front[i] * speed[j]).value);
  };
  std::size_t axis = is_later(1, 0);
  if constexpr (N == 3) axis += (2 - axis) * (is_later(2, 0) & is_later(2, 1));

  auto way = chosen(front, axis);
  auto pace = chosen(speed, axis);
  auto excess = abs(speed * way - ahead * pace) - half * pace;
  const auto beside = [&](std::size_t turns) { return chosen(excess, (axis + turns) % N); };
  bool hits = lift.template below<true>(widest(beside(1), beside(N - 1)));
  hits &= lift.template below<true>(widest(-way, -pace));
  if constexpr (HasEnd<P>) hits &= lift.template below<true>(way - pace);
  return {hits, chosen(step, axis).value < 0 ? -1 : 1, axis};
}

template <Path P, Box B>
GRAZE_NOINLINE constexpr box_entry enter_box_aside(const P& path, const B& box) {
  return enter_box(path, box);
}

template <Path P, Box B>
constexpr box_entry find_entry(const P& path, const B& box) {
  if constexpr (Machine<scalar_of<P>> && number::filter_enabled) {
    if (auto meets = filter_path<false>(path, box); meets && !*meets) return {};
    const auto formula = [](auto lift, const P& line, const B& target) {
      return enter_by_face(lift, line, target);
    };
    if (auto sure = filter_statically<floats_in::doubles>(formula, path, box); sure && sure->hits)
      return *sure;
  }
  return enter_box_aside(path, box);
}

template <Path P, Box B>
constexpr std::optional<hit_for<P>> closed_cast(const P& path, const B& box) {
  using S = scalar_of<P>;
  const box_entry entry = find_entry(path, box);
  if (!entry.hits) return std::nullopt;
  if (entry.heading == 0) return hit_from_inside(path);
  return measure_short<S>([&](auto lift) {
    if constexpr (Is<B, aabb>) {
      const std::array sides{&box.min(), &box.max()};
      const auto gap = lift.offset(start_of(path), *sides[entry.heading < 0]);
      const auto t = number::quotient(abs(chosen(gap, entry.axis)),
                                      abs(chosen(step_of(lift, path), entry.axis)));
      return hit_at(lift, path, t, make_vec<dimension_of<P>>([&](std::size_t k) {
                      return S(-entry.heading * static_cast<int>(k == entry.axis));
                    }));
    } else {
      auto matrix = turn_of(lift, box.rotation());
      auto axis = matrix.axis(entry.axis);
      auto outward = axis * lift.unit(S(-entry.heading));
      auto height = dot(lift.offset(box.center(), start_of(path)), outward) -
                    chosen(lift(box.half_extents()), entry.axis) * matrix.norm;
      return hit_at(lift, path, number::quotient(height, -dot(step_of(lift, path), outward)),
                    round_vec(lift, over(outward, matrix.norm)).value);
    }
  });
}

}  // namespace GRAZE_PER_TARGET::detail
