// For each country: how many others it meets, and the nearest one that it does not.
//
// The file is a JSON object of names and outlines: {"Name": [[x, y], ...], ...}. In place of an
// outline, a country may have the coordinates of a GeoJSON Polygon or MultiPolygon.
#include <graze/io/svg.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/polygon.hpp>
#include <graze/scalar/fixed_text.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <exception>
#include <fstream>
#include <iostream>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

using namespace graze;
using S = fixed64;
using atlas = std::map<std::string, polygon<S>>;

using json = nlohmann::json;
using ring = std::vector<vec<S, d2>>;

/// Each part is an outer ring and then its holes.
std::vector<std::vector<ring>> read_parts(json lists) {
  // An outline alone is a part with one ring, and a part alone is a list of one.
  int depth = 0;
  for (const json* at = &lists; at->is_array() && !at->empty(); at = &at->front()) ++depth;
  for (; depth < 4; ++depth) lists = json::array({std::move(lists)});
  using positions = std::vector<std::array<double, 2>>;
  std::vector<std::vector<ring>> parts;
  for (const auto& part : lists.get<std::vector<std::vector<positions>>>()) {
    parts.emplace_back();
    for (const positions& outline : part) {
      ring& points = parts.back().emplace_back();
      for (const auto& [x, y] : outline) {
        points.push_back({S{x}, S{y}});
      }
    }
  }
  return parts;
}

atlas read_atlas(const char* path) {
  std::ifstream file{path};
  if (!file) throw std::runtime_error{"cannot open it"};
  atlas countries;
  for (const auto& [name, lists] : json::parse(file).get<std::map<std::string, json>>()) {
    try {
      countries.emplace(name, polygon<S>::from_parts(read_parts(lists)));
    } catch (const json::exception& problem) {
      throw std::runtime_error{name + ": " + problem.what()};
    } catch (const error& problem) {
      std::cerr << name << " is left out: " << problem.what() << '\n';
    }
  }
  return countries;
}

int main(int argc, char** argv) try {
  if (argc < 2) {
    std::cerr << "usage: countries OUTLINES.json [PICTURE.svg]\n";
    return 2;
  }
  const atlas countries = read_atlas(argv[1]);
  svg_picture picture;
  for (const auto& [name, land] : countries) {
    int borders = 0;
    std::string nearest;
    std::optional<gap_segment<S>> least;
    for (const auto& [other_name, other] : countries) {
      if (other_name == name) continue;
      // The boxes are at least as near as the outlines, and much quicker to compare.
      if (least && compare_distance(bounds(land), bounds(other), least->length) > 0) continue;
      const auto way = gap(land, other);
      if (!way) ++borders;
      if (way && (!least || way->length < least->length)) {
        least = way;
        nearest = other_name;
      }
    }
    picture.add(land, {.label = countries.size() < 20 ? name : ""});
    picture.add(least, {.stroke = "black"});
    std::cout << name << " meets " << borders;
    if (least) std::cout << " and is " << least->length << " from " << nearest;
    std::cout << '\n';
  }
  if (argc > 2) std::ofstream{argv[2]} << picture;
} catch (const std::exception& problem) {
  std::cerr << argv[1] << ": " << problem.what() << '\n';
  return 1;
}
