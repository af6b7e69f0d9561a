file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(terrain ${sources} ../support/usage.cpp)
