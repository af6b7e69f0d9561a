// The dynamic tree and its queries. docs/reference/scenes.md is the manual.
//
// It is a binary radix tree over each object's size, centre and key, read as one string of bits
// (tree/address.hpp), so identical or sorted input is no deeper than the string is long. Its boxes
// are doubles, rounded outward. They tell sizes from 2^-120 to 2^120 apart; beyond those, answers
// stay exact but more objects are tested.
//
// A bulk build and `optimize()` store the tree in rows of up to 24 forks, each a few levels of one
// subtree, and a search loads a whole row at once. Edits put new forks wherever there is room. A
// short move starts from the object's old place, and moves in the order of insertion fetch the next
// objects early. A jump across the world still waits for memory on its way down.
#pragma once

#include <graze/scene/tree/dynamic_tree.hpp>
#include <graze/scene/tree/hits.hpp>
#include <graze/scene/tree/nearest.hpp>
#include <graze/scene/tree/overlaps.hpp>
#include <graze/scene/tree/pair_changes.hpp>
#include <graze/scene/tree/pairs.hpp>
