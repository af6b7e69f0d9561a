// A list grows as its items are read, so a false count reserves nothing. A container's spare room
// and a shape's own tables come on top of `memory`, as do 8 bytes for each JSON value or key.
#pragma once

#include <cstddef>
#include <cstdint>

namespace graze {

/// What loading accepts. Input past a limit is `too_large`, and is refused before it is stored.
struct load_limits {
  /// The length of the input, in bytes.
  std::size_t input = std::size_t{64} << 20;
  /// The bytes that lists, strings and long numbers take once loaded, all together. A shape's own
  /// tables, such as a mesh's tree, come on top and are in proportion.
  std::size_t memory = std::size_t{64} << 20;
  /// The decimal digits of one number, with the zeros that its exponent stands for.
  std::uint16_t digits = 2000;
  /// How deep JSON's arrays and objects may nest.
  std::uint8_t depth = 32;
};

}  // namespace graze
