// What the manual's snippets take as given, page by page. None of it needs a definition, since
// only whole programs are run.
#pragma once

#include <graze/graze.hpp>

#include <cstdint>
#include <iostream>
#include <type_traits>
#include <variant>
#include <vector>

inline int failures = 0;

template <class Result>
void run(const char* where, Result (*program)()) {
  if constexpr (std::is_void_v<Result>) {
    program();
  } else if (program() != 0) {
    std::cerr << "The program at " << where << " failed\n";
    ++failures;
  }
}

namespace given {
using S = graze::fixed64;
using V = graze::vec<S, graze::d3>;

extern const graze::ray<S, graze::d3> sight;
extern const std::vector<graze::aabb<S, graze::d3>> tiles;
extern const V velocity;
extern graze::capsule<S, graze::d3> player;
}  // namespace given

namespace page_reference_moves {
using namespace given;
extern const S half;
extern bool grounded;
}  // namespace page_reference_moves

namespace page_guide_characters {
using namespace given;
extern const graze::pose<S, graze::d3> before, after;
}  // namespace page_guide_characters

namespace page_reference_grids {
using namespace given;
extern const std::vector<S> heights;
extern const std::size_t columns;
void paint(std::size_t cell);
}  // namespace page_reference_grids

namespace page_reference_meshes {
using namespace given;
extern const std::vector<V> vertices;
extern const std::vector<std::uint32_t> indices;
extern const V position;
extern const graze::rotation<S, graze::d3> turn;
void paint(std::size_t triangle, const std::optional<V>& point);
}  // namespace page_reference_meshes
