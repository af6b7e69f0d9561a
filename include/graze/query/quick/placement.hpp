// A core's own frame and vertices, in doubles or in `fine` numbers.
#pragma once

#include <graze/scalar/quick.hpp>
#include <graze/shape/core.hpp>

#include <cstddef>

namespace graze::detail::quick {

using number::coarse;
using number::column;
using number::fine;

/// Bounds the error of a placed point or edge, or of a difference of two, as a share of the pair's
/// span. A matrix entry is off by 25 roundings at most, and so a point by 56 of its terms' size.
inline constexpr double rough_error = 0x1p-46;

/// The same in `fine` numbers. It is 2^-97 of their unit, which may be twice the span; that counts
/// three times over in a witness.
inline constexpr double fine_error = 0x1p-94;

/// Brings stored values into T.
template <class T, Scalar S>
struct reader;

template <Scalar S>
struct reader<coarse, S> {
  coarse operator()(const S& x) const { return quick_form<S>::rough(x); }
  coarse operator()(const S& from, const S& to) const { return quick_form<S>::rough(from, to); }
  static coarse unit(const S& x) { return quick_form<S>::rough(x); }
};

template <Scalar S>
struct reader<fine, S> {
  /// Lengths count in units of 2^power.
  int power;

  fine operator()(const S& x) const { return quick_form<S>::finely(x, power); }
  fine operator()(const S& from, const S& to) const { return (*this)(to) - (*this)(from); }
  static fine unit(const S& x) { return quick_form<S>::finely(x, 0); }
};

// Doubles are turned in line, and the far longer code for `fine` numbers is there once.
template <std::size_t N>
column<coarse, N> product(const turn<coarse, N>& m, const column<coarse, N>& v) {
  return m * v;
}
template <std::size_t N>
GRAZE_WHOLE column<fine, N> product(const turn<fine, N>& m, const column<fine, N>& v) {
  return m * v;
}
template <std::size_t N>
column<coarse, N> back_product(const turn<coarse, N>& m, const column<coarse, N>& v) {
  return m.back(v);
}
template <std::size_t N>
GRAZE_WHOLE column<fine, N> back_product(const turn<fine, N>& m, const column<fine, N>& v) {
  return m.back(v);
}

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
    if (turned_) set_rows(shape.frames[1].rotation());
  }

  [[nodiscard]] const core<S, D>& shape() const { return *shape_; }
  [[nodiscard]] bool is_turned() const { return turned_; }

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

  GRAZE_WHOLE void set_rows(const rotation<S, D>& q) {
    const T w = read_.unit(q.w());
    const T z = read_.unit(q.z());
    const T one{number::one{}};
    const auto twice_over = [&](const T& norm) {
      is_faint = !(to_double(norm) > 0.125);
      return is_faint ? T{} : (one + one) / norm;
    };
    if constexpr (N == 2) {
      const T zz = z * z;
      const T scale = twice_over(w * w + zz);
      const T cosine = one - zz * scale;
      const T sine = w * z * scale;
      rows_.rows = {{{cosine, -sine}, {sine, cosine}}};
    } else {
      const T x = read_.unit(q.x());
      const T y = read_.unit(q.y());
      const T scale = twice_over((w * w + x * x) + (y * y + z * z));
      const T sx = x * scale, sy = y * scale, sz = z * scale;
      const T xx = x * sx, yy = y * sy, zz = z * sz, xy = x * sy, xz = x * sz, yz = y * sz;
      const T wx = w * sx, wy = w * sy, wz = w * sz;
      rows_.rows = {{{one - (yy + zz), xy - wz, xz + wy},
                     {xy + wz, one - (xx + zz), yz - wx},
                     {xz - wy, yz + wx, one - (xx + yy)}}};
    }
  }

  reader<T, S> read_;
  const core<S, D>* shape_;
  bool turned_;
  turn<T, N> rows_{};
};

}  // namespace graze::detail::quick
