#pragma once

#include <graze/number/column.hpp>
#include <graze/number/surd.hpp>

namespace GRAZE_PER_TARGET::detail {

/// Positive if two 3D directions are seen at a slope of less than 1 in 8, along a normal whose
/// squared length is `size`. Such rods can rest on each other along a line.
template <class Heading, class Normal, class Size>
constexpr auto side_by_side(const Heading& e, const Heading& f, const Normal& n, const Size& size) {
  return number::surd{abs(dot(cross(e, n), cross(f, n))), -scaled<3>(abs(dot(cross(e, f), n))),
                      size, number::one{}};
}

}  // namespace GRAZE_PER_TARGET::detail
