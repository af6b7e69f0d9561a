# A whole project: copy this folder, and configure it with -DSCALAR=float, for example.
cmake_minimum_required(VERSION 3.21)
project(any_scalar LANGUAGES CXX)

set(SCALAR fixed64 CACHE STRING "fixed64, float, double or rational")
set_property(CACHE SCALAR PROPERTY STRINGS fixed64 float double rational)

if(NOT TARGET graze::graze)
  find_package(graze 0.1 REQUIRED)
endif()

set(program graze_example_any_scalar)
add_executable(${program} main.cpp)
target_link_libraries(${program} PRIVATE graze::graze)
target_compile_definitions(${program} PRIVATE SCALAR=${SCALAR})
if(SCALAR STREQUAL "rational")
  target_link_libraries(${program} PRIVATE graze::rational)
  target_compile_definitions(${program} PRIVATE SCALAR_IS_RATIONAL)
endif()
