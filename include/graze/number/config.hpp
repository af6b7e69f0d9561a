// What differs between compilers.
#pragma once

#include <graze/concepts/target.hpp>

#if defined(_MSC_VER) && !defined(__clang__)
#define GRAZE_NOINLINE __declspec(noinline)
#define GRAZE_FLATTEN
#define GRAZE_UNROLL
#else
#define GRAZE_NOINLINE __attribute__((noinline))
#define GRAZE_FLATTEN __attribute__((flatten))
#define GRAZE_UNROLL _Pragma("GCC unroll 8")
#endif

/// Compiled once, in one piece.
#define GRAZE_WHOLE GRAZE_NOINLINE GRAZE_FLATTEN

// clang-cl has the type, but its runtime library cannot divide it.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER) && !defined(GRAZE_PORTABLE_MULTIPLY)
#define GRAZE_HAS_INT128
#endif

namespace graze::number {

#ifdef GRAZE_UNFILTERED
inline constexpr bool filter_enabled = false;
#else
inline constexpr bool filter_enabled = true;
#endif

}  // namespace graze::number
