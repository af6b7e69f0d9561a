// Rigid bodies, and sequential impulses on graze's manifolds. It is all fixed point, so every
// machine reaches the same state.
#pragma once

#include <graze/graze.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <utility>
#include <variant>
#include <vector>

namespace stack {

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;
using box = obb<S, d3>;
using block = aabb<S, d3>;
using pill = capsule<S, d3>;
using furniture = compound<block>;

constexpr S dt = S{1} / 60;
constexpr S slop = 0.001_fx;  // The depth that is left alone.

/// In its own frame, it has its centre of mass at the origin and its principal axes along the axes.
struct body {
  std::variant<block, pill, furniture> form;
  pose<S, d3> frame;
  S inverse_mass = 0;
  V inverse_inertia{};
  V velocity{}, spin{};

  template <class Form>
  static body moving(const Form& form, const pose<S, d3>& frame) {
    const auto [mass, center, inertia, saturated] = mass_properties(form);
    const auto& i = inertia.rows;
    return {translated(form, -center), frame, 1 / mass, {1 / i[0][0], 1 / i[1][1], 1 / i[2][2]}};
  }

  [[nodiscard]] std::variant<box, posed<pill>, posed<furniture>> shape() const {
    if (const auto* own = std::get_if<block>(&form))
      return box{frame.position(), frame.rotation(), own->max()};
    if (const auto* own = std::get_if<pill>(&form)) return posed{frame, *own};
    return posed{frame, std::get<furniture>(form)};
  }

  /// The spin that an angular impulse adds.
  [[nodiscard]] V turn_from(const V& impulse) const {
    if (inverse_inertia.x == inverse_inertia.y && inverse_inertia.y == inverse_inertia.z)
      return impulse * inverse_inertia.x;
    const V own = frame.rotation().inverse().apply(impulse);
    return frame.rotation().apply(
        {own.x * inverse_inertia.x, own.y * inverse_inertia.y, own.z * inverse_inertia.z});
  }

  void advance() {
    // graze uses a quaternion of any length as it stands, so this needs no normalising.
    const V half = spin * (dt / 2);
    frame = {frame.position() + velocity * dt,
             rotation<S, d3>{1, half.x, half.y, half.z} * frame.rotation()};
  }
};

/// Holds b's speed against a's, along one direction at a point or else about one axis.
struct constraint {
  V direction, lever_a, lever_b, turn_a, turn_b;
  S mass;
  S impulse = 0;

  constraint(const body& a, const body& b, const V& point, const V& along)
      : constraint(a, b, along, cross(point - a.frame.position(), along),
                   cross(point - b.frame.position(), along)) {}
  constraint(const body& a, const body& b, const V& axis) : constraint(a, b, {}, axis, axis) {}

  void push(body& a, body& b, S more) {
    impulse += more;
    a.velocity -= direction * (more * a.inverse_mass);
    a.spin -= turn_a * more;
    b.velocity += direction * (more * b.inverse_mass);
    b.spin += turn_b * more;
  }

  void solve(body& a, body& b, S wanted, S least, S most) {
    const S speed =
        dot(b.velocity - a.velocity, direction) + dot(b.spin, lever_b) - dot(a.spin, lever_a);
    push(a, b, std::clamp(impulse + (wanted - speed) * mass, least, most) - impulse);
  }

 private:
  constraint(const body& a, const body& b, const V& along, const V& on_a, const V& on_b)
      : direction(along),
        lever_a(on_a),
        lever_b(on_b),
        turn_a(a.turn_from(on_a)),
        turn_b(b.turn_from(on_b)),
        mass(1 / (dot(along, along) * (a.inverse_mass + b.inverse_mass) + dot(on_a, turn_a) +
                  dot(on_b, turn_b))) {}
};

/// A point of a manifold.
struct point_of_contact {
  piece_feature_id id;
  V place, normal;
  S depth;
};

struct surface {
  S friction = 0.6_fx;
  /// The arm at which a round body's weight resists its rolling.
  S rolling = 0.125_fx;
};

struct touch {
  piece_feature_id id;
  S parting_speed;
  constraint normal;
  std::array<constraint, 2> tangents;
  std::vector<constraint> rolls{};

  [[nodiscard]] V impulse() const {
    V sum = normal.direction * normal.impulse;
    for (const constraint& along : tangents) sum += along.direction * along.impulse;
    return sum;
  }

  [[nodiscard]] V torque() const {
    V sum{};
    for (const constraint& about : rolls) sum += about.lever_a * about.impulse;
    return sum;
  }

  /// A corner has one id on the floor and on the wall, so the normal counts too.
  [[nodiscard]] bool goes_on_as(const point_of_contact& next) const {
    return id == next.id && dot(normal.direction, next.normal) > 0.999_fx;
  }

  void solve(body& a, body& b, const surface& rough) {
    normal.solve(a, b, parting_speed, 0, std::numeric_limits<S>::max());
    const S grip = rough.friction * normal.impulse, brake = rough.rolling * normal.impulse;
    for (constraint& along : tangents) along.solve(a, b, 0, -grip, grip);
    for (constraint& about : rolls) about.solve(a, b, 0, -brake, brake);
  }
};

/// What two bodies keep from frame to frame.
struct neighbours {
  warm_start warm;
  std::vector<point_of_contact> found;
  std::vector<touch> touches;

  /// Each point starts with the impulse that its features carried in the last frame. New points
  /// share what the vanished ones carried.
  void renew(body& a, body& b) {
    const std::vector<touch> old = std::exchange(touches, {});
    const auto before = [&](const point_of_contact& point) {
      return std::ranges::find_if(old, [&](const touch& x) { return x.goes_on_as(point); });
    };
    V spare{};
    for (const touch& x : old) {
      if (std::ranges::none_of(found, [&](const auto& point) { return x.goes_on_as(point); }))
        spare += x.impulse();
    }
    const S heirs{static_cast<int>(std::ranges::count_if(
        found, [&](const auto& point) { return before(point) == old.end(); }))};
    const bool rolls = std::holds_alternative<pill>(a.form) || std::holds_alternative<pill>(b.form);

    for (const point_of_contact& point : found) {
      const auto& [id, at, n, depth] = point;
      const V u = normalize(cross(n, abs(n.x) < 0.5_fx ? V{1, 0, 0} : V{0, 1, 0})), v = cross(n, u);
      // A point that is still apart has a negative depth, and may close that gap but no more.
      const S speed = (depth < 0 ? depth : std::max(depth - slop, S{0}) / 5) / dt;
      touch& next =
          touches.emplace_back(touch{id, speed, {a, b, at, n}, {{{a, b, at, u}, {a, b, at, v}}}});
      if (rolls) next.rolls = {{a, b, n}, {a, b, u}, {a, b, v}};
      const auto last = before(point);
      const V impulse = last == old.end() ? spare / heirs : last->impulse();
      const V torque = last == old.end() ? V{} : last->torque();
      next.normal.push(a, b, std::max(dot(impulse, n), S{0}));
      for (constraint& along : next.tangents) along.push(a, b, dot(impulse, along.direction));
      for (constraint& about : next.rolls) about.push(a, b, dot(torque, about.lever_a));
    }
  }
};

}  // namespace stack
