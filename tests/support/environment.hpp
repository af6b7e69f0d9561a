// Runs code under the floating-point settings that a host program may have left on.
#pragma once

#include <array>
#include <cfenv>
#include <cstddef>
#include <functional>
#include <ostream>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace graze::reference {

struct environment {
  int rounding_mode = FE_TONEAREST;
  bool flush_to_zero = false;       ///< Takes effect on x86 only.
  bool denormals_are_zero = false;  ///< Likewise.

  friend std::ostream& operator<<(std::ostream& out, const environment& x) {
    return out << "rounding mode " << x.rounding_mode << (x.flush_to_zero ? ", FTZ" : "")
               << (x.denormals_are_zero ? ", DAZ" : "");
  }
};

inline constexpr std::array<environment, 8> all_environments{{{},
                                                              {FE_TONEAREST, true, true},
                                                              {FE_TONEAREST, true, false},
                                                              {FE_TONEAREST, false, true},
                                                              {FE_UPWARD},
                                                              {FE_DOWNWARD},
                                                              {FE_TOWARDZERO},
                                                              {FE_UPWARD, true, true}}};

/// Each in turn.
inline environment next_environment() {
  static std::size_t calls = 0;
  return all_environments.at(calls++ % all_environments.size());
}

inline void run_in(const environment& setting, const std::function<void()>& action) {
  std::fenv_t before;
  std::fegetenv(&before);
  std::fesetround(setting.rounding_mode);
#ifdef __SSE2__
  _mm_setcsr(_mm_getcsr() | (setting.flush_to_zero ? 0x8000U : 0U) |
             (setting.denormals_are_zero ? 0x40U : 0U));
#endif
  // An opaque call, so that the compiler cannot move arithmetic across the change.
  const auto* volatile opaque = &action;
  (*opaque)();
  std::fesetenv(&before);
}

}  // namespace graze::reference
