cmake_minimum_required(VERSION 3.21)
project(graze VERSION 0.1.0 DESCRIPTION "Exact collision and geometry queries" LANGUAGES CXX)

option(GRAZE_BUILD_TESTS "Build the tests" OFF)

find_package(Boost 1.74 REQUIRED)
find_package(range-v3 REQUIRED)

add_library(graze_concepts INTERFACE)
add_library(graze::concepts ALIAS graze_concepts)
target_include_directories(graze_concepts INTERFACE ${PROJECT_SOURCE_DIR}/concepts/include)
target_compile_features(graze_concepts INTERFACE cxx_std_20)

add_library(graze INTERFACE)
add_library(graze::graze ALIAS graze)
target_include_directories(graze INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(graze INTERFACE graze::concepts Boost::headers range-v3::range-v3)
