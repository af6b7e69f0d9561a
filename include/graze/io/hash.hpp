// A 64-bit hash that is the same on every platform and in every version, for desync checks.
#pragma once

#include <graze/io/bytes/writer.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>

namespace graze {

/// Digests values one after another. Equal values hash alike: -0 as +0, and a view as what it
/// views. It detects accidents, and is no defence against someone who seeks a collision.
/// It is FNV-1a over each value's body in the byte form, with every NaN as the one whose sign is
/// clear and whose other bits are all set.
class state_hasher {
 public:
  template <Savable... T>
  constexpr state_hasher& add(const T&... values) {
    (out_.write_with_signature(values), ...);
    return *this;
  }

  [[nodiscard]] constexpr std::uint64_t value() const { return out_.sink.value; }

 private:
  detail::io::byte_writer<detail::io::fnv> out_{.mode = detail::io::floats::canonical};
};

template <Savable... T>
constexpr std::uint64_t state_hash(const T&... values) {
  return state_hasher{}.add(values...).value();
}

}  // namespace graze

/// Shapes and vectors have theirs without this header.
template <graze::detail::io::Record T>
  requires(!graze::Described<T> && !graze::Vector<T> &&
           !graze::detail::io::is_instance<T, std::pair> && graze::Savable<T>)
struct std::hash<T> {
  std::size_t operator()(const T& value) const {
    const std::uint64_t wide = graze::state_hash(value);
    return static_cast<std::size_t>(wide ^ (wide >> 32));
  }
};
