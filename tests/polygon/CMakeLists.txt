file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(polygon ${sources})

# Most of the time goes on the convex searches, which the sources then compile only once.
set_target_properties(graze_polygon_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
