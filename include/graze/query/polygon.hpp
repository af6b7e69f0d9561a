// Polygons and chains, with all of their queries. Include this to use either as an obstacle.
#pragma once

#include <graze/query/compound.hpp>
#include <graze/query/polygon/coerce.hpp>
#include <graze/query/polygon/collide.hpp>
#include <graze/query/polygon/front.hpp>
#include <graze/query/polygon/gap.hpp>
#include <graze/query/polygon/overlap.hpp>
#include <graze/query/polygon/raycast.hpp>
#include <graze/query/polygon/shapes.hpp>
#include <graze/query/polygon/sweep.hpp>
#include <graze/shape/decomposition.hpp>
#include <graze/shape/polygon_measures.hpp>
