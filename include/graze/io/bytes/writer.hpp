// A value's bytes, which the saved form frames and the state hash digests.
// io/bytes.hpp has the layout; it can only change with the version.
#pragma once

#include <graze/io/exact_number.hpp>
#include <graze/io/results.hpp>
#include <graze/scalar/fixed_text.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <type_traits>
#include <variant>

namespace GRAZE_PER_TARGET::detail::io {

/// FNV-1a, 64 bits.
struct fnv {
  std::uint64_t value = 0xCBF29CE484222325;

  constexpr void operator()(std::uint8_t byte) { value = (value ^ byte) * 0x100000001B3; }
  constexpr void operator()(std::string_view text) {
    for (const char c : text) (*this)(static_cast<std::uint8_t>(c));
  }
};

/// Spells out what decides T's layout and meaning. A variant's alternatives are left out, since
/// each value names its own: they may be reordered and added to.
template <class T>
constexpr void spell_type(fnv& out) {
  constexpr kind found = kind_of<T>;
  if constexpr (found == kind::flag) {
    out("bool");
  } else if constexpr (found == kind::whole) {
    out(std::is_signed_v<T> ? "int" : "uint");
  } else if constexpr (found == kind::word) {
    spell_type<std::underlying_type_t<T>>(out);
  } else if constexpr (found == kind::text) {
    out("string");
  } else if constexpr (found == kind::list) {
    out("list:");
    spell_type<item_type<T>>(out);
  } else if constexpr (found == kind::maybe || found == kind::outcome) {
    out(found == kind::maybe ? "optional:" : "result:");
    spell_type<held_type<T>>(out);
  } else if constexpr (found == kind::choice) {
    out("variant");
  } else if constexpr (found == kind::record) {
    out(description<T>::name);
    out("(");
    apply_fields<T>([&]<class... Field>(Field... f) {
      ((out(f.name), out(":"), spell_type<field_type<T, Field>>(out), out(";")), ...);
    });
    out(")");
  } else if constexpr (!ExactScalar<T>) {
    spell_type<typename T::value_type>(out);
  } else if constexpr (FixedPoint<T>) {
    out("fixed");
    out(std::uint8_t{T::integer_bits});
    out(std::uint8_t{T::fraction_bits});
  } else {
    out(std::same_as<T, float> ? "float" : std::same_as<T, double> ? "double" : "fraction");
  }
}

template <class T>
inline constexpr std::uint32_t signature_of = [] {
  fnv out;
  spell_type<T>(out);
  return static_cast<std::uint32_t>(out.value ^ (out.value >> 32));
}();

/// Whether floats keep their bits, or equal ones are written alike.
enum class floats : bool { as_stored, canonical };

/// Gives each byte to `sink`.
template <class Sink>
struct byte_writer {
  Sink sink{};
  floats mode = floats::as_stored;
  /// Set if a value was written that would not load.
  errc code{};

  constexpr void write_bits(std::uint64_t bits, std::size_t size) {
    for (; size > 0; --size, bits >>= 8) sink(static_cast<std::uint8_t>(bits));
  }

  /// LEB128: seven bits a byte, with the top bit set on all but the last.
  constexpr void write_count(std::uint64_t n) {
    for (; n >= 0x80; n >>= 7) sink(static_cast<std::uint8_t>(n | 0x80));
    sink(static_cast<std::uint8_t>(n));
  }

  template <class T>
  constexpr void write_with_signature(const T& x) {
    write_bits(signature_of<T>, 4);
    write(x);
  }

  template <class T>
  constexpr void write(const T& x) {
    constexpr kind found = kind_of<T>;
    if constexpr (found == kind::flag) {
      write_count(x ? 1 : 0);
    } else if constexpr (found == kind::whole && std::is_signed_v<T>) {
      const auto twice = static_cast<std::uint64_t>(std::int64_t{x}) << 1;
      write_count(x < 0 ? ~twice : twice);
    } else if constexpr (found == kind::whole) {
      write_count(x);
    } else if constexpr (found == kind::scalar) {
      write_scalar(x);
    } else if constexpr (found == kind::word) {
      if (NamedEnum<T> && name_of(x).empty()) code = errc::out_of_range;
      write(number_of(x));
    } else if constexpr (found == kind::text) {
      write_count(x.size());
      for (const char c : x) sink(static_cast<std::uint8_t>(c));
    } else if constexpr (found == kind::list) {
      write_count(static_cast<std::uint64_t>(std::ranges::distance(x)));
      for (const std::ranges::range_value_t<const T>& item : x) write(item);
    } else if constexpr (found == kind::maybe) {
      write(x.has_value());
      if (x) write(*x);
    } else if constexpr (found == kind::outcome) {
      write(x.error());
      if (x) write(*x);
    } else if constexpr (found == kind::choice) {
      std::visit([this](const auto& held) { this->write_with_signature(held); }, x);
    } else {
      apply_fields<T>([&](auto... f) { (write(f.of(x)), ...); });
    }
  }

 private:
  template <Scalar S>
  constexpr void write_scalar(const S& x) {
    if (!is_finite(x)) code = errc::not_finite;
    if constexpr (!ExactScalar<S>) {
      write_scalar(x.value());
    } else if constexpr (FixedPoint<S>) {
      write_bits(static_cast<std::uint64_t>(x.raw()), sizeof(x.raw()));
    } else if constexpr (Ieee<S>) {
      using grid = ieee_grid<S>;
      auto bits = std::bit_cast<typename grid::bits>(x);
      if (mode == floats::canonical) {
        // Processors differ in the NaN that they make.
        if (number::magnitude_of(grid::index(x)) > grid::highest + 1) bits = ~grid::sign_bit;
        if (grid::index(x) == 0) bits = 0;
      }
      write_bits(bits, sizeof(S));
    } else if (is_finite(x)) {
      write_fraction(exact_number::of(x));
    }
  }

  void write_fraction(const exact_number& x) {
    write(x.negative);
    write(x.power);
    for (const natural* part : {&x.top, &x.bottom}) {
      const auto& limbs = part->limbs;
      const auto spare = limbs.empty() ? 0 : std::countl_zero(limbs.back()) / 8;
      const std::size_t size = 8 * limbs.size() - static_cast<std::size_t>(spare);
      write_count(size);
      for (std::size_t i = 0; i < size; ++i) write_bits(limbs[i / 8] >> (i % 8 * 8), 1);
    }
  }
};

}  // namespace GRAZE_PER_TARGET::detail::io
