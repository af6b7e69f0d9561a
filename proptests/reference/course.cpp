#include "reference/course.hpp"

#include "reference/relations.hpp"

#include <algorithm>

namespace graze::harness {

bool course::meets(const exact& from, std::optional<exact> to) const {
  const exact start = std::max<exact>(from, 0);
  if (end && (!to || *end < *to)) to = end;
  if (to && *to < start) return false;
  const region trail = swept(mover, motion, start, to);
  if (!strict) return reference::intersects(trail, target);
  // A point's trail penetrates a 3D triangle that the point itself never can.
  return reference::can_penetrate(mover, target) && reference::penetrates(trail, target);
}

}  // namespace graze::harness
