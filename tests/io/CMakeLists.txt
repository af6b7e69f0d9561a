find_package(fmt REQUIRED)

# Optimising every format for every type would take far longer than running them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(io ${sources} UNITY OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
target_link_libraries(graze_io_test PRIVATE fmt::fmt)
target_compile_definitions(graze_io_test PRIVATE
  GRAZE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
