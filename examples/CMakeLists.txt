# Each folder here becomes one program, graze_<folder>, unless it has its own CMakeLists.txt.
# Each loose file becomes graze_example_<name>, and a test that it exits 0.

find_package(CLI11 REQUIRED)
find_package(tinyobjloader REQUIRED)

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(entry IN LISTS entries)
  file(GLOB own_rules CONFIGURE_DEPENDS ${entry}/CMakeLists.txt)
  file(GLOB sources CONFIGURE_DEPENDS ${entry}/*.cpp)
  if(own_rules)
    add_subdirectory(${entry})
  elseif(sources)
    add_executable(graze_${entry} ${sources})
    target_link_libraries(graze_${entry} PRIVATE
      graze_dev CLI11::CLI11 tinyobjloader::tinyobjloader)
  elseif(entry MATCHES "^(.+)\\.cpp$")
    set(name ${CMAKE_MATCH_1})
    add_executable(graze_example_${name} ${entry})
    target_link_libraries(graze_example_${name} PRIVATE graze_dev)
    add_test(NAME example.${name} COMMAND graze_example_${name})
  endif()
endforeach()
