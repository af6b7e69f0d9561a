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

// A header that computes in floating point puts its code between these two, after its includes.
// Clang can regroup sums, or assume that there is no NaN, without announcing it by a macro; between
// these it computes as written. `./dev platforms precise` names each function that lacks them.
// They do not stop -ffp-contract=fast, or g++, from fusing a product into a sum.
#ifndef __clang__
#define GRAZE_PRECISE_BEGIN
#define GRAZE_PRECISE_END
#elif defined(__x86_64__) || defined(__i386__) || defined(__aarch64__)
#define GRAZE_PRECISE_BEGIN \
  _Pragma("float_control(precise, on, push)") _Pragma("clang fp contract(off)")
#define GRAZE_PRECISE_END _Pragma("float_control(pop)")
#else
// Other processors may have no `float_control`, so the rest of the file is computed as written too.
#define GRAZE_PRECISE_BEGIN _Pragma("clang fp reassociate(off) reciprocal(off)")
#define GRAZE_PRECISE_END
#endif

/// Compiled once, in one piece.
#define GRAZE_WHOLE GRAZE_NOINLINE GRAZE_FLATTEN

// clang-cl has the type, but its runtime library cannot divide it.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER) && !defined(GRAZE_PORTABLE_MULTIPLY)
#define GRAZE_HAS_INT128
#endif

namespace GRAZE_PER_TARGET::number {

#ifdef GRAZE_UNFILTERED
inline constexpr bool filter_enabled = false;
#else
inline constexpr bool filter_enabled = true;
#endif

}  // namespace GRAZE_PER_TARGET::number
