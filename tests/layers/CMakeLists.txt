set(check -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME layers.library COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} ${check})

# Controls: a tree with one header that breaks a rule must be refused, by name.
function(graze_add_breach name header included)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(WRITE ${root}/${header} "#include ${included}\n")
  add_test(NAME layers.refuses_${name} COMMAND ${CMAKE_COMMAND} -D ROOT=${root} ${check})
  set_tests_properties(layers.refuses_${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "CMake Error.*${header}")
endfunction()

graze_add_breach(later_layer include/graze/shape/a.hpp <graze/query/intersects.hpp>)
graze_add_breach(umbrella include/graze/query/a.hpp <graze/graze.hpp>)
graze_add_breach(shapes_in_math include/graze/math/a.hpp <graze/shape/ball.hpp>)
graze_add_breach(relative_path include/graze/shape/a.hpp "\"../query/intersects.hpp\"")
graze_add_breach(boost_in_concepts concepts/include/graze/concepts/a.hpp <boost/hana.hpp>)
graze_add_breach(glm_in_core include/graze/linear/a.hpp <glm/glm.hpp>)
graze_add_breach(rational_in_core include/graze/query/a.hpp <graze/scalar/rational.hpp>)
graze_add_breach(shared_internals include/graze/query/a.hpp "<vector>\nnamespace graze::detail {}")
graze_add_breach(unknown_folder include/graze/misc/a.hpp <vector>)
