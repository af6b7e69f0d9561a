// A rotation that is known to within an angle, for turning `enclosed` vectors.
#pragma once

#include <graze/number/enclosed.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// A quaternion, or in 2D its (w, z), with its error as a share of its length.
template <Real T, std::size_t Parts>
struct enclosed_quaternion {
  std::array<T, Parts> parts;
  double error;
};

/// A rotation's matrix, within `error` of the true one on any unit vector.
template <Real T, std::size_t N>
struct enclosed_rotation {  // NOLINT(*-member-init): a pair sets its own later.
  using vector = enclosed_column<T, N>;

  std::array<column<T, N>, N> rows;
  double error;

  static constexpr enclosed_rotation identity() {
    store_by_member();
    T unit{one{}}, none{};
    if constexpr (N == 2) return {{{{unit, none}, {none, unit}}}, 0};
    if constexpr (N == 3)
      return {{{{unit, none, none}, {none, unit, none}, {none, none, unit}}}, 0};
  }

  [[nodiscard]] constexpr enclosed_rotation inverse() const {
    if constexpr (N == 2) return {{axis(0).mid, axis(1).mid}, error};
    if constexpr (N == 3) return {{axis(0).mid, axis(1).mid, axis(2).mid}, error};
  }

  /// For a length from 1/2 to 1, or in doubles any that is far from underflow. An error in q turns
  /// by twice as much. Each entry off the diagonal then loses 7 units, and each on it 15.
  static constexpr enclosed_rotation of(const enclosed_quaternion<T, 2 * (N - 1)>& q) {
    T unit{one{}};
    T w = q.parts.front(), z = q.parts.back();
    const double error = 2 * q.error + (N == 2 ? 16 : 32) * precision<T>::unit;
    if constexpr (N == 2) {
      T sz = z * ((unit + unit) / (w * w + z * z));
      T cosine = unit - z * sz, sine = w * sz;
      return {{{{cosine, -sine}, {sine, cosine}}}, error};
    } else {
      T x = q.parts[1], y = q.parts[2];
      T scale = (unit + unit) / ((w * w + x * x) + (y * y + z * z));
      T sx = x * scale, sy = y * scale, sz = z * scale;
      T xx = x * sx, yy = y * sy, zz = z * sz, xy = x * sy, xz = x * sz, yz = y * sz;
      T wx = w * sx, wy = w * sy, wz = w * sz;
      return {{{{unit - (yy + zz), xy - wz, xz + wy},
                {xy + wz, unit - (xx + zz), yz - wx},
                {xz - wy, yz + wx, unit - (xx + yy)}}},
              error};
    }
  }

  [[nodiscard]] constexpr vector row(std::size_t k) const { return {rows[k], 1, error}; }

  /// Where it turns axis k to.
  [[nodiscard]] constexpr vector axis(std::size_t k) const {
    if constexpr (N == 2) return {{rows[0][k], rows[1][k]}, 1, error};
    if constexpr (N == 3) return {{rows[0][k], rows[1][k], rows[2][k]}, 1, error};
  }

  constexpr vector operator*(const vector& v) const {
    if constexpr (N == 2) return turned({dot(rows[0], v.mid), dot(rows[1], v.mid)}, v);
    if constexpr (N == 3)
      return turned({dot(rows[0], v.mid), dot(rows[1], v.mid), dot(rows[2], v.mid)}, v);
  }

  [[nodiscard]] constexpr vector back(const vector& v) const {
    column<T, N> two = rows[0] * v.mid.x + rows[1] * v.mid.y;
    if constexpr (N == 2) return turned(two, v);
    if constexpr (N == 3) return turned(two + rows[2] * v.mid.z, v);
  }

  /// `first`, and then this one undone.
  [[nodiscard]] constexpr enclosed_rotation undone_after(const enclosed_rotation& first) const {
    const auto line = [&](std::size_t k) { return first.back(axis(k)).mid; };
    const double both = error + first.error + 10 * precision<T>::unit;
    if constexpr (N == 2) return {{line(0), line(1)}, both};
    if constexpr (N == 3) return {{line(0), line(1), line(2)}, both};
  }

 private:
  [[nodiscard]] constexpr vector turned(const column<T, N>& mid, const vector& v) const {
    return vector::after(mid, v.size, v.error + error * v.size, 6);
  }
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
