// The queries that serve any `Compound`, in 2D and 3D.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/compound/cast.hpp>
#include <graze/query/compound/closest.hpp>
#include <graze/query/compound/distance.hpp>
#include <graze/query/compound/intersects.hpp>
#include <graze/query/compound/sweep.hpp>
#include <graze/query/terrain/manifold.hpp>
