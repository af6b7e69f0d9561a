// Decisions on the simple shapes, beside the textbook and, for triangles, CGAL.
//
// Two rays in space meet only in a tie, so their general row has no hits.
#include <graze/query/intersects.hpp>

#include "harness/shapes.hpp"
#include "textbook/gjk.hpp"

namespace bench {
namespace {

[[maybe_unused]] const bool registered = [] {
  using enum kind;
  const auto add = []<kind A, kind B>() {
    enter_graze<A, B>("closed", query::intersects,
                      [](const auto& a, const auto& b) { return graze::intersects(a, b); });
    enter_textbook<A, B>("closed", query::intersects,
                         [](const auto& a, const auto& b)
                             GRAZE_FLATTEN { return textbook::intersects(a, b); });
  };
  for_each_pair<ray, aabb, obb, capsule, ball, triangle>(add);
  add.operator()<segment, triangle>();

  // These closed forms are long enough that a search may beat them.
  const auto search = [](const auto& a, const auto& b)
                          GRAZE_FLATTEN { return textbook::search_meets(a, b); };
  enter_textbook<obb, capsule>("closed", query::intersects, search);
  enter_textbook<capsule, triangle>("closed", query::intersects, search);
  return true;
}();

}  // namespace
}  // namespace bench
