#include "properties/witness.hpp"

#include "reference/relations.hpp"

#include <algorithm>
#include <cstddef>

namespace graze::harness {

bool lies_on(const coords& point, const region& shape, const format& numbers, const exact& extra) {
  return reference::within(shape, {{point}}, slack(point, numbers) + extra);
}

exact doubt(const coords& normal, const coords& v, const format& numbers) {
  exact sum;
  for (std::size_t i = 0; i < v.size(); ++i) sum += slack(normal[i], numbers) * abs(v[i]);
  return sum;
}

bool lies_behind(const region& shape, const coords& normal, const coords& point, const exact& room,
                 const format& numbers) {
  const auto behind = [&](const coords& v, const exact& allowed) {
    return dot(normal, v) <= doubt(normal, v, numbers) + allowed;
  };
  return std::ranges::all_of(shape.directions, [&](const coords& d) { return behind(d, 0); }) &&
         std::ranges::all_of(
             shape.points, [&](const coords& p) { return behind(p - point, room - shape.radius); });
}

bool is_unit(const coords& normal, const format& numbers) {
  return abs(dot(normal, normal) - 1) <= 3 * slack(normal, numbers);
}

coords place_of(const value& anchor, const format& numbers) {
  return region_of(anchor, numbers).points.front();
}

bool may_lack_anchors(const scene& given, const format& numbers) {
  const auto bounded = [&](const value& shape) {
    return traits_of(shape, given.dimension()).bounded;
  };
  return !numbers.holds_fractions() && !(bounded(given.a) && bounded(given.b));
}

bool same_answer(const value& x, const format& x_numbers, const value& y, const format& y_numbers) {
  const auto same_place = [&](const value& p, const value& q, auto room) {
    return reference::within(region_of(p, x_numbers), region_of(q, y_numbers),
                             room(p, x_numbers) + room(q, y_numbers));
  };
  if (x.text() == "anchor" && y.text() == "anchor") return same_place(x, y, anchor_slack);
  // The points of manifolds.
  if (x.find("id") != nullptr && y.find("id") != nullptr) {
    return x["id"] == y["id"] && x["depth"] == y["depth"] &&
           same_place(x["on_a"], y["on_a"], rounded_anchor_slack) &&
           same_place(x["on_b"], y["on_b"], rounded_anchor_slack);
  }
  if (x.size() == 0 || x.type() != y.type() || x.text() != y.text()) return x == y;
  return std::ranges::equal(x.items(), y.items(), [&](const value& p, const value& q) {
    return same_answer(p, x_numbers, q, y_numbers);
  });
}

exact anchor_slack(const value& anchor, const format& numbers) {
  return slack(coords_of(anchor["remainder"]), numbers) * remainder_unit(numbers);
}

exact rounded_anchor_slack(const value& anchor, const format& numbers) {
  return slack(coords_of(anchor["local"]), numbers);
}

bool is_beyond(const coords& point, const format& numbers, const exact& ranges) {
  return !numbers.holds_fractions() && std::ranges::any_of(point, [&](const exact& x) {
    return abs(x) > numbers.highest() * ranges;
  });
}

bool is_near(const value& anchor, const std::vector<estimate>& point, const exact& room,
             const format& numbers) {
  coords middle;
  exact error;
  for (const estimate& x : point) {
    middle.push_back(x.middle);
    error += x.error;
  }
  return reference::within(region_of(anchor, numbers), {{middle}}, room + error);
}

bool is_anchor_for(const value& answer, const std::vector<estimate>& point, const format& numbers) {
  if (!answer.is_error()) return is_near(answer, point, anchor_slack(answer, numbers), numbers);
  return answer.is_error("out_of_range") && std::ranges::any_of(point, [&](const estimate& x) {
           return is_beyond({x.middle}, numbers, 8);
         });
}

void check_witnesses(const reply& got, const value& point, const region& a, const region& b,
                     exact (*slack_of)(const value&, const format&), const format& numbers) {
  const coords normal = coords_of(got["normal"]);
  const coords on_a = place_of(point["on_a"], numbers);
  const coords on_b = place_of(point["on_b"], numbers);
  const exact room_a = slack_of(point["on_a"], numbers);
  const exact room_b = slack_of(point["on_b"], numbers);
  require(reference::within(a, {{on_a}}, room_a) && reference::within(b, {{on_b}}, room_b),
          "a witness is not on its shape", got);
  if (point["depth"].saturated()) return;
  const exact& depth = point["depth"].number();
  for (std::size_t i = 0; i < normal.size(); ++i) {
    const exact room =
        room_a + room_b + slack(depth, numbers) + slack(normal[i], numbers) * abs(depth);
    require(abs(on_a[i] - on_b[i] - normal[i] * depth) <= room,
            "the witnesses are not the depth apart along the normal", got);
  }
}

void check_manifold_points(const reply& got, const region& a, const region& b, const exact& margin,
                           const format& numbers) {
  const auto& points = got["points"].items();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const exact& depth = points[i]["depth"].number();
    require(depth >= -margin && depth <= got["depth"].number(), "a point's depth is out of bounds",
            got);
    require(i == 0 || coords_of(points[i - 1]["id"]) < coords_of(points[i]["id"]),
            "the ids do not ascend", got);
    require(is_zero(coords_of(points[i]["on_a"]["remainder"])) &&
                is_zero(coords_of(points[i]["on_b"]["remainder"])),
            "an anchor has a remainder", got);
    check_witnesses(got, points[i], a, b, rounded_anchor_slack, numbers);
  }
}

bool is_least_in_both(const coords& point, const region& a, const region& b,
                      const format& numbers) {
  // Each extra dimension copies a coordinate of a, and holds b to the bound on that coordinate.
  region first{a.points};
  region second{b.points};
  for (std::size_t axis = 0; axis < (numbers.holds_fractions() ? point.size() : 1); ++axis) {
    for (coords& p : first.points) p.push_back(exact{p[axis]});
    for (coords& p : second.points) p.push_back(point[axis]);
    const coords down = -axis_vector(second.dimension(), second.dimension() - 1);
    if (reference::intersects(first, swept(second, down, slack(point[axis], numbers), {}))) {
      return false;
    }
  }
  return true;
}

}  // namespace graze::harness
