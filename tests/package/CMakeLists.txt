find_package(Git REQUIRED)

foreach(route installed fetched)
  add_test(NAME package.${route} COMMAND ${CMAKE_COMMAND}
    -D ROUTE=${route}
    -D SOURCE=${PROJECT_SOURCE_DIR}
    -D WORK=${CMAKE_CURRENT_BINARY_DIR}/${route}
    -D GENERATOR=${CMAKE_GENERATOR}
    -D COMPILER=${CMAKE_CXX_COMPILER}
    -D BOOST_DIR=${Boost_DIR}
    -D RANGE_V3_DIR=${range-v3_DIR}
    -D GIT=${GIT_EXECUTABLE}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/run_host.cmake)
endforeach()

# Gives linters and editors a compile command.
add_library(graze_host_source OBJECT EXCLUDE_FROM_ALL host/main.cpp)
target_link_libraries(graze_host_source PRIVATE graze::graze graze_warnings)
