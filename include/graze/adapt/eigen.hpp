// Eigen's vectors, quaternions and matrices, and `fixed<I, F>` as their scalar.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/adapt.hpp>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

/// A row or a column of two or three, or a map, block or expression that is one.
template <class T>
concept EigenVector =
    Scalar<typename T::Scalar> && T::IsVectorAtCompileTime != 0 &&
    (T::SizeAtCompileTime == 2 || T::SizeAtCompileTime == 3) && requires(const T& v) { v.eval(); };

/// Square, of two to four rows, in either storage order; or a map, block or expression that is.
template <class T>
concept EigenMatrix =
    Scalar<typename T::Scalar> && int{T::RowsAtCompileTime} == int{T::ColsAtCompileTime} &&
    T::RowsAtCompileTime >= 2 && T::RowsAtCompileTime <= 4 && requires(const T& m) { m.eval(); };

template <class T>
concept EigenQuaternion =
    Scalar<typename T::Scalar> && std::derived_from<T, Eigen::QuaternionBase<T>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <detail::EigenVector T>
struct adapter<T> {
  using native = vec<typename T::Scalar, detail::dimension_for<T::SizeAtCompileTime>>;

  static native to_graze(const T& v) {
    const auto& stored = v.eval();
    return detail::make_vec<dimension_of<native>>(
        [&](std::size_t i) { return stored(static_cast<Eigen::Index>(i)); });
  }

  static T from_graze(const native& v)
    requires std::derived_from<T, Eigen::PlainObjectBase<T>>
  {
    T out;
    for (Eigen::Index i = 0; i < out.size(); ++i) out(i) = v[static_cast<std::size_t>(i)];
    return out;
  }
};

template <detail::EigenMatrix T>
struct adapter<T> {
  static auto to_graze(const T& m) {
    return detail::make_matrix<typename T::Scalar, T::RowsAtCompileTime, Eigen::Index>(m.eval());
  }
};

template <detail::EigenQuaternion T>
struct adapter<T> {
  using S = typename T::Scalar;

  static rotation<S, d3> to_graze(const T& q) {
    return rotation_from_quaternion<S>(q.w(), q.x(), q.y(), q.z());
  }

  static T from_graze(const rotation<S, d3>& q)
    requires std::constructible_from<T, S, S, S, S>
  {
    const auto [w, x, y, z] = unit_quaternion(q);
    return T(w, x, y, z);
  }
};

}  // namespace graze

template <int I, int F>
struct Eigen::NumTraits<graze::fixed<I, F>> : Eigen::GenericNumTraits<graze::fixed<I, F>> {
  /// What `isApprox` and the decompositions take for nothing: half the fraction's bits.
  static constexpr graze::fixed<I, F> dummy_precision() {
    return graze::fixed<I, F>::from_raw(std::int64_t{1} << (F / 2));
  }
};

#include <graze/number/restore_macros.hpp>
