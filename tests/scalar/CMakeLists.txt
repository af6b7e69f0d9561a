file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
graze_add_test(scalar ${sources})

add_library(graze_archetype_check OBJECT archetype_check.cpp)
target_link_libraries(graze_archetype_check PRIVATE graze_dev)

if(NOT MSVC)
  graze_add_test(no_exceptions flags/no_exceptions.cpp OPTIONS -fno-exceptions)
  graze_add_test(fast_math flags/fast_math.cpp OPTIONS -O2 -ffast-math)
  target_link_options(graze_fast_math_test PRIVATE -ffast-math)
endif()

# The same tests again, as other programs may build the library. Linters need see each only once.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

graze_add_test(portable ../number/limb_test.cpp ../number/wide_test.cpp fixed_test.cpp)
target_compile_definitions(graze_portable_test PRIVATE GRAZE_PORTABLE_MULTIPLY)

if(MSVC)
  return()
endif()

graze_add_test(cpp_int rational_test.cpp OPTIONS -UGRAZE_RATIONAL_GMP -DGRAZE_TEST_CPP_INT -O0)

set(fused filter_test.cpp ../curved/support_test.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  include(CheckCXXSourceRuns)
  check_cxx_source_runs([[int main() { return __builtin_cpu_supports("fma") ? 0 : 1; }]]
    GRAZE_HOST_HAS_FMA)
  if(GRAZE_HOST_HAS_FMA)
    graze_add_test(fma ${fused} OPTIONS -O2 -mfma -ffp-contract=fast)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    graze_add_test(x87 filter_test.cpp OPTIONS -O1 -mfpmath=387)
  endif()
else()
  graze_add_test(fma ${fused} OPTIONS -O2 -ffp-contract=fast)
endif()
