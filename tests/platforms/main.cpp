// Prints a hash of every output bit, for each section and each kind of input, in the scalar that
// GRAZE_SCALAR names. tests/platforms/README.md is its manual.
#include <array>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>

#ifdef __SSE2_MATH__
#include <xmmintrin.h>
#endif

#include <graze/io/format.hpp>

#include "between.hpp"
#include "convex.hpp"
#include "math.hpp"
#include "scenes.hpp"

#ifdef __wasi__
// std::format calls a routine that Debian builds with the stack protector, which its WASI lacks.
extern "C" {
std::uintptr_t __stack_chk_guard = 0x5ca1ab1e;
void __stack_chk_fail() { std::abort(); }
}
#endif

namespace graze::platforms {
namespace {

struct section {
  const char* name;
  void (*round)(source&, record&);
  unsigned rounds;
};

constexpr section sections[] = {
    {"elementary", elementary, 300},
    {"random", random_numbers, 20},
    {"exact-math", exact_math, 80},
    {"rotations", rotations, 30},
#ifndef GRAZE_WITHOUT_HELPERS
    {"helpers", helpers, 400},
    {"physics", physics, 40},
#endif
    {"frames", frames, 20},
    {"constructions", constructions, 20},
    {"closed-forms", closed_forms, 200},
    {"searches", searches, 30},
    {"casts", casts, 60},
    {"contacts", contacts, 30},
    {"manifolds", manifolds, 20},
    {"moves", moves, 10},
    {"curved", curved, 6},
    {"curved-forms", curved_forms, 12},
    {"polygons", polygons, 40},
    {"meshes", meshes, 10},
    {"characters", characters, 10},
    {"worlds", worlds, 4},
    {"trees", trees, 6},
    {"batches", batches, 10},
    {"saving", saving, 30},
    {"between", sweeps_between, 8},
    {"stencils", stencils, 60},
};

constexpr const char* scalar_name = !is_floating ? "fixed64" : sizeof(S) == 4 ? "float" : "double";

/// Sets flush-to-zero and denormals-are-zero, and says whether that took effect.
bool flush_to_zero() {
#if defined(__SSE2_MATH__)
  _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__GNUC__) && defined(__aarch64__)
  std::uint64_t control = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  __asm__ volatile("msr fpcr, %0" : : "r"(control | (1U << 24)) : "memory");
#endif
  const volatile float least = std::numeric_limits<float>::denorm_min();
  return least * 0x1p100F == 0;
}

/// False if the inputs have stopped doing their job: the ties must bring every outcome.
bool print_section(const section& part, bool trace, unsigned times) {
  bool varied = true;
  std::array<std::uint64_t, regime_names.size()> hashes{};
  for (std::size_t k = 0; k < hashes.size(); ++k) {
    const auto kind = static_cast<regime>(k);
    const std::string label = std::string{part.name} + ' ' + regime_names[k];
    record out{trace ? label.c_str() : nullptr};
    // Extreme sizes make long exact numbers, which are slow under an emulator.
    const unsigned rounds = times * (kind < regime::huge ? part.rounds : part.rounds / 2);
    for (unsigned i = 0; i < rounds; ++i) {
      source in{kind, state_hash(std::string_view{part.name}, i)};
      part.round(in, out);
    }
    hashes[k] = out.hash();
    if (kind == regime::ties && out.apart + out.touching + out.penetrating >= 30) {
      varied = out.apart > 0 && out.touching > 0 && out.penetrating > 0;
    }
  }
  std::printf("%-7s %-13s", scalar_name, part.name);
  for (const std::uint64_t hash : hashes) std::printf(" %016" PRIx64, hash);
  std::printf("\n");
  return varied;
}

int fail(const char* why, const char* what) {
  std::fprintf(stderr, "%s: %s\n", why, what);
  return 1;
}

}  // namespace
}  // namespace graze::platforms

int main(int count, char** arguments) {
  using namespace graze::platforms;
  // So that a trace is whole up to a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  bool trace = false;
  unsigned times = 1;
  const char* only = nullptr;
  for (int i = 1; i < count; ++i) {
    const std::string_view argument = arguments[i];
    if (argument == "--trace") {
      trace = true;
    } else if (argument == "--long") {
      times = 20;
    } else if (argument == "--flush-to-zero") {
      if (!flush_to_zero()) return fail("not possible on this processor", arguments[i]);
    } else if (only == nullptr && !argument.starts_with('-')) {
      only = arguments[i];
    } else {
      return fail("usage", "[--trace] [--long] [--flush-to-zero] [SECTION]");
    }
  }

#ifdef __cpp_lib_format
  if (const std::string text = std::format("{:>8}", graze::vec<S, graze::d2>{1, 2});
      text != "  (1, 2)") {
    return fail("std::format gives", text.c_str());
  }
#endif

  bool found = false;
  for (const section& part : sections) {
    if (only != nullptr && std::string_view{only} != part.name) continue;
    found = true;
    if (!print_section(part, trace, times)) return fail("the ties lack an outcome", part.name);
  }
  return found ? 0 : fail("no such section", only);
}
