// A rim against a circle of normals or another rim, as a function of an angle θ round one axis.
//
// θ starts in the plane of both axes. The pair is symmetric in that plane but for the offset
// between the features, so the least overlap lies on the side that the offset points to. Each
// quarter turn there has u = tan(θ/2) from 0 to 1, and the overlap's slope is zero at roots of a
// polynomial in u.
#pragma once

#include <graze/number/tracked_terms.hpp>
#include <graze/query/curved/pairings.hpp>
#include <graze/query/curved/view.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

using number::difference_of;
using number::product_of;

/// The normals run·w + rise·axis, for each unit w across the unit axis.
template <Measuring T>
struct normal_ring {
  triple<T> axis;
  T run;
  T rise;

  [[nodiscard]] bool is_great() const { return is_known_zero(rise); }
  [[nodiscard]] triple<T> toward(const triple<T>& w) const {
    return is_great() ? w : w * run + axis * rise;
  }

  /// Of a side or an edge. Empty for an edge of no length.
  static std::optional<normal_ring> of(const view<T>& seen, int k, const feature& f) {
    const measured_solid<T>& own = seen[k];
    if (f.kind == feature::side) return {{own.axis, own.run, k == 0 ? own.rise : -own.rise}};
    const auto axis = seen.edge_direction(f.i, f.j);
    return axis ? std::optional{normal_ring{*axis, seen.one, {}}} : std::nullopt;
  }
};

/// The shape whose rim a feature is, or null. A rim with no radius is a vertex.
template <Measuring T>
const measured_solid<T>* rim_of(const view<T>& seen, int k, const feature& f) {
  return f.kind == feature::rim && seen.sign(seen[k].disc) != 0 ? &seen[k] : nullptr;
}

/// Of the polynomial whose roots give a pairing's normals; 0 if they have a formula.
template <Measuring T>
int degree_of(const view<T>& seen, const pairing& both) {
  const auto is_rim = [&](int k, const feature& f) { return rim_of(seen, k, f) != nullptr; };
  const bool first = is_rim(0, both.a), second = is_rim(1, both.b);
  const feature& other = first ? both.b : both.a;
  if (first == second) return first ? 8 : 0;
  if (!other.is_line()) return 0;
  return other.kind == feature::side && seen[first ? 1 : 0].is_cone() ? 8 : 4;
}

/// For two unit axes that are not parallel. The second is cosine·axis + sine·first.
template <Measuring T>
struct ring_frame {
  triple<T> first;
  triple<T> second;
  T cosine;
  T sine;

  /// `across` is the first axis times the second.
  GRAZE_NOINLINE ring_frame(const triple<T>& axis, const triple<T>& other, const triple<T>& across)
      : cosine(dot(axis, other)) {
    const T size = dot(across, across);
    const T inverse = inverse_root(size);
    sine = size * inverse;
    second = across * inverse;
    first = cross(second, axis);
  }
};

/// Its slope has the sign of pull·√size - push.
template <Measuring T>
struct ring {
  /// A sum of 1, cos θ and sin θ, times 1 + u². On `half` -1, θ is π less the angle of u.
  static std::array<T, 3> wave(int half, const T& level, const T& cosine, const T& sine) {
    const T own = half > 0 ? cosine : -cosine;
    return {level + own, sine + sine, level - own};
  }

  std::array<T, 3> pull;
  std::array<T, 5> size;
  std::array<T, 5> push;

  /// The slope times its twin, which has the other square root.
  [[nodiscard]] std::array<T, 9> polynomial() const {
    return difference_of(product_of(product_of(pull, pull), size), product_of(push, push));
  }
};

/// Whether a root of a ring's polynomial may be a minimum, and not a maximum or the twin's.
struct may_be_least {
  std::array<tracked, 3> pull;
  std::array<tracked, 5> push;
  int half = 1;

  GRAZE_WHOLE bool operator()(const tracked& u, int rise) const {
    const int pulls = known_sign(value_of(pull, u)).value_or(0);
    return pulls * rise * half >= 0 && pulls * known_sign(value_of(push, u)).value_or(0) >= 0;
  }
};

inline constexpr auto may_fall = [](const tracked&, int rise) { return rise <= 0; };

}  // namespace GRAZE_PER_TARGET::detail::curved
