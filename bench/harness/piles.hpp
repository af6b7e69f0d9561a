// Boxes at rest for some frames in a row, as the pairs that a broad phase would give: those whose
// bounding boxes overlap. They are read from files if there are any, and are generated otherwise.
//
// The files are pyramid2.txt, heap2.txt, pyramid3.txt and heap3.txt, in the folder that
// GRAZE_BENCH_PILES names or else in ../shared/data/piles. A rotation in them is `w z` or `w x y
// z`. If that default folder is missing, or the variable is empty, the run generates poses and says
// so.
#pragma once

#include "figure.hpp"

namespace bench {

/// Of `kind::obb` or `kind::rectangle`.
trials pyramid_pairs(kind box);
trials heap_pairs(kind box);

}  // namespace bench
