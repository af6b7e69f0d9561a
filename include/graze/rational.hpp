// The exact rational scalar. Link `graze::rational`.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/scalar/elementary/rational.hpp>
#include <graze/scalar/rational.hpp>

#include <graze/number/restore_macros.hpp>
