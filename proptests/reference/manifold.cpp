#include "reference/manifold.hpp"

#include "reference/patch.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace graze::harness {
namespace {

/// A point of each core, on one line along the normal, and the radius that counts there.
struct corner {
  std::array<coords, 2> on;
  std::array<exact, 2> radius;

  friend bool operator==(const corner&, const corner&) = default;
};

using corners = std::vector<corner>;

/// Two patches, as seen along the normal.
class overlap_view {
 public:
  overlap_view(std::array<patch, 2> patches, std::array<exact, 2> radii, const coords& normal)
      : patches_(std::move(patches)),
        radii_(std::move(radii)),
        n_(in_space(normal)),
        is_planar_(normal.size() == 2) {
    if (!patches_[0].is_segment() || !patches_[1].is_segment()) return;
    const coords e = seen(patches_[0].corners[1] - patches_[0].corners[0]);
    const coords f = seen(patches_[1].corners[1] - patches_[1].corners[0]);
    const coords across = normal_to({e, f});
    if (64 * dot(across, across) < dot(e, f) * dot(e, f)) along_ = e;
  }

  [[nodiscard]] corners all_corners() const {
    corners out;
    for (const std::size_t own : {0U, 1U}) {
      for (const coords& vertex : patches_[own].corners) {
        for (const coords& partner : facing(patches_[1 - own], vertex)) {
          const auto found = corner_between(vertex, partner, own);
          const auto is_same = [&](const corner& c) {
            return c == *found || (!is_zero(along_) && dot(c.on[0] - vertex, along_) == 0);
          };
          if (found && std::ranges::none_of(out, is_same)) out.push_back(*found);
        }
      }
    }
    // Of vertices that hide one another on lines, only the two nearest meet.
    if (!has_breadth(patches_[0]) && !has_breadth(patches_[1])) {
      std::erase_if(out, [&, all = out](const corner& c) {
        return joins_vertices(c) && std::ranges::any_of(all, [&](const corner& other) {
                 return joins_vertices(other) && is_zero(seen(other.on[0] - c.on[0])) &&
                        dot(other.on[1] - other.on[0], n_) < dot(c.on[1] - c.on[0], n_);
               });
      });
    }
    for (const auto& [p, q] : patches_[0].sides) {
      for (const auto& [r, s] : patches_[1].sides) {
        const exact at_p = turn(r, s, p), at_q = turn(r, s, q);
        const exact at_r = turn(p, q, r), at_s = turn(p, q, s);
        if (at_p * at_q >= 0 || at_r * at_s >= 0) continue;
        out.push_back(
            {{p + (q - p) * (at_p / (at_p - at_q)), r + (s - r) * (at_r / (at_r - at_s))}, radii_});
      }
    }
    return out;
  }

 private:
  [[nodiscard]] coords seen(const coords& v) const { return v - n_ * (dot(v, n_) / dot(n_, n_)); }

  [[nodiscard]] exact turn(const coords& from, const coords& to, const coords& p) const {
    return dot(normal_to({to - from, p - from}), n_);
  }

  /// Zero for a segment, and for a facet that is seen edge-on.
  [[nodiscard]] exact slope_of(const patch& one) const {
    return one.normal.empty() ? exact{} : dot(one.normal, n_);
  }

  [[nodiscard]] bool has_breadth(const patch& one) const {
    if (is_planar_ && one.is_segment()) return !is_zero(seen(one.corners[1] - one.corners[0]));
    return slope_of(one) != 0;
  }

  [[nodiscard]] bool joins_vertices(const corner& c) const {
    return std::ranges::count(patches_[0].corners, c.on[0]) != 0 &&
           std::ranges::count(patches_[1].corners, c.on[1]) != 0;
  }

  /// The point of a facet that is seen at x, or those of an edge-on outline. Between segments that
  /// lie side by side, it is the point that is seen nearest to x, if the other reaches level with
  /// x.
  [[nodiscard]] std::vector<coords> facing(const patch& other, const coords& x) const {
    const exact slope = slope_of(other);
    if (slope != 0) {
      const auto is_outside = [&](const auto& side) {
        return turn(side[0], side[1], x) * slope < 0;
      };
      if (std::ranges::any_of(other.sides, is_outside)) return {};
      return {x + n_ * (dot(other.origin - x, other.normal) / slope)};
    }
    std::vector<coords> out;
    for (const auto& [from, to] : other.sides) {
      const coords axis = is_zero(along_) ? seen(to - from) : along_;
      const exact length = dot(to - from, axis), gone = dot(x - from, axis);
      if (length == 0 && gone == 0) out.insert(out.end(), {from, to});
      if (length == 0 || gone / length < 0 || gone / length > 1) continue;
      const coords own = seen(to - from);
      out.push_back(from + (to - from) * (dot(x - from, own) / dot(own, own)));
    }
    if (is_zero(along_)) std::erase_if(out, [&](const coords& p) { return !is_zero(seen(p - x)); });
    return out;
  }

  [[nodiscard]] std::optional<corner> corner_between(const coords& vertex, const coords& partner,
                                                     std::size_t own) const {
    const std::size_t other = 1 - own;
    const coords aside = seen(partner - vertex);
    corner out{{vertex, vertex}, radii_};
    out.on[other] = partner - aside;
    if (is_zero(aside)) return out;
    const exact& r = radii_[other];
    if (4 * dot(aside, aside) > r * r) return {};
    out.radius[other] = r - dot(aside, aside) / r;
    return out;
  }

  std::array<patch, 2> patches_;
  std::array<exact, 2> radii_;
  coords n_;
  bool is_planar_;
  /// a's segment as it is seen, if b's is seen at a slope of less than 1 in 8 to it.
  coords along_{};
};

/// The furthest in each of four directions, a quarter turn apart, on the two axes that the normal
/// is least along. A tie goes by the next direction, then by the third axis, up and down by turns,
/// and then to the deeper.
corners outermost(const corners& all, const coords& n) {
  const auto by_size = [](const exact& x) { return exact{abs(x)}; };
  const auto major = static_cast<std::size_t>(std::ranges::max_element(n, {}, by_size) - n.begin());
  coords first = axis_vector(3, (major + 1) % 3), second = axis_vector(3, (major + 2) % 3);
  corners out;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const corner& furthest = *std::ranges::max_element(all, {}, [&](const corner& c) {
      return coords{dot(c.on[0], first), dot(c.on[0], second),
                    c.on[0][major] * (quarter % 2 == 0 ? 1 : -1), dot(c.on[0] - c.on[1], n)};
    });
    if (std::ranges::count(out, furthest) == 0) out.push_back(furthest);
    first = std::exchange(second, -first);
  }
  return out;
}

/// The rest of the rule, which goes by depths.
class point_chooser {
 public:
  point_chooser(const region& a, const region& b, const coords& normal)
      : dimension_(normal.size()), n_(in_space(normal)) {
    const auto height = [&](const coords& p) { return dot(p, normal); };
    deepest_ = {{in_space(*std::ranges::max_element(a.points, {}, height)),
                 in_space(*std::ranges::min_element(b.points, {}, height))},
                {a.radius, b.radius}};
  }

  void add_choices(corners touching, const exact& margin,
                   std::vector<expected_manifold>& out) const {
    std::erase_if(touching, [&](const corner& c) {
      const exact room = c.radius[0] + c.radius[1] + margin;
      return gap(c) > 0 && gap(c) * gap(c) > room * room * dot(n_, n_);
    });
    const std::size_t most = 2 * (dimension_ - 1);
    const corners kept = touching.size() > most ? outermost(touching, n_) : touching;
    const auto is_deepest = [&](const corner& c) {
      return gap(c) == gap(deepest_) && c.radius == deepest_.radius;
    };
    expected_manifold points;
    for (const corner& c : kept) points.push_back(point_at(c));
    if (std::ranges::any_of(kept, is_deepest)) {
      out.push_back(points);
      return;
    }
    std::vector<expected_point> additions;
    for (const corner& c : touching) {
      if (is_deepest(c)) additions.push_back(point_at(c));
    }
    if (additions.empty()) additions.push_back({depth_at(deepest_)});
    for (const expected_point& added : additions) {
      if (kept.size() < most) out.emplace_back(points).push_back(added);
      // In a full manifold it takes the place of a shallowest point.
      for (std::size_t i = 0; kept.size() == most && i < most; ++i) {
        if (std::ranges::none_of(kept, [&](const corner& c) { return gap(c) > gap(kept[i]); }))
          out.emplace_back(points)[i] = added;
      }
    }
  }

 private:
  /// Between the cores, times the normal's length.
  [[nodiscard]] exact gap(const corner& c) const { return dot(c.on[1] - c.on[0], n_); }

  [[nodiscard]] estimate depth_at(const corner& c) const {
    const reference::separation apart{gap(c) * gap(c) / dot(n_, n_), c.radius[0] + c.radius[1]};
    if (gap(c) <= 0) {
      const estimate cores = root(apart.squared);
      return {cores.middle + apart.radii, cores.error};
    }
    if (apart.squared <= apart.radii * apart.radii) return overlap_of(apart);
    const estimate length = length_of(apart);
    return {-length.middle, length.error};
  }

  [[nodiscard]] expected_point point_at(const corner& c) const {
    expected_point out{depth_at(c), step_along(c.on[0], n_, c.radius[0]),
                       step_along(c.on[1], n_, -c.radius[1])};
    out.on_a.resize(dimension_);
    out.on_b.resize(dimension_);
    return out;
  }

  std::size_t dimension_;
  coords n_;
  /// Only its depth means anything: its points need not face each other.
  corner deepest_;
};

}  // namespace

std::vector<expected_manifold> manifolds_of(const region& a, const region& b, const coords& normal,
                                            const exact& margin) {
  const point_chooser chooser{a, b, normal};
  const std::vector<patch> of_b = patches_of(b, -normal);
  std::vector<expected_manifold> out;
  for (const patch& first : patches_of(a, normal)) {
    for (const patch& second : of_b) {
      const overlap_view both{{first, second}, {a.radius, b.radius}, normal};
      chooser.add_choices(both.all_corners(), margin, out);
    }
  }
  return out;
}

}  // namespace graze::harness
