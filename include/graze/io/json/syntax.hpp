// JSON's grammar (RFC 8259). Text is checked once, then read in place with no tree.
#pragma once

#include <graze/number/error.hpp>
#include <graze/scalar/fixed_text.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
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

inline void append_utf8(std::string& out, std::uint32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const std::uint32_t lead = more == 0 ? 0 : 0xFF80U >> more;
  out += static_cast<char>(lead | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

/// A place in JSON text. A step that fails stays at the fault, and says what it expected.
class json_cursor {
 public:
  json_cursor(std::string_view text, std::size_t offset) : text_(text), at_(offset) {
    skip_spaces();
  }

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  [[nodiscard]] char peek() const { return at_end() ? '\0' : text_[at_]; }
  /// Null after nesting too deep.
  [[nodiscard]] const char* expected() const { return expected_; }

  /// Takes a mark and the spaces after it.
  bool take(char mark) { return take_one(mark) && skip_spaces(); }

  /// Steps over one value and the spaces after it.
  bool skip_value(int depth) {
    const char first = peek();
    if (first == '[' || first == '{') return depth > 0 && skip_members(depth - 1);
    if (first == '"') return take_string(nullptr);
    if (first == 't') return take_word("true");
    if (first == 'f') return take_word("false");
    if (first == 'n') return take_word("null");
    return take_number();
  }

  /// Appends the decoded string to `out`, unless that is null.
  bool take_string(std::string* out) {
    if (!take_one('"')) return refuse("a string in double quotes");
    while (!take('"')) {
      if (take_one('\\')) {
        const auto code = take_escape();
        if (!code) return refuse("a valid escape");
        if (out != nullptr) append_utf8(*out, *code);
        continue;
      }
      if (static_cast<unsigned char>(peek()) < ' ') return refuse("a closing quote");
      const std::size_t size = character_size(text_.substr(at_));
      if (size == 0) return refuse("UTF-8 text");
      if (out != nullptr) *out += text_.substr(at_, size);
      at_ += size;
    }
    return true;
  }

 private:
  bool refuse(const char* expected) {
    expected_ = peek() == '/' ? "no comments, which JSON lacks" : expected;
    return false;
  }

  bool take_one(char c) {
    const bool found = !at_end() && text_[at_] == c;
    if (found) ++at_;
    return found;
  }

  bool skip_spaces() {
    while (peek() == ' ' || peek() == '\n' || peek() == '\r' || peek() == '\t') ++at_;
    return true;
  }

  bool take_word(std::string_view word) {
    for (const char c : word) {
      if (!take_one(c)) return refuse("a value");
    }
    return skip_spaces();
  }

  bool take_digits() {
    if (!decimal::is_digit(peek())) return refuse("a digit");
    while (decimal::is_digit(peek())) ++at_;
    return true;
  }

  bool take_number() {
    if (!take_one('-') && !decimal::is_digit(peek())) return refuse("a value");
    if (!take_one('0') && !take_digits()) return false;
    if (take_one('.') && !take_digits()) return false;
    if (take_one('e') || take_one('E')) {
      if (!take_one('+')) take_one('-');
      if (!take_digits()) return false;
    }
    return skip_spaces();
  }

  bool skip_members(int depth) {
    const bool keyed = peek() == '{';
    const char close = keyed ? '}' : ']';
    take(peek());
    if (take(close)) return true;
    do {
      if (peek() == close) return refuse("another member after the comma");
      if (keyed && !take_string(nullptr)) return false;
      if (keyed && !take(':')) return refuse("':'");
      if (!skip_value(depth)) return false;
    } while (take(','));
    return take(close) || refuse(keyed ? "',' or '}'" : "',' or ']'");
  }

  std::optional<std::uint32_t> take_code_unit() {
    if (!take_one('u')) return {};
    std::uint32_t unit = 0;
    for (int i = 0; i < 4; ++i, ++at_) {
      const std::size_t digit = std::string_view{"0123456789abcdefABCDEF"}.find(peek());
      if (digit == std::string_view::npos) return {};
      unit = unit * 16 + static_cast<std::uint32_t>(digit < 16 ? digit : digit - 6);
    }
    return unit;
  }

  std::optional<std::uint32_t> take_escape() {
    if (const std::size_t i = std::string_view{"\"\\/bfnrt"}.find(peek());
        i != std::string_view::npos) {
      ++at_;
      return static_cast<unsigned char>("\"\\/\b\f\n\r\t"[i]);
    }
    const auto high = take_code_unit();
    if (!high || *high < 0xD800 || *high > 0xDFFF) return high;
    if (*high > 0xDBFF || !take_one('\\')) return {};
    const auto low = take_code_unit();
    if (!low || *low < 0xDC00 || *low > 0xDFFF) return {};
    return 0x10000 + ((*high - 0xD800) << 10) + (*low - 0xDC00);
  }

  std::string_view text_;
  std::size_t at_;
  const char* expected_ = nullptr;
};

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
