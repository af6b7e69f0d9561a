// Where each value of a JSON text lies, as nlohmann-json's SAX parser finds them.
#pragma once

#include <graze/io/loader.hpp>
#include <graze/scalar/fixed_text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::io {

/// A value or a key. The members of an array or object follow it.
struct json_token {
  std::uint32_t offset;
  /// For an array or object, the index of the first token past it. Otherwise its length.
  std::uint32_t extent;
};

/// The parser's input. It knows how far the parser has read, which SAX events do not tell.
struct json_input {
  std::string_view text;
  std::size_t at = 0;
  /// Where the value or key that is being read starts.
  std::size_t token = 0;
  /// How many characters the parser has had.
  std::size_t given = 0;

  [[nodiscard]] bool is_digit(std::size_t i) const {
    return i < text.size() && decimal::is_digit(text[i]);
  }

  /// Numbers are read from the text itself. The parser gets just two digits of each run, which is
  /// enough for the grammar, so that its own conversion to `double` cannot overflow.
  void advance() {
    ++at, ++given;
    if (at < token + 2 || text[token] == '"' || !is_digit(at - 2) || !is_digit(at - 1)) return;
    while (is_digit(at)) ++at;
  }

  /// Steps over what the parser checks and has no event for: spaces, separators and a byte order
  /// mark.
  void find_token(std::size_t from) {
    token = std::min(text.find_first_not_of(" \t\r\n,:\xEF\xBB\xBF", from), text.size());
  }

  struct iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    json_input* input = nullptr;  // Null for the end.

    [[nodiscard]] bool at_end() const {
      return input == nullptr || input->at == input->text.size();
    }
    char operator*() const { return input->text[input->at]; }
    iterator& operator++() {
      input->advance();
      return *this;
    }
    bool operator==(const iterator& other) const { return at_end() == other.at_end(); }
  };
};

/// Checks a text of less than 4 GiB, and lists its tokens.
class json_scan {
 public:
  std::deque<json_token> tokens;
  /// The last string, with its escapes decoded.
  std::string decoded;
  std::optional<loader::problem> fault;

  json_scan(std::string_view text, std::size_t deepest) : input_{text}, deepest_(deepest) {
    input_.find_token(0);
    const bool parsed =
        nlohmann::json::sax_parse(json_input::iterator{&input_}, json_input::iterator{}, this);
    // The parser stops at a NUL.
    if (parsed && input_.token != text.size()) {
      fault = {errc::malformed, input_.token, "expected the end"};
    }
  }

  // The parser's events.

  bool null() { return add(input_.at); }
  bool boolean(bool) { return add(input_.at); }
  bool number_integer(std::int64_t) { return add_number(); }
  bool number_unsigned(std::uint64_t) { return add_number(); }
  bool number_float(double, const std::string&) { return add_number(); }
  bool key(std::string& text) { return string(text); }
  bool start_object(std::size_t) { return open(); }
  bool start_array(std::size_t) { return open(); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  static bool binary(nlohmann::json::binary_t&) { return false; }

  bool string(std::string& text) {
    decoded.swap(text);
    return add(input_.at);
  }

  bool parse_error(std::size_t count, const std::string&, const nlohmann::json::exception& why) {
    // The message also has a place, which is not the text's, and a token of any length.
    std::string_view cause = why.what();
    const std::size_t quote = cause.find("; last read");
    cause = cause.substr(0, quote).substr(cause.find(" - ") + 3);
    if (count > input_.given) {
      fault = {errc::truncated, input_.text.size(), std::string{cause}};
    } else {
      // A whole token that is out of place is faulty from its start.
      const std::size_t last = input_.at - 1;
      const std::size_t place = quote == cause.npos ? std::min(input_.token, last) : last;
      fault = {errc::malformed, place,
               std::string{input_.text[place] == '/' ? "JSON has no comments" : cause}};
    }
    return false;
  }

 private:
  bool add(std::size_t end) {
    tokens.push_back(
        {static_cast<std::uint32_t>(input_.token), static_cast<std::uint32_t>(end - input_.token)});
    input_.find_token(end);
    return true;
  }

  /// The parser has looked past it, and ends a number at a leading zero.
  bool add_number() {
    const std::string_view text = input_.text;
    const std::size_t first = input_.token + (text[input_.token] == '-' ? 1 : 0);
    if (text[first] == '0' && input_.is_digit(first + 1)) return add(first + 1);
    return add(input_.is_digit(input_.at - 1) ? input_.at : input_.at - 1);
  }

  bool open() {
    if (open_.size() == deepest_) {
      fault = {errc::too_large, input_.token, "past load_limits::depth"};
      return false;
    }
    open_.push_back(tokens.size());
    return add(input_.at);
  }

  bool close() {
    tokens[open_.back()].extent = static_cast<std::uint32_t>(tokens.size());
    open_.pop_back();
    input_.find_token(input_.at);
    return true;
  }

  json_input input_;
  std::size_t deepest_;
  std::vector<std::size_t> open_;
};

}  // namespace GRAZE_PER_TARGET::detail::io
