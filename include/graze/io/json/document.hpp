// The steps of reading JSON that do not depend on the type being read.
#pragma once

#include <graze/io/json/tokens.hpp>
#include <graze/io/loader.hpp>
#include <graze/io/number_text.hpp>
#include <graze/io/quoted.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace GRAZE_PER_TARGET::detail::io {

/// A value is known by the index of its token, and so is the place of a problem.
class json_document : public loader {
 public:
  json_document(std::string_view text, const load_limits& limits) : loader(limits), text_(text) {}

  /// Checks the whole text, and returns its one value.
  std::optional<std::size_t> root() {
    if (text_.size() > limits().input)
      return refuse({errc::too_large, 0, "past load_limits::input"});
    if (text_.size() >= std::numeric_limits<std::uint32_t>::max())
      return refuse({errc::too_large, 0, "JSON must be under 4 GiB"});
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
      return refuse({errc::malformed, 0, "expected UTF-8, not UTF-16"});
    }
    json_scan scan{text_, limits().depth};
    if (scan.fault) return refuse(*scan.fault);
    tokens_ = std::move(scan.tokens);
    return 0;
  }

  [[nodiscard]] load_error failure() const {
    const auto& [code, at, note] = first_problem();
    const std::size_t offset = tokens_[at].offset;
    std::size_t line = 1;
    std::size_t column = 1;
    for (const char c : text_.substr(0, offset)) {
      line += c == '\n' ? 1 : 0;
      column = c == '\n' ? 1 : column + 1;
    }
    return {code, offset,
            "line " + std::to_string(line) + ", column " + std::to_string(column) +
                (note.empty() ? "" : ": " + note)};
  }

 protected:
  static constexpr std::size_t absent = std::string_view::npos;

  [[nodiscard]] char first(std::size_t at) const { return text_[tokens_[at].offset]; }

  std::nullopt_t expected(const std::string& what, std::size_t at) {
    return fail(errc::wrong_type, at, "expected " + what);
  }

  /// The first item or key of an array or object.
  static std::size_t inside(std::size_t at) { return at + 1; }

  /// What follows an item, key or value, with all of its members.
  [[nodiscard]] std::size_t after(std::size_t at) const {
    return first(at) == '[' || first(at) == '{' ? tokens_[at].extent : at + 1;
  }

  [[nodiscard]] std::size_t count_items(std::size_t array) const {
    std::size_t count = 0;
    for (std::size_t at = inside(array), end = after(array); at != end; at = after(at)) ++count;
    return count;
  }

  /// A string's contents or a bare number's characters; empty for any other value.
  [[nodiscard]] std::string word(std::size_t at) const {
    if (first(at) != '"' && first(at) != '-' && !decimal::is_digit(first(at))) return {};
    const std::string_view raw = text_.substr(tokens_[at].offset, tokens_[at].extent);
    if (first(at) != '"') return std::string{raw};
    if (raw.find('\\') != raw.npos) return json_scan{raw, 0}.decoded;
    return std::string{raw.substr(1, raw.size() - 2)};
  }

  [[nodiscard]] std::string excerpt(std::size_t at) const {
    constexpr std::size_t longest = 40;
    std::string text = word(at);
    if (text.size() > longest) text.replace(longest, text.npos, "...");
    std::string out;
    append_quoted(out, text);
    return out;
  }

  std::optional<exact_number> read_number(std::size_t at, std::int64_t zero_below) {
    const std::string text = word(at);
    if (text.empty() && first(at) != '"') return expected("a number", at);
    auto found = parse_exact(without_spaces(text), limits().digits, zero_below);
    if (found) return *std::move(found);
    const bool too_long = found.error() == errc::too_large;
    return fail(found.error(), at, excerpt(at) + (too_long ? " is past load_limits::digits" : ""));
  }

  /// Where an object's "type" is, or `absent`.
  [[nodiscard]] std::size_t find_tag(std::size_t object) const {
    for (std::size_t at = inside(object); at != after(object); at = after(after(at))) {
      if (word(at) == "type") return after(at);
    }
    return absent;
  }

  /// Sets `places` to where each item is.
  bool locate_items(std::size_t at, const char* type, std::span<std::size_t> places) {
    if (first(at) != '[' || count_items(at) != places.size()) {
      expected(type + (" as a list of " + std::to_string(places.size())), at);
      return false;
    }
    at = inside(at);
    for (std::size_t& place : places) place = std::exchange(at, after(at));
    return true;
  }

  /// Sets `places` to where each of `names` is, in any order. A "type" may be there too.
  bool locate_fields(std::size_t object, const char* type, std::span<const char* const> names,
                     std::span<std::size_t> places) {
    if (first(object) != '{') {
      expected(type + std::string{" as an object"}, object);
      return false;
    }
    const auto index_of = [&](const std::string& key) {
      std::size_t i = 0;
      while (i < names.size() && key != names[i]) ++i;
      return i;
    };
    if (const std::size_t tag = find_tag(object);
        tag != absent && index_of("type") == names.size() && word(tag) != type) {
      expected(type + (", not " + excerpt(tag)), tag);
    }
    for (std::size_t& place : places) place = absent;
    std::size_t tag = absent;
    for (std::size_t at = inside(object); !failed() && at != after(object); at = after(after(at))) {
      const std::string key = word(at);
      const std::size_t i = index_of(key);
      if (i == names.size() && key != "type") {
        fail(errc::unknown_field, at, excerpt(at) + " in " + type);
      } else if (std::exchange(i < names.size() ? places[i] : tag, after(at)) != absent) {
        fail(errc::malformed, at, excerpt(at) + " appears twice");
      }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (places[i] != absent) continue;
      fail(errc::missing_field, object, '"' + std::string{names[i]} + "\" in " + type);
    }
    return !failed();
  }

 private:
  /// A text that is refused whole has one token, at the fault.
  std::nullopt_t refuse(const problem& why) {
    tokens_ = {{static_cast<std::uint32_t>(why.offset), 0}};
    return fail(why.code, 0, why.note);
  }

  std::string_view text_;
  std::deque<json_token> tokens_;
};

}  // namespace GRAZE_PER_TARGET::detail::io
