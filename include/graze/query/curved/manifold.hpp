// The points that hold a cylinder or cone steady: where its patch and the other's overlap, the
// corners, and those of four fixed points on a rim that lie within.
#pragma once

#include <graze/query/curved/patch.hpp>
#include <graze/query/curved/tasks.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

template <class T>
class corner_finder {
  using V = triple<T>;

 public:
  struct corner {
    T depth{};
    V on_a{};
    V on_b{};
    std::array<mark, 2> id{no_mark, no_mark};
  };

  /// Up to four are kept as they come. After that, slot k holds the furthest one along `ways_[k]`.
  std::array<corner, 4> kept{};
  std::size_t size = 0;

  corner_finder(const view<T>& seen, const way<T>& out, const T& margin)
      : view_(&seen),
        out_(&out),
        margin_(margin),
        patches_{patch<T>{seen, 0, out.normal}, patch<T>{seen, 1, out.normal}} {}

  GRAZE_NOINLINE void run() {
    const auto& [a, b] = patches_;
    if (a.kind == patch<T>::line && b.kind != patch<T>::none) {
      along(0, {a.origin, a.step}, {0, 0}, {1, 1});
    } else if (a.kind == patch<T>::disc && b.kind == patch<T>::line) {
      along(1, {b.origin, b.step}, {0, 0}, {1, 1});
    } else if (a.kind == patch<T>::disc && b.kind == patch<T>::polygon) {
      cap_on_polygon();
    } else if (a.kind == patch<T>::disc && b.kind == patch<T>::disc) {
      cap_on_cap();
    }
    for (std::size_t i = size; i-- > 1;) {
      if (is_among(kept[i].on_b, i)) kept[i] = kept[--size];
    }
    include_deepest();
  }

 private:
  [[nodiscard]] bool is_among(const V& on_b, std::size_t count) const {
    return std::any_of(kept.data(), kept.data() + count,
                       [&](const corner& x) { return view_->is_noise(x.on_b - on_b); });
  }

  void offer(const V& p, int side, const mark& own, const mark& other) {
    corner next{{},
                patches_[0].over(p),
                patches_[1].over(p),
                {side == 0 ? own : other, side == 0 ? other : own}};
    next.depth = dot(next.on_a - next.on_b, out_->normal) + view_->reach;
    const int sign = view_->sign(next.depth);
    if ((sign < 0 && view_->sign(next.depth + margin_) < 0) || is_among(next.on_b, size)) return;
    if (sign == 0) next.depth = {};
    if (size < kept.size()) {
      kept[size++] = next;
      return;
    }
    if (is_null(ways_[0])) {
      // Askew, so that no side of an upright box lies across one.
      const V guide = abs(out_->normal.y) < T{0.8125} ? V{0.25, 1, 0} : V{1, 0, 0.25};
      const auto [first, second] = frame_round(out_->normal, guide);
      ways_ = {first, second, -first, -second};
      for (const corner& x : std::array<corner, 4>{kept}) rank(x);
    }
    rank(next);
  }

  void rank(const corner& x) {
    for (std::size_t k = 0; k < 4; ++k) {
      if (view_->sign(dot(x.on_b - kept[k].on_b, ways_[k])) > 0) kept[k] = x;
    }
  }

  /// The ends of what the other patch leaves of a stroke of this side's.
  void along(int side, const stroke<T>& path, const mark& start, const mark& end, int clips = 1) {
    cut<T> rest;
    patches_[static_cast<std::size_t>(1 - side)].clip(path, rest);
    if (clips == 2) patches_[static_cast<std::size_t>(side)].clip(path, rest);
    if (view_->sign(rest.high - rest.low) < 0) return;
    const mark forward{start[0], end[1]}, backward{end[1], start[0]};
    offer(path.at(rest.low), side, rest.at_low == no_mark ? start : forward, rest.at_low);
    offer(path.at(rest.high), side, rest.at_high == no_mark ? end : backward, rest.at_high);
  }

  void cap_on_polygon() {
    const auto& [a, b] = patches_;
    const std::array<V, 4> rim = a.quarters();
    std::array<bool, 4> outside{};
    b.for_each_side([&](int i, int j, const stroke<T>& edge, const V& inward) {
      along(1, edge, {i, i}, {j, j});
      for (std::size_t k = 0; k < 4; ++k) {
        outside[k] = outside[k] || view_->sign(dot(inward, b.over(rim[k]) - edge.from)) < 0;
      }
    });
    for (std::size_t k = 0; k < 4; ++k) {
      if (!outside[k]) offer(rim[k], 0, {a.end, 2 + static_cast<int>(k)}, no_mark);
    }
  }

  /// The quarters of a rim that lies within the other; else the ends of the lens's two diameters.
  void cap_on_cap() {
    for (const int side : {0, 1}) {
      const patch<T>& own = patches_[static_cast<std::size_t>(side)];
      const std::array<V, 4> rim = own.quarters();
      const auto held = [&](const V& p) {
        return patches_[static_cast<std::size_t>(1 - side)].holds(p);
      };
      if (!std::all_of(rim.begin(), rim.end(), held)) continue;
      for (std::size_t k = 0; k < 4; ++k)
        offer(rim[k], side, {own.end, 2 + static_cast<int>(k)}, no_mark);
      return;
    }
    const auto& [a, b] = patches_;
    const V between = a.over(b.origin) - a.origin;
    const V toward =
        view_->is_noise(between) ? a.quarters()[0] - a.origin : unit(between) * (*view_)[0].disc;
    const stroke<T> diameter{a.origin - toward, toward + toward};
    along(0, diameter, {a.end, 6}, {a.end, 7});
    cut<T> rest;
    b.clip(diameter, rest);
    const V middle = diameter.at(shifted(rest.low + rest.high, -1));
    const V aside = cross(a.outward, diameter.step);
    along(0, {middle - aside, aside + aside}, {8, 8}, {9, 9}, 2);
  }

  /// If no corner is as deep as the contact, its witness takes the place of the nearest.
  void include_deepest() {
    const T depth = out_->overlap + view_->reach;
    for (std::size_t i = 0; i < size; ++i) {
      if (view_->sign(kept[i].depth - depth) >= 0) kept[i].depth = depth;
    }
    if (std::any_of(kept.data(), kept.data() + size,
                    [&](const corner& x) { return !(x.depth < depth); }))
      return;
    const V on_b = witness_finder<T>{*view_, *out_}.find();
    std::size_t slot = size < kept.size() ? size++ : 0;
    for (std::size_t i = 1; slot + 1 < size && i < size; ++i) {
      const T gain = length_squared(kept[slot].on_b - on_b) - length_squared(kept[i].on_b - on_b);
      if (view_->sign(gain) > 0) slot = i;
    }
    kept[slot] = {depth, on_b + out_->normal * out_->overlap, on_b};
  }

  const view<T>* view_;
  const way<T>* out_;
  T margin_;
  std::array<patch<T>, 2> patches_;
  std::array<V, 4> ways_{};
};

/// The depth and the normal; then each point's depth and witnesses, with its id in the tags.
struct manifold_task {
  static constexpr std::size_t first_slot = 4;
  static constexpr std::size_t slots_each = 7;

  bool shapes_meet = true;
  bool has_margin = false;

  template <class T>
  void operator()(view<T>& seen, rounds& work, readings& found) const {
    work.list.shapes_meet = shapes_meet;
    const way<T> out = deepest(seen, work.list);
    found.add(out.overlap + seen.reach);
    found.add(out.normal);
    const T margin =
        has_margin ? seen.converted(work.approx.pair->exact({datum::margin}), work.approx.power).x
                   : T{};
    corner_finder<T> corners{seen, out, margin};
    corners.run();
    for (std::size_t i = 0; i < corners.size; ++i) {
      const auto& point = corners.kept[i];
      found.add(point.depth);
      found.add(point.on_a + out.normal * seen[0].radius);
      found.add(point.on_b - out.normal * seen[1].radius);
      for (std::size_t k = 0; k < 4; ++k) found.tags[4 * i + k] = point.id[k / 2][k % 2];
    }
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
