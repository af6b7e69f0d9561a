file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(between ${sources} ../support/usage.cpp)
