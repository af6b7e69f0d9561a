// Queries that have no target, in `fixed64`, beside the textbook where it has them.
#include <graze/query/advance.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/sweep.hpp>

#include "harness/shapes.hpp"
#include "textbook/gjk.hpp"

namespace bench {

template <class S>
struct summary<graze::progress<S, d3>> {
  static answer of(const graze::progress<S, d3>& move) {
    return {move.blocked, static_cast<double>(move.displacement.x)};
  }
};

namespace {

/// Stops a skin's width short.
template <class A, class B>
graze::progress<float, d3> advance_by_the_book(const A& a, const textbook::vec& motion,
                                               const B& b) {
  const auto found = textbook::sweep(a, motion, b);
  if (!found) return {motion};
  return {motion * std::max(found->t - textbook::tolerance, 0.0F), true, found->started_inside};
}

template <kind A, kind B, class Ours, class Theirs>
void add(query asks, Ours, Theirs theirs) {
  enter({"other", asks, A, B}, "fixed64", entry_for<fixed64, A, B, Ours>);
  enter_textbook<A, B>("other", asks, theirs);
}

[[maybe_unused]] const bool registered = [] {
  using enum kind;
  const auto cast = [](const auto& a, const auto& b) { return graze::raycast(a, b); };
  const auto book_cast = [](const auto& a, const auto& b)
                             GRAZE_FLATTEN { return textbook::raycast(a, b); };
  add<ray, aabb>(query::raycast, cast, book_cast);
  add<ray, capsule>(query::raycast, cast, book_cast);
  add<ray, triangle>(query::raycast, cast, book_cast);
  add<obb, capsule>(
      query::contains, [](const auto& a, const auto& b) { return graze::contains(a, b); },
      [](const auto& a, const auto& b) GRAZE_FLATTEN { return textbook::contains(a, b); });
  add<capsule, obb>(
      query::sweep,
      [](const auto& a, const auto& v, const auto& b) { return graze::sweep(a, v, b); },
      [](const auto& a, const auto& v, const auto& b)
          GRAZE_FLATTEN { return textbook::sweep(a, v, b); });
  add<capsule, obb>(
      query::advance,
      [](const auto& a, const auto& v, const auto& b) { return graze::advance(a, v, b); },
      [](const auto& a, const auto& v, const auto& b)
          GRAZE_FLATTEN { return advance_by_the_book(a, v, b); });
  add<boulder, boulder>(
      query::distance, [](const auto& a, const auto& b) { return graze::distance(a, b); },
      [](const auto& a, const auto& b) GRAZE_FLATTEN { return textbook::distance(a, b); });
  return true;
}();

}  // namespace
}  // namespace bench
