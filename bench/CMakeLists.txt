find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(graze_bench ${sources})
target_link_libraries(graze_bench PRIVATE graze_dev benchmark::benchmark)
