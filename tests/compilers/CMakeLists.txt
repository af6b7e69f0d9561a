# graze_add_ties(NAME OPTIONS...) builds ties.cpp with those options.
function(graze_add_ties name)
  add_executable(graze_ties_${name} ties.cpp)
  target_link_libraries(graze_ties_${name} PRIVATE graze::graze graze_warnings)
  target_compile_options(graze_ties_${name} PRIVATE ${ARGN})
  add_test(NAME compilers.${name} COMMAND graze_ties_${name})
endfunction()

# graze_add_mixed(NAME OPTIONS...) links mixed.cpp, built with those options, ahead of a plain copy.
function(graze_add_mixed name)
  set(other graze_mixed_${name}_part)
  add_library(${other} OBJECT mixed.cpp)
  target_link_libraries(${other} PRIVATE graze::graze graze_warnings)
  target_compile_options(${other} PRIVATE -O2 -DGRAZE_NAME=touches_otherwise ${ARGN})
  add_executable(graze_mixed_${name} $<TARGET_OBJECTS:${other}> $<TARGET_OBJECTS:graze_mixed_plain>)
  add_test(NAME compilers.mixed_${name}_runs COMMAND graze_mixed_${name})
  add_test(NAME compilers.mixed_${name}_shares_no_code COMMAND ${CMAKE_COMMAND} -D NM=${CMAKE_NM}
    -D FIRST=$<TARGET_OBJECTS:${other}> -D SECOND=$<TARGET_OBJECTS:graze_mixed_plain>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/shared_code.cmake)
endfunction()

graze_add_ties(default)

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_library(graze_mixed_plain OBJECT mixed.cpp)
target_link_libraries(graze_mixed_plain PRIVATE graze::graze graze_warnings)
target_compile_options(graze_mixed_plain PRIVATE -O2 -DGRAZE_NAME=touches -DGRAZE_MAIN)

# Linters need see each source only once.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

graze_add_mixed(fast_math -ffast-math)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  graze_add_mixed(avx2 -mavx2)
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

add_test(NAME compilers.targets COMMAND ${CMAKE_COMMAND} -D COMPILER=${CMAKE_CXX_COMPILER}
  -D HEADER=${PROJECT_SOURCE_DIR}/concepts/include/graze/concepts/target.hpp
  -P ${CMAKE_CURRENT_SOURCE_DIR}/targets.cmake)

set(like_windows -include ${CMAKE_CURRENT_SOURCE_DIR}/like_windows.hpp)
graze_add_ties(like_msvc -fdeclspec ${like_windows})
graze_add_ties(like_clang_cl -DGRAZE_LIKE_CLANG_CL ${like_windows})

# No macro announces these.
graze_add_ties(unsafe_math -O2 -funsafe-math-optimizations)
graze_add_ties(fast_math_with_infinities -O2 -ffast-math -fno-finite-math-only)
graze_add_ties(fast_model -O2 -ffp-model=fast)
