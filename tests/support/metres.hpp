// A user's decimal scalar: whole millimetres, with the required members of a policy and no more.
#pragma once

#include <graze/rational.hpp>
#include <graze/scalar/fixed.hpp>

#include <compare>
#include <cstdint>

namespace graze::reference {

struct metres {
  std::int64_t mm = 0;

  constexpr metres() = default;
  constexpr explicit metres(int count) : mm(std::int64_t{count} * 1000) {}
  static constexpr metres from_mm(std::int64_t count) {
    metres out;
    out.mm = count;
    return out;
  }

  friend constexpr auto operator<=>(metres, metres) = default;
  friend constexpr metres operator-(metres x) { return from_mm(-x.mm); }
  friend constexpr metres operator+(metres a, metres b) { return from_mm(a.mm + b.mm); }
  friend constexpr metres operator-(metres a, metres b) { return from_mm(a.mm - b.mm); }
  friend constexpr metres operator*(metres a, metres b) { return from_mm(a.mm * b.mm / 1000); }
  friend constexpr metres operator/(metres a, metres b) { return from_mm(a.mm * 1000 / b.mm); }
};

}  // namespace graze::reference

template <>
struct graze::scalar_policy<graze::reference::metres> {
  using metres = reference::metres;
  using ladder = ladder_of<exact_stage>;

  static number::fraction enter(exact_stage stage, metres x) {
    return scalar_policy<rational>::enter(stage, rational{x.mm, 1000});
  }

  static measured<metres> round(const auto& x, rounding mode) {
    const number::fraction mm{(scalar_policy<rational>::round(x, mode).value * 1000).value()};
    const auto whole = scalar_policy<fixed<32, 0>>::round(mm.binary_ratio(), mode);
    return {metres::from_mm(whole.value.raw()), whole.saturated};
  }

  static constexpr metres spacing(metres) { return metres::from_mm(1); }
};
