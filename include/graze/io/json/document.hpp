// The steps of reading JSON that do not depend on the type being read.
#pragma once

#include <graze/io/json/syntax.hpp>
#include <graze/io/loader.hpp>
#include <graze/io/number_text.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace GRAZE_PER_TARGET::detail::io {

/// A value is known by the offset of its first character.
class json_document : public loader {
 public:
  json_document(std::string_view text, const load_limits& limits) : loader(limits), text_(text) {}

  /// Checks the whole text, and returns where its one value starts.
  std::optional<std::size_t> root() {
    if (text_.size() > limits().input) return fail(errc::too_large, 0, "past load_limits::input");
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
      return fail(errc::malformed, 0, "expected UTF-8, not UTF-16");
    }
    json_cursor in{text_, text_.starts_with("\xEF\xBB\xBF") ? 3U : 0U};
    const std::size_t start = in.offset();
    if (!in.skip_value(limits().depth)) {
      if (in.expected() == nullptr) {
        return fail(errc::too_large, in.offset(), "past load_limits::depth");
      }
      return fail(in.at_end() ? errc::truncated : errc::malformed, in.offset(),
                  std::string{"expected "} + in.expected());
    }
    if (!in.at_end()) return fail(errc::malformed, in.offset(), "expected the end");
    return start;
  }

  [[nodiscard]] load_error failure() const {
    const auto& [code, offset, note] = first_problem();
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

  [[nodiscard]] char first(std::size_t at) const { return text_[at]; }

  std::nullopt_t expected(const std::string& what, std::size_t at) {
    return fail(errc::wrong_type, at, "expected " + what);
  }

  /// Where the first item or key of an array or object starts, or else its closing mark.
  [[nodiscard]] std::size_t inside(std::size_t at) const {
    return json_cursor{text_, at + 1}.offset();
  }

  /// The same for what follows the item, key or value at `at`.
  [[nodiscard]] std::size_t after(std::size_t at) const {
    json_cursor in{text_, at};
    in.skip_value(limits().depth);
    if (!in.take(',')) in.take(':');
    return in.offset();
  }

  [[nodiscard]] std::size_t count_items(std::size_t array) const {
    std::size_t count = 0;
    for (std::size_t at = inside(array); first(at) != ']'; at = after(at)) ++count;
    return count;
  }

  /// A string's contents or a bare number's characters; empty for any other value.
  [[nodiscard]] std::string word(std::size_t at) const {
    std::string out;
    if (first(at) == '"') {
      json_cursor{text_, at}.take_string(&out);
    } else {
      out = text_.substr(at, text_.find_first_not_of("0123456789+-.eE", at) - at);
    }
    return out;
  }

  [[nodiscard]] std::string excerpt(std::size_t at) const {
    constexpr std::size_t longest = 40;
    std::string text = word(at);
    if (text.size() > longest) text.replace(longest, text.npos, "...");
    std::string out;
    append_quoted(out, text);
    return out;
  }

  std::optional<exact_number> read_number(std::size_t at) {
    const std::string text = word(at);
    if (text.empty() && first(at) != '"') return expected("a number", at);
    auto found = parse_exact(without_spaces(text), limits().digits);
    if (found) return *std::move(found);
    const bool too_long = found.error() == errc::too_large;
    return fail(found.error(), at, excerpt(at) + (too_long ? " is past load_limits::digits" : ""));
  }

  /// Where an object's "type" is, or `absent`.
  [[nodiscard]] std::size_t find_tag(std::size_t object) const {
    for (std::size_t at = inside(object); first(at) != '}'; at = after(after(at))) {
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
    for (std::size_t at = inside(object); !failed() && first(at) != '}'; at = after(after(at))) {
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
  std::string_view text_;
};

}  // namespace GRAZE_PER_TARGET::detail::io
