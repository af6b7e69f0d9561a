file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(math ${sources})

if(MSVC)
  return()
endif()

# The expressions that the tests write out must not be fused.
target_compile_options(graze_math_test PRIVATE -ffp-contract=off)

# One program must reach the same digests under each compiler and set of flags.
function(graze_add_same_bits name)
  add_executable(graze_math_${name} flags/same_bits.cpp)
  target_link_libraries(graze_math_${name} PRIVATE graze::graze graze_warnings)
  target_compile_options(graze_math_${name} PRIVATE ${ARGN})
  add_test(NAME math.SameBits.${name} COMMAND graze_math_${name})
endfunction()

graze_add_same_bits(unoptimised -O0 -ffp-contract=off -DGRAZE_TEST_FUSED=0)

# Linters need see the source only once.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return __builtin_cpu_supports("fma") ? 0 : 1; }]]
  GRAZE_HOST_HAS_FMA)
set(flags -O2 -ffp-contract=fast)
if(GRAZE_HOST_HAS_FMA)
  list(APPEND flags -mfma -DGRAZE_TEST_FUSED=1)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND flags -DGRAZE_TEST_FUSED=1)
else()
  message(STATUS "graze: no fused multiply-add is known here, so math.SameBits runs without it")
  set(flags -O2 -ffp-contract=off -DGRAZE_TEST_FUSED=0)
endif()
graze_add_same_bits(fused ${flags})
graze_add_same_bits(fast_math ${flags} -ffast-math)
