// Raycasts that have a closed form, beside the textbook.
#include <graze/query/raycast.hpp>

#include "harness/shapes.hpp"
#include "textbook/gjk.hpp"

namespace bench {
namespace {

template <kind K>
void add() {
  enter_graze<kind::ray, K>("rays", query::raycast,
                            [](const auto& a, const auto& b) { return graze::raycast(a, b); });
  enter_textbook<kind::ray, K>("rays", query::raycast,
                               [](const auto& a, const auto& b)
                                   GRAZE_FLATTEN { return textbook::raycast(a, b); });
}

[[maybe_unused]] const bool registered =
    (add<kind::aabb>(), add<kind::obb>(), add<kind::triangle>(), true);

}  // namespace
}  // namespace bench
