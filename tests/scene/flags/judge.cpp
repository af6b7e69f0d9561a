// Built once for each kind of lanes.
#include <graze/scene/batch/sieves.hpp>

#include <cstddef>

#include "../judges.hpp"

namespace graze::scenes {
namespace {

template <class T, class Sieve>
GRAZE_NOINLINE std::vector<ruling> rulings(const batch<T>& items, const Sieve& sieve) {
  std::vector<ruling> out(items.size());
  const auto doubt = [&](const T& item) {
    out[static_cast<std::size_t>(&item - items.items().data())] = ruling::doubt;
    return false;
  };
  items.any_passing(sieve, doubt,
                    [&](std::size_t i) { return (out[i] = ruling::yes) == ruling::no; });
  return out;
}

template <Dimension D>
std::vector<ruling> rule(const trial<D>& asked) {
  const auto sift = [&]<class A>(const A& a, const auto& list) {
    const batch items{list};
    if constexpr (detail::Is<A, frustum>) {
      if (asked.culling) return rulings(items, detail::sieve::culling_sieve_of(a, items.origin()));
    }
    return rulings(items, detail::sieve::sieve_of(a, items.origin()));
  };
  return std::visit(sift, asked.shape, asked.items);
}

[[maybe_unused]] const bool registered = [] {
  judge<d2>::all().push_back({GRAZE_TEST_LANES, rule<d2>});
  judge<d3>::all().push_back({GRAZE_TEST_LANES, rule<d3>});
  return true;
}();

}  // namespace
}  // namespace graze::scenes
