// Cases as lines of JSON, in the format that `replay` reads, and files of them.
#pragma once

#include <graze/io/json.hpp>
#include <graze/testing/typed.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// Each call throws a `load_error` if the line is not a case of that kind.
class case_reader : io::json_reader {
 public:
  explicit case_reader(std::string_view line) : json_reader(line, {}), root_(root().value_or(0)) {
    if (!failed() && first(root_) != '{') expected("a case as an object", root_);
    require_success();
  }

  /// Empty if there is no such key.
  [[nodiscard]] std::string text_of(std::string_view key) const {
    const std::size_t at = find(key);
    return at == absent ? "" : word(at);
  }

  template <class... Ts>
  std::tuple<Ts...> arguments() {
    std::array<std::size_t, sizeof...(Ts)> places{};
    const std::size_t list = find("args");
    if (list == absent) expected("a case with \"args\"", root_);
    if (!failed()) locate_items(list, "the arguments", places);
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      std::tuple<std::optional<Ts>...> parts{read<Ts>(places[I])...};
      require_success();
      return std::tuple<Ts...>{*std::move(std::get<I>(parts))...};
    }(std::index_sequence_for<Ts...>{});
  }

 private:
  [[nodiscard]] std::size_t find(std::string_view key) const {
    for (std::size_t at = inside(root_); at != after(root_); at = after(after(at))) {
      if (word(at) == key) return after(at);
    }
    return absent;
  }

  void require_success() const {
    if (failed()) throw failure();
  }

  std::size_t root_;
};

template <class... Ts>
std::string json_list(const Ts&... args) {
  std::string out;
  ((out += (out.empty() ? "[" : ",") + to_json(args)), ...);
  return out + ']';
}

/// None if there is no such file yet.
inline std::vector<std::string> lines_of(const std::filesystem::path& path) {
  std::vector<std::string> out;
  if (path.empty() || !std::filesystem::exists(path)) return out;
  std::ifstream file{path, std::ios::binary};
  for (std::string line; std::getline(file, line);) out.push_back(std::move(line));
  if (!file.eof() || file.bad()) throw std::runtime_error{path.string() + ": cannot be read"};
  return out;
}

inline void append_line(const std::filesystem::path& path, const std::string& line) {
  char last = '\n';
  std::ifstream{path, std::ios::binary}.seekg(-1, std::ios::end).get(last);
  std::ofstream file{path, std::ios::binary | std::ios::app};
  if (!(file << (last == '\n' ? "" : "\n") << line << '\n').flush()) {
    throw std::runtime_error{path.string() + ": cannot be written; the counterexample is " + line};
  }
}

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// The arguments in a saved line. Throws a `load_error`.
template <class... Ts>
  requires Arguments<Ts...>
std::tuple<Ts...> load_case(std::string_view line) {
  return detail::gen::case_reader{line}.arguments<Ts...>();
}

}  // namespace graze::testing
