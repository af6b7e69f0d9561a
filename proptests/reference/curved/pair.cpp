#include "reference/curved/pair.hpp"

#include "reference/curved/normals.hpp"
#include "reference/curved/sphere.hpp"
#include "reference/gap.hpp"

#include <algorithm>
#include <utility>

namespace graze::harness::curved {
namespace {

exact above(const exact& x) { return power_of_two(binary_exponent(x) + 1); }

int sign_past_noise(const real& x) { return abs(x) <= noise() ? 0 : x.sign(); }

/// x·scale, to the resolution.
estimate snapped(const real& x, const exact& scale = 1) {
  const exact step = resolution().fraction() * above(scale) / 2;
  const exact steps = x.fraction() * scale / step;
  return {mpz_class{steps + exact{sgn(steps)} / 2} * step, step};
}

place snapped(const vector& v, const exact& scale = 1) {
  return {snapped(v.x, scale), snapped(v.y, scale), snapped(v.z, scale)};
}

std::vector<vector> guides_for(const vector& preferred) {
  return {unit(preferred), {0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
}

bool is_preferred(const vector& n, const vector& rival, const std::vector<vector>& guides) {
  for (const vector& guide : guides) {
    if (const real gain = dot(n - rival, guide); abs(gain) > last_step()) return gain.sign() > 0;
  }
  return false;
}

vector middle_of(const solid& shape) {
  return (shape.discs[0].center + shape.discs[1].center) * (real{1} / 2);
}

bool has_lines(const region& shape) {
  return std::ranges::any_of(shape.directions,
                             [&](const coords& d) { return in_cone(-d, shape.directions); });
}

}  // namespace

pair::pair(const region& a, const region& b)
    : first_(a),
      second_(b),
      size_(above(std::max(a.extent(), b.extent()))),
      a_(a, size_),
      b_(b, size_) {}

pair::way pair::least_way(const solid& a, const vector& preferred) const {
  const std::vector<vector> guides = guides_for(preferred);
  std::vector<way> ways;
  const auto best_with = [&](const std::vector<vector>& normals) {
    for (const vector& n : normals) {
      const shadow first = a.along(n);
      const shadow second = b_.along(n);
      if (first.high && second.low) ways.push_back({n, *first.high - *second.low});
      if (first.low && second.high) ways.push_back({-n, *second.high - *first.low});
    }
    way best = std::ranges::min(ways, {}, &way::overlap);
    // Cores that are apart have one normal.
    if (sign_past_noise(best.overlap) < 0) return best;
    const real tied = best.overlap + noise();
    for (const way& other : ways) {
      if (other.overlap <= tied && is_preferred(other.normal, best.normal, guides))
        best.normal = other.normal;
    }
    return best;
  };
  way out = best_with(candidate_normals(a, b_, guides));
  // A cast, which moves a, never reads the normal of cores that touch.
  if (&a != &a_ || sign_past_noise(out.overlap) != 0) return out;
  return best_with(touching_normals(a, b_, witness(out), guides));
}

pair::way pair::way_at(const vector& offset) const {
  solid moved = a_;
  for (disc& part : moved.discs) part.center = part.center + offset;
  return least_way(moved);
}

const pair::way& pair::resting() const {
  if (resting_) return *resting_;
  way out = least_way(a_);
  // It throws unless a point of each shape confirms the value.
  static_cast<void>(witness(out));
  if (first_.bounded() && second_.bounded() && !overlaps_all_round(a_, b_, out.overlap))
    throw uncertified{"the reference has left out a normal"};
  return resting_.emplace(std::move(out));
}

/// On b's core.
vector pair::witness(const way& out, const vector& offset) const {
  return shared_point({a_, out.normal, offset - out.normal * out.overlap}, {b_, -out.normal, {}});
}

place pair::world(const vector& p) const { return snapped(p, size_); }

int pair::depth_sign(const exact& extra) const {
  return sign_past_noise(resting().overlap + radii() + real{exact{extra / size_}});
}

int pair::compare_distance(const pair& other) const {
  const real size{std::max(size_, other.size_)};
  const auto gap = [&](const pair& x) {
    return std::max<real>(-x.resting().overlap - x.radii(), 0) * real{x.size_} / size;
  };
  return sign_past_noise(gap(*this) - gap(other));
}

/// Then b's support function is nowhere the greater.
bool pair::a_contains_b() const {
  if (!second_.bounded() || depth_sign() < 0) return false;
  const real spare = a_.radius - b_.radius + noise();
  return std::ranges::all_of(candidate_normals(a_, b_, guides_for({})), [&](const vector& n) {
    const shadow outer = a_.along(n);
    const shadow inner = b_.along(n);
    return (!outer.high || inner.high.value() - *outer.high <= spare) &&
           (!outer.low || *outer.low - inner.low.value() <= spare);
  });
}

contact pair::contact_for(const coords& preferred) const {
  const bool may_tie = !is_zero(preferred) && sign_past_noise(resting().overlap) >= 0;
  const way out = may_tie ? least_way(a_, vector_of(preferred)) : resting();
  const vector p = witness(out);
  const real depth = out.overlap + radii();
  const exact scale = sign_past_noise(depth) == 0 ? exact{1} : abs(depth).fraction();
  return {snapped(depth, size_),
          snapped(abs(depth), scale * size_ * size_),
          snapped(out.normal),
          world(p + out.normal * (out.overlap + a_.radius)),
          world(p - out.normal * b_.radius),
          least_points(out)};
}

std::size_t pair::least_points(const way& out) const {
  for (const region* shape : {&first_, &second_}) {
    // A ray or an open frustum gives one point.
    if (!shape->bounded() && !has_lines(*shape)) return 1;
  }
  const face a{a_, out.normal, -out.normal * out.overlap};
  const face b{b_, -out.normal, {}};
  std::size_t count = 1;
  for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    if (own->is_side && other->holds(own->points[0]) && other->holds(own->points[1])) count = 2;
    if (own->radius.sign() == 0) continue;
    // The corners of a square that holds the cap.
    const vector x = across(out.normal, {}) * own->radius;
    const vector y = cross(out.normal, x);
    bool is_within = true;
    for (const vector& corner : {x + y, x - y, y - x, -x - y}) {
      is_within = is_within && other->holds(own->points[0] + corner);
    }
    if (is_within) return 4;
  }
  return count;
}

std::vector<place> pair::common_points() const {
  const way& out = resting();
  if (sign_past_noise(out.overlap) <= 0) {
    // As far from a's core as its radius allows.
    return {world(witness(out) + out.normal * std::min<real>(out.overlap + a_.radius, 0))};
  }
  if (!a_.axis || !b_.axis) {
    const region& rod = a_.axis ? first_ : second_;
    const region& rest = a_.axis ? second_ : first_;
    if (is_zero(core_gap({rod.points}, {rest.points, rest.directions}))) {
      const solid& holder = a_.axis ? b_ : a_;
      std::vector<vector> corners;
      for (const disc& corner : holder.discs) corners.push_back(corner.center);
      const auto [least, most] = std::minmax(rod.points[0], rod.points[1]);
      const vector low = vector_of(least * (1 / size_)), high = vector_of(most * (1 / size_));
      std::vector<place> ends{world(first_on_line(low, high, corners, holder.directions))};
      // A ray or an open frustum orders points in its own way.
      if (!rest.bounded() && !has_lines(rest))
        ends.push_back(world(first_on_line(high, low, corners, holder.directions)));
      return ends;
    }
    if (has_lines(rest)) return {};
  }
  return {world(a_.axis ? point_behind_touch() : pair{second_, first_}.point_behind_touch())};
}

/// a backs away from b's middle or least vertex until they only touch.
vector pair::point_behind_touch() const {
  vector middle = middle_of(a_);
  const vector toward =
      (b_.axis ? middle_of(b_) : vector_of(std::ranges::min(second_.points) * (1 / size_))) -
      middle;
  const real apart = length(toward);
  if (apart <= noise()) return middle;
  const arrival met = approach_from_afar(unit(toward), 0);
  const vector on_a = witness(met.out, met.offset) - met.offset;
  return (on_a * apart - middle * met.travel) * (1 / (apart - met.travel));
}

/// Newton's method on the gap, which is convex in the travel. Each step keeps to a separating
/// plane, so none passes a touch, and a miss ends at a plane that the motion never reaches.
std::optional<pair::arrival> pair::approach(const vector& heading, real travel,
                                            const real& reach) const {
  const auto remaining = [&](const way& out) -> std::optional<real> {
    const real rate = dot(out.normal, heading);
    if (rate <= tolerance(3, 8)) return {};
    return -(out.overlap + reach) / rate;
  };
  const auto is_apart = [&](const way& out) { return sign_past_noise(out.overlap + reach) < 0; };
  way out = way_at(heading * travel);
  std::optional<real> last;
  for (long boost = 2;;) {
    const std::optional<real> step = remaining(out);
    if (!step) return {};
    if (*step <= last_step() || !is_apart(out)) {
      return arrival{travel + *step, heading * travel, out};
    }
    const bool crawls = last && *step * 4 > *last;
    last = step;
    // Toward a graze each step goes half the way. Any place that is apart and closing is safe.
    if (crawls) {
      const real leap = travel + (*step * 2 - shifted(*step, -boost)) - last_step();
      if (way there = way_at(heading * leap);
          leap > travel && is_apart(there) && remaining(there)) {
        travel = leap;
        out = std::move(there);
        last = shifted(*step, -boost);
        boost = boost * 3 / 2 + 1;
        continue;
      }
      boost = std::max(boost / 2, 1L);
    }
    travel = travel + *step - shifted(last_step(), -1);
    out = way_at(heading * travel);
  }
}

/// For a line of travel that meets b.
pair::arrival pair::approach_from_afar(const vector& heading, const real& reach) const {
  for (real away = 16; away < 1 / resolution(); away = away * away) {
    if (sign_past_noise(way_at(heading * -away).overlap + reach) >= 0) continue;
    if (auto met = approach(heading, -away, reach)) return *met;
  }
  throw uncertified{"the reference found no first touch"};
}

std::optional<impact> pair::cast(const coords& motion, const std::optional<exact>& end,
                                 bool strict) const {
  const int start = depth_sign();
  if (start >= (strict ? 1 : 0)) return impact{{}, true};
  if (is_zero(motion)) return {};
  const vector heading = unit(vector_of(motion));
  const real speed = length(vector_of(motion * (1 / size_)));
  // The depth is concave in time, so penetration begins at the first touch or never.
  const auto sinks_after = [&](const real& travel) {
    return sign_past_noise(way_at(heading * (travel + flatness())).overlap + radii()) > 0;
  };
  if (start == 0 && !sinks_after(0)) return {};
  const auto met = approach(heading, start == 0 ? -shifted(last_step(), -1) : real{}, radii());
  if (!met) return {};
  const real spare = end ? speed * real{*end} - met->travel : real{1};
  if (spare < (strict ? flatness() : -flatness())) return {};
  if (strict && start < 0 && !sinks_after(met->travel)) return {};
  const vector& n = met->out.normal;
  return impact{snapped(met->travel, (1 / speed).fraction()), false, snapped(-n),
                world(witness(met->out, met->offset) - n * b_.radius)};
}

estimate pair::parting_time(const coords& motion) const {
  const arrival met = approach_from_afar(-unit(vector_of(motion)), radii());
  return snapped(-met.travel, (1 / length(vector_of(motion * (1 / size_)))).fraction());
}

}  // namespace graze::harness::curved
