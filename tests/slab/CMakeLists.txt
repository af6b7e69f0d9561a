# The sources are one unit, so that each scalar's queries are compiled once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
graze_add_test(slab ${sources} UNITY)
