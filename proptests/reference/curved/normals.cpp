#include "reference/curved/normals.hpp"

#include <algorithm>
#include <utility>

namespace graze::harness::curved {
namespace {

class normal_list {
 public:
  std::vector<vector> found;

  void add(const vector& n) {
    if (dot(n, n).sign() != 0) found.push_back(unit(n));
  }

  void add_extremes(const crease& circle, const vector& v) {
    add(circle.nearest_to(v));
    if (circle.height.sign() != 0) add(circle.nearest_to(-v));
  }

  void add_crossings(const crease& p, const crease& q) {
    const vector both = cross(p.axis, q.axis);
    const real size = dot(both, both);
    if (size.sign() == 0) return;
    for (const real& height : {q.height, -q.height}) {
      const vector middle =
          (cross(q.axis, both) * p.height + cross(both, p.axis) * height) * (1 / size);
      const vector half = both * sqrt(std::max<real>(1 - dot(middle, middle), 0) / size);
      for (const vector& n : {middle, middle + half, middle - half}) add(n);
      if (height.sign() == 0) break;
    }
  }

  /// Along the crease, n moves by T = axis × n, and d·n ± r·|n × w| is stationary where
  /// (d·T)²·|n × w|² = r²·(n·w)²·(T·w)². That holds for n of any length.
  void add_along(const solid& own, const crease& circle, const solid& other) {
    for (const disc& rim : other.discs) {
      const vector d = own.discs[circle.through].center - rim.center;
      add_extremes(circle, d);
      if (rim.radius.sign() == 0) continue;
      const path w = path_of({other.axis.value()});
      for (const path& n : circle.arcs) {
        const path turn = cross(path_of({circle.axis}), n);
        const path aside = cross(n, w);
        const polynomial left = dot(path_of({d}), turn);
        const polynomial right = dot(n, w) * dot(turn, w) * polynomial{{rim.radius}};
        for (const real& t : roots_and_turns(left * left * dot(aside, aside) - right * right)) {
          add(at(n, t));
        }
      }
    }
  }

  /// The lines from a rim's nearest and furthest points to the point x from its centre.
  void add_spokes(const vector& x, const vector& axis, const real& radius) {
    const vector spoke = across(axis, x) * radius;
    add(x - spoke);
    add(x + spoke);
  }

  /// A point x = d + s, with s on the first rim, moves by T = u × s. Its distance from the second
  /// is stationary where (d·T)²·|x × w|² = r²·(d·T - (x·w)(T·w))².
  void add_between_rims(const vector& d, const vector& u, const real& first, const vector& w,
                        const real& second) {
    const polynomial scale{{1, 0, 1}};
    const path offset = path_of({d});
    const path axis = path_of({w});
    for (const path& s : halves_of_circle({}, u, first)) {
      const path x = offset * scale + s;
      const path turn = cross(path_of({u}), s);
      const path aside = cross(x, axis);
      const polynomial left = dot(offset, turn);
      const polynomial right =
          (left * scale - dot(x, axis) * dot(turn, axis)) * polynomial{{second}};
      for (const real& t : roots_and_turns(left * left * dot(aside, aside) - right * right)) {
        const vector place = at(x, t) * (1 / scale.at(t));
        add_spokes(place, w, second);
        // Where the rims meet, only their tangents give the normal.
        add(cross(at(turn, t), cross(w, place)));
      }
    }
  }

  void add_between(const solid& a, const disc& p, const solid& b, const disc& q) {
    const vector d = p.center - q.center;
    if (p.radius.sign() == 0 && q.radius.sign() == 0) {
      add(d);
    } else if (p.radius.sign() == 0) {
      add_spokes(d, b.axis.value(), q.radius);
    } else if (q.radius.sign() == 0) {
      add_spokes(d, a.axis.value(), p.radius);
    } else {
      add_between_rims(d, a.axis.value(), p.radius, b.axis.value(), q.radius);
    }
  }
};

}  // namespace

std::vector<vector> candidate_normals(const solid& a, const solid& b,
                                      const std::vector<vector>& guides) {
  normal_list out;
  for (const vector& guide : guides) out.add(guide);
  for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    for (const vector& n : own->facets) out.add(n);
    for (const crease& circle : own->creases) {
      out.add_along(*own, circle, *other);
      for (const vector& guide : guides) out.add_extremes(circle, guide);
    }
  }
  for (const crease& p : a.creases) {
    for (const crease& q : b.creases) out.add_crossings(p, q);
  }
  for (const disc& p : a.discs) {
    for (const disc& q : b.discs) out.add_between(a, p, b, q);
  }
  return std::move(out.found);
}

std::vector<vector> touching_normals(const solid& a, const solid& b, const vector& point,
                                     const std::vector<vector>& guides) {
  normal_list out;
  std::vector<crease> others = a.creases;
  others.insert(others.end(), b.creases.begin(), b.creases.end());
  for (const solid* own : {&a, &b}) {
    if (!own->axis) continue;
    const vector& u = *own->axis;
    const crease meridian{cross(u, across(u, point - own->discs[0].center)), 0, 0, {}};
    for (const vector& guide : guides) out.add_extremes(meridian, guide);
    for (const crease& circle : others) out.add_crossings(meridian, circle);
    others.push_back(meridian);
  }
  return std::move(out.found);
}

}  // namespace graze::harness::curved
