// Loops on a small grid, where ties are the rule, and answers for them by brute force.
#pragma once

#include <graze/shape/polygon.hpp>

#include <boost/multiprecision/gmp.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "support/dice.hpp"

namespace graze::brute {

using fraction = boost::multiprecision::number<boost::multiprecision::gmp_rational,
                                               boost::multiprecision::et_off>;
using reference::dice;

struct cell {
  int x, y;

  friend cell operator-(cell a, cell b) { return {a.x - b.x, a.y - b.y}; }
  friend cell operator+(cell a, cell b) { return {a.x + b.x, a.y + b.y}; }
  friend bool operator==(cell, cell) = default;
};
using loop = std::vector<cell>;

inline int wedge(cell a, cell b) { return a.x * b.y - a.y * b.x; }
inline int inner(cell a, cell b) { return a.x * b.x + a.y * b.y; }
inline cell after(const loop& p, std::size_t i) { return p[(i + 1) % p.size()]; }

inline int doubled_area(const loop& p) {
  int total = 0;
  for (std::size_t i = 0; i < p.size(); ++i) total += wedge(p[i], after(p, i));
  return total;
}

inline fraction squared_distance(cell p, cell a, cell b) {
  if (inner(p - a, b - a) <= 0) return inner(p - a, p - a);
  if (inner(p - b, a - b) <= 0) return inner(p - b, p - b);
  return fraction{wedge(b - a, p - a)} * wedge(b - a, p - a) / inner(b - a, b - a);
}

inline bool is_on(cell p, cell a, cell b) {
  return wedge(a - p, b - p) == 0 && inner(a - p, b - p) <= 0;
}

inline bool segments_touch(cell a, cell b, cell c, cell d) {
  const auto parts = [](cell p, cell q, cell r, cell s) {
    return std::int64_t{wedge(q - p, r - p)} * wedge(q - p, s - p) < 0;
  };
  return is_on(a, c, d) || is_on(b, c, d) || is_on(c, a, b) || is_on(d, a, b) ||
         (parts(a, b, c, d) && parts(c, d, a, b));
}

inline bool is_simple(const loop& p) {
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (is_on(p[i], after(p, i), after(p, i + 1)) || is_on(after(p, i + 1), p[i], after(p, i))) {
      return false;
    }
    for (std::size_t j = i + 2; j < p.size() - (i == 0 ? 1 : 0); ++j) {
      if (segments_touch(p[i], after(p, i), p[j], after(p, j))) return false;
    }
  }
  return true;
}

/// 1 in the interior of the solid, 0 on its boundary, -1 outside. By the winding number.
inline int place_of(const loop& p, const fraction& x, const fraction& y) {
  int winding = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    const cell a = p[i];
    const cell b = after(p, i);
    const fraction side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    if (side == 0 && (a.x - x) * (b.x - x) + (a.y - y) * (b.y - y) <= 0) return 0;
    if (a.x <= x && x < b.x && side < 0) --winding;
    if (b.x <= x && x < a.x && side > 0) ++winding;
  }
  return (winding != 0) == (doubled_area(p) > 0) ? 1 : -1;
}

inline std::vector<fraction> midpoints(const std::set<fraction>& values) {
  std::vector<fraction> out;
  for (auto at = values.begin(); at != values.end() && std::next(at) != values.end(); ++at) {
    out.push_back((*at + *std::next(at)) / 2);
  }
  return out;
}

/// 0, 1, and every t between at which start + t·step meets the line of an edge.
inline std::set<fraction> crossings(const loop& p, cell start, cell step) {
  std::set<fraction> out{0, 1};
  for (std::size_t i = 0; i < p.size(); ++i) {
    const cell edge = after(p, i) - p[i];
    if (wedge(step, edge) == 0) continue;
    const fraction t = fraction{wedge(p[i] - start, edge)} / wedge(step, edge);
    out.insert(std::clamp<fraction>(t, 0, 1));
  }
  return out;
}

inline int place_along(const loop& p, cell start, cell step, const fraction& t) {
  return place_of(p, start.x + t * step.x, start.y + t * step.y);
}

/// Tries a point of every face that the edges of both cut the plane into.
inline bool interiors_overlap(const loop& p, const loop& q) {
  std::set<fraction> xs{-1000};
  for (const cell c : q) xs.insert(c.x);
  for (std::size_t i = 0; i < p.size(); ++i) {
    const cell step = after(p, i) - p[i];
    for (const fraction& t : crossings(q, p[i], step)) xs.insert(p[i].x + t * step.x);
  }
  for (const fraction& x : midpoints(xs)) {
    std::set<fraction> ys{-1000, -999};
    for (const loop* own : {&p, &q}) {
      for (std::size_t i = 0; i < own->size(); ++i) {
        const cell a = (*own)[i];
        const cell b = after(*own, i);
        if ((a.x < x) != (b.x < x)) ys.insert(a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x));
      }
    }
    for (const fraction& y : midpoints(ys)) {
      if (place_of(p, x, y) > 0 && place_of(q, x, y) > 0) return true;
    }
  }
  return false;
}

inline fraction squared_distance_of_edges(const loop& p, const loop& q) {
  fraction least = 1'000'000;
  for (std::size_t i = 0; i < p.size(); ++i) {
    for (std::size_t j = 0; j < q.size(); ++j) {
      if (segments_touch(p[i], after(p, i), q[j], after(q, j))) return 0;
      least = std::min({least, squared_distance(p[i], q[j], after(q, j)),
                        squared_distance(q[j], p[i], after(p, i))});
    }
  }
  return least;
}

inline cell any_cell(dice& roll, int size) {
  return {roll.between(-size, size), roll.between(-size, size)};
}

/// Grown one vertex at a time, so that it may wind in and out. Counter-clockwise.
inline loop any_loop(dice& roll, int size, int tries, cell center = {}) {
  loop p;
  do {
    p = {any_cell(roll, size), any_cell(roll, size), any_cell(roll, size)};
  } while (doubled_area(p) == 0);
  for (int i = 0; i < tries; ++i) {
    loop grown = p;
    grown.insert(grown.begin() + roll.between(0, static_cast<int>(p.size())), any_cell(roll, size));
    if (is_simple(grown)) p = grown;
  }
  if (doubled_area(p) < 0) std::reverse(p.begin(), p.end());
  for (cell& c : p) c = c + center;
  return p;
}

inline loop reversed_if(bool reverse, loop p) {
  if (reverse) std::reverse(p.begin(), p.end());
  return p;
}

template <class S = fixed64>
vec<S, d2> at(int x, int y) {
  return {S(x), S(y)};
}

template <class S = fixed64>
vec<S, d2> at(cell c) {
  return at<S>(c.x, c.y);
}

template <class S = fixed64>
std::vector<vec<S, d2>> points_of(const loop& p) {
  std::vector<vec<S, d2>> out;
  for (const cell c : p) out.push_back(at<S>(c));
  return out;
}

template <class S = fixed64>
polygon<S> shape_of(const loop& p) {
  return polygon<S>::oriented(points_of<S>(p));
}

template <class S = fixed64>
polygon<S> rectangle(int left, int bottom, int right, int top) {
  return shape_of<S>({{left, bottom}, {right, bottom}, {right, top}, {left, top}});
}

inline std::string text_of(const loop& p) {
  std::string out;
  for (const cell c : p) out += '{' + std::to_string(c.x) + ',' + std::to_string(c.y) + "},";
  return out + ' ';
}

inline fraction exactly(fixed64 x) { return fraction{x.raw()} / (std::int64_t{1} << 32); }

/// Whether x lies within half a raw unit of the exact value.
inline bool rounds(fixed64 x, const fraction& exact) {
  return abs(exactly(x) - exact) * 2 <= exactly(fixed64::from_raw(1));
}

inline bool rounds_root(fixed64 x, const fraction& square) {
  const fraction half = exactly(fixed64::from_raw(1)) / 2;
  const fraction low = std::max<fraction>(exactly(x) - half, 0);
  return low * low <= square && square <= (exactly(x) + half) * (exactly(x) + half);
}

}  // namespace graze::brute
