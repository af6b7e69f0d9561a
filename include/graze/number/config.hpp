// What differs between compilers.
#pragma once

#include <graze/concepts/target.hpp>

#include <type_traits>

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

/// For a hot constructor. g++ then stores member by member, where it would otherwise work out the
/// whole object beforehand and clear it with an instruction that is slow to start.
constexpr void store_by_member() { static_cast<void>(std::is_constant_evaluated()); }

}  // namespace GRAZE_PER_TARGET::number
