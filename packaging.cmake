# What is installed: the headers, a CMake package and pkg-config files. CPack wraps the same.
# No file names the prefix, so an installed copy can be moved.

include(CMakePackageConfigHelpers)
set(staging ${PROJECT_BINARY_DIR}/package)

install(DIRECTORY include/ concepts/include/ TYPE INCLUDE)

# find_package(graze)

set(find_gmp "")
if(GRAZE_RATIONAL_GMP)
  set(find_gmp "${graze_find_gmp}")
endif()
file(CONFIGURE OUTPUT ${staging}/graze-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
include("${CMAKE_CURRENT_LIST_DIR}/find_boost.cmake")
if(NOT TARGET graze::boost)
  set(graze_FOUND FALSE)
  set(graze_NOT_FOUND_MESSAGE "${graze_no_boost}")
  return()
endif()
find_dependency(range-v3)
@find_gmp@
include("${CMAKE_CURRENT_LIST_DIR}/graze-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/compiled.cmake")

foreach(graze_part IN LISTS graze_FIND_COMPONENTS)
  set(graze_${graze_part}_FOUND FALSE)
  set(graze_reason "graze has no component called ${graze_part}")
  if(graze_part STREQUAL "testing")
    set(graze_reason "graze::testing needs RapidCheck, which was not found")
    if(NOT TARGET rapidcheck)
      find_package(rapidcheck QUIET)
    endif()
    if(NOT TARGET nlohmann_json::nlohmann_json)
      find_package(nlohmann_json QUIET)
    endif()
    if(TARGET rapidcheck)
      set(graze_testing_FOUND TRUE)
    endif()
  elseif(TARGET graze::${graze_part})
    set(graze_${graze_part}_FOUND TRUE)
  endif()
  if(graze_FIND_REQUIRED_${graze_part} AND NOT graze_${graze_part}_FOUND)
    set(graze_FOUND FALSE)
    set(graze_NOT_FOUND_MESSAGE "${graze_reason}")
  endif()
endforeach()
unset(graze_reason)
]])

# A later version keeps old programs working, whatever its number.
write_basic_package_version_file(${staging}/graze-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

set(destination ${CMAKE_INSTALL_DATADIR}/cmake/graze)
install(TARGETS graze graze_concepts graze_rational graze_testing EXPORT graze-targets)
if(GRAZE_BUILD_C)
  install(TARGETS graze_c EXPORT graze-targets)
endif()
install(EXPORT graze-targets NAMESPACE graze:: DESTINATION ${destination})
install(FILES ${staging}/graze-config.cmake ${staging}/graze-config-version.cmake
  compiled.cmake find_boost.cmake DESTINATION ${destination})

# pkg-config. The language standard is left to the user, who may want a later one than C++20.

file(RELATIVE_PATH headers
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

function(graze_install_pkg_config name description)
  list(JOIN ARGN "\n" lines)
  file(CONFIGURE OUTPUT ${staging}/${name}.pc @ONLY CONTENT [[
Name: @name@
Description: @description@
Version: @PROJECT_VERSION@
@lines@
]])
  install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endfunction()

set(gmp_lines "")
if(GRAZE_RATIONAL_GMP)
  set(gmp_lines "Cflags: -DGRAZE_RATIONAL_GMP" "Libs: -lgmp")
endif()
set(flags "-I\${includedir}")
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  string(APPEND flags " -Wa,-mbig-obj")
endif()
graze_install_pkg_config(graze "${PROJECT_DESCRIPTION}"
  "includedir=\${pcfiledir}/${headers}" "Cflags: ${flags}")
graze_install_pkg_config(graze-rational "graze with its rational scalar"
  "Requires: graze" ${gmp_lines})
graze_install_pkg_config(graze-testing "graze's property harness"
  "Requires: graze-rational" "Libs: -lrapidcheck")

# CPack. Its settings are global, so a project that embeds graze keeps its own.

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_FILE_NAME graze-${PROJECT_VERSION})
set(CPACK_PACKAGE_VENDOR graze)
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The graze project")
endif()
set(CPACK_PACKAGE_DESCRIPTION "Header-only C++20 library for fixed point, floats and rationals.")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/node_modules/" "^${PROJECT_SOURCE_DIR}/build/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_NAME libgraze-dev)
if(NOT GRAZE_BUILD_C)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
endif()
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-dev (>= 1.74), librange-v3-dev")
if(GRAZE_RATIONAL_GMP)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgmp-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "nlohmann-json3-dev, librapidcheck-dev, libglm-dev, libeigen3-dev, libfmt-dev")
include(CPack)
