graze_add_test(testing harness_test.cpp)
target_link_libraries(graze_testing_test PRIVATE graze::testing)
