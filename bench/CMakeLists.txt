# graze_bench has every row, and graze_bench_GROUP those of groups/GROUP.cpp alone.
find_package(benchmark REQUIRED)

set(GRAZE_BENCH_SCALAR "" CACHE STRING "Build the benchmarks for this scalar alone")

function(graze_bench_part name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC graze_dev benchmark::benchmark)
endfunction()

# graze_bench_peer(NAME FOUND LIBRARIES library... GROUPS group...)
macro(graze_bench_peer name found)
  cmake_parse_arguments(peer "" "" "LIBRARIES;GROUPS" ${ARGN})
  string(TOLOWER ${name} file)
  if(${found})
    graze_bench_part(graze_peer_${file} peers/${file}.cpp)
    target_link_libraries(graze_peer_${file} PUBLIC ${peer_LIBRARIES})
    foreach(group ${peer_GROUPS})
      list(APPEND peers_of_${group} graze_peer_${file})
    endforeach()
  else()
    message(NOTICE "graze_bench: ${name} is missing, so its rows are skipped")
    string(APPEND missing_peers " ${name}")
  endif()
endmacro()

find_package(box2d QUIET)
graze_bench_peer(Box2D box2d_FOUND LIBRARIES box2d::box2d GROUPS flat pile)
graze_bench_peer(Box2D_lattice box2d_FOUND LIBRARIES box2d::box2d GROUPS lattice)
graze_bench_peer(Box2D_between box2d_FOUND LIBRARIES box2d::box2d GROUPS between)

find_package(fcl QUIET)
graze_bench_peer(FCL fcl_FOUND LIBRARIES fcl GROUPS solid convex curved)

find_package(Bullet QUIET)
graze_bench_peer(Bullet BULLET_FOUND LIBRARIES ${BULLET_LIBRARIES}
  GROUPS pile solid convex moving curved)
if(BULLET_FOUND)
  graze_bench_peer(Bullet_character BULLET_FOUND LIBRARIES ${BULLET_LIBRARIES} GROUPS level lattice)
  graze_bench_peer(Bullet_lattice BULLET_FOUND LIBRARIES ${BULLET_LIBRARIES} GROUPS lattice)
  graze_bench_peer(Bullet_tree BULLET_FOUND LIBRARIES ${BULLET_LIBRARIES} GROUPS tree)
  graze_bench_peer(Bullet_terrain BULLET_FOUND LIBRARIES ${BULLET_LIBRARIES} GROUPS terrain)
  foreach(peer bullet bullet_terrain bullet_character bullet_lattice bullet_tree)
    target_include_directories(graze_peer_${peer} SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  endforeach()
endif()

find_package(embree 3 QUIET)
graze_bench_peer(Embree embree_FOUND LIBRARIES embree GROUPS mesh)

find_library(GRAZE_FIXMATH_LIBRARY NAMES libfixmath fixmath)
graze_bench_peer(libfixmath GRAZE_FIXMATH_LIBRARY LIBRARIES ${GRAZE_FIXMATH_LIBRARY} GROUPS math)

# CGAL's own target would add -frounding-math to every row.
find_path(GRAZE_CGAL_INCLUDE_DIR CGAL/AABB_triangle_primitive.h)
graze_bench_peer(CGAL GRAZE_CGAL_INCLUDE_DIR LIBRARIES mpfr GROUPS closed mesh)
if(GRAZE_CGAL_INCLUDE_DIR)
  target_include_directories(graze_peer_cgal SYSTEM PRIVATE ${GRAZE_CGAL_INCLUDE_DIR})
  target_compile_options(graze_peer_cgal PRIVATE -frounding-math)
endif()

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
set(obj_reader ${PROJECT_SOURCE_DIR}/examples/demo/obj.cpp)
find_path(GRAZE_TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)
graze_bench_part(graze_bench_harness ${harness} ${obj_reader})
target_include_directories(graze_bench_harness SYSTEM PRIVATE ${GRAZE_TINYOBJLOADER_INCLUDE_DIR})
# Nothing in these is timed.
set_source_files_properties(harness/main.cpp harness/page.cpp harness/piles.cpp harness/targets.cpp
  harness/levels.cpp ${obj_reader} PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(graze_bench_harness PRIVATE
  GRAZE_MISSING_PEERS="${missing_peers}"
  GRAZE_PERFORMANCE_PAGE="${PROJECT_SOURCE_DIR}/docs/performance.md"
  GRAZE_PILES="${PROJECT_SOURCE_DIR}/../shared/data/piles"
  GRAZE_LEVELS="${PROJECT_SOURCE_DIR}/../shared/data/levels"
  GRAZE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

add_executable(graze_bench)
target_link_libraries(graze_bench PRIVATE graze_bench_harness)

# The linker keeps the first copy of an inline function, so batch and its AVX2 must come last.
foreach(group closed rays pile faces level wrapped flat solid convex moving curved other rational
    mesh lattice tree terrain between polygon mass math compile batch)
  graze_bench_part(graze_group_${group} groups/${group}.cpp)
  if(GRAZE_BENCH_SCALAR)
    target_compile_definitions(graze_group_${group} PRIVATE GRAZE_BENCH_SCALAR=${GRAZE_BENCH_SCALAR})
  endif()
  add_executable(graze_bench_${group} EXCLUDE_FROM_ALL)
  target_link_libraries(graze_bench_${group} PRIVATE
    graze_bench_harness graze_group_${group} ${peers_of_${group}})
  target_link_libraries(graze_bench PRIVATE graze_group_${group} ${peers_of_${group}})
endforeach()

target_compile_definitions(graze_group_between PRIVATE
  GRAZE_DEFORMING_CASES="${PROJECT_SOURCE_DIR}/../shared/cases/outside/deforming.jsonl")

include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx2\"); }" GRAZE_BENCH_HAS_AVX2)
if(GRAZE_BENCH_HAS_AVX2)
  target_compile_options(graze_group_batch PRIVATE -mavx2)
endif()

set(includes graze graze_concepts Boost::headers range-v3::range-v3)
list(TRANSFORM includes REPLACE ".+" "$<TARGET_PROPERTY:\\0,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_definitions(graze_group_compile PRIVATE
  "GRAZE_COMPILE=\"'${CMAKE_CXX_COMPILER}' -I'$<JOIN:$<REMOVE_DUPLICATES:${includes}>,' -I'>'\"")
