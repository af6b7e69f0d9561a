// A host's own vectors, containers and convex shapes. <graze/adapt/glm.hpp> and
// <graze/adapt/eigen.hpp> add those libraries' types, and <graze/adapt/math.hpp> game math.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/adapt/convert.hpp>
#include <graze/adapt/hull_view.hpp>
#include <graze/adapt/matrix.hpp>
#include <graze/adapt/quaternion.hpp>
#include <graze/adapt/queries.hpp>

#include <graze/number/restore_macros.hpp>
