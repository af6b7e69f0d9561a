# Defines graze::boost, for Boost's headers. The installed package runs this too.
#
# It does without CMake's FindBoost module, which CMake 4 has dropped. A Boost that was only unpacked
# has no package file of its own, so its headers are then looked for directly.

if(TARGET graze::boost)
  return()
endif()

cmake_policy(VERSION 3.10...3.31)
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG QUIET)
endif()
if(TARGET Boost::headers)
  add_library(graze::boost INTERFACE IMPORTED)
  set_target_properties(graze::boost PROPERTIES INTERFACE_LINK_LIBRARIES Boost::headers)
  return()
endif()

find_path(Boost_INCLUDE_DIR boost/version.hpp PATH_SUFFIXES include
  HINTS ${BOOST_INCLUDEDIR} ${Boost_ROOT} ${BOOST_ROOT}
        ENV BOOST_INCLUDEDIR ENV Boost_ROOT ENV BOOST_ROOT)
set(graze_boost_version "")
if(EXISTS "${Boost_INCLUDE_DIR}/boost/version.hpp")
  file(STRINGS "${Boost_INCLUDE_DIR}/boost/version.hpp" graze_boost_version
    REGEX "^#define BOOST_VERSION ")
endif()
if(graze_boost_version MATCHES "[0-9]+" AND CMAKE_MATCH_0 GREATER_EQUAL 107400)
  add_library(graze::boost INTERFACE IMPORTED)
  set_target_properties(graze::boost PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${Boost_INCLUDE_DIR}")
else()
  set(graze_no_boost "graze needs the headers of Boost 1.74 or later; set BOOST_ROOT to their folder")
  unset(Boost_INCLUDE_DIR CACHE)
endif()
unset(graze_boost_version)
