// The exact rational scalar. Link `graze::rational`.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/scalar/elementary/rational.hpp>
#include <graze/scalar/rational.hpp>

// Whichever of this and graze.hpp comes second declares what `graze::compiled` holds for
// `rational`.
#define GRAZE_HAS_RATIONAL
#if __has_include(<graze_compiled.hpp>)
#include <graze_compiled.hpp>
#endif

#include <graze/number/restore_macros.hpp>
