find_package(rapidcheck REQUIRED)
find_package(box2d REQUIRED)

add_executable(graze_example_audit_box2d main.cpp)
target_link_libraries(graze_example_audit_box2d PRIVATE graze_dev graze::testing box2d::box2d)
add_test(NAME example.audit_box2d COMMAND graze_example_audit_box2d)
