// The static triangle mesh, its instances, and their queries.
#pragma once

#include <graze/scene/instance.hpp>
#include <graze/scene/mesh/contact.hpp>
#include <graze/scene/mesh/deforming.hpp>
#include <graze/scene/mesh/encloses.hpp>
#include <graze/scene/mesh/mass.hpp>
#include <graze/scene/mesh/nearest.hpp>
#include <graze/scene/mesh/raycast.hpp>
#include <graze/scene/mesh/sweep.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>
