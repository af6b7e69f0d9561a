// The contract's limit on the stack, for the tests that measure it.
#pragma once

#include <cstddef>

#if defined(__SANITIZE_ADDRESS__)
#define GRAZE_TEST_PADDED_STACK
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define GRAZE_TEST_PADDED_STACK
#endif
#endif

namespace graze::reference {

#ifdef GRAZE_TEST_PADDED_STACK
/// AddressSanitizer pads every variable and shares no slots, so only a plain build proves the
/// limit.
inline constexpr std::size_t stack_limit = std::size_t{1024} * 1024;
#else
inline constexpr std::size_t stack_limit = std::size_t{64} * 1024;
#endif

}  // namespace graze::reference
