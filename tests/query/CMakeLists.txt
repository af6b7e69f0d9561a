# As one unit, so that the general searches are compiled once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
find_package(Threads REQUIRED)
graze_add_test(query ${sources})
set_target_properties(graze_query_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(graze_query_test PRIVATE Threads::Threads)
target_compile_definitions(graze_query_test PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
