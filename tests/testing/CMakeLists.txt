graze_add_test(testing harness_test.cpp OPTIONS $<$<CONFIG:Test>:-O0>)
target_link_libraries(graze_testing_test PRIVATE graze::testing)
