include(CheckCXXSourceRuns)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
graze_add_test(scene ${sources} ../support/usage.cpp)

# Adds the sieves, built with these options, to the program.
function(graze_add_lanes name)
  add_library(graze_${name}_lanes OBJECT flags/judge.cpp)
  target_link_libraries(graze_${name}_lanes PRIVATE graze_dev)
  target_compile_definitions(graze_${name}_lanes PRIVATE GRAZE_TEST_LANES="${name}")
  target_compile_options(graze_${name}_lanes PRIVATE ${ARGN})
  target_link_libraries(graze_scene_test PRIVATE graze_${name}_lanes)
endfunction()

# A program that passes by exiting with 0.
function(graze_add_scene_check name)
  add_executable(graze_scene_${name} flags/${name}.cpp)
  target_link_libraries(graze_scene_${name} PRIVATE graze_dev Threads::Threads)
  target_compile_options(graze_scene_${name} PRIVATE ${ARGN})
  target_link_options(graze_scene_${name} PRIVATE ${ARGN})
  add_test(NAME scene.${name} COMMAND graze_scene_${name})
endfunction()

# ThreadSanitizer does not mix with other sanitizers, and some kernels leave it no room.
set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE})
check_cxx_source_runs("int main() {}" GRAZE_HOST_HAS_TSAN)
unset(CMAKE_REQUIRED_FLAGS)
if(GRAZE_HOST_HAS_TSAN)
  graze_add_scene_check(readers -fsanitize=thread -O0)
else()
  message(WARNING "scene.readers runs without ThreadSanitizer")
  graze_add_scene_check(readers)
endif()

graze_add_lanes(native)
if(MSVC)
  return()
endif()
graze_add_scene_check(fast_math -O2 -ffast-math)

# Linters need see the source only once.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
graze_add_lanes(portable -DGRAZE_PORTABLE_LANES -O0)
check_cxx_source_runs(
  [[int main() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? 0 : 1; }]]
  GRAZE_HOST_HAS_AVX2)
if(GRAZE_HOST_HAS_AVX2)
  graze_add_lanes(avx2 -O1 -mavx2 -mfma -ffp-contract=fast
    $<$<CXX_COMPILER_ID:GNU>:-fexpensive-optimizations>)
endif()
