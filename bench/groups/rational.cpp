// A few closed forms in `rational`, for the record.
#include <graze/query/intersects.hpp>
#include <graze/rational.hpp>

#include "harness/shapes.hpp"

namespace bench {
namespace {

template <kind A, kind B>
void add() {
  const auto meet = [](const auto& a, const auto& b) { return graze::intersects(a, b); };
  enter({"rational", query::intersects, A, B}, "rational",
        entry_for<graze::rational, A, B, decltype(meet)>);
}

[[maybe_unused]] const bool registered = [] {
  add<kind::ball, kind::ball>();
  add<kind::ray, kind::triangle>();
  add<kind::obb, kind::obb>();
  return true;
}();

}  // namespace
}  // namespace bench
