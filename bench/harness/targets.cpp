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
const std::vector<target> targets = [] {
  const std::string simple = "closed/intersects/(ray|aabb|obb|capsule|ball|triangle)-.*/";
  const std::vector<std::string> box_peers{"Box2D", "Bullet"}, solid_peers{"FCL", "Bullet"};
  std::vector<target> all{
    {"Closed-form decisions", simple + "general", {"textbook"}, {2, 2, 2}, {1.5, 1.5, 1.5}},
    {"The same on unrotated ties", simple + "resting", {}, {5, 5, 5}, {}, {"general position", "/resting", "/general"}},
    {"Ray, segment, triangle or aabb against a triangle",
     "closed/.*/(ray|segment|triangle|aabb)-triangle/general", {"CGAL"}, {0.5, 0.5, 0.5}},
    {"Raycasts on boxes and triangles", "rays/.*/general", {"textbook"}, {2, 2}},
    {"Manifolds on piles", "pile/manifold/.*/(pyramid|heap)", box_peers, {3, 6, 10}},
    {"Manifolds of boxes on exact ties", "pile/manifold/.*/(unrotated|rotated|stacked)", box_peers, {6, 10, 15}},
    {"Warm starts on piles", "pile/warm/.*/(pyramid|heap)", {}, {0.95, 1, 1}, {}, {"no warm start", "/warm/", "/manifold/"}},
    {"Faces of 300 corners", "faces/.*/300", {}, {15, 15, 15}, {}, {"30 corners", "/300", "/30"}},
    {"Slides of a capsule or ball on levels", "level/slide/(capsule|ball)/.*/mean", {"Bullet"}, {0.5, 1}},
    {"Slides of a turned box on levels", "level/slide/obb/.*/mean", {"Bullet"}, {1, 2}},
    {"Slides of a cylinder on levels", "level/slide/cylinder/.*/mean", {"Bullet"}, {2}},
    {"A capsule character on levels", "level/character/.*/mean", {"Bullet"}, {1, 2}},
    {"The 99.9th percentile of those steps", "level/.*/99.9%", {}, {20, 20}, {}, {"their mean", "/99.9%", "/mean"}},
    {"Sweeps and slides of 5 and 50 boxes on levels", "compound/(sweep|slide)/", {"Bullet"}, {1, 2}},
    {"A box's manifolds on a mesh", "terrain/obb/.*", {"Bullet"}, {2, 2}},
    {"Deforming sweeps", "between/deforming/.*/mean", {"textbook"}, {0, 0, 3}},
    {"Turning sweeps in 2D", "between/turning/.*/mean", {"Box2D"}, {5}},
    {"Slides on 320 triangles", "fan/.*/320", {}, {15, 15, 15}, {}, {"32 triangles", "/320", "/32"}},
    {"A scalar that wraps fixed64", "wrapped/.*/(general|resting|tilted|pyramid|heap)", {"built-in"}, {1.5}},
    {"2D distance", "flat/distance/.*/general", {"Box2D"}, {1.5, 1.5}},
    {"3D decisions, straight and rounded", "solid/intersects/.*/general", solid_peers, {1, 1, 1}},
    {"3D decisions, cylinders and cones", "curved/intersects/.*/general", solid_peers, {1, 1, 1}},
    {"3D distance, straight and rounded", "solid/distance/.*/general", solid_peers, {1, 1}},
    {"3D contact, where the peers search",
     "solid/contact/(obb-capsule|capsule-triangle|capsule-hull|ball-hull|triangle-triangle)/general", solid_peers, {1, 1}},
    {"3D contact, cylinders and cones", "curved/contact/.*/general", solid_peers, {0, 4}, {2}},
    {"A cylinder that stands, lies or rolls", "curved/(contact|manifold)/.*/(standing|lying|rolling)", solid_peers, {}, {5}},
    {"Its grazes, sizes far apart, and fine grids", "curved/hard/.*/extreme", {}, {100}, {}, {"general position", "/extreme", "/usual"}},
    {"Batches, per item", "batch/.*", {"textbook"}, {0.75, 0.75, 0.75}},
    {"First-hit rays on a mesh", "mesh/ray/.*", {"CGAL"}, {0.33, 0.33}},
    {"First-hit rays on a mesh", "mesh/ray/.*", {"Embree"}, {3, 3}},
    {"Rays and slides on height fields and tiles, and refits", "lattice/(height/(ray|slide)|tiles/ray|refit)/", box_peers, {1, 2}},
    {"sqrt, sin and atan2", "math/fixed64/", {"libm"}, {2}},
    {"Compiling one query", "compile/query/", {"std"}, {3, 3}},
    {"Compiling with graze.hpp", "compile/graze", {"std"}, {5, 5}},
  };
  const std::vector<target> in_each_workload{
    {"2D manifold", "flat/manifold/", {"Box2D"}, {}, {2, 3, 6}},
    {"2D sweep", "flat/sweep/", {"Box2D"}, {}, {2, 3, 6}},
    {"3D manifold", "convex/manifold/", solid_peers, {}, {2, 3, 6}},
    {"3D separation", "convex/separation/", solid_peers, {}, {2, 3, 6}},
    {"3D contact", "convex/contact/", solid_peers, {}, {3, 4}},
    {"3D sweep", "moving/sweep/", {"Bullet"}, {}, {2, 3, 6}},
  };
  for (const target& goal : in_each_workload) {
    for (const std::string load : {"general", "resting", "tilted"})
      all.push_back({goal.work + ", " + load, goal.rows + ".*/" + load, goal.against, goal.each, goal.mean});
  }
  return all;
}();
// clang-format on

double quickest(double a, double b) { return a == 0 || (b != 0 && b < a) ? b : a; }

double baseline_for(const target& goal, const result& row, const char* scalar, const results& all) {
  double least = 0;
  for (const std::string& name : goal.against) least = quickest(least, row.time_of(name));
  if (!goal.against.empty()) return least;
  std::string other = row.name;
  other.replace(other.rfind(goal.beside.ours), goal.beside.ours.size(), goal.beside.theirs);
  const auto found = std::ranges::find(all, other, &result::name);
  return found == all.end() ? 0 : found->time_of(scalar);
}

void sum_up(double each, double mean, standing& own) {
  own.bound = each != 0 || mean != 0;
  own.mean = geometric_mean(own.ratios);
  for (const ratio& one : own.ratios) {
    own.worst = std::max(own.worst, one.value);
    if (each != 0 && one.value > each) own.misses.push_back(one);
  }
  if (mean != 0 && own.mean > mean) {
    own.misses.push_back({"the geometric mean", own.mean});
  }
}

std::string text_of(const char* format, int digits, double x) {
  std::array<char, 32> out{};
  std::snprintf(out.data(), out.size(), format, digits, x);
  return out.data();
}

/// One number if the scalars that are bound share it.
std::string text_of(const limits& all) {
  const bool shared = std::ranges::all_of(all, [&](double x) { return x == 0 || x == all[0]; });
  std::string out;
  for (const double x : all) {
    if (x != 0 && (out.empty() || !shared)) out += text_of(out.empty() ? "%.*g" : " / %.*g", 3, x);
  }
  return out;
}

}  // namespace

double result::time_of(const std::string& contender) const {
  double least = 0;
  for (const cell& one : cells) {
    if (one.name == contender || one.name == contender + with_margin)
      least = quickest(least, one.nanoseconds);
  }
  return least;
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
      sum_up(goal.each[i], goal.mean[i], found.by_scalar[i]);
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
  if (goal.against.empty()) return goal.beside.title;
  return goal.against.size() == 1 ? goal.against[0] : goal.against[0] + " or " + goal.against[1];
}

std::string limit_text(const target& goal) {
  const std::string each = text_of(goal.each), mean = text_of(goal.mean);
  return mean.empty() ? each : each.empty() ? "mean " + mean : each + ", mean " + mean;
}

}  // namespace bench
