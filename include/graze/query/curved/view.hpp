// The pair at one precision, in its approximation's unit. Measurements are worked out on views of
// rising precision (rounds.hpp).
#pragma once

#include <graze/query/curved/approximate_pair.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The bits of an approximation that can be relied on, nearly.
inline constexpr int coarse_bits = 48;

template <class T>
class view {
  using V = triple<T>;
  static constexpr bool is_coarse = std::same_as<T, coarse>;

 public:
  const approximate_pair* approx;
  int bits;
  /// Brings a constant to this precision.
  T one = 1;
  /// Lengths that differ by less count as equal.
  T noise;
  /// A has been moved by `shift`.
  std::array<solid<T>, 2> sides{};
  V shift{};
  T reach{};
  /// Stands in for the caller's preferred normal.
  std::optional<V> first_lean;
  /// Something counted as zero that more precision might show not to be.
  mutable bool close_call = false;

  view(const approximate_pair& source, int precision)
      : approx(&source), bits(precision), noise(power_of(-bits / 2)) {
    if constexpr (is_coarse) {
      sides = source.sides;
      reach = source.reach;
    } else {
      one = number_of(dyadic{dyadic{1, 0}.view(), source.pair->home});
      for (const int side : {0, 1}) read_solid(side);
    }
    rest_ = sides[0].ends;
  }

  [[nodiscard]] static T power_of(int power) { return shifted(T{1}, power); }

  [[nodiscard]] const solid<T>& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }

  void move_to(const V& place) {
    shift = place;
    sides[0].ends = {rest_[0] + place, rest_[1] + place};
  }

  [[nodiscard]] V vertex(int side, int i) const {
    if ((*this)[side].kind != form::straight) return (*this)[side].end(i);
    if constexpr (is_coarse) {
      return approx->vertex(i);
    } else {
      auto& [held, place] = recent_[static_cast<std::size_t>(i) % recent_.size()];
      if (held != i + 1) place = read({datum::vertex, 1, i});
      held = i + 1;
      return place;
    }
  }

  /// Of B, from vertex i to vertex j; or direction j, of unit length.
  [[nodiscard]] V edge(int i, int j) const {
    if (j >= 0) return vertex(1, j) - vertex(1, i);
    if constexpr (is_coarse) {
      return approx->direction(direction_id(j));
    } else {
      return heading({datum::edge, 1, i, j});
    }
  }

  /// Of unit length, or zero.
  [[nodiscard]] V lean(int k) const {
    return k == 0 && first_lean ? *first_lean : heading({datum::lean, 0, k});
  }

  [[nodiscard]] V heading(const datum& wanted) const {
    const exact_vector v = approx->pair->exact(wanted);
    return is_null(v.a) ? V{} : unit(converted(v, magnitude_of(v)));
  }

  /// v·2^-power
  [[nodiscard]] V converted(const exact_vector& v, int power) const {
    if constexpr (is_coarse) {
      return roughly(v, power);
    } else {
      const bool divides = top_bit(v.d) != low_bit(v.d) + 1;
      const int by = -power - (divides ? 0 : low_bit(v.d));
      const V top =
          number::per_axis<3>([&](const dyadic& x) { return shifted(number_of(x), by); }, v.a);
      return divides ? top * (1 / number_of(v.d)) : top;
    }
  }

  [[nodiscard]] bool is_noise(const T& x) const {
    const T size = abs(x);
    if (size > noise) return false;
    close_call = close_call || size > power_of(16 - bits);
    return true;
  }
  [[nodiscard]] bool is_noise(const V& v) const { return is_noise(extent(v)); }

  /// -1 or 1, or 0 for noise.
  [[nodiscard]] int sign(const T& x) const { return is_noise(x) ? 0 : sign_of(x); }

  /// `visit(i)` for each vertex of a straight B that may be within noise of the lowest.
  template <class Visit>
  void for_each_low_index(const V& n, const Visit& visit) const {
    const triple<coarse> rough = roughly(n);
    const coarse limit = approx->floor(rough) + (approximation_margin + to_double(noise));
    for (int i = 0; i < approx->b().vertices; ++i) {
      if (dot(rough, approx->vertex(i)) < limit) visit(i);
    }
  }

  /// `visit(i, n·vertex)` for the same.
  template <class Visit>
  void for_each_low(const V& n, const Visit& visit) const {
    for_each_low_index(n, [&](int i) { visit(i, dot(n, vertex(1, i))); });
  }

  /// The least n·x over B without its directions and radius.
  [[nodiscard]] T floor(const V& n) const {
    if constexpr (is_coarse) {
      return approx->floor(n);
    } else {
      if (sides[1].kind != form::straight) return -sides[1].reach(-n);
      T lowest = 4;
      for_each_low(n, [&](int, const T& level) { lowest = least(lowest, level); });
      return lowest;
    }
  }

 private:
  [[nodiscard]] T number_of(const dyadic& x) const {
    if constexpr (std::same_as<T, precise>) {
      return {x, bits};
    } else {
      return T{x};
    }
  }

  [[nodiscard]] V read(const datum& wanted) const {
    if constexpr (std::same_as<T, quad>) {
      const auto in_unit = [&](const T& x) { return shifted(x, -approx->power); };
      if (!approx->from_exact) return number::per_axis<3>(in_unit, approx->pair->fine(wanted));
    }
    return converted(approx->pair->exact(wanted), approx->power);
  }

  void read_solid(int side) {
    solid<T>& own = sides[static_cast<std::size_t>(side)];
    const V sizes = read({datum::sizes, side});
    own.kind = (*approx)[side].kind;
    own.disc = sizes.x;
    own.radius = sizes.y;
    reach = sizes.z;
    if (own.kind == form::straight) return;
    own.ends = {read({datum::vertex, side, 0}), read({datum::vertex, side, 1})};
    const V line = read({datum::edge, side, 0, 1});
    own.axis = unit(line);
    if (own.kind == form::cone) own.set_slope(dot(line, own.axis), own.disc);
  }

  struct remembered {
    /// One more than the vertex's number.
    int held = 0;
    V place{};
  };

  std::array<V, 2> rest_{};
  mutable std::array<remembered, is_coarse ? 0 : 8> recent_{};
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
