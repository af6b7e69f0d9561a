// The exact rational scalar. Link `graze::rational`.
#pragma once

#include <graze/scalar/rational.hpp>
