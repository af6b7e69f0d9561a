file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(mesh ${sources} ../support/usage.cpp)
