// The pair in one type of number, in its approximation's unit. Every measurement is written once,
// on a view, and runs in longer and longer numbers until nothing is in doubt.
#pragma once

#include <graze/number/lazy_real.hpp>
#include <graze/query/curved/approximate_pair.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

using number::arena_vector;
using number::arithmetic;
using number::lazy_real;

template <class T>
concept Measuring = number::Tracked<T> || std::same_as<T, lazy_real>;

/// A vector in doubles, and a bound on its distance from the truth.
struct rough_vector {
  triple<coarse> at{};
  double error = 0;
};

template <Measuring T>
rough_vector roughly(const triple<T>& v) {
  const auto [x, y, z] = number::per_axis<3>([](const T& part) { return sharpened(part); }, v);
  return {{x.value, y.value, z.value}, tracked::within(0, x.slip + y.slip + z.slip).error()};
}

template <Measuring T>
bool is_known_null(const triple<T>& v) {
  return is_known_zero(v.x) && is_known_zero(v.y) && is_known_zero(v.z);
}

/// Its sign, if doubles show it.
template <Measuring T>
std::optional<int> quick_sign(const T& x) {
  return known_sign(nearby(x));
}

/// Its length and direction are then exact, and so are the ties that they lead to.
template <Measuring T>
bool is_along_an_axis(const triple<T>& v) {
  return int{is_known_zero(v.x)} + int{is_known_zero(v.y)} + int{is_known_zero(v.z)} >= 2;
}

template <Measuring T>
GRAZE_WHOLE T length_of(const triple<T>& v) {
  return is_along_an_axis(v) ? abs(v.x + v.y + v.z) : sqrt(dot(v, v));
}

/// For a v that is not zero.
template <Measuring T>
GRAZE_WHOLE triple<T> direction_of(const triple<T>& v) {
  if (is_along_an_axis(v))
    return number::per_axis<3>([](const T& x) { return is_known_zero(x) ? x : signum(x); }, v);
  if constexpr (std::same_as<T, tracked_fixed>) {
    const triple<T> longer = T::lengthened(v);
    return longer * inverse_root(dot(longer, longer));
  } else {
    return v * inverse_root(dot(v, v));
  }
}

template <Measuring T>
triple<T> hull_of(const triple<T>& p, const triple<T>& q) {
  return {hull_of(p.x, q.x), hull_of(p.y, q.y), hull_of(p.z, q.z)};
}

/// As a `solid`.
template <Measuring T>
struct measured_solid {
  measured_solid() { number::store_by_member(); }

  form kind = form::straight;
  std::array<triple<T>, 2> ends{};
  /// From the first end to the second; and the same of unit length.
  triple<T> line{};
  triple<T> axis{};
  T disc{};
  T radius{};
  T run{};
  T rise{};

  [[nodiscard]] const triple<T>& end(int i) const { return ends[static_cast<std::size_t>(i)]; }
  [[nodiscard]] bool is_cone() const { return kind == form::cone; }
};

template <Measuring T>
class view {
  using V = triple<T>;

 public:
  static constexpr bool is_exact = std::same_as<T, lazy_real>;

  const approximate_pair* approx;
  arithmetic<T>* numbers;
  T one;
  /// A has been moved by `shift`, which is `gone` times `heading`.
  std::array<measured_solid<T>, 2> sides{};
  V heading{};
  T gone{};
  V shift{};
  T reach{};
  /// The heading then stands in for the caller's preferred normal.
  bool travels = false;

  GRAZE_NOINLINE view(const approximate_pair& source, arithmetic<T>& in)
      : approx(&source), numbers(&in), one(in(1.0)) {
    for (const int side : {0, 1}) read_solid(side);
    rest_ = sides[0].ends;
  }

  /// The same pair at rest, with doubts of its own.
  [[nodiscard]] view with(arithmetic<T>& in) const {
    view out = *this;
    out.numbers = &in;
    out.gone = {};
    out.shift = {};
    out.sides[0].ends = rest_;
    return out;
  }

  [[nodiscard]] const geometry& pair() const { return *approx->pair; }
  [[nodiscard]] const measured_solid<T>& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }

  [[nodiscard]] bool in_doubt() const { return numbers->doubt; }
  [[nodiscard]] int sign(const T& x) const { return numbers->sign(x); }

  [[nodiscard]] GRAZE_WHOLE bool is_null(const V& v) const {
    for (std::size_t k = 0; k < 3; ++k) {
      if (quick_sign(v[k]).value_or(0) != 0) return false;
    }
    return sign(v.x) == 0 && sign(v.y) == 0 && sign(v.z) == 0;
  }

  template <class Item>
  [[nodiscard]] arena_vector<Item> list_of() const {
    return arena_vector<Item>(number::arena_allocator<Item>{pair().home});
  }

  /// The heading is v·2^-magnitude_of(v).
  void head_along(const exact_vector& v) {
    travels = true;
    if (!curved::is_null(v.a)) heading = converted(v, magnitude_of(v));
  }

  GRAZE_NOINLINE void move_to(const T& distance) {
    gone = distance;
    shift = heading * distance;
    sides[0].ends = {rest_[0] + shift, rest_[1] + shift};
  }

  [[nodiscard]] GRAZE_NOINLINE V vertex(int side, int i) const {
    if ((*this)[side].kind != form::straight) return (*this)[side].end(i);
    const auto slot = static_cast<std::size_t>(i) % held_.size();
    if (held_[slot] != i + 1) recent_[slot] = read({datum::vertex, 1, i});
    held_[slot] = i + 1;
    return recent_[slot];
  }

  /// Of B, from vertex i to vertex j; or direction j, at some length.
  [[nodiscard]] GRAZE_NOINLINE V edge(int i, int j) const {
    if (last_link_ != std::array{i, j}) {
      last_edge_ = j >= 0 ? read({datum::edge, 1, i, j}) : any_length({datum::edge, 1, i, j});
      last_link_ = {i, j};
      has_last_direction_ = false;
    }
    return last_edge_;
  }

  /// The same of unit length; empty if it has none.
  [[nodiscard]] std::optional<V> edge_direction(int i, int j) const {
    if (is_null(edge(i, j))) return std::nullopt;
    // A hasty exact run may have guessed a sign in it.
    if (!std::exchange(has_last_direction_, !is_exact)) last_direction_ = direction_of(last_edge_);
    return last_direction_;
  }

  [[nodiscard]] V lean(int k) const {
    return k == 0 && travels ? heading : any_length({datum::lean, 0, k});
  }

  /// From the origin's axes to the side's own frame.
  [[nodiscard]] GRAZE_NOINLINE V local(int side, V p) const {
    if (side == 1) p = p + read({datum::lead, side});
    if (!pair()[side].is_turned) return p;
    const auto along = [&](int k) { return dot(p, read({datum::column, side, k}, 0)); };
    return {along(0), along(1), along(2)};
  }

  [[nodiscard]] V read(const datum& wanted) const { return read(wanted, approx->power); }

  /// Times 2^-power.
  [[nodiscard]] GRAZE_WHOLE V read(const datum& wanted, int power) const {
    if constexpr (!is_exact) {
      // Rounding hides the zeros of a quarter turn, and it is zeros that settle ties.
      const auto is_clear = [&](const T& x) {
        return (wanted.what != datum::edge && wanted.what != datum::column) || quick_sign(x);
      };
      if (V out; !approx->from_exact && pair().enclose(wanted, out) && is_clear(out.x) &&
                 is_clear(out.y) && is_clear(out.z))
        return {shifted(out.x, -power), shifted(out.y, -power), shifted(out.z, -power)};
    }
    return converted(pair().exact(wanted), power);
  }

  /// v·2^-power
  [[nodiscard]] GRAZE_NOINLINE V converted(const exact_vector& v, int power) const {
    const int size = top_bit(v.d) - 1;
    const V top = number::per_axis<3>(
        [&](const dyadic& x) { return (*numbers)(shifted(x, -power - size)); }, v.a);
    return size == low_bit(v.d) ? top : top * (one / (*numbers)(shifted(v.d, -size)));
  }

 private:
  [[nodiscard]] GRAZE_NOINLINE V any_length(const datum& wanted) const {
    const exact_vector v = pair().exact(wanted);
    return curved::is_null(v.a) ? V{} : converted({v.a, {1, 0}}, magnitude_of({v.a, {1, 0}}));
  }

  void read_solid(int side) {
    measured_solid<T>& own = sides[static_cast<std::size_t>(side)];
    const V sizes = read({datum::sizes, side});
    own.kind = (*approx)[side].kind;
    own.disc = sizes.x;
    own.radius = sizes.y;
    reach = sizes.z;
    if (own.kind == form::straight) return;
    own.line = read({datum::edge, side, 0, 1});
    own.ends[0] = read({datum::vertex, side, 0});
    own.ends[1] = is_exact ? read({datum::vertex, side, 1}) : own.ends[0] + own.line;
    own.axis = direction_of(own.line);
    own.run = one;
    if (!own.is_cone()) return;
    const T scale = inverse_root(dot(own.line, own.line) + own.disc * own.disc);
    own.run = dot(own.line, own.axis) * scale;
    own.rise = own.disc * scale;
  }

  std::array<V, 2> rest_{};
  /// One more than each recent vertex's number.
  mutable std::array<int, 4> held_{};
  mutable std::array<V, 4> recent_{};
  /// An edge meets several partners in turn.
  mutable std::array<int, 2> last_link_{-1, -1};
  mutable V last_edge_{};
  mutable V last_direction_{};
  mutable bool has_last_direction_ = false;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
