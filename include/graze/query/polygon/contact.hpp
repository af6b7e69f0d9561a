// Contacts with polygons and chains. Each edge gives its own shortest way out, which counts only if
// the outline has that normal there. So no seam or flat joint ever gives one.
//
// A shape that is sunk past its middle has no such way. It is then sent out over one edge's line.
#pragma once

#include <graze/query/compound/contact.hpp>
#include <graze/query/polygon/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// The way that takes a shape wholly to the left of the line from a to b.
template <Scalar S>
struct way_over {
  using V = vec<S, d2>;

  const V* a;
  const V* b;

  template <class Lift>
  [[nodiscard]] auto normal(Lift lift) const {
    return perpendicular(lift.offset(*a, *b));
  }

  /// The core's point furthest right, less `from`.
  template <class Lift>
  [[nodiscard]] GRAZE_NOINLINE auto deepest(Lift lift, const core<S, d2>& shape,
                                            const V& from) const {
    const body<Lift, d2> points{lift, shape, from};
    return points.position(furthest(lift, points, -normal(lift)));
  }

  /// The sign of the depth; none if the shape has no end that way.
  [[nodiscard]] GRAZE_NOINLINE std::optional<int> depth_sign(const core<S, d2>& shape) const {
    const bool endless = search<S>([&](auto lift) {
      return is_endless(lift, body<decltype(lift), d2>{lift, shape, *a}, -normal(lift));
    });
    if (endless) return std::nullopt;
    return reach_past({}, shape, *a, {*b, *a}, true, true);
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_shorter(const way_over& other,
                                               const core<S, d2>& shape) const {
    return search<S>([&](auto lift) {
      const auto p = deepest(lift, shape, *a);
      const auto q = other.deepest(lift, shape, *other.a);
      const auto m = normal(lift);
      const auto n = other.normal(lift);
      return lift.sign(number::zero{}, -dot(m, p.a) * q.d, length_squared(n), dot(n, q.a) * p.d,
                       length_squared(m)) < 0;
    });
  }

  /// The witness on the edge is its point nearest to that on the shape.
  GRAZE_NOINLINE result<contact_point<S, d2>> measure(const contact_request<S, d2>& asked) const {
    const core<S, d2>& shape = *asked.shape;
    const measured<S> depth = detail::measure<S>([&](auto lift) {
      const auto p = deepest(lift, shape, *a);
      const auto size = length_squared(normal(lift));
      return number::surd{radius_of(lift, shape) * p.d * size, -dot(normal(lift), p.a), size,
                          p.d * size};
    });
    const auto on_shape = anchor_at(shape.own_frame(), [&](auto lift) {
      return surface_point{deepest(lift, shape, shape.own_frame().position()), normal(lift),
                           -radius_of(lift, shape), shape.rounded()};
    });
    const auto on_edge = anchor_at(pose<S, d2>{*a}, [&](auto lift) {
      const auto p = deepest(lift, shape, *a);
      const auto edge = lift.offset(*a, *b);
      const auto whole = length_squared(edge) * p.d;
      decltype(dot(edge, p.a) + whole) part = dot(edge, p.a);
      if (lift.sign(part) < 0) part = {};
      if (lift.sign(part - whole) > 0) part = whole;
      return over(edge * part, whole);
    });
    if (!on_shape || !on_edge) return errc::out_of_range;
    if (asked.shape_first) {
      return contact_point<S, d2>{depth, depth.saturated, left_normal(*b, *a), *on_shape, *on_edge};
    }
    return contact_point<S, d2>{depth, depth.saturated, left_normal(*a, *b), *on_edge, *on_shape};
  }
};

template <Scalar S>
class outline_contacts {
  using V = vec<S, d2>;
  using piece = core<S, d2>;

 public:
  outline_contacts(const outline<S>& edges, facing side, const contact_request<S, d2>& asked)
      : edges_(&edges),
        side_(side),
        asked_(&asked),
        window_(as_window(core_bounds(*asked.shape))) {}

  /// `is_sunk()` says whether the shape penetrates, given whether it does so at an edge.
  template <class Sink, class IsSunk>
  errc find(Sink& sink, const IsSunk& is_sunk) const {
    bool touching = false;
    bool crossing = false;
    bool found_any = false;
    bool found_deep = false;
    edges_->tree().any_in(window_, [&](std::uint32_t i) {
      const piece edge = edges_->edge(i).core();
      const auto way = find_minimum_translation(core_pair<S, d2>{&edge, asked_->shape}, lean_of(i));
      if (way && !*way) return false;
      const bool deep = cores_meet(edge, *asked_->shape, true);
      touching = true;
      crossing = crossing || deep;
      if (!way || !is_outward(i, edge, **way)) return false;
      sink.way(edge, as_asked(**way));
      found_any = true;
      found_deep = found_deep || deep;
      return false;
    });
    if (found_deep) return {};
    const bool sunk = is_sunk(crossing);
    if (!sunk && (found_any || !touching)) return {};
    const auto over_edge = sunk ? way_up() : way_along();
    if (!over_edge) return sunk ? errc::unbounded : touch_peak(sink);
    const auto found = over_edge->measure(*asked_);
    if (found) sink.outright(*found);
    return found.error();
  }

 private:
  /// Ways are found with the edge first, so that the order of the arguments settles no tie.
  [[nodiscard]] minimum_translation<S, d2> as_asked(minimum_translation<S, d2> way) const {
    if (!asked_->shape_first) return way;
    for (member& m : way.members.members) m.side = 1 - m.side;
    way.lean = -way.lean;
    return way;
  }

  /// Ties go to the front. The axis nearest to its normal says so without rounding.
  [[nodiscard]] V lean_of(std::uint32_t i) const {
    if (side_ == facing::both) return asked_->shape_first ? -asked_->preferred : asked_->preferred;
    const V& a = (*edges_)[i];
    const V& b = edges_->end_of(i);
    const int way = static_cast<int>(side_);
    return major_axis(a, b) == 0 ? V{S{0}, S(way * compare(b.x, a.x))}
                                 : V{S(way * compare(a.y, b.y)), S{0}};
  }

  /// The sign of the way's normal, out of the edge, along b - a or else to the left of that.
  [[nodiscard]] GRAZE_NOINLINE int component(const piece& edge,
                                             const minimum_translation<S, d2>& way, const V& a,
                                             const V& b, bool leftward) const {
    const core_pair<S, d2> cores{&edge, asked_->shape};
    return search<S>([&](auto lift) {
      const body_pair pair{lift, cores};
      return on_face(pair, way.members, [&](const auto& to) {
        const auto normal = way.normal(to);
        return leftward ? lift.sign(cross(lift.offset(a, b), normal))
                        : lift.sign(dot(lift.offset(a, b), normal));
      });
    });
  }

  [[nodiscard]] bool is_outward(std::uint32_t i, const piece& edge,
                                const minimum_translation<S, d2>& way) const {
    const V& a = (*edges_)[i];
    const V& b = edges_->end_of(i);
    const auto is_in_front = [&] {
      return side_ == facing::both || component(edge, way, a, b, true) == static_cast<int>(side_);
    };
    const int along = way.members.count(0) == 2 ? 0 : component(edge, way, a, b, false);
    if (along == 0) return is_in_front();
    const std::uint32_t k = along > 0 ? edges_->next(i) : i;
    const joint<S> corner{*edges_, k, side_};
    if (corner.is_end()) return is_in_front();
    const V& next = *(along > 0 ? edges_->after(k) : edges_->before(k));
    return (side_ == facing::both || corner.turn() > 0) &&
           component(edge, way, *corner.at, next, false) <= 0;
  }

  /// Of the edges in the window that the shape touches, the shortest way whose depth has this sign.
  [[nodiscard]] std::optional<way_over<S>> shortest_over_touched(int depth_sign) const {
    std::optional<way_over<S>> best;
    edges_->tree().any_in(window_, [&](std::uint32_t i) {
      if (cores_meet(edges_->edge(i).core(), *asked_->shape, false)) consider(i, depth_sign, best);
      return false;
    });
    return best;
  }

  void consider(std::uint32_t i, int depth_sign, std::optional<way_over<S>>& best) const {
    const V* a = &(*edges_)[i];
    const V* b = &edges_->end_of(i);
    for (const facing side : {facing::left, facing::right}) {
      const way_over<S> way = side == facing::left ? way_over<S>{a, b} : way_over<S>{b, a};
      if (side_ != facing::both && side_ != side) continue;
      if (way.depth_sign(*asked_->shape) != depth_sign) continue;
      if (!best || way.is_shorter(*best, *asked_->shape)) best = way;
    }
  }

  [[nodiscard]] std::optional<way_over<S>> way_along() const { return shortest_over_touched(0); }

  /// Over a touched edge; or else over the nearest, or one beside that.
  [[nodiscard]] GRAZE_NOINLINE std::optional<way_over<S>> way_up() const {
    auto best = shortest_over_touched(1);
    if (best) return best;
    nearest_pieces<S, d2> nearest;
    const std::uint32_t i = nearest_edge(*edges_, *asked_->shape, nearest);
    for (const std::uint32_t step : {0U, 1U, edges_->size() - 1}) {
      if (!best) consider((i + step) % edges_->size(), 1, best);
    }
    return best;
  }

  /// Corner against corner, where neither edge's own normal will do.
  template <class Sink>
  errc touch_peak(Sink& sink) const {
    edges_->tree().any_in(window_, [&](std::uint32_t i) {
      const joint<S> corner{*edges_, i, side_};
      if (corner.is_end() || (side_ != facing::both && corner.turn() <= 0)) return false;
      const piece peak = triangle{*corner.at, *corner.after, *corner.before}.core();
      const piece& shape = *asked_->shape;
      if (!cores_meet(point{*corner.at}.core(), shape, false) || cores_meet(peak, shape, true)) {
        return false;
      }
      const auto way = find_minimum_translation(asked_->with(peak), asked_->preferred);
      if (way && *way) sink.way(peak, **way);
      return true;
    });
    return {};
  }

  const outline<S>* edges_;
  facing side_;
  const contact_request<S, d2>* asked_;
  std::optional<aabb<S, d2>> window_;
};

template <Scalar S>
struct contact_finder<polygon<S>> {
  template <class Sink>
  static errc find(const polygon<S>& target, const contact_request<S, d2>& asked, Sink& sink) {
    if (target.is_convex() && !target.is_inside_out()) {
      return find_piece_contacts(target, asked, sink);
    }
    return outline_contacts<S>{target.outline(), facing::right, asked}.find(
        sink, [&](bool crossing) {
          return crossing || pieces_meet(target, *asked.shape, closeness::penetration);
        });
  }
};

/// A shape that is more than half way through a one-sided chain has no contact with it.
template <Scalar S>
struct contact_finder<chain<S>> {
  template <class Sink>
  static errc find(const chain<S>& target, const contact_request<S, d2>& asked, Sink& sink) {
    return outline_contacts<S>{target.outline(), target.side(), asked}.find(
        sink, [&](bool crossing) { return crossing && target.side() == facing::both; });
  }
};

}  // namespace GRAZE_PER_TARGET::detail
