// Two moving pieces in one kind of number: enclosures at a moment, or polynomials in the time.
//
// A vertex is at (arm + shift) / weight. For a piece that does not turn, the arm runs along a line
// and the weight is 1. For one that does, the arm is the vertex times the matrix of the moving
// quaternion, and the weight is that quaternion's squared norm, which is never zero.
#pragma once

#include <graze/linear/rotation.hpp>
#include <graze/number/enclosed_polynomial.hpp>
#include <graze/number/polynomial.hpp>
#include <graze/query/between/skeleton.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

using number::column;
using number::tracked;

/// Two turning faces with a radius reach degree 18, and in 2D two edges reach 14.
template <std::size_t N>
using rough_polynomial = number::enclosed_polynomial<N == 3 ? 19 : 15>;

/// start + t·step
template <class T>
struct line {
  T start{};
  T step{};
};

template <class C, std::size_t N>
struct piece_motion {
  /// In the piece's own frame, and at rest there, if it turns.
  small_vector<line<column<C, N>>, few_vertices> vertices;
  bool turns = false;
  line<column<C, N>> position{};
  std::array<line<C>, 2 * (N - 1)> quaternion{};
};

template <class C, std::size_t N>
struct pair_motion {
  std::array<piece_motion<C, N>, 2> pieces;
  /// The distance that counts as touching, and the part of it that belongs to `b`.
  C reach{};
  C b_radius{};
  /// The number that stands for a length of 1.
  C unit{};
};

/// The motion in numbers T, from coefficients C. For enclosures, T and C are the same.
template <class T, class C, std::size_t N>
class placement {
  static constexpr bool at_moment = std::same_as<T, C>;
  static constexpr bool is_exact = std::same_as<T, number::polynomial>;
  using moment_type = std::conditional_t<at_moment, T, number::zero>;

 public:
  using number_type = T;
  using vector = column<T, N>;

  explicit placement(const pair_motion<C, N>& motion, const moment_type& time = {})
      : motion_(&motion), time_(time) {
    for (std::size_t side = 0; side < 2; ++side) {
      const piece_motion<C, N>& piece = motion.pieces[side];
      if constexpr (is_exact) arms_[side].resize(piece.vertices.size());
      if (!piece.turns) continue;
      std::array<T, 2 * (N - 1)> q;
      for (std::size_t k = 0; k < q.size(); ++k) q[k] = along(piece.quaternion[k]);
      turns_[side] = turn_of(q);
      shifts_[side] = along(piece.position) * turns_[side].norm;
    }
  }

  [[nodiscard]] const pair_motion<C, N>& motion() const { return *motion_; }
  [[nodiscard]] const moment_type& time() const { return time_; }
  [[nodiscard]] bool turns(std::size_t side) const { return motion_->pieces[side].turns; }

  /// x times one piece's weight.
  template <class X>
  [[nodiscard]] X weighted(std::size_t side, const X& x) const {
    return turns(side) ? x * turns_[side].norm : x;
  }

  /// A length, over both weights.
  [[nodiscard]] T in_common(const C& length) const { return weighted(0, weighted(1, T{length})); }

  /// Over its piece's weight.
  [[nodiscard]] vector arm(std::size_t side, std::size_t id) const {
    if constexpr (is_exact) {
      std::optional<vector>& kept = arms_[side][id];
      if (!kept) kept = make_arm(side, path_of(side, id));
      return *kept;
    } else {
      return make_arm(side, path_of(side, id));
    }
  }

  /// Over its piece's weight. Enclosures subtract first, which spares work and keeps digits.
  [[nodiscard]] vector edge(std::size_t side, std::size_t from, std::size_t to) const {
    if constexpr (is_exact) {
      return arm(side, to) - arm(side, from);
    } else {
      const auto &p = path_of(side, from), &q = path_of(side, to);
      return make_arm(side, {q.start - p.start, turns(side) ? q.step : q.step - p.step});
    }
  }

  /// Over both weights.
  [[nodiscard]] vector vertex(std::size_t side, std::size_t id) const {
    return weighted(1 - side, turns(side) ? arm(side, id) + shifts_[side] : arm(side, id));
  }

  [[nodiscard]] T along(const line<C>& x) const {
    if constexpr (at_moment) {
      return x.start + x.step * time_;
    } else {
      return T{x.start, x.step};
    }
  }

  [[nodiscard]] vector along(const line<column<C, N>>& v) const {
    return number::per_axis<N>(
        [&](const C& start, const C& step) { return along(line<C>{start, step}); }, v.start,
        v.step);
  }

 private:
  [[nodiscard]] const line<column<C, N>>& path_of(std::size_t side, std::size_t id) const {
    return motion_->pieces[side].vertices[id];
  }

  [[nodiscard]] vector make_arm(std::size_t side, const line<column<C, N>>& path) const {
    if (!turns(side)) return along(path);
    return turns_[side] * path.start;
  }

  const pair_motion<C, N>* motion_;
  moment_type time_;
  std::array<turn<T, N>, 2> turns_;
  std::array<vector, 2> shifts_;
  mutable std::array<std::vector<std::optional<vector>>, is_exact ? 2 : 0> arms_;
};

template <std::size_t N>
using snapshot = placement<tracked, tracked, N>;

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
