file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(query ${sources} ../support/usage.cpp)
target_compile_definitions(graze_query_test PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
