// Narrows the enclosure of a polynomial's root, as far as the enclosures of its terms allow.
#pragma once

#include <graze/number/tracked_long.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace GRAZE_PER_TARGET::number {

/// For the only root strictly between two numbers, which is simple and lies within `known`. It
/// takes steps of interval Newton, or bisects where those fail, for as long as either gains.
GRAZE_NOINLINE inline tracked_long narrowed_root(std::span<const tracked_long> p, bool rises,
                                                 const tracked_long& from, const tracked_long& to,
                                                 const tracked_long& known, int limbs) {
  if (from.is_unknown || to.is_unknown) return from + to;

  const auto exact = [&](const dyadic& x) { return tracked_long::within(x, {}, limbs); };
  const auto value_at = [&](const tracked_long& x, int order) {
    tracked_long out = exact({});
    for (std::size_t i = p.size(); i-- > static_cast<std::size_t>(order);)
      out = out * x + (order == 0 ? p[i] : p[i] * exact({static_cast<std::int64_t>(i), 0}));
    return out;
  };
  dyadic low = from.low(), high = to.high();
  const auto keep_within = [&](const tracked_long& x) {
    if (sign_of(x.low() - low) > 0) low = x.low();
    if (sign_of(x.high() - high) < 0) high = x.high();
  };
  if (!known.is_unknown) keep_within(known);

  const auto whole = [&] {
    return tracked_long::within(shifted(low + high, -1), bound_on(shifted(high - low, -1)), limbs);
  };
  for (;;) {
    const dyadic width = high - low;
    const tracked_long all = whole();
    const tracked_long middle = exact(all.value);
    const tracked_long miss = value_at(middle, 0), slope = value_at(all, 1);
    if (const auto next = middle - miss / slope; !next.is_unknown) {
      keep_within(next);
      // The error of the terms is then about all that is left.
      const int noise = miss.slip.exponent - top_bit(slope.value);
      if (!miss.is_exact() && next.slip.exponent < noise + 8) return whole();
    }
    // Away from the middle too, in case that is the root itself.
    for (const int eighths : {4, 3}) {
      if (sign_of(shifted(high - low, 2) - width * dyadic{3, 0}) < 0) break;
      dyadic place = low + (high - low) * dyadic{eighths, -3};
      place.truncate(limbs);
      if (sign_of(place - from.high()) <= 0 || sign_of(place - to.low()) >= 0) continue;
      const int side = known_sign(value_at(exact(place), 0)).value_or(0);
      if (side != 0 && sign_of(place - low) > 0) ((side > 0) == rises ? high : low) = place;
    }
    const bool gained = sign_of(shifted(high - low, 2) - width * dyadic{3, 0}) < 0;
    // Exact terms would let it close in on a root at zero without end.
    if (!gained || sign_of(high - low) == 0 || top_bit(width) < -2 * limbs * limb_bits)
      return whole();
  }
}

}  // namespace GRAZE_PER_TARGET::number
