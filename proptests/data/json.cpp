#include "data/text.hpp"

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

/// The parser refuses a bare number that overflows its float type, so that is the widest.
using json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, long double>;

class builder final : public json::json_sax_t {
 public:
  value take() { return std::move(root_); }

  bool null() override { return add({}); }
  bool boolean(bool set) override { return add(value::flag(set)); }
  bool number_integer(std::int64_t x) override { return add(value::word(std::to_string(x))); }
  bool number_unsigned(std::uint64_t x) override { return add(value::word(std::to_string(x))); }
  bool number_float(long double, const std::string& text) override {
    return add(value::word(text));
  }
  bool string(std::string& text) override { return add(value::word(text)); }
  bool binary(json::binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(value::record()); }
  bool start_array(std::size_t) override { return open(value::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    level& top = open_.back();
    if (top.tree.find(name) != nullptr) {
      throw input_error{"the key " + in_quotes(name) + " appears twice"};
    }
    top.key = name;
    return true;
  }

  bool parse_error(std::size_t at, const std::string& token,
                   const json::exception& problem) override {
    constexpr int number_overflow = 406;
    if (problem.id == number_overflow) {
      throw input_error{in_quotes(token) + " is out of range"};
    }
    // The parser's own position counts from this line, and its last token can be any length.
    std::string cause = problem.what();
    cause = cause.substr(0, cause.find("; last read"));
    cause.erase(0, cause.find(": ") + 2);
    throw input_error{"malformed JSON at column " + std::to_string(at) + ": " + cause};
  }

 private:
  struct level {
    value tree;
    std::string key;
  };

  /// Everything that walks a tree recurses.
  static constexpr std::size_t deepest = 32;

  static value typed(value tree) {
    const value* type = tree.find("type");
    if (type == nullptr || !type->is(value::kind::word)) return tree;
    value out = value::record(type->text());
    for (std::size_t i = 0; i < tree.size(); ++i) {
      if (tree.key(i) != "type") out.set(tree.key(i), std::move(tree[i]));
    }
    return out;
  }

  bool add(value item) {
    if (open_.empty()) {
      root_ = std::move(item);
    } else if (level& top = open_.back(); top.tree.is(value::kind::list)) {
      top.tree.items().push_back(std::move(item));
    } else {
      top.tree.set(top.key, std::move(item));
    }
    return true;
  }

  bool open(value tree) {
    if (open_.size() == deepest) throw input_error{"the JSON is nested too deeply"};
    open_.push_back({std::move(tree), {}});
    return true;
  }

  bool close() {
    value done = typed(std::move(open_.back().tree));
    open_.pop_back();
    return add(std::move(done));
  }

  std::vector<level> open_;
  value root_;
};

std::string escaped(const std::string& text) {
  return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string members(const value& tree) {
  std::string out = tree.text().empty() ? "" : "\"type\":" + escaped(tree.text());
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (!out.empty()) out += ',';
    if (tree.is(value::kind::record)) out += escaped(tree.key(i)) + ':';
    out += to_json(tree[i]);
  }
  return out;
}

}  // namespace

value parse_json(std::string_view text) {
  // The parser would take it for the end, and drop the rest unread.
  if (text.find('\0') != std::string_view::npos) throw input_error{"malformed JSON: a zero byte"};
  builder events;
  json::sax_parse(text.begin(), text.end(), &events);
  return events.take();
}

std::string to_json(const value& tree) {
  switch (tree.type()) {
    case value::kind::null:
    case value::kind::built:
      break;
    case value::kind::flag:
      return tree.is_true() ? "true" : "false";
    case value::kind::number:
      return '"' + tree.number().get_str() + '"';
    case value::kind::word:
      return escaped(tree.text());
    case value::kind::list:
      return '[' + members(tree) + ']';
    case value::kind::record:
      return '{' + members(tree) + '}';
    case value::kind::error:
      return "{\"error\":" + escaped(tree.text()) + '}';
  }
  return "null";
}

}  // namespace graze::harness
