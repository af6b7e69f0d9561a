// Contacts with many pieces. tests/terrain has their properties.
#pragma once

#include "table/entries.hpp"

#include <graze/query/compound.hpp>

#include <functional>
#include <vector>

namespace graze::harness {

/// `AsTerrain` gives the compound that a case's first argument stands for.
template <class C, class B, class AsTerrain = std::identity>
void add_terrain(table& out) {
  using S = scalar_of<B>;
  static constexpr auto all = [](const C& a, const B& b, const S& margin) {
    std::vector<piece_manifold_for<B>> found;
    for_each_manifold(AsTerrain{}(a), b, speculative{margin},
                      [&](const auto& one) { found.push_back(one); });
    return found;
  };
  add(out, "contact", [](const C& a, const B& b) { return try_contact(AsTerrain{}(a), b); });
  add(out, "for_each_manifold", [](const C& a, const B& b) { return all(a, b, S{0}); });
  add(out, "for_each_manifold", all);
}

}  // namespace graze::harness
