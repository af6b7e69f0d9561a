# The sources that need the general search are one unit, so that it is compiled once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(mesh ${sources} ../support/usage.cpp UNITY)
set_source_files_properties(bounds_test.cpp rays_test.cpp ../support/usage.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
