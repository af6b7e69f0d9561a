// Tile maps and voxels, with all of their queries.
#pragma once

#include <graze/query/compound.hpp>
#include <graze/scene/lattice/cell_casts.hpp>
#include <graze/scene/lattice/cell_grid.hpp>
