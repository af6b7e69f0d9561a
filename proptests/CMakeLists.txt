find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_library(graze_table_options INTERFACE)
target_include_directories(graze_table_options INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(graze_table_options INTERFACE GRAZE_COUNT_STAGES)
target_link_libraries(graze_table_options INTERFACE graze_dev)

add_library(graze_harness_options INTERFACE)
target_link_libraries(graze_harness_options INTERFACE graze_table_options graze_long_running)

# The query table, and what it takes to replay a case.

set(GRAZE_TABLE_SCALARS fixed64 fixed32 float double rational plain<fixed64> plain<float>
  CACHE STRING "The scalars of the query table. Only graze_cases_test works without them all")
set(GRAZE_TABLE_OPTIMISATION -O2 CACHE STRING "How the test presets build its main scalars")

# Clang can emit invalid code without noticing, unless it is asked to verify it.
set(verify "$<$<CXX_COMPILER_ID:Clang>:-fverify-intermediate-code>")
list(JOIN GRAZE_TABLE_SCALARS " " built)

add_library(graze_table STATIC
  data/format.cpp data/json.cpp data/number_text.cpp data/value.cpp
  table/conform.cpp table/schema.cpp table/table.cpp
  replay/expectation.cpp replay/replay.cpp)
graze_compile_as_one(graze_table)
target_link_libraries(graze_table PUBLIC graze_harness_options PRIVATE nlohmann_json::nlohmann_json)

target_compile_definitions(graze_table PRIVATE "GRAZE_TABLE_SCALARS=\"${built}\"")

foreach(scalar IN LISTS GRAZE_TABLE_SCALARS)
  foreach(dimension d3 d2)
    string(MAKE_C_IDENTIFIER graze_table_${dimension}_${scalar} target)
    string(REGEX REPLACE "_$" "" target ${target})
    add_library(${target} OBJECT table/instance.cpp)
    target_link_libraries(${target} PRIVATE graze_table_options)
    target_compile_definitions(${target} PRIVATE
      GRAZE_TABLE_SCALAR=${scalar} GRAZE_TABLE_DIMENSION=${dimension})
    if(scalar MATCHES "^(fixed64|float|double)$")
      # As users build them: in headers, and with the whole optimiser.
      target_compile_options(${target} PRIVATE
        "$<$<CONFIG:Test>:${GRAZE_TABLE_OPTIMISATION};${verify}>" $<$<CONFIG:Sanitize>:-O1>)
    elseif(NOT scalar MATCHES "^plain")
      target_link_libraries(${target} PRIVATE graze_long_running)
    endif()
    if(scalar STREQUAL rational)
      target_compile_definitions(${target} PRIVATE GRAZE_TABLE_RATIONAL)
    endif()
    # A linter would read the one source once for each of its commands.
    if(NOT target STREQUAL graze_table_d2_fixed64)
      set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    target_sources(graze_table PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endforeach()

add_executable(graze_replay replay/main.cpp replay/picture.cpp)
target_link_libraries(graze_replay PRIVATE graze_table CLI11::CLI11)

add_test(NAME replay.program COMMAND ${CMAKE_COMMAND}
  -DREPLAY=$<TARGET_FILE:graze_replay> -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch
  -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/program_test.cmake)

foreach(name cases replay)
  graze_add_test(${name} tests/${name}_test.cpp OWN_FLAGS)
  target_link_libraries(graze_${name}_test PRIVATE graze_table)
  target_compile_definitions(graze_${name}_test PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()

# The properties, and what generates their input and checks their answers.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS generate/*.cpp properties/*.cpp reference/*.cpp)
add_library(graze_harness STATIC ${sources})
graze_compile_as_one(graze_harness)
target_include_directories(graze_harness SYSTEM PUBLIC ${GRAZE_MPFR_INCLUDE_DIR})
target_link_libraries(graze_harness PUBLIC graze_table graze::testing ${GRAZE_MPFR_LIBRARY})

graze_add_test(properties tests/harness_test.cpp tests/properties_test.cpp OWN_FLAGS)
target_link_libraries(graze_properties_test PRIVATE graze_harness)

# Campaigns.

add_library(graze_campaign STATIC
  prove/flat_oracle.cpp prove/inquiry.cpp prove/neighbours.cpp prove/report.cpp prove/walk.cpp
  prove/work.cpp)
graze_compile_as_one(graze_campaign)
target_link_libraries(graze_campaign
  PUBLIC graze_harness PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

foreach(bits 0 1)
  add_library(graze_exhaustive_${bits} OBJECT prove/exhaustive.cpp)
  target_link_libraries(graze_exhaustive_${bits} PRIVATE graze_harness_options)
  target_compile_definitions(graze_exhaustive_${bits} PRIVATE GRAZE_FRACTION_BITS=${bits})
  target_sources(graze_campaign PRIVATE $<TARGET_OBJECTS:graze_exhaustive_${bits}>)
endforeach()
set_target_properties(graze_exhaustive_1 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(graze_prove prove/main.cpp)
target_link_libraries(graze_prove PRIVATE graze_campaign CLI11::CLI11)

add_test(NAME prove.program COMMAND ${CMAKE_COMMAND}
  -DPROVE=$<TARGET_FILE:graze_prove> -DREPLAY=$<TARGET_FILE:graze_replay>
  -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/prove_scratch
  -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/prove_test.cmake)

set(short graze_prove --brief --jobs 1)
# Cylinders and cones cost far more, and the properties' tests have a share of all their pairs.
add_test(NAME prove.fixed64 COMMAND ${short} --cases 1 --filter "^(?!.*(cylinder|cone))")
add_test(NAME prove.curved
  COMMAND ${short} --cases 2 --filter "3d/(ball|obb|cone)/cylinder")
add_test(NAME prove.fixed32 COMMAND ${short} --cases 1 --scalar fixed32 --decisions)
add_test(NAME prove.exhaustive COMMAND ${short} --exhaustive)

# A ray through a box's very corner, and boxes that only one axis parts, are rare in a few scenes.
add_test(NAME prove.box_corners
  COMMAND ${short} --cases 400 --filter "reference_casts/2d/ray/(obb|aabb)")
add_test(NAME prove.box_axes
  COMMAND ${short} --cases 200 --filter "reference_decisions/3d/(obb|aabb)/obb")

add_test(NAME faults.fit COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/faults/plant --fit)

# faults/plant compiles this with a fault in the library. The target is for the linter.
add_library(graze_mutant OBJECT EXCLUDE_FROM_ALL faults/mutant.cpp)
target_link_libraries(graze_mutant PRIVATE graze_harness_options)
target_compile_definitions(graze_mutant PRIVATE GRAZE_DIMENSION=d2 GRAZE_QUERIES=decisions)
