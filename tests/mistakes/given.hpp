// The names that each mistake in CMakeLists.txt may use.
#pragma once

#include <graze/graze.hpp>

#include <vector>

using namespace graze;

using V = vec<fixed64, d3>;

extern const ball<fixed64, d3> sphere;
extern const ball<fixed64, d2> disc;
extern const aabb<double, d3> double_box;
extern const std::vector<aabb<double, d3>> double_boxes;
extern const plane<fixed64, d3> wall;
extern const polygon<fixed64> outline;
