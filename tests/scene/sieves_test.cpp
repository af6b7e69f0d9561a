// No sieve contradicts the general search, and each settles most items that are not on a boundary.
#include <graze/query/intersects.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "judges.hpp"
#include "support/environment.hpp"
#include "world.hpp"

namespace graze::scenes {
namespace {

template <Dimension D>
std::vector<bool> truths_of(const trial<D>& asked) {
  const auto a = std::visit([](const auto& shape) { return shape.core(); }, asked.shape);
  const auto* view = std::get_if<frustum<fixed64, D>>(&asked.shape);
  std::vector<bool> out;
  const auto add = [&](const auto& list) {
    for (const auto& item : list) {
      out.push_back(asked.culling ? !is_culled(*view, item)
                                  : detail::cores_meet(a, item.core(), false));
    }
  };
  std::visit(add, asked.items);
  return out;
}

template <class T, Dimension D>
trial<D> trial_with(world<fixed64, D>& roll, std::size_t kind) {
  using shape = decltype(trial<D>::shape);
  std::vector<T> list;
  while (list.size() < 45) list.push_back(roll.template make<T>());
  // The kind after the last stands for culling.
  const std::size_t last = std::variant_size_v<shape> - 1;
  for (;;) {
    const auto a = roll.template make<shape>();
    if (a.index() == std::min(kind, last)) return {a, list, kind > last};
  }
}

template <Dimension D>
void check_sieve(site where, std::size_t kind, trial<D> (*make)(world<fixed64, D>&, std::size_t)) {
  SCOPED_TRACE(testing::Message{} << D::size << "D, site " << int(where) << ", shape " << kind);
  world<fixed64, D> roll;
  roll.where = where;
  roll.width = 3;
  std::array<int, 3> counts{};
  for (int round = 0; round < 40; ++round) {
    const trial<D> asked = make(roll, kind);
    const std::vector<bool> truths = truths_of(asked);
    const reference::environment setting = reference::next_environment();
    for (const judge<D>& next : judge<D>::all()) {
      std::vector<ruling> found;
      reference::run_in(setting, [&] { found = next.rule(asked); });
      for (std::size_t i = 0; i < truths.size(); ++i) {
        ASSERT_NE(found[i], truths[i] ? ruling::no : ruling::yes)
            << next.lanes << ", " << setting << ", round " << round << ", item " << i;
        ++counts.at(static_cast<std::size_t>(found[i]));
      }
    }
  }
  const auto [no, yes, doubt] = counts;
  const int all = no + yes + doubt;
  if (where == site::grid) {
    EXPECT_GT(doubt * 1000, all);
  } else if (where == site::scattered) {
    EXPECT_GT(yes * 50, all);
    EXPECT_GT(no * 20, all);
    // What lies across a frustum's boundary is left to the single query.
    EXPECT_LT(doubt * (kind == 4 ? 2 : 50), all);
  }
}

template <template <class, class> class Kind>
void check_sieves() {
  for (const site where : all_sites) {
    for (std::size_t kind = 0; kind < 6; ++kind) {
      check_sieve<d2>(where, kind, trial_with<Kind<fixed64, d2>, d2>);
      check_sieve<d3>(where, kind, trial_with<Kind<fixed64, d3>, d3>);
    }
  }
}

TEST(Sieves, OfBalls) { check_sieves<ball>(); }
TEST(Sieves, OfBoxes) { check_sieves<aabb>(); }
TEST(Sieves, OfTriangles) { check_sieves<triangle>(); }

}  // namespace
}  // namespace graze::scenes
