#include <regex.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "results.hpp"
#include "row.hpp"

namespace bench {
namespace {

// clang-format off
const std::vector<target> targets{
    {"Closed-form decisions", "closed/intersects/(ray|aabb|obb|capsule|ball|triangle)-.*/general", {"textbook"}, 2, 3, 1.5},
    {"The same on unrotated ties", "closed/intersects/(ray|aabb|obb|capsule|ball|triangle)-.*/resting", {}, 5, 3},
    {"Ray, segment, triangle or aabb against a triangle",
     "closed/.*/(ray|segment|triangle|aabb)-triangle/general", {"CGAL"}, 0.5, 3},
    {"2D manifold, distance and sweep", "flat/.*/general", {"Box2D"}, 1.5},
    {"3D decisions", "(solid|curved)/intersects/.*/general", {"FCL", "Bullet"}, 1, 3},
    {"3D contact, straight and rounded", "solid/contact/.*/general", {"FCL", "Bullet"}, 1},
    {"3D distance, straight and rounded", "solid/distance/.*/general", {"FCL", "Bullet"}, 1},
    {"3D contact, cylinders and cones", "curved/contact/.*/general", {"FCL", "Bullet"}, 4},
    {"Batches, per item", "batch/.*", {"textbook"}, 0.75, 3},
    {"First-hit rays on a mesh", "mesh/ray/.*", {"CGAL"}, 0.33},
    {"First-hit rays on a mesh", "mesh/ray/.*", {"Embree"}, 3},
    {"sqrt, sin and atan2", "math/fixed64/", {"libm"}, 2, 1},
    {"Compiling one query", "compile/query/", {"std"}, 3},
    {"Compiling with graze.hpp", "compile/graze", {"std"}, 5},
};
// clang-format on

double quickest(double a, double b) { return a == 0 || (b != 0 && b < a) ? b : a; }

double baseline_for(const target& goal, const result& row, const char* scalar, const results& all) {
  double least = 0;
  for (const std::string& name : goal.against) least = quickest(least, row.time_of(name));
  if (!goal.against.empty()) return least;
  const std::string general = row.name.substr(0, row.name.rfind('/')) + "/general";
  const auto found = std::ranges::find(all, general, &result::name);
  return found == all.end() ? 0 : found->time_of(scalar);
}

void sum_up(const target& goal, standing& own) {
  own.mean = geometric_mean(own.ratios);
  for (const ratio& one : own.ratios) {
    own.worst = std::max(own.worst, one.value);
    if (own.bound && one.value > goal.each) own.misses.push_back(one);
  }
  if (own.bound && goal.mean != 0 && own.mean > goal.mean) {
    own.misses.push_back({"the geometric mean", own.mean});
  }
}

std::string text_of(const char* format, int digits, double x) {
  std::array<char, 32> out{};
  std::snprintf(out.data(), out.size(), format, digits, x);
  return out.data();
}

}  // namespace

double result::time_of(const std::string& contender) const {
  const auto found = std::ranges::find(cells, contender, &cell::name);
  return found == cells.end() ? 0 : found->nanoseconds;
}

double result::baseline() const {
  double least = 0;
  for (const cell& one : cells) {
    if (!is_ours(one.name)) least = quickest(least, one.nanoseconds);
  }
  return least;
}

bool matches(const std::string& pattern, const std::string& text) {
  regex_t compiled{};
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    throw std::runtime_error{"not a regular expression: " + pattern};
  }
  const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

double geometric_mean(const std::vector<ratio>& ratios) {
  double sum = 0;
  for (const ratio& one : ratios) sum += std::log(one.value);
  return ratios.empty() ? 0 : std::exp(sum / static_cast<double>(ratios.size()));
}

std::vector<verdict> judge(const results& all) {
  std::vector<verdict> out;
  for (const target& goal : targets) {
    verdict found{&goal, {}, {}};
    bool ran = false;
    for (const result& row : all) {
      if (!matches(goal.rows, row.name)) continue;
      ran = true;
      bool compared = false;
      for (std::size_t i = 0; i < scalars.size(); ++i) {
        const double ours = row.time_of(scalars[i]);
        const double theirs = baseline_for(goal, row, scalars[i], all);
        if (ours == 0 || theirs == 0) continue;
        found.by_scalar[i].ratios.push_back({row.name, ours / theirs});
        compared = true;
      }
      if (!compared) found.skipped.push_back(row.name);
    }
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      found.by_scalar[i].bound = i < goal.binds;
      sum_up(goal, found.by_scalar[i]);
    }
    if (ran) out.push_back(found);
  }
  return out;
}

std::string time_text(double nanoseconds) {
  for (const char* format : {"%.*f ns", "%.*f µs", "%.*f ms"}) {
    if (nanoseconds < 999.5)
      return text_of(format, nanoseconds < 1 ? 2 : nanoseconds < 99.95 ? 1 : 0, nanoseconds);
    nanoseconds /= 1000;
  }
  return text_of("%.*f s", 1, nanoseconds);
}

std::string ratio_text(double value) { return text_of("%.*f", value < 9.995 ? 2 : 0, value); }

std::string against_text(const target& goal) {
  if (goal.against.empty()) return "general position";
  return goal.against.size() == 1 ? goal.against[0] : goal.against[0] + " or " + goal.against[1];
}

std::string limit_text(const target& goal) {
  return text_of("%.*g", 3, goal.each) +
         (goal.mean == 0 ? "" : text_of(", mean %.*g", 3, goal.mean));
}

}  // namespace bench
