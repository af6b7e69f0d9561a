# Each folder here becomes one program, graze_<folder>_test, unless it has its own CMakeLists.txt.

include(GoogleTest)

find_package(nlohmann_json REQUIRED)
find_path(GRAZE_MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(GRAZE_MPFR_LIBRARY mpfr REQUIRED)

# What every test links. Shared headers are included as "support/...".
add_library(graze_test_support INTERFACE)
target_include_directories(graze_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(graze_test_support SYSTEM INTERFACE ${GRAZE_MPFR_INCLUDE_DIR})
target_link_libraries(graze_test_support INTERFACE ${GRAZE_MPFR_LIBRARY} graze_dev GTest::gtest)

# Parsing these headers takes longer than the rest of a small test, so it is done once.
add_library(graze_test_main OBJECT support/main.cpp)
target_link_libraries(graze_test_main PUBLIC graze_test_support)
target_precompile_headers(graze_test_main PRIVATE
  <gtest/gtest.h> <boost/multiprecision/gmp.hpp> <algorithm> <random> <span> <vector>)

# The same with all of graze, whose engines are then compiled once for all the tests of queries. They
# are no more optimised than those tests, which measure the stack that an unoptimised build needs.
add_library(graze_query_test_main OBJECT support/main.cpp)
target_link_libraries(graze_query_test_main PUBLIC graze_test_support graze::compiled)
target_precompile_headers(graze_query_test_main PRIVATE
  <gtest/gtest.h> <graze/graze.hpp> <graze/rational.hpp> <algorithm> <random> <span> <vector>)
set_target_properties(graze_query_test_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set(query_folders adapt between compound curved io mesh move polygon query scene shape slab terrain testing)

# graze_add_test(NAME SOURCES... [OWN_FLAGS] [OPTIONS compiler options...])
#
# Adds the program graze_NAME_test, whose cases CTest lists as NAME.Suite.Case. OPTIONS makes it go
# without the precompiled headers, as does OWN_FLAGS, for options that come with a linked target. A
# macro that those headers do not read needs neither.
function(graze_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OWN_FLAGS "" OPTIONS)
  set(target graze_${name}_test)
  set(main graze_test_main)
  if(name IN_LIST query_folders)
    set(main graze_query_test_main)
  endif()
  add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE ${main})
  graze_compile_as_one(${target})
  if(arg_OPTIONS OR arg_OWN_FLAGS)
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
  else()
    target_precompile_headers(${target} REUSE_FROM ${main})
  endif()
  gtest_discover_tests(${target} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM entries support CMakeLists.txt)
foreach(folder IN LISTS entries)
  file(GLOB own_rules CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(own_rules)
    add_subdirectory(${folder})
  elseif(sources)
    graze_add_test(${folder} ${sources})
  endif()
endforeach()
