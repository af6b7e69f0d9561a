#pragma once

#include <graze/scalar/range.hpp>
#include <graze/shape/polygon/outline.hpp>
#include <graze/shape/polygon/ring_checker.hpp>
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

/// One ring or several, which may be concave, and the closed region on their left. The factories
/// make that the inside, and so reverse rings that run the other way. `oriented` and `-p` can make
/// it the outside. Its queries are in <graze/query/polygon.hpp>.
///
/// Points in line are kept. A point that repeats the one before, or a last that repeats the first,
/// is dropped. Fewer than three others is `too_few_vertices`; edges that cross or overlap are
/// `self_crossing`, as is a single loop that touches itself. What is thrown is a `polygon_error`,
/// which names the place. Construction takes O(n log n) time.
template <Scalar S>
class polygon {
  using V = vec<S, d2>;
  using ring_list = std::initializer_list<std::vector<V>>;
  using checker = detail::ring_checker<S>;

 public:
  using scalar = S;
  using dimension = d2;
  template <Scalar T>
  using with_scalar = polygon<T>;
  static constexpr const char* name = "polygon";
  static constexpr bool has_posable_pieces = true;

  polygon(std::initializer_list<vec<S, d2>> points)
      : polygon(detail::value_or_raise(one_loop(points, false))) {}

  template <PlanarRange<S> R>
  explicit polygon(R&& points)
      : polygon(detail::value_or_raise(one_loop(detail::to_vector(points), false))) {}

  template <PlanarRange<S> R>
  static result<polygon> try_make(R&& points) {
    return one_loop(detail::to_vector(std::forward<R>(points)), false);
  }

  /// Solid on the left of the points as given, so inside out if they run clockwise.
  template <PlanarRange<S> R = std::initializer_list<V>>
  static polygon oriented(R&& points) {
    return detail::value_or_raise(one_loop(detail::to_vector(std::forward<R>(points)), true));
  }

  template <PlanarRange<S> R = std::initializer_list<V>>
  static result<polygon> try_oriented(R&& points) {
    return one_loop(detail::to_vector(std::forward<R>(points)), true);
  }

  /// Rings may run either way, and touch at points. An edge that is touched gains that point, and a
  /// ring that touches itself becomes two. A hole that is not directly within `outer` is
  /// `misplaced_ring`.
  /// Its place is that ring's least point. A loop that is pinched off comes after the other rings,
  /// which keep their order. Several rings never count as convex.
  template <PlanarRange<S> R = std::initializer_list<V>, RingRange<S> Holes = ring_list>
  static polygon_result<polygon> try_with_holes(R&& outer, Holes&& holes) {
    checker rings{{.may_touch = true}};
    rings.add(detail::to_vector(outer), 0);
    for (auto&& hole : holes) rings.add(detail::to_vector(hole), 0);
    return checked(rings);
  }

  template <PlanarRange<S> R = std::initializer_list<V>, RingRange<S> Holes = ring_list>
  static polygon with_holes(R&& outer, Holes&& holes) {
    return detail::value_or_raise(try_with_holes(outer, holes));
  }

  /// The same for several parts, each an outer ring and then its holes, as in GeoJSON. A part may
  /// lie in another's hole; within its solid, it is `misplaced_ring`.
  template <PartRange<S> Parts = std::initializer_list<ring_list>>
  static polygon_result<polygon> try_from_parts(Parts&& parts) {
    checker rings{{.may_touch = true}};
    for (auto&& part : parts) {
      const std::size_t outer = rings.ring_count();
      for (auto&& loop : part) rings.add(detail::to_vector(loop), outer);
    }
    return checked(rings);
  }

  template <PartRange<S> Parts = std::initializer_list<ring_list>>
  static polygon from_parts(Parts&& parts) {
    return detail::value_or_raise(try_from_parts(parts));
  }

  /// The same for rings in any order. What lies within an odd number of them is solid.
  template <RingRange<S> Rings = ring_list>
  static polygon_result<polygon> try_from_rings(Rings&& loops) {
    checker rings{{.may_touch = true}};
    for (auto&& loop : loops) rings.add(detail::to_vector(loop));
    return checked(rings);
  }

  template <RingRange<S> Rings = ring_list>
  static polygon from_rings(Rings&& loops) {
    return detail::value_or_raise(try_from_rings(loops));
  }

  /// The order of the saved points says which side is solid. If there are several rings, each ends
  /// with its first point again.
  static result<polygon> try_from_fields(std::span<const V> points) {
    const auto loops = detail::closed_runs(points);
    if (loops.size() < 2) return one_loop(points, true);
    checker rings{{.may_touch = true, .oriented = true}};
    for (const auto loop : loops) rings.add(loop);
    return checked(rings);
  }

  static constexpr auto fields() {
    return detail::field_list(field{"points", &polygon::saved_points});
  }

  /// Ring after ring.
  [[nodiscard]] std::span<const V> points() const { return edges_.points().first(edge_count()); }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  /// From point i to the next of its ring; or `out_of_range`.
  [[nodiscard]] segment<S, d2> edge(std::size_t i) const { return edges_.edge(i); }

  [[nodiscard]] std::size_t ring_count() const { return edges_.ring_count(); }
  /// A part of `points()`; or `out_of_range`.
  [[nodiscard]] std::span<const V> ring(std::size_t i) const { return edges_.ring(i); }
  /// Whether ring i runs clockwise, so that the solid lies round it.
  [[nodiscard]] bool is_hole(std::size_t i) const {
    const std::span<const V> loop = ring(i);
    const std::size_t n = loop.size();
    std::size_t least = 0;
    for (std::size_t k = 1; k < n; ++k)
      least = detail::compare(loop[k], loop[least]) < 0 ? k : least;
    return detail::turn_at(loop[(least + n - 1) % n], loop[least], loop[(least + 1) % n]) < 0;
  }

  /// Whether its solid lies outside, and so has no end.
  [[nodiscard]] bool is_inside_out() const { return inside_out_; }
  /// Whether it is one loop with no dent, whichever side is solid.
  [[nodiscard]] bool is_convex() const { return convex_; }

  /// The corners of the rings' convex hull, counter-clockwise from the least.
  [[nodiscard]] std::span<const V> hull() const { return hull_; }
  /// The least box round the rings.
  [[nodiscard]] const aabb<S, d2>& loop_bounds() const { return edges_.box(); }

  /// For `bounds`.
  result<aabb<S, d2>> box() const {
    if (!inside_out_) return loop_bounds();
    const auto range = detail::range_of<S>();
    if (!range) return errc::unbounded;
    return aabb<S, d2>::try_make({range->lowest, range->lowest}, {range->highest, range->highest});
  }

  /// The other side of the same rings: each with its points in reverse order.
  polygon operator-() const {
    detail::ring_set<S> other{.inside_out = !inside_out_};
    for (std::size_t i = 0; i < ring_count(); ++i) {
      const std::span<const V> loop = ring(i);
      other.add(std::vector<V>(loop.rbegin(), loop.rend()));
    }
    return {detail::valid{}, std::move(other)};
  }

  /// For `translated`. Rounding may merge points, make the rings invalid, or give `degenerate`.
  result<polygon> moved_by(const V& offset) const {
    checker rings{{.may_touch = ring_count() > 1, .oriented = true}};
    for (std::size_t i = 0; i < ring_count(); ++i) {
      const auto moved = detail::moved_points(ring(i), offset);
      if (!moved) return moved.error();
      rings.add(*moved);
    }
    return checked_copy<S>(checked(rings));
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
  [[nodiscard]] bool is_entered_by(const detail::core<S, d2>& shape,
                                   const pose<S, d2>* frame = nullptr) const {
    return enters_along_seam(*this, shape, frame);
  }

  [[nodiscard]] const detail::outline<S>& outline() const { return edges_; }

 private:
  static polygon_result<polygon> one_loop(std::span<const V> points, bool keep_order) {
    checker rings{{.oriented = keep_order}};
    rings.add(points);
    return checked(rings);
  }

  static polygon_result<polygon> checked(checker& rings) {
    if (const auto& fault = rings.find_fault()) return polygon_result<polygon>{*fault};
    return polygon_result<polygon>{polygon{detail::valid{}, rings.rings()}};
  }

  polygon(detail::valid, detail::ring_set<S> rings)
      : edges_(std::move(rings.points), std::move(rings.starts)),
        inside_out_(rings.inside_out),
        convex_(ring_count() == 1) {
    for (std::size_t i = 0; ring_count() > 1 && i < ring_count(); ++i) {
      closed_rings_.insert(closed_rings_.end(), ring(i).begin(), ring(i).end());
      closed_rings_.push_back(ring(i)[0]);
    }
    const detail::linked_loops<S> loops = edges_.linked();
    for (std::uint32_t i = 0; convex_ && i < loops.size(); ++i) {
      convex_ = loops.bend(i) != (inside_out_ ? 1 : -1);
    }
    const detail::index_list order = loops.in_order();
    const detail::index_list places = loops.places(order);
    detail::index_list distinct = order;
    std::erase_if(distinct, [&](std::uint32_t v) { return places[v] != v; });
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      return detail::turn_at(edges_[a], edges_[b], edges_[c]);
    };
    for (const std::uint32_t i : detail::boundary_loop(distinct, turn)) hull_.push_back(edges_[i]);

    std::vector<std::vector<V>> parts;
    if (inside_out_) {
      const auto pockets = detail::pockets_of(loops, places, distinct);
      parts = detail::convex_parts_of(pockets, pockets.in_order());
      outside_ = detail::surroundings<S>{hull_};
    } else if (convex_) {
      // A point in line is kept, since a move's rounding may put it out of line.
      parts = {hull_.size() == edge_count() ? hull_ : detail::to_vector(points())};
    } else {
      parts = detail::convex_parts_of(loops, order);
    }
    parts_ = detail::convex_parts<S>{parts};
  }

  [[nodiscard]] std::span<const V> saved_points() const {
    return closed_rings_.empty() ? points() : closed_rings_;
  }

  detail::outline<S> edges_;
  /// Empty for a single ring.
  std::vector<V> closed_rings_;
  std::vector<V> hull_;
  detail::convex_parts<S> parts_;
  detail::surroundings<S> outside_;
  bool inside_out_ = false;
  bool convex_ = true;
};

template <PointRange R>
polygon(R&&) -> polygon<scalar_of<detail::item_of<R>>>;

}  // namespace graze
