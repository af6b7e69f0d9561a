// The engines for one scalar and dimension, or with GRAZE_C_CURVED those of cylinders and prisms.
// They are objects of their own, so that a change to the calls does not compile them again.
#include <graze/compiled.hpp>
#include <graze/graze.hpp>

#if defined(GRAZE_C_CURVED)
GRAZE_CURVED_ENGINE(template, GRAZE_C_SCALAR)
// A prism's footprint is flat.
namespace GRAZE_PER_TARGET::detail {
GRAZE_ENGINE(template, build_hull, GRAZE_C_SCALAR, d2)
}
#elif GRAZE_C_DIMENSION == 2
GRAZE_ENGINES(template, GRAZE_C_SCALAR, d2)
#else
GRAZE_ENGINES(template, GRAZE_C_SCALAR, d3)
#endif
