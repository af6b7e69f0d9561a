#include "properties/curved.hpp"
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "properties/witness.hpp"
#include "reference/depth.hpp"
#include "reference/gap.hpp"
#include "reference/manifold.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>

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

struct truth {
  region a;
  region b;
  coords gap;
  std::optional<exits> way;
};

truth truth_of(const scene& given, const format& numbers) {
  truth out{region_of(given.a, numbers), region_of(given.b, numbers), {}, exits{}};
  out.gap = core_gap(out.a, out.b);
  if (is_zero(out.gap)) out.way = ways_out(out.a, out.b);
  return out;
}

/// Of any length. Cores that only touch part along the first of `preferred`, +y, -y, +x, -x, +z and
/// -z that parts them.
coords normal_of(const truth& pair, const coords& preferred) {
  if (!is_zero(pair.gap)) return pair.gap;
  if (!pair.way->directions.empty()) return chosen_way(pair.way->directions, preferred);
  coords found = way_off(pair.a, pair.b, preferred);
  for (const std::size_t axis : {1U, 0U, 2U}) {
    for (const int sign : {1, -1}) {
      if (is_zero(found))
        found = way_off(pair.a, pair.b, axis_vector(preferred.size(), axis) * sign);
    }
  }
  return found;
}

void check_normal(const reply& got, const coords& normal, const format& numbers) {
  require(is_rounded_point(got["normal"], step_along(normal * 0, normal, 1), numbers),
          "the normal is not the reference's, rounded", got);
}

void check_parting(const reply& got, const truth& pair, const coords& normal,
                   const format& numbers) {
  const auto& [a, b, gap, way] = pair;
  require(got.answer.find("depth") != nullptr, "they meet, and a move parts them", got);
  const exact radii = a.radius + b.radius;
  estimate depth = is_zero(gap) ? root(way->squared) : overlap_of({dot(gap, gap), radii});
  if (is_zero(gap)) depth.middle += radii;
  require(is_rounded(got["depth"], depth, numbers) &&
              got["saturated"].is_true() == got["depth"].saturated(),
          "the depth is not the reference's, rounded", got);

  check_normal(got, normal, numbers);
}

void require_same_parting(const reply& got, const reply& bare) {
  require(got.answer.find("depth") != nullptr && got["depth"] == bare["depth"] &&
              got["normal"] == bare["normal"],
          "the depth and normal are not those of separation", got, bare);
}

void check_contact(const reply& got, const reply& bare, const truth& pair, const format& numbers) {
  require_same_parting(got, bare);
  require(got["saturated"] == bare["saturated"], "the marks of saturation differ", got, bare);
  check_witnesses(got, got.answer, pair.a, pair.b, anchor_slack, numbers);
  const coords normal = coords_of(got["normal"]);
  const auto supports = [&](const region& shape, const coords& outward, const value& anchor) {
    return lies_behind(shape, outward, place_of(anchor, numbers), anchor_slack(anchor, numbers),
                       numbers);
  };
  require(supports(pair.a, normal, got["on_a"]) && supports(pair.b, -normal, got["on_b"]),
          "moving b by the depth does not part them", got);
}

bool is_witness(const value& point) { return coords_of(point["id"]) == coords(4, -1); }

bool is_expected(const value& point, const expected_point& expected, const format& numbers) {
  const auto lies_at = [&](const value& anchor, const std::vector<estimate>& place) {
    return is_near(anchor, place, rounded_anchor_slack(anchor, numbers), numbers);
  };
  if (!is_rounded(point["depth"], expected.depth, numbers)) return false;
  if (expected.on_a.empty()) return is_witness(point);
  return lies_at(point["on_a"], expected.on_a) && lies_at(point["on_b"], expected.on_b);
}

bool are_expected(const value& points, const expected_manifold& expected, const format& numbers) {
  if (points.size() != expected.size()) return false;
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<bool>> fits(points.size());
  for (const std::size_t i : order) {
    for (const expected_point& one : expected)
      fits[i].push_back(is_expected(points[i], one, numbers));
  }
  const auto all_fit = [&] {
    return std::ranges::equal(fits, order,
                              [](const auto& row, std::size_t k) -> bool { return row[k]; });
  };
  while (!all_fit()) {
    if (!std::ranges::next_permutation(order).found) return false;
  }
  return true;
}

void check_manifold(const reply& got, const truth& pair, const coords& normal, const exact& margin,
                    const format& numbers) {
  const auto& points = got["points"].items();
  require(
      points.size() <= 2 * (pair.gap.size() - 1) &&
          std::ranges::any_of(points, [&](const value& p) { return p["depth"] == got["depth"]; }),
      "there are too many points, or no deepest one", got);
  check_manifold_points(got, pair.a, pair.b, margin, numbers);
  const auto allowed = manifolds_of(pair.a, pair.b, normal, margin);
  require(std::ranges::any_of(allowed,
                              [&](const expected_manifold& expected) {
                                return are_expected(got["points"], expected, numbers);
                              }),
          "the points are not the reference's " + std::to_string(allowed.front().size()), got);
}

/// Where no corner is as deep as the contact, its witnesses stand in.
void require_same_witnesses(const reply& got, const reply& whole, const format& numbers) {
  for (const value& point : got["points"].items()) {
    if (!is_witness(point)) continue;
    for (const char* side : {"on_a", "on_b"}) {
      const exact room =
          rounded_anchor_slack(point[side], numbers) + anchor_slack(whole[side], numbers);
      require(
          reference::within(region_of(point[side], numbers), region_of(whole[side], numbers), room),
          "the deepest point is not the contact's", got, whole);
    }
  }
}

bool is_excused(const reply& got, const scene& given, const format& numbers) {
  return got.answer.is_error("out_of_range") && may_lack_anchors(given, numbers);
}

}  // namespace

void contacts_are_certified(const trial& run, const scene& given) {
  if (is_curved(given, run.numbers()))
    return check_with_enough_bits(check_curved_contacts, run, given);
  const format& numbers = run.numbers();
  const truth pair = truth_of(given, numbers);
  const bool meet = reference::intersects(pair.a, pair.b);
  for (const bool prefers : {false, true}) {
    std::vector args{given.a, given.b};
    if (prefers) args.push_back(given.motion);
    const reply whole = run.ask("contact", args);
    const reply spread = run.ask("manifold", args);
    const reply bare = run.ask("separation", args);
    if (!meet || !pair.way) {
      require((meet ? whole.answer.is_error("unbounded") : whole.missed()) &&
                  spread.answer == whole.answer && bare.answer == whole.answer,
              meet ? "no move parts them" : "they are apart", whole, spread, bare);
      continue;
    }
    const coords normal = normal_of(pair, coords_of(given.motion) * (prefers ? 1 : 0));
    check_parting(bare, pair, normal, numbers);
    if (!is_excused(whole, given, numbers)) check_contact(whole, bare, pair, numbers);
    if (is_excused(spread, given, numbers)) continue;
    require_same_parting(spread, bare);
    check_manifold(spread, pair, normal, 0, numbers);
    if (!whole.answer.is_error()) require_same_witnesses(spread, whole, numbers);
  }
}

void margins_are_certified(const trial& run, const scene& given) {
  if (is_curved(given, run.numbers()))
    return check_with_enough_bits(check_curved_margins, run, given);
  const format& numbers = run.numbers();
  const truth pair = truth_of(given, numbers);
  for (const exact& margin : margins_for(run, given)) {
    const reply got = run.ask("manifold", {given.a, given.b, value::number(margin)});
    if (!reference::within(pair.a, pair.b, margin)) {
      require(got.missed(), "they are more than the margin apart", got);
    } else if (!pair.way) {
      require(got.answer.is_error("unbounded"), "no move parts them", got);
    } else if (!is_excused(got, given, numbers)) {
      require(got.answer.find("depth") != nullptr, "they are within the margin", got);
      const coords normal = normal_of(pair, pair.gap * 0);
      check_normal(got, normal, numbers);
      check_manifold(got, pair, normal, margin, numbers);
    }
  }
}

}  // namespace graze::harness
