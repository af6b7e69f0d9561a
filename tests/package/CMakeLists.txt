find_package(Git REQUIRED)

# `./dev test` takes only the quick routes, and `./dev thorough` the others.
set(quick installed bare_boost subdirectory vcpkg)
set(routes ${quick} later_version fetched archive any_scalar compiled_installed compiled_subdirectory)
if(NOT WIN32)
  find_package(PkgConfig REQUIRED)
  list(APPEND routes pkg_config)
endif()
find_program(GRAZE_DPKG_DEB dpkg-deb)
if(GRAZE_DPKG_DEB)
  list(APPEND routes deb)
else()
  message(STATUS "graze: dpkg-deb was not found, so package.deb is left out")
endif()

foreach(route IN LISTS routes)
  add_test(NAME package.${route} COMMAND ${CMAKE_COMMAND}
    -D ROUTE=${route}
    -D SOURCE=${PROJECT_SOURCE_DIR}
    -D VERSION=${PROJECT_VERSION}
    -D GENERATOR=${CMAKE_GENERATOR}
    -D COMPILER=${CMAKE_CXX_COMPILER}
    -D NM=${CMAKE_NM}
    -D BOOST_DIR=${Boost_DIR}
    -D RANGE_V3_DIR=${range-v3_DIR}
    -D GIT=${GIT_EXECUTABLE}
    -D PKG_CONFIG=${PKG_CONFIG_EXECUTABLE}
    -D DPKG_DEB=${GRAZE_DPKG_DEB}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/routes.cmake)
  if(NOT route IN_LIST quick)
    set_tests_properties(package.${route} PROPERTIES LABELS thorough)
  endif()
endforeach()

# Gives linters and editors a compile command.
add_library(graze_host_source OBJECT EXCLUDE_FROM_ALL host/main.cpp host/small.cpp host/touch.cpp)
target_link_libraries(graze_host_source PRIVATE graze::graze graze_warnings)
