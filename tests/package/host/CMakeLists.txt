# A user's project. It fetches graze from GRAZE_URL if that is set, else finds an installed copy.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES CXX)

if(GRAZE_URL)
  include(FetchContent)
  FetchContent_Declare(graze GIT_REPOSITORY ${GRAZE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(graze)
else()
  find_package(graze REQUIRED)
endif()

foreach(target graze::graze graze::concepts graze::rational)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "graze does not provide ${target}")
  endif()
endforeach()

add_executable(host main.cpp)
target_link_libraries(host PRIVATE graze::graze)
