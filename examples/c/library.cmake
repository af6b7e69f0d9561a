# Defines graze::c: the shared library, and its header, which a program of ours writes.

set(GRAZE_C_MODULES fixed64_2d fixed64_3d double_2d double_3d CACHE STRING
  "The scalars and dimensions in the C library")

function(graze_add_c_library)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(generated ${PROJECT_BINARY_DIR}/graze_c)
  file(MAKE_DIRECTORY ${generated})

  add_executable(graze_c_generate ${here}/generate.cpp)
  target_link_libraries(graze_c_generate PRIVATE graze::graze)
  list(TRANSFORM GRAZE_C_MODULES REPLACE ".+" "${generated}/\\0.inc" OUTPUT_VARIABLE exports)
  add_custom_command(OUTPUT ${generated}/graze.h ${exports}
    COMMAND graze_c_generate ${generated} DEPENDS graze_c_generate VERBATIM)

  set(sources "")
  foreach(module IN LISTS GRAZE_C_MODULES)
    if(NOT module MATCHES "^(fixed64|double)_([23])d$")
      message(FATAL_ERROR "GRAZE_C_MODULES takes names such as fixed64_2d or double_3d, not ${module}")
    endif()
    set(space "#define GRAZE_C_SCALAR ${CMAKE_MATCH_1}\n#define GRAZE_C_DIMENSION ${CMAKE_MATCH_2}\n")
    set(calls "#define GRAZE_C_EXPORTS <${module}.inc>\n#include \"${here}/library.cpp\"")
    set(engine "#include \"${here}/engine.cpp\"")
    set(curved "#define GRAZE_C_CURVED\n${engine}")
    set(parts calls engine)
    if(CMAKE_MATCH_2 EQUAL 3)
      list(APPEND parts curved)
    endif()
    foreach(part IN LISTS parts)
      file(GENERATE OUTPUT ${generated}/${module}_${part}.cpp CONTENT "${space}${${part}}\n")
      list(APPEND sources ${generated}/${module}_${part}.cpp)
    endforeach()
  endforeach()

  add_library(graze_c SHARED ${here}/status.cpp ${sources} ${generated}/graze.h)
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
