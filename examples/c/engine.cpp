// The engines for one scalar and dimension. They are an object of their own, so that a change to
// the calls does not compile them again.
#include <graze/compiled.hpp>
#include <graze/graze.hpp>

#if GRAZE_C_DIMENSION == 2
GRAZE_ENGINES(template, GRAZE_C_SCALAR, d2)
#else
GRAZE_ENGINES(template, GRAZE_C_SCALAR, d3)
#endif
