file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(move ${sources} ../support/usage.cpp)
target_compile_definitions(graze_move_test PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

set(reader ${PROJECT_SOURCE_DIR}/examples/demo/obj.cpp)
find_path(GRAZE_TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)
target_sources(graze_move_test PRIVATE ${reader})
target_include_directories(graze_move_test SYSTEM PRIVATE ${GRAZE_TINYOBJLOADER_INCLUDE_DIR})
