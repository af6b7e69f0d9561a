// Queries for worlds that are laid out in X/Z, with heights along y.
#pragma once

#include <graze/query/slab/support.hpp>
#include <graze/query/slab/sweep.hpp>
#include <graze/query/slab/upright_cylinder.hpp>
