# These only have to compile.
find_package(glm REQUIRED)

# With NOMINMAX, so does any single header.
set(root ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/graze/*/*.hpp)
# Those that bring in another library are as that library is.
list(FILTER headers EXCLUDE REGEX "_macros|/glm|/eigen|/fmt|/testing/")
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT single.cpp @ONLY
  CONTENT "#define NOMINMAX\n#include \"macros/qt.hpp\"\n#include \"macros/windows.hpp\"\n${includes}")

add_library(graze_macros_check OBJECT umbrellas.cpp ${CMAKE_CURRENT_BINARY_DIR}/single.cpp)
target_link_libraries(graze_macros_check PRIVATE
  graze_test_support glm::glm nlohmann_json::nlohmann_json)
