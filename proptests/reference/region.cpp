#include "reference/region.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace graze::harness {
namespace {

/// Hamilton's product.
coords times(const coords& p, const coords& q) {
  return {p[0] * q[0] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3],
          p[0] * q[1] + p[1] * q[0] + p[2] * q[3] - p[3] * q[2],
          p[0] * q[2] - p[1] * q[3] + p[2] * q[0] + p[3] * q[1],
          p[0] * q[3] + p[1] * q[2] - p[2] * q[1] + p[3] * q[0]};
}

void drop_repeats(std::vector<coords>& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

region placed(region shape, const value& position, const value& rotation) {
  const coords q = coords_of(rotation);
  const coords offset = coords_of(position);
  for (coords& p : shape.points) p = turned(p, q) + offset;
  for (coords& d : shape.directions) d = turned(d, q);
  return shape;
}

region in_frame(region shape, const value& frame) {
  return placed(std::move(shape), frame["position"], frame["rotation"]);
}

region box(const coords& low, const coords& high) {
  region out{{low}};
  for (std::size_t axis = 0; axis < low.size(); ++axis) {
    for (std::size_t i = 0, count = out.points.size(); i < count; ++i) {
      out.points.push_back(out.points[i]);
      out.points.back()[axis] = high[axis];
    }
  }
  return out;
}

region hull(const value& points) {
  region out;
  for (const value& p : points.items()) out.points.push_back(coords_of(p));
  return out;
}

region prism(const value& shape) {
  region out;
  for (const coords& p : hull(shape["footprint"]["points"]).points) {
    out.points.push_back({p[0], shape["bottom"].number(), p[1]});
    out.points.push_back({p[0], shape["top"].number(), p[1]});
  }
  return out;
}

/// normal·x = level
struct equation {
  explicit equation(const value& plane)
      : normal(coords_of(plane["normal"])),
        level(dot(normal, coords_of(plane["origin"])) + plane["offset"].number()) {}

  coords normal;
  exact level;
};

region flat(const value& shape) {
  const auto [normal, level] = equation{shape};
  const std::size_t n = normal.size();
  std::size_t pivot = 0;
  while (normal[pivot] == 0) ++pivot;
  region out{{axis_vector(n, pivot) * (level / normal[pivot])}};
  for (std::size_t i = 0; i < n; ++i) {
    const coords along = axis_vector(n, i) * normal[pivot] - axis_vector(n, pivot) * normal[i];
    out.directions.insert(out.directions.end(), {along, -along});
  }
  if (shape.text() == "half_space") out.directions.push_back(-normal);
  return out;
}

region frustum(const value& shape) {
  const auto& given = shape["planes"].items();
  const std::vector<equation> planes(given.begin(), given.end());
  const std::size_t n = planes.front().normal.size();
  const auto admits = [&](const coords& x, int is_point) {
    return std::ranges::all_of(
        planes, [&](const equation& p) { return dot(p.normal, x) <= p.level * is_point; });
  };
  region out;
  for (const auto& choice : choices(planes.size(), n)) {
    std::vector<coords> normals;
    coords levels;
    for (const std::size_t i : choice) {
      normals.push_back(planes[i].normal);
      levels.push_back(planes[i].level);
    }
    const auto corner = solve(normals, levels);
    if (corner && admits(*corner, 1)) out.points.push_back(*corner);
  }
  for (const auto& choice : choices(planes.size(), n - 1)) {
    const coords line = normal_to({planes[choice.front()].normal, planes[choice.back()].normal});
    if (admits(line, 0)) out.directions.push_back(line);
    if (admits(-line, 0)) out.directions.push_back(-line);
  }
  return in_frame(out, shape["frame"]);
}

region build(const value& shape, const format& numbers) {
  const std::string& type = shape.text();
  const auto v = [&](const char* key) { return coords_of(shape[key]); };
  const auto x = [&](const char* key) { return shape[key].number(); };
  if (type == "point") return {{v("at")}};
  if (type == "segment") return {{v("a"), v("b")}};
  if (type == "triangle") return {{v("a"), v("b"), v("c")}};
  if (type == "ray") return {{v("origin")}, {v("direction")}};
  if (type == "aabb") return box(v("min"), v("max"));
  if (type == "ball") return {{v("center")}, {}, abs(x("radius"))};
  if (type == "capsule") return {{v("a"), v("b")}, {}, x("radius")};
  if (type == "convex" || type == "convex_view") return hull(shape["points"]);
  if (type == "prism") return prism(shape);
  if (type == "plane" || type == "half_space") return flat(shape);
  if (type == "frustum") return frustum(shape);
  if (type == "obb") {
    return placed(box(-v("half_extents"), v("half_extents")), shape["center"], shape["rotation"]);
  }
  if (type == "cylinder") return {.points = {v("a"), v("b")}, .rims = {x("radius"), x("radius")}};
  if (type == "cone") return {.points = {v("apex"), v("base")}, .rims = {0, x("radius")}};
  if (type.starts_with("centered_")) {
    const coords half = v("axis") * ((x("length") + x("extension")) / 2);
    region rod{{-half, half}};
    if (type == "centered_capsule") {
      rod.radius = x("radius");
    } else {
      const exact rim = x("radius") + x("widening");
      rod.rims = {rim, type == "centered_cone" ? 0 : rim};
    }
    return placed(rod, shape["center"], shape["rotation"]);
  }
  if (type == "anchor") {
    const coords local = v("local") + v("remainder") * remainder_unit(numbers) + v("beyond") * 16;
    return in_frame({{local}}, shape["frame"]);
  }
  if (type == "posed") {
    return placed(build(shape["shape"], numbers), shape["position"], shape["rotation"]);
  }
  if (type == "expanded") {
    region out = build(shape["shape"], numbers);
    out.radius += x("margin");
    return out;
  }
  throw std::logic_error{"the reference has no region for a " + type};
}

}  // namespace

exact region::extent() const {
  exact out = std::max({radius, rims[0], rims[1]});
  for (const coords& p : points) {
    for (const exact& x : p) out = std::max<exact>(out, abs(x));
  }
  return out;
}

region region_of(const value& shape, const format& numbers) {
  region out = build(shape, numbers);
  std::erase_if(out.directions, is_zero);
  if (!out.curved()) drop_repeats(out.points);
  drop_repeats(out.directions);
  return out;
}

exact remainder_unit(const format& numbers) { return numbers.is_fixed() ? numbers.step(0) : 1; }

coords turned(const coords& v, const coords& rotation) {
  const bool planar = v.size() == 2;
  const coords q = planar ? coords{rotation[0], 0, 0, rotation[1]} : rotation;
  const coords pure{0, v[0], v[1], planar ? exact{} : v[2]};
  coords out = times(times(q, pure), {q[0], -q[1], -q[2], -q[3]});
  out.erase(out.begin());
  out.resize(v.size());
  return out * (1 / dot(q, q));
}

region swept(const region& shape, const coords& motion, const exact& from,
             const std::optional<exact>& to) {
  region out{{}, shape.directions, shape.radius};
  for (const coords& p : shape.points) {
    out.points.push_back(p + motion * from);
    if (to && *to != from) out.points.push_back(p + motion * *to);
  }
  if (!to && !is_zero(motion)) out.directions.push_back(motion);
  return out;
}

}  // namespace graze::harness
