file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(shape ${sources} UNITY)
