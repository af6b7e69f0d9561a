file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(query ${sources} ../support/usage.cpp UNITY)
set_source_files_properties(../support/usage.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(graze_query_test PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
