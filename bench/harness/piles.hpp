// Boxes at rest for some frames in a row, as the pairs that a broad phase would give: those whose
// bounding boxes overlap. They are read from files if there are any, and are generated otherwise.
#pragma once

#include "figure.hpp"

namespace bench {

/// Of `kind::obb` or `kind::rectangle`.
trials pyramid_pairs(kind box);
trials heap_pairs(kind box);

}  // namespace bench
