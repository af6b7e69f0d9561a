// What a frame of a game holds: shapes whose faces are all but parallel, a hair deep or apart.
#pragma once

#include <graze/testing/boundary.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// b and then a, scaled so that the largest component is 1 or -1.
inline coords composed(const coords& a, const coords& b) {
  const coords out = a.size() == 2 ? coords{a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]}
                                   : coords{a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
                                            a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
                                            a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
                                            a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0]};
  return times(out, 1 / largest(out));
}

/// Turns it about zero, and rounds. False for a shape that is tied to the axes.
inline bool turn_by(draft& x, const coords& rotation, const palette& from) {
  if (x.type->name == "aabb") return false;
  if (x.is(schema::kind::rotation)) x.numbers = from.numbers().held(composed(rotation, x.numbers));
  if (x.is(schema::kind::vector)) {
    if (x.numbers.size() != from.dimension()) return false;
    x.numbers = from.numbers().held(turned(x.numbers, rotation));
  }
  const bool framed = x.find("rotation") != nullptr || x.find("frame") != nullptr;
  for (std::size_t i = 0; i < x.parts.size(); ++i) {
    const bool inside_frame = framed && !x.slot(i).moves && x.slot(i).key != "rotation";
    if (!inside_frame && !turn_by(x.parts[i], rotation, from)) return false;
  }
  return true;
}

/// Tilts each of some level shapes by a hair. Half of the time, if all can turn, it also puts them
/// on one slope. Returns the way that is then up.
inline coords tilt(std::vector<draft>& shapes, const palette& from, const draft_test& valid) {
  const exact half_angle = from.hair() / 8;
  const auto lean = [&] {
    const auto part = [&] { return half_angle * from.signed_fraction(); };
    return from.dimension() == 2 ? coords{1, part()} : coords{1, part(), 0, part()};
  };
  const auto turn = [&](draft& x, const coords& rotation) {
    draft there = x;
    if (!turn_by(there, rotation, from) || !valid(there)) return false;
    x = std::move(there);
    return true;
  };
  if (from.dimension() == 1) return {1};
  coords up = along_axis(from.dimension(), 1, 1);
  if (from.roll().one_in(2)) {
    coords slope(from.dimension() == 2 ? 2 : 4, 1);
    for (std::size_t i = 1; i < slope.size(); ++i) slope[i] = from.signed_fraction();
    std::vector<draft> sloped = shapes;
    if (std::ranges::all_of(sloped, [&](draft& x) { return turn(x, composed(slope, lean())); })) {
      shapes = std::move(sloped);
      return turned(std::move(up), slope);
    }
  }
  for (draft& x : shapes) turn(x, lean());
  return up;
}

/// From an offset near which the answer holds, goes up or down to a hair from where it ends.
inline std::optional<coords> resting_offset(const coords& start, const coords& up,
                                            const offset_test& holds, const palette& from) {
  const number_line& numbers = from.numbers();
  coords yes = numbers.held(plus(start, from.vector(start.size()), exact{1} / 2));
  if (holds(yes) != true) yes = numbers.held(start);
  if (holds(yes) != true) return {};
  const exact reach = from.scale() * from.among({16, -16});
  for (const exact& height : {reach, -reach}) {
    coords no = numbers.held(plus(yes, up, height));
    if (holds(no) != false) continue;
    if (!bisect(yes, no, holds, numbers)) return {};
    return numbers.held(plus(yes, up, from.scale() * from.hair() * from.signed_fraction()));
  }
  return {};
}

}  // namespace GRAZE_PER_TARGET::detail::gen
