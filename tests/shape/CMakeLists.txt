file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(shape ${sources})

# As one unit, so that the exact arithmetic is compiled once. The lint preset, which also goes
# without precompiled headers, needs a command for each source.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set_target_properties(graze_shape_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
