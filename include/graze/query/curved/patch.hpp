// The flat part of a shape that faces the other: a cap, the line along a side, or a facet.
#pragma once

#include <graze/query/curved/face.hpp>

#include <algorithm>
#include <array>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// Vertex or edge numbers, as in a `feature_id`.
using mark = std::array<int, 2>;
inline constexpr mark no_mark{-1, -1};

/// What is left of a stroke's parameter, and the features that cut it at each end.
template <Measuring T>
struct cut {
  T low{};
  T high{};
  mark at_low = no_mark;
  mark at_high = no_mark;
  bool is_empty = false;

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
};

/// Places are compared as seen along the contact's normal.
template <Measuring T>
class patch {
  using V = triple<T>;

 public:
  enum kinds : unsigned char { none, line, disc, flat };

  kinds kind = none;
  /// A point of its plane: the line's start, or the disc's centre.
  V origin{};
  /// Of unit length, out of the shape.
  V outward{};
  V step{};
  /// The line's end.
  V finish{};
  /// The end that the disc is on.
  int end = 0;
  polygon corners{};
  /// The shape's face along the normal is all of it, or some of it.
  bool is_face = false;
  bool holds_face = true;

  GRAZE_NOINLINE patch(const view<T>& seen, int side, const V& n, const face<T>& leading)
      : view_(&seen), own_(&seen[side]), face_(&leading), toward_(side == 0 ? n : -n) {
    const outline& b = seen.approx->b();
    if (own_->kind != form::straight) {
      read_curved();
    } else if (b.vertices == 2 && b.directions == 0) {
      read_segment();
    } else if (b.directions == 0 || b.has_lines) {
      read_facet();
    }
    if (kind != none && !is_face && seen.sign(dot(outward, toward_)) <= 0) kind = none;
    if (kind != none) slant_ = is_face ? seen.one : seen.one / dot(outward, toward_);
  }

  [[nodiscard]] bool is_straight() const { return own_->kind == form::straight; }

  /// The point of its plane that lies over p.
  [[nodiscard]] V over(const V& p) const { return p + toward_ * depth_of(p); }
  /// How far p lies behind that point.
  [[nodiscard]] T depth_of(const V& p) const { return dot(outward, origin - p) * slant_; }

  /// Whether the witness is at that vertex, or on the line of that edge.
  [[nodiscard]] bool holds_witness(const mark& by) const {
    if (own_->kind != form::straight)
      return face_->is_point() && by == mark{face_->end, face_->end};
    const bool first = face_->corners.has(by[0]), second = face_->corners.has(by[1]);
    if (face_->is_point()) return first || second;
    return face_->kind == face<T>::line && by[0] != by[1] && first && second;
  }

  /// Whether the feature is part of the shape's face.
  [[nodiscard]] bool leads_at(const mark& by) const {
    return is_face || (face_->corners.has(by[0]) && face_->corners.has(by[1]));
  }

  /// The ways to four points of the rim, which keep their places while the axis does.
  [[nodiscard]] GRAZE_NOINLINE std::array<V, 4> quarters() const {
    const bool is_upright = view_->sign(abs(own_->axis.x) - (*view_->numbers)(0.8125)) < 0;
    const V guide = is_upright ? V{view_->one, {}, {}} : V{{}, view_->one, {}};
    const V q = direction_of(cross(own_->axis, guide)) * own_->disc;
    const V p = cross(q, own_->axis);
    return {p, q, -p, -q};
  }

  [[nodiscard]] V inward(const polygon::side& side) const {
    const V left = cross(outward, view_->edge(side.edge.from, side.edge.to));
    return side.is_left ? left : -left;
  }

  /// Cuts from + s·step down to what lies over this patch. If it starts `at_witness`, the cuts
  /// that pass through that are known to be at zero.
  GRAZE_NOINLINE void clip(const stroke<T>& path, bool at_witness, cut<T>& kept) const {
    const V start = over(path.from);
    const V way = path.step - toward_ * (dot(outward, path.step) * slant_);
    const auto bound = [&](const V& in, const V& point, const mark& by) {
      const bool is_level = at_witness && holds_witness(by);
      keep_above(is_level ? T{} : dot(in, start - point), dot(in, way), by, kept);
    };
    if (kind == flat) {
      for (const polygon::side& side : corners.sides)
        bound(inward(side), view_->vertex(1, side.edge.from), {side.edge.from, side.edge.to});
    } else if (kind == line) {
      kept.is_empty = kept.is_empty || view_->sign(dot(cross(step, way), toward_)) != 0;
      if (kept.is_empty) return;
      bound(step, origin, {0, 0});
      bound(-step, finish, {1, 1});
    } else if (view_->is_null(way)) {
      kept.is_empty = kept.is_empty || !holds(start);
    } else {
      clip_to_disc(start, way, at_witness && face_->kind == face<T>::rim_point, kept);
    }
  }

  /// For a disc.
  [[nodiscard]] bool holds(const V& p) const {
    return view_->sign(length_squared(over(p) - origin) - own_->disc * own_->disc) <= 0;
  }

 private:
  /// Keeps where height + s·rate is not negative.
  void keep_above(const T& height, const T& rate, const mark& by, cut<T>& kept) const {
    // A stroke that stays well above needs no sign of its rate.
    if (quick_sign(height + rate * kept.low) == 1 && quick_sign(height + rate * kept.high) == 1)
      return;
    const int way = view_->sign(rate);
    if (way > 0) kept.from(*view_, -height / rate, by);
    if (way < 0) kept.until(*view_, -height / rate, by);
    if (way == 0 && view_->sign(height) < 0) kept.is_empty = true;
  }

  void clip_to_disc(const V& start, const V& way, bool starts_on_rim, cut<T>& kept) const {
    const T size = dot(way, way);
    const T middle = dot(origin - start, way) / size;
    std::array<T, 2> ends{};
    if (starts_on_rim) {
      ends[view_->sign(middle) > 0 ? 1 : 0] = middle + middle;
    } else {
      const T room = own_->disc * own_->disc - length_squared(start + way * middle - origin);
      const int side = view_->sign(room);
      kept.is_empty = kept.is_empty || side < 0;
      if (kept.is_empty) return;
      const T half = side == 0 ? T{} : sqrt(room / size);
      ends = {middle - half, middle + half};
    }
    kept.from(*view_, ends[0], {end, end});
    kept.until(*view_, ends[1], {end, end});
  }

  void read_curved() {
    const bool pointed = own_->is_cone();
    is_face = !face_->is_point();
    const T along = dot(toward_, own_->axis);
    const auto is_nearer_to_cap = [&] {
      const T to_side = length(cross(toward_, own_->axis)) * own_->run + along * own_->rise;
      return view_->sign((face_->end == 0 ? -along : along) - to_side) >= 0;
    };
    const bool is_apex = face_->kind == face<T>::vertex;
    if (is_face ? face_->kind == face<T>::disc : !is_apex && is_nearer_to_cap()) {
      kind = disc;
      end = face_->end;
      origin = own_->end(end);
      outward = end == 1 ? own_->axis : -own_->axis;
    } else if (!is_apex || !view_->is_null(face_->outward)) {
      const V rim = face_->outward * own_->disc;
      kind = line;
      origin = own_->ends[0] + rim;
      step = pointed ? own_->line - rim : own_->line;
      finish = pointed ? own_->ends[1] : own_->ends[1] + rim;
      outward = face_->outward * own_->run + own_->axis * own_->rise;
    }
  }

  void read_segment() {
    origin = view_->vertex(1, 0);
    step = view_->edge(0, 1);
    finish = view_->vertex(1, 1);
    is_face = face_->kind == face<T>::line;
    const V aside = radial(toward_, step);
    if (view_->is_null(aside)) return;
    kind = line;
    outward = is_face ? toward_ : direction_of(aside);
  }

  /// The best aligned; of several, the first.
  GRAZE_NOINLINE void read_facet() {
    if (face_->kind == face<T>::flat) {
      kind = flat;
      is_face = true;
      origin = face_->place.from;
      outward = toward_;
      corners = face_->corners;
      // Its sides were found as seen along the normal from A.
      for (polygon::side& side : corners.sides) side.is_left = !side.is_left;
      return;
    }
    const std::optional<feature> best = best_facet();
    if (!best || view_->in_doubt()) return;
    kind = flat;
    origin = view_->vertex(1, best->i);
    corners.members = view_->template list_of<int>();
    for (int i = 0; i < view_->approx->b().vertices; ++i) {
      if (side_of_plane(*view_->approx, *best, {best->i, i}) == 0) corners.members.push_back(i);
    }
    corners.bound(*view_, outward);
    holds_face = std::ranges::all_of(face_->corners.members, [&](int i) { return corners.has(i); });
  }

  /// It leaves the facet's normal in `outward`.
  [[nodiscard]] std::optional<feature> best_facet() {
    const approximate_pair& approx = *view_->approx;
    const rough_vector n = roughly(toward_);
    const auto any_facet = [&](const auto& visit) {
      static_cast<void>(approx.pair->any_facet([&](const facet& f, bool flipped) {
        const feature own{feature::plane, flipped, f.vertex, f.first, f.second};
        const auto inward = rough_normal(approx, own);
        const double error = inward ? 2 * (inward->error + n.error) + approximation_margin : 4;
        return visit(own, inward ? -dot(inward->at, n.at).value : 0, error), false;
      }));
    };
    double floor = 0;
    any_facet([&](const feature&, double fit, double error) { floor = most(floor, fit - error); });

    std::optional<feature> best;
    T best_fit{};
    any_facet([&](const feature& own, double fit, double error) {
      if (fit + error < floor) return;
      const auto is_in_best = [&](int i) { return side_of_plane(approx, *best, {own.i, i}) == 0; };
      const V across = cross(view_->edge(own.i, own.j), view_->edge(own.i, own.k));
      if (view_->sign(dot(across, toward_)) != (own.flipped ? -1 : 1)) return;
      if (best && is_in_best(own.j) && is_in_best(own.k)) return;
      const V unit_normal = direction_of(own.flipped ? -across : across);
      if (view_->sign(dot(unit_normal, toward_) - best_fit) <= 0) return;
      best = own;
      best_fit = dot(unit_normal, toward_);
      outward = unit_normal;
    });
    return best;
  }

  const view<T>* view_;
  const measured_solid<T>* own_;
  const face<T>* face_;
  V toward_;
  T slant_{};
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
