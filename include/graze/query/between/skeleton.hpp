// The vertices, edges and faces of a convex piece, by their vertex numbers.
#pragma once

#include <graze/query/convex/small_vector.hpp>
#include <graze/shape/core.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace GRAZE_PER_TARGET::detail::kinetic {

/// A piece with no more vertices than this needs no heap.
inline constexpr std::size_t few_vertices = 32;

/// A vertex, an edge, a triangle, or a parallelogram whose last corner is opposite its first.
struct element {
  std::array<std::uint32_t, 4> ids{};
  std::uint8_t count = 1;
  /// It stands for its whole line or plane.
  bool is_endless = false;

  [[nodiscard]] std::size_t dimension() const { return count < 3 ? count - 1U : 2; }
  [[nodiscard]] bool has(std::size_t id) const {
    bool found = false;
    for (std::size_t i = 0; i < count; ++i) found = found || ids[i] == id;
    return found;
  }
};

template <Scalar S, Dimension D>
std::size_t vertex_count_of(const core<S, D>& piece) {
  if (piece.has_lines()) return piece.kind == layout::plane ? D::size : D::size + 1;
  return static_cast<std::size_t>(piece.vertex_count);
}

/// Elements of fewer than N dimensions that lie in the piece and cover its boundary. The boundary
/// of each is among them too. A plane has just one, and a half-space also a vertex inside it.
template <std::size_t N>
class skeleton {
 public:
  template <Scalar S, Dimension D>
  explicit skeleton(const core<S, D>& piece) : vertex_count_(vertex_count_of(piece)) {
    if (piece.has_lines()) {
      all_.push({{0, 1, N - 1}, N, true});
      starts_[N] = 1;
      return;
    }
    const auto n = static_cast<std::uint32_t>(piece.vertex_count);
    for (std::uint32_t i = 0; i < n; ++i) add(i);
    for (std::size_t dimension = 1; dimension < N; ++dimension) {
      starts_[dimension] = all_.size();
      const bool faces = dimension == 2;
      if (piece.kind == layout::box) {
        add_box(faces);
      } else if (piece.kind == layout::prism) {
        add_prism(n / 2, faces);
      } else if (piece.kind == layout::loop && !piece.dented) {
        add_loop(n, 0, 1, faces);
      } else if (piece.kind == layout::hull && !piece.dented && !piece.links.faces.empty()) {
        add_hull(piece.links, faces);
      } else {
        add_cloud(n, faces);
      }
    }
    starts_[N] = all_.size();
  }

  [[nodiscard]] std::span<const element> of(std::size_t dimension) const {
    return {all_.begin() + starts_[dimension], all_.begin() + starts_[dimension + 1]};
  }
  [[nodiscard]] std::size_t vertex_count() const { return vertex_count_; }
  [[nodiscard]] bool is_endless() const { return all_[0].is_endless; }

 private:
  template <class... Ids>
  void add(Ids... ids) {
    all_.push({{ids...}, sizeof...(Ids)});
  }

  void add_box(bool faces) {
    for (std::uint32_t i = 0; i < 1U << N; ++i) {
      for (std::uint32_t k = 0; k < N; ++k) {
        const std::uint32_t u = 1U << k, v = 1U << (k + 1) % N;
        if (!faces && (i & u) == 0) add(i, i | u);
        if (faces && (i & (u | v)) == 0) add(i, i | u, i | v, i | u | v);
      }
    }
  }

  /// In 3D it is a fan of triangles.
  void add_loop(std::uint32_t n, std::uint32_t first, std::uint32_t step, bool faces) {
    for (std::uint32_t i = 1; i < n; ++i) {
      const std::uint32_t at = first + i * step;
      if (!faces) add(at - step, at);
      if (i > 1 && faces) add(first, at - step, at);
      if (i > 1 && !faces && (N == 3 || i + 1 == n)) add(first, at);
    }
  }

  void add_prism(std::uint32_t n, bool faces) {
    add_loop(n, 0, 2, faces);
    add_loop(n, 1, 2, faces);
    for (std::uint32_t i = 0; i < n; ++i) {
      const std::uint32_t next = 2 * ((i + 1) % n);
      faces ? add(2 * i, 2 * i + 1, next, next + 1) : add(2 * i, 2 * i + 1);
    }
  }

  void add_hull(const hull_links& links, bool faces) {
    for (const auto& face : links.faces) {
      if (faces) add(face[0], face[1], face[2]);
      for (std::size_t k = 0; k < 3 && !faces; ++k) {
        if (face[k] < face[(k + 1) % 3]) add(face[k], face[(k + 1) % 3]);
      }
    }
  }

  void add_cloud(std::uint32_t n, bool faces) {
    for (std::uint32_t i = 0; i < n; ++i) {
      for (std::uint32_t j = i + 1; j < n; ++j) {
        if (!faces) add(i, j);
        for (std::uint32_t k = j + 1; faces && k < n; ++k) add(i, j, k);
      }
    }
  }

  std::size_t vertex_count_;
  small_vector<element, (N == 2 ? 2 : 6) * few_vertices> all_;
  std::array<std::size_t, N + 1> starts_{};
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic
