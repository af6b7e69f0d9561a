// The flat part of a shape that faces the other: a cap, the line along a side, or a facet.
#pragma once

#include <graze/query/curved/witness.hpp>

#include <array>
#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// Vertex or edge numbers, as in a `feature_id`.
using mark = std::array<int, 2>;
inline constexpr mark no_mark{-1, -1};

/// What is left of a stroke's parameter, and the features that cut it at each end.
template <class T>
struct cut {
  T low{};
  T high = 1;
  mark at_low = no_mark;
  mark at_high = no_mark;

  /// Each keeps what lies on its side of s.
  void from(const view<T>& seen, const T& s, const mark& by) {
    if (seen.sign(s - low) <= 0) return;
    low = s;
    at_low = by;
  }
  void until(const view<T>& seen, const T& s, const mark& by) {
    if (seen.sign(s - high) >= 0) return;
    high = s;
    at_high = by;
  }
  void clear() { high = -1; }
};

/// Places are compared as seen along the contact's normal.
template <class T>
class patch {
  using V = triple<T>;

 public:
  enum kinds : unsigned char { none, line, disc, polygon };

  kinds kind = none;
  /// A point of its plane: the line's start, or the disc's centre.
  V origin{};
  /// Of unit length, out of the shape.
  V outward{};
  V step{};
  /// The end that the disc is on.
  int end = 0;

  patch(const view<T>& seen, int side, const V& n)
      : view_(&seen), own_(&seen[side]), toward_(side == 0 ? n : -n) {
    if (own_->kind != form::straight) {
      read_curved();
    } else if (seen.approx->b().vertices == 2 && seen.approx->b().directions == 0) {
      kind = line;
      origin = seen.vertex(1, 0);
      step = seen.edge(0, 1);
      outward = unit(radial(toward_, unit(step)));
    } else if (seen.approx->b().directions == 0 || seen.approx->b().has_lines) {
      read_facet();
    }
    if (kind != none && seen.sign(dot(outward, toward_)) <= 0) kind = none;
    if (kind != none) rise_ = toward_ * (1 / dot(outward, toward_));
  }

  /// The point of its plane that lies over p.
  [[nodiscard]] V over(const V& p) const { return p + rise_ * dot(outward, origin - p); }

  /// Four points of the rim, which keep their places while the axis does.
  [[nodiscard]] std::array<V, 4> quarters() const {
    const V guide = abs(own_->axis.x) < T{0.8125} ? V{1, 0, 0} : V{0, 1, 0};
    const auto [p, q] = frame_round(own_->axis, guide);
    const T& r = own_->disc;
    return {origin + p * r, origin + q * r, origin - p * r, origin - q * r};
  }

  /// `visit(i, j, stroke, inward)` for each side of a polygon.
  template <class Visit>
  void for_each_side(const Visit& visit) const {
    const T level = -dot(outward, origin);
    for_each_level_edge(*view_, -outward, level, [&](int i, int j, const stroke<T>& edge) {
      if (j < 0 || view_->is_noise(edge.step)) return;
      const V aside = cross(outward, edge.step);
      bool left = false, right = false;
      view_->for_each_low(-outward, [&](int k, const T& height) {
        if (k == i || k == j || !view_->is_noise(height - level)) return;
        const int side = view_->sign(dot(aside, view_->vertex(1, k) - edge.from));
        left = left || side > 0;
        right = right || side < 0;
      });
      if (left != right) visit(i, j, edge, left ? aside : -aside);
    });
  }

  /// Cuts from + s·step down to what lies over this patch.
  void clip(const stroke<T>& path, cut<T>& kept) const {
    const V start = over(path.from);
    const V way = over(path.from + path.step) - start;
    if (kind == polygon) {
      return for_each_side([&](int i, int j, const stroke<T>& edge, const V& inward) {
        bound(dot(inward, start - edge.from), dot(inward, way), {i, j}, kept);
      });
    }
    if (kind == line) {
      if (!view_->is_noise(cross(unit(step), way))) kept.clear();
      bound(dot(step, start - origin), dot(step, way), {0, 0}, kept);
      return bound(dot(step, origin + step - start), -dot(step, way), {1, 1}, kept);
    }
    const T size = dot(way, way);
    if (view_->is_noise(way)) return holds(start) ? void() : kept.clear();
    const T middle = dot(origin - start, way) / size;
    const T room = square(own_->disc) - length_squared(start + way * middle - origin);
    const int side = view_->sign(room);
    if (side < 0) return kept.clear();
    const T half = side == 0 ? T{} : sqrt(room / size);
    kept.from(*view_, middle - half, {end, end});
    kept.until(*view_, middle + half, {end, end});
  }

  /// For a disc.
  [[nodiscard]] bool holds(const V& p) const {
    return view_->sign(length_squared(over(p) - origin) - square(own_->disc)) <= 0;
  }

 private:
  /// Keeps where height + s·rate is not negative.
  void bound(const T& height, const T& rate, const mark& by, cut<T>& kept) const {
    const int way = view_->sign(rate);
    if (way > 0) kept.from(*view_, -height / rate, by);
    if (way < 0) kept.until(*view_, -height / rate, by);
    if (way == 0 && view_->sign(height) < 0) kept.clear();
  }

  void read_curved() {
    const bool pointed = own_->kind == form::cone;
    const V aside = radial(toward_, own_->axis);
    const T along = dot(toward_, own_->axis);
    const T to_cap = pointed ? -along : abs(along);
    if (view_->sign(to_cap - length(aside) * own_->run - along * own_->rise) >= 0) {
      kind = disc;
      end = sign_of(along) > 0 ? 1 : 0;
      origin = own_->end(end);
      outward = end == 1 ? own_->axis : -own_->axis;
    } else if (!view_->is_noise(aside)) {
      const V w = unit(aside);
      kind = line;
      origin = own_->ends[0] + w * own_->disc;
      step = own_->ends[1] - (pointed ? origin : own_->ends[0]);
      outward = w * own_->run + own_->axis * own_->rise;
    }
  }

  /// The best aligned; of several, the first.
  void read_facet() {
    T best{};
    static_cast<void>(view_->approx->pair->any_facet([&](const facet& f, bool flipped) {
      const V across = cross(view_->edge(f.vertex, f.first), view_->edge(f.vertex, f.second));
      if (sign_of(dot(across, toward_)) != (flipped ? -1 : 1) || view_->is_noise(across))
        return false;
      const V n = unit(flipped ? -across : across);
      if (view_->sign(dot(n, toward_) - best) <= 0) return false;
      best = dot(n, toward_);
      kind = polygon;
      origin = view_->vertex(1, f.vertex);
      outward = n;
      return false;
    }));
  }

  const view<T>* view_;
  const solid<T>* own_;
  V toward_;
  V rise_{};
};

}  // namespace GRAZE_PER_TARGET::detail::curved
