add_executable(graze_demo main.cpp mesh.cpp obj.cpp volley.cpp)
graze_compile_as_one(graze_demo)
target_include_directories(graze_demo SYSTEM PRIVATE ${GRAZE_TINYOBJLOADER_INCLUDE_DIR})
target_link_libraries(graze_demo PRIVATE graze_dev CLI11::CLI11)

add_test(NAME demo.meshes_and_broken_files
  COMMAND ${CMAKE_COMMAND} -DDEMO=$<TARGET_FILE:graze_demo>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/demo_test.cmake)
