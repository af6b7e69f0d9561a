// What cylinders and cones share. Each is a segment with a disc across one end or both.
#pragma once

#include <graze/shape/core.hpp>

namespace GRAZE_PER_TARGET::detail {

/// Defined in <graze/query/curved.hpp>. Only programs that have such a shape compile it.
template <Scalar S>
struct curved_engine;

/// Gives a segment its discs. A cone's apex is vertex 1. With no radius it stays a segment.
template <Scalar S>
void add_discs(core<S, d3>& axis, bool pointed, const S& radius, const S& widening = S{0}) {
  static_assert(
      requires { sizeof(curved_engine<S>); },
      "queries on a cylinder or cone need #include <graze/query/curved.hpp>");
  if (sign(radius) == 0 && sign(widening) == 0) return;
  axis.held[2] = {radius, widening};
  axis.solid = true;
  axis.pointed = pointed;
  axis.curves = &curved_engine<S>::instance;
}

template <Scalar S>
constexpr errc check_ends(const vec<S, d3>& a, const vec<S, d3>& b, const S& radius) {
  if (!all_finite(a, b, radius)) return errc::not_finite;
  if (sign(radius) < 0) return errc::negative_size;
  return compare(a, b) == 0 ? errc::zero_size : errc{};
}

}  // namespace GRAZE_PER_TARGET::detail
