// Overloads that exist to give a likely mistake a short error. A `requires` expression that picks
// one is false.
#pragma once

// After a deleted function, clang lists every other overload; and g++ lets an unavailable one
// satisfy a constraint. So clang shows the message, and the others a name from `graze::mistake`.
#ifdef __clang__
#define GRAZE_REFUSED(message) __attribute__((unavailable(message)))
#else
#define GRAZE_REFUSED(message) = delete
#endif

namespace graze::mistake {

struct mixed_scalars_need_scalar_cast {};
struct mixed_dimensions_d2_and_d3 {};
struct bare_double_needs_a_cast_or_the_fx_suffix {};
struct no_such_query_for_this_pair {};

}  // namespace graze::mistake

#define GRAZE_MIXED_SCALARS GRAZE_REFUSED("mixed scalars: convert one with scalar_cast")
#define GRAZE_MIXED_DIMENSIONS GRAZE_REFUSED("mixed dimensions: one is d2, the other d3")
