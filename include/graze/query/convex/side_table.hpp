// The clipper's filter, for two patches of up to four corners.
//
// Which corners an overlap has follows from the side of each edge that each vertex of the other
// patch is on. Where the filter is sure of all those sides, no sweep is needed.
#pragma once

#include <graze/query/convex/projection.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

struct side_table {
  /// Bit i stands for `a`'s vertex i within `b`, 4 + j for `b`'s within `a`, and 8 + 4i + j for
  /// edge i of `a` across edge j of `b`.
  unsigned corners = 0;
  /// One patch can move this far across the normal before a side changes. Unless it is positive,
  /// some side is in doubt.
  double room = 0;
};

/// Whether a table can hold their overlap.
template <Scalar S, Dimension D>
bool has_side_table(const prepared_pair<S, D>& g, const clip_view& view) {
  const patch &a = *view.patches[0], &b = *view.patches[1];
  if (a.kind != patch::form::listed || b.kind != patch::form::listed || view.is_side_by_side)
    return false;
  if (D::size == 2) return view.has_breadth[0] || view.has_breadth[1];
  // A face must not be seen edge-on, and a vertex needs a face.
  return view.has_breadth[0] == (a.count > 2) && view.has_breadth[1] == (b.count > 2) &&
         a.count + b.count > 3 && g.is_tabulated(0) && g.is_tabulated(1);
}

template <Scalar S>
GRAZE_FLATTEN side_table side_table_of(const prepared_pair<S, d2>& g, const clip_view& view) {
  auto ahead = perpendicular(g.normal());
  seen_plane<2> seen{g, ahead, ahead};
  const auto at = [&](int side, std::size_t i) {
    const int vertex = view.patches[side == 0 ? 0 : 1]->corners[i];
    return dot(seen.heading, g.position(side, vertex).a.mid).value;
  };
  std::array a{at(0, 0), at(0, 1)}, b{at(1, 0), at(1, 1)};
  double least = number::largest_double;
  const auto is_behind = [&](std::size_t i, std::size_t j) {
    const double lead = b[j] - a[i];
    least = least < number::absolute(lead) ? least : number::absolute(lead);
    return static_cast<unsigned>(std::bit_cast<std::uint64_t>(lead) >> 63);
  };
  const unsigned p = is_behind(0, 0), q = is_behind(0, 1), r = is_behind(1, 0), s = is_behind(1, 1);
  const auto all_of = [&](std::size_t side) { return (1U << view.patches[side]->count) - 1; };
  return {(((p ^ q) | (r ^ s) << 1) & all_of(0)) | (((p ^ r) | (q ^ s) << 1) & all_of(1)) << 4,
          least - seen.lead_error};
}

/// A patch's corners as `seen_plane` sees them, some lanes at a time. The last fills them up.
class seen_outline {
  using lanes = number::double_lanes;
  static constexpr std::size_t rows = 4 / lanes::width;

 public:
  /// The sides of an outline's edges that another's vertices are on.
  struct sides {
    /// A bit at `EdgeStep` times the edge's number plus `VertexStep` times the vertex's.
    unsigned signs = 0;
    /// A bit for each vertex that is on one side of all edges.
    unsigned within = 0;
    double least_area = 0;
  };

  unsigned count;

  template <class Pair>
  // NOLINTNEXTLINE(*-member-init)
  seen_outline(const Pair& g, const seen_plane<3>& seen, int side, const patch& own)
      : count(static_cast<unsigned>(own.count)) {
    GRAZE_UNROLL
    for (std::size_t row = 0; row < rows; ++row) {
      const auto part = [&](std::size_t k) {
        return lanes::gather(row * lanes::width, [&](std::size_t i) {
          return g.table(side)[static_cast<std::size_t>(own.corners[i])][k].value;
        });
      };
      lanes::values x = part(0), y = part(1), z = part(2);
      if (side == 1)
        x += g.lead().mid.x.value, y += g.lead().mid.y.value, z += g.lead().mid.z.value;
      const auto along = [&](const rough_vector<3>& v) {
        return x * v.x.value + y * v.y.value + z * v.z.value;
      };
      x_[row] = along(seen.heading), y_[row] = along(seen.sideways);
    }
  }

  /// Its edges run from each corner to the next, so a triangle's last is number 3.
  template <unsigned EdgeStep, unsigned VertexStep>
  [[nodiscard]] sides sides_of(const seen_outline& other) const {
    std::array<lanes::bits, rows> signs{};
    lanes::values least = lanes::values{} + number::largest_double;
    const unsigned edges = edge_bits();
    unsigned all = 0;
    GRAZE_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      if ((edges >> i & 1) == 0) continue;
      all |= 1U << i * EdgeStep;
      const seen_vertex from = vertex(i), to = vertex((i + 1) % 4);
      GRAZE_UNROLL
      for (std::size_t row = 0; row < rows; ++row) {
        const auto area = seen_plane<3>::area(from, to, other.x_[row], other.y_[row]);
        signs[row] |= std::bit_cast<lanes::bits>(area) >> 63 << i * EdgeStep;
        least = lanes::lesser(least, lanes::absolute(area));
      }
    }
    sides out{.least_area = lanes::least_of(least)};
    GRAZE_UNROLL
    for (unsigned j = 0; j < 4; ++j) {
      const auto own = static_cast<unsigned>(at(signs, j));
      out.signs |= own << j * VertexStep;
      // None or all.
      out.within |= static_cast<unsigned>(own - 1 >= all - 1) << j;
    }
    out.within &= count > 2 ? (1U << other.count) - 1 : 0;
    return out;
  }

 private:
  [[nodiscard]] unsigned edge_bits() const {
    return count == 4 ? 15U : count == 3 ? 11U : count - 1;
  }

  template <class Lanes>
  static auto at(const std::array<Lanes, rows>& all, std::size_t i) {
    return lanes::lane(all[i / lanes::width], i % lanes::width);
  }

  [[nodiscard]] seen_vertex vertex(std::size_t i) const { return {{}, at(x_, i), at(y_, i)}; }

  std::array<lanes::values, rows> x_, y_;
};

template <Scalar S>
GRAZE_WHOLE side_table side_table_of(const prepared_pair<S, d3>& g, const clip_view& view) {
  auto aside = cross(g.skew(false), g.normal());
  seen_plane<3> seen{g, cross(g.normal(), aside), aside};
  seen_outline a{g, seen, 0, *view.patches[0]}, b{g, seen, 1, *view.patches[1]};
  // An area is an edge's length times a distance, and no view enlarges either.
  const double longest = g.step({}).size;
  const auto room = [&](double area) {
    return (area - seen.area_error) * (1 / (longest * seen.most_scale * number::bound_slack));
  };
  auto of_b = a.sides_of<4, 1>(b);
  if (of_b.within + 1 == 1U << b.count) return {of_b.within << 4, room(of_b.least_area)};
  auto of_a = b.sides_of<1, 4>(a);
  if (of_a.within + 1 == 1U << a.count) return {of_a.within, room(of_a.least_area)};
  // Two edges cross if the ends of each are on both sides of the other.
  const unsigned after_b = (of_b.signs >> 1 & 0x7777U) | (of_b.signs << 3 & 0x8888U);
  const unsigned after_a = of_a.signs >> 4 | (of_a.signs << 12 & 0xF000U);
  return {of_a.within | of_b.within << 4 | ((of_a.signs ^ after_a) & (of_b.signs ^ after_b)) << 8,
          room(of_a.least_area < of_b.least_area ? of_a.least_area : of_b.least_area)};
}

/// The corner that a table's bit stands for.
template <std::size_t N>
constexpr clipped_corner corner_numbered(const clip_view& view, unsigned bit) {
  const unsigned i = bit / 4, j = bit % 4;
  if (N == 2 || i < 2) {
    const int side = static_cast<int>(i), vertex = view.patches[i]->corners[j];
    return {{corner::form::on_facet, {side, vertex, vertex}, view.patches[1 - i]->plane},
            true,
            {side, static_cast<int>(j)}};
  }
  const patch &a = *view.patches[0], &b = *view.patches[1];
  const int end = b.corners[(j + 1) % 4];
  return {{corner::form::crossing,
           {0, a.corners[i - 2], a.corners[(i - 1) % 4]},
           {b.corners[j], end, end}},
          true,
          {2, std::min(static_cast<int>(i) - 2, a.count - 1),
           std::min(static_cast<int>(j), b.count - 1)}};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
