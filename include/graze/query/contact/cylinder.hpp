// A cylinder's contact with a point or ball, in the plane through it and the axis. This is a
// filter: wherever a choice or a rounding is near, it leaves the answer to the general search.
#pragma once

#include <graze/query/contact/general.hpp>
#include <graze/query/curved/quick_rounding.hpp>
#include <graze/query/forms.hpp>
#include <graze/shape/cylinder.hpp>

#include <bit>
#include <cstdint>
#include <optional>

namespace graze::detail {

/// For shapes that meet, with the cylinder as `a` unless `swapped`.
template <curved::RoundsQuickly S, Round B>
GRAZE_NOINLINE std::optional<contact_point<S, d3>> quick_contact(const cylinder<S>& a, const B& b,
                                                                 bool swapped) {
  using number::quad;
  curved::quick_rounding<S> round;
  const auto line = round.lift.offset(a.a(), a.b());
  const auto offset = round.lift.offset(a.a(), center_of(b));
  const quad disc = round.lift(a.radius());
  const quad reach = number::widened<quad>(thickness(round.lift, b));

  const quad size = length_squared(line);
  const quad scale = inverse_root(size);
  const quad along = dot(offset, line) * scale;
  const quad past_end = along - size * scale;
  const auto aside = offset - line * (along * scale);
  const quad aside_squared = length_squared(aside);

  // Nothing below is divided by less than `clear`, so errors stay 100 bits below the `bulk`.
  const double bulk = to_double(size * scale) + to_double(disc) + to_double(reach);
  const double clear = bulk * 0x1p-12;
  if (!(bulk > 0x1p-100 && bulk < 0x1p100 && to_double(aside_squared) > clear * clear))
    return std::nullopt;
  const quad across = inverse_root(aside_squared);
  const quad past_side = aside_squared * across - disc;
  const double upper = to_double(along) + to_double(past_end);
  const quad past_cap = upper > 0 ? past_end : -along;
  const quad up = upper > 0 ? scale : -scale;
  const double lead = to_double(past_side) - to_double(past_cap);

  quad gap = lead > 0 ? past_side : past_cap;
  curved::triple<quad> normal;
  if (sign_of(past_side) > 0 && sign_of(past_cap) > 0) {
    const quad gap_squared = square(past_side) + square(past_cap);
    const quad inverse = inverse_root(gap_squared);
    gap = gap_squared * inverse;
    normal = aside * (across * past_side * inverse) + line * (up * past_cap * inverse);
    round.doubt = to_double(gap) < clear;
  } else {
    normal = lead > 0 ? aside * across : line * up;
    round.doubt = number::absolute(lead) < clear || (lead < 0 && number::absolute(upper) < clear);
  }

  const int error = static_cast<int>(std::bit_cast<std::uint64_t>(bulk) >> 52) - 1022 - 100;
  const auto on_a = round.anchor_in(pose<S, d3>{a.a()}, offset - normal * gap, error);
  const auto on_b = round.anchor_in(pose<S, d3>{center_of(b)}, normal * -reach, error);
  const contact_point<S, d3> out{round.scalar(reach - gap, error), false,
                                 round.vector(negated_if(swapped, normal), -100),
                                 swapped ? on_b : on_a, swapped ? on_a : on_b};
  return round.doubt ? std::nullopt : std::optional{out};
}

}  // namespace graze::detail
