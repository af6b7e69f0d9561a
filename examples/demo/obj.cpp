// tinyobjloader reads the file. It takes a word that is no number for zero, so each vertex and face
// that it reports is checked against the line that it has just read.
#include "obj.hpp"

// Packages differ in whether they have a build for doubles, so it is compiled here.
#define TINYOBJLOADER_IMPLEMENTATION
#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace demo {
namespace {

std::string read_text(const std::string& path) {
  if (std::filesystem::is_directory(path)) throw std::runtime_error{"is a directory"};
  std::ifstream file{path, std::ios::binary};
  if (!file) {
    throw std::runtime_error{std::filesystem::exists(path) ? "cannot be read" : "no such file"};
  }
  std::string text{std::istreambuf_iterator<char>{file}, {}};
  if (text.find('\0') != std::string::npos) {
    throw std::runtime_error{"is binary or UTF-16; save it as OBJ in UTF-8"};
  }
  // The library would skip a first line that starts with a byte order mark.
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

template <class T>
bool spells_a(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  T value{};
  const auto [end, code] = std::from_chars(word.data(), word.data() + word.size(), value);
  return code == std::errc{} && end == word.data() + word.size() && std::isfinite(value);
}

class obj_reader {
 public:
  explicit obj_reader(std::string text) : text_(std::move(text)), stream_(text_) {}

  obj_file read() && {
    tinyobj::callback_t on;
    on.vertex_cb = [](void* self, double x, double y, double z, double) {
      static_cast<obj_reader*>(self)->add_vertex({x, y, z});
    };
    on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      static_cast<obj_reader*>(self)->add_polygon({corners, static_cast<std::size_t>(count)});
    };
    if (std::string cause; !LoadObjWithCallback(stream_, on, this, nullptr, nullptr, &cause)) {
      throw std::runtime_error{cause};
    }
    if (out_.triangles.empty()) throw std::runtime_error{"has no faces"};
    return std::move(out_);
  }

 private:
  /// The text up to the end of the line that was just read.
  [[nodiscard]] std::string_view so_far() const {
    const std::streamoff end = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    const auto text = std::string_view{text_}.substr(0, static_cast<std::size_t>(end));
    return text.substr(0, text.find_last_not_of("\r\n") + 1);
  }

  /// That line's words, between its keyword and any comment.
  [[nodiscard]] std::vector<std::string> words() const {
    const std::string_view line = so_far().substr(so_far().find_last_of("\r\n") + 1);
    std::istringstream in{std::string{line.substr(0, line.find('#'))}};
    return {std::next(std::istream_iterator<std::string>{in}), {}};
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    const auto breaks =
        std::max(std::ranges::count(so_far(), '\n'), std::ranges::count(so_far(), '\r'));
    throw std::runtime_error{"line " + std::to_string(breaks + 1) + ": " + cause};
  }

  void add_vertex(const std::array<double, 3>& p) {
    const std::vector<std::string> given = words();
    for (const std::string& word : given) {
      if (!spells_a<double>(word)) refuse("'" + word + "' is not a finite number");
    }
    if (given.size() < 3) refuse("a vertex needs 3 coordinates");
    out_.vertices.push_back(p);
  }

  void add_polygon(std::span<const tinyobj::index_t> corners) {
    const auto count = std::ssize(out_.vertices);
    std::vector<std::size_t> loop;
    for (const std::string& word : words()) {
      const int number = loop.size() < corners.size() ? corners[loop.size()].vertex_index : 0;
      const auto index = number < 0 ? count + number : number - 1;
      if (!spells_a<int>(word.substr(0, word.find('/'))) || index < 0 || index >= count) {
        refuse("'" + word + "' is not one of the " + std::to_string(count) + " vertices so far");
      }
      loop.push_back(static_cast<std::size_t>(index));
    }
    if (loop.size() < 3) refuse("a face needs 3 vertices");
    for (std::size_t k = 2; k < loop.size(); ++k) {
      out_.triangles.push_back({loop[0], loop[k - 1], loop[k]});
    }
  }

  std::string text_;
  std::istringstream stream_;
  obj_file out_;
};

}  // namespace

obj_file read_obj(const std::string& path) { return obj_reader{read_text(path)}.read(); }

}  // namespace demo
