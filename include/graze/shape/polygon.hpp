#pragma once

#include <graze/scalar/range.hpp>
#include <graze/shape/polygon/outline.hpp>
#include <graze/shape/polygon/solid_cover.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace graze {

/// A simple loop, which may be concave, and the closed region on its left. The constructors make
/// that the inside, and so reverse points that run clockwise. `oriented` and `-p` can make it the
/// outside. Its queries are in <graze/query/polygon.hpp>.
///
/// Points in line are kept. A point that repeats the one before, or a last that repeats the first,
/// is dropped. Fewer than three others is `too_few_vertices`; a loop that crosses, touches or
/// retraces itself is `self_crossing`. Construction takes O(n log n) time.
template <Scalar S>
class polygon {
  using V = vec<S, d2>;

 public:
  using scalar = S;
  using dimension = d2;
  template <Scalar T>
  using with_scalar = polygon<T>;
  static constexpr const char* name = "polygon";

  polygon(std::initializer_list<vec<S, d2>> points) : polygon(try_make(points).value()) {}

  template <PlanarRange<S> R>
  explicit polygon(R&& points) : polygon(try_make(std::forward<R>(points)).value()) {}

  template <PlanarRange<S> R>
  static result<polygon> try_make(R&& points) {
    return checked(detail::to_vector(std::forward<R>(points)), solid::enclosed);
  }

  /// Solid on the left of the points as given, so inside out if they run clockwise.
  template <PlanarRange<S> R = std::initializer_list<V>>
  static polygon oriented(R&& points) {
    return try_oriented(std::forward<R>(points)).value();
  }

  template <PlanarRange<S> R = std::initializer_list<V>>
  static result<polygon> try_oriented(R&& points) {
    return checked(detail::to_vector(std::forward<R>(points)), solid::on_left);
  }

  /// The order of the saved points says which side is solid.
  static result<polygon> try_from_fields(std::span<const V> points) { return try_oriented(points); }

  static constexpr auto fields() { return detail::field_list(field{"points", &polygon::points}); }

  [[nodiscard]] std::span<const V> points() const { return edges_.points().first(edge_count()); }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  /// From point i to the next; or `out_of_range`.
  [[nodiscard]] segment<S, d2> edge(std::size_t i) const { return edges_.edge(i); }

  /// Whether it runs clockwise, so that its solid lies outside.
  [[nodiscard]] bool is_inside_out() const { return inside_out_; }
  /// Whether the loop has no dent, whichever side is solid.
  [[nodiscard]] bool is_convex() const { return convex_; }

  /// The corners of the loop's convex hull, counter-clockwise from the least.
  [[nodiscard]] std::span<const V> hull() const { return hull_; }
  /// The least box round the loop.
  [[nodiscard]] const aabb<S, d2>& loop_bounds() const { return edges_.box(); }

  /// For `bounds`.
  result<aabb<S, d2>> box() const {
    if (!inside_out_) return loop_bounds();
    const auto range = detail::range_of<S>();
    if (!range) return errc::unbounded;
    return aabb<S, d2>::try_make({range->lowest, range->lowest}, {range->highest, range->highest});
  }

  /// The other side of the same loop: the points in reverse order.
  polygon operator-() const {
    std::vector<V> reversed(points().rbegin(), points().rend());
    const auto order = detail::swept_loop<S>{reversed}.in_order();
    return {detail::valid{}, std::move(reversed), order};
  }

  /// For `translated`. Rounding may merge points, or give `self_crossing` or `degenerate`.
  result<polygon> moved_by(const V& offset) const {
    auto moved = detail::moved_points(points(), offset);
    if (!moved) return moved.error();
    return checked_copy(checked(*std::move(moved), solid::on_left));
  }

  /// A rounded copy, or `degenerate` if rounding has turned it inside out.
  template <Scalar T>
  result<polygon<T>> checked_copy(result<polygon<T>> copy) const {
    if (copy && copy->is_inside_out() != inside_out_) return errc::degenerate;
    return copy;
  }

  template <std::predicate<const detail::core<S, d2>&> Test>
  bool any_piece(const detail::probe<S, d2>& wanted, const Test& test) const {
    return any_part(wanted.window, test) ||
           (wanted.visitor != nullptr && any_gate(*this, wanted, test));
  }

  /// The pieces that are the same for every visitor.
  template <std::predicate<const detail::core<S, d2>&> Test>
  bool any_part(const std::optional<aabb<S, d2>>& window, const Test& test) const {
    return parts_.any(window, test) || outside_.any(window, test);
  }

  /// For a shape that penetrates no piece: whether it reaches the interior along their seams.
  [[nodiscard]] bool is_entered_by(const detail::core<S, d2>& shape) const {
    return enters_along_seam(*this, shape);
  }

  [[nodiscard]] const detail::outline<S>& outline() const { return edges_; }

 private:
  enum class solid : bool { enclosed, on_left };

  static result<polygon> checked(std::vector<V> given, solid side) {
    auto distinct = detail::without_repeats(std::move(given));
    if (!distinct) return distinct.error();
    std::vector<V> loop = *std::move(distinct);
    if (detail::compare(loop.front(), loop.back()) == 0) loop.pop_back();
    if (loop.size() < 3) return errc::too_few_vertices;
    const detail::swept_loop<S> swept{loop};
    detail::index_list order = swept.in_order();
    if (!detail::is_simple(swept, order)) return errc::self_crossing;
    const std::uint32_t least = order[0];
    if (side == solid::enclosed &&
        detail::turn_at(loop[swept.previous(least)], loop[least], loop[swept.next(least)]) < 0) {
      for (std::uint32_t& i : order) i = swept.size() - 1 - i;
      std::ranges::reverse(loop);
    }
    return polygon{detail::valid{}, std::move(loop), order};
  }

  polygon(detail::valid, std::vector<V> loop, const detail::index_list& order) {
    loop.push_back(V{loop.front()});
    edges_ = detail::outline<S>{std::move(loop)};
    const detail::swept_loop<S> swept{points()};
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      return detail::turn_at(edges_[a], edges_[b], edges_[c]);
    };
    const auto bend = [&](std::uint32_t i) { return turn(swept.previous(i), i, swept.next(i)); };
    inside_out_ = bend(order[0]) < 0;
    for (std::uint32_t i = 0; convex_ && i < swept.size(); ++i) {
      convex_ = bend(i) != (inside_out_ ? 1 : -1);
    }
    for (const std::uint32_t i : detail::boundary_loop(order, turn)) hull_.push_back(edges_[i]);

    std::vector<std::vector<V>> parts;
    if (inside_out_) {
      parts = detail::pocket_parts(swept, order);
      outside_ = detail::surroundings<S>{hull_};
    } else if (convex_) {
      parts = {hull_};
    } else {
      detail::add_convex_parts(points(), parts);
    }
    parts_ = detail::convex_parts<S>{parts};
  }

  detail::outline<S> edges_;
  std::vector<V> hull_;
  detail::convex_parts<S> parts_;
  detail::surroundings<S> outside_;
  bool inside_out_ = false;
  bool convex_ = true;
};

template <PointRange R>
polygon(R&&) -> polygon<scalar_of<detail::item_of<R>>>;

}  // namespace graze
