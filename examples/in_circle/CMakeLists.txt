find_package(rapidcheck REQUIRED)

add_executable(graze_example_in_circle main.cpp)
target_link_libraries(graze_example_in_circle PRIVATE graze_dev graze::testing)
target_compile_options(graze_example_in_circle PRIVATE $<$<CONFIG:Test>:-O0>)
add_test(NAME example.in_circle COMMAND graze_example_in_circle)
