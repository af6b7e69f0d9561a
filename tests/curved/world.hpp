// Shapes from recipes of small binary fractions, which every scalar holds exactly, and their
// support functions in long double, which share nothing with the library.
#pragma once

#include <graze/graze.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <ostream>
#include <vector>

#include "support/dice.hpp"

namespace graze::curved_test {

using real = long double;

struct place {
  real x = 0, y = 0, z = 0;

  friend place operator+(const place& a, const place& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend place operator*(const place& a, real k) { return {a.x * k, a.y * k, a.z * k}; }
  friend place operator-(const place& a) { return a * -1; }
  friend place operator-(const place& a, const place& b) { return a + -b; }
  friend real dot(const place& a, const place& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend place cross(const place& a, const place& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend real norm(const place& a) { return std::sqrt(dot(a, a)); }
  friend place unit(const place& a) { return a * (1 / norm(a)); }
  friend std::ostream& operator<<(std::ostream& out, const place& a) {
    return out << '{' << a.x << ',' << a.y << ',' << a.z << '}';
  }
};

enum class kind : unsigned char { cylinder, cone, hull, box, ray, half_space };

struct recipe {
  kind what = kind::hull;
  /// Cap centres; base and apex; any points; opposite corners; an origin and a direction or normal.
  std::vector<place> points;
  real disc = 0;
  real margin = 0;
  /// Turned by the quaternion (w, turn), then moved.
  real w = 1;
  place turn{};
  place position{};

  [[nodiscard]] bool is_curved() const { return what <= kind::cone; }
  [[nodiscard]] bool is_bounded() const { return what < kind::ray; }

  [[nodiscard]] place turned(const place& p, real way = 1) const {
    const place q = turn * way;
    return p + cross(q, cross(q, p) + p * w) * (2 / (w * w + dot(q, q)));
  }

  /// The greatest n·x. What has no end is cut off far away.
  [[nodiscard]] real reach(const place& world) const {
    constexpr real far = 256;
    const place n = turned(world, -1);
    const real rest = dot(world, position) + margin * norm(n);
    const real first = dot(n, points.front());
    const real second = dot(n, points.back());
    const real rim = is_curved() ? disc * norm(cross(n, unit(points[1] - points[0]))) : 0;
    const place span = points.back() - points.front();
    switch (what) {
      case kind::cylinder:
        return rest + std::max(first, second) + rim;
      case kind::cone:
        return rest + std::max(first + rim, second);
      case kind::box:
        return rest + first + std::max<real>(n.x * span.x, 0) + std::max<real>(n.y * span.y, 0) +
               std::max<real>(n.z * span.z, 0);
      case kind::ray:
        return rest + first + far * std::max<real>(second, 0);
      case kind::half_space:
        return rest + first + far * (norm(cross(n, points[1])) + std::max<real>(-second, 0));
      default:
        real best = first;
        for (const place& p : points) best = std::max(best, dot(n, p));
        return rest + best;
    }
  }

  [[nodiscard]] recipe moved(const place& by) const {
    recipe out = *this;
    out.position = position + by;
    return out;
  }

  friend std::ostream& operator<<(std::ostream& out, const recipe& r) {
    out.precision(21);
    out << "{kind(" << static_cast<int>(r.what) << "),{";
    for (const place& p : r.points) out << p << ',';
    return out << "}," << r.disc << ',' << r.margin << ',' << r.w << ',' << r.turn << ','
               << r.position << '}';
  }
};

inline real overlap(const recipe& a, const recipe& b, const place& n) {
  return a.reach(n) + b.reach(-n);
}

/// The least of `f` over unit vectors that a random descent from many starts finds: an upper bound.
template <class F>
real least_found(const F& f, reference::dice& dice) {
  const auto any = [&] {
    return place{dice.sized<real>(0), dice.sized<real>(0), dice.sized<real>(0)};
  };
  real least = HUGE_VALL;
  for (int start = 0; start < 12; ++start) {
    place n = unit(any());
    real value = f(n);
    real step = 1;
    for (int i = 0; i < 150; ++i) {
      const place next = unit(n + any() * step);
      const real found = f(next);
      step *= found < value ? 1.3L : 0.92L;
      if (found < value) n = next;
      value = std::min(value, found);
    }
    least = std::min(least, value);
  }
  return least;
}

template <Scalar S>
S from(real x) {
  const auto high = static_cast<double>(x);
  if constexpr (ExactScalar<S>) {
    return scalar_cast<S>(high) + scalar_cast<S>(static_cast<double>(x - high));
  } else {
    return scalar_cast<S>(high);
  }
}

template <Scalar S>
vec<S, d3> from(const place& p) {
  return {from<S>(p.x), from<S>(p.y), from<S>(p.z)};
}

template <Scalar S>
real to_real(const S& x) {
  return scalar_cast<double>(x);
}

template <Scalar S>
place to_place(const vec<S, d3>& v) {
  return {to_real(v.x), to_real(v.y), to_real(v.z)};
}

/// Any shape behind one type, so that each query is compiled once.
template <Scalar S>
class built {
  using V = vec<S, d3>;

 public:
  using scalar = S;
  using dimension = d3;
  template <Scalar T>
  using with_scalar = built<T>;
  static constexpr shape_traits traits{};

  template <class T>
    requires(!std::same_as<T, built>)
  explicit built(const T& shape) : core_([shape] { return detail::core_of(shape); }) {}

  explicit built(const recipe& r) : built(bare(r)) {
    const rotation<S, d3> turn{from<S>(r.w), from<S>(r.turn.x), from<S>(r.turn.y),
                               from<S>(r.turn.z)};
    if (!turn.is_identity() || norm(r.position) > 0)
      *this = built{posed{from<S>(r.position), turn, *this}};
    if (r.margin > 0) *this = built{expanded{*this, from<S>(r.margin)}};
  }

  [[nodiscard]] detail::core<S, d3> core() const { return core_(); }

 private:
  static built bare(const recipe& r) {
    std::vector<V> all;
    for (const place& p : r.points) all.push_back(from<S>(p));
    const V& p = all.front();
    const V& q = all.back();
    switch (r.what) {
      case kind::cylinder:
        return built{cylinder{p, q, from<S>(r.disc)}};
      case kind::cone:
        return built{cone{q, p, from<S>(r.disc)}};
      case kind::box:
        return built{aabb<S, d3>::from_min_max(p, q)};
      case kind::ray:
        return built{ray{p, q}};
      case kind::half_space:
        return built{half_space<S, d3>{p, q}};
      default:
        if (all.size() == 3) return built{triangle{p, all[1], q}};
        return built{*convex<S, d3>::try_hull_of(all)};
    }
  }

  std::function<detail::core<S, d3>()> core_;
};

/// On a `lattice`, parallel, perpendicular, coaxial and touching poses are common.
class caster {
 public:
  bool lattice = false;
  /// Each number has a size of its own, from a raw unit of fixed64 to 2^26.
  bool uneven = false;
  reference::dice dice{};

  real number(int most) {
    if (!uneven) return even(most);
    const int power = lattice ? 28 * dice.between(0, 2) : dice.between(0, 56);
    const real size = lattice ? even(most) : dice.sized<real>(2);
    return std::ldexp(std::trunc(std::ldexp(size, power)), -32);
  }
  place point(int most) { return {number(most), number(most), number(most)}; }

  place direction() {
    for (;;) {
      place p = point(3);
      if (lattice && !dice.one_in(4)) {
        const std::array<place, 6> usual{
            {{0, 2, 0}, {0, 4, 0}, {2, 0, 0}, {0, 0, 3}, {3, 4, 0}, {2, 2, 0}}};
        p = usual.at(dice.bits() % 6) * (dice.one_in(2) ? 1 : -1);
      }
      if (norm(p) > 0) return p;
    }
  }

  recipe curved() {
    const place start = point(2);
    real disc = 0;
    while (disc <= 0) disc = number(3);
    return dressed(
        {dice.one_in(2) ? kind::cylinder : kind::cone, {start, start + direction()}, disc});
  }

  recipe any() {
    const int choice = dice.between(0, 15);
    if (choice < 7) return curved();
    const place start = point(3);
    if (choice < 9) {
      const place size = point(3);
      return dressed(
          {kind::box,
           {start, start + place{std::abs(size.x), std::abs(size.y), std::abs(size.z)}}});
    }
    if (choice < 11)
      return dressed({choice == 9 ? kind::ray : kind::half_space, {start, direction()}});
    recipe out{kind::hull, {start}};
    for (int extra = choice < 15 ? choice - 11 : 7; extra > 0; --extra)
      out.points.push_back(start + direction());
    return dressed(out);
  }

 private:
  real even(int most) {
    if (lattice) return dice.between(-most, most);
    return static_cast<real>(dice.between(-most * 4096, most * 4096)) / 4096;
  }

  recipe dressed(recipe r) {
    if (dice.one_in(4)) r.margin = std::abs(number(2));
    if (dice.one_in(lattice ? 8 : 3)) {
      r.turn = place{even(2), even(2), even(2)} * 0.5;
      r.position = point(1);
    }
    return r;
  }
};

}  // namespace graze::curved_test
