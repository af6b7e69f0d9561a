// Where a draft is, and moving it.
#pragma once

#include <graze/testing/draft.hpp>
#include <graze/testing/sampler.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// Lists of points and of boxes move through their type's `moved_by`, so their fields do not say.
inline bool is_place(const draft& owner, std::size_t i) {
  const schema& slot = owner.slot(i);
  return owner.is(schema::kind::list) || slot.moves || slot.key == "points" || slot.key == "boxes";
}

inline bool move_by(draft& x, const coords& offset, const number_line& numbers) {
  if (x.is(schema::kind::rotation)) return true;
  if (x.type->name == "prism") {
    return move_by(x.parts[0], {offset[0], offset[2]}, numbers) &&
           move_by(x.parts[1], {offset[1]}, numbers) && move_by(x.parts[2], {offset[1]}, numbers);
  }
  for (std::size_t i = 0; i < x.numbers.size(); ++i) {
    std::optional<exact> sum = numbers.nearest(x.numbers[i] + offset[i]);
    if (!sum) return false;
    x.numbers[i] = *std::move(sum);
  }
  for (std::size_t i = 0; i < x.parts.size(); ++i) {
    if (is_place(x, i) && !move_by(x.parts[i], offset, numbers)) return false;
  }
  return true;
}

/// With `offset` added to each place, and rounded; nothing if one leaves the range. Unlike
/// `translated` it keeps the type, so rounding may dent a loop and leave it invalid.
inline std::optional<draft> moved(draft x, const coords& offset, const number_line& numbers) {
  if (!move_by(x, offset, numbers)) return {};
  return x;
}

inline std::vector<coords> places_of(const draft& x);

/// What a record keeps in a frame of its own, with that frame.
inline std::vector<coords> framed_places_of(const draft& frame, const draft& inner) {
  std::vector<coords> out = places_of(inner);
  for (coords& p : out) {
    p = plus(turned(p, frame.find("rotation")->numbers), frame.find("position")->numbers);
  }
  return out;
}

/// Points that the fields name. They only steer the search, so they need not lie in the shape.
inline std::vector<coords> places_of(const draft& x) {
  if (x.is(schema::kind::vector)) return {x.numbers};
  if (x.type->name == "posed") return framed_places_of(x, *x.find("shape"));
  if (x.type->name == "anchor") return framed_places_of(*x.find("frame"), *x.find("local"));
  if (x.type->name == "frustum") return framed_places_of(*x.find("frame"), *x.find("planes"));
  std::vector<coords> out;
  if (x.type->name == "prism") {
    for (const coords& p : places_of(x.parts[0])) {
      out.push_back({p[0], x.parts[1].numbers[0], p[1]});
      out.push_back({p[0], x.parts[2].numbers[0], p[1]});
    }
  }
  for (std::size_t i = 0; i < x.parts.size(); ++i) {
    if (!is_place(x, i)) continue;
    for (coords& p : places_of(x.parts[i])) out.push_back(std::move(p));
  }
  return out;
}

/// One of the points, or the middle of two or of all.
inline coords landmark(const std::vector<coords>& points, sampler& roll) {
  coords one = roll.pick(points);
  if (roll.one_in(3)) return one;
  if (roll.one_in(2)) return times(plus(one, roll.pick(points)), exact{1} / 2);
  coords sum(one.size());
  for (const coords& p : points) sum = plus(std::move(sum), p);
  return times(sum, exact{1} / points.size());
}

/// From a landmark of one set of points to one of another; zero if either is empty.
inline coords between_landmarks(const std::vector<coords>& from, const std::vector<coords>& to,
                                std::size_t dimension, sampler& roll) {
  if (from.empty() || to.empty()) return coords(dimension);
  const coords start = landmark(from, roll);
  return plus(landmark(to, roll), start, -1);
}

}  // namespace GRAZE_PER_TARGET::detail::gen
