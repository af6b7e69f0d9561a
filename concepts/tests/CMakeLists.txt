# These checks are static: they pass by compiling, with nothing but the standard library in reach.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_library(graze_concept_checks OBJECT ${sources})
  target_link_libraries(graze_concept_checks PRIVATE graze::concepts graze_warnings)
endif()
