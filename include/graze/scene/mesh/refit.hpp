// Fits a mesh's tree to vertices that have moved. The tree keeps its form.
#pragma once

#include <graze/scene/mesh/view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// `box` is the least round the vertices.
template <Scalar S, Dimension D>
void refit(mesh_geometry<S, D>& mesh, const aabb<S, D>& box) {
  using node = mesh_node<D::size>;
  const auto frame = mesh.tree.frame =
      rough_frame<D::size>::round(rough(box.min()), rough(box.max()));
  const auto fit_triangle = [&](node& above, std::size_t lane, const triangle_indices& corners) {
    for (std::size_t i = 0; i < 3; ++i) {
      mesh.copies[above.first_copy + above.notes[lane][i]] = mesh.vertices[corners[i]];
    }
    const auto &a = mesh.vertices[corners[0]], &b = mesh.vertices[corners[1]],
               &c = mesh.vertices[corners[2]];
    for (std::size_t k = 0; k < D::size; ++k) {
      above.ends[2 * k][lane] = frame.stored(k, rough(lesser(lesser(a[k], b[k]), c[k])))[0];
      above.ends[2 * k + 1][lane] = frame.stored(k, rough(greater(greater(a[k], b[k]), c[k])))[1];
    }
  };
  // A node comes before its children, and a vacant lane's box is empty.
  for (std::size_t i = mesh.tree.nodes.size(); i-- > 0;) {
    node& above = mesh.tree.nodes[i];
    for (std::size_t lane = 0; lane < mesh_lanes; ++lane) {
      const std::uint32_t child = above.children[lane];
      if (child < node::leaf) {
        const auto& ends = mesh.tree.nodes[child].ends;
        for (std::size_t k = 0; k < D::size; ++k) {
          above.ends[2 * k][lane] = std::ranges::min(ends[2 * k]);
          above.ends[2 * k + 1][lane] = std::ranges::max(ends[2 * k + 1]);
        }
      } else if (child != node::vacant) {
        fit_triangle(above, lane, mesh.triangles[child - node::leaf]);
      }
    }
  }
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
