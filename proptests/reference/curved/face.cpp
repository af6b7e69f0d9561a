#include "reference/curved/face.hpp"

#include "reference/gap.hpp"

#include <utility>

namespace graze::harness::curved {
namespace {

/// The point of a hull that is nearest to the origin, by the reference for straight shapes.
vector nearest_to_origin(const std::vector<vector>& points, const std::vector<vector>& directions) {
  const auto fractions = [](const std::vector<vector>& list) {
    std::vector<coords> out;
    out.reserve(list.size());
    for (const vector& v : list) out.push_back({v.x.fraction(), v.y.fraction(), v.z.fraction()});
    return out;
  };
  return vector_of(core_gap({{coords(3)}}, {fractions(points), fractions(directions)}));
}

}  // namespace

face::face(const solid& shape, const vector& n, const vector& offset) {
  const bool is_polar = shape.axis && length(cross(n, *shape.axis)) <= flatness();
  const vector outward = shape.axis && !is_polar ? across(*shape.axis, n) : vector{};
  std::optional<real> top;
  for (const disc& part : shape.discs) {
    const real level = dot(part.center + outward * part.radius, n);
    if (!top || level > *top) top = level;
  }
  for (const disc& part : shape.discs) {
    const vector p = part.center + outward * part.radius;
    if (top.value() - dot(p, n) > flatness()) continue;
    points.push_back(p + offset);
    if (is_polar) radius = part.radius;
  }
  for (const vector& d : shape.directions) {
    if (abs(dot(d, n)) <= flatness()) directions.push_back(d);
  }
  is_side = shape.axis && points.size() == 2;
}

vector face::nearest_to(const vector& p) const {
  if (points.size() == 1 && directions.empty()) {
    const vector outward = p - points[0];
    return length(outward) <= radius ? p : points[0] + unit(outward) * radius;
  }
  std::vector<vector> seen = points;
  for (vector& q : seen) q = q - p;
  return p + nearest_to_origin(seen, directions);
}

bool face::holds(const vector& p) const {
  return length(nearest_to(p) - p) <= shifted(resolution(), -8);
}

vector shared_point(const face& a, const face& b) {
  const auto is_point = [](const face& x) { return x.points.size() + x.directions.size() == 1; };
  const face& line = a.is_side ? a : b;
  const face& other = a.is_side ? b : a;
  vector out = a.radius.sign() > 0   ? b.nearest_to(a.points[0])
               : b.radius.sign() > 0 ? a.nearest_to(b.points[0])
               : is_point(a)         ? a.points[0]
               : is_point(b)         ? b.points[0]
                             : first_on_line((line.points[0] + line.points[1]) * (real{1} / 2),
                                             line.points[0], other.points, other.directions);
  if (!a.holds(out) || !b.holds(out)) throw uncertified{"the reference's faces share no point"};
  return out;
}

/// Once space is stretched across the line, the nearest point of all is as good as on it.
vector first_on_line(const vector& from, const vector& to, std::vector<vector> points,
                     std::vector<vector> directions) {
  const vector line = unit(to - from);
  const auto stretched = [&](const vector& v, const real& factor) {
    const vector along = line * dot(v, line);
    return along + (v - along) * factor;
  };
  const real thin = tolerance(1, 8);
  for (vector& p : points) p = stretched(p - from, 1 / thin);
  for (vector& d : directions) d = stretched(d, 1 / thin);
  return from + stretched(nearest_to_origin(points, directions), thin);
}

}  // namespace graze::harness::curved
