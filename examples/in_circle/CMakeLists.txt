find_package(rapidcheck REQUIRED)

add_executable(graze_example_in_circle main.cpp)
target_link_libraries(graze_example_in_circle PRIVATE graze_dev graze::testing)
add_test(NAME example.in_circle COMMAND graze_example_in_circle)
