file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page README.md CONTRIBUTING.md proptests/README.md tests/platforms/README.md)
  list(APPEND pages ${PROJECT_SOURCE_DIR}/${page})
endforeach()

# One source for all pages, so that they share their instantiations.
add_custom_command(OUTPUT snippets.cpp
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -D ROOT=${PROJECT_SOURCE_DIR} -D OUTPUT=snippets.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS ${pages} extract.cmake VERBATIM)

find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
add_executable(graze_manual snippets.cpp)
target_include_directories(graze_manual PRIVATE .)
target_link_libraries(graze_manual PRIVATE
  graze::compiled graze::testing graze::gmp Eigen3::Eigen fmt::fmt glm::glm GTest::gtest
  nlohmann_json::nlohmann_json)
if(NOT MSVC)
  target_compile_options(graze_manual PRIVATE -O0 -UNDEBUG -Werror=return-type)
endif()

add_test(NAME docs.programs COMMAND graze_manual)
add_test(NAME docs.links_and_quotes COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}"
  -D ROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/references.cmake)
