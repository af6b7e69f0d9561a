#include "workloads.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "dice.hpp"
#include "piles.hpp"

namespace bench {
namespace {

/// Where a hull and an octagon have their flat tops.
constexpr double hull_top = 830 * slope_norm * unit;
constexpr double octagon_top = 1139 * slope_norm * unit;

figure moved(figure shape, const place& by) {
  for (place& p : shape.at) p = stored(p + by);
  return shape;
}

trial moved(const trial& pair, const place& by) {
  return {moved(pair.a, by), moved(pair.b, by), pair.motion};
}

figure turned(figure shape, const quaternion& q) {
  if (shape.what == kind::aabb) return shape;
  for (place& p : shape.at) p = turned(p, q);
  if (shape.what == kind::ray) shape.extent = turned(shape.extent, q);
  // The same rotation, with a norm near 1 and as many digits as any other.
  const quaternion whole = product(q, shape.turn);
  shape.turn = whole.times(std::floor(1 / (unit * std::sqrt(whole.norm()))) * unit);
  return shape;
}

std::vector<place> draw_outline(kind what, std::size_t vertices) {
  if (what == kind::octagon) {
    const double a = octagon_top, b = 0.5;
    return {{a, b}, {b, a}, {-b, a}, {-a, b}, {-a, -b}, {-b, -a}, {b, -a}, {a, -b}};
  }
  // A square top and bottom to rest on, and the other vertices on the same sphere between them.
  std::vector<place> out;
  for (const double y : {-hull_top, hull_top}) {
    for (const double x : {-0.5, 0.5}) out.insert(out.end(), {{x, y, -0.5}, {x, y, 0.5}});
  }
  if (what == kind::polytope) {
    // With its bottom turned, the least of them is no box.
    const double reach = snapped(std::sqrt(0.5), unit);
    for (std::size_t i = 0; i < 4; ++i) {
      const place p = out[i];
      out[i] = {(p.x + p.z) * reach, p.y, (p.x - p.z) * reach};
    }
  }
  dice roll{1, false};
  while (out.size() < vertices) {
    const place p = roll.on_sphere(out[0].length());
    if (std::abs(p.y) < hull_top) out.push_back(p);
  }
  return out;
}

const std::vector<place>* outline_of(kind what, std::size_t vertices, int power = 0) {
  static std::map<std::tuple<kind, std::size_t, int>, std::vector<place>> made;
  std::vector<place>& points = made[{what, vertices, power}];
  if (points.empty()) {
    points = each_of(draw_outline(what, vertices),
                     [&](const place& p) { return p * std::ldexp(1, power); });
  }
  return &points;
}

const std::vector<place>* some_outline(kind what, dice& roll) {
  switch (what) {
    case kind::octagon:
      return outline_of(what, 8);
    case kind::hull:
      return outline_of(what, 24);
    case kind::polytope:
      return outline_of(what, 4 * static_cast<std::size_t>(roll.whole(2, 8)));
    case kind::boulder:
      return outline_of(what, 1000);
    default:
      return nullptr;
  }
}

figure scaled(figure shape, int power) {
  const double by = std::ldexp(1, power);
  for (place& p : shape.at) p = p * by;
  shape.extent = shape.extent * by;
  shape.radius *= by;
  if (shape.outline != nullptr)
    shape.outline = outline_of(shape.what, shape.outline->size(), power);
  return shape;
}

/// In any pose, centred on zero.
figure loose(kind what, dice& roll) {
  const place half = roll.on_sphere(roll.size());
  switch (what) {
    case kind::ray:
    case kind::segment: {
      const place from = roll.on_sphere(6);
      return {what, {from, from * -1}, from * -1};
    }
    case kind::aabb: {
      const place corner = roll.sizes();
      return {what, {corner * -1, corner}};
    }
    case kind::triangle: {
      const place a = roll.within(1.2), b = roll.within(1.2), c = roll.within(1.2);
      return {what, {a - b, b - c, c - a}};
    }
    case kind::capsule:
    case kind::capsule2d:
      return {what, {half * -1, half}, {}, roll.number(0.25, 0.75)};
    case kind::cylinder:
    case kind::cone:
      return {what, {half * -1, half}, {}, roll.size()};
    default:
      return {what, {}, roll.sizes(), roll.size(), roll.rotation(), some_outline(what, roll)};
  }
}

/// It holds zero, and lies below the plane y = 0 if `side` is -1, or above it if that is 1. Those
/// that can either stand or lie do each half of the time.
figure resting(kind what, double side, bool square, dice& roll) {
  const place up{0, side, 0}, along = roll.across(square), aside = roll.level(0.3, 0);
  const place half = roll.sizes(), rise = up * (2 * half.y);
  const bool stands = roll.coin();
  const quaternion yaw = square ? quaternion{} : roll.slope(true);
  const auto rod = [&](double radius) {
    const place foot = up * radius;
    return stands ? figure{what, {foot, foot + rise}, {}, radius}
                  : figure{what, {foot - along, foot + along * 2}, {}, radius};
  };
  switch (what) {
    case kind::ray:
      return stands ? figure{what, {}, rise} : figure{what, {along * -6}, along};
    case kind::segment:
      return rod(0);
    case kind::aabb:
      return {what, {aside + up * half.y - half, aside + up * half.y + half}};
    case kind::obb:
      return {what, {aside + up * half.y}, half, 0, yaw};
    case kind::capsule:
    case kind::capsule2d:
      return rod(roll.number(0.25, 0.75));
    case kind::ball:
    case kind::circle:
      return {what, {up * half.x}, {}, half.x};
    case kind::triangle:
      if (stands) return {what, {along * -1, along * 2, aside + rise}};
      return {what, {{{-half.x, 0, -half.z}, {half.y, 0, -half.z}, {aside.x, 0, 2 * half.z}}}};
    case kind::cylinder:
      return stands ? figure{what, {aside, aside + rise}, {}, half.x} : rod(half.x);
    case kind::cone:
      return stands ? figure{what, {aside + rise, aside}, {}, half.x}
                    : figure{what, {place{}, rise}, {}, half.x};
    default:
      return {what, {aside + up * (is_flat(what) ? octagon_top : hull_top)},
              {},   0,
              yaw,  some_outline(what, roll)};
  }
}

bool moves(const contest& in) { return in.asks == query::sweep || in.asks == query::advance; }

trials spread(const contest& in, std::size_t count, double range) {
  dice roll{1, is_flat(in.a)};
  trials out;
  while (out.size() < count) {
    trial next{loose(in.a, roll), loose(in.b, roll), {}};
    next.b = moved(next.b, roll.within(range));
    if (in.asks == query::contains) next.a = scaled(next.a, 1);
    if (moves(in)) {
      next.motion = roll.on_sphere(2.5) * 4;
      next.a = moved(next.a, next.motion * -0.75);
    }
    out.push_back(moved(next, roll.within(1)));
  }
  return out;
}

/// How far to spread the shapes for half of them to hit.
double even_range(const contest& in, const oracle& hits) {
  double close = 0, far = 8;
  for (int step = 0; step < 7 && !never_meet(in); ++step) {
    const double range = (close + far) / 2;
    (std::ranges::count(hits(spread(in, 256, range)), true) > 128 ? close : far) = range;
  }
  return (close + far) / 2;
}

trials general(const contest& in, std::size_t count, const oracle& hits) {
  static std::map<std::string, double> ranges;
  double& range = ranges[in.name()];
  if (range == 0) range = even_range(in, hits);
  return spread(in, count, range);
}

/// A sweep ends in the tie. An advance starts in it, and presses on.
trials ties(const contest& in, std::size_t count, bool square) {
  dice roll{2, is_flat(in.a), square ? unit : slope_norm * unit};
  trials out;
  while (out.size() < count) {
    trial next{resting(in.a, -1, square, roll), resting(in.b, 1, square, roll), {}};
    if (moves(in)) next.motion = roll.level(1, roll.size());
    if (in.asks == query::sweep) next.a = moved(next.a, next.motion * -1);
    if (!square) {
      const quaternion q = roll.slope(in.a == kind::aabb || in.b == kind::aabb);
      next = {turned(next.a, q), turned(next.b, q), turned(next.motion, q)};
    }
    out.push_back(moved(next, roll.within(2)));
    out.back().is_tie = true;
  }
  return out;
}

/// Boxes with one rotation, face to face. Half of them just touch, and half are a little deep.
trials tied_boxes(const contest& in, std::size_t count, workload load) {
  dice roll{5, is_flat(in.a), slope_norm * unit};
  const bool stacked = load == workload::stacked;
  trials out;
  while (out.size() < count) {
    const place low = roll.sizes(), high = stacked ? low : roll.sizes();
    const double depth = roll.coin() ? 0 : slope_norm * unit;
    const place offset = roll.level(stacked ? 0 : 0.9, low.y + high.y - depth);
    trial next{{in.a, {}, low}, {in.b, {offset}, high}, {}};
    const bool rotates = load == workload::rotated || (stacked && roll.coin());
    if (rotates && depth == 0) {
      const quaternion q = roll.slope(false);
      next = {turned(next.a, q), turned(next.b, q), {}};
    } else if (rotates) {
      next.a.turn = next.b.turn = roll.rotation();
      next.b.at[0] = turned(offset, next.a.turn);
    }
    out.push_back(moved(next, roll.within(2)));
  }
  return out;
}

trials cylinders_at_rest(const contest& in, std::size_t count, workload load) {
  dice roll{6, false};
  trials out;
  while (out.size() < count) {
    const double radius = roll.number(0.2, 0.6), sunk = -0x1p-13;
    const place half = roll.sizes() * 2, aside = roll.level(0.3, sunk);
    const place lean = roll.coin() ? place{} : roll.within(1) * 0x1p-14;
    const place along = roll.across(false), middle = aside + place{0, radius, 0};
    trial next{{in.a, {place{0, -half.y, 0}}, half, 0, roll.slope(true)},
               {in.b, {middle - along, middle + along + lean}, {}, radius},
               {}};
    next.a = turned(next.a, {});
    if (in.a == kind::triangle)
      next.a.at = {{{-half.x, 0, -half.z}, {half.y, 0, -half.z}, {0, 0, half.z}}};
    if (load == workload::standing) next.b.at = {aside, aside + place{0, roll.size(), 0} + lean};
    if (load == workload::rolling) {
      const quaternion q = roll.rotation();
      next = {turned(next.a, q), turned(next.b, q), {}};
    }
    out.push_back(moved(next, roll.within(2)));
  }
  return out;
}

/// Slides b out of each hit along an axis, and halves the way until it is one unit long.
trials near(const contest& in, std::size_t count, const oracle& hits) {
  dice roll{3, is_flat(in.a)};
  const trials pool = never_meet(in) ? ties(in, count, false) : general(in, 4 * count, hits);
  const std::vector<bool> hit = hits(pool);
  trials inside;
  std::vector<place> ways;
  for (std::size_t i = 0; i < pool.size() && inside.size() < count; ++i) {
    if (!hit[i]) continue;
    inside.push_back(moved(pool[i], {10, 10, is_flat(in.a) ? 0.0 : 10.0}));
    ways.push_back(roll.coin() ? place{1, 0, 0} : place{0, 1, 0});
  }
  std::vector<double> gone(inside.size());
  const auto further = [&](const auto& by) {
    trials out = inside;
    for (std::size_t i = 0; i < out.size(); ++i)
      out[i].b = moved(out[i].b, ways[i] * (gone[i] + by()));
    return out;
  };
  for (int power = 24; power >= 0; --power) {
    const double step = std::ldexp(unit, power);
    const std::vector<bool> still = hits(further([&] { return step; }));
    for (std::size_t i = 0; i < gone.size(); ++i) gone[i] += still[i] ? step : 0;
  }
  return further([&] { return roll.coin() ? unit : 0; });
}

trials full_range(const contest& in, std::size_t count, const oracle& hits) {
  dice roll{4, is_flat(in.a)};
  return each_of(general(in, count, hits), [&](const trial& pair) {
    const int power = roll.whole(-12, 26);
    const double away = std::ldexp(1, std::min(power + roll.whole(0, 10), 30));
    return moved({scaled(pair.a, power), scaled(pair.b, power), pair.motion * std::ldexp(1, power)},
                 roll.within(1) * away);
  });
}

}  // namespace

place stored(const place& p) {
  // g++ 12 drops casts to `float` and back when it vectorises them.
  const auto narrow = [](double x) {
    return x == 0 ? 0 : snapped(x, std::ldexp(1, std::max(std::ilogb(x) - 23, -32)));
  };
  return {narrow(p.x), narrow(p.y), narrow(p.z)};
}

std::vector<figure> scattered(kind what, std::size_t count, double range, unsigned seed) {
  dice roll{seed, is_flat(what)};
  std::vector<figure> out;
  while (out.size() < count) {
    const figure next = loose(what, roll);
    out.push_back(moved(next, roll.within(range)));
  }
  return out;
}

trials deal(const contest& in, workload load, std::size_t count, const oracle& hits) {
  if (load == workload::general) return general(in, count, hits);
  if (load == workload::near) return near(in, count, hits);
  if (load == workload::pyramid) return pyramid_pairs(in.a);
  if (load == workload::heap) return heap_pairs(in.a);
  if (load >= workload::standing) return cylinders_at_rest(in, count, load);
  if (load >= workload::unrotated) return tied_boxes(in, count, load);
  if (load == workload::range) return full_range(in, count, hits);
  return ties(in, count, load == workload::resting);
}

}  // namespace bench
