// What differs between compilers.
#pragma once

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

/// The filters' bounds assume that sums are not regrouped and that overflow gives infinity.
#if defined(GRAZE_NO_FILTER) || defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
inline constexpr bool filter_enabled = false;
#else
inline constexpr bool filter_enabled = true;
#endif

}  // namespace graze::number
