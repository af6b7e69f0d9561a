# The sources are one unit, so that each scalar's queries are compiled once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(slab ${sources} ../support/usage.cpp UNITY)
set_source_files_properties(../support/usage.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
