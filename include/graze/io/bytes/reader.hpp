#pragma once

#include <graze/io/bytes/writer.hpp>
#include <graze/io/loader.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace GRAZE_PER_TARGET::detail::io {

class byte_reader : public loader {
 public:
  byte_reader(std::span<const std::byte> bytes, const load_limits& limits)
      : loader(limits), bytes_(bytes) {}

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }
  void stop_at(std::size_t end) { bytes_ = bytes_.first(end); }

  [[nodiscard]] load_error failure() const {
    const auto& [code, offset, note] = first_problem();
    return {code, offset, "byte " + std::to_string(offset) + (note.empty() ? "" : ": " + note)};
  }

  /// Like `read_count`, it gives 0 once there is an error.
  std::uint64_t read_bits(std::size_t size) {
    if (size > left()) fail(errc::truncated, bytes_.size());
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size && !failed(); ++i) {
      bits |= std::to_integer<std::uint64_t>(bytes_[at_++]) << (8 * i);
    }
    return bits;
  }

  std::uint64_t read_count() {
    const std::size_t start = at_;
    std::uint64_t n = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t byte = read_bits(1);
      if ((shift > 0 && byte == 0) || (shift == 63 && byte > 1)) {
        fail(errc::malformed, start, "an integer has too many bytes");
      }
      if (failed()) return 0;
      n |= (byte & 0x7F) << shift;
      if (byte < 0x80) return n;
    }
  }

  /// A count of bytes that must still be there.
  std::size_t read_size() {
    const std::uint64_t size = read_count();
    if (size > left()) fail(errc::truncated, bytes_.size());
    return failed() ? 0 : static_cast<std::size_t>(size);
  }

  template <class T>
  std::optional<T> read() {
    constexpr kind found = kind_of<T>;
    const std::size_t start = at_;
    if (failed()) return {};
    if constexpr (found == kind::flag || found == kind::whole) {
      return read_whole<T>();
    } else if constexpr (found == kind::scalar) {
      return read_scalar<T>();
    } else if constexpr (found == kind::word) {
      const auto number = read_whole<std::underlying_type_t<T>>();
      if (!number) return {};
      if constexpr (NamedEnum<T>) {
        for (const auto& [value, name] : description<T>::names) {
          if (number_of(value) == *number) return value;
        }
        return fail(errc::out_of_range, start, "no such enumerator");
      }
      return static_cast<T>(*number);
    } else if constexpr (found == kind::text) {
      const std::size_t size = read_size();
      if (!spend(size, start)) return {};
      std::string text(size, '\0');
      for (char& c : text) c = static_cast<char>(read_bits(1));
      return text;
    } else if constexpr (found == kind::list) {
      const auto count = read_whole<std::size_t>();
      if (!count) return {};
      return read_items<T>(*count, start, [&] { return read<item_type<T>>(); });
    } else if constexpr (found == kind::maybe) {
      T held = read<bool>().value_or(false) ? read<held_type<T>>() : std::nullopt;
      if (failed()) return {};
      return std::optional<T>{std::in_place, std::move(held)};
    } else if constexpr (found == kind::choice) {
      return read_choice(std::type_identity<T>{});
    } else {
      return read_fields<T>(
          start, [&]<class Part>(std::type_identity<Part>) { return read<Part>(); },
          [](auto&... parts) { return make_record<T>(parts...); });
    }
  }

 private:
  template <class T>
  std::optional<T> read_whole() {
    const std::size_t start = at_;
    const std::uint64_t n = read_count();
    const std::uint64_t size = std::is_signed_v<T> ? n >> 1 : n;
    if (size > std::uint64_t{std::numeric_limits<T>::max()}) fail(errc::out_of_range, start);
    if (failed()) return {};
    return static_cast<T>(std::is_signed_v<T> && n % 2 == 1 ? ~size : size);
  }

  template <Scalar S>
  std::optional<S> read_scalar() {
    const std::size_t start = at_;
    if constexpr (!ExactScalar<S>) {
      const auto inner = read_scalar<typename S::value_type>();
      if (!inner) return {};
      return S{*inner};
    } else if constexpr (FixedPoint<S>) {
      using raw = typename S::raw_type;
      const auto bits = static_cast<raw>(read_bits(sizeof(raw)));
      if (failed()) return {};
      return accept(S::try_from_raw(bits), start, "a number");
    } else if constexpr (Ieee<S>) {
      const auto x =
          std::bit_cast<S>(static_cast<typename ieee_grid<S>::bits>(read_bits(sizeof(S))));
      if (!is_finite(x)) fail(errc::not_finite, start);
      if (failed()) return {};
      return x;
    } else {
      const auto exact = read_fraction();
      if (!exact || !spend_on<S>(*exact, start)) return {};
      return accept(exact->template rounded<S>(), start, "a number");
    }
  }

  std::optional<exact_number> read_fraction() {
    const std::size_t start = at_;
    exact_number out{read<bool>().value_or(false), {}, {}, read<int>().value_or(0)};
    std::uint64_t bits = number::magnitude_of(out.power);
    for (natural* part : {&out.top, &out.bottom}) {
      std::size_t size = read_size();
      bits += std::uint64_t{8} * size;
      // A digit takes under 10/3 bits, and each of the two parts ends in a partly used byte.
      if (bits > limits().digits * std::uint64_t{10} / 3 + 16) {
        return fail(errc::too_large, start, "past load_limits::digits");
      }
      for (; size >= 8; size -= 8) part->limbs.push_back(read_bits(8));
      if (size > 0) part->limbs.push_back(read_bits(size));
      if (!part->is_zero() && part->limbs.back() == 0) fail(errc::malformed, start, "in a number");
    }
    if (out.bottom.is_zero()) fail(errc::division_by_zero, start);
    if (failed()) return {};
    return out;
  }

  template <class... Kinds>
  std::optional<std::variant<Kinds...>> read_choice(std::type_identity<std::variant<Kinds...>>) {
    const std::size_t start = at_;
    const std::uint64_t signature = read_bits(4);
    std::optional<std::variant<Kinds...>> out;
    const auto matches = [&]<class T>(std::type_identity<T>) {
      if (signature != signature_of<T>) return false;
      if (auto found = read<T>()) out.emplace(std::in_place_type<T>, std::move(*found));
      return true;
    };
    if ((matches(std::type_identity<Kinds>{}) || ...)) return out;
    return fail(errc::wrong_type, start, "none of the variant's types");
  }

  std::span<const std::byte> bytes_;
  std::size_t at_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::io
