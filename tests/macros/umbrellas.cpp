// The headers that gather others need no NOMINMAX, and leave the macros as they found them.
#include <cstddef>  // libstdc++ undefines min and max on its first inclusion.

#include "qt.hpp"
#include "windows.hpp"

// Each in turn must guard what those before it have not included.
#include <graze/math.hpp>
//
#include <graze/graze.hpp>
//
#include <graze/io.hpp>
//
#include <graze/adapt/glm.hpp>
#include <graze/adapt/math.hpp>

#if !defined(near) || !defined(far) || !defined(small) || !defined(min) || !defined(max)
#error "a macro was not restored"
#endif

constexpr auto box = graze::aabb<graze::fixed64, graze::d2>::from_min_max({3, 2}, {1, 4});
static_assert((box.min)().x == 1 && (box.max)().x == 3);
