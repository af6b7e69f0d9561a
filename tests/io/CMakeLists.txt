find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(io ${sources})
target_link_libraries(graze_io_test PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(graze_io_test PRIVATE
  GRAZE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
