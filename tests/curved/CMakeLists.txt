file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(curved ${sources} ../support/usage.cpp)
