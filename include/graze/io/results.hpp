// Descriptions of what queries return.
#pragma once

#include <graze/io/results/contacts.hpp>
#include <graze/io/results/moves.hpp>
#include <graze/io/results/queries.hpp>
#include <graze/io/results/scenes.hpp>
