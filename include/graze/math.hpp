// Game math that gives the same bits everywhere; docs/reference/game-math.md is its manual.
//
// A helper evaluates the expression in its comment in the scalar's own arithmetic, one rounded
// operation at a time and never fused, unless the comment says that it rounds once. NaN and
// infinity raise `not_finite`, a negative size `negative_size`, and a step that is zero or
// negative `step_not_positive`.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/math/angles.hpp>
#include <graze/math/arcs.hpp>
#include <graze/math/boxes.hpp>
#include <graze/math/curves.hpp>
#include <graze/math/directions.hpp>
#include <graze/math/euler_angles.hpp>
#include <graze/math/gameplay/movement.hpp>
#include <graze/math/gameplay/pursuit.hpp>
#include <graze/math/lengths.hpp>
#include <graze/math/normal_frame.hpp>
#include <graze/math/physics/ballistics.hpp>
#include <graze/math/physics/drag.hpp>
#include <graze/math/physics/impulses.hpp>
#include <graze/math/physics/steering.hpp>
#include <graze/math/physics/turning.hpp>
#include <graze/math/physics/velocity.hpp>
#include <graze/math/polylines.hpp>
#include <graze/math/random.hpp>
#include <graze/math/rotations.hpp>
#include <graze/math/scalars.hpp>
#include <graze/math/targeting.hpp>
#include <graze/math/trajectories.hpp>
#include <graze/math/vectors.hpp>
#include <graze/scalar/elementary.hpp>

#include <graze/number/restore_macros.hpp>
