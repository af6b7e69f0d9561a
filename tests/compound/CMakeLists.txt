file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(compound ${sources} ../support/usage.cpp)
