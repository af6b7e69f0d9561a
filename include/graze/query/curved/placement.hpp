// A list of vertices in one frame or none, read in floating point. Most shapes are such, and need
// little of what a `body` does.
#pragma once

#include <graze/query/curved/lifters.hpp>
#include <graze/query/curved/solid.hpp>

#include <array>
#include <concepts>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <Scalar S>
bool is_simply_placed(const core<S, d3>& shape) {
  return (shape.kind <= layout::box || shape.kind == layout::axis) && shape.frame_count < 2 &&
         shape.shift == nullptr && shape.source == nullptr;
}

/// For a core that `is_simply_placed`. It and the origin must outlive this.
template <Scalar S, class T>
class placement {
  using V = vec<S, d3>;
  static constexpr floating_lifter<S, T> lift{};
  static constexpr std::array<triple<T>, 3> unturned{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  static constexpr T unity = 1;

 public:
  /// False for a tiny rotation, whose square may underflow.
  bool is_tame = true;

  placement(const core<S, d3>& shape, const V& origin)
      : shape_(&shape),
        points_(shape.list != nullptr ? shape.list : shape.held.data()),
        origin_(&origin) {
    if (shape.frame_count > 0) enter(shape.frames[1]);
  }

  /// Vertex i, less the origin.
  [[nodiscard]] triple<T> position(int i) const { return placed(local(i)); }

  /// `visit(i, position)` for each vertex of a list. Each kind of frame has its own loop: where the
  /// kinds merge inside one, clang 19's SLP vectoriser uses a vector before it has built it.
  template <std::invocable<int, triple<T>> Visit>
  void for_each(const Visit& visit) const {
    if (shape_->frame_count == 0) {
      each_local(visit);
    } else if (is_turned_) {
      each_stored([&](int i, const triple<T>& p) { visit(i, times_rows(p) + lead_); });
    } else {
      each_stored([&](int i, const triple<T>& p) { visit(i, p + lead_); });
    }
  }

  [[nodiscard]] triple<T> edge(int i, int j) const {
    return turned(shape_->kind == layout::axis ? local(j) - local(i)
                                               : lift.offset(stored(i), stored(j)));
  }

  /// A box's first vertex, and its three edges from there.
  [[nodiscard]] std::array<triple<T>, 4> box() const {
    const triple<T> size = lift.offset(points_[0], points_[1]);
    return {placed(local(points_[0])), column(0) * size.x, column(1) * size.y, column(2) * size.z};
  }

  /// Axis k of the frame.
  [[nodiscard]] triple<T> column(std::size_t k) const {
    return {rows_[0][k], rows_[1][k], rows_[2][k]};
  }

  /// Not a `std::pair`, for which g++ on aarch64 prints a note about its ABI.
  struct list_summary {
    triple<T> mean{};
    /// Of each position's coordinates.
    T bound{};
  };

  [[nodiscard]] GRAZE_NOINLINE GRAZE_FLATTEN list_summary summary() const {
    triple<T> sum{};
    T size{};
    each_local([&](int, const triple<T>& p) {
      sum = sum + p;
      size = most(size, dot(p, p));
    });
    return {placed(sum * T{1.0 / shape_->vertex_count}), sqrt(size) + extent(lead_)};
  }

  /// Of a list, to within rounding.
  [[nodiscard]] GRAZE_FLATTEN int lowest(const triple<T>& n) const {
    const triple<T> way = turned_back(n);
    int best = 0;
    T level = number::largest_double;
    each_local([&](int i, const triple<T>& p) {
      const T own = dot(way, p);
      best = own < level ? i : best;
      level = least(level, own);
    });
    return best;
  }

  /// For a hull, from vertex `start` to the lowest. It gives -1 unless each neighbour of that is
  /// higher by more than `slack`.
  [[nodiscard]] GRAZE_FLATTEN int climb(const triple<T>& n, int start, const T& slack) const {
    const triple<T> way = turned_back(n);
    const hull_links& links = shape_->links;
    auto here = static_cast<std::size_t>(start);
    for (T level = dot(way, local(points_[here]));;) {
      std::size_t next = here;
      T lowest = number::largest_double;
      for (auto k = links.first_neighbour[here]; k < links.first_neighbour[here + 1]; ++k) {
        const T own = dot(way, local(points_[links.neighbours[k]]));
        next = own < lowest ? links.neighbours[k] : next;
        lowest = least(lowest, own);
      }
      if (!(lowest < level - slack)) return lowest > level + slack ? static_cast<int>(here) : -1;
      here = next;
      level = lowest;
    }
  }

 private:
  GRAZE_NOINLINE void enter(const pose<S, d3>& frame) {
    lead_ = lift.offset(*origin_, frame.position());
    is_turned_ = !frame.rotation().is_identity();
    if (!is_turned_) return;
    // As `turn_of`, but divided by the norm beforehand, which leaves half the operations.
    const auto [w, x, y, z] = lift_rotation(lift, frame.rotation());
    const triple<T> axis{x, y, z};
    const T norm = w * w + dot(axis, axis);
    if constexpr (std::same_as<T, coarse>) is_tame = norm > 0x1p-60;
    const auto [p, q, r] = axis * (shifted(unity, 1) / norm);
    rows_ = {
        {{unity - determinant(y, q, -z, r), determinant(x, q, w, r), determinant(x, r, -w, q)},
         {determinant(x, q, -w, r), unity - determinant(x, p, -z, r), determinant(y, r, w, p)},
         {determinant(x, r, w, q), determinant(y, r, -w, p), unity - determinant(x, p, -y, q)}}};
  }

  /// From the world's axes to the frame's.
  [[nodiscard]] triple<T> turned_back(const triple<T>& v) const {
    return is_turned_ ? triple<T>{dot(column(0), v), dot(column(1), v), dot(column(2), v)} : v;
  }

  template <std::invocable<int, triple<T>> Visit>
  void each_local(const Visit& visit) const {
    if (shape_->frame_count > 0) return each_stored(visit);
    const int count = shape_->vertex_count;
    for (int i = 0; i < count; ++i) visit(i, lift.offset(*origin_, points_[i]));
  }

  template <std::invocable<int, triple<T>> Visit>
  void each_stored(const Visit& visit) const {
    const int count = shape_->vertex_count;
    for (int i = 0; i < count; ++i) visit(i, lift(points_[i]));
  }

  [[nodiscard]] V stored(int i) const {
    if (shape_->kind != layout::box) return points_[i];
    return {points_[i & 1].x, points_[i >> 1 & 1].y, points_[i >> 2].z};
  }

  [[nodiscard]] triple<T> placed(const triple<T>& p) const {
    return shape_->frame_count == 0 ? p : turned(p) + lead_;
  }

  [[nodiscard]] triple<T> local(int i) const {
    return shape_->kind == layout::axis ? end_of_axis(i) : local(stored(i));
  }
  /// Such a core always has a frame.
  [[nodiscard]] GRAZE_NOINLINE triple<T> end_of_axis(int i) const {
    return lift(points_[0]) * ((lift(points_[1].x) + lift(points_[1].y)) * T{i - 0.5});
  }
  [[nodiscard]] triple<T> local(const V& p) const {
    return shape_->frame_count == 0 ? lift.offset(*origin_, p) : lift(p);
  }

  [[nodiscard]] triple<T> turned(const triple<T>& v) const {
    return is_turned_ ? times_rows(v) : v;
  }
  [[nodiscard]] triple<T> times_rows(const triple<T>& v) const {
    return {dot(rows_[0], v), dot(rows_[1], v), dot(rows_[2], v)};
  }

  const core<S, d3>* shape_;
  const V* points_;
  const V* origin_;
  bool is_turned_ = false;
  triple<T> lead_{};
  std::array<triple<T>, 3> rows_ = unturned;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
