// Writes a user's string, whose bytes need not be UTF-8.
#pragma once

#include <graze/concepts/target.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace GRAZE_PER_TARGET::detail::io {

/// The length of the UTF-8 character that starts `text`, or 0 if it is not one.
constexpr std::size_t character_size(std::string_view text) {
  const auto byte = [&](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
  };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  // These bounds keep out long forms of short characters, surrogates, and what lies past U+10FFFF.
  const unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < least || byte(1) > most) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t i = 2; i < size; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return size;
}

/// Appends `text` in quotes. False if it is not UTF-8; the stray bytes are then left as they are.
inline bool append_quoted(std::string& out, std::string_view text) {
  bool valid = true;
  out += '"';
  while (!text.empty()) {
    const auto c = static_cast<unsigned char>(text[0]);
    const std::size_t size = character_size(text);
    valid = valid && size != 0;
    if (c < ' ') {
      out += {'\\', 'u', '0', '0', c < 16 ? '0' : '1', "0123456789abcdef"[c % 16]};
    } else {
      if (c == '"' || c == '\\') out += '\\';
      out += text.substr(0, size == 0 ? 1 : size);
    }
    text.remove_prefix(size == 0 ? 1 : size);
  }
  out += '"';
  return valid;
}

}  // namespace GRAZE_PER_TARGET::detail::io
