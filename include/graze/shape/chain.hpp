#pragma once

#include <graze/shape/compound.hpp>
#include <graze/shape/polygon/outline.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace graze {

/// The side from which a chain stops things, looking along it. Ground that is listed from left to
/// right, with y up, faces `left`.
enum class facing : signed char { right = -1, both = 0, left = 1 };

/// Edges from each point to the next, with no interior. It may cross itself, and is closed if its
/// last point is its first. Its queries are in <graze/query/polygon.hpp>.
///
/// A point that repeats the one before is dropped; fewer than two others is `too_few_vertices`.
/// Casts, contacts and moves heed the side that it faces. Other queries see only its points.
template <Scalar S>
class chain {
  using V = vec<S, d2>;

 public:
  using scalar = S;
  using dimension = d2;
  template <Scalar T>
  using with_scalar = chain<T>;
  static constexpr const char* name = "chain";
  static constexpr bool has_posable_pieces = true;

  chain(std::initializer_list<vec<S, d2>> points, facing side = facing::both)
      : chain(try_make(points, side).value()) {}

  template <PlanarRange<S> R>
  explicit chain(R&& points, facing side = facing::both)
      : chain(try_make(std::forward<R>(points), side).value()) {}

  template <PlanarRange<S> R>
  static result<chain> try_make(R&& points, facing side = facing::both) {
    auto distinct = detail::without_repeats(detail::to_vector(std::forward<R>(points)));
    if (!distinct) return distinct.error();
    if (distinct->size() < 2) return errc::too_few_vertices;
    return chain{detail::valid{}, *std::move(distinct), side};
  }

  /// From its fields: the sign of `front` is the side.
  template <PlanarRange<S> R>
  static result<chain> try_make(R&& points, const S& front) {
    if (!is_finite(front)) return errc::not_finite;
    return try_make(std::forward<R>(points), static_cast<facing>(detail::sign(front)));
  }

  /// With an edge from the last point back to the first. It needs three points.
  template <PlanarRange<S> R>
  static result<chain> try_closed(R&& points, facing side = facing::both) {
    std::vector<V> loop = detail::to_vector(std::forward<R>(points));
    if (!loop.empty()) loop.push_back(V{loop.front()});
    auto out = try_make(loop, side);
    if (out && out->edge_count() < 3) return errc::too_few_vertices;
    return out;
  }

  template <PlanarRange<S> R = std::initializer_list<V>>
  static chain closed(R&& points, facing side = facing::both) {
    return try_closed(std::forward<R>(points), side).value();
  }

  static constexpr auto fields() {
    return detail::field_list(field{"points", &chain::points}, field{"front", &chain::front});
  }

  [[nodiscard]] std::span<const V> points() const { return edges_.points(); }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  /// From point i to the next; or `out_of_range`.
  [[nodiscard]] segment<S, d2> edge(std::size_t i) const { return edges_.edge(i); }
  [[nodiscard]] bool is_closed() const { return edges_.is_closed(); }

  [[nodiscard]] facing side() const { return side_; }
  /// `side()` as a number: 1 for left, -1 for right, 0 for both.
  [[nodiscard]] S front() const { return S(static_cast<int>(side_)); }

  /// For `translated`.
  result<chain> moved_by(const V& offset) const {
    const auto moved = detail::moved_points(points(), offset);
    if (!moved) return moved.error();
    return try_make(*moved, side_);
  }

  /// For `bounds`.
  [[nodiscard]] const aabb<S, d2>& box() const { return edges_.box(); }

  template <std::predicate<const detail::core<S, d2>&> Test>
  bool any_piece(const detail::probe<S, d2>& wanted, const Test& test) const {
    return edges_.tree().any_in(wanted.window, [&](std::uint32_t i) -> bool {
      wanted.name_part(i);
      if (side_ == facing::both || wanted.visitor == nullptr)
        return wanted.offer_facet(edge(i).core(), {static_cast<signed char>(side_)}, test);
      if (wanted.sunk) return offer_if_sunk(*this, i, wanted, test);
      return any_part_facing(*this, i, *wanted.visitor, wanted.frame, test);
    });
  }

  [[nodiscard]] const detail::outline<S>& outline() const { return edges_; }

 private:
  chain(detail::valid, std::vector<V> points, facing side)
      : edges_(std::move(points)), side_(side) {}

  detail::outline<S> edges_;
  facing side_;
};

template <PointRange R>
chain(R&&, facing = facing::both) -> chain<scalar_of<detail::item_of<R>>>;

}  // namespace graze
