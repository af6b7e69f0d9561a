// Under -ffast-math the sieves are off, and the tree still finds what only touches. Exits with 0.
#include <graze/scene/batch/sieves.hpp>
#include <graze/scene/tree/overlaps.hpp>

#include <cstddef>
#include <vector>

int main() {
  using box = graze::aabb<graze::fixed64, graze::d2>;
  constexpr int far = 2'000'000'000;
  std::vector<box> stairs;
  for (int i = 0; i < 100; ++i) {
    stairs.push_back(box::from_min_max({far + 3 * i, 7 * i - 1}, {far + 3 * i + 1, 7 * i}));
  }
  const graze::ray<graze::fixed64, graze::d2> rail{{far, 0}, {3, 7}};
  const std::size_t grazed = all_overlaps(rail, graze::dynamic_tree<box>{stairs}, [](auto) {}).size;

  const graze::batch items{stairs};
  std::size_t doubted = 0;
  items.any_passing(
      graze::detail::sieve::sieve_of(stairs[0], items.origin()),
      [&](const box&) { return ++doubted == 0; }, [](std::size_t) { return false; });
  return grazed == stairs.size() && doubted == stairs.size() ? 0 : 1;
}
