// A core's own frame and vertices, in doubles or in `fine` numbers.
#pragma once

#include <graze/query/quick/reader.hpp>
#include <graze/shape/core.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail::quick {

/// Whether `placement` can read it.
template <Scalar S, Dimension D>
constexpr bool is_readable(const core<S, D>& shape) {
  return shape.kind <= layout::axis && shape.frame_count < 2 && shape.direction_count == 0 &&
         shape.twin == nullptr && shape.curves == nullptr;
}

template <class T, Scalar S, Dimension D>
class placement {
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;

 public:
  using point = column<T, N>;

  /// From the pair's origin to the frame's.
  point lead;
  /// The bounds on errors do not hold for a rotation of so small a norm.
  bool is_faint = false;

  placement(const reader<T, S>& read, const core<S, D>& shape, const V& origin)
      : lead(number::per_axis<N>(read, origin, shape.origin())),
        read_(read),
        shape_(&shape),
        turned_(shape.frame_count > 0 && !shape.frames[1].rotation().is_identity()) {
    if (turned_) is_faint = !set_rows(rows_, shape.frames[1].rotation());
  }

  [[nodiscard]] const core<S, D>& shape() const { return *shape_; }

  /// The stored point from which `local` counts.
  [[nodiscard]] V zero() const { return shape_->frame_count > 0 ? V{} : shape_->vertex(0); }

  /// Vertex i in the core's own frame.
  [[nodiscard]] point local(int i) const {
    if (shape_->kind == layout::axis) [[unlikely]] {
      return axis_end(i);
    }
    if (shape_->frame_count > 0) return number::per_axis<N>(read_, shape_->vertex(i));
    return i == 0 ? point{} : number::per_axis<N>(read_, shape_->vertex(0), shape_->vertex(i));
  }

  [[nodiscard]] T radius() const { return read_(shape_->radius) + read_(shape_->margin); }

  /// One of the frame's axes, in the world.
  [[nodiscard]] point axis(std::size_t k) const {
    point out{};
    out[k] = T{number::one{}};
    if (!turned_) return out;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) out[i] = rows_.rows[i][k];
    return out;
  }

  /// From the frame's axes to the world's.
  [[nodiscard]] point turned(const point& v) const { return turned_ ? product(rows_, v) : v; }
  [[nodiscard]] point turned_back(const point& v) const {
    return turned_ ? back_product(rows_, v) : v;
  }

 private:
  GRAZE_NOINLINE point axis_end(int i) const {
    const auto& [axis, sizes, unused] = shape_->held;
    return number::per_axis<N>(read_.unit, axis) *
           ((read_(sizes.x) + read_(sizes.y)) * T{i == 0 ? -0.5 : 0.5});
  }

  reader<T, S> read_;
  const core<S, D>* shape_;
  bool turned_;
  turn<T, N> rows_{};
};

}  // namespace GRAZE_PER_TARGET::detail::quick
