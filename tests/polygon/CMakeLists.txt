file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(polygon ${sources} UNITY)
