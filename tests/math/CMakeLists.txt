file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(math ${sources})

if(MSVC)
  return()
endif()

# The expressions that the tests write out must not be fused.
target_compile_options(graze_math_test PRIVATE -ffp-contract=off)

# One program must reach the same digests under each compiler and set of flags.
set(same_bits ${CMAKE_CURRENT_SOURCE_DIR}/flags/same_bits.cpp)

function(graze_add_same_bits name)
  add_executable(graze_math_${name} ${same_bits})
  target_link_libraries(graze_math_${name} PRIVATE graze::graze graze_warnings)
  target_compile_options(graze_math_${name} PRIVATE ${ARGN})
  add_test(NAME math.SameBits.${name} COMMAND graze_math_${name})
endfunction()

graze_add_same_bits(unoptimised -O0 -ffp-contract=off -DGRAZE_TEST_FUSED=0)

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

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  return()
endif()
find_program(GRAZE_CLANG clang++-19)
if(NOT GRAZE_CLANG)
  message(STATUS "graze: clang++-19 was not found, so math.SameBits.clang is left out")
  return()
endif()

set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/graze_math_clang)
set(folders $<TARGET_PROPERTY:graze_math_fused,INCLUDE_DIRECTORIES>)
add_custom_command(OUTPUT ${program}
  COMMAND ${GRAZE_CLANG} -std=c++20 ${flags} "-I$<JOIN:${folders},;-I>"
          -MD -MF ${CMAKE_CURRENT_BINARY_DIR}/clang.d ${same_bits} -o ${program}
  DEPENDS ${same_bits}
  DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/clang.d
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(graze_math_clang_build ALL DEPENDS ${program})
add_test(NAME math.SameBits.clang COMMAND ${program})
