// Cases for every ordered pair of convex shapes, whose answers are known by construction. The first
// shape hangs below the origin and the second stands on a point above it, so they are as far apart
// as those two points.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

namespace graze::harness {

/// Writes shapes that hold the point (0, level, 0), and reach from there only to one side in y.
struct stacked_shapes {
  int dimension;
  int level;
  /// 1 for upward, and -1 for downward.
  int side;

  [[nodiscard]] std::string vector(int x, int y, int z) const {
    const std::string depth = dimension == 3 ? ',' + std::to_string(z) : "";
    return '[' + std::to_string(x) + ',' + std::to_string(y) + depth + ']';
  }

  [[nodiscard]] std::vector<std::string> all() const {
    const std::string tip = at(0, 0, 0), middle = at(0, 1, 0);
    const std::string turn = dimension == 3 ? "[1,0,0.5,0]" : "[0,1]";
    const int low = std::min(level, level + 2 * side);
    const std::string corners = at(-1, 0, 1) + ',' + at(1, 0, -1) + ',' + at(0, 2, 3);
    const std::string cube = shape("aabb", {"min", vector(-1, -1, -1), "max", vector(1, 1, 1)});
    const std::string frame = shape("pose", {"position", middle, "rotation", turn});
    std::vector out{
        shape("point", {"at", tip}),
        shape("segment", {"a", tip, "b", at(1, 2, 1)}),
        shape("ray", {"origin", tip, "direction", vector(1, side, 1)}),
        shape("triangle", {"a", at(-1, 0, 1), "b", at(1, 0, -1), "c", at(0, 2, 3)}),
        shape("aabb", {"min", vector(-1, low, -2), "max", vector(2, low + 2, 1)}),
        shape("ball", {"center", middle, "radius", "1"}),
        shape("obb", {"center", middle, "rotation", turn, "half_extents", vector(2, 1, 3)}),
        shape("capsule", {"a", middle, "b", at(1, 2, 1), "radius", "1"}),
        shape("centered_capsule", {"center", at(0, 2, 0), "length", "2", "radius", "1"}),
        shape("convex", {"points", '[' + corners + ',' + at(2, 3, 0) + ']'}),
        shape("convex_view", {"points", '[' + corners + ']'}),
        shape("plane", {"origin", tip, "normal", vector(0, 1, 0)}),
        shape("half_space", {"origin", tip, "normal", vector(0, -side, 0)}),
        shape("frustum", {"planes", walls_round_middle()}),
        shape("anchor", {"frame", frame, "local", vector(0, dimension == 3 ? -side : side, 0)}),
        shape("posed", {"position", middle, "rotation", turn, "shape", cube}),
        shape("expanded", {"shape", shape("point", {"at", middle}), "margin", "1"})};
    if (dimension == 2) return out;
    out.insert(out.end(),
               {shape("prism", {"footprint", "[[-1,-1],[2,-1],[0,2]]", "bottom",
                                std::to_string(low), "top", std::to_string(low + 2)}),
                shape("cylinder", {"a", tip, "b", at(0, 2, 0), "radius", "0.5"}),
                shape("cone", {"apex", tip, "base", at(1, 2, 0), "radius", "1"}),
                shape("centered_cylinder", {"center", middle, "length", "2", "radius", "1"}),
                shape("centered_cone", {"center", middle, "length", "2", "radius", "1"})});
    return out;
  }

 private:
  [[nodiscard]] std::string at(int x, int steps, int z) const {
    return vector(x, level + steps * side, z);
  }

  /// `fields` has each name and then its value.
  static std::string shape(const std::string& type, std::initializer_list<std::string> fields) {
    std::string out = R"({"type":")" + type + '"';
    for (const auto* field = fields.begin(); field != fields.end(); field += 2) {
      out += ",\"" + field[0] + "\":" + field[1];
    }
    return out + '}';
  }

  [[nodiscard]] std::string walls_round_middle() const {
    std::string out;
    for (int wall = 0; wall < 2 * dimension; ++wall) {
      const auto along = [&](int axis) { return wall / 2 == axis ? wall % 2 * 2 - 1 : 0; };
      out += (wall == 0 ? '[' : ',') +
             shape("half_space", {"origin", at(along(0), 1 + along(1), along(2)), "normal",
                                  vector(along(0), along(1) * side, along(2))});
    }
    return out + ']';
  }
};

/// In the format of `./dev replay`.
inline std::string stacked_pairs() {
  std::string out;
  const auto add = [&](const std::string& query, const std::string& args, const char* expected) {
    out += R"({"query":")" + query + R"(","args":[)" + args +
           R"(],"scalars":["fixed64","float","double","rational"],"expect":)" + expected + "}\n";
  };
  for (const int dimension : {2, 3}) {
    const stacked_shapes below{dimension, 0, -1};
    for (const std::string& a : below.all()) {
      for (const std::string& b : stacked_shapes{dimension, 1, 1}.all()) {
        add("intersects", a + ',' + b, "false");
        add("distance", a + ',' + b, "1");
        add("sweep", a + ',' + below.vector(0, 2, 0) + ',' + b, R"({"t":0.5})");
      }
      for (const std::string& b : stacked_shapes{dimension, 0, 1}.all()) {
        add("intersects", a + ',' + b, "true");
        add("penetrates", a + ',' + b, "false");
        add("contact", a + ',' + b, R"({"depth":0})");
      }
    }
  }
  return out;
}

}  // namespace graze::harness
