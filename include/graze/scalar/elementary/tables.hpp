// The constants of the elementary functions, each cut off after its last bit.
#pragma once

#include <graze/scalar/elementary/word.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::soft {

inline constexpr word<2> quarter_pi{0xC90FDAA22168C234, 0xC4C6628B80DC1CD1};
inline constexpr word<2> ln_two{0xB17217F7D1CF79AB, 0xC9E3B39803F2F6AF};
inline constexpr word<2> half_over_ln_two{0xB8AA3B295C17F0BB, 0xBE87FED0691D3E88};

/// The limbs of 1/2π, after two limbs of zeros. They reach the largest double.
inline constexpr std::array<limb, 23> turns_per_radian{
    0x0000000000000000, 0x0000000000000000, 0x28BE60DB9391054A, 0x7F09D5F47D4D3770,
    0x36D8A5664F10E410, 0x7F9458EAF7AEF158, 0x6DC91B8E909374B8, 0x01924BBA82746487,
    0x3F877AC72C4A69CF, 0xBA208D7D4BAED121, 0x3A671C09AD17DF90, 0x4E64758E60D4CE7D,
    0x272117E2EF7E4A0E, 0xC7FE25FFF7816603, 0xFBCBC462D6829B47, 0xDB4D9FB3C9F2C26D,
    0xD3D18FD9A797FA8B, 0x5D49EEB1FAF97C5E, 0xCF41CE7DE294A4BA, 0x9AFED7EC47E35742,
    0x1580CC11BF1EDAEA, 0xFC33EF0826BD0D87, 0x6A78E45857B986C2};

/// atan(k/16)
inline constexpr std::array<word<2>, 16> arctangents{{
    {0x0000000000000000, 0x0000000000000000},
    {0x0FFAADDB967EF4E3, 0x6CB2792DC0E2E0D5},
    {0x1FD5BA9AAC2F6DC6, 0x5912F313E7D111DE},
    {0x2F72F6979CB6044D, 0x1EC2D3E207271D21},
    {0x3EB6EBF25901BAC5, 0x5B71E7BD7DE885F9},
    {0x4D89DCDC1FAF2F34, 0xE2D5DA4C693D7994},
    {0x5BD86507937BC239, 0xC55190916E7F2241},
    {0x6993BB0F308FF2DB, 0x213E4AF4800F389B},
    {0x76B19C1586ED3DA2, 0xB7F222F65E1D4681},
    {0x832BF4A6D9867E2A, 0x4B6A09CB61A515C0},
    {0x8F005D5EF7F59F9B, 0x5C835E1665C43747},
    {0x9A2F80E671BDDA20, 0x4226F8E2204FF3BC},
    {0xA4BC7D1934F70924, 0x19A87F2A457DAC9E},
    {0xAEAC4C38B4D8C080, 0x14725E2F3E52070A},
    {0xB8053E2BC2319E73, 0xCB2DA55210A4443D},
    {0xC0CE85B8AC526640, 0x89DD62C46E92FA24},
}};

constexpr word<2> divided(word<2> x, limb divisor) {
  return {x.high / divisor, number::divide({x.low, x.high % divisor}, divisor).quotient};
}

/// 1/2!, 1/3!, 1/4!, ...
inline constexpr auto inverse_factorials = [] {
  std::array<word<2>, 30> table{word<2>::half()};
  for (std::size_t i = 1; i < table.size(); ++i) table[i] = divided(table[i - 1], i + 2);
  return table;
}();

/// 1/3, 1/5, 1/7, ...
inline constexpr auto inverse_odds = [] {
  std::array<word<2>, 24> table;
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = divided(~word<2>{}, 2 * i + 3);
  return table;
}();

enum class signs : bool { equal, alternating };

/// c₀z ± c₁z² + c₂z³ ± ..., with every `Stride`-th coefficient, by Horner's rule.
template <std::size_t Terms, signs Signs, std::size_t Stride = 1, int N>
constexpr word<N> series(word<N> z, const word<2>* coefficients) {
  word<N> sum = z * word<N>::from(coefficients[(Terms - 1) * Stride]);
  GRAZE_UNROLL
  for (std::size_t i = 2; i <= Terms; ++i) {
    const auto next = word<N>::from(coefficients[(Terms - i) * Stride]);
    sum = z * (Signs == signs::equal ? next + sum : next - sum);
  }
  return sum;
}

}  // namespace GRAZE_PER_TARGET::detail::soft
