# Defines graze::compiled, which holds the engines for GRAZE_COMPILED_SCALARS. The installed package
# runs this too, so the user's own compiler and options build it, and only if something links it.

if(TARGET graze::compiled OR NOT CMAKE_CXX_COMPILER_LOADED OR CMAKE_VERSION VERSION_LESS 3.21)
  return()
endif()

cmake_policy(VERSION 3.21...3.31)

function(graze_add_compiled)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/graze_compiled)
  set(library graze::graze)
  set(declarations "")
  set(pictures "GRAZE_SVG_DOCUMENT(extern template)\n")
  set(sources ${folder}/svg.cpp)
  foreach(scalar IN LISTS ARGN)
    set(includes "#include <graze/graze.hpp>\n")
    if(scalar STREQUAL "rational")
      set(library graze::rational)
      string(APPEND includes "#include <graze/rational.hpp>\n")
      string(APPEND declarations
        "#ifdef GRAZE_HAS_RATIONAL\nGRAZE_DECLARE_ENGINES(rational)\n#endif\n")
    elseif(scalar MATCHES "^(fixed64|fixed32|float|double)$")
      string(APPEND declarations "GRAZE_DECLARE_ENGINES(${scalar})\n")
      string(APPEND pictures "GRAZE_SVG_FIGURES(extern template, ${scalar})\n")
    else()
      message(FATAL_ERROR
        "GRAZE_COMPILED_SCALARS takes fixed64, fixed32, float, double and rational, not ${scalar}")
    endif()
    # A program takes only the objects that it uses.
    set(d2 "GRAZE_ENGINES(template, ${scalar}, d2)")
    set(d3 "GRAZE_ENGINES(template, ${scalar}, d3)")
    set(curved "GRAZE_CURVED_ENGINE(template, ${scalar})")
    foreach(part d2 d3 curved)
      file(GENERATE OUTPUT ${folder}/${scalar}_${part}.cpp CONTENT "${includes}${${part}}\n")
      list(APPEND sources ${folder}/${scalar}_${part}.cpp)
    endforeach()
  endforeach()

  string(REPLACE "extern " "" definitions "${pictures}")
  file(GENERATE OUTPUT ${folder}/svg.cpp CONTENT "#include <graze/io/svg.hpp>\n${definitions}")

  # The library's symbols are named after its instruction set, so only files with the same one may
  # use it. A small file, built with the library's options, tells which that is.
  file(GENERATE OUTPUT ${folder}/probe.cpp CONTENT [[
#include <graze/concepts/target.hpp>
#define GRAZE_QUOTE_WORD(word) #word
#define GRAZE_QUOTE(word) GRAZE_QUOTE_WORD(word)
extern const char graze_target[];
const char graze_target[] = "graze is built for " GRAZE_QUOTE(GRAZE_TARGET) "\n";
]])
  add_library(graze_compiled_probe OBJECT EXCLUDE_FROM_ALL ${folder}/probe.cpp)
  target_link_libraries(graze_compiled_probe PRIVATE graze::graze)
  target_compile_definitions(graze_compiled_probe PRIVATE
    $<TARGET_PROPERTY:graze_compiled,COMPILE_DEFINITIONS>)
  target_compile_options(graze_compiled_probe PRIVATE
    $<TARGET_PROPERTY:graze_compiled,COMPILE_OPTIONS>
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-lto> $<$<CXX_COMPILER_ID:MSVC>:/GL->)

  file(GENERATE OUTPUT ${folder}/declarations.txt CONTENT "#ifdef GRAZE_DECLARE_ENGINES
${declarations}#endif
#ifdef GRAZE_SVG_DOCUMENT
${pictures}#endif
")
  file(GENERATE OUTPUT ${folder}/declare.cmake CONTENT [[
file(STRINGS "${PROBE}" found REGEX "graze is built for ")
if(NOT found MATCHES "graze is built for ([a-z0-9_]+)")
  message(FATAL_ERROR "${PROBE} does not name its instruction set")
endif()
file(READ "${CMAKE_CURRENT_LIST_DIR}/declarations.txt" declarations)
file(WRITE "${HEADER}" "#define GRAZE_COMPILED_FOR_${CMAKE_MATCH_1} 1
#if GRAZE_JOIN(GRAZE_COMPILED_FOR_, GRAZE_TARGET)
${declarations}#endif
")
]])
  set(headers ${folder}/include$<CONFIG>)
  add_custom_command(OUTPUT ${headers}/graze_compiled.hpp
    COMMAND ${CMAKE_COMMAND} -DPROBE=$<TARGET_OBJECTS:graze_compiled_probe>
            -DHEADER=${headers}/graze_compiled.hpp -P ${folder}/declare.cmake
    DEPENDS graze_compiled_probe $<TARGET_OBJECTS:graze_compiled_probe> ${folder}/declarations.txt
    VERBATIM)

  add_library(graze_compiled STATIC EXCLUDE_FROM_ALL ${sources} ${headers}/graze_compiled.hpp)
  set_target_properties(graze_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_include_directories(graze_compiled SYSTEM PUBLIC $<BUILD_INTERFACE:${headers}>)
  target_link_libraries(graze_compiled PUBLIC ${library})
  add_library(graze::compiled ALIAS graze_compiled)
endfunction()

if(NOT GRAZE_COMPILED_SCALARS)
  set(GRAZE_COMPILED_SCALARS fixed64)
endif()
graze_add_compiled(${GRAZE_COMPILED_SCALARS})
