// The dynamic tree and its queries. docs/reference/scenes.md is the manual.
#pragma once

#include <graze/scene/tree/dynamic_tree.hpp>
#include <graze/scene/tree/hits.hpp>
#include <graze/scene/tree/nearest.hpp>
#include <graze/scene/tree/overlaps.hpp>
#include <graze/scene/tree/pair_changes.hpp>
#include <graze/scene/tree/pairs.hpp>
