// Compiled once for each scalar and dimension, which the build names.
#include "table/compounds.hpp"
#include "table/queries.hpp"

#ifdef GRAZE_TABLE_RATIONAL
#include <graze/rational.hpp>
#endif

namespace graze::harness {

template table make_table<GRAZE_TABLE_SCALAR, GRAZE_TABLE_DIMENSION>();
template workshop make_workshop<GRAZE_TABLE_SCALAR, GRAZE_TABLE_DIMENSION>();
template table make_compound_table<GRAZE_TABLE_SCALAR, GRAZE_TABLE_DIMENSION>();

}  // namespace graze::harness
