find_package(glm REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(adapt ${sources})
target_link_libraries(graze_adapt_test PRIVATE glm::glm Eigen3::Eigen nlohmann_json::nlohmann_json)
