# As one unit, so that the exact arithmetic is compiled once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(shape ${sources})
set_target_properties(graze_shape_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
