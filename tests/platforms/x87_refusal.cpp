// Compiles everywhere but on x87, where it must fail with the flags to use.
#include <graze/math/scalars.hpp>

double halfway(double a, double b) { return graze::lerp(a, b, 0.5); }
