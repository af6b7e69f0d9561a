// Every convex shape in one form, so that an algorithm is compiled once per scalar and dimension.
//
// A shape is the hull of some vertices, plus any sum of some directions, plus a ball, placed by
// up to two frames. A cylinder or cone is a segment with discs across it, and brings its own
// queries. A core may point into the shape that it came from.
#pragma once

#include <graze/linear/anchor.hpp>
#include <graze/shape/plane_equation.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace GRAZE_PER_TARGET::detail {

/// How a core's vertices are stored and linked.
enum class layout : unsigned char {
  cloud,       ///< A list in any order.
  loop,        ///< A list that runs round a convex polygon.
  hull,        ///< A list with faces and neighbours.
  box,         ///< Bit k of a vertex's number picks coordinate k from `held[0]` or `held[1]`.
  prism,       ///< Vertex 2i is footprint point i at height `held[0].y`, 2i + 1 at `held[1].y`.
  axis,        ///< ∓`held[0]` times half the sum of `held[1].x` and `held[1].y`.
  anchor,      ///< An anchor's three terms, in `held`.
  stretched,   ///< The points in `held`, each times `*scale` axis by axis.
  plane,       ///< One equation.
  half_space,  ///< One equation.
  frustum,     ///< Several equations, with the corners and open creases where they meet.
};

/// All the triangles of a hull that lie in one plane.
struct hull_facet {
  /// Where its corners are in `hull_links::corners`: counter-clockwise as seen from outside.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  /// The first of its triangles.
  std::uint32_t face = 0;
  /// Of unit length and within `facet_normal_error` of the truth, or zero if that is not known.
  std::array<float, 3> normal{};
};

inline constexpr double facet_normal_error = 0x1p-20;

struct hull_links {
  std::span<const std::array<std::uint32_t, 3>> faces;
  std::span<const std::uint32_t> first_neighbour;
  std::span<const std::uint32_t> neighbours;
  std::span<const hull_facet> facets;
  const std::uint32_t* corners = nullptr;
};

/// Reads points that the caller keeps in a type of its own.
template <Scalar S, Dimension D>
struct point_source {
  const void* data;
  vec<S, D> (*read)(const void* data, std::size_t index);
};

/// The least and the greatest corner for `at(0)` and on, of which there is at least one.
template <Scalar S, Dimension D, std::invocable<std::size_t> At>
constexpr std::array<vec<S, D>, 2> box_round(std::size_t count, const At& at) {
  std::array<vec<S, D>, 2> out{at(0), at(0)};
  for (std::size_t i = 1; i < count; ++i) {
    const vec<S, D> p = at(i);
    out = {make_vec<D>([&](std::size_t k) { return lesser(out[0][k], p[k]); }),
           make_vec<D>([&](std::size_t k) { return greater(out[1][k], p[k]); })};
  }
  return out;
}

template <Scalar S, Dimension D>
class curved_queries;

template <Scalar S, Dimension D>
struct core {
  using scalar = S;
  using dimension = D;
  using V = vec<S, D>;

  layout kind = layout::cloud;
  int vertex_count = 1;
  /// A ray's one direction is `held[1]` less `held[2]`.
  int direction_count = 0;
  std::array<V, 3> held{};
  /// The ball's radius is their sum, which need not be representable.
  S radius{};
  S margin{};

  /// Inner first. Unless `frame_count` is 2, only the outer one counts.
  std::array<pose<S, D>, 2> frames{};
  int frame_count = 0;

  /// Known to have an interior. If false, it may still have one.
  bool solid = false;
  /// `held[0]` and `held[1]` are the corners of the least box round the stored vertices.
  bool boxed = false;
  /// 1 if a 2D loop or a footprint runs counter-clockwise, -1 if clockwise, 0 if it is flat.
  int winding = 0;
  /// The list belongs to the caller, so a translation adds a frame and leaves the points alone.
  bool borrowed = false;

  const V* list = nullptr;
  /// In place of `list`.
  const point_source<S, D>* source = nullptr;
  const vec<S, d2>* footprint = nullptr;
  hull_links links{};
  std::span<const plane_equation<S, D>> planes{};
  std::span<const plane_choice> corners{};
  std::span<const plane_choice> creases{};

  /// Added, and rounded, as stored places are read: a translation that allocates nothing.
  const V* shift = nullptr;
  /// The shift rounds, which may dent the shape, so its links and order cannot be trusted.
  bool dented = false;
  /// A translated copy. The shape is then the hull of both, with the copy's vertices last.
  const core* twin = nullptr;
  /// For `stretched`, which always has a frame.
  const V* scale = nullptr;

  /// Set for a cylinder or cone, whose discs' radius is `held[2].x + held[2].y`.
  const curved_queries<S, D>* curves = nullptr;
  /// A cone, with its apex at vertex 1.
  bool pointed = false;

  constexpr core() = default;
  /// g++ clears an aggregate of this size with an instruction that is slow to start.
  constexpr core(layout form, int count, const V& first = {}, const V& second = {},
                 const V& third = {})
      : kind(form), vertex_count(count), held{first, second, third} {}

  [[nodiscard]] constexpr bool rounded() const { return sign(radius) > 0 || sign(margin) > 0; }
  [[nodiscard]] constexpr bool from_planes() const { return kind >= layout::plane; }
  /// A frustum can have two corners too, but follows the tie rules of its kind.
  [[nodiscard]] constexpr bool is_rod() const { return vertex_count == 2 && !from_planes(); }
  [[nodiscard]] constexpr bool has_lines() const {
    return from_planes() && kind != layout::frustum;
  }
  /// Whether `vertex` applies.
  [[nodiscard]] constexpr bool stores_vertices() const { return kind < layout::axis; }

  [[nodiscard]] constexpr V vertex(int i) const {
    const auto at = static_cast<std::size_t>(i);
    if (kind == layout::box) {
      return shifted(make_vec<D>([&](std::size_t k) { return held[(at >> k) & 1][k]; }));
    }
    if constexpr (D::size == 3) {
      if (kind == layout::prism) {
        return shifted({footprint[at / 2].x, held[at % 2].y, footprint[at / 2].y});
      }
    }
    if (source != nullptr) [[unlikely]] {
      return shifted(source->read(source->data, at));
    }
    return shifted(list != nullptr ? list[at] : held[at]);
  }

  /// The corners of the least box round the stored vertices.
  [[nodiscard]] constexpr std::array<V, 2> vertex_box() const {
    if (boxed || kind == layout::box) return {shifted(held[0]), shifted(held[1])};
    return box_round<S, D>(static_cast<std::size_t>(vertex_count),
                           [&](std::size_t i) { return vertex(static_cast<int>(i)); });
  }

  [[nodiscard]] constexpr plane_equation<S, D> equation(std::size_t i) const {
    return {planes[i].normal, shifted(planes[i].origin), planes[i].offset};
  }

  /// A stored point near the shape, from which offsets are small.
  [[nodiscard]] constexpr V origin() const {
    if (frame_count > 0) return frames[1].position();
    return from_planes() ? equation(0).origin : vertex(0);
  }

  /// The frame in which anchors on the shape are held.
  [[nodiscard]] constexpr pose<S, D> own_frame() const {
    return frame_count > 0 ? frames[1] : pose<S, D>{origin()};
  }

  constexpr void place_in(const pose<S, D>& frame) {
    if (frame_count++ > 0) frames[0] = frames[1];
    frames[1] = frame;
  }

 private:
  [[nodiscard]] constexpr V shifted(const V& p) const { return shift == nullptr ? p : moved(p); }
  [[nodiscard]] GRAZE_NOINLINE constexpr V moved(const V& p) const {
    return moved_point(p, *shift).value();
  }
};

template <class T>
using core_for = core<scalar_of<T>, dimension_of<T>>;

template <Shape T>
constexpr core_for<T> core_of(const T& shape) {
  return shape.core();
}

/// An anchor lives a layer below, and knows nothing of cores.
template <Scalar S, Dimension D>
constexpr core<S, D> core_of(const anchor<S, D>& p) {
  core<S, D> out{layout::anchor, 1, p.local(), p.remainder(), p.beyond()};
  out.place_in(p.frame());
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail
