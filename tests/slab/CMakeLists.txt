file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(slab ${sources} ../support/usage.cpp)
