#include "properties/properties.hpp"
#include "properties/witness.hpp"
#include "reference/depth.hpp"
#include "reference/gap.hpp"

#include <algorithm>
#include <cstddef>

namespace graze::harness {
namespace {

/// Of the shortest ways out, the nearest to `preferred`, then to +y, +x and +z.
coords chosen_way(const std::vector<coords>& directions, const coords& preferred) {
  const auto rank = [&](const coords& n) {
    coords out{dot(n, preferred), n[1], n[0], n.back()};
    for (exact& x : out) x = x * abs(x) / dot(n, n);
    return out;
  };
  return *std::ranges::max_element(
      directions, [&](const coords& p, const coords& q) { return rank(p) < rank(q); });
}

/// The witnesses lie on their shapes, `depth` apart along the normal.
void check_witnesses(const reply& got, const value& point, const region& a, const region& b,
                     const format& numbers) {
  const coords normal = coords_of(got["normal"]);
  const coords on_a = place_of(point["on_a"], numbers);
  const coords on_b = place_of(point["on_b"], numbers);
  const exact room_a = anchor_slack(point["on_a"], numbers);
  const exact room_b = anchor_slack(point["on_b"], numbers);
  require(reference::within(a, {{on_a}}, room_a) && reference::within(b, {{on_b}}, room_b),
          "a witness is not on its shape", got);
  if (point["depth"].saturated()) return;
  const exact& depth = point["depth"].number();
  for (std::size_t i = 0; i < normal.size(); ++i) {
    const exact room = room_a + room_b + slack(depth, numbers) + slack(normal[i], numbers) * depth;
    require(abs(on_a[i] - on_b[i] - normal[i] * depth) <= room,
            "the witnesses are not the depth apart along the normal", got);
  }
}

struct truth {
  region a;
  region b;
  coords gap;
  std::optional<exits> way;
};

void check_parting(const reply& got, const truth& pair, const coords& preferred,
                   const format& numbers) {
  const auto& [a, b, gap, way] = pair;
  require(got.answer.find("depth") != nullptr, "they meet, and a move parts them", got);
  const exact radii = a.radius + b.radius;
  estimate depth = is_zero(gap) ? root(way->squared) : overlap_of({dot(gap, gap), radii});
  if (is_zero(gap)) depth.middle += radii;
  require(is_rounded(got["depth"], depth, numbers) &&
              got["saturated"].is_true() == got["depth"].saturated(),
          "the depth is not the reference's, rounded", got);

  const coords normal = coords_of(got["normal"]);
  // Where the cores just touch, any normal that parts them will do.
  const coords along = way->directions.empty() ? gap : chosen_way(way->directions, preferred);
  require(is_zero(along) ? is_unit(normal, numbers)
                         : is_rounded_point(got["normal"], step_along(gap * 0, along, 1), numbers),
          "the normal is not the reference's, rounded", got);
}

void require_same_parting(const reply& got, const reply& bare) {
  require(got.answer.find("depth") != nullptr && got["depth"] == bare["depth"] &&
              got["normal"] == bare["normal"],
          "the depth and normal are not those of separation", got, bare);
}

void check_contact(const reply& got, const reply& bare, const truth& pair, const format& numbers) {
  require_same_parting(got, bare);
  require(got["saturated"] == bare["saturated"], "the marks of saturation differ", got, bare);
  check_witnesses(got, got.answer, pair.a, pair.b, numbers);
  const coords normal = coords_of(got["normal"]);
  const auto supports = [&](const region& shape, const coords& outward, const value& anchor) {
    return lies_behind(shape, outward, place_of(anchor, numbers), anchor_slack(anchor, numbers),
                       numbers);
  };
  require(supports(pair.a, normal, got["on_a"]) && supports(pair.b, -normal, got["on_b"]),
          "moving b by the depth does not part them", got);
}

void check_manifold(const reply& got, const reply& bare, const truth& pair, const format& numbers) {
  require_same_parting(got, bare);
  const auto& points = got["points"].items();
  require(
      points.size() <= 2 * (pair.gap.size() - 1) &&
          std::ranges::any_of(points, [&](const value& p) { return p["depth"] == got["depth"]; }),
      "there are too many points, or no deepest one", got);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const exact& depth = points[i]["depth"].number();
    require(depth >= 0 && depth <= got["depth"].number(), "a point's depth is out of bounds", got);
    require(i == 0 || coords_of(points[i - 1]["id"]) < coords_of(points[i]["id"]),
            "the ids do not ascend", got);
    check_witnesses(got, points[i], pair.a, pair.b, numbers);
  }
}

}  // namespace

void contacts_are_certified(const trial& run, const scene& given) {
  const format& numbers = run.numbers();
  truth pair{region_of(given.a, numbers), region_of(given.b, numbers), {}, {}};
  pair.gap = core_gap(pair.a, pair.b);
  const bool meet = reference::intersects(pair.a, pair.b);
  if (meet) pair.way = ways_out(pair.a, pair.b);

  for (const bool prefers : {false, true}) {
    std::vector args{given.a, given.b};
    if (prefers) args.push_back(given.motion);
    const reply whole = run.ask("contact", args);
    const reply spread = run.ask("manifold", args);
    const reply bare = run.ask("separation", args);
    const auto excused = [&](const reply& got) {
      return got.answer.is_error("out_of_range") && may_lack_anchors(given, numbers);
    };
    if (!meet || !pair.way) {
      require((meet ? whole.answer.is_error("unbounded") : whole.missed()) &&
                  spread.answer == whole.answer && bare.answer == whole.answer,
              meet ? "no move parts them" : "they are apart", whole, spread, bare);
      continue;
    }
    check_parting(bare, pair, coords_of(given.motion) * (prefers ? 1 : 0), numbers);
    if (!excused(whole)) check_contact(whole, bare, pair, numbers);
    if (!excused(spread)) check_manifold(spread, bare, pair, numbers);
  }
}

}  // namespace graze::harness
