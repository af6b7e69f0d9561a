graze_add_test(mistakes detection_test.cpp)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  return()
endif()

# mistake(NAME CAUSE STATEMENT): the statement, with the names of given.hpp, gives one short error
# that matches CAUSE.
function(mistake name cause statement)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY
    CONTENT "#include \"mistakes/given.hpp\"\nvoid f() { @statement@; }\n")
  set(folders $<TARGET_PROPERTY:graze_mistakes_test,INCLUDE_DIRECTORIES>)
  add_test(NAME mistakes.${name} COMMAND ${CMAKE_COMMAND}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${source} "-DCAUSE=${cause}" -DLINES=20
    "-DFLAGS=-I$<JOIN:$<FILTER:${folders},EXCLUDE,^/usr/include$>,$<SEMICOLON>-I>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endfunction()

mistake(scalars_in_a_query "mixed.scalars" "intersects(sphere, double_box)")
mistake(scalars_in_a_range "mixed.scalars" "move_and_slide(sphere, V{}, double_boxes)")
mistake(scalars_in_a_shape "mixed.scalars" "ball<fixed64, d3>{double_box.min(), 1}")
mistake(dimensions_in_a_query "mixed.dimensions" "sweep(sphere, V{}, disc)")
mistake(dimensions_in_a_shape "mixed.dimensions" "ball<fixed64, d3>{disc.center(), 1}")
mistake(double_in_a_vector "bare.double" "V{0.5, 1, 2}")
mistake(double_as_a_radius "bare.double" "ball{V{}, 0.5}")
mistake(double_in_a_product "bare.double" "sphere.radius() * 0.5")
mistake(not_a_scalar "has_scalar_policy<(T|int)>" "vec<int, d3> v")
mistake(two_planes "no.such.query.for.this.pair" "closest_points(wall, wall)")
mistake(manifold_of_a_polygon "no.such.query.for.this.pair" "manifold(outline, disc)")
