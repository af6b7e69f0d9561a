// Pairs in trees, each given as a list of shapes. tests/scene has their properties.
#pragma once

#include "table/entries.hpp"

#include <graze/scene/tree/pairs.hpp>

#include <array>
#include <vector>

namespace graze::harness {

template <Scalar S, Dimension D>
void add_tree_queries(table& out) {
  using shapes = std::vector<any_shape<S, D>>;
  using tree = dynamic_tree<any_shape<S, D>>;
  static constexpr auto numbered = [](const result<std::vector<tree_pair>>& found) {
    if (!found) return value::error(message(found.error()));
    value list = value::list();
    for (const auto& [a, b] : *found) {
      list.items().push_back(
          write(std::array{static_cast<int>(a.key()), static_cast<int>(b.key())}));
    }
    return list;
  };
  add(out, "all_pairs_within", [](const shapes& a, const S& margin) {
    return numbered(try_all_pairs_within(tree{a}, margin));
  });
  add(out, "all_pairs_within", [](const shapes& a, const shapes& b, const S& margin) {
    return numbered(try_all_pairs_within(tree{a}, tree{b}, margin));
  });
}

}  // namespace graze::harness
