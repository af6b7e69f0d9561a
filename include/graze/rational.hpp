// The exact rational scalar. Link `graze::rational`.
#pragma once

#include <graze/scalar/elementary/rational.hpp>
#include <graze/scalar/rational.hpp>
