// One program holds this twice, built with different options. GRAZE_NAME names each copy.
#include <graze/query/intersects.hpp>
#include <graze/query/raycast.hpp>
#include <graze/scene/batch.hpp>

#include <vector>

using shape = graze::ball<graze::fixed64, graze::d2>;

int touches_otherwise(const shape& probe, const graze::batch<shape>& items);

int GRAZE_NAME(const shape& probe, const graze::batch<shape>& items) {
  const graze::ray<graze::fixed64, graze::d2> tangent{{-5, 1}, {1, 0}};
  return static_cast<int>(any_overlap(probe, items)) +
         static_cast<int>(!penetrates(probe, items.items()[0])) +
         static_cast<int>(first_hit(tangent, items).has_value());
}

#ifdef GRAZE_MAIN
int main(int count, char**) {
  const shape probe{{3, 4}, 4};
  const graze::batch items{std::vector{shape{{0, 0}, 1}}};
  // As in a program that asks the processor, the other copy is linked and need not run.
  return (count > 1 ? touches_otherwise(probe, items) : GRAZE_NAME(probe, items)) == 3 ? 0 : 1;
}
#endif
