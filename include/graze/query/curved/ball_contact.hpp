// A cylinder's or cone's contact with a point or ball, in the plane through it and the axis. This
// is a filter: wherever a choice or a rounding is near, it leaves the answer to the general search.
#pragma once

#include <graze/query/convex/contact.hpp>
#include <graze/query/curved/quick_rounding.hpp>
#include <graze/query/forms.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// From the outline's nearest point to a place in the plane: how far, which is negative inside, and
/// the normal's parts away from the axis and along it.
struct section_gap {
  number::quad gap;
  number::quad outward;
  number::quad upward;
  /// How far the place is from where the normal leaps.
  double clearance = 0;

  static section_gap from_corner(const number::quad& out, const number::quad& up) {
    const number::quad size = square(out) + square(up);
    const number::quad inverse = inverse_root(size);
    return {size * inverse, out * inverse, up * inverse, to_double(size * inverse)};
  }

  static section_gap from_either(const section_gap& side, const section_gap& cap) {
    const double lead = to_double(side.gap) - to_double(cap.gap);
    section_gap out = lead > 0 ? side : cap;
    out.clearance = curved::least(out.clearance, number::absolute(lead));
    return out;
  }
};

/// For a place at `aside` from the axis and `along` it.
template <std::same_as<number::quad> T>
section_gap gap_in_section(bool pointed, const T& height, const T& disc, const T& aside,
                           const T& along) {
  constexpr double clear = number::largest_double;
  const T past_rim = aside - disc;
  const T past_end = along - height;
  if (!pointed) {
    const double upper = to_double(along) + to_double(past_end);
    const T past_cap = upper > 0 ? past_end : -along;
    if (sign_of(past_rim) > 0 && sign_of(past_cap) > 0)
      return section_gap::from_corner(past_rim, upper > 0 ? past_end : along);
    return section_gap::from_either({past_rim, 1, 0, clear},
                                    {past_cap, 0, upper > 0 ? 1. : -1., number::absolute(upper)});
  }
  if (sign_of(determinant(past_end, height, aside, disc)) > 0)
    return section_gap::from_corner(aside, past_end);
  if (sign_of(past_rim) > 0 && sign_of(determinant(along, height, past_rim, disc)) < 0)
    return section_gap::from_corner(past_rim, along);
  const T scale = inverse_root(square(height) + square(disc));
  const T run = height * scale, rise = disc * scale;
  return section_gap::from_either({past_rim * run + along * rise, run, rise, clear},
                                  {-along, 0, -1, clear});
}

/// The axis runs from a cap's centre to the other end.
template <curved::RoundsQuickly S>
GRAZE_NOINLINE std::optional<contact_point<S, d3>> contact_in_section(
    bool pointed, const vec<S, d3>& from, const vec<S, d3>& to, const S& radius,
    const vec<S, d3>& center, const number::quad& reach, bool swapped) {
  using number::quad;
  curved::quick_rounding<S> round;
  const auto line = round.lift.offset(from, to);
  const auto offset = round.lift.offset(from, center);
  const quad disc = round.lift(radius);

  const quad size = length_squared(line);
  const quad scale = inverse_root(size);
  const quad height = size * scale;
  const quad along = dot(offset, line) * scale;
  const auto aside = offset - line * (along * scale);
  const quad aside_squared = length_squared(aside);

  // Nothing below is divided by less than `clear`, so errors stay 100 bits below the `bulk`.
  const double bulk = to_double(height) + to_double(disc) + to_double(reach);
  const double clear = bulk * 0x1p-12;
  if (!(bulk > 0x1p-100 && bulk < 0x1p100 && to_double(aside_squared) > clear * clear))
    return std::nullopt;
  const quad across = inverse_root(aside_squared);
  const auto [gap, outward, upward, clearance] =
      gap_in_section(pointed, height, disc, aside_squared * across, along);
  if (clearance < clear) return std::nullopt;
  curved::triple<quad> normal{};
  if (sign_of(outward) != 0) normal = aside * (across * outward);
  if (sign_of(upward) != 0) normal = normal + line * (scale * upward);

  const int error = static_cast<int>(std::bit_cast<std::uint64_t>(bulk) >> 52) - 1022 - 100;
  const auto on_a = round.anchor_in(pose<S, d3>{from}, offset - normal * gap, error);
  const auto on_b = round.anchor_in(pose<S, d3>{center}, normal * -reach, error);
  const contact_point<S, d3> out{round.scalar(reach - gap, error), false,
                                 round.vector(negated_if(swapped, normal), -100),
                                 swapped ? on_b : on_a, swapped ? on_a : on_b};
  return round.doubt ? std::nullopt : std::optional{out};
}

template <curved::RoundsQuickly S, Round B>
number::quad quick_reach(const B& b) {
  return number::widened<number::quad>(thickness(curved::quick_rounding<S>::lift, b));
}

/// For shapes that meet, with the curved one as `a` unless `swapped`.
template <curved::RoundsQuickly S, Round B>
std::optional<contact_point<S, d3>> quick_contact(const cylinder<S>& a, const B& b, bool swapped) {
  return contact_in_section(false, a.a(), a.b(), a.radius(), center_of(b), quick_reach<S>(b),
                            swapped);
}

template <curved::RoundsQuickly S, Round B>
std::optional<contact_point<S, d3>> quick_contact(const cone<S>& a, const B& b, bool swapped) {
  return contact_in_section(true, a.base(), a.apex(), a.radius(), center_of(b), quick_reach<S>(b),
                            swapped);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
