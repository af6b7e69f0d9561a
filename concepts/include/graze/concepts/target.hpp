// Keeps apart the copies of graze that one program compiles with different options.
//
// The linker keeps one copy of each inline function, from any file. So the queries and internals
// live in a namespace that is named after the file's instruction set and floating-point options. A
// baseline file then cannot end up in an AVX copy, nor a careful one in a -ffast-math copy. The
// public types stay outside it, so such files can still pass shapes to one another.
#pragma once

#if defined(__AVX512F__)
#define GRAZE_INSTRUCTIONS avx512
#elif defined(__AVX2__) || defined(__FMA__) || defined(__BMI__) || defined(__BMI2__) || \
    defined(__LZCNT__)
#define GRAZE_INSTRUCTIONS avx2
#elif defined(__AVX__)
#define GRAZE_INSTRUCTIONS avx
#elif defined(__SSE4_1__) || defined(__POPCNT__)
#define GRAZE_INSTRUCTIONS sse4
#elif defined(__ARM_FEATURE_SVE)
#define GRAZE_INSTRUCTIONS sve
#else
#define GRAZE_INSTRUCTIONS baseline
#endif

// The filters' bounds assume that sums are not regrouped, that a quotient is rounded once, and that
// overflow gives infinity.
#if defined(GRAZE_NO_FILTER) || defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) ||                                 \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define GRAZE_UNFILTERED
#define GRAZE_ARITHMETIC _unfiltered
#elif defined(GRAZE_PORTABLE_LANES)
#define GRAZE_ARITHMETIC _one_lane
#else
#define GRAZE_ARITHMETIC _build
#endif

#define GRAZE_JOIN_WORDS(a, b) a##b
#define GRAZE_JOIN(a, b) GRAZE_JOIN_WORDS(a, b)
#define GRAZE_TARGET GRAZE_JOIN(GRAZE_INSTRUCTIONS, GRAZE_ARITHMETIC)

/// Opened in place of `graze` around queries, `detail` and `number`, but never around a public
/// type. Clang leaves it out of the symbols of a block that opens `graze::detail` without it.
#define GRAZE_PER_TARGET graze::inline GRAZE_TARGET

// So that a user's own `namespace graze::number` extends ours.
namespace GRAZE_PER_TARGET {
namespace number {}
}  // namespace GRAZE_PER_TARGET
