// A tree as the source of a ranking. Its ranker also has a `region`, with `soonest` and `latest`
// bounds for a cover.
#pragma once

#include <graze/scene/tree/ranking.hpp>
#include <graze/scene/tree/store.hpp>

#include <cstdint>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

/// An item is an aggregate of a handle and a result.
template <class Item, class Selection, class Ranker>
struct tree_source {
  using item = Item;
  using place = slot;

  Selection from;
  const Ranker* ranker;

  [[nodiscard]] std::optional<Item> measure(slot at) const {
    return from.filter(from.all->handle(at)) ? unfiltered(at) : std::nullopt;
  }
  [[nodiscard]] Item remeasure(slot at) const { return unfiltered(at).value_or(Item{}); }

  static std::uint64_t key(const Item& found) { return found.handle.key(); }
  static bracket bracket_round(const Item& found) {
    return bracket_of(Ranker::value(result_of(found)));
  }

  [[nodiscard]] int order(const Item& a, const Item& b) const {
    if (a.handle == b.handle) return 0;
    return order_of(*ranker, from.all->object(a.handle), result_of(a), from.all->object(b.handle),
                    result_of(b));
  }

  template <class Visit>
  void scan(double floor, const double& horizon, const Visit& visit) const {
    const auto& region = ranker->region;
    const auto soonest = [&](const auto& box) {
      return floor > 0 && region.latest(box) < floor ? never : region.soonest(box);
    };
    from.all->places.near_first(soonest, horizon, visit);
  }

  template <class Test>
  bool any_by_key(const bracket& range, const Test& test, std::uint64_t first) const {
    const auto region = [&](const auto& box) {
      return ranker->region.soonest(box) <= range.high && ranker->region.latest(box) >= range.low;
    };
    return from.all->places.any_by_key_in(region, test, first);
  }

 private:
  static const auto& result_of(const Item& found) {
    if constexpr (requires { found.hit; }) {
      return found.hit;
    } else {
      return found.distance;
    }
  }

  [[nodiscard]] std::optional<Item> unfiltered(slot at) const {
    return unwrap(from.all->object(at), [&](const auto& object) -> std::optional<Item> {
      const auto found = ranker->measure(object);
      if (!found) return std::nullopt;
      if constexpr (requires { found->triangle_index; }) {
        return Item{from.all->handle(at), *found, found->triangle_index};
      } else {
        return Item{from.all->handle(at), *found};
      }
    });
  }
};

template <class Item, class Objects, class Ranker>
std::optional<Item> first_ranked(const Objects& scene, const Ranker& ranker) {
  const tree_source<Item, decltype(scene.selection()), Ranker> from{scene.selection(), &ranker};
  return ranking{from}.first();
}

template <class Item, class Objects, class Ranker, class Out>
listing list_ranked(const Objects& scene, const Ranker& ranker, Out& out) {
  const tree_source<Item, decltype(scene.selection()), Ranker> from{scene.selection(), &ranker};
  return ranking{from}.list(out);
}

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
