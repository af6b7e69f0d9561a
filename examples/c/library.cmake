# Defines graze::c: the shared library, and its header, which a program of ours writes.

set(GRAZE_C_MODULES fixed64_2d fixed64_3d double_2d double_3d CACHE STRING
  "The scalars and dimensions in the C library")

function(graze_add_c_library)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(generated ${PROJECT_BINARY_DIR}/graze_c)
  file(MAKE_DIRECTORY ${generated})
  if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json REQUIRED)
  endif()

  add_executable(graze_c_generate ${here}/generate.cpp)
  target_link_libraries(graze_c_generate PRIVATE graze::graze)
  list(TRANSFORM GRAZE_C_MODULES REPLACE ".+" "${generated}/\\0.inc" OUTPUT_VARIABLE exports)
  add_custom_command(OUTPUT ${generated}/graze.h ${exports}
    COMMAND graze_c_generate ${generated} DEPENDS graze_c_generate VERBATIM)

  add_library(graze_c SHARED ${here}/status.cpp ${generated}/graze.h)
  foreach(module IN LISTS GRAZE_C_MODULES)
    if(NOT module MATCHES "^(fixed64|double)_([23])d$")
      message(FATAL_ERROR "GRAZE_C_MODULES takes names such as fixed64_2d or double_3d, not ${module}")
    endif()
    set(target graze_c_${module})
    add_library(${target} OBJECT ${here}/library.cpp ${here}/engine.cpp ${generated}/graze.h)
    target_compile_definitions(${target} PRIVATE GRAZE_C_BUILDING GRAZE_C_SCALAR=${CMAKE_MATCH_1}
      GRAZE_C_DIMENSION=${CMAKE_MATCH_2} GRAZE_C_EXPORTS="${module}.inc")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_SCAN_FOR_MODULES OFF)
    target_link_libraries(${target} PRIVATE graze::graze nlohmann_json::nlohmann_json)
    target_include_directories(${target} PRIVATE ${generated})
    target_sources(graze_c PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()

  add_library(graze::c ALIAS graze_c)
  set_target_properties(graze_c PROPERTIES EXPORT_NAME c DEFINE_SYMBOL GRAZE_C_BUILDING
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_SCAN_FOR_MODULES OFF
    PUBLIC_HEADER ${generated}/graze.h)
  target_link_libraries(graze_c PRIVATE $<BUILD_INTERFACE:graze::graze>)
  target_include_directories(graze_c PUBLIC
    $<BUILD_INTERFACE:${generated}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

  if(PROJECT_IS_TOP_LEVEL AND "fixed64_2d" IN_LIST GRAZE_C_MODULES)
    add_executable(graze_c_test ${here}/test.c)
    target_link_libraries(graze_c_test PRIVATE graze::c)
    set_target_properties(graze_c_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    foreach(module IN LISTS GRAZE_C_MODULES)
      string(TOUPPER HAS_${module} flag)
      target_compile_definitions(graze_c_test PRIVATE ${flag})
    endforeach()
    add_test(NAME c.program COMMAND graze_c_test)
  endif()
endfunction()

if(PROJECT_IS_TOP_LEVEL)
  enable_language(C)
  enable_testing()
endif()
graze_add_c_library()
