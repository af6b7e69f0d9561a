# graze_add_ties(NAME OPTIONS...) builds ties.cpp with those options.
function(graze_add_ties name)
  add_executable(graze_ties_${name} ties.cpp)
  target_link_libraries(graze_ties_${name} PRIVATE graze::graze graze_warnings)
  target_compile_options(graze_ties_${name} PRIVATE ${ARGN})
  add_test(NAME compilers.${name} COMMAND graze_ties_${name})
endfunction()

graze_add_ties(default)
# Linters need see the source only once.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

set(like_windows -include ${CMAKE_CURRENT_SOURCE_DIR}/like_windows.hpp)
graze_add_ties(like_msvc -fdeclspec ${like_windows})
graze_add_ties(like_clang_cl -DGRAZE_LIKE_CLANG_CL ${like_windows})
