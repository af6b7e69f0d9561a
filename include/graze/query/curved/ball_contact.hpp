// A cylinder's or cone's contact with a point or ball, in the plane through it and the axis. This
// is a filter: wherever a sign or a rounding is in doubt, it leaves the answer to the general
// search.
#pragma once

#include <graze/query/convex/contact.hpp>
#include <graze/query/curved/rounding.hpp>
#include <graze/query/forms.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>

#include <concepts>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// From the outline's nearest point to a place in the plane: how far, which is negative inside, and
/// the normal's parts away from the axis and along it.
template <number::Tracked T>
struct section_gap {
  T gap;
  T outward;
  T upward;

  /// For a place at `aside` from the axis and `along` it.
  static section_gap of(number::arithmetic<T>& in, bool pointed, const T& height, const T& disc,
                        const T& aside, const T& along) {
    const auto from_corner = [](const T& out, const T& up) {
      const T size = determinant(out, out, -up, up);
      const T inverse = inverse_root(size);
      return section_gap{size * inverse, out * inverse, up * inverse};
    };
    // A tie between two normals is for the general search, which knows the rule.
    const auto is_ahead = [&](const T& lead) {
      const int sign = in.sign(lead);
      in.doubt = in.doubt || sign == 0;
      return sign > 0;
    };
    const auto from_either = [&](const section_gap& side, const section_gap& cap) {
      return is_ahead(side.gap - cap.gap) ? side : cap;
    };
    const T past_rim = aside - disc;
    const T past_end = along - height;
    if (!pointed) {
      const bool is_upper = is_ahead(along + past_end);
      const T past_cap = is_upper ? past_end : -along;
      if (in.sign(past_rim) > 0 && in.sign(past_cap) > 0)
        return from_corner(past_rim, is_upper ? past_end : along);
      return from_either({past_rim, 1, 0}, {past_cap, 0, is_upper ? 1. : -1.});
    }
    if (in.sign(determinant(past_end, height, aside, disc)) > 0)
      return from_corner(aside, past_end);
    if (in.sign(past_rim) > 0 && in.sign(determinant(along, height, past_rim, disc)) < 0)
      return from_corner(past_rim, along);
    const T scale = inverse_root(determinant(height, height, -disc, disc));
    const T run = height * scale, rise = disc * scale;
    return from_either({determinant(past_rim, run, -along, rise), run, rise}, {-along, 0, -1});
  }
};

/// A cylinder or cone and a ball that meet, with the ball as `b` unless `swapped`.
template <curved::MeasuresInFixed S>
struct ball_section {
  using V = vec<S, d3>;

  bool pointed;
  /// The axis runs from a cap's centre to the other end.
  V from;
  V to;
  S radius;
  V center;
  S thickness;
  bool swapped;

  /// False if it is in doubt.
  bool measure(std::optional<contact_point<S, d3>>& out) const {
    return measure_in<number::tracked_fixed>(out) || measure_in<number::tracked_quad>(out);
  }

 private:
  template <number::TwoLimbs T>
  GRAZE_NOINLINE bool measure_in(std::optional<contact_point<S, d3>>& out) const {
    const curved::floating_lifter<S, T> lift;
    number::arithmetic<T> in{nullptr};
    const auto line = lift.offset(from, to), offset = lift.offset(from, center);
    // Neither root waits for the other.
    const T size = length_squared(line), turn = length_squared(cross(offset, line));
    const T scale = inverse_root(size), inverse_turn = inverse_root(turn);
    if (in.sign(turn) <= 0) return false;
    const T along = dot(offset, line) * scale, height = size * scale, reach = lift(thickness);
    const auto [gap, outward, upward] =
        section_gap<T>::of(in, pointed, height, lift(radius), turn * inverse_turn * scale, along);
    curved::triple<T> normal{};
    if (!is_known_zero(outward))
      normal = (offset - line * (along * scale)) * (inverse_turn * height * outward);
    if (!is_known_zero(upward)) normal = normal + line * (scale * upward);

    const curved::rounder<S, number::arithmetic<T>> round{&in};
    const auto on_a = round.anchor_in(pose<S, d3>{from}, offset - normal * gap, true, {});
    const auto on_b = round.anchor_in(pose<S, d3>{center}, normal * -reach, true, {});
    const measured<S> depth = round(reach - gap);
    const auto unit_normal = round.point(negated_if(swapped, normal));
    if (in.doubt || !on_a || !on_b) return false;
    contact_point<S, d3>& found = out.emplace(by_default<contact_point<S, d3>>{});
    found.depth = depth.value;
    found.saturated = depth.saturated;
    found.normal = *unit_normal;
    (swapped ? found.on_b : found.on_a) = *on_a;
    (swapped ? found.on_a : found.on_b) = *on_b;
    return true;
  }
};

template <curved::MeasuresInFixed S, Round B>
ball_section<S> section_of(const cylinder<S>& a, const B& b, bool swapped) {
  return {false, a.a(), a.b(), a.radius(), center_of(b), b.core().radius, swapped};
}

template <curved::MeasuresInFixed S, Round B>
ball_section<S> section_of(const cone<S>& a, const B& b, bool swapped) {
  return {true, a.base(), a.apex(), a.radius(), center_of(b), b.core().radius, swapped};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
