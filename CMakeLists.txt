cmake_minimum_required(VERSION 3.21...3.31)
project(graze VERSION 0.1.0 DESCRIPTION "Exact collision and geometry queries" LANGUAGES CXX)

option(GRAZE_RATIONAL_GMP "Make graze::rational use GMP instead of Boost's cpp_int" OFF)
option(GRAZE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_BUILD_TESTS "Build the tests and the replay program" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_BUILD_EXAMPLES "Build the demo and the examples" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_BUILD_C "Build graze::c, the shared library with a C interface" OFF)
option(GRAZE_BUILD_BENCH "Build the benchmarks" OFF)
option(GRAZE_WERROR "Treat warnings in graze's own programs as errors" OFF)

include(GNUInstallDirs)

include(find_boost.cmake)
if(NOT TARGET graze::boost)
  message(FATAL_ERROR "${graze_no_boost}")
endif()
if(NOT TARGET range-v3::range-v3)
  find_package(range-v3 REQUIRED)
endif()

# The library.

add_library(graze_concepts INTERFACE)
add_library(graze::concepts ALIAS graze_concepts)
set_target_properties(graze_concepts PROPERTIES EXPORT_NAME concepts)
target_compile_features(graze_concepts INTERFACE cxx_std_20)
target_include_directories(graze_concepts INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/concepts/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(graze INTERFACE)
add_library(graze::graze ALIAS graze)
target_include_directories(graze INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(graze INTERFACE graze::concepts graze::boost range-v3::range-v3)
# Unoptimised, a file can hold more functions than Windows' ordinary object format has sections.
target_compile_options(graze INTERFACE
  $<$<AND:$<PLATFORM_ID:Windows,CYGWIN,MSYS>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-Wa,-mbig-obj>
  $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj>)

add_library(graze_rational INTERFACE)
add_library(graze::rational ALIAS graze_rational)
set_target_properties(graze_rational PROPERTIES EXPORT_NAME rational)
target_link_libraries(graze_rational INTERFACE graze::graze)

# Only those who link this need RapidCheck and nlohmann-json: their own targets, or else the system's.
add_library(graze_testing INTERFACE)
add_library(graze::testing ALIAS graze_testing)
set_target_properties(graze_testing PROPERTIES EXPORT_NAME testing)
target_link_libraries(graze_testing INTERFACE graze::rational rapidcheck
  $<TARGET_NAME_IF_EXISTS:nlohmann_json::nlohmann_json>)

# GMP has no CMake package. This is kept as text, since the installed package runs it too.
set(graze_find_gmp [[
if(NOT TARGET graze::gmp)
  find_path(GRAZE_GMP_INCLUDE_DIR gmp.h REQUIRED)
  find_library(GRAZE_GMP_LIBRARY gmp REQUIRED)
  add_library(graze::gmp INTERFACE IMPORTED)
  target_include_directories(graze::gmp INTERFACE "${GRAZE_GMP_INCLUDE_DIR}")
  target_link_libraries(graze::gmp INTERFACE "${GRAZE_GMP_LIBRARY}")
  target_compile_definitions(graze::gmp INTERFACE GRAZE_RATIONAL_GMP)
endif()
]])

if(GRAZE_RATIONAL_GMP)
  cmake_language(EVAL CODE "${graze_find_gmp}")
  target_link_libraries(graze_rational INTERFACE graze::gmp)
endif()

if(GRAZE_BUILD_TESTS)
  set(GRAZE_COMPILED_SCALARS fixed64 double)
endif()
include(compiled.cmake)

if(GRAZE_BUILD_C)
  include(examples/c/library.cmake)
endif()

if(GRAZE_INSTALL)
  include(packaging.cmake)
endif()

# graze's own programs.

if(NOT (GRAZE_BUILD_TESTS OR GRAZE_BUILD_EXAMPLES OR GRAZE_BUILD_BENCH))
  return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(graze_warnings INTERFACE)
if(MSVC)
  target_compile_options(graze_warnings INTERFACE /W4 $<$<BOOL:${GRAZE_WERROR}>:/WX>)
else()
  target_compile_options(graze_warnings INTERFACE
    -Wall -Wextra -Wconversion -Wshadow -Wpedantic $<$<BOOL:${GRAZE_WERROR}>:-Werror>)
endif()

# The library with warnings, and with GMP behind `rational` for speed.
cmake_language(EVAL CODE "${graze_find_gmp}")
add_library(graze_dev INTERFACE)
target_link_libraries(graze_dev INTERFACE graze::rational graze::gmp graze_warnings)
# Collecting garbage less often saves g++ time.
target_compile_options(graze_dev INTERFACE
  "$<$<CXX_COMPILER_ID:GNU>:-pipe;--param=ggc-min-heapsize=1500000>")

# The test presets do not optimise, as most tests take far longer to compile than to run. Those that
# run long link this. Clang's quick code generator saves it a third of the compile time.
add_library(graze_long_running INTERFACE)
set(quick_clang -mllvm=-fast-isel -mllvm=-optimize-regalloc=0 -mllvm=-inline-threshold=30)
target_compile_options(graze_long_running INTERFACE
  "$<$<CONFIG:Test,Sanitize>:-O1;$<$<CXX_COMPILER_ID:Clang>:${quick_clang}>>")

option(GRAZE_UNITY_TESTS "Compile some folders as one; off, each source has a command for tools" ON)

# The sources then share their headers and instantiations, and so must not reuse a name.
function(graze_compile_as_one target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${GRAZE_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

if(GRAZE_BUILD_TESTS)
  target_link_libraries(graze_compiled PRIVATE graze_dev)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  add_subdirectory(tests)
  add_subdirectory(concepts/tests)
  add_subdirectory(proptests)
endif()
if(GRAZE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GRAZE_BUILD_BENCH)
  add_subdirectory(bench)
endif()
