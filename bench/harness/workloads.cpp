#include "workloads.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <string>

namespace bench {
namespace {

constexpr double unit = 0x1p-20;

/// A whole quaternion of this squared norm turns multiples of it into whole numbers.
constexpr int slope_norm = 5 * 13 * 17;

/// Where a hull and an octagon have their flat tops.
constexpr double hull_top = 830 * slope_norm * unit;
constexpr double octagon_top = 1139 * slope_norm * unit;

double snapped(double x, double step) { return std::round(x / step) * step; }

figure moved(figure shape, const place& by) {
  for (place& p : shape.at) p = stored(p + by);
  return shape;
}

trial moved(const trial& pair, const place& by) {
  return {moved(pair.a, by), moved(pair.b, by), pair.motion};
}

quaternion product(const quaternion& a, const quaternion& b) {
  return {
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

place turned(const place& p, const quaternion& q) {
  const quaternion r = product(product(q, {0, p.x, p.y, p.z}), {q.w, -q.x, -q.y, -q.z});
  return {r.x / q.norm(), r.y / q.norm(), r.z / q.norm()};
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

const std::vector<quaternion>& slopes() {
  static const auto all = [] {
    std::vector<quaternion> out;
    constexpr int side = 67;
    for (int i = 0; i < side * side * side; ++i) {
      const int x = i % side - 33, y = i / side % side - 33, z = i / side / side - 33;
      const double w = std::sqrt(std::max(slope_norm - x * x - y * y - z * z, 0));
      if (w > 0 && w == std::floor(w)) out.push_back({w, 1.0 * x, 1.0 * y, 1.0 * z});
    }
    return out;
  }();
  return all;
}

/// Random numbers that are multiples of a step.
class dice {
 public:
  dice(unsigned seed, bool flat, double step = unit) : random_(seed), flat_(flat), step_(step) {}

  double share() { return static_cast<double>(random_() >> 11) * 0x1p-53; }
  bool coin() { return share() < 0.5; }
  int whole(int low, int high) { return low + static_cast<int>(share() * (high - low + 1)); }
  double number(double low, double high) { return snapped(low + (high - low) * share(), step_); }
  double size() { return number(0.5, 1.5); }
  place sizes() { return {size(), size(), size()}; }

  place within(double range) {
    return {number(-range, range), number(-range, range), flat_ ? 0 : number(-range, range)};
  }

  place level(double range, double y) {
    const place p = within(range);
    return {p.x, y, p.z};
  }

  place on_sphere(double radius) {
    for (;;) {
      const place p = within(1);
      if (p.length() > 1 || p.length() < 0.1) continue;
      const place q = p * (radius / p.length());
      return {snapped(q.x, step_), snapped(q.y, step_), snapped(q.z, step_)};
    }
  }

  quaternion rotation() {
    for (;;) {
      const place p = within(1);
      const quaternion q =
          flat_ ? quaternion{p.x, 0, 0, p.y} : quaternion{number(-1, 1), p.x, p.y, p.z};
      if (q.norm() > 1 || q.norm() < 0.01) continue;
      const auto [w, x, y, z] = q.unit();
      return {snapped(w, unit), snapped(x, unit), snapped(y, unit), snapped(z, unit)};
    }
  }

  /// One of `slopes`; if `level`, about y.
  quaternion slope(bool level) {
    if (level && flat_) return {};
    for (;;) {
      const auto& q = slopes()[random_() % slopes().size()];
      if (flat_ ? q.x == 0 && q.y == 0 : !level || (q.x == 0 && q.z == 0)) return q;
    }
  }

  /// Half a unit or so along the floor, and if `square`, along an axis.
  place across(bool square) {
    const double x = number(0.3, 0.7);
    if (flat_) return {x, 0, 0};
    if (square) return coin() ? place{x, 0, 0} : place{0, 0, x};
    return {x, 0, number(-0.5, 0.5)};
  }

 private:
  std::mt19937_64 random_;
  bool flat_;
  double step_;
};

std::vector<place> draw_outline(kind what) {
  if (what == kind::octagon) {
    const double a = octagon_top, b = 0.5;
    return {{a, b}, {b, a}, {-b, a}, {-a, b}, {-a, -b}, {-b, -a}, {b, -a}, {a, -b}};
  }
  // A square top and bottom to rest on, and the other vertices on the same sphere between them.
  std::vector<place> out;
  for (const double y : {-hull_top, hull_top}) {
    for (const double x : {-0.5, 0.5}) out.insert(out.end(), {{x, y, -0.5}, {x, y, 0.5}});
  }
  dice roll{1, false};
  while (out.size() < (what == kind::hull ? 24U : 1000U)) {
    const place p = roll.on_sphere(out[0].length());
    if (std::abs(p.y) < hull_top) out.push_back(p);
  }
  return out;
}

const std::vector<place>* outline_of(kind what, int power = 0) {
  if (what != kind::hull && what != kind::boulder && what != kind::octagon) return nullptr;
  static std::map<std::pair<kind, int>, std::vector<place>> made;
  std::vector<place>& points = made[{what, power}];
  if (points.empty()) {
    points = each_of(draw_outline(what), [&](const place& p) { return p * std::ldexp(1, power); });
  }
  return &points;
}

figure scaled(figure shape, int power) {
  const double by = std::ldexp(1, power);
  for (place& p : shape.at) p = p * by;
  shape.extent = shape.extent * by;
  shape.radius *= by;
  shape.outline = outline_of(shape.what, power);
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
      return {what, {}, roll.sizes(), roll.size(), roll.rotation(), outline_of(what)};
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
              yaw,  outline_of(what)};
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
  if (load == workload::range) return full_range(in, count, hits);
  return ties(in, count, load == workload::resting);
}

}  // namespace bench
