// The earlier name of this header.
#pragma once

#include <graze/math/physics/velocity.hpp>
