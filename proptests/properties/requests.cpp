#include "properties/requests.hpp"

#include "generate/shapes.hpp"
#include "reference/region.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace graze::harness {
namespace {

/// Hands out the scene's values in turn, by type.
struct supply {
  std::vector<value> shapes;
  std::vector<value> vectors;
  value number;
  std::size_t next_shape = 0;
  std::size_t next_vector = 0;

  std::optional<value> take(const schema& type) {
    switch (type.type) {
      case schema::kind::number:
        return number;
      case schema::kind::vector:
        return vectors[next_vector++ % vectors.size()];
      case schema::kind::list:
        return value::list({shapes[1], shapes[2]});
      case schema::kind::record:
      case schema::kind::any_shape:
        break;
      case schema::kind::rotation:
        return {};
    }
    const value& shape = shapes[next_shape++ % shapes.size()];
    if (type.type == schema::kind::record && shape.text() != type.name) return {};
    return shape;
  }
};

value held(coords v, const format& numbers) {
  for (exact& x : v) x = numbers.round(x).number();
  return value_of(v);
}

bool takes_preferred_normal(const std::string& query) {
  return query == "contact" || query == "separation" || query == "manifold";
}

bool names_both_points(const std::string& query) {
  return query == "closest_points" || query == "closest_anchors";
}

/// The rounded distance where the table has one, as the limit that is hardest to compare with.
value number_for(const scene& given, const scalar& in) {
  if (std::ranges::count(in.queries(given.dimension()), "distance", &entry::name) == 0) {
    return value::number(1);
  }
  return value::number(
      in.answer({"distance", value::list({given.a, given.b}), given.dimension()}).number());
}

}  // namespace

bool gives_face_normal(const value& shape, std::size_t dimension) {
  const std::string& type = shape.text();
  return type == "aabb" || type == "obb" || type == (dimension == 2 ? "segment" : "triangle");
}

std::vector<request> requests_for(const scene& given, const scalar& in) {
  const region a = region_of(given.a, in.numbers);
  const region b = region_of(given.b, in.numbers);
  supply values{{given.a, given.b, rival_of(given, in)},
                {given.motion, held(a.points.front(), in.numbers),
                 held(b.points.front(), in.numbers), held(a.points.back(), in.numbers)},
                number_for(given, in)};
  std::vector<request> out;
  for (const entry& overload : in.queries(given.dimension())) {
    const auto is_number = [](const schema& type) { return type.type == schema::kind::number; };
    if (std::ranges::all_of(overload.parameters, is_number)) continue;
    if (names_both_points(overload.name) && !is_pointed(given)) continue;
    // These are the slowest, so a scene takes one of each one's two overloads.
    const bool prefers = given.shift[0].number() > 0;
    if (takes_preferred_normal(overload.name) && prefers != (overload.parameters.size() == 3))
      continue;
    values.next_shape = values.next_vector = 0;
    request asked{overload.name, value::list(), given.dimension()};
    for (const schema& type : overload.parameters) {
      auto argument = values.take(type);
      if (!argument) break;
      asked.args.items().push_back(std::move(*argument));
    }
    if (asked.args.size() == overload.parameters.size()) out.push_back(std::move(asked));
  }
  return out;
}

value rival_of(const scene& given, const scalar& in, std::size_t axis) {
  const exact unit = in.numbers.step(region_of(given.b, in.numbers).points.front()[axis]);
  const coords nudge = axis_vector(given.dimension(), axis) * unit;
  const auto rival = moved(given.b, nudge, in.numbers);
  return rival && is_valid(*rival, in, given.dimension()) ? *rival : given.b;
}

const value& place_for(const scene& given) {
  return given.b.text() == "point" || given.b.text() == "anchor" ? given.b : given.shift;
}

std::array<exact, 2> margins_for(const trial& run, const scene& given) {
  const exact distance = run.ask("distance", {given.a, given.b}).answer.number();
  return {distance, run.numbers().round(distance + abs(given.motion[0].number())).number()};
}

bool is_pointed(const scene& given) {
  return !traits_of(given.a, given.dimension()).has_lines ||
         !traits_of(given.b, given.dimension()).has_lines;
}

bool depends_on_scalar(const request& asked) {
  static constexpr std::array<std::string_view, 6> names{"shape",   "translated", "bounding_ball",
                                                         "advance", "push_out",   "move_and_slide"};
  return std::ranges::count(names, asked.query) != 0;
}

}  // namespace graze::harness
