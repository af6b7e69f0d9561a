// The sectors of a ring that may hold the least overlap. Mostly there are none, and its polynomial
// need not be made.
#pragma once

#include <graze/query/curved/ring.hpp>
#include <graze/query/curved/sectors.hpp>
#include <graze/query/curved/shortlist.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The sectors of a cone's normals along which a rim may lead the other shape, by little enough.
template <Measuring T>
sectors open_sectors(const view<T>& seen, const shortlist& list, const lead& from,
                     const ring_frame<T>& frame, const normal_ring<T>& normals) {
  sectors open;
  if (from.half != 0) return open;
  const rough_vector p = roughly(frame.first * normals.run);
  const rough_vector q = roughly(frame.second * normals.run);
  const rough_vector middle = roughly(normals.axis * normals.rise);
  if (!(p.error + q.error + middle.error < direction_margin / 64)) return open;
  const auto keep = [&](const triple<coarse>& v, coarse level) {
    open.keep(dot(p.at, v).value, dot(q.at, v).value, (dot(middle.at, v) + level).value);
  };
  const approximate_pair& approx = *seen.approx;
  const auto& [a, b] = from.both;
  const int k = a.kind == feature::rim ? 0 : 1;
  keep(negated_if((k == 0) != ((k == 0 ? a : b).i == 1), approx[k].axis), approx[k].rise);
  open.outlast([&](coarse c, coarse s) {
    const triple<coarse> n = p.at * c + q.at * s + middle.at;
    keep(approx[1].support(-n) - approx[0].support(n) - list.shift, list.ceiling);
  });
  return open;
}

/// The sectors of a rim that may hold a witness. It lies off the `other` rim along a normal of
/// that, inward by the overlap or outward by the distance.
template <Measuring T>
sectors open_sectors(const view<T>& seen, const shortlist& list, const lead& from,
                     const ring_frame<T>& frame, const triple<T>& offset, int other) {
  sectors open;
  if (from.half != 0) return open;
  const rough_vector p = roughly(frame.first * seen[1 - other].disc);
  const rough_vector q = roughly(frame.second * seen[1 - other].disc);
  const rough_vector between = roughly(offset);
  if (!(p.error + q.error + between.error < direction_margin / 64)) return open;
  const solid& b = (*seen.approx)[other];
  const coarse depth = most(list.ceiling, 0.0), gap = list.gap;
  const triple<coarse> up = (other == 0 ? from.both.a : from.both.b).i == 1 ? b.axis : -b.axis;
  const double x = dot(p.at, up).value, y = dot(q.at, up).value;
  open.keep(x, y, (most(depth, gap * b.rise) - dot(between.at, up)).value);
  open.keep(-x, -y, (most(gap, depth * b.rise) + dot(between.at, up)).value);
  if (!open.is_empty())
    open.keep_length(cross(b.axis, between.at), cross(p.at, b.axis), cross(q.at, b.axis),
                     b.disc - depth, most(b.disc + gap, depth - b.disc));
  return open;
}

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
