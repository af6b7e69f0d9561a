// Several floats at once. Formulas use the operators and the few functions here, so one text serves
// AVX2, SSE2, NEON and, with a single lane, any other compiler or processor.
#pragma once

#include <graze/number/config.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__GNUC__) && !defined(GRAZE_PORTABLE_LANES)
#if defined(__AVX2__)
#define GRAZE_LANES_AVX2
#include <immintrin.h>
#elif defined(__SSE2__)
#define GRAZE_LANES_SSE2
#include <emmintrin.h>
#elif defined(__ARM_NEON) && defined(__aarch64__)
#define GRAZE_LANES_NEON
#include <arm_neon.h>
#endif
#endif

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

#if defined(GRAZE_LANES_AVX2)

using lanes = float __attribute__((vector_size(32)));
inline lanes lower(lanes a, lanes b) { return _mm256_min_ps(a, b); }
inline lanes upper(lanes a, lanes b) { return _mm256_max_ps(a, b); }
inline lanes size_of(lanes x) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), x); }
/// Bit i says whether a < b in lane i.
inline std::uint32_t below(lanes a, lanes b) {
  return static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ)));
}

#elif defined(GRAZE_LANES_SSE2)

using lanes = float __attribute__((vector_size(16)));
inline lanes lower(lanes a, lanes b) { return _mm_min_ps(a, b); }
inline lanes upper(lanes a, lanes b) { return _mm_max_ps(a, b); }
inline lanes size_of(lanes x) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), x); }
inline std::uint32_t below(lanes a, lanes b) {
  return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_cmplt_ps(a, b)));
}

#elif defined(GRAZE_LANES_NEON)

using lanes = float32x4_t;
inline lanes lower(lanes a, lanes b) { return vminq_f32(a, b); }
inline lanes upper(lanes a, lanes b) { return vmaxq_f32(a, b); }
inline lanes size_of(lanes x) { return vabsq_f32(x); }
inline std::uint32_t below(lanes a, lanes b) {
  return vaddvq_u32(vandq_u32(vcltq_f32(a, b), uint32x4_t{1, 2, 4, 8}));
}

#else

using lanes = float;
inline lanes lower(lanes a, lanes b) { return a < b ? a : b; }
inline lanes upper(lanes a, lanes b) { return a > b ? a : b; }
inline lanes size_of(lanes x) { return upper(x, -x); }
inline std::uint32_t below(lanes a, lanes b) { return a < b ? 1 : 0; }

#endif

inline constexpr std::size_t lane_count = sizeof(lanes) / sizeof(std::uint32_t);

inline lanes load(const float* from) {
  lanes out{};
  std::memcpy(&out, from, sizeof out);
  return out;
}

/// x in every lane.
inline lanes spread(double x) {
  std::array<float, lane_count> parts{};
  parts.fill(static_cast<float>(x));
  return load(parts.data());
}

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
