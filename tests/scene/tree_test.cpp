// The tree against a scan after random edits, on pairs that have closed forms.
#include <graze/rational.hpp>

#include <array>
#include <optional>
#include <utility>
#include <variant>

#include "mirror.hpp"
#include "oracle.hpp"
#include "support/environment.hpp"

namespace graze::scenes {
namespace {

/// Calls `check(world, mirror)` many times at each site, with edits between.
template <class T, class Check>
void explore(int rounds, const Check& check) {
  world<scalar_of<dynamic_tree<T>>, dimension_of<dynamic_tree<T>>> roll;
  for (const site where : all_sites) {
    roll.where = where;
    mirror<T> scene;
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message{} << "site " << int(where) << ", round " << round);
      reference::run_in(reference::next_environment(), [&] {
        scene.edit(roll, 40, 12, [&] { return roll.template make<T>(); });
        check(roll, scene);
      });
    }
  }
}

template <class T, class Probe>
void check_overlaps(int rounds) {
  tally count;
  explore<T>(rounds, [&](auto& roll, const mirror<T>& scene) {
    const auto probe = roll.template make<Probe>();
    const keys wanted = scene.scan([&](const auto& x) { return intersects(probe, x); });
    expect_list<tree_handle>(wanted,
                             [&](auto out) { return all_overlaps(probe, scene.tree, out); });
    EXPECT_EQ(any_overlap(probe, scene.tree), !wanted.empty());
    count.add(wanted.size(), scene.objects.size());
  });
  count.expect_mixed();
}

template <class T, class P>
void check_hits(int rounds) {
  tally count;
  int by_exact_time = 0;
  explore<T>(rounds, [&](auto& roll, const mirror<T>& scene) {
    const auto path = roll.template make<P>();
    const keys wanted = scene.scan_ranked([&](const auto& x) -> std::optional<oracle::fraction> {
      if (!intersects(path, x)) return std::nullopt;
      return oracle::entry(path, oracle::solid_of(x));
    });
    const auto cast = [&](std::uint64_t key) {
      return detail::broad::unwrap(scene.objects.at(key),
                                   [&](const auto& x) { return raycast(path, x); });
    };
    expect_list<tree_hit_for<P>>(wanted, [&](auto out) { return all_hits(path, scene.tree, out); });
    const auto first = first_hit(path, scene.tree);
    expect_first(wanted, first);
    EXPECT_TRUE(!first || first->hit == cast(first->handle.key()));
    EXPECT_EQ(any_hit(path, scene.tree), !wanted.empty());
    count.add(wanted.size(), scene.objects.size());
    for (std::size_t i = 1; i < wanted.size(); ++i) {
      if (wanted[i] < wanted[i - 1] && cast(wanted[i])->t == cast(wanted[i - 1])->t)
        ++by_exact_time;
    }
  });
  count.expect_mixed();
  EXPECT_GT(by_exact_time, 5);
}

template <class T, class Probe>
void check_nearest(int rounds) {
  explore<T>(rounds, [&](auto& roll, const mirror<T>& scene) {
    const auto probe = roll.template make<Probe>();
    const keys wanted = scene.scan_ranked([&](const auto& x) {
      return std::optional{oracle::gap(oracle::solid_of(probe), oracle::solid_of(x))};
    });
    expect_list<tree_distance<scalar_of<Probe>>>(
        wanted, [&](auto out) { return nearest_objects(probe, scene.tree, out); });
    expect_first(wanted, nearest_object(probe, scene.tree));
  });
}

template <class S, class D>
using mixed = std::variant<aabb<S, D>, ball<S, D>>;

TEST(Tree, OverlapsAsAScan) {
  check_overlaps<mixed<fixed64, d3>, ball<fixed64, d3>>(200);
  check_overlaps<aabb<float, d3>, segment<float, d3>>(200);
  check_overlaps<aabb<double, d2>, aabb<double, d2>>(200);
  check_overlaps<aabb<rational, d2>, aabb<rational, d2>>(30);
}

TEST(Tree, CastsAsAScan) {
  check_hits<mixed<fixed64, d2>, ray<fixed64, d2>>(300);
  check_hits<aabb<float, d3>, segment<float, d3>>(300);
}

TEST(Tree, FindsTheNearestAsAScan) {
  check_nearest<mixed<fixed64, d2>, ball<fixed64, d2>>(40);
  check_nearest<aabb<double, d2>, aabb<double, d2>>(40);
}

TEST(Tree, CullsAsAScan) {
  using T = mixed<fixed64, d3>;
  tally count;
  explore<T>(100, [&](auto& roll, const mirror<T>& scene) {
    const auto view = roll.template make<frustum<fixed64, d3>>();
    const keys wanted = scene.scan([&](const auto& x) { return !is_culled(view, x); });
    expect_list<tree_handle>(wanted, [&](auto out) { return all_visible(view, scene.tree, out); });
    count.add(wanted.size(), scene.objects.size());
  });
  count.expect_mixed();
  check_overlaps<T, plane<fixed64, d3>>(50);
}

TEST(Tree, PairsAsAScanOfWhatTheFiltersAdmit) {
  using T = ball<fixed64, d3>;
  using key_pairs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
  tally count;
  explore<T>(40, [&](auto&, const mirror<T>& scene) {
    key_pairs wanted, found;
    for (const auto& [i, a] : scene.objects) {
      for (const auto& [j, b] : scene.objects) {
        if (i >= j || i % 5 == 1 || j % 5 == 1 || i % 7 == j % 7) continue;
        count.add(intersects(a, b) ? 1 : 0, 1);
        if (intersects(a, b)) wanted.emplace_back(i, j);
      }
    }
    all_pairs(
        scene.tree.where([](tree_handle h) { return h.key() % 5 != 1; }),
        [&](const tree_pair& both) { found.emplace_back(both.first.key(), both.second.key()); },
        [](const tree_pair& both) { return both.first.key() % 7 != both.second.key() % 7; });
    EXPECT_EQ(found, wanted);
  });
  count.expect_mixed();
}

TEST(Tree, HasOneFormWhateverItsHistory) {
  using T = ball<fixed64, d3>;
  const auto walk = [](const dynamic_tree<T>& tree) {
    keys out;
    std::vector<std::array<double, 6>> covers;
    const auto& places = tree.selection().all->places;
    places.any_in([&](const auto& box) { return covers.push_back(box.reach), true; },
                  [&](auto at) { return out.emplace_back(places.key(at)), false; });
    return std::pair{out, covers};
  };
  world<fixed64, d3> roll;
  mirror<T> scene;
  for (const site where : all_sites) {
    roll.where = where;
    scene.edit(roll, 300, 600, [&] { return roll.make<T>(); });
    EXPECT_EQ(walk(scene.tree), walk(dynamic_tree<T>{scene.objects}));

    // A frame of short moves in the order of the slots, some of which are vacant.
    dynamic_tree<T> framed{scene.objects};
    auto objects = scene.objects;
    std::erase_if(objects, [&](const auto& item) {
      return roll.one_in(8) && (framed.remove(tree_handle::from_key(item.first)), true);
    });
    framed.optimize();
    for (auto& [key, object] : objects) {
      framed.move(tree_handle::from_key(key),
                  object = {roll.near(object.center(), 1), object.radius()});
    }
    EXPECT_EQ(walk(framed), walk(dynamic_tree<T>{objects}));
    expect_list<tree_handle>(scene.scan([](const T&) { return true; }),
                             [&](auto out) { return scene.tree.handles(out); });
  }
}

}  // namespace
}  // namespace graze::scenes
