find_package(glm REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

# Optimising the general queries once more would take far longer than running them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(adapt ${sources} UNITY OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
target_link_libraries(graze_adapt_test PRIVATE glm::glm Eigen3::Eigen)
