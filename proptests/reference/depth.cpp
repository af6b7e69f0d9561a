#include "reference/depth.hpp"

#include "reference/gap.hpp"
#include "reference/relations.hpp"

#include <algorithm>
#include <cstddef>
#include <set>

namespace graze::harness {
namespace {

mpz_class common_denominator(const std::vector<coords>& points) {
  mpz_class out = 1;
  for (const coords& p : points) {
    for (const exact& x : p) out = lcm(out, x.get_den());
  }
  return out;
}

/// The least whole vector along v or -v, so that parallel ones coincide.
coords primitive(coords v) {
  v = v * common_denominator({v});
  mpz_class shared;
  for (const exact& x : v) shared = gcd(shared, x.get_num());
  v = v * exact{1, shared};
  return std::max(v, -v);
}

std::vector<coords> lines_of(const region& a, const region& b) {
  std::set<coords> lines;
  for (const region* shape : {&a, &b}) {
    for (const coords& d : shape->directions) lines.insert(primitive(d));
    for (const auto& ends : choices(shape->points.size(), 2)) {
      const coords chord = shape->points[ends[0]] - shape->points[ends[1]];
      if (!is_zero(chord)) lines.insert(primitive(chord));
    }
  }
  return {lines.begin(), lines.end()};
}

/// The greatest n·x on the core, if there is one.
std::optional<exact> height(const region& shape, const coords& n) {
  const auto rises = [&](const coords& d) { return dot(d, n) > 0; };
  if (std::ranges::any_of(shape.directions, rises)) return {};
  std::optional<exact> top;
  for (const coords& p : shape.points) {
    if (exact level = dot(p, n); !top || level > *top) top = std::move(level);
  }
  return top;
}

}  // namespace

std::optional<exits> ways_out(const region& a, const region& b) {
  region first{a.points, a.directions};
  region second{b.points, b.directions};
  if (!reference::penetrates(first, second)) return exits{};

  // Whole numbers spare the many products their common divisors.
  const exact scale{lcm(common_denominator(a.points), common_denominator(b.points))};
  for (region* shape : {&first, &second}) {
    for (coords& p : shape->points) p = p * scale;
  }
  const std::vector<coords> lines = lines_of(first, second);
  std::vector<coords> best;
  exact best_overlap;
  exact best_size;
  for (const auto& span : choices(lines.size(), a.dimension() - 1)) {
    const coords normal = normal_to({lines[span.front()], lines[span.back()]});
    const exact size = dot(normal, normal);
    for (const coords& n : {normal, -normal}) {
      const auto top = height(first, n);
      const auto bottom = top ? height(second, -n) : std::nullopt;
      if (!bottom) continue;
      const exact overlap = (*top + *bottom) * (*top + *bottom);
      const int order = best.empty() ? -1 : cmp(overlap * best_size, best_overlap * size);
      if (order < 0) {
        best.clear();
        best_overlap = overlap;
        best_size = size;
      }
      if (order <= 0) best.push_back(n);
    }
  }
  if (best.empty()) return {};
  return exits{best_overlap / best_size / (scale * scale), best};
}

coords way_off(const region& a, const region& b, const coords& move) {
  // The small moves that keep them together are the directions of this cone.
  region together{{coords(move.size())}, a.directions};
  for (const coords& d : b.directions) together.directions.push_back(-d);
  for (const coords& p : a.points) {
    for (const coords& q : b.points) together.directions.push_back(p - q);
  }
  return core_gap(together, {{move}});
}

}  // namespace graze::harness
