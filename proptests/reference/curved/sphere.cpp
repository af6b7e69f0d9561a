#include "reference/curved/sphere.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace graze::harness::curved {
namespace {

using rough = triple<double>;

rough roughly(const vector& v) {
  return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

rough rough_unit(const rough& v) {
  const double size = std::sqrt(dot(v, v));
  return size > 0 ? v * (1 / size) : v;
}

class rough_solid {
 public:
  rough_solid(const solid& shape, const vector& origin, const real& extent)
      : axis_(roughly(shape.axis.value_or(vector{}))) {
    for (const disc& part : shape.discs) {
      discs_.emplace_back(roughly((part.center - origin) * (1 / extent)),
                          static_cast<double>(part.radius / extent));
    }
  }

  [[nodiscard]] rough furthest(const rough& n) const {
    const rough outward = rough_unit(cross(cross(axis_, n), axis_));
    rough best = discs_.front().first;
    for (const auto& [center, radius] : discs_) {
      if (const rough p = center + outward * radius; dot(p - best, n) > 0) best = p;
    }
    return best;
  }

 private:
  rough axis_;
  std::vector<std::pair<rough, double>> discs_;
};

}  // namespace

bool overlaps_all_round(const solid& a, const solid& b, const real& depth) {
  const vector& origin = a.discs.front().center;
  real extent;
  for (const solid* shape : {&a, &b}) {
    for (const disc& p : shape->discs) {
      extent = std::max(extent, length(p.center - origin) + p.radius);
    }
  }
  constexpr double margin = 0x1p-10;
  const double floor = static_cast<double>(depth / extent) - margin;
  if (floor <= 0) return true;
  const rough_solid first{a, origin, extent};
  const rough_solid second{b, origin, extent};
  std::vector<std::array<rough, 3>> cells;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) cells.push_back({{{x, 0, 0}, {0, y, 0}, {0, 0, z}}});
    }
  }
  while (!cells.empty()) {
    const auto [p, q, r] = cells.back();
    cells.pop_back();
    const rough n = rough_unit(p + q + r);
    const rough reach = first.furthest(n) - second.furthest(-n);
    if (dot(reach, n) < floor + margin / 2) return false;
    // One point of a - b bounds the overlap all over a cell, by its least height at the corners.
    if (std::min({dot(reach, p), dot(reach, q), dot(reach, r)}) >= floor) continue;
    const rough pq = rough_unit(p + q), qr = rough_unit(q + r), rp = rough_unit(r + p);
    cells.insert(cells.end(), {{p, pq, rp}, {q, qr, pq}, {r, rp, qr}, {pq, qr, rp}});
  }
  return true;
}

}  // namespace graze::harness::curved
