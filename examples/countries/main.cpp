// For each country: how many others it meets, and the nearest one that it does not.
//
// The file is a JSON object of names and outlines: {"Name": [[x, y], ...], ...}.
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
#include <vector>

using namespace graze;
using S = fixed64;
using atlas = std::map<std::string, polygon<S>>;

atlas read_atlas(const char* path) {
  std::ifstream file{path};
  if (!file) throw std::runtime_error{"cannot open it"};
  using outlines = std::map<std::string, std::vector<std::array<double, 2>>>;
  atlas countries;
  for (const auto& [name, outline] : nlohmann::json::parse(file).get<outlines>()) {
    try {
      std::vector<vec<S, d2>> points;
      for (const auto& [x, y] : outline) points.push_back({S{x}, S{y}});
      countries.emplace(name, polygon<S>{points});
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
