# tests/examples/ runs these.

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(GRAZE_TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)
find_path(GRAZE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB own_rules CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(rules IN LISTS own_rules)
  cmake_path(GET rules PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

foreach(name platformer capsule_walk culling custom_scalar sword)
  add_executable(graze_example_${name} ${name}.cpp)
endforeach()

add_executable(graze_example_stack stack/main.cpp)
target_link_libraries(graze_example_stack PRIVATE CLI11::CLI11)

foreach(name capsule_walk stack)
  target_sources(graze_example_${name} PRIVATE demo/obj.cpp)
  target_include_directories(graze_example_${name} SYSTEM PRIVATE
    ${GRAZE_TINYOBJLOADER_INCLUDE_DIR})
endforeach()

add_executable(graze_example_countries countries/main.cpp)
target_link_libraries(graze_example_countries PRIVATE nlohmann_json::nlohmann_json)

add_executable(graze_example_sprite_proxy sprite_proxy/main.cpp)
target_include_directories(graze_example_sprite_proxy SYSTEM PRIVATE ${GRAZE_STB_INCLUDE_DIR})

foreach(name any_scalar platformer capsule_walk stack culling custom_scalar countries sprite_proxy
    sword)
  target_link_libraries(graze_example_${name} PRIVATE graze_dev)
  if(GRAZE_BUILD_TESTS)
    target_link_libraries(graze_example_${name} PRIVATE graze::compiled)
  endif()
  # Their assertions are their point.
  target_compile_options(graze_example_${name} PRIVATE -UNDEBUG)
endforeach()
target_link_libraries(graze_example_stack PRIVATE graze_long_running)
