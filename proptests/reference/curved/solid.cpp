#include "reference/curved/solid.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace graze::harness::curved {
namespace {

bool add_if_new(std::vector<vector>& normals, const vector& n) {
  const real apart = tolerance(1, 2);
  const bool is_new =
      std::ranges::all_of(normals, [&](const vector& old) { return length(old - n) > apart; });
  if (is_new) normals.push_back(n);
  return is_new;
}

/// Half of it, as two sides of a square.
std::vector<path> great_circle(const vector& axis) {
  const vector first = across(axis, {});
  const vector second = cross(axis, first);
  return {path_of({first, second}), path_of({second, first})};
}

}  // namespace

vector crease::nearest_to(const vector& v) const {
  return axis * height + across(axis, v) * sqrt(1 - height * height);
}

solid::solid(const region& shape, const exact& size) : radius(exact{shape.radius / size}) {
  if (precision::bits() < 256) throw std::logic_error{"the curved reference needs a precision"};
  for (const coords& p : shape.points) discs.push_back({vector_of(p * (1 / size))});
  for (const coords& d : shape.directions) directions.push_back(unit(vector_of(d)));
  const auto chord = [&](std::size_t i, std::size_t j) {
    return unit(vector_of(shape.points[j] - shape.points[i]));
  };
  if (shape.curved()) {
    for (const std::size_t i : {0U, 1U}) discs[i].radius = real{exact{shape.rims.at(i) / size}};
    axis = chord(0, 1);
    add_side();
    return;
  }
  for (std::size_t i = 0; i < discs.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) add_edge(i, chord(i, j));
    for (const vector& d : directions) add_edge(i, d);
  }
}

void solid::add_side() {
  const vector& u = axis.value();
  const real run = length(discs[1].center - discs[0].center);
  const real fall = discs[0].radius - discs[1].radius;
  const real slant = sqrt(run * run + fall * fall);
  const real height = fall / slant;
  creases.push_back(
      {u, height, 0,
       fall.sign() == 0 ? great_circle(u) : halves_of_circle(u * height, u, run / slant)});
  facets.push_back(u);
}

/// The line is an edge if two supporting planes hold it and some more of the core, or if it holds
/// all of the core.
void solid::add_edge(std::size_t through, const vector& line) {
  const vector& start = discs[through].center;
  std::vector<vector> others = directions;
  for (const disc& other : discs) others.push_back(other.center - start);
  std::vector<vector> ends;
  bool is_thin = true;
  for (const vector& other : others) {
    const vector aside = cross(line, other);
    if (length(aside) <= noise()) continue;
    is_thin = false;
    const vector n = unit(aside);
    for (const vector& side : {n, -n}) {
      if (is_behind(start, side) && add_if_new(ends, side)) add_if_new(facets, side);
    }
  }
  if (!is_thin && ends.size() < 2) return;
  const bool is_wedge = ends.size() == 2 && length(ends[0] + ends[1]) > flatness();
  creases.push_back({line, 0, through,
                     is_wedge ? std::vector{path_of({ends[0] + ends[1], ends[1] - ends[0]})}
                              : great_circle(line)});
}

bool solid::is_behind(const vector& point, const vector& n) const {
  const real slack = noise();
  const real level = dot(point, n) + slack;
  return std::ranges::all_of(directions, [&](const vector& d) { return dot(d, n) <= slack; }) &&
         std::ranges::all_of(discs, [&](const disc& p) { return dot(p.center, n) <= level; });
}

shadow solid::along(const vector& n) const {
  const real sine = axis ? length(cross(n, *axis)) : real{};
  shadow out;
  for (const disc& part : discs) {
    const real middle = dot(part.center, n);
    const real spread = part.radius * sine;
    if (real low = middle - spread; !out.low || low < *out.low) out.low = std::move(low);
    if (real high = middle + spread; !out.high || high > *out.high) out.high = std::move(high);
  }
  for (const vector& d : directions) {
    const real rate = dot(d, n);
    if (abs(rate) > noise()) (rate.sign() > 0 ? out.high : out.low).reset();
  }
  return out;
}

}  // namespace graze::harness::curved
