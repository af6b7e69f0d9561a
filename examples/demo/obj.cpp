// tinyobjloader reads what it cannot parse as zero, so each line is checked before it gets there.
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <limits>
#include <map>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "mesh.hpp"

namespace demo {
namespace {

[[noreturn]] void fail(const std::string& cause) { throw std::runtime_error{cause}; }

std::string read_text(const std::string& path) {
  if (std::filesystem::is_directory(path)) fail("is a directory");
  std::ifstream file{path, std::ios::binary};
  if (!file) fail(std::filesystem::exists(path) ? "cannot be read" : "no such file");
  std::string text{std::istreambuf_iterator<char>{file}, {}};
  if (text.find('\0') != std::string::npos) fail("is binary or UTF-16; save it as OBJ in UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return text;
}

template <class T>
bool parse(std::string_view word, T& value) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const auto [end, code] = std::from_chars(word.data(), word.data() + word.size(), value);
  return code == std::errc{} && end == word.data() + word.size();
}

void check_coordinate(const std::string& word) {
  double value = 0;
  if (!parse(word, value) || !std::isfinite(value)) fail("'" + word + "' is not a finite number");
  if (std::abs(value) > std::numeric_limits<float>::max()) {
    fail("'" + word + "' is out of range for a float");
  }
}

void check_index(const std::string& word, int vertices) {
  int index = 0;
  if (!parse(std::string_view{word}.substr(0, word.find('/')), index) || index == 0 ||
      index > vertices || index < -vertices) {
    fail("'" + word + "' is not one of the " + std::to_string(vertices) + " vertices so far");
  }
}

/// The `v` and `f` lines alone, without comments.
std::string checked_geometry(const std::string& text) {
  std::istringstream lines{text};
  std::string out;
  int vertices = 0;
  int number = 1;
  try {
    for (std::string line; std::getline(lines, line); ++number) {
      std::istringstream words{line.substr(0, line.find('#'))};
      std::string kind;
      if (!(words >> kind) || (kind != "v" && kind != "f")) continue;
      out += kind;
      int count = 0;
      for (std::string word; words >> word; ++count) {
        kind == "v" ? check_coordinate(word) : check_index(word, vertices);
        out += ' ' + word;
      }
      if (count < 3) fail(kind == "v" ? "a vertex needs 3 coordinates" : "a face needs 3 vertices");
      if (kind == "v") ++vertices;
      out += '\n';
    }
  } catch (const std::runtime_error& error) {
    fail("line " + std::to_string(number) + ": " + error.what());
  }
  return out;
}

/// Keeps the vertices that faces use, one for each place.
struct builder {
  using place = std::array<double, 3>;
  std::vector<place> listed;
  std::map<place, std::size_t> kept;
  std::vector<std::size_t> number_in_file;
  mesh out;

  std::size_t vertex(int index) {
    const auto number =
        static_cast<std::size_t>(index > 0 ? index : std::ssize(listed) + 1 + index);
    const place& p = listed.at(number - 1);
    const auto [entry, added] = kept.try_emplace(p, kept.size());
    if (added) {
      out.vertices.push_back({p[0], p[1], p[2]});
      number_in_file.push_back(number);
    }
    return entry->second;
  }

  void add_polygon(std::span<const tinyobj::index_t> corners) {
    for (std::size_t k = 2; k < corners.size(); ++k) {
      const face f{vertex(corners[0].vertex_index), vertex(corners[k - 1].vertex_index),
                   vertex(corners[k].vertex_index)};
      if (f[0] != f[1] && f[1] != f[2] && f[2] != f[0]) out.faces.push_back(f);
    }
  }
};

}  // namespace

mesh load_obj(const std::string& path) {
  tinyobj::callback_t on;
  on.vertex_cb = [](void* self, auto x, auto y, auto z, auto) {
    static_cast<builder*>(self)->listed.push_back({x, y, z});
  };
  on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
    static_cast<builder*>(self)->add_polygon({corners, static_cast<std::size_t>(count)});
  };
  std::istringstream geometry{checked_geometry(read_text(path))};
  builder read;
  if (std::string cause; !LoadObjWithCallback(geometry, on, &read, nullptr, nullptr, &cause)) {
    fail(cause);
  }
  if (read.out.faces.empty()) fail("has no faces");
  for (const auto& [ends, uses] : edges_of(read.out)) {
    if (uses % 2 == 0) continue;
    fail("is not closed, so it has no inside: it is open between vertices " +
         std::to_string(read.number_in_file[ends[0]]) + " and " +
         std::to_string(read.number_in_file[ends[1]]));
  }
  return read.out;
}

}  // namespace demo
