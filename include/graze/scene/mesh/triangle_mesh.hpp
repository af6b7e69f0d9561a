#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/scene/bounds.hpp>
#include <graze/scene/copy_on_write.hpp>
#include <graze/scene/mesh/closed.hpp>
#include <graze/scene/mesh/interior.hpp>
#include <graze/scene/mesh/refit.hpp>
#include <graze/shape/translated.hpp>
#include <graze/shape/triangle.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

template <class T>
concept Index = std::integral<T> && !std::same_as<T, bool>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Numbers of vertices: a flat range of integers, or a range of ranges of three.
template <class R>
concept IndexRange =
    detail::Index<detail::item_of<R>> || detail::Index<detail::item_of<detail::item_of<R>>>;

/// 3/100, rounded once.
template <Scalar S>
constexpr S default_mesh_margin() {
  return detail::measure<S>([](auto lift) {
    const auto one = lift.unit(S{1});
    return number::quotient(scaled<1>(one) + one, scaled<6>(one) + scaled<5>(one) + scaled<2>(one));
  });
}

/// How a mesh gets its `model_box`. Neither field changes a query on its triangles.
template <Scalar S, Dimension D>
struct mesh_options {
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = mesh_options<T, D>;
  static constexpr const char* name = "mesh_options";

  /// Added to each full extent, half on each side.
  S margin = default_mesh_margin<S>();
  /// Taken in place of the least box round the vertices.
  std::optional<aabb<S, D>> box{};

  /// The errors are `not_finite` and `negative_size`.
  static result<mesh_options> try_make(const S& margin, const std::optional<aabb<S, D>>& box) {
    if (!is_finite(margin)) return errc::not_finite;
    if (detail::sign(margin) < 0) return errc::negative_size;
    return mesh_options{margin, box};
  }

  static constexpr auto fields() {
    return detail::field_list(field{"margin", &mesh_options::margin},
                              field{"box", &mesh_options::box});
  }
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <IndexRange R>
result<std::vector<triangle_indices>> read_triangles(R&& indices, std::size_t vertex_count) {
  std::vector<triangle_indices> out;
  std::size_t corner = 0;
  const auto add = [&](const auto& numbers) {
    for (const auto index : numbers) {
      if (std::cmp_less(+index, 0) || std::cmp_greater_equal(+index, vertex_count)) return false;
      if (corner % 3 == 0) out.emplace_back();
      out.back()[corner++ % 3] = static_cast<std::uint32_t>(index);
    }
    return true;
  };
  if constexpr (Index<item_of<R>>) {
    if (!add(to_vector(indices))) return errc::bad_index;
  } else {
    for (auto&& face : indices) {
      const std::size_t expected = corner + 3;
      if (!add(face)) return errc::bad_index;
      if (corner != expected) return errc::partial_triangle;
    }
  }
  if (corner % 3 != 0) return errc::partial_triangle;
  if (out.empty()) return errc::no_triangles;
  out.shrink_to_fit();
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Triangles with a tree over them. In 3D it is a two-sided surface, unless it is made a
/// `solid_mesh`; in 2D it is the area that they cover. Degenerate triangles are ordinary.
///
/// Copies share their storage until one is edited, so they are cheap, and safe from any thread.
template <Scalar S, Dimension D>
class triangle_mesh {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = triangle_mesh<T, D>;
  static constexpr const char* name = "triangle_mesh";
  static constexpr bool has_fixed_pieces = D::size == 3;

  template <PointRange Points, IndexRange Indices>
    requires std::same_as<detail::item_of<Points>, V>
  triangle_mesh(Points&& vertices, Indices&& indices, const mesh_options<S, D>& options = {})
      : triangle_mesh(try_make(vertices, indices, options).value()) {}

  /// Errors: `bad_index`, `partial_triangle`, `no_triangles`, `not_finite`, `negative_size` for the
  /// margin, and `out_of_range` past 2^30 triangles or 2^32 - 1 vertices.
  template <PointRange Points, IndexRange Indices>
    requires std::same_as<detail::item_of<Points>, V>
  static result<triangle_mesh> try_make(Points&& vertices, Indices&& indices,
                                        const mesh_options<S, D>& options = {}) {
    std::vector<V> points = detail::to_vector(vertices);
    auto faces = detail::read_triangles(indices, points.size());
    if (!faces) return faces.error();
    return assemble(std::move(points), *std::move(faces), options);
  }

  static constexpr auto fields() {
    return detail::field_list(field{"vertices", &triangle_mesh::vertices},
                              field{"triangles", &triangle_mesh::triangles},
                              field{"options", &triangle_mesh::options});
  }

  /// For `translated`, which builds a new tree. An instance moves in constant time.
  result<triangle_mesh> moved_by(const V& offset) const {
    std::vector<V> points;
    for (const V& p : vertices()) {
      const auto moved = detail::moved_point(p, offset);
      if (!moved) return moved.error();
      points.push_back(*moved);
    }
    mesh_options<S, D> own = options();
    if (own.box) {
      const auto moved = try_translated(*own.box, offset);
      if (!moved) return moved.error();
      own.box = *moved;
    }
    return assemble(std::move(points), {triangles().begin(), triangles().end()}, own);
  }

  /// Moves every vertex and refits the tree, in linear time. Copies and instances stay as they
  /// were. It returns the new `vertex_box`. Errors, which change nothing: `wrong_count`,
  /// `not_finite`.
  template <PointRange Points>
    requires std::same_as<detail::item_of<Points>, V>
  result<aabb<S, D>> try_set_vertices(Points&& moved) {
    std::vector<V> points;
    points.reserve(vertices().size());
    for (auto&& p : moved) points.push_back(p);
    if (points.size() != vertices().size()) return errc::wrong_count;
    if (!std::ranges::all_of(points, [](const V& p) { return is_finite(p); })) {
      return errc::not_finite;
    }
    const auto [low, high] =
        detail::box_round<S, D>(points.size(), [&](std::size_t i) { return points[i]; });
    const auto tight = aabb<S, D>::from_min_max(low, high);
    data& own = data_.edit();
    if constexpr (D::size == 3) {
      if (!own.unpaired) own.unpaired = detail::unpaired_edges(triangles(), points.size());
      own.closed = detail::is_closed_surface<S, D>(points, *own.unpaired);
    }
    own.geometry.vertices = std::move(points);
    own.vertex_box = tight;
    own.model_box = padded(own.options.box.value_or(tight), own.options.margin);
    detail::refit(own.geometry, tight);
    return tight;
  }
  template <PointRange Points>
    requires std::same_as<detail::item_of<Points>, V>
  void set_vertices(Points&& moved) {
    static_cast<void>(try_set_vertices(moved).value());
  }

  [[nodiscard]] std::span<const V> vertices() const { return data_->geometry.vertices; }
  [[nodiscard]] std::span<const triangle_indices> triangles() const {
    return data_->geometry.triangles;
  }
  [[nodiscard]] const mesh_options<S, D>& options() const { return data_->options; }

  result<triangle<S, D>> try_triangle_at(std::size_t index) const {
    if (index >= triangles().size()) return errc::bad_index;
    const auto [a, b, c] = surface().corners(static_cast<std::uint32_t>(index));
    return triangle<S, D>{a, b, c};
  }
  [[nodiscard]] triangle<S, D> triangle_at(std::size_t index) const {
    return try_triangle_at(index).value();
  }

  /// Whether every edge borders an even number of triangles. Vertices in one place count as one.
  [[nodiscard]] bool is_closed() const
    requires(D::size == 3)
  {
    return data_->closed;
  }

  /// The least box round the vertices.
  [[nodiscard]] const aabb<S, D>& vertex_box() const { return data_->vertex_box; }
  /// That box or the caller's, with the margin.
  [[nodiscard]] const aabb<S, D>& model_box() const { return data_->model_box; }
  /// What `bounds` gives: the model box, grown if need be to hold every vertex.
  [[nodiscard]] aabb<S, D> box() const { return merge(model_box(), vertex_box()); }

  [[nodiscard]] detail::mesh_view<S, D> surface() const { return {&data_->geometry}; }

  template <std::predicate<const detail::core<S, D>&> Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    return detail::any_piece_of(surface(), wanted, test);
  }

  /// For a shape that penetrates no triangle: whether it reaches the interior along their seams.
  [[nodiscard]] bool is_entered_by(const detail::core<S, D>& shape) const
    requires(D::size == 2)
  {
    return detail::mesh_interior<S>{surface(), shape}.is_entered();
  }

 private:
  struct data {
    detail::mesh_geometry<S, D> geometry;
    mesh_options<S, D> options;
    aabb<S, D> vertex_box;
    aabb<S, D> model_box;
    bool closed = false;
    /// Kept from the first edit on, since they do not depend on where the vertices are.
    std::optional<detail::edge_list> unpaired{};
  };

  explicit triangle_mesh(data made) : data_(std::move(made)) {}

  /// Not inline, so that `graze::compiled` can hold it.
  static result<triangle_mesh> assemble(std::vector<V> points, std::vector<triangle_indices> faces,
                                        const mesh_options<S, D>& options);

  detail::copy_on_write<data> data_;
};

template <Scalar S, Dimension D>
result<triangle_mesh<S, D>> triangle_mesh<S, D>::assemble(std::vector<V> points,
                                                          std::vector<triangle_indices> faces,
                                                          const mesh_options<S, D>& options) {
  if (faces.size() > detail::mesh_hierarchy<D::size>::most_triangles ||
      points.size() > std::numeric_limits<std::uint32_t>::max()) {
    return errc::out_of_range;
  }
  const auto tight = try_bounds_of(points);
  if (!tight) return tight.error();
  const auto box = try_padded(options.box.value_or(*tight), options.margin);
  if (!box) return box.error();

  points.shrink_to_fit();
  std::vector<detail::rough_vec<D::size>> places;
  places.reserve(points.size());
  for (const V& p : points) places.push_back(detail::rough(p));
  auto [tree, originals] = detail::hierarchy_builder<D::size>::build(places, faces);
  std::vector<V> copies;
  copies.reserve(originals.size());
  for (const std::uint32_t i : originals) copies.push_back(points[i]);
  const bool closed =
      D::size == 3 && detail::is_closed_surface<S, D>(
                          points, detail::unpaired_edges<std::uint32_t>(faces, points.size()));
  return triangle_mesh{
      data{{std::move(points), std::move(faces), std::move(tree), std::move(copies)},
           options,
           *tight,
           *box,
           closed}};
}

template <PointRange Points, IndexRange Indices, class... Options>
triangle_mesh(Points&&, Indices&&, const Options&...)
    -> triangle_mesh<detail::scalar_in<Points>, dimension_of<detail::item_of<Points>>>;

}  // namespace graze
