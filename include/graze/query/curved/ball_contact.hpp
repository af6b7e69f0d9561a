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

template <class S>
concept ContactsInSection = curved::has_filter<S> && RoundsFromDouble<S>;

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
    const auto from_either = [&](const section_gap& side, const section_gap& cap) {
      return in.sign(side.gap - cap.gap) > 0 ? side : cap;
    };
    const T past_rim = aside - disc;
    const T past_end = along - height;
    if (!pointed) {
      const bool is_upper = in.sign(along + past_end) > 0;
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

/// The axis runs from a cap's centre to the other end.
template <ContactsInSection S>
GRAZE_NOINLINE std::optional<contact_point<S, d3>> contact_in_section(
    bool pointed, const vec<S, d3>& from, const vec<S, d3>& to, const S& radius,
    const vec<S, d3>& center, const number::tracked_quad& reach, bool swapped) {
  using T = number::tracked_quad;
  const curved::floating_lifter<S, T> lift;
  number::arithmetic<T> in{nullptr};
  const auto line = lift.offset(from, to);
  const auto offset = lift.offset(from, center);

  const T size = length_squared(line);
  const T scale = inverse_root(size);
  const T along = dot(offset, line) * scale;
  const auto aside = offset - line * (along * scale);
  const T aside_squared = length_squared(aside);
  if (in.sign(aside_squared) <= 0) return std::nullopt;
  const T across = inverse_root(aside_squared);
  const auto [gap, outward, upward] =
      section_gap<T>::of(in, pointed, size * scale, lift(radius), aside_squared * across, along);
  curved::triple<T> normal{};
  if (!is_known_zero(outward)) normal = aside * (across * outward);
  if (!is_known_zero(upward)) normal = normal + line * (scale * upward);

  const curved::rounder<S, number::arithmetic<T>> round{&in};
  const auto on_a = round.anchor_in(pose<S, d3>{from}, offset - normal * gap, true, {});
  const auto on_b = round.anchor_in(pose<S, d3>{center}, normal * -reach, true, {});
  const measured<S> depth = round(reach - gap);
  const auto unit_normal = round.point(negated_if(swapped, normal));
  if (in.doubt || !on_a || !on_b) return std::nullopt;
  return contact_point<S, d3>{depth.value, depth.saturated, *unit_normal, swapped ? *on_b : *on_a,
                              swapped ? *on_a : *on_b};
}

template <ContactsInSection S, Round B>
number::tracked_quad quick_reach(const B& b) {
  using T = number::tracked_quad;
  return number::widened<T>(thickness(curved::floating_lifter<S, T>{}, b));
}

/// For shapes that meet, with the curved one as `a` unless `swapped`.
template <ContactsInSection S, Round B>
std::optional<contact_point<S, d3>> quick_contact(const cylinder<S>& a, const B& b, bool swapped) {
  return contact_in_section(false, a.a(), a.b(), a.radius(), center_of(b), quick_reach<S>(b),
                            swapped);
}

template <ContactsInSection S, Round B>
std::optional<contact_point<S, d3>> quick_contact(const cone<S>& a, const B& b, bool swapped) {
  return contact_in_section(true, a.base(), a.apex(), a.radius(), center_of(b), quick_reach<S>(b),
                            swapped);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
