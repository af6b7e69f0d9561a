# graze_add_run(NAME COMMAND program arguments... [OUTPUT lines...] [ERRORS pattern] [STATUS code]
#               [DRAWS pictures...])
function(graze_add_run name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ERRORS;STATUS" "COMMAND;OUTPUT;DRAWS")
  if(NOT arg_STATUS)
    set(arg_STATUS 0)
  endif()
  if(NOT arg_ERRORS)
    set(arg_ERRORS "^$")
  endif()
  list(POP_FRONT arg_COMMAND program)
  list(PREPEND arg_COMMAND $<TARGET_FILE:graze_example_${program}>)
  add_test(NAME example.${name} COMMAND ${CMAKE_COMMAND}
    "-DCOMMAND=${arg_COMMAND}" "-DOUTPUT=${arg_OUTPUT}" "-DERRORS=${arg_ERRORS}"
    "-DDRAWS=${arg_DRAWS}" -D STATUS=${arg_STATUS} -D WORK=${CMAKE_CURRENT_BINARY_DIR}/${name}
    -D PICTURES=${PROJECT_SOURCE_DIR}/docs/pictures -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
endfunction()

if(NOT GRAZE_BUILD_EXAMPLES)
  return()
endif()

add_executable(graze_example_contract contract.cpp)
target_link_libraries(graze_example_contract PRIVATE graze_dev graze::compiled)
target_compile_options(graze_example_contract PRIVATE -UNDEBUG)
graze_add_run(contract COMMAND contract
  DRAWS touching.svg contact.svg rays.svg sweeps.svg moves.svg)

graze_add_run(platformer COMMAND platformer platformer.svg DRAWS platformer.svg OUTPUT
  "tick 134: back to 128"
  "tick 186: back to 180"
  "both histories hash to 381c3eef732bad7e")

graze_add_run(capsule_walk COMMAND capsule_walk capsule_walk.svg DRAWS capsule_walk.svg OUTPUT
  "across after 93 frames, 0 of them in the air"
  "it went 1157 cm, and rose 63 cm")
graze_add_run(capsule_walk_steps COMMAND capsule_walk ${PROJECT_SOURCE_DIR}/examples/steps.obj OUTPUT
  "across after 26 frames, 0 of them in the air"
  "it went 325 cm, and rose 120 cm")
graze_add_run(capsule_walk_no_file COMMAND capsule_walk absent.obj STATUS 1
  ERRORS "absent.obj: no such file")

graze_add_run(stack COMMAND stack stack.svg DRAWS stack.svg
  ERRORS "^the narrow phase takes .*search settled 0.0%" OUTPUT
  "78 boxes stand for 600 frames, and none strays more than 34 mm"
  "the state hashes to 9df6281a81ba7133")
graze_add_run(stack_height_field COMMAND stack --height-field drop.svg 200 DRAWS drop.svg
  ERRORS "^the narrow phase takes" OUTPUT
  "9 bodies rest after 131 frames, and none is sunk more than 1 mm"
  "the state hashes to c9cf5a1c9cdcf1b4")
graze_add_run(stack_tiles COMMAND stack --tiles ERRORS "^the narrow phase takes" OUTPUT
  "the box slides 20 m, and its velocity never changes by more than 1 mm/s"
  "the state hashes to 789c323b74b6fbc7")
graze_add_run(stack_no_file COMMAND stack --mesh absent.obj STATUS 1
  ERRORS "absent.obj: no such file")

graze_add_run(culling COMMAND culling culling.svg DRAWS culling.svg OUTPUT
  "40 of 144 objects are in view"
  "object 125 is under the cursor"
  "object 113 is behind it")

graze_add_run(sword COMMAND sword sword.svg DRAWS sword.svg OUTPUT
  "part 2 hits at t = 0.625345225"
  "it stops 2 raw units short")

graze_add_run(custom_scalar COMMAND custom_scalar OUTPUT
  "the gears touch, though in double they would jam"
  "the shaft is 1264 mm from the pinion")

set(png ${PROJECT_SOURCE_DIR}/examples/sprite_proxy/anchor.png)
set(json ${PROJECT_SOURCE_DIR}/examples/countries/islands.json)

graze_add_run(sprite_proxy COMMAND sprite_proxy ${png} sprite_proxy.svg DRAWS sprite_proxy.svg
  OUTPUT "326 of 1280 texels are opaque, and 8 boxes cover 476")
graze_add_run(sprite_proxy_not_a_png COMMAND sprite_proxy ${json} STATUS 1 ERRORS "islands.json: ")

# The gaps are 116/√488, 52/√113, √68 and 142/√680.
graze_add_run(countries COMMAND countries ${json} countries.svg DRAWS countries.svg
  ERRORS "^Knot is left out: self_crossing.*ring 0, edge 0 and ring 0, edge 2" OUTPUT
  "Atoll meets 0 and is 5.2510732706 from Reef & Rock"
  "Bay meets 1 and is 4.8917485157 from Reef & Rock"
  "Cape meets 1 and is 8.2462112512 from Reef & Rock"
  "Isle meets 0 and is 5.4454514207 from Bay"
  "Reef & Rock meets 0 and is 4.8917485157 from Bay")
graze_add_run(countries_not_json COMMAND countries ${png} STATUS 1 ERRORS "png: .*parse error")
graze_add_run(countries_no_file COMMAND countries absent STATUS 1 ERRORS "absent: cannot open")
